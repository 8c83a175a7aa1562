//! Searches the folder's earlier chats for the model.

use std::ops::ControlFlow;

use chats::{Filter, Store};
use gate::Output;
use protocol::Problem;

use crate::entry::Entry;
use crate::shorten::clip;
use crate::{Chat, Record};

/// So many chats that match are looked at, and so many of them are shown, each with so many places.
const CHATS_FOUND: usize = 500;
const CHATS_SHOWN: usize = 6;
const PLACES: usize = 3;
/// How much of a message is shown.
const MESSAGE_BYTES: usize = 900;

/// It stands under every result. Saying how many were left out would tell what they hold.
const NOT_SEARCHED: &str = "[Chats that hold sensitive data, or are older than a block, are never searched.]";

/// Whether the folder has a chat besides this one.
pub(crate) fn has_earlier_chats(chat: &Chat) -> bool {
    let store = chat.history.lock().store();
    let record = chat.record();
    let found = store.list(Filter { folder: Some(record.folder()), words: "", limit: 2 });
    found.is_ok_and(|found| found.iter().any(|other| other.header.id != record.id()))
}

/// The messages that have all the words of `query`, the latest chat first.
pub(crate) async fn search(chat: &Chat, query: String) -> Output {
    let store = chat.history.lock().store();
    let (own, rules) = (chat.record(), chat.gate().rules());
    let work = move || -> Result<String, Problem> {
        let (rules, filter) =
            (rules?, Filter { folder: Some(own.folder()), words: &query, limit: CHATS_FOUND });
        let found = store.list(filter).map_err(|error| error.to_string())?.into_iter();
        let records = found.filter_map(|found| Record::read(found.header).ok());
        let records =
            Vec::from_iter(records.filter(|other| other.id() != own.id() && other.may_be_recalled(&rules)));
        let mut text =
            if records.is_empty() { "No earlier chat has these words.\n".to_owned() } else { String::new() };
        for record in records.iter().take(CHATS_SHOWN) {
            let info = record.info(record.mode(), false);
            let date = info.updated.get(..10).unwrap_or_default();
            text += &format!("# {date}: {}\n{}\n", info.title, places(&store, record.id(), &query)?);
        }
        if records.len() > CHATS_SHOWN {
            text += "[Older chats match too. Add a word to find them.]\n";
        }
        Ok(text + NOT_SEARCHED)
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(text)) => Output::done(text),
        Ok(Err(problem)) => Output::failed(problem.message),
        Err(fault) => Output::failed(fault.to_string()),
    }
}

/// A chat's latest messages that match. One of the user's comes with the last answer to it.
fn places(store: &Store, chat: &str, query: &str) -> Result<String, Problem> {
    let words = Vec::from_iter(query.split_whitespace().map(str::to_lowercase));
    let (mut places, mut reply) = (Vec::new(), None);
    let visit = |_, json: &str| {
        // Most entries are results, which are long.
        if json.starts_with(r#"{"user""#) || json.starts_with(r#"{"answer""#) {
            let entry = Entry::read(json);
            let (text, lower) = (entry.words(), entry.words().to_lowercase());
            let matches = words.iter().all(|word| lower.contains(word));
            let at = words.first().and_then(|word| lower.find(word)).filter(|_| matches).unwrap_or(0);
            if matches!(entry, Entry::User { .. }) {
                let reply: String = reply.take().unwrap_or_default();
                places.extend(matches.then(|| format!("User: {}\n{reply}", around(text, at))));
            } else if !text.trim().is_empty() {
                let line = format!("You: {}\n", around(text, at));
                reply.get_or_insert_with(|| if matches { String::new() } else { line.clone() });
                places.extend(matches.then_some(line));
            }
        }
        if places.len() < PLACES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    store.read_back(chat, u64::MAX, visit).map_err(|error| error.to_string())?;
    Ok(places.into_iter().rev().collect())
}

/// The part of a message around the byte `at`. A cut could hide a secret from screening, so one with a secret is
/// not cut, but left out.
fn around(text: &str, at: usize) -> String {
    if text.len() <= MESSAGE_BYTES {
        return text.to_owned();
    }
    if policy::secrets::found_in(text) {
        return "[left out: it holds what looks like a secret]".to_owned();
    }
    let start = text.floor_char_boundary(at.saturating_sub(MESSAGE_BYTES / 3));
    let part = clip(&text[start..], MESSAGE_BYTES);
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{part}{}", dots(start > 0), dots(start + part.len() < text.len()))
}
