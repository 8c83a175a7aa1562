//! Models and servers that misbehave.

use models::{Ending, Failure};
use serde_json::{Value, json};
use testkit::{Exchange, delta};

use crate::Pair;

async fn is_too_large(handler: impl Fn(&mut Exchange) + Send + Sync + 'static) -> bool {
    let pair = Pair::compat(handler);
    pair.ask().await.is_err_and(|error| error.failure == Failure::TooLarge) && pair.far.requests().len() == 1
}

fn call(arguments: &str) -> Value {
    delta("read_file", arguments, json!({"index": 0, "id": "a"}))
}

#[tokio::test]
async fn an_endless_answer_is_stopped() {
    let frame = format!("data: {}\n\n", json!({"choices": [{"delta": {"content": "again ".repeat(600)}}]}));
    for endless in [frame, "a line without an end ".repeat(3000)] {
        let handler = move |http: &mut Exchange| {
            http.begin("text/event-stream");
            while http.chunk(&endless) {}
        };
        assert!(is_too_large(handler).await);
    }
}

#[tokio::test]
async fn ten_megabytes_of_arguments_are_refused() {
    let arguments = json!({"path": "x".repeat(10 << 20)}).to_string();
    assert!(is_too_large(move |http| http.stream(&[call(&arguments)], Some("tool_calls"))).await);
}

#[tokio::test]
async fn more_than_2048_calls_are_refused() {
    for (count, is_refused) in [(2048, false), (2049, true)] {
        let calls = Vec::from_iter((0..count).map(|index| delta("list", "{}", json!({"index": index}))));
        assert_eq!(is_too_large(move |http| http.stream(&calls, Some("tool_calls"))).await, is_refused);
    }
}

#[tokio::test]
async fn deep_arguments_are_refused_in_pieces_and_at_once() {
    let pieces = [vec![call(r#"{"path":"#)], vec![call(r#"["]",["]","#); 100]].concat();
    assert!(is_too_large(move |http| http.stream(&pieces, Some("tool_calls"))).await);
    let deep = call(&format!(r#"{{"path":{}"#, "[".repeat(20_000)));
    let whole = json!({"choices": [{"delta": deep, "finish_reason": "tool_calls"}]});
    assert!(is_too_large(move |http| http.events(std::slice::from_ref(&whole))).await);
}

#[tokio::test]
async fn brackets_inside_a_string_are_no_depth() {
    let arguments = json!({"path": "\u{1b}[0m \"[{\\".repeat(2000)});
    let text = arguments.to_string();
    let answer = Pair::compat(move |http| http.stream(&[call(&text)], Some("tool_calls"))).ask().await;
    assert_eq!(answer.unwrap().calls[0].arguments, Some(arguments));
}

#[tokio::test]
async fn arguments_that_were_cut_off_are_not_completed() {
    for (arguments, finish) in
        [(r#"{"path":"no"#, "tool_calls"), (r#"{"path":"no"#, "length"), ("", "length"), ("[1]", "stop")]
    {
        let answer =
            Pair::compat(move |http| http.stream(&[call(arguments)], Some(finish))).ask().await.unwrap();
        assert_eq!(answer.calls[0].arguments, None, "{arguments} {finish}");
        assert_eq!(answer.ending == Ending::CutOff, finish == "length");
    }
}

#[tokio::test]
async fn an_unknown_or_missing_finish_reason_loses_nothing() {
    let pair = Pair::compat(|http| http.stream(&[json!({"content": "Here."})], Some("all_done")));
    assert_eq!(pair.ask().await.unwrap().text, "Here.");
    let pair = Pair::compat(|http| {
        http.stream(&[call("{}")], None);
        http.chunk("data: [DONE]\n\n");
    });
    assert_eq!(pair.ask().await.unwrap().calls[0].arguments, Some(json!({})));
}

#[tokio::test]
async fn calls_without_ids_at_one_index_are_told_apart_but_a_repeated_name_is_no_call() {
    let piece = |function: Value| json!({"tool_calls": [{"index": 0, "function": function}]});
    let pieces = [
        json!({"name": "read_file", "arguments": r#"{"path":"}"#}),
        json!({"name": "read_file", "arguments": r#""}"#}),
        json!({"name": "list", "arguments": ""}),
        json!({"arguments": r#"{"depth""#}),
        json!({"arguments": ":2}"}),
        json!({"name": "list", "arguments": ""}),
    ];
    let answer =
        Pair::compat(move |http| http.stream(&pieces.clone().map(piece), Some("tool_calls"))).ask().await;
    let calls =
        Vec::from_iter(answer.unwrap().calls.into_iter().map(|call| json!([call.tool, call.arguments])));
    assert_eq!(calls, [json!(["read_file", {"path": "}"}]), json!(["list", {"depth": 2}])]);
}
