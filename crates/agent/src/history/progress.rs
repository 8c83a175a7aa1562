//! How far a chat's latest turn has come. It is stored with the chat, so that it tells what a crash has cut short.

use chats::Store;
use protocol::chats::Unfinished;
use protocol::{Problem, Step, TurnEnd};

use super::record::Progress;
use super::{History, Record, problem};
use crate::entry::{Begun, Entry};

impl Record {
    /// Whether a turn was running in a process that has ended since, and the chat has not been opened after that.
    pub fn is_abandoned(&self, store: &Store) -> bool {
        matches!(self.state.progress, Some(Progress::Running { .. })) && !store.is_locked(self.id())
    }
}

impl History {
    /// Notes that a turn runs. That is stored with its first entry.
    pub(crate) fn begin_turn(&mut self) {
        self.record.state.progress = Some(Progress::Running { begun: Vec::new() });
    }

    /// Stores that a call is about to run.
    pub(crate) fn begin_call(&mut self, step: &Step) -> Result<(), Problem> {
        // The ids of one answer's calls differ only in their last part.
        let answer = |call: &str| call.rsplit_once('-').map(|(answer, _)| answer.to_owned());
        let mut begun = self.begun().to_vec();
        begun.retain(|earlier| answer(&earlier.call) == answer(&step.call));
        begun.push(Begun { call: step.call.clone(), title: step.title.clone() });
        self.store_progress(Some(Progress::Running { begun }))
    }

    /// The running turn's latest calls that do more than read.
    pub(crate) fn begun(&self) -> &[Begun] {
        match &self.record.state.progress {
            Some(Progress::Running { begun }) => begun,
            _ => &[],
        }
    }

    /// Stores how the turn has ended.
    pub(crate) fn end_turn(&mut self, end: TurnEnd) -> Result<(), Problem> {
        self.store_progress(match end {
            TurnEnd::Stopped => Some(Progress::Ended(Unfinished::Stopped)),
            TurnEnd::Failed => Some(Progress::Ended(Unfinished::Failed)),
            _ => None,
        })
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        self.record.is_abandoned(&self.store)
    }

    /// Ends a turn that is stored as running, though it does not. The chat must be claimed.
    pub(crate) fn note_interruption(&mut self) -> Result<(), Problem> {
        let Some(Progress::Running { begun }) = self.record.state.progress.clone() else { return Ok(()) };
        self.record.state.progress = Some(Progress::Ended(Unfinished::Interrupted));
        if self.stored { self.add(&mut Entry::Interrupted { begun }).map(drop) } else { Ok(()) }
    }

    fn store_progress(&mut self, progress: Option<Progress>) -> Result<(), Problem> {
        self.record.state.progress = progress;
        if !self.stored {
            return Ok(());
        }
        self.note_state()?;
        self.store.set_state(self.record.id(), &self.record.header.state).map_err(problem)
    }
}
