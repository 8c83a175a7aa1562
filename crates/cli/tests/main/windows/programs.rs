//! PowerShell, Python, launchers and the credential store.

use testkit::*;

use super::{allowed, files, undoable};
use crate::world;

#[test]
fn every_command_asks_and_the_doctor_points_to_wsl() {
    let w = world();
    w.put("a.txt", "text");
    let t = w.turn([shell("Remove-Item a.txt"), call("python", json!({ "code": "print(1)" }))]).auto().play();
    assert_eq!((t.asked(), files(&w).len()), (vec![1, 1], 1));
    assert!(w.snotra(&["doctor"]).stdout.contains("WSL 2"));
}

#[test]
fn a_command_gets_its_text_whole_and_gives_its_output_and_status() {
    let w = world();
    w.put("greet.ps1", "'from a script'");
    let steps = [
        shell(r#"Write-Output "Schäfer € 日本" 'a "b" c\' # a comment"#),
        shell(r".\greet.ps1; cmd /c exit 7"),
        shell("Get-Item missing"),
        shell(r#"'Söhne' | python -c "print(input())"; Write-Output "key: $env:SNOTRA_API_KEY.""#),
        call("python", json!({ "code": "print('Schäfer \"€\"')" })),
    ];
    let results = Vec::from_iter(allowed(&w, steps).results.iter().map(|result| result.replace('\r', "")));
    assert_eq!(results[..2], ["Schäfer € 日本\na \"b\" c\\\n", "from a script\n[Exit status 7.]"]);
    assert!(results[2].ends_with("[Exit status 1.]") && !results[2].contains('\x1b'), "{}", results[2]);
    assert_eq!(results[3..], ["Söhne\nkey: .\n", "Schäfer \"€\"\n"]);
}

#[test]
fn what_a_command_changes_is_undone() {
    let w = world();
    for name in ["a.txt", "b.txt", "Alt/c.txt"] {
        w.put(name, name);
    }
    undoable(&w, [shell("Set-Content a.txt new; Rename-Item b.txt B2.txt; Remove-Item -Recurse Alt")]);
    assert_eq!(files(&w), ["B2.txt", "a.txt"]);
}

#[test]
fn a_commands_processes_end_with_it() {
    let w = world();
    let child = "import time; held = open('held', 'w'); time.sleep(600)";
    let code = format!(
        "import os, subprocess, sys, time\nsubprocess.Popen([sys.executable, '-c', {child:?}])\n\
         while not os.path.exists('held'): time.sleep(0.1)"
    );
    allowed(&w, [call("python", json!({ "code": code }))]);
    wait_until("the child has let go of its file", || std::fs::remove_file(w.folder.join("held")).is_ok());
}

#[test]
fn a_job_is_stopped_when_a_blocked_file_appears() {
    let w = world();
    w.snotra(&["block", "add", "--path", "*.pay"]).ok();
    let job =
        call("shell", json!({ "command": "Set-Content started x; Start-Sleep 600", "background": true }));
    let folder = w.folder.clone();
    let wait = Step::raw(move |http| {
        wait_until("the job runs", || folder.join("started").exists());
        std::fs::write(folder.join("a.pay"), "4711").unwrap();
        call("job", json!({ "id": 1, "wait": true })).answer(http);
    });
    let t = allowed(&w, [job, wait]);
    assert!(t.results[1].contains("sensitive or blocked file appeared"), "{:?}", t.results);
}

#[test]
fn the_stores_placeholder_is_no_python() {
    let mut w = world();
    let placeholder = w.put(w.home.join("WindowsApps/python.exe"), "");
    w.set_env("PATH", placeholder.parent().unwrap());
    assert!(!w.turn([]).play().offered().contains(&"python"));
    w.put(placeholder.with_file_name("pip.exe"), "");
    assert!(w.turn([]).play().offered().contains(&"python"));
}

#[test]
fn a_cmd_launcher_starts_an_mcp_server() {
    let mut w = world();
    let programs = w.home.join("my programs");
    w.put(programs.join("server.py"), MCP_SERVER);
    w.put(programs.join("launcher.cmd"), "@echo %1> \"%~dp0given.txt\"\r\n@python \"%~dp0server.py\" .\r\n");
    let path = format!("{};{}", programs.display(), w.env["PATH"].display());
    w.set_env("PATH", path);
    w.confirmed(&["mcp", "add", "notes", "--", "launcher", "this & that"]);
    assert_eq!(w.get(programs.join("given.txt")).unwrap(), "\"this & that\"\r\n");
    let t = allowed(&w, [call("mcp__notes__count", json!({}))]);
    assert!(t.events_of("card").iter().any(|card| card["title"] == "Start the MCP server “notes”"));
    assert!(t.results[0].contains("call 1"), "{:?}", t.results);
}

#[test]
fn a_key_may_be_longer_than_the_credential_store_takes() {
    let mut w = world();
    w.env.retain(|name, _| name != "SNOTRA_KEYS" && name != "SNOTRA_API_KEY");
    let (address, keys) = (w.model.base_url(), w.profile.join("keys.json"));
    w.snotra(&["model", "use", "compat/scripted", "--base-url", &address]).ok();
    for (length, is_split) in [(400, false), (3000, true), (40, false)] {
        let key = String::from_iter((0..length).map(|number| format!("{number:04}")))[..length].to_owned();
        w.snotra_reading(&format!("{key}\n"), &["key", "set", "--yes", "compat"]).ok();
        assert_eq!((w.profile_holds(&key), w.get(&keys).unwrap().contains("parts")), (false, is_split));
        let expected = format!("Bearer {key}");
        let check = Step::raw(move |http| {
            let word = if http.request.header("authorization") == Some(&expected) { "whole" } else { "cut" };
            say(word).answer(http);
        });
        assert!(Value::from(w.turn([check]).play().events).to_string().contains("whole"), "{length}");
    }
    w.snotra(&["key", "remove", "compat"]).ok();
}
