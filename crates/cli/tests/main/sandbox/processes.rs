//! Commands end when they should, take their processes along, and have their output capped.

use testkit::*;

use super::{assert_holds, is_running, launch_with, run, shell_with, sleeper};
use crate::world;

#[test]
fn nothing_waits_for_input_a_terminal_a_pager_or_an_editor() {
    let w = world();
    w.sh("git init -q && git commit -q --allow-empty -m first \
          && git config core.pager 'sleep 100' && git config core.editor 'sleep 100' && touch a && git add a");
    let lines = ["read x", "read x </dev/tty", "git -p log", "git commit"];
    let t = w.turn(lines.map(|line| shell(format!("{line}; echo ended $?")))).auto().play();
    let ends = t.results.iter().map(|result| result.lines().find(|line| line.starts_with("ended")).unwrap());
    assert_eq!(Vec::from_iter(ends), ["ended 1", "ended 1", "ended 0", "ended 1"]);
}

#[test]
fn a_command_cannot_open_snotras_terminal() {
    let w = world();
    let output =
        w.snotra_typing("typed", &["exec", "--", "sh", "-c", "echo prompt > /dev/tty; ls /proc/self/fd"]);
    assert_eq!((output.terminal.as_str(), output.stdout.as_str()), ("", "0\n1\n2\n3\n"));
}

/// Runs a test with namespaces, and again where there are none.
fn with_each_back_end(test: impl Fn(&World)) {
    test(&world());
    let mut w = world();
    launch_with(&mut w, &["--unshare-user", "--disable-userns"]);
    test(&w);
}

#[test]
fn what_a_command_leaves_in_the_background_ends_with_it() {
    with_each_back_end(|w| {
        let left = sleeper(w, "left");
        let lines = [
            format!("{left} & echo ok"),
            format!("setsid {left} & (setsid nohup {left} >/dev/null 2>&1 &); sleep 0.1; echo ok"),
        ];
        let check =
            |event: &Value, _: &Input| assert!(event["type"] != "step_finished" || !is_running(w, "left"));
        for line in lines {
            assert_eq!(w.turn([shell(&line)]).auto().answer("once").on_event(check).play().results, ["ok\n"]);
        }
    });
}

#[test]
fn the_time_limit_ends_the_whole_tree_and_keeps_the_output() {
    with_each_back_end(|w| {
        let line = format!("trap '' TERM; echo so far; setsid {} & wait", sleeper(w, "slow"));
        let t = w.turn([shell_with(&line, json!({"timeout_s": 1}))]).auto().answer("once").play();
        assert_holds(&t.results[0], &["so far", "Stopped after 1 s"]);
        assert!(!is_running(w, "slow"));
    });
}

#[test]
fn output_is_shown_while_it_comes_and_stop_lets_the_command_tidy_up() {
    let w = world();
    let line = format!("trap 'echo tidied; exit' TERM; echo begun; {} & wait", sleeper(&w, "stopped"));
    let stop_on_output = |event: &Value, input: &Input| {
        if event["type"] == "step_output" && event["text"] == "begun\n" {
            input.cancel();
        }
    };
    let t = w.turn([shell(&line)]).auto().on_event(stop_on_output).try_play();
    let finished = t.events_of("step_finished")[0];
    assert_eq!(
        (&finished["end"], &finished["result"]),
        (&json!("stopped"), &json!("begun\ntidied\n[Stopped.]"))
    );
    assert!(!is_running(&w, "stopped"));
}

#[test]
fn nothing_outlives_a_killed_snotra() {
    with_each_back_end(|w| {
        let line = format!("setsid {} & wait", sleeper(w, "orphan"));
        let mut snotra = w.command(&["exec", "--", "bash", "-c", &line]).spawn().unwrap();
        wait_until("the command runs", || is_running(w, "orphan"));
        snotra.kill().and_then(|()| snotra.wait()).unwrap();
        wait_until("the command has ended", || !is_running(w, "orphan"));
    });
}

#[test]
fn endless_output_keeps_its_head_and_tail() {
    let w = world();
    let t = w.turn([shell("echo first; yes ü | head -c 50000001; echo last >&2; exit 3")]).auto().play();
    let result = &t.results[0];
    assert!(
        result.starts_with("first\nü\n")
            && result.ends_with("ü\nlast\n[Exit status 3.]")
            && result.len() < 25_000
    );
    assert_holds(result, &["bytes left out"]);
    assert!(t.events_of("step_output").iter().all(|event| event["text"].as_str().unwrap().len() < 25_000));
}

#[test]
fn a_huge_line_is_cut_between_characters() {
    let result = run(&world(), "yes 修 | tr -d '\\n' | head -c 5100000");
    assert!(result.len() < 25_000 && result.contains("bytes left out") && !result.contains('\u{fffd}'));
}

#[test]
fn a_new_block_stops_a_running_command() {
    let w = world();
    w.put("plan.txt", "plan");
    let block_on_output = |event: &Value, _: &Input| {
        if event["type"] == "step_output" {
            w.snotra(&["block", "add", "--path", "plan.txt"]).ok();
        }
    };
    let t = w.turn([shell("echo begun; sleep 100")]).auto().on_event(block_on_output).play();
    assert_holds(&t.results[0], &["the user tightened the rules"]);
}

#[test]
fn a_new_rule_that_does_not_concern_it_leaves_a_command_running_whatever_files_it_has_made() {
    let w = world();
    let allow_on_output = |event: &Value, _: &Input| {
        if event["type"] == "step_output" && event["text"] == "begun\n" {
            w.confirmed(&["allow", "add", "--host", "example.invalid"]);
            w.put("go", "");
        }
    };
    let line = "git init -q clone; touch .env; echo begun; until [ -e go ]; do sleep 0.02; done; sleep 0.6; echo through";
    let t = w.turn([shell(line)]).auto().answer("once").on_event(allow_on_output).play();
    assert!(t.results[0].starts_with("begun\nthrough\n"), "{}", t.results[0]);
}
