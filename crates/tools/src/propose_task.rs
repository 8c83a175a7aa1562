//! `propose_task`. It only tells the front end: a task exists once a person has added and confirmed it.

use std::sync::Arc;

use catalogue::t;
use futures::future::BoxFuture;
use gate::{BadCall, Output, Proposal};
use policy::{Effect, Trigger};
use schedule::Schedule;
use serde::Deserialize;
use serde_json::json;

use crate::tool::{AnyTool, Kit, Tool};
use crate::{Context, Spec, Work};

const PROPOSED: &str = "Proposed. Nothing is scheduled unless the user adds it: tell them so.";

pub(crate) struct ProposeTask;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arguments {
    prompt: String,
    when: String,
}

impl Kit for ProposeTask {
    fn tools<'a>(&'a self, context: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let tools = Vec::from_iter(context.gate.is_attended().then(|| Arc::new(Self) as Arc<dyn AnyTool>));
        Box::pin(async { tools })
    }
}

impl Tool for ProposeTask {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let description = "Propose recurring work. when: \"Friday 17:00\", or \"DIR/\" for new files.";
        let properties = json!({ "prompt": { "type": "string" }, "when": { "type": "string" } });
        Spec::new("propose_task", description, properties, &["prompt", "when"])
    }

    async fn plan(
        &self,
        Arguments { prompt, when }: Arguments,
        _: &Context,
    ) -> Result<Proposal<Work>, BadCall> {
        let trigger = match when.strip_suffix('/') {
            Some(directory) => Trigger::Arrival { directory: directory.to_owned() },
            None if when.parse::<Schedule>().is_ok() => Trigger::Every { when },
            None => {
                let examples =
                    r#""Friday 17:00", "weekdays 8:30", "day 18:00", "1st 9:00", "2 hours" or "inbox/""#;
                return Err(BadCall(format!("when must be like {examples}.")));
            }
        };
        if prompt.trim().is_empty() {
            return Err(BadCall("prompt is empty. It is the message that each run begins with.".into()));
        }
        let title = t!("task-proposal-title", prompt = &prompt);
        let work = Work::new(|running| async move {
            running.capability.propose_task(&prompt, trigger);
            Output::done(PROPOSED)
        });
        Ok(Proposal::new(title, vec![Effect::Look], Vec::new(), work))
    }
}
