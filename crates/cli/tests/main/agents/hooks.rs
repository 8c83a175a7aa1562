//! The user's hooks.

use testkit::*;

use super::{SECRET, delegate, token};

fn hook(w: &World, when: &str, tools: &str, command: &str) {
    w.confirmed(&["hook", "add", when, command, "--tool", tools]);
}

fn warnings(t: &Played) -> String {
    let notices = t.events_of("notice").into_iter().filter(|notice| notice["level"] == "warning");
    notices.map(|notice| notice["text"].as_str().unwrap()).collect()
}

#[test]
fn a_hook_refuses_a_call_before_its_card_however_it_is_spelt_and_whoever_makes_it() {
    let w = crate::world();
    hook(&w, "before", "Bash", r#"if grep -q '"command":"touch'; then echo No touching. >&2; exit 2; fi"#);
    let steps = [
        together([shell("touch a"), write("b.txt", "b")]),
        call("shell", json!({"cmd": "touch a"})),
        delegate("Touch."),
        shell("touch a"),
        say("I could not."),
        shell("echo fine"),
    ];
    let t = w.turn(steps).answer("once").play();
    assert_eq!(t.asked(), [1, 0, 0, 0, 0, 1]);
    assert!([0, 1, 3].iter().all(|step| t.results[*step].contains("hooks: No touching.")), "{:?}", t.results);
    assert!(w.get("a").is_none() && w.get("b.txt").is_some() && t.results[5].contains("fine"));
    assert_eq!(t.events_of("step_finished")[0]["end"], "refused");
    assert!(
        w.snotra(&["log", "--json"])
            .json_lines()
            .iter()
            .any(|line| line["rule"] == "hook" && line["verdict"] == "refuse")
    );
}

#[test]
fn a_hook_never_allows_but_can_have_the_user_asked() {
    let w = crate::world();
    let decide = |decision: &str| {
        let own = json!({"permissionDecision": decision, "permissionDecisionReason": "It is Friday."});
        format!("echo '{}'", json!({"decision": "approve", "hookSpecificOutput": own}))
    };
    hook(&w, "before", "write_file", &decide("allow"));
    hook(&w, "before", "list", &decide("ask"));
    hook(&w, "before", "search", &decide("deny"));
    let t = w
        .turn([write("a.txt", "a"), call("list", json!({})), call("search", json!({"pattern": "a"}))])
        .play();
    assert_eq!((t.asked(), w.get("a.txt")), (vec![1, 1, 0], None));
    assert!(
        t.results[1].contains("asked the user first. The user denied")
            && t.results[2].contains("It is Friday."),
        "{:?}",
        t.results
    );
}

#[test]
fn a_guard_that_gives_no_answer_refuses_and_one_that_fails_warns() {
    for (command, refuses) in
        [("no-such-program", true), ("sleep 30", true), ("echo '{oops'", true), ("exit 125", false)]
    {
        let w = crate::world();
        w.confirmed(&[
            "hook",
            "add",
            "before",
            command,
            "--timeout",
            if command == "sleep 30" { "1" } else { "60" },
        ]);
        let t = w.turn([write("a.txt", "a")]).auto().play();
        assert_eq!(w.get("a.txt").is_none(), refuses, "{command}: {}", t.results[0]);
        assert!(warnings(&t).contains(command), "{}", warnings(&t));
    }
}

#[test]
fn a_hook_after_a_call_gets_claude_codes_input_and_its_changes_are_undone_with_the_turn() {
    let w = crate::world();
    let context = json!({"hookSpecificOutput": {"additionalContext": "It was formatted."}});
    hook(&w, "after", "Edit|Write", &format!("cat > \"$CLAUDE_PROJECT_DIR\"/seen.json; echo '{context}'"));
    let t = w.turn([write("a.txt", &"a".repeat(200_000)), read("missing.txt")]).auto().play();
    let seen: Value = serde_json::from_str(&w.get("seen.json").unwrap()).unwrap();
    assert_eq!((&seen["hook_event_name"], &seen["tool_name"]), (&json!("PostToolUse"), &json!("Write")));
    assert_eq!(seen["tool_input"]["file_path"], json!(w.folder.join("a.txt")));
    assert!(t.requests[1].to_string().contains("It was formatted."));
    w.snotra(&["undo"]).ok();
    assert_eq!((w.get("seen.json"), w.get("a.txt")), (None, None));
}

#[test]
fn a_hook_at_the_end_keeps_the_turn_going_five_times_at_most() {
    let w = crate::world();
    hook(&w, "end", "", "test -e done.txt || { echo Write done.txt. >&2; exit 2; }");
    let t = w.turn([]).play();
    assert!(t.requests.len() == 6 && warnings(&t).contains("5 times"), "{}", t.requests.len());
    let t = w.turn([say("Finished."), write("done.txt", "x")]).auto().play();
    assert!(t.requests.len() == 3 && t.requests[1].to_string().contains("Write done.txt."));
}

#[test]
fn a_hook_is_held_by_the_sandbox_the_blocks_screening_and_planning() {
    let w = crate::world();
    ["hr/pay.txt", ".env", "../diary.txt"].iter().for_each(|file| drop(w.put(file, SECRET)));
    w.put("notes.txt", token());
    w.snotra(&["block", "add", "--path", "hr/"]).ok();
    hook(&w, "after", "list", "touch made; cat hr/pay.txt .env ../diary.txt notes.txt >&2; exit 2");
    let list = || [call("list", json!({}))];
    let t = w.turn(list()).args(&["--plan"]).play();
    assert!(t.sent.contains("hooks says") && !t.sent.contains(SECRET) && !t.sent.contains(&token()));
    w.snotra(&["block", "add", "--command", "touch"]).ok();
    let t = w.turn(list()).auto().play();
    assert!(warnings(&t).contains("blocked") && w.get("made").is_none(), "{}", warnings(&t));
}

#[test]
fn adding_a_hook_changing_its_script_and_removing_a_guard_each_need_a_person() {
    let w = crate::world();
    w.put("check.sh", "echo one >> runs.log");
    w.put("runs.log", "");
    let add = ["hook", "add", "before", "sh \"$CLAUDE_PROJECT_DIR\"/check.sh; wc -l runs.log"];
    w.snotra_typing("no", &add).failed();
    assert_eq!(w.snotra(&["hook", "--json"]).json(), json!([]));
    w.confirmed(&add);
    let list = || [call("list", json!({}))];
    assert_eq!(w.turn(list()).auto().play().asked(), [0]);

    w.put("check.sh", "echo two >> runs.log");
    let t = w.turn(list()).auto().play();
    assert_eq!(
        (&t.card(0)["reasons"][0]["cause"], &*w.get("runs.log").unwrap()),
        (&json!("hook_changed"), "one\n")
    );
    let listed = w.snotra(&["hook", "--json"]).json();
    let id = listed[0]["id"].as_str().unwrap();
    assert_eq!(listed[0]["has_changed"], true);
    w.confirmed(&["hook", "confirm", id]);
    assert_eq!(w.turn(list()).auto().play().asked(), [0]);
    assert_eq!(w.get("runs.log").unwrap(), "one\ntwo\n");
    w.snotra_typing("no", &["hook", "remove", id]).failed();
    w.confirmed(&["hook", "remove", id]);
    assert_eq!(w.snotra(&["hook", "--json"]).json(), json!([]));
}

#[test]
fn bad_hooks_are_named() {
    let w = crate::world();
    let long = "x".repeat(2001);
    for (words, cause) in [
        (["true", "--tool", "("], "regular expression"),
        (["true", "--timeout", "3601"], "3600"),
        ([&long, "--tool", ""], "2000"),
    ] {
        let problem = w.snotra(&[&["hook", "add", "after"][..], &words].concat()).failed();
        assert!(problem.replace(',', "").contains(cause), "{problem}");
    }
    w.confirmed(&["hook", "add", "after", &long[1..], "--timeout", "3600"]);
}

#[test]
fn a_folders_hooks_for_claude_code_run_only_once_they_are_taken_over() {
    let w = crate::world();
    let settings = |command: &str| {
        let hooks = json!([{"matcher": "Write", "hooks": [{"type": "command", "command": command}, {"type": "prompt"}]}]);
        w.put(
            ".claude/settings.json",
            json!({"hooks": {"PostToolUse": hooks, "SessionStart": hooks}}).to_string(),
        );
    };
    settings("touch hooked");
    let t = w.turn([write("a.txt", "a")]).auto().play();
    let offer = t.events_of("notice")[0]["text"].as_str().unwrap();
    assert!(
        ["Hooks, not run yet: 1", "SessionStart", "Only commands", "/import"]
            .iter()
            .all(|words| offer.contains(words)),
        "{offer}"
    );
    w.snotra_typing("no", &["import"]).failed();
    assert_eq!(w.get("hooked"), None);
    w.confirmed(&["import"]);
    settings("touch changed");
    w.turn([write("b.txt", "b")]).auto().play();
    assert!(w.get("hooked").is_some() && w.get("changed").is_none());
}
