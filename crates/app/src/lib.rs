//! Open folders and chats; turns requests into work.
