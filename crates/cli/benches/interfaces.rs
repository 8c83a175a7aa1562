//! Each tool through each interface of the terminal program, in a small folder and in a large, real one.
#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use testkit::workload::{self, LAST_WORDS, Workload};
use testkit::{Value, World, json};

/// Plays the model's script, and returns how long undoing it takes.
type Interface = fn(&World) -> Duration;

const INTERFACES: [(&str, Interface); 3] = [("terminal", terminal), ("JSON", json_run), ("ACP", editor)];

fn main() {
    for sources in workload::folders() {
        let mut w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
        let workload = Workload::prepare(&mut w, sources.as_deref());
        workload::print(&INTERFACES.map(|(name, interface)| (name, workload.time(&w, || interface(&w)))));
    }
}

fn terminal(w: &World) -> Duration {
    let terminal = w.terminal(&[]);
    let shown = |text| {
        while !terminal.last_wrote(text) {
            thread::sleep(Duration::from_micros(200));
        }
    };
    shown("Ask anything");
    terminal.press("Go.\r");
    workload::wait_for_last_step(w);
    shown(LAST_WORDS);
    shown("/diff  /undo");
    timed(|| {
        terminal.press("/undo\r");
        shown("Undid turn");
    })
}

fn json_run(w: &World) -> Duration {
    w.snotra(&["run", "--json", "Go."]).ok();
    timed(|| assert!(w.command(&["undo", "--json"]).output().unwrap().status.success()))
}

fn editor(w: &World) -> Duration {
    let mut child = w.command(&["acp"]).stdin(Stdio::piped()).spawn().unwrap();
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
    let mut send = |text: &str| {
        let prompt = json!([{ "type": "text", "text": text }]);
        request("session/prompt", json!({ "sessionId": session["sessionId"], "prompt": prompt }));
    };
    send("Go.");
    let undo = timed(|| send("/undo"));
    drop(input);
    child.wait().unwrap();
    undo
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
