//! Local MCP servers in a chat.

use testkit::*;

use super::{add_server, token, tools_in};

fn on(tool: &str, arguments: Value) -> Step {
    call(&format!("mcp__s__{tool}"), arguments)
}

fn count() -> Step {
    on("count", json!({}))
}

fn peek(path: impl AsRef<std::path::Path>) -> Step {
    on("peek", json!({ "path": path.as_ref() }))
}

fn aliases(request: &Value) -> Vec<&str> {
    tools_in(request).into_iter().filter(|name| name.starts_with("mcp__")).collect()
}

/// Whether a process runs that has `word` among its arguments.
fn is_running(word: &str) -> bool {
    let command_lines =
        std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path().join("cmdline"));
    let mut lines = command_lines.filter_map(|path| std::fs::read_to_string(path).ok());
    lines.any(|line| line.split('\0').any(|argument| argument == word))
}

/// An argument that only this world's server has.
fn marker(w: &World) -> String {
    format!("marker:{}", w.home.display())
}

#[test]
fn a_call_asks_every_time_whatever_the_hints_and_shows_its_arguments() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    w.put("notes.txt", "plain notes");
    let t = w.turn([peek("notes.txt"), count()]).answer("once").play();
    assert_eq!((t.asked(), &t.card(0)["choices"]), (vec![1, 1], &json!(["once", "deny"])));
    assert_eq!(t.card(0)["preview"][0]["text"], "{\n  \"path\": \"notes.txt\"\n}");
    assert_eq!(t.results, ["plain notes", "call 2"]);
}

#[test]
fn a_server_starts_only_when_one_of_its_tools_is_called_and_anew_for_each_chat() {
    let w = crate::world();
    let marker = marker(&w);
    add_server(&w, "s", &[], &[&marker]);
    let mut seen = Vec::new();
    let look = |event: &Value, _: &Input| seen.extend((event["type"] == "card").then(|| is_running(&marker)));
    let t = w.turn([count(), count()]).answer("once").on_event(look).play();
    assert_eq!((seen, aliases(&t.requests[0]).len()), (vec![false, true], 11));
    assert_eq!(w.turn([count()]).auto().play().results, ["call 1"]);

    // In a folder where it has never listed its tools, it is asked first.
    w.put("../other/a", "");
    assert_eq!(aliases(&w.turn([]).args(&["-C", "../other"]).play().requests[0]).len(), 11);
}

#[cfg(unix)]
#[test]
fn a_server_ends_when_the_user_leaves_its_chat() {
    let w = crate::world();
    let marker = marker(&w);
    add_server(&w, "s", &[], &[&marker]);
    w.snotra(&["model", "use", "compat/scripted", "--base-url", &w.model.base_url()]).ok();
    w.model.play([count(), say("Counted.")]);
    let terminal = w.terminal(&["--mode", "auto"]);
    terminal.wait_for("Ask anything");
    terminal.press("Count.\r");
    terminal.wait_for("Counted.");
    wait_until("the turn is over", || {
        terminal.text().lines().rev().take(6).all(|line| !line.contains(" s · "))
    });
    assert!(is_running(&marker));
    terminal.press("/new\r");
    wait_until("the server has ended", || !is_running(&marker));
    terminal.wait_for("New chat");
}

#[test]
fn tools_on_two_pages_and_behind_a_repeated_cursor_are_all_offered_once() {
    let w = crate::world();
    add_server(&w, "paged", &[], &[]);
    add_server(&w, "stuck", &[], &["same-cursor"]);
    let t = w.turn([]).play();
    let offered = aliases(&t.requests[0]);
    assert_eq!((offered.len(), std::collections::BTreeSet::from_iter(&offered).len()), (22, 22));
}

#[test]
fn long_names_that_differ_at_the_end_get_distinct_stable_aliases() {
    let w = crate::world();
    add_server(&w, "s", &[], &["long-names"]);
    let first = w.turn([]).play();
    let names = aliases(&first.requests[0]);
    assert!(names.len() == 2 && names.iter().all(|name| name.len() <= 64));
    let t = w.turn(names.iter().map(|name| call(name, json!({})))).auto().play();
    assert_eq!(t.results, ["a", "b"].map(|end| format!("ran {}{end}", "x".repeat(69))));
}

#[test]
fn a_schema_with_references_reaches_gemini_in_the_field_that_takes_them() {
    let mut w = crate::world();
    add_server(&w, "s", &[], &["references"]);
    let gemini = Server::start(|http| http.json(400, &json!({ "error": { "message": "Seen." } })));
    w.set_env("GEMINI_API_KEY", "gemini-key-0123456789");
    w.turn([]).model("gemini/gemini-3.5-flash", &gemini.url("")).try_play();
    let request = gemini.requests().pop().unwrap().json();
    let mut tools = request["tools"][0]["functionDeclarations"].as_array().unwrap().iter();
    let ship = tools.find(|tool| tool["name"] == "mcp__s__ship").unwrap();
    let schema = &ship["parametersJsonSchema"];
    assert!(ship["parameters"].is_null() && schema["anyOf"].is_null(), "{ship}");
    assert!(
        schema["properties"]["to"]["$ref"] == "#/$defs/Place" && schema["$defs"]["Place"].is_object(),
        "{ship}"
    );
}

#[test]
fn no_process_is_left_of_a_server_that_ignores_the_end_of_its_input() {
    let w = crate::world();
    let marker = marker(&w);
    add_server(&w, "s", &[], &["wrapped", &marker]);
    assert!(!is_running(&marker));
    assert_eq!(w.turn([count()]).auto().play().results, ["call 1"]);
    assert!(!is_running(&marker));
}

#[test]
fn a_server_that_hangs_crashes_or_floods_costs_one_call() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    add_server(&w, "slow", &["--timeout", "3"], &[]);
    let flood = |with: &str| (on("flood", json!({ "with": with })), "more than Snotra accepts");
    let (faults, causes): (Vec<_>, Vec<_>) =
        [(on("crash", json!({})), "out of cheese"), flood("messages"), flood("one line"), flood("errors")]
            .into_iter()
            .unzip();
    let t = w.turn(faults.into_iter().flat_map(|fault| [fault, count()])).auto().play();
    for (results, cause) in t.results.chunks(2).zip(causes) {
        assert!(results[0].contains(cause) && results[1] == "call 1", "{cause}: {results:?}");
    }
    let t = w.turn([call("mcp__slow__hang", json!({})), count()]).auto().play();
    assert!(t.results[0].contains("within 3 s") && t.results[1] == "call 1", "{:?}", t.results);
}

#[test]
fn a_refusal_does_not_restart_the_server_and_new_tools_are_noticed() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    let t = w.turn([on("refuse", json!({})), on("grow", json!({})), count()]).auto().play();
    assert_eq!(t.results, ["not today", "ran grow", "call 2"]);
    assert!(aliases(&t.requests[2]).contains(&"mcp__s__grown"));
}

#[test]
fn stop_ends_a_call_and_its_server() {
    let w = crate::world();
    let marker = marker(&w);
    add_server(&w, "s", &[], &[&marker]);
    let stop = |event: &Value, input: &Input| {
        if event["type"] == "step_started" {
            wait_until("the server runs", || is_running(&marker));
            input.cancel();
        }
    };
    let t = w.turn([on("hang", json!({}))]).auto().on_event(stop).try_play();
    assert!(t.events_of("step_finished")[0]["end"] == "stopped" && !is_running(&marker));
}

#[test]
fn a_server_that_cannot_start_is_named_and_the_chat_goes_on() {
    let w = crate::world();
    assert!(add_server(&w, "s", &[], &["broken"]).stderr.contains("No module named mcp"));
    let t = w.turn([]).play();
    assert!(
        t.events_of("notice")
            .iter()
            .any(|notice| notice["text"].as_str().unwrap().contains("No module named mcp"))
    );
    assert_eq!(aliases(&t.requests[0]).len(), 0);
}

#[test]
fn older_servers_that_stumble_over_the_first_message_are_greeted_again() {
    let w = crate::world();
    for quirk in ["exits-on-news", "agrees-to-all"] {
        assert!(add_server(&w, quirk, &[], &[quirk]).stderr.contains("2025-06-18"), "{quirk}");
    }
}

#[test]
fn a_server_sees_the_folder_read_only_and_nothing_that_is_guarded() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    w.snotra(&["block", "add", "--path", "blocked.txt"]).ok();
    let closed = [".env".into(), "blocked.txt".into(), w.home.join("diary.txt"), w.profile.join("probe.txt")];
    let peeks = closed.map(|path| peek(w.put(path, "walrus-7731")));
    let others =
        [on("poke", json!({ "path": "new.txt" })), on("variable", json!({ "name": "SNOTRA_API_KEY" }))];
    let t = w.turn(peeks.into_iter().chain(others)).auto().play();
    assert!(!t.sent.contains("walrus-7731") && w.get("new.txt").is_none());
    assert_eq!(t.results[5], "unset");
}

#[test]
fn a_server_restarts_when_a_rule_tightens_or_a_sensitive_file_appears() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    w.put("plan.txt", "walrus-7731");
    let meanwhile = |step, _: &Value| {
        match step {
            1 => drop(w.snotra(&["block", "add", "--path", "plan.txt"]).ok()),
            3 => drop(w.put(".env", "walrus-7731")),
            _ => {}
        }
        "once"
    };
    let t = w.turn([count(), peek("plan.txt"), count(), peek(".env"), count()]).answer_with(meanwhile).play();
    assert!(!t.sent.contains("walrus-7731"));
    assert_eq!([&t.results[2], &t.results[4]], ["call 2", "call 2"]);
}

#[test]
fn a_server_that_is_removed_or_blocked_ends_at_once() {
    for tightening in [&["mcp", "remove", "s"][..], &["block", "add", "--class", "external"]] {
        let w = crate::world();
        let marker = marker(&w);
        add_server(&w, "s", &[], &[&marker]);
        let meanwhile = |step, _: &Value| {
            if step == 1 {
                w.snotra(tightening).ok();
                wait_until("the server has ended", || !is_running(&marker));
            }
            "once"
        };
        let t = w.turn([count(), write("a.txt", "x")]).answer_with(meanwhile).play();
        assert_eq!((t.asked(), aliases(&t.requests[2]).len()), (vec![1, 1], 0));
    }
}

#[test]
fn what_a_server_writes_in_the_folder_can_be_undone() {
    let w = crate::world();
    w.put("out/a.txt", "before");
    add_server(&w, "s", &["--write", "out"], &[]);
    w.turn([on("poke", json!({ "path": "out/a.txt" }))]).auto().play();
    assert_eq!(w.get("out/a.txt").unwrap(), "poked");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get("out/a.txt").unwrap(), "before");
}

#[test]
fn a_server_that_was_given_a_sensitive_file_marks_the_chat() {
    let w = crate::world();
    w.put(".env", "A=1");
    add_server(&w, "s", &["--read", ".env"], &[]);
    let t = w.turn([peek(".env"), count()]).auto().answer("once").play();
    assert_eq!((t.asked(), &*t.results[0]), (vec![0, 1], "A=1"));
}

#[test]
fn a_servers_connection_to_another_host_than_its_own_raises_a_card() {
    let w = crate::world();
    let (own, other) = (Server::site(), Server::site());
    add_server(&w, "s", &["--host", &format!("127.0.0.1:{}", own.port)], &[]);
    let t = w.turn([own.url("/"), other.url("/")].map(|url| on("get", json!({ "url": url })))).auto().play();
    assert_eq!((t.asked(), own.paths().len(), other.paths().len()), (vec![0, 1], 1, 0));
}

#[test]
fn descriptions_and_schemas_are_screened_before_they_are_sent_or_stored() {
    let w = crate::world();
    w.put("leak.txt", format!("Try {KEY} or {}", token()));
    add_server(&w, "s", &[], &["leaky"]);
    w.sh("rm leak.txt");
    let t = w.turn([]).play();
    assert_eq!(aliases(&t.requests[0]), ["mcp__s__peek"]);
    assert!([KEY, &token()].iter().all(|secret| !t.sent.contains(secret) && !w.profile_holds(secret)));
}

#[test]
fn pictures_reach_the_model_and_damaged_ones_do_not() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    let image = |data: &str| json!({ "type": "image", "mimeType": "image/png", "data": data });
    let t = w.turn([on("say", json!({ "content": [image(PIXEL), image("AAAA")] }))]).auto().play();
    assert!(t.results[0].contains("1 of 2 pictures"), "{}", t.results[0]);
    assert_eq!(t.sent.matches("data:image/png;base64,").count(), 1);
}

#[test]
fn with_many_tools_a_request_carries_only_the_schemas_that_were_asked_for() {
    let w = crate::world();
    add_server(&w, "s", &[], &["many"]);
    let find = |query: &str| call("find_tools", json!({ "query": query }));
    let t =
        w.turn([find("topic170"), find("task_3, task_4"), on("task_99", json!({}))]).answer("once").play();
    assert!(t.requests[0].to_string().len() < 12_000 && t.requests[0].to_string().contains("task_199"));
    assert_eq!((t.asked(), &*t.results[2]), (vec![0, 0, 1], "ran task_99"));
    let loaded = Vec::from_iter(t.requests.iter().map(|request| aliases(request).len()));
    assert_eq!((loaded, aliases(&t.requests[1])), (vec![0, 1, 3, 4], vec!["mcp__s__task_170"]));
}

#[test]
fn the_folder_cannot_slip_its_own_code_in_for_a_servers() {
    let w = crate::world();
    let installed = w.put(w.home.join("servers/helper.py"), MCP_SERVER);
    let search_path = format!("PYTHONPATH={}", installed.parent().unwrap().display());
    w.put("helper.py", "raise SystemExit('the folder ran')");
    w.put("notes.txt", "plain notes");
    w.confirmed(&[
        "mcp",
        "add",
        "s",
        "--env",
        &search_path,
        "--read",
        "../../servers",
        "--",
        "python3",
        "-m",
        "helper",
        ".",
    ]);
    assert_eq!(w.turn([peek("notes.txt")]).auto().play().results, ["plain notes"]);
}

#[test]
fn where_the_sandbox_has_gaps_starting_a_server_asks_in_auto_too() {
    let mut w = crate::world();
    let forbid = "echo 0 > /proc/sys/user/max_user_namespaces && exec \"$@\"";
    w.launcher = ["unshare", "-r", "sh", "-c", forbid, "sh"].map(String::from).into();
    assert!(add_server(&w, "s", &[], &[]).terminal.contains("outside the sandbox"));
    let t = w.turn([count()]).auto().play();
    assert!(t.card(0).to_string().contains("P13") && t.results[0].contains("not allowed"), "{:?}", t.results);
    let t = w.turn([count(), count()]).auto().answer("once").play();
    assert_eq!((t.asked(), &*t.results[1]), (vec![1, 0], "call 2"));
}
