//! The system dialog and the terminal prompt that confirm a loosening.
//!
//! They are the only makers of [`Confirmed`], and the profile accepts a loosening only with one. Their text is
//! written here from the change itself, so a front end can ask for a change but cannot describe it.

mod dialog;
mod password;
mod terminal;
mod wording;

use std::sync::Mutex;

use catalogue::t;
pub use dialog::is_available as has_dialog;
pub use password::{PasswordQuestion, password_questions};
use policy::Loosening;
use protocol::Problem;

/// Proof that a person has agreed to exactly these loosenings. Only [`Asker::confirm`] makes one, and it
/// cannot be copied, so it serves one change.
#[derive(Debug)]
pub struct Confirmed(Vec<Loosening>);

impl Confirmed {
    /// Spends the proof on `loosenings`, which fails if the person has not seen all of them.
    pub fn spend(self, loosenings: &[Loosening]) -> Result<(), Problem> {
        match loosenings.iter().all(|loosening| self.0.contains(loosening)) {
            true => Ok(()),
            false => Err(t!("profile-changed-meanwhile").into()),
        }
    }
}

/// Where a program asks for confirmation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asker {
    /// On the controlling terminal, and without one in the system dialog.
    #[default]
    Terminal,
    /// Always in the system dialog: for the window, and for editors, whose terminal may not be the user's.
    Dialog,
}

impl Asker {
    /// Asks a person to agree to `loosenings`. If there are none, nobody is asked.
    pub async fn confirm(self, loosenings: Vec<Loosening>) -> Result<Confirmed, Problem> {
        if loosenings.is_empty() {
            return Ok(Confirmed(loosenings));
        }
        let text = wording::question(&loosenings);
        // A thread of its own, since an unanswered question must not keep the program from quitting.
        let (reply, answer) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || reply.send(self.ask(&text)));
        match answer.await {
            Ok(Ok(true)) => Ok(Confirmed(loosenings)),
            Ok(Err(problem)) => Err(problem),
            Ok(Ok(false)) | Err(_) => Err(t!("confirm-declined").into()),
        }
    }

    fn ask(self, text: &str) -> Result<bool, Problem> {
        // With two at once, a click meant for one question could land on the other.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.try_lock().map_err(|_| t!("confirm-busy"))?;
        match (self == Self::Terminal).then(|| terminal::ask(text).ok()).flatten() {
            Some(agreed) => Ok(agreed),
            None => dialog::ask(text),
        }
    }
}
