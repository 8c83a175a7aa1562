//! `cargo xtask mcp`: the official conformance suite, and the servers of the official SDKs.

use std::path::Path;

use crate::shell::{Outcome, Run, built, cargo, command, target};
use crate::system;

const SUITE: &str = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
const NPM_SERVER: &str = "@modelcontextprotocol/server-everything@2026.8.31";
const PYTHON_SDK: &str = "mcp==2.4.1";

/// Each revision, with the scenarios that it requires and that fail. `docs/internals/real-runs.md` says why.
const REVISIONS: [(&str, &[&str]); 2] = [
    ("2025-11-25", &["auth/basic-cimd", "elicitation-sep1034-client-defaults"]),
    ("2026-07-28", &["auth/basic-cimd", "sep-2322-client-request-state"]),
];

/// Installs both under `target/mcp` and runs them. It needs Linux, Node 22 and uv.
pub fn run(_: &[String]) -> Outcome {
    let has_node =
        command("node").args(["-e", "process.exit(+(parseInt(process.versions.node) < 22))"]).read().is_ok();
    if !has_node || !system::has("uv") {
        return Err(
            "this needs Node 22 or later and uv on the PATH; conda-forge has them as `nodejs` and `uv`"
                .into(),
        );
    }
    system::need(&["iproute2"])?;
    let (servers, python) = (target().join("mcp"), target().join("mcp/python"));
    std::fs::create_dir_all(&servers)?;
    command("npm")
        .args(["install", "--no-audit", "--no-fund", SUITE, NPM_SERVER, "--prefix"])
        .arg(&servers)
        .run()?;
    command("uv").args(["venv", "--quiet", "--allow-existing"]).arg(&python).run()?;
    command("uv").args(["pip", "install", "--quiet", PYTHON_SDK, "--python"]).arg(&python).run()?;

    cargo("build --package snotra-mcp --example conformance_client").run()?;
    for (revision, failures) in REVISIONS {
        conformance(&servers, revision, failures)?;
    }
    cargo("test --package snotra --test main external::official_servers -- --ignored")
        .env("SNOTRA_MCP_SERVERS", &servers)
        .envs([("SNOTRA_MCP_NPM", NPM_SERVER), ("SNOTRA_MCP_PYPI", PYTHON_SDK)])
        .run()
}

/// Fails if a scenario fails that should pass, or passes although it is listed as failing.
fn conformance(servers: &Path, revision: &str, failures: &[&str]) -> Outcome {
    let expected = servers.join("expected-failures.yml");
    std::fs::write(&expected, format!("client: [{}]\n", failures.join(", ")))?;
    // The suite's servers listen on every interface, so they get a network of their own.
    command("unshare")
        .args(["-rn", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh"])
        .arg(servers.join("node_modules/.bin/conformance"))
        .args(["client", "--requirements", revision, "--expected-failures"])
        .arg(expected)
        .arg("--command")
        .arg(built("debug", "examples/conformance_client"))
        .run()
}
