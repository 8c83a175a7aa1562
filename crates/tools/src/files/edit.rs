//! `edit_file`.

use std::io;

use catalogue::t;
use folder::text::{Replaced, TextFile};
use gate::{BadCall, Output, Proposal};
use policy::{Change, secrets};
use protocol::{FileDiff, Preview};
use serde::Deserialize;
use serde_json::json;

use super::planner::{Planner, failure, hard_links, on_disk};
use super::{FileCall, content, edit_document, encoding};
use crate::{Spec, Work};

/// Each edit goes over the whole file.
const MOST_EDITS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EditFile {
    path: String,
    edits: Vec<Edit>,
    track: Option<bool>,
    encoding: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    old: String,
    new: Option<String>,
    all: Option<bool>,
    comment: Option<String>,
    review: Option<authoring::Review>,
}

impl FileCall for EditFile {
    const TOOL: &'static str = "edit_file";

    fn spec() -> Spec {
        let edit = json!({
            "type": "object",
            "properties": {
                "old": { "type": "string" },
                "new": { "type": "string" },
                "all": { "type": "boolean" },
                "comment": { "type": "string" },
                "review": { "type": "string", "enum": ["accept", "reject"] },
            },
            "required": ["old"],
        });
        Spec::new(
            Self::TOOL,
            "Replace exact text in a file. Each old must occur once, unless all is set. Edits apply in order, all or none. \
             DOCX, PPTX, ODT: as read_file shows them, also whole lines, rows and slides. DOCX: track changes, comment on old, \
             or review its tracked changes (old \"\": all).",
            json!({
                "path": { "type": "string" },
                "edits": { "type": "array", "items": edit },
                "track": { "type": "boolean" },
                "encoding": { "type": "string" },
            }),
            &["path", "edits"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        if !(1..=MOST_EDITS).contains(&self.edits.len()) {
            return Err(BadCall(format!("edits must hold from 1 to {MOST_EDITS} edits.")));
        }
        let charset = encoding::charset(self.encoding.as_deref())?;
        let target = planner.resolve(&self.path)?;
        let path = planner.show(target.path());
        let title = t!("file-edit", path = &path);
        if let Some(refusal) = planner.refusal(&title, planner.changing(&target, Change::Edit, false)) {
            return Ok(refusal);
        }
        // A mail or an RTF file is a document too, but can be edited as the text that it is.
        let is_document = target.head().is_ok_and(|head| documents::is_document(target.path(), &head));
        if is_document && documents::has_name_only_for_documents(target.path()) {
            let edits = self.edits.into_iter().map(Edit::for_document).collect();
            return Ok(edit_document::plan(planner, target, title, edits, self.track));
        }
        let fail = |title, holds_secret, why| {
            Ok(failure(title, planner.reading(&target, holds_secret), planner.cannot("edit", &target, why)))
        };
        let load = || {
            target.check_writable()?;
            Ok((
                content::load(&target, charset)?,
                content::disguises_secret(&target, charset, &planner.gate)?,
            ))
        };
        let (mut file, disguised) = match load() {
            Ok(loaded) => loaded,
            Err(error) => return fail(title, false, error),
        };
        let (old, decoding) = (file.text().to_owned(), file.decoding());
        let holds_secret = disguised || secrets::found_in(&old);
        let replaced = match self.apply(&mut file) {
            Ok(_) if file.text() == old => {
                return fail(title, holds_secret, io::Error::other("the edits change nothing"));
            }
            Ok(replaced) => replaced,
            Err(why) => {
                let why = encoding::remark(Output::failed(why), Some(decoding)).text;
                return fail(title, holds_secret, io::Error::other(why));
            }
        };

        let diff = FileDiff::between(&path, &old, file.text());
        let mut text = format!("Edited {path}. Replacements: {}.", replaced.places);
        if replaced.loosely {
            text +=
                " The file has other quotes, dashes or spaces around the change than old; they were kept.";
        }
        let done = Output::done(text).noted(t!("file-changed", added = diff.added, removed = diff.removed));
        let preview = [Preview::Diff(diff)].into_iter().chain(hard_links(&target)).collect();
        let effects = planner.changing(&target, Change::Edit, holds_secret);
        let (planner, bytes) = (planner.clone(), file.into_bytes());
        let work =
            on_disk(move |running| match running.writable(&target).and_then(|file| file.write(&bytes)) {
                Ok(()) => encoding::remark(done, Some(decoding)),
                Err(error) => Output::failed(planner.cannot("edit", &target, error)),
            });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

impl Edit {
    fn for_document(self) -> authoring::Edit {
        let Self { old, new, all, comment, review } = self;
        authoring::Edit { old, new, all: all.unwrap_or(false), comment, review }
    }
}

impl EditFile {
    /// Makes the edits in memory.
    fn apply(&self, file: &mut TextFile) -> Result<Replaced, String> {
        let mut total = Replaced::default();
        for (number, edit) in (1..).zip(&self.edits) {
            let is_commented = edit.comment.as_ref().is_some_and(|comment| !comment.is_empty());
            if self.track == Some(true) || is_commented || edit.review.is_some() {
                return Err("track, comment and review are for Word files, and this is plain text".into());
            }
            let new = edit.new.as_deref().ok_or_else(|| format!("edit {number} has no new"))?;
            let made = file.replace(&edit.old, new, edit.all.unwrap_or(false));
            let made = made.map_err(|why| format!("nothing was changed, because in edit {number} {why}"))?;
            total.places += made.places;
            total.loosely |= made.loosely;
        }
        Ok(total)
    }
}
