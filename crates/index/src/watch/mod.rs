//! Receives the system's file events.
//!
//! Only Linux can prove that it has told everything: it queues an event before the call that made
//! the change returns, so a reader that empties the queue itself has missed nothing. Elsewhere no
//! directory counts as watched, and events only say when it is worth looking.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(target_os = "linux")]
mod inotify;
#[cfg(target_os = "linux")]
pub(crate) use inotify::{EventWaiter, Watches};

#[cfg(not(target_os = "linux"))]
mod hints;
#[cfg(not(target_os = "linux"))]
pub(crate) use hints::{EventWaiter, Watches};

/// What the system has reported since it was last asked.
#[derive(Default)]
pub(crate) struct WatchEvents {
    /// Entries that something happened to.
    pub paths: BTreeSet<PathBuf>,
    /// Directories that are no longer watched.
    pub unwatched: Vec<Arc<Path>>,
    /// Events were dropped.
    pub overflowed: bool,
    /// A name came and went, or a directory was filled before it was watched.
    pub has_transient_names: bool,
}
