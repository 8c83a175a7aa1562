//! Set-ups that were made for other agents, and servers that keep their own time.

use std::time::{Duration, Instant};

use testkit::*;

use super::tools_in;

/// Announces one more tool with each call: before its result, or with `late` after it. With `mute`, it says nothing.
const GROWING_SERVER: &str = r#"
import json, os, sys, time
names, send = ["t0"], lambda **m: print(json.dumps({"jsonrpc": "2.0", **m}), flush=True)
for m in map(json.loads, sys.stdin):
    if "id" not in m or "mute" in sys.argv:
        continue
    if m["method"] == "initialize":
        send(id=m["id"], result={"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}})
    elif m["method"] == "tools/list":
        send(id=m["id"], result={"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in names]})
    elif m["method"] == "tools/call":
        names.append(f"t{len(names)}")
        if "late" not in sys.argv:
            send(method="notifications/tools/list_changed")
        send(id=m["id"], result={"content": [{"type": "text", "text": "token of %d" % len(os.environ.get("T", ""))}]})
        if "late" in sys.argv:
            time.sleep(0.1)
            send(method="notifications/tools/list_changed")
    else:
        send(id=m["id"], error={"code": -32601, "message": "no such method"})
"#;

fn add(w: &World, quirk: &str) {
    w.put("server.py", GROWING_SERVER);
    w.confirmed(&["mcp", "add", "s", "--", "python3", "server.py", quirk]);
}

fn tool(number: usize) -> Step {
    call(&format!("mcp__s__t{number}"), json!({}))
}

#[test]
fn a_tool_that_is_announced_before_a_result_is_in_the_very_next_request() {
    let w = crate::world();
    add(&w, "early");
    let turn = w.turn((0..30).map(tool)).auto().answer("once").play();
    for (number, request) in turn.requests.iter().enumerate() {
        assert!(tools_in(request).contains(&&*format!("mcp__s__t{number}")), "{number}");
    }
}

#[test]
fn a_tool_that_is_announced_between_calls_is_found() {
    let w = crate::world();
    add(&w, "late");
    let turn = w.turn([tool(0), shell("sleep 1"), tool(1)]).auto().answer("once").play();
    assert!(turn.results[2].contains("token of"), "{:?}", turn.results);
}

#[test]
fn a_server_that_never_answers_holds_neither_its_set_up_nor_the_first_message_for_long() {
    let (w, started) = (crate::world(), Instant::now());
    add(&w, "mute");
    let turn = w.turn([]).play();
    assert!(
        turn.events_of("notice").iter().any(|notice| notice.to_string().contains("has not answered yet"))
    );
    assert!(started.elapsed() < Duration::from_secs(60));
}

#[test]
fn another_agents_set_up_is_named_at_first_and_taken_over_only_on_a_yes() {
    const SECRET: &str = "tide-5c19e7a4";
    let mut w = crate::world();
    w.set_env("TIDE_TOKEN", SECRET);
    w.put("server.py", GROWING_SERVER);
    w.put("CLAUDE.md", "Use tabs.");
    w.put(".claude/skills/tides/SKILL.md", "---\ndescription: When water is high\n---\nAsk the heron.\n");
    w.put(
        ".claude/settings.json",
        json!({"hooks": {"SessionStart": [{"command": "touch hooked"}]}}).to_string(),
    );
    let server = json!({"command": "python3", "args": ["server.py"], "env": {"T": "${TIDE_TOKEN}"}});
    let broken = json!({"command": "x", "env": {"T": "${UNSET}"}});
    w.put(".mcp.json", json!({"mcpServers": {"s": server, "broken": broken}}).to_string());

    let first = w.turn([]).play();
    let said = first.events_of("notice")[0].to_string();
    assert!(
        ["CLAUDE.md", "tides", "broken", "hooks", "snotra import"].iter().all(|word| said.contains(word)),
        "{said}"
    );
    assert!(first.offered().iter().all(|tool| !tool.starts_with("mcp__") && *tool != "load_skill"));
    assert!(w.turn([]).play().events_of("notice").is_empty());

    let declined = w.snotra_typing("no", &["import"]);
    assert!(declined.terminal.contains("variable TIDE_TOKEN") && !declined.terminal.contains(SECRET));
    assert!(!w.profile_holds(SECRET) && w.snotra(&["mcp", "list"]).ok().is_empty());
    assert!(w.confirmed(&["import"]).contains("${UNSET} has no value"));
    assert!(!w.get(w.profile.join("permissions.json")).unwrap().contains(SECRET));

    w.env.remove("TIDE_TOKEN");
    let turn = w.turn([tool(0), call("load_skill", json!({"name": "tides"}))]).auto().answer("once").play();
    assert!(
        turn.results[0].contains("token of 13") && turn.results[1].contains("heron"),
        "{:?}",
        turn.results
    );
    assert_eq!(w.get("hooked"), None);
}

#[test]
fn a_block_cannot_draw_a_providers_key_from_the_environment() {
    let w = crate::world();
    w.put("block.json", json!({"s": {"command": "python3", "env": {"T": "${SNOTRA_API_KEY}"}}}).to_string());
    w.snotra_typing("yes", &["mcp", "import", "block.json"]).failed();
    assert!(!w.profile_holds(KEY));
}

#[cfg(unix)]
#[test]
fn a_variable_that_is_not_set_is_asked_for_unseen() {
    let w = crate::world();
    w.put("server.py", GROWING_SERVER);
    let server =
        json!({"command": "python3", "args": ["server.py"], "env": {"T": "${input:token}${UNSET:-!}"}});
    w.put(".vscode/mcp.json", json!({"servers": {"s": server}}).to_string());
    let mut terminal = w.terminal(&["import"]);
    terminal.wait_for("wants input:token");
    terminal.press("typed-81f3\r");
    terminal.wait_for("Type “yes”");
    terminal.press("yes\r");
    assert_eq!(terminal.finish(), Some(0));
    assert!(!terminal.raw().contains("81f3") && !terminal.text().contains("environment variable"));
    assert!(w.turn([tool(0)]).auto().answer("once").play().results[0].contains("token of 11"));
}
