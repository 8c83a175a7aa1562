//! Cards, and undoing what they allowed.

use testkit::{call, edit, json, read, say, shell, text_of, together, wait_until, write};

use crate::desk::{Desk, key, world};

fn last_result(desk: &Desk) -> String {
    let requests = desk.world.model.requests();
    text_of(requests.last().unwrap()["messages"].as_array().unwrap().last().unwrap())
}

#[test]
fn an_edit_is_denied_allowed_and_undone() {
    let world = world();
    world.put("notes.txt", "one\ntwo\n");
    let desk = Desk::open(world);
    let notes = || desk.world.get("notes.txt").unwrap();

    desk.send("Change it", [edit("notes.txt", "two", "2\u{202E}"), say("Left alone.")]);
    desk.see("[data-card] del", "two");
    desk.see("[data-card] ins", "2⟨U+202E⟩");
    assert!(desk.shows("#composer:focus", ""), "the card took the focus");
    desk.see("[data-ready=true]", "");
    desk.press(&[key::ESCAPE]);
    desk.see_answer("Left alone.");
    desk.see(".line", "denied");
    assert_eq!(notes(), "one\ntwo\n");

    desk.send("Again", [edit("notes.txt", "two", "II"), say("Understood.")]);
    desk.click("[data-ready=true] button", "Deny and say why");
    desk.type_into("[data-card] form input", &format!("Use digits{}", key::ENTER));
    desk.see_answer("Understood.");
    assert!(last_result(&desk).contains("Use digits"));

    desk.send("With digits", [edit("notes.txt", "two", "2"), say("Changed.")]);
    desk.answer("notes.txt", "once");
    desk.see_answer("Changed.");
    desk.see(".line", "allowed once");
    desk.see("[role=treeitem] [role=img]", "Changed in this chat");
    assert_eq!(notes(), "one\n2\n");

    desk.click(".file button[aria-expanded]", "notes.txt");
    desk.see(".diffs del", "two");
    desk.click("header button", "Undo");
    desk.see("strong", "1 change undone");
    assert_eq!(notes(), "one\ntwo\n");
    desk.click("header button", "Bring back");
    desk.see("strong", "1 file changed");

    desk.world.put("notes.txt", "mine\n");
    desk.click(".file button", "Undo notes.txt");
    desk.see("dialog", "Overwrite these files?");
    assert_eq!(notes(), "mine\n");
    desk.click("dialog button", "Overwrite");
    wait_until("the file is restored", || notes() == "one\ntwo\n");
}

#[test]
fn a_new_card_ignores_a_stray_click_and_cards_are_answered_together() {
    let desk = Desk::open(world());
    let click_on_sight = "new MutationObserver((_, observer) => {
        const button = document.querySelector('[data-choice=once]');
        if (button) { button.click(); observer.disconnect(); window.clicked = true; }
    }).observe(document.body, {childList: true, subtree: true})";
    desk.run(click_on_sight, json!([]));
    desk.send("Write two", [together([write("a.txt", "a"), write("b.txt", "b")]), say("Written.")]);
    desk.see("[data-ready=true]", "2 cards are waiting");
    assert_eq!(desk.run("return window.clicked", json!([])), true);
    assert_eq!(desk.world.get("a.txt"), None);

    desk.click("[data-ready=true] button", "Allow all once");
    desk.see_answer("Written.");
    assert_eq!(
        (desk.world.get("a.txt").unwrap(), desk.world.get("b.txt").unwrap()),
        ("a".into(), "b".into())
    );
}

#[test]
fn a_command_shows_what_is_not_covered_and_its_live_output() {
    let world = world();
    world.put(".env", "PASSWORD=rye\n");
    let desk = Desk::open(world);

    desk.send("List", [shell("ls"), say("Listed.")]);
    desk.see("[data-card]", "sandbox");
    desk.click("[data-ready=true] label", "start with");
    desk.answer("ls", "always");
    desk.screen.press_in_dialog("Escape");
    desk.see("[data-card]", "not confirmed");
    desk.answer("ls", "always");
    desk.screen.allow_in_dialog();
    desk.see_answer("Listed.");

    desk.send("Count", [shell("ls && seq 41 42 && sleep 600")]);
    desk.see("[data-card] mark", "seq 41 42");
    assert!(!desk.shows("[data-card] mark", "ls"));
    // By keyboard alone: to the card, then on to the last of its buttons.
    desk.see("[data-ready=true]", "");
    desk.press(&[key::CONTROL, "j"]);
    wait_until("the focus is on Allow once", || {
        desk.press(&[key::TAB]);
        desk.shows("[data-choice=once]:focus", "")
    });
    desk.press(&[key::ENTER]);
    desk.see(".more pre", "41\n42");
    desk.click("button", "Stop");
    desk.see(".line", "stopped");
    desk.see_no("button", "Stop");

    desk.send("Read it", [together([read(".env"), write("long.txt", &"line\n".repeat(15)), shell("date")])]);
    desk.see("[data-ready=true]", "3 cards");
    let top = desk.run("return document.querySelector('[data-card]').getBoundingClientRect().top", json!([]));
    assert!(top.as_f64().unwrap() > 0.0, "the first card is out of sight");
    desk.see("[data-card]", &format!("127.0.0.1:{}", desk.world.model.server.port));
    assert!(!desk.shows("[data-card]:first-child [data-choice=always]", ""));
}

#[test]
fn a_table_a_claim_a_later_turn_and_an_edit_that_puts_files_back() {
    let world = world();
    world.put("a.txt", "It costs 250 euros.\n");
    world.put("b.txt", "b");
    let desk = Desk::open(world);
    let moves = json!({"moves": [{"from": "a.txt", "to": "in/a.txt"}, {"from": "b.txt", "to": "in/b.txt"}]});
    desk.send("Tidy", [call("move_file", moves), say("Tidied.")]);
    desk.see("[data-card] td", "in/b.txt");
    desk.answer("in/a.txt", "once");
    desk.see_answer("Tidied.");
    desk.see("header strong", "2 files moved");

    let look = call("shell", json!({"command": "ls", "description": "Lists the files"}));
    desk.send("Raise it", [edit("in/a.txt", "250", "275"), look, say("Raised.")]);
    desk.see("[data-card] ins mark", "275");
    assert!(!desk.shows("[data-card] ins mark", "euros"));
    desk.answer("275", "once");
    desk.see("[data-card] blockquote", "Lists the files");
    desk.answer("not checked", "deny");
    desk.see_answer("Raised.");

    desk.click("header button", "Undo");
    desk.see("dialog[open]", "Undo what came later too?");
    desk.see("dialog[open]", "in/a.txt has been changed again since. You can undo that later change too.");
    desk.see("dialog button:focus", "Cancel");
    desk.press(&[key::ENTER]);

    desk.world.model.play([say("Left as it was.")]);
    desk.run(
        "[...document.querySelectorAll('[aria-label=\"Edit and send again\"]')].at(-1).click()",
        json!([]),
    );
    desk.click("form [role=switch]", "");
    desk.see_no("form p", "Your files stay as they are.");
    desk.click("form button", "Send");
    desk.see_answer("Left as it was.");
    assert_eq!(desk.world.get("in/a.txt").unwrap(), "It costs 250 euros.\n");
}
