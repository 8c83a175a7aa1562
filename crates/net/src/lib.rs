//! The HTTP client that every other crate builds on.
