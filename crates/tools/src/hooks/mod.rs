//! Runs the user's hooks before and after a call, and at the end of a turn.
//!
//! A hook is planned, judged, recorded and screened like a command of the model's. Its confirmation answers only the
//! mode's question. What it says can stop a call or inform the model; nothing here can answer a card.

mod definition;
mod input;

use std::sync::Arc;

use catalogue::t;
pub use definition::{define, has_changed, id};
use gate::{BadCall, Call, Origin, Output, Proposal, Screened};
use policy::{Effect, Hook, HookEvent};
use protocol::{Level, Preview, visible_line};
use runner::Answered;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use crate::Toolbox;
use crate::commands::{Planned, plan_line};

/// When hooks run.
pub enum Moment<'a> {
    /// Before the gate decides a call.
    Before(&'a Call),
    /// After a call has done its job.
    After(&'a Call, &'a Screened),
    /// When the model has nothing more to do.
    End {
        /// Whether a hook has kept this turn going before.
        is_again: bool,
        /// The model's last words.
        answer: &'a str,
    },
}

impl Moment<'_> {
    fn event(&self) -> HookEvent {
        match self {
            Self::Before(_) => HookEvent::Before,
            Self::After(..) => HookEvent::After,
            Self::End { .. } => HookEvent::End,
        }
    }

    /// A card before a call belongs to that call, which so stays open for as long as the card waits.
    fn origin(&self) -> Origin {
        match self {
            Self::Before(call) => Origin::Call { id: call.id.clone(), tool: Hook::TOOL.to_owned() },
            Self::After(..) | Self::End { .. } => Origin::Tool(Hook::TOOL.to_owned()),
        }
    }

    fn call(&self) -> Option<&Call> {
        match self {
            Self::Before(call) | Self::After(call, _) => Some(call),
            Self::End { .. } => None,
        }
    }
}

/// What the hooks of one moment have said. All of it is screened.
#[derive(Default)]
pub struct Heard {
    /// Why the call must not run, what is wrong with what it did, or why the turn must go on.
    pub objections: Vec<String>,
    /// What the model should know besides.
    pub context: Vec<String>,
}

/// What one hook has said.
#[derive(Debug, Default, PartialEq)]
struct Said {
    objection: Option<String>,
    /// It wants the user to decide, for this reason.
    question: Option<String>,
    context: Option<String>,
    warning: Option<String>,
}

impl Toolbox {
    /// Whether a hook may refuse this tool's calls.
    pub fn has_hook_before(&self, tool: &str) -> bool {
        !self.hooks(HookEvent::Before, tool).is_empty()
    }

    /// Runs the hooks for a moment, one after the other. Before a call, the first objection ends that.
    pub async fn run_hooks(&self, moment: Moment<'_>, stop: &CancellationToken) -> Heard {
        let (gate, event, mut heard) = (self.gate(), moment.event(), Heard::default());
        let hooks = self.hooks(event, moment.call().map_or("", |call| &call.tool));
        if hooks.is_empty() {
            return heard;
        }
        let input = input::describe(&moment, self).await;
        for hook in hooks {
            if stop.is_cancelled() || event == HookEvent::Before && !heard.objections.is_empty() {
                break;
            }
            let title = t!("hook-title", command = runner::headline(&hook.command));
            let answered = self.run_hook(&hook, &moment.origin(), &title, &input, stop).await;
            if stop.is_cancelled() {
                break;
            }
            let Said { mut objection, question, context, warning } = understand(&answered, event);
            if let Some(text) = warning {
                gate.notice(
                    Level::Warning,
                    visible_line(&gate.blank(&format!("{title} · {text}"))).into_owned(),
                );
            }
            if let (Some(why), Some(call)) = (question, moment.call()) {
                let preview = vec![Preview::Data { label: call.tool.clone(), text: call.arguments.clone() }];
                let effects = vec![Effect::Ask(format!("{title}\n{why}"))];
                let proposal = Proposal::new(t!("hook-asks", why = &why), effects, preview, ());
                if let Err(denial) = gate.allow(&moment.origin(), proposal, stop).await
                    && !stop.is_cancelled()
                {
                    objection = Some(format!("it asked the user first. {denial}"));
                }
            }
            for (text, list) in [(objection, &mut heard.objections), (context, &mut heard.context)] {
                if let Some(text) = text {
                    let output = Output { secrets: answered.secrets.clone(), ..Output::done(text) };
                    list.push(gate.screen_output(&title, output, stop).await);
                }
            }
        }
        heard
    }

    fn hooks(&self, event: HookEvent, tool: &str) -> Vec<Hook> {
        // Without rules, the gate refuses every call anyway.
        let Ok(rules) = self.gate().rules() else { return Vec::new() };
        let hooks = rules.settings().hooks.iter();
        hooks.filter(|hook| hook.event == event && definition::is_for(hook, tool)).cloned().collect()
    }

    async fn run_hook(
        &self,
        hook: &Hook,
        origin: &Origin,
        title: &str,
        input: &str,
        stop: &CancellationToken,
    ) -> Answered {
        let not_started =
            |errors: String| Answered { note: t!("command-not-started"), errors, ..Answered::default() };
        let planned =
            plan_line(Hook::TOOL, title.to_owned(), &hook.command, hook.timeout_s, &self.context).await;
        let Planned { mut start, mut effects, preview } = match planned {
            Ok(planned) => planned,
            Err(BadCall(why)) => return not_started(why),
        };
        effects.push(Effect::Hook { has_changed: has_changed(hook, self.folder()) });
        let folder = self.folder().path().to_string_lossy().into_owned();
        start.extra_access.variables.push(("CLAUDE_PROJECT_DIR".to_owned(), folder));
        let proposal = Proposal::new(title.to_owned(), effects, preview, ());
        let capability = match self.gate().allow(origin, proposal, stop).await {
            Ok(capability) => Arc::new(capability),
            Err(denial) => return not_started(denial.to_string()),
        };
        let mut answered = None;
        let work = async {
            answered = Some(start.run_on(input, capability.clone(), stop).await);
            Output::default()
        };
        let unrecorded = self.recorder.around(&capability, stop, work).await;
        answered.unwrap_or_else(|| not_started(unrecorded.text))
    }
}

/// Reads a hook's exit status and output as Claude Code does, except that a guard which gave no answer refuses.
fn understand(answered: &Answered, event: HookEvent) -> Said {
    let (errors, output) = (answered.errors.trim(), answered.output.trim());
    let or_unexplained = |reason: Option<String>| reason.or_else(|| Some("It gave no reason.".to_owned()));
    let failure = |note: &str, refuses: bool| {
        let why = format!("{note}. {}", errors.lines().last().unwrap_or_default()).trim().to_owned();
        let objection = (refuses && event == HookEvent::Before).then(|| format!("it gave no answer: {why}"));
        Said { warning: Some(why), objection, ..Said::default() }
    };
    let json = match answered.status {
        Some(0) if output.starts_with('{') => match serde_json::from_str::<Value>(output) {
            Ok(json) => json,
            Err(_) => return failure(&t!("hook-bad-json"), true),
        },
        Some(0) => return Said::default(),
        Some(2) => {
            let objection = or_unexplained(Some(errors.to_owned()).filter(|text| !text.is_empty()));
            return Said { objection, ..Said::default() };
        }
        // From 126 on, the shell says that it could not run the program, or that a signal ended it.
        status => return failure(&answered.note, status.is_none_or(|status| status >= 126)),
    };
    let text = |value: &Value| value.as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned);
    let (own, is_before) = (&json["hookSpecificOutput"], event == HookEvent::Before);
    let reason = || {
        or_unexplained(
            text(&own["permissionDecisionReason"]).or(text(&json["reason"])).or(text(&json["stopReason"])),
        )
    };
    let wants_a_stop = json["continue"] == false;
    let objects = match event {
        HookEvent::End => json["decision"] == "block" && !wants_a_stop,
        _ => json["decision"] == "block" || own["permissionDecision"] == "deny" || wants_a_stop,
    };
    // Running the call as it is would be the very thing that the hook wanted to prevent.
    let rewritten = own
        .get("updatedInput")
        .filter(|_| is_before)
        .map(|input| format!("it wants these arguments: {input}"));
    Said {
        objection: if objects { reason() } else { rewritten },
        question: if is_before && !objects && own["permissionDecision"] == "ask" { reason() } else { None },
        context: text(&own["additionalContext"]),
        warning: text(&json["systemMessage"]),
    }
}
