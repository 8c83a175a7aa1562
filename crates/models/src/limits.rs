//! Limits on an answer. Each is far beyond what a working model sends, and stops a broken one early.

use std::collections::HashMap;
use std::time::Duration;

use crate::{Error, Failure, Server};

/// Text, reasoning and arguments of one answer. The longest answers on offer come to about 0.5 MB.
const CONTENT_BYTES: usize = 4 << 20;
/// Calls in one answer. A model may well make a few hundred, and is then told to split them.
const CALLS: usize = 2048;
/// Levels of nesting in a call's arguments.
const DEPTH: usize = 64;
/// One line of a stream, or one whole document.
pub(crate) const DOCUMENT_BYTES: usize = 16 << 20;
/// A whole stream, in which every token has an envelope of a few hundred bytes.
pub(crate) const STREAM_BYTES: usize = 128 << 20;
/// The time without progress. A local model can take minutes to read a long prompt.
const SILENCE: Duration = Duration::from_secs(15 * 60);

/// Waits for `next`, but not for ever.
pub(crate) async fn patiently<T>(server: &Server, next: impl Future<Output = T>) -> Result<T, Error> {
    tokio::time::timeout(SILENCE, next).await.map_err(|_| server.error(Failure::Silent, ""))
}

/// What an answer has used up so far.
#[derive(Default)]
pub(crate) struct Budget {
    bytes: usize,
    calls: HashMap<usize, Nesting>,
}

impl Budget {
    pub(crate) fn add_text(&mut self, text: &str) {
        self.bytes += text.len();
    }

    /// Counts the next piece of the arguments of the answer's part number `part`.
    pub(crate) fn add_arguments(&mut self, part: usize, json: &str) {
        self.add_text(json);
        self.calls.entry(part).or_default().read(json);
    }

    pub(crate) fn is_exceeded(&self) -> bool {
        self.bytes > CONTENT_BYTES
            || self.calls.len() > CALLS
            || self.calls.values().any(|call| call.deepest > DEPTH)
    }
}

/// Follows the depth of JSON that arrives in pieces. The decoder tries to mend arguments that do not
/// parse, at a cost of their length times their depth, so it must not get to see very deep ones.
#[derive(Default)]
pub(crate) struct Nesting {
    depth: usize,
    deepest: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// Whether a list or an object has been opened and closed again.
    pub(crate) fn is_whole(&self) -> bool {
        self.deepest > 0 && self.depth == 0
    }

    pub(crate) fn read(&mut self, json: &str) {
        for byte in json.bytes() {
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' => self.escaped = self.in_string,
                b'"' => self.in_string = !self.in_string,
                b'[' | b'{' if !self.in_string => self.depth += 1,
                b']' | b'}' if !self.in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.deepest = self.deepest.max(self.depth);
        }
    }
}

/// Whether one line of a stream holds a call with too deep arguments. A line that carries a whole call
/// and the answer's end is decoded in one go, before [`Budget`] has seen any of it.
pub(crate) fn hides_deep_arguments(line: &[u8]) -> bool {
    /// Shorter lines cannot cost much, and are not worth parsing twice.
    const HARMLESS_BYTES: usize = 4096;
    fn any_deep(value: &serde_json::Value) -> bool {
        match value {
            serde_json::Value::Array(items) => items.iter().any(any_deep),
            serde_json::Value::Object(fields) => fields.iter().any(|(name, value)| match value.as_str() {
                Some(json) if name == "arguments" => {
                    let mut nesting = Nesting::default();
                    nesting.read(json);
                    nesting.deepest > DEPTH
                }
                _ => any_deep(value),
            }),
            _ => false,
        }
    }
    let json = line.strip_prefix(b"data:").unwrap_or(line);
    line.len() > HARMLESS_BYTES && serde_json::from_slice(json).is_ok_and(|frame| any_deep(&frame))
}
