//! Finding chats, files and skills.

use testkit::{json, say};

use crate::desk::{Desk, key, world};

#[test]
fn words_from_different_messages_find_a_chat_and_the_keyboard_leads_to_the_place() {
    let desk = Desk::open(world());
    desk.send("Birds", [say("A heron stands there.")]);
    desk.see_answer("A heron");
    for last in ["One.", "Two.", "A trout."] {
        desk.send("More", [say(&format!("{}{last}", "A paragraph of some length.\n\n".repeat(50)))]);
        desk.see_answer(last);
    }
    desk.press(&[key::CONTROL, "n"]);
    desk.see("h2", "What shall we do");
    desk.type_into("#search-chats", "heron pike");
    desk.see("nav", "No chat has these words.");
    desk.type_into("#search-chats", &format!("{}heron trout", key::ESCAPE));
    desk.see("nav button", "A heron stands there.");
    desk.press(&[key::DOWN]);
    desk.see("nav button:focus", "Birds");
    desk.press(&[key::ENTER]);
    desk.see(".found + .answer", "A heron");
    let top = desk.run("return document.querySelector('.found').getBoundingClientRect().top", json!([]));
    assert!((0.0..400.0).contains(&top.as_f64().unwrap()), "{top}");
    desk.click("button", "Latest");
    desk.see(".answer", "A trout.");

    desk.press(&[key::CONTROL, "n"]);
    desk.see("h2", "What shall we do");
    desk.send("Fish", [say("A carp.")]);
    desk.see_answer("A carp.");
    desk.see_value("#search-chats", "");
    desk.type_into("#search-chats", "carp");
    desk.click("nav button", "A carp.");
    desk.see(".found + .answer", "A carp.");
    assert!(!desk.shows("button", "Latest"), "there is nothing below");
}

#[test]
fn names_with_umlauts_and_spaces_are_sorted_found_and_completed() {
    let world = world();
    for name in ["Zebra.txt", "Ärger.txt", "Brief an Mu\u{308}ller.txt"] {
        world.put(name, "");
    }
    let desk = Desk::open(world);
    desk.see("[role=treeitem]", "Zebra");
    let first =
        "return [...document.querySelectorAll('[role=treeitem]')].map((row) => row.textContent.trim()[0])";
    assert_eq!(desk.run(first, json!([])), json!(["Ä", "B", "Z"]));

    desk.type_into("#composer", "Read @Brief an Müller");
    desk.see("[role=option]", "Brief an");
    desk.press(&[key::ENTER]);
    desk.see_value("#composer", "Read @\"Brief an Mu\u{308}ller.txt\" ");
    // The rest of a sentence is no name, though its letters are in one.
    desk.send("and @Zebra tt", [say("Read.")]);
    desk.see_answer("Read.");

    desk.open_settings("skills");
    desk.see("p", "No skill was found");
    desk.world.put(".agents/skills/haiku/SKILL.md", "---\nname: haiku\ndescription: Poems.\n---\nCount.\n");
    desk.see("[role=switch]", "haiku");
}
