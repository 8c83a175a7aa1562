//! Commands, code and jobs.
//!
//! `shell` and `python` differ only in what they start. Both state their [`Needs`], which the gate
//! judges, and then run [`Confined`] to the view that the rules and those needs give. Each connection
//! goes back to the gate through a [`Door`].

mod capture;
mod confined;
mod door;
mod exec;
mod guarded;
mod hints;
mod jobs;
mod needs;
mod run;
mod script;

use std::sync::Arc;

pub use confined::{Confined, Outdated, Sandboxes};
pub use door::Door;
pub use exec::exec;
use futures::future::BoxFuture;
use jobs::{JobTool, Jobs};
pub use needs::Needs;
use script::{Python, Shell};

use crate::Context;
use crate::tool::{AnyTool, Kit};

/// The command tools of one chat, and its jobs.
#[derive(Default)]
pub(crate) struct Commands {
    jobs: Arc<Jobs>,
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
