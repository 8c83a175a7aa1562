//! Notices a model that goes in circles.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use gate::Call;

/// How many of the latest calls are compared. A circle of up to three calls fits three times.
const REMEMBERED: usize = 8;

const REMARK: &str = "\n\n[Note from Snotra] You have made this same call three times with this same result. \
                      Repeating it will not help. Try something else, or tell the user what is in the way.";

/// The latest calls of one agent, the latest first.
#[derive(Default)]
pub(crate) struct Repeats(VecDeque<Made>);

struct Made {
    /// Of the call and its result.
    hash: u64,
    was_new: bool,
}

impl Repeats {
    /// What to add to `result`, if the call has given it twice before and nothing new has been tried since.
    pub(crate) fn remark(&mut self, call: &Call, result: &str) -> Option<&'static str> {
        let mut hasher = DefaultHasher::new();
        (&call.tool, &call.arguments, result).hash(&mut hasher);
        let hash = hasher.finish();
        let earlier = self.0.iter().filter(|made| made.hash == hash).count();
        let has_tried_more = self.0.iter().take_while(|made| made.hash != hash).any(|made| made.was_new);
        self.0.push_front(Made { hash, was_new: earlier == 0 });
        self.0.truncate(REMEMBERED);
        (earlier >= 2 && !has_tried_more).then_some(REMARK)
    }
}
