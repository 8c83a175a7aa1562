//! One program of the user's own, in the view that a command would have.

use std::ffi::OsString;
use std::sync::Arc;

use catalogue::t;
use gate::{Capability, Gate, Origin, Proposal};
use policy::{ChangeListener, Run};
use protocol::{Event, Level, Preview, Problem, words};
use sandbox::{Backend, Command, Streams};
use tokio_util::sync::CancellationToken;

use crate::changes::Changes;
use crate::{Confined, ConnectionApprover, ExtraAccess, Repository, Sandboxes, headline, runs_git};

/// The tool whose rules bind the program's connections.
const TOOL: &str = "shell";

/// A program that is ready to run on Snotra's own streams.
pub struct Exec {
    /// What it may do.
    pub capability: Arc<Capability>,
    confined: Confined,
    command: Command,
    title: String,
}

impl Exec {
    /// Works out the view for a program with its arguments.
    pub async fn prepare(
        sandboxes: &Arc<Sandboxes>,
        gate: &Gate,
        words: Vec<OsString>,
    ) -> Result<Self, Problem> {
        let line = words.join(" ".as_ref()).to_string_lossy().into_owned();
        let title = t!("command-run", command = headline(&line));

        let (mut extra_access, mut for_repository) =
            (ExtraAccess { opens_history: true, ..ExtraAccess::default() }, None);
        let repository = Repository::around(TOOL, &gate.read_only(), |_| runs_git(&line));
        if let Some(Repository { root, effects, fact }) = repository {
            let proposal = Proposal::new(title.clone(), effects, vec![Preview::Fact { text: fact }], ());
            if let Ok(allowed) =
                gate.allow(&Origin::Tool(TOOL.into()), proposal, &CancellationToken::new()).await
            {
                (extra_access.repository, for_repository) = (Some(root), Some(allowed));
            }
        }

        let confined = Confined::prepare(sandboxes, extra_access).await.map_err(failed)?;
        let warning = match (confined.is_unsandboxed(), confined.backend()) {
            (true, _) => Some(t!("doctor-sandbox-off")),
            (false, Backend::None) => return Err(t!("exec-no-sandbox").into()),
            (false, _) if confined.gaps().is_empty() => None,
            (false, _) => {
                let gaps = confined.gaps().into_iter().map(words::gap);
                Some(Vec::from_iter([t!("command-sandboxed-partly")].into_iter().chain(gaps)).join(" "))
            }
        };
        if let Some(text) = warning {
            gate.send(Event::Notice { chat: None, level: Level::Warning, text });
        }

        let run = Run { pauses: confined.pauses(), ..Run::default() };
        let capability = Arc::new(gate.capability_for_own_command(TOOL, run, for_repository));
        let mut words = words.into_iter();
        let command = Command::new(words.next().unwrap_or_default(), words, Streams::Inherited);
        Ok(Self { capability, confined, command, title })
    }

    /// Runs it, and returns its exit status.
    pub async fn run(self) -> Result<i32, Problem> {
        let Self { capability, confined, command, title } = self;
        let connection_approver =
            Arc::new(ConnectionApprover::new(capability.clone(), t!("command-connect-by", title = &title)));
        let changes = Changes::new(&capability, &connection_approver, &title, None)
            .map(|changes| changes as Arc<dyn ChangeListener>);
        match confined.start_paused(&capability, command, connection_approver, changes).await {
            Ok(process) => Ok(process.wait().await.code()),
            Err(sandbox::Error::NoProgram(program)) => Err(t!("exec-no-program", program = program).into()),
            Err(error) => Err(failed(error.to_string())),
        }
    }
}

fn failed(cause: String) -> Problem {
    t!("exec-failed", cause = cause).into()
}
