//! Finding chats: by id, by folder and by what was said in them.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Header, Store};

const HEADER: &str = "id, folder, title, updated, length, state";

/// Which chats to list.
#[derive(Debug, Clone, Copy)]
pub struct Filter<'a> {
    /// Only the chats of this folder.
    pub folder: Option<&'a str>,
    /// Only chats with all of these words in their title and messages. Parts of words count.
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
    /// That message's position.
    pub position: Option<u64>,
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
        let words: Vec<String> = filter.words.split_whitespace().map(folded).collect();
        self.with(|connection| {
            let hits = if words.is_empty() { HashMap::new() } else { search(connection, &words, filter)? };
            // Words that stand apart take a whole search each, so they only fill up a list that has room.
            let mut hits_by_word = Vec::new();
            if words.len() > 1 && hits.len() < filter.limit {
                for word in words.chunks(1) {
                    hits_by_word.push(search(connection, word, Filter { limit: usize::MAX, ..filter })?);
                }
            }
            let mut select = connection.prepare_cached(&format!(
                "SELECT {HEADER}, number FROM chats WHERE ?1 IS NULL OR folder = ?1 ORDER BY updated DESC"
            ))?;
            let mut rows = select.query([filter.folder])?;
            let mut found = Vec::new();
            while found.len() < filter.limit
                && let Some(row) = rows.next()?
            {
                let (header, chat) = (header(row)?, row.get::<_, i64>(6)?);
                let mut places = Vec::from_iter(hits.get(&chat).zip(words.first()));
                let mut has_every_word = !places.is_empty() || has_all(&header.title, &words);
                if !has_every_word && !hits_by_word.is_empty() {
                    let mut each = hits_by_word.iter().map(|hits| hits.get(&chat)).zip(&words);
                    places.extend(each.clone().filter_map(|(entry, word)| Some((entry?, word))));
                    has_every_word =
                        each.all(|(entry, word)| entry.is_some() || folded(&header.title).contains(word));
                }
                if has_every_word {
                    let place = places.first().map(|(entry, word)| excerpt(connection, **entry, word));
                    let (position, excerpt) = place.transpose()?.unzip();
                    found.push(Found { header, excerpt, position });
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

/// One spelling for upper and lower case, and for `ü` as one character or two.
fn folded(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.to_lowercase().nfc().collect() }
}

fn has_all(text: &str, words: &[String]) -> bool {
    let text = folded(text);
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

/// An entry's position, and one line of its text from shortly before `word`.
fn excerpt(connection: &Connection, entry: i64, word: &str) -> Result<(u64, String), Error> {
    const BEFORE: usize = 30;
    const LENGTH: usize = 100;
    let mut select = connection.prepare_cached(
        "SELECT position, text FROM words CROSS JOIN entries ON number = words.rowid WHERE words.rowid = ?",
    )?;
    let (position, text): (i64, String) = select.query_row([entry], |row| Ok((row.get(0)?, row.get(1)?)))?;
    let lower = text.to_lowercase();
    let start = lower.find(word).map_or(0, |at| lower[..at].chars().count()).saturating_sub(BEFORE);
    let part: String = text.chars().skip(start).take(LENGTH).collect();
    Ok((position.unsigned_abs(), part.split_whitespace().collect::<Vec<_>>().join(" ")))
}
