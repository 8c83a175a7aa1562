//! Model providers behind one trait.
//!
//! A [`Model`] turns a [`Request`] into an [`Answer`]. [`Remote`] is a model on a [`Server`] of one
//! of the five providers; it retries what is worth retrying and cuts off an answer that runs away.
//! A server also lists its models, and the [`Table`] has what vendors publish about theirs.
//!
//! Chat Completions is written and read in `completions`. The other formats come from `rig-core`, whose types
//! never leave `wire`. Nothing here knows of tools, files or permissions: a [`Call`] is only what the model asked for.

mod completions;
mod error;
mod facts;
mod inline;
mod limits;
mod list;
mod message;
mod ollama;
mod pictures;
mod rejected;
mod remote;
mod retry;
mod server;
mod table;
mod wire;

use std::time::Duration;

pub use error::{Error, Failure};
pub use facts::warm_up;
pub use futures::future::BoxFuture;
pub use list::Listed;
pub use message::{Answer, Call, CallResult, Ending, Image, Message, Native, Request, Tool, Usage};
pub use ollama::{Pulled, SUGGESTED_MODEL};
pub use remote::{Options, Remote};
pub use server::Server;
pub use table::{Published, Table};

/// Something that answers: a provider's model, or a script in this process.
pub trait Model: Send + Sync {
    /// Answers the request, and tells `listener` what arrives meanwhile. Dropping the future stops it.
    fn answer<'a>(
        &'a self,
        request: Request<'a>,
        listener: Listener<'a>,
    ) -> BoxFuture<'a, Result<Answer, Error>>;

    /// What so many tokens cost, in US dollars, if the price is known.
    fn cost_of(&self, _input: u64, _output: u64) -> Option<f64> {
        None
    }

    /// How many tokens a request may have, if that can be found out.
    fn context_size(&self) -> BoxFuture<'_, Option<u64>> {
        Box::pin(async { None })
    }
}

/// Takes the [`Progress`] of one answer.
pub type Listener<'a> = &'a mut (dyn FnMut(Progress<'_>) + Send);

/// What happens while an answer is on its way.
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// The next piece of the answer's text.
    Text(&'a str),
    /// The next piece of the reasoning that the model shows.
    Reasoning(&'a str),
    /// The attempt failed, and what it sent is void. The next one starts after `wait`.
    Retry { error: &'a Error, wait: Duration },
}
