//! Finding chats: by id, by folder and by what was said in them.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Error, Header, Store};

const HEADER: &str = "id, folder, title, updated, length, state";

/// Which chats to list.
#[derive(Debug, Clone, Copy)]
pub struct Filter<'a> {
    /// Only the chats of this folder.
    pub folder: Option<&'a str>,
    /// Only chats with all of these words in their title or in one message. Parts of words count.
    pub words: &'a str,
    /// At most this many.
    pub limit: usize,
}

/// A chat in a list.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub header: Header,
    /// The place in its latest message that has the words.
    pub excerpt: Option<String>,
}

impl Store {
    /// The chat with this id.
    pub fn header(&self, id: &str) -> Result<Header, Error> {
        self.with(|connection| {
            let mut select =
                connection.prepare_cached(&format!("SELECT {HEADER} FROM chats WHERE id = ?"))?;
            select.query_row([id], header).optional()?.ok_or_else(|| Error::Unknown(id.to_owned()))
        })
    }

    /// The chats that pass the filter, the latest first.
    pub fn list(&self, filter: Filter<'_>) -> Result<Vec<Found>, Error> {
        let words: Vec<String> = filter.words.split_whitespace().map(str::to_lowercase).collect();
        self.with(|connection| {
            let hits = if words.is_empty() { HashMap::new() } else { search(connection, &words, filter)? };
            let mut select = connection.prepare_cached(&format!(
                "SELECT {HEADER}, number FROM chats WHERE ?1 IS NULL OR folder = ?1 ORDER BY updated DESC"
            ))?;
            let mut rows = select.query([filter.folder])?;
            let mut found = Vec::new();
            while found.len() < filter.limit
                && let Some(row) = rows.next()?
            {
                let (header, hit) = (header(row)?, hits.get(&row.get::<_, i64>(6)?));
                if hit.is_some() || has_all(&header.title, &words) {
                    let excerpt = hit.map(|entry| excerpt(connection, *entry, &words[0])).transpose()?;
                    found.push(Found { header, excerpt });
                }
            }
            Ok(found)
        })
    }
}

fn header(row: &Row<'_>) -> rusqlite::Result<Header> {
    Ok(Header {
        id: row.get(0)?,
        folder: row.get(1)?,
        title: row.get(2)?,
        updated: Timestamp::from_microsecond(row.get(3)?).unwrap_or_default(),
        length: row.get::<_, i64>(4)?.unsigned_abs(),
        state: row.get(5)?,
    })
}

fn has_all(text: &str, words: &[String]) -> bool {
    let text = text.to_lowercase();
    words.iter().all(|word| text.contains(word))
}

/// For each chat with a message that has all the words, the latest such entry. It looks no further
/// back than it takes to fill the list.
fn search(connection: &Connection, words: &[String], filter: Filter<'_>) -> Result<HashMap<i64, i64>, Error> {
    // The index knows words of three letters and more. Shorter ones are looked for in the text.
    let (long, short): (Vec<_>, Vec<_>) = words.iter().cloned().partition(|word| word.chars().count() >= 3);
    let quoted: Vec<_> = long.iter().map(|word| format!("\"{}\"", word.replace('"', "\"\""))).collect();
    let mut select = connection.prepare(&format!(
        "SELECT entries.chat, entries.number, {text} FROM words
         CROSS JOIN entries ON entries.number = words.rowid
         WHERE {matches} AND (?2 IS NULL OR entries.chat IN (SELECT number FROM chats WHERE folder = ?2))
         ORDER BY words.rowid DESC",
        text = if short.is_empty() { "''" } else { "words.text" },
        matches = if long.is_empty() { "?1 = ''" } else { "words MATCH ?1" },
    ))?;
    let mut rows = select.query(params![quoted.join(" ").replace('\0', " "), filter.folder])?;
    let mut hits = HashMap::new();
    while hits.len() < filter.limit
        && let Some(row) = rows.next()?
    {
        if has_all(&row.get::<_, String>(2)?, &short) {
            hits.entry(row.get(0)?).or_insert(row.get(1)?);
        }
    }
    Ok(hits)
}

/// One line of an entry's text, from shortly before `word`.
fn excerpt(connection: &Connection, entry: i64, word: &str) -> Result<String, Error> {
    const BEFORE: usize = 30;
    const LENGTH: usize = 100;
    let mut select = connection.prepare_cached("SELECT text FROM words WHERE rowid = ?")?;
    let text: String = select.query_row([entry], |row| row.get(0))?;
    let lower = text.to_lowercase();
    let start = lower.find(word).map_or(0, |at| lower[..at].chars().count()).saturating_sub(BEFORE);
    let part: String = text.chars().skip(start).take(LENGTH).collect();
    Ok(part.split_whitespace().collect::<Vec<_>>().join(" "))
}
