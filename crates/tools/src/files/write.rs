//! `write_file`, and what it shares with every tool that puts a whole file in place.

use std::io;

use catalogue::t;
use folder::text::{Charset, TextFile};
use folder::{Kind, Target, Trash};
use gate::{BadCall, Output, Proposal};
use policy::{Change, Effect};
use protocol::{FileDiff, Preview};
use serde::Deserialize;
use serde_json::json;

use super::planner::{Planner, failure, hard_links, on_disk};
use super::write_document::Draft;
use super::{FileCall, content, encoding};
use crate::tool::Running;
use crate::{Context, Spec, Work};

/// Of a larger file that is replaced, the card gives the size and not every line.
const LARGEST_COMPARED: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WriteFile {
    path: String,
    content: String,
    template: Option<String>,
    encoding: Option<String>,
}

impl FileCall for WriteFile {
    const TOOL: &'static str = "write_file";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Create a file, or replace one whole. For .docx, .pdf and .pptx, content is Markdown (a slide per # or ##), and \
             template a letterhead or deck to build on. A DOCX as template with empty content converts it to PDF.",
            json!({
                "path": { "type": "string" },
                "content": { "type": "string" },
                "template": { "type": "string" },
                "encoding": { "type": "string" },
            }),
            &["path", "content"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let charset = encoding::charset(self.encoding.as_deref())?;
        let destination = Destination::new(planner, &self.path)?;
        let (target, path) = (&destination.target, destination.path());
        let title = match target.kind() {
            Kind::Missing => t!("file-create", path = &path),
            _ => t!("file-replace", path = &path),
        };
        if let Some(refusal) = planner.refusal(&title, destination.effects()) {
            return Ok(refusal);
        }
        let template = self.template.clone().filter(|template| !template.is_empty());
        let format =
            target.path().extension().and_then(|extension| authoring::Format::of(extension.to_str()?));
        if let Some(format) = format.filter(|_| !self.content.starts_with("%PDF-")) {
            return Draft { format, markdown: self.content, template }.plan(planner, destination, title);
        }
        if template.is_some() {
            return Err(BadCall("template is for a path that ends in .docx, .pdf or .pptx.".into()));
        }
        let (diff, file) = match self.prepare(&destination, charset) {
            Ok(prepared) => prepared,
            Err(error) => {
                return Ok(failure(
                    title,
                    planner.reading(target, false),
                    planner.cannot("write", target, error),
                ));
            }
        };
        let note = t!("file-changed", added = diff.added, removed = diff.removed);
        let preview = [Preview::Diff(diff)]
            .into_iter()
            .chain(destination.preview())
            .chain(hard_links(target))
            .collect();
        let (decoding, bytes) = (file.decoding(), file.into_bytes());
        let effects = destination.effects();
        let remark = if planner.is_in_other_temp(target) {
            " Commands have a /tmp of their own, and do not see it."
        } else {
            ""
        };
        let work = on_disk(move |running| match destination.write(running, &bytes) {
            Ok(()) => {
                encoding::remark(Output::done(format!("Wrote {path}.{remark}")).noted(note), Some(decoding))
            }
            Err(why) => Output::failed(why),
        });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

impl WriteFile {
    /// The diff for the card, and the file to write.
    fn prepare(self, destination: &Destination, charset: Charset) -> io::Result<(FileDiff, TextFile)> {
        destination.check_replaceable()?;
        let target = &destination.target;
        let present = content::load(target, Charset::Guess).ok();
        if present.is_none()
            && documents::has_name_only_for_documents(target.path())
            && !documents::is_document(target.path(), self.content.as_bytes())
        {
            return Err(io::Error::other(
                "plain text would not be a valid document; write a .docx, .pptx or .pdf, or use edit_sheet for an .xlsx",
            ));
        }
        let mut file = present.unwrap_or_else(TextFile::empty);
        let old = if target.size() <= LARGEST_COMPARED { file.text().to_owned() } else { String::new() };
        file.rewrite(&self.content, charset).map_err(io::Error::other)?;
        Ok((FileDiff::between(&destination.path(), &old, file.text()), file))
    }
}

/// A place that is to get a whole file. What is there now goes to the trash first.
pub(crate) struct Destination {
    planner: Planner,
    target: Target,
    change: Change,
    trash: Trash,
}

impl Destination {
    /// Looks at `path` for a `tool` that will know the file's bytes only later.
    pub async fn plan(tool: &'static str, context: &Context, path: String) -> Result<Self, BadCall> {
        Planner::run(tool, context, move |planner| Self::new(planner, &path)).await
    }

    pub(super) fn new(planner: &Planner, path: &str) -> Result<Self, BadCall> {
        if path.ends_with(std::path::is_separator) {
            return Err(BadCall("path must name a file. Missing directories are created with it.".into()));
        }
        let (target, trash) = (planner.resolve(path)?, planner.trash());
        let change = match target.kind() {
            Kind::Missing => Change::Create,
            // What is no file is never replaced, so the trash has no say in it.
            kind => Change::Discard { trash: kind != Kind::File || trash.can_copy(&target) },
        };
        Ok(Self { planner: planner.clone(), target, change, trash })
    }

    pub(super) fn target(&self) -> &Target {
        &self.target
    }

    /// The path as people read it.
    pub fn path(&self) -> String {
        self.planner.show(self.target.path())
    }

    /// What writing would do, for the rules.
    pub fn effects(&self) -> Vec<Effect> {
        self.planner.changing(&self.target, self.change, false)
    }

    /// What becomes of the file that is there, for the card.
    pub fn preview(&self) -> Option<Preview> {
        let Change::Discard { trash } = self.change else { return None };
        let size = self.target.size();
        Some(Preview::Fact {
            text: if trash {
                t!("file-old-to-trash", bytes = size)
            } else {
                t!("file-old-lost", bytes = size)
            },
        })
    }

    /// Says for the model why the file could not be written as things are, if so.
    pub fn check(&self) -> Result<(), String> {
        self.check_replaceable().map_err(|error| self.planner.cannot("write", &self.target, error))
    }

    fn check_replaceable(&self) -> io::Result<()> {
        self.target.check_writable()?;
        if self.planner.seen.is_stale(&self.target) {
            return Err(io::Error::other(
                "it has changed since you last read it, perhaps by the user. Read it again and keep those changes, or use edit_file",
            ));
        }
        Ok(())
    }

    /// Writes the file, or says for the model why not. This waits for the disk.
    pub fn write(&self, running: &Running, bytes: &[u8]) -> Result<(), String> {
        let cannot = |error| self.planner.cannot("write", &self.target, error);
        self.check()?;
        let file = running.writable(&self.target).map_err(cannot)?;
        if self.change == (Change::Discard { trash: true }) {
            let no_copy =
                |error| io::Error::other(format!("no copy could go to the trash, so it was kept: {error}"));
            self.trash.keep_copy(&file).map_err(no_copy).map_err(cannot)?;
        }
        file.write(bytes).map_err(cannot)?;
        self.planner.seen.note_current(&self.target);
        Ok(())
    }
}
