//! The paths that a restore may touch, and the directories that lead to them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use policy::Rules;

use super::steps::PARKED;
use crate::access::Access;
use crate::history::TurnChange;
use crate::state::is_unchanged;
use crate::store::Tx;
use crate::survey::{Attribution, LookOptions, Survey, with_ancestors};
use crate::{Change, Journal, Result, State};

/// Those paths, as they were found.
pub(super) struct RestoreArea<'a> {
    journal: &'a Journal,
    pub survey: Survey<'a>,
    pub access: Access<'a>,
    found: BTreeMap<PathBuf, Option<State>>,
    /// What a restore that was killed had moved out of the way.
    parked: Vec<(PathBuf, State)>,
}

impl<'a> RestoreArea<'a> {
    /// Reads what is there now.
    pub fn enter(
        journal: &'a Journal,
        rules: &'a Rules,
        tx: &mut Tx<'_>,
        changes: &[TurnChange],
    ) -> Result<Self> {
        let mut survey = Survey::new(journal, rules, Attribution::Calls(None))?;
        let (mut access, mut found, mut parked) = (Access::new(journal), BTreeMap::new(), Vec::new());
        let copied = changes
            .iter()
            .map(|one| &one.change)
            .filter(|change| change.before.iter().chain(&change.after).any(|state| state.content.is_some()));
        let copied: HashSet<&Path> = copied.map(|change| change.path.as_path()).collect();
        for path in with_ancestors(changes.iter().map(|one| one.change.path.as_path())) {
            // Only a copy tells whether a file still has the content of another.
            let copies_up_to = copied.contains(path).then_some(u64::MAX);
            let now = survey.look_now(
                tx,
                path,
                LookOptions { reread: true, copies_up_to, ..LookOptions::ALONE },
            )?;
            if let Some(directory) = now.filter(State::is_directory) {
                access.open(path, directory.mode);
            }
            found.insert(path.to_owned(), now);
        }
        for name in survey.disk.names(Path::new(""))? {
            if name.as_encoded_bytes().starts_with(PARKED.as_bytes())
                && let Some(state) = survey.look_now(tx, name.as_ref(), LookOptions::ALONE)?
            {
                parked.push((name.into(), state));
            }
        }
        Ok(Self { journal, survey, access, found, parked })
    }

    pub fn found(&self, path: &Path) -> Option<State> {
        self.found.get(path).copied().flatten()
    }

    pub fn parked(&self) -> &[(PathBuf, State)] {
        &self.parked
    }

    pub fn has_parked(&self, state: &State) -> bool {
        self.parked.iter().any(|(_, parked)| parked.is_identical(state))
    }

    /// Takes what the restore has `done` into the baseline, as the work of no call.
    pub fn leave(mut self, tx: &mut Tx<'_>, done: &[Change]) -> Result<()> {
        let restored: HashMap<_, _> =
            done.iter().map(|change| (change.path.as_path(), change.after)).collect();
        let calls = tx.open_calls(self.journal.directory())?;
        self.survey.resume();
        self.survey.attribute_to = Attribution::Nobody;
        for (path, &found) in self.found.iter().map(|(path, found)| (path.as_path(), found)) {
            let has_copy =
                restored.get(path).is_some_and(|state| state.is_some_and(|state| state.content.is_some()));
            let after = self.survey.look_now(
                tx,
                path,
                if has_copy { LookOptions::ABOUT_TO_REPLACE } else { LookOptions::ALONE },
            )?;
            let change =
                Change { path: path.to_owned(), before: restored.get(path).map_or(found, |s| *s), after };
            // A job or a command has written in the meantime, and that must still be reviewed.
            if !change.is_directory() && !is_unchanged(change.before.as_ref(), change.after.as_ref()) {
                self.journal.attribute(tx, &change, true, &calls, None)?;
            }
        }
        self.access.close(|path| self.survey.look_now(tx, path, LookOptions::ALONE).map(drop))
    }
}
