//! Undo of paused commands against a plain copy, in folders of real sizes and shapes, with kills.
//!
//! The journal's own tests do the same for commands that are not paused.
//! `PROPTEST_CASES=100 PROPTEST_RNG_SEED=1 cargo test -p snotra --test main undo::model` runs it for longer.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use testkit::folders::{COMMANDS, Growth, directories, growth, play_cases};
use testkit::*;

use super::tree;
use crate::world;

/// What the user adds first, the commands with their directories, and after how many milliseconds Snotra is killed.
type Round = (Growth, Vec<(&'static str, Index)>, Option<u64>);

fn play(w: &World, number: usize, (growth, commands, kill): &Round) {
    growth.add_to(&w.folder, &format!("added{number}"));
    let (before, directories) = (tree(w), directories(&w.folder));
    let script = |(step, (command, directory)): (usize, &(&str, Index))| {
        format!("d={} n=new{number}-{step}; {command}", directory.get(&directories).display())
    };
    let scripts = Vec::from_iter(commands.iter().enumerate().map(script));
    let mut kill = *kill;
    let watch = |event: &Value, input: &Input| {
        if let Some(delay) = kill.take_if(|_| event["type"] == "step_started") {
            std::thread::sleep(Duration::from_millis(delay));
            w.sh(&format!("kill -9 {}; true", input.pid));
        }
    };
    let t = w.turn(scripts.iter().map(shell)).auto().on_event(watch).try_play();
    assert!(t.events_of("card").is_empty());
    let after = tree(w);
    if after != before {
        w.snotra(if t.status == Some(0) { &["undo"] } else { &["undo", "--overwrite"] }).ok();
        assert!(tree(w) == before, "undo of {scripts:?}");
        w.snotra(&["redo"]).ok();
        assert!(tree(w) == after, "redo of {scripts:?}");
    }
}

#[test]
fn undo_gives_what_a_plain_copy_holds() {
    let commands = prop::collection::vec((prop::sample::select(COMMANDS), any::<Index>()), 1..3);
    let round = (growth(), commands, prop::option::weighted(0.4, 0..400u64));
    play_cases(5, prop::collection::vec(round, 1..3), |rounds| {
        // A world takes over its thread.
        let play_all = move || {
            let w = world();
            rounds.iter().enumerate().for_each(|(number, round)| play(&w, number, round));
        };
        std::thread::spawn(play_all).join().unwrap();
    });
}
