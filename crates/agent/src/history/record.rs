//! All that is stored of a chat but its entries.

use std::path::Path;

use catalogue::t;
use chats::Header;
use policy::budget::Spent;
use policy::{Mode, Provider};
use protocol::Problem;
use protocol::chats::{ChatInfo, Unfinished, Usage};
use protocol::models::ModelName;
use serde::{Deserialize, Serialize};

use super::tokens::Tokens;
use crate::entry::Begun;

/// All that is stored of a chat but its entries.
#[derive(Clone)]
pub struct Record {
    pub(super) header: Header,
    pub(super) state: State,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) model: ModelName,
    /// Missing before the first message, and in chats that were stored before chats remembered it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) server: Option<ChatServer>,
    pub(super) mode: Mode,
    /// The chat's sensitive mark: the provider that has been given this chat's sensitive data, if it holds
    /// any.
    pub(super) confided_to: Option<Provider>,
    pub(super) tokens: Tokens,
    /// If this chat was set aside by the edit of a message: the chats in which its first turns ran, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) origins: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) planning: bool,
    /// The [hiding rules](policy::Rules::hiding_rules) that have held all through the chat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) hiding_rules: Vec<String>,
    /// How far its latest turn has come, unless that has reached its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) progress: Option<Progress>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Progress {
    /// It runs, or did when its process ended. `begun` has the calls of its latest answer that do more than read.
    Running {
        begun: Vec<Begun>,
    },
    Ended(Unfinished),
}

impl Progress {
    pub(super) fn unfinished(&self) -> Option<Unfinished> {
        match self {
            Self::Running { .. } => None,
            Self::Ended(why) => Some(*why),
        }
    }
}

/// Where a chat's model is. The chat stays there, whatever the settings say later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatServer {
    /// The base URL.
    pub address: String,
    /// The fingerprint of the key that has gone there. It is empty if none has.
    pub key_fingerprint: String,
}

/// An id for a chat or a turn, short enough to type.
pub fn new_id() -> String {
    use std::hash::{BuildHasher, RandomState};
    format!("{:012x}", RandomState::new().hash_one(std::time::SystemTime::now()) >> 16)
}

impl Record {
    /// A chat in `folder` that is not stored yet.
    pub fn new(folder: &Path, model: ModelName, mode: Mode) -> Self {
        let header = Header {
            id: new_id(),
            folder: folder.to_string_lossy().into_owned(),
            title: String::new(),
            updated: jiff::Timestamp::now(),
            length: 0,
            state: String::new(),
        };
        Self {
            header,
            state: State {
                model,
                server: None,
                mode,
                confided_to: None,
                tokens: Tokens::default(),
                origins: Vec::new(),
                planning: false,
                hiding_rules: Vec::new(),
                progress: None,
            },
        }
    }

    /// The same new chat, under an id that was chosen before it.
    pub fn with_id(mut self, id: &str) -> Self {
        id.clone_into(&mut self.header.id);
        self
    }

    /// A stored chat. One whose state cannot be read is refused, since its mark would be lost.
    pub fn read(header: Header) -> Result<Self, Problem> {
        let state = serde_json::from_str(&header.state).map_err(|_| t!("chat-damaged", id = &header.id))?;
        Ok(Self { header, state })
    }

    /// The chat's id.
    pub fn id(&self) -> &str {
        &self.header.id
    }

    /// The real path of its folder.
    pub fn folder(&self) -> &str {
        &self.header.folder
    }

    /// The chats under which the journal knows the turns that this one began with.
    pub fn origins(&self) -> &[String] {
        &self.state.origins
    }

    /// The model that it last used.
    pub fn model(&self) -> &ModelName {
        &self.state.model
    }

    /// Where that model is, if the chat has been there.
    pub fn server(&self) -> Option<&ChatServer> {
        self.state.server.as_ref()
    }

    /// The mode that it was last in. The store is not signed, so this may only make a chat stricter.
    pub fn mode(&self) -> Mode {
        self.state.mode
    }

    /// The chat as a line in a list.
    pub fn info(&self, mode: Mode, running: bool) -> ChatInfo {
        ChatInfo {
            chat: self.header.id.clone(),
            title: self.header.title.clone(),
            model: self.state.model.to_string(),
            updated: self.header.updated.to_string(),
            excerpt: None,
            planning: self.state.planning,
            found_at: None,
            unfinished: self.state.progress.as_ref().and_then(Progress::unfinished),
            mode,
            running,
        }
    }

    /// All that the chat has spent.
    pub fn spent(&self) -> Spent {
        self.state.tokens.spent()
    }

    pub(crate) fn usage(&self, window: Option<u64>) -> Usage {
        self.state.tokens.usage(window)
    }

    /// Whether what was said in it may reach another chat: it was given no sensitive data, and nothing that
    /// `rules` hide now.
    pub(crate) fn may_be_recalled(&self, rules: &policy::Rules) -> bool {
        self.state.confided_to.is_none()
            && rules.hiding_rules().iter().all(|rule| self.state.hiding_rules.contains(rule))
    }

    pub(crate) fn length(&self) -> u64 {
        self.header.length
    }
}
