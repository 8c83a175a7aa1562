//! Which program is started as a helper.
//!
//! That is this program itself, unless it is the window's. On Linux that takes some 70 ms to load, which a
//! search would pay for each document, so it uses the terminal program that was installed with it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static TERMINAL_PROGRAM: OnceLock<Sibling> = OnceLock::new();

/// A program beside this one, as it was when this one started.
struct Sibling {
    path: PathBuf,
    /// When its file was last changed. Unlike the time of the last write, that cannot be set back.
    changed: (i64, i64),
}

impl Sibling {
    /// `snotra` beside `own`, if both were put there together. Otherwise they may be of different builds.
    fn of(own: &Path) -> Option<Self> {
        const TOGETHER: u64 = 300;
        let path = own.with_file_name("snotra");
        let changed = changed(&path)?;
        (changed.0.abs_diff(self::changed(own)?.0) <= TOGETHER).then_some(Self { path, changed })
    }

    /// False after an update, whose helper may speak another language.
    fn is_unchanged(&self) -> bool {
        changed(&self.path) == Some(self.changed)
    }
}

#[cfg(target_os = "linux")]
fn changed(program: &Path) -> Option<(i64, i64)> {
    use std::os::unix::fs::MetadataExt;
    let facts = std::fs::metadata(program).ok()?;
    Some((facts.ctime(), facts.ctime_nsec()))
}

#[cfg(not(target_os = "linux"))]
fn changed(_: &Path) -> Option<(i64, i64)> {
    None
}

/// Uses the terminal program from now on, if there is one. A debug build never does, as the two programs are then
/// built at different times.
pub fn prefer_terminal_program() {
    let found =
        std::env::current_exe().ok().filter(|_| !cfg!(debug_assertions)).and_then(|own| Sibling::of(&own));
    if let Some(sibling) = found {
        TERMINAL_PROGRAM.get_or_init(|| sibling);
    }
}

pub(super) fn path() -> io::Result<PathBuf> {
    match TERMINAL_PROGRAM.get().filter(|sibling| sibling.is_unchanged()) {
        Some(sibling) => Ok(sibling.path.clone()),
        // Unlike the program's path, this still works after an update has replaced the file.
        None if cfg!(target_os = "linux") => Ok("/proc/self/exe".into()),
        None => std::env::current_exe(),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::Sibling;

    #[test]
    fn a_sibling_serves_until_it_is_replaced() {
        let directory = tempfile::tempdir().unwrap();
        let [own, other] = ["snotra-desktop", "snotra"].map(|name| directory.path().join(name));
        std::fs::write(&own, "window").unwrap();
        assert!(Sibling::of(&own).is_none());
        std::fs::write(&other, "terminal").unwrap();
        let sibling = Sibling::of(&own).unwrap();
        assert!(sibling.is_unchanged());
        // The clock of a file system moves in steps of some milliseconds.
        std::thread::sleep(std::time::Duration::from_millis(30));
        std::fs::write(&other, "replaced").unwrap();
        assert!(!sibling.is_unchanged());
    }
}
