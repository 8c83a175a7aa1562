//! Remembers where each folder was last opened, so that its chats and its journal can follow a move.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::moves::identity;
use crate::{Profile, files};

const VERSION: u64 = 1;

/// The folders that are remembered. Those that were first opened longest ago are forgotten.
const MOST: usize = 1_000;

#[derive(Serialize, Deserialize)]
struct Opened {
    version: u64,
    /// Each directory's identity and its path, the latest last.
    folders: Vec<(String, String)>,
}

impl Profile {
    /// Notes where this folder is. If it was last opened at another path, `follow` is first called with that.
    pub fn note_opened<E>(
        &self,
        folder: &Path,
        follow: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Some(own), Some(path)) = (identity(folder), folder.to_str()) else { return Ok(()) };
        let file = self.directory.join("opened.json");
        let stored = files::read(&file).ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut opened = stored.unwrap_or(Opened { version: VERSION, folders: Vec::new() });
        let earlier =
            opened.folders.iter().find(|(known, _)| *known == own).map(|(_, path)| PathBuf::from(path));
        // A directory that is mounted twice is at both paths.
        if opened.version > VERSION
            || earlier.as_deref().is_some_and(|path| identity(path).as_ref() == Some(&own))
        {
            return Ok(());
        }
        if let Some(earlier) = earlier {
            follow(&earlier)?;
        }
        // Another directory at this path, such as a restored backup, has taken over what belongs to the path.
        opened.folders.retain(|(known, at)| *known != own && at != path);
        opened.folders.push((own, path.to_owned()));
        opened.folders.drain(..opened.folders.len().saturating_sub(MOST));
        // A start should not wait for the disk for this, and a profile that cannot be written still opens.
        let _ = tempfile::NamedTempFile::new_in(&self.directory).and_then(|mut new| {
            new.write_all(&serde_json::to_vec(&opened)?)?;
            crate::files::persist(new, file.as_ref())
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_thousand_folders_are_followed_and_no_more() {
        let scratch = tempfile::tempdir().unwrap();
        let profile = Profile::open(Some(scratch.path().join("profile"))).unwrap();
        let is_followed = |name: &str| profile.note_opened(&scratch.path().join(name), |_| Err(())).is_err();
        for name in (0..=MOST).map(|number| number.to_string()) {
            std::fs::create_dir(scratch.path().join(&name)).unwrap();
            assert!(!is_followed(&name));
        }
        for (name, expected) in [("1", true), ("0", false)] {
            std::fs::rename(scratch.path().join(name), scratch.path().join(format!("moved {name}"))).unwrap();
            assert_eq!(is_followed(&format!("moved {name}")), expected);
        }
    }
}
