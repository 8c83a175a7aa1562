//! Undoing a turn that later ones have built on.

use journal::{OnConflict, Outcome, Revert, TurnId};

use crate::scratch::{Scratch, redo, undo};

/// Three turns: the first two share `a`, and the last two `b`.
fn three_turns() -> (Scratch, Revert) {
    let scratch = Scratch::new("echo 0 > a");
    scratch.command("1", "echo 1 >> a");
    scratch.command("2", "echo 2 >> a; echo 2 > b");
    scratch.command("3", "echo 3 >> b");
    scratch.command("4", "echo 4 > c");
    (scratch, Revert { turn: Some(TurnId(1)), ..undo() })
}

#[test]
fn the_question_names_the_later_turn_and_both_can_be_taken_back() {
    let (scratch, first) = three_turns();
    let Outcome::Conflicts { causes, .. } = scratch.revert(first.clone()) else { panic!() };
    assert_eq!((causes.later_turns, causes.edited.len()), (vec![TurnId(2)], 0));

    let reverted = scratch.reverted(Revert { with_later: true, ..first });
    assert_eq!(Vec::from_iter(reverted.later.iter().map(|turn| turn.id.0)), [2, 3]);
    assert_eq!(scratch.sh("echo *; cat a"), "a c\n0");
    for (turn, expected) in [(1, "0 1"), (2, "0 1 2 2"), (3, "0 1 2 2 3")] {
        assert_eq!(scratch.reverted(redo()).turn.id.0, turn);
        assert_eq!(scratch.sh("echo $(cat a b)"), expected);
    }
}

#[test]
fn an_edit_by_hand_between_them_is_still_asked_about() {
    let scratch = Scratch::new("echo 0 > a");
    scratch.command("1", "echo 1 >> a");
    scratch.sh("echo mine >> a");
    scratch.command("2", "echo 2 >> a");
    let both = Revert { turn: Some(TurnId(1)), with_later: true, ..undo() };
    let Outcome::Conflicts { causes, .. } = scratch.revert(both) else { panic!() };
    assert_eq!((causes.later_turns.len(), causes.edited.len()), (0, 1));
}

#[test]
fn undoing_the_older_and_then_the_newer_leaves_neither_change() {
    let (scratch, first) = three_turns();
    scratch.reverted(Revert { on_conflict: OnConflict::Overwrite(vec!["a".into()]), ..first });
    assert_eq!(scratch.sh("echo $(cat a b)"), "0 2 3");
    while let Outcome::Reverted(_) = scratch.revert(undo()) {}
    assert_eq!(scratch.sh("echo *; cat a"), "a\n0");
    while let Outcome::Reverted(_) = scratch.revert(redo()) {}
    assert_eq!(scratch.sh("echo $(cat a b c)"), "0 1 2 2 3 4");
}

#[test]
fn redo_does_not_bring_back_what_was_deleted_since() {
    let scratch = Scratch::new("");
    scratch.command("1", "echo 1 | tee kept by_turn by_user");
    scratch.command("2", "rm by_turn");
    scratch.sh("rm by_user");
    let first = Revert { turn: Some(TurnId(1)), ..undo() };
    assert_eq!(scratch.conflicts(first.clone()), [std::path::Path::new("by_turn")]);
    scratch.reverted(Revert { on_conflict: OnConflict::Keep, ..first });
    assert_eq!(scratch.sh("ls"), "");
    scratch.reverted(redo());
    assert_eq!(scratch.sh("ls"), "kept");
}
