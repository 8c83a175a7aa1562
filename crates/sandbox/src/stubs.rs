//! The empty files and folders on which one view's paths were mounted in the private home.
//!
//! Left there, they would pass for the real thing in the next command: an empty file where there
//! should be none to see.

use std::fs;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use paths::RealPath;

use crate::layout::{Kind, Layout};

/// Removes stubs once no command runs, since removing one would take a running command's mount away.
#[derive(Debug, Default)]
pub(crate) struct Stubs(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    running: usize,
    /// A private folder, and a stub in it.
    made: Vec<(PathBuf, PathBuf)>,
}

impl Stubs {
    /// Notes that a command starts, with `asked` among the shares of its layout.
    pub fn enter<'a>(&self, layout: &Layout, asked: impl Iterator<Item = &'a PathBuf>) {
        let mut state = self.0.lock();
        state.running += 1;
        for path in asked.filter(|&path| layout.share_of(path).is_some_and(|share| share.path == *path)) {
            if let Some(outer) = path.parent().and_then(|parent| layout.share_of(parent))
                && let (Kind::Private(private), Ok(rest)) = (&outer.kind, path.strip_prefix(&outer.path))
            {
                state.made.push((private.clone(), private.join(rest)));
            }
        }
    }

    /// Notes that a command's last process has ended.
    pub fn leave(&self) {
        let mut state = self.0.lock();
        state.running -= 1;
        if state.running == 0 {
            state.made.drain(..).for_each(|(private, stub)| remove(&private, &stub));
        }
    }
}

fn remove(private: &Path, stub: &Path) {
    // A command may have put a link on the way.
    if !stub.real_path().is_ok_and(|real| real == stub) {
        return;
    }
    if stub.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
        let _ = fs::remove_file(stub);
    }
    let mut folders =
        stub.ancestors().take_while(|&folder| folder != private).skip_while(|folder| !folder.exists());
    let _ = folders.try_for_each(fs::remove_dir);
}
