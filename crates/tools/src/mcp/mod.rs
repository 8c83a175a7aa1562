//! The tools of MCP servers.
//!
//! A chat offers each server's tools from the list that it gave last time, and starts the server when
//! one of them is called. Only a server that has never listed its tools is started ahead of a turn.

mod call;
mod local;
mod offer;
mod pool;
mod schema;
mod scrub;
mod secrets;
mod session;
mod trial;

use std::sync::Arc;

use futures::future::BoxFuture;
pub use secrets::Secrets;
use tokio_util::sync::CancellationToken;
pub use trial::{Tested, test};

use self::call::ServerTool;
use self::offer::{FindTools, Offer};
use self::pool::{Listed, Pool};
use crate::Context;
use crate::pages::Pages;
use crate::tool::{AnyTool, Kit};

/// The MCP servers of one chat. Clones share them.
#[derive(Clone)]
pub(crate) struct Servers {
    pool: Arc<Pool>,
    offer: Arc<Offer>,
    pages: Pages,
}

impl Servers {
    pub fn new(pages: Pages) -> Self {
        Self { pool: Arc::default(), offer: Arc::default(), pages }
    }

    fn tool(&self, listed: Arc<Listed>) -> Arc<dyn AnyTool> {
        Arc::new(ServerTool { listed, servers: self.clone() })
    }
}

impl Kit for Servers {
    fn prepare<'a>(&'a self, context: &'a Context, stop: &'a CancellationToken) -> BoxFuture<'a, ()> {
        Box::pin(async {
            stop.run_until_cancelled(self.pool.meet_new_servers(context)).await;
        })
    }

    fn tools<'a>(&'a self, context: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let all = self.pool.switched_on(context);
        let tools = match self.offer.loaded_of(&all) {
            None => all.into_iter().map(|listed| self.tool(listed)).collect(),
            Some(loaded) => {
                let finder = Arc::new(FindTools { all, offer: self.offer.clone() }) as _;
                [finder].into_iter().chain(loaded.into_iter().map(|listed| self.tool(listed))).collect()
            }
        };
        Box::pin(async { tools })
    }

    /// A tool that is switched off is found too, so that the gate refuses it and names the block.
    fn unlisted(&self, name: &str, context: &Context) -> Option<Arc<dyn AnyTool>> {
        self.pool.all(context).into_iter().find(|listed| listed.alias == name).map(|listed| self.tool(listed))
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.pool.close())
    }
}
