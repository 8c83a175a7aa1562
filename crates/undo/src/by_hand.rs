//! Records what the user does to files by hand. Each such change is a turn of its own, in no chat.

use std::io;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use journal::{Call, CallKind, Journal};
use policy::{Effect, Plan, Risk, Target};
use protocol::Problem;

use crate::FolderJournal;

/// The turn of one change by hand.
pub struct HandTurn<'a> {
    folder_journal: &'a FolderJournal,
    call: Call,
}

impl<'a> HandTurn<'a> {
    /// The turn that is to carry out `plan`.
    pub fn new(folder_journal: &'a FolderJournal, plan: &Plan) -> Self {
        let changed = |effect: &Effect| match effect {
            Effect::Change(target, _) => {
                target.path.strip_prefix(folder_journal.folder()).ok().map(PathBuf::from)
            }
            _ => None,
        };
        let mut paths = Vec::from_iter(plan.effects.iter().filter_map(changed));
        paths.sort();
        paths.dedup_by(|later, earlier| later.starts_with(earlier));
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (turn, kind) = (format!("by-hand-{}", now.as_nanos()), CallKind::FileTool);
        let call = Call { chat: String::new(), id: turn.clone(), turn, kind, paths, writes_outside: false };
        Self { folder_journal, call }
    }

    /// What it could lose although it is recorded, as further effects for its plan.
    pub async fn risks(&self) -> Result<Vec<Effect>, Problem> {
        let (call, rules) = (self.call.clone(), self.folder_journal.rules()?);
        let look = move |journal: &Journal| {
            let mut recording = journal.begin(call, &rules)?;
            let risks = std::mem::take(&mut recording.risks);
            recording.finish(&rules).map(|_| risks)
        };
        let (risks, folder) = (self.folder_journal.with(look).await?, self.folder_journal.folder());
        let effect = |path: &PathBuf, risk| Effect::Risk(Target::file(folder.join(path)), risk);
        let in_use = risks.in_use.iter().map(|path| effect(path, Risk::InUse));
        Ok(in_use.chain(risks.without_copy.iter().map(|path| effect(path, Risk::NoCopy))).collect())
    }

    /// Does the `work`, and returns the turn's id if that has changed anything.
    pub async fn record(
        self,
        work: impl FnOnce() -> io::Result<()> + Send + 'static,
    ) -> Result<io::Result<Option<String>>, Problem> {
        let (call, rules) = (self.call, self.folder_journal.rules()?);
        let record = move |journal: &Journal| {
            let turn = call.turn.clone();
            let recording = journal.begin(call, &rules)?;
            let outcome = work();
            let has_changes = !recording.finish(&rules)?.changes.is_empty();
            Ok(outcome.map(|()| has_changes.then_some(turn)))
        };
        self.folder_journal.with(record).await
    }
}
