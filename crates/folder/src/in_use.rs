//! Notices that another program has a file open.
//!
//! Such a program goes on with the content that it has, and sooner or later writes over whatever took the file's
//! place. No system lists all open files to everybody, so this goes by what programs leave in sight: locks, Office's
//! and LibreOffice's lock files, and SQLite's log.

use std::ffi::{OsStr, OsString};
use std::fs::{File, TryLockError};
use std::path::Path;

use cap_fs_ext::{FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::OpenOptions;
use dir::{Dir, NOT_SHARED};

/// The endings of the files that SQLite keeps beside a database.
const DATABASE_COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];

/// The name of the file that is in use, if `name` is that file or belongs to it as a database's log does.
/// A lock file for which `goes_too` holds is no sign of use.
pub fn file_in_use(directory: &Dir, name: &OsStr, goes_too: impl Fn(&str) -> bool) -> Option<OsString> {
    let text = name.to_string_lossy();
    let database = DATABASE_COMPANIONS.iter().find_map(|ending| text.strip_suffix(ending));
    if let Some(database) = database.map(OsStr::new)
        && is_held(directory, database) == Some(true)
    {
        return Some(database.to_owned());
    }
    let has_lock_file =
        || lock_files(&text).iter().any(|lock| directory.symlink_metadata(lock).is_ok() && !goes_too(lock));
    (is_held(directory, name)? || has_lock_file()).then(|| name.to_owned())
}

/// The files that programs put beside `name` while they have it open.
fn lock_files(name: &str) -> Vec<String> {
    let mut names = vec![format!(".~lock.{name}#"), format!("{name}-wal"), format!("~${name}")];
    // Word puts its two signs in place of the first letters of a longer name.
    let stem = Path::new(name).file_stem().map_or(0, |stem| stem.to_string_lossy().chars().count());
    let is_word = Path::new(name).extension().is_some_and(|extension| {
        let extension = extension.to_string_lossy().to_lowercase();
        extension.starts_with("do") || ["rtf", "odt"].contains(&extension.as_str())
    });
    if is_word && stem >= 7 && !name.starts_with("~$") {
        names.push(format!("~${}", String::from_iter(name.chars().skip((stem - 6).min(2)))));
    }
    names
}

/// Whether a program holds on to the file. `None` if there is no such file.
fn is_held(directory: &Dir, name: &OsStr) -> Option<bool> {
    directory.symlink_metadata(name).ok().filter(|found| found.is_file())?;
    let mut options = OpenOptions::new();
    options.read(true).follow(FollowSymlinks::No).nonblock(true);
    Some(match directory.open_with(name, &options) {
        Ok(file) => is_locked(&file.into_std()),
        Err(error) => cfg!(windows) && error.raw_os_error() == Some(NOT_SHARED),
    })
}

fn is_locked(file: &File) -> bool {
    #[cfg(unix)]
    {
        use rustix::process::{Flock, FlockType, fcntl_getlk};
        if fcntl_getlk(file, &Flock::from(FlockType::WriteLock)).is_ok_and(|lock| lock.is_some()) {
            return true;
        }
    }
    #[cfg(target_os = "linux")]
    if is_open_database(file) {
        return true;
    }
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Between two transactions, a SQLite database without a log shows no lock. Looking through all processes is
/// too slow for every file, and worth it for these.
#[cfg(target_os = "linux")]
fn is_open_database(file: &File) -> bool {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::FileExt;

    let mut head = [0; 16];
    if file.read_exact_at(&mut head, 0).is_err() || head != *b"SQLite format 3\0" {
        return false;
    }
    let Ok(path) = std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())) else { return false };
    let entries = |directory: &Path| directory.read_dir().into_iter().flatten().flatten();
    let is_other_process = |name: &OsStr| {
        name.to_str().and_then(|name| name.parse::<u32>().ok()).is_some_and(|id| id != std::process::id())
    };
    entries(Path::new("/proc"))
        .filter(|process| is_other_process(&process.file_name()))
        .flat_map(|process| entries(&process.path().join("fd")))
        .any(|open| open.path().read_link().is_ok_and(|open| open == path))
}
