//! The servers of the official SDKs, over both transports. `cargo xtask mcp` installs them and runs these.

use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use testkit::*;

/// A server on the Python SDK. Its arguments are the transport and a port.
const PYTHON_SERVER: &str = r#"
import sys
from mcp.server.mcpserver import MCPServer

server = MCPServer("sums")

@server.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b

server.run(sys.argv[1], **{"port": int(port) for port in sys.argv[2:]})
"#;

fn given(name: &str) -> String {
    std::env::var(name).expect("`cargo xtask mcp` sets this")
}

/// A world on this computer's own network, with its user's programs, since `npx` and `uvx` download.
fn world_online() -> World {
    // Only the thread that makes a world is isolated.
    let mut w = std::thread::spawn(crate::world).join().unwrap();
    w.model = Model::start();
    w.sh("chown -R $(id -u):$(id -g) ~/..");
    let is_needed = |name: &str| {
        ["PATH", "PROXY", "CERT", "CA_BUNDLE"].iter().any(|part| name.to_uppercase().contains(part))
    };
    w.env.extend(
        std::env::vars().filter(|(name, _)| is_needed(name)).map(|(name, value)| (name, value.into())),
    );
    w
}

struct Listening(Child);

impl Drop for Listening {
    fn drop(&mut self) {
        as_starter(|| self.0.kill().and_then(|()| self.0.wait())).unwrap();
    }
}

/// Starts an installed server on `port`, and adds it as `s`. Returns it with its revision.
fn add_remote(w: &World, port: u16, command: &[&str]) -> (Listening, String) {
    let mut program = w.program(command[0]);
    program.args(&command[1..]).env("PATH", given("PATH")).env("PORT", port.to_string());
    let server =
        Listening(as_starter(|| program.stdout(Stdio::null()).stderr(Stdio::null()).spawn()).unwrap());
    wait_until("the server listens", || TcpStream::connect(("localhost", port)).is_ok());
    w.confirmed(&["mcp", "add", "s", "--url", &format!("http://localhost:{port}/mcp")]);
    (server, revision(w))
}

fn revision(w: &World) -> String {
    w.snotra(&["mcp", "test", "s", "--json"]).json()["revision"].as_str().unwrap().to_owned()
}

fn installed(program: &str) -> String {
    PathBuf::from(given("SNOTRA_MCP_SERVERS")).join(program).display().to_string()
}

fn use_everything(w: &World) {
    let steps =
        [call("mcp__s__get-sum", json!({ "a": 2, "b": 40 })), call("mcp__s__get-tiny-image", json!({}))];
    let t = w.turn(steps).answer("once").play();
    assert!(t.asked() == [1, 1] && t.results[0].contains("42"), "{:?} {:?}", t.cards, t.results);
    assert!(t.sent.contains("data:image/png;base64,"));
}

fn use_sums(w: &World) {
    let t = w.turn([call("mcp__s__add", json!({ "a": 2, "b": 40 }))]).answer("once").play();
    assert_eq!((t.asked(), &*t.results[0]), (vec![1], "42"));
}

#[test]
#[ignore = "downloads a server; run `cargo xtask mcp`"]
fn the_typescript_sdk_through_npx_in_the_sandbox() {
    let w = world_online();
    w.confirmed(&["mcp", "add", "s", "--", "npx", "-y", &given("SNOTRA_MCP_NPM")]);
    assert_eq!(revision(&w), "2025-11-25");
    use_everything(&w);
}

#[test]
#[ignore = "downloads a server; run `cargo xtask mcp`"]
fn the_python_sdk_through_uvx_in_the_sandbox() {
    let w = world_online();
    let script = w.put(w.home.join("sums.py"), PYTHON_SERVER);
    let command = ["uvx", "--from", &given("SNOTRA_MCP_PYPI"), "python", script.to_str().unwrap(), "stdio"];
    w.confirmed(&[&["mcp", "add", "s", "--"], &command[..]].concat());
    assert_eq!(revision(&w), "2026-07-28");
    use_sums(&w);
}

#[test]
#[ignore = "needs the installed servers; run `cargo xtask mcp`"]
fn the_typescript_sdk_over_http() {
    let w = crate::world();
    let (_server, revision) =
        add_remote(&w, 38101, &[&installed("node_modules/.bin/mcp-server-everything"), "streamableHttp"]);
    assert_eq!(revision, "2025-11-25");
    use_everything(&w);
}

#[test]
#[ignore = "needs the installed servers; run `cargo xtask mcp`"]
fn the_python_sdk_over_http() {
    let w = crate::world();
    let (_server, revision) = add_remote(
        &w,
        38102,
        &[&installed("python/bin/python"), "-c", PYTHON_SERVER, "streamable-http", "38102"],
    );
    assert_eq!(revision, "2026-07-28");
    use_sums(&w);
}

#[test]
#[ignore = "downloads a server, and waits; run `cargo xtask mcp`"]
fn a_current_server_that_is_slow_to_start_is_not_taken_for_an_older_one() {
    let w = world_online();
    let script = w.put(w.home.join("sums.py"), format!("import time\ntime.sleep(10)\n{PYTHON_SERVER}"));
    let command = ["uvx", "--from", &given("SNOTRA_MCP_PYPI"), "python", script.to_str().unwrap(), "stdio"];
    let added = w.snotra_typing("yes", &[&["mcp", "add", "s", "--"], &command[..]].concat());
    assert!(added.stderr.contains("mcp__s__add"), "{}", added.stderr);
}
