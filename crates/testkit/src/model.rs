//! A model that plays a script, as Chat Completions unless a step speaks for itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::{Exchange, Server};

/// One answer of the model.
#[derive(Clone)]
pub struct Step(Kind);

#[derive(Clone)]
enum Kind {
    Answer { text: String, calls: Vec<(String, Value)> },
    Raw(Arc<dyn Fn(&mut Exchange) + Send + Sync>),
}

impl Step {
    /// An answer that `handler` writes: an error, an odd stream, another wire format.
    pub fn raw(handler: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Self {
        Self(Kind::Raw(Arc::new(handler)))
    }

    /// Gives this answer.
    pub fn answer(&self, http: &mut Exchange) {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        let (text, calls) = match &self.0 {
            Kind::Answer { text, calls } => (text, calls),
            Kind::Raw(handler) => return handler(http),
        };
        let mut deltas = vec![json!({"role": "assistant", "content": text})];
        for (index, (tool, arguments)) in calls.iter().enumerate() {
            let id = format!("call_{}", CALLS.fetch_add(1, Ordering::Relaxed));
            deltas.push(delta(tool, &arguments.to_string(), json!({"index": index, "id": id})));
        }
        http.stream(&deltas, Some(if calls.is_empty() { "stop" } else { "tool_calls" }));
    }
}

/// An answer in words, which ends the turn.
pub fn say(text: &str) -> Step {
    Step(Kind::Answer { text: text.to_owned(), calls: Vec::new() })
}

/// An answer with one call.
pub fn call(tool: &str, arguments: Value) -> Step {
    Step(Kind::Answer { text: String::new(), calls: vec![(tool.to_owned(), arguments)] })
}

/// One answer with the words and calls of all these steps.
pub fn together(steps: impl IntoIterator<Item = Step>) -> Step {
    let (mut all_text, mut all_calls) = (String::new(), Vec::new());
    for step in steps {
        let Kind::Answer { text, calls } = step.0 else { panic!("a raw step stands alone") };
        all_text += &text;
        all_calls.extend(calls);
    }
    Step(Kind::Answer { text: all_text, calls: all_calls })
}

/// A call of `read_file`.
pub fn read(path: impl AsRef<std::path::Path>) -> Step {
    call("read_file", json!({"path": path.as_ref()}))
}

/// A call of `write_file`.
pub fn write(path: impl AsRef<std::path::Path>, content: &str) -> Step {
    call("write_file", json!({"path": path.as_ref(), "content": content}))
}

/// A call of `edit_file`, with one edit.
pub fn edit(path: impl AsRef<std::path::Path>, old: &str, new: &str) -> Step {
    call("edit_file", json!({"path": path.as_ref(), "edits": [{"old": old, "new": new}]}))
}

/// A call of `shell`.
pub fn shell(command: impl AsRef<str>) -> Step {
    call("shell", json!({"command": command.as_ref()}))
}

/// A Chat Completions delta with one call. `fields` has its `index` and `id`, or leaves them out.
pub fn delta(tool: &str, arguments: &str, mut fields: Value) -> Value {
    fields["type"] = json!("function");
    fields["function"] = json!({"name": tool, "arguments": arguments});
    json!({"tool_calls": [fields]})
}

/// The text of a Chat Completions message, whether it came whole or in parts.
pub fn text_of(message: &Value) -> String {
    match &message["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().unwrap_or_default().to_owned(),
    }
}

impl Exchange {
    /// Streams Chat Completions deltas. Without a finish reason the stream is left open, or cut off.
    pub fn stream(&mut self, deltas: &[Value], finish: Option<&str>) {
        self.stream_in_pieces(deltas, finish, usize::MAX);
    }

    /// As [`Self::stream`], `size` bytes at a time.
    pub fn stream_in_pieces(&mut self, deltas: &[Value], finish: Option<&str>, size: usize) {
        let mut text: String = deltas.iter().map(|delta| frame(delta, None)).collect();
        if finish.is_some() {
            text = text + &frame(&json!({}), finish) + "data: [DONE]\n\n";
        }
        self.begin("text/event-stream");
        for piece in text.as_bytes().chunks(size) {
            self.chunk(piece);
        }
    }
}

fn frame(delta: &Value, finish: Option<&str>) -> String {
    let choice = json!({"index": 0, "delta": delta, "finish_reason": finish});
    let mut chunk = completion("chat.completion.chunk", choice);
    if finish.is_some() {
        chunk["usage"] = json!({"prompt_tokens": 120, "completion_tokens": 30, "total_tokens": 150});
    }
    format!("data: {chunk}\n\n")
}

fn completion(object: &str, choice: Value) -> Value {
    json!({"id": "answer", "object": object, "created": 0, "model": "scripted", "choices": [choice]})
}

/// Answers the n-th request that offers tools with the n-th step, and after the last one says "Done.".
/// A request without tools asks for a summary or a title, and gets "Summary.".
pub struct Model {
    /// Its server, which has every request of the current script, with headers.
    pub server: Server,
    script: Arc<Mutex<Script>>,
}

#[derive(Default)]
struct Script {
    steps: Vec<Step>,
    requests: Vec<Value>,
}

impl Model {
    /// Starts a model with an empty script.
    pub fn start() -> Self {
        Self::start_on(0)
    }

    /// As [`Self::start`], on a given port.
    pub fn start_on(port: u16) -> Self {
        let script = Arc::new(Mutex::new(Script::default()));
        let played = script.clone();
        Self { server: Server::start_on(port, move |http| respond(&played, http)), script }
    }

    /// Begins a new script, and forgets the requests so far.
    pub fn play(&self, steps: impl IntoIterator<Item = Step>) {
        *self.script.lock() = Script { steps: steps.into_iter().collect(), requests: Vec::new() };
        self.server.forget();
    }

    /// The value for `--base-url`.
    pub fn base_url(&self) -> String {
        self.server.url("/v1")
    }

    /// The body of each request that offered tools.
    pub fn requests(&self) -> Vec<Value> {
        self.script.lock().requests.clone()
    }

    /// How many requests offered tools.
    pub fn asked(&self) -> usize {
        self.script.lock().requests.len()
    }

    /// All that was sent, as one JSON text to search in.
    pub fn sent(&self) -> String {
        let requests = self.server.requests();
        requests
            .iter()
            .filter(|request| !request.body.is_empty())
            .map(|request| request.json().to_string())
            .collect()
    }
}

fn respond(script: &Mutex<Script>, http: &mut Exchange) {
    let body = http.request.json();
    if http.request.method == "GET" && http.request.path.ends_with("/models") {
        http.json(200, &json!({"object": "list", "data": [{"id": "scripted", "object": "model"}]}));
    } else if body["tools"].as_array().is_some_and(|tools| !tools.is_empty()) {
        let mut script = script.lock();
        let step = script.steps.get(script.requests.len()).cloned();
        script.requests.push(body);
        drop(script);
        step.unwrap_or_else(|| say("Done.")).answer(http);
    } else if !http.request.path.ends_with("/chat/completions") {
        http.json(404, &json!({}));
    } else if body["stream"] == true {
        say("Summary.").answer(http);
    } else {
        let message = json!({"role": "assistant", "content": "Summary."});
        http.json(
            200,
            &completion("chat.completion", json!({"index": 0, "message": message, "finish_reason": "stop"})),
        );
    }
}
