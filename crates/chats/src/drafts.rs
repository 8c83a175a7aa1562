//! Where the user left off: what they had typed, and which chat they had before them.

use rusqlite::OptionalExtension;

use crate::{Error, Store};

impl Store {
    /// Keeps one part of a chat's draft, such as its text. An empty value removes it.
    pub fn set_draft(&self, folder: &str, chat: &str, part: &str, value: &str) -> Result<(), Error> {
        self.with(|connection| {
            if value.is_empty() {
                let delete = "DELETE FROM drafts WHERE folder = ? AND chat = ? AND part = ?";
                connection.prepare_cached(delete)?.execute([folder, chat, part])?;
            } else {
                let insert = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)";
                connection.prepare_cached(insert)?.execute([folder, chat, part, value])?;
            }
            Ok(())
        })
    }

    /// One part of a chat's draft. It is empty if there is none.
    pub fn draft(&self, folder: &str, chat: &str, part: &str) -> Result<String, Error> {
        self.with(|connection| {
            let select = "SELECT value FROM drafts WHERE folder = ? AND chat = ? AND part = ?";
            let value = connection.query_row(select, [folder, chat, part], |row| row.get(0));
            Ok(value.optional()?.unwrap_or_default())
        })
    }

    /// Notes which of a folder's chats the user has before them. It need not be stored yet.
    pub fn set_entered(&self, folder: &str, chat: &str) -> Result<(), Error> {
        self.with(|connection| {
            connection.execute("INSERT OR REPLACE INTO entered VALUES (?, ?)", [folder, chat])?;
            Ok(())
        })
    }

    /// The chat that was last noted for a folder.
    pub fn entered(&self, folder: &str) -> Result<Option<String>, Error> {
        self.with(|connection| {
            let select = "SELECT chat FROM entered WHERE folder = ?";
            Ok(connection.query_row(select, [folder], |row| row.get(0)).optional()?)
        })
    }
}
