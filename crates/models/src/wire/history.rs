//! Our messages as `rig-core`'s, in a form that the model's server accepts.

use std::collections::VecDeque;

use protocol::models::Provider;
use rig_core::message::{
    self as rig, AssistantContent, AssistantMessage, DocumentSourceKind, ImageMediaType, MimeType, ToolCall,
    ToolFunction, ToolName, ToolResultContent, UserContent,
};

use crate::facts::Facts;
use crate::{Answer, CallResult, Image, Message, Remote, Request};

/// The base64 of one request's images. It is what one message may have, and Anthropic refuses a request of 32 MB.
const IMAGE_BYTES: usize = 20 << 20;
const LONGEST_NAME: usize = 64;

const UNSEEN_IMAGE: &str = "[An image was left out: this model cannot take it.]";
const OLD_IMAGE: &str = "[An image was left out to make room.]";

/// A request's messages, while they are being written.
pub(super) struct History<'a> {
    remote: &'a Remote,
    facts: &'a Facts,
    written: Vec<rig::Message>,
    /// The results that the last answer has yet to get.
    unanswered: VecDeque<rig::ToolResult>,
    /// The base64 of the images that are yet to come.
    images_left: usize,
    /// Mistral's models refuse a user's message right after a result, and that is also how a result's images travel.
    alternates: bool,
    /// For those, the images of the last answer's results.
    put_off: Vec<UserContent>,
}

impl<'a> History<'a> {
    pub(super) fn write(remote: &'a Remote, facts: &'a Facts, request: Request<'_>) -> Vec<rig::Message> {
        let is_mistral = ["stral", "xtral"].iter().any(|end| remote.model.to_lowercase().contains(end));
        let mut history = Self {
            remote,
            facts,
            written: vec![rig::Message::system(request.system)],
            unanswered: VecDeque::new(),
            images_left: request
                .messages
                .iter()
                .flat_map(Message::images)
                .map(|image| image.base64.len())
                .sum(),
            alternates: remote.server.provider == Provider::Compat && is_mistral,
            put_off: Vec::new(),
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
        self.as_user(content);
    }

    fn as_user(&mut self, content: Vec<UserContent>) {
        let is_result = |part: &UserContent| matches!(part, UserContent::ToolResult(_));
        if self.alternates
            && matches!(self.written.last(), Some(rig::Message::User { content }) if content.iter().any(is_result))
        {
            self.written.push(rig::Message::assistant("I have the results."));
        }
        self.written.push(rig::Message::User { content });
    }

    fn answer(&mut self, answer: &Answer, number: usize) {
        let answer = self.as_it_came(answer).unwrap_or_else(|| rebuilt(answer, number));
        self.unanswered = answer.tool_calls().map(|call| call.result(Vec::new())).collect();
        self.written.push(rig::Message::Assistant(answer));
    }

    fn as_it_came(&self, answer: &Answer) -> Option<AssistantMessage> {
        let native = answer.native.as_ref().filter(|native| native.made_by == self.remote.identity)?;
        let is_fit = answer
            .calls
            .iter()
            .all(|call| call.tool.len() <= LONGEST_NAME && call.tool.chars().all(is_for_names));
        (is_fit && !self.remote.rejected.holds(&native.json))
            .then(|| serde_json::from_str(&native.json).ok())?
    }

    fn result(&mut self, result: &CallResult) {
        let Some(empty) = self.unanswered.pop_front() else { return };
        let text = if result.text.trim().is_empty() { "(no output)" } else { &result.text };
        let mut content = vec![ToolResultContent::text(text)];
        for image in &result.images {
            match self.picture(image) {
                Ok(image) if self.alternates => self.put_off.push(UserContent::Image(image)),
                Ok(image) => content.push(ToolResultContent::Image(image)),
                Err(why) => content.push(ToolResultContent::text(why)),
            }
        }
        let result = rig::ToolResult { content, is_error: result.failed, ..empty };
        self.written.push(rig::Message::User { content: vec![UserContent::ToolResult(result)] });
        if self.unanswered.is_empty() && !self.put_off.is_empty() {
            let images = std::mem::take(&mut self.put_off);
            self.as_user(images);
        }
    }

    /// The image, or why it is left out.
    fn picture(&mut self, image: &Image) -> Result<rig::Image, &'static str> {
        let is_old = self.images_left > IMAGE_BYTES.max(image.base64.len());
        self.images_left -= image.base64.len();
        match (self.facts.sees_images && !self.remote.rejected.holds(&image.base64), is_old) {
            (false, _) => Err(UNSEEN_IMAGE),
            (true, true) => Err(OLD_IMAGE),
            (true, false) => Ok(rig::Image {
                data: DocumentSourceKind::base64(&image.base64),
                media_type: ImageMediaType::from_mime_type(&image.media_type),
                ..Default::default()
            }),
        }
    }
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

/// A tool's name as every provider accepts it. A model may have made one up.
pub(super) fn name(tool: &str) -> ToolName {
    let plain: String = tool
        .chars()
        .map(|letter| if is_for_names(letter) { letter } else { '_' })
        .take(LONGEST_NAME)
        .collect();
    ToolName::new(if plain.is_empty() { "unnamed" } else { &plain }).expect("the name is not empty")
}

fn is_for_names(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}
