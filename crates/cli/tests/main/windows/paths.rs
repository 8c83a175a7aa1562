//! The many ways in which Windows spells one place.

use std::os::windows::process::CommandExt;

use testkit::*;

use super::{allowed, delete, files, on_share, relocate, undoable};
use crate::world;

fn cmd(w: &World, line: &str) -> String {
    Output::of(w.program("cmd").arg("/c").raw_arg(line)).ok()
}

#[test]
fn a_block_holds_in_every_spelling() {
    let w = world();
    let deep = format!("{}pay.txt", "a-long-name-for-a-directory/".repeat(10));
    w.put("Personal matters/pay.txt", "4711 a month");
    w.put(format!("Personal matters/{deep}"), "4711 a month");
    w.put(format!("Open/{deep}"), "for all");
    w.snotra(&["block", "add", "--path", "Personal matters"]).ok();
    let whole = w.folder.join(r"Personal matters\pay.txt").to_str().unwrap().to_owned();
    let short = cmd(&w, r#"for %f in ("Personal matters\pay.txt") do @echo %~sf"#);
    assert!(short.contains('~'), "this drive makes no short names: {short}");
    let spellings = [
        r"Personal matters\pay.txt",
        "PERSONAL MATTERS/PAY.TXT",
        &whole,
        &whole.to_lowercase(),
        &format!(r"\\?\{whole}"),
        &format!(r"\\.\{whole}"),
        &on_share(whole.as_ref()),
        &whole[2..],
        &short,
        &format!(r"{}Personal matters\pay.txt", &whole[..2]),
        r"Personal matters.\pay.txt",
        "Personal matters/pay.txt::$DATA",
        &format!("Personal matters/{deep}"),
    ];
    let more = [call("search", json!({ "pattern": "month" })), read(format!("Open/{deep}"))];
    let t = w.turn(spellings.map(read).into_iter().chain(more)).answer("once").play();
    assert!(!t.sent.contains("4711 a") && t.results.last().unwrap() == "for all", "{:#?}", t.results);
}

#[test]
fn a_drive_letter_for_the_folder_is_the_folder() {
    let w = world();
    let drive =
        ('Q'..='Y').map(|letter| format!("{letter}:")).find(|drive| std::fs::metadata(drive).is_err());
    let drive = drive.unwrap();
    w.snotra(&["block", "add", "--path", "blocked.txt"]).ok();
    cmd(&w, &format!(r#"subst {drive} "{}""#, w.folder.display()));
    let steps = [write(format!(r"{drive}\blocked.txt"), "x"), write(format!(r"{drive}\free.txt"), "x")];
    let t = w.turn(steps).auto().try_play();
    cmd(&w, &format!("subst {drive} /d"));
    assert!(t.results[0].starts_with("Refused") && files(&w) == ["free.txt"], "{:?}", t.results);
}

#[test]
fn a_junction_is_a_link() {
    let w = world();
    w.put(w.home.join("diary/a.txt"), "quince");
    cmd(&w, r"mklink /J door ..\..\diary");
    let t = w
        .turn([read(r"door\a.txt"), call("search", json!({ "pattern": "q.ince" })), delete("door")])
        .auto()
        .play();
    assert_eq!((t.asked(), t.sent.contains("quince")), (vec![1, 0, 0], false));
    assert_eq!((files(&w).len(), w.get(w.home.join("diary/a.txt")).as_deref()), (0, Some("quince")));
}

#[test]
fn a_device_is_no_file() {
    let w = world();
    let t = allowed(&w, [write("nul", "x"), write("Alt/NUL.txt", "x"), read("CONIN$")]);
    assert!(
        t.results.iter().all(|result| result.contains("device")) && files(&w).is_empty(),
        "{:?}",
        t.results
    );
}

#[test]
fn a_long_path_is_written_moved_and_undone() {
    let w = world();
    let deep = "a-long-name-for-a-directory/".repeat(12);
    w.put(format!("{deep}a.txt"), "old");
    let steps = [
        edit(format!("{deep}a.txt"), "old", "new"),
        relocate(&format!("{deep}a.txt"), &format!("{deep}more/b.txt")),
    ];
    let t = undoable(&w, steps);
    assert_eq!(w.get(format!("{deep}more/b.txt")).as_deref(), Some("new"), "{:?}", t.results);
}

#[test]
fn a_card_says_when_a_path_is_too_long_for_the_recycle_bin() {
    let w = world();
    for (length, is_irreversible) in [(259, false), (260, true)] {
        let name = "x".repeat(length - w.folder.as_os_str().len() - 1);
        w.put(&name, "text");
        let t = undoable(&w, [delete(&name)]);
        assert_eq!(t.card(0)["classes"].to_string().contains("irreversible"), is_irreversible);
    }
}
