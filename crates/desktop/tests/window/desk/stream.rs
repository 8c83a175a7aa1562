//! A model that takes its time.

use std::thread;
use std::time::Duration;

use testkit::{Exchange, Value, json};

/// Begins an answer, and sends 100 of these pieces of text a second.
pub fn trickle<'a>(http: &mut Exchange, pieces: impl Iterator<Item = &'a str>) {
    http.begin("text/event-stream");
    for piece in pieces {
        http.chunk(frame(&json!({"content": piece}), None));
        thread::sleep(Duration::from_millis(10));
    }
}

/// One delta of such an answer. With a reason to finish, it is the last.
pub fn frame(delta: &Value, finish: Option<&str>) -> String {
    let choice = json!({"index": 0, "delta": delta, "finish_reason": finish});
    let end = if finish.is_some() { "data: [DONE]\n\n" } else { "" };
    format!("data: {}\n\n{end}", json!({"id": "answer", "model": "scripted", "choices": [choice]}))
}
