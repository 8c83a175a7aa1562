//! `delete_file`.

use std::io;

use catalogue::t;
use folder::text::Charset;
use folder::{Kind, Target, Writable};
use gate::{BadCall, Output, Proposal};
use policy::{Change, Effect};
use protocol::{FileDiff, Preview, visible_line};
use serde::Deserialize;
use serde_json::json;

use super::planner::{Planner, failure, on_disk};
use super::tree::Tree;
use super::{FileCall, content};
use crate::{Spec, Work};

/// The card shows the content of a file up to this size, and this many names of a directory.
const LARGEST_SHOWN: u64 = 64 << 10;
const NAMES_SHOWN: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DeleteFile {
    path: String,
}

impl FileCall for DeleteFile {
    const TOOL: &'static str = "delete_file";

    fn spec() -> Spec {
        let description = "Move a file or directory to the trash.";
        Spec::new(Self::TOOL, description, json!({ "path": { "type": "string" } }), &["path"])
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let target = planner.resolve_entry(&self.path)?;
        let title = t!("file-delete", path = planner.show(target.path()));
        if let Some(refusal) =
            planner.refusal(&title, planner.changing(&target, Change::Discard { trash: true }, false))
        {
            return Ok(refusal);
        }
        Ok(propose(planner, &title, &target).unwrap_or_else(|error| {
            failure(title, planner.reading(&target, false), planner.cannot("delete", &target, error))
        }))
    }
}

fn propose(planner: &Planner, title: &str, target: &Target) -> io::Result<Proposal<Work>> {
    target.check_exists()?;
    let (tree, trash) = (Tree::of(target)?, planner.trash());
    let bytes = if target.kind() == Kind::Dir { tree.bytes } else { target.size() };
    let to_trash = trash.can_discard(target, bytes);
    let change = Change::Discard { trash: to_trash };

    let mut effects = planner.changing(target, change, false);
    if let Some(Effect::Change(top, _)) = effects.first_mut() {
        // An answer counts for the directory with all that is in it now.
        top.version = target.version().join(tree.version).to_string();
    }
    effects.extend(tree.guarded(planner, target, change)?);

    let path = planner.show(target.path());
    let fate = if to_trash { t!("file-to-trash", bytes = bytes) } else { t!("file-lost", bytes = bytes) };
    let preview = contents(target, &path, &tree).into_iter().chain([Preview::Fact { text: fate }]).collect();
    let (planner, target) = (planner.clone(), target.clone());
    let delete = move |file: Writable| if to_trash { trash.discard(&file) } else { file.remove_all() };
    let work = on_disk(move |running| match running.writable(&target).and_then(delete) {
        Ok(()) if to_trash => Output::done(format!("Moved {path} to the trash.")),
        Ok(()) => Output::done(format!("Deleted {path}.")),
        Err(error) => Output::failed(planner.cannot("delete", &target, error)),
    });
    Ok(Proposal::new(title.into(), effects, preview, work))
}

/// What would go, for the card.
fn contents(target: &Target, path: &str, tree: &Tree) -> Option<Preview> {
    match target.kind() {
        Kind::Dir => {
            let count = tree.files().count();
            let names =
                tree.files().take(NAMES_SHOWN).map(|way| visible_line(&way.to_string_lossy()).into_owned());
            let names: Vec<_> = names.chain((count > NAMES_SHOWN).then(|| "…".into())).collect();
            Some(Preview::Data { label: t!("file-files-in-it", count = count), text: names.join("\n") })
        }
        Kind::Link => Some(Preview::Fact { text: t!("file-only-link") }),
        _ if target.size() > LARGEST_SHOWN => None,
        _ => Some(Preview::Diff(FileDiff::between(
            path,
            content::load(target, Charset::Guess).ok()?.text(),
            "",
        ))),
    }
}
