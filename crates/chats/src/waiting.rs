//! Messages that wait for their turn, kept so that they outlast the process.

use crate::{Error, Store};

impl Store {
    /// Keeps a message for a chat, and returns its number.
    pub fn add_waiting(&self, chat: &str, json: &str) -> Result<i64, Error> {
        self.with(|connection| {
            Ok(connection.prepare_cached("INSERT INTO waiting VALUES (NULL, ?, ?)")?.insert([chat, json])?)
        })
    }

    /// The number and JSON of each message that waits in a chat, the oldest first.
    pub fn waiting(&self, chat: &str) -> Result<Vec<(i64, String)>, Error> {
        self.with(|connection| {
            let mut select = connection
                .prepare_cached("SELECT number, json FROM waiting WHERE chat = ? ORDER BY number")?;
            Ok(select.query_map([chat], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
        })
    }

    /// Forgets a waiting message, once it has become an entry.
    pub fn remove_waiting(&self, number: i64) -> Result<(), Error> {
        self.with(|connection| {
            connection.prepare_cached("DELETE FROM waiting WHERE number = ?")?.execute([number])?;
            Ok(())
        })
    }
}
