//! `snotra acp`: Snotra as an editor's agent, over the Agent Client Protocol on standard input and output.
//!
//! An editor is only another window. It draws events and answers cards; a loosening still needs the system
//! dialog, and no tool runs through the editor's own file or terminal methods. A session is a chat.

mod cards;
mod content;
mod events;
mod prompt;
mod servers;
mod sessions;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema::{
    AgentCapabilities, CancelNotification, CloseSessionRequest, Implementation, InitializeRequest,
    InitializeResponse, ListSessionsRequest, LoadSessionRequest, McpCapabilities, NewSessionRequest,
    PromptCapabilities, PromptRequest, PromptResponse, SessionCapabilities, SessionCloseCapabilities,
    SessionListCapabilities, SessionNotification, SessionUpdate, SetSessionModeRequest,
};
use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{
    Agent, ByteStreams, Client, Error, ErrorCode, JsonRpcResponse, on_receive_notification,
    on_receive_request,
};
use app::App;
use catalogue::t;
use parking_lot::Mutex;
use protocol::Problem;
use tokio_util::compat::{TokioAsyncReadCompatExt, TokioAsyncWriteCompatExt};

use crate::draw::fold::Fold;
use crate::failure::Result;
use crate::session::Session;

/// Serves the editor until it closes the connection.
pub async fn serve(session: &mut Session) -> Result {
    let shared = Arc::new(Shared { app: session.app.clone(), state: Mutex::default() });
    let editor = |connection| Editor { shared: shared.clone(), connection };
    let served = Agent
        .v1()
        .name("snotra")
        .on_receive_request(
            async |request: InitializeRequest, responder, connection| {
                responder.respond(editor(connection).initialize(&request))
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |request: NewSessionRequest, responder, connection| {
                editor(connection).open(request, responder)
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |request: LoadSessionRequest, responder, connection| {
                editor(connection).load(request, responder)
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |request: ListSessionsRequest, responder, connection| {
                reply(responder, editor(connection).list(request).await)
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |request: CloseSessionRequest, responder, connection| {
                reply(responder, editor(connection).close(&request.session_id.0).await)
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |request: SetSessionModeRequest, responder, connection| {
                editor(connection).set_mode(request, responder)
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |request: PromptRequest, responder, connection| {
                editor(connection).prompt(request, responder).await
            },
            on_receive_request!(),
        )
        .on_receive_notification(
            async |notification: CancelNotification, connection| {
                editor(connection).cancel(&notification.session_id.0).await;
                Ok(())
            },
            on_receive_notification!(),
        )
        .connect_with(
            ByteStreams::new(tokio::io::stdout().compat_write(), tokio::io::stdin().compat()),
            async |connection| {
                let editor = editor(connection);
                loop {
                    tokio::select! {
                        event = session.next_event() => editor.show(event).await,
                        () = editor.connection.incoming_closed() => return Ok(()),
                    }
                }
            },
        );
    Box::pin(served).await.map_err(|error| t!("acp-broken", cause = error.to_string()).into())
}

/// The editor, and what is known of it. Clones are cheap.
#[derive(Clone)]
struct Editor {
    shared: Arc<Shared>,
    connection: ConnectionTo<Client>,
}

struct Shared {
    app: App,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// For each open chat: the app, seen from its folder.
    chats: HashMap<String, App>,
    /// For each running turn's chat: the prompt that its end answers.
    prompts: HashMap<String, Responder<PromptResponse>>,
    /// The calls that the editor has been told of and that have not ended.
    calls: HashMap<String, events::Call>,
    /// For each chat: what is going on in its turn.
    folds: HashMap<String, Fold>,
    cards: HashMap<String, cards::Waiting>,
    /// The editor's MCP servers that have been put to the user. One refusal is enough.
    servers_offered: HashSet<String>,
    /// Whether the editor can show notices apart from the answer.
    shows_notices: bool,
}

impl Editor {
    fn initialize(&self, request: &InitializeRequest) -> InitializeResponse {
        let client = request.client_capabilities.session.as_ref();
        self.state().shows_notices = client.is_some_and(|session| session.notices.is_some());
        // Files come as links and not embedded, so that reading them passes the gate.
        let capabilities = AgentCapabilities::new()
            .load_session(true)
            .prompt_capabilities(PromptCapabilities::new().image(true))
            .mcp_capabilities(McpCapabilities::new().http(true))
            .session_capabilities(
                SessionCapabilities::new()
                    .list(SessionListCapabilities::new())
                    .close(SessionCloseCapabilities::new()),
            );
        let agent = Implementation::new("snotra", env!("CARGO_PKG_VERSION")).title("Snotra".to_owned());
        InitializeResponse::new(ProtocolVersion::V1).agent_capabilities(capabilities).agent_info(agent)
    }

    fn state(&self) -> parking_lot::MutexGuard<'_, State> {
        self.shared.state.lock()
    }

    /// The app in the folder of an open chat.
    fn app_of(&self, chat: &str) -> std::result::Result<App, Problem> {
        self.state().chats.get(chat).cloned().ok_or_else(|| t!("acp-no-session", chat = chat).into())
    }

    fn update(&self, chat: &str, update: SessionUpdate) {
        // Once the connection is gone, the program ends anyway.
        let _ = self.connection.send_notification(SessionNotification::new(chat.to_owned(), update));
    }
}

fn reply<T: JsonRpcResponse>(
    responder: Responder<T>,
    outcome: std::result::Result<T, Problem>,
) -> agent_client_protocol::Result<()> {
    responder.respond_with_result(
        outcome.map_err(|problem| Error::new(ErrorCode::INTERNAL_ERROR, problem.message)),
    )
}
