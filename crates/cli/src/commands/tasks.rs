//! `snotra task`.

use catalogue::t;
use policy::Trigger;
use protocol::tasks::{self, AddTask, ListTasks, PauseTask, RemoveTask, RunTask, TaskInfo};
use protocol::{Event, Level};

use crate::command_line::unattended::{NewTask, Tasks};
use crate::draw::{self, ACCENT, BOLD, Line, QUIET};
use crate::failure::Result;
use crate::follow::follow_run;
use crate::notification;
use crate::output::Stream;
use crate::session::Session;

const TIME: &str = "%Y-%m-%d %H:%M";

pub async fn perform(session: &mut Session, action: Option<Tasks>) -> Result {
    match action.unwrap_or(Tasks::List) {
        Tasks::Add(new) => add(session, *new).await,
        Tasks::List => {
            let tasks = session.request(ListTasks {}).await?;
            if tasks.is_empty() && !session.json {
                return session.remark(&t!("cli-no-tasks"));
            }
            session.show(&tasks, |width| {
                Vec::from_iter(tasks.iter().map(|task| lines(task, width))).join(&Line::default())
            })
        }
        Tasks::Run { task } => {
            let chat = session.app.request(RunTask { task }).await?;
            follow_run(session, &chat, false).await
        }
        Tasks::Pause { task } => {
            session.request(PauseTask { task, paused: true }).await?;
            session.done(&t!("cli-task-paused"))
        }
        Tasks::Resume { task } => {
            session.request(PauseTask { task, paused: false }).await?;
            session.done(&t!("cli-task-resumed"))
        }
        Tasks::Remove { task } => {
            session.request(RemoveTask { task }).await?;
            session.done(&t!("cli-task-removed"))
        }
        Tasks::Due { .. } => run_due(session).await,
    }
}

async fn add(session: &mut Session, new: NewTask) -> Result {
    session.need_folder()?;
    let trigger = match (new.every, new.on_arrival) {
        (Some(when), _) => Trigger::Every { when },
        (None, Some(directory)) => Trigger::Arrival { directory },
        (None, None) => Trigger::ByHand,
    };
    let (grants, budget) = (new.grants.subjects(), new.limits.budget());
    let request = AddTask { prompt: new.prompt, trigger, mode: new.mode, model: new.model, grants, budget };
    let task = session.request(request).await?;
    if !session.json {
        let next = task.next.as_ref().map(|next| t!("cli-task-next", time = draw::local_time(next, TIME)));
        session.remark(&[t!("cli-task-added", task = &task.task), next.unwrap_or_default()].join(" "))?;
        Stream::Err.print(&warnings(&task, Stream::Err.width()))?;
    }
    session.show(&task, |_| vec![Line::plain(&task.task)])
}

/// Runs what is due, one after the other. The system's log gets one line for each, and nothing of its chat.
async fn run_due(session: &mut Session) -> Result {
    loop {
        let chat = session.app.start_due_task();
        loop {
            let event =
                if chat.is_some() { Some(session.next_event().await) } else { session.waiting_event() };
            match event {
                Some(Event::InboxChanged { run: Some(run) }) if run.end.is_some() => {
                    notification::announce(&run).await;
                    let line =
                        format!("{} {}", run.task.as_deref().unwrap_or_default(), tasks::ending(run.end));
                    session.show(&run, |_| vec![Line::plain(&line)])?;
                }
                Some(Event::TurnFinished { .. }) => break,
                Some(_) => {}
                None => return Ok(()),
            }
        }
    }
}

fn lines(task: &TaskInfo, width: usize) -> Vec<Line> {
    let mut state = vec![task.when.clone()];
    state.extend(task.paused.then(|| t!("task-paused")));
    state.extend(task.next.as_ref().map(|next| t!("task-next", time = draw::local_time(next, TIME))));
    state.extend(
        task.last
            .as_ref()
            .map(|last| t!("task-last", time = draw::local_time(&last.time, TIME), end = &last.ending)),
    );
    let mark = Line::new(ACCENT, &format!("{}  ", task.task));
    let indented = |style, text: &str| draw::marked(Line::spaces(mark.width()), style, text, width);
    let mut lines = draw::marked(mark.clone(), BOLD, &task.prompt, width);
    lines.extend(indented(draw::PLAIN, &state.join(" · ")));
    lines.extend([&task.folder].into_iter().chain(&task.terms).flat_map(|text| indented(QUIET, text)));
    lines.extend(warnings(task, width));
    lines
}

fn warnings(task: &TaskInfo, width: usize) -> Vec<Line> {
    task.warnings.iter().flat_map(|text| draw::notice(Level::Warning, text, width)).collect()
}
