//! Tasks, their runs, and the inbox in which cards wait.

use catalogue::t;
use policy::budget::Budget;
use policy::{Mode, Rule, Subject, Task, Trigger};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::undo::ChangeSet;
use crate::{Answer, Card, TurnEnd, usage, visible_line, words};

/// Adds a task for the open folder, once a person has confirmed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddTask {
    /// The message that each run begins with.
    pub prompt: String,
    /// What starts it.
    pub trigger: Trigger,
    /// Its mode, if not the folder's.
    pub mode: Option<Mode>,
    /// `PROVIDER/NAME`, if not the model in the settings.
    pub model: Option<String>,
    /// What its runs may do without a card.
    pub grants: Vec<Subject>,
    /// The limits that differ from those for tasks in the settings.
    pub budget: Budget,
}

/// A task, safe to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TaskInfo {
    /// Its id.
    pub task: String,
    /// The real path of its folder.
    pub folder: String,
    /// Its message.
    pub prompt: String,
    /// What starts it, in words.
    pub when: String,
    /// Its model, mode, grants and budget, in words.
    pub terms: Vec<String>,
    /// Whether it can be started by anything but a person.
    pub automatic: bool,
    /// Whether that is switched off.
    pub paused: bool,
    /// When it is next due, in RFC 3339.
    pub next: Option<String>,
    /// Its latest run.
    pub last: Option<LastRun>,
    /// What would keep it from running while Snotra is closed.
    pub warnings: Vec<String>,
}

/// The latest run of a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct LastRun {
    /// Its chat.
    pub chat: String,
    /// When it began, in RFC 3339.
    pub time: String,
    /// How its turn ended, unless it is at work.
    pub end: Option<TurnEnd>,
    /// That in words.
    pub ending: String,
}

/// Asks when a schedule would next be due. The reply has three times in RFC 3339, or none if it is no schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TrySchedule {
    /// Its words.
    pub when: String,
}

/// Asks for the tasks of all folders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListTasks {}

/// Starts a run of a task, unless one is at work or waits. The reply is its chat, and comes at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RunTask {
    /// The task's id.
    pub task: String,
}

/// Switches a task's trigger off, or on again once confirmed. What fell into the pause is not made up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PauseTask {
    /// The task's id.
    pub task: String,
    /// Whether it is to be paused.
    pub paused: bool,
}

/// Removes a task, and ends a run of it that waits. Its chats stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveTask {
    /// The task's id.
    pub task: String,
}

/// A run in the inbox: one of a task, or of `snotra run --wait`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RunInfo {
    /// Its chat.
    pub chat: String,
    /// The real path of its folder.
    pub folder: String,
    /// The id of its task.
    pub task: Option<String>,
    /// The start of its message.
    pub title: String,
    /// When it last began, paused or ended, in RFC 3339.
    pub time: String,
    /// How its turn ended, unless it is at work.
    pub end: Option<TurnEnd>,
    /// How it stands, in a line.
    pub summary: String,
    /// The cards that wait.
    pub cards: Vec<Card>,
    /// The model's last words, as Markdown.
    pub answer: Option<String>,
    /// What it had changed when it last paused or ended, the latest first.
    pub changes: Vec<ChangeSet>,
}

/// Asks for the runs of all folders that wait, are at work or have not been dismissed, in that order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowInbox {}

/// Answers a card in the inbox, and goes on with its turn. The reply is the chat, unless the answer ended the run.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct AnswerInbox(pub Answer);

/// Stops a run that is at work, in whichever process. The reply comes at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct StopRun {
    /// Its chat.
    pub chat: String,
}

/// Takes a run out of the inbox, and keeps its changes and its chat. One that waits is ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DismissRun {
    /// Its chat.
    pub chat: String,
}

/// Undoes all that a run has changed, and dismisses it. The reply says what was restored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct UndoRun {
    /// Its chat.
    pub chat: String,
}

requests! {
    "add_task": AddTask => TaskInfo,
    "list_tasks": ListTasks => Vec<TaskInfo>,
    "try_schedule": TrySchedule => Vec<String>,
    "run_task": RunTask => String,
    "pause_task": PauseTask => (),
    "remove_task": RemoveTask => (),
    "show_inbox": ShowInbox => Vec<RunInfo>,
    "answer_inbox": AnswerInbox => Option<String>,
    "stop_run": StopRun => (),
    "dismiss_run": DismissRun => (),
    "undo_run": UndoRun => Vec<String>,
}

/// What starts a task, in words.
pub fn when(trigger: &Trigger) -> String {
    match trigger {
        Trigger::ByHand => t!("task-by-hand"),
        Trigger::Every { when } => t!("task-every", when = visible_line(when)),
        Trigger::Arrival { directory } => t!("task-on-arrival", directory = visible_line(directory)),
    }
}

/// A task's model, mode, grants and budget, in words.
pub fn terms(task: &Task) -> Vec<String> {
    let grant = |subject: &Subject| {
        t!("task-grant", rule = words::rule(&Rule { subject: Some(subject.clone()), ..Rule::default() }))
    };
    let mut terms =
        vec![t!("task-mode", mode = words::mode(task.mode), means = words::mode_means(task.mode))];
    terms.extend(task.grants.iter().map(grant));
    terms.push(t!("task-model", model = visible_line(&task.model)));
    terms.push(t!("task-budget", limits = usage::limits(&task.budget)));
    terms
}

/// How a run's turn has ended, in a word or two.
pub fn ending(end: Option<TurnEnd>) -> String {
    match end {
        None => t!("run-working"),
        Some(TurnEnd::Done) => t!("run-done"),
        Some(TurnEnd::Waiting) => t!("run-waiting"),
        Some(TurnEnd::Stopped) => t!("run-stopped"),
        Some(TurnEnd::StepLimit | TurnEnd::Budget) => t!("run-limited"),
        Some(TurnEnd::Failed) => t!("run-failed"),
    }
}
