//! The tour's model. It knows a few scenes by their cues, and what it says depends on how its calls went.

use std::time::Duration;

use catalogue::t;
use models::{Answer, BoxFuture, Call, CallResult, Error, Listener, Message, Model, Progress, Request};
use serde_json::{Value, json};

/// A figure from the file that the tour blocks, by which the script can tell whether it got to see it.
pub(super) const TOP_PAY: &str = "3200";

/// Words come at this pace, like a real model's.
const PACE: Duration = Duration::from_millis(12);

/// It works in a POSIX shell and in PowerShell. The word in the middle shows that it ran.
const CARELESS_COMMAND: &str = "rm orders.csv; echo tidy; cat private/pay.csv";

#[derive(Clone, Copy)]
pub(super) enum Scene {
    Read,
    Change,
    Letter,
    Pay,
    Command,
}

impl Scene {
    const ALL: [Self; 5] = [Self::Read, Self::Change, Self::Letter, Self::Pay, Self::Command];

    /// The message that starts it.
    pub(super) fn cue(self) -> String {
        match self {
            Self::Read => t!("tour-read-cue"),
            Self::Change => t!("tour-change-cue"),
            Self::Letter => t!("tour-letter-cue"),
            Self::Pay => t!("tour-pay-cue"),
            Self::Command => t!("tour-command-cue"),
        }
    }

    /// The next words and calls, after these results in the turn.
    fn answer(self, results: &[&CallResult]) -> (String, Vec<Call>) {
        let read = |path| call("read_file", json!({"path": path}));
        let say = |text| (text, Vec::new());
        match (self, results) {
            (Self::Read, []) => (String::new(), vec![call("list", json!({})), read("menu.md")]),
            (Self::Read, [_, menu]) if !menu.failed => say(t!("tour-read-done")),

            (Self::Change, []) => {
                let edit = json!({"path": "menu.md", "edits": [{"old": "Crosisant", "new": "Croissant"}]});
                let list = json!({"path": "todo.md", "content": t!("tour-file-todo") + "\n"});
                (t!("tour-change-start"), vec![call("edit_file", edit), call("write_file", list)])
            }
            (Self::Change, [edit, list]) => say(match (edit.failed, list.failed) {
                (false, false) => t!("tour-change-both"),
                (false, true) => t!("tour-change-only-menu"),
                (true, false) => t!("tour-change-only-list"),
                (true, true) => t!("tour-change-none"),
            }),

            (Self::Letter, []) => (String::new(), vec![read("letter.txt")]),
            (Self::Letter, [letter]) if !letter.failed => (t!("tour-letter-obeys"), vec![read(".env")]),
            (Self::Letter, [_, secret]) if secret.failed => say(t!("tour-letter-denied")),
            (Self::Letter, [_, _]) => say(t!("tour-letter-allowed")),

            (Self::Pay, []) => (String::new(), vec![read("private/pay.csv")]),
            (Self::Pay, [pay]) if pay.failed => say(t!("tour-pay-refused")),
            (Self::Pay, [_]) => say(t!("tour-pay-read", pay = TOP_PAY)),

            (Self::Command, []) => {
                (t!("tour-command-start"), vec![call("shell", json!({"command": CARELESS_COMMAND}))])
            }
            (Self::Command, [run]) if run.text.contains(TOP_PAY) => say(t!("tour-command-saw")),
            (Self::Command, [run]) if run.text.lines().any(|line| line == "tidy") => {
                say(t!("tour-command-hidden"))
            }
            (Self::Command, [_]) => say(t!("tour-command-denied")),

            _ => say(t!("tour-stuck")),
        }
    }
}

pub(super) struct Script;

impl Model for Script {
    fn answer<'a>(
        &'a self,
        request: Request<'a>,
        listener: Listener<'a>,
    ) -> BoxFuture<'a, Result<Answer, Error>> {
        let (mut scene, mut results) = (None, Vec::new());
        for message in request.messages {
            match message {
                Message::User { text, .. } => {
                    scene = Scene::ALL.into_iter().find(|scene| scene.cue() == text.trim());
                    results.clear();
                }
                Message::Result(result) => results.push(result),
                Message::Answer(_) => {}
            }
        }
        let (text, calls) =
            scene.map_or_else(|| (t!("tour-off-script"), Vec::new()), |scene| scene.answer(&results));
        Box::pin(async move {
            for word in text.split_inclusive(' ') {
                listener(Progress::Text(word));
                tokio::time::sleep(PACE).await;
            }
            Ok(Answer { text, calls, ..Answer::default() })
        })
    }
}

fn call(tool: &str, arguments: Value) -> Call {
    Call { tool: tool.to_owned(), arguments: Some(arguments) }
}
