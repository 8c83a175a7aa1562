//! Commands, code and jobs.

use std::sync::Arc;

use futures::future::BoxFuture;

use crate::Context;
use crate::tool::{AnyTool, Kit};

#[derive(Default)]
pub(crate) struct Commands {}

impl Kit for Commands {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        Box::pin(async { Vec::new() })
    }
}

/// The sandbox of one folder.
#[derive(Default)]
pub struct Sandboxes {}
