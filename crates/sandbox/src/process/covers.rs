//! Notices when a running command's cover has come off.
//!
//! A mount covers a file, not a name. When a program outside replaces the file, as editors and git do,
//! the new one lies open.

use std::path::Path;
use std::time::SystemTime;

use crate::layout::Cover;

/// A file system may give a new file the number of one that it has just removed, but not its birth.
type Identity = (u64, Option<SystemTime>);

/// Covers, each with the file that it was put on.
#[derive(Debug, Default)]
pub(super) struct Covers(Vec<(Cover, Option<Identity>)>);

impl Covers {
    /// To be called before they are mounted, so that a file replaced meanwhile counts as uncovered.
    pub fn note(covers: &[Cover]) -> Self {
        Self(covers.iter().map(|cover| (cover.clone(), identity(&cover.path))).collect())
    }

    /// The covers whose path has had a new file since the last call.
    pub fn take_lost(&mut self) -> Vec<Cover> {
        let mut lost = Vec::new();
        for (cover, covered) in &mut self.0 {
            let now = identity(&cover.path);
            if std::mem::replace(covered, now) != now && now.is_some() {
                lost.push(cover.clone());
            }
        }
        lost
    }
}

fn identity(path: &Path) -> Option<Identity> {
    let file = path.symlink_metadata().ok()?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&file);
    #[cfg(not(unix))]
    let number = 0;
    Some((number, file.created().ok()))
}
