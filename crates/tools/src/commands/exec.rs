//! One program of the user's own, in the view that a command would have.

use std::ffi::OsString;
use std::sync::Arc;

use catalogue::t;
use gate::Call;
use protocol::{Event, Level, Preview, Problem, words};
use sandbox::{Backend, Command, Streams};
use tokio_util::sync::CancellationToken;

use super::needs::Stated;
use super::script::{headline, runs_git};
use super::{Confined, Door};
use crate::Context;

/// Runs a program with its arguments on Snotra's own streams, and returns its exit status.
pub async fn exec(context: &Context, words: Vec<OsString>) -> Result<i32, Problem> {
    let failed = |cause: String| Problem::from(t!("exec-failed", cause = cause));
    let line = words.join(" ".as_ref()).to_string_lossy().into_owned();
    let title = t!("command-run", command = headline(&line));
    let call = Call { tool: "shell".into(), ..Call::default() };

    let stated = Stated { runs_git: runs_git(&line), ..Stated::default() };
    let mut asked = stated.resolve("shell", context).map_err(|bad| failed(bad.0))?;
    let facts = Vec::from_iter(asked.facts.into_iter().map(|text| Preview::Fact { text }));
    if !asked.effects.is_empty()
        && context
            .gate
            .allow(&call, title.clone(), asked.effects, facts, &CancellationToken::new())
            .await
            .is_err()
    {
        asked.needs.repository = None;
    }

    let confined = Confined::prepare(&context.open, asked.needs).await.map_err(failed)?;
    let warning = match (confined.is_unsandboxed(), confined.backend()) {
        (true, _) => Some(t!("doctor-sandbox-off")),
        (false, Backend::None) => return Err(t!("exec-no-sandbox").into()),
        (false, _) if confined.gaps().is_empty() => None,
        (false, _) => {
            let gaps = confined.gaps().into_iter().map(words::gap);
            Some(Vec::from_iter([t!("command-sandboxed-partly")].into_iter().chain(gaps)).join(" "))
        }
    };
    warning
        .into_iter()
        .for_each(|text| context.open.events.send(Event::Notice { chat: None, level: Level::Warning, text }));

    let mut words = words.into_iter();
    let command = Command::new(words.next().unwrap_or_default(), words, Streams::Inherited);
    let door = Door::new(context.gate.clone(), call, t!("command-connect-by", title = title));
    match confined.start(command, Arc::new(door)).await {
        Ok(process) => Ok(process.wait().await.code()),
        Err(sandbox::Error::NoProgram(program)) => Err(t!("exec-no-program", program = program).into()),
        Err(error) => Err(failed(error.to_string())),
    }
}
