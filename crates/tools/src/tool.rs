//! What a tool is.

use std::sync::Arc;

use folder::{Folder, Target, Writable};
use futures::future::BoxFuture;
use gate::{BadCall, Capability, Output, Proposal, ReadOnlyGate};
use policy::BuiltInTool;
use runner::Sandboxes;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

/// A tool as the model is told of it. Every word is paid for in each request.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// Its name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The JSON schema of its arguments.
    pub parameters: Value,
}

impl Spec {
    /// A built-in tool whose arguments are these `properties` of a JSON schema.
    pub(crate) fn new(name: &str, description: &str, properties: Value, required: &[&str]) -> Self {
        debug_assert!(BuiltInTool::named(name).is_some(), "{name} has no row in BuiltInTool::ALL");
        let parameters =
            serde_json::json!({ "type": "object", "properties": properties, "required": required });
        Self { name: name.to_owned(), description: description.to_owned(), parameters }
    }
}

/// All that a tool may use while it plans. Nothing in it can change, start or send anything. Clones are cheap.
#[derive(Clone)]
pub struct Context {
    /// The open folder.
    pub folder: Folder,
    /// The views that its commands would have.
    pub(crate) sandboxes: Arc<Sandboxes>,
    /// The rules, and what they would say.
    pub(crate) gate: ReadOnlyGate,
}

/// What work is given when it runs.
#[derive(Clone)]
pub(crate) struct Running {
    /// The means to do what was planned.
    pub capability: Arc<Capability>,
    /// Work that can take long ends soon after this is cancelled, and still returns an output.
    pub stop: CancellationToken,
}

impl Running {
    /// The means to change `target`. It fails unless the plan changes that path.
    pub fn writable(&self, target: &Target) -> std::io::Result<Writable> {
        Ok(self.capability.writable(target)?)
    }
}

/// What a tool does once it is permitted.
pub struct Work(pub(crate) Doer);

pub(crate) enum Doer {
    Tool(Box<dyn FnOnce(Running) -> BoxFuture<'static, Output> + Send + Sync>),
    Agent(AgentWork),
}

/// Work that needs the model or the stored chats, of which tools know nothing. The agent does it.
pub enum AgentWork {
    /// Have a helper do this, and return its answer.
    Delegate(crate::Delegation),
    /// Look for these words in the folder's earlier chats.
    Recall(String),
}

impl Work {
    pub(crate) fn new<F>(work: impl FnOnce(Running) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Output> + Send + 'static,
    {
        Self(Doer::Tool(Box::new(|running| Box::pin(work(running)))))
    }

    pub(crate) fn for_agent(work: AgentWork) -> Self {
        Self(Doer::Agent(work))
    }
}

/// One tool.
pub(crate) trait Tool: Send + Sync + 'static {
    /// Its arguments. With `deny_unknown_fields`, a misspelt one is named to the model.
    type Arguments: DeserializeOwned + Send;

    fn spec(&self) -> Spec;

    /// Says what a call would do, and changes nothing. It may be asked several times for one call, and must
    /// then give the same effects unless the facts have changed.
    fn plan(
        &self,
        arguments: Self::Arguments,
        context: &Context,
    ) -> impl Future<Output = Result<Proposal<Work>, BadCall>> + Send;
}

/// A [`Tool`] whatever its arguments.
pub(crate) trait AnyTool: Send + Sync {
    fn describe(&self) -> Spec;

    fn plan_json<'a>(
        &'a self,
        json: &'a str,
        context: &'a Context,
    ) -> BoxFuture<'a, Result<Proposal<Work>, BadCall>>;
}

impl<T: Tool> AnyTool for T {
    fn describe(&self) -> Spec {
        self.spec()
    }

    fn plan_json<'a>(
        &'a self,
        json: &'a str,
        context: &'a Context,
    ) -> BoxFuture<'a, Result<Proposal<Work>, BadCall>> {
        Box::pin(async move {
            let arguments = parse(json, &self.spec()).map_err(|cause| {
                BadCall(format!(
                    "Bad arguments: {cause}. They must be JSON of this schema: {}",
                    self.spec().parameters
                ))
            })?;
            self.plan(arguments, context).await
        })
    }
}

/// The tools of one area, with what they keep for one chat.
pub(crate) trait Kit: Send + Sync {
    /// The tools that are set up now. It is asked before each request to the model, so it must be cheap.
    fn tools<'a>(&'a self, context: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>>;

    /// Does ahead of a turn what is too slow for [`tools`](Self::tools).
    fn prepare<'a>(&'a self, _: &'a Context, _stop: &'a CancellationToken) -> BoxFuture<'a, ()> {
        Box::pin(async {})
    }

    /// A tool that can be called although it is not among [`tools`](Self::tools).
    fn unlisted(&self, _name: &str, _: &Context) -> Option<Arc<dyn AnyTool>> {
        None
    }

    /// Ends what the next call can start again, because the user has left the chat.
    fn release(&self) {}

    /// Ends whatever the chat has left running.
    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

fn parse<T: DeserializeOwned>(json: &str, spec: &Spec) -> Result<T, String> {
    // Some models send nothing at all for a call without arguments.
    let value: Value = serde_json::from_str(if json.trim().is_empty() { "{}" } else { json })
        .map_err(|error| error.to_string())?;
    let value = crate::lenient::understand(value, &spec.parameters, BuiltInTool::named(&spec.name).is_some());
    serde_path_to_error::deserialize(value)
        .map_err(|error| error.to_string().trim_start_matches(".: ").to_owned())
}
