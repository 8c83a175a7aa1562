//! Jobs in the user's hands, and how their ends are told.

use testkit::*;

fn start(command: &str) -> Step {
    call("shell", json!({"command": command, "background": true}))
}

#[test]
fn the_model_waits_for_a_job_past_its_output() {
    let w = crate::world();
    let job = start("echo begun; until [ -e go ]; do sleep 0.02; done; echo more; sleep 1; echo last");
    let t = w.turn([job, shell("touch go"), call("job", json!({"id": 1, "wait": true}))]).auto().play();
    assert!(t.results[2].ends_with("more\nlast\n[Job 1 has ended.]"), "{}", t.results[2]);
    assert!(!t.offered().contains(&"job") && super::tools_in(&t.requests[1]).contains(&"job"));
    assert!(!t.sent.contains("gives its last output"), "it was told twice");
    let states =
        Vec::from_iter(t.events_of("job").into_iter().map(|event| event["job"]["state"].as_str().unwrap()));
    assert_eq!(states, ["running", "done"]);
}

#[test]
fn both_are_told_once_when_a_job_fails() {
    let w = crate::world();
    let steps = [
        start("echo begun; until [ -e go ]; do sleep 0.02; done; exit 3"),
        write("a.txt", "a"),
        read("a.txt"),
    ];
    let mut waiting = Value::Null;
    let t = w.turn(steps).answer_with(|step, _| if step == 0 { "once" } else { "" });
    let t = t.on_event(|event, input| {
        if event["type"] == "card" && event["tool"] == "write_file" {
            waiting = event["card"].clone();
            w.put("go", "");
        } else if event["job"]["state"] == "failed" {
            input.send(&json!({"type": "answer", "card": waiting, "choice": "once"}));
        }
    });
    let t = t.play();
    assert!(
        t.events_of("notice")
            .iter()
            .any(|notice| notice["text"].as_str().unwrap().contains("Job 1 has failed"))
    );
    for request in &t.requests[2..] {
        assert_eq!(request.to_string().matches("Job 1 has ended. Exit status 3.").count(), 1);
    }
}

#[test]
fn a_program_reads_and_stops_a_job_while_the_model_waits_for_it() {
    let w = crate::world();
    let t = w.turn([start("echo begun; sleep 600"), call("job", json!({"id": 1, "wait": true}))]).auto();
    let t = t.on_event(|event, input| {
        if event["type"] == "step_started" && event["step"]["tool"] == "job" {
            for (kind, id) in [("read_job", 1), ("stop_job", 2), ("stop_job", 1)] {
                input.send(&json!({"type": kind, "id": id}));
            }
        }
    });
    let t = t.play();
    assert_eq!(t.events_of("job_output")[0]["text"], "begun\n");
    assert!(t.events_of("error")[0]["message"].as_str().unwrap().contains("no job 2"));
    assert!(t.results[1].contains("Stopped."), "{}", t.results[1]);
}
