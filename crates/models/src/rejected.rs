//! Parts of a chat that a server has rejected. Sent again, they would fail every later turn.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use parking_lot::Mutex;

use crate::{Failure, Message};

/// The hashes of images and of answers' signed forms that are left out of requests.
#[derive(Default)]
pub(crate) struct Rejected(Mutex<HashSet<u64>>);

impl Rejected {
    pub(crate) fn holds(&self, part: &str) -> bool {
        let rejected = self.0.lock();
        !rejected.is_empty() && rejected.contains(&hash(part))
    }

    /// Takes note of the parts of `messages` that `failure` blames, and says whether any is new.
    pub(crate) fn learn(&self, failure: Failure, messages: &[Message]) -> bool {
        let mut rejected = self.0.lock();
        let before = rejected.len();
        for message in messages {
            match (failure, message) {
                (Failure::Image, _) => {
                    rejected.extend(message.images().iter().map(|image| hash(&image.base64)))
                }
                (Failure::Signature, Message::Answer(answer)) => {
                    rejected.extend(answer.native.iter().map(|native| hash(&native.json)));
                }
                _ => {}
            }
        }
        rejected.len() > before
    }
}

fn hash(part: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(part)
}
