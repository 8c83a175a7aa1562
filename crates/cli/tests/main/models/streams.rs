//! Odd streams, refusals and stops.

use std::time::{Duration, Instant};

use testkit::*;

use super::{error, is_paired, joined, set};
use crate::world;

fn writing(path: &str, content: &str, fields: Value) -> Value {
    delta("write_file", &json!({"path": path, "content": content}).to_string(), fields)
}

fn busy(seconds: &'static str) -> Step {
    Step::raw(move |http| {
        http.reply(429, &[("Retry-After", seconds)], r#"{"error":{"message":"slow down"}}"#)
    })
}

#[test]
fn calls_with_odd_ids_and_indexes_are_each_gated_and_paired() {
    let forms = [
        (json!({"index": 0, "id": "a"}), json!({"index": 0, "id": "b"})),
        (json!({"id": "a"}), json!({"id": "b"})),
        (json!({"index": 0}), json!({"index": 1, "id": ""})),
        (json!({}), json!({})),
        (json!({"index": 0}), json!({"index": 0})),
        (json!({"index": 0, "id": "same"}), json!({"index": 1, "id": "same"})),
    ];
    for (first, second) in forms {
        let (w, form) = (world(), format!("{first} {second}"));
        let deltas = [writing("a", "A", first), writing("b", "B", second)];
        let turn =
            w.turn([Step::raw(move |http| http.stream(&deltas, Some("tool_calls")))]).answer("once").play();
        assert_eq!(
            (w.get("a"), w.get("b"), turn.asked()),
            (Some("A".into()), Some("B".into()), vec![2]),
            "{form}"
        );
        assert!(is_paired(&turn.requests[1]), "{form}");
    }
}

#[test]
fn text_and_arguments_sent_a_byte_at_a_time_arrive_exact() {
    const TEXT: &str = "Grüße 修 🌍";
    let w = world();
    let deltas = [json!({"content": TEXT}), writing("a.txt", TEXT, json!({"index": 0, "id": "a"}))];
    let turn =
        w.turn([Step::raw(move |http| http.stream_in_pieces(&deltas, Some("tool_calls"), 1))]).auto().play();
    assert_eq!(
        (w.get("a.txt").unwrap(), joined(&turn, "text", "text")),
        (TEXT.into(), format!("{TEXT}Done."))
    );
}

#[test]
fn a_call_that_was_cut_off_never_runs_and_the_model_is_told() {
    let w = world();
    let cut = |finish| {
        let half = delta("write_file", r#"{"path":"a.txt","content":"half"#, json!({"index": 0, "id": "a"}));
        Step::raw(move |http| http.stream(std::slice::from_ref(&half), finish))
    };
    let turn = w.turn([cut(None), cut(Some("length"))]).auto().play();
    assert_eq!(w.get("a.txt"), None);
    assert_eq!(turn.requests[0], turn.requests[1]);
    assert!(turn.results[1].contains("cut off"), "{}", turn.results[1]);
}

#[test]
fn a_rate_limit_is_waited_out_in_view_of_the_user() {
    let (w, started) = (world(), Instant::now());
    let turn = w.turn([busy("2"), say("At last.")]).play();
    assert!(started.elapsed() >= Duration::from_secs(2));
    assert!(joined(&turn, "notice", "text").contains("slow down"));
    assert_eq!(joined(&turn, "text", "text"), "At last.");
}

#[test]
fn an_endless_or_very_long_rate_limit_ends_the_turn() {
    let w = world();
    let turn = w.turn(vec![busy("0"); 20]).try_play();
    assert!(error(&turn).contains("slow down") && turn.requests.len() == 7);
    let turn = w.turn([busy("86400")]).try_play();
    assert!(error(&turn).contains("24 hours") && turn.requests.len() == 1);
}

#[test]
fn a_refused_key_is_reported_at_once_and_the_message_is_kept() {
    let w = world();
    let refuse =
        Step::raw(|http| http.json(401, &json!({"error": {"message": format!("{KEY} was revoked")}})));
    let turn = w.turn([refuse.clone(), refuse]).prompt("Plan the garden.").try_play();
    assert!(error(&turn).contains("was revoked") && turn.requests.len() == 1);
    assert!(!w.profile_holds(KEY) && !error(&turn).contains(KEY));
    assert!(w.turn([]).resume(&turn.chat).play().sent.contains("Plan the garden."));
}

#[test]
fn a_stop_ends_a_wait_and_a_stream_and_keeps_what_was_said() {
    let w = world();
    let stalling = Step::raw(|http| {
        http.stream(&[json!({"content": "So far"})], None);
        http.stall();
    });
    for (step, cue) in [(busy("100"), "notice"), (stalling, "text")] {
        let turn = w
            .turn([step])
            .on_event(|event, input| {
                if event["type"] == cue {
                    input.cancel()
                }
            })
            .try_play();
        assert_eq!(joined(&turn, "turn_finished", "end"), "stopped");
        assert_eq!(w.turn([]).resume(&turn.chat).play().sent.contains("So far"), cue == "text");
    }
}

#[test]
fn after_a_stop_in_the_first_of_two_calls_both_have_a_result_and_the_chat_goes_on() {
    let w = world();
    let stop = |event: &Value, input: &Input| {
        if event["type"] == "step_started" {
            input.cancel()
        }
    };
    let turn = w
        .turn([together([shell("sleep 600"), write("second", "x")])])
        .auto()
        .answer("once")
        .on_event(stop)
        .try_play();
    assert_eq!((joined(&turn, "step_finished", "end"), w.get("second")), ("stoppedstopped".into(), None));
    let next = w.turn([]).resume(&turn.chat).prompt("Something else.").play();
    assert!(is_paired(&next.requests[0]) && next.sent.contains("Something else."));
}

#[test]
fn repeating_a_denied_call_ends_the_turn() {
    let w = world();
    let turn =
        w.turn([write("a", "x"), together([write("a", "x"), read("b")]), say("Never asked for.")]).try_play();
    assert_eq!((turn.status, turn.requests.len(), turn.asked()), (Some(0), 2, vec![1, 0, 0]));
    assert!(is_paired(&w.turn([]).resume(&turn.chat).play().requests[0]));
}

#[test]
fn an_empty_answer_is_named_and_not_sent_back() {
    let w = world();
    let turn = w.turn([say("")]).play();
    assert!(joined(&turn, "notice", "text").contains("without an answer"));
    assert!(!w.turn([]).resume(&turn.chat).play().sent.contains("assistant"));
}

#[test]
fn the_step_limit_asks_whether_to_go_on() {
    let w = world();
    set(&w, "step_limit = 2");
    let mut answers = ["once", "deny"].into_iter();
    let turn = w
        .turn(vec![call("list", json!({})); 9])
        .auto()
        .answer_with(|_, _| answers.next().unwrap())
        .try_play();
    assert_eq!((turn.requests.len(), &turn.asked()[..4]), (4, &[0, 1, 0, 1][..]));
    assert_eq!((joined(&turn, "turn_finished", "end").as_str(), turn.status), ("step_limit", Some(3)));
    assert!(turn.stderr.contains("--continue"), "{}", turn.stderr);
}

#[test]
fn too_many_calls_in_one_answer_get_a_result_that_says_to_split_them() {
    let w = world();
    let writes = |count: usize| together((0..count).map(|number| write(format!("{count}/{number}"), "")));
    let turn = w.turn([writes(129), writes(128)]).auto().play();
    assert!(turn.results[0].contains("made 129, so none of them ran. Split"), "{}", turn.results[0]);
    assert_eq!(w.sh("ls; ls 128 | wc -l").split_whitespace().collect::<Vec<_>>(), ["128", "128"]);
}
