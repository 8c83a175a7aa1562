//! The chat loop and its context.
