//! Owner-only files that several processes share.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use catalogue::t;
use paths::RealPath;
use protocol::Problem;

/// Turns an error at `path` into words.
pub(crate) fn problem<E: ToString>(path: &Path) -> impl FnOnce(E) -> Problem {
    move |error| t!("profile-io", path = path.display().to_string(), cause = error.to_string()).into()
}

/// The words for a file whose format this release does not know.
pub(crate) fn too_new(path: &Path, version: u64) -> Problem {
    t!("profile-newer", path = path.display().to_string(), version = version).into()
}

/// Makes a directory for its owner alone, unless it exists, and returns its real path.
pub(crate) fn private_directory(path: &Path) -> io::Result<PathBuf> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    path.real_path()
}

/// Opens a file to append to it, creating it for its owner alone.
pub(crate) fn append(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path)
}

/// A file's bytes, or `None` if there is no such file.
pub(crate) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match dir::retry_while_held(|| fs::read(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Replaces a file so that a reader, and the next start after a crash, sees all of the old or all of the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        persist(file, path).map(drop)
    };
    write().map_err(problem(path))
}

/// Puts a finished file in its place. Windows refuses that while another process reads the old one.
pub(crate) fn persist(file: tempfile::NamedTempFile, path: &Path) -> io::Result<File> {
    let mut waiting = Some(file);
    dir::retry_while_held(|| {
        let file = waiting.take().ok_or(io::ErrorKind::NotFound)?;
        file.persist(path).map_err(|failure| {
            waiting = Some(failure.file);
            failure.error
        })
    })
}

/// Waits until no other process or thread is changing the permissions or keys. Dropping the file ends the turn.
pub(crate) fn lock(directory: &Path) -> Result<File, Problem> {
    let path = directory.join("lock");
    append(&path).and_then(|file| file.lock().map(|()| file)).map_err(problem(&path))
}
