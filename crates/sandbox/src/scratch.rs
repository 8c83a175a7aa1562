//! A folder that lasts as long as one [`Sandbox`](crate::Sandbox): its temp folder and generated files.

use std::fs::{self, File};
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use paths::RealPath;

use crate::ErrorContext;

const PREFIX: &str = "run-";

/// Removed when dropped. One that a killed Snotra left behind is removed by the next.
#[derive(Debug)]
pub(crate) struct Scratch {
    path: PathBuf,
    /// Locked while the folder is in use.
    _lock: File,
}

impl Scratch {
    pub fn create(store: &Path) -> io::Result<Self> {
        make_private(store)?;
        let store = store.real_path()?;
        // This lock keeps another Snotra from taking a new scratch folder for abandoned before it has been
        // locked.
        let turn = File::create(store.join("lock"))?;
        turn.lock()?;
        let entries = fs::read_dir(&store)?.flatten();
        let others = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        let is_in_use =
            |path: &Path| File::open(path.join("lock")).is_ok_and(|lock| lock.try_lock().is_err());
        let left: Vec<_> = others.map(|entry| entry.path()).filter(|path| !is_in_use(path)).collect();
        if !left.is_empty() {
            std::thread::spawn(move || left.iter().for_each(|path| remove_tree(path)));
        }

        let path =
            store.join(format!("{PREFIX}{:08x}", RandomState::new().hash_one(std::process::id()) as u32));
        make_private(&path)?;
        let lock = File::create(path.join("lock"))?;
        lock.lock()?;
        Ok(Self { path, _lock: lock })
    }

    /// A folder in here, made if it is not there.
    pub fn folder(&self, name: impl AsRef<Path>) -> io::Result<PathBuf> {
        let path = self.path.join(name);
        make_private(&path)?;
        Ok(path)
    }

    /// The folder of files that commands may read and not change.
    pub fn given(&self) -> PathBuf {
        self.path.join("given")
    }

    /// Puts `content` among the given files, and returns its name there. The name follows from the
    /// content, so nothing is written twice and no file changes under a running job.
    pub fn give(&self, extension: &str, content: &[u8]) -> io::Result<String> {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        let name = format!("{:016x}.{extension}", hasher.finish());
        let path = self.given().join(&name);
        if !path.metadata().is_ok_and(|file| file.len() == content.len() as u64) {
            make_private(&self.given())?;
            fs::write(&path, content).with_step(|| path.display())?;
        }
        Ok(name)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove_tree(&self.path);
    }
}

/// Makes a folder, and those above it, for the owner only.
pub(crate) fn make_private(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).with_step(|| path.display())
}

/// Removes what it can of a tree in which no command runs any more, whatever modes they left in it.
pub(crate) fn remove_tree(path: &Path) {
    if fs::remove_dir_all(path).is_err() {
        #[cfg(unix)]
        open_up(path);
        let _ = fs::remove_dir_all(path);
    }
}

#[cfg(unix)]
fn open_up(top: &Path) {
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        folders.extend(
            entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .map(|entry| entry.path()),
        );
    }
}
