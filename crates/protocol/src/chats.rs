//! Chats and their turns.

use policy::Mode;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::undo::ChangeSet;
use crate::{Card, Step, StepEnd};

/// Starts a chat in the open folder, in its default mode. It is stored with its first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct StartChat {
    /// `PROVIDER/NAME`, if not the one in the settings.
    #[serde(default)]
    #[ts(optional)]
    pub model: Option<String>,
}

/// Opens a stored or running chat of the open folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OpenChat {
    /// Its id.
    pub chat: String,
}

/// A chat with all that a front end needs to draw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChatView {
    /// What it is.
    pub info: ChatInfo,
    /// What has happened in it, in order.
    pub items: Vec<Item>,
    /// The cards that wait.
    pub cards: Vec<Card>,
    /// The messages that wait for the running turn.
    pub queued: Vec<String>,
    /// Its use of tokens.
    pub usage: Usage,
}

/// A chat in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChatInfo {
    /// Its id.
    pub chat: String,
    /// Its title.
    pub title: String,
    /// `PROVIDER/NAME`.
    pub model: String,
    /// Its mode.
    pub mode: Mode,
    /// Whether it is planning, and so changes nothing.
    pub planning: bool,
    /// When it last changed, in RFC 3339.
    pub updated: String,
    /// Whether a turn is running in this process.
    pub running: bool,
    /// In search results: the place that matched.
    pub excerpt: Option<String>,
    /// In search results: where that place is. It counts like the `message` of [`Item::User`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub found_at: Option<u32>,
    /// Why its latest turn did not reach its end, if it did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unfinished: Option<Unfinished>,
}

/// Why a turn did not reach its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Unfinished {
    /// The user stopped it.
    Stopped,
    /// The provider or the storage failed.
    Failed,
    /// Snotra was closed or killed while it ran.
    Interrupted,
}

/// One thing that has happened in a chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Item {
    /// A message of the user's.
    User { message: u32, text: String, images: u32 },
    /// The model's text, as Markdown.
    Answer { text: String },
    /// The model's reasoning.
    Reasoning { text: String },
    /// A call. One that still runs has no end.
    Step { step: Step, end: Option<StepEnd>, note: Option<String>, result: String },
    /// What a turn changed.
    Changes { changes: ChangeSet },
    /// A summary was made, or a turn failed.
    Notice { text: String },
}

/// A chat's use of tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Usage {
    /// Tokens sent, in all.
    pub input: f64,
    /// Tokens received, in all.
    pub output: f64,
    /// Tokens in the latest request.
    pub context: f64,
    /// Tokens that the model can take, if known.
    pub window: Option<f64>,
    /// US dollars, if the price is known.
    pub cost: Option<f64>,
}

/// A picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Image {
    /// Such as `image/png`.
    pub media_type: String,
    /// Its bytes, in base64.
    pub data: String,
}

/// Starts a turn, or queues the message while one runs. The reply comes at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SendMessage {
    /// The chat.
    pub chat: String,
    /// The message.
    pub text: String,
    /// Pictures that go with it.
    pub images: Vec<Image>,
    /// An earlier message to go on from instead. What followed it is kept, as a chat of its own.
    #[serde(default)]
    #[ts(optional)]
    pub replace: Option<u32>,
}

/// Starts a turn that sums the chat up for the model, to make room. The stored chat stays whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CompactChat {
    /// The chat.
    pub chat: String,
    /// What the summary should keep above all. It may be empty.
    pub focus: String,
}

/// Starts a turn that puts a command line to the gate as a call of `shell`. The model sees it with the next message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RunCommand {
    /// The chat.
    pub chat: String,
    /// The command line.
    pub command: String,
}

/// Asks for what the user has sent in the open folder's recent chats, the latest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListSentMessages {}

/// Goes on from an earlier message with another text, like [`SendMessage::replace`]. The reply says how it
/// went with the files of each turn that was taken back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EditMessage {
    /// The chat.
    pub chat: String,
    /// The earlier message.
    pub message: u32,
    /// What takes its place.
    pub text: String,
    /// Its pictures, if not those of the earlier message.
    #[serde(default)]
    #[ts(optional)]
    pub images: Option<Vec<Image>>,
    /// Whether to undo what the turns from there on have changed. Files that were edited since stay.
    pub restore_files: bool,
}

/// Mends the stored chats if they are damaged. The reply says what was done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RepairChats {}

/// Stops the running turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Cancel {
    /// The chat.
    pub chat: String,
}

/// Says that the user has left a chat. Its MCP servers end, after its turn if one is running, and start again when
/// they are next called. Its mode, grants and jobs stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LeaveChat {
    /// The chat.
    pub chat: String,
}

/// Switches a chat's mode; to a looser one, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetMode {
    /// The chat.
    pub chat: String,
    /// The mode.
    pub mode: Mode,
}

/// Moves a chat to another model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetChatModel {
    /// The chat.
    pub chat: String,
    /// `PROVIDER/NAME`.
    pub model: String,
}

/// Asks for the open folder's chats, the latest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListChats {
    /// Words that they must contain.
    #[serde(default)]
    #[ts(optional)]
    pub search: Option<String>,
    /// How many at most.
    #[serde(default)]
    #[ts(optional)]
    pub limit: Option<u32>,
}

/// Gives a chat a title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RenameChat {
    /// The chat.
    pub chat: String,
    /// The title.
    pub title: String,
}

/// Deletes a chat for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DeleteChat {
    /// The chat.
    pub chat: String,
}

/// Asks for a chat as Markdown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ExportChat {
    /// The chat.
    pub chat: String,
}

requests! {
    "start_chat": StartChat => ChatView,
    "open_chat": OpenChat => ChatView,
    "leave_chat": LeaveChat => (),
    "send_message": SendMessage => (),
    "compact_chat": CompactChat => (),
    "run_command": RunCommand => (),
    "list_sent_messages": ListSentMessages => Vec<String>,
    "edit_message": EditMessage => Vec<crate::undo::Restored>,
    "repair_chats": RepairChats => String,
    "cancel": Cancel => (),
    "set_mode": SetMode => (),
    "set_chat_model": SetChatModel => (),
    "list_chats": ListChats => Vec<ChatInfo>,
    "rename_chat": RenameChat => (),
    "delete_chat": DeleteChat => (),
    "export_chat": ExportChat => String,
}
