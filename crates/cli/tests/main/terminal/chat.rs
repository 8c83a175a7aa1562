//! The terminal chat.

use testkit::*;

use super::{HOSTILE, assert_harmless, chat, endless, held_back, set_up};

/// The text of each message of the user's in the latest request.
fn messages(world: &World) -> Vec<String> {
    let request = world.model.requests().pop().unwrap();
    request["messages"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|message| message["role"] == "user")
        .map(text_of)
        .collect()
}

/// Sends a line, and waits until `text` is on the screen and no turn runs.
fn enter(terminal: &Terminal, line: &str, text: &str) {
    terminal.press(&format!("{line}\r"));
    terminal.wait_for(text);
    terminal.wait_for("Ask anything");
}

#[test]
fn a_turn_is_shown_diffed_undone_and_redone() {
    let world = set_up();
    world.put("notes.txt", "plain notes\n");
    world.model.play([
        read("notes.txt"),
        edit("notes.txt", "plain", "fancy"),
        say("They are **fancy** now:\n\n- one\n- two"),
    ]);
    let mut terminal = chat(&world, &["--mode", "auto"]);
    enter(&terminal, "Polish the notes.", "1 file changed, +1 −1");
    assert!(terminal.text().contains("They are fancy now:\n\n• one\n• two"), "{}", terminal.text());
    assert!(terminal.text().contains("Auto · compat/scripted · 150"), "{}", terminal.text());

    enter(&terminal, "/diff", "1 - plain notes\n1 + fancy notes");
    enter(&terminal, "/undo", "restored");
    assert_eq!(world.get("notes.txt").unwrap(), "plain notes\n");
    terminal.press("/redo\r");
    wait_until("it is redone", || world.get("notes.txt").unwrap() == "fancy notes\n");
    terminal.wait_for("Ask anything");
    terminal.press("\x04");
    assert_eq!(terminal.finish(), Some(0));
    assert!(terminal.text().contains("snotra --resume") && !terminal.text().contains("Ask anything"));
}

#[test]
fn undo_asks_before_it_overwrites_a_later_edit() {
    let world = set_up();
    world.model.play([write("a.txt", "agent\n")]);
    let terminal = chat(&world, &["--mode", "auto"]);
    enter(&terminal, "Go.", "1 file created");
    world.put("a.txt", "mine\n");
    terminal.press("/undo\r");
    terminal.wait_for("Your choice:");
    enter(&terminal, "", "Nothing has changed");
    assert_eq!(world.get("a.txt").unwrap(), "mine\n");
}

#[test]
fn a_message_typed_during_a_turn_is_queued() {
    let world = set_up();
    let (release, step) = held_back(say("First answer."));
    world.model.play([step, say("Second answer.")]);
    let terminal = chat(&world, &[]);
    terminal.press("One.\r");
    wait_until("the model is asked", || world.model.asked() == 1);
    terminal.press("Two.\r");
    terminal.wait_for("queued: Two.");
    drop(release);
    terminal.wait_for("First answer.\n\n› Two.\n\nSecond answer.");
    assert_eq!(messages(&world), ["One.", "Two."]);
}

#[test]
fn a_queued_message_outlasts_a_kill() {
    let world = set_up();
    let (_release, step) = held_back(say("First answer."));
    world.model.play([step]);
    let terminal = chat(&world, &[]);
    terminal.press("One.\r");
    wait_until("the model is asked", || world.model.asked() == 1);
    terminal.press("Two.\r");
    terminal.wait_for("queued: Two.");
    drop(terminal);

    world.model.play([say("Both, then.")]);
    let terminal = chat(&world, &["--continue"]);
    terminal.wait_for("› Two.");
    enter(&terminal, "Three.", "Both, then.");
    assert_eq!(messages(&world), ["One.", "Two.", "Three."]);
}

#[test]
fn editing_a_message_offers_to_put_the_files_back() {
    let world = set_up();
    world.turn([write("a.txt", "agent")]).prompt("Write it").auto().play();
    let terminal = chat(&world, &["--continue"]);
    terminal.wait_for("1 file");
    world.model.play([say("Not then.")]);
    terminal.press("/edit\r");
    terminal.wait_for("▸ Write it");
    terminal.press("\r");
    terminal.wait_for("Put the files back too");
    enter(&terminal, "\x1b[B\r not", "Not then.");
    assert_eq!((world.get("a.txt"), messages(&world)), (None, vec!["Write it not".into()]));
}

#[test]
fn ctrl_c_and_escape_stop_the_turn_and_the_chat_goes_on() {
    let world = set_up();
    world.model.play([endless("Half a thought"), write("a.txt", "x")]);
    let mut terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("Half a thought");
    terminal.press("\x03");
    terminal.wait_for("Stopped.");
    terminal.press("Again.\r");
    terminal.wait_for("1  Allow once");
    terminal.press("\x1b");
    terminal.wait_for("Ask anything");
    enter(&terminal, "Once more.", "Done.");
    terminal.press("\x03\x03");
    assert_eq!((terminal.finish(), world.get("a.txt")), (Some(0), None));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let world = set_up();
    world.put("hostile.txt", HOSTILE);
    world.put(format!("name {HOSTILE}"), "");
    let markdown =
        format!("{HOSTILE}\n\n```\n{HOSTILE}\n```\n\n&#27;[2J &#x9b; [a](<{HOSTILE}>) `{HOSTILE}`");
    let thinking = Step::raw(|http| {
        http.stream(&[json!({"reasoning_content": HOSTILE}), json!({"content": "So."})], Some("stop"))
    });
    let error = Step::raw(|http| http.json(400, &json!({"error": {"message": HOSTILE}})));
    let calls = together([say(&markdown), write(HOSTILE, HOSTILE), shell("cat hostile.txt; sleep 0.3")]);
    world.model.play([calls, thinking, error]);
    let terminal = chat(&world, &[]);
    terminal.press(&format!("\x1b[200~{HOSTILE}\x1b[201~\r"));
    terminal.wait_for("+  Allow all 2 once");
    terminal.press("+\r");
    terminal.wait_for("1 file created");
    enter(&terminal, "/diff", "› /diff");
    enter(&terminal, "Fail.", "rejected");
    terminal.press("@name");
    terminal.wait_for("▸ name a⟨U+001B⟩");
    assert_harmless(&terminal.raw());
}

#[test]
fn no_color_is_respected() {
    let mut world = set_up();
    let has_styles = |world: &World| {
        world.model.play([together([say("**Bold** `code`"), write("a.txt", "x")])]);
        let terminal = world.terminal(&["run", "Go."]);
        terminal.wait_for("1  Allow once");
        terminal.raw().split("\x1b[").skip(1).any(|rest| {
            rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';').starts_with('m')
        })
    };
    assert!(has_styles(&world));
    world.set_env("NO_COLOR", "1");
    assert!(!has_styles(&world));
}

#[test]
fn lines_are_edited_recalled_and_completed() {
    let world = set_up();
    world.put("reports/May 2026.txt", "");
    let terminal = chat(&world, &[]);
    terminal.press("Read @may");
    terminal.wait_for("▸ reports/May 2026.txt");
    enter(&terminal, "\tplease\nwrong\x17now", "Done.");
    enter(&terminal, "\x1b[A!", "now!");
    wait_until("both have come", || world.model.asked() == 2);
    assert_eq!(
        messages(&world),
        ["Read @\"reports/May 2026.txt\" please\nnow", "Read @\"reports/May 2026.txt\" please\nnow!"]
    );
}

#[test]
fn auto_needs_a_typed_yes_and_a_stricter_mode_does_not() {
    let world = set_up();
    let terminal = chat(&world, &[]);
    terminal.press("/mode auto\r");
    terminal.wait_for("to allow it:");
    enter(&terminal, "yes", "  Auto · compat");
    enter(&terminal, "/mode ask", "  Always ask · compat");
    enter(&terminal, "/mood", "There is no command /mood");
    enter(&terminal, "/etc/hosts is a path", "Done.");
}

#[test]
fn a_chat_is_continued_edited_and_left_for_a_new_one() {
    let world = set_up();
    world.turn([say("It is nine.")]).prompt("What time is it?").play();
    let terminal = chat(&world, &["--continue"]);
    terminal.wait_for("› What time is it?\n\nIt is nine.");

    world.model.play([say("In Oslo too."), say("Hello.")]);
    terminal.press("/edit\r");
    terminal.wait_for("▸ What time is it?");
    enter(&terminal, "\r\x7f in Oslo?", "In Oslo too.");
    assert_eq!(messages(&world), ["What time is it in Oslo?"]);

    enter(&terminal, "/new", "New chat");
    enter(&terminal, "Hi.", "Hello.");
    assert_eq!(messages(&world), ["Hi."]);
    terminal.press("/resume\r");
    terminal.wait_for("type to filter");
    terminal.press("before\r");
    wait_until("the old branch is back", || terminal.text().matches("It is nine.").count() == 2);
}

#[test]
fn a_message_that_cannot_be_sent_stays_in_the_composer() {
    let world = crate::world();
    let terminal = chat(&world, &["--model", "anthropic/any"]);
    terminal.press("A long thought\r");
    terminal.wait_for("There is no key for anthropic");
    terminal.wait_for("─\n› A long thought");
}

#[test]
fn the_terminal_is_restored_when_the_system_ends_the_chat() {
    let mut world = set_up();
    let script = "stty -g; sh -c 'echo $$ > ../pid; exec \"$0\"' \"$0\"; stty -g";
    world.launcher = ["sh", "-c", script].map(String::from).into();
    let mut terminal = chat(&world, &[]);
    world.sh("kill -TERM $(cat ../pid)");
    terminal.finish();
    let text = terminal.text();
    assert_eq!(text.lines().next(), text.lines().last(), "{text}");
    assert!(terminal.raw().rfind("\x1b[?25h") > terminal.raw().rfind("\x1b[?25l"));
}

#[test]
fn the_chat_says_when_it_has_no_terminal() {
    assert!(set_up().snotra(&[]).failed().contains("snotra run"));
}

#[cfg(target_os = "linux")]
#[test]
fn output_and_failures_stay_in_sight_and_a_job_keeps_the_chat_from_being_suspended() {
    let world = set_up();
    let job = call("shell", json!({"command": "echo up; sleep 100", "background": true}));
    world.model.play([shell("seq 11 18; exit 3"), read("missing.txt"), job]);
    let terminal = chat(&world, &["--mode", "auto"]);
    terminal.press("Go.\r");
    terminal.wait_for("Done.");
    terminal.wait_for("1 job runs");
    let text = terminal.text();
    assert!(text.contains("exit status 3\n  │ 14\n") && text.contains("│ Cannot read missing.txt"), "{text}");
    terminal.press("\x1a");
    terminal.wait_for("not suspended");
}
