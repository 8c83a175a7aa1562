//! Requests from the system to stop. They are caught, so that commands end and the terminal is restored.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::{Failure, Result};

/// Whether Ctrl-C is being taken to mean "stop the turn" instead of "quit".
static CAUGHT: AtomicBool = AtomicBool::new(false);

/// Ctrl-C during a turn. The first stops the turn, and the second quits.
pub struct Interrupts {
    presses: Listener,
    stopping: bool,
}

impl Interrupts {
    /// Takes Ctrl-C over for as long as this lives.
    pub fn catch() -> Self {
        CAUGHT.store(true, Ordering::Relaxed);
        Self { presses: Listener::ctrl_c(), stopping: false }
    }

    /// Waits for the next press, and fails if it is the second.
    pub async fn next(&mut self) -> Result {
        self.presses.next().await;
        if std::mem::replace(&mut self.stopping, true) { Err(Failure::STOPPED) } else { Ok(()) }
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        CAUGHT.store(false, Ordering::Relaxed);
    }
}

/// Waits until the program is told to quit.
pub async fn quit() -> Failure {
    let (mut ctrl_c, [mut terminate, mut hang_up]) = (Listener::ctrl_c(), Listener::endings());
    loop {
        tokio::select! {
            () = ctrl_c.next() => if !CAUGHT.load(Ordering::Relaxed) {
                return Failure::STOPPED;
            },
            () = terminate.next() => return Failure::TERMINATED,
            () = hang_up.next() => return Failure::TERMINATED,
        }
    }
}

/// One kind of signal. One that cannot be caught keeps its usual effect.
#[cfg(unix)]
struct Listener(Option<tokio::signal::unix::Signal>);

#[cfg(unix)]
impl Listener {
    fn ctrl_c() -> Self {
        Self(tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt()).ok())
    }

    fn endings() -> [Self; 2] {
        use tokio::signal::unix::{SignalKind, signal};
        let hang_up = (!ignores_hang_up()).then(SignalKind::hangup);
        [Some(SignalKind::terminate()), hang_up].map(|kind| Self(kind.and_then(|kind| signal(kind).ok())))
    }
}

/// Whether the program was started with `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignores_hang_up() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
struct Listener(Option<tokio::signal::windows::CtrlC>);

#[cfg(windows)]
impl Listener {
    fn ctrl_c() -> Self {
        Self(tokio::signal::windows::ctrl_c().ok())
    }

    fn endings() -> [Self; 2] {
        [Self(None), Self(None)]
    }
}

impl Listener {
    async fn next(&mut self) {
        match &mut self.0 {
            Some(signal) => drop(signal.recv().await),
            None => std::future::pending().await,
        }
    }
}
