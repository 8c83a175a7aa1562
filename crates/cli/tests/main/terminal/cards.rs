//! Cards in the terminal chat.

use testkit::*;

use super::{chat, held_back, set_up};

#[test]
fn keys_typed_before_a_card_never_answer_it() {
    let world = set_up();
    let (release, step) = held_back(write("a.txt", "x"));
    world.model.play([step]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    wait_until("the model is asked", || world.model.asked() == 1);
    // The typing goes on while the card appears.
    terminal.press("123");
    drop(release);
    wait_until("the card is there", || {
        terminal.press("1");
        terminal.text().contains("A card waits")
    });
    // However long the pause, the next digit belongs to the message too.
    std::thread::sleep(std::time::Duration::from_millis(1400));
    terminal.press("1x");
    terminal.wait_for("1x");
    assert!(terminal.text().contains("› 1231") && world.get("a.txt").is_none(), "{}", terminal.text());
    terminal.press("\x15");
    terminal.wait_for("1  Allow once");
    terminal.press("n\r");
    terminal.wait_for("Done.");
    assert_eq!(world.get("a.txt"), None);
}

#[test]
fn keys_that_waited_while_the_program_stood_still_never_answer() {
    let world = set_up();
    let (release, step) = held_back(write("a.txt", "x"));
    world.model.play([step]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    wait_until("the model is asked", || world.model.asked() == 1);
    world.sh(&format!("kill -STOP {}", terminal.pid()));
    drop(release);
    terminal.press(&"1".repeat(500));
    world.sh(&format!("kill -CONT {}", terminal.pid()));
    terminal.wait_for("A card waits");
    terminal.press("\x15");
    terminal.wait_for("1  Allow once");
    assert_eq!(world.get("a.txt"), None);
}

#[test]
fn a_message_that_begins_with_one_of_the_cards_keys_is_a_message() {
    let world = set_up();
    world.model.play([together([write("a.txt", "x"), write("b.txt", "x")])]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    let messages =
        ["2 things first", "no, use tabs", "1. the header", "wait", "- a list", "+1 to that", "3 more"];
    for message in messages {
        terminal.wait_for("1  Allow once");
        terminal.press(&message[..1]);
        terminal.wait_for(&format!("▸ {}", &message[..1]));
        terminal.press(&format!("{}\r", &message[1..]));
        terminal.wait_for(&format!("queued: {message}"));
    }
    terminal.wait_for("? 1/2 Create a.txt\n  1  Allow once");
    assert_eq!((world.get("a.txt"), world.get("b.txt")), (None, None));
    // A key that was hit by mistake can be taken back.
    terminal.press("+\x7f-\r");
    terminal.wait_for("Done.");
    assert!(
        messages.iter().all(|message| world.model.sent().contains(message)) && world.get("a.txt").is_none()
    );
}

#[test]
fn a_digit_that_was_typed_before_the_card_is_a_message_too() {
    let world = set_up();
    let (release, step) = held_back(write("a.txt", "x"));
    world.model.play([step]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    wait_until("the model is asked", || world.model.asked() == 1);
    terminal.press("2");
    terminal.wait_for("› 2");
    drop(release);
    terminal.wait_for("A card waits");
    terminal.press("\r");
    terminal.wait_for("queued: 2");
    assert_eq!(world.get("a.txt"), None);
}

#[test]
fn neither_return_nor_a_paste_nor_a_word_allows() {
    let world = set_up();
    world.model.play([write("a.txt", "x")]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("1  Allow once");
    terminal.press("\r\x1b[200~1\x1b[201~");
    terminal.wait_for("› 1");
    terminal.press("\x15");
    terminal.wait_for("1  Allow once");
    terminal.press("yes 1");
    terminal.wait_for("› yes 1");
    assert_eq!(world.get("a.txt"), None);
}

#[test]
fn the_cards_of_one_answer_come_together_and_can_be_allowed_together() {
    let world = set_up();
    world.put("a.txt", "one\n");
    world.model.play([together([edit("a.txt", "one", "two"), write("b.txt", "new\n")]), write("c.txt", "x")]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("+  Allow all 2 once");
    assert!(
        ["1 - one", "1 + two", "1 + new"].iter().all(|line| terminal.text().contains(line)),
        "{}",
        terminal.text()
    );
    // The second key comes before the next answer's card, and so does not count for it.
    terminal.press("+\r\x1b[D1");
    terminal.wait_for("A card waits");
    terminal.press("\x15");
    terminal.wait_for("? Create c.txt\n  1  Allow once");
    assert_eq!(
        [world.get("a.txt"), world.get("b.txt"), world.get("c.txt")],
        [Some("two\n".into()), Some("new\n".into()), None]
    );
}

#[test]
fn a_card_shows_all_of_a_long_command_in_a_narrow_terminal() {
    let world = set_up();
    let command = format!("echo {}\nrm -r the-last-words", "long ".repeat(200));
    world.model.play([shell(&command)]);
    let terminal = Terminal::start(world.command(&["run", "Go."]), 30, 12);
    terminal.wait_for("1  Allow once");
    assert!(
        terminal
            .text()
            .replace("\n│ ↪", "")
            .replace(' ', "")
            .contains(&command.replace('\n', "\n│").replace(' ', "")),
        "{}",
        terminal.text()
    );
}

#[test]
fn tab_widens_a_grant_for_the_chat() {
    let world = set_up();
    world.model.play([write("docs/a.md", "x"), write("docs/b.md", "x"), write("c.md", "x")]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("2  Allow for this chat: this file");
    terminal.press("\t2\r");
    terminal.wait_for("? Create c.md");
    assert!(world.get("docs/b.md").is_some() && world.get("c.md").is_none());
}

#[test]
fn always_needs_a_typed_yes_and_ctrl_c_there_only_declines() {
    let world = set_up();
    world.model.play([write("a.txt", "x")]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    for (round, keys) in ["no\r", "\x03", "yes\r"].into_iter().enumerate() {
        terminal.wait_for("3  Always allow");
        assert_eq!((world.get("a.txt"), world.snotra(&["allow", "list"]).ok()), (None, String::new()));
        terminal.press("3\r");
        wait_until("it asks", || terminal.text().matches("Allow this only if").count() > round);
        terminal.press(keys);
    }
    terminal.wait_for("Done.");
    assert!(world.snotra(&["allow", "list"]).ok().contains("a.txt"));
}

#[test]
fn a_denial_can_carry_a_sentence() {
    let world = set_up();
    world.model.play([write("a.txt", "x")]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("w  Deny, and say why");
    terminal.press("w\r");
    terminal.wait_for("What should the model know");
    terminal.press("Call it 1.txt\r");
    terminal.wait_for("Done.");
    assert!(world.model.sent().contains("Call it 1.txt") && world.get("a.txt").is_none());
}

#[test]
fn the_card_that_is_asked_about_is_on_the_screen() {
    let world = set_up();
    world.model.play([together([write("a.txt", "the first file"), write("b.txt", &"line\n".repeat(60))])]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("1  Allow once");
    let text = terminal.text();
    assert!(text.lines().rev().take(40).any(|line| line.contains("the first file")), "{text}");
}
