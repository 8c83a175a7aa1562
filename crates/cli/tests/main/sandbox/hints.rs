//! Where the sandbox is in the way and no error says so, the model still learns what to ask for.

use testkit::*;

use super::{SECRET, assert_holds, put_on_path, put_program, run, shell_with};
use crate::world;

#[test]
fn a_jobs_server_is_reached_by_following_the_hints() {
    let w = world();
    w.put("index.html", "served");
    let (server, client) =
        ("python3 -m http.server 8123 -b 127.0.0.1", "sleep 0.5; curl -s localhost:8123 | cat");
    let steps = [
        shell_with(server, json!({ "background": true })),
        shell(client),
        shell_with("curl -s localhost:8123", json!({ "connect": [8123] })),
        shell_with(server, json!({ "background": true, "serve": [8123] })),
        shell_with("curl -s --retry 9 --retry-all-errors localhost:8123", json!({ "connect": [8123] })),
    ];
    let t = w.turn(steps).auto().answer("once").play();
    assert_holds(&t.results[1], &["connect: [8123]", "serve: [8123]"]);
    assert_holds(&t.results[2], &["must be started with serve: [8123]"]);
    assert_eq!(t.results[4], "served");
}

#[test]
fn a_program_that_goes_without_a_hidden_env_file_is_told_so() {
    let w = world();
    w.put("app.sh", ". ./.env 2>/dev/null; : \"${DATABASE_URL:?is not set}\"");
    assert!(!run(&w, "bash app.sh").contains("Sandbox"));
    w.put(".env", format!("DATABASE_URL={SECRET}"));
    assert_holds(run(&w, "bash app.sh"), &[r#"read: [".env"]"#]);
    assert!(!run(&w, "ls missing; false").contains(".env"));
    let t = w.turn([shell_with("bash app.sh", json!({ "read": [".env"] }))]).auto().play();
    assert_eq!(t.results, ["[No output.]"]);
}

#[test]
fn a_registry_of_the_users_own_is_named_to_both_and_never_quoted() {
    let mut w = world();
    let npm = put_program(&w, "bin/npm", "#!/bin/sh\ngrep -c registry= ~/.npmrc 2>/dev/null; true");
    put_on_path(&mut w, npm.parent().unwrap());
    w.put(w.home.join(".npmrc"), "; registry=https://old.example/\nregistry=https://registry.npmjs.org/\n");
    assert!(!run(&w, "npm install").contains("Sandbox"));

    w.put(w.home.join(".npmrc"), format!("@corp:registry=https://{SECRET}.example/\n"));
    let steps = [shell("npm ci"), shell("npm test"), shell_with("npm ci", json!({ "read": ["~/.npmrc"] }))];
    let t = w.turn(steps).answer("once").play();
    assert_holds(&t.card(0)["preview"], &["sandbox path add ~/.npmrc"]);
    assert_holds(&t.results[0], &[r#"read: ["~/.npmrc"]"#]);
    assert_eq!(t.results[1..], ["[No output.]", "1\n"]);
    assert!(!t.sent.contains(SECRET));

    w.confirmed(&["permissions", "sandbox", "path", "add", "~/.npmrc"]);
    assert_eq!(run(&w, "npm ci"), "1\n");
    w.set_env("NPM_CONFIG_REGISTRY", "https://corp.example/");
    assert_holds(run(&w, "npm ci"), &["sandbox variable add NPM_CONFIG_REGISTRY"]);
}
