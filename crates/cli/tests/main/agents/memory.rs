//! What is remembered, and the search in earlier chats.

use testkit::*;

use super::{SECRET, token};

fn remember(text: &str) -> Step {
    call("remember", json!({ "text": text }))
}

fn recall(query: &str) -> Step {
    call("recall", json!({ "query": query }))
}

#[test]
fn a_memory_asks_each_time_and_reaches_the_chats_that_it_is_for() {
    let w = crate::world();
    let everywhere = call("remember", json!({"text": "Say du.", "everywhere": true}));
    let t = w.turn([remember("End with\nKind regards."), everywhere, remember("Never this.")]).auto();
    let t = t.answer_with(|step, _| if step < 2 { "once" } else { "deny" }).play();
    assert_eq!((t.asked(), &t.card(0)["choices"]), (vec![1, 1, 1], &json!(["once", "deny"])));
    let sent = w.turn([]).play().sent;
    assert!(
        sent.contains("- End with Kind regards.") && sent.contains("Say du.") && !sent.contains("Never this")
    );
    w.put("../other/a.txt", "");
    let sent = w.turn([]).args(&["-C", "../other"]).play().sent;
    assert!(sent.contains("Say du.") && !sent.contains("Kind regards"));
}

#[test]
fn no_key_and_nothing_from_a_sensitive_chat_is_remembered() {
    let w = crate::world();
    w.put(".env", SECRET);
    let t = w
        .turn([remember(&token()), remember(KEY), read(".env"), remember(SECRET)])
        .auto()
        .answer("once")
        .play();
    assert!(
        t.events_of("card").is_empty() && t.results[3].contains("holds sensitive data"),
        "{:?}",
        t.results
    );
    for text in [&token(), KEY] {
        assert!(w.snotra(&["memory", "add", text]).failed().contains("key or a token"));
    }
    assert_eq!(w.snotra(&["memory", "--json"]).json(), json!([]));
}

#[test]
fn the_user_lists_edits_and_removes_memories_and_they_follow_their_folder() {
    let w = crate::world();
    w.put("../old/a.txt", "");
    let memory = |folder, words: &[&str]| w.snotra(&[&["-C", folder, "memory"][..], words].concat());
    memory("../old", &["add", "Use", "euros."]).ok();
    memory("../old", &["add", "Use euros."]).ok();
    memory("../old", &["add", "Be brief."]).ok();
    memory("../old", &["edit", "1", "Use francs."]).ok();
    assert!(memory(".", &["remove", "2"]).failed().contains("no memory 2"));
    memory("../old", &["remove", "2"]).ok();
    w.sh("mv ../old ../new");
    let left = json!([{"id": 1, "text": "Use francs.", "everywhere": false}]);
    assert_eq!(memory("../new", &["--json"]).json(), left);
}

#[test]
fn memories_are_bounded_in_length_and_number() {
    let w = crate::world();
    w.snotra(&["memory", "add", &"ü".repeat(400)]).ok();
    assert!(w.snotra(&["memory", "add", &"ü".repeat(401)]).failed().contains("401"));
    for number in 2..=50 {
        w.snotra(&["memory", "add", &number.to_string()]).ok();
    }
    let t = w.turn([remember("One more.")]).answer("once").play();
    assert!(t.asked() == [0] && t.results[0].contains("50 memories"), "{}", t.results[0]);
    w.snotra(&["memory", "add", "--everywhere", "One more."]).ok();
}

#[test]
fn a_damaged_or_newer_file_of_memories_is_named_and_left_alone() {
    let w = crate::world();
    w.snotra(&["memory", "add", "Be brief."]).ok();
    for content in ["{\"version\": 1, \"memo", "{\"version\": 2}"] {
        let file = w.put(w.profile.join("memories.json"), content);
        assert!(w.turn([]).play().events_of("notice")[0]["text"].as_str().unwrap().contains("memories.json"));
        w.snotra(&["memory", "add", "More."]).failed();
        assert_eq!(w.get(file).unwrap(), content);
    }
}

#[test]
fn earlier_chats_are_searched_unless_they_are_sensitive_or_of_another_folder() {
    let w = crate::world();
    w.put(".env", SECRET);
    w.put("../other/a.txt", "");
    let first = w.turn([say("It is due in March.")]).prompt("When is the Müller invoice due?").play();
    assert!(!first.offered().contains(&"recall"));
    w.turn([read(".env"), say(&format!("The invoice key is {SECRET}."))]).auto().play();
    w.turn([say("The invoice is elsewhere.")]).args(&["-C", "../other"]).play();
    let t = w.turn([recall("INVOICE"), recall("marmalade"), recall("nowhere")]).play();
    assert!(
        t.results[0].contains("User: When is the Müller invoice due?\nYou: It is due in March."),
        "{}",
        t.results[0]
    );
    assert!(!t.sent.contains(SECRET) && !t.sent.contains("elsewhere"));
    assert_eq!(t.results[1], t.results[2], "a search tells what a sensitive chat holds");
}

#[test]
fn a_chat_that_may_quote_what_is_blocked_now_is_not_searched() {
    let w = crate::world();
    w.put("hr/pay.txt", SECRET);
    w.turn([read("hr/pay.txt"), say(&format!("The salary is {SECRET}."))]).play();
    w.snotra(&["block", "add", "--path", "hr/"]).ok();
    w.turn([say("The salary is blocked.")]).play();
    let t = w.turn([recall("salary")]).play();
    assert!(t.results[0].contains("is blocked") && !t.sent.contains(SECRET), "{}", t.results[0]);
}
