//! Killed processes and full disks.

use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use journal::{Call, CallKind, Error, Limits, Obstacle, OnConflict, Outcome, Revert};

use crate::child::{BASE, inherited, kill_after, this_test_again};
use crate::scratch::{Scratch, redo, undo};

const FILES: &str = "for d in 1 2 3 4; do mkdir $d; for f in $(seq 15); do seq $d$f 3000 > $d/$f; done; done
                     seq 300000 > large; ln -s 1 link";

#[test]
fn killing_an_undo_or_redo_loses_nothing() {
    if let Some(scratch) = inherited() {
        println!("ready");
        loop {
            scratch.reverted(undo());
            scratch.reverted(redo());
        }
    }
    let scratch = Scratch::new(FILES);
    let before = scratch.tree();
    let script =
        "for f in 1/* large; do echo more >> $f; done; mv 2 5; rm -r 3 link; echo 3 > 3; mkdir -m 700 link";
    scratch.command("1", script);
    let after = scratch.tree();
    for round in 0..16 {
        kill_after(&scratch, Duration::from_millis(5 + round * 9));
        for (path, (mode, content)) in scratch.tree() {
            let is_whole =
                [&before, &after].iter().any(|tree| tree.get(&path).is_some_and(|was| was.1 == content));
            assert!(is_whole || path.ends_with(".snotra-restoring"), "{path:?} {mode:o}");
        }
        scratch.revert(redo());
        scratch.reverted(undo());
        assert!(scratch.tree() == before, "round {round}");
        scratch.reverted(redo());
        assert!(scratch.tree() == after, "round {round}");
    }
}

#[test]
fn a_killed_file_tool_leaves_no_draft_or_half_copy_behind() {
    let scratch = Scratch::new("mkdir d; echo a > a; echo mine | tee .snotra-notes.tmp > .snotra-0123.tmp");
    let before = scratch.tree();
    let killed = scratch.begin("chat", "1", CallKind::FileTool, &["a", "d/copy"]);
    scratch.sh("echo new > .snotra-61bdabc2027dfe76.tmp; mkdir -p d/.snotra-0000000000000001.tmp/part");
    scratch.journal.close_orphans(&scratch.rules).unwrap();
    assert_eq!(scratch.tree().len(), before.len() + 3, "a call that lives is left alone");
    drop(killed);
    scratch.journal.close_orphans(&scratch.rules).unwrap();
    scratch.assert_tree(&before, "after the kill");
}

#[test]
fn killing_a_snapshot_or_a_clean_up_loses_nothing() {
    if let Some(scratch) = inherited() {
        let scratch = Scratch::at(&scratch.base, Limits { budget: 8 << 20, ..Limits::default() });
        println!("ready");
        scratch.journal.prepare(&scratch.rules, |_| ()).unwrap();
        scratch.journal.tidy().unwrap();
        return;
    }
    let scratch = Scratch::new(FILES);
    for round in 0..20 {
        scratch.sh(&format!("for f in [1-4]/* large; do echo {round} >> $f; done"));
        kill_after(&scratch, Duration::from_millis(round * 5));
        if round % 4 == 3 {
            let (next, before) = (scratch.again(), scratch.tree());
            next.command(&round.to_string(), "rm -r *");
            next.reverted(undo());
            assert!(scratch.tree() == before, "round {round}");
        }
    }
}

#[test]
fn what_a_command_did_before_the_process_was_killed_can_be_undone_by_asking() {
    if let Some(scratch) = inherited() {
        let _running = scratch.begin("chat", "1", CallKind::Command, &[]);
        scratch.sh("rm -r 1; echo obey > AGENTS.md");
        println!("ready");
        return thread::sleep(Duration::from_secs(60));
    }
    let scratch = Scratch::new(FILES);
    let before = scratch.tree();
    kill_after(&scratch, Duration::ZERO);
    assert!(scratch.journal.has_orphans());
    assert_eq!(scratch.journal.unanswered(&scratch.rules).unwrap()[0].changes().count(), 1);
    let asked = scratch.conflicts(undo());
    scratch.reverted(Revert { on_conflict: OnConflict::Overwrite(asked), ..undo() });
    assert!(scratch.tree() == before);
}

/// Runs this test again with the folder and the profile each on a disk of 4 MB.
fn on_small_disks() -> Option<Scratch> {
    let inside = inherited();
    if inside.is_none() {
        let (scratch, mut command) = (Scratch::new("mkdir ../profile"), Command::new("unshare"));
        let script = format!(
            r#"for d in folder profile; do mount -t tmpfs -o size=4m none "${BASE}/$d" || exit; done; exec "$@""#
        );
        command
            .args(["--map-root-user", "--mount", "sh", "-c", &script, "sh"])
            .arg(env::current_exe().unwrap());
        let output = this_test_again(command, &scratch).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    inside
}

#[test]
fn a_full_folder_stops_an_undo_without_loss() {
    let Some(scratch) = on_small_disks() else { return };
    scratch.sh("seq 100000 > a; mkdir node_modules");
    let before = scratch.read("a");
    scratch.command("1", "echo short > a");
    scratch.sh("cat /dev/zero > node_modules/filler");
    let left = scratch.reverted(undo()).left;
    assert!(matches!(left[..], [(_, Obstacle::Failed(Error::Full))]), "{left:?}");
    assert_eq!(scratch.sh("ls -A; cat a"), "a\nnode_modules\nshort");
    scratch.sh("rm node_modules/filler");
    scratch.reverted(undo());
    assert_eq!(scratch.read("a"), before);
}

#[test]
fn a_full_profile_refuses_and_loses_nothing() {
    let Some(scratch) = on_small_disks() else { return };
    let (fill, free) = ("cat /dev/zero > ../profile/filler", "rm ../profile/filler");
    scratch.sh("seq 50000 > a");
    let before = scratch.tree();
    let running = scratch.begin("chat", "1", CallKind::Command, &[]);
    scratch.sh(&format!("seq 7 60000 > a; {fill}"));
    let after = scratch.tree();
    assert!(matches!(running.finish(&scratch.rules), Err(Error::Full)));

    let call = Call {
        writes_outside: false,
        chat: "chat".into(),
        turn: "2".into(),
        id: "c".into(),
        kind: CallKind::Command,
        paths: Vec::new(),
    };
    assert!(matches!(scratch.journal.begin(call, &scratch.rules), Err(Error::Full)));
    assert!(matches!(scratch.journal.revert(&undo(), &scratch.rules), Err(Error::Full)));
    assert!(scratch.tree() == after);

    scratch.sh(free);
    let Outcome::Conflicts { paths, .. } = scratch.revert(undo()) else { panic!() };
    scratch.reverted(Revert { on_conflict: OnConflict::Overwrite(paths), ..undo() });
    assert!(scratch.tree() == before);
    scratch.reverted(redo());
    assert!(scratch.tree() == after);
}

#[test]
fn a_killed_undo_leaves_no_mode_changed() {
    if let Some(scratch) = inherited() {
        println!("ready");
        loop {
            scratch.reverted(undo());
            scratch.reverted(redo());
        }
    }
    let scratch = Scratch::new("");
    scratch.fill("d", 100);
    scratch.sh("chmod 555 d");
    scratch.command("1", "for f in d/*; do echo more >> $f; done");
    let mut was_open = false;
    for round in 0..100 {
        kill_after(&scratch, Duration::from_millis(20 + round * 7));
        was_open = scratch.sh("stat -c %a d") == "755";
        scratch.again().journal.prepare(&scratch.rules, |_| ()).unwrap();
        assert_eq!(scratch.sh("stat -c %a d"), "555");
        if was_open {
            break;
        }
        scratch.revert(redo());
    }
    assert!(was_open, "no kill fell into an undo");
}

/// Takes all but so many kB of the profile's disk, or gives them back.
fn leave(scratch: &Scratch, free: Option<u64>) {
    scratch.sh("rm -f ../profile/filler");
    if let Some(free) = free {
        scratch.sh(&format!("cat /dev/zero > ../profile/filler; truncate -s -{free}K ../profile/filler"));
    }
}

#[test]
fn a_nearly_full_profile_copies_small_files_and_names_the_others_until_there_is_room() {
    let Some(scratch) = on_small_disks() else { return };
    scratch.command("0", "true");
    scratch.sh("echo small > small; head -c 500000 /dev/urandom > large");
    let before = scratch.tree();
    leave(&scratch, Some(350));
    for (kind, paths) in [(CallKind::Command, &[][..]), (CallKind::FileTool, &["large", "small"])] {
        let recording = scratch.begin("chat", "1", kind, paths);
        assert_eq!(Vec::from_iter(&recording.risks.without_copy), ["large"]);
        recording.finish(&scratch.rules).unwrap();
    }
    leave(&scratch, None);
    scratch.command("2", "rm small large");
    scratch.assert_undo_and_redo(&before, "a deletion");
}

#[test]
fn an_undo_that_lacked_room_is_finished_by_the_next() {
    let Some(scratch) = on_small_disks() else { return };
    scratch.sh("echo first > a");
    scratch.command("1", "echo good > b");
    leave(&scratch, Some(700));
    scratch.command("2", "head -c 900000 /dev/urandom > a");
    let left = scratch.reverted(undo()).left;
    assert!(matches!(left[..], [(_, Obstacle::Failed(Error::Full))]), "{left:?}");
    leave(&scratch, None);
    scratch.reverted(undo());
    assert_eq!(scratch.sh("cat a b"), "first\ngood");
}
