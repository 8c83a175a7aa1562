//! A command on Windows: not confined, but in a job object, which ends its processes together.

use std::ffi::OsStr;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tokio::process::{ChildStdout, Command};

use super::{Exit, Process, StartRequest};
use crate::environment::{Variables, folders_on};
use crate::{Error, Streams};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub(crate) async fn start(job: StartRequest<'_>) -> Result<Process, Error> {
    let mut limits = win32job::ExtendedLimitInfo::new();
    let tree =
        win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).map_err(io::Error::other)?;

    let mut command = Command::new(find_program(&job.command.program, &job.variables));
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

/// The standard library only tries `.exe`, and `npx` and its kind are `.cmd` files. Given one, it quotes the
/// arguments so that `cmd` takes them as text.
fn find_program(program: &OsStr, variables: &Variables) -> PathBuf {
    let is_bare_name = Path::new(program).file_name() == Some(program);
    if !is_bare_name {
        return program.into();
    }
    let folders = folders_on(variables.get(OsStr::new("PATH")).map(|path| path.as_os_str()));
    let mut candidates = folders.iter().flat_map(|folder| {
        ["exe", "cmd", "bat"].map(|extension| folder.join(program).with_added_extension(extension))
    });
    candidates.find(|candidate| candidate.is_file()).unwrap_or_else(|| program.into())
}
