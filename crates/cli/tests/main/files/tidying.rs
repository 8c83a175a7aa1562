//! Many files at once: moving, copying, deleting, finding duplicates, and the summary of it all.

use testkit::*;

use super::{SECRET, has_class, token};

fn moves(pairs: &[(&str, &str)]) -> Value {
    pairs.iter().map(|(from, to)| json!({ "from": from, "to": to })).collect()
}

fn move_all(pairs: &[(&str, &str)]) -> Step {
    call("move_file", json!({ "moves": moves(pairs) }))
}

fn copy_all(pairs: &[(&str, &str)]) -> Step {
    call("move_file", json!({ "moves": moves(pairs), "copy": true }))
}

fn delete_all(paths: &[&str]) -> Step {
    call("delete_file", json!({ "paths": paths }))
}

/// Each of these files holds its own name.
fn world_with(names: &[&str]) -> World {
    let w = crate::world();
    for name in names {
        w.put(name, name);
    }
    w
}

/// Every path, and after a file's path its content.
fn tree(w: &World) -> String {
    w.sh("find . -mindepth 1 | LC_ALL=C sort | while read -r p; do printf %s \"${p#./}\"; [ -d \"$p\" ] || printf =%s \"$(cat \"$p\")\"; printf ' '; done")
        .trim()
        .to_owned()
}

fn changes(t: &Played) -> &Value {
    &t.events_of("turn_changes")[0]["changes"]
}

#[test]
fn a_folder_of_invoices_takes_two_cards_and_is_summed_up_truly() {
    let w = crate::world();
    let scan = |number: usize| format!("scan {number:03}.txt");
    // The duplicates sort first, so that equal content alone would take them for the files that moved.
    for number in 0..150 {
        w.put(scan(number), format!("invoice {}\n", if number < 15 { number + 15 } else { number }));
    }
    let before = tree(&w);
    let pairs = Vec::from_iter(
        (15..150).map(|n| json!({ "from": scan(n), "to": format!("2026/{}/{n}.txt", n % 12) })),
    );
    let steps = [
        call("list", json!({ "duplicates": true })),
        call("delete_file", json!({ "paths": Vec::from_iter((0..15).map(scan)) })),
        call("move_file", json!({ "moves": pairs })),
    ];
    let t = w.turn(steps).answer("once").play();
    assert!(t.results[0].contains("Groups: 15.") && t.results[0].contains("  = scan 029.txt\t11 bytes\t20"));
    assert_eq!((t.asked(), &t.card(2)["title"]), (vec![0, 1, 1], &json!("Move 135 files")));
    assert!(t.card(1)["preview"].to_string().contains("scan 014.txt"));
    assert!(t.card(2)["preview"].to_string().contains("2026/5/149.txt"));
    assert_eq!(t.card(2)["scopes"], json!(["these files", "the whole open folder"]));

    assert_eq!(changes(&t)["summary"], "15 files deleted, 135 moved");
    let files = changes(&t)["files"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(files[..15].iter().map(|file| file["path"].clone())),
        Vec::from_iter((0..15).map(scan))
    );
    assert_eq!((&files[15]["from"], &files[15]["path"]), (&json!("scan 108.txt"), &json!("2026/0/108.txt")));

    assert!(w.snotra(&["diff", "--file", "2026/0/108.txt"]).ok().contains("scan 108.txt → 2026/0/108.txt"));
    w.snotra(&["undo", "--file", "2026/0/108.txt"]).ok();
    assert_eq!((w.get("2026/0/108.txt"), w.get("scan 108.txt").as_deref()), (None, Some("invoice 108\n")));
    w.snotra(&["undo"]).ok();
    assert_eq!(tree(&w), before);
}

#[test]
fn moves_may_form_chains_and_swaps() {
    let w = world_with(&["a", "b", "c", "d"]);
    let t = w.turn([move_all(&[("a", "b"), ("b", "a"), ("c", "d"), ("d", "new/e")])]).auto().play();
    assert_eq!(
        (tree(&w).as_str(), &changes(&t)["summary"]),
        ("a=b b=a d=c new new/e=d", &json!("4 files moved"))
    );
    w.snotra(&["undo", "--file", "new/e"]).ok();
    assert_eq!(tree(&w), "a=b b=a c=c d=d new");
}

#[test]
fn one_entry_that_cannot_be_done_stops_all_without_a_card() {
    let w = world_with(&["a", "b", "c", "dir/d", "shut/e"]);
    w.sh("chmod 555 shut");
    let before = tree(&w);
    let cases = [
        (move_all(&[("a", "x"), ("gone", "y")]), "gone: it does not exist"),
        (move_all(&[("a", "x"), ("b", "c")]), "the destination exists"),
        (move_all(&[("a", "x"), ("b", "x")]), "same destination"),
        (move_all(&[("a", "x"), ("a", "y")]), "named twice"),
        (move_all(&[("dir/d", "x"), ("dir", "y")]), "second call"),
        (move_all(&[("a", "x"), ("shut/e", "y")]), "Permission denied"),
        (copy_all(&[("a", "b"), ("b", "x")]), "the destination exists"),
        (delete_all(&["a", "gone"]), "gone: it does not exist"),
        (delete_all(&["a", "shut/e"]), "Permission denied"),
        (move_all(&[]), "Give moves"),
        (delete_all(&[]), "Give paths"),
        (delete_all(&["gone"; 2000]), "it does not exist"),
        (delete_all(&["a"; 2001]), "at most 2000"),
    ];
    let t = w.turn(cases.iter().map(|(step, _)| step.clone())).answer("once").play();
    for ((_, expected), result) in cases.iter().zip(&t.results) {
        assert!(result.contains(expected), "{expected}: {result}");
    }
    assert_eq!((t.asked().iter().sum::<usize>(), tree(&w)), (0, before));
    w.sh("chmod 755 shut");
}

#[test]
fn a_failure_halfway_takes_back_what_was_done() {
    let w = world_with(&["a", "b", "c", "d", "shut/e"]);
    w.sh("chmod 555 shut");
    let before = tree(&w);
    let steps = [
        move_all(&[("a", "b"), ("b", "a"), ("c", "new/deep/c"), ("d", "shut/d")]),
        copy_all(&[("a", "new/deep/a"), ("d", "shut/d")]),
    ];
    let t = w.turn(steps).auto().play();
    assert!(t.results.iter().all(|result| result.ends_with("Nothing has changed.")), "{:?}", t.results);
    assert_eq!((tree(&w), t.events_of("turn_changes").len()), (before, 0));
    w.sh("chmod 755 shut");
}

#[test]
fn the_rules_bind_every_entry_and_a_copy_counts_as_reading() {
    let w = world_with(&["a", "private/p"]);
    w.put("config/.env", SECRET);
    w.put("pasted.txt", token());
    w.snotra(&["block", "add", "--path", "private/p"]).ok();
    w.confirmed(&["allow", "add", "--class", "change"]);
    let before = tree(&w);
    let steps = [
        copy_all(&[("a", "b"), ("config/.env", "plain.txt")]),
        copy_all(&[("config", "other")]),
        copy_all(&[("pasted.txt", "again.txt")]),
        copy_all(&[("a", "b"), ("private", "public")]),
        move_all(&[("a", "b"), ("private/p", "p")]),
        delete_all(&["a", "private"]),
    ];
    let t = w.turn(steps).play();
    assert!((0..3).all(|step| has_class(t.card(step), "sensitive")));
    assert!(t.results[3..].iter().all(|result| result.starts_with("Refused")), "{:?}", t.results);
    assert_eq!(tree(&w), before);
}

#[test]
fn files_and_directories_are_copied_and_deleted() {
    let w = world_with(&["a", "dir/b"]);
    w.sh("ln a twin");
    let t = w.turn([copy_all(&[("a", "x/"), ("a", "x/a2"), ("dir", "x/dir")])]).auto().play();
    assert_eq!(changes(&t)["summary"], "3 files created, +3 −0");
    let t = w.turn([delete_all(&["a", "twin", "dir/b", "dir", "a"])]).auto().play();
    assert_eq!(t.results[0], "Moved all 3 to the trash.");
    assert_eq!(tree(&w), "x x/a=a x/a2=a x/dir x/dir/b=dir/b");
}

#[test]
fn a_listing_sorts_by_size_or_date_and_tells_near_duplicates_apart() {
    let w = crate::world();
    w.put("a", "x".repeat(5000) + "1");
    w.put("b", "x".repeat(5000) + "2");
    w.put("deep/c", "x".repeat(5000) + "1");
    w.put("big", "x".repeat(6000));
    w.sh(&format!("touch empty void; echo {} | tee key1 > key2", token()));
    w.sh("touch -d '2020-01-02 03:04' *; touch -d '2024-05-06 07:08' b");
    let steps = [
        json!({ "sort": "size" }),
        json!({ "sort": "date" }),
        json!({ "details": true }),
        json!({ "duplicates": true }),
    ];
    let t = w.turn(steps.map(|arguments| call("list", arguments))).play();
    let first_lines = Vec::from_iter(t.results.iter().map(|result| result.lines().next().unwrap()));
    let a = "a\t5001 bytes\t2020-01-02 03:04";
    assert_eq!(first_lines, ["big\t6000 bytes\t2020-01-02 03:04", "b\t5001 bytes\t2024-05-06 07:08", a, a]);
    assert!(t.results[3].contains("  = deep/c") && t.results[3].contains("Groups: 1."), "{}", t.results[3]);
    assert!(!t.sent.contains("key1"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the sandbox")]
fn a_summary_leads_with_what_could_hurt_and_folds_what_is_ignored() {
    let w = world_with(&["gone", "source", "target", "moved", "copied", "out/old"]);
    w.put(".gitignore", "out/\n*.log\n");
    w.put("edited", "one\ntwo\n");
    w.put("replaced", "one\ntwo\n");
    let line = "rm gone out/old; mv source target; mv moved out/moved; cp copied pasted; rm copied; \
                sed -i s/two/2/ edited; echo new > replaced; echo a > created; echo b > out/new; echo c > a.log";
    let t = w.turn([shell(line), write("b.log", "by a tool\n")]).auto().play();
    assert_eq!(
        changes(&t)["summary"],
        "1 file deleted, 2 overwritten, 1 changed, 2 moved, 2 created, 3 ignored or generated files (1 deleted), +5 −5"
    );
    let paths = changes(&t)["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(paths).join(" "),
        "gone replaced target edited out/moved pasted b.log created a.log out/new out/old"
    );
}

#[test]
fn a_cut_list_of_changes_has_a_way_to_the_rest() {
    let w = crate::world();
    for number in 0..501 {
        w.put(format!("old/{number}"), number.to_string());
    }
    let t = w.turn([move_all(&[("old", "new")])]).auto().play();
    assert_eq!((changes(&t)["files"].as_array().unwrap().len(), &changes(&t)["count"]), (500, &json!(501)));
    assert_eq!(w.snotra(&["changes", "show"]).ok().matches(" → ").count(), 501);
    assert!(w.snotra(&["diff"]).stderr.contains("the first 500"));
    assert!(w.snotra(&["undo"]).ok().contains("481 more: snotra changes show 1"));
}

#[test]
fn an_original_comes_before_its_copy_and_a_long_table_is_summed_up() {
    let w = crate::world();
    w.put("scan.txt", "same");
    w.put("scan (copy).txt", "same");
    let t = w.turn([call("list", json!({ "duplicates": true }))]).play();
    assert!(t.results[0].starts_with("scan.txt"), "{}", t.results[0]);

    for (count, sum) in [(15, Value::Null), (16, json!([["0/", "8"], ["1/", "8"]]))] {
        let copies = (0..count).map(|n| json!({ "from": "scan.txt", "to": format!("{}/{n}", n % 2) }));
        let t = w.turn([call("move_file", json!({ "moves": Vec::from_iter(copies), "copy": true }))]).play();
        assert_eq!(t.card(0)["preview"][1]["rows"], sum);
    }
}
