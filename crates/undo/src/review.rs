//! A file's content before and after a turn.

use std::path::PathBuf;

use catalogue::t;
use journal::{Journal, State};
use protocol::Problem;

use crate::moves::Moves;
use crate::{FolderJournal, shown};

/// What a turn did to one file.
pub struct Contents {
    /// Its path from the folder before the turn, which is another one if it was moved.
    pub earlier_path: PathBuf,
    /// A side on which the file does not exist has none.
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl FolderJournal {
    /// Both sides of the change that `turn` made to the file at `path`, if each has at most `largest` bytes.
    pub async fn contents(&self, turn: &str, path: &str, largest: u64) -> Result<Contents, Problem> {
        let (turn, wanted) = (self.find_turn(Some(turn.to_owned())).await?, path.to_owned());
        let read = move |journal: &Journal| {
            let all = turn.map(|turn| journal.changes_of_turn(turn.id)).transpose()?.unwrap_or_default();
            let changes = Vec::from_iter(all.iter().map(|one| &one.change));
            let Some(at) = changes.iter().position(|change| shown(&change.path) == wanted) else {
                return Ok(Err(t!("undo-no-change-to", path = wanted)));
            };
            let is_new = changes[at].before.is_none();
            let earlier = changes[Moves::among(&changes).source[at].filter(|_| is_new).unwrap_or(at)];
            let content = |state: Option<State>| match state {
                None => Ok(Some(None)),
                Some(state) if state.kind != index::Kind::File || state.size > largest => Ok(None),
                Some(state) => journal.content(&state).map(|bytes| bytes.map(Some)),
            };
            Ok(match content(earlier.before)?.zip(content(changes[at].after)?) {
                Some((before, after)) => Ok(Contents { earlier_path: earlier.path.clone(), before, after }),
                None => Err(t!("review-no-copy")),
            })
        };
        Ok(self.with(read).await??)
    }
}
