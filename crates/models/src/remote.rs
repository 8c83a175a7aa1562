//! A model on a provider's server.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use protocol::models::{Price, Reasoning};
use tokio::sync::OnceCell;

use crate::facts::Facts;
use crate::inline::{self, Splitter};
use crate::message::Tokens;
use crate::rejected::Rejected;
use crate::{Answer, BoxFuture, Error, Failure, Listener, Message, Model, Progress, Published, Request};
use crate::{Server, Usage, completions, retry, wire};

/// How often a model that writes its call as text is asked again.
const MOST_REMINDERS: usize = 2;
const REMINDER: &str = "[Note from Snotra] Your answer held a tool call written as text, so nothing ran. \
    Make it a real tool call. If you only meant to show it, put it into a code block and say what it is.";

/// What is known about a model beforehand, mostly from the user. What is `None` is left to the server, or asked of it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub reasoning: Option<Reasoning>,
    /// In tokens.
    pub context_size: Option<u64>,
    pub price: Option<Price>,
    /// Its line in the table of models.
    pub published: Option<Published>,
}

/// A model on a [`Server`].
pub struct Remote {
    pub(crate) server: Server,
    pub(crate) model: String,
    pub(crate) options: Options,
    /// Tells this model from every other, also from one of the same name on another server.
    pub(crate) identity: String,
    pub(crate) rejected: Rejected,
    /// Its last answer began in the middle of its reasoning, so the next is expected to.
    opens_in_reasoning: AtomicBool,
    facts: OnceCell<Facts>,
    listed_context_size: OnceCell<Option<u64>>,
}

impl Remote {
    /// Sends nothing yet.
    pub fn new(server: Server, model: &str, options: Options) -> Self {
        Self {
            identity: format!("{}/{model} at {}", server.provider, server.url.origin().ascii_serialization()),
            model: model.to_owned(),
            opens_in_reasoning: AtomicBool::new(false),
            facts: OnceCell::new(),
            listed_context_size: OnceCell::new(),
            rejected: Rejected::knowing(completions::known_quirks(&server, model)),
            server,
            options,
        }
    }

    async fn facts(&self) -> Result<&Facts, Error> {
        self.facts.get_or_try_init(|| Facts::of(self)).await
    }

    /// What an answer has used. `stated` is its cost by the word of its server or decoder.
    pub(crate) fn usage(&self, tokens: Option<Tokens>, stated: Option<f64>) -> Usage {
        let published = self.options.published.filter(|_| self.server.is_official());
        let cost = match self.options.price {
            Some(price) => tokens.map(|tokens| price.of(tokens.input, tokens.cached, tokens.output)),
            None => published.zip(tokens).and_then(|(model, tokens)| model.cost(tokens)).or(stated),
        };
        let Tokens { input, output, .. } = tokens.unwrap_or_default();
        Usage { input, output, cost }
    }

    async fn attempt(&self, request: Request<'_>, listener: Listener<'_>) -> Result<Answer, Error> {
        let (facts, opens_in_reasoning) =
            (self.facts().await?, self.opens_in_reasoning.load(Ordering::Relaxed));
        let mut splitter = if opens_in_reasoning { Splitter::in_reasoning() } else { Splitter::default() };
        let mut sorted = |progress: Progress<'_>| match progress {
            Progress::Text(text) => splitter.push(text, listener),
            other => listener(other),
        };
        let mut answer = match wire::ask(self, facts, request, &mut sorted).await {
            Some(answer) => answer?,
            None => completions::ask(self, facts, request, &mut sorted).await?,
        };
        splitter.finish(listener);
        if opens_in_reasoning && !answer.text.contains(inline::CLOSING_TAG) {
            // It was the answer after all.
            listener(Progress::Text(&answer.text));
        }
        self.opens_in_reasoning.store(inline::lacks_opening_tag(&answer.text), Ordering::Relaxed);
        inline::move_reasoning(&mut answer);
        Ok(answer)
    }

    /// Asks until an answer has come whole, or it is no use to ask again.
    async fn persist(&self, request: Request<'_>, listener: Listener<'_>) -> Result<Answer, Error> {
        let mut retries = 0;
        loop {
            let error = match self.attempt(request, listener).await {
                Ok(answer) => return Ok(answer),
                Err(error) => error,
            };
            // Such a refusal comes before any of the answer, and the user loses nothing by what is mended.
            if self.rejected.learn_quirk(&error) {
                continue;
            }
            let wait = match self.rejected.learn(error.failure, request.messages) {
                true => Some(Duration::ZERO),
                false => retry::wait(&self.server, &error, retries),
            };
            let Some(wait) = wait else { return Err(error) };
            listener(Progress::Retry { error: &error, wait });
            tokio::time::sleep(wait).await;
            retries += 1;
        }
    }

    async fn listed_context_size(&self) -> Option<u64> {
        let models = self.server.models().await.ok()?;
        // A server with one model answers to any name.
        let only = if models.len() == 1 { models.first() } else { None };
        match models
            .iter()
            .find(|model| model.name == self.model)
            .or(only)
            .and_then(|model| model.context_size)
        {
            Some(size) => Some(size),
            None => self.server.lm_studio_context_size(&self.model).await,
        }
    }
}

impl Model for Remote {
    fn answer<'a>(
        &'a self,
        request: Request<'a>,
        listener: Listener<'a>,
    ) -> BoxFuture<'a, Result<Answer, Error>> {
        Box::pin(async move {
            let mut answer = self.persist(request, listener).await?;
            // A call that is written as text never runs, since it may be a quotation from a file or a page.
            let mut reminders = 0;
            while answer.calls.is_empty() && inline::holds_call(&answer.text, request.tools) {
                let error = self.server.error(Failure::CallAsText, "");
                if reminders == MOST_REMINDERS {
                    return Err(error);
                }
                reminders += 1;
                listener(Progress::Retry { error: &error, wait: Duration::ZERO });
                let wasted = answer.usage;
                let messages =
                    [request.messages, &[Message::Answer(answer), Message::user(REMINDER)]].concat();
                answer = self.persist(Request { messages: &messages, ..request }, listener).await?;
                answer.usage.cost = answer.usage.cost.zip(wasted.cost).map(|(cost, wasted)| cost + wasted);
                answer.usage.output = answer.usage.output.saturating_add(wasted.output);
            }
            Ok(answer)
        })
    }

    fn cost_of(&self, input: u64, output: u64) -> Option<f64> {
        self.usage(Some(Tokens { input, output, ..Tokens::default() }), None).cost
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
