//! Tasks. No scheduler is within a world's reach, so these tests play its part and run `snotra task due`.

use testkit::*;

use super::{answer, card, cards, world_with};

fn add(w: &World, options: &[&str]) -> String {
    w.confirmed(&[&["task", "add"], options, &["File the new invoices."]].concat())
}

/// Runs what is due, and says how many runs that was.
#[track_caller]
fn run_due(w: &World) -> usize {
    w.snotra(&["task", "due"]).ok().lines().count()
}

/// As if the task's last run had been so many days earlier.
fn let_days_pass(w: &World, task: &str, days: i64) {
    let path = w.profile.join(format!("tasks/{task}.json"));
    let mut stored: Value = w.get(&path).unwrap().parse().unwrap();
    let since = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24 * days);
    stored["progress"]["since"] = json!(since.to_string());
    w.put(&path, stored.to_string());
}

/// Lets a file arrive that has been whole for a while.
fn arrive(w: &World, path: &str) {
    w.put(path, path);
    w.sh(&format!("touch -d '1 minute ago' '{path}'"));
}

#[test]
fn adding_a_task_shows_all_of_it_to_a_person_and_stores_it_signed() {
    let w = world_with("");
    let arguments =
        ["task", "add", "--every", "Friday 17:00", "--mode", "auto", "--allow-host", "example.com", "Tidy."];
    w.snotra(&arguments).failed();
    w.snotra_typing("no", &arguments).failed();
    assert_eq!(w.snotra(&["task", "list", "--json"]).json(), json!([]));

    let added = w.snotra_typing("yes", &arguments);
    let question = Vec::from_iter(added.terminal.split_whitespace()).join(" ");
    for part in
        ["Friday 17:00", "Tidy.", "Mode: Auto", "example.com", "compat/scripted", "$2.00", "200 steps"]
    {
        assert!(question.contains(part), "{part}: {question}");
    }
    assert!(added.stderr.contains("snotra task due"), "it says that there is no scheduler: {}", added.stderr);
    assert!(!w.home.join(".config/systemd/user").read_dir().is_ok_and(|mut units| units.next().is_some()));
    let listed = w.snotra(&["task", "list", "--json"]).json();
    assert!(
        listed[0]["task"] == added.ok() && listed[0]["next"].to_string().contains("T17:00:00Z"),
        "{listed}"
    );

    let permissions = w.profile.join("permissions.json");
    w.put(&permissions, w.get(&permissions).unwrap().replace("Tidy.", "Delete all."));
    w.snotra(&["task", "run", &added.ok()]).failed();
    assert_eq!(w.model.asked(), 0);
}

#[test]
fn a_task_that_cannot_work_is_refused_before_anyone_is_asked() {
    let w = world_with("");
    w.put("hr/pay.txt", "");
    w.snotra(&["block", "add", "--path", "hr/"]).ok();
    let long = "a".repeat(4001);
    for (arguments, cause) in [
        (&["--every", "last Friday", "Go."][..], "no schedule"),
        (&["--on-arrival", "missing", "Go."], "no directory"),
        (&["--on-arrival", "..", "Go."], "no directory"),
        (&["--on-arrival", "hr", "Go."], "no directory"),
        (&["--model", "openai/gpt-5", "Go."], "key"),
        (&["--allow-path", "../*", "Go."], "outside"),
        (&[" "], "empty"),
        (&[&long], "4000 characters"),
    ] {
        let refused = w.snotra_typing("yes", &[&["task", "add"], arguments].concat());
        assert!(refused.failed().contains(cause) && refused.terminal.is_empty(), "{refused:#?}");
    }
    w.confirmed(&["task", "add", &long[1..]]);
}

#[test]
fn a_run_has_its_tasks_folder_mode_grants_and_budget() {
    let w = world_with("");
    let task = add(&w, &["--allow-path", "filed/", "--max-steps", "3"]);
    w.confirmed(&["permissions", "mode", "auto"]);
    w.model.play([write("filed/a.txt", "a"), write("b.txt", "b"), read("a"), read("b")]);
    assert_eq!(w.snotra(&["-C", "..", "task", "run", &task]).status, Some(5));
    assert_eq!((w.get("filed/a.txt").unwrap().as_str(), w.get("b.txt")), ("a", None));
    assert_eq!((answer(&w, &card(&w), "once"), w.model.asked()), (5, 3));
    assert_eq!(w.snotra(&["usage", "--by", "task", "--json"]).json()["rows"][0]["spent"]["steps"], 3);
    w.snotra(&["task", "remove", &task]).ok();
    assert_eq!((cards(&w).len(), w.snotra(&["chats", "--json"]).json().as_array().unwrap().len()), (0, 1));
}

#[test]
fn missed_runs_are_made_up_once_and_none_starts_while_another_waits() {
    let w = world_with("");
    let task = add(&w, &["--every", "Friday 17:00"]);
    assert_eq!(run_due(&w), 0);
    let_days_pass(&w, &task, 30);
    w.model.play([write("a.txt", "a")]);
    assert_eq!((run_due(&w), run_due(&w), w.model.asked()), (1, 0, 1));
    assert!(w.snotra(&["task", "run", &task]).failed().contains("waits in the inbox"));
    assert_eq!((answer(&w, &card(&w), "once"), run_due(&w), w.model.asked()), (0, 0, 2));
}

#[test]
fn of_many_schedulers_at_once_only_one_starts_the_run() {
    let w = world_with("");
    let_days_pass(&w, &add(&w, &["--every", "day"]), 2);
    let mut children = Vec::from_iter((0..6).map(|_| w.command(&["task", "due"]).spawn().unwrap()));
    let runs: usize = children.iter_mut().map(|child| Output::collect(child).ok().lines().count()).sum();
    assert_eq!((runs, w.model.asked()), (1, 1));
}

#[test]
fn a_paused_task_does_not_start_and_only_a_person_ends_the_pause() {
    let w = world_with("");
    let task = add(&w, &["--every", "day"]);
    w.snotra(&["task", "pause", &task]).ok();
    let_days_pass(&w, &task, 3);
    w.snotra(&["task", "resume", &task]).failed();
    assert!(w.snotra(&["task"]).ok().contains("Paused"));
    let_days_pass(&w, &task, 3);
    assert_eq!(run_due(&w), 0);
    w.confirmed(&["task", "resume", &task]);
    assert_eq!(run_due(&w), 0);
    let_days_pass(&w, &task, 1);
    assert_eq!(run_due(&w), 1);
}

#[test]
fn a_run_that_cannot_begin_is_told_of_in_the_inbox_once() {
    let w = world_with("");
    let task = add(&w, &["--every", "day"]);
    let_days_pass(&w, &task, 1);
    std::fs::rename(&w.folder, w.home.join("elsewhere")).unwrap();
    let in_home = |arguments: &[&str]| Output::of(w.command(arguments).current_dir(&w.home)).ok();
    assert_eq!(
        (in_home(&["task", "due"]), in_home(&["task", "due"])),
        (format!("{task} Failed"), String::new())
    );
    assert!(in_home(&["inbox"]).contains("moved or removed"));
}

#[test]
fn files_that_arrive_start_a_run_but_its_own_changes_and_their_undo_do_not() {
    let w = world_with("");
    arrive(&w, "in/old.pdf");
    w.snotra(&["block", "add", "--path", "private*"]).ok();
    add(&w, &["--on-arrival", "in/", "--mode", "auto"]);
    for ignored in ["beside.pdf", "in/a.pdf.crdownload", "in/~$a.docx", "in/.DS_Store", "in/private.pdf"] {
        arrive(&w, ignored);
    }
    assert_eq!(run_due(&w), 0);
    w.put("in/growing.pdf", "");
    arrive(&w, "in/sub/new one.pdf");
    w.sh("touch in/growing.pdf");
    assert_eq!(run_due(&w), 0);

    arrive(&w, "in/growing.pdf");
    let moving = call("move_file", json!({"from": "in/growing.pdf", "to": "in/filed/2027.pdf"}));
    w.model.play([moving, shell("mv in/sub in/done; echo x > in/log; touch -d '1 minute ago' in/log")]);
    assert_eq!((run_due(&w), run_due(&w)), (1, 0));
    let message = text_of(w.model.requests()[0]["messages"].as_array().unwrap().last().unwrap());
    assert!(
        message.ends_with(r#"2 files have arrived: "in/growing.pdf", "in/sub/new one.pdf""#),
        "{message}"
    );
    w.snotra(&["undo"]).ok();
    assert_eq!((run_due(&w), w.get("in/growing.pdf").is_some()), (0, true));
    arrive(&w, "in/later.pdf");
    assert_eq!(run_due(&w), 1);
}

#[test]
fn every_friday_the_new_invoices_are_filed_and_added_to_the_workbook() {
    let w = world_with("");
    let sheet = |cells: Value| call("edit_sheet", json!({"path": "Invoices.xlsx", "cells": cells}));
    w.turn([sheet(json!({"A1": [["Invoice", "Amount"], ["R-1", 100]], "D1": {"formula": "SUM(B2:B99)"}}))])
        .auto()
        .play();
    let task =
        add(&w, &["--every", "Friday 17:00 Europe/Berlin", "--allow-path", "new/", "--allow-path", "filed/"]);
    w.put("new/scan.txt", "Invoice R-2, 250 EUR");
    let_days_pass(&w, &task, 7);
    w.model.play([
        read("new/scan.txt"),
        call("move_file", json!({"from": "new/scan.txt", "to": "filed/R-2.txt"})),
        sheet(json!({"A3": [["R-2", 250]]})),
        read("Invoices.xlsx"),
    ]);
    assert_eq!(w.snotra(&["task", "due"]).ok(), format!("{task} Waits for you"));
    assert!(w.get("filed/R-2.txt").is_some() && card(&w).to_string().contains("250"));
    assert_eq!(answer(&w, &card(&w), "once"), 0);
    assert!(text_of(w.model.requests()[4]["messages"].as_array().unwrap().last().unwrap()).contains("350"));
    let summary = w.snotra(&["inbox", "runs", "--json"]).json()[0]["summary"].to_string();
    assert!(
        summary.contains("Finished") && summary.contains("moved") && summary.contains("changed"),
        "{summary}"
    );
}

#[test]
fn the_model_can_only_propose_a_task_and_not_from_within_one() {
    let w = world_with("");
    let propose = |when| call("propose_task", json!({"prompt": "File the $new invoices.", "when": when}));
    w.model.play([propose("now and then"), propose("Friday 17:00")]);
    let told = w.snotra(&["run", "--mode", "auto", "Every Friday, file the new invoices."]).stderr;
    assert!(told.contains("snotra task add --every 'Friday 17:00' -- 'File the $new invoices.'"), "{told}");
    assert!(w.model.requests()[1].to_string().contains("when must be like"));
    assert_eq!(w.snotra(&["task", "--json"]).json(), json!([]));
    assert!(!w.turn([]).args(&["--wait"]).play().offered().contains(&"propose_task"));
}

#[test]
fn a_run_is_stopped_from_another_process_and_none_starts_beside_it() {
    let w = world_with("");
    let task = add(&w, &[]);
    w.model.play([Step::raw(Exchange::stall)]);
    let mut child = w.command(&["task", "run", &task]).spawn().unwrap();
    wait_until("the model is asked", || w.model.asked() == 1);
    assert!(w.snotra(&["task", "run", &task]).failed().contains("never overlap"));
    let runs = || w.snotra(&["inbox", "runs", "--json"]).json();
    w.snotra(&["inbox", "stop", runs()[0]["chat"].as_str().unwrap()]).ok();
    assert_eq!((Output::collect(&mut child).status, &runs()[0]["end"]), (Some(130), &json!("stopped")));
}
