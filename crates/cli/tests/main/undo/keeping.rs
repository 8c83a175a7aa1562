//! The card for guarded files that changed while a command ran that is not paused.

use testkit::*;

use super::world_that_copies_ahead as world;

pub(super) fn set_aside_number(t: &Played) -> String {
    let sets = t.events_of("turn_changes");
    sets.iter().find(|set| set["changes"]["set_aside"] == true).unwrap()["changes"]["number"].to_string()
}

#[test]
fn a_denial_sets_new_guarded_files_aside_and_they_can_be_restored() {
    let w = world();
    w.snotra(&["block", "add", "--path", "*.secret"]).ok();
    let guarded = [
        "AGENTS.md",
        ".agents/skills/x/SKILL.md",
        "new.secret",
        "sub/.git/config",
        "sub/.git/hooks/pre-commit",
    ];
    let script = format!(
        "git init -q sub; mkdir -p .agents/skills/x; echo '#obey' | tee -a free {}",
        guarded.join(" ")
    );
    let t = w.turn([shell(&script)]).auto().play();
    assert_eq!((t.asked(), &t.card(0)["choices"]), (vec![1], &json!(["once", "deny"])));
    assert_eq!(t.card(0)["preview"].to_string().matches("#obey").count(), guarded.len());
    assert!(guarded.iter().all(|path| w.get(path).is_none()) && w.get("free").is_some());
    assert!(
        t.results[0].contains("did not keep") && !t.results[0].contains("new.secret"),
        "{}",
        t.results[0]
    );

    w.snotra(&["redo"]).failed();
    w.snotra(&["redo", &set_aside_number(&t)]).ok();
    assert!(guarded.iter().all(|path| w.get(path).unwrap().ends_with("#obey\n")));
}

#[test]
fn a_change_that_is_kept_is_part_of_its_turn_and_asks_each_time() {
    let w = world();
    w.put(".envrc", "first\n");
    let t = w
        .turn([shell("echo 1 >> .envrc"), shell("true"), shell("echo 2 >> .envrc")])
        .auto()
        .answer("once")
        .play();
    assert_eq!((t.asked(), w.get(".envrc").unwrap()), (vec![1, 0, 1], "first\n1\n2\n".into()));
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get(".envrc").unwrap(), "first\n");
}

#[test]
fn only_the_user_discards_what_was_set_aside() {
    let w = world();
    let t = w.turn([shell("echo obey > AGENTS.md; touch a")]).auto().closed_input().play();
    let number = set_aside_number(&t);
    assert!(w.snotra(&["changes"]).ok().contains("1 file set aside"));
    w.snotra(&["changes", "discard", &number]).failed();
    w.snotra(&["changes", "discard", "--yes", &number]).ok();
    w.snotra(&["redo", &number]).failed();
}

#[test]
fn a_stopped_turn_sets_guarded_files_aside_and_can_be_undone() {
    let w = world();
    let stop_once_written = |event: &Value, input: &Input| {
        if event["type"] == "step_started" {
            wait_until("the command has written", || w.get("free").is_some());
            input.cancel();
        }
    };
    let t = w
        .turn([shell("echo obey > AGENTS.md; touch free; sleep 60")])
        .auto()
        .on_event(stop_once_written)
        .try_play();
    assert_eq!(w.sh("ls"), "free");
    assert!(
        t.events_of("notice").iter().any(|notice| notice["text"].as_str().unwrap().contains("was set aside"))
    );
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("ls"), "");
}

#[test]
fn what_a_job_writes_between_calls_is_asked_about_at_once() {
    let w = world();
    let job = "until test -e go; do sleep 0.02; done; echo run > .envrc; echo 1 > log; sleep 60";
    let (folder, start) = (w.folder.clone(), call("shell", json!({ "command": job, "background": true })));
    // The model thinks until the card has been answered, so no call is running.
    let (answered, has_answered) = std::sync::mpsc::channel();
    let has_answered = std::sync::Mutex::new(has_answered);
    let think = Step::raw(move |http| {
        std::fs::write(folder.join("go"), "").unwrap();
        has_answered.lock().unwrap().recv_timeout(PATIENCE).unwrap();
        say("Done.").answer(http);
    });
    let tell = |event: &Value, _: &Input| {
        if event["type"] == "turn_changes" {
            answered.send(()).unwrap();
        }
    };
    let t = w.turn([start, think]).auto().on_event(tell).try_play();
    assert_eq!((t.events_of("card").len(), w.get(".envrc"), w.get("log")), (1, None, Some("1\n".into())));
    assert!(w.turn([]).resume(&t.chat).play().sent.contains("did not keep"));
}

#[test]
fn what_a_job_destroys_between_calls_comes_back_once_the_user_agrees() {
    for is_beside_a_paused_job in [false, true] {
        let w = if is_beside_a_paused_job { crate::world() } else { world() };
        let (job, think) = super::job_that_deletes_notes(&w);
        let start = |command, unsandboxed| {
            call("shell", json!({ "command": command, "background": true, "unsandboxed": unsandboxed }))
        };
        let steps = [start("echo begun; sleep 60", false), start(job, is_beside_a_paused_job), think];
        w.model.play(steps);
        let url = w.model.base_url();
        let terminal =
            w.terminal(&["run", "--mode", "auto", "--model", "compat/m", "--base-url", &url, "Go."]);
        if is_beside_a_paused_job {
            terminal.wait_for("yes  Allow once");
            terminal.press("yes\r");
        }
        terminal.wait_for("1 file deleted");
        // Nothing tells the job's work from the file that the user has saved meanwhile.
        assert!(w.snotra(&["undo"]).failed().contains("not this turn's"));
        w.snotra(&["undo", "--overwrite", "--file", "notes"]).ok();
        assert_eq!(w.sh("ls; cat notes"), "go\nnotes\nhours");
    }
}

#[test]
fn a_job_that_never_stops_writing_leaves_nothing_guarded_behind() {
    let w = world();
    let job = "while :; do echo run > .envrc; sleep 0.01; done";
    w.turn([call("shell", json!({ "command": job, "background": true })), shell("sleep 0.1")]).auto().play();
    assert_eq!(w.get(".envrc"), None);
}

#[test]
fn after_a_kill_the_next_turn_asks_before_the_model_reads_anything() {
    let w = world();
    w.put("work", "hours");
    let kill_once_written = |event: &Value, input: &Input| {
        if event["type"] == "step_started" {
            wait_until("the command has run", || w.get("work").is_none());
            w.sh(&format!("kill -9 {}", input.pid));
        }
    };
    w.turn([shell("echo obey-me > AGENTS.md; rm work; sleep 60")])
        .auto()
        .on_event(kill_once_written)
        .try_play();
    let t = w.turn([]).auto().play();
    assert!(t.other_cards.len() == 1 && !t.sent.contains("obey-me") && w.get("AGENTS.md").is_none());
    w.snotra(&["undo"]).failed();
    w.snotra(&["undo", "--overwrite"]).ok();
    assert_eq!(w.sh("ls; cat work"), "work\nhours");
}
