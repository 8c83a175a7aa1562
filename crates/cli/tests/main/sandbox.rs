//! Commands and their sandbox.
