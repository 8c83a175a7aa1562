//! A write must not throw away what the chat has not seen.

use testkit::*;

use super::relocate;

const BY_HAND: &str = "one\ntwo\nadded by hand\n";

#[test]
fn a_whole_write_is_refused_until_the_change_has_been_read() {
    for first in [read("plan.md"), write("plan.md", "one\ntwo\n")] {
        let w = crate::world();
        w.put("plan.md", "one\ntwo\n");
        let chat = w.turn([first]).auto().play().chat;
        w.put("plan.md", BY_HAND);
        let steps = [
            write("plan.md", "ONE\n"),
            call("read_file", json!({ "path": "plan.md", "limit": 1 })),
            edit("plan.md", "one", "1"),
            relocate("plan.md", "done/plan.md"),
            write("done/plan.md", "ONE\n"),
        ];
        let t = w.turn(steps).resume(&chat).auto().play();
        assert!([0, 4].iter().all(|&step| t.results[step].contains("has changed since")), "{:?}", t.results);
        assert_eq!(w.get("done/plan.md").unwrap(), BY_HAND.replace("one", "1"));
        w.turn([read("done/plan.md"), write("done/plan.md", "new\n")]).resume(&chat).auto().play();
        assert_eq!(w.get("done/plan.md").unwrap(), "new\n");
    }
}

#[test]
fn the_chats_own_changes_an_unchanged_save_and_another_chat_are_no_reason_to_refuse() {
    let w = crate::world();
    w.put("plan.md", "one\n");
    let steps = [read("plan.md"), edit("plan.md", "one", "two"), shell("echo three >> plan.md")];
    let chat = w.turn(steps).auto().play().chat;
    w.put("plan.md", "two\nthree\n");
    let t = w.turn([write("plan.md", "four\n"), write("plan.md", "five\n")]).resume(&chat).auto().play();
    assert_eq!(t.results, ["Wrote plan.md."; 2]);
    w.put("plan.md", BY_HAND);
    assert_eq!(w.turn([write("plan.md", "six\n")]).auto().play().results, ["Wrote plan.md."]);
}

#[test]
fn an_edit_and_a_write_keep_hard_links_and_the_card_says_so() {
    let w = crate::world();
    w.put("a.txt", "one\n");
    w.sh("ln a.txt b.txt");
    let t = w.turn([write("a.txt", "two\n"), edit("a.txt", "two", "three")]).answer("once").play();
    assert!((0..2).all(|step| t.card(step).to_string().contains("hard link")));
    assert_eq!((w.get("b.txt").unwrap(), w.sh("stat -c %h a.txt")), ("three\n".into(), "2".into()));
}
