//! `snotra`: the terminal chat, one turn for scripts, the subcommands, and an agent for editors.
//!
//! It holds no rules: it sends requests to the `app` crate and draws the replies and events.
//!
//! | Module | Its job |
//! |---|---|
//! | [`command_line`] | What can be typed, with its help, man pages and completions |
//! | [`commands`], [`run`], [`chat`], [`acp`] | The subcommands, one turn, the chat and the tour, an editor's agent |
//! | [`draw`] | Replies and events as lines, which admit no control character |
//! | [`output`], [`prompt`], [`desk`] | Printing and asking line by line |
//! | [`terminal`] | Keys and a screen that is drawn again, for the chat |

mod acp;
mod chat;
mod command_line;
mod commands;
mod desk;
mod draw;
mod failure;
mod follow;
mod notification;
mod output;
mod prompt;
mod run;
mod session;
mod signals;
mod terminal;

use std::process::ExitCode;

use crate::command_line::{Command, CommandLine};
use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::session::Session;
use crate::terminal::Terminal;

fn main() -> ExitCode {
    app::run_helper_if_asked();
    match command_line::parse(std::env::args_os()).and_then(start) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Status(status)) => ExitCode::from(status),
        Err(Failure::Problem(problem)) => {
            // Without standard error there is nobody left to tell.
            let _ = Stream::Err.print(&draw::problem(&problem.message, Stream::Err.width()));
            ExitCode::FAILURE
        }
    }
}

fn start(line: CommandLine) -> Result {
    match &line.command {
        Some(Command::Completions { shell }) => return command_line::print_completions(*shell),
        Some(Command::Manual { directory }) => return command_line::write_manual(directory),
        _ => {}
    }
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let result = runtime.block_on(serve(line));
    // A thread may still be waiting for a line of input.
    runtime.shutdown_background();
    result
}

async fn serve(line: CommandLine) -> Result {
    let mut session = Session::start(&line)?;
    let work = async {
        match line.command {
            Some(Command::Run { chat, prompt, input, final_answer, wait, .. }) => {
                run::run(&mut session, &chat, prompt, input, run::Manner { only_final: final_answer, wait })
                    .await
            }
            Some(Command::Task(task)) => commands::perform(&mut session, task).await,
            Some(Command::Acp { .. }) => acp::serve(&mut session).await,
            Some(Command::Demo) => chat::tour::run().await,
            None => match line.message {
                Some(message) if !Terminal::is_available() => {
                    run::run(&mut session, &line.chat, message, None, run::Manner::default()).await
                }
                message => chat::run(&mut session, &line.chat, message).await,
            },
            Some(Command::Completions { .. } | Command::Manual { .. }) => Ok(()),
        }
    };
    let result = tokio::select! {
        biased;
        failure = signals::quit() => Err(failure),
        result = work => result,
    };
    session.app.shut_down().await;
    result
}
