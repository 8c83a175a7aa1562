//! The command line, the terminal chat and editors.
