//! `read_more`: the later pages of a long result from the web or an MCP server.
//!
//! Calling again would need another card, could have another effect, and might give other text.

use std::collections::VecDeque;
use std::sync::Arc;

use catalogue::t;
use futures::future::BoxFuture;
use gate::{BadCall, Output, Proposal};
use parking_lot::Mutex;
use policy::{Effect, secrets};
use serde::Deserialize;
use serde_json::json;

use crate::tool::{AnyTool, Kit, Running, Tool};
use crate::{Context, Spec, Work};

const PAGE_BYTES: usize = 40_000;
/// What is kept of one result.
pub(crate) const MOST_BYTES: usize = 4 << 20;
/// How many long results a chat keeps.
const MOST_RESULTS: usize = 8;

/// The long results of one chat. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Pages(Arc<Mutex<VecDeque<LongResult>>>);

struct LongResult {
    id: String,
    pages: Vec<String>,
    is_cut: bool,
}

impl Pages {
    /// The first page of a call's result. The others are kept for `read_more`.
    pub fn first(&self, text: String, running: &Running) -> String {
        if text.len() <= PAGE_BYTES {
            return text;
        }
        // The gate would not know half of a provider key.
        let text = running.capability.gate().without_keys(&text);
        let id = blake3::hash(text.as_bytes()).to_hex()[..8].to_owned();
        let result = LongResult { id, pages: split(&text), is_cut: text.len() > MOST_BYTES };
        let first = result.page(1).unwrap_or_default();
        let mut results = self.0.lock();
        results.retain(|older| older.id != result.id);
        results.truncate(MOST_RESULTS - 1);
        results.push_front(result);
        first
    }

    fn page(&self, id: &str, number: usize) -> Result<String, String> {
        let results = self.0.lock();
        let result =
            results.iter().find(|result| result.id == id).ok_or("No result with this id is kept.")?;
        result.page(number).ok_or_else(|| format!("Its pages are 1 to {}.", result.pages.len()))
    }
}

impl LongResult {
    fn page(&self, number: usize) -> Option<String> {
        let (text, count) = (self.pages.get(number.checked_sub(1)?)?, self.pages.len());
        let rest = match (number < count, self.is_cut) {
            (true, _) => format!(" For more: read_more with id={}, page={}", self.id, number + 1),
            (false, true) => format!(" The rest is past the limit of {} MiB.", MOST_BYTES >> 20),
            (false, false) => String::new(),
        };
        Some(format!("{text}\n[Page {number} of {count}.{rest}]"))
    }
}

/// Pages that end with a line where they can, and never inside something that screening looks for.
fn split(text: &str) -> Vec<String> {
    let (mut pages, mut start, mut secrets) = (Vec::new(), 0, secrets::find(text).peekable());
    while start < text.len().min(MOST_BYTES) {
        let mut end = text.floor_char_boundary(start + PAGE_BYTES);
        if end < text.len() {
            let line_end = text[start..end].rfind('\n').filter(|&length| length > PAGE_BYTES / 2);
            end = line_end.map_or(end, |length| start + length + 1);
        }
        while let Some(secret) = secrets.next_if(|secret| secret.start < end) {
            end = end.max(text.ceil_char_boundary(secret.end));
        }
        pages.push(text[start..end].to_owned());
        start = end;
    }
    pages
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arguments {
    id: String,
    page: usize,
}

impl Kit for Pages {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let is_needed = !self.0.lock().is_empty();
        Box::pin(async move { Vec::from_iter(is_needed.then(|| Arc::new(self.clone()) as _)) })
    }
}

impl Tool for Pages {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let properties = json!({ "id": { "type": "string" }, "page": { "type": "integer" } });
        Spec::new("read_more", "Read another page of a long web or MCP result.", properties, &["id", "page"])
    }

    async fn plan(&self, Arguments { id, page }: Arguments, _: &Context) -> Result<Proposal<Work>, BadCall> {
        let text = self.page(&id, page).map_err(BadCall)?;
        let work = Work::new(|_| async { Output::done(text) });
        Ok(Proposal::new(t!("pages-read", page = page), vec![Effect::Look], Vec::new(), work))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_hold_every_byte_once() {
        for text in ["süß 修".repeat(30_000), "a line\n".repeat(30_000)] {
            let pages = split(&text);
            assert!(pages.concat() == text && pages.iter().all(|page| page.len() <= PAGE_BYTES));
            assert!(pages.iter().all(|page| page.ends_with('\n') == text.ends_with('\n')));
        }
    }

    #[test]
    fn a_token_at_the_end_of_a_page_stays_whole() {
        let token = format!("ghp_{}", "aB3dE6gH9".repeat(4));
        let pages = split(&format!("{} {token} more", "x".repeat(PAGE_BYTES - 10)));
        assert!(pages[0].ends_with(&token) && secrets::found_in(&pages[0]));
    }
}
