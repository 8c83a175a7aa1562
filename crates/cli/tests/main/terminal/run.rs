//! `snotra run`, for programs, pipes and people.

use std::io::Read;
use std::process::Stdio;

use testkit::*;

use super::{HOSTILE, assert_harmless, endless, held_back, set_up};

fn signal(world: &World, name: &str, process: u32) {
    world.sh(&format!("kill -{name} {process}"));
}

#[test]
fn a_pipe_gets_the_answer_and_nothing_else() {
    let world = set_up();
    world.put("notes.txt", "plain notes\n");
    world.model.play([together([say("Let me look."), read("notes.txt")]), say("They are **plain**.")]);
    let output = world.snotra(&["run", "What is in the notes?"]);
    assert_eq!((output.status, &*output.stdout), (Some(0), "Let me look.\n\nThey are **plain**.\n"));
    assert!(output.stderr.contains("notes.txt") && !output.stderr.contains('\x1b'), "{output:?}");
}

#[test]
fn the_final_answer_can_be_had_alone() {
    let world = set_up();
    let look = || together([say("Let me look."), call("list", json!({}))]);
    world.model.play([look(), say("It is empty.")]);
    assert_eq!(world.snotra(&["run", "--final", "Go."]).stdout, "It is empty.\n");

    world.model.play([look(), look()]);
    let settings = world.profile.join("settings.toml");
    world.put(&settings, format!("step_limit = 1\n{}", world.get(&settings).unwrap()));
    let output = world.snotra(&["run", "--final", "Go."]);
    assert_eq!((output.status, &*output.stdout), (Some(3), ""));
    assert!(output.stderr.contains("step_limit") && !output.stderr.contains("--allow"), "{output:?}");
}

#[test]
fn without_a_terminal_every_card_is_denied() {
    let world = set_up();
    world.model.play([write("a.txt", "x"), shell("touch b.txt")]);
    let output = world.snotra_reading("1\n1\n", &["run", "Go."]);
    output.ok();
    assert_eq!(output.stderr.matches("no terminal to ask on").count(), 1, "{output:?}");

    let turn = world.turn([together([write("a.txt", "x"), write("b.txt", "x")])]).closed_input().play();
    assert_eq!(turn.asked(), [2]);
    assert_eq!((world.get("a.txt"), world.get("b.txt")), (None, None));
}

#[test]
fn an_answer_counts_though_the_input_closes_right_after_it() {
    let world = crate::world();
    let turn = world.turn([write("a.txt", "x"), write("b.txt", "x")]).answer("").on_event(|event, input| {
        if event["type"] == "card" {
            input.send(&json!({"type": "answer", "card": event["card"], "choice": "once"}));
            input.close();
        }
    });
    turn.play();
    assert_eq!((world.get("a.txt").as_deref(), world.get("b.txt")), (Some("x"), None));
}

#[test]
fn each_malformed_request_gets_one_error_and_the_card_still_waits() {
    let world = crate::world();
    let turn = world.turn([write("a.txt", "x")]).answer("once").on_event(|event, input| {
        if event["type"] == "card" {
            input.send_bytes(b"not json\n\n\xff\xfe\n");
            input.send_bytes(("x".repeat(3 << 20) + "\n").as_bytes());
            input.send(&json!({"type": "set_mode", "mode": "auto"}));
            input.send(&json!({"type": "answer", "card": event["card"], "choice": "maybe"}));
            input.send(&json!({"type": "answer", "card": event["card"], "choice": "once", "scoop": 1}));
            input.send(&json!({"type": "answer", "card": "c999", "choice": "once"}));
        }
    });
    let turn = turn.play();
    let errors = Vec::from_iter(turn.events_of("error").iter().map(|error| error["message"].to_string()));
    let causes = ["line 1 ", "line 3 ", "longer than 1 MiB", "set_mode", "maybe", "scoop", "c999"];
    assert!(
        errors.len() == causes.len() && errors.iter().zip(causes).all(|(error, cause)| error.contains(cause)),
        "{errors:#?}"
    );
    assert_eq!(world.get("a.txt").as_deref(), Some("x"));
}

#[test]
fn a_cancel_and_ctrl_c_both_end_with_turn_finished() {
    let world = crate::world();
    for by_signal in [false, true] {
        let turn = world.turn([endless("Well")]).on_event(|event, input| {
            match (event["type"] == "text", by_signal) {
                (true, true) => signal(&world, "INT", input.pid),
                (true, false) => input.cancel(),
                _ => {}
            }
        });
        let turn = turn.try_play();
        assert_eq!((turn.status, &turn.events.last().unwrap()["end"]), (Some(130), &json!("stopped")));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_without_a_word() {
    let world = set_up();
    for arguments in [&["run", "Go."][..], &["run", "--json", "Go."]] {
        let (release, step) = held_back(together([say("More."), write("a.txt", "x")]));
        world.model.play([step]);
        let mut child = world.command(arguments).spawn().unwrap();
        wait_until("the model is asked", || world.model.asked() == 1);
        child.stdout.take();
        drop(release);
        let output = Output::collect(&mut child);
        assert_eq!((output.status, &*output.stderr, world.get("a.txt")), (Some(141), "", None));
    }
}

#[test]
fn a_missing_folder_and_an_unreachable_server_get_one_message_each() {
    let world = set_up();
    let message = world.snotra(&["run", "-C", "nowhere", "Go."]).failed();
    assert!(message.lines().count() == 1 && message.contains("nowhere does not exist"), "{message}");

    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let message = world.snotra(&["run", "--base-url", &format!("http://{closed}/v1"), "Keep this."]).failed();
    assert!(message.lines().count() == 1 && message.contains(&closed.to_string()), "{message}");
    // The message is not lost.
    world.snotra(&["run", "--continue", "--base-url", &world.model.base_url(), "Again."]).ok();
    assert!(world.model.sent().contains("Keep this."));
}

#[test]
fn home_is_no_folder_but_keys_can_be_set_there() {
    let mut world = set_up();
    world.folder = world.home.clone();
    for arguments in [&["run", "Go."][..], &["permissions"], &["block", "add", "--path", "a"]] {
        assert!(world.snotra(arguments).failed().contains("home folder"), "{arguments:?}");
    }
    world.snotra_reading("sk-not-a-real-key-0123456789\n", &["key", "set", "openai"]).ok();
    world.snotra(&["block", "add", "--everywhere", "--path", "a"]).ok();
}

#[test]
fn the_message_can_come_from_standard_input() {
    let world = set_up();
    world.snotra_reading("Grüße\naus Kiel\n", &["run", "-"]).ok();
    assert!(world.model.sent().contains("Grüße\\naus Kiel"));
    assert!(world.snotra(&["run", " "]).failed().contains("empty"));
}

#[test]
fn control_characters_reach_neither_stream() {
    let world = set_up();
    for arguments in [&["run", HOSTILE][..], &["run", "--json", HOSTILE]] {
        world.model.play([together([
            say(HOSTILE),
            write(HOSTILE, HOSTILE),
            shell(HOSTILE),
            call(HOSTILE, json!({})),
        ])]);
        let output = world.snotra(arguments);
        assert_harmless(&(output.ok() + &output.stderr));
    }
    let chat = world.snotra(&["chats", "--json"]).json()[0]["chat"].as_str().unwrap().to_owned();
    for arguments in [&["chats"][..], &["chats", "export", &chat], &["log"], &["log", "--json"], &[HOSTILE]] {
        let output = world.snotra(arguments);
        assert_harmless(&(output.stdout + &output.stderr));
    }
}

#[cfg(unix)]
#[test]
fn with_its_answer_in_a_pipe_it_asks_on_the_terminal() {
    let mut world = set_up();
    world.model.play([write("a.txt", "x")]);
    world.launcher = ["sh", "-c", "\"$0\" \"$@\" > ../answer.txt"].map(String::from).into();
    let mut terminal = world.terminal(&["run", "Go."]);
    terminal.wait_for("Your choice:");
    terminal.press("1\r");
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(
        (world.get("a.txt").as_deref(), world.get("../answer.txt").as_deref()),
        (Some("x"), Some("Done.\n"))
    );
}

#[cfg(unix)]
#[test]
fn requests_typed_on_a_terminal_leave_the_yes_to_its_prompt() {
    let world = set_up();
    world.model.play([write("a.txt", "x")]);
    let mut terminal = world.terminal(&["run", "--json", "Go."]);
    wait_until("the card is there", || terminal.raw().contains("\"notice\":null}"));
    let raw = terminal.raw();
    let card: Value =
        serde_json::from_str(raw.lines().find(|line| line.contains("\"type\":\"card\"")).unwrap()).unwrap();
    terminal.press(&format!("{}\r", json!({"type": "answer", "card": card["card"], "choice": "always"})));
    terminal.wait_for("to allow it:");
    terminal.press("yes\r");
    assert_eq!((terminal.finish(), world.get("a.txt").as_deref()), (Some(0), Some("x")));
}

#[test]
fn a_signal_to_end_takes_the_running_command_along() {
    let world = set_up();
    world.sh("mkfifo pipe");
    world.model.play([shell("exec 3> pipe; echo here >&3; sleep 600")]);
    let mut child = world.command(&["run", "--mode", "auto", "Go."]).stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = std::fs::File::open(world.folder.join("pipe")).unwrap();
    pipe.read_exact(&mut [0; 5]).unwrap();
    signal(&world, "TERM", child.id());
    assert_eq!(Output::collect(&mut child).status, Some(143));
    // The pipe ends only when its last writer has.
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
}

fn run_line(world: &World, line: &str) -> Output {
    let run =
        format!("{} run --model compat/m --base-url {}", world.binary.display(), world.model.base_url());
    Output::of(world.program("sh").args(["-c", &line.replace("RUN", &run)]))
}

#[test]
fn an_answer_that_breaks_off_does_not_get_into_a_file() {
    let world = crate::world();
    let broken = Step::raw(|http| {
        http.stream(&[json!({"content": "The total is 4"})], None);
        http.hang_up();
    });
    world.model.play([broken, say("The total is 42.")]);
    assert_eq!(run_line(&world, "RUN Sum").ok(), "The total is 42.");
}

#[test]
fn piped_input_is_added_to_the_message_or_else_pointed_out() {
    let world = crate::world();
    assert!(run_line(&world, "echo 1 2 3 | RUN 'Sum up'").stderr.contains("has not been sent"));
    assert_eq!(run_line(&world, "echo 1 2 3 | RUN 'Sum up' -").stderr, "");
    assert!(world.model.sent().contains(r"Sum up\n\n1 2 3"));
}

#[test]
fn a_run_under_nohup_outlasts_its_terminal() {
    let world = crate::world();
    let pid = world.home.join("pid");
    world.model.play([Step::raw(move |http| {
        let line = format!("kill -HUP $(cat {}); sleep 0.2", pid.display());
        std::process::Command::new("sh").args(["-c", &line]).status().unwrap();
        say("Still here.").answer(http);
    })]);
    assert_eq!(run_line(&world, "echo $$ > ~/pid; exec nohup RUN Go").ok(), "Still here.");
}

#[test]
fn a_failed_step_says_why_in_the_users_language_alone() {
    let mut world = set_up();
    world.set_env("LANG", "de_DE.UTF-8");
    world.model.play([read("fehlt.txt"), call("edit_file", json!({}))]);
    let shown = world.snotra(&["run", "Los."]).stderr;
    assert!(
        shown.contains("gibt es nicht") && !shown.contains("Cannot") && !shown.contains("Bad"),
        "{shown}"
    );
}
