//! Runs the tests on Windows or under Wine, but for those that `xtask/windows-skips.txt` names.

use std::collections::BTreeMap;
use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::shell::{Outcome, Run};

const SKIPS: &str = include_str!("../windows-skips.txt");
/// Starts the reasons that do not hold on Windows itself.
const ONLY_WINE: &str = "Wine ";
/// Has this program stand in as cargo's runner, which only names each test program.
pub const NAME_FLAG: &str = "--name-test-program";
/// So many names fit on a command line.
const AT_ONCE: usize = 150;

/// A program with tests.
pub struct Program {
    /// Its crate's directory, in which it starts.
    pub directory: PathBuf,
    pub path: PathBuf,
}

pub fn print_program(path: &str) -> Outcome {
    println!("{}\t{path}", env::current_dir()?.display());
    Ok(())
}

/// Builds the programs of this `cargo test`.
pub fn build(mut cargo_test: Command) -> Outcome<Vec<Program>> {
    let runner = format!("target.'cfg(windows)'.runner = [{:?}, {NAME_FLAG:?}]", env::current_exe()?);
    let named = cargo_test.args(["--config", &runner]).stderr(Stdio::inherit()).read()?;
    let pairs = named.lines().filter_map(|line| line.split_once('\t'));
    Ok(pairs.map(|(directory, path)| Program { directory: directory.into(), path: path.into() }).collect())
}

/// Runs the tests whose names hold one of the `words`, skipped or not. Without words it runs all that are not
/// skipped. `start` makes the command for a program.
pub fn run(programs: &[Program], words: &[String], start: impl Fn(&Program) -> Command) -> Outcome {
    let mut unused_skips = Vec::from_iter(skips());
    let (mut passed, mut skipped, mut failures) = (0, BTreeMap::<&str, usize>::new(), Vec::new());
    for program in programs {
        let package = program.directory.file_name().unwrap_or_default().to_string_lossy();
        let (listed, mut wanted) = (start(program).arg("--list").read()?, Vec::new());
        let all = Vec::from_iter(listed.lines().filter_map(|line| line.strip_suffix(": test")));
        for &test in &all {
            let name = format!("{package} {test}");
            unused_skips.retain(|(pattern, _)| !matches(pattern, &name));
            match skips().find(|(pattern, _)| words.is_empty() && matches(pattern, &name)) {
                Some((_, reason)) => *skipped.entry(reason).or_default() += 1,
                None if words.is_empty() || words.iter().any(|word| name.contains(word)) => wanted.push(test),
                None => {}
            }
        }
        for (filters, count) in selections(&all, &wanted) {
            let (counts, is_success) = run_some(start(program).arg("--exact").args(filters))?;
            passed += counts.passed;
            *skipped.entry("Marked as ignored").or_default() += counts.ignored;
            if !is_success || counts.passed + counts.ignored != count {
                failures.push(program.path.as_path());
            }
        }
    }
    println!("\n{passed} tests passed, and {} were skipped:", skipped.values().sum::<usize>());
    skipped.iter().for_each(|(reason, count)| println!("{count:>6}  {reason}"));
    if let Some(program) = failures.first().copied().map(Path::display) {
        return Err(format!("tests failed, the first of them in {program}").into());
    }
    match unused_skips.first() {
        Some((pattern, _)) => Err(format!("xtask/windows-skips.txt names no test with `{pattern}`").into()),
        None => Ok(()),
    }
}

/// The arguments of each run that it takes to run the `wanted` tests, and how many tests it has. A program with a
/// `main` of its own takes only one name to run, but any number to skip.
fn selections<'a>(all: &[&'a str], wanted: &[&'a str]) -> Vec<(Vec<&'a str>, usize)> {
    if wanted.is_empty() || all.len() - wanted.len() > AT_ONCE {
        return wanted.chunks(AT_ONCE).map(|tests| (tests.to_vec(), tests.len())).collect();
    }
    let others = all.iter().filter(|test| !wanted.contains(test));
    vec![(others.flat_map(|test| ["--skip", test]).collect(), wanted.len())]
}

#[derive(Default)]
struct Counts {
    passed: usize,
    ignored: usize,
}

/// Passes the output on, and reads its last line: `test result: ok. 5 passed; 0 failed; 1 ignored; …`.
fn run_some(command: &mut Command) -> Outcome<(Counts, bool)> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let mut counts = Counts::default();
    for line in BufReader::new(child.stdout.take().ok_or("no output")?).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        println!("{line}");
        if line.starts_with("test result: ") {
            let count = |word| line.split(word).next()?.rsplit(' ').next()?.parse().ok();
            counts =
                Counts { passed: count(" passed").unwrap_or(0), ignored: count(" ignored").unwrap_or(0) };
        }
    }
    Ok((counts, child.wait()?.success()))
}

/// Each pattern that holds on this system, with its reason.
fn skips() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut reason = "";
    SKIPS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(move |line| {
        let Some(pattern) = line.strip_prefix("    ") else {
            reason = line;
            return None;
        };
        (!cfg!(windows) || !reason.starts_with(ONLY_WINE)).then_some((pattern, reason))
    })
}

fn matches(pattern: &str, name: &str) -> bool {
    name == pattern || (pattern.ends_with("::") && name.starts_with(pattern))
}
