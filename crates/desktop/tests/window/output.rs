//! What steps show, and in which language.

use testkit::{json, read, say, shell, wait_until, write};

use crate::desk::{Desk, key, world};

#[test]
fn output_has_no_colour_codes_holds_still_while_it_is_read_and_keeps_its_end() {
    let desk = Desk::open(world());
    let command = r"seq -f %040g 300; printf '1%%\r\033[32mgreen\033[0m\n'; until [ -e go ]; do sleep 0.05; done; seq 7001 7020";
    desk.send("Go", [shell(command), say("Counted.")]);
    desk.answer("seq", "once");
    desk.see(".more pre", "300\ngreen\n");
    let top = "const box = document.querySelector('[aria-label=Output]');";
    desk.run(
        &format!("{top} box.scrollTop = 100; return new Promise((done) => setTimeout(done, 200))"),
        json!([]),
    );
    desk.world.put("go", "");
    desk.see_answer("Counted.");
    assert_eq!(desk.run(&format!("{top} return box.scrollTop"), json!([])), 100);

    let desk = desk.restart();
    desk.click("button.line", "Run seq");
    desk.see(".more pre", "0120\n");
    desk.see(".more pre", "7020");
}

#[test]
fn steps_cards_and_the_log_follow_a_change_of_language_and_the_log_is_live() {
    let world = world();
    world.put("notes.txt", "one\ntwo\n");
    let desk = Desk::open(world);
    desk.send("Go", [read("notes.txt"), write("a.txt", "a"), say("Fertig.")]);
    desk.see("[data-card]", "Create a.txt");
    desk.open_settings("general");
    desk.click("button", "Deutsch");
    desk.see("h1", "Allgemein");
    desk.press(&[key::ESCAPE]);
    desk.see(".line", "notes.txt lesen 2 Zeilen");
    desk.see("[data-card] h2", "a.txt anlegen");
    assert!(!desk.shows("[data-card]", "The mode") && !desk.shows("[data-card]", "this file"));

    let card = desk.run("return document.querySelector('[data-card]').dataset.card", json!([]));
    desk.open_settings("security");
    desk.see(".decision", "notes.txt lesen");
    assert!(!desk.shows(".decision", "The mode"));
    desk.request("answer", json!({"card": card, "choice": "once"})).unwrap();
    desk.see(".decision", "a.txt anlegen");
    wait_until("the file is written", || desk.world.get("a.txt").is_some());
}
