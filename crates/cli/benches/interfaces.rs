//! Each tool through each interface of the terminal program, in a small folder and in a large, real one.
//!
//! The large folder is a copy of `SNOTRA_BENCH_FOLDER`, or else of the crate sources that cargo has unpacked.
//! A step lasts from the model's answer to the next request, so it includes drawing, the gate and the journal.
#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use testkit::*;

const REPEATS: usize = 15;
/// A tool's call, for the nth time.
type Call = fn(usize) -> Step;
/// Plays the model's script through one interface.
type Interface = fn(&World, &[&str]);

const TOOLS: [(&str, Call); 8] = [
    ("write_file", |n| write(format!("bench/{n}.txt"), &"a line of text\n".repeat(200))),
    ("read_file", |n| read(format!("bench/{n}.txt"))),
    ("edit_file", |n| edit(format!("bench/{n}.txt"), &"a line of text\n".repeat(200), "one line\n")),
    ("list", |_| call("list", json!({}))),
    ("search", |n| call("search", json!({ "pattern": format!("fn nowhere_{n}\\b") }))),
    ("shell", |n| shell(format!("echo more >> bench/{n}.txt"))),
    ("move_file", |n| {
        call("move_file", json!({ "from": format!("bench/{n}.txt"), "to": format!("bench/{n}.md") }))
    }),
    ("delete_file", |n| call("delete_file", json!({ "path": format!("bench/{n}.md") }))),
];
const INTERFACES: [(&str, Interface); 3] = [("terminal", terminal), ("JSON", json_run), ("ACP", editor)];

fn main() {
    let cargo_home = std::env::var_os("CARGO_HOME")
        .map_or_else(|| std::env::home_dir().unwrap().join(".cargo"), PathBuf::from);
    let sources =
        std::env::var_os("SNOTRA_BENCH_FOLDER").map_or(cargo_home.join("registry/src"), PathBuf::from);
    for sources in [None, Some(sources)] {
        let w = World::new(env!("CARGO_BIN_EXE_snotra"));
        sources.inspect(|sources| copy_into(&w, sources));
        w.put(w.profile.join("settings.toml"), "step_limit = 0");
        w.confirmed(&["permissions", "mode", "auto"]);
        println!(
            "\nA folder of {} files, {}; milliseconds",
            w.sh("find . -type f | wc -l"),
            w.sh("du -sh | cut -f1")
        );
        let started = Instant::now();
        w.turn([shell("true")]).play();
        println!("The first command, which waits for the journal: {:.0?}", started.elapsed());
        println!(
            "{:10}{:>8}{}{:>8}",
            "",
            "start",
            String::from_iter(TOOLS.map(|(tool, _)| format!("{tool:>12}"))),
            "undo"
        );
        for (name, interface) in INTERFACES {
            let (start, steps) = measure(&w, interface);
            w.turn([shell("echo more >> undone.txt")]).play();
            let undoing = Instant::now();
            w.snotra(&["undo"]).ok();
            let steps = String::from_iter(steps.iter().map(|step| format!("{:12.1}", milliseconds(*step))));
            println!("{name:10}{:8.1}{steps}{:8.0}", milliseconds(start), milliseconds(undoing.elapsed()));
        }
    }
}

fn copy_into(w: &World, sources: &Path) {
    let owner = w.sh("echo $(id -u):$(id -g)");
    let script = r#"cp -r "$0"/. "$1" && chown -R "$2" "$1" && sync"#;
    assert!(as_starter(|| Command::new("sh")
        .args(["-c", script])
        .args([sources, &w.folder])
        .arg(owner)
        .status()
        .unwrap()
        .success()));
}

/// The time to the first request, and the median step of each tool.
fn measure(w: &World, interface: Interface) -> (Duration, Vec<Duration>) {
    let times = Arc::new(Mutex::new(Vec::new()));
    let calls = TOOLS.iter().flat_map(|(_, call)| (0..REPEATS).map(call));
    w.model.play(calls.chain([say("That was all.")]).map(|step| {
        let times = times.clone();
        Step::raw(move |http| {
            let came = Instant::now();
            step.answer(http);
            times.lock().unwrap().push((came, Instant::now()));
        })
    }));
    let started = Instant::now();
    interface(w, &["--model", "compat/scripted", "--base-url", &w.model.base_url()]);
    assert_eq!(w.sh("ls bench"), "", "a step has failed");
    let times = times.lock().unwrap();
    let mut steps = Vec::from_iter(times.windows(2).map(|pair| pair[1].0 - pair[0].1));
    let medians = steps.chunks_mut(REPEATS).map(|steps| *steps.select_nth_unstable(REPEATS / 2).1);
    (times[0].0 - started, medians.collect())
}

fn terminal(w: &World, options: &[&str]) {
    let terminal = w.terminal(options);
    wait_until("it reads keys", || terminal.raw().contains("Ask anything"));
    terminal.press("Go.\r");
    wait_until("the turn ends", || w.model.asked() > TOOLS.len() * REPEATS);
    terminal.wait_for("That was all.");
}

fn json_run(w: &World, options: &[&str]) {
    w.snotra(&[&["run", "--json"], options, &["Go."]].concat()).ok();
}

fn editor(w: &World, options: &[&str]) {
    let mut child = w.command(&[&["acp"], options].concat()).stdin(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut request = |method: &str, params: Value| {
        writeln!(input, "{}", json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params }))
            .unwrap();
        let mut messages = lines.by_ref().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        messages.find(|message| message["id"] == method).unwrap()["result"].take()
    };
    request("initialize", json!({ "protocolVersion": 1 }));
    let session = request("session/new", json!({ "cwd": w.folder, "mcpServers": [] }));
    request(
        "session/prompt",
        json!({ "sessionId": session["sessionId"], "prompt": [{ "type": "text", "text": "Go." }] }),
    );
    drop(input);
    child.wait().unwrap();
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
