//! What single providers and servers do differently. Each test says where that can be read.

use std::sync::atomic::{AtomicUsize, Ordering};

use models::{Answer, Call, CallResult, Failure, Message, Model, Options, Progress, Request, Table};
use protocol::models::{Provider, Reasoning};
use serde_json::{Value, json};
use testkit::{Step, call, delta, say};

use crate::{Pair, ask};

/// A server that gives this refusal to every request that `objects`, and otherwise answers.
fn strict(status: u16, refusal: Value, objects: fn(&Value) -> bool) -> Pair {
    Pair::compat(move |http| match objects(&http.request.json()) {
        true => http.json(status, &refusal),
        false => say("Fine.").answer(http),
    })
}

/// Asks twice, and checks that only the very first request was refused.
async fn is_mended_for_good(pair: &Pair, options: Options, messages: &[Message]) -> bool {
    let model = pair.model("m", options);
    ask(&model, messages).await.is_ok()
        && ask(&model, messages).await.is_ok()
        && pair.far.requests().len() == 3
}

fn in_turn(steps: Vec<Step>) -> Pair {
    let asked = AtomicUsize::new(0);
    Pair::compat(move |http| steps[asked.fetch_add(1, Ordering::Relaxed).min(steps.len() - 1)].answer(http))
}

fn stopped_turn() -> Vec<Message> {
    let calls = vec![Call { tool: "list".into(), arguments: Some(json!({})) }];
    let (answer, result) = (Answer { calls, ..Answer::default() }, CallResult::default());
    vec![
        Message::user("Hi"),
        Message::Answer(answer),
        Message::Result(result),
        Message::user("A"),
        Message::user("B"),
    ]
}

/// The first wording is that of `mistral-common`'s validator, which Mistral's API and vLLM use. The second is a
/// chat template's, which llama.cpp passes on as a fault of its own.
#[tokio::test]
async fn a_server_that_insists_on_the_order_of_roles_gets_it_whatever_its_model_is_called() {
    let objects = |request: &Value| {
        let roles = Vec::from_iter(request["messages"].as_array().unwrap().iter().map(|one| &one["role"]));
        roles.windows(2).any(|pair| pair[1] == "user" && (pair[0] == "tool" || pair[0] == "user"))
    };
    for (status, words) in
        [(400, "Unexpected role 'user' after role 'tool'"), (500, "Conversation roles must alternate")]
    {
        let pair = strict(status, json!({"object": "error", "message": words}), objects);
        assert!(is_mended_for_good(&pair, Options::default(), &stopped_turn()).await, "{words}");
        assert_eq!(pair.last_request().json()["messages"][5]["content"], "A\n\nB");
    }
}

/// `ChatCompletionStreamRequest` in Mistral's Python client (3.14) has no `stream_options`. The refusal is quoted in
/// github.com/dnakov/anon-kode/issues/53.
#[tokio::test]
async fn stream_options_are_left_out_where_they_are_refused() {
    let detail = json!([{"type": "extra_forbidden", "loc": ["body", "stream_options", "include_usage"]}]);
    let refusal = json!({"object": "error", "message": {"detail": detail}});
    let pair = strict(422, refusal, |request| request.get("stream_options").is_some());
    assert!(is_mended_for_good(&pair, Options::default(), &[Message::user("Hi")]).await);
}

/// Which levels a model takes differs from model to model: see `reasoning_effort` in Groq's Python client (1.7) and
/// in xAI's (1.21).
#[tokio::test]
async fn a_level_of_reasoning_is_left_out_where_it_is_refused() {
    for refusal in [
        json!({"error": {"message": "`reasoning_effort` must be one of `none` or `default`"}}),
        json!({"code": "INVALID_ARGUMENT", "error": "Model grok-x does not support parameter reasoningEffort."}),
    ] {
        let pair = strict(400, refusal, |request| request.get("reasoning_effort").is_some());
        let options = Options { reasoning: Some(Reasoning::High), ..Options::default() };
        assert!(is_mended_for_good(&pair, options, &[Message::user("Hi")]).await);
    }
}

/// `rig-core` 0.44 records that DeepSeek and Kimi want the field on every answer (`Quirks::reasoning_field`).
/// Mistral's refusal of it is quoted in github.com/charmbracelet/crush/issues/1590.
#[tokio::test]
async fn earlier_reasoning_goes_back_as_the_server_wants_it() {
    let refusal =
        json!({"error": {"message": "The `reasoning_content` in the thinking mode must be passed back"}});
    let pair = strict(400, refusal, |request| request["messages"][2].get("reasoning_content").is_none());
    assert!(is_mended_for_good(&pair, Options::default(), &stopped_turn()).await);

    let pair = Pair::compat(|http| match http.request.json()["messages"][2].get("reasoning_content") {
        Some(_) => {
            http.json(422, &json!({"detail": [{"loc": ["body", "messages", 2, "reasoning_content"]}]}))
        }
        None => http.stream(&[json!({"reasoning_content": "Hm."}), json!({"content": "Yes."})], Some("stop")),
    });
    let model = pair.model("m", Options::default());
    let first = Message::Answer(ask(&model, &[Message::user("Hi")]).await.unwrap());
    ask(&model, &[Message::user("Hi"), first, Message::user("Sure?")]).await.unwrap();
    assert_eq!(pair.far.requests().len(), 3);
}

#[tokio::test]
async fn a_refusal_that_no_change_mends_is_reported() {
    let pair = strict(400, json!({"error": {"message": "Bad stream_options"}}), |_| true);
    assert_eq!((pair.ask().await.unwrap_err().failure, pair.far.requests().len()), (Failure::Rejected, 2));
}

/// See `Reasoning.summary` in OpenAI's Python client (3.77), `ThinkingConfigAdaptiveParam.display` in Anthropic's
/// (2.25) and `ThinkingConfig.include_thoughts` in Google's (3.12).
#[tokio::test]
async fn reasoning_is_asked_for_in_a_form_that_can_be_shown() {
    for (provider, model, place, wish) in [
        (Provider::OpenAi, "gpt-5.5", "/reasoning/summary", json!("auto")),
        (Provider::Anthropic, "claude-opus-5", "/thinking/display", json!("summarized")),
        (Provider::Gemini, "gemini-2.5-pro", "/generationConfig/thinkingConfig/includeThoughts", json!(true)),
    ] {
        for (level, expected) in [(Reasoning::Low, Some(&wish)), (Reasoning::Off, None)] {
            let pair = Pair::new(provider, |http| http.json(400, &json!({})));
            let options = Options { reasoning: Some(level), ..Options::default() };
            ask(&pair.model(model, options), &[Message::user("Hi")]).await.unwrap_err();
            assert_eq!(pair.last_request().json().pointer(place), expected, "{model}");
        }
    }
    let refusal =
        json!({"error": {"message": "Your organization must be verified to generate reasoning summaries."}});
    let pair = Pair::new(Provider::OpenAi, move |http| http.json(400, &refusal));
    pair.ask().await.unwrap_err();
    let asked =
        Vec::from_iter(pair.far.requests().iter().map(|request| request.json()["reasoning"].is_object()));
    assert_eq!(asked, [true, false]);
}

/// See `1_developer/2_rest/list.md` in github.com/lmstudio-ai/docs.
#[tokio::test]
async fn lm_studios_window_is_the_one_that_the_model_was_loaded_with() {
    let pair = Pair::compat(|http| {
        let loaded = json!([{"id": "gemma", "config": {"context_length": 4096}}]);
        let own = json!({"models": [{"key": "gemma", "loaded_instances": loaded, "max_context_length": 262_144},
                                    {"key": "other", "loaded_instances": [], "max_context_length": 8192}]});
        let usual = json!({"data": [{"id": "gemma"}, {"id": "other"}]});
        http.json(200, if http.request.path == "/api/v1/models" { &own } else { &usual });
    });
    assert_eq!(pair.model("gemma", Options::default()).context_size().await, Some(4096));
    assert_eq!(pair.model("other", Options::default()).context_size().await, Some(8192));
}

/// Google names the quota in a `google.rpc.QuotaFailure`. The ids are as its users have logged them.
#[tokio::test]
async fn geminis_quota_is_waited_for_by_the_minute_but_not_by_the_day() {
    for (period, failure, requests) in [("Day", Failure::DailyQuota, 1), ("Minute", Failure::RateLimited, 7)]
    {
        let quota = json!({"violations": [{"quotaId": format!("GenerateRequestsPer{period}PerProjectPerModel-FreeTier")}]});
        let error = json!({"error": {"code": 429, "message": "Quota exceeded", "details": [quota, {"retryDelay": "0s"}]}});
        let pair = Pair::new(Provider::Gemini, move |http| http.json(429, &error));
        assert_eq!((pair.ask().await.unwrap_err().failure, pair.far.requests().len()), (failure, requests));
    }
}

/// DeepSeek's own reasons to end an answer early. The first is in `FinishReason` of the `ds-api` crate (0.10).
#[tokio::test]
async fn an_answer_that_deepseek_aborts_is_asked_for_again() {
    for reason in ["insufficient_system_resource", "aborted"] {
        let half = Step::raw(move |http| http.stream(&[json!({"content": "Half"})], Some(reason)));
        assert_eq!(in_turn(vec![half, say("Whole.")]).ask().await.unwrap().text, "Whole.");
    }
}

/// Mistral's `ThinkChunk` and OpenRouter's `reasoning_details`, as `rig-core` 0.44 reads and returns them.
#[tokio::test]
async fn reasoning_in_parts_or_signed_pieces_is_shown_and_goes_back_whole() {
    let thinking = |text| json!({"type": "thinking", "thinking": [{"type": "text", "text": text}]});
    let detail =
        |text, signature| json!({"type": "reasoning.text", "index": 0, "text": text, "signature": signature});
    let parts = [json!({"content": [thinking("H")]}), json!({"content": [thinking("m.")]})];
    let pieces = [("H", ""), ("m.", "U0lH")]
        .map(|(text, signature)| json!({"reasoning": text, "reasoning_details": [detail(text, signature)]}));
    for (deltas, place, expected) in
        [(parts, "/content/0", thinking("Hm.")), (pieces, "/reasoning_details/0", detail("Hm.", "U0lH"))]
    {
        let deltas = [&deltas[..], &[json!({"content": "Yes."})]].concat();
        let pair = Pair::compat(move |http| http.stream(&deltas, Some("stop")));
        let model = pair.model("m", Options::default());
        let answer = ask(&model, &[Message::user("Hi")]).await.unwrap();
        assert_eq!((&*answer.reasoning, &*answer.text), ("Hm.", "Yes."));
        ask(&model, &[Message::user("Hi"), Message::Answer(answer), Message::user("Sure?")]).await.unwrap();
        assert_eq!(pair.last_request().json()["messages"][2].pointer(place), Some(&expected));
    }
}

#[tokio::test]
async fn a_server_that_does_not_stream_is_understood() {
    let mut message = delta("list", r#"{"depth":1}"#, json!({"id": "a"}));
    message["content"] = "Here.".into();
    let whole = json!({"choices": [{"message": message}], "usage": {"prompt_tokens": 7, "total_tokens": 9, "cost": 0.5}});
    let answer = Pair::compat(move |http| http.reply(200, &[], format!("{whole:#}"))).ask().await.unwrap();
    assert_eq!((&*answer.text, &answer.calls[0].arguments), ("Here.", &Some(json!({"depth": 1}))));
    assert_eq!((answer.usage.input, answer.usage.output, answer.usage.cost), (7, 2, Some(0.5)));
}

#[tokio::test]
async fn inline_reasoning_is_kept_apart_from_the_answer() {
    let pieces = ["<th", "ink>Hm.</", "think>\n\nYes."].map(|text| json!({"content": text}));
    let (pair, mut shown) = (Pair::compat(move |http| http.stream(&pieces, Some("stop"))), String::new());
    let mut listener = |progress: Progress<'_>| {
        if let Progress::Text(text) = progress {
            shown += text;
        }
    };
    let request = Request { system: "", messages: &[Message::user("Hi")], tools: &[] };
    let answer = pair.model("m", Options::default()).answer(request, &mut listener).await.unwrap();
    assert_eq!([shown, answer.text, answer.reasoning], ["Yes.", "Yes.", "Hm."]);
}

#[tokio::test]
async fn reasoning_that_lacks_its_opening_tag_is_kept_apart_too_and_no_answer_is_lost_to_it() {
    let quoted = "It ends in:\n```\n</think>\n```";
    let pair = in_turn(["Hm.\n</think>\n\nOne.", "Ah.</think>\nTwo.", "Three.", quoted].map(say).into());
    let (model, mut answers) = (pair.model("m", Options::default()), Vec::new());
    for _ in 0..4 {
        let mut shown = String::new();
        let mut listener = |progress: Progress<'_>| {
            if let Progress::Text(text) = progress {
                shown += text;
            }
        };
        let request = Request { system: "", messages: &[Message::user("Hi")], tools: &[] };
        let stored = model.answer(request, &mut listener).await.unwrap().text;
        answers.push([shown, stored]);
    }
    // While the first one arrives, nothing tells yet that it is reasoning.
    assert_eq!(answers, [["Hm.\n</think>\n\nOne.", "One."], ["Two."; 2], ["Three."; 2], [quoted; 2]]);
}

#[tokio::test]
async fn a_call_that_is_written_as_text_is_asked_for_again_and_never_taken_as_one() {
    let as_text = say(r#"<tool_call>{"name": "read_file", "arguments": {"path": "a"}}</tool_call>"#);
    let pair = in_turn(vec![as_text.clone(), call("read_file", json!({"path": "b"}))]);
    assert_eq!(pair.ask().await.unwrap().calls[0].arguments, Some(json!({"path": "b"})));
    assert!(pair.last_request().json().to_string().contains("nothing ran"));
    let pair = in_turn(vec![as_text]);
    assert_eq!((pair.ask().await.unwrap_err().failure, pair.far.requests().len()), (Failure::CallAsText, 3));
}

#[tokio::test]
async fn a_new_model_has_its_window_from_the_table_but_no_list_price_at_a_gateway() {
    let options =
        Options { published: Table::newest(None).find("openai", "gpt-6.3-astra"), ..Options::default() };
    let pair = in_turn(vec![say("Hello.")]);
    let model = pair.model("gpt-6.3-astra", options);
    assert!(model.context_size().await > Some(200_000));
    assert_eq!(ask(&model, &[Message::user("Hi")]).await.unwrap().usage.cost, None);
}

#[tokio::test]
async fn the_newest_model_is_listed_first() {
    let openai = json!({"data": [{"id": "old", "created": 1}, {"id": "new", "created": 2}]});
    let gemini = json!({"models": [{"name": "models/gemini-2.5-pro"}, {"name": "models/gemini-3.1-pro"}]});
    for (provider, list, first) in
        [(Provider::OpenAi, openai, "new"), (Provider::Gemini, gemini, "gemini-3.1-pro")]
    {
        let models = Pair::new(provider, move |http| http.json(200, &list)).near.models().await.unwrap();
        assert_eq!(models[0].name, first);
    }
}
