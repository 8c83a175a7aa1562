//! Staying within the model's window.

use testkit::*;

use super::{error, is_paired, joined, set};
use crate::world;

const SECRET: &str = "quince-otter-4417";

fn too_long() -> Step {
    Step::raw(|http| {
        http.json(400, &json!({"error": {"message": "too long", "code": "context_length_exceeded"}}))
    })
}

fn with_window(tokens: u32) -> World {
    let w = world();
    set(&w, &format!("step_limit = 0\n[models.\"compat/scripted\"]\ncontext_size = {tokens}"));
    w
}

/// An answer with many words, which trimming cannot shorten.
fn wordy(number: usize) -> Step {
    together([say(&format!("Thought {number}. {}", "And so on. ".repeat(400))), call("list", json!({}))])
}

fn size(request: &Value) -> usize {
    request.to_string().len()
}

#[test]
fn results_stay_across_turns_and_each_request_extends_the_last() {
    let w = world();
    w.put("notes.txt", "buy twine");
    let first = w.turn([read("notes.txt")]).play();
    let second = w.turn([]).resume(&first.chat).play();
    let (before, after) = (&first.requests[1], &second.requests[0]);
    assert!(after["messages"].as_array().unwrap().starts_with(before["messages"].as_array().unwrap()));
    assert!(before["tools"] == after["tools"] && second.sent.contains("buy twine"));
}

#[test]
fn a_request_that_is_refused_as_too_long_shrinks_and_the_chat_goes_on() {
    let w = world();
    let parts =
        ["a", "b", "c", "d"].map(|name| read(w.put(name, format!("a line of {name}\n").repeat(1500))));
    let turn = w.turn(parts.into_iter().chain([too_long()])).play();
    assert!(size(&turn.requests[5]) < size(&turn.requests[4]) * 2 / 3 && is_paired(&turn.requests[5]));
    assert_eq!(turn.results[3], turn.results[4], "the latest result is whole");
    assert!(joined(&turn, "notice", "text").contains("make room"));
    let resumed = w.turn([]).resume(&turn.chat).play();
    let sent = |request: &Value| request["messages"].as_array().unwrap().clone();
    assert!(sent(&resumed.requests[0]).starts_with(&sent(&turn.requests[5])));
}

#[test]
fn a_message_that_can_never_fit_fails_its_turn_but_not_the_chat() {
    let w = world();
    let turn = w.turn([too_long()]).prompt(&"word ".repeat(20_000)).try_play();
    assert!(error(&turn).contains("too long for this model") && turn.requests.len() == 1);
    let steps = [too_long()].into_iter().chain((0..6).map(wordy));
    let next = w.turn(steps).resume(&turn.chat).prompt("Never mind.").play();
    assert_eq!(joined(&next, "notice", "text").matches("sees a summary").count(), 1);
    assert!(size(&next.requests[1]) < 20_000 && next.requests[1].to_string().contains("Never mind."));
}

#[test]
fn large_results_level_off_below_the_window() {
    let w = with_window(32_000);
    w.put("log.txt", "a line of a long log, and some more words\n".repeat(2500));
    let turn = w.turn(vec![read("log.txt"); 25]).play();
    assert!(turn.requests.iter().skip(1).all(|request| size(request) < 32_000 * 4 && is_paired(request)));
    assert!(
        turn.results.iter().all(|result| result.starts_with(&turn.results[0])),
        "each result is seen whole once"
    );
}

#[test]
fn one_result_that_is_larger_than_the_window_is_cut() {
    let w = with_window(6000);
    w.put("log.txt", "Grüße, a line of a long log\n".repeat(2500));
    let turn = w.turn([read("log.txt")]).play();
    assert!(size(&turn.requests[1]) < 6000 * 4 && turn.results[0].contains("left out to make room"));
}

#[test]
fn a_long_chat_is_summarised_visibly_and_keeps_its_task_and_all_its_entries() {
    let w = with_window(8000);
    let turn = w.turn((0..16).map(wordy)).prompt("Count the apples.").play();
    assert!(turn.requests.iter().skip(1).all(|request| size(request) < 8000 * 4 && is_paired(request)));
    assert!(joined(&turn, "notice", "text").matches("sees a summary").count() >= 2);
    let summaries = w.model.server.requests().into_iter().map(|request| request.json());
    let first = summaries.into_iter().find(|body| body.is_object() && body.get("tools").is_none()).unwrap();
    assert!(first.to_string().contains("Thought 0."));

    // With room to spare, the next request shows what was stored, and not one more summary.
    set(&w, "");
    let resumed = w.turn([]).resume(&turn.chat).play();
    for request in [turn.requests.last().unwrap(), &resumed.requests[0]].map(Value::to_string) {
        assert!(["Summary.", "Count the apples.", "Thought 15."].iter().all(|text| request.contains(text)));
        assert!(!request.contains("Thought 0."));
    }
    assert!(w.snotra(&["chats", "export", &turn.chat]).ok().contains("Thought 0."));
}

#[test]
fn the_mark_of_sensitive_data_outlasts_a_summary_and_a_restart() {
    let w = with_window(8000);
    w.put(".env", format!("DB={SECRET}\n"));
    let turn = w.turn([read(".env")].into_iter().chain((0..8).map(wordy))).answer("once").play();
    assert!(turn.sent.contains(SECRET) && !turn.requests.last().unwrap().to_string().contains(SECRET));
    assert!(w.turn([]).resume(&turn.chat).play().other_cards.is_empty());

    let other = Model::start();
    let moved = |choice| {
        w.turn([]).model("compat/scripted", &other.base_url()).resume(&turn.chat).answer(choice).try_play()
    };
    for _ in 0..2 {
        assert_eq!(moved("deny").other_cards[0]["classes"], json!(["sensitive"]));
        assert!(other.server.requests().is_empty());
    }
    assert_eq!((moved("once").status, other.asked()), (Some(0), 1));
    assert!(moved("deny").other_cards.is_empty());
}

#[test]
fn a_chat_without_sensitive_data_moves_unasked() {
    let (w, other) = (world(), Model::start());
    let turn = w.turn([say("Hello there.")]).play();
    let moved = w.turn([]).model("compat/other", &other.base_url()).resume(&turn.chat).play();
    assert!(moved.other_cards.is_empty() && other.sent().contains("Hello there."));
}
