//! Undo and redo.

use std::path::PathBuf;

use journal::{CallKind, Obstacle, OnConflict, Outcome, Revert};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scratch::{Scratch, paths, redo, undo};

fn overwriting(revert: Revert, path: &str) -> Revert {
    Revert { on_conflict: OnConflict::Overwrite(vec![path.into()]), ..revert }
}

fn operation() -> impl Strategy<Value = String> {
    let name = prop::sample::select(vec!["a", "b", "'-ü \n*'", r#""$(printf '\377x')""#]);
    let path =
        || prop::collection::vec(name.clone(), 1..4).prop_map(|names| format!("./{}", names.join("/")));
    let mode = prop::sample::select(vec!["700", "755", "555", "500", "750"]);
    (0..14usize, path(), path(), mode, 0..1000u32).prop_map(|(which, p, q, mode, n)| match which {
        0..=2 => format!("mkdir -p {p}"),
        3 | 4 => format!("test -L {p} || echo {n} >> {p}"),
        5 => format!("rm -rf {p}; : > {p}"),
        6 => format!("rm -rf {p}"),
        7 | 8 => format!("mv -T {p} {q}"),
        9 => format!("ln -sfT {q} {p}"),
        10 => format!("chmod {mode} {p}"),
        11 => format!("cp -aT {p} {q}"),
        12 => format!("ln -T {p} {q}"),
        _ => format!("cp -p {p} ../was && printf {} 1<>{p} && touch -r ../was {p}; rm -f ../was", n % 10),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn undo_and_redo_give_the_exact_trees(
        turns in prop::collection::vec(prop::collection::vec(operation(), 1..12), 1..4),
    ) {
        let scratch = Scratch::new("mkdir -p a/a a/b; echo 1 > a/a/a; echo 2 > a/a/b; echo 3 > b");
        let first = scratch.tree();
        for (number, operations) in turns.iter().enumerate() {
            scratch.assert_round_trip(&number.to_string(), &operations.join("; "));
        }
        while let Outcome::Reverted(_) = scratch.revert(undo()) {}
        prop_assert_eq!(scratch.tree(), first);
    }
}

#[test]
fn modes_that_lock_the_owner_out_are_no_obstacle() {
    let scratch = Scratch::new("mkdir -p d/e; echo 1 > d/e/f; echo 2 > g; chmod 555 d/e d");
    scratch.assert_round_trip("1", "chmod 755 d/e; echo more >> d/e/f; echo 3 > d/e/new; chmod 555 d/e");
    scratch.assert_round_trip("2", "chmod 000 g");
    scratch.assert_round_trip("3", "mkdir h; echo 4 > h/i; chmod 000 h/i h");
}

#[test]
fn an_overwritten_edit_is_asked_about_and_comes_back_with_redo() {
    let scratch = Scratch::new("echo first > a; echo first > b");
    scratch.command("1", "echo agent | tee a b");
    scratch.sh("echo user > a");
    assert_eq!(scratch.conflicts(undo()), [PathBuf::from("a")]);
    assert_eq!(scratch.sh("cat a b"), "user\nagent", "nothing changes before the answer");

    scratch.sh("echo user > b");
    assert_eq!(scratch.conflicts(overwriting(undo(), "a")).len(), 2, "the answer was about a alone");
    scratch.sh("echo agent > b");
    scratch.reverted(overwriting(undo(), "a"));
    assert_eq!(scratch.sh("cat a b"), "first\nfirst");
    scratch.reverted(redo());
    assert_eq!(scratch.sh("cat a b"), "user\nagent");
}

#[test]
fn edits_can_be_kept_while_the_rest_is_undone() {
    let scratch = Scratch::new("");
    scratch.command("1", "echo 1 > earlier");
    scratch.command("2", "mkdir d; echo agent | tee d/a d/b");
    scratch.sh("echo user > d/a");
    let left = scratch.reverted(Revert { on_conflict: OnConflict::Keep, ..undo() }).left;
    assert!(matches!(left[..], [(_, Obstacle::Edited), (_, Obstacle::NotEmpty)]), "{left:?}");
    assert_eq!(scratch.sh("ls d; cat d/a"), "a\nuser");
    assert_eq!(paths(&scratch.reverted(undo()).changes), ["earlier"]);
}

#[test]
fn an_edit_between_two_calls_of_a_turn_is_asked_about() {
    let scratch = Scratch::new("echo first > a");
    scratch.command("1", "echo agent >> a");
    scratch.sh("echo user >> a; echo user > own");
    scratch.command("1", "echo agent >> a");
    assert_eq!(scratch.conflicts(undo()), [PathBuf::from("a")]);
    scratch.reverted(overwriting(undo(), "a"));
    assert_eq!(scratch.sh("cat a own"), "first\nuser");
}

#[test]
fn an_earlier_turn_and_a_single_file_can_be_undone() {
    let scratch = Scratch::new("mkdir -m 700 d; echo 1 > d/a; echo 2 > d/b");
    scratch.command("1", "rm -r d");
    scratch.command("2", "echo 3 > c");
    scratch.reverted(Revert { paths: vec!["d/a".into()], ..undo() });
    assert_eq!(scratch.sh("stat -c %a d; ls d; cat c"), "700\na\n3");
    let first = scratch.journal.turns().unwrap()[1].id;
    scratch.reverted(Revert { turn: Some(first), ..undo() });
    assert_eq!(scratch.sh("ls d; cat c"), "a\nb\n3");
    scratch.reverted(undo());
    assert_eq!(paths(&scratch.reverted(redo()).changes), ["c"], "redo takes back the last undo");
}

#[test]
fn a_link_in_place_of_a_directory_does_not_lead_a_restore_elsewhere() {
    for target in ["../outside", "other"] {
        let scratch = Scratch::new("mkdir d other ../outside; echo 1 > d/a");
        scratch.command("1", "rm d/a");
        scratch.sh(&format!("rmdir d; ln -s {target} d"));
        let left = scratch.reverted(undo()).left;
        assert!(matches!(left[..], [(_, Obstacle::Failed(_))]), "{left:?}");
        assert_eq!(scratch.sh("find other ../outside -type f"), "");
    }
}

#[test]
fn two_processes_keep_their_changes_apart() {
    let one = Scratch::new("echo 1 > a; echo 2 > b");
    let other = one.again();
    let running = one.begin("one", "1", CallKind::Command, &[]);
    one.sh("echo command > a");
    assert_eq!(paths(&other.file_tool("other", "1", &["b"], "echo tool > b")), ["b"]);
    other.journal.prepare(&other.rules, |_| ()).unwrap();
    assert_eq!(
        paths(&running.finish(&one.rules).unwrap().changes),
        ["a"],
        "though the other process saw it first"
    );

    other.reverted(Revert { chat: Some("one".into()), ..undo() });
    assert_eq!(one.sh("cat a b"), "1\ntool");
    assert_eq!(paths(&one.command("2", "true").0), [""; 0], "an undo belongs to no turn");
}

#[test]
fn only_real_dependency_and_build_folders_are_left_out() {
    let scratch = Scratch::new(
        "mkdir build target node_modules; echo 1 | tee build/plan target/x node_modules/x; touch target/CACHEDIR.TAG",
    );
    let (changes, _) = scratch.command("1", "rm build/plan target/x node_modules/x; mkdir __pycache__");
    assert_eq!(paths(&changes), ["build/plan"]);
    scratch.reverted(undo());

    scratch.command("2", "touch build/CACHEDIR.TAG; rm target/CACHEDIR.TAG; echo 2 > target/mine");
    let (changes, _) = scratch.command("3", "rm build/plan; echo 3 > target/mine");
    assert_eq!(paths(&changes), ["build/plan", "target/mine"]);
    scratch.reverted(undo());
    assert_eq!(scratch.sh("cat build/plan target/mine"), "1\n2");
}

#[test]
fn a_file_tool_is_covered_inside_a_dependency_folder() {
    let scratch = Scratch::new("mkdir -p node_modules/x; echo 1 > node_modules/x/a");
    scratch.file_tool("chat", "1", &["node_modules/x/a"], "echo 2 > node_modules/x/a");
    scratch.reverted(undo());
    assert_eq!(scratch.read("node_modules/x/a").unwrap(), "1\n");
}

#[test]
fn a_moved_repository_is_moved_back() {
    let scratch = Scratch::new("mkdir -p p/node_modules; cd p; git init -q; echo 1 | tee a node_modules/x");
    scratch.assert_round_trip("1", "mv p q");
    let before = scratch.tree();
    scratch.command("2", "mv q/.git old");
    scratch.reverted(undo());
    assert!(scratch.tree() == before);
}

#[test]
fn undo_says_whether_head_has_moved() {
    let commit = "git -c user.name=T -c user.email=t@example.invalid commit -q --allow-empty -m m";
    let scratch = Scratch::new(&format!("git init -q; {commit}"));
    scratch.command("1", "echo 1 > a");
    scratch.sh("git pack-refs --all");
    assert!(!scratch.reverted(undo()).head_moved);
    scratch.sh(commit);
    assert!(scratch.reverted(redo()).head_moved);
}

#[test]
fn a_damaged_copy_is_never_restored() {
    let scratch = Scratch::new("echo precious > a");
    scratch.command("1", "echo agent > a");
    scratch.sh("printf XXXXXXXXXXXXX 1<>$(echo ../profile/*/packs/1)");
    let left = scratch.reverted(undo()).left;
    assert!(matches!(left[..], [(_, Obstacle::NoCopy)]), "{left:?}");
    assert_eq!(scratch.sh("ls -A; cat a"), "a\nagent");
}

#[test]
fn notes_reach_their_chat_once() {
    let scratch = Scratch::new("");
    scratch.again().journal.leave_note("one", "a was undone").unwrap();
    assert_eq!(scratch.journal.take_notes("other").unwrap(), None);
    assert_eq!(scratch.journal.take_notes("one").unwrap().unwrap(), "a was undone");
    assert_eq!(scratch.journal.take_notes("one").unwrap(), None);
}

#[test]
fn a_restored_file_keeps_its_extended_attributes() {
    let scratch = Scratch::new("echo 1 > a");
    rustix::fs::setxattr(scratch.path("a"), "user.label", b"red", rustix::fs::XattrFlags::empty()).unwrap();
    scratch.assert_round_trip("1", "echo 2 >> a");
    let mut label = [0; 3];
    rustix::fs::getxattr(scratch.path("a"), "user.label", &mut label[..]).unwrap();
    assert_eq!(&label, b"red");
}

#[test]
fn files_in_a_directory_that_a_command_unlocks_are_not_taken_for_new() {
    let scratch = Scratch::new("mkdir d; echo old > d/a; chmod 000 d");
    scratch.assert_round_trip("1", "chmod 755 d");
    scratch.assert_round_trip("2", "rm d/a");
}

#[test]
fn many_files_come_back_each_with_its_own_content() {
    let fill = "for d in 1 2 3 4 5 6; do mkdir -p $d/in; for f in $(seq 40); do echo $d $f > $d/$f; echo $f $d > $d/in/$f; done; done";
    let scratch = Scratch::new(&format!("{fill}; sleep 0.05"));
    scratch.assert_round_trip("1", "cp -r 1 7; mv 2 8; rm -r 3 4 5");
}

#[test]
fn a_file_tools_new_content_is_kept_whoever_looks_first() {
    let scratch = Scratch::new("");
    let recording = scratch.begin("chat", "1", journal::CallKind::FileTool, &["new"]);
    scratch.sh("echo text > new");
    scratch.journal.build_baseline(&scratch.rules, |_| ()).unwrap();
    let changes = recording.finish(&scratch.rules).unwrap().changes;
    assert_eq!(scratch.journal.content(&changes[0].after.unwrap()).unwrap().unwrap(), b"text\n");
}
