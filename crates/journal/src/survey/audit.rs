//! Checks a finished survey against an independent listing of the folder.
//!
//! The survey is built for speed: it has queues, a second thread and short cuts. If it overlooked a
//! file, a command could destroy that without a copy, and undo would take it for new. So no call starts
//! before this plain comparison has shown the baseline to be complete. All entries are compared once
//! in each process; after that, those that the index reports as changed.
//!
//! The folder may change at any time, so a difference is no error. The entry is read once more, and
//! only one that stays out of the baseline stops the call.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use index::{Child, Kind, Stamp};

use super::{LookOptions, Survey};
use crate::baseline::BaselineEntry;
use crate::state::State;
use crate::store::Tx;
use crate::{Error, Result};

/// How often an entry is read again. One that a program keeps making and removing may need more than one try.
const TRIES: usize = 5;

/// The listing that the baseline is compared with.
#[derive(Clone, Copy)]
pub(crate) enum AuditSource {
    /// The index, which must have been refreshed.
    Index,
    /// A new listing, for calls that do not wait for the index.
    Disk,
}

impl Survey<'_> {
    /// Compares these entries with the index.
    pub fn audit_paths<'p>(
        &mut self,
        tx: &mut Tx<'_>,
        paths: impl Iterator<Item = &'p PathBuf>,
    ) -> Result<()> {
        for path in paths {
            let seen = tx.seen(path)?;
            if seen.is_some() || is_entered(tx, path.parent().unwrap_or(Path::new("")))? {
                self.audit_entry(tx, path, self.journal.index().stamp(path), seen)?;
            }
        }
        Ok(())
    }

    /// Compares all that the journal tracks below a directory.
    pub fn audit_tree(&mut self, tx: &mut Tx<'_>, top: &Path, audit_source: AuditSource) -> Result<()> {
        let mut directories = vec![top.to_owned()];
        while let Some(directory) = directories.pop() {
            if !is_entered(tx, &directory)? {
                continue;
            }
            let Some(children) = self.children(&directory, audit_source) else { continue };
            let mut known: BTreeMap<_, _> = tx
                .seen_in(&directory)?
                .into_iter()
                .map(|(path, seen)| (path.into_os_string(), seen))
                .collect();
            for Child { name, stamp } in children {
                let path = directory.join(name);
                self.audit_entry(tx, &path, Some(stamp), known.remove(path.as_os_str()))?;
                if stamp.kind == Kind::Directory {
                    directories.push(path);
                }
            }
            for (path, seen) in known {
                self.audit_entry(tx, Path::new(&path), None, Some(seen))?;
            }
        }
        Ok(())
    }

    fn children(&mut self, directory: &Path, audit_source: AuditSource) -> Option<Vec<Child>> {
        match audit_source {
            AuditSource::Index => self.journal.index().children(directory),
            AuditSource::Disk => {
                let names = self.disk.names(directory).ok()?.into_iter();
                let child =
                    |name| Some(Child { stamp: self.disk.stamp(&directory.join(&name)).ok()??, name });
                Some(names.filter_map(child).collect())
            }
        }
    }

    fn audit_entry(
        &mut self,
        tx: &mut Tx<'_>,
        path: &Path,
        witnessed: Option<Stamp>,
        seen: Option<BaselineEntry>,
    ) -> Result<()> {
        let witnessed = witnessed.filter(|stamp| stamp.kind != Kind::Special);
        match (witnessed, seen) {
            (None, None) => return Ok(()),
            (Some(stamp), Some(seen)) if agrees(&stamp, &seen) => return Ok(()),
            _ => {}
        }
        for _ in 0..TRIES {
            self.disk.forget_handles();
            let now = self.look_now(tx, path, LookOptions::ENTRY)?;
            if now != seen.map(|seen| seen.state) {
                self.journal.0.repairs.fetch_add(1, Ordering::Relaxed);
            }
            let is_gone = matches!(self.disk.stamp(path), Ok(None | Some(Stamp { kind: Kind::Special, .. })));
            let parent = path.parent().unwrap_or(Path::new(""));
            if now.is_some() || witnessed.is_none() || is_gone || !is_entered(tx, parent)? {
                return Ok(());
            }
        }
        Err(Error::Overlooked(path.to_owned()))
    }
}

fn agrees(stamp: &Stamp, seen: &BaselineEntry) -> bool {
    seen.state.is_identical(&State::new(stamp, None))
        && seen.state.mode == stamp.mode
        && seen.changed.is_none_or(|changed| changed == stamp.changed)
}

/// Whether the baseline claims to hold all entries of this directory.
fn is_entered(tx: &Tx<'_>, directory: &Path) -> Result<bool> {
    Ok(directory.as_os_str().is_empty() || tx.seen(directory)?.is_some_and(|seen| seen.tracks_entries()))
}
