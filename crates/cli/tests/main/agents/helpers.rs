//! Helpers, their definitions, and calls that run side by side.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use testkit::*;

use super::{SECRET, delegate, token, tools_in};

fn as_agent(agent: &str) -> Step {
    call("delegate", json!({"task": "Check it.", "agent": agent}))
}

#[test]
fn a_helper_starts_afresh_under_the_chats_rules_and_returns_only_its_answer() {
    let w = crate::world();
    w.put("hr/pay.txt", SECRET);
    w.put("notes.txt", "plain notes");
    w.snotra(&["block", "add", "--path", "hr/"]).ok();
    let steps =
        [delegate("Read it all."), together([read("hr/pay.txt"), read("notes.txt")]), say("They are short.")];
    let t = w.turn(steps).prompt("My own words.").play();
    let (of_helper, last) = (t.requests[2].to_string(), t.requests[3].to_string());
    assert!(
        !t.sent.contains(SECRET) && of_helper.contains("plain notes") && !of_helper.contains("My own words")
    );
    assert!(last.contains("They are short.") && !last.contains("plain notes"));
    for tool in ["delegate", "ask_user", "todo", "remember"] {
        assert!(t.offered().contains(&tool) && !tools_in(&t.requests[1]).contains(&tool), "{tool}");
    }
    let said: String = t.events_of("text").iter().map(|event| event["text"].as_str().unwrap()).collect();
    assert_eq!(said, "Done.");
    assert_eq!(t.events_of("usage").last().unwrap()["usage"]["input"], 4.0 * 120.0);

    // Its steps stay with the chat, and its context stays out of it.
    let export = w.snotra(&["chats", "export", &t.chat]).ok();
    assert!(export.contains("- Helper: Read it all.\n  - Read hr/pay.txt"), "{export}");
    assert!(!w.turn([]).resume(&t.chat).play().sent.contains("plain notes"));
}

#[test]
fn its_cards_say_who_asks_and_its_grants_and_changes_are_the_chats() {
    let w = crate::world();
    let steps = [
        delegate("Write a."),
        write("a.txt", "a"),
        delegate("Deeper."),
        say("Written."),
        write("a.txt", "b"),
    ];
    let t = w.turn(steps).answer("chat").play();
    assert_eq!(t.asked(), [0, 1, 0, 0, 0]);
    let started = &t.events_of("step_started")[0]["step"];
    assert_eq!(t.card(1)["helper"], json!({"call": started["call"], "title": "Helper: Write a."}));
    assert!(t.results[2].contains("no such tool"), "{}", t.results[2]);
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get("a.txt"), None);
}

#[test]
fn what_a_helper_is_given_marks_the_chat_and_its_answer_is_screened() {
    let w = crate::world();
    w.put(".env", SECRET);
    let fetch = call("fetch_url", json!({"url": "https://example.invalid/"}));
    let t = w.turn([delegate("Look."), read(".env"), say(&format!("It is {}.", token())), fetch]);
    let t = t.answer_with(|step, _| if step == 1 { "once" } else { "deny" }).play();
    assert!(!t.requests[3].to_string().contains(&token()));
    assert!(t.card(3)["reasons"].to_string().contains("marked"), "{}", t.card(3));
}

#[test]
fn helpers_work_side_by_side_and_their_answers_keep_their_order() {
    let (w, arrived) = (crate::world(), Arc::new(AtomicUsize::new(0)));
    let meet = Step::raw(move |http| {
        arrived.fetch_add(1, Ordering::SeqCst);
        wait_until("all three ask at once", || arrived.load(Ordering::SeqCst) == 3);
        let task = text_of(&http.request.json()["messages"][1]);
        say(&format!("did {task}")).answer(http);
    });
    let t =
        w.turn([together(["one", "two", "three"].map(delegate)), meet.clone(), meet.clone(), meet]).play();
    assert_eq!(t.results[3], "did one\ndid two\ndid three");
}

#[test]
fn reads_run_side_by_side_but_not_past_a_change() {
    let w = crate::world();
    w.put("a.txt", "first");
    w.put("b.txt", "second");
    let calls = [read("a.txt"), read("b.txt"), write("a.txt", "third"), read("a.txt")];
    let t = w.turn([together(calls)]).auto().play();
    let steps = t.events.iter().filter_map(|event| event["type"].as_str()?.strip_prefix("step_"));
    let expected =
        ["started", "started", "finished", "finished", "started", "finished", "started", "finished"];
    assert_eq!(Vec::from_iter(steps), expected);
    let at = |word| t.results[0].find(word).unwrap();
    assert!(at("first") < at("second") && at("second") < t.results[0].rfind("third").unwrap());
}

#[test]
fn reads_that_run_side_by_side_are_shown_in_the_order_of_their_calls() {
    let w = crate::world();
    let names = Vec::from_iter((0..40).map(|number| format!("{number}.txt")));
    for (number, name) in names.iter().enumerate() {
        w.put(name, "A line.\n".repeat([100_000, 1][number % 2]));
    }
    let t = w.turn([together(names.iter().map(read))]).play();
    for kind in ["step_started", "step_finished"] {
        let shown = t.events_of(kind).into_iter().map(|event| event["step"]["reads"][0].as_str().unwrap());
        assert_eq!(Vec::from_iter(shown), names, "{kind}");
    }
}

#[test]
fn a_stop_ends_a_helper_and_its_failure_does_not_end_the_turn() {
    let w = crate::world();
    let t = w.turn([delegate("Write."), write("a.txt", "a")]).answer("");
    let stop_at_card = |event: &Value, input: &Input| {
        if event["type"] == "card" {
            input.cancel();
        }
    };
    let t = t.on_event(stop_at_card).try_play();
    assert_eq!((&t.events_of("turn_finished")[0]["end"], t.requests.len()), (&json!("stopped"), 2));
    assert_eq!(w.get("a.txt"), None);

    let refuse = Step::raw(|http| http.json(400, &json!({"error": {"message": "out of order"}})));
    let t = w.turn([delegate("Write."), refuse]).play();
    assert!(t.results[1].contains("The helper failed") && t.results[1].contains("out of order"));
}

#[test]
fn a_file_that_a_helper_has_changed_is_not_overwritten_from_memory() {
    let w = crate::world();
    w.put("a.txt", "one");
    let steps = [
        read("a.txt"),
        delegate("Add."),
        edit("a.txt", "one", "one two"),
        say("Added."),
        write("a.txt", "1"),
    ];
    w.turn(steps).auto().play();
    assert_eq!(w.get("a.txt").unwrap(), "one two");
}

#[test]
fn a_definition_narrows_the_tools_and_chooses_a_model_of_the_same_server() {
    let w = crate::world();
    let header = "description: Use when: asked to check\r\ntools: Read, Grep\r\nmodel: compat/small";
    w.put(".claude/agents/checker.md", format!("---\r\n{header}\r\n---\r\nCount the commas."));
    w.put(w.home.join(".agents/agents/far.md"), "---\nmodel: openai/gpt-5\n---\nGo far.");
    let steps =
        [as_agent("checker"), write("a.txt", "a"), say("Fine."), as_agent("far"), say("Far."), as_agent("x")];
    let t = w.turn(steps).auto().play();
    assert!(t.requests[0].to_string().contains("- checker: Use when: asked to check"));
    assert_eq!(tools_in(&t.requests[1]), ["read_file", "search"]);
    assert!(t.requests[1].to_string().contains("Count the commas.") && w.get("a.txt").is_none());
    let models = Vec::from_iter(t.requests.iter().map(|request| request["model"].as_str().unwrap()));
    assert_eq!(models[..5], ["scripted", "small", "small", "scripted", "scripted"]);
    assert!(
        t.events_of("notice").iter().any(|notice| notice["text"].as_str().unwrap().contains("openai/gpt-5"))
    );
    assert!(t.results[5].contains("no such agent"));
}

#[test]
fn a_definition_that_is_blocked_leads_outside_or_holds_a_secret_is_left_out() {
    let w = crate::world();
    w.put(".claude/agents/blocked.md", SECRET);
    w.put(".claude/agents/token.md", token());
    w.put("../diary.txt", SECRET);
    w.sh("ln -s ../../../diary.txt .claude/agents/link.md");
    w.snotra(&["block", "add", "--path", "blocked.md"]).ok();
    let t = w.turn([]).play();
    assert!(!t.sent.contains(SECRET) && !t.sent.contains(&token()));
    let warnings = t.events_of("notice").into_iter().filter(|notice| notice["level"] == "warning");
    assert_eq!(warnings.count(), 3);
}
