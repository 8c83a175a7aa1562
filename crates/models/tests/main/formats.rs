//! What each provider is sent.

use models::{CallResult, Image, Message, Model, Options};
use protocol::models::{Price, Provider, Reasoning};
use serde_json::{Value, json};
use testkit::{Exchange, delta, say};

use crate::{KEY, Pair, ask};

/// Knows Ollama's question about a model, and rejects the rest: these tests look at the request only.
fn listen(http: &mut Exchange) {
    let details = json!({"capabilities": ["completion", "tools", "vision", "thinking"],
                         "model_info": {"general.architecture": "x", "x.context_length": 262_144}});
    if http.request.path == "/api/show" { http.json(200, &details) } else { http.json(400, &json!({})) }
}

async fn sent(provider: Provider, model: &str, options: Options, messages: &[Message]) -> testkit::Request {
    let pair = Pair::new(provider, listen);
    ask(&pair.model(model, options), messages).await.unwrap_err();
    pair.last_request()
}

async fn body(provider: Provider, model: &str, reasoning: Option<Reasoning>) -> Value {
    sent(provider, model, Options { reasoning, ..Options::default() }, &[Message::user("Hello")]).await.json()
}

#[tokio::test]
async fn the_key_goes_in_its_header_and_nowhere_else() {
    let cases = [
        (Provider::OpenAi, "/v1/responses", "authorization"),
        (Provider::Anthropic, "/v1/messages", "x-api-key"),
        (Provider::Gemini, "/v1/v1beta/models/m:streamGenerateContent?alt=sse", "x-goog-api-key"),
        (Provider::Ollama, "/api/chat", "authorization"),
        (Provider::Compat, "/v1/chat/completions", "authorization"),
    ];
    for (provider, path, header) in cases {
        let request = sent(provider, "m", Options::default(), &[Message::user("Hello")]).await;
        let secret = |(name, value): &&(String, String)| {
            value.contains(KEY) || name.ends_with("key") || name == "authorization"
        };
        let with_key: Vec<_> = request.headers.iter().filter(secret).map(|(name, _)| name).collect();
        assert_eq!((request.path.as_str(), with_key), (path, vec![&header.to_owned()]));
        assert!(request.header(header).unwrap().ends_with(KEY));
        assert_eq!(request.header("x-team"), Some("blue"));
    }
}

#[tokio::test]
async fn openai_stores_nothing_and_takes_schemas_as_they_are() {
    let body = body(Provider::OpenAi, "gpt-5", Some(Reasoning::Low)).await;
    assert_eq!((&body["store"], &body["tools"][0]["strict"]), (&json!(false), &json!(false)));
    assert_eq!(
        (&body["include"], &body["reasoning"]["effort"]),
        (&json!(["reasoning.encrypted_content"]), &json!("low"))
    );
}

#[tokio::test]
async fn anthropic_is_asked_to_cache_and_to_think_as_the_model_can() {
    let old = body(Provider::Anthropic, "claude-haiku-4-5", Some(Reasoning::Medium)).await;
    assert_eq!(old["thinking"], json!({"type": "enabled", "budget_tokens": 8192, "display": "summarized"}));
    assert_eq!(old["system"][0]["cache_control"]["type"], "ephemeral");
    assert_eq!(old["messages"][0]["content"][0]["cache_control"]["type"], "ephemeral");
    let unknown = body(Provider::Anthropic, "claude-of-tomorrow", Some(Reasoning::High)).await;
    assert_eq!(
        (&unknown["output_config"]["effort"], &unknown["max_tokens"]),
        (&json!("high"), &json!(64_000))
    );
}

#[tokio::test]
async fn gemini_gets_a_schema_with_references_in_the_field_that_allows_them() {
    let body = body(Provider::Gemini, "gemini-2.5-pro", Some(Reasoning::Low)).await;
    let function = &body["tools"][0]["functionDeclarations"][0];
    assert_eq!(function["parametersJsonSchema"]["properties"]["path"]["$ref"], "#/$defs/path");
    assert_eq!(body["generationConfig"]["thinkingConfig"]["thinkingBudget"], 2048);
}

#[tokio::test]
async fn a_reasoning_level_is_sent_only_where_it_is_wanted_and_understood() {
    assert_eq!(body(Provider::Compat, "m", Some(Reasoning::High)).await["reasoning_effort"], "high");
    assert_eq!(body(Provider::Compat, "m", None).await.get("reasoning_effort"), None);
    assert_eq!(body(Provider::OpenAi, "gpt-4.1", Some(Reasoning::High)).await.get("reasoning"), None);
    assert_eq!(body(Provider::Ollama, "qwen3", Some(Reasoning::High)).await["think"], true);
    assert_eq!(body(Provider::Ollama, "gpt-oss:20b", Some(Reasoning::High)).await["think"], "high");
}

#[tokio::test]
async fn images_from_the_user_and_from_a_tool_reach_every_provider() {
    let image = |base64: &str| vec![Image { media_type: "image/png".into(), base64: base64.into() }];
    let call = models::Call { tool: "read_file".into(), arguments: Some(json!({})) };
    let messages = [
        Message::User { text: String::new(), images: image("VVNFUg==") },
        Message::Answer(models::Answer { calls: vec![call], ..Default::default() }),
        Message::Result(CallResult { images: image("VE9PTA=="), ..Default::default() }),
    ];
    for provider in Provider::ALL {
        let body = sent(provider, "m", Options::default(), &messages).await.json().to_string();
        assert!(body.contains("VVNFUg==") && body.contains("VE9PTA=="), "{provider}: {body}");
    }
}

#[tokio::test]
async fn a_cost_is_stated_only_if_the_price_is_known() {
    let pair = Pair::compat(|http| say("Hello.").answer(http));
    let cost = async |price| {
        let model = pair.model("gpt-5", Options { price, ..Options::default() });
        ask(&model, &[Message::user("Hello")]).await.unwrap().usage.cost
    };
    assert_eq!(cost(None).await, None);
    assert_eq!(cost(Some(Price { input: 1000.0, output: 2000.0, cached: None })).await, Some(0.18));
}

#[tokio::test]
async fn the_context_size_is_the_users_else_the_servers() {
    let size = async |pair: &Pair, name, context_size| {
        pair.model(name, Options { context_size, ..Options::default() }).context_size().await.unwrap_or(0)
    };
    let llama =
        Pair::compat(|http| http.json(200, &json!({"data": [{"id": "file.gguf", "meta": {"n_ctx": 4096}}]})));
    assert_eq!((size(&llama, "any", None).await, size(&llama, "any", Some(9000)).await), (4096, 9000));
    let ollama = Pair::new(Provider::Ollama, listen);
    assert_eq!((size(&ollama, "m", None).await, size(&ollama, "m", Some(1 << 20)).await), (32_768, 262_144));
    assert_eq!(size(&Pair::new(Provider::OpenAi, listen), "gpt-5", None).await, 272_000);
    assert_eq!(size(&Pair::compat(listen), "m", None).await, 0);
}

#[tokio::test]
async fn a_compatible_server_gets_its_ids_and_its_own_fields_back() {
    let signed =
        json!({"index": 1, "id": "second", "extra_content": {"google": {"thought_signature": "U0lH"}}});
    let calls =
        [delta("read_file", "{}", json!({"index": 0, "id": "first"})), delta("read_file", "{}", signed)];
    let pair = Pair::compat(move |http| http.stream(&calls, Some("tool_calls")));
    let model = pair.model("m", Options::default());
    let answer = ask(&model, &[Message::user("Hello")]).await.unwrap();
    let result = Message::Result(CallResult::default());
    ask(&model, &[Message::user("Hello"), Message::Answer(answer), result.clone(), result]).await.unwrap();
    let sent = &pair.last_request().json()["messages"][2]["tool_calls"];
    assert_eq!([&sent[0]["id"], &sent[1]["extra_content"]["google"]["thought_signature"]], ["first", "U0lH"]);
}
