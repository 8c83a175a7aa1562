//! The second line of defence, with faults put into the first.

use std::path::PathBuf;

use journal::{Call, CallKind, Error};

use crate::scratch::{Scratch, undo};

/// A folder whose journal drops what it is to note in `letters`, for the first `times` tries at each name.
fn forgetful(times: usize) -> Scratch {
    let scratch = Scratch::new("");
    scratch.command("0", "true");
    scratch.sql(&format!(
        "CREATE TABLE dropped (name);
         CREATE TRIGGER forget BEFORE INSERT ON baseline
         WHEN NEW.parent = CAST('letters' AS BLOB) AND (SELECT count(*) FROM dropped WHERE name = NEW.name) < {times}
         BEGIN INSERT INTO dropped VALUES (NEW.name); SELECT RAISE(IGNORE); END"
    ));
    scratch.fill("letters", 60);
    scratch
}

#[test]
fn what_the_survey_overlooks_is_copied_before_a_command_starts() {
    for scratch in [forgetful(1), forgetful(1).again()] {
        scratch.assert_round_trip("1", "sed -i s/Dear/Hello/ letters/*");
        assert_eq!(scratch.journal.repairs(), 60);
    }
}

#[test]
fn what_the_survey_overlooks_is_copied_before_a_file_tool_starts() {
    let scratch = forgetful(1);
    let before = scratch.tree();
    scratch.file_tool("chat", "1", &["letters"], "rm -r letters");
    scratch.assert_undo_and_redo(&before, "a deletion");
    assert_eq!(scratch.journal.repairs(), 60);
}

#[test]
fn no_call_starts_while_the_journal_and_the_folder_disagree() {
    for (kind, paths) in [(CallKind::Command, vec![]), (CallKind::FileTool, vec!["letters".into()])] {
        let scratch = forgetful(1000);
        let call =
            Call { chat: "c".into(), turn: "1".into(), id: "c".into(), kind, paths, writes_outside: false };
        let refusal = scratch.journal.begin(call, &scratch.rules).err();
        assert!(
            matches!(&refusal, Some(Error::Overlooked(path)) if path.starts_with("letters")),
            "{refusal:?}"
        );
    }
}

#[test]
fn a_file_that_is_older_than_its_turn_is_not_removed_though_the_journal_did_not_know_it() {
    let scratch = Scratch::new("mkdir d; echo 1 > d/known; echo 2 > d/unknown; sleep 0.1");
    let recording = scratch.begin("chat", "1", CallKind::Command, &[]);
    scratch.sql("DELETE FROM baseline WHERE name = CAST('unknown' AS BLOB)");
    scratch.sh("mv d e");
    recording.finish(&scratch.rules).unwrap();
    assert_eq!(scratch.conflicts(undo()), [PathBuf::from("e/unknown")]);
}

#[test]
fn what_a_command_with_a_way_outside_has_brought_in_is_asked_about() {
    let scratch = Scratch::new("echo 1 | tee edited replaced renamed");
    let (kind, paths) = (CallKind::Command, Vec::new());
    let call = Call { chat: "c".into(), turn: "1".into(), id: "c".into(), kind, paths, writes_outside: true };
    let recording = scratch.journal.begin(call, &scratch.rules).unwrap();
    scratch.sh("echo 2 | tee ../a ../b; mv ../a new; mv ../b replaced; echo 3 >> edited; mv renamed other");
    recording.finish(&scratch.rules).unwrap();
    assert_eq!(scratch.conflicts(undo()), ["new", "replaced"].map(PathBuf::from));
}
