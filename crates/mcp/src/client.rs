//! Snotra's side of the protocol: who it is, and what it does with a server's own messages.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rmcp::model::{
    ClientCapabilities, ClientConfig, ClientResult, ErrorData, Implementation, JsonRpcMessage,
    ProtocolVersion, ServerNotification, ServerRequest,
};
use rmcp::service::{
    ClientLifecycleMode, NotificationContext, RequestContext, RoleClient, RxJsonRpcMessage, Service,
    TxJsonRpcMessage,
};
use rmcp::transport::Transport;

use crate::Error;
use crate::limits::{MESSAGE_COST, Meter};

/// How the first contact with a server goes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Greeting {
    /// Try the current revision, and an older one if the server refuses that or is silent for 10 s.
    Either,
    /// Wait for an answer in the current revision.
    Current,
    /// Begin with `initialize`, as all revisions up to 2025-11-25 do.
    Older,
}

/// Runs `greet`, and once more if it failed in a way that a second greeting can mend.
pub(crate) async fn greet_twice<T, F>(greet: impl Fn(Greeting) -> F) -> Result<T, Error>
where
    F: Future<Output = Result<T, Error>>,
{
    match greet(Greeting::Either).await {
        // Some older servers exit, or answer nonsense, when the first message is not `initialize`.
        Err(Error::Ended { .. } | Error::Garbled(_)) => greet(Greeting::Older).await,
        // A current server that was slow to start, as after a download, was taken for an older one.
        Err(refusal @ Error::Refused(_)) => greet(Greeting::Current).await.map_err(|_| refusal),
        outcome => outcome,
    }
}

impl From<Greeting> for ClientLifecycleMode {
    fn from(greeting: Greeting) -> Self {
        let preferred_versions = vec![ProtocolVersion::LATEST];
        match greeting {
            Greeting::Either => Self::Auto { preferred_versions, legacy_version: None },
            Greeting::Current => Self::Discover { preferred_versions },
            Greeting::Older => Self::Initialize,
        }
    }
}

/// Declares no capability: a server can neither use the model nor put questions to the user.
#[derive(Debug)]
pub(crate) struct Client {
    pub(crate) meter: Meter,
}

impl Service<RoleClient> for Client {
    async fn handle_request(
        &self,
        request: ServerRequest,
        context: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        self.meter.count(MESSAGE_COST);
        // The library's defaults answer a ping and decline the rest.
        ().handle_request(request, context).await
    }

    async fn handle_notification(
        &self,
        _: ServerNotification,
        _: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        self.meter.count(MESSAGE_COST);
        Ok(())
    }

    fn get_info(&self) -> ClientConfig {
        let snotra = Implementation::new("snotra", env!("CARGO_PKG_VERSION"));
        ClientConfig::new(ClientCapabilities::default(), snotra)
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }
}

/// A transport that notes `tools/list_changed` in the order in which messages arrive. The library hands each
/// notification to a task of its own, which a result that came later can overtake.
pub(crate) struct ListWatcher<T> {
    pub(crate) transport: T,
    pub(crate) tools_changed: Arc<AtomicBool>,
}

impl<T: Transport<RoleClient>> Transport<RoleClient> for ListWatcher<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        item: TxJsonRpcMessage<RoleClient>,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.transport.send(item)
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleClient>> {
        let message = self.transport.receive().await?;
        if let JsonRpcMessage::Notification(message) = &message
            && matches!(message.notification, ServerNotification::ToolListChangedNotification(_))
        {
            self.tools_changed.store(true, Ordering::Relaxed);
        }
        Some(message)
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        self.transport.close().await
    }
}
