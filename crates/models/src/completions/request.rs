//! A request as Chat Completions.

use std::collections::{HashSet, VecDeque};

use protocol::models::Reasoning;
use serde_json::{Value, json};

use super::Extras;
use crate::facts::Facts;
use crate::message::{own_call_id, plain_name};
use crate::pictures::Pictures;
use crate::rejected::Quirk;
use crate::{Answer, CallResult, Image, Message, Remote, Request};

/// The body of the request.
pub(super) fn write(remote: &Remote, facts: &Facts, request: Request<'_>) -> String {
    let mut history = History {
        remote,
        pictures: Pictures::new(remote, facts, request.messages),
        written: vec![json!({"role": "system", "content": request.system})],
        ids: HashSet::new(),
        unanswered: VecDeque::new(),
        put_off: Vec::new(),
    };
    for (number, message) in request.messages.iter().enumerate() {
        match message {
            Message::User { text, images } => history.user(text, images),
            Message::Answer(answer) => history.answer(answer, number),
            Message::Result(result) => history.result(result),
        }
    }
    let mut body = json!({"model": remote.model, "stream": true});
    body["messages"] = history.written.into();
    if !request.tools.is_empty() {
        body["tools"] = Value::from_iter(request.tools.iter().map(|tool| {
            let function =
                json!({"name": plain_name(&tool.name), "description": tool.description, "parameters": tool.parameters});
            json!({"type": "function", "function": function})
        }));
    }
    if !remote.rejected.has(Quirk::NoStreamOptions) {
        body["stream_options"] = json!({"include_usage": true});
    }
    let is_openrouter = remote.server.is_preset("openrouter");
    if let Some(level) = remote.options.reasoning.filter(|_| !remote.rejected.has(Quirk::NoReasoningLevel)) {
        let effort = if level == Reasoning::Off { "none" } else { level.name() };
        if is_openrouter {
            body["reasoning"] = json!({"effort": effort});
        } else {
            body["reasoning_effort"] = effort.into();
        }
    }
    // Most models there cache by themselves.
    if is_openrouter && remote.model.contains("anthropic/") {
        body["cache_control"] = json!({"type": "ephemeral"});
    }
    body.to_string()
}

/// A request's messages, while they are being written.
struct History<'a> {
    remote: &'a Remote,
    pictures: Pictures<'a>,
    written: Vec<Value>,
    /// The ids of all calls so far.
    ids: HashSet<String>,
    /// The ids of the last answer's calls that have no result yet.
    unanswered: VecDeque<String>,
    /// The images of the last answer's results. Only a user's message can carry images.
    put_off: Vec<Value>,
}

impl History<'_> {
    fn user(&mut self, text: &str, images: &[Image]) {
        let mut parts = Vec::from_iter((!text.trim().is_empty()).then(|| text_part(text)));
        for image in images {
            parts.push(self.pictures.admit(image).map_or_else(text_part, |()| image_part(image)));
        }
        self.as_user(parts);
    }

    fn as_user(&mut self, mut parts: Vec<Value>) {
        if self.remote.rejected.has(Quirk::RolesAlternate) {
            if let Some(mut earlier) = self.written.pop_if(|last| last["role"] == "user") {
                let earlier = match earlier["content"].take() {
                    Value::Array(parts) => parts,
                    text => vec![text_part(text.as_str().unwrap_or_default())],
                };
                parts.splice(..0, earlier);
            } else if self.written.last().is_some_and(|last| last["role"] == "tool") {
                self.written.push(json!({"role": "assistant", "content": "I have the results."}));
            }
        }
        // Some servers take nothing but a string.
        let texts: Option<Vec<&str>> = parts.iter().map(|part| part["text"].as_str()).collect();
        let mut message = json!({"role": "user"});
        message["content"] = match texts {
            Some(texts) => texts.join("\n\n").into(),
            None => parts.into(),
        };
        self.written.push(message);
    }

    fn answer(&mut self, answer: &Answer, number: usize) {
        let rejected = &self.remote.rejected;
        let native = answer.native_for(self.remote).and_then(|json| serde_json::from_str(json).ok());
        let Extras { reasoning, thinking, calls: extras } = native.unwrap_or_default();
        let mut message = json!({"role": "assistant", "content": answer.text});
        if !rejected.has(Quirk::NoReasoningBack) {
            for (field, value) in reasoning {
                message[field] = value;
            }
            if !thinking.is_empty() {
                let thinking = json!({"type": "thinking", "thinking": [text_part(&thinking)]});
                let text = (!answer.text.is_empty()).then(|| text_part(&answer.text));
                message["content"] = Value::from_iter([thinking].into_iter().chain(text));
            }
            if rejected.has(Quirk::WantsReasoningBack) && message.get("reasoning_content").is_none() {
                message["reasoning_content"] = "".into();
            }
        }
        let (mut extras, mut calls) = (extras.into_iter(), Vec::new());
        self.unanswered.clear();
        for (position, call) in answer.calls.iter().enumerate() {
            let mut written = Value::Object(extras.next().unwrap_or_default());
            // Some servers give no ids, or the same one to every call.
            let id = written["id"].as_str().filter(|id| !self.ids.contains(*id));
            let id = id.map_or_else(|| own_call_id(number, position), str::to_owned);
            let arguments = call.arguments.as_ref().map_or_else(|| "{}".to_owned(), Value::to_string);
            written["id"] = id.as_str().into();
            written["type"] = "function".into();
            written["function"] = json!({"name": plain_name(&call.tool), "arguments": arguments});
            calls.push(written);
            self.ids.insert(id.clone());
            self.unanswered.push_back(id);
        }
        if !calls.is_empty() {
            message["tool_calls"] = calls.into();
            if message["content"] == "" {
                message["content"] = Value::Null;
            }
        }
        self.written.push(message);
    }

    fn result(&mut self, result: &CallResult) {
        let Some(id) = self.unanswered.pop_front() else { return };
        let mut text = result.text_for_model().to_owned();
        for image in &result.images {
            match self.pictures.admit(image) {
                Ok(()) => self.put_off.push(image_part(image)),
                Err(why) => text = format!("{text}\n{why}"),
            }
        }
        let mut message = json!({"role": "tool", "tool_call_id": id});
        message["content"] = text.into();
        self.written.push(message);
        if self.unanswered.is_empty() && !self.put_off.is_empty() {
            let mut parts = std::mem::take(&mut self.put_off);
            parts.insert(0, text_part("[The images of these results]"));
            self.as_user(parts);
        }
    }
}

fn text_part(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn image_part(image: &Image) -> Value {
    json!({"type": "image_url", "image_url": {"url": format!("data:{};base64,{}", image.media_type, image.base64)}})
}
