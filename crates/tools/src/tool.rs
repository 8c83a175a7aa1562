//! What a tool is.

use std::sync::Arc;

use futures::future::BoxFuture;
use gate::{BadCall, Call, Gate, Output, Proposal};
use policy::Class::{self, Change, Execute, External, Irreversible, Read, Sensitive};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use crate::OpenFolder;

/// The built-in tools, each with the classes that its calls can have. The first is the one that all of them have.
pub const BUILT_IN: [(&str, &[Class]); 16] = [
    ("read_file", &[Read, Sensitive]),
    ("list", &[Read]),
    ("search", &[Read, Sensitive]),
    ("write_file", &[Change, Irreversible]),
    ("edit_file", &[Change, Sensitive]),
    ("move_file", &[Change, Sensitive]),
    ("delete_file", &[Change, Irreversible]),
    ("shell", &[Execute, Sensitive]),
    ("python", &[Execute, Sensitive]),
    ("job", &[Read]),
    ("web_search", &[External]),
    ("fetch_url", &[External]),
    ("generate_image", &[External, Change, Irreversible]),
    ("load_skill", &[Read]),
    ("read_more", &[Read]),
    ("find_tools", &[Read]),
];

/// The classes of a tool, as in [`BUILT_IN`]. A tool that is not built in comes from an MCP server.
pub fn classes_of(tool: &str) -> &'static [Class] {
    BUILT_IN.iter().find(|(name, _)| *name == tool).map_or(&[External], |(_, classes)| classes)
}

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
    /// A tool whose arguments are these `properties` of a JSON schema.
    pub(crate) fn new(name: &str, description: &str, properties: Value, required: &[&str]) -> Self {
        let parameters =
            serde_json::json!({ "type": "object", "properties": properties, "required": required });
        Self { name: name.to_owned(), description: description.to_owned(), parameters }
    }
}

/// The folder and the chat that a call belongs to. Clones are cheap.
#[derive(Clone)]
pub struct Context {
    /// The open folder.
    pub open: Arc<OpenFolder>,
    /// The chat's gate, for the rules and for whatever must ask while a call runs.
    pub gate: Gate,
}

/// What work is given when it runs.
#[derive(Clone)]
pub(crate) struct Running {
    pub context: Context,
    pub call: Call,
    /// Work that can take long ends soon after this is cancelled, and still returns an output.
    pub stop: CancellationToken,
}

/// What a tool does once it is permitted.
pub struct Work(Box<dyn FnOnce(Running) -> BoxFuture<'static, Output> + Send + Sync>);

impl Work {
    pub(crate) fn new<F>(work: impl FnOnce(Running) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Output> + Send + 'static,
    {
        Self(Box::new(|running| Box::pin(work(running))))
    }

    pub(crate) fn run(self, running: Running) -> BoxFuture<'static, Output> {
        self.0(running)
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
            let arguments = parse(json).map_err(|cause| {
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

    /// Ends whatever the chat has left running.
    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    // Some models send nothing at all for a call without arguments.
    let value: Value = serde_json::from_str(if json.trim().is_empty() { "{}" } else { json })
        .map_err(|error| error.to_string())?;
    serde_path_to_error::deserialize(value)
        .map_err(|error| error.to_string().trim_start_matches(".: ").to_owned())
}
