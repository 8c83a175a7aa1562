//! Planning, questions, helpers, memory, jobs and hooks.

mod helpers;
mod hooks;
mod jobs;
mod memory;
mod planning;

use testkit::*;

const SECRET: &str = "marmalade-otter-5519";

/// A token in a well-known format, put together here so that this file holds none.
fn token() -> String {
    format!("ghp{}{}", "_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8")
}

fn delegate(task: &str) -> Step {
    call("delegate", json!({ "task": task }))
}

fn tools_in(request: &Value) -> Vec<&str> {
    request["tools"].as_array().unwrap().iter().filter_map(|tool| tool["function"]["name"].as_str()).collect()
}

/// The turn, in which every card gets this choice with this note.
fn noting<'a>(turn: Turn<'a>, choice: &'a str, note: &'a str) -> Turn<'a> {
    turn.answer("").on_event(move |event, input| {
        if event["type"] == "card" {
            input.send(&json!({"type": "answer", "card": event["card"], "choice": choice, "note": note}));
        }
    })
}
