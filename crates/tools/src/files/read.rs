//! `read_file`.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use catalogue::t;
use folder::Target;
use gate::{BadCall, Output, Proposal};
use protocol::chats::Image;
use serde::Deserialize;
use serde_json::json;

use super::page::Page;
use super::planner::{Planner, answer};
use super::{FileCall, content};
use crate::{Spec, Work};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadFile {
    path: String,
    offset: Option<usize>,
    limit: Option<usize>,
    column: Option<usize>,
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
            }),
            &["path"],
        )
    }

    /// The page is taken in the very pass that looks for sensitive content, so nothing can get into
    /// the file between the two.
    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let target = planner.resolve(&self.path)?;
        let title = t!("file-read", path = planner.show(target.path()));
        if let Some(refusal) = planner.refusal(&title, planner.reading(&target, false)) {
            return Ok(refusal);
        }
        let failed = |error| (Output::failed(planner.cannot("read", &target, error)), false);
        let (output, holds_secret) = self.read(&target, planner).unwrap_or_else(failed);
        Ok(Proposal::new(title, planner.reading(&target, holds_secret), Vec::new(), answer(output)))
    }
}

impl ReadFile {
    /// The output, and whether the file holds sensitive content.
    fn read(&self, target: &Target, planner: &Planner) -> io::Result<(Output, bool)> {
        let head = target.head()?;
        if documents::is_picture(&head) {
            let picture =
                documents::picture(&target.read(documents::LARGEST_FILE)?).map_err(io::Error::other)?;
            let image =
                Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) };
            let text = format!("The image {}.", planner.show(target.path()));
            return Ok((Output { images: vec![image], ..Output::done(text) }, false));
        }
        let mut page = Page::new(self.offset, self.limit, self.column);
        let scan = content::read(target, &head, page.lines_needed(), |block, _| {
            page.take(block, |line| planner.gate.without_keys(line));
        })?;
        let (mut text, lines) = page.finish(scan.complete);
        if !target.path().ends_with(self.path.rsplit(['/', '\\']).next().unwrap_or_default()) {
            text = format!("[This is {}.]\n{text}", planner.show(target.path()));
        }
        Ok((Output::done(text).noted(t!("file-lines", count = lines)), scan.holds_secret))
    }
}
