//! Snotra beside Codex and Gemini CLI, each with its sandbox on, against a model that answers at once.
//!
//! `SNOTRA_BENCH_PEERS` names a folder in which npm has installed the two; without it, Snotra runs alone.
//! A step lasts from the model's answer to the next request, and counts only if that request holds its result.
#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use testkit::{Exchange, Output, Server, Value, World, delta, json};

const STEPS: usize = 40;
const ROUNDS: usize = 5;
const ROWS: [&str; 5] = [
    "start to first request, ms",
    "file read, ms",
    "sandboxed command, ms",
    "peak memory, MiB",
    "first request, kB",
];

#[derive(Clone, Copy, PartialEq)]
enum Agent {
    Snotra,
    Codex,
    Gemini,
}

#[derive(Clone, Copy)]
enum Job {
    Read,
    Command,
}

/// One request, as the model saw it.
struct Seen {
    came: Instant,
    answered: Instant,
    body: String,
}

fn main() {
    let peers = std::env::var_os("SNOTRA_BENCH_PEERS").map(PathBuf::from);
    let mut columns = vec![("Snotra", measure(Agent::Snotra, Path::new("")))];
    if let Some(peers) = peers {
        columns.push(("Codex", measure(Agent::Codex, &peers)));
        columns.push(("Gemini CLI", measure(Agent::Gemini, &peers)));
    }
    println!("{:28}{}", "", String::from_iter(columns.iter().map(|(name, _)| format!("{name:>12}"))));
    for (row, name) in ROWS.iter().enumerate() {
        let figures = Vec::from_iter(columns.iter().map(|(_, figures)| figures[row]));
        let best = figures[1..].iter().copied().reduce(f64::min);
        let ratio = best.map(|best| format!("{:>10.1}x", best / figures[0])).unwrap_or_default();
        println!(
            "{name:28}{}{ratio}",
            String::from_iter(figures.iter().map(|figure| format!("{figure:12.1}")))
        );
    }
}

fn measure(agent: Agent, peers: &Path) -> [f64; 5] {
    let mut w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
    assert!(
        w.isolated || agent == Agent::Snotra,
        "other agents run only where they cannot reach the network"
    );
    (0..STEPS).for_each(|n| drop(w.put(format!("page{n}.txt"), format!("<{n}> was read\n"))));
    w.sh("git init -q");
    run(&mut w, agent, peers, Job::Read);
    let reads = Vec::from_iter((0..ROUNDS).map(|_| run(&mut w, agent, peers, Job::Read)));
    let commands = Vec::from_iter((0..ROUNDS).map(|_| run(&mut w, agent, peers, Job::Command)));
    let of = |runs: &[[f64; 4]], column: usize| median(runs.iter().map(|run| run[column]));
    [of(&reads, 0), of(&reads, 1), of(&commands, 1), of(&commands, 2), of(&reads, 3)]
}

/// One turn: the time to the first request, the median step, the peak memory and the first request's size.
fn run(w: &mut World, agent: Agent, peers: &Path, job: Job) -> [f64; 4] {
    let seen: Arc<Mutex<Vec<Seen>>> = Arc::default();
    let log = seen.clone();
    let server = Server::start(move |http| {
        let (came, mut log) = (Instant::now(), log.lock().unwrap());
        let body = String::from_utf8_lossy(&http.request.body).into_owned();
        if http.request.method != "POST" {
            return http.json(404, &json!({}));
        }
        // A request without tools asks for a title or the like.
        let step = Some(log.len()).filter(|_| body.contains("\"tools\""));
        log.extend(step.map(|_| Seen { came, answered: Instant::now(), body }));
        agent.answer(http, step.filter(|step| *step < STEPS).map(|step| (step, agent.call(job, step))));
    });
    let (memory, words) = (w.home.join("peak"), agent.set_up(w, peers, &server.url("")));
    let mut command = w.program("/usr/bin/time");
    command.args(["--format=%M", "--output"]).arg(&memory).args(words).stdout(Stdio::null());
    let started = Instant::now();
    let output = Output::of(&mut command);

    let seen = seen.lock().unwrap();
    let has_result =
        |step: usize| seen.get(step + 1).is_some_and(|next| next.body.contains(&format!("{step}> was")));
    assert!((0..STEPS).all(has_result), "a step gave no result: {}", output.stderr);
    let milliseconds = |from: Instant, to: Instant| (to - from).as_secs_f64() * 1000.0;
    [
        milliseconds(started, seen[0].came),
        median(seen.windows(2).map(|pair| milliseconds(pair[0].answered, pair[1].came))),
        w.get(memory).unwrap().trim().parse::<f64>().unwrap() / 1024.0,
        seen[0].body.len() as f64 / 1000.0,
    ]
}

impl Agent {
    /// Points the agent at the server, lets it work unasked in its sandbox, and returns its command line.
    fn set_up(self, w: &mut World, peers: &Path, url: &str) -> Vec<String> {
        w.put(w.home.with_file_name("temp").join("made"), "");
        w.set_env("TMPDIR", w.home.with_file_name("temp"));
        w.set_env("SHELL", "/bin/bash");
        let (program, arguments) = match self {
            Self::Snotra => {
                (w.binary.clone(), format!("run --mode auto --model compat/m --base-url {url}/v1"))
            }
            Self::Codex => {
                let provider = format!("name = 'local'\nbase_url = '{url}/v1'\nwire_api = 'responses'");
                let settings = "model = 'gpt-5.5'\nmodel_provider = 'local'\napproval_policy = 'never'\n\
                                check_for_update_on_startup = false\nanalytics.enabled = false";
                w.put(
                    w.home.join(".codex/config.toml"),
                    format!("{settings}\n[model_providers.local]\n{provider}\n"),
                );
                // The program itself, without the Node script that starts it.
                let program =
                    w.sh(&format!("ls {}/node_modules/@openai/codex-*/vendor/*/bin/codex", peers.display()));
                (program.into(), "exec --sandbox workspace-write".into())
            }
            Self::Gemini => {
                let settings = json!({
                    "security": { "toolSandboxing": true, "auth": { "selectedType": "gemini-api-key" } },
                    "model": { "disableLoopDetection": true },
                    "privacy": { "usageStatisticsEnabled": false },
                    "general": { "enableAutoUpdate": false },
                });
                w.put(w.home.join(".gemini/settings.json"), settings.to_string());
                w.set_env("GOOGLE_GEMINI_BASE_URL", url);
                w.set_env("GEMINI_API_KEY", "none");
                let arguments = "--skip-trust --model gemini-2.5-pro --allowed-tools run_shell_command --approval-mode auto_edit --prompt";
                (peers.join("node_modules/.bin/gemini"), arguments.into())
            }
        };
        [program.display().to_string()]
            .into_iter()
            .chain(arguments.split(' ').chain(["Go."]).map(String::from))
            .collect()
    }

    fn call(self, job: Job, step: usize) -> (&'static str, Value) {
        let (file, line) = (format!("page{step}.txt"), format!("printf '<%s> was printed' {step}"));
        match (self, job) {
            (Self::Snotra, Job::Read) => ("read_file", json!({ "path": file })),
            (Self::Snotra, Job::Command) => ("shell", json!({ "command": line })),
            (Self::Codex, Job::Read) => ("exec_command", json!({ "cmd": format!("cat {file}") })),
            (Self::Codex, Job::Command) => ("exec_command", json!({ "cmd": line })),
            (Self::Gemini, Job::Read) => ("read_file", json!({ "file_path": file })),
            (Self::Gemini, Job::Command) => ("run_shell_command", json!({ "command": line })),
        }
    }

    /// Answers in the agent's own wire format, with a call or else with the end of the turn.
    fn answer(self, http: &mut Exchange, call: Option<(usize, (&str, Value))>) {
        let id = format!("call-{}", call.as_ref().map_or(STEPS, |(step, _)| *step));
        match (self, call.map(|(_, call)| call)) {
            (Self::Snotra, None) => http.stream(&[json!({ "content": "Done." })], Some("stop")),
            (Self::Snotra, Some((tool, arguments))) => {
                http.stream(
                    &[delta(tool, &arguments.to_string(), json!({ "index": 0, "id": id }))],
                    Some("tool_calls"),
                );
            }
            (Self::Codex, call) => {
                let item = call.map_or(
                    json!({ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": "Done." }] }),
                    |(tool, arguments)| json!({ "type": "function_call", "call_id": id, "name": tool, "arguments": arguments.to_string() }),
                );
                let phase = |name: &str| json!({ "type": name, "response": { "id": id } });
                http.events(&[
                    phase("response.created"),
                    json!({ "type": "response.output_item.done", "item": item }),
                    phase("response.completed"),
                ]);
            }
            (Self::Gemini, call) => {
                let part = call.map_or(
                    json!({ "text": "Done." }),
                    |(tool, arguments)| json!({ "functionCall": { "name": tool, "args": arguments } }),
                );
                http.events(&[json!({ "candidates": [{ "finishReason": "STOP", "content": { "role": "model", "parts": [part] } }] })]);
            }
        }
    }
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
