//! Commands and their sandbox.
#![cfg(target_os = "linux")]

mod fallback;
mod git;
mod grants;
mod hints;
mod jobs;
mod limits;
mod looking;
mod network;
mod private;
mod processes;
mod real_work;
mod toolchains;
mod view;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use testkit::{Step, Value, World, call, json, shell};

const SECRET: &str = "walnut-heron-5512";

/// A `shell` call with further arguments.
fn shell_with(command: &str, mut more: Value) -> Step {
    more["command"] = json!(command);
    call("shell", more)
}

/// What the model gets for one command in Auto, which must raise no card.
#[track_caller]
fn run(world: &World, command: &str) -> String {
    let mut turn = world.turn([shell(command)]).auto().play();
    assert_eq!(turn.asked(), [0], "{:#?}", turn.cards);
    turn.results.remove(0)
}

#[track_caller]
fn assert_holds(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

fn put_program(world: &World, path: impl AsRef<Path>, content: &str) -> PathBuf {
    let path = world.put(path, content);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

fn put_on_path(world: &mut World, folder: &Path) {
    let path = format!("{}:{}", folder.display(), world.env["PATH"].display());
    world.set_env("PATH", path);
}

/// Starts Snotra under bubblewrap with these options, to give it another system than this one.
fn launch_with(world: &mut World, options: &[&str]) {
    let words = [&["bwrap", "--dev-bind", "/", "/", "--die-with-parent"], options, &["--"]].concat();
    world.launcher = words.into_iter().map(String::from).collect();
}

/// Makes names that look public lead to the world's loopback.
fn resolve_here(world: &mut World, names: &str) {
    let hosts = world.put(world.home.join("hosts"), format!("127.0.0.1 localhost {names}\n"));
    launch_with(world, &["--ro-bind", hosts.to_str().unwrap(), "/etc/hosts"]);
}

/// Whether any process runs in the world's folder under this name, as `exec -a` gives it.
fn is_running(world: &World, name: &str) -> bool {
    let name = format!("{}\0", process_name(world, name));
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    processes.any(|entry| {
        fs::read(entry.path().join("cmdline")).is_ok_and(|line| line.starts_with(name.as_bytes()))
    })
}

/// A command that sleeps for long, under a name that [`is_running`] finds.
fn sleeper(world: &World, name: &str) -> String {
    format!("bash -c 'exec -a {} sleep 100'", process_name(world, name))
}

fn process_name(world: &World, name: &str) -> String {
    world.folder.join(name).display().to_string()
}
