//! `move_file`.

use std::io;
use std::path::{Path, is_separator};

use catalogue::t;
use folder::{Kind, Target};
use gate::{BadCall, Output, Proposal};
use policy::{Change, Effect};
use protocol::Preview;
use serde::Deserialize;
use serde_json::json;

use super::planner::{Planner, failure, on_disk};
use super::tree::Tree;
use super::{FileCall, content};
use crate::{Spec, Work};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveFile {
    from: String,
    to: String,
}

impl FileCall for MoveFile {
    const TOOL: &'static str = "move_file";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Move or rename a file or directory. Never overwrites.",
            json!({ "from": { "type": "string" }, "to": { "type": "string" } }),
            &["from", "to"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let from = planner.resolve_entry(&self.from)?;
        let to = self.destination(planner, &from)?;
        let title = t!("file-move", from = planner.show(from.path()), to = planner.show(to.path()));
        if let Some(refusal) = planner.refusal(&title, ends(planner, &from, &to, false)) {
            return Ok(refusal);
        }
        Ok(propose(planner, &title, &from, &to).unwrap_or_else(|error| {
            let reads = [planner.reading(&from, false), planner.reading(&to, false)].concat();
            failure(title, reads, planner.cannot("move", &from, error))
        }))
    }
}

impl MoveFile {
    fn destination(&self, planner: &Planner, from: &Target) -> Result<Target, BadCall> {
        if self.to.ends_with(is_separator) && from.kind() != Kind::Dir {
            let name = from.path().file_name().unwrap_or_default().to_string_lossy();
            return planner.resolve_entry(&format!("{}{name}", self.to));
        }
        let to = planner.resolve_entry(&self.to)?;
        // Giving a file the plain form of its name: the look-alike that was found is the file itself.
        let respelt = Path::new(&self.to).file_name().filter(|_| to.path() == from.path());
        Ok(respelt.and_then(|name| planner.folder.at(to.path().with_file_name(name)).ok()).unwrap_or(to))
    }
}

/// The effects on the two paths that were named.
fn ends(planner: &Planner, from: &Target, to: &Target, holds_secret: bool) -> Vec<Effect> {
    let mut arrival = planner.changing(to, Change::Create, false);
    for effect in &mut arrival {
        if let Effect::Change(target, _) = effect {
            target.is_dir = from.kind() == Kind::Dir;
        }
    }
    [planner.changing(from, Change::MoveAway, holds_secret), arrival].concat()
}

fn propose(planner: &Planner, title: &str, from: &Target, to: &Target) -> io::Result<Proposal<Work>> {
    from.check_movable_to(to)?;
    let tree = Tree::of(from)?;
    let mut effects = ends(planner, from, to, content::holds_secret(from));
    effects.extend(tree.guarded(planner, from, Change::MoveAway)?);
    effects.extend(tree.guarded(planner, to, Change::Create)?);

    let (old, new) = (planner.show(from.path()), planner.show(to.path()));
    let mut preview = vec![Preview::Fact { text: format!("{old} → {new}") }];
    if from.kind() == Kind::Dir {
        preview.push(Preview::Fact { text: t!("file-files-in-it", count = tree.files().count()) });
    }
    let (planner, from, to) = (planner.clone(), from.clone(), to.clone());
    let work = on_disk(move |running| {
        match running.writable(&from).and_then(|from| from.move_to(&running.writable(&to)?)) {
            Ok(()) => {
                planner.seen.moved(&from, &to);
                Output::done(format!("Moved {old} to {new}."))
            }
            Err(error) => Output::failed(planner.cannot("move", &from, error)),
        }
    });
    Ok(Proposal::new(title.into(), effects, preview, work))
}
