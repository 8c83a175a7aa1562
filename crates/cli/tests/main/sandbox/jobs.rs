//! Commands in the background.

use testkit::*;

use super::{SECRET, assert_holds, is_running, shell_with, sleeper};
use crate::world;

fn start(command: &str) -> Step {
    shell_with(command, json!({"background": true}))
}

fn look(id: u32) -> Step {
    call("job", json!({"id": id}))
}

#[test]
fn a_job_gives_its_new_output_until_it_is_stopped() {
    let w = world();
    let line = format!("echo one; until [ -e go ]; do sleep 0.02; done; echo two; {}", sleeper(&w, "job"));
    let steps = [
        start(&line),
        shell("touch go"),
        look(1),
        call("job", json!({"id": "1", "stop": true})),
        start("echo quick; exit 4"),
    ];
    let t = w.turn(steps).auto().play();
    assert_eq!([&t.results[0][..], &t.results[2]].concat().replace("[Job 1 is running.]", ""), "one\ntwo\n");
    assert_holds(&t.results[3], &["Stopped.", "Job 1 has ended"]);
    assert_eq!(t.results[4], "quick\n[Exit status 4.]\n[Job 2 has ended.]");
}

#[test]
fn jobs_end_when_snotra_does() {
    let w = world();
    let check = |step: usize, _: &Value| {
        wait_until("the job runs", || step == 0 || is_running(&w, "job"));
        "once"
    };
    w.turn([start(&format!("echo begun; {}", sleeper(&w, "job"))), shell("true")]).answer_with(check).play();
    assert!(!is_running(&w, "job"));
}

/// Starts a job, has the user do something while a second card waits, and returns how the job ended.
fn end_of_a_job_after(w: &World, the_user: impl Fn()) -> String {
    let answer = |step: usize, _: &Value| {
        if step == 1 {
            wait_until("the job runs", || is_running(w, "job"));
            the_user();
            wait_until("the job has been stopped", || !is_running(w, "job"));
        }
        "once"
    };
    let mut t = w
        .turn([start(&format!("echo begun; {}", sleeper(w, "job"))), shell("true"), look(1)])
        .answer_with(answer)
        .play();
    assert!(t.events_of("notice").iter().any(|notice| notice["text"].as_str().unwrap().starts_with("Job 1")));
    t.results.remove(2)
}

#[test]
fn a_job_stops_when_a_rule_tightens() {
    for rule in
        [&["--path", "plan.txt"][..], &["--class", "change", "--path", "plan.txt"], &["--command", "sleep"]]
    {
        let w = world();
        w.put("plan.txt", "plan");
        let end = end_of_a_job_after(&w, || drop(w.snotra(&[&["block", "add"], rule].concat()).ok()));
        assert_holds(end, &["the user tightened the rules"]);
    }
}

#[test]
fn a_job_stops_when_a_sensitive_file_appears_or_is_replaced() {
    let w = world();
    assert_holds(end_of_a_job_after(&w, || drop(w.put("new/.env", SECRET))), &["appeared or was replaced"]);
    assert_holds(
        end_of_a_job_after(&w, || drop(w.sh("sed -i s/a/b/ new/.env"))),
        &["appeared or was replaced"],
    );
}

#[test]
fn a_job_goes_on_when_nothing_concerns_it_and_a_rewritten_git_config_is_protected_again() {
    let w = world();
    w.sh("git init -q");
    let line = "echo begun; until [ -e rewritten ]; do sleep 0.02; done; while [ -w .git/config ]; do sleep 0.02; done; sleep 0.6; touch done";
    let answer = |step: usize, _: &Value| {
        if step == 1 {
            w.snotra(&["block", "add", "--host", "example.invalid"]).ok();
            w.sh("git config user.name Bea && touch rewritten");
            wait_until("the job is through", || w.get("done").is_some());
        }
        "once"
    };
    let t = w.turn([start(line), shell("true"), look(1)]).answer_with(answer).play();
    assert_eq!(t.results[2], "[No output.]\n[Job 1 has ended.]");
}

#[test]
fn a_job_that_keeps_rearranging_the_private_home_uncovers_nothing_for_other_commands() {
    let w = world();
    w.put(".env", SECRET);
    w.put(
        "swap.py",
        "import ctypes, os\nos.chdir(os.environ['HOME']); os.makedirs('decoy/project'); print('begun')\n\
         while True: ctypes.CDLL(None).renameat2(-100, b'work', -100, b'decoy', 2)",
    );
    let looks = (0..25).map(|number| shell(format!("echo look {number}; cat .env ~/*/project/.env")));
    let t = w.turn([start("python3 swap.py")].into_iter().chain(looks)).auto().play();
    assert_holds(&t.sent, &["begun", "Permission denied"]);
    assert!(!t.sent.contains(SECRET));
}
