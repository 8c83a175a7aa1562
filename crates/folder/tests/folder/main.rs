//! Tests of the folder on a real disk.

mod changes;
mod paths;
mod text;
mod walks;

use std::fs;
use std::path::{Path, PathBuf};

use folder::{Folder, Target, Writable};

/// A scratch home with an open folder in it.
struct Scratch {
    home: PathBuf,
    folder: Folder,
    _dir: tempfile::TempDir,
}

impl Scratch {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let home = ::paths::RealPath::real_path(dir.path()).unwrap();
        fs::create_dir(home.join("project")).unwrap();
        let folder = Folder::open_with_home(home.join("project"), Some(&home)).unwrap();
        Self { home, folder, _dir: dir }
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    fn put(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    fn get(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn link(&self, path: &str, destination: impl AsRef<Path>) {
        testkit::symlink(destination, self.path(path)).unwrap();
    }

    fn pipe(&self, path: &str) {
        assert!(std::process::Command::new("mkfifo").arg(self.path(path)).status().unwrap().success());
    }

    fn writable(&self, path: &str) -> Writable {
        folder::writable_unchecked(&self.target(path))
    }

    fn target(&self, path: &str) -> Target {
        self.folder.resolve(path).unwrap()
    }
}
