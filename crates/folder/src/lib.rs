//! Resolved targets, directory handles, text files and the trash.
