//! Files that a turn moved, packed or converted.

use std::path::PathBuf;

use journal::{Limits, OnConflict, Revert};

use crate::scratch::{Scratch, undo};

/// `video` is too large for a copy.
fn folder() -> Scratch {
    let script =
        "seq 1000 > video; echo 1 > note; mkdir node_modules; echo 2 > node_modules/patch; sleep 0.1";
    Scratch::with(script, Limits { largest_file: 1000, ..Limits::default() })
}

#[test]
fn what_may_be_the_only_copy_is_not_removed_unasked() {
    for (script, heir) in [
        ("gzip video", "video.gz"),
        ("mkdir old; cp video old; rm video", "old/video"),
        ("mv video film; touch film", "film"),
        ("cp video backup; echo more >> video; echo 1 > other", "backup"),
        ("mv node_modules/patch .", "patch"),
    ] {
        let scratch = folder();
        scratch.command("1", script);
        assert_eq!(scratch.conflicts(undo()), [PathBuf::from(heir)], "{script}");
        scratch.reverted(Revert { on_conflict: OnConflict::Keep, ..undo() });
        assert!(scratch.path(heir).exists(), "{script}");
    }
}

#[test]
fn files_that_only_look_old_are_removed() {
    let scratch = folder();
    let before = scratch.tree();
    scratch
        .command("1", "cp -p note copy; ln video twin; mv note memo; echo 2 >> memo; mv node_modules kept");
    scratch.reverted(undo());
    assert!(scratch.tree() == before);
}

#[test]
fn a_rename_is_undone_at_both_ends_or_at_neither() {
    for name in ["video", "note"] {
        let scratch = folder();
        let before = scratch.tree();
        scratch.command("1", &format!("mv {name} new"));
        scratch.reverted(Revert { paths: vec!["new".into()], ..undo() });
        assert!(scratch.tree() == before, "{name}");

        scratch.command("2", &format!("mv {name} new"));
        scratch.sh(&format!("echo mine > {name}"));
        let before = scratch.tree();
        scratch.reverted(Revert { on_conflict: OnConflict::Keep, ..undo() });
        assert!(scratch.tree() == before, "{name}");
    }
}

#[test]
fn what_is_moved_back_keeps_its_date() {
    let scratch = Scratch::new("mkdir d; echo 1 > a; echo 2 > d/b; touch -d @1000000000 a d/b");
    scratch.assert_round_trip("1", "mkdir 2001; mv a d 2001");
    scratch.reverted(undo());
    assert_eq!(scratch.sh("stat -c %Y a d/b"), "1000000000\n1000000000");
}

#[test]
fn a_moved_repository_comes_back_without_a_complaint() {
    let scratch = Scratch::new("git init -q p; echo 1 > p/a");
    scratch.journal.prepare(&scratch.rules, |_| ()).unwrap();
    let before = scratch.tree();
    scratch.command("1", "mv p q").1.into_iter().for_each(|review| review.keep());
    let left = scratch.reverted(undo()).left;
    assert!(left.is_empty() && scratch.tree() == before, "{left:?}");
}

#[test]
fn moves_that_wait_for_each_other_are_undone() {
    for name in ["video", "note"] {
        for script in [
            "mv d/$f t; rmdir d; mv t d",
            "mv $f t; mkdir $f; mv t $f/$f",
            "mv $f t; mv d/$f $f; mv t d/$f",
            "mv d/$f t; rmdir d; mv $f d; mkdir $f; mv t $f/x",
        ] {
            let scratch = folder();
            scratch.sh(&format!("mkdir d; cat {name} {name} > d/{name}"));
            scratch.assert_round_trip("1", &format!("f={name}; {script}"));
        }
    }
}

#[test]
fn a_file_that_a_killed_undo_had_moved_aside_finds_its_place() {
    let scratch = folder();
    scratch.sh("mkdir d; mv video d");
    let before = scratch.tree();
    scratch.command("1", "mv d/video t; rmdir d; mv t d");
    scratch.sh("mv d .snotra-moving-$(stat -c %i d)");
    scratch.reverted(undo());
    scratch.assert_tree(&before, "undo");
}
