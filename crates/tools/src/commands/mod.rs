//! Commands, code and jobs.
//!
//! `shell` and `python` differ only in what they start. Both state what they need, which the gate judges, and
//! leave the running to the `runner` crate.

mod extra_access;
mod job;
mod script;

use std::sync::Arc;

use futures::future::BoxFuture;
use job::JobTool;
use runner::Jobs;
pub(crate) use script::{Planned, plan_line};
use script::{Python, Shell};

use crate::Context;
use crate::tool::{AnyTool, Kit};

/// The command tools of one chat, and its jobs.
pub(crate) struct Commands {
    pub jobs: Arc<Jobs>,
}

impl Kit for Commands {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let mut tools: Vec<Arc<dyn AnyTool>> = vec![Arc::new(Shell(self.jobs.clone()))];
        if let Some(python) = Python::installed() {
            tools.push(Arc::new(python));
        }
        if !self.jobs.list().is_empty() {
            tools.push(Arc::new(JobTool(self.jobs.clone())));
        }
        Box::pin(async { tools })
    }

    /// A stored chat may speak of a job that has ended with its process.
    fn unlisted(&self, name: &str, _: &Context) -> Option<Arc<dyn AnyTool>> {
        (name == "job").then(|| Arc::new(JobTool(self.jobs.clone())) as _)
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.jobs.stop_all())
    }
}
