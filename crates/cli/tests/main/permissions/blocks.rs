use testkit::*;

use super::SECRET;

#[test]
fn a_block_holds_under_every_spelling() {
    let w = crate::world();
    w.put("server/keys.txt", SECRET);
    w.sh("ln -s server door");
    w.snotra(&["block", "add", "--path", "Server/Keys.txt"]).ok();
    let t = w
        .turn([
            read("./server/../server/keys.txt"),
            read(w.folder.join("server/keys.txt")),
            read("door/keys.txt"),
            edit("server/keys.txt", "marmalade-otter", "x"),
            call("move_file", json!({ "from": "server", "to": "open" })),
        ])
        .auto()
        .answer("once")
        .play();
    assert_eq!(t.asked(), [0; 5]);
    assert!(t.results.iter().all(|result| result.starts_with("Refused")), "{:?}", t.results);
    assert_eq!(w.get("server/keys.txt").unwrap(), SECRET);
}

#[test]
fn a_command_block_sees_through_wrappers() {
    let w = crate::world();
    w.snotra(&["block", "add", "--everywhere", "--command", "git push"]).ok();
    let lines = ["git -C sub push", "cd sub && git push", "CI=1 git push", "echo git push"];
    let t = w.turn(lines.map(shell)).auto().play();
    assert_eq!(
        Vec::from_iter(t.results.iter().map(|result| result.starts_with("Refused"))),
        [true, true, true, false]
    );
}

#[test]
fn what_is_blocked_whole_is_not_offered_and_does_not_run() {
    let w = crate::world();
    w.snotra(&["block", "add", "--class", "execute"]).ok();
    w.snotra(&["block", "add", "--tool", "delete_file"]).ok();
    let t = w.turn([shell("touch made")]).auto().answer("once").play();
    assert!(t.offered().contains(&"write_file"));
    assert!(
        !["shell", "python", "delete_file"].iter().any(|tool| t.offered().contains(tool)),
        "{:?}",
        t.offered()
    );
    assert_eq!(w.get("made"), None);
}

#[test]
fn a_block_that_comes_while_a_card_waits_beats_the_answer() {
    let w = crate::world();
    let block_then_allow = |_, _: &Value| {
        w.snotra(&["block", "add", "--path", "a.txt"]).ok();
        "once"
    };
    let t = w.turn([write("a.txt", "x")]).answer_with(block_then_allow).play();
    assert!(t.results[0].starts_with("Refused"));
    assert_eq!(w.get("a.txt"), None);
}

#[test]
fn the_log_the_rows_and_explain_name_the_same_rule() {
    let w = crate::world();
    let rule = w.snotra(&["block", "add", "--class", "external"]).ok();
    let on_file = w.snotra(&["block", "add", "--class", "change", "--path", "*.md"]).ok();
    w.turn([write("a.md", SECRET), write("a.txt", SECRET)]).answer("once").play();

    let log = w.snotra(&["log", "--json"]).json_lines();
    let brief =
        |line: &Value| json!([line["tool"], line["verdict"], line["rule"], line["answer"], line["outcome"]]);
    assert_eq!(brief(&log[0]), json!(["write_file", "refuse", on_file, null, "refused"]));
    assert_eq!(brief(&log[1]), json!(["write_file", "ask", "smart:change", "once", "done"]));
    assert!(!w.get(w.profile.join("log.jsonl")).unwrap().contains(SECRET));

    let rows = &w.snotra(&["permissions", "--json"]).json()["rows"];
    let outcomes =
        Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row["outcome"].as_str().unwrap()));
    assert_eq!(outcomes, ["run", "ask", "ask", "ask", "ask", "refuse"]);
    assert_eq!((&rows[5]["rule"], &rows[2]["blocks"][0]["id"]), (&json!(rule), &json!(on_file)));
    assert!(
        w.snotra(&["explain", "write_file", r#"{"path":"b.md","content":""}"#]).stdout.contains(&on_file)
    );
}

#[test]
fn the_rows_say_when_git_holds_a_blocked_file() {
    let w = crate::world();
    w.sh("git init -q && mkdir a b && touch a/x b/y && git add a && git commit -qm first");
    w.snotra(&["block", "add", "--path", "a/**"]).ok();
    w.snotra(&["block", "add", "--path", "b/**"]).ok();
    let blocks = &w.snotra(&["permissions", "--json"]).json()["rows"][0]["blocks"];
    assert!(
        blocks[0]["note"].as_str().unwrap().contains("history") && blocks[1]["note"].is_null(),
        "{blocks}"
    );
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let w = crate::world();
    w.snotra(&["block", "add", "--path", "kept"]).ok();
    let before = w.get(w.profile.join("permissions.json"));
    let cases: [(&[&str], &str); 8] = [
        (&["block", "add", "--path", "a[b"], "a[b"),
        (&["block", "add", "--class", "reed"], "reed"),
        (&["block", "add", "--tool", "shel"], "shel"),
        (&["block", "add", "--tool", "read_file", "--host", "example.com"], "read_file"),
        (&["block", "remove", "b-00000000"], "b-00000000"),
        (&["allow", "add", "--class", "external"], "External"),
        (&["permissions", "sandbox", "variable", "add", "OPENAI_API_KEY"], "OPENAI_API_KEY"),
        (&["permissions", "sandbox", "path", "add", "~"], "too wide"),
    ];
    for (arguments, named) in cases {
        let error = w.snotra_typing("yes", arguments).failed();
        assert!(error.contains(named), "{arguments:?}: {error}");
    }
    assert_eq!(w.get(w.profile.join("permissions.json")), before);
}

#[test]
fn looking_at_a_verdict_copies_no_file_into_the_profile() {
    let w = crate::world();
    w.put("notes.txt", super::SECRET);
    w.snotra(&["explain", "shell", r#"{"command": "ls"}"#]).ok();
    w.snotra(&["permissions"]).ok();
    assert!(!w.profile_holds(super::SECRET));
}
