//! Requests that a provider would refuse, if they were sent as the chat has them.

use models::{Answer, Call, CallResult, Image, Message, Options};
use protocol::models::{Provider, Reasoning};
use serde_json::{Value, json};

use crate::{Pair, ask};

async fn sent(provider: Provider, model: &str, options: Options, messages: &[Message]) -> Value {
    let pair = Pair::new(provider, |http| http.json(400, &json!({})));
    ask(&pair.model(model, options), messages).await.unwrap_err();
    pair.last_request().json()
}

fn step(tool: &str, images: Vec<Image>) -> [Message; 2] {
    let calls = vec![Call { tool: tool.into(), arguments: Some(json!({})) }];
    let result = CallResult { text: "Done.".into(), images, failed: false };
    [Message::Answer(Answer { calls, ..Answer::default() }), Message::Result(result)]
}

fn image(base64: String) -> Vec<Image> {
    vec![Image { media_type: "image/png".into(), base64 }]
}

#[tokio::test]
async fn a_claude_that_is_newer_than_the_table_gets_room_and_keeps_its_reasoning() {
    let off = Options { reasoning: Some(Reasoning::Off), ..Options::default() };
    let request = sent(Provider::Anthropic, "claude-opus-9", off, &[Message::user("Hi")]).await;
    assert_eq!((&request["max_tokens"], &request["thinking"]), (&json!(64_000), &Value::Null));
}

#[tokio::test]
async fn only_a_model_that_reasons_is_asked_for_encrypted_reasoning() {
    for (model, includes) in [("gpt-4.1", false), ("gpt-5", true)] {
        let request = sent(Provider::OpenAi, model, Options::default(), &[Message::user("Hi")]).await;
        assert_eq!((request["include"].is_array(), &request["store"]), (includes, &json!(false)));
    }
}

#[tokio::test]
async fn mistral_gets_no_users_message_right_after_a_result() {
    let (user, picture) = (|| [Message::user("Go on")], image("AAAA".into()));
    let messages = [&user()[..], &step("list", Vec::new()), &user(), &step("read_file", picture)].concat();
    let request = sent(Provider::Compat, "Devstral-Small", Options::default(), &messages).await;
    let roles = Vec::from_iter(
        request["messages"].as_array().unwrap().iter().map(|one| one["role"].as_str().unwrap()),
    );
    assert_eq!(roles.join(" "), "system user assistant tool assistant user assistant tool assistant user");
}

#[tokio::test]
async fn a_made_up_tool_name_is_sent_back_as_a_plain_one() {
    let messages = [&[Message::user("Hi")][..], &step("list<|channel|>", Vec::new())].concat();
    let request = sent(Provider::OpenAi, "gpt-5", Options::default(), &messages).await;
    assert!(request.to_string().contains(r#""list__channel__""#), "{request}");
}

#[tokio::test]
async fn the_oldest_images_make_room_for_the_latest() {
    let steps = ["A", "B", "C"].map(|letter| step("read_file", image(letter.repeat(8 << 20))));
    let messages = [vec![Message::user("Hi")], steps.concat()].concat();
    let request = sent(Provider::Anthropic, "claude-opus-9", Options::default(), &messages).await.to_string();
    assert_eq!(["AAAA", "BBBB", "CCCC"].map(|data| request.contains(data)), [false, true, true]);
}
