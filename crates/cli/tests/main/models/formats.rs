//! Turns in the formats of OpenAI, Anthropic, Gemini and Ollama.

use testkit::*;

use super::{error, joined};
use crate::world;

/// Plays `answer`, which reads `notes.txt`, and then `end`. After a restart the same model must get `signed`
/// back as it was, and another model or server none of it.
fn assert_signed_parts_return(provider: &str, answer: Vec<Value>, end: Vec<Value>, signed: Value) {
    let w = world();
    w.put("notes.txt", "buy twine");
    let serve = |answer: Vec<Value>, end: Vec<Value>| {
        Server::start(move |http| {
            let has_read = http.request.json().to_string().contains("buy twine");
            http.events(if has_read { &end } else { &answer });
        })
    };
    let (server, twin) = (serve(answer, end.clone()), serve(end.clone(), end));
    let turn = |name: &str, server: &Server| w.turn([]).model(&format!("{provider}/{name}"), &server.url(""));
    let last = |server: &Server| server.requests().pop().unwrap().json();

    let first = turn("one", &server).play();
    assert_eq!(joined(&first, "text", "text"), "Twine.");
    assert!(holds(&last(&server), &signed), "{}", last(&server));
    turn("one", &server).resume(&first.chat).play();
    assert!(holds(&last(&server), &signed), "{}", last(&server));

    for (name, server) in [("two", &server), ("one", &twin)] {
        turn(name, server).resume(&first.chat).play();
        let sent = last(server).to_string();
        assert!(
            sent.contains("buy twine") && !sent.contains("U0lH") && !sent.contains("Let me look"),
            "{sent}"
        );
    }
}

/// Whether some list in `value` has the items of `run` next to each other, in their order.
fn holds(value: &Value, run: &Value) -> bool {
    let run_items = run.as_array().unwrap();
    match value {
        Value::Array(items) => {
            items.windows(run_items.len()).any(|window| window == run_items)
                || items.iter().any(|item| holds(item, run))
        }
        Value::Object(fields) => fields.values().any(|field| holds(field, run)),
        _ => false,
    }
}

#[test]
fn anthropics_signed_thinking_goes_back_unchanged_and_in_order_to_that_model_only() {
    let message = |blocks: &[(Value, Vec<Value>)], stop: &str| {
        let mut events =
            vec![json!({"type": "message_start", "message": {"id": "m", "usage": {"input_tokens": 9}}})];
        for (index, (block, deltas)) in blocks.iter().enumerate() {
            events.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
            events.extend(
                deltas
                    .iter()
                    .map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})),
            );
            events.push(json!({"type": "content_block_stop", "index": index}));
        }
        events.push(
            json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 3}}),
        );
        [events, vec![json!({"type": "message_stop"})]].concat()
    };
    let thinking = vec![
        json!({"type": "thinking_delta", "thinking": "Let me look."}),
        json!({"type": "signature_delta", "signature": "U0lHMQ=="}),
    ];
    let redacted = json!({"type": "redacted_thinking", "data": "U0lHMg=="});
    let call = |input| json!({"type": "tool_use", "id": "toolu_1", "name": "read_file", "input": input});
    let arguments = json!({"type": "input_json_delta", "partial_json": r#"{"path": "notes.txt"}"#});
    let blocks = [
        (json!({"type": "thinking", "thinking": ""}), thinking),
        (redacted.clone(), vec![]),
        (call(json!({})), vec![arguments]),
    ];
    let text = (json!({"type": "text", "text": ""}), vec![json!({"type": "text_delta", "text": "Twine."})]);
    let signed = json!([
        {"type": "thinking", "thinking": "Let me look.", "signature": "U0lHMQ=="},
        redacted,
        call(json!({"path": "notes.txt"})),
    ]);
    assert_signed_parts_return(
        "anthropic",
        message(&blocks, "tool_use"),
        message(&[text], "end_turn"),
        signed,
    );
}

#[test]
fn geminis_thought_signatures_go_back_unchanged_and_in_order_to_that_model_only() {
    let answer = |parts: &Value| {
        vec![json!({"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]})]
    };
    let signed = json!([
        {"text": "Let me look.", "thought": true},
        {"functionCall": {"name": "read_file", "args": {"path": "notes.txt"}}, "thoughtSignature": "U0lHMQ=="},
        {"functionCall": {"name": "list", "args": {}}},
    ]);
    assert_signed_parts_return("gemini", answer(&signed), answer(&json!([{"text": "Twine."}])), signed);
}

#[test]
fn openais_encrypted_reasoning_goes_back_unchanged_and_in_order_to_that_model_only() {
    let response = |items: &Value| {
        let done =
            |(index, item)| json!({"type": "response.output_item.done", "output_index": index, "item": item});
        let mut events = Vec::from_iter(items.as_array().unwrap().iter().enumerate().map(done));
        events.push(json!({"type": "response.completed", "response": {"id": "r", "status": "completed", "output": items}}));
        events
    };
    let signed = json!([
        {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Let me look."}],
         "encrypted_content": "U0lHMQ=="},
        {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "read_file",
         "arguments": r#"{"path":"notes.txt"}"#},
    ]);
    let text = json!([{"type": "message", "id": "msg_1", "role": "assistant", "content": [{"type": "output_text", "text": "Twine."}]}]);
    assert_signed_parts_return("openai", response(&signed), response(&text), signed);
}

fn ollama(chat: impl Fn(&mut Exchange) + Send + Sync + 'static) -> Server {
    let details = json!({"model_info": {"general.architecture": "qwen3", "qwen3.context_length": 40_960}});
    Server::start(
        move |http| if http.request.path == "/api/show" { http.json(200, &details) } else { chat(http) },
    )
}

#[test]
fn ollama_is_given_a_context_size_and_told_not_to_cut() {
    let w = world();
    let done =
        json!({"message": {"role": "assistant", "content": "Read."}, "done": true, "done_reason": "stop"});
    let server = ollama(move |http| http.json(200, &done));
    let prompt = "word ".repeat(10_000);
    w.turn([]).model("ollama/qwen3", &server.url("")).prompt(&prompt).play();
    let request = server.requests().pop().unwrap().json();
    assert_eq!((&request["options"]["num_ctx"], &request["truncate"]), (&json!(32_768), &json!(false)));
    assert_eq!(request["messages"][1]["content"], prompt);
}

#[test]
fn a_model_without_tools_is_named_as_such() {
    let w = world();
    let server =
        ollama(|http| http.json(400, &json!({"error": "library/small:latest does not support tools"})));
    assert!(
        error(&w.turn([]).model("ollama/small", &server.url("")).try_play()).contains("cannot call tools")
    );
}
