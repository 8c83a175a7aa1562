//! Adding, listing, pausing and removing tasks.

use catalogue::t;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use policy::{ChatState, Permissions, Task, Trigger};
use protocol::chats::SendMessage;
use protocol::models::ModelName;
use protocol::tasks::{
    self, AddTask, LastRun, ListTasks, PauseTask, RemoveTask, RunTask, TaskInfo, TrySchedule,
};
use protocol::{Problem, visible, visible_line};
use schedule::Schedule;
use schedule::system::{Entry, Wakeup};

use super::due::{Latest, Progress, Start, next_time};
use super::record::Run;
use crate::{App, Serve};

/// The permissions are read for every call, and a confirmation shows all of a task's message.
const LONGEST_PROMPT: usize = 4000;
/// What a scheduler's bare environment lacks, for commands, the language and the time zone.
const PASSED_ON: [&str; 5] = ["PATH", "LANG", "LANGUAGE", "LC_ALL", "TZ"];

impl Serve<AddTask> for App {
    async fn serve(&self, request: AddTask) -> Result<TaskInfo, Problem> {
        let AddTask { prompt, trigger, mode, model, grants, budget } = request;
        let (open, settings, prompt) = (self.open()?, self.settings()?, prompt.trim().to_owned());
        agent::check(&SendMessage {
            chat: String::new(),
            text: prompt.clone(),
            images: Vec::new(),
            replace: None,
        })?;
        if prompt.chars().count() > LONGEST_PROMPT {
            return Err(t!("task-too-long", count = LONGEST_PROMPT).into());
        }
        if self.profile().keys().all().iter().any(|key| prompt.contains(key)) {
            return Err(t!("task-holds-key").into());
        }
        ChatState::default().with_grants(&grants)?;
        let model: ModelName = match model {
            Some(model) => model.parse()?,
            None => settings.model.clone().ok_or_else(|| t!("model-none"))?,
        };
        let has_key = self.server_of(&model)?.is_some_and(|server| !server.key_fingerprint.is_empty());
        let task = Task {
            folder: open.folder.path().to_owned(),
            model: model.to_string(),
            mode: mode.unwrap_or(open.rules()?.settings().mode),
            budget: budget.or(settings.budgets().task),
            trigger: self.checked(trigger)?,
            paused: false,
            prompt,
            grants,
        };
        let id = agent::new_id()[..6].to_owned();
        let add = |permissions: &mut Permissions| match permissions.tasks.insert(id.clone(), task.clone()) {
            Some(_) => Err(t!("profile-changed-meanwhile").into()),
            None => Ok(()),
        };
        self.change_permissions(add).await?;
        self.start_afresh(&id, &task)?;

        let trouble = self.update_scheduler().err();
        let mut info = self.task_info(&id, &task, &[]);
        if let Some(cause) = trouble.filter(|_| info.automatic) {
            info.warnings
                .push(t!("task-scheduler-said", cause = visible_line(&cause.to_string()).into_owned()));
        }
        let stored = self.profile().keys().list()?.keys;
        if has_key && !stored.iter().any(|key| key.name == model.server.as_str() && !key.from_environment) {
            info.warnings.push(t!("task-key-in-environment", name = model.server.as_str()));
        }
        Ok(info)
    }
}

impl Serve<ListTasks> for App {
    async fn serve(&self, _: ListTasks) -> Result<Vec<TaskInfo>, Problem> {
        let (permissions, runs) = (self.profile().permissions().current(), self.runs());
        self.profile().permissions().warning().map_or(Ok(()), Err)?;
        let mut tasks =
            Vec::from_iter(permissions.tasks.iter().map(|(id, task)| self.task_info(id, task, &runs)));
        tasks.sort_by(|one, other| (&one.folder, &one.prompt).cmp(&(&other.folder, &other.prompt)));
        Ok(tasks)
    }
}

impl Serve<TrySchedule> for App {
    async fn serve(&self, TrySchedule { when }: TrySchedule) -> Result<Vec<String>, Problem> {
        let Ok(schedule) = when.parse::<Schedule>() else { return Ok(Vec::new()) };
        let next = |since: &Timestamp| schedule.next_after(*since, &TimeZone::system());
        Ok(std::iter::successors(next(&Timestamp::now()), next)
            .take(3)
            .map(|time| time.to_string())
            .collect())
    }
}

impl Serve<RunTask> for App {
    async fn serve(&self, RunTask { task: id }: RunTask) -> Result<String, Problem> {
        Ok(self.start_task(&id, &self.task(&id)?, Start::ByHand)?.unwrap_or_default())
    }
}

impl Serve<PauseTask> for App {
    async fn serve(&self, PauseTask { task: id, paused }: PauseTask) -> Result<(), Problem> {
        let task = self.task(&id)?;
        let pause = |permissions: &mut Permissions| {
            permissions.tasks.get_mut(&id).map(|task| task.paused = paused).ok_or_else(|| unknown(&id))
        };
        // Before it is on again, or another process could find the pause's times due.
        if task.paused && !paused {
            self.start_afresh(&id, &task)?;
        }
        self.change_permissions(pause).await?;
        // The list of tasks says if there is no scheduler.
        let _ = self.update_scheduler();
        Ok(())
    }
}

impl Serve<RemoveTask> for App {
    async fn serve(&self, RemoveTask { task: id }: RemoveTask) -> Result<(), Problem> {
        self.task(&id)?;
        let is_its = |run: &&Run| run.task.as_ref() == Some(&id) && !run.is_over();
        self.runs().iter().filter(is_its).try_for_each(|run| self.withdraw_run(&run.chat))?;
        self.change_permissions(|permissions| permissions.tasks.remove(&id).ok_or_else(|| unknown(&id)))
            .await?;
        self.profile().runs().remove_progress(&id);
        let _ = self.update_scheduler();
        Ok(())
    }
}

impl App {
    fn task(&self, id: &str) -> Result<Task, Problem> {
        let permissions = self.profile().permissions();
        let task = permissions.current().tasks.get(id).cloned();
        task.ok_or_else(|| permissions.warning().unwrap_or_else(|| unknown(id)))
    }

    fn checked(&self, trigger: Trigger) -> Result<Trigger, Problem> {
        match &trigger {
            Trigger::Every { when } if when.parse::<Schedule>().is_err() => {
                Err(t!("task-bad-schedule", when = visible_line(when)).into())
            }
            Trigger::Arrival { directory } => {
                let (open, bad) =
                    (self.open()?, || t!("task-bad-directory", directory = visible_line(directory)));
                let (target, rules) = (open.folder.resolve(directory).map_err(|_| bad())?, open.rules()?);
                let is_inside = target.path().starts_with(open.folder.path());
                if !is_inside
                    || target.kind() != folder::Kind::Dir
                    || rules.hidden(target.path(), true).is_some()
                {
                    return Err(bad().into());
                }
                Ok(Trigger::Arrival { directory: rules.places().show(target.path()) })
            }
            Trigger::Every { .. } | Trigger::ByHand => Ok(trigger),
        }
    }

    fn task_info(&self, id: &str, task: &Task, runs: &[Run]) -> TaskInfo {
        let stored = self.profile().runs();
        let (progress, automatic) = (stored.progress::<Progress>(id), task.trigger != Trigger::ByHand);
        let current =
            runs.iter().find(|run| run.task.as_deref() == Some(id) && !run.is_over()).map(|run| Latest {
                chat: run.chat.clone(),
                started: run.started,
                end: run.clone().info(stored.is_claimed(&run.chat)).end,
            });
        let is_on = automatic && !task.paused;
        let mut warnings = Vec::new();
        if is_on && !self.scheduler().is_set() {
            warnings.push(t!("task-no-scheduler"));
        }
        if !task.folder.is_dir() {
            warnings.push(t!("folder-gone", path = task.folder.display().to_string()));
        }
        let next = progress.as_ref().filter(|_| is_on && current.is_none());
        TaskInfo {
            task: id.to_owned(),
            folder: visible_line(&task.folder.to_string_lossy()).into_owned(),
            prompt: visible(&task.prompt).into_owned(),
            when: tasks::when(&task.trigger),
            terms: tasks::terms(task),
            paused: task.paused,
            next: next.and_then(|progress| next_time(task, progress)).map(|time| time.to_string()),
            last: current.or(progress.and_then(|progress| progress.last)).map(
                |Latest { chat, started, end }| LastRun {
                    chat,
                    time: started.to_string(),
                    end,
                    ending: tasks::ending(end),
                },
            ),
            automatic,
            warnings,
        }
    }

    fn scheduler(&self) -> Entry {
        Entry::new(self.profile().home(), self.profile().directory())
    }

    /// Has the system start `snotra task due` as often as the tasks need, or never.
    pub(crate) fn update_scheduler(&self) -> std::io::Result<()> {
        let precision = |task: &Task| match &task.trigger {
            Trigger::Every { when } => Some(when.parse::<Schedule>().ok()?.precision()),
            Trigger::Arrival { .. } => Some(1),
            Trigger::ByHand => None,
        };
        let permissions = self.profile().permissions().current();
        let Some(minutes) =
            permissions.tasks.values().filter(|task| !task.paused).filter_map(precision).min()
        else {
            self.scheduler().remove();
            return Ok(());
        };
        // A profile of one run, such as the tour's, is gone before the system could start anything.
        if self.shared.options.profile.is_some() {
            return Ok(());
        }
        let program =
            std::env::current_exe()?.with_file_name(format!("snotra{}", std::env::consts::EXE_SUFFIX));
        program
            .metadata()
            .map_err(|error| std::io::Error::other(format!("{}: {error}", program.display())))?;
        let (program, profile) = (program.to_string_lossy(), self.profile().directory().to_string_lossy());
        let variable = |name: &&str| Some((name.to_string(), std::env::var(name).ok()?));
        self.scheduler().set(&Wakeup {
            command: [&*program, "task", "due", "--profile", &*profile].map(str::to_owned).into(),
            environment: PASSED_ON.iter().filter_map(variable).collect(),
            minutes,
        })
    }
}

fn unknown(id: &str) -> Problem {
    t!("task-unknown", task = visible_line(id)).into()
}
