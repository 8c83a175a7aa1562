//! Earlier states, change sets and undo.
