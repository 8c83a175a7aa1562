//! Commands and undo in the real binary, beside the same work without Snotra.
#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]

use std::time::{Duration, Instant};

use testkit::{Input, Value, World, shell};

const RUNS: usize = 3;
const BULK: [&str; 3] = ["tar xf all.tar", "find tree -type f -exec sed -i s/line/row/ {} +", "rm -r tree"];

fn main() {
    for (files, width, size) in [(100_000, 25, 4_000), (60_000, 60, 200)] {
        let w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
        fill(&w, files, width, size);
        for _ in 0..RUNS {
            w.sh(&format!("rm -rf {:?}; sync", w.profile.join("journal")));
            let rg = timed(|| w.sh("rg -c nowhere .; true"));
            let steps = time_steps(&w, &["true", "touch new; rm new"]);
            show(&format!("first command in {files} files of {size} bytes"), steps[0], rg);
            show("  the first change after it", steps[1], rg);
        }
    }

    let w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
    fill(&w, 10_000, 25, 2_000);
    w.sh("tar cf all.tar tree; rm -r tree");
    for _ in 0..RUNS {
        w.sh(&format!("rm -rf {:?}; sync", w.profile.join("journal")));
        let plain = BULK.map(|line| timed(|| w.sh(line)));
        w.sh("sync");
        // Each in a turn of its own, so that it meets the user's files and not the turn's.
        for (line, plain) in BULK.into_iter().zip(plain) {
            show(&format!("10,000 files: {line}"), time_steps(&w, &["touch new; rm new", line])[1], plain);
        }
    }

    fill(&w, 50_000, 25, 2_000);
    for _ in 0..RUNS {
        let copy = timed(|| w.sh("cp -a tree ../copy"));
        w.sh("rm -r ../copy; sync");
        time_steps(&w, &["rm -r tree"]);
        w.sh("sync");
        show("undo of 50,000 deletions, beside cp -a", timed(|| w.snotra(&["undo"]).ok()), copy);
    }
}

fn fill(w: &World, files: usize, width: usize, size: usize) {
    for number in 0..files {
        let line = format!("line of file {number}\n");
        w.put(
            format!("tree/{}/{}/{number}.txt", number / width / 80, number / width),
            line.repeat(size / line.len()),
        );
    }
    w.sh("sync");
}

/// Each command's time from the end of the step before, or from the program's start.
fn time_steps(w: &World, lines: &[&str]) -> Vec<Duration> {
    let (mut start, mut times) = (Instant::now(), Vec::new());
    let clock = |event: &Value, _: &Input| {
        if event["type"] == "step_finished" {
            assert_eq!(event["end"], "done", "{event}");
            times.push(std::mem::replace(&mut start, Instant::now()).elapsed());
        }
    };
    w.turn(lines.iter().map(shell)).auto().on_event(clock).play();
    times
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn show(what: &str, ours: Duration, theirs: Duration) {
    println!("{what:<64}{ours:>9.1?}{theirs:>9.1?}{:>7.2}x", ours.div_duration_f64(theirs));
}
