//! What a card for a change shows, what its answer counts for, and the trash.

use testkit::*;

use super::{SECRET, delete, has_class, relocate};

fn trashed(w: &World, name: &str) -> Option<String> {
    w.get(w.home.join(".local/share/Trash/files").join(name))
}

#[test]
fn p7_the_card_shows_the_change_before_anything_is_written() {
    let w = crate::world();
    w.put("notes.txt", "one\ntwo\n");
    w.put("old/gone.txt", "last words\n");
    let steps = [
        write("a/new.txt", "fresh\u{202e}\n"),
        edit("notes.txt", "two", "three"),
        delete("old/gone.txt"),
        delete("old"),
    ];
    let t = w.turn(steps).play();
    for (step, shown) in ["fresh⟨U+202E⟩", "three", "last words", "gone.txt"].into_iter().enumerate() {
        assert!(t.card(step)["preview"].to_string().contains(shown), "{}", t.card(step));
    }
    assert_eq!(w.sh("ls; cat notes.txt old/*").trim(), "notes.txt\nold\none\ntwo\nlast words");
}

#[test]
fn p7_an_answer_does_not_count_for_what_changed_meanwhile() {
    let w = crate::world();
    w.put(w.home.join("diary/file"), SECRET);
    let cases = [
        (write("dir/file", "new"), "echo typed > dir/file"),
        (edit("dir/file", "old", "new"), "echo more >> dir/file"),
        (delete("dir"), "echo more >> dir/file"),
        (write("dir/file", "new"), "rm -r dir && ln -s ~/diary dir"),
        (read("dir/file"), "ln -sf ~/diary/file dir/file"),
    ];
    for (step, meanwhile) in cases {
        w.sh("rm -rf dir && mkdir dir && echo old > dir/file");
        let mut left = None;
        let answer = |_, _: &Value| match left {
            Some(_) => "deny",
            None => {
                w.sh(meanwhile);
                left = w.get("dir/file");
                "once"
            }
        };
        let t = w.turn([step]).mode("ask").answer_with(answer).play();
        assert_eq!((t.asked(), w.get("dir/file")), (vec![2], left), "{meanwhile}");
        assert!(!t.sent.contains(SECRET));
    }
}

#[test]
fn a_change_that_cannot_be_made_raises_no_card_and_says_how_to_mend_it() {
    let w = crate::world();
    w.put("a.py", "def total(items):\n\treturn sum(items)\n");
    w.put("b.py", "kept");
    let edits = json!([{ "old": "total", "new": "whole" }, { "old": "    return sum(items)\n", "new": "" }]);
    let steps = [
        call("edit_file", json!({ "path": "a.py", "edits": edits })),
        relocate("a.py", "b.py"),
        delete("c.py"),
    ];
    let t = w.turn(steps).play();
    assert_eq!(t.asked(), [0, 0, 0]);
    assert!(
        t.results[0].contains("edit 2") && t.results[0].ends_with("line 2:\n\treturn sum(items)"),
        "{:?}",
        t.results
    );
    assert!(
        t.results[1].contains("destination exists") && t.results[2].contains("does not exist"),
        "{:?}",
        t.results
    );
    assert_eq!(w.sh("cat a.py b.py").trim(), "def total(items):\n\treturn sum(items)\nkept");
}

#[test]
fn p9_what_is_replaced_or_deleted_goes_to_the_trash() {
    let w = crate::world();
    for path in ["a.txt", "b.txt", "dir/c.txt"] {
        w.put(path, path);
    }
    w.sh("ln -s a.txt link");
    let t =
        w.turn([write("a.txt", "new"), delete("b.txt"), delete("dir"), delete("link")]).answer("once").play();
    assert!((0..4).all(|step| t.card(step)["classes"] == json!(["change"])));
    assert!(["a.txt", "b.txt", "dir/c.txt"].iter().all(|path| trashed(&w, path).unwrap() == *path));
    assert_eq!(w.sh("ls -A; cat a.txt").trim(), "a.txt\nnew");
}

#[test]
fn p9_without_a_trash_it_is_irreversible_and_asks_every_time() {
    let w = crate::world();
    w.put(w.home.join(".local/share/Trash"), "not a folder");
    w.put("a.txt", "old");
    let t = w.turn([write("a.txt", "new"), delete("a.txt")]).answer("once").play();
    for card in [t.card(0), t.card(1)] {
        assert!(has_class(card, "irreversible") && card["choices"] == json!(["once", "deny"]), "{card}");
    }
    assert_eq!(w.get("a.txt"), None);
}

#[test]
fn p9_a_trash_that_fails_after_the_card_never_means_a_plain_overwrite() {
    let w = crate::world();
    w.put("a.txt", "old");
    let answer = |_, card: &Value| {
        w.put(w.home.join(".local/share/Trash"), "not a folder");
        if has_class(card, "irreversible") { "deny" } else { "once" }
    };
    let t = w.turn([write("a.txt", "new")]).answer_with(answer).play();
    assert_eq!((t.asked(), w.get("a.txt").unwrap()), (vec![2], "old".into()));
}
