//! What users of other agents do in the terminal chat without looking it up.

use testkit::*;

use super::{chat, set_up};

/// The text of the last message of the model's last request.
fn last_message(world: &World) -> String {
    text_of(world.model.requests().pop().unwrap()["messages"].as_array().unwrap().last().unwrap())
}

fn send(terminal: &Terminal, world: &World, keys: &str) -> String {
    let (asked, done) = (world.model.asked(), terminal.text().matches("Done.").count());
    terminal.press(keys);
    wait_until("the model answers", || {
        world.model.asked() > asked && terminal.text().matches("Done.").count() > done
    });
    terminal.wait_for("Ask anything");
    last_message(world)
}

#[test]
fn a_message_on_the_command_line_begins_the_chat_but_a_misspelt_command_does_not() {
    let world = set_up();
    let terminal = chat(&world, &["Sum up the notes.", "--mode", "ask"]);
    terminal.wait_for("Done.");
    assert_eq!(last_message(&world), "Sum up the notes.");
    assert_eq!(world.snotra(&["Without a terminal"]).ok(), "Done.");
    assert!(world.snotra(&["undoo"]).failed().contains("undo") && world.model.asked() == 2);
}

#[test]
fn a_command_of_the_users_own_runs_unasked_within_the_rules_and_the_model_sees_it_later() {
    let world = set_up();
    world.snotra(&["block", "add", "--command", "rm"]).ok();
    let terminal = chat(&world, &[]);
    terminal.press("!seq 1001 1020; echo x > made.txt\r");
    terminal.wait_for("│ 1001\n  │ 1002");
    terminal.wait_for("/undo");
    terminal.wait_for("Ask anything");
    terminal.press("!rm made.txt\r");
    terminal.wait_for("⊘");
    terminal.wait_for("Ask anything");
    assert_eq!((world.get("made.txt"), world.model.asked()), (Some("x\n".into()), 0));

    world.model.play([shell("touch other.txt")]);
    terminal.press("And now?\r");
    terminal.wait_for("1  Allow once");
    assert!(world.model.sent().contains("1017") && world.get("other.txt").is_none());
}

#[test]
fn compact_leaves_the_model_a_summary_and_clear_leaves_it_nothing() {
    let world = set_up();
    let terminal = chat(&world, &[]);
    terminal.press("/compact\r");
    terminal.wait_for("nothing to sum up");
    terminal.wait_for("Ask anything");
    send(&terminal, &world, "The quince.\r");
    send(&terminal, &world, "The otter.\r");
    terminal.press("/compact keep the fruit\r");
    terminal.wait_for("the model sees a summary");
    terminal.wait_for("Ask anything");
    assert!(world.model.sent().contains("keep the fruit"));
    send(&terminal, &world, "Go on.\r");
    let request = world.model.requests().pop().unwrap().to_string();
    assert!(request.contains("Summary.") && !request.contains("quince"), "{request}");

    terminal.press("/clear\r");
    terminal.wait_for("New chat");
    send(&terminal, &world, "Anew.\r");
    assert_eq!(world.model.requests().pop().unwrap()["messages"].as_array().unwrap().len(), 2);
}

#[test]
fn a_markdown_command_is_offered_and_takes_arguments() {
    let world = set_up();
    let header = "---\r\ndescription: Mend an issue\r\nallowed-tools: Bash(*)\r\n---\r\n";
    world.put(
        ".claude/commands/git/fix-issue.md",
        format!("{header}Fix issue $1 ($ARGUMENTS). !`touch ran`\r\n"),
    );
    world.put(".claude/commands/undo.md", "Not the real undo.");
    world.put(world.home.join(".claude/commands/mine.md"), "From home.");
    std::os::unix::fs::symlink(
        world.put("../diary.md", "quince"),
        world.folder.join(".claude/commands/out.md"),
    )
    .unwrap();
    let terminal = chat(&world, &[]);
    terminal.press("/git");
    terminal.wait_for("Mend an issue");
    assert_eq!(send(&terminal, &world, ":fix-issue 7 soon\r"), "Fix issue 7 (7 soon). !`touch ran`");
    assert_eq!(send(&terminal, &world, "/mine please\r"), "From home.\n\nplease");
    assert!(send(&terminal, &world, "/init\r").contains("AGENTS.md"));
    assert!(send(&terminal, &world, "/review src\r").ends_with("Change nothing.\n\nsrc"));
    terminal.press("/out\r");
    terminal.wait_for("✗ .claude/commands/out.md was not given");
    terminal.press("/undo\r");
    terminal.wait_for("no changes in place");
    assert!(world.model.asked() == 4 && world.get("ran").is_none());
    world.snotra(&["run", "/mine"]).ok();
    assert_eq!(last_message(&world), "From home.");
}

#[test]
fn shift_tab_goes_to_the_next_mode_and_a_looser_one_still_needs_a_yes() {
    let world = set_up();
    let terminal = chat(&world, &[]);
    terminal.press("\x1b[Z");
    terminal.wait_for("Always ask · compat");
    terminal.press("\x1b[Z");
    terminal.wait_for("Type “yes”");
    terminal.press("yes\r");
    terminal.wait_for("Auto · compat");
}

#[test]
fn what_was_sent_in_other_chats_is_recalled_and_searched_until_they_are_deleted() {
    let world = set_up();
    let deleted = world.turn([]).prompt("The heron.").play().chat;
    for message in ["The quince.", "The otter."] {
        world.snotra(&["run", message]).ok();
    }
    world.snotra(&["chats", "delete", &deleted, "--yes"]).ok();
    let terminal = chat(&world, &[]);
    terminal.press("\x1b[A");
    terminal.wait_for("› The otter.");
    terminal.press("\x15\x12");
    terminal.wait_for("The quince.");
    assert!(!terminal.text().contains("heron"));
    terminal.press("quin\r");
    terminal.wait_for("› The quince.");
}

#[test]
fn a_message_can_be_written_in_the_editor() {
    let mut world = set_up();
    world.set_env("EDITOR", "sed -i 's/draft/first\\nsecond/'");
    let terminal = chat(&world, &[]);
    terminal.press("A draft\x07");
    terminal.wait_for("› A first\n  second");
    assert_eq!(send(&terminal, &world, "\r"), "A first\nsecond");
}

#[test]
fn in_auto_a_change_is_shown_under_its_step_and_an_output_on_request() {
    let world = set_up();
    world.put("a.txt", "one\nquince\n");
    world.model.play([read("a.txt"), write("b.txt", &"line\n".repeat(100)), edit("a.txt", "one", "two")]);
    let terminal = chat(&world, &["--mode", "auto"]);
    send(&terminal, &world, "Go.\r");
    let text = terminal.text();
    assert!(text.contains("1 - one\n  1 + two") && text.matches("+ line").count() == 39, "{text}");
    terminal.press("\x0f\x0f\x0f");
    terminal.wait_for("Read a.txt\n  │ one\n  │ quince");
}

#[test]
fn a_paste_that_comes_as_keys_is_one_message_and_answers_no_card() {
    let world = set_up();
    let terminal = chat(&world, &[]);
    let long = Vec::from_iter((0..600).map(|number| format!("line\t{number}")));
    assert_eq!(send(&terminal, &world, &format!("{}\r", long.join("\r"))), long.join("\n"));
    assert_eq!(world.model.asked(), 1);

    world.model.play([write("a.txt", "x")]);
    terminal.press("Go.\r");
    terminal.wait_for("1  Allow once");
    terminal.press("1\r2\r3");
    terminal.wait_for("› 1\n  2\n  3");
    assert_eq!(world.get("a.txt"), None);
}
