//! `remember` and `recall`: what reaches from one chat into another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use catalogue::t;
use futures::future::BoxFuture;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use protocol::Preview;
use serde::Deserialize;
use serde_json::json;

use crate::tool::{AnyTool, Kit, Tool};
use crate::{AgentWork, Context, Spec, Work};

#[derive(Default)]
pub(crate) struct Memory {
    pub has_earlier_chats: AtomicBool,
}

impl Kit for Memory {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let mut tools: Vec<Arc<dyn AnyTool>> = vec![Arc::new(Remember)];
        if self.has_earlier_chats.load(Ordering::Relaxed) {
            tools.push(Arc::new(Recall));
        }
        Box::pin(async { tools })
    }

    fn unlisted(&self, name: &str, _: &Context) -> Option<Arc<dyn AnyTool>> {
        (name == "recall").then(|| Arc::new(Recall) as _)
    }
}

struct Remember;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    #[serde(alias = "fact", alias = "content", alias = "memory")]
    text: String,
    everywhere: Option<bool>,
}

impl Tool for Remember {
    type Arguments = Note;

    fn spec(&self) -> Spec {
        let properties = json!({ "text": { "type": "string" }, "everywhere": { "type": "boolean" } });
        Spec::new("remember", "Keep a wish of the user's for later chats here.", properties, &["text"])
    }

    async fn plan(&self, note: Note, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let everywhere = note.everywhere.unwrap_or_default();
        let text =
            context.gate.check_memory(&note.text, everywhere).map_err(|problem| BadCall(problem.message))?;
        let label = if everywhere { t!("memory-for-everywhere") } else { t!("memory-for-folder") };
        let preview = vec![Preview::Data { label, text: text.clone() }];
        let work = Work::new(|running| async move {
            match running.capability.remember() {
                Ok(()) => Output::done("Remembered."),
                Err(problem) => Output::failed(problem.message),
            }
        });
        let title = t!("memory-title", text = &text);
        Ok(Proposal::new(title, vec![Effect::Remember { text, everywhere }], preview, work))
    }
}

struct Recall;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    #[serde(alias = "words", alias = "text", alias = "pattern")]
    query: String,
}

impl Tool for Recall {
    type Arguments = Query;

    fn spec(&self) -> Spec {
        let description = "Search this folder's earlier chats for messages with all these words.";
        Spec::new("recall", description, json!({ "query": { "type": "string" } }), &["query"])
    }

    async fn plan(&self, Query { query }: Query, _: &Context) -> Result<Proposal<Work>, BadCall> {
        if !(1..=20).contains(&query.split_whitespace().count()) {
            return Err(BadCall("query takes 1 to 20 words.".into()));
        }
        let title = t!("recall-title", words = &query);
        Ok(Proposal::new(title, vec![Effect::Look], Vec::new(), Work::for_agent(AgentWork::Recall(query))))
    }
}
