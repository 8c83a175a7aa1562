//! A command on Windows: not confined, but in a job object, which ends its processes together.

use std::io;
use std::os::windows::io::OwnedHandle;
use std::process::Stdio;

use tokio::process::{ChildStdout, Command};

use super::{Exit, Process, StartRequest};
use crate::{Error, Streams};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub(crate) async fn start(job: StartRequest<'_>) -> Result<Process, Error> {
    let mut limits = win32job::ExtendedLimitInfo::new();
    let tree =
        win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).map_err(io::Error::other)?;

    let mut command = Command::new(&job.command.program);
    command
        .args(&job.command.arguments)
        .current_dir(&job.directory)
        .env_clear()
        .envs(&job.variables)
        .kill_on_drop(true);
    let mut merged = None;
    match job.command.streams {
        Streams::Inherited => {}
        Streams::Piped => {
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .creation_flags(CREATE_NO_WINDOW);
        }
        Streams::Merged => {
            let (output, theirs) = io::pipe()?;
            command
                .stdin(Stdio::null())
                .stdout(theirs.try_clone()?)
                .stderr(theirs)
                .creation_flags(CREATE_NO_WINDOW);
            merged = Some(ChildStdout::from_std(OwnedHandle::from(output).into())?);
        }
    }
    let mut child = command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::NoProgram(job.command.program.to_string_lossy().into_owned()),
        _ => error.into(),
    })?;
    if let Some(handle) = child.raw_handle() {
        tree.assign_process(handle as isize).map_err(io::Error::other)?;
    }

    let (mut process, control) = Process::new(&[]);
    (process.stdin, process.stdout, process.stderr) =
        (child.stdin.take(), merged.or(child.stdout.take()), child.stderr.take());
    tokio::spawn(async move {
        let code =
            control.stop.run_until_cancelled(child.wait()).await.and_then(|status| status.ok()?.code());
        drop(tree);
        control.exit.send_replace(Some(code.map_or(Exit::KILLED, Exit::Code)));
    });
    Ok(process)
}
