//! Providers, and chats that last.
