//! Work that nobody watches: budgets, the inbox and tasks.

mod budgets;
mod helpers;
mod inbox;
mod kills;
mod tasks;

use testkit::{Value, World};

/// A world whose settings name the scripted model, and have `more`.
fn world_with(more: &str) -> World {
    let mut w = crate::world();
    w.env.remove("SNOTRA_API_KEY");
    let address = w.model.base_url();
    let settings = format!("model = 'compat/scripted'\nproviders.compat.base_url = '{address}'\n{more}");
    w.put(w.profile.join("settings.toml"), settings);
    w
}

/// The cards that wait in the inbox.
#[track_caller]
fn cards(w: &World) -> Vec<Value> {
    w.snotra(&["inbox", "--json"]).json().as_array().unwrap().clone()
}

/// The one card that waits.
#[track_caller]
fn card(w: &World) -> Value {
    let mut cards = cards(w);
    assert_eq!(cards.len(), 1, "{cards:#?}");
    cards.remove(0)
}

/// Answers a card, and gives the exit status.
fn answer(w: &World, card: &Value, choice: &str) -> i32 {
    w.snotra(&["inbox", "answer", card["card"].as_str().unwrap(), choice]).status.unwrap()
}
