//! A block stays with its files, whichever folder is open and however it was spelt.

use testkit::*;

use super::SECRET;

/// Whether `path` is refused to a chat in `folder`, and kept from its searches and commands.
fn is_blocked(w: &World, folder: &str, path: &str) -> bool {
    let steps = [read(path), call("search", json!({ "pattern": "otter" })), shell(format!("cat '{path}'"))];
    // Without a sandbox, a command that the user allows can read anything.
    let steps = steps.into_iter().take(if cfg!(windows) { 2 } else { 3 });
    let t = w.turn(steps).args(&["-C", folder]).auto().answer("once").play();
    t.results[0].starts_with("Refused") && !t.sent.contains(SECRET)
}

#[test]
fn a_path_block_holds_from_above_below_and_beside() {
    let w = crate::world();
    w.put("sub/hr/pay.txt", SECRET);
    w.put("../other/sub/hr/pay.txt", "another folder's");
    let id = w.snotra(&["block", "add", "--path", "sub/hr/**"]).ok();
    for (folder, path) in [
        ("..", "project/sub/hr/pay.txt"),
        ("sub", "hr/pay.txt"),
        ("sub/hr", "pay.txt"),
        ("../other", "../project/sub/hr/pay.txt"),
    ] {
        assert!(is_blocked(&w, folder, path), "{folder}");
    }
    assert!(!is_blocked(&w, "../other", "sub/hr/pay.txt"));
    assert!(["..", "sub"].iter().all(|folder| w.snotra(&["block", "list", "-C", folder]).ok().contains(&id)));
}

#[test]
fn a_block_on_a_class_holds_in_subfolders_and_for_the_folders_files() {
    let w = crate::world();
    w.put("sub/a.txt", "one");
    w.snotra(&["block", "add", "--class", "execute"]).ok();
    w.snotra(&["block", "add", "--class", "change"]).ok();
    assert!(!w.turn([]).args(&["-C", "sub"]).play().offered().contains(&"shell"));
    let steps =
        [write("project/sub/a.txt", "two"), shell("echo 2 > project/sub/a.txt"), write("b.txt", "mine")];
    w.turn(steps).args(&["-C", ".."]).auto().play();
    assert_eq!([w.get("sub/a.txt").unwrap(), w.get("../b.txt").unwrap()], ["one", "mine"]);
}

#[test]
fn blocks_follow_a_folder_that_is_renamed_and_grants_do_not() {
    let mut w = crate::world();
    w.put("plan.txt", SECRET);
    w.snotra(&["block", "add", "--path", "plan.txt"]).ok();
    w.snotra(&["block", "add", "--path", w.put("hr/pay.txt", SECRET).to_str().unwrap()]).ok();
    w.confirmed(&["allow", "add", "--class", "change"]);
    w.sh("mv ~/work ~/archive");
    w.folder = w.home.join("archive/project");
    assert!(is_blocked(&w, ".", "plan.txt") && is_blocked(&w, ".", "hr/pay.txt"));
    assert_eq!(w.snotra(&["allow", "list", "--json"]).json(), json!([]));

    // One that the user removes stays removed.
    let id = w.snotra(&["block", "list", "--json"]).json()[0]["id"].as_str().unwrap().to_owned();
    w.confirmed(&["block", "remove", &id]);
    assert!(!is_blocked(&w, ".", "plan.txt"));
}

#[test]
fn a_block_holds_however_its_path_was_spelt() {
    for (pattern, path) in [
        ("app/[id]/page.tsx", "app/[id]/page.tsx"),
        ("Report [final].txt", "docs/Report [final].txt"),
        ("HOME/link/project/d/*.txt", "d/a.txt"),
        ("../project/d", "d/a.txt"),
        ("app/../d/", "d/a.txt"),
        ("door", "d/a.txt"),
    ] {
        let w = crate::world();
        w.put(path, SECRET);
        w.sh("mkdir -p app; ln -s work ~/link; ln -s d door");
        w.snotra(&["block", "add", "--path", &pattern.replace("HOME", w.home.to_str().unwrap())]).ok();
        assert!(is_blocked(&w, ".", path), "{pattern}");
    }
}
