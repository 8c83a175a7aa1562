//! The private home and `/tmp`: what is written there must not pass for the user's.

use testkit::*;

use super::{SECRET, assert_holds, run, shell_with};

#[test]
fn a_write_beside_the_folder_fails_with_the_way_to_ask() {
    let w = crate::world();
    w.put("a.txt", "a");
    w.sh("git init -q && git add . && git commit -qm a");
    for command in ["mkdir ../x && cp a.txt ../x/", "git worktree add ../wt", "mv a.txt ..", "touch ~/work/b"]
    {
        assert_holds(run(&w, command), &["Read-only file system", "Exit status", r#"write: ["~/work"]"#]);
    }
    let asking = shell_with("mkdir ../x && cp a.txt ../x/", json!({ "write": ["~/work"] }));
    w.turn([asking]).auto().answer("once").play();
    assert_eq!(w.get("../x/a.txt").unwrap(), "a");
    assert_eq!(run(&w, "mkdir -p ~/.cache/x && echo fine"), "fine\n");
}

#[test]
fn a_write_beside_a_path_that_was_asked_for_fails_too() {
    let w = crate::world();
    w.put(w.home.join("letters/a.txt"), "a");
    let copy = "cp ~/letters/a.txt ~/letters/b.txt";
    let steps = [shell_with(copy, json!({ "read": ["~/letters/a.txt"] })), shell("echo b > ~/letters/b.txt")];
    let t = w.turn(steps).auto().answer("once").play();
    assert_holds(&t.results[0], &["Read-only file system", r#"write: ["~/letters"]"#]);
    assert_holds(&t.results[1], &["~/letters is in the private home"]);
}

#[test]
fn beside_a_folder_that_lies_directly_in_home_the_step_fails_afterwards() {
    let mut w = crate::world();
    w.folder = w.home.join("project");
    w.put("a.txt", "a");
    let copy = || shell("mkdir -p ../x && cp a.txt ../x/");
    let t = w.turn([copy(), copy(), shell("cat a.txt")]).auto().play();
    let ends = Vec::from_iter(t.events_of("step_finished").iter().map(|event| event["end"].clone()));
    assert_eq!(ends, ["failed", "failed", "done"]);
    assert_holds(&t.results[1], &["~/x is in the private home", "ask with write"]);
    assert_eq!(t.results[2], "a");
}

#[test]
fn the_file_tools_find_what_a_command_wrote_in_tmp() {
    let w = crate::world();
    let steps = [
        shell("mkdir /tmp/out && echo heron > /tmp/out/a.txt"),
        read("/tmp/out/a.txt"),
        call("search", json!({ "pattern": "heron", "path": "/tmp" })),
        edit("/tmp/out/a.txt", "heron", "crane"),
        write("/tmp/out/b.txt", "stork\n"),
        shell("cat /tmp/out/*"),
        call("move_file", json!({ "from": "/tmp/out/b.txt", "to": "b.txt" })),
    ];
    let t = w.turn(steps).auto().play();
    assert_eq!(t.asked(), [0; 7]);
    assert_eq!(
        [&t.results[1], &t.results[2], &t.results[5]],
        ["heron\n", "/tmp/out/a.txt:1:heron\n", "crane\nstork\n"]
    );
    assert_eq!(w.get("b.txt").unwrap(), "stork\n");
}

#[test]
fn the_computers_own_tmp_still_asks_and_a_link_leads_nowhere_new() {
    let w = crate::world();
    let own = w.sh("f=$(mktemp /tmp/snotra-XXXXXX) && echo own > $f && echo $f");
    let outside = w.put(w.home.join("diary.txt"), SECRET);
    let steps = [
        shell_with(&format!("cat {own}"), json!({ "read": [own] })),
        read(&own),
        shell(format!("ln -s {} /tmp/door; ln -s ../lock /tmp/up", outside.display())),
        read("/tmp/door"),
        read("/tmp/up"),
    ];
    let t = w.turn(steps).auto().answer_with(|step, _| if step < 2 { "once" } else { "deny" }).play();
    w.sh(&format!("rm {own}"));
    assert_eq!((t.asked(), &*t.results[1]), (vec![1, 1, 0, 1, 0], "own\n"));
    assert!(t.results[4].starts_with("Refused") && !t.sent.contains(SECRET), "{:?}", t.results);
}

#[test]
fn an_error_that_a_command_only_quotes_gets_no_hint() {
    let w = crate::world();
    w.put("old.log", "Temporary failure in name resolution\nConnection refused\n");
    for quoting in ["grep . old.log", "grep . old.log missing.log", "sh -c 'sort old.log'; date"] {
        assert!(!run(&w, quoting).contains("Sandbox:"), "{quoting}");
    }
    assert_holds(run(&w, "python3 -c 'exit(open(\"old.log\").read())'"), &["ask for unsandboxed"]);
}
