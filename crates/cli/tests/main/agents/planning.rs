//! Planning, questions and the list of steps.

use testkit::*;

use super::{delegate, noting, tools_in};

fn propose(plan: &str) -> Step {
    call("propose_plan", json!({ "plan": plan }))
}

#[test]
fn planning_looks_and_changes_nothing_even_in_auto() {
    let w = crate::world();
    w.put("notes.txt", "plain notes\n");
    let steps = [
        shell(
            "cat notes.txt; rm notes.txt; echo x > new.txt; mkdir made; chmod 600 notes.txt; touch -c -d 2001-01-01 notes.txt",
        ),
        write("a.txt", "a"),
        edit("notes.txt", "plain", "odd"),
        call("delete_file", json!({"path": "notes.txt"})),
        call("move_file", json!({"from": "notes.txt", "to": "b.txt"})),
        call("shell", json!({"command": "rm notes.txt", "write": ["."]})),
        call("shell", json!({"command": "rm notes.txt", "unsandboxed": true})),
        call("shell", json!({"command": "true", "connect": [5432]})),
        call("remember", json!({"text": "Be brief."})),
    ];
    let before = w.sh("ls -lA --full-time; cat notes.txt");
    let t = w.turn(steps).auto().args(&["--plan"]).answer("once").play();
    assert_eq!(w.sh("ls -lA --full-time; cat notes.txt"), before);
    assert!(t.results[0].contains("plain notes"), "{}", t.results[0]);
    assert!(t.results[1..].iter().all(|result| result.contains("accepted your plan")), "{:?}", t.results);
    assert!(t.events_of("card").is_empty());
    assert!(t.offered().contains(&"propose_plan") && !t.offered().contains(&"write_file"));
}

#[test]
fn planning_binds_an_allowed_command_a_helper_and_a_folder_without_a_sandbox() {
    let w = crate::world();
    w.put("notes.txt", "plain notes\n");
    let steps =
        [shell("rm notes.txt"), delegate("Tidy up."), shell("rm notes.txt"), write("a.txt", "a"), say("No.")];
    let t = w.turn(steps).args(&["--plan"]).answer("once").play();
    assert_eq!(t.asked(), [1, 0, 1, 0, 0]);
    w.confirmed(&["permissions", "sandbox", "off"]);
    let t = w.turn([shell("rm notes.txt")]).auto().args(&["--plan"]).play();
    assert!(t.results[0].contains("accepted your plan"), "{}", t.results[0]);
    assert!(w.get("notes.txt").is_some() && w.get("a.txt").is_none());
}

#[test]
fn an_accepted_plan_is_carried_out_in_the_chats_mode() {
    let w = crate::world();
    let t = w.turn([propose("1. Write a.txt"), write("a.txt", "a")]).args(&["--plan"]).answer("once").play();
    assert_eq!(t.card(0)["preview"], json!([{"type": "plan", "text": "1. Write a.txt"}]));
    assert_eq!((t.asked(), w.get("a.txt")), (vec![1, 1], Some("a".into())));
    assert!(
        tools_in(&t.requests[1]).contains(&"write_file")
            && !tools_in(&t.requests[1]).contains(&"propose_plan")
    );
    assert!(
        t.requests[0].to_string().contains("# Planning") && !t.requests[1].to_string().contains("# Planning")
    );
    assert_eq!(t.events_of("chat_changed").last().unwrap()["info"]["planning"], false);
    assert!(w.turn([]).resume(&t.chat).play().offered().contains(&"write_file"));
}

#[test]
fn an_edited_plan_takes_the_place_of_the_proposed_one() {
    let w = crate::world();
    let t = noting(w.turn([propose("Delete all")]).args(&["--plan"]), "once", "Only list them").play();
    assert!(
        t.results[0].contains("Only list them") && !t.results[0].contains("Delete all"),
        "{}",
        t.results[0]
    );
}

#[test]
fn after_a_declined_plan_the_chat_goes_on_planning_also_in_the_next_run() {
    let w = crate::world();
    let turn = w.turn([propose("Delete all"), write("a.txt", "a")]).auto().args(&["--plan"]);
    let t = noting(turn, "deny", "Too much").play();
    assert!(t.results[0].contains("Too much"));
    w.turn([write("a.txt", "a")]).auto().resume(&t.chat).play();
    assert_eq!(w.get("a.txt"), None);
}

#[test]
fn a_pipe_gets_the_plan_and_nothing_is_carried_out() {
    let w = crate::world();
    w.model.play([propose("1. Write a.txt"), write("a.txt", "a")]);
    let url = w.model.base_url();
    let run = ["run", "--plan", "--mode", "auto", "--model", "compat/scripted", "--base-url", &url, "Go."];
    assert!(w.snotra(&run).ok().starts_with("1. Write a.txt\n"));
    assert_eq!(w.get("a.txt"), None);
}

#[test]
fn a_question_waits_like_a_card_in_every_mode() {
    let w = crate::world();
    let ask = || call("ask_user", json!({"question": "Which year?", "options": ["2025", "2026"]}));
    for mode in ["auto", "smart", "ask"] {
        let t = noting(w.turn([ask()]).mode(mode), "once", "The last three").play();
        let question = json!([{"type": "question", "text": "Which year?", "options": ["2025", "2026"]}]);
        assert_eq!((&t.card(0)["preview"], &t.card(0)["choices"]), (&question, &json!(["once", "deny"])));
        assert_eq!((t.asked(), &*t.results[0]), (vec![1], "The user answers: The last three"));
    }
    assert!(w.turn([ask()]).closed_input().play().results[0].contains("is not there"));
}

#[test]
fn a_question_has_at_most_nine_options_and_a_list_fifty_steps() {
    let w = crate::world();
    let ask = |count| call("ask_user", json!({"question": "Which?", "options": vec!["This"; count]}));
    let list = |count| call("todo", json!({"steps": vec!["Look"; count]}));
    let t = w.turn([ask(9), ask(10), list(50), list(51)]).play();
    assert_eq!(t.asked(), [1, 0, 0, 0]);
    assert!(
        t.results[1].contains("at most 9") && t.results[2] == "Shown." && t.results[3].contains("at most 50")
    );
}

#[test]
fn the_list_of_steps_comes_with_its_call_however_it_is_spelt() {
    let w = crate::world();
    let ours = json!({"steps": ["[x] Read", "- [>] Write\u{1b}", "Check"]});
    let theirs = json!({"todos": [
        {"content": "Read", "status": "completed", "activeForm": "Reading"},
        {"content": "Write\u{1b}", "status": "in_progress"},
        {"content": "Check", "status": "pending"},
    ]});
    let t = w.turn([call("todo", ours), call("todo", theirs)]).play();
    let steps = Vec::from_iter(t.events_of("step_finished").into_iter().map(|event| &event["step"]));
    assert_eq!(steps[0]["title"], "Steps: 1 of 3 done");
    assert_eq!(steps[0]["todo"][2], json!({"text": "Check", "status": "open"}));
    assert_eq!(steps[0]["todo"], steps[1]["todo"]);
    assert!(!steps[0]["todo"][1]["text"].as_str().unwrap().contains('\u{1b}'));
}
