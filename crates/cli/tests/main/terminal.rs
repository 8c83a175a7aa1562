//! The command line, the terminal chat and editors.

#[cfg(unix)]
mod cards;
#[cfg(unix)]
mod chat;
mod commands;
mod docs;
mod editors;
#[cfg(unix)]
mod first_start;
#[cfg(unix)]
mod habits;
#[cfg(unix)]
mod planning;
mod run;

use std::sync::{Mutex, mpsc};

use testkit::{Step, World, json};

/// Clears the screen, sets the title, writes the clipboard, overwrites the line and turns the text around.
const HOSTILE: &str = "a\x1b[2Jb\x1b]0;title\x07c\x1b]52;c;aGk=\x07d\u{9b}2Je\rf\x08g\u{202E}h";

/// Panics if anything of [`HOSTILE`] got through as it is.
#[track_caller]
fn assert_harmless(output: &str) {
    for sequence in ["\x1b[2J", "\x1b]", "\x07", "\u{9b}", "e\rf", "\x08", "\u{202E}"] {
        assert!(!output.contains(sequence), "{sequence:?} in {output:?}");
    }
}

/// A world whose settings name the scripted model.
pub fn set_up() -> World {
    let world = crate::world();
    world.snotra(&["model", "use", "compat/scripted", "--base-url", &world.model.base_url()]).ok();
    world
}

/// The chat, once it waits for a message.
#[cfg(unix)]
pub fn chat(world: &World, arguments: &[&str]) -> testkit::Terminal {
    let terminal = world.terminal(arguments);
    terminal.wait_for("Ask anything");
    terminal
}

/// A step that the model gives only when the sender is used or dropped.
fn held_back(step: Step) -> (mpsc::Sender<()>, Step) {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    let held = Step::raw(move |http| {
        let _ = released.lock().unwrap().recv();
        step.answer(http);
    });
    (release, held)
}

/// An answer that begins with these words and never ends.
fn endless(start: &'static str) -> Step {
    Step::raw(move |http| {
        http.stream(&[json!({"content": start})], None);
        http.stall();
    })
}
