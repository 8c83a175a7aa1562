//! The tools of MCP servers.

mod call;
mod offer;
mod schema;

use std::sync::Arc;

use futures::future::BoxFuture;
use servers::{Listed, Pool};
use tokio_util::sync::CancellationToken;

use self::call::ServerTool;
use self::offer::{FindTools, Offer};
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
    pub fn new(pool: Pool, pages: Pages) -> Self {
        Self { pool: Arc::new(pool), offer: Arc::default(), pages }
    }

    fn tool(&self, listed: Arc<Listed>) -> Arc<dyn AnyTool> {
        Arc::new(ServerTool { listed, servers: self.clone() })
    }
}

impl Kit for Servers {
    fn prepare<'a>(&'a self, _: &'a Context, stop: &'a CancellationToken) -> BoxFuture<'a, ()> {
        Box::pin(async {
            stop.run_until_cancelled(self.pool.meet_new_servers()).await;
        })
    }

    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        Box::pin(async {
            self.pool.catch_up().await;
            let all = self.pool.switched_on();
            match self.offer.loaded_of(&all) {
                None => all.into_iter().map(|listed| self.tool(listed)).collect(),
                Some(loaded) => {
                    let finder = Arc::new(FindTools { all, offer: self.offer.clone() }) as _;
                    [finder].into_iter().chain(loaded.into_iter().map(|listed| self.tool(listed))).collect()
                }
            }
        })
    }

    /// A tool that is switched off is found too, so that the gate refuses it and names the block.
    fn unlisted(&self, name: &str, _: &Context) -> Option<Arc<dyn AnyTool>> {
        self.pool.all().into_iter().find(|listed| listed.alias == name).map(|listed| self.tool(listed))
    }

    fn release(&self) {
        self.pool.release();
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.pool.close())
    }
}
