//! Lists of models, and Ollama's pull.

use models::{Listed, Pulled};
use protocol::models::Provider;
use serde_json::{Value, json};

use crate::Pair;

async fn names(provider: Provider, list: Value) -> Vec<String> {
    let models = Pair::new(provider, move |http| http.json(200, &list)).near.models().await.unwrap();
    models.into_iter().map(|model| model.name).collect()
}

#[tokio::test]
async fn only_models_that_can_chat_are_listed() {
    let openai = json!({"data": [{"id": "gpt-5"}, {"id": "text-embedding-3-small"}, {"id": "whisper-1"}]});
    assert_eq!(names(Provider::OpenAi, openai).await, ["gpt-5"]);
    let gemini = json!({"models": [
        {"name": "models/gemini-2.5-pro", "supportedGenerationMethods": ["generateContent"]},
        {"name": "models/imagen-4", "supportedGenerationMethods": ["predict"]},
    ]});
    assert_eq!(names(Provider::Gemini, gemini).await, ["gemini-2.5-pro"]);
    assert_eq!(
        names(Provider::Compat, json!({"data": [{"id": "models/own.gguf"}]})).await,
        ["models/own.gguf"]
    );
}

#[tokio::test]
async fn ollama_is_asked_what_each_model_can_do() {
    let pair = Pair::new(Provider::Ollama, |http| {
        let answer = match http.request.json()["model"].as_str() {
            None => json!({"models": [{"name": "plain"}, {"name": "able"}, {"name": "vectors"}]}),
            Some("plain") => json!({"capabilities": ["completion"]}),
            Some("able") => {
                json!({"capabilities": ["completion", "tools"], "parameters": "top_k 20\nnum_ctx   65536"})
            }
            Some(_) => json!({"capabilities": ["embedding"]}),
        };
        http.json(200, &answer);
    });
    let listed =
        |name: &str, size, tools| Listed { name: name.into(), context_size: Some(size), tools: Some(tools) };
    assert_eq!(
        pair.near.models().await.unwrap(),
        [listed("plain", 32_768, false), listed("able", 65_536, true)]
    );
}

#[tokio::test]
async fn a_pull_counts_all_files_and_succeeds_only_if_ollama_says_so() {
    let pull = async |last: &'static str| {
        let pair = Pair::new(Provider::Ollama, move |http| {
            http.begin("application/x-ndjson");
            http.chunk("{\"digest\":\"a\",\"total\":90,\"completed\":90}\n{\"digest\":\"b\",\"total\":10}\n");
            http.chunk(last);
        });
        let mut progress = Vec::new();
        let ended = pair.near.pull("m", |pulled| progress.push(pulled)).await;
        assert_eq!(progress, [Pulled { bytes: 90, total: 90 }, Pulled { bytes: 90, total: 100 }]);
        ended.map_err(|error| error.detail)
    };
    assert_eq!(pull(r#"{"status":"success"}"#).await, Ok(()));
    assert_eq!(pull(r#"{"error":"no space left"}"#).await, Err("no space left".into()));
    assert_eq!(pull("").await, Err(String::new()));
}
