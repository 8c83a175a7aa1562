//! Grants by what a command can do, and what its card says.

use testkit::*;

use super::{SECRET, assert_holds, shell_with};

pub(super) const LOOKING: usize = 2;
const SANDBOXED: usize = 1;

/// Grants the first card's scope at this position from the end for the chat, and gives the others `later`.
pub(super) fn granting(w: &World, from_end: usize, later: &'static str, steps: Vec<Step>) -> Played {
    let mut is_first = true;
    let answer = move |event: &Value, input: &Input| {
        if event["type"] != "card" {
            return;
        }
        let mut answer = json!({ "type": "answer", "card": event["card"], "choice": later });
        if std::mem::take(&mut is_first) {
            answer["choice"] = json!("chat");
            answer["scope"] = json!(event["scopes"].as_array().unwrap().len() - from_end);
        }
        input.send(&answer);
    };
    w.turn(steps).answer("").on_event(answer).play()
}

#[test]
fn commands_that_only_look_run_after_one_answer() {
    let w = crate::world();
    w.put("notes.txt", "plain notes\n");
    w.sh("git init -q && git add . && git commit -qm one");
    let steps = vec![
        shell("ls"),
        shell("for f in *.txt; do sed -n 1p \"$f\"; done"),
        call("python", json!({ "code": "print(open('notes.txt').read())" })),
        shell("sort notes.txt > /tmp/sorted; cat /tmp/sorted"),
        shell("git status --short && git show"),
    ];
    let t = granting(&w, LOOKING, "deny", steps);
    assert_eq!(t.asked(), [1, 0, 0, 0, 0]);
    assert!(t.results[1..].iter().all(|result| result.contains("plain notes")), "{:?}", t.results);
}

#[test]
fn a_grant_to_look_binds_the_command_whose_card_made_it_and_its_jobs() {
    let w = crate::world();
    w.put("notes.txt", "plain notes\n");
    let steps = vec![shell("rm notes.txt"), shell_with("echo x > new.txt", json!({ "background": true }))];
    granting(&w, LOOKING, "deny", steps);
    assert_eq!((w.get("notes.txt").as_deref(), w.get("new.txt")), (Some("plain notes\n"), None));
}

#[test]
fn a_command_that_only_looks_changes_what_it_has_asked_for() {
    let w = crate::world();
    w.put("out/old", "");
    let steps = vec![
        shell("ls"),
        shell_with("echo a > out/a", json!({ "write": ["out"] })),
        shell_with("echo b > b", json!({ "write": ["."] })),
    ];
    let t = granting(&w, LOOKING, "once", steps);
    assert_eq!((t.asked(), w.sh("cat out/a b").trim()), (vec![1, 1, 1], "a\nb"));
    assert_holds(&t.card(1)["classes"], &["change"]);
}

#[test]
fn a_grant_for_changes_binds_a_command_that_only_looks() {
    let w = crate::world();
    w.confirmed(&["allow", "add", "--class", "change"]);
    let t = granting(&w, LOOKING, "deny", vec![shell("ls"), shell("echo a > a")]);
    assert_eq!((t.asked(), w.get("a").as_deref()), (vec![1, 0], Some("a\n")));
}

#[test]
fn a_grant_for_any_command_lifts_nothing_else() {
    let w = crate::world();
    w.put(".env", SECRET);
    let steps = vec![
        shell("ls"),
        shell("echo more > notes.txt"),
        shell_with("cat .env", json!({ "read": [".env"] })),
        shell_with("id", json!({ "unsandboxed": true })),
        shell("echo obey > AGENTS.md"),
    ];
    let t = granting(&w, SANDBOXED, "deny", steps);
    assert_eq!(t.asked(), [1, 0, 1, 1, 1]);
    assert!(!t.sent.contains(SECRET) && w.get("notes.txt").is_some() && w.get("AGENTS.md").is_none());
    assert!(!t.card(3)["scopes"].to_string().contains("sandbox"));
}

#[test]
fn a_card_shows_the_description_as_a_claim_and_a_step_keeps_the_whole_code() {
    let w = crate::world();
    let code = "import os\nprint(len(os.listdir('.')))";
    let description = format!("Counts\nthe files\u{202e} {}", "x".repeat(400));
    let python = || call("python", json!({ "code": code, "description": description }));
    let t = w.turn([python()]).play();
    let preview = &t.card(0)["preview"];
    assert_holds(&preview[0], &["The model says", "Counts the files⟨U+202E⟩ x", "x …"]);
    assert_eq!(preview[1]["text"], code);
    assert_holds(&preview[2], &["sandbox", "can be undone"]);

    let t = w.turn([python(), shell("ls")]).auto().play();
    let codes = Vec::from_iter(t.events_of("step_finished").into_iter().map(|event| &event["step"]["code"]));
    assert_eq!(codes, [&json!(code), &Value::Null]);
    assert_holds(w.snotra(&["log", "--full"]).ok(), &["┆ print(len(os.listdir('.')))"]);
    assert_holds(w.snotra(&["chats", "export", &t.chat]).ok(), &["      print(len(os.listdir('.')))"]);
}

#[test]
fn a_refusal_names_the_block_in_words() {
    let w = crate::world();
    w.snotra(&["block", "add", "--command", "git push"]).ok();
    let t = w.turn([shell("git push")]).play();
    assert_eq!(
        t.events_of("step_finished")[0]["note"],
        "Your block “commands that start with git push” forbids it."
    );
}

#[test]
fn a_run_without_a_terminal_is_given_grants_and_variables_for_that_run() {
    let mut w = crate::world();
    w.put("notes.txt", "plain notes\n");
    w.set_env("STAGE", "test-7");
    let site = Server::start(|http| http.reply(200, &[], "from the site"));
    let steps = || {
        [
            shell(format!("cd {} && wc -l notes.txt", w.folder.display())),
            shell("printenv STAGE"),
            write("docs/a.md", "a"),
            shell_with(&format!("curl -s localhost:{}", site.port), json!({ "connect": [site.port] })),
            write("b.md", "b"),
            shell("rm notes.txt"),
        ]
    };
    let options = "--allow-command wc --allow-command printenv --allow-command curl --allow-path docs/** \
                   --allow-host localhost --env STAGE";
    let t = w.turn(steps()).args(&Vec::from_iter(options.split_whitespace())).closed_input().play();
    assert_eq!(t.asked(), [0, 0, 0, 0, 1, 1]);
    assert_holds(t.results.concat(), &["1 notes.txt", "test-7", "from the site"]);
    assert_eq!(w.turn(steps()).resume(&t.chat).closed_input().play().asked()[..4], [1, 1, 1, 1]);

    let mistakes = [
        ("--allow-path", "../a", "outside the folder"),
        ("--allow-host", "a b", "not a host"),
        ("--env", "UNSET", "is not set"),
        ("--env", "OPENAI_API_KEY", "key"),
    ];
    for (option, value, expected) in mistakes {
        assert_holds(w.snotra(&["run", option, value, "Go."]).failed(), &[expected]);
    }
}
