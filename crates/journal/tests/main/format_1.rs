//! Journals of format 1, also with the mistakes that its release could make.

use journal::{OnConflict, Revert};

use crate::scratch::{Scratch, redo, undo};

/// The folder with its journal in format 1, after these `mistakes`, as a new process finds it.
fn in_format_1(scratch: &Scratch, mistakes: &str) -> Scratch {
    scratch.sql(&format!(
        "{mistakes};
         ALTER TABLE turns DROP COLUMN audited;
         ALTER TABLE calls DROP COLUMN writes_outside;
         ALTER TABLE turn_changes DROP COLUMN restoring;
         DROP TABLE copies;
         PRAGMA user_version = 1"
    ));
    scratch.again()
}

#[test]
fn its_turns_can_be_undone_and_new_ones_follow() {
    let scratch = Scratch::new("mkdir d; echo 1 > d/a; echo 2 > b; echo 3 > c");
    let before = scratch.tree();
    scratch.command("1", "rm -r d; echo more >> b; mv c moved");
    scratch.file_tool("chat", "1", &["new"], "echo 4 > new");
    let scratch = in_format_1(&scratch, "");
    scratch.assert_undo_and_redo(&before, "a turn of format 1");
    scratch.assert_round_trip("2", "echo 5 > newer");
}

#[test]
fn files_that_it_took_for_new_are_not_removed_unasked() {
    let scratch = Scratch::new("");
    scratch.fill("letters", 60);
    scratch.command("1", "sed -i s/Dear/Hello/ letters/*");
    let edited = scratch.tree();
    let mistake = "UPDATE turn_changes SET before = NULL WHERE path != CAST('letters/0' AS BLOB)";
    let scratch = in_format_1(&scratch, mistake);
    let asked = scratch.conflicts(undo());
    assert_eq!(asked.len(), 59);

    scratch.reverted(Revert { on_conflict: OnConflict::Overwrite(asked), ..undo() });
    scratch.reverted(redo());
    scratch.assert_tree(&edited, "redo");
    scratch.reverted(Revert { on_conflict: OnConflict::Keep, ..undo() });
    assert_eq!(
        scratch.sh("ls letters | wc -l; cat letters/0 letters/1"),
        "60\nDear letters 0\nHello letters 1"
    );
}

#[test]
fn a_deletion_that_a_kill_cut_off_comes_back_whole() {
    let scratch = Scratch::new("");
    scratch.fill("src/a", 3);
    scratch.fill("src/b/c", 3);
    let before = scratch.tree();
    scratch.journal.prepare(&scratch.rules, |_| ()).unwrap();
    scratch.sql("CREATE TABLE unnoticed AS SELECT * FROM baseline WHERE CAST(parent AS TEXT) LIKE 'src/%'");
    scratch.command("1", "rm -r src");
    let mistake = "INSERT INTO baseline SELECT * FROM unnoticed;
                   DELETE FROM turn_changes WHERE CAST(path AS TEXT) LIKE 'src/_/%'";
    in_format_1(&scratch, mistake).assert_undo_and_redo(&before, "a deletion");
}
