//! Opening, listing and searching 10,000 stored chats of ten messages each.

use std::time::Instant;

use chats::{Filter, Header, NewEntry, Store};

const CHATS: u32 = 10_000;
const MESSAGES: u32 = 10;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let directory = tempfile::tempdir()?;
    let store = Store::new(directory.path());
    let started = Instant::now();
    for number in 0..CHATS {
        let mut chat = header(number);
        for message in 0..MESSAGES {
            let words = sentence(number * MESSAGES + message);
            store.append(&mut chat, NewEntry { json: &words, words: &words })?;
        }
    }
    println!("{:44}{:>9.2?}", "store one message", started.elapsed() / (CHATS * MESSAGES));
    drop(store);

    let started = Instant::now();
    Store::new(directory.path()).append(&mut header(CHATS), NewEntry { json: "{}", words: "Hello" })?;
    println!("{:44}{:>9.2?}", "open, store a first message, close", started.elapsed());

    let cases = [
        ("list the latest 100", None, "", 100),
        ("list all", None, "", usize::MAX),
        ("search a word that every message has", None, "report", 100),
        ("search that word in one folder of 100", Some("/folder/7"), "report", 100),
        ("search a word that one message has", None, "item31337.", 100),
        ("search two letters that no message has", None, "zz", 100),
    ];
    for (name, folder, words, limit) in cases {
        let started = Instant::now();
        let found = Store::new(directory.path()).list(Filter { folder, words, limit })?;
        println!("{name:44}{:>9.2?}  {} found", started.elapsed(), found.len());
    }
    Ok(())
}

fn header(number: u32) -> Header {
    Header {
        id: format!("chat{number}"),
        folder: format!("/folder/{}", number % 100),
        title: format!("Chat number {number}"),
        updated: Default::default(),
        length: 0,
        state: "{}".into(),
    }
}

fn sentence(number: u32) -> String {
    let words =
        ["invoice", "compile", "summary", "holiday", "function", "budget", "translate", "letter", "error"];
    let word = |place: u32| words[(number.wrapping_mul(2_654_435_761).rotate_left(place) % 9) as usize];
    format!("Please check the report on item{number}. {}", (0..24).map(word).collect::<Vec<_>>().join(" "))
}
