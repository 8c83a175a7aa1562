//! PDF, Word, Excel and PowerPoint files as text.
