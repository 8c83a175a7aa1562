//! Pages, searches, images, MCP servers and skills.

mod fetch;
mod local_servers;
mod official_servers;
mod other_agents;
mod remote_servers;
mod server_setup;
mod services;
mod skills;

use testkit::*;

/// A token in a well-known format, put together here so that this file does not hold one.
fn token() -> String {
    format!("ghp_{}", "aB3dE6gH9".repeat(4))
}

/// Adds [`MCP_SERVER`] as the server `name`, with these options for Snotra and these for the script.
fn add_server(w: &World, name: &str, options: &[&str], quirks: &[&str]) -> Output {
    let script = w.put(w.home.join("servers/server.py"), MCP_SERVER);
    let command = ["--", "python3", script.to_str().unwrap(), "."];
    let output = w.snotra_typing("yes", &[&["mcp", "add", name], options, &command, quirks].concat());
    output.ok();
    output
}

/// The names of the tools in a request.
fn tools_in(request: &Value) -> Vec<&str> {
    request["tools"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tool| tool["function"]["name"].as_str().unwrap())
        .collect()
}

#[test]
fn with_nothing_set_up_only_fetch_url_is_offered() {
    let w = crate::world();
    let t = w.turn([]).play();
    let optional = ["web_search", "generate_image", "load_skill", "read_more", "find_tools"];
    assert!(t.offered().contains(&"fetch_url") && !t.offered().iter().any(|tool| optional.contains(tool)));
}
