//! The window and the terminal program, on one profile and in one folder.

use testkit::{World, edit, json, read, say, text_of};

use crate::desk::{Desk, PROGRAM, world};

fn in_terminal<T>(desk: &mut Desk, work: impl FnOnce(&mut World) -> T) -> T {
    let result = desk.world.in_terminal_program(PROGRAM, work);
    // This screen has no window manager, which would give the focus back.
    desk.run("for (const type of ['blur', 'focus']) dispatchEvent(new Event(type))", json!([]));
    result
}

#[test]
fn the_window_shows_the_terminals_turns_and_undos_and_obeys_its_blocks() {
    let world = world();
    world.put("notes.txt", "one\n");
    let mut desk = Desk::open(world);
    desk.send("Hello", [say("Hello back.")]);
    desk.see_answer("Hello back.");
    let chat = desk.request("list_chats", json!({})).unwrap()[0]["chat"].as_str().unwrap().to_owned();

    let steps = [edit("notes.txt", "one", "two"), say("Edited over there.")];
    in_terminal(&mut desk, |w| w.turn(steps).resume(&chat).answer("once").try_play());
    desk.see_answer("Edited over there.");
    desk.see("strong", "1 file changed");
    in_terminal(&mut desk, |w| w.snotra(&["undo"]).ok());
    desk.see("strong", "1 change undone");

    in_terminal(&mut desk, |w| w.snotra(&["block", "add", "--path", "notes.txt"]).ok());
    desk.send("Read it", [read("notes.txt"), say("I may not.")]);
    desk.see_answer("I may not.");
    let last = desk.world.model.requests().pop().unwrap();
    assert!(text_of(last["messages"].as_array().unwrap().last().unwrap()).starts_with("Refused"));
}
