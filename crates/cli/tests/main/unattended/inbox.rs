//! Cards that wait after their process has ended. Each command here is a process of its own.

use testkit::*;

use super::{answer, card, cards, world_with};

/// Starts `run --wait` on these steps, which must come to a card.
#[track_caller]
fn wait_on(w: &World, options: &[&str], steps: impl IntoIterator<Item = Step>) -> Output {
    w.model.play(steps);
    let output = w.snotra(&[&["run", "--wait"], options, &["Please do it."]].concat());
    assert_eq!(output.status, Some(5), "{output:#?}");
    output
}

fn latest_request(w: &World) -> String {
    w.model.requests().last().unwrap()["messages"].to_string()
}

#[test]
fn a_card_waits_and_its_answer_goes_on_with_the_turn_from_any_folder_and_language() {
    let mut w = world_with("");
    let told =
        wait_on(&w, &[], [write("week.md", "a good week\n"), read("week.md"), say("It is written.")]).stderr;
    let waiting = card(&w);
    assert_eq!((&waiting["type"], w.get("week.md")), (&json!("card"), None));
    let command = format!("snotra inbox answer {} once", waiting["card"].as_str().unwrap());
    for shown in [told, w.snotra(&["inbox"]).ok()] {
        assert!(shown.contains("a good week") && shown.contains(&command), "{shown}");
    }

    w.set_env("LANG", "de_DE.UTF-8");
    assert!(w.snotra(&["inbox"]).ok().contains("week.md anlegen"));
    let id = waiting["card"].as_str().unwrap();
    assert_eq!(w.snotra(&["-C", "..", "inbox", "answer", id, "once"]).ok(), "It is written.");
    assert_eq!((w.get("week.md").unwrap().as_str(), w.model.asked()), ("a good week\n", 3));
    assert_eq!((cards(&w).len(), answer(&w, &waiting, "once")), (0, 1));
    w.set_env("LANG", "C.UTF-8");
    let runs = w.snotra(&["inbox", "runs", "--json"]).json();
    assert_eq!((&runs[0]["end"], &runs[0]["answer"]), (&json!("done"), &json!("It is written.")));
    let export = w.snotra(&["chats", "export", waiting["chat"].as_str().unwrap()]).ok();
    assert!(export.contains("paused here") && !export.contains("nterrupted"), "{export}");
}

#[test]
fn a_run_that_never_waits_leaves_nothing_in_the_inbox() {
    let w = world_with("");
    let turn = w.turn([write("a.txt", "a")]).auto().args(&["--wait"]).closed_input().play();
    assert_eq!((turn.asked(), w.snotra(&["inbox", "runs", "--json"]).json()), (vec![0], json!([])));
}

#[test]
fn with_json_the_cards_come_in_one_event_and_a_closed_input_denies_nothing() {
    let w = world_with("");
    let turn = w.turn([write("a.txt", "a")]).args(&["--wait"]).closed_input().try_play();
    let [.., waiting, finished] = &turn.events[..] else { panic!() };
    assert_eq!(
        (turn.status, &finished["end"], turn.events_of("card").len()),
        (Some(5), &json!("waiting"), 0)
    );
    assert_eq!(
        (&waiting["type"], &waiting["run"]["cards"][0]["card"]),
        (&json!("inbox_changed"), &card(&w)["card"])
    );
}

#[test]
fn an_answer_does_not_count_for_files_that_have_changed_since() {
    let moving = call("move_file", json!({"from": "old/notes.txt", "to": "new.txt"}));
    let deleting = |path| call("delete_file", json!({"path": path}));
    for step in [deleting("old/notes.txt"), deleting("old"), moving, write("old/notes.txt", "mine\n")] {
        let w = world_with("");
        w.put("old/notes.txt", "first\n");
        w.model.play([read("old/notes.txt"), step]);
        w.snotra(&["run", "--wait", "Tidy up."]).failed();
        let shown = card(&w);
        w.put("old/notes.txt", "written since\n");
        answer(&w, &shown, "once");
        assert_eq!(w.get("old/notes.txt").unwrap(), "written since\n", "{shown}");
        for again in cards(&w) {
            assert!(
                again["card"] != shown["card"] && again["notice"].to_string().contains("has changed"),
                "{again}"
            );
            assert_eq!((answer(&w, &shown, "once"), answer(&w, &again, "once")), (1, 0));
            assert_ne!(w.get("old/notes.txt").as_deref(), Some("written since\n"));
        }
    }
}

#[test]
fn the_cards_of_one_answer_wait_together_and_each_answer_is_for_one_call() {
    let w = world_with("");
    wait_on(&w, &[], [together([shell("echo x >> log"), shell("echo x >> log"), shell("echo z >> log")])]);
    let [first, second, third] = &cards(&w)[..] else { panic!() };
    assert_eq!(
        w.snotra(&["inbox", "answer", third["card"].as_str().unwrap(), "deny", "No z."]).status,
        Some(5)
    );
    assert_eq!((cards(&w), w.get("log")), (vec![first.clone(), second.clone()], None));
    assert_eq!((answer(&w, first, "once"), w.get("log").unwrap().as_str()), (5, "x\n"));
    assert_eq!(&card(&w), second);
    assert_eq!((answer(&w, second, "once"), w.get("log").unwrap().as_str()), (0, "x\nx\n"));
    assert!(latest_request(&w).contains("says: No z.") && w.model.asked() == 2);
}

#[test]
fn a_denial_stands_even_if_the_call_would_no_longer_ask() {
    let w = world_with("");
    wait_on(&w, &[], [write("a.txt", "a")]);
    w.confirmed(&["allow", "add", "--path", "*.txt"]);
    assert_eq!((answer(&w, &card(&w), "deny"), w.get("a.txt")), (0, None));
}

#[test]
fn a_block_that_came_meanwhile_beats_the_answer() {
    let w = world_with("");
    wait_on(&w, &[], [write("a.txt", "a")]);
    w.snotra(&["block", "add", "--path", "a.txt"]).ok();
    assert_eq!((answer(&w, &card(&w), "once"), w.get("a.txt")), (0, None));
}

#[test]
fn grants_last_through_every_pause_and_always_needs_a_person() {
    let w = world_with("");
    let steps =
        [shell("touch 1"), write("a.md", "a"), shell("mkdir 2"), shell("touch 1"), write("b.md", "b")];
    wait_on(&w, &["--allow-path", "*.md"], steps);
    let first = card(&w);
    assert_eq!((answer(&w, &first, "always"), card(&w)), (1, first.clone()));
    assert_eq!(answer(&w, &first, "chat"), 5);
    assert_eq!((answer(&w, &card(&w), "once"), w.get("b.md").unwrap().as_str()), (0, "b"));
    // They end with the run.
    assert_eq!(w.turn([write("c.md", "c")]).resume(first["chat"].as_str().unwrap()).play().asked(), [1]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_card_in_the_middle_of_a_command_ends_it_and_counts_for_its_next_try_only() {
    let w = world_with("").must_be_isolated();
    let sites = [Server::site(), Server::site()];
    let line = format!("echo try >> log; curl -fsS --noproxy '' {} {}", sites[0].url("/"), sites[1].url("/"));
    wait_on(&w, &["--mode", "auto"], vec![shell(&line); 4]);
    assert!(card(&w)["preview"].to_string().contains("next try") && sites[0].paths().is_empty());
    assert_eq!(answer(&w, &card(&w), "once"), 5);
    assert!(w.model.requests()[1].to_string().contains("has allowed it for the next call"));
    assert_eq!((sites[0].paths().len(), sites[1].paths().len()), (1, 0));
    // The third try needs both answers, and the fourth has none left.
    assert_eq!(answer(&w, &card(&w), "once"), 5);
    assert_eq!((sites[0].paths().len(), sites[1].paths().len()), (2, 1));
    assert_eq!((w.get("log").unwrap().lines().count(), w.model.asked()), (4, 4));
}

#[test]
fn a_budget_holds_across_pauses_and_its_question_waits_too() {
    let w = world_with("");
    wait_on(&w, &["--max-steps", "2"], [write("a", "a"), read("a"), read("b"), read("c"), read("d")]);
    assert_eq!((answer(&w, &card(&w), "once"), w.model.asked()), (5, 2));
    assert!(card(&w)["title"].to_string().contains("budget of 2 steps"));
    assert_eq!((answer(&w, &card(&w), "once"), w.model.asked()), (5, 4));
    assert_eq!((answer(&w, &card(&w), "deny"), w.model.asked(), cards(&w).len()), (0, 4, 0));
}

#[test]
fn a_message_in_its_chat_or_deleting_that_withdraws_the_card() {
    let w = world_with("");
    wait_on(&w, &[], [write("a.txt", "a")]);
    w.turn([]).resume(card(&w)["chat"].as_str().unwrap()).play();
    assert_eq!(cards(&w).len(), 0);
    wait_on(&w, &[], [write("a.txt", "a")]);
    w.snotra(&["chats", "delete", "--yes", card(&w)["chat"].as_str().unwrap()]).ok();
    assert_eq!((cards(&w).len(), w.get("a.txt")), (0, None));
}

#[test]
fn a_record_that_was_edited_does_not_go_on() {
    let w = world_with("");
    wait_on(&w, &[], [write("a.txt", "a"), write("b.txt", "b")]);
    let waiting = card(&w);
    let chat = waiting["chat"].as_str().unwrap();
    let record = w.profile.join(format!("inbox/{chat}.json"));
    w.put(&record, w.get(&record).unwrap().replace(r#""mode":"smart""#, r#""mode":"auto""#));
    let error = w.snotra(&["inbox", "answer", waiting["card"].as_str().unwrap(), "once"]).failed();
    assert!(error.contains("not as Snotra stored it") && w.get("a.txt").is_none(), "{error}");
    w.snotra(&["inbox", "dismiss", chat]).ok();
    assert_eq!(cards(&w).len(), 0);
}

#[test]
fn a_runs_changes_from_before_and_after_a_pause_are_undone_together_but_no_later_edit() {
    let w = world_with("");
    wait_on(&w, &["--allow-path", "a.txt"], [write("a.txt", "a"), write("b.txt", "b")]);
    let waiting = card(&w);
    answer(&w, &waiting, "once");
    let undo = || w.snotra(&["inbox", "undo", waiting["chat"].as_str().unwrap()]);
    w.put("b.txt", "mine");
    assert!(undo().failed().contains("b.txt has been changed since") && w.get("a.txt").is_some());
    w.put("b.txt", "b");
    undo().ok();
    assert_eq!((w.sh("ls"), w.snotra(&["inbox", "runs", "--json"]).json()), (String::new(), json!([])));
}

#[test]
fn what_is_undone_during_the_pause_is_told_after_the_results() {
    let w = world_with("");
    wait_on(&w, &["--allow-path", "a.txt"], [write("a.txt", "a"), write("b.txt", "b")]);
    w.snotra(&["undo"]).ok();
    assert_eq!(answer(&w, &card(&w), "once"), 0);
    let messages = w.model.requests()[2]["messages"].as_array().unwrap().clone();
    let [.., result, note] = &messages[..] else { panic!() };
    assert!(result["role"] == "tool" && text_of(result).contains("b.txt"), "{result}");
    assert!(text_of(note).contains("a.txt"), "{note}");
}
