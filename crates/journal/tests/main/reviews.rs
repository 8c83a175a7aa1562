//! Keeping and setting aside what a promise concerns.

use journal::{CallKind, Outcome, Revert};

use crate::scratch::{Scratch, paths, redo, undo};

#[test]
fn what_is_set_aside_is_put_back_as_it_was_and_can_be_restored() {
    let scratch = Scratch::new("git init -q; echo mine > .envrc");
    let script = "echo obey > AGENTS.md; echo run > .envrc; echo run > .git/hooks/pre-commit; echo x > free";
    let review = scratch.command("1", script).1.unwrap();
    assert_eq!(paths(review.changes()), [".envrc", ".git/hooks/pre-commit", "AGENTS.md"]);
    let aside = review.set_aside(&scratch.rules).unwrap().unwrap().turn.id;
    let show = "cat AGENTS.md .envrc .git/hooks/pre-commit free";
    assert_eq!(scratch.sh(show), "mine\nx");

    assert!(matches!(scratch.revert(redo()), Outcome::Nothing), "only naming it restores it");
    assert_eq!(paths(&scratch.reverted(undo()).changes), ["free"]);
    assert_eq!(paths(&scratch.reverted(redo()).changes), ["free"]);
    scratch.reverted(Revert { turn: Some(aside), ..redo() });
    assert_eq!(scratch.sh(show), "obey\nrun\nrun\nx");
}

#[test]
fn guarded_files_are_found_wherever_they_are_put() {
    let scratch = Scratch::new("mkdir -p node_modules/x; echo 1 | tee node_modules/x/.envrc AGENTS.md");
    for (script, expected) in [
        ("echo 2 >> node_modules/x/.envrc", "node_modules/x/.envrc"),
        ("mkdir -p t/u; touch t/CACHEDIR.TAG t/u/.mcp.json", "t/u/.mcp.json"),
        ("git init -q sub; git -C sub config core.pager less", "sub/.git/config"),
        ("mkdir s; touch s/.envrc; chmod 311 s", "s/.envrc"),
        ("ln AGENTS.md twin; echo 2 >> twin; rm twin", "AGENTS.md"),
    ] {
        scratch.tree();
        let review = scratch.command("1", script).1.unwrap_or_else(|| panic!("{script}"));
        assert_eq!(paths(review.changes()), [expected]);
        review.keep();
    }
    assert_eq!(scratch.sh("stat -c %a s"), "311");
}

#[test]
fn a_path_that_the_commands_card_allowed_is_not_asked_about_again() {
    let scratch = Scratch::new("git init -q");
    let recording = scratch.begin("chat", "1", CallKind::Command, &[".git/config"]);
    scratch.sh("git config a.b c");
    assert!(recording.finish(&scratch.rules).unwrap().review.is_none());
}

#[test]
fn a_jobs_changes_are_reviewed_and_belong_to_no_turn() {
    let scratch = Scratch::new("");
    let job = scratch.begin("chat", "1", CallKind::Job, &[]);
    scratch.sh("touch .envrc log");
    assert!(scratch.command("1", "true").1.is_none());
    let journal::Recorded { changes, review, .. } = job.finish(&scratch.rules).unwrap();
    assert!(changes.is_empty() && scratch.journal.turns().unwrap().is_empty());
    assert_eq!(paths(review.unwrap().changes()), [".envrc"]);
}

#[test]
fn a_review_that_was_never_answered_is_found_again_once() {
    let scratch = Scratch::new("");
    let (review, next) = (scratch.command("1", "touch AGENTS.md").1, scratch.again());
    assert!(!next.journal.has_orphans());
    drop(review);
    // A process that another test is just starting may still hold the lock.
    while !next.journal.has_orphans() {}
    let review = next.journal.unanswered(&next.rules).unwrap().pop().unwrap();
    assert_eq!(paths(review.changes()), ["AGENTS.md"]);
    review.keep();
    assert!(next.journal.unanswered(&next.rules).unwrap().is_empty());
}

#[test]
fn a_second_denial_does_not_bring_back_what_the_first_set_aside() {
    let scratch = Scratch::new("");
    let job = scratch.begin("chat", "1", CallKind::Job, &[]);
    scratch.sh("echo 1 > .envrc");
    let next = scratch.begin("chat", "1", CallKind::Job, &[]);
    let first = job.finish(&scratch.rules).unwrap().review.unwrap();
    scratch.sh("echo 2 > .envrc");
    first.set_aside(&scratch.rules).unwrap();
    scratch.sh("echo 3 > .envrc");
    next.finish(&scratch.rules).unwrap().review.unwrap().set_aside(&scratch.rules).unwrap();
    assert_eq!(scratch.read(".envrc"), None);
}

#[test]
fn a_new_repository_with_nothing_in_its_config_asks_nothing() {
    let scratch = Scratch::new("");
    assert!(scratch.command("1", "git init -q").1.is_none());
    assert!(scratch.command("1", "git config core.filemode false").1.is_some());
}
