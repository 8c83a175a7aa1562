//! What a call could lose although the journal records it.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use policy::Rules;

use crate::budget::CopyPriority;
use crate::disk::Disk;
use crate::links::Links;
use crate::store::Tx;
use crate::survey::{Attribution, LookOptions, Survey};
use crate::{Call, CallKind, Journal, Result};

/// The files that a person should hear of before a call starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Risks {
    /// Those that it could change and that have no copy.
    pub without_copy: BTreeSet<PathBuf>,
    /// Those that a file tool is about to change and that another program has open.
    pub in_use: BTreeSet<PathBuf>,
}

impl Risks {
    /// Those that are not among the `accepted` ones.
    #[must_use]
    pub fn without(self, accepted: &Self) -> Self {
        Self {
            without_copy: &self.without_copy - &accepted.without_copy,
            in_use: &self.in_use - &accepted.in_use,
        }
    }
}

impl Journal {
    /// The risks of a call whose paths have just been looked at.
    pub(crate) fn risks(&self, tx: &mut Tx<'_>, call: &Call, rules: &Rules) -> Result<Risks> {
        let mut risks = Risks::default();
        if call.kind == CallKind::FileTool {
            let mut disk = Disk::open(self.index().root())?;
            for named in &call.paths {
                let itself = tx.seen(named)?.map(|seen| (named.clone(), seen));
                for (path, seen) in itself.into_iter().chain(tx.seen_below(named)?) {
                    let size = seen.state.size;
                    if seen.state.is_directory() {
                        continue;
                    }
                    risks.in_use.extend(disk.in_use(&path, |_| false));
                    if !seen.state.is_copied() && self.lacks_only_disk(tx, CopyPriority::Named, size) {
                        risks.without_copy.insert(path);
                    }
                }
            }
        } else if call.kind == CallKind::Command && tx.totals.uncopied > 0 {
            let (mut survey, links) =
                (Survey::new(self, rules, Attribution::Calls(None))?, Links::open(self.directory())?);
            let (was_short_of_disk, mut has_clones) =
                (tx.was_short_of_disk.swap(false, Ordering::Relaxed), true);
            for (path, seen) in tx.seen_without_copy()? {
                // The user may have made room since.
                if was_short_of_disk
                    && survey.look_now(tx, &path, LookOptions::TREE)?.is_none_or(|now| now.is_copied())
                {
                    continue;
                }
                // A clone would download a file that is only in the cloud.
                let is_here =
                    survey.disk.stamp(&path).is_ok_and(|now| now.is_some_and(|now| !now.placeholder));
                if is_here && has_clones {
                    match links.keep_clone(self, &mut survey.disk, &path, &seen.state) {
                        Ok(()) => continue,
                        Err(error) => has_clones = error.kind() == io::ErrorKind::PermissionDenied,
                    }
                }
                risks.without_copy.insert(path);
            }
        }
        Ok(risks)
    }

    fn lacks_only_disk(&self, tx: &mut Tx<'_>, priority: CopyPriority, size: u64) -> bool {
        self.limits().fit_budget(tx, priority, size, 0) && !tx.fits_disk(priority, size)
    }
}
