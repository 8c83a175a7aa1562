//! What the sandbox adds to a command, with no hidden files and with many.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use sandbox::{Command, Exit, NetworkPolicy, Sandbox, Streams, User, View};

const RUNS: usize = 41;

struct Closed;

impl NetworkPolicy for Closed {
    fn admit(&self, _: policy::Endpoint) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async { Err("no network".into()) })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    sandbox::run_helper_if_asked();
    let scratch = tempfile::tempdir()?;
    let root = scratch.path().canonicalize()?;
    let folder = root.join("folder");
    fs::create_dir(&folder)?;
    std::process::Command::new("git").args(["init", "-q"]).current_dir(&folder).status()?;

    let started = Instant::now();
    let sandbox = Sandbox::open(&folder, &root.join("store"), User::current(|_, _| false)?)?;
    println!("back end: {:?}", sandbox.diagnosis().backend);
    println!("{:48}{:7.1} ms", "self-test and toolchains, once", millis(started.elapsed()));

    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        report("bash alone", async || {
            assert!(
                tokio::process::Command::new("bash")
                    .args(["-c", ":"])
                    .status()
                    .await
                    .is_ok_and(|exit| exit.success())
            );
        })
        .await;
        for (files, folders) in [(0, 1), (200, 20), (2000, 20), (2000, 2000)] {
            let view = View { sensitive: secrets(&folder, files, folders)?, ..View::default() };
            report(&format!("sandboxed, {files} hidden files in {folders} folders"), async || {
                let prepared = sandbox.prepare(view.clone()).expect("the view is valid");
                let process = prepared
                    .start(Command::new("bash", ["-c", ":"], Streams::Merged), Arc::new(Closed))
                    .await;
                assert_eq!(process.expect("bash starts").wait().await, Exit::Code(0));
            })
            .await;
        }
        Ok(())
    })
}

fn secrets(folder: &Path, files: usize, folders: usize) -> std::io::Result<Vec<std::path::PathBuf>> {
    let make = |number| {
        let parent = folder.join(format!("service-{}", number % folders));
        let file = parent.join(format!(".env.{number}"));
        fs::create_dir_all(parent).and_then(|()| fs::write(&file, "A=1\n")).map(|()| file)
    };
    (0..files).map(make).collect()
}

async fn report(what: &str, run: impl AsyncFn()) {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let started = Instant::now();
        run().await;
        times.push(started.elapsed());
    }
    times.sort();
    println!("{what:48}{:7.1} ms median,{:7.1} ms least", millis(times[RUNS / 2]), millis(times[0]));
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
