//! The store, on a real file.

use std::ops::ControlFlow;

use chats::{Error, Filter, Header, Health, NewEntry, Store};
use tempfile::TempDir;

fn header(id: &str, folder: &str) -> Header {
    let (id, folder, title) = (id.to_owned(), folder.to_owned(), format!("Title of {id}"));
    Header { id, folder, title, updated: Default::default(), length: 0, state: "{}".into() }
}

fn say(store: &Store, header: &mut Header, words: &str) -> Result<(), Error> {
    store.append(header, NewEntry { json: &format!("{words:?}"), words })
}

fn entries(store: &Store, chat: &str) -> Vec<String> {
    let mut all = Vec::new();
    let visit = |_, json: &str| {
        all.insert(0, json.trim_matches('"').to_owned());
        ControlFlow::Continue(())
    };
    store.read_back(chat, u64::MAX, visit).unwrap();
    all
}

fn find(store: &Store, folder: Option<&str>, words: &str) -> Vec<String> {
    let found = store.list(Filter { folder, words, limit: 10 }).unwrap();
    found.into_iter().map(|found| found.header.id).collect()
}

fn on_disk(directory: &TempDir, needle: &str) -> bool {
    let files = directory.path().read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    files.into_iter().any(|bytes| String::from_utf8_lossy(&bytes).contains(needle))
}

#[test]
fn what_one_process_stores_another_reads() {
    let directory = TempDir::new().unwrap();
    let (writer, reader) = (Store::new(directory.path()), Store::new(directory.path()));
    let mut chat = header("a", "/one");
    say(&writer, &mut chat, "first").unwrap();
    chat.state = "[1]".into();
    say(&writer, &mut chat, "second").unwrap();
    assert_eq!(entries(&reader, "a"), ["first", "second"]);
    let read = reader.header("a").unwrap();
    assert_eq!((read.length, read.state), (2, chat.state));
    assert!(matches!(reader.header("b"), Err(Error::Unknown(_))));
}

#[test]
fn a_search_finds_parts_of_words_and_takes_no_syntax() {
    let directory = TempDir::new().unwrap();
    let store = Store::new(directory.path());
    say(&store, &mut header("a", "/one"), "Die Stromrechnung für März").unwrap();
    say(&store, &mut header("b", "/two"), "修理 the \"pump\" OR (not) in Go").unwrap();
    assert_eq!(find(&store, None, ""), ["b", "a"]);
    assert_eq!(find(&store, Some("/one"), ""), ["a"]);
    for words in ["RECHNUNG", "marz strom", "of a"] {
        assert_eq!(find(&store, None, words), ["a"], "{words}");
    }
    for words in ["修理", "\"pump\" OR (not", "go pump"] {
        assert_eq!(find(&store, None, words), ["b"], "{words}");
    }
    for words in ["rechnung pump", "text:*", "%", "pu\0mp"] {
        assert_eq!(find(&store, None, words), [""; 0], "{words}");
    }
    assert_eq!(find(&store, Some("/two"), "rechnung"), [""; 0]);
    let found = store.list(Filter { folder: None, words: "strom", limit: 1 }).unwrap();
    assert_eq!(found[0].excerpt.as_deref(), Some("Die Stromrechnung für März"));
}

#[test]
fn what_is_deleted_leaves_no_trace_and_takes_nothing_else() {
    let directory = TempDir::new().unwrap();
    let store = Store::new(directory.path());
    let mut kept = header("kept", "/");
    say(&store, &mut kept, "stays").unwrap();
    say(&store, &mut header("gone", "/"), "zqxjkv").unwrap();
    assert!(on_disk(&directory, "zqxjkv"));
    store.delete("gone").unwrap();
    assert_eq!(find(&store, None, ""), ["kept"]);
    assert_eq!((entries(&store, "kept"), store.header("kept").unwrap().length), (vec!["stays".into()], 1));
    assert!(!["zqx", "jkv", "gone"].iter().any(|part| on_disk(&directory, part)));
}

#[test]
fn rewinding_keeps_the_whole_chat_as_a_copy() {
    let directory = TempDir::new().unwrap();
    let store = Store::new(directory.path());
    let mut chat = header("a", "/");
    ["first", "second"].into_iter().for_each(|words| say(&store, &mut chat, words).unwrap());
    store.rewind("a", 1, "copy", "Before").unwrap();
    say(&store, &mut store.header("a").unwrap(), "other").unwrap();
    assert_eq!(entries(&store, "a"), ["first", "other"]);
    assert_eq!(entries(&store, "copy"), ["first", "second"]);
    assert_eq!(find(&store, None, "first"), ["a", "copy"]);
    assert_eq!(
        (find(&store, None, "second"), find(&store, None, "before")),
        (vec!["copy".into()], vec!["copy".into()])
    );
}

#[test]
fn two_turns_never_mix_in_one_chat() {
    let directory = TempDir::new().unwrap();
    let (one, other) = (Store::new(directory.path()), Store::new(directory.path()));
    let lock = one.lock("a").unwrap();
    assert!(matches!(other.lock("a"), Err(Error::InUse)));
    drop(lock);
    other.lock("a").unwrap();

    let mut chat = header("a", "/");
    say(&one, &mut chat, "first").unwrap();
    let mut stale = chat.clone();
    say(&one, &mut chat, "second").unwrap();
    assert!(matches!(say(&other, &mut stale, "intruder"), Err(Error::InUse)));
    assert_eq!(entries(&one, "a"), ["first", "second"]);
}

#[test]
fn many_first_starts_at_once_lose_nothing() {
    let directory = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let store = Store::new(directory.path());
            scope.spawn(move || {
                let mut chat = header(&number.to_string(), "/");
                (0..10).for_each(|_| say(&store, &mut chat, "words").unwrap());
            });
        }
    });
    let store = Store::new(directory.path());
    assert!((0..8).all(|number| entries(&store, &number.to_string()).len() == 10));
}

#[test]
fn a_later_file_is_refused() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("chats.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(Store::new(directory.path()).header("a"), Err(Error::Newer(_))));
}

#[test]
fn a_file_that_is_no_database_is_kept_aside_and_the_store_goes_on() {
    let directory = TempDir::new().unwrap();
    let (path, damaged) = (directory.path().join("chats.db"), "no database ".repeat(100));
    std::fs::write(&path, &damaged).unwrap();
    let store = Store::new(directory.path());
    assert_eq!(store.check().unwrap(), Health::Damaged(path.clone()));
    assert_eq!(std::fs::read_to_string(path).unwrap(), damaged, "a check changes nothing");
    let Err(Error::Repaired { copy, chats: 0 }) = store.header("a") else { panic!("it was not mended") };
    assert_eq!(std::fs::read_to_string(copy).unwrap(), damaged);
    say(&store, &mut header("a", "/"), "words").unwrap();
    assert_eq!(store.check().unwrap(), Health::Sound);
}

#[test]
fn whichever_page_is_lost_what_is_left_is_the_start_of_each_chat() {
    const PAGE: usize = 4096;
    let whole = TempDir::new().unwrap();
    let said = Vec::from_iter((0..20).map(|n| format!("heron {n} {}", "x".repeat(900))));
    let store = Store::new(whole.path());
    for id in ["a", "b"] {
        let mut chat = header(id, "/");
        said.iter().for_each(|words| say(&store, &mut chat, words).unwrap());
    }
    drop(store);
    let bytes = std::fs::read(whole.path().join("chats.db")).unwrap();
    let mut whole_chats = 0;
    for (start, is_cut) in
        (0..bytes.len()).step_by(PAGE).flat_map(|start| [(start, false), (start + 100, true)])
    {
        let (directory, mut damaged) = (TempDir::new().unwrap(), bytes.clone());
        if is_cut {
            damaged.truncate(start)
        } else {
            damaged[start..start + PAGE].fill(0xa5)
        }
        std::fs::write(directory.path().join("chats.db"), damaged).unwrap();
        let store = Store::new(directory.path());
        assert!(store.repair().unwrap().is_some(), "{start}");
        assert_eq!(store.check().unwrap(), Health::Sound);
        for id in find(&store, None, "") {
            let left = entries(&store, &id);
            assert!(said.starts_with(&left), "{start}");
            whole_chats += usize::from(left == said);
            say(&store, &mut store.header(&id).unwrap(), "more").unwrap();
        }
    }
    assert!(whole_chats > bytes.len() / PAGE, "most damage costs at most one of the two chats");
}

#[test]
fn a_waiting_message_outlasts_its_process_and_goes_with_its_chat() {
    let directory = TempDir::new().unwrap();
    let store = Store::new(directory.path());
    say(&store, &mut header("a", "/"), "words").unwrap();
    let numbers = ["first", "second"].map(|json| store.add_waiting("a", json).unwrap());
    store.remove_waiting(numbers[0]).unwrap();
    assert_eq!(Store::new(directory.path()).waiting("a").unwrap(), [(numbers[1], "second".to_owned())]);
    store.delete("a").unwrap();
    assert!(!on_disk(&directory, "second"));
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_files() {
    use std::os::unix::fs::PermissionsExt;
    let directory = TempDir::new().unwrap();
    let store = Store::new(&directory.path().join("chats"));
    say(&store, &mut header("a", "/"), "words").unwrap();
    let files: Vec<_> = directory.path().join("chats").read_dir().unwrap().flatten().collect();
    assert_eq!(files.len(), 3);
    assert!(files.iter().all(|file| file.metadata().unwrap().permissions().mode() & 0o077 == 0));
}
