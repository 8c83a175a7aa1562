//! `edit_file`.

use std::io;

use catalogue::t;
use folder::text::TextFile;
use gate::{BadCall, Output, Proposal};
use policy::{Change, secrets};
use protocol::{FileDiff, Preview};
use serde::Deserialize;
use serde_json::json;

use super::planner::{Planner, failure, on_disk};
use super::{FileCall, content};
use crate::{Spec, Work};

/// Each edit goes over the whole file.
const MOST_EDITS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EditFile {
    path: String,
    edits: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    old: String,
    new: String,
    all: Option<bool>,
}

impl FileCall for EditFile {
    const TOOL: &'static str = "edit_file";

    fn spec() -> Spec {
        let edit = json!({
            "type": "object",
            "properties": { "old": { "type": "string" }, "new": { "type": "string" }, "all": { "type": "boolean" } },
            "required": ["old", "new"],
        });
        Spec::new(
            Self::TOOL,
            "Replace exact text in a file. Each old must occur once, unless all is set. Edits apply in order, all or none.",
            json!({ "path": { "type": "string" }, "edits": { "type": "array", "items": edit } }),
            &["path", "edits"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        if !(1..=MOST_EDITS).contains(&self.edits.len()) {
            return Err(BadCall(format!("edits must hold from 1 to {MOST_EDITS} edits.")));
        }
        let target = planner.resolve(&self.path)?;
        let path = planner.show(target.path());
        let title = t!("file-edit", path = &path);
        if let Some(refusal) = planner.refusal(&title, planner.changing(&target, Change::Edit, false)) {
            return Ok(refusal);
        }
        let fail = |title, holds_secret, why| {
            Ok(failure(title, planner.reading(&target, holds_secret), planner.cannot("edit", &target, why)))
        };
        let mut file = match target.check_writable().and_then(|()| content::load(&target)) {
            Ok(file) => file,
            Err(error) => return fail(title, false, error),
        };
        let old = file.text().to_owned();
        let holds_secret = secrets::found_in(&old);
        let places = match self.apply(&mut file) {
            Ok(_) if file.text() == old => {
                return fail(title, holds_secret, io::Error::other("the edits change nothing"));
            }
            Ok(places) => places,
            Err(why) => return fail(title, holds_secret, io::Error::other(why)),
        };

        let diff = FileDiff::between(&path, &old, file.text());
        let note = t!("file-changed", added = diff.added, removed = diff.removed);
        let effects = planner.changing(&target, Change::Edit, holds_secret);
        let (planner, bytes) = (planner.clone(), file.into_bytes());
        let work = on_disk(move |_| match target.write(&bytes) {
            Ok(()) => Output::done(format!("Edited {path}. Replacements: {places}.")).noted(note),
            Err(error) => Output::failed(planner.cannot("edit", &target, error)),
        });
        Ok(Proposal::new(title, effects, vec![Preview::Diff(diff)], work))
    }
}

impl EditFile {
    /// Makes the edits in memory, and says at how many places.
    fn apply(&self, file: &mut TextFile) -> Result<usize, String> {
        let apply = |(number, edit): (usize, &Edit)| {
            let made = file.replace(&edit.old, &edit.new, edit.all.unwrap_or(false));
            made.map_err(|why| format!("nothing was changed, because in edit {number} {why}"))
        };
        (1..).zip(&self.edits).map(apply).sum()
    }
}
