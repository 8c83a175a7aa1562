//! Starting helpers, one of them ahead of time.
//!
//! Loading the program takes longer than parsing a letter. So a *spare* helper, which has seen no input yet, waits
//! for the next one. It ends with this process, as its input is closed then.

use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::program;

pub(super) const FLAG: &str = "--snotra-parser";

/// A helper spends much of its short life on the first touch of each page of memory, and on freeing. This has glibc
/// take memory in large steps, in pages of 2 MiB where Linux has them, and leave small freed pieces as they are.
const MEMORY_SETTINGS: &str =
    "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:glibc.malloc.tcache_count=65535";

/// The step that has used a helper gets this long to finish before the next one takes a processor.
const HEAD_START: Duration = Duration::from_millis(10);

static SPARE: Mutex<Option<Child>> = Mutex::new(None);
static KEEPS_SPARE: AtomicBool = AtomicBool::new(false);

/// From now on, a helper waits for the next document.
pub fn keep_helper_ready() {
    if !KEEPS_SPARE.swap(true, Ordering::Relaxed) {
        let _ = std::thread::Builder::new().spawn(start_spare);
    }
}

/// A helper that has had no input.
pub(super) fn take() -> io::Result<Child> {
    let mut spare = SPARE.lock().take();
    spare.take_if(|spare| matches!(spare.try_wait(), Ok(None))).map_or_else(start, Ok)
}

/// Ends a helper and replaces it, without waiting for either.
pub(super) fn dismiss(mut helper: Child) {
    let _ = helper.kill();
    let _ = std::thread::Builder::new().spawn(move || {
        let _ = helper.wait();
        std::thread::sleep(HEAD_START);
        start_spare();
    });
}

fn start_spare() {
    let mut spare = SPARE.lock();
    if spare.is_none() && KEEPS_SPARE.load(Ordering::Relaxed) {
        *spare = start().ok();
    }
}

fn start() -> io::Result<Child> {
    let needed = ["LD_LIBRARY_PATH", "SystemRoot"].map(|name| Some((name, std::env::var_os(name)?)));
    let mut command = Command::new(program::path()?);
    command.arg(FLAG).env_clear().envs(needed.into_iter().flatten());
    // A spare one must not keep the user from removing or ejecting the folder.
    command.env("GLIBC_TUNABLES", MEMORY_SETTINGS).current_dir(std::path::MAIN_SEPARATOR_STR);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}
