//! What a chat on screen needs besides its turns: its draft, its waiting messages, and the way back to it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::chats::{ChatView, Image};

/// A message that has not been sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Draft {
    /// Its text.
    pub text: String,
    /// Its pictures.
    pub images: Vec<Image>,
}

/// Opens the chat that was last entered in the open folder. If there is none, it starts one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ResumeChat {}

/// Says that the user looks at a chat now, which makes it the one to resume. The reply is its draft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EnterChat {
    /// The chat.
    pub chat: String,
}

/// Stores an open chat's draft. The chats of a folder that have not begun share one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveDraft {
    /// The chat.
    pub chat: String,
    /// Its text.
    pub text: String,
    /// Its pictures, if they have changed.
    #[serde(default)]
    #[ts(optional)]
    pub images: Option<Vec<Image>>,
}

/// Takes back a message that waits for the running turn. The reply is that message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct WithdrawMessage {
    /// The chat.
    pub chat: String,
    /// Its text, as it was announced.
    pub text: String,
}

/// Asks for the whole result of a call that has ended. An item has only the two ends of a long one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowResult {
    /// The chat.
    pub chat: String,
    /// The call.
    pub call: String,
}

/// Asks for the pictures of a message that was sent. An item only counts them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowPictures {
    /// The chat.
    pub chat: String,
    /// The message.
    pub message: u32,
}

requests! {
    "resume_chat": ResumeChat => ChatView,
    "enter_chat": EnterChat => Draft,
    "save_draft": SaveDraft => (),
    "withdraw_message": WithdrawMessage => Draft,
    "show_result": ShowResult => Option<String>,
    "show_pictures": ShowPictures => Vec<Image>,
}
