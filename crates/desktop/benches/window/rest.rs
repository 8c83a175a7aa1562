//! The start, and memory and CPU at rest and while the model works.

use std::path::Path;
use std::time::Duration;
use std::{env, fs, thread};

use testkit::{Step, World, json, say, wait_until};

use crate::desk::{Desk, Page, Screen, trickle, world};
use crate::empty;

const STARTS: usize = 7;
const SETTLING: Duration = Duration::from_secs(12);
const IDLE: Duration = Duration::from_secs(10);

/// Prints the figures for both windows.
pub fn measure() {
    let mut world = world();
    let screen = Screen::start(&mut world);
    // The world's user may not be able to reach the checkout.
    let (own, bare) = (env::current_exe().unwrap(), world.home.join("empty-window"));
    testkit::as_starter(|| fs::copy(own, &bare)).unwrap();
    let folder = world.folder.to_str().unwrap();

    let (mut empty_starts, mut starts) = (Vec::new(), Vec::new());
    for _ in 0..STARTS {
        empty_starts.push(start(&world, &bare, empty::FLAG));
        starts.push(start(&world, &world.binary, folder));
    }
    let (empty_start, start) = (median(empty_starts), median(starts));
    println!("start: {start:.0} ms; an empty window {empty_start:.0} ms; ratio {:.2}", start / empty_start);

    load("an empty window", &Page::open(&world, &bare, &[empty::FLAG]));
    drop(screen);
    let desk = Desk::open(world);
    desk.send("Hello", [say("Some **text**, and `code`:\n\n```rust\nfn main() {}\n```")]);
    desk.see_answer("fn main");
    load("a chat at rest, with the caret in the composer", &desk);

    let slow = Step::raw(|http| {
        thread::sleep(SETTLING + IDLE + Duration::from_secs(2));
        trickle(http, "Some more words of an answer.\n\n".split_inclusive(' ').cycle().take(3000));
    });
    desk.send("Take your time", [slow]);
    load("waiting for the model", &desk);
    load("an answer streaming at 100 words a second", &desk);
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Milliseconds from the start of the process to the page's first frame with its content.
fn start(world: &World, program: &Path, argument: &str) -> f64 {
    let line = r#"date +%s%3N > ~/began; exec "$0" "$1""#;
    let page = Page::open(world, Path::new("/bin/sh"), &["-c", line, program.to_str().unwrap(), argument]);
    // Asking earlier would slow the start down.
    thread::sleep(Duration::from_secs(2));
    let usable = || {
        let mark = "return performance.timeOrigin + performance.getEntriesByName('usable')[0]?.startTime";
        page.run(mark, json!([])).as_f64()
    };
    wait_until("the page is usable", || usable().is_some());
    usable().unwrap() - world.get(world.home.join("began")).unwrap().trim().parse::<f64>().unwrap()
}

/// Prints the memory and the share of one core that a window takes once it has settled.
fn load(what: &str, page: &Page) {
    thread::sleep(SETTLING);
    let processes = descendants(page.driver_process());
    let sum = |of: fn(u32) -> Option<f64>| processes.iter().filter_map(|process| of(*process)).sum::<f64>();
    let before = sum(cpu_seconds);
    thread::sleep(IDLE);
    // A thread that has ended takes its time with it.
    let share = (sum(cpu_seconds) - before).max(0.0) / IDLE.as_secs_f64() * 100.0;
    println!("{what}: {:.0} MiB (PSS, {} processes), {share:.2} % CPU", sum(mebibytes), processes.len());
}

fn descendants(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        String::from_iter(threads.filter_map(|task| fs::read_to_string(task.path().join("children")).ok()));
    let children = lists.split_whitespace().filter_map(|child| child.parse().ok());
    children.flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}

fn mebibytes(process: u32) -> Option<f64> {
    let rollup = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
    let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn cpu_seconds(process: u32) -> Option<f64> {
    let nanoseconds = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    Some(
        fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten().filter_map(nanoseconds).sum::<f64>()
            / 1e9,
    )
}
