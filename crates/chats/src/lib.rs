//! Stored chats.
