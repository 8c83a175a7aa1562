//! The tools that only speak to the user: `ask_user`, `propose_plan` and `todo`.
//!
//! A question and a plan are cards like any other, so they wait wherever cards do.

use std::sync::Arc;

use catalogue::t;
use futures::future::BoxFuture;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use protocol::Preview;
use protocol::planning::{Todo, TodoStatus};
use serde::Deserialize;
use serde_json::json;

use crate::tool::{AnyTool, Kit, Tool};
use crate::{Context, Spec, Work};

/// Each can be picked with one digit.
const MOST_OPTIONS: usize = 9;
const MOST_STEPS: usize = 50;
/// The bytes of a question or a plan.
const LONGEST: usize = 32 << 10;

pub(crate) struct Conversation;

impl Kit for Conversation {
    fn tools<'a>(&'a self, context: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let mut tools: Vec<Arc<dyn AnyTool>> = vec![Arc::new(KeepList), Arc::new(AskUser)];
        if context.gate.is_planning() {
            tools.push(Arc::new(ProposePlan));
        }
        Box::pin(async { tools })
    }
}

struct AskUser;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    #[serde(alias = "text", alias = "prompt")]
    question: String,
    #[serde(alias = "choices")]
    options: Option<Vec<String>>,
}

impl Tool for AskUser {
    type Arguments = Question;

    fn spec(&self) -> Spec {
        let properties = json!({
            "question": { "type": "string" },
            "options": { "type": "array", "items": { "type": "string" } },
        });
        Spec::new("ask_user", "Ask what only the user can decide.", properties, &["question"])
    }

    async fn plan(&self, arguments: Question, _: &Context) -> Result<Proposal<Work>, BadCall> {
        let text = checked(&arguments.question, "question")?;
        let options = arguments.options.into_iter().flatten().map(|option| checked(&option, "An option"));
        let options = options.collect::<Result<Vec<_>, _>>()?;
        if options.len() > MOST_OPTIONS {
            return Err(BadCall(format!("Give at most {MOST_OPTIONS} options.")));
        }
        let work = Work::new(|running| async move {
            match running.capability.note() {
                Some(answer) => Output::done(format!("The user answers: {answer}")).noted(answer.to_owned()),
                None => Output::done("The user leaves it to you."),
            }
        });
        let (title, effect) =
            (t!("question-title", question = &text), Effect::Ask(json!([text, options]).to_string()));
        Ok(Proposal::new(title, vec![effect], vec![Preview::Question { text, options }], work))
    }
}

struct ProposePlan;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProposedPlan {
    #[serde(alias = "text")]
    plan: String,
}

impl Tool for ProposePlan {
    type Arguments = ProposedPlan;

    fn spec(&self) -> Spec {
        let description = "Put your plan, in Markdown, to the user. Accepting it ends the planning.";
        Spec::new("propose_plan", description, json!({ "plan": { "type": "string" } }), &["plan"])
    }

    async fn plan(
        &self,
        ProposedPlan { plan }: ProposedPlan,
        _: &Context,
    ) -> Result<Proposal<Work>, BadCall> {
        let text = checked(&plan, "plan")?;
        let proposed = text.clone();
        let work = Work::new(|running| async move {
            if let Err(error) = running.capability.end_planning() {
                return error.into();
            }
            let (text, note) = match running.capability.note().filter(|edited| edited.trim() != proposed) {
                Some(edited) => (
                    format!("The user accepts the plan in this form. Carry it out:\n\n{edited}"),
                    t!("plan-edited"),
                ),
                None => {
                    (format!("The user accepts the plan. Carry it out:\n\n{proposed}"), t!("plan-accepted"))
                }
            };
            Output::done(text).noted(note)
        });
        Ok(Proposal::new(
            t!("plan-title"),
            vec![Effect::Ask(text.clone())],
            vec![Preview::Plan { text }],
            work,
        ))
    }
}

struct KeepList;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(alias = "todos", alias = "items", alias = "plan")]
    steps: Vec<Listed>,
}

/// A line with its mark, or an object as other agents' tools take it. Theirs have further fields, such as an id, which change nothing here.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a step with its text, and the status open, doing or done")]
enum Listed {
    Marked(String),
    WithStatus {
        #[serde(alias = "content", alias = "step", alias = "title")]
        text: String,
        #[serde(default)]
        status: TodoStatus,
    },
}

impl Tool for KeepList {
    type Arguments = List;

    fn spec(&self) -> Spec {
        let properties = json!({ "steps": { "type": "array", "items": { "type": "string" } } });
        Spec::new("todo", "In long work, list all steps: [x] done, [>] current.", properties, &["steps"])
    }

    async fn plan(&self, List { steps }: List, _: &Context) -> Result<Proposal<Work>, BadCall> {
        if steps.len() > MOST_STEPS {
            return Err(BadCall(format!("List at most {MOST_STEPS} steps.")));
        }
        let list = Vec::from_iter(steps.into_iter().map(|step| match step {
            Listed::Marked(line) => marked(&line),
            Listed::WithStatus { text, status } => Todo { text, status },
        }));
        let done = list.iter().filter(|step| step.status == TodoStatus::Done).count();
        let title = t!("todo-title", done = done, count = list.len());
        let work = Work::new(|_| async { Output::done("Shown.") });
        let mut proposal = Proposal::new(title, vec![Effect::Look], Vec::new(), work);
        proposal.todo = Some(list);
        Ok(proposal)
    }
}

fn marked(line: &str) -> Todo {
    let line = line.trim().trim_start_matches("- ");
    let (status, text) = match line.split_at_checked(3) {
        Some(("[x]" | "[X]", text)) => (TodoStatus::Done, text),
        Some(("[>]", text)) => (TodoStatus::Doing, text),
        Some(("[ ]", text)) => (TodoStatus::Open, text),
        _ => (TodoStatus::Open, line),
    };
    Todo { text: text.trim().to_owned(), status }
}

fn checked(text: &str, name: &str) -> Result<String, BadCall> {
    match text.trim() {
        "" => Err(BadCall(format!("{name} is empty."))),
        text if text.len() > LONGEST => {
            Err(BadCall(format!("{name} is over {LONGEST} bytes. Make it shorter.")))
        }
        text => Ok(text.to_owned()),
    }
}
