//! Models, and chats that last.

mod context;
mod damage;
mod formats;
mod instructions;
mod real;
mod servers;
mod setup;
mod storage;
mod streams;

use testkit::{Played, Value, World};

/// Writes the settings file.
fn set(world: &World, settings: &str) {
    world.put(world.profile.join("settings.toml"), settings);
}

/// Whether each call of a Chat Completions request has an id of its own, and a result with that id.
fn is_paired(request: &Value) -> bool {
    let messages = request["messages"].as_array().unwrap();
    let calls = messages.iter().flat_map(|message| message["tool_calls"].as_array()).flatten();
    let calls = Vec::from_iter(calls.map(|call| call["id"].as_str().unwrap()));
    let results = Vec::from_iter(messages.iter().filter_map(|message| message["tool_call_id"].as_str()));
    let distinct = std::collections::BTreeSet::from_iter(calls.iter().filter(|id| !id.is_empty())).len();
    !calls.is_empty() && distinct == calls.len() && calls == results
}

/// The joined `field` of the events of one type.
fn joined(turn: &Played, kind: &str, field: &str) -> String {
    turn.events_of(kind).iter().filter_map(|event| event[field].as_str()).collect()
}

/// Why the turn failed.
#[track_caller]
fn error(turn: &Played) -> String {
    assert!(turn.status.is_some_and(|status| status != 0), "{:?}", turn.status);
    joined(turn, "turn_finished", "error") + &turn.stderr
}
