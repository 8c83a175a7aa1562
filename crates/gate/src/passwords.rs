//! Passwords of documents. The user types them, and they stay in memory for as long as the chat is open.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::Gate;

/// What the user has last typed for each file.
pub(crate) type Passwords = Mutex<HashMap<PathBuf, String>>;

impl Gate {
    pub(crate) fn password_of(&self, file: &Path) -> Option<String> {
        self.0.passwords.lock().get(file).cloned()
    }

    pub(crate) async fn ask_password(&self, file: &Path, question: String, stop: &CancellationToken) -> bool {
        // A password is never stored, so its question cannot wait in the inbox.
        if !self.read_only().is_attended() {
            return false;
        }
        let question = protocol::visible_line(&question).into_owned();
        let Some(Some(password)) = stop.run_until_cancelled(self.0.asker.password(question)).await else {
            return false;
        };
        self.0.passwords.lock().insert(file.to_owned(), password);
        true
    }
}
