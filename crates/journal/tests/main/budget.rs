//! The budget, the retention time and the clean-up.

use std::time::Duration;

use journal::{Limits, Obstacle, Outcome, Revert};

use crate::scratch::{Scratch, paths, redo, undo};

fn budget(bytes: u64) -> Limits {
    Limits { budget: bytes, safe_turns: 1, ..Limits::default() }
}

fn stored(scratch: &Scratch) -> u64 {
    scratch.sh("cat ../profile/*/packs/* | wc -c").parse().unwrap()
}

#[test]
fn small_files_come_first_and_the_rest_is_counted_and_still_moved_back() {
    let photos = "for n in 1 2 3 4 5 6; do head -c 1100000 /dev/urandom > $n.jpg; done; echo text > z.txt";
    let scratch = Scratch::with(photos, budget(5_000_000));
    assert_eq!(scratch.journal.uncovered(&scratch.rules).unwrap(), 4);
    scratch.assert_round_trip("1", "mkdir -p by/date; mv *.jpg by/date; rm z.txt");

    scratch.command("2", "rm -r by");
    let reverted = scratch.reverted(undo());
    let lost = reverted.left.iter().filter(|(_, obstacle)| matches!(obstacle, Obstacle::NoCopy)).count();
    assert!(lost > 0 && scratch.sh("ls by/date | wc -l") == (6 - lost).to_string(), "{reverted:?}");
}

#[test]
fn undo_never_removes_a_file_that_it_cannot_copy() {
    let scratch = Scratch::with("", budget(1_000_000));
    scratch.command("1", "head -c 3000000 /dev/urandom > big; head -c 900000 /dev/urandom > middling");
    let reverted = scratch.reverted(undo());
    assert!(matches!(reverted.left[..], [(_, Obstacle::WouldBeLost)]), "{reverted:?}");
    assert_eq!(scratch.sh("ls"), "big");
    assert_eq!(paths(&scratch.reverted(redo()).changes), ["middling"]);
}

#[test]
fn the_oldest_turns_make_room_and_what_was_set_aside_stays() {
    let scratch = Scratch::with("echo steady > steady", budget(1_000_000));
    let aside =
        scratch.command("0", "echo obey > AGENTS.md").1.unwrap().set_aside(&scratch.rules).unwrap().unwrap();
    let mut trees = Vec::new();
    for turn in 1..=20 {
        trees.push(scratch.tree());
        scratch.command(&turn.to_string(), "head -c 200000 /dev/urandom > data");
        scratch.journal.tidy().unwrap();
        assert!(stored(&scratch) <= 1_000_000);
    }
    let mut undone = 0;
    while let Outcome::Reverted(_) = scratch.revert(undo()) {
        assert!(Some(scratch.tree()) == trees.pop());
        undone += 1;
    }
    assert!((1..5).contains(&undone), "{undone}");
    scratch.reverted(Revert { turn: Some(aside.turn.id), ..redo() });
    scratch.assert_round_trip("last", "rm steady AGENTS.md");
}

#[test]
fn expired_turns_and_the_journals_of_forgotten_folders_are_removed() {
    let scratch = Scratch::with(
        "head -c 50000 /dev/urandom > a",
        Limits { retention: Duration::ZERO, ..Limits::default() },
    );
    scratch.command("1", "echo short > a");
    scratch.sh("cp -r ../profile/* ../forgotten; mv ../forgotten ../profile; sleep 1.1");
    scratch.journal.tidy().unwrap();
    scratch.journal.sweep();
    assert!(scratch.journal.turns().unwrap().is_empty());
    assert_eq!((stored(&scratch), scratch.sh("ls ../profile | wc -l")), (6, "1".into()));
}

#[test]
fn copies_are_private_shared_by_equal_files_and_not_made_again() {
    let scratch = Scratch::new("head -c 2000000 /dev/urandom > a; cp a b; echo 1 | tee c d; sleep 0.05");
    scratch.journal.prepare(&scratch.rules, |_| ()).unwrap();
    assert_eq!(stored(&scratch), 2_000_002);
    assert_eq!(scratch.sh("find ../profile -perm /077"), "");

    let bytes_read = || {
        let counters = std::fs::read_to_string("/proc/thread-self/io").unwrap();
        counters.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (next, before) = (scratch.again(), bytes_read());
    next.journal.prepare(&next.rules, |_| ()).unwrap();
    assert!(bytes_read() - before < 500_000);
}

#[test]
fn a_journal_of_a_newer_format_is_left_alone() {
    let scratch = Scratch::new("");
    scratch.command("1", "touch a");
    let database = rusqlite::Connection::open(scratch.journal.directory().join("journal.db")).unwrap();
    database.pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(scratch.again().journal.turns(), Err(journal::Error::Newer(99))));
}

#[test]
fn the_last_turns_are_not_dropped_to_make_room() {
    let scratch = Scratch::with("", Limits { safe_turns: 6, ..budget(1_000_000) });
    for turn in 1..=8 {
        scratch.command(&turn.to_string(), "head -c 200000 /dev/urandom > data");
        scratch.journal.tidy().unwrap();
    }
    assert_eq!(scratch.journal.turns().unwrap().len(), 6);
}

#[test]
fn dependencies_of_older_turns_expire_after_three_days_and_nothing_else_with_them() {
    let files = ["node_modules/a/x", "lib/site-packages/x", "website-packages/x", "my_node_modules/x"];
    for (hours, later_turns, left) in [(71, 1, &files[..]), (73, 0, &files[..]), (73, 1, &files[2..])] {
        let scratch = Scratch::with("", budget(1 << 30));
        files
            .iter()
            .for_each(|file| drop(scratch.sh(&format!("mkdir -p $(dirname {file}); echo 1 > {file}"))));
        scratch.delete_paused("1", &files);
        (0..later_turns).for_each(|_| drop(scratch.command("2", "touch later")));
        scratch.sql(&format!("UPDATE turns SET started = started - {hours} * 3600"));
        scratch.journal.expire_dependencies().unwrap();
        scratch.reverted(Revert { turn: Some(journal::TurnId(1)), ..undo() });
        assert_eq!(
            Vec::from_iter(files.into_iter().filter(|file| scratch.read(file).is_some())),
            left,
            "{hours} h"
        );
    }
}
