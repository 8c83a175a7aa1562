//! A run whose processes are killed loses nothing and runs nothing twice.

use std::time::{Duration, Instant};

use testkit::*;

use super::{answer, card, cards, world_with};

const UNSURE: &str = "may or may not";

/// The results in a request.
fn results(request: &Value) -> Vec<String> {
    let messages = request["messages"].as_array().unwrap().iter();
    messages.filter(|message| message["role"] == "tool").map(text_of).collect()
}

#[test]
fn a_command_that_was_running_is_not_run_again_and_the_calls_after_it_are() {
    for signal in ["-KILL", "-TERM"] {
        let w = world_with("");
        w.model.play([together([shell("echo 1 >> log; sleep 100"), write("b.txt", "b")])]);
        w.snotra(&["run", "--wait", "--allow-path", "b.txt", "Count."]).failed();
        let shown = card(&w);
        let mut child =
            w.command(&["inbox", "answer", shown["card"].as_str().unwrap(), "once"]).spawn().unwrap();
        wait_until("the command runs", || w.get("log").is_some_and(|log| !log.is_empty()));
        assert_eq!((cards(&w).len(), answer(&w, &shown, "once")), (0, 1), "it is at work");
        w.sh(&format!("kill {signal} {}", child.id()));
        child.wait().unwrap();

        assert!(card(&w)["title"].to_string().contains("interrupted"));
        assert_eq!((answer(&w, &shown, "once"), w.get("log").unwrap().as_str()), (0, "1\n"));
        if signal == "-KILL" {
            assert!(results(&w.model.requests()[1])[0].contains(UNSURE) && w.get("b.txt").is_some());
        }
    }
}

#[test]
fn a_kill_at_any_moment_loses_nothing_and_runs_nothing_twice() {
    let w = world_with("");
    // A request may be made twice, so the model goes by what it is sent.
    let append = |number: usize| shell(format!("echo {number} >> log"));
    let step = Step::raw(move |http| match results(&http.request.json()).len() {
        0 => append(0).answer(http),
        1 => together([append(1), append(2)]).answer(http),
        _ => say("Done.").answer(http),
    });
    let task = w.confirmed(&["task", "add", "Count."]);
    let (mut longest, mut kills) = (Duration::ZERO, 0);
    let rounds: u32 = std::env::var("KILL_ROUNDS").map_or(5, |rounds| rounds.parse().unwrap());
    // The first round is not killed, and shows how long a process lives.
    for round in 0..rounds {
        w.model.play(vec![step.clone(); 200]);
        w.put("log", "");
        loop {
            let mut runs = Value::Null;
            // A child that was just being started holds the killed process's claim for a moment.
            wait_until("no process is at work", || {
                runs = w.snotra(&["inbox", "runs", "--json"]).json();
                runs[0].is_null() || !runs[0]["end"].is_null()
            });
            let arguments = match runs[0]["cards"][0]["card"].as_str() {
                Some(card) => vec!["inbox", "answer", card, "once"],
                None if runs[0].is_null() => vec!["task", "run", &task],
                None => {
                    assert_eq!((&runs[0]["end"], &runs[1]), (&json!("done"), &Value::Null), "{runs}");
                    w.snotra(&["inbox", "dismiss", runs[0]["chat"].as_str().unwrap()]).ok();
                    break;
                }
            };
            let (mut child, start) = (w.command(&arguments).spawn().unwrap(), Instant::now());
            if round > 0 && w.model.asked() < 100 {
                kills += 1;
                // Multiples of the golden ratio spread evenly, however many there are.
                std::thread::sleep(
                    longest
                        .mul_f64((f64::from(kills) * 0.618_034).fract() * (1.0 + f64::from(kills) / 200.0)),
                );
                child.kill().unwrap();
            }
            let output = Output::collect(&mut child);
            assert!(matches!(output.status, None | Some(0 | 5)), "{output:#?}");
            if round == 0 {
                longest = longest.max(start.elapsed());
            }
        }
        let (log, told) = (w.get("log").unwrap(), results(w.model.requests().last().unwrap()));
        for (number, result) in told.iter().enumerate() {
            let times = log.lines().filter(|line| *line == number.to_string()).count();
            assert!(times == 1 || times == 0 && result.contains(UNSURE), "{log:?} {told:?}");
        }
        assert_eq!(told.len(), 3);
    }
    eprintln!("{kills} kills");
}
