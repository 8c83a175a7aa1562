//! What is retried, what is not, and where a key goes.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use models::{Failure, Image, Message, Options};
use protocol::models::Provider;
use serde_json::json;
use testkit::say;

use crate::{KEY, Pair, ask};

#[tokio::test]
async fn a_refused_key_is_neither_retried_nor_repeated_in_the_error() {
    let pair =
        Pair::compat(|http| http.json(401, &json!({"error": {"message": format!("{KEY} is revoked")}})));
    let error = pair.ask().await.unwrap_err();
    assert_eq!((error.failure, error.detail.as_str()), (Failure::KeyRefused, "… is revoked"));
    assert_eq!(pair.far.requests().len(), 1);
}

#[tokio::test]
async fn no_provider_follows_a_redirect() {
    let elsewhere = testkit::Server::start(|http| say("Caught.").answer(http));
    for provider in Provider::ALL {
        let target = elsewhere.url("/v1");
        let pair = Pair::new(provider, move |http| http.reply(307, &[("Location", &target)], ""));
        assert_eq!(pair.ask().await.unwrap_err().failure, Failure::Redirected, "{provider}");
        assert_eq!(pair.near.models().await.unwrap_err().failure, Failure::Redirected, "{provider}");
    }
    assert!(elsewhere.requests().is_empty());
}

#[tokio::test]
async fn an_endless_rate_limit_is_given_up_on() {
    let pair = Pair::compat(|http| http.reply(429, &[("Retry-After", "0")], "{}"));
    assert_eq!(pair.ask().await.unwrap_err().failure, Failure::RateLimited);
    assert_eq!(pair.far.requests().len(), 7);
}

#[tokio::test]
async fn a_long_wait_is_reported_at_once() {
    let pair = Pair::compat(|http| http.reply(429, &[("Retry-After", "86400")], "{}"));
    let error = pair.ask().await.unwrap_err();
    assert_eq!((error.retry_after, pair.far.requests().len()), (Some(Duration::from_secs(86_400)), 1));
    assert!(error.to_string().contains(" 24 "), "{error}");
}

#[tokio::test]
async fn an_overload_in_mid_stream_is_retried_and_what_came_before_is_void() {
    let attempts = AtomicUsize::new(0);
    let pair = Pair::compat(move |http| match attempts.fetch_add(1, Ordering::Relaxed) {
        0 => http.events(&[
            json!({"choices": [{"index": 0, "delta": {"content": "Half"}}]}),
            json!({"error": {"type": "overloaded_error", "message": "Overloaded"}}),
        ]),
        _ => say("Whole.").answer(http),
    });
    assert_eq!(pair.ask().await.unwrap().text, "Whole.");
}

#[tokio::test]
async fn a_filtered_answer_is_declined() {
    let pair = Pair::compat(|http| http.stream(&[json!({"content": "Well"})], Some("content_filter")));
    assert_eq!(pair.ask().await.unwrap_err().failure, Failure::Declined);
    let pair = Pair::new(Provider::Gemini, |http| {
        http.events(&[json!({"promptFeedback": {"blockReason": "SAFETY"}})])
    });
    assert_eq!(pair.ask().await.unwrap_err().failure, Failure::Declined);
}

#[tokio::test]
async fn a_web_page_is_no_answer() {
    let pair = Pair::compat(|http| http.reply(200, &[("Content-Type", "text/html")], "<h1>Sign in</h1>"));
    assert_eq!(pair.ask().await.unwrap_err().failure, Failure::Unreadable);
    assert_eq!(pair.near.models().await.unwrap_err().failure, Failure::Unreadable);
}

#[tokio::test]
async fn a_rejected_image_is_left_out_from_then_on_and_a_new_one_is_tried() {
    let pair = Pair::compat(|http| match http.request.json().to_string().contains("QkFE") {
        true => http.json(400, &json!({"error": {"message": "Could not process image"}})),
        false => say("Fine.").answer(http),
    });
    let model = pair.model("m", Options::default());
    let messages = ["QkFE", "R09PRA=="].map(|base64| Message::User {
        text: "Look.".into(),
        images: vec![Image { media_type: "image/png".into(), base64: base64.into() }],
    });
    ask(&model, &messages[..1]).await.unwrap();
    ask(&model, &messages).await.unwrap();
    let last = pair.last_request().json().to_string();
    assert!(pair.far.requests().len() == 3 && last.contains("R09PRA==") && last.contains("left out"));
}

#[tokio::test]
async fn reasoning_whose_signature_is_rejected_is_left_out() {
    let pair = Pair::compat(|http| match http.request.json().to_string().contains("Pondering") {
        true => http.json(400, &json!({"error": {"message": "Invalid `signature` in `thinking` block."}})),
        false => http
            .stream(&[json!({"reasoning_content": "Pondering."}), json!({"content": "Yes."})], Some("stop")),
    });
    let model = pair.model("m", Options::default());
    let first = ask(&model, &[Message::user("Well?")]).await.unwrap();
    ask(&model, &[Message::user("Well?"), Message::Answer(first), Message::user("Sure?")]).await.unwrap();
    assert!(pair.far.requests().len() == 3 && pair.last_request().json().to_string().contains("Yes."));
}

#[tokio::test]
async fn an_answer_that_gemini_gives_up_on_is_a_failure() {
    let pair = Pair::new(Provider::Gemini, |http| {
        let content = json!({"role": "model", "parts": [{"text": "I will"}]});
        http.events(&[json!({"candidates": [{"content": content, "finishReason": "RECITATION"}]})]);
    });
    assert_eq!(pair.ask().await.unwrap_err().failure, Failure::Declined);
}

#[tokio::test]
async fn our_own_words_in_a_failed_response_do_not_name_its_cause() {
    let pair = Pair::new(Provider::OpenAi, |http| {
        let error = json!({"code": "invalid_prompt", "message": "No."});
        let response =
            json!({"status": "failed", "instructions": "Mind the credit balance.", "error": error});
        http.events(&[json!({"type": "response.failed", "sequence_number": 0, "response": response})]);
    });
    assert_eq!(pair.ask().await.unwrap_err().failure, Failure::Rejected);
}
