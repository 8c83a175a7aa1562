//! What the index and the journal cost in a large folder, beside `git status` and `rg`.
//!
//! `cargo bench -p snotra-journal [-- FILES…]`; the default is 100,000 and then a million files of 4 kB.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use index::Index;
use journal::{Call, CallKind, Direction, Journal, Limits, Revert};
use policy::{Permissions, Places, Rules, Trust};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let sizes = Vec::from_iter(std::env::args().filter_map(|argument| argument.parse().ok()));
    (if sizes.is_empty() { vec![100_000, 1_000_000] } else { sizes }).into_iter().try_for_each(measure)
}

fn measure(files: usize) -> Result<()> {
    let base = tempfile::tempdir()?;
    let (folder, profile) = (base.path().canonicalize()?.join("folder"), base.path().join("profile"));
    fill(&folder, files)?;
    let run = |line: &str| -> Result<()> {
        let status =
            Command::new("sh").args(["-c", line]).current_dir(&folder).stdout(Stdio::null()).status()?;
        if status.success() { Ok(()) } else { Err(format!("`{line}` failed: {status}").into()) }
    };
    // The files are committed without their content, which `git status` does not read.
    run("git init -q && git ls-files -oz | git update-index --add --info-only -z --stdin")?;
    let commit = "git -c user.name=B -c user.email=b@example.invalid commit-tree -m all";
    run(&format!("git update-ref HEAD $({commit} $(git write-tree --missing-ok)) && sync"))?;
    let git = median(5, |_| timed(|| run("git status")))?;
    let rg = median(3, |_| timed(|| run("rg -l 'line 7 of 7$' .")))?;
    println!("{files} files: git status {git:.0?}, rg {rg:.0?}");
    let show = |what: &str, time: Duration, beside: Duration, name: &str| {
        println!("{what:<42}{time:>10.2?}  {:.4}x {name}", time.as_secs_f64() / beside.as_secs_f64());
    };

    let places = Places { folder: folder.clone(), home: "/home/nobody".into(), profile: profile.clone() };
    let rules = Rules::new(&Permissions::default(), places, Trust::Signed)?;
    let open = || Journal::new(Index::new(&folder, &[]), &profile, Limits::default());
    let idle = |journal: &Journal| record(journal, &rules, &[], || Ok(()));

    let journal = open();
    show("first command (target 5x)", idle(&journal)?, rg, "rg");
    show("command that changes nothing (target 0.1x)", median(201, |_| idle(&journal))?, git, "git status");
    let file = "0/0/0.txt";
    let write = |n: usize| fs::write(folder.join(file), n.to_string());
    let time = median(201, |n| record(&journal, &rules, &[], || write(n)))?;
    show("command that changes a file (target 0.1x)", time, git, "git status");
    show("file tool", median(201, |n| record(&journal, &rules, &[file], || write(n)))?, git, "git status");
    let time = record(&journal, &rules, &[], || fs::remove_dir_all(folder.join("0")))?;
    show("command that deletes 1,000 files", time, git, "git status");
    let time = timed(|| Ok(journal.revert(&Revert::last(Direction::Undo), &rules)?))?;
    show("its undo", time, git, "git status");
    let time = median(5, |_| timed(|| Ok(journal.index().find("7/19txt", 20, |_, _| true))))?;
    show("fuzzy search for a path", time, git, "git status");
    if let Some(peak) = fs::read_to_string("/proc/self/status")
        .unwrap_or_default()
        .lines()
        .find_map(|l| l.strip_prefix("VmHWM:"))
    {
        println!("peak memory (target 1 kB a file): {}", peak.trim());
    }
    drop(journal);
    let journal = open();
    show("first command after a restart", idle(&journal)?, rg, "rg");
    Ok(())
}

fn fill(folder: &Path, files: usize) -> Result<()> {
    for file in 0..files {
        let directory = folder.join(format!("{}/{}", file / 1000, file / 20 % 50));
        if file % 20 == 0 {
            fs::create_dir_all(&directory)?;
        }
        let line = format!("line {} of {file}\n", file % 1000);
        fs::write(directory.join(format!("{}.txt", file % 20)), line.repeat(4000 / line.len()))?;
    }
    Ok(())
}

/// What recording adds to `work`: as a file tool if it names `paths`, and else as a command.
fn record(
    journal: &Journal,
    rules: &Rules,
    paths: &[&str],
    work: impl FnOnce() -> std::io::Result<()>,
) -> Result<Duration> {
    let kind = if paths.is_empty() { CallKind::Command } else { CallKind::FileTool };
    let paths = paths.iter().map(Into::into).collect();
    let start = Instant::now();
    let recording = journal.begin(
        Call {
            chat: "chat".into(),
            turn: "turn".into(),
            id: "call".into(),
            kind,
            paths,
            writes_outside: false,
        },
        rules,
    )?;
    if kind == CallKind::Command {
        // The sandbox asks for this before each command.
        journal.index().protected(rules)?;
    }
    let working = timed(|| Ok(work()?))?;
    recording.finish(rules)?;
    Ok(start.elapsed() - working)
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    std::hint::black_box(work()?);
    Ok(start.elapsed())
}

fn median(runs: usize, time: impl FnMut(usize) -> Result<Duration>) -> Result<Duration> {
    let mut times = (0..runs).map(time).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2])
}
