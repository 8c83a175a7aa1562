//! Change sets, undo and redo.
