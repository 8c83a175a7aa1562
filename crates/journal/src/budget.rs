//! How much the journal may store, and which files get the room.

use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::objects::LARGE;
use crate::store::Tx;

/// A file up to this size is copied whenever a paused command touches it, so that its change can be shown.
pub(crate) const SMALL_FILE: u64 = 2 << 20;

/// The limits of one folder's journal.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The bytes that it is trimmed to. Within one turn it may grow to twice as much.
    pub budget: u64,
    /// Larger files are copied only to keep an undo from destroying them.
    pub largest_file: u64,
    /// How long a turn can be undone.
    pub retention: Duration,
    /// How many of the last turns are never dropped to make room. At least one.
    pub safe_turns: usize,
    /// How long a survey works before it commits, and lets other processes at the journal.
    pub longest_transaction: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            budget: 2 << 30,
            largest_file: 128 << 20,
            retention: Duration::from_secs(30 * 24 * 60 * 60),
            safe_turns: 10,
            longest_transaction: Duration::from_millis(250),
        }
    }
}

/// Why a file is to be copied, from the lowest priority to the highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CopyPriority {
    /// It is in the folder.
    Present,
    /// It has just changed.
    Changed,
    /// A call names it.
    Named,
    /// The journal itself is about to replace it.
    AboutToReplace,
}

impl Limits {
    /// Whether there is room to copy `size` bytes in place of a copy of `replaced` bytes.
    pub(crate) fn have_room(
        &self,
        tx: &mut Tx<'_>,
        priority: CopyPriority,
        size: u64,
        replaced: u64,
    ) -> bool {
        self.fit_budget(tx, priority, size, replaced) && tx.fits_disk(priority, size)
    }

    /// Low priorities may use a smaller part of the budget, so that photos leave room for documents and for
    /// history.
    pub(crate) fn fit_budget(&self, tx: &Tx<'_>, priority: CopyPriority, size: u64, replaced: u64) -> bool {
        let eighths = match priority {
            CopyPriority::Present if size >= LARGE => 4,
            CopyPriority::Present => 5,
            CopyPriority::Changed => 6,
            CopyPriority::Named | CopyPriority::AboutToReplace => 16,
        };
        (size <= self.largest_file || priority == CopyPriority::AboutToReplace)
            && tx.totals.copied.saturating_sub(replaced).saturating_add(size) <= self.budget / 8 * eighths
            && tx.totals.stored.saturating_add(size) <= self.budget.saturating_mul(2)
    }
}

impl Tx<'_> {
    /// Whether a copy leaves enough of the disk to the database and the user. Small files, and those that are about
    /// to change, may take more of it.
    pub fn fits_disk(&mut self, priority: CopyPriority, size: u64) -> bool {
        let fits = self.packs.disk().is_none_or(|disk| {
            let share = if priority >= CopyPriority::Named || size < LARGE { 8 } else { 1 };
            size.saturating_add((disk.size / 10).min(1 << 30) / share) <= disk.free
        });
        self.was_short_of_disk.fetch_or(!fits, Ordering::Relaxed);
        fits
    }
}
