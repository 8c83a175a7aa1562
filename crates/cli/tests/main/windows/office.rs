//! What an office worker does, with no command.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use testkit::*;

use super::{allowed, delete, files, on_share, relocate, tree, undoable};
use crate::world;

/// Writes, searches, edits and tidies, and takes each step back.
fn do_a_days_work(w: &World) {
    for name in ["a.txt", "b.txt", "Alt/c.txt", "Weg/d.txt"] {
        w.put(name, "one\r\ntwo\r\n");
    }
    let cells = json!({ "A1": "Schäfer", "B1": 850, "C1": { "formula": "B1*2" } });
    let letter = write("Brief.docx", "# Reminder\n\nSchäfer & Söhne owe 850 € since March.");
    undoable(w, [letter, call("edit_sheet", json!({ "path": "Zahlen.xlsx", "cells": cells }))]);

    let steps = [
        call("search", json!({ "pattern": "Schäfer" })),
        edit("Brief.docx", "March", "April"),
        call("edit_sheet", json!({ "path": "Zahlen.xlsx", "cells": { "B1": 900 } })),
        edit(w.folder.join(r"ALT\C.txt"), "two", "three"),
        read("Brief.docx"),
        read("Zahlen.xlsx"),
    ];
    let results = undoable(w, steps).results;
    assert!(results[0].contains("Brief.docx") && results[0].contains("Zahlen.xlsx"), "{results:?}");
    assert!(results[4].contains("850 € since April") && results[5].contains("1800"), "{results:?}");
    assert_eq!(w.get("Alt/c.txt").unwrap(), "one\r\nthree\r\n");

    let t = undoable(
        w,
        [
            relocate("a.txt", r"Ablage\2027\März.txt"),
            relocate("Alt", "Ablage/Alt"),
            delete("b.txt"),
            delete("Weg"),
        ],
    );
    let expected = ["Ablage/2027/März.txt", "Ablage/Alt/c.txt", "Brief.docx", "Zahlen.xlsx"];
    assert_eq!(files(w), expected, "{:?}", t.results);
}

#[test]
fn a_days_work_is_done_and_undone() {
    do_a_days_work(&world());
}

#[test]
fn a_days_work_is_done_and_undone_on_a_network_drive() {
    let mut w = world();
    w.folder = on_share(&w.folder).into();
    do_a_days_work(&w);
}

#[test]
fn a_name_changes_only_its_case() {
    let w = world();
    w.put("bericht.txt", "text");
    w.put("alt/a.txt", "a");
    let t = undoable(&w, [relocate("bericht.txt", "Bericht.txt"), relocate("alt", "ALT")]);
    assert_eq!(files(&w), ["ALT/a.txt", "Bericht.txt"], "{:?}", t.results);
}

#[test]
fn a_directory_is_copied() {
    let w = world();
    w.put("Alt/Tief/c.txt", "c");
    allowed(&w, [call("move_file", json!({ "from": "Alt", "to": "Kopie", "copy": true }))]);
    assert_eq!(files(&w), ["Alt/Tief/c.txt", "Kopie/Tief/c.txt"]);
}

#[test]
fn nothing_is_lost_when_the_recycle_bin_fails() {
    let mut w = world();
    w.set_env("SNOTRA_TEST_TRASH", w.home.join("nowhere"));
    w.put("a.txt", "old");
    let t = allowed(&w, [delete("a.txt"), read("a.txt"), write("a.txt", "new")]);
    assert!(t.results[0].contains("Nothing was deleted"), "{:?}", t.results);
    assert_eq!(w.get("a.txt").unwrap(), "old");
}

/// Opens a file as Word does: others may read it, and nothing else.
fn hold(w: &World, name: &str) -> File {
    const FILE_SHARE_READ: u32 = 1;
    File::options().read(true).write(true).share_mode(FILE_SHARE_READ).open(w.folder.join(name)).unwrap()
}

#[test]
fn a_file_that_is_open_is_read_but_left_alone() {
    let w = world();
    w.put("a.txt", "old");
    let (before, _held) = (tree(&w), hold(&w, "a.txt"));
    let t = allowed(&w, [read("a.txt"), edit("a.txt", "old", "new"), relocate("a.txt", "b.txt")]);
    assert_eq!((t.results[0].as_str(), tree(&w)), ("old", before));
    assert!(t.results[1..].iter().all(|result| result.contains("has it open")), "{:?}", t.results);
}

#[test]
fn a_scanner_that_holds_a_file_for_a_moment_is_waited_for() {
    let w = world();
    w.put("a.txt", "old");
    let mut held = Some(hold(&w, "a.txt"));
    let let_go_during_the_write = |event: &Value, _: &Input| {
        if event["type"] == "card" {
            let (held, folder) = (held.take(), w.folder.clone());
            std::thread::spawn(move || {
                wait_until("the draft is there", || folder.read_dir().unwrap().count() > 1);
                std::thread::sleep(Duration::from_millis(100));
                drop(held);
            });
        }
    };
    let t = w.turn([edit("a.txt", "old", "new")]).answer("once").on_event(let_go_during_the_write).play();
    assert_eq!(w.get("a.txt").unwrap(), "new", "{:?}", t.results);
}

#[test]
fn an_edited_download_stays_marked_as_one() {
    let (w, mark) = (world(), "[ZoneTransfer]\r\nZoneId=3\r\n");
    w.put("a.txt", "old");
    w.put("a.txt:Zone.Identifier", mark);
    allowed(&w, [edit("a.txt", "old", "new")]);
    assert_eq!([w.get("a.txt"), w.get("a.txt:Zone.Identifier")].map(Option::unwrap), ["new", mark]);
    assert_eq!(files(&w), ["a.txt"]);
}

#[test]
fn an_edited_file_keeps_its_access_list() {
    let w = world();
    w.put("a.txt", "old");
    let icacls = |more: &[&str]| Output::of(w.program("icacls").arg("a.txt").args(more)).ok();
    let inherited = icacls(&[]);
    icacls(&["/inheritance:r", "/grant", "*S-1-5-11:F"]);
    let own = icacls(&[]);
    allowed(&w, [edit("a.txt", "old", "new")]);
    assert!(own != inherited && icacls(&[]) == own && w.get("a.txt").unwrap() == "new");
}
