//! What moving, copying and deleting share when one call names many paths.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use catalogue::t;
use folder::{Kind, Target};
use gate::{BadCall, Proposal};
use policy::Effect;
use protocol::Preview;

use super::planner::{Planner, failure};
use crate::Work;

/// Far more than a model writes in one answer, or a person checks on one card.
const MOST_ENTRIES: usize = 2000;
/// How many faults the model is told at once.
const FAULTS_NAMED: usize = 20;

/// Checks the length of the list in the argument `name`.
pub(super) fn check_count(name: &str, count: usize) -> Result<(), BadCall> {
    if count > MOST_ENTRIES {
        return Err(BadCall(format!(
            "{name} takes at most {MOST_ENTRIES} entries. Split it into several calls."
        )));
    }
    Ok(())
}

/// The nearest directory above `path` that is among `paths`.
pub(super) fn enclosing<'a>(path: &'a Path, paths: &HashSet<&Path>) -> Option<&'a Path> {
    path.ancestors().skip(1).find(|above| paths.contains(above))
}

/// Why some entries of a call cannot be carried out, so that none is.
#[derive(Default)]
pub(super) struct Faults {
    reads: Vec<Effect>,
    sentences: Vec<String>,
    count: usize,
}

impl Faults {
    /// Adds a sentence for the model, with the `reads` of the files that it tells about.
    pub fn add(&mut self, sentence: String, reads: Vec<Effect>) {
        self.count += 1;
        if self.count <= FAULTS_NAMED {
            self.sentences.push(sentence);
            self.reads.extend(reads);
        }
    }

    /// The proposal that tells the model, if there is a fault in a call of so many `entries`.
    pub fn proposal(mut self, title: &str, entries: usize) -> Option<Proposal<Work>> {
        if self.count == 0 {
            return None;
        }
        if entries > 1 {
            let count = self.count;
            self.sentences
                .push(format!("Nothing was done, since {count} of {entries} cannot be. Send all again."));
        }
        Some(failure(title.into(), self.reads, self.sentences.join("\n")))
    }
}

/// For more `paths` than can be taken in at a glance: how many of them lie in each directory, if those are few.
pub(super) fn destinations<'a>(
    planner: &Planner,
    paths: impl ExactSizeIterator<Item = &'a Path>,
) -> Option<Preview> {
    const AT_A_GLANCE: usize = 15;
    let (total, mut counts) = (paths.len(), BTreeMap::<&Path, usize>::new());
    paths.filter_map(Path::parent).for_each(|directory| *counts.entry(directory).or_default() += 1);
    let row = |(directory, count): (&&Path, &usize)| vec![planner.show(directory) + "/", count.to_string()];
    (total > AT_A_GLANCE && counts.len() <= AT_A_GLANCE).then(|| Preview::Table {
        columns: vec![t!("file-column-folder"), t!("file-column-count")],
        rows: counts.iter().map(row).collect(),
    })
}

/// A size as people read it.
pub(super) fn size(bytes: u64) -> String {
    match bytes {
        0..1_000 => t!("file-size-bytes", count = bytes),
        1_000..10_000_000 => format!("{} kB", (bytes + 500) / 1_000),
        _ => format!("{} MB", (bytes + 500_000) / 1_000_000),
    }
}

/// "135 files", or "3 files and folders", for a title.
pub(super) fn what<'a>(mut targets: impl ExactSizeIterator<Item = &'a Target>) -> String {
    let count = targets.len();
    if targets.any(|target| target.kind() == Kind::Dir) {
        t!("file-many-mixed", count = count)
    } else {
        t!("undo-files", count = count)
    }
}
