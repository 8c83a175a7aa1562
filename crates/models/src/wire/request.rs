//! Our request as `rig-core`'s.

use std::collections::VecDeque;

use protocol::models::{Provider, Reasoning};
use rig_core::completion::{self, CacheRetention, CompletionRequest, Effort, OnUnsupported, ToolDefinition};
use rig_core::message::{
    self as rig, AssistantContent, AssistantMessage, DocumentSourceKind, ImageMediaType, MimeType, ToolCall,
    ToolFunction, ToolName, ToolResultContent, UserContent,
};
use serde_json::json;

use super::is_openrouter;
use crate::facts::Facts;
use crate::{Answer, CallResult, Image, Message, Remote, Request};

/// Encodes `request` for `remote`.
pub(crate) fn write(remote: &Remote, facts: &Facts, request: Request<'_>) -> CompletionRequest {
    let mut written = CompletionRequest::new("")
        .accept_unknown_finish_reasons(true)
        // A reasoning level is a wish that outlives a change of model, so one without it ignores it.
        .on_unsupported(OnUnsupported::Ignore);
    written.chat_history = history(remote, facts, request);
    written.tools = (request.tools.iter())
        .map(|tool| ToolDefinition::new(name(&tool.name), &tool.description, tool.parameters.clone()))
        .collect();

    let reasoning = remote.options.reasoning;
    match remote.server.provider {
        Provider::OpenAi => written.additional_params = Some(json!({"store": false})),
        Provider::Ollama => {
            // Left alone, Ollama reads a few thousand tokens and silently drops the rest.
            let mut parameters = json!({"num_ctx": facts.context_size, "truncate": false, "shift": false});
            if let Some(reasoning) = reasoning.filter(|_| facts.reasons) {
                parameters["think"] = match reasoning {
                    Reasoning::Off => false.into(),
                    level if remote.model.contains("gpt-oss") => level.name().into(),
                    _ => true.into(),
                };
            }
            written.additional_params = Some(parameters);
            return written;
        }
        Provider::Compat if is_openrouter(&remote.server) => {
            written.options.cache = Some(CacheRetention::Short)
        }
        Provider::Compat => {
            let effort = reasoning.map(|level| if level == Reasoning::Off { "none" } else { level.name() });
            written.additional_params = effort.map(|effort| json!({"reasoning_effort": effort}));
            return written;
        }
        Provider::Anthropic | Provider::Gemini => {}
    }
    written.options.reasoning = reasoning.filter(|_| facts.reasons).map(|level| effort(level, facts));
    written
}

fn effort(level: Reasoning, facts: &Facts) -> completion::Reasoning {
    let (effort, tokens) = match level {
        Reasoning::Off => return completion::Reasoning::Off,
        Reasoning::Low => (Effort::Low, 2048),
        Reasoning::Medium => (Effort::Medium, 8192),
        Reasoning::High => (Effort::High, 24_576),
    };
    if facts.takes_reasoning_budget { completion::Reasoning::Budget { tokens } } else { effort.into() }
}

fn history(remote: &Remote, facts: &Facts, request: Request<'_>) -> Vec<rig::Message> {
    let mut history = vec![rig::Message::system(request.system)];
    let mut unanswered = VecDeque::new();
    for (number, message) in request.messages.iter().enumerate() {
        match message {
            Message::User { text, images } => {
                let text = (!text.trim().is_empty()).then(|| UserContent::text(text));
                let images = images.iter().map(|image| match picture(image, remote, facts) {
                    Some(image) => UserContent::Image(image),
                    None => UserContent::text(UNSEEN_IMAGE),
                });
                history.push(rig::Message::User { content: text.into_iter().chain(images).collect() });
            }
            Message::Answer(answer) => {
                let answer = as_it_came(answer, remote).unwrap_or_else(|| rebuilt(answer, number));
                unanswered = answer.tool_calls().map(|call| call.result(Vec::new())).collect();
                history.push(rig::Message::Assistant(answer));
            }
            Message::Result(result) => history.extend(unanswered.pop_front().map(|empty| {
                let result = rig::ToolResult {
                    content: content(result, remote, facts),
                    is_error: result.failed,
                    ..empty
                };
                rig::Message::User { content: vec![UserContent::ToolResult(result)] }
            })),
        }
    }
    history
}

fn as_it_came(answer: &Answer, remote: &Remote) -> Option<AssistantMessage> {
    let native = answer.native.as_ref().filter(|native| native.made_by == remote.identity)?;
    if remote.rejected.holds(&native.json) { None } else { serde_json::from_str(&native.json).ok() }
}

/// An answer for a model that did not make it: no reasoning, and call ids of our own. Nine letters and
/// digits are the one form of id that every provider accepts.
fn rebuilt(answer: &Answer, number: usize) -> AssistantMessage {
    let text = (!answer.text.is_empty()).then(|| AssistantContent::text(&answer.text));
    let calls = answer.calls.iter().enumerate().map(|(position, call)| {
        let function = ToolFunction::new(name(&call.tool), call.arguments.clone().unwrap_or_default());
        AssistantContent::ToolCall(ToolCall::from_wire(format!("c{number:05}{position:03}"), function))
    });
    AssistantMessage::new(text.into_iter().chain(calls).collect())
}

fn content(result: &CallResult, remote: &Remote, facts: &Facts) -> Vec<ToolResultContent> {
    let text = if result.text.trim().is_empty() { "(no output)" } else { &result.text };
    let images = result.images.iter().map(|image| match picture(image, remote, facts) {
        Some(image) => ToolResultContent::Image(image),
        None => ToolResultContent::text(UNSEEN_IMAGE),
    });
    std::iter::once(ToolResultContent::text(text)).chain(images).collect()
}

const UNSEEN_IMAGE: &str = "[An image was left out: this model cannot take it.]";

fn picture(image: &Image, remote: &Remote, facts: &Facts) -> Option<rig::Image> {
    (facts.sees_images && !remote.rejected.holds(&image.base64)).then(|| rig::Image {
        data: DocumentSourceKind::base64(&image.base64),
        media_type: ImageMediaType::from_mime_type(&image.media_type),
        ..Default::default()
    })
}

fn name(tool: &str) -> ToolName {
    ToolName::new(if tool.is_empty() { "unnamed" } else { tool }).expect("the name is not empty")
}
