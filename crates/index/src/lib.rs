//! One live index of the open folder.
