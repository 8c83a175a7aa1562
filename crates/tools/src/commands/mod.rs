//! Commands, code and jobs.
//!
//! `shell` and `python` differ only in what they start. Both state what they need, which the gate judges, and
//! leave the running to the `runner` crate.

mod job;
mod needs;
mod script;

use std::sync::Arc;

use futures::future::BoxFuture;
use job::JobTool;
use runner::Jobs;
use script::{Python, Shell};

use crate::Context;
use crate::tool::{AnyTool, Kit};

/// The command tools of one chat, and its jobs.
pub(crate) struct Commands {
    pub jobs: Arc<Jobs>,
}

impl Kit for Commands {
    fn tools<'a>(&'a self, context: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let mut tools: Vec<Arc<dyn AnyTool>> = vec![Arc::new(Shell(self.jobs.clone()))];
        if let Some(python) = Python::installed() {
            tools.push(Arc::new(python));
        }
        if context.gate.rules().is_ok_and(|rules| rules.block_on("shell", policy::Class::Execute).is_none()) {
            tools.push(Arc::new(JobTool(self.jobs.clone())));
        }
        Box::pin(async { tools })
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.jobs.stop_all())
    }
}
