//! Helpers, questions, plans and hooks in a run that nobody watches.

use testkit::*;

use super::{answer, card, cards, world_with};

fn delegate(task: &str) -> Step {
    call("delegate", json!({"task": task}))
}

#[test]
fn a_question_waits_and_its_answer_reaches_the_model() {
    let w = world_with("");
    w.model.play([call("ask_user", json!({"question": "Which year?", "options": ["2026", "2027"]}))]);
    assert!(w.snotra(&["run", "--wait", "--mode", "auto", "File them."]).failed().contains("Which year?"));
    w.snotra(&["inbox", "answer", card(&w)["card"].as_str().unwrap(), "once", "Both years"]).ok();
    assert!(w.model.requests()[1].to_string().contains("The user answers: Both years"));
}

#[test]
fn a_plan_waits_and_nothing_changes_until_it_is_accepted() {
    let w = world_with("");
    w.model.play([call("propose_plan", json!({"plan": "Write a.txt."})), write("a.txt", "a")]);
    w.snotra(&["run", "--wait", "--plan", "--mode", "auto", "Write."]).failed();
    assert_eq!((w.get("a.txt"), answer(&w, &card(&w), "once"), w.get("a.txt")), (None, 0, Some("a".into())));
}

#[test]
fn helpers_that_wait_go_on_where_they_were() {
    let w = world_with("");
    // Each helper appends its name twice, and then answers.
    let step = Step::raw(|http| {
        let messages = http.request.json()["messages"].as_array().unwrap().clone();
        let results = messages.iter().filter(|message| message["role"] == "tool").count();
        match (text_of(&messages[1]).as_str(), results) {
            (name @ ("one" | "two"), 0 | 1) => shell(format!("echo {name} {results} >> log")).answer(http),
            (name @ ("one" | "two"), _) => say(&format!("{name} is through")).answer(http),
            (_, 0) => together([delegate("one"), delegate("two")]).answer(http),
            _ => say("Done.").answer(http),
        }
    });
    w.model.play(vec![step; 50]);
    w.snotra(&["run", "--wait", "Count."]).failed();
    let mut answers = 0;
    while let Some(waiting) = cards(&w).pop() {
        assert!(waiting["helper"].is_object() && answers < 8, "{waiting}");
        answer(&w, &waiting, "once");
        answers += 1;
    }
    assert_eq!((w.sh("sort log"), answers), ("one 0\none 1\ntwo 0\ntwo 1".to_owned(), 4));
    let last = w.model.requests().last().unwrap().to_string();
    assert!(last.contains("one is through") && last.contains("two is through"), "{last}");
}

#[test]
fn helpers_spend_from_their_chats_budget() {
    let w = world_with("");
    let steps = [delegate("Read all.")].into_iter().chain((0..9).map(|number| read(format!("{number}.txt"))));
    let turn = w.turn(steps).args(&["--max-steps", "4"]).try_play();
    assert_eq!((turn.requests.len(), turn.status, turn.events_of("card").len()), (4, Some(4), 1));
    assert_eq!(w.snotra(&["usage", "--json"]).json()["total"]["tokens"], 600);
}

#[test]
fn the_cards_of_hooks_wait_too_and_each_is_answered_once() {
    let w = world_with("");
    let asks =
        json!({"hookSpecificOutput": {"permissionDecision": "ask", "permissionDecisionReason": "Sure?"}});
    w.confirmed(&["hook", "add", "before", &format!("echo '{asks}'")]);
    w.put("end.sh", "true");
    w.confirmed(&["hook", "add", "end", "sh end.sh"]);
    w.put("end.sh", "echo ran >> end.log");
    w.model.play([write("a.txt", "a")]);
    w.snotra(&["run", "--wait", "Write."]).failed();
    for (title, status) in [("Sure?", 5), ("a.txt", 5), ("end.sh", 0)] {
        let card = card(&w);
        assert!(card["title"].as_str().unwrap().contains(title), "{card}");
        assert_eq!(answer(&w, &card, "once"), status, "{title}");
    }
    assert_eq!(
        (w.get("a.txt"), w.get("end.log"), w.model.asked()),
        (Some("a".into()), Some("ran\n".into()), 2)
    );
}
