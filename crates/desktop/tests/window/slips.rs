//! A slip of the hand does nothing that was not meant.

use testkit::{json, say, shell, together, write};

use crate::desk::{Desk, key, world};

#[test]
fn a_double_click_neither_stops_what_it_sent_nor_redoes_what_it_undid() {
    let desk = Desk::open(world());
    desk.world.model.play([write("a.txt", "a"), say("Written.")]);
    desk.type_into("#composer", "Write");
    desk.double_click("button.round", "Send", || desk.see("button", "Stop"));
    desk.see("#composer:focus", "");
    desk.answer("a.txt", "once");
    desk.see_answer("Written.");
    desk.double_click("header button", "Undo", || desk.see("header button", "Bring back"));
    assert_eq!(desk.world.get("a.txt"), None);
}

#[test]
fn escape_goes_to_the_preview_the_search_and_a_form_before_the_card() {
    let world = world();
    world.put("notes.txt", "notes");
    let desk = Desk::open(world);
    desk.send("Write", [write("a.txt", "a"), say("Written.")]);
    desk.click("[role=treeitem]", "notes.txt");
    desk.click("#composer", "");
    desk.see("aside", "notes");
    desk.see("[data-ready=true]", "");
    desk.press(&[key::ESCAPE]);
    desk.see_no("aside", "");
    desk.see("[data-ready=true]", "");
    desk.type_into("#search-chats", &format!("x{0}{0}", key::ESCAPE));
    desk.see_value("#search-chats", "");

    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Reading, listing");
    desk.type_into("input.subject", &format!("priv{}", key::ESCAPE));
    desk.see("dialog[open]", "Leave without saving?");
    desk.press(&[key::ESCAPE]);
    desk.see_no("dialog[open]", "");
    desk.see_value("input.subject", "priv");
    desk.click("button", "Back");
    desk.click("dialog button", "Discard");

    desk.answer("a.txt", "once");
    desk.see_answer("Written.");
    assert_eq!(desk.world.get("a.txt").unwrap(), "a");
}

#[test]
fn a_typed_reason_denies_its_card_however_the_cards_are_answered() {
    let desk = Desk::open(world());
    for (all, reason, b) in
        [("Deny all", "Not today", None), ("allow the others", "Wrong name", Some("b".into()))]
    {
        desk.send("Write", [together([write("a.txt", "a"), write("b.txt", "b")]), say(reason)]);
        desk.see("[data-ready=true]", "2 cards");
        desk.click("[data-card] button", "Deny and say why");
        desk.type_into("[data-card] form input", reason);
        desk.click(".cards button", all);
        desk.see_answer(reason);
        assert!(desk.world.model.sent().contains(&format!("and says: {reason}")));
        assert_eq!((desk.world.get("a.txt"), desk.world.get("b.txt")), (None, b));
    }
}

#[test]
fn a_card_below_the_view_is_pointed_to_and_steps_keep_their_order() {
    let desk = Desk::open(world());
    let long = format!("{}true", "true\n".repeat(60));
    desk.send("Go", [together([shell(long), write("second.txt", "b")]), say("Both.")]);
    desk.see("[data-ready=true]", "2 cards");
    desk.click("button", "Another card is below");
    desk.click("[data-card]:focus [data-choice=once]", "");
    desk.see(".line", "waits for its turn");
    desk.answer("true", "once");
    desk.see_answer("Both.");
    let titles = desk.run(
        "return [...document.querySelectorAll('.line .title')].map((one) => one.textContent)",
        json!([]),
    );
    assert_eq!(titles, json!(["Run true …", "Create second.txt"]));
}

#[test]
fn a_passing_message_never_covers_a_card() {
    let desk = Desk::open(world());
    desk.send("Go", [shell(format!("{}true", "true\n".repeat(60)))]);
    desk.see("[data-ready=true]", "true");
    desk.screen.drop_file(&desk.world.put(desk.world.home.join("terms.txt"), "Terms"), (800, 400));
    desk.see(".toast", "terms.txt");
    let overlap = "const [toast, chat] = arguments[0].map((one) => document.querySelector(one).getBoundingClientRect());
        return toast.bottom > chat.top && toast.top < chat.bottom";
    assert_eq!(desk.run(overlap, json!([[".toast", "[aria-label=Chat]"]])), false);
}
