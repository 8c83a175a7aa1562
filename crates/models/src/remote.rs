//! A model on a provider's server.

use std::time::Duration;

use protocol::models::{Price, Reasoning};
use rig_core::DynModel;
use rig_core::operation::Completion;
use tokio::sync::OnceCell;

use crate::facts::Facts;
use crate::rejected::Rejected;
use crate::{Answer, BoxFuture, Error, Listener, Model, Progress, Request, Server, retry, wire};

/// What the user has said about a model. What is `None` is left to the server, or asked of it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub reasoning: Option<Reasoning>,
    /// In tokens.
    pub context_size: Option<u64>,
    pub price: Option<Price>,
}

/// A model on a [`Server`].
pub struct Remote {
    pub(crate) server: Server,
    pub(crate) model: String,
    pub(crate) options: Options,
    /// Tells this model from every other, also from one of the same name on another server.
    pub(crate) identity: String,
    pub(crate) rejected: Rejected,
    wire: DynModel<Completion>,
    facts: OnceCell<Facts>,
    listed_context_size: OnceCell<Option<u64>>,
}

impl Remote {
    /// Sends nothing yet.
    pub fn new(server: Server, model: &str, options: Options) -> Self {
        Self {
            identity: format!("{}/{model} at {}", server.provider, server.url.origin().ascii_serialization()),
            wire: wire::connect(&server, model),
            model: model.to_owned(),
            facts: OnceCell::new(),
            listed_context_size: OnceCell::new(),
            rejected: Rejected::default(),
            server,
            options,
        }
    }

    async fn facts(&self) -> Result<&Facts, Error> {
        self.facts.get_or_try_init(|| Facts::of(self)).await
    }

    async fn attempt(&self, request: Request<'_>, listener: Listener<'_>) -> Result<Answer, Error> {
        let request = wire::write(self, self.facts().await?, request);
        wire::read(self, self.wire.stream(request), listener).await
    }

    async fn listed_context_size(&self) -> Option<u64> {
        let models = self.server.models().await.ok()?;
        // A server with one model answers to any name.
        let only = if models.len() == 1 { models.first() } else { None };
        models.iter().find(|model| model.name == self.model).or(only)?.context_size
    }
}

impl Model for Remote {
    fn answer<'a>(
        &'a self,
        request: Request<'a>,
        listener: Listener<'a>,
    ) -> BoxFuture<'a, Result<Answer, Error>> {
        Box::pin(async move {
            let mut retries = 0;
            loop {
                let error = match self.attempt(request, listener).await {
                    Ok(answer) => return Ok(answer),
                    Err(error) => error,
                };
                let wait = match self.rejected.learn(error.failure, request.messages) {
                    true => Some(Duration::ZERO),
                    false => retry::wait(&self.server, &error, retries),
                };
                let Some(wait) = wait else { return Err(error) };
                listener(Progress::Retry { error: &error, wait });
                tokio::time::sleep(wait).await;
                retries += 1;
            }
        })
    }

    fn context_size(&self) -> BoxFuture<'_, Option<u64>> {
        Box::pin(async {
            match self.facts().await.ok().and_then(|facts| facts.context_size) {
                Some(size) => Some(size),
                None => *self.listed_context_size.get_or_init(|| self.listed_context_size()).await,
            }
        })
    }
}
