//! Undo against a plain copy, in folders of real sizes and shapes, with restarts and kills.
//!
//! `PROPTEST_CASES=300 PROPTEST_RNG_SEED=1 cargo test -p snotra-journal model` runs it for longer.

use std::fs;
use std::time::Duration;

use journal::{CallKind, OnConflict, Outcome, Revert};
use proptest::prelude::*;
use proptest::sample::Index;
use testkit::folders::{COMMANDS, Growth, directories, growth, play_cases};

use crate::child::{inherited, kill_after};
use crate::scratch::{Scratch, redo, undo};

#[derive(Clone, Debug)]
struct Round {
    growth: Option<Growth>,
    restarts: bool,
    action: Action,
    directory: Index,
    kill: Option<(Victim, u64)>,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Command(&'static str),
    FileTool(&'static str),
}

/// What a process is doing when it is killed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Victim {
    Copying,
    Finishing,
    Undoing,
}

fn round() -> impl Strategy<Value = Round> {
    let victim = prop::sample::select(vec![Victim::Copying, Victim::Finishing, Victim::Undoing]);
    let delay = prop_oneof![0..10u64, 10..150u64];
    let file_tools = [Action::FileTool("mv $d $n"), Action::FileTool("rm -r $d")];
    let actions = Vec::from_iter(COMMANDS.iter().copied().map(Action::Command).chain(file_tools));
    let (action, kill) = (prop::sample::select(actions), prop::option::weighted(0.4, (victim, delay)));
    (prop::option::of(growth()), any::<bool>(), action, any::<Index>(), kill).prop_map(
        |(growth, restarts, action, directory, kill)| Round { growth, restarts, action, directory, kill },
    )
}

/// Does what the file `plan` says, and is killed meanwhile.
fn suffer(scratch: &Scratch) {
    let plan = fs::read_to_string(scratch.base.join("plan")).unwrap();
    match Vec::from_iter(plan.lines())[..] {
        ["copy"] => {
            println!("ready");
            scratch.journal.prepare(&scratch.rules, |_| ()).unwrap();
        }
        ["undo"] => {
            println!("ready");
            scratch.reverted(undo());
        }
        [turn, script, ref paths @ ..] => {
            let kind = if paths.is_empty() { CallKind::Command } else { CallKind::FileTool };
            let recording = scratch.begin("chat", turn, kind, paths);
            scratch.sh(script);
            println!("ready");
            recording.finish(&scratch.rules).unwrap();
        }
        _ => panic!("{plan}"),
    }
}

fn play(first: &Growth, rounds: &[Round]) {
    let mut scratch = Scratch::new("");
    first.add_to(&scratch.path(""), "first");
    for (number, round) in rounds.iter().enumerate() {
        if let Some(growth) = &round.growth {
            growth.add_to(&scratch.path(""), &format!("added{number}"));
        }
        if round.restarts {
            scratch = scratch.again();
        }
        let before = scratch.tree();
        let directories = directories(&scratch.path(""));
        if directories.is_empty() {
            continue;
        }
        let (turn, new) = (number.to_string(), format!("new{number}"));
        let directory = round.directory.get(&directories).to_str().unwrap();
        let (script, kind, paths) = match round.action {
            Action::Command(script) => (script, CallKind::Command, vec![]),
            Action::FileTool(script) => (script, CallKind::FileTool, vec![directory, &new]),
        };
        let script = format!("d={directory} n={new}; {script}");
        let kill_while = |victim, plan: &str| {
            let Some((_, delay)) = round.kill.filter(|(planned, _)| *planned == victim) else { return false };
            fs::write(scratch.base.join("plan"), plan).unwrap();
            kill_after(&scratch, Duration::from_millis(delay));
            true
        };

        kill_while(Victim::Copying, "copy");
        let is_orphan = kill_while(Victim::Finishing, &[&[&*turn, &script], &paths[..]].concat().join("\n"));
        if !is_orphan {
            let recording = scratch.begin("chat", &turn, kind, &paths);
            scratch.sh(&script);
            recording.finish(&scratch.rules).unwrap();
        }
        let after = scratch.tree();
        if after != before && (is_orphan || kill_while(Victim::Undoing, "undo")) {
            // Only a new process has to find everything from the top.
            scratch = scratch.again();
            let id = scratch.journal.turn("chat", &turn).unwrap().map(|turn| turn.id);
            let undo = Revert { turn: id, ..undo() };
            if let Outcome::Conflicts { paths, .. } = scratch.revert(undo.clone()) {
                assert!(is_orphan, "{script}: {paths:?}");
                scratch.reverted(Revert { on_conflict: OnConflict::Overwrite(paths), ..undo });
            }
            scratch.assert_tree(&before, &format!("undo of {script} after a kill"));
            scratch.reverted(redo());
            scratch.assert_tree(&after, &format!("redo of {script} after a kill"));
        } else {
            scratch.assert_undo_and_redo(&before, &script);
        }
        assert_eq!(scratch.journal.repairs(), 0, "the survey overlooked something in {script}");
    }
}

#[test]
fn undo_gives_what_a_plain_copy_holds() {
    if let Some(scratch) = inherited() {
        return suffer(&scratch);
    }
    let cases = (growth(), prop::collection::vec(round(), 1..4));
    play_cases(14, cases, |(first, rounds)| play(&first, &rounds));
}
