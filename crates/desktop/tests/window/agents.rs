//! Plans, questions, helpers, memory, jobs and hooks.

use testkit::{call, json, read, say, wait_until, write};

use crate::desk::{Desk, key, world};

#[test]
fn a_question_is_answered_and_a_plan_is_edited_and_carried_out() {
    let desk = Desk::open(world());
    desk.click("[role=switch]", "Plan first");
    desk.see("[role=switch][aria-checked=true]", "Plan first");
    let ask =
        |question| call("ask_user", json!({"question": question, "options": ["By year", "By supplier"]}));
    let list = json!({"steps": [{"text": "Look", "status": "done"}, {"text": "Sort", "status": "doing"}]});
    let plan = call("propose_plan", json!({"plan": "1. **Sort** them"}));
    let steps = [
        write("a.txt", "a"),
        ask("How?"),
        ask("And then?"),
        ask("And last?"),
        plan,
        call("todo", list),
        write("a.txt", "a"),
        say("Sorted."),
    ];
    desk.send("Sort the invoices", steps);
    desk.see(".line", "is planning");
    desk.click("[data-ready=true] button", "By supplier");
    desk.see("[data-ready=true] h2", "And then?");
    desk.type_into("[data-card] input", &format!("By amount{}", key::ENTER));
    desk.see("[data-ready=true] h2", "And last?");
    desk.type_into("#composer", &format!("By colour{}", key::ENTER));
    desk.see("[data-ready=true] strong", "Sort");
    desk.click("[data-card] button", "Edit");
    desk.type_into("[data-card] textarea", ", gently");
    desk.answer("The plan", "once");
    desk.see(".todos", "1 of 2 done");
    desk.see("[role=switch][aria-checked=false]", "Plan first");
    assert_eq!(desk.world.get("a.txt"), None);
    desk.answer("a.txt", "once");
    desk.see_answer("Sorted.");
    let sent = desk.world.model.sent();
    assert!(
        ["answers: By supplier", "answers: By amount", "answers: By colour", "them, gently"]
            .iter()
            .all(|words| sent.contains(words))
    );
}

#[test]
fn a_helpers_card_names_it_and_its_steps_open_also_after_a_restart() {
    let world = world();
    world.put("notes.txt", "plain");
    let mut desk = Desk::open(world);
    let steps = [
        call("delegate", json!({"task": "Sum up."})),
        read("notes.txt"),
        write("sum.txt", "x"),
        say("It is plain."),
        say("Summed up."),
    ];
    desk.send("Go", steps);
    desk.answer("Asked by “Helper: Sum up.”", "once");
    for restarts in [true, false] {
        desk.see_answer("Summed up.");
        assert!(!desk.shows(".line", "notes.txt"));
        desk.click("button.line", "2 steps");
        desk.see(".helper .line", "Read notes.txt");
        desk.see(".said", "It is plain.");
        if restarts {
            desk = desk.restart();
        }
    }
}

#[test]
fn a_job_is_read_and_stopped() {
    let desk = Desk::open(world());
    let job = call(
        "shell",
        json!({"command": "until [ -e go ]; do sleep 0.1; done; echo up | tr a-z A-Z; sleep 600", "background": true}),
    );
    desk.send("Serve", [job, say("Serving.")]);
    desk.answer("sleep", "once");
    desk.see_answer("Serving.");
    desk.click("header button", "1 running");
    desk.see("[data-job] pre", "No output");
    desk.world.put("go", "");
    desk.see("[data-job] pre", "UP");
    desk.click("[data-job] .button", "Stop");
    desk.see("[data-job] .note", "stopped");
}

#[test]
fn memories_and_hooks_are_kept_in_the_settings() {
    let desk = Desk::open(world());
    desk.send("Remember", [call("remember", json!({"text": "Use euros"})), say("Noted.")]);
    desk.answer("Use euros", "once");
    desk.see_answer("Noted.");
    desk.open_settings("memory");
    desk.click("[data-memory] button", "Edit");
    desk.type_into("[data-memory] input", &format!(" only{}", key::ENTER));
    desk.see("[data-memory] p", " only");
    desk.type_into(".field input", &format!("Say du{}", key::ENTER));
    desk.see("[data-memory] p", "Say du");
    desk.click("[data-memory='1'] button", "Forget");
    wait_until("it is forgotten", || !desk.world.profile_holds("\"text\": \"Use euros"));
    desk.see_no("[data-memory]", "Use euros");

    desk.click("[data-page=hooks]", "");
    desk.type_into(".field input[required]", &format!("touch hooked{}", key::ENTER));
    desk.screen.allow_in_dialog();
    desk.see("[data-hook]", "After each call");
    desk.click("[data-hook] button", "Remove");
    desk.see_no("[data-hook]", "");
}
