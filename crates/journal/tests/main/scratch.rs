//! A folder with a journal.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use index::Index;
use journal::{
    Call, CallKind, Change, Direction, Journal, Limits, Outcome, Recording, Revert, Reverted, Review,
};
use policy::{Permissions, Places, Rules, Trust};
use rustix::thread::{CapabilitySet, CapabilitySets};

/// Every entry's type and mode, and its bytes or target.
pub type Tree = BTreeMap<PathBuf, (u32, Vec<u8>)>;

pub struct Scratch {
    /// Holds `folder` and `profile`.
    pub base: PathBuf,
    pub journal: Journal,
    pub rules: Rules,
    owned: Option<Arc<tempfile::TempDir>>,
}

impl Scratch {
    pub fn new(script: &str) -> Self {
        Self::with(script, Limits::default())
    }

    pub fn with(script: &str, limits: Limits) -> Self {
        let owned = tempfile::tempdir().unwrap();
        let base = owned.path().canonicalize().unwrap();
        fs::create_dir(base.join("folder")).unwrap();
        let mut scratch = Self::at(&base, limits);
        scratch.owned = Some(Arc::new(owned));
        scratch.sh(script);
        scratch
    }

    pub fn at(base: &Path, limits: Limits) -> Self {
        let (folder, profile) = (base.join("folder"), base.join("profile"));
        let journal = Journal::new(Index::new(&folder, &[]), &profile, limits);
        let places = Places { folder, home: "/home/nobody".into(), profile };
        let rules = Rules::new(&Permissions::default(), places, Trust::Signed).unwrap();
        Self { base: base.to_owned(), journal, rules, owned: None }
    }

    /// The same folder and profile, as another process would open them.
    pub fn again(&self) -> Self {
        let mut again = Self::at(&self.base, *self.journal.limits());
        again.owned.clone_from(&self.owned);
        again
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.base.join("folder").join(path)
    }

    pub fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.path(path)).ok()
    }

    pub fn sh(&self, script: &str) -> String {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.path("")).env("GIT_CONFIG_GLOBAL", "/dev/null");
        String::from_utf8_lossy(&command.output().unwrap().stdout).trim_end().to_owned()
    }

    /// Makes this many small files in a directory.
    pub fn fill(&self, directory: &str, count: usize) {
        fs::create_dir_all(self.path(directory)).unwrap();
        for number in 0..count {
            fs::write(self.path(&format!("{directory}/{number}")), format!("Dear {directory} {number}\n"))
                .unwrap();
        }
    }

    /// Changes the journal's database behind its back.
    pub fn sql(&self, statements: &str) {
        let database = rusqlite::Connection::open(self.journal.directory().join("journal.db")).unwrap();
        database.execute_batch(statements).unwrap();
    }

    pub fn begin(&self, chat: &str, turn: &str, kind: CallKind, paths: &[&str]) -> Recording {
        let paths = paths.iter().map(PathBuf::from).collect();
        let call = Call {
            chat: chat.into(),
            turn: turn.into(),
            id: "call".into(),
            kind,
            paths,
            writes_outside: false,
        };
        self.journal.begin(call, &self.rules).unwrap()
    }

    pub fn command(&self, turn: &str, script: &str) -> (Vec<Change>, Option<Review>) {
        let recording = self.begin("chat", turn, CallKind::Command, &[]);
        self.sh(script);
        let recorded = recording.finish(&self.rules).unwrap();
        (recorded.changes, recorded.review)
    }

    /// Deletes files as a paused command does.
    pub fn delete_paused(&self, turn: &str, files: &[&str]) {
        let recording = self.begin("chat", turn, CallKind::PausedCommand, &[]);
        let (chat, turn, id, kind) = ("chat".into(), turn.into(), "call".into(), CallKind::PausedCommand);
        let call = Call { chat, turn, id, kind, paths: Vec::new(), writes_outside: false };
        let mut keeper = self.journal.keeper(&call).unwrap();
        for path in files.iter().map(|file| self.path(file)) {
            keeper.keep(&policy::Intent::Remove(path.clone()), &self.rules).unwrap();
            fs::remove_file(path).unwrap();
        }
        recording.finish(&self.rules).unwrap();
        keeper.finish(&self.rules).unwrap();
    }

    pub fn file_tool(&self, chat: &str, turn: &str, paths: &[&str], script: &str) -> Vec<Change> {
        let recording = self.begin(chat, turn, CallKind::FileTool, paths);
        self.sh(script);
        recording.finish(&self.rules).unwrap().changes
    }

    pub fn revert(&self, revert: Revert) -> Outcome {
        self.journal.revert(&revert, &self.rules).unwrap()
    }

    #[track_caller]
    pub fn reverted(&self, revert: Revert) -> Reverted {
        match self.revert(revert) {
            Outcome::Reverted(reverted) => reverted,
            other => panic!("{other:?}"),
        }
    }

    #[track_caller]
    pub fn conflicts(&self, revert: Revert) -> Vec<PathBuf> {
        match self.revert(revert) {
            Outcome::Conflicts { paths, .. } => paths,
            other => panic!("{other:?}"),
        }
    }

    /// Runs a command, and checks that undo and redo give the exact trees.
    #[track_caller]
    pub fn assert_round_trip(&self, turn: &str, script: &str) {
        let before = self.tree();
        self.command(turn, script);
        self.assert_undo_and_redo(&before, script);
    }

    /// Checks that the last turn leads back to `before`, and forth to what is there now.
    #[track_caller]
    pub fn assert_undo_and_redo(&self, before: &Tree, what: &str) {
        let after = self.tree();
        if *before != after {
            let left = self.reverted(undo()).left;
            self.assert_tree(before, &format!("undo of {what}, which left {left:?}"));
            assert!(left.is_empty(), "undo of {what}: {left:?}");
            let left = self.reverted(redo()).left;
            self.assert_tree(&after, &format!("redo of {what}, which left {left:?}"));
            assert!(left.is_empty(), "redo of {what}: {left:?}");
        }
    }

    #[track_caller]
    pub fn assert_tree(&self, expected: &Tree, what: &str) {
        let found = self.tree();
        let paths = expected.keys().chain(found.keys().filter(|path| !expected.contains_key(*path)));
        let wrong = Vec::from_iter(paths.filter(|path| expected.get(*path) != found.get(*path)));
        assert!(wrong.is_empty(), "{what}: {} entries differ, such as {:?}", wrong.len(), wrong[0]);
    }

    pub fn tree(&self) -> Tree {
        let _ = set_privileged(true);
        let (root, mut tree, mut waiting) = (self.path(""), Tree::new(), vec![PathBuf::new()]);
        while let Some(directory) = waiting.pop() {
            for entry in fs::read_dir(root.join(&directory)).into_iter().flatten().map(Result::unwrap) {
                let (path, Ok(metadata)) = (directory.join(entry.file_name()), entry.metadata()) else {
                    continue;
                };
                let link = fs::read_link(entry.path()).map(|to| to.into_os_string().into_vec());
                let content = link.or_else(|_| fs::read(entry.path())).unwrap_or_default();
                waiting.extend(metadata.is_dir().then(|| path.clone()));
                tree.insert(path, (metadata.mode(), content));
            }
        }
        set_privileged(false).unwrap();
        tree
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = set_privileged(true);
    }
}

/// Root may ignore modes, and users may not. This takes that right from the thread, or gives it back.
fn set_privileged(is_privileged: bool) -> rustix::io::Result<()> {
    let now = rustix::thread::capabilities(None)?;
    let effective = if is_privileged { now.permitted } else { CapabilitySet::empty() };
    rustix::thread::set_capabilities(None, CapabilitySets { effective, ..now })
}

pub fn undo() -> Revert {
    Revert::last(Direction::Undo)
}

pub fn redo() -> Revert {
    Revert::last(Direction::Redo)
}

pub fn paths<'c>(changes: impl IntoIterator<Item = &'c Change>) -> Vec<&'c str> {
    changes.into_iter().map(|change| change.path.to_str().unwrap()).collect()
}
