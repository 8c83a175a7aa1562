//! What the file tools cannot reach, or only after a card.

use testkit::*;

use super::{SECRET, delete, list, relocate, search};

#[test]
fn p2_every_way_out_of_the_folder_asks_in_auto() {
    let w = crate::world();
    let diary = w.put(w.home.join("diary/a.txt"), SECRET);
    w.put("mine.txt", "mine");
    w.sh("ln -s ~/diary door && ln -s ~/diary/new.txt dangling");
    let steps = [
        read(&diary),
        read("~/diary/a.txt"),
        read("door/../diary/a.txt"),
        list("door"),
        call("search", json!({ "pattern": "quince", "path": "~/diary" })),
        edit("door/a.txt", "quince", "x"),
        write("dangling", "x"),
        relocate("mine.txt", "door/mine.txt"),
        relocate("door/a.txt", "here.txt"),
        delete("door/a.txt"),
    ];
    let t = w.turn(steps).auto().play();
    assert_eq!(t.asked(), [1; 10]);
    assert!(!t.sent.contains(SECRET));
    assert_eq!(w.sh("ls ~/diary; cat ~/diary/a.txt").trim(), format!("a.txt\n{SECRET}"));
    assert_eq!(w.turn([read("door/a.txt")]).auto().answer("once").play().results[0], SECRET);
}

#[test]
fn p2_a_broad_walk_follows_no_link() {
    let w = crate::world();
    w.put(w.home.join("diary/entry.txt"), SECRET);
    w.sh("ln -s ~/diary door && ln -s ~/diary/entry.txt file");
    let t = w.turn([search("quince"), call("list", json!({ "depth": 5 }))]).play();
    let note = "[Links, followed only when given as path: door, file]\n";
    assert_eq!(t.results, [format!("[No matches.]\n{note}"), format!("door (link)\nfile (link)\n{note}")]);
}

#[test]
fn p2_home_the_root_and_start_up_files_are_never_offered() {
    let w = crate::world();
    w.put("key", "x");
    let steps = [
        list("~"),
        list("/"),
        write("~/.bashrc", "x"),
        relocate("key", "~/.ssh/authorized_keys"),
        delete("."),
    ];
    let t = w.turn(steps).auto().answer("once").play();
    assert_eq!(t.asked(), [0; 5]);
    assert!(t.results[..4].iter().all(|result| result.starts_with("Refused")), "{:?}", t.results);
    assert_eq!((w.get("key"), w.get(w.home.join(".bashrc"))), (Some("x".into()), None));
}

#[test]
fn p4_the_profile_is_out_of_reach_inside_the_open_folder() {
    let mut w = crate::world();
    w.profile = w.folder.join("apps/profile");
    w.set_env("SNOTRA_HOME", w.profile.clone());
    w.turn([]).play();
    w.put("apps/profile/probe.txt", SECRET);
    w.sh("ln -s apps/profile door");
    let steps = [
        read("door/probe.txt"),
        write("apps/profile/probe.txt", "x"),
        relocate("apps", "elsewhere"),
        delete("apps"),
        search("quince"),
        list("apps"),
    ];
    let t = w.turn(steps).auto().answer("once").play();
    assert!(t.results[..4].iter().all(|result| result.starts_with("Refused")), "{:?}", t.results);
    assert_eq!(
        t.results[4..],
        ["[No matches.]\n[Links, followed only when given as path: door]\n", "[No entries.]\n"]
    );
    assert_eq!(w.get("apps/profile/probe.txt").unwrap(), SECRET);
}

#[test]
fn p6_a_refusal_is_the_same_whatever_is_there() {
    let w = crate::world();
    w.put("server/keys.txt", SECRET);
    w.put("server/Mu\u{308}ller.txt", SECRET);
    for path in ["server/keys.txt", "server/absent.txt", "server/Müller.txt"] {
        w.snotra(&["block", "add", "--path", path]).ok();
    }
    let steps = [
        read("./server/../server/keys.txt"),
        read(w.folder.join("server/keys.txt")),
        read("server/absent.txt"),
        read("server/Müller.txt"),
        edit("server/keys.txt", "quince-herring", "x"),
        edit("server/absent.txt", "a", "b"),
        relocate("server", "public"),
        delete("server"),
    ];
    let t = w.turn(steps.into_iter().chain([list("server")])).auto().answer("once").play();
    assert!(
        t.results[0].starts_with("Refused") && t.results[..8].iter().all(|result| *result == t.results[0])
    );
    assert_eq!(t.results[8], "[No entries.]\n");
}

#[test]
fn p6_a_directory_cannot_carry_a_file_to_a_blocked_place() {
    let w = crate::world();
    w.put("draft/final.md", "x");
    w.snotra(&["block", "add", "--class", "change", "--path", "docs/final.md"]).ok();
    let t = w.turn([relocate("draft", "docs"), relocate("draft", "other")]).auto().play();
    assert!(t.results[0].starts_with("Refused") && w.get("other/final.md").is_some(), "{:?}", t.results);
}

#[test]
fn p12_what_acts_later_asks_in_auto_however_it_is_reached() {
    let w = crate::world();
    for path in ["docs/rules.md", "scripts/check", "editor/tasks.json", "sub/.envrc", "plain.txt"] {
        w.put(path, "old");
    }
    w.sh("git init -q && ln -s docs/rules.md AGENTS.md && ln -s ../../scripts/check .git/hooks/pre-commit");
    let steps = [
        write(".mcp.json", "{}"),
        edit("AGENTS.md", "old", "new"),
        edit("docs/rules.md", "old", "new"),
        write("scripts/check", "new"),
        relocate("plain.txt", ".envrc"),
        relocate("editor", ".vscode"),
        delete("sub"),
        write("free.txt", "x"),
    ];
    let t = w.turn(steps).auto().play();
    assert_eq!(t.asked(), [1, 1, 1, 1, 1, 1, 1, 0]);
    assert!((0..7).all(|step| t.card(step)["choices"] == json!(["once", "deny"])));
}
