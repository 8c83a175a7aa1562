//! The file tools.

mod boundary;
mod cards;
mod cells;
mod contents;
mod members;
mod omissions;
mod sensitive;
mod stale;
mod stress;
mod tidying;

use testkit::{Step, Value, call, json};

/// Must never reach the model.
const SECRET: &str = "quince-heron-2291";

fn list(path: &str) -> Step {
    call("list", json!({ "path": path }))
}

fn search(pattern: &str) -> Step {
    call("search", json!({ "pattern": pattern }))
}

fn relocate(from: &str, to: &str) -> Step {
    call("move_file", json!({ "from": from, "to": to }))
}

fn delete(path: &str) -> Step {
    call("delete_file", json!({ "path": path }))
}

fn has_class(card: &Value, class: &str) -> bool {
    card["classes"].as_array().unwrap().contains(&json!(class))
}

/// Put together here, so that this file does not count as sensitive itself.
fn token() -> String {
    ["ghp", "Zk3Qm8Xw1Lr6Tb9Vc2Nd5Hf7Jg4Ps0Ay8Ue1"].join("_")
}
