//! Turns that do not reach their end: stopped, killed, or broken off by the server.

use testkit::{Step, json, say, shell, together, wait_until, write};

use crate::desk::{Desk, frame, key, trickle, world};

fn slow_then_write() -> Step {
    together([shell("echo begun; sleep 60"), write("later.txt", "x")])
}

#[test]
fn a_stop_says_what_never_ran_and_a_waiting_message_can_be_taken_back() {
    let desk = Desk::open(world());
    desk.send("Go", [slow_then_write(), say("On we go.")]);
    desk.click("[data-ready=true] button", "Allow all once");
    desk.see(".more pre", "begun");
    desk.type_into("#composer", &format!("Second thoughts{}", key::ENTER));
    desk.click(".queued button", "Take back");
    desk.see_value("#composer:focus", "Second thoughts");
    desk.see_no(".queued", "");

    desk.press(&[key::CONTROL, "."]);
    desk.see(".line", "Write later.txt never ran");
    desk.see("[role=status]", "You stopped the answer.");
    desk.click("button", "Go on");
    desk.see_answer("On we go.");
    desk.see("[role=status]", "The answer is complete.");
    assert!(!desk.world.model.sent().contains("Second thoughts"));
}

#[test]
fn a_killed_turn_comes_back_marked_with_what_had_begun() {
    let desk = Desk::open(world());
    desk.send("Only asked", [write("asked.txt", "x")]);
    desk.see("[data-card]", "asked.txt");
    desk.press(&[key::CONTROL, "n"]);
    desk.see("h2", "What shall we do");
    desk.send("Running", [slow_then_write(), say("On we go.")]);
    desk.click("[data-ready=true] button", "Allow all once");
    desk.see(".more pre", "begun");

    let desk = desk.restart();
    desk.see(".line", "Run echo begun; sleep 60 cut short");
    desk.see(".line", "Write later.txt never ran");
    desk.see(".note", "Snotra was closed before");
    desk.see("nav button", "Running interrupted");
    desk.click("button", "Go on");
    desk.see_answer("On we go.");
    desk.see_no("nav button", "Running interrupted");
    desk.click("nav button", "Only asked interrupted");
    desk.see(".line", "Write asked.txt never ran");
}

#[test]
fn an_answer_shows_as_it_streams_and_one_that_breaks_is_replaced() {
    let desk = Desk::open(world());
    let seen = desk.world.home.join("seen");
    let signal = seen.clone();
    let breaking = Step::raw(move |http| {
        trickle(http, ["Half ", "an ", "answer"].into_iter());
        wait_until("the half is seen", || signal.exists());
        http.hang_up();
    });
    let whole = Step::raw(|http| {
        trickle(http, ["All ", "of it."].into_iter());
        http.chunk(frame(&json!({}), Some("stop")));
    });
    desk.send("Go", [breaking, whole]);
    desk.see(".answer", "Half an answer");
    desk.see("[role=status]", "Working");
    desk.world.put(seen, "");
    desk.see_answer("All of it.");
    desk.see(".line", "Trying again");
    assert!(!desk.shows(".answer", "Half"));
}

#[test]
fn an_error_is_shown_in_words_and_can_be_tried_again_after_a_restart() {
    let desk = Desk::open(world());
    let page = "<html><head><title>Sign in first</title></head><body><p>Gateway</p></body></html>";
    desk.send("Go", [Step::raw(move |http| http.reply(401, &[], page)), say("There.")]);
    desk.see("[role=status]", "The answer failed.");
    let desk = desk.restart();
    desk.see("[role=alert]", "(HTTP 401 Sign in first Gateway)");
    desk.see("[role=alert] code", "snotra key");
    assert!(!desk.shows("[role=alert]", "`"));
    desk.click("button", "Try again");
    desk.see_answer("There.");
}
