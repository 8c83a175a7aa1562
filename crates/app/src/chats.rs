//! Chats and their turns.

use crate::Visitor;

pub(crate) fn each_request(_: &mut impl Visitor) {}

/// The chats that are open in this process.
pub(crate) struct Chats {}

impl Chats {
    pub(crate) fn new(_: &profile::Profile) -> Self {
        Self {}
    }

    pub(crate) async fn stop_all(&self) {}
}
