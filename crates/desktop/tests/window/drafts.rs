//! What was typed stays with its chat.

use testkit::{KEY, say, wait_until};

use crate::desk::{Desk, key, world};

#[test]
fn drafts_outlast_other_chats_other_folders_and_a_restart() {
    let mut world = world();
    world.set_env("SNOTRA_API_KEY", KEY);
    let other = world.put(world.home.join("other/a.txt"), "").parent().unwrap().to_owned();
    let desk = Desk::open(world);
    desk.send("Birds", [say("A heron.")]);
    desk.see_answer("A heron.");
    desk.type_into("#composer", "And a fish?");
    desk.press(&[key::CONTROL, "n"]);
    desk.see_value("#composer", "");
    desk.type_into("#composer", "Dear Ms Müller");
    desk.click("nav button", "Birds");
    desk.see_value("#composer", "And a fish?");

    desk.press(&[key::CONTROL, "o"]);
    desk.screen.pick("^Choose a folder", &other);
    desk.see("h2", "What shall we do in other?");
    desk.see_value("#composer", "");
    desk.click("button", "Switch folder");
    desk.click("button.option", "project");
    desk.see_value("#composer", "And a fish?");
    desk.type_into("#composer", &format!(" {KEY} Thanks"));
    wait_until("the draft is stored", || desk.world.profile_holds(" Thanks"));
    assert!(!desk.world.profile_holds(KEY));

    let desk = desk.restart();
    desk.see_answer("A heron.");
    desk.see(".sizer[data-text^='And a fish?'][data-text$=Thanks]", "");
    desk.press(&[key::CONTROL, "n"]);
    desk.see_value("#composer", "Dear Ms Müller");
    desk.send("", [say("Sent.")]);
    desk.see_answer("Sent.");
    desk.press(&[key::CONTROL, "n"]);
    desk.see("h2", "What shall we do");
    desk.see_value("#composer", "");
}

#[test]
fn a_title_goes_to_its_own_chat_and_the_focus_is_never_dropped() {
    let world = world();
    world.put("a.txt", "a");
    let desk = Desk::open(world);
    desk.send("Birds", [say("A heron.")]);
    desk.see_answer("A heron.");
    let rename = |keys: &str| {
        desk.click("button", "More for this chat");
        desk.click("button", "Rename");
        desk.type_into("header input:focus", keys);
    };
    rename(&format!("Herons{}", key::ENTER));
    desk.see("#composer:focus", "");

    desk.run("document.querySelector('[aria-label=\"Edit and send again\"]').focus()", testkit::json!([]));
    desk.press(&[key::ENTER]);
    desk.type_into("form textarea:focus", key::ESCAPE);
    desk.see("button:focus", "Edit and send again");

    desk.click("[role=treeitem]", "a.txt");
    desk.click("button", "Close the preview");
    desk.see("[role=tree]:focus, #composer:focus", "");

    rename("Rivers");
    desk.press(&[key::CONTROL, "n"]);
    desk.see("nav button", "Rivers");
    desk.see("h2", "What shall we do");
    desk.send("Fish", [say("A trout.")]);
    desk.see("h1", "Fish");
}
