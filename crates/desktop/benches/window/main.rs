//! The window beside an empty Tauri window: its start, what it takes at rest, how fast it reacts under load, and
//! each tool through it.
//!
//! `cargo xtask bench window` runs it. The arguments `rest`, `reactions` and `tools` choose among its parts, and two
//! numbers replace the 2,000 messages and 100,000 files.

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
    let parts: [(&str, &dyn Fn()); 3] = [
        ("rest", &rest::measure),
        ("reactions", &|| reactions::measure(messages, files)),
        ("tools", &tools::measure),
    ];
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let runs_all = !parts.iter().any(|(name, _)| is_named(name));
    as_if_installed_together();
    for (name, measure) in parts {
        if runs_all || is_named(name) {
            measure();
        }
    }
}

/// The window has its documents parsed by the terminal program only if both files were last changed together.
#[cfg(target_os = "linux")]
fn as_if_installed_together() {
    for name in ["snotra", "snotra-desktop"] {
        let program = std::path::Path::new(desk::PROGRAM).with_file_name(name);
        std::fs::set_permissions(&program, program.metadata().unwrap().permissions()).unwrap();
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark runs on Linux only.");
}
