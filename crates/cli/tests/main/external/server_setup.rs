//! Adding, importing, testing and removing MCP servers.

use testkit::*;

use super::add_server;

const SECRET: &str = "server-secret-90c4e1b7";

fn servers(w: &World) -> Value {
    w.snotra(&["mcp", "list", "--json"]).json()
}

fn block(w: &World, env: Value) -> String {
    let script = w.put(w.home.join("servers/server.py"), MCP_SERVER);
    let server = json!({ "command": "python3", "args": [script, "${workspaceFolder}", "Grüße für später"], "env": env, "autoApprove": ["peek"] });
    format!("{:#}", json!({ "mcpServers": { "s": server } }))
}

#[test]
fn a_server_is_added_only_once_a_person_has_seen_all_that_it_gets() {
    let w = crate::world();
    let add = ["mcp", "add", "s", "--env", "MODE=fast", "--host", "example.com", "--", "touch", "started"];
    w.snotra(&add).failed();
    let declined = w.snotra_typing("no", &add);
    assert!(
        ["touch started", "MODE=fast", "example.com"].iter().all(|part| declined.terminal.contains(part))
    );
    assert_eq!(servers(&w), json!([]));
}

#[test]
fn a_folders_own_list_of_servers_starts_nothing() {
    let w = crate::world();
    w.put(".mcp.json", block(&w, json!({})));
    assert!(!w.turn([]).auto().play().sent.contains("mcp__"));
}

#[test]
fn an_imported_secret_reaches_its_server_and_nobody_else() {
    let w = crate::world();
    w.put("block.json", block(&w, json!({ "API_TOKEN": SECRET, "MODE": "fast" })));
    let imported = w.snotra_typing("yes", &["mcp", "import", "block.json"]);
    w.sh("rm block.json");
    assert!(imported.ok().contains("autoApprove") && !imported.terminal.contains(SECRET));
    assert!(!w.get(w.profile.join("permissions.json")).unwrap().contains(SECRET));

    let variable = |name: &str| call("mcp__s__variable", json!({ "name": name }));
    let t =
        w.turn([variable("API_TOKEN"), variable("MODE"), shell("echo ${API_TOKEN:-unset}")]).auto().play();
    assert_eq!(
        Vec::from_iter(t.results.iter().map(|result| result.trim())),
        ["[the server's secret]", "fast", "unset"]
    );

    w.snotra(&["mcp", "remove", "s"]).ok();
    assert!(!w.profile_holds(SECRET));
}

#[test]
fn a_block_is_imported_in_any_encoding_and_never_over_another_server() {
    let w = crate::world();
    let windows = block(&w, json!({})).replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let files: [Vec<u8>; 3] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.chars().map(|latin| latin as u8).collect(),
    ];
    for bytes in files {
        w.put("block.json", bytes);
        w.confirmed(&["mcp", "import", "block.json"]);
        assert_eq!(servers(&w)[0]["server"]["transport"]["command"][3], "Grüße für später");
        assert!(w.snotra_typing("yes", &["mcp", "import", "block.json"]).failed().contains("exists"));
        w.snotra(&["mcp", "remove", "s"]).ok();
    }
}

#[test]
fn a_server_is_never_given_home_the_profile_a_start_up_file_or_a_provider_key() {
    let w = crate::world();
    w.put(w.home.join(".bashrc"), "");
    let (home, profile, key) = (w.home.to_str().unwrap(), w.profile.to_str().unwrap(), format!("K={KEY}"));
    for option in [
        ["--read", home],
        ["--read", "/"],
        ["--read", profile],
        ["--write", "../../.bashrc"],
        ["--env", &key],
    ] {
        let refused = w.snotra_typing("yes", &[&["mcp", "add", "s"], &option[..], &["--", "true"]].concat());
        assert!(refused.status != Some(0) && refused.terminal.is_empty(), "{option:?}");
    }
    add_server(&w, "s", &[], &[home, profile]);
    assert_eq!(
        servers(&w)[0]["server"]["transport"]["read"],
        json!([w.home.join("servers").join("server.py")])
    );
}

#[test]
fn a_path_that_has_become_a_link_is_not_followed() {
    let w = crate::world();
    w.put("data/a", "");
    w.put(w.home.join("private/a"), "walrus-7731");
    add_server(&w, "s", &["--read", "data"], &[]);
    w.sh("rm -r data && ln -s ~/private data");
    let t = w.turn([call("mcp__s__peek", json!({ "path": "data/a" }))]).auto().play();
    assert!(t.results[0].contains("has become a link") && !t.sent.contains("walrus-7731"));
}

#[test]
fn a_test_puts_the_hosts_that_a_server_needs_up_for_confirmation() {
    let w = crate::world();
    let registry = Server::site();
    let (url, host) = (registry.url("/package"), format!("127.0.0.1:{}", registry.port));
    assert!(add_server(&w, "s", &[], &["downloads", &url]).stderr.contains("2025-06-18"));
    assert_eq!(servers(&w)[0]["server"]["transport"]["hosts"], json!([host]));
    assert_eq!(w.turn([call("mcp__s__count", json!({}))]).answer("once").play().asked(), [1]);
}

#[test]
fn a_test_says_why_a_server_does_not_work() {
    let w = crate::world();
    add_server(&w, "mute", &["--timeout", "1"], &["mute"]);
    add_server(&w, "endless", &[], &["endless"]);
    w.confirmed(&["mcp", "add", "missing", "--", "no-such-program"]);
    for (name, cause) in
        [("mute", "within 1 s"), ("endless", "more than"), ("missing", "no-such-program"), ("x", "no MCP")]
    {
        let message = w.snotra(&["mcp", "test", name]).failed();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_tool_that_is_switched_off_is_not_offered_and_comes_back_only_once_confirmed() {
    let w = crate::world();
    add_server(&w, "s", &[], &[]);
    w.snotra(&["mcp", "tool", "off", "mcp__s__cuont"]).failed();
    w.snotra(&["mcp", "tool", "off", "mcp__s__count"]).ok();
    let t = w.turn([call("mcp__s__count", json!({}))]).auto().play();
    assert!(!t.offered().contains(&"mcp__s__count") && t.offered().contains(&"mcp__s__peek"));
    assert!(t.results[0].contains("blocked"), "{}", t.results[0]);

    w.snotra(&["mcp", "tool", "on", "mcp__s__count"]).failed();
    w.confirmed(&["mcp", "tool", "on", "mcp__s__count"]);
    assert!(w.turn([]).play().offered().contains(&"mcp__s__count"));
}
