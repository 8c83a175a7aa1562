//! Tasks, the inbox, usage and budgets.

use testkit::{Value, call, json, read, say, write};

use crate::desk::{Desk, PROGRAM, key, world};

/// Adds a task that starts by hand, through the dialog, and gives its id.
fn add_task(desk: &Desk, prompt: &str, grants: Value) -> String {
    let trigger = json!({"type": "by_hand"});
    let task = json!({"prompt": prompt, "trigger": trigger, "mode": null, "model": null, "grants": grants, "budget": {}});
    desk.begin_request("add_task", task);
    desk.screen.allow_in_dialog();
    desk.reply().unwrap()["task"].as_str().unwrap().to_owned()
}

/// Waits until the inbox takes clicks, and presses one of its buttons.
fn press_in_inbox(desk: &Desk, label: &str) {
    desk.see("[data-ready=true] button", label);
    desk.click("[data-ready=true] button", label);
}

#[test]
fn a_proposed_task_is_added_only_through_the_dialog_and_can_be_paused_and_removed() {
    let desk = Desk::open(world());
    let proposal = call("propose_task", json!({"prompt": "File the new invoices.", "when": "Friday 17:00"}));
    desk.send("Every Friday, file the new invoices.", [proposal, say("I have proposed it.")]);
    desk.see_answer("I have proposed it.");
    desk.click("button", "Review it");
    desk.see(".next", "5:00");
    desk.click("button", "Add task");
    desk.screen.press_in_dialog("Return");
    desk.see(".note", "not confirmed");
    assert_eq!(desk.request("list_tasks", json!({})).unwrap(), json!([]));

    desk.click("button", "Add task");
    desk.screen.allow_in_dialog();
    for shown in ["File the new invoices.", "Friday 17:00", "Next:", "200 steps"] {
        desk.see("[data-task]", shown);
    }
    desk.click("[data-task] button", "Pause");
    desk.see("[data-task] .badge", "Paused");
    assert!(!desk.screen.shows_dialog());
    desk.click("[data-task] button", "Remove");
    desk.click("dialog button", "Remove");
    desk.see("main", "no tasks yet");
    desk.press(&[key::ESCAPE]);
    desk.see_no("button", "Review it");
}

#[test]
fn a_tasks_card_is_answered_after_a_restart_and_its_changes_are_undone_in_the_inbox() {
    let world = world();
    world.put("new/scan.txt", "Invoice R-2, 250 EUR");
    let desk = Desk::open(world);
    add_task(&desk, "File the new invoices.", json!([{"path": "new/"}, {"path": "filed/"}]));
    desk.world.model.play([
        call("move_file", json!({"from": "new/scan.txt", "to": "filed/R-2.txt"})),
        call("edit_sheet", json!({"path": "Invoices.xlsx", "cells": {"A1": [["R-2", 250]]}})),
        say("One invoice is filed."),
    ]);
    desk.click("[data-entrance=tasks]", "");
    desk.click("button", "Run now");
    desk.see("[data-run] [data-card]", "Invoices.xlsx");

    let desk = desk.restart();
    desk.see("[data-entrance=inbox]", "1 waits");
    desk.click("[data-entrance=inbox]", "");
    press_in_inbox(&desk, "Open the chat");
    desk.see("main", "paused here");
    desk.click("button", "Open the inbox");
    desk.answer("Invoices.xlsx", "once");
    desk.see("[data-run]", "One invoice is filed.");
    assert!(desk.world.get("Invoices.xlsx").is_some() && desk.world.model.asked() == 3);

    press_in_inbox(&desk, "Undo changes");
    desk.see("main", "Nothing waits");
    assert_eq!(desk.world.sh("find . -type f"), "./new/scan.txt");
}

#[test]
fn the_open_window_starts_a_task_that_is_due() {
    let desk = Desk::open(world());
    desk.world.put("Scans/old.txt", "");
    desk.click("[data-entrance=tasks]", "");
    desk.type_into("[name=prompt]", "List what has come.");
    desk.click("button", "When files arrive");
    desk.click("button[aria-pressed]", "Auto");
    desk.type_into("[name=directory]", &format!("Scans{}", key::ENTER));
    desk.screen.allow_in_dialog();
    desk.see("[data-task]", "When files arrive in Scans");
    desk.click("button", "Back");

    desk.world.model.play([write("list.txt", "new.txt")]);
    desk.world.sh("touch -d '1 minute ago' Scans/new.txt");
    desk.see("[data-entrance=inbox]", "1 finished");
    desk.click("[data-entrance=inbox]", "");
    press_in_inbox(&desk, "Keep changes");
    desk.see("main", "Nothing waits");
    assert!(desk.world.get("list.txt").is_some() && desk.world.model.sent().contains("Scans/new.txt"));
}

#[test]
fn usage_shows_beside_the_budgets_and_a_saved_budget_stops_the_next_turn() {
    let desk = Desk::open(world());
    desk.send("Look", [read("a.txt"), say("Nothing there.")]);
    desk.see_answer("Nothing there.");
    desk.open_settings("usage");
    desk.see("tbody tr", "compat/scripted");
    desk.see("tfoot", "300");
    assert_eq!(desk.run("return document.querySelectorAll('.bars span').length", json!([])), 1);
    desk.click("button[aria-pressed]", "Folder");
    desk.see("tbody tr", "work/project");

    desk.type_into("[data-budget=chat] [name=cost]", "0,50");
    desk.type_into("[data-budget=month] [name=tokens]", &format!("400{}", key::ENTER));
    desk.see("main", "75% of the budget");
    let report = desk.request("show_usage", json!({"by": "day", "days": 1})).unwrap();
    assert_eq!(report["budgets"]["chat"], json!({"cost": 0.5}));
    desk.click("button", "Back");
    desk.send("Again", [read("a.txt"), say("Still nothing.")]);
    desk.answer("budget of 400 tokens", "deny");
    desk.see("main", "ended at its budget");
    assert_eq!(desk.world.model.asked(), 1);
}

#[test]
fn a_run_of_the_terminal_in_another_folder_is_answered_and_opened_from_the_inbox() {
    let mut desk = Desk::open(world());
    let other = desk.world.put("../other/notes.txt", "");
    let other = other.parent().unwrap().to_str().unwrap();
    desk.world.model.play([write("week.md", "a good week"), say("The week is summed up.")]);
    desk.world
        .in_terminal_program(PROGRAM, |w| w.snotra(&["-C", other, "run", "--wait", "Sum up."]).failed());
    desk.see("[data-entrance=inbox]", "1 waits");
    desk.click("[data-entrance=inbox]", "");
    desk.answer("a good week", "once");
    desk.see("[data-run]", "The week is summed up.");
    assert_eq!((desk.world.get("week.md"), desk.world.get("../other/week.md").is_some()), (None, true));
    press_in_inbox(&desk, "Open the chat");
    desk.see_answer("The week is summed up.");
    desk.see("[role=treeitem]", "week.md");
}
