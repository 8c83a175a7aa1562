//! The system's trash, where a file goes before it is replaced or deleted.

#[cfg_attr(any(target_os = "macos", windows), path = "native.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "freedesktop.rs")]
mod system;

pub use system::Trash;
