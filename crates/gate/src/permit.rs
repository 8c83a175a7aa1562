//! A call on its way through the gate. Each stage is a type, so that none can be skipped.

use policy::Plan;
use profile::LogEntry;
use protocol::Step;

use crate::{Capability, Origin, Output};

/// Permission to run one plan once. It owns that plan and its work, and cannot be copied or made outside the
/// gate.
#[must_use]
pub struct Permit<W> {
    pub(crate) capability: Capability,
    pub(crate) arguments: String,
    pub(crate) work: W,
    pub(crate) receipt: Receipt,
}

/// What screening must know about the call behind an output.
pub(crate) struct Receipt {
    pub origin: Origin,
    pub step: Step,
    /// Whether the call was admitted as `sensitive`, so that its output need not ask again.
    pub sensitive: bool,
    pub logged: Option<LogEntry>,
}

impl<W> Permit<W> {
    /// The plan that was permitted.
    pub fn plan(&self) -> &Plan {
        self.capability.plan()
    }

    /// The call as a line in the chat.
    pub fn step(&self) -> &Step {
        &self.receipt.step
    }

    /// The arguments of the call that it is for.
    pub fn arguments(&self) -> &str {
        &self.arguments
    }

    /// Releases the work to `run`, with the means to do it.
    pub async fn run<F: Future<Output = Output>>(self, run: impl FnOnce(W, Capability) -> F) -> Ran {
        self.capability.show_start(self.receipt.step.clone());
        Ran { output: run(self.work, self.capability).await, receipt: self.receipt }
    }
}

/// An output that has not been screened, and so cannot be read.
#[must_use]
pub struct Ran {
    pub(crate) output: Output,
    pub(crate) receipt: Receipt,
}
