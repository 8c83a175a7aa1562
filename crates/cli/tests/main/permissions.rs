//! Modes, cards, blocks, grants, keys and the log.

mod blocks;
mod cards;
mod folders;
mod grants;
#[cfg(target_os = "linux")]
mod keyring;
#[cfg(target_os = "linux")]
mod links;
#[cfg(target_os = "linux")]
mod promises;
#[cfg(target_os = "linux")]
mod promises_for_documents;
mod screening;
mod store;

use testkit::Value;

const SECRET: &str = "marmalade-otter-5519";

/// A key block, put together here so that this file holds none.
fn private_key() -> String {
    let marker = |word| format!("-----{word} OPENSSH PRIVATE KEY-----\n");
    format!("{}{}\n{}", marker("BEGIN"), key_body(), marker("END"))
}

fn key_body() -> String {
    "b25seSBmb3IgYSB0ZXN0".repeat(3)
}

fn has_class(card: &Value, class: &str) -> bool {
    card["classes"].as_array().unwrap().iter().any(|own| own == class)
}
