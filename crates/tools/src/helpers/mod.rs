//! `delegate`: work for an agent with a fresh context. The agent crate runs it, with a narrowed toolbox.

mod definition;

use std::path::PathBuf;
use std::sync::Arc;

use catalogue::t;
use futures::future::BoxFuture;
use gate::{BadCall, Gate, Proposal};
use parking_lot::Mutex;
use policy::Effect;
use protocol::{Level, Preview};
use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::tool::{AnyTool, Kit, Tool};
use crate::{AgentWork, Context, Definition, Delegation, Spec, Work};

/// `delegate`, with the definitions as they were when the turn began.
pub(crate) struct Helpers {
    gate: Gate,
    home: PathBuf,
    definitions: Mutex<Arc<Vec<Definition>>>,
    /// What the user has been told of files that are left out.
    warnings: Mutex<Vec<String>>,
}

impl Helpers {
    pub fn new(gate: Gate, home: PathBuf) -> Self {
        Self { gate, home, definitions: Mutex::default(), warnings: Mutex::default() }
    }
}

impl Kit for Helpers {
    fn prepare<'a>(&'a self, context: &'a Context, _: &'a CancellationToken) -> BoxFuture<'a, ()> {
        let (definitions, warnings) = Definition::all(context, &self.home);
        *self.definitions.lock() = Arc::new(definitions);
        let earlier = std::mem::replace(&mut *self.warnings.lock(), warnings.clone());
        for warning in warnings.into_iter().filter(|warning| !earlier.contains(warning)) {
            self.gate.notice(Level::Warning, warning);
        }
        Box::pin(async {})
    }

    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let tools: Vec<Arc<dyn AnyTool>> = vec![Arc::new(Delegate(self.definitions.lock().clone()))];
        Box::pin(async { tools })
    }
}

struct Delegate(Arc<Vec<Definition>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    #[serde(alias = "prompt")]
    task: String,
    #[serde(alias = "subagent_type")]
    agent: Option<String>,
}

impl Tool for Delegate {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let mut description = "Give a large task to a helper that knows nothing of this chat.".to_owned();
        let mut properties = json!({ "task": { "type": "string" } });
        if !self.0.is_empty() {
            properties["agent"] = json!({ "type": "string" });
            description += " Optional agents:";
            description
                .extend(self.0.iter().map(|agent| format!("\n- {}: {}", agent.name, agent.description)));
        }
        Spec::new("delegate", &description, properties, &["task"])
    }

    async fn plan(
        &self,
        Arguments { task, agent }: Arguments,
        _: &Context,
    ) -> Result<Proposal<Work>, BadCall> {
        if task.trim().is_empty() {
            return Err(BadCall("task is empty.".into()));
        }
        let named = |name: String| {
            self.0.iter().find(|agent| agent.name == name).cloned().ok_or_else(|| {
                let names = Vec::from_iter(self.0.iter().map(|agent| &agent.name));
                BadCall(format!("There is no such agent. Leave it out, or name one of {names:?}."))
            })
        };
        let definition =
            agent.filter(|name| !["", "general-purpose"].contains(&&**name)).map(named).transpose()?;
        let headline = runner::headline(&task);
        let title = match &definition {
            Some(agent) => t!("helper-title-named", name = &agent.name, task = headline),
            None => t!("helper-title", task = headline),
        };
        let preview = vec![Preview::Data { label: t!("helper-task"), text: task.clone() }];
        let work =
            Work::for_agent(AgentWork::Delegate(Delegation { title: title.clone(), task, definition }));
        Ok(Proposal::new(title, vec![Effect::Look], preview, work))
    }
}
