//! Opening, listing and switching chats.
//!
//! No message is read while a handler runs, so whatever may wait for the system dialog is spawned.

use std::path::Path;

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{
    CloseSessionResponse, ListSessionsRequest, ListSessionsResponse, LoadSessionRequest, LoadSessionResponse,
    McpServer, NewSessionRequest, NewSessionResponse, SessionInfo, SessionMode, SessionModeState,
    SetSessionModeRequest, SetSessionModeResponse,
};
use app::App;
use catalogue::t;
use policy::Mode;
use protocol::chats::{ChatInfo, ChatView, LeaveChat, ListChats, OpenChat, SetMode, StartChat};
use protocol::planning::SetPlanning;
use protocol::{Level, Problem, words};

use super::{Editor, prompt, reply};

/// Editors have one switch, so planning stands among the modes. The chat keeps its own mode behind it.
const PLANNING: &str = "plan";

type Spawned = agent_client_protocol::Result<()>;

impl Editor {
    pub(super) fn open(
        self,
        request: NewSessionRequest,
        responder: Responder<NewSessionResponse>,
    ) -> Spawned {
        self.connection.clone().spawn(async move {
            match self.enter(&request.cwd, None, &request.mcp_servers).await {
                Ok((view, warnings)) => {
                    responder
                        .respond(NewSessionResponse::new(view.info.chat.clone()).modes(modes(&view.info)))?;
                    self.welcome(&view.info.chat, &warnings);
                    Ok(())
                }
                Err(problem) => reply(responder, Err(problem)),
            }
        })
    }

    pub(super) fn load(
        self,
        request: LoadSessionRequest,
        responder: Responder<LoadSessionResponse>,
    ) -> Spawned {
        self.connection.clone().spawn(async move {
            let entered =
                self.enter(&request.cwd, Some(request.session_id.to_string()), &request.mcp_servers).await;
            let loaded = entered.map(|(view, warnings)| {
                view.items.into_iter().for_each(|item| self.replay(&view.info.chat, item));
                self.welcome(&view.info.chat, &warnings);
                LoadSessionResponse::new().modes(modes(&view.info))
            });
            reply(responder, loaded)
        })
    }

    pub(super) async fn list(&self, request: ListSessionsRequest) -> Result<ListSessionsResponse, Problem> {
        let app = request
            .cwd
            .as_deref()
            .map_or_else(|| Ok(self.shared.app.clone()), |folder| self.in_folder(folder))?;
        let Some(folder) = request.cwd.as_deref().or(app.folder()) else {
            return Ok(ListSessionsResponse::new(Vec::new()));
        };
        let chats = app.request(ListChats { search: None, limit: None }).await?.into_iter();
        let sessions =
            chats.map(|info| SessionInfo::new(info.chat, folder).title(info.title).updated_at(info.updated));
        Ok(ListSessionsResponse::new(sessions.collect()))
    }

    /// Stops the chat's turn, as the protocol asks, and ends its servers.
    pub(super) async fn close(&self, chat: &str) -> Result<CloseSessionResponse, Problem> {
        self.cancel(chat).await;
        self.app_of(chat)?.request(LeaveChat { chat: chat.to_owned() }).await?;
        Ok(CloseSessionResponse::new())
    }

    pub(super) fn set_mode(
        self,
        request: SetSessionModeRequest,
        responder: Responder<SetSessionModeResponse>,
    ) -> Spawned {
        self.connection.clone().spawn(async move {
            let switched = async {
                let (chat, id) = (request.session_id.to_string(), &*request.mode_id.0);
                let (app, planning) = (self.app_of(&chat)?, id == PLANNING);
                if !planning {
                    let mode = Mode::ALL.into_iter().find(|mode| mode.id() == id);
                    let mode = mode.ok_or_else(|| t!("slash-no-such-mode", mode = id))?;
                    app.request(SetMode { chat: chat.clone(), mode }).await?;
                }
                app.request(SetPlanning { chat, planning }).await
            };
            reply(responder, switched.await.map(|()| SetSessionModeResponse::new()))
        })
    }

    /// Opens a stored chat or a new one. It comes with what the user should know about the editor's servers.
    async fn enter(
        &self,
        folder: &Path,
        chat: Option<String>,
        servers: &[McpServer],
    ) -> Result<(ChatView, Vec<String>), Problem> {
        let app = self.in_folder(folder)?;
        let view = match chat {
            Some(chat) => app.request(OpenChat { chat }).await?,
            None => app.request(StartChat { model: None }).await?,
        };
        self.state().chats.insert(view.info.chat.clone(), app.clone());
        Ok((view, self.adopt(&app, servers).await))
    }

    fn welcome(&self, chat: &str, warnings: &[String]) {
        self.update(chat, prompt::commands());
        warnings.iter().for_each(|warning| self.notice(chat, Level::Warning, warning));
    }

    fn in_folder(&self, folder: &Path) -> Result<App, Problem> {
        if !folder.is_absolute() {
            return Err(t!("acp-relative-folder", path = folder.to_string_lossy()).into());
        }
        self.shared.app.in_folder(folder)
    }
}

/// The mode that the editor shows for a chat.
pub(super) fn mode_id(info: &ChatInfo) -> &'static str {
    if info.planning { PLANNING } else { info.mode.id() }
}

fn modes(info: &ChatInfo) -> SessionModeState {
    let mode =
        |mode: Mode| SessionMode::new(mode.id(), words::mode(mode)).description(words::mode_means(mode));
    let planning = SessionMode::new(PLANNING, t!("planning")).description(t!("planning-means"));
    SessionModeState::new(mode_id(info), Mode::ALL.map(mode).into_iter().chain([planning]).collect())
}
