//! A Chat Completions stream as an answer or an error.

use std::time::Duration;

use bytes::Bytes;
use futures::stream::{BoxStream, StreamExt};
use reqwest::Response;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::Extras;
use super::calls::Calls;
use crate::limits::{self, Budget};
use crate::message::Tokens;
use crate::{Answer, Ending, Error, Failure, Listener, Native, Progress, Remote, Server};

/// The fields in which servers send reasoning. One that sends several sends the same text in each.
const REASONING_FIELDS: [&str; 3] = ["reasoning_content", "reasoning", "reasoning_text"];
/// OpenRouter's signed reasoning.
const REASONING_DETAILS: &str = "reasoning_details";
/// How long a body may take to end behind `[DONE]`, so that its connection can serve the next request.
const TIME_TO_END: Duration = Duration::from_secs(1);

/// Reads one attempt to its end.
pub(super) async fn read(
    remote: &Remote,
    response: Response,
    listener: Listener<'_>,
) -> Result<Answer, Error> {
    let server = &remote.server;
    let mut frames =
        Frames { server, lines: server.lines(response).fuse().boxed(), any: false, document: Vec::new() };
    let mut arriving = Arriving::default();
    loop {
        match limits::patiently(server, frames.next()).await? {
            Ok(Frame::Chunk(chunk))
                if chunk["error"].is_object() || chunk["error"].is_string() || chunk["object"] == "error" =>
            {
                return Err(server.rejected(None, &HeaderMap::new(), &chunk.to_string()));
            }
            Ok(Frame::Chunk(chunk)) => arriving.take(&chunk, listener),
            // Some servers name no reason. Arguments that were cut off are caught all the same: they do not parse.
            Ok(Frame::Done) if arriving.has_begun => {
                tokio::spawn(tokio::time::timeout(TIME_TO_END, frames.lines.count()));
                break;
            }
            Ok(Frame::End) | Err(Error { failure: Failure::BrokenOff, .. })
                if arriving.finish_reason.is_some() =>
            {
                break;
            }
            Ok(Frame::Done | Frame::End) => return Err(server.error(Failure::BrokenOff, "")),
            Err(error) => return Err(error),
        }
        if arriving.budget.is_exceeded() {
            return Err(server.error(Failure::TooLarge, ""));
        }
    }
    arriving.finish(remote)
}

enum Frame {
    Chunk(Value),
    /// The server has said `[DONE]`.
    Done,
    /// The body has ended.
    End,
}

/// The events of a stream. A server that ignores the wish for a stream sends one document, which is its only chunk.
struct Frames<'a> {
    server: &'a Server,
    lines: BoxStream<'static, Result<Bytes, Error>>,
    any: bool,
    /// The lines that were no events, for as long as none has come.
    document: Vec<u8>,
}

impl Frames<'_> {
    async fn next(&mut self) -> Result<Frame, Error> {
        while let Some(line) = self.lines.next().await.transpose()? {
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            match line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
                Some(b"") => {}
                Some(b"[DONE]") => return Ok(Frame::Done),
                Some(json) => return self.chunk(json),
                None if self.any || line.starts_with(b":") || line.trim_ascii().is_empty() => {}
                None if self.document.len() > limits::DOCUMENT_BYTES => {
                    return Err(self.server.error(Failure::TooLarge, ""));
                }
                None => self.document.extend_from_slice(line),
            }
        }
        match std::mem::take(&mut self.document) {
            document if self.any || document.is_empty() => Ok(Frame::End),
            document => self.chunk(&document),
        }
    }

    fn chunk(&mut self, json: &[u8]) -> Result<Frame, Error> {
        let failure =
            if std::mem::replace(&mut self.any, true) { Failure::BrokenOff } else { Failure::Unreadable };
        serde_json::from_slice(json)
            .map(Frame::Chunk)
            .map_err(|error| self.server.error(failure, &error.to_string()))
    }
}

/// What has arrived of the answer.
#[derive(Default)]
struct Arriving {
    has_begun: bool,
    text: String,
    reasoning: String,
    calls: Calls,
    extras: Extras,
    details: Vec<Value>,
    finish_reason: Option<String>,
    usage: Value,
    budget: Budget,
}

impl Arriving {
    fn take(&mut self, chunk: &Value, listener: Listener<'_>) {
        let choice = &chunk["choices"][0];
        // Groq and Moonshot each have a place of their own for the usage.
        let usages = [&chunk["usage"], &chunk["x_groq"]["usage"], &choice["usage"]];
        if let Some(usage) = usages.into_iter().find(|usage| usage.is_object()) {
            self.usage = usage.clone();
        }
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.finish_reason = Some(reason.to_lowercase());
        }
        let is_whole = !self.has_begun && choice.get("delta").is_none() && choice["message"].is_object();
        let delta = &choice[if is_whole { "message" } else { "delta" }];
        self.has_begun |= choice.is_object();
        if is_whole {
            self.finish_reason.get_or_insert_default();
        }

        let in_field = |field| Some((field, delta[field].as_str().filter(|text| !text.is_empty())?));
        if let Some((field, text)) = REASONING_FIELDS.into_iter().find_map(in_field) {
            if let Value::String(so_far) = self.extras.reasoning.entry(field).or_insert_with(|| "".into()) {
                *so_far += text;
            }
            self.add_reasoning(text, listener);
        }
        for detail in delta[REASONING_DETAILS].as_array().into_iter().flatten() {
            self.add_detail(detail);
        }
        for part in delta["content"].as_array().into_iter().flatten() {
            let thinking = part["thinking"].as_array().into_iter().flatten().map(|inner| &inner["text"]);
            for text in thinking.chain([&part["thinking"]]).filter_map(Value::as_str) {
                self.extras.thinking += text;
                self.add_reasoning(text, listener);
            }
            self.add_text(&part["text"], listener);
        }
        self.add_text(&delta["content"], listener);
        self.add_text(&delta["refusal"], listener);
        for piece in delta["tool_calls"].as_array().into_iter().flatten() {
            if !self.budget.is_exceeded() {
                self.calls.add(piece, &mut self.budget);
            }
        }
    }

    fn add_text(&mut self, text: &Value, listener: Listener<'_>) {
        if let Some(text) = text.as_str().filter(|text| !text.is_empty()) {
            self.text += text;
            self.budget.add_text(text);
            listener(Progress::Text(text));
        }
    }

    fn add_reasoning(&mut self, text: &str, listener: Listener<'_>) {
        self.reasoning += text;
        self.budget.add_text(text);
        listener(Progress::Reasoning(text));
    }

    /// A block of signed reasoning comes in pieces of the same type and index, and must go back whole.
    fn add_detail(&mut self, detail: &Value) {
        let continues = |last: &&mut Value| {
            detail["type"] != "reasoning.encrypted"
                && ["type", "index"].iter().all(|field| last[field] == detail[field])
        };
        let Some(Value::Object(last)) = self.details.last_mut().filter(continues) else {
            self.budget.add_text(&detail.to_string());
            return self.details.push(detail.clone());
        };
        for (field, value) in detail.as_object().into_iter().flatten() {
            match (last.get_mut(field), value.as_str()) {
                (Some(Value::String(text)), Some(more)) if field == "text" || field == "summary" => {
                    self.budget.add_text(more);
                    *text += more;
                }
                _ if value.is_null() || value == "" => {}
                _ => drop(last.insert(field.clone(), value.clone())),
            }
        }
    }

    fn finish(mut self, remote: &Remote) -> Result<Answer, Error> {
        let reason = self.finish_reason.unwrap_or_default();
        let ending = match reason.as_str() {
            "length" | "max_tokens" | "model_length" => Ending::CutOff,
            "content_filter" => return Err(remote.server.error(Failure::Declined, "")),
            "error" | "abort" | "aborted" | "insufficient_system_resource" | "schema_enforcement_failed" => {
                return Err(remote.server.error(Failure::BrokenOff, &reason));
            }
            _ => Ending::Complete,
        };
        let (calls, extras) = self.calls.finish(ending == Ending::CutOff);
        self.extras.calls = extras;
        if !self.details.is_empty() {
            self.extras.reasoning.insert(REASONING_DETAILS.into(), self.details.into());
        }
        let native = serde_json::to_string(&self.extras)
            .ok()
            .map(|json| Native { made_by: remote.identity.clone(), json });

        let count = |places: &[&str]| places.iter().find_map(|place| self.usage.pointer(place)?.as_u64());
        let tokens = count(&["/prompt_tokens"]).map(|input| Tokens {
            input,
            cached: count(&[
                "/prompt_tokens_details/cached_tokens",
                "/prompt_cache_hit_tokens",
                "/num_cached_tokens",
            ])
            .unwrap_or(0),
            cache_written: 0,
            // xAI counts reasoning in the total only.
            output: count(&["/total_tokens"])
                .unwrap_or(0)
                .saturating_sub(input)
                .max(count(&["/completion_tokens"]).unwrap_or(0)),
        });
        let usage = remote.usage(tokens, self.usage["cost"].as_f64());
        Ok(Answer { text: self.text, reasoning: self.reasoning, calls, ending, usage, native })
    }
}
