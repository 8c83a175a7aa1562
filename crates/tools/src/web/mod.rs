//! Pages, web search and images.

use std::sync::Arc;

use futures::future::BoxFuture;

use crate::Context;
use crate::tool::{AnyTool, Kit};

#[derive(Default)]
pub(crate) struct Web {}

impl Kit for Web {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        Box::pin(async { Vec::new() })
    }
}
