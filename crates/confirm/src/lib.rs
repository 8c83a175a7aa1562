//! The system dialog and the terminal prompt that confirm a loosening.
