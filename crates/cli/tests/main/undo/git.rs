//! Undo puts back git's branches, stash, index and HEAD.

use testkit::*;

use super::both_ways;
use crate::world;

fn repository(w: &World) -> String {
    w.sh("echo 1 > a; git init -q -b main; git add -A; git commit -qm first");
    w.sh("git switch -qc idea; echo idea > b; git add -A; git commit -qm idea; git switch -q main");
    w.sh("echo stashed >> a; git stash -q; echo staged > c; git add c");
    state(w)
}

fn state(w: &World) -> String {
    w.sh("git for-each-ref; git stash list; git symbolic-ref HEAD; git status -s; git fsck --no-dangling 2>&1; cat *")
}

#[test]
fn what_git_moves_is_undone_and_redone() {
    both_ways(|w| {
        let before = repository(&w);
        for command in [
            "git stash pop",
            "git stash drop; git branch -D idea",
            "git commit -qm agent; git tag v1",
            "git reset -q --hard; git switch -q idea",
            "git commit -qm agent; git merge -q --no-edit idea; git pack-refs --all",
        ] {
            w.turn([shell(command)]).auto().play();
            let after = state(&w);
            assert_ne!(after, before, "{command}");
            for (way, expected) in [("undo", &before), ("redo", &after), ("undo", &before)] {
                w.snotra(&[way]).ok();
                assert_eq!(&state(&w), expected, "{way} of {command}");
            }
        }
    });
}

#[test]
fn commits_that_were_pruned_come_back() {
    let w = world();
    let before = repository(&w);
    let prune =
        "git branch -D idea; git stash clear; git reflog expire --expire=now --all; git gc -q --prune=now";
    let t = w.turn([shell(prune)]).auto().play();
    assert_eq!(super::summaries(&t, "turn_changes"), ["git's branches or index changed"]);
    w.snotra(&["undo"]).ok();
    assert_eq!(state(&w), before);
    assert_eq!(w.sh("git show idea:b"), "idea");
}

#[test]
fn looking_at_a_repository_is_no_change() {
    both_ways(|w| {
        repository(&w);
        w.sh("touch -d 2020-01-01 a c");
        let t = w.turn([shell("git status; git diff; git log")]).auto().play();
        assert!(t.events_of("turn_changes").is_empty(), "{:?}", t.events_of("turn_changes"));
    });
}

#[test]
fn a_commit_that_the_user_has_made_since_is_a_later_edit() {
    both_ways(|w| {
        repository(&w);
        w.turn([shell("echo 2 > d; git add d; git commit -qm agent")]).auto().play();
        w.sh("echo mine > e; git add e; git commit -qm mine");
        let mine = state(&w);
        assert!(w.snotra(&["undo"]).failed().contains("branches or index have changed since"));
        assert_eq!(state(&w), mine);
        w.snotra(&["undo", "--keep-edits"]);
        assert_eq!((w.sh("git log -1 --format=%s"), w.get("d")), ("mine".into(), None));
    });
}

#[test]
fn remote_tracking_branches_stay() {
    both_ways(|w| {
        repository(&w);
        w.turn([shell("git update-ref refs/remotes/origin/main HEAD; git branch new")]).auto().play();
        w.snotra(&["undo"]).ok();
        assert_eq!(w.sh("git branch -a --format='%(refname:short)'"), "idea\nmain\norigin/main");
    });
}
