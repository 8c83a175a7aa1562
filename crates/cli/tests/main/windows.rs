//! What is particular to Windows: its paths, open files, PowerShell and the credential store.

mod office;
mod paths;
mod programs;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use testkit::*;

/// Every entry of the open folder as it is spelt, and each file's content.
fn tree(w: &World) -> BTreeMap<String, Option<Vec<u8>>> {
    let (mut entries, mut unread) = (BTreeMap::new(), vec![w.folder.clone()]);
    while let Some(directory) = unread.pop() {
        for entry in fs::read_dir(directory).unwrap().map(Result::unwrap) {
            let name = entry.path().strip_prefix(&w.folder).unwrap().to_string_lossy().replace('\\', "/");
            entries.insert(name, fs::read(entry.path()).ok());
            if entry.file_type().unwrap().is_dir() {
                unread.push(entry.path());
            }
        }
    }
    entries
}

fn files(w: &World) -> Vec<String> {
    tree(w).into_iter().filter_map(|(name, content)| content.and(Some(name))).collect()
}

/// Plays a turn in which every card is allowed. Windows' `\\?\` must reach neither the user nor the model.
#[track_caller]
fn allowed(w: &World, steps: impl IntoIterator<Item = Step>) -> Played {
    let t = w.turn(steps).answer("once").play();
    let said = format!("{}{}", t.sent, Value::from(t.events.clone()));
    assert!(!said.contains(r"\\\\?\\"), "{said}");
    t
}

/// Plays such a turn, and checks that undo and redo give the exact trees.
#[track_caller]
fn undoable(w: &World, steps: impl IntoIterator<Item = Step>) -> Played {
    let (before, t, after) = (tree(w), allowed(w, steps), tree(w));
    assert!(before != after, "{:?}", t.results);
    for (command, expected) in [("undo", before), ("redo", after)] {
        assert!(!w.snotra(&[command]).ok().contains(r"\\?\"));
        assert_eq!(tree(w), expected, "after {command}: {:?}", t.results);
    }
    t
}

fn relocate(from: &str, to: &str) -> Step {
    call("move_file", json!({ "from": from, "to": to }))
}

fn delete(path: &str) -> Step {
    call("delete_file", json!({ "path": path }))
}

/// The same place by the share that Windows has for each drive.
fn on_share(path: &Path) -> String {
    format!(r"\\localhost\{}", path.to_str().unwrap().replacen(':', "$", 1))
}
