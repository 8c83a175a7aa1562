//! The window beside an empty Tauri window: its start, what it takes at rest, how fast it reacts under load, and
//! each tool through it.
//!
//! `cargo xtask bench window` runs it. Two numbers as arguments replace the 2,000 messages and 100,000 files.

#[cfg(target_os = "linux")]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/window/desk/mod.rs"]
mod desk;
#[cfg(target_os = "linux")]
mod empty;
#[cfg(target_os = "linux")]
mod reactions;
#[cfg(target_os = "linux")]
mod rest;
#[cfg(target_os = "linux")]
mod tools;

#[cfg(target_os = "linux")]
fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    if arguments == [empty::FLAG] {
        return empty::show();
    }
    let mut sizes = arguments.iter().filter_map(|argument| argument.parse().ok());
    let (messages, files) = (sizes.next().unwrap_or(2_000), sizes.next().unwrap_or(100_000));
    rest::measure();
    reactions::measure(messages, files);
    tools::measure();
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark runs on Linux only.");
}
