//! What is stored of a chat, and what never is.

use testkit::*;

use super::{error, is_paired, set};
use crate::world;

#[test]
fn a_kill_at_any_step_loses_nothing_that_was_finished() {
    let w = world();
    let old = w.turn([say("From last year.")]).play().chat;
    w.sh("find $SNOTRA_HOME -exec touch -t 202001010000 {} +");
    let steps = || {
        (0..30).map(|number| together([say(&format!("Step {number}.")), call("list", json!({})), read("a")]))
    };
    for deadly in [1, 4, 9, 16] {
        let mut finished = 0;
        let kill = |event: &Value, input: &Input| {
            finished += usize::from(event["type"] == "step_finished");
            if event["type"] == "step_finished" && finished == deadly {
                input.kill();
            }
        };
        let killed = w.turn(steps().chain([Step::raw(Exchange::stall)])).on_event(kill).try_play();
        assert_eq!(killed.status, cfg!(windows).then_some(1));

        let resumed = w.turn([]).resume(killed.events_of("turn_started")[0]["chat"].as_str().unwrap()).play();
        let sent = |request: &Value| request["messages"].as_array().unwrap().clone();
        assert!(sent(&resumed.requests[0]).starts_with(&sent(killed.requests.last().unwrap())));
        assert!(is_paired(&resumed.requests[0]));
    }
    assert!(w.turn([]).resume(&old).play().sent.contains("From last year."));
}

#[test]
fn a_call_that_a_kill_left_open_gets_a_result() {
    let w = world();
    let kill = |event: &Value, input: &Input| {
        if event["type"] == "card" {
            input.kill();
        }
    };
    w.turn([write("a", "x")]).answer("").on_event(kill).try_play();
    let resumed = w.turn([]).args(&["--continue"]).play();
    assert!(is_paired(&resumed.requests[0]) && resumed.sent.contains("may or may not have run"));
    assert_eq!(w.get("a"), None);
}

#[test]
fn a_provider_key_is_not_stored_from_a_message_an_answer_or_a_call() {
    let w = world();
    let thinking = Step::raw(|http| {
        let call = delta("list", "{}", json!({"index": 0, "id": KEY}));
        http.stream(&[json!({"reasoning_content": "Hm."}), call], Some("tool_calls"));
    });
    let steps =
        [together([say(&format!("It is {KEY}.")), write("key.txt", KEY)]), call(KEY, json!({})), thinking];
    let turn = w.turn(steps).prompt(&format!("{KEY} is mine.")).auto().play();
    assert!(turn.results[0].contains("provider keys") && w.get("key.txt").is_none());
    assert!(!w.profile_holds(KEY) && !turn.sent.contains(KEY));
    assert!(w.turn([]).resume(&turn.chat).play().sent.contains("[provider key] is mine."));
}

#[test]
fn a_chat_comes_back_stricter_but_never_looser_than_its_folder() {
    let w = world();
    w.put("notes.txt", "");
    let auto = w.turn([write("a", "x")]).auto().play();
    assert_eq!(w.turn([write("b", "x")]).resume(&auto.chat).play().asked(), [1]);
    let ask = w.turn([]).mode("ask").play();
    assert_eq!(w.turn([read("notes.txt")]).resume(&ask.chat).play().asked(), [1]);
}

#[test]
fn a_chat_is_refused_in_another_folder_and_while_another_process_works_in_it() {
    let w = world();
    let chat = w.turn([]).play().chat;
    w.put("inner/file", "");
    assert!(
        error(&w.turn([]).resume(&chat).args(&["-C", "inner"]).try_play()).contains("belongs to the folder")
    );
    assert!(error(&w.turn([]).resume("0000").try_play()).contains("no chat 0000"));

    let intrude = |event: &Value, _: &Input| {
        if event["type"] == "card" {
            let url = w.model.base_url();
            let refusal = w.snotra(&["run", "--base-url", &url, "--resume", &chat, "Me too."]).failed();
            assert!(refusal.contains("Another Snotra"), "{refusal}");
        }
    };
    assert_eq!(w.turn([write("a", "x")]).resume(&chat).on_event(intrude).play().asked(), [1]);
}

#[test]
fn tokens_add_up_over_restarts_and_a_cost_needs_a_price_for_all_of_them() {
    let w = world();
    let usage = |turn: &Played| turn.events_of("usage").pop().unwrap()["usage"].clone();
    let unpriced = w.turn([]).play();
    assert_eq!(usage(&unpriced)["cost"], Value::Null);

    set(&w, "[models.\"compat/scripted\"]\nprice = { input = 1000, output = 1000 }");
    let priced = w.turn([]).play();
    let again = usage(&w.turn([]).resume(&priced.chat).play());
    assert_eq!([&again["input"], &again["output"], &again["cost"]], [240.0, 60.0, 0.3]);
    assert_eq!(usage(&w.turn([]).resume(&unpriced.chat).play())["cost"], Value::Null);
}
