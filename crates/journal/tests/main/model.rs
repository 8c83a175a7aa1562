//! Undo against a plain copy, in folders of real sizes and shapes, with restarts and kills.
//!
//! `PROPTEST_CASES=300 PROPTEST_RNG_SEED=1 cargo test -p snotra-journal model` runs it for longer.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use journal::{CallKind, OnConflict, Outcome, Revert};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::child::{inherited, kill_after};
use crate::scratch::{Scratch, Tree, redo, undo};

/// Files that the user adds, between turns.
#[derive(Clone, Debug)]
struct Growth {
    below: Index,
    files: usize,
    /// The files in each directory, and the directories in each.
    width: usize,
    branches: usize,
    /// The size of the first file. The others are small.
    first_size: usize,
}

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

/// `$d` is a directory of the folder, and `$n` a free name.
const ACTIONS: &[Action] = &[
    Action::Command("rm -r $d"),
    Action::Command("find $d -type f -exec sed -i s/Dear/Hello/ {} +"),
    Action::Command("mv $d $n"),
    Action::Command("cp -r $d $n"),
    Action::Command("mv $d $n; mkdir $d; echo new > $d/0"),
    Action::Command("tar cf $n $d; rm -r $d"),
    Action::Command("rm -r $d; echo a file now > $d"),
    Action::Command("find $d -type f -name '*7' -delete; find $d -type f -name '*3' -exec chmod 600 {} +"),
    Action::Command("find $d -type f -exec truncate -s 2 {} +"),
    Action::FileTool("mv $d $n"),
    Action::FileTool("rm -r $d"),
];

fn growth() -> impl Strategy<Value = Growth> {
    let files = prop_oneof![1..40usize, 40..70usize, 70..450usize, 450..=2000usize];
    let width = prop_oneof![1..5usize, 5..100usize, Just(usize::MAX)];
    let size = prop::sample::select(vec![0, 9, 64 << 10, (64 << 10) + 1, (1 << 20) - 1, 1 << 20]);
    (any::<Index>(), files, width, 2..40usize, size).prop_map(
        |(below, files, width, branches, first_size)| Growth { below, files, width, branches, first_size },
    )
}

fn round() -> impl Strategy<Value = Round> {
    let victim = prop::sample::select(vec![Victim::Copying, Victim::Finishing, Victim::Undoing]);
    let delay = prop_oneof![0..10u64, 10..150u64];
    let (action, kill) = (prop::sample::select(ACTIONS), prop::option::weighted(0.4, (victim, delay)));
    (prop::option::of(growth()), any::<bool>(), action, any::<Index>(), kill).prop_map(
        |(growth, restarts, action, directory, kill)| Round { growth, restarts, action, directory, kill },
    )
}

/// The directories, those nearer to the top more often.
fn directories(tree: &Tree) -> Vec<PathBuf> {
    let all = Vec::from_iter(
        tree.iter().filter(|(_, (mode, _))| mode & 0o040000 != 0).map(|(path, _)| path.clone()),
    );
    let top = all.iter().filter(|path| path.iter().count() == 1);
    top.cycle().take(2 * all.len()).chain(&all).cloned().collect()
}

fn grow(scratch: &Scratch, growth: &Growth, name: &str) {
    let mut places = directories(&scratch.tree());
    places.extend(vec![PathBuf::new(); places.len() + 1]);
    let mut made = vec![scratch.path("").join(growth.below.get(&places)).join(name)];
    for file in 0..growth.files {
        let number = file / growth.width;
        if number == made.len() {
            made.push(made[(number - 1) / growth.branches].join(format!("d{number}")));
        }
        fs::create_dir_all(&made[number]).unwrap();
        let mut content = format!("Dear {name} {file}\n").into_bytes();
        if file == 0 {
            content.resize(growth.first_size, b'\n');
        }
        fs::write(made[number].join(file.to_string()), content).unwrap();
    }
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
    grow(&scratch, first, "first");
    for (number, round) in rounds.iter().enumerate() {
        if let Some(growth) = &round.growth {
            grow(&scratch, growth, &format!("added{number}"));
        }
        if round.restarts {
            scratch = scratch.again();
        }
        let before = scratch.tree();
        let directories = directories(&before);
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
    let mut config =
        ProptestConfig { failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        (config.cases, config.rng_seed) = (14, RngSeed::Fixed(1));
    }
    let cases = (growth(), prop::collection::vec(round(), 1..4));
    let outcome = TestRunner::new(config).run(&cases, |(first, rounds)| {
        play(&first, &rounds);
        Ok(())
    });
    outcome.unwrap();
}
