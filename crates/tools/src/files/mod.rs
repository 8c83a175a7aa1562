//! The file tools.

use std::sync::Arc;

use futures::future::BoxFuture;

use crate::Context;
use crate::tool::{AnyTool, Kit};

pub(crate) struct Files;

impl Kit for Files {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        Box::pin(async { Vec::new() })
    }
}
