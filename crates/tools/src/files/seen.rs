//! The files that a chat has read or written, each as it was then.
//!
//! A model writes a whole file from its memory of it. If someone else has changed the file since, that
//! would throw their work away, so the write is refused until the model has read the file again.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use folder::{Folder, Kind, Target};
use parking_lot::Mutex;
use policy::Effect;

/// Up to this size a file is known by its content, so that saving it unchanged is no change.
const LARGEST_HASHED: u64 = 8 << 20;

/// For each path, from the folder if it lies there, the fingerprint of the file.
pub type Fingerprints = BTreeMap<String, String>;

/// What one chat has seen. Clones share it.
#[derive(Clone, Default)]
pub struct SeenFiles(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    all: Fingerprints,
    unsaved: Fingerprints,
}

impl SeenFiles {
    /// Starts again from what the chat has stored.
    pub fn restore(&self, all: Fingerprints) {
        *self.0.lock() = State { all, unsaved: Fingerprints::new() };
    }

    /// What has not been stored with the chat yet.
    pub fn take_unsaved(&self) -> Fingerprints {
        std::mem::take(&mut self.0.lock().unsaved)
    }

    /// Everything.
    pub fn all(&self) -> Fingerprints {
        self.0.lock().all.clone()
    }

    /// Notes that the chat knows `target` in the state that has this [`fingerprint`].
    pub(super) fn note(&self, target: &Target, fingerprint: String) {
        self.set(key(target), fingerprint);
    }

    /// Notes that the chat knows what is now at `target`'s place.
    pub(super) fn note_current(&self, target: &Target) {
        if let Ok(now) = target.folder().at(target.path()) {
            self.note(&now, fingerprint(&now));
        }
    }

    /// Whether the chat has seen this file, and it has changed since.
    pub(super) fn is_stale(&self, target: &Target) -> bool {
        let seen = self.0.lock().all.get(&key(target)).cloned();
        target.kind() == Kind::File && seen.is_some_and(|seen| seen != fingerprint(target))
    }

    /// Lets what was seen of a file, or of the files in a directory, follow it to its new place.
    pub(super) fn moved(&self, pairs: &[(Target, Target)]) {
        let before = self.all();
        for (from, to) in pairs.iter().map(|(from, to)| (key(from), key(to))) {
            for (path, fingerprint) in &before {
                if let Some(rest) = path.strip_prefix(&from).filter(|_| Path::new(path).starts_with(&from)) {
                    self.set(format!("{to}{rest}"), fingerprint.clone());
                }
            }
        }
    }

    /// The files that a call is about to change itself, among those that are still as the chat knows them.
    /// Pass them to [`Self::accept`] afterwards.
    ///
    /// A command counts only for files that it names: the user may save any other while it runs.
    pub(crate) fn own_changes(&self, folder: &Folder, effects: &[Effect], arguments: &str) -> Vec<Target> {
        let is_changed = |path: &Path| {
            effects.iter().any(|effect| match effect {
                Effect::Change(changed, _) => changed.path == path,
                Effect::Run(_) => {
                    path.file_name().is_some_and(|name| arguments.contains(&*name.to_string_lossy()))
                }
                _ => false,
            })
        };
        let paths =
            self.all().into_keys().map(|path| folder.path().join(path)).filter(|path| is_changed(path));
        paths.filter_map(|path| folder.at(path).ok()).filter(|target| !self.is_stale(target)).collect()
    }

    /// Takes what the chat's own call has made of these files as seen.
    pub(crate) fn accept(&self, changed: &[Target]) {
        for target in changed {
            self.note_current(target);
        }
    }

    fn set(&self, path: String, fingerprint: String) {
        let mut state = self.0.lock();
        if state.all.insert(path.clone(), fingerprint.clone()).as_ref() != Some(&fingerprint) {
            state.unsaved.insert(path, fingerprint);
        }
    }
}

fn key(target: &Target) -> String {
    target.relative().unwrap_or(target.path()).to_string_lossy().into_owned()
}

/// A text that changes with the file's content.
pub(super) fn fingerprint(target: &Target) -> String {
    match target.read(LARGEST_HASHED) {
        Ok(bytes) => blake3::hash(&bytes).to_hex()[..24].to_owned(),
        Err(_) => target.version().to_string(),
    }
}
