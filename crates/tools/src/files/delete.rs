//! `delete_file`.

use std::collections::HashSet;
use std::io;

use catalogue::t;
use folder::text::Charset;
use folder::{Kind, Target};
use gate::{BadCall, Output, Proposal};
use policy::{Change, Effect};
use protocol::{FileDiff, Preview, visible_line};
use serde::Deserialize;
use serde_json::json;

use super::batch::{self, Faults};
use super::planner::{Planner, on_disk};
use super::tree::Tree;
use super::{FileCall, content};
use crate::tool::Running;
use crate::{Spec, Work};

/// The card shows the content of a file up to this size, and this many names of a directory.
const LARGEST_SHOWN: u64 = 64 << 10;
const NAMES_SHOWN: usize = 100;
/// A larger document is not read to show its text.
const LARGEST_DOCUMENT: u64 = 8 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DeleteFile {
    path: Option<String>,
    paths: Option<Vec<String>>,
}

impl FileCall for DeleteFile {
    const TOOL: &'static str = "delete_file";

    fn spec() -> Spec {
        let paths = json!({ "paths": { "type": "array", "items": { "type": "string" } } });
        Spec::new(Self::TOOL, "Move files or directories to the trash: many in one call.", paths, &["paths"])
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let paths = Vec::from_iter(self.path.into_iter().chain(self.paths.into_iter().flatten()));
        batch::check_count("paths", paths.len())?;
        let targets =
            outermost(paths.iter().map(|path| planner.resolve_entry(path)).collect::<Result<_, _>>()?);
        let title = match &targets[..] {
            [] => return Err(BadCall("Give paths: a list of what to delete.".into())),
            [only] => t!("file-delete", path = planner.show(only.path())),
            many => t!("file-delete-many", what = batch::what(many.iter())),
        };
        let named = |target| planner.changing(target, Change::Discard { trash: true }, false);
        if let Some(refusal) = planner.refusal(&title, targets.iter().flat_map(named).collect()) {
            return Ok(refusal);
        }

        let (mut deletions, mut faults, mut bytes) = (Vec::new(), Faults::default(), 0);
        for target in &targets {
            match Deletion::plan(planner, target, bytes) {
                Ok(deletion) => {
                    bytes += if deletion.to_trash { deletion.bytes } else { 0 };
                    deletions.push(deletion);
                }
                Err(error) => {
                    faults.add(planner.cannot("delete", target, error), planner.reading(target, false))
                }
            }
        }
        if let Some(failure) = faults.proposal(&title, targets.len()) {
            return Ok(failure);
        }
        let effects = deletions.iter().flat_map(|deletion| deletion.effects.clone()).collect();
        let (preview, planner) = (preview(planner, &deletions), planner.clone());
        Ok(Proposal::new(title, effects, preview, on_disk(move |running| run(&planner, &deletions, running))))
    }
}

/// Each target once, and none that goes with a directory among the others.
fn outermost(targets: Vec<Target>) -> Vec<Target> {
    let (all, mut taken) = (HashSet::from_iter(targets.iter().map(Target::path)), HashSet::new());
    let is_own = |target: &&Target| batch::enclosing(target.path(), &all).is_none();
    targets.iter().filter(is_own).filter(|target| taken.insert(target.path())).cloned().collect()
}

struct Deletion {
    target: Target,
    tree: Tree,
    bytes: u64,
    to_trash: bool,
    effects: Vec<Effect>,
}

impl Deletion {
    /// `earlier_bytes` go to the trash before it, and need room there too.
    fn plan(planner: &Planner, target: &Target, earlier_bytes: u64) -> io::Result<Self> {
        target.check_exists()?;
        target.check_removable()?;
        let tree = Tree::of(target)?;
        let bytes = if target.kind() == Kind::Dir { tree.bytes } else { target.size() };
        let to_trash = planner.trash().can_discard(target, earlier_bytes + bytes);
        let change = Change::Discard { trash: to_trash };

        let mut effects = planner.changing(target, change, false);
        if let Some(Effect::Change(top, _)) = effects.first_mut() {
            // An answer counts for the directory with all that is in it now.
            top.version = target.version().join(tree.version).to_string();
        }
        effects.extend(tree.guarded(planner, target, |target| Effect::Change(target, change))?);
        Ok(Self { target: target.clone(), tree, bytes, to_trash, effects })
    }

    fn run(&self, planner: &Planner, running: &Running) -> io::Result<()> {
        // Deleting one name of a file changes the version of its other names.
        let has_other_names = self.target.other_names() > 0;
        let target =
            if has_other_names { planner.folder.at(self.target.path())? } else { self.target.clone() };
        let file = running.writable(&target)?;
        if self.to_trash { planner.trash().discard(&file) } else { file.remove_all() }
    }

    /// What would go, for the card of a single deletion.
    fn contents(&self, path: &str) -> Option<Preview> {
        match self.target.kind() {
            Kind::Dir => {
                let count = self.tree.files().count();
                let names = self.tree.files().take(NAMES_SHOWN);
                let mut names =
                    Vec::from_iter(names.map(|way| visible_line(&way.to_string_lossy()).into_owned()));
                if count > NAMES_SHOWN {
                    names.push(t!("file-more-in", count = count - NAMES_SHOWN, path = path));
                }
                Some(Preview::Data { label: t!("file-files-in-it", count = count), text: names.join("\n") })
            }
            Kind::Link => Some(Preview::Fact { text: t!("file-only-link") }),
            _ if documents::has_document_name(self.target.path()) => {
                let text = documents::text_to_compare(
                    self.target.path(),
                    &self.target.read(LARGEST_DOCUMENT).ok()?,
                )?;
                (text.len() as u64 <= LARGEST_SHOWN)
                    .then(|| Preview::Diff(FileDiff::between(path, &text, "")))
            }
            _ if self.bytes > LARGEST_SHOWN => None,
            _ => {
                let file = content::load(&self.target, Charset::Guess).ok()?;
                Some(Preview::Diff(FileDiff::between(path, file.text(), "")))
            }
        }
    }

    fn row(&self, planner: &Planner) -> Vec<String> {
        let mut name = planner.show(self.target.path());
        if self.target.kind() == Kind::Dir {
            name = t!("file-directory", path = name, count = self.tree.files().count());
        }
        let size = batch::size(self.bytes);
        vec![name, if self.to_trash { size } else { t!("file-size-lost", size = size) }]
    }
}

fn preview(planner: &Planner, deletions: &[Deletion]) -> Vec<Preview> {
    if let [only @ Deletion { bytes, to_trash, .. }] = deletions {
        let text =
            if *to_trash { t!("file-to-trash", bytes = bytes) } else { t!("file-lost", bytes = bytes) };
        let contents = only.contents(&planner.show(only.target.path()));
        return contents.into_iter().chain([Preview::Fact { text }]).collect();
    }
    let rows = deletions.iter().map(|deletion| deletion.row(planner)).collect();
    let lost = deletions.iter().filter(|deletion| !deletion.to_trash).count();
    let size = batch::size(deletions.iter().map(|deletion| deletion.bytes).sum());
    vec![
        Preview::Table { columns: vec![t!("file-column-name"), t!("file-column-size")], rows },
        Preview::Fact { text: t!("file-many-to-trash", size = size, lost = lost) },
    ]
}

/// Nothing is deleted unless all is still as the card showed it. No system's trash gives a file back on request, so
/// a failure after that ends the work where it is, and the result says how far it came.
fn run(planner: &Planner, deletions: &[Deletion], running: &Running) -> Output {
    let failed = |deletion: &Deletion, error, done: usize| {
        let why = planner.cannot("delete", &deletion.target, error);
        Output::failed(match done {
            0 => format!("{why}. Nothing was deleted."),
            _ => format!("{why}. The {done} paths before it are deleted, and those after it are not."),
        })
    };
    for deletion in deletions {
        if let Err(error) = deletion.target.check_unchanged() {
            return failed(deletion, error, 0);
        }
    }
    for (done, deletion) in deletions.iter().enumerate() {
        if let Err(error) = deletion.run(planner, running) {
            return failed(deletion, error, done);
        }
    }
    let what = match deletions {
        [only] => planner.show(only.target.path()),
        many => format!("all {}", many.len()),
    };
    if deletions.iter().all(|deletion| deletion.to_trash) {
        Output::done(format!("Moved {what} to the trash."))
    } else {
        Output::done(format!("Deleted {what}."))
    }
}
