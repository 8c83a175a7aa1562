//! Writing a chat and reading it back.

use std::ops::ControlFlow;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use crate::{Error, Header, Store};

/// An entry on its way into the store.
#[derive(Debug, Clone, Copy)]
pub struct NewEntry<'a> {
    pub json: &'a str,
    /// What a search finds it by. Empty if it should not be found.
    pub words: &'a str,
}

impl Store {
    /// Adds an entry at position `header.length`, and stores `header.state` with it. The first entry
    /// makes the chat. On success `header` describes the chat as it now is.
    pub fn append(&self, header: &mut Header, entry: NewEntry<'_>) -> Result<(), Error> {
        let now = Timestamp::now();
        let Header { id, folder, title, state, length, .. } = &*header;
        let position = signed(*length);
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if position == 0 {
                let insert = "INSERT OR IGNORE INTO chats VALUES (NULL, ?, ?, ?, 0, 0, '')";
                transaction.execute(insert, params![id, folder, title])?;
            }
            let (chat, stored) = locate(&transaction, id)?;
            if stored != position {
                return Err(Error::InUse);
            }
            transaction
                .prepare_cached(
                    "UPDATE chats SET updated = ?, length = length + 1, state = ? WHERE number = ?",
                )?
                .execute(params![now.as_microsecond(), state, chat])?;
            let number = transaction
                .prepare_cached("INSERT INTO entries VALUES (NULL, ?, ?, ?)")?
                .insert(params![chat, position, entry.json])?;
            if !entry.words.is_empty() {
                transaction
                    .prepare_cached("INSERT INTO words (rowid, text) VALUES (?, ?)")?
                    .execute(params![number, entry.words])?;
            }
            Ok(transaction.commit()?)
        })?;
        header.updated = now;
        header.length += 1;
        Ok(())
    }

    /// Shows `visit` the position and JSON of each entry before `end`, newest first, until it breaks off.
    pub fn read_back(
        &self,
        chat: &str,
        end: u64,
        mut visit: impl FnMut(u64, &str) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.with(|connection| {
            let (chat, _) = locate(connection, chat)?;
            let mut select = connection.prepare_cached(
                "SELECT position, json FROM entries WHERE chat = ? AND position < ? ORDER BY position DESC",
            )?;
            let mut rows = select.query([chat, signed(end)])?;
            while let Some(row) = rows.next()? {
                let json = row.get_ref(1)?.as_str().map_err(rusqlite::Error::from)?;
                if visit(row.get::<_, i64>(0)?.unsigned_abs(), json).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Stores a chat's state without adding an entry.
    pub fn set_state(&self, chat: &str, state: &str) -> Result<(), Error> {
        self.with(|connection| {
            let (chat, _) = locate(connection, chat)?;
            connection.execute("UPDATE chats SET state = ? WHERE number = ?", params![state, chat])?;
            Ok(())
        })
    }

    /// Gives the chats of a folder that was moved its new path.
    pub fn follow_move(&self, earlier: &str, now: &str) -> Result<(), Error> {
        self.with(|connection| {
            for table in ["chats", "drafts", "entered"] {
                let update = format!("UPDATE OR REPLACE {table} SET folder = ? WHERE folder = ?");
                connection.execute(&update, [now, earlier])?;
            }
            Ok(())
        })
    }

    /// Gives a chat another title.
    pub fn rename(&self, chat: &str, title: &str) -> Result<(), Error> {
        self.with(|connection| {
            let (chat, _) = locate(connection, chat)?;
            connection.execute("UPDATE chats SET title = ? WHERE number = ?", params![title, chat])?;
            Ok(())
        })
    }

    /// Takes a chat back to before `position`. All that it held is kept as the new chat `copy`.
    pub fn rewind(&self, chat: &str, position: u64, copy: &str, copy_title: &str) -> Result<(), Error> {
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let (old, position) = (locate(&transaction, chat)?.0, signed(position));
            // The old rows become the copy, so only what stays in the chat has to be written anew.
            transaction.execute("UPDATE chats SET id = ? WHERE number = ?", params![copy, old])?;
            transaction.execute(
                "INSERT INTO chats SELECT NULL, ?, folder, title, updated, min(length, ?), state
                 FROM chats WHERE number = ?",
                params![chat, position, old],
            )?;
            let new = transaction.last_insert_rowid();
            transaction.execute("UPDATE chats SET title = ? WHERE number = ?", params![copy_title, old])?;
            transaction.execute(
                "INSERT INTO entries SELECT NULL, ?, position, json FROM entries
                 WHERE chat = ? AND position < ? ORDER BY position",
                [new, old, position],
            )?;
            transaction.execute(
                "INSERT INTO words (rowid, text) SELECT new.number, words.text FROM entries AS new
                 CROSS JOIN entries AS old ON old.chat = ?2 AND old.position = new.position
                 CROSS JOIN words ON words.rowid = old.number WHERE new.chat = ?1",
                [new, old],
            )?;
            Ok(transaction.commit()?)
        })
    }

    /// Removes a chat for good: it lingers neither in the search index nor in SQLite's log.
    pub fn delete(&self, chat: &str) -> Result<(), Error> {
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            transaction.execute("DELETE FROM waiting WHERE chat = ?", [chat])?;
            transaction.execute("DELETE FROM drafts WHERE chat = ?", [chat])?;
            let (chat, _) = locate(&transaction, chat)?;
            transaction.execute("INSERT INTO words (words, rank) VALUES ('secure-delete', 1)", [])?;
            transaction.execute(
                "DELETE FROM words WHERE rowid IN (SELECT number FROM entries WHERE chat = ?)",
                [chat],
            )?;
            transaction.execute("DELETE FROM entries WHERE chat = ?", [chat])?;
            transaction.execute("DELETE FROM chats WHERE number = ?", [chat])?;
            transaction.commit()?;
            Ok(connection.pragma_update(None, "wal_checkpoint", "TRUNCATE")?)
        })
    }
}

/// A chat's row number and length.
fn locate(connection: &Connection, id: &str) -> Result<(i64, i64), Error> {
    let mut select = connection.prepare_cached("SELECT number, length FROM chats WHERE id = ?")?;
    let found = select.query_row([id], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
    found.ok_or_else(|| Error::Unknown(id.to_owned()))
}

fn signed(position: u64) -> i64 {
    position.try_into().unwrap_or(i64::MAX)
}
