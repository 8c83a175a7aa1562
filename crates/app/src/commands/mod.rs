//! One program in the sandbox, and the check of this computer.

mod doctor;

use std::ffi::OsString;

use policy::{ChatState, Provider};
use protocol::Problem;
use protocol::commands::Doctor;

use crate::{App, Visitor};

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<Doctor>();
}

impl App {
    /// Runs a program with its arguments in the folder's sandbox, on Snotra's own input and output, and
    /// returns its exit status. Its connections may raise cards meanwhile.
    ///
    /// This is no request: it is the user's own command, so no rule about commands judges it.
    pub async fn exec(&self, words: Vec<OsString>) -> Result<i32, Problem> {
        let toolbox = self.new_toolbox("exec", ChatState::new(self.starting_mode()?, Provider::default()))?;
        let exec = runner::Exec::prepare(&self.open()?.sandboxes, toolbox.gate(), words).await?;
        toolbox.run_own(&exec.capability.clone(), exec.run()).await?
    }
}
