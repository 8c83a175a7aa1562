//! Whose call it is. A helper's calls have the id of the call that it works for, a slash, and a part of their own.

use std::collections::HashMap;

use parking_lot::Mutex;
use protocol::Helper;

use crate::Gate;

/// The title of each call that has started a helper. It outlasts the helper, whose jobs may still ask.
pub(crate) type Titles = Mutex<HashMap<String, String>>;

impl Gate {
    /// Names the helper that works for `call`, and returns what the ids of its own calls must begin with.
    pub fn start_helper(&self, call: &str, title: &str) -> String {
        self.0.helpers.lock().insert(call.to_owned(), self.title(title));
        format!("{call}/helper")
    }

    pub(crate) fn helper_of(&self, call: &str) -> Option<Helper> {
        let (call, _) = call.split_once('/')?;
        Some(Helper { call: call.to_owned(), title: self.0.helpers.lock().get(call)?.clone() })
    }
}
