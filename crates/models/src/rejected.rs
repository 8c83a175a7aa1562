//! What a server has rejected. Sent again, it would fail every later turn.
//!
//! Servers that claim the same API differ in what they accept, and change. So beyond the few habits that are known
//! beforehand, a request is mended after its refusal, by what the refusal names, and stays mended.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use parking_lot::Mutex;

use crate::{Error, Failure, Message};

/// A way in which a server wants its requests to differ from the usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quirk {
    /// A user's message must follow an answer: neither a result nor another message of theirs.
    RolesAlternate,
    /// It does not take `stream_options`.
    NoStreamOptions,
    /// The model does not take this level of reasoning, or any.
    NoReasoningLevel,
    /// The reasoning cannot be asked for in a form to show.
    NoShownReasoning,
    /// Every earlier answer must come with its `reasoning_content`.
    WantsReasoningBack,
    /// No earlier answer may come with its reasoning.
    NoReasoningBack,
}

/// The words by which a refusal names each quirk, in small letters. The first that fits and is new is tried.
const SIGNS: [(Quirk, &[&str]); 6] = [
    (Quirk::RolesAlternate, &["unexpected role", "roles must alternate", "invalid_request_message_order"]),
    (Quirk::NoStreamOptions, &["stream_options", "include_usage"]),
    (
        Quirk::NoReasoningLevel,
        &["reasoning_effort", "reasoningeffort", "reasoning effort", "reasoning is mandatory"],
    ),
    (
        Quirk::NoShownReasoning,
        &[
            "reasoning summar",
            "reasoning.summary",
            ".display",
            "include_thoughts",
            "includethoughts",
            "thinking is not",
        ],
    ),
    (
        Quirk::WantsReasoningBack,
        &["must be passed back", "reasoning_content is missing", "missing `reasoning_content`"],
    ),
    (Quirk::NoReasoningBack, &["reasoning_content", "'reasoning'", "\"reasoning\""]),
];

/// What is left out of the requests to one model, or changed in them.
#[derive(Default)]
pub(crate) struct Rejected {
    /// The hashes of images and of answers' signed forms.
    parts: Mutex<HashSet<u64>>,
    quirks: Mutex<HashSet<Quirk>>,
}

impl Rejected {
    /// Starts from the quirks that are known beforehand.
    pub(crate) fn knowing(quirks: impl IntoIterator<Item = Quirk>) -> Self {
        Self { quirks: Mutex::new(quirks.into_iter().collect()), ..Self::default() }
    }

    pub(crate) fn holds(&self, part: &str) -> bool {
        let rejected = self.parts.lock();
        !rejected.is_empty() && rejected.contains(&hash(part))
    }

    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.lock().contains(&quirk)
    }

    /// Takes note of a quirk that `error` names, and says whether it is new.
    pub(crate) fn learn_quirk(&self, error: &Error) -> bool {
        // A chat template that objects makes llama.cpp answer with status 500.
        if !matches!(error.failure, Failure::Rejected | Failure::Unavailable) {
            return false;
        }
        let (words, mut known) = (error.detail.to_lowercase(), self.quirks.lock());
        let mut named = SIGNS.iter().filter(|(_, signs)| signs.iter().any(|sign| words.contains(sign)));
        named.any(|(quirk, _)| known.insert(*quirk))
    }

    /// Takes note of the parts of `messages` that `failure` blames, and says whether any is new.
    pub(crate) fn learn(&self, failure: Failure, messages: &[Message]) -> bool {
        let mut rejected = self.parts.lock();
        let before = rejected.len();
        for message in messages {
            match (failure, message) {
                (Failure::Image, _) => {
                    rejected.extend(message.images().iter().map(|image| hash(&image.base64)))
                }
                (Failure::Signature, Message::Answer(answer)) => {
                    rejected.extend(answer.native.iter().map(|native| hash(&native.json)));
                }
                _ => {}
            }
        }
        rejected.len() > before
    }
}

fn hash(part: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(part)
}
