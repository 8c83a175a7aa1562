//! A running command, with every process that it starts.

#[cfg(unix)]
mod changes;
mod masks;
#[cfg(unix)]
mod self_test;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(unix)]
pub(crate) use self_test::self_test;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;
#[cfg(unix)]
pub(crate) use unix::start;
#[cfg(windows)]
pub(crate) use windows::start;

use crate::environment::Variables;
use crate::layout::{Layout, Mask};
use crate::scratch::Scratch;
use crate::stubs::Stubs;
use crate::{Backend, Command, Exit, NetworkPolicy, User, View};

/// Everything that is needed to start a command.
pub(crate) struct StartRequest<'a> {
    pub user: &'a User,
    pub scratch: &'a Arc<Scratch>,
    pub stubs: &'a Arc<Stubs>,
    pub backend: Backend,
    /// False if it keeps the user's network and may reach their other programs.
    pub is_confined: bool,
    pub layout: &'a Layout,
    pub view: &'a View,
    /// A file to move aside whenever it appears.
    pub forbidden: Option<PathBuf>,
    pub command: Command,
    pub directory: PathBuf,
    pub variables: Variables,
    pub network_policy: Arc<dyn NetworkPolicy>,
    pub listener: Option<Arc<dyn policy::ChangeListener>>,
}

/// A running command. All its processes end when its first one does, when this is dropped, and when
/// Snotra ends in whatever way.
#[derive(Debug)]
pub struct Process {
    /// Its input, if the streams are piped.
    pub stdin: Option<ChildStdin>,
    /// Its output, if the streams are piped or merged.
    pub stdout: Option<ChildStdout>,
    /// Its errors, if the streams are piped.
    pub stderr: Option<ChildStderr>,
    stop: CancellationToken,
    exit: watch::Receiver<Option<Exit>>,
    masks: parking_lot::Mutex<masks::Masks>,
    renew: mpsc::UnboundedSender<Mask>,
}

/// The other end of a [`Process`], for the task that looks after it.
struct ProcessControl {
    stop: CancellationToken,
    exit: watch::Sender<Option<Exit>>,
    renew: mpsc::UnboundedReceiver<Mask>,
}

impl Process {
    /// A process that has no streams yet.
    fn new(masks: &[Mask]) -> (Self, ProcessControl) {
        let (stop, exit, renew) = (CancellationToken::new(), watch::channel(None), mpsc::unbounded_channel());
        let control = ProcessControl { stop: stop.clone(), exit: exit.0, renew: renew.1 };
        let masks = masks::Masks::note(masks).into();
        (Self { stdin: None, stdout: None, stderr: None, stop, exit: exit.1, masks, renew: renew.0 }, control)
    }

    /// Looks for masked files that a program outside has replaced since the last call. Those that were
    /// read-only become so again. Returns one that was hidden, and that the command can now read.
    pub fn check_masks(&self) -> Option<PathBuf> {
        let (mut hidden, read_only): (Vec<_>, _) =
            self.masks.lock().take_lost().into_iter().partition(|mask| mask.hidden);
        read_only.into_iter().for_each(|mask| drop(self.renew.send(mask)));
        hidden.pop().map(|mask| mask.path)
    }

    /// Waits until none of its processes is left. It may be called again.
    pub fn wait(&self) -> impl Future<Output = Exit> + Send + use<> {
        let mut exit = self.exit.clone();
        async move { exit.wait_for(Option::is_some).await.ok().and_then(|exit| *exit).unwrap_or(Exit::KILLED) }
    }

    /// Asks its processes to end, and kills those that have not after a moment.
    pub fn stop(&self) {
        self.stop.cancel();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
