//! A text as what it changes in another. Most edits touch a line of a long document, and only that has to travel.

use serde::{Deserialize, Serialize};

/// How many bytes are compared at a time.
const STEP: usize = 64;

/// What stands between a start and an end that both texts have.
#[derive(Serialize, Deserialize)]
pub(crate) struct Difference {
    same_start: usize,
    middle: String,
    same_end: usize,
}

impl Difference {
    pub fn between(old: &str, new: &str) -> Self {
        let same_start = common_length(old.as_bytes().chunks(STEP), new.as_bytes().chunks(STEP));
        let same_start = new.floor_char_boundary(same_start);
        let [old_end, new_end] = [old, new].map(|text| text.as_bytes()[same_start..].rchunks(STEP));
        let same_end = new.len() - new.ceil_char_boundary(new.len() - common_length(old_end, new_end));
        Self { same_start, middle: new[same_start..new.len() - same_end].into(), same_end }
    }

    /// The new text. `None` if this is a difference to another text than `old`.
    pub fn applied_to(&self, old: &str) -> Option<String> {
        let end = old.get(old.len().checked_sub(self.same_end)?..)?;
        Some([old.get(..self.same_start)?, &self.middle, end].concat())
    }
}

fn common_length<'t>(one: impl Iterator<Item = &'t [u8]>, other: impl Iterator<Item = &'t [u8]>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(bytes, _)| bytes.len()).sum()
}
