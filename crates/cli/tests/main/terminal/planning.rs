//! Plans, questions, the list of steps, helpers and jobs in the terminal chat.

use testkit::*;

use super::{chat, set_up};

#[test]
fn a_plan_is_edited_in_the_users_editor_and_then_carried_out() {
    let mut world = set_up();
    world.set_env("EDITOR", "sed -i s/Delete/Keep/");
    let list = json!({"steps": [{"text": "Look", "status": "done"}, {"text": "Write", "status": "doing"}]});
    world.model.play([
        call("propose_plan", json!({"plan": "1. **Delete** it"})),
        call("todo", list),
        write("a.txt", "a"),
    ]);
    let terminal = chat(&world, &["--mode", "auto"]);
    terminal.press("/plan Tidy up.\r");
    terminal.wait_for("1  Carry it out");
    assert!(terminal.text().contains("1. Delete it"), "{}", terminal.text());
    terminal.press("e\r");
    terminal.wait_for("Done.");
    assert!(world.model.sent().contains("**Keep** it") && world.get("a.txt").is_some());
    assert!(terminal.text().contains("  ☑ Look\n  ▸ Write"), "{}", terminal.text());
    terminal.press("/plan\r");
    terminal.wait_for("Auto · Planning");
}

#[test]
fn a_question_takes_a_number_or_any_words() {
    let world = set_up();
    let ask = |question| call("ask_user", json!({"question": question, "options": ["Red", "Green"]}));
    world.model.play([ask("Which roof?"), ask("Which door?"), ask("Which wall?")]);
    let terminal = chat(&world, &[]);
    terminal.press("Paint.\r");
    for (question, typed) in [("roof", "2\r"), ("door", "no, 3 shades of blue\r"), ("wall", "-\r")] {
        terminal.wait_for(&format!("Which {question}?\n  1  Red"));
        terminal.press(typed);
    }
    terminal.wait_for("Done.");
    let sent = world.model.sent();
    assert!(
        ["answers: Green", "answers: no, 3 shades of blue", "declined"]
            .iter()
            .all(|text| sent.contains(text))
    );
}

#[test]
fn a_helpers_steps_stand_under_its_name_and_its_card_names_it() {
    let world = set_up();
    world.model.play([call("delegate", json!({"task": "Write a."})), write("a.txt", "a"), say("Written.")]);
    let terminal = chat(&world, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("1  Allow once");
    assert!(terminal.text().contains("Asked by “Helper: Write a.”"), "{}", terminal.text());
    terminal.press("1\r");
    terminal.wait_for("Done.");
    assert!(terminal.text().contains("  ✓ Create a.txt"), "{}", terminal.text());
}

#[test]
fn jobs_are_listed_read_and_stopped_and_the_model_hears_of_it_with_the_next_message() {
    let world = set_up();
    world.model.play([call(
        "shell",
        json!({"command": "echo serving | tr a-z A-Z; sleep 600", "background": true}),
    )]);
    let terminal = chat(&world, &["--mode", "auto"]);
    terminal.press("Go.\r");
    terminal.wait_for("Done.");
    for (line, shown) in
        [("/jobs ", "running  Run"), ("/jobs 1", "│ SERVING"), ("/jobs stop 1", "has been stopped")]
    {
        terminal.press(&format!("{line}\r"));
        terminal.wait_for(shown);
    }
    terminal.press("And now?\r");
    wait_until("the model is told", || world.model.sent().contains("Job 1 has ended. Stopped."));
}

#[test]
fn a_job_that_could_change_files_is_stopped_when_planning_begins() {
    let world = set_up();
    world.model.play([call("shell", json!({"command": "echo begun; sleep 600", "background": true}))]);
    let terminal = chat(&world, &["--mode", "auto"]);
    terminal.press("Go.\r");
    terminal.wait_for("Done.");
    terminal.press("/plan\r");
    terminal.wait_for("could change files");
    terminal.press("/plan\r");
    terminal.press("And now?\r");
    wait_until("the model is told", || world.model.sent().contains("the chat is planning now"));
}
