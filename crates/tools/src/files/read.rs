//! `read_file`.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use catalogue::t;
use folder::Target;
use folder::text::Charset;
use gate::{BadCall, Output, Proposal};
use protocol::chats::Image;
use serde::Deserialize;
use serde_json::json;

use super::page::Page;
use super::planner::{Planner, on_disk};
use super::{FileCall, content, encoding, seen};
use crate::{Spec, Work};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadFile {
    path: String,
    offset: Option<usize>,
    limit: Option<usize>,
    column: Option<usize>,
    encoding: Option<String>,
}

impl FileCall for ReadFile {
    const TOOL: &'static str = "read_file";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Read a text file, PDF, DOCX, XLSX, PPTX or image. offset and limit are lines, from 1.",
            json!({
                "path": { "type": "string" },
                "offset": { "type": "integer" },
                "limit": { "type": "integer" },
                "column": { "type": "integer" },
                "encoding": { "type": "string" },
            }),
            &["path"],
        )
    }

    /// The page is taken in the very pass that looks for sensitive content, so nothing can get into
    /// the file between the two.
    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let charset = encoding::charset(self.encoding.as_deref())?;
        let target = planner.resolve(&self.path)?;
        let title = t!("file-read", path = planner.show(target.path()));
        if let Some(refusal) = planner.refusal(&title, planner.reading(&target, false)) {
            return Ok(refusal);
        }
        // Taken first: if the file changes while it is read, the chat counts as having seen the older state.
        let (fingerprint, was_stale) = (seen::fingerprint(&target), planner.seen.is_stale(&target));
        let failed = |error| Reading::of(Output::failed(planner.cannot("read", &target, error)));
        let Reading { output, holds_secret, shows_all } =
            self.read(&target, charset, planner).unwrap_or_else(failed);
        let (effects, seen) = (planner.reading(&target, holds_secret), planner.seen.clone());
        let work = on_disk(move |_| {
            // A look at a few lines does not show what someone else has changed.
            if !output.failed && (shows_all || !was_stale) {
                seen.note(&target, fingerprint);
            }
            output
        });
        Ok(Proposal::new(title, effects, Vec::new(), work))
    }
}

/// What came of reading a file.
struct Reading {
    output: Output,
    holds_secret: bool,
    /// Whether the output is the whole file, or the last page of one that needs several.
    shows_all: bool,
}

impl Reading {
    fn of(output: Output) -> Self {
        Self { output, holds_secret: false, shows_all: true }
    }
}

impl ReadFile {
    fn read(&self, target: &Target, charset: Charset, planner: &Planner) -> io::Result<Reading> {
        let head = target.head()?;
        if documents::is_picture(&head) {
            let picture =
                documents::picture(&target.read(documents::LARGEST_FILE)?).map_err(io::Error::other)?;
            let image =
                Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) };
            let text = format!("The image {}.", planner.show(target.path()));
            return Ok(Reading::of(Output { images: vec![image], ..Output::done(text) }));
        }
        let mut page = Page::new(self.offset, self.limit, self.column);
        let scan = content::read(target, &head, charset, page.lines_needed(), |block, _| {
            page.take(block, |line| planner.gate.without_keys(line));
        })?;
        let shows_all = scan.complete && page.completes_reading();
        let (mut text, lines) = page.finish(scan.complete);
        if !target.path().ends_with(self.path.rsplit(['/', '\\']).next().unwrap_or_default()) {
            text = format!("[This is {}.]\n{text}", planner.show(target.path()));
        }
        let output =
            encoding::remark(Output::done(text).noted(t!("file-lines", count = lines)), scan.decoding);
        let holds_secret = content::disguises_secret(target, charset, &planner.gate)? || scan.holds_secret;
        Ok(Reading { output, holds_secret, shows_all })
    }
}
