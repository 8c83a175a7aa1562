//! Lets a folder's blocks follow it when it is moved or renamed.
//!
//! Permissions go by path. `folders.json` notes which directory each path with blocks stood for. It is not signed,
//! since all that can come of it is a tightening.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use policy::{Mode, Pattern, Permissions, Rule, RuleKind, Subject};
use protocol::Problem;
use serde::{Deserialize, Serialize};

use crate::{Store, files};

const VERSION: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Known {
    version: u64,
    /// Where each directory was last seen, by its identity.
    folders: BTreeMap<String, PathBuf>,
}

impl Store {
    /// Gives this folder, and those above it, the restrictions that they had under an earlier path, and notes
    /// where they are now. Grants and all else that loosens stay behind.
    pub fn recognise(&self, folder: &Path) -> Result<(), Problem> {
        let permissions = self.current();
        if restricted(&permissions).next().is_none() || self.warning().is_some() {
            return Ok(());
        }
        let path = self.directory.join("folders.json");
        let stored = files::read(&path).ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let earlier = stored.unwrap_or(Known { version: VERSION, folders: BTreeMap::new() });
        if earlier.version > VERSION {
            return Err(files::too_new(&path, earlier.version));
        }
        let mut known = earlier.clone();
        // Rules cannot be stored for a path that is not Unicode.
        for place in folder.ancestors().filter(|place| place.to_str().is_some()) {
            let Some(identity) = identity(place) else { continue };
            if let Some(old) = known.folders.insert(identity, place.to_owned()).filter(|old| old != place) {
                self.tighten(|permissions| copy_restrictions(permissions, &self.home, &old, place))?;
            }
        }
        let permissions = self.current();
        known.folders.retain(|_, place| restricted(&permissions).any(|own| own == place));
        if known != earlier {
            // A profile that cannot be written still opens.
            let _ = files::replace(&path, &serde_json::to_vec_pretty(&known).unwrap_or_default());
        }
        Ok(())
    }
}

fn restricted(permissions: &Permissions) -> impl Iterator<Item = &PathBuf> {
    let asking = permissions.folders.iter().filter(|(_, own)| own.mode == Mode::Ask).map(|(path, _)| path);
    permissions.blocks.iter().filter_map(|block| block.folder.as_ref()).chain(asking)
}

fn copy_restrictions(permissions: &mut Permissions, home: &Path, old: &Path, new: &Path) {
    let moved = |text: &str| {
        let pattern = Pattern::new(text);
        let place =
            pattern.place.strip_prefix("~/").map_or_else(|| pattern.place.into(), |rest| home.join(rest));
        Some(pattern.at(&new.join(place.strip_prefix(old).ok()?)))
    };
    for block in permissions.blocks.clone().into_iter().filter(|block| block.folder.as_deref() == Some(old)) {
        let subject = match &block.subject {
            Some(Subject::Path(text)) if let Some(text) = moved(text) => Some(Subject::Path(text)),
            other => other.clone(),
        };
        permissions.add(RuleKind::Block, Rule { folder: Some(new.to_owned()), subject, ..block });
    }
    if permissions.folder(old).mode == Mode::Ask {
        permissions.folder_mut(new).mode = Mode::Ask;
    }
}

/// What stays the same when a directory is moved on its drive. A drive's own number may change with each start.
pub(crate) fn identity(directory: &Path) -> Option<String> {
    let metadata = directory.metadata().ok()?;
    let made = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
    #[cfg(unix)]
    return Some(format!("{}-{made}", std::os::unix::fs::MetadataExt::ino(&metadata)));
    #[cfg(windows)]
    return Some(format!("{}-{made}", dir::number_of(directory).ok()?));
}
