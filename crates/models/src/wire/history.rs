//! Our messages as `rig-core`'s, in a form that the model's server accepts.

use std::collections::VecDeque;

use rig_core::message::{
    self as rig, AssistantContent, AssistantMessage, DocumentSourceKind, ImageMediaType, MimeType, ToolCall,
    ToolFunction, ToolName, ToolResultContent, UserContent,
};

use crate::facts::Facts;
use crate::message::{own_call_id, plain_name};
use crate::pictures::Pictures;
use crate::{Answer, CallResult, Image, Message, Remote, Request};

/// A request's messages, while they are being written.
pub(super) struct History<'a> {
    remote: &'a Remote,
    pictures: Pictures<'a>,
    written: Vec<rig::Message>,
    /// The results that the last answer has yet to get.
    unanswered: VecDeque<rig::ToolResult>,
}

impl<'a> History<'a> {
    pub(super) fn write(remote: &'a Remote, facts: &Facts, request: Request<'_>) -> Vec<rig::Message> {
        let mut history = Self {
            remote,
            pictures: Pictures::new(remote, facts, request.messages),
            written: vec![rig::Message::system(request.system)],
            unanswered: VecDeque::new(),
        };
        for (number, message) in request.messages.iter().enumerate() {
            match message {
                Message::User { text, images } => history.user(text, images),
                Message::Answer(answer) => history.answer(answer, number),
                Message::Result(result) => history.result(result),
            }
        }
        history.written
    }

    fn user(&mut self, text: &str, images: &[Image]) {
        let text = (!text.trim().is_empty()).then(|| UserContent::text(text));
        let images =
            images.iter().map(|image| self.picture(image).map_or_else(UserContent::text, UserContent::Image));
        let content = text.into_iter().chain(images).collect();
        self.written.push(rig::Message::User { content });
    }

    fn answer(&mut self, answer: &Answer, number: usize) {
        let answer = self.as_it_came(answer).unwrap_or_else(|| rebuilt(answer, number));
        self.unanswered = answer.tool_calls().map(|call| call.result(Vec::new())).collect();
        self.written.push(rig::Message::Assistant(answer));
    }

    fn as_it_came(&self, answer: &Answer) -> Option<AssistantMessage> {
        let is_fit = answer.calls.iter().all(|call| plain_name(&call.tool) == call.tool);
        serde_json::from_str(answer.native_for(self.remote).filter(|_| is_fit)?).ok()
    }

    fn result(&mut self, result: &CallResult) {
        let Some(empty) = self.unanswered.pop_front() else { return };
        let mut content = vec![ToolResultContent::text(result.text_for_model())];
        for image in &result.images {
            content.push(self.picture(image).map_or_else(ToolResultContent::text, ToolResultContent::Image));
        }
        let result = rig::ToolResult { content, is_error: result.failed, ..empty };
        self.written.push(rig::Message::User { content: vec![UserContent::ToolResult(result)] });
    }

    /// The image, or why it is left out.
    fn picture(&mut self, image: &Image) -> Result<rig::Image, &'static str> {
        self.pictures.admit(image).map(|()| rig::Image {
            data: DocumentSourceKind::base64(&image.base64),
            media_type: ImageMediaType::from_mime_type(&image.media_type),
            ..Default::default()
        })
    }
}

/// An answer for a model that did not make it: no reasoning, and call ids of our own.
fn rebuilt(answer: &Answer, number: usize) -> AssistantMessage {
    let text = (!answer.text.is_empty()).then(|| AssistantContent::text(&answer.text));
    let calls = answer.calls.iter().enumerate().map(|(position, call)| {
        let function = ToolFunction::new(name(&call.tool), call.arguments.clone().unwrap_or_default());
        AssistantContent::ToolCall(ToolCall::from_wire(own_call_id(number, position), function))
    });
    AssistantMessage::new(text.into_iter().chain(calls).collect())
}

pub(super) fn name(tool: &str) -> ToolName {
    ToolName::new(plain_name(tool)).expect("a plain name is not empty")
}
