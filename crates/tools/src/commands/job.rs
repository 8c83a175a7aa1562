//! `job`.

use std::sync::Arc;

use catalogue::t;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use runner::Jobs;
use serde::Deserialize;
use serde_json::json;

use crate::tool::Tool;
use crate::{Context, Spec, Work};

pub(super) struct JobTool(pub Arc<Jobs>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    id: Id,
    stop: Option<bool>,
    #[serde(alias = "block")]
    wait: Option<bool>,
}

/// Models quote a number as often as not.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a job's number")]
enum Id {
    Number(u32),
    Quoted(String),
}

impl Tool for JobTool {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let properties = json!({ "id": { "type": "integer" }, "wait": { "type": "boolean" }, "stop": { "type": "boolean" } });
        Spec::new(
            "job",
            "Get a background command's new output, wait for its end, or stop it.",
            properties,
            &["id"],
        )
    }

    async fn plan(
        &self,
        Arguments { id, stop, wait }: Arguments,
        _: &Context,
    ) -> Result<Proposal<Work>, BadCall> {
        let id = match id {
            Id::Number(id) => Some(id),
            Id::Quoted(id) => id.parse().ok(),
        };
        let Some((id, job)) = id.and_then(|id| Some((id, self.0.get(id)?))) else {
            let running = self.0.running();
            return Err(BadCall(format!(
                "There is no such job. Jobs end when Snotra does. Running now: {running:?}."
            )));
        };
        let (stops, waits) = (stop.unwrap_or_default(), wait.unwrap_or_default());
        let title = if stops {
            t!("command-job-stop", id = id)
        } else if waits {
            t!("job-wait", id = id)
        } else {
            t!("command-job-look", id = id)
        };
        let work = Work::new(move |running| async move {
            if stops {
                job.end().await;
            } else if waits {
                job.wait(&running.stop).await;
            }
            let output = job.news(&running.stop).await;
            Output { failed: output.failed && !stops, ..output }
        });
        Ok(Proposal::new(title, vec![Effect::Look], Vec::new(), work))
    }
}
