//! `PATH` as the user's terminal has it. A program that is started from the desktop's menu gets a shorter one,
//! without what `.profile` and `.bashrc` add.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

/// A start-up file that takes longer probably waits for something that will not come.
const PATIENCE: Duration = Duration::from_secs(5);
/// Stands before the answer, since start-up files print things too.
const MARK: &str = "snotra-path=";

/// Set if the login shell is to be asked. It then holds the answer, once that is there.
static FROM_LOGIN_SHELL: OnceLock<OnceLock<Option<OsString>>> = OnceLock::new();

/// Asks the login shell in the background. Only the first use of `PATH` waits for it.
pub fn take_path_from_login_shell() {
    FROM_LOGIN_SHELL.get_or_init(OnceLock::new);
    thread::spawn(path);
}

/// The user's `PATH`.
pub(crate) fn path() -> Option<OsString> {
    let asked = FROM_LOGIN_SHELL.get().and_then(|answer| answer.get_or_init(ask_login_shell).clone());
    asked.or_else(|| env::var_os("PATH"))
}

/// The shell's folders, and then those that only this process has.
fn ask_login_shell() -> Option<OsString> {
    let mut command = Command::new(env::var_os("SHELL")?);
    // Interactive, because most `.bashrc` files do nothing otherwise. At home, so that no folder's hooks run.
    command
        .args(["-i", "-l", "-c", &format!("printf '\\n{MARK}'; printenv PATH")])
        .current_dir(env::home_dir()?);
    let mut shell = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let lines = BufReader::new(shell.stdout.take()?).split(b'\n').map_while(Result::ok);
    let (send, receive) = mpsc::channel();
    thread::spawn(move || {
        let mut texts = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
        send.send(texts.find_map(|line| line.strip_prefix(MARK).map(OsString::from)))
    });
    let answer = receive.recv_timeout(PATIENCE);
    if answer.is_err() {
        // It may have ended just now.
        let _ = shell.kill();
    }
    thread::spawn(move || shell.wait());
    let (login, own, mut seen) = (answer.ok()??, env::var_os("PATH").unwrap_or_default(), HashSet::new());
    let folders = env::split_paths(&login).chain(env::split_paths(&own));
    env::join_paths(folders.filter(|folder| !folder.as_os_str().is_empty() && seen.insert(folder.clone())))
        .ok()
}
