//! `search` in the real binary, beside ripgrep: in 100,000 generated files of 4 kB, and in real sources.
#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use testkit::{Input, Value, World, call, json, shell, workload};

const PATTERNS: [&str; 4] = ["nowhere_to_be_found", "item_4711\\b", "(?i)\\w+_total_77\\d\\b", "return"];
const RUNS: usize = 5;

fn main() {
    let ripgrep =
        String::from_utf8(Command::new("rg").arg("--version").output().expect("needs ripgrep").stdout)
            .unwrap();
    println!("beside {}", ripgrep.lines().next().unwrap());
    for sources in workload::folders() {
        let w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
        match sources {
            Some(sources) => workload::copy_into(&w, &sources.join(".")),
            None => (0..100_000)
                .for_each(|n| drop(w.put(format!("d{}/d{}/f{n}.rs", n / 2000, n / 25 % 80), source(n)))),
        }
        println!("{} files", w.sh("sync; find . -type f | wc -l"));
        for pattern in PATTERNS {
            let runs: Vec<_> = (0..RUNS).map(|_| (search(&w, pattern), rg(&w, pattern))).collect();
            let (ours, theirs) = runs.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
            println!("  {pattern}: {ours:.2?}, rg {theirs:.2?}, ratio {:.2}", ours.div_duration_f64(theirs));
        }
    }
}

/// About 4 kB that look like code.
fn source(file: usize) -> String {
    let function = |n| {
        format!(
            "/// Adds up item_{n}.\npub fn sum_total_{n}(items: &[u32]) -> u32 {{\n    return items.iter().sum();\n}}\n"
        )
    };
    (0..38).map(|n| function(file + n)).collect()
}

/// From the step before to the result, so with planning, the gate and screening. That step is a command,
/// which waits until the index and the journal know the folder and no longer compete for the processor.
fn search(w: &World, pattern: &str) -> Duration {
    let (mut start, mut took) = (Instant::now(), Duration::MAX);
    let clock = |event: &Value, _: &Input| {
        if event["type"] == "step_finished" {
            took = std::mem::replace(&mut start, Instant::now()).elapsed();
        }
    };
    let turn =
        w.turn([shell("true"), call("search", json!({ "pattern": pattern }))]).auto().on_event(clock).play();
    assert_eq!(turn.events_of("step_finished")[1]["end"], "done");
    took
}

/// With the same reach as `search`. Its output goes to a pipe: into `/dev/null` it would stop at the first match.
fn rg(w: &World, pattern: &str) -> Duration {
    let mut command = w.program("rg");
    command.args(["--line-number", "--hidden", "--no-require-git", "--glob=!.git", pattern, "."]);
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
    child.wait().unwrap();
    start.elapsed()
}
