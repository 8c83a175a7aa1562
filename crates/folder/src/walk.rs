//! Visiting a tree on all cores, by handle and never through a link.
//!
//! This walk is for tools, which read files as they go and heed ignore files; the index only lists and stamps entries,
//! and the journal's survey compares them with its baseline inside a transaction.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::{Condvar, Mutex};

use crate::handle::Handle;
use crate::ignored::Ignores;
use crate::kind::Kind;
use crate::target::{Target, Version};

/// How many entries of a directory one thread takes at a time.
const BATCH: usize = 64;
const MOST_THREADS: usize = 12;

/// Something in a tree that is being walked.
pub struct Entry<'a> {
    /// Its real path.
    pub path: &'a Path,
    /// What it is. A link is not followed.
    pub kind: Kind,
    /// 1 for an entry of the walk's own directory.
    pub depth: usize,
    /// Whether it is `.git`, or a `.gitignore` file names it.
    pub ignored: bool,
    dir: &'a Handle,
    name: &'a OsStr,
}

impl Entry<'_> {
    /// Opens the file. The reader ends at the size that the file has now, which saves a system call.
    pub fn open(&self) -> io::Result<io::Take<File>> {
        self.kind.expect_file()?;
        self.dir.file(self.name).map(|(file, metadata)| file.take(metadata.len()))
    }

    /// Its size in bytes, and when it was last written.
    pub fn size_and_time(&self) -> Option<(u64, SystemTime)> {
        let metadata = self.dir.metadata(self.name).ok()??;
        Some((metadata.len(), metadata.modified().ok()?.into_std()))
    }

    /// Its size in bytes, and its version.
    pub fn state(&self) -> (u64, Version) {
        let metadata = self.dir.metadata(self.name).ok().flatten();
        (metadata.as_ref().map_or(0, |found| found.len()), Version::of(metadata.as_ref()))
    }
}

impl Target {
    /// Visits everything below this directory, in no order. Each thread gets a visitor from
    /// `visitor`; a directory is entered if that returns `true` for it.
    ///
    /// Returns how many directories could not be read.
    pub fn walk<V: FnMut(&Entry) -> bool>(&self, visitor: impl Fn() -> V + Sync) -> io::Result<usize> {
        let first = Listed::batches(self.open_dir()?, self.path().into(), 1, self.inherited_ignores())?;
        let queue =
            Queue { state: Mutex::new(State { jobs: first, ..State::default() }), changed: Condvar::new() };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // With fewer threads the walk is only slower.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || queue.work(visitor()));
            }
            queue.work(visitor());
        });
        Ok(queue.state.into_inner().unreadable)
    }

    /// The ignore files between the open folder and this directory. Whoever names an ignored
    /// directory wants to see into it, so the files that ignore it do not count.
    fn inherited_ignores(&self) -> Ignores {
        let (mut dir, mut path) = (self.folder().handle().clone(), self.folder().path().to_path_buf());
        let mut ignores = Ignores::default();
        for name in self.relative().into_iter().flatten() {
            ignores = ignores.with_files_in(&dir, &path, |_| true);
            path.push(name);
            if ignores.ignore(&path, Kind::Dir) {
                ignores = Ignores::default();
            }
            let Ok(child) = dir.dir(name) else { break };
            dir = Arc::new(child);
        }
        ignores
    }
}

/// A directory whose entries are being visited.
struct Listed {
    dir: Handle,
    path: PathBuf,
    depth: usize,
    ignores: Ignores,
}

enum Job {
    Visit(Arc<Listed>, Vec<(OsString, Kind)>),
    Enter(Arc<Listed>, OsString),
}

impl Listed {
    fn batches(dir: Handle, path: PathBuf, depth: usize, ignores: Ignores) -> io::Result<Vec<Job>> {
        let entries = dir.entries()?;
        let ignores =
            ignores.with_files_in(&dir, &path, |wanted| entries.iter().any(|(name, _)| name == wanted));
        let listed = Arc::new(Self { dir, path, depth, ignores });
        let mut entries = entries.into_iter().peekable();
        let mut jobs = Vec::new();
        while entries.peek().is_some() {
            jobs.push(Job::Visit(listed.clone(), entries.by_ref().take(BATCH).collect()));
        }
        Ok(jobs)
    }
}

impl Job {
    /// Does this job, and returns those that follow from it.
    fn run(self, visit: &mut impl FnMut(&Entry) -> bool) -> io::Result<Vec<Job>> {
        match self {
            Self::Enter(parent, name) => {
                let (dir, path) = (parent.dir.dir(&name)?, parent.path.join(name));
                Listed::batches(dir, path, parent.depth + 1, parent.ignores.clone())
            }
            Self::Visit(listed, entries) => {
                let mut jobs = Vec::new();
                let mut path = listed.path.clone();
                for (name, kind) in entries {
                    path.clone_from(&listed.path);
                    path.push(&name);
                    let ignored = name == ".git" || listed.ignores.ignore(&path, kind);
                    let entry = Entry {
                        path: &path,
                        kind,
                        depth: listed.depth,
                        ignored,
                        dir: &listed.dir,
                        name: &name,
                    };
                    if visit(&entry) && kind == Kind::Dir {
                        jobs.push(Self::Enter(listed.clone(), name));
                    }
                }
                Ok(jobs)
            }
        }
    }
}

struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Taken from the end: going deep first keeps few directories open.
    jobs: Vec<Job>,
    running: usize,
    unreadable: usize,
}

impl Queue {
    fn work(&self, mut visit: impl FnMut(&Entry) -> bool) {
        while let Some((job, _running)) = self.next() {
            match job.run(&mut visit) {
                Ok(jobs) => self.state.lock().jobs.extend(jobs),
                Err(_) => self.state.lock().unreadable += 1,
            }
        }
    }

    fn next(&self) -> Option<(Job, Running<'_>)> {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.jobs.is_empty() && state.running > 0);
        let job = state.jobs.pop()?;
        state.running += 1;
        Some((job, Running(self)))
    }
}

/// Counts a job as done when it is dropped, so that a visitor's panic leaves no thread waiting.
struct Running<'a>(&'a Queue);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.state.lock().running -= 1;
        self.0.changed.notify_all();
    }
}
