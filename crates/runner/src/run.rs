//! Runs a permitted command to its end: its output, its time limit, and the rules meanwhile.

use std::ffi::OsString;
use std::mem::replace;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use catalogue::t;
use gate::{Capability, Output};
use parking_lot::Mutex;
use policy::{Change, ChangeListener, Effect, Gap, Outcome, Plan, Target};
use protocol::Preview;
use sandbox::{Command, Exit, HomeState, Limit, Process};
use tokio::io::AsyncReadExt;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::capture::Capture;
use super::changes::Changes;
use super::looking::{LOOKING_VARIABLES, Looking};
use super::{Confined, ConnectionApprover, ExtraAccess, Outdated, Sandboxes, hints};

/// How often the user is shown more output.
const LIVE: Duration = Duration::from_millis(80);
/// How often a running command is checked against the current rules. No event could take the place of this, as a lost
/// one would be a leak: another process can write the permissions, a hidden file can lie outside every watched folder,
/// and some drives send no events.
const WATCH: Duration = Duration::from_millis(250);

/// A command that has been planned.
pub struct Start {
    /// Where it runs.
    pub sandboxes: Arc<Sandboxes>,
    /// What it gets beyond the default view.
    pub extra_access: ExtraAccess,
    /// The program and its arguments.
    pub program: Command,
    /// How long it may run.
    pub limit: Option<Duration>,
    /// Its name on cards and in notices.
    pub title: String,
    /// The command and what the model says of it, for the cards that it raises while it runs.
    pub shown: Vec<Preview>,
}

/// A command that runs.
pub(super) struct Run {
    pub capability: Arc<Capability>,
    pub confined: Confined,
    directory: PathBuf,
    arguments: Vec<OsString>,
    /// The private home before it started.
    home: HomeState,
    connection_approver: Arc<ConnectionApprover>,
    changes: Option<Arc<Changes>>,
    pub process: Process,
    limit: Option<Duration>,
    /// Whether it may change things, and began before the chat was planning.
    ends_with_planning: bool,
    output: Mutex<Option<tokio::process::ChildStdout>>,
}

/// Why a command is over.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    Exited(Exit),
    TimedOut(Duration),
    Stopped,
    Outdated(Outdated),
}

impl Start {
    /// Starts the command, in a view that is worked out again: the journal or a card has taken time.
    pub(crate) async fn begin(self, capability: Arc<Capability>) -> Result<Run, Output> {
        let Self { sandboxes, mut extra_access, program, limit, title, shown } = self;
        let (gate, plan) = (capability.gate(), capability.plan());
        extra_access.inherited = gate.variables();
        let looks_only = capability.looks_only() && !may_change_all(&capability, sandboxes.folder.path());
        // A command that cannot be paused gets a read-only folder. A paused one asks at each change instead.
        // While the chat plans, no answer could allow one.
        extra_access.looks_only = looks_only && (capability.keeper().is_none() || gate.is_planning());
        let ends_with_planning = !looks_only && !gate.is_planning();
        if looks_only {
            extra_access.variables.extend(LOOKING_VARIABLES.map(|(name, value)| (name.into(), value.into())));
        }
        let not_started = |why: String| Output::failed(why).noted(t!("command-not-started"));
        let confined = Confined::prepare(&sandboxes, extra_access).await;
        let confined = confined.map_err(|cause| not_started(format!("The command cannot run: {cause}.")))?;
        let is_off = gate.rules().is_ok_and(|rules| rules.settings().sandbox_off);
        let was_shown = |gap: &Gap| {
            plan.effects.iter().any(|effect| matches!(effect, Effect::Run(run) if run.gaps.contains(gap)))
        };
        let has_new_gaps = !is_off && !confined.gaps().iter().all(was_shown);
        if has_new_gaps || gate.judge(plan).outcome == Outcome::Refuse {
            return Err(not_started(
                "The folder or the rules changed before the command started. Call it again.".into(),
            ));
        }
        let directory = program.directory.clone().unwrap_or_else(|| sandboxes.folder.path().to_owned());
        let who = t!("command-connect-by", title = &title);
        let connection_approver = Arc::new(ConnectionApprover::new(capability.clone(), who));
        let (arguments, home) = (program.arguments.clone(), confined.prepared().home_state());
        let looking = looks_only.then(|| Looking::new(capability.clone(), confined.places().clone(), shown));
        let changes = Changes::new(&capability, &connection_approver, &title, looking);
        let listener = changes.clone().map(|changes| changes as Arc<dyn ChangeListener>);
        let started =
            confined.start_paused(&capability, program, connection_approver.clone(), listener).await;
        let mut process =
            started.map_err(|error| not_started(hints::on_start(&error, &confined, &directory)))?;
        let output = Mutex::new(process.stdout.take());
        Ok(Run {
            capability,
            confined,
            directory,
            arguments,
            home,
            connection_approver,
            changes,
            process,
            limit,
            ends_with_planning,
            output,
        })
    }

    /// Runs the command in the foreground, and shows the user its output as it comes.
    pub async fn run_to_its_end(self, capability: Arc<Capability>, stop: &CancellationToken) -> Output {
        let run = match self.begin(capability).await {
            Ok(run) => run,
            Err(output) => return output,
        };
        let (mut whole, live) = (Capture::default(), Mutex::new(Capture::default()));
        let show = |text: String| {
            if !text.is_empty() {
                run.capability.show_output(&text);
            }
        };
        let keep_showing = async {
            loop {
                sleep(LIVE).await;
                show(live.lock().take_settled());
            }
        };
        let keep = |bytes: &[u8]| {
            whole.push(bytes);
            live.lock().push(bytes);
        };
        let end = tokio::select! {
            end = run.watch(keep, stop, false) => end,
            never = keep_showing => never,
        };
        show(live.lock().take());
        run.report(whole.take(), Some(&end))
    }
}

impl Run {
    /// Passes on the command's output until it is over and none of its processes is left.
    ///
    /// A new sensitive file stops only a job. In the foreground it is nearly always the command's own.
    pub async fn watch(&self, mut keep: impl FnMut(&[u8]), stop: &CancellationToken, is_job: bool) -> End {
        let mut output = self.output.lock().take();
        let read = async {
            let mut buffer = vec![0; 1 << 16];
            while let Some(output) = &mut output
                && let Ok(length @ 1..) = output.read(&mut buffer).await
            {
                keep(&buffer[..length]);
            }
        };
        let wait = async {
            let end = tokio::select! {
                biased;
                exit = self.process.wait() => End::Exited(exit),
                () = stop.cancelled() => End::Stopped,
                limit = time_up(self.limit, self.connection_approver.cards_waiting()) => End::TimedOut(limit),
                why = self.outdated(is_job) => End::Outdated(why),
            };
            self.process.stop();
            self.process.wait().await;
            end
        };
        tokio::pin!(read, wait);
        let end = tokio::select! {
            () = &mut read => wait.await,
            end = &mut wait => {
                // A program outside may have been handed the pipe, as ssh's connection sharing does.
                let _ = timeout(Duration::from_millis(200), read).await;
                end
            }
        };
        self.connection_approver.close();
        end
    }

    /// Ends when the command may not go on.
    async fn outdated(&self, is_job: bool) -> Outdated {
        let (gate, plan) = (self.capability.gate(), self.capability.plan());
        let (mut revision, mut outcome) = (self.confined.revision(), gate.judge(plan).outcome);
        let mut marked = false;
        loop {
            sleep(WATCH).await;
            let Ok(rules) = gate.rules() else { return Outdated::Rules };
            let are_new_rules = replace(&mut revision, rules.revision()) != revision;
            let is_stricter = replace(&mut outcome, gate.judge(plan).outcome) < outcome;
            if outcome == Outcome::Refuse
                || are_new_rules && (is_stricter || self.connection_approver.has_connection_now_disallowed())
            {
                return Outdated::Rules;
            }
            if self.ends_with_planning && gate.is_planning() {
                return Outdated::Planning;
            }
            let is_newly_marked = !replace(&mut marked, gate.is_marked()) && marked;
            if is_newly_marked && self.connection_approver.has_connection_now_disallowed() {
                return Outdated::Marked;
            }
            let found = match is_job {
                true if self.confined.is_check_due() => self.confined.outdated(&self.process).await,
                true => None,
                false if are_new_rules => self.confined.still_allowed().await.err(),
                false => self.process.check_masks().map(|_| Outdated::Exposed),
            };
            if let Some(why) = found {
                return why;
            }
        }
    }

    /// The result for the model: the output, how it ended, and what to ask for if the sandbox was in the way.
    pub fn report(&self, mut text: String, end: Option<&End>) -> Output {
        let mut notes = Vec::from_iter(end.and_then(End::for_the_model));
        let denied = self.connection_approver.denied_connections().into_iter().take(5);
        notes.extend(denied.map(|(endpoint, denial)| format!("No connection to {endpoint}. {denial}")));
        notes.extend(self.changes.iter().flat_map(|changes| changes.notes()));
        let worked = end == Some(&End::Exited(Exit::Code(0)));
        let line = self.capability.plan().effects.iter().find_map(|effect| match effect {
            Effect::Run(run) => run.line.as_ref(),
            _ => None,
        });
        let code = self.arguments.last().map(|code| code.to_string_lossy()).unwrap_or_default();
        let report = hints::Report {
            code: &code,
            line,
            hosts: &self.connection_approver.hosts(),
            output: &text,
            worked: end.map(|_| worked),
        };
        notes.extend(hints::on_output(&report, &self.confined, &self.directory));
        let (hint, is_misplaced) =
            hints::on_private_home(&self.confined.prepared().home_entries(&self.home), &self.arguments);
        notes.extend(hint);
        if text.is_empty() && end.is_some() {
            notes.insert(0, "No output.".into());
        }
        for note in notes {
            let start = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            text = format!("{text}{start}[{note}]");
        }
        let note = match end {
            Some(end) if !worked => Some(end.for_the_user()),
            Some(_) if is_misplaced => Some(t!("command-in-private-home")),
            _ => None,
        };
        Output {
            failed: note.is_some(),
            note,
            secrets: self.confined.readable_secrets(),
            ..Output::done(text)
        }
    }
}

impl End {
    pub fn for_the_model(&self) -> Option<String> {
        Some(match self {
            Self::Exited(Exit::Code(0)) => return None,
            Self::Exited(Exit::Code(code)) => format!("Exit status {code}."),
            Self::Exited(Exit::Signal(signal)) => format!("Ended by signal {signal}."),
            Self::Exited(Exit::Limit(limit)) => match limit {
                Limit::Processes(most) => {
                    format!("Killed: it was over the limit of {most} processes and threads.")
                }
                Limit::Memory(most) => format!("Killed: it was over the limit of {most} MiB of memory."),
                Limit::Temp(most) => {
                    format!("Killed: it was over the limit of {most} MiB in /tmp and the private home.")
                }
            },
            Self::TimedOut(limit) => {
                format!(
                    "Stopped after {} s. Raise timeout_s, or use background for a server.",
                    limit.as_secs()
                )
            }
            Self::Stopped => "Stopped.".into(),
            Self::Outdated(why) => format!("Stopped: {why}."),
        })
    }

    pub fn for_the_user(&self) -> String {
        match self {
            Self::Exited(Exit::Limit(limit)) => match *limit {
                Limit::Processes(most) => {
                    t!("command-over-processes", most = most, variable = limit.variable())
                }
                Limit::Memory(most) => t!("command-over-memory", most = most, variable = limit.variable()),
                Limit::Temp(most) => t!("command-over-temp", most = most, variable = limit.variable()),
            },
            Self::Exited(exit) => t!("command-exit", status = exit.code()),
            Self::TimedOut(limit) => t!("command-timed-out", seconds = limit.as_secs()),
            Self::Stopped => t!("command-stopped"),
            Self::Outdated(Outdated::Rules) => t!("command-stopped-by-rules"),
            Self::Outdated(Outdated::Exposed) => t!("command-stopped-by-file"),
            Self::Outdated(Outdated::Marked) => t!("command-stopped-by-mark"),
            Self::Outdated(Outdated::Planning) => t!("command-stopped-by-planning"),
        }
    }
}

/// The start of a text, for a step's line. The card shows all of it.
pub fn headline(text: &str) -> String {
    let text = text.trim();
    let start: String = text.lines().next().unwrap_or_default().chars().take(100).collect();
    if start.len() < text.len() { start + " …" } else { start }
}

/// Whether the grants for changes match the whole folder, so that no change there would ask.
fn may_change_all(capability: &Capability, folder: &Path) -> bool {
    let effects = vec![Effect::Change(Target::directory(folder), Change::Open)];
    capability.gate().judge(&Plan { tool: capability.plan().tool.clone(), effects }).outcome == Outcome::Run
}

/// Ends when the command has run for `limit`, not counting the time in which a card waits.
async fn time_up(limit: Option<Duration>, mut cards: watch::Receiver<usize>) -> Duration {
    let Some(limit) = limit else { return std::future::pending().await };
    let mut left = limit;
    loop {
        let _ = cards.wait_for(|&count| count == 0).await;
        let since = Instant::now();
        if !timeout(left, cards.wait_for(|&count| count > 0)).await.is_ok_and(|seen| seen.is_ok()) {
            return limit;
        }
        left = left.saturating_sub(since.elapsed());
    }
}
