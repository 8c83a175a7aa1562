//! Guarded files that a person is asked about before they are written.

use std::path::{Path, PathBuf};

use index::{Kind, Stamp};
use policy::Rules;

use crate::clock::{now, now_in_nanoseconds};
use crate::disk::Disk;
use crate::history::UndoStatus;
use crate::review::is_sample_hook;
use crate::state::{Hash, bytes_of};
use crate::survey::{Attribution, LookOptions, Survey};
use crate::{Journal, Result, State, Turn, TurnId};

/// What a paused command is about to put at a guarded path.
#[derive(Clone, Debug)]
pub struct Draft {
    /// That path.
    pub path: PathBuf,
    /// A file or a link.
    pub kind: Kind,
    /// Its permission bits.
    pub mode: u16,
    /// A file's content or a link's target.
    pub bytes: Vec<u8>,
}

/// The settings that `git init`, `git clone` and the first steps in a repository write. None names a program.
const INERT_SETTINGS: &[(&str, &[&str])] = &[
    (
        "core",
        &[
            "repositoryformatversion",
            "filemode",
            "bare",
            "logallrefupdates",
            "ignorecase",
            "precomposeunicode",
            "symlinks",
        ],
    ),
    ("extensions", &["objectformat", "refstorage"]),
    ("user", &["name", "email"]),
    ("remote", &["url", "fetch", "tagopt", "promisor", "partialclonefilter"]),
    ("branch", &["remote", "merge"]),
];

impl Draft {
    /// Whether it can do nothing by itself, so that a look after the command is soon enough. Git rewrites the config of a
    /// new repository many times.
    pub fn is_inert(&self) -> bool {
        let mut allowed: &[&str] = &[];
        let is_inert = |line: &str| match line.strip_prefix('[').and_then(|header| header.strip_suffix(']')) {
            Some(header) => {
                let section = INERT_SETTINGS.iter().find(|(name, _)| header.split(' ').next() == Some(*name));
                allowed = section.map_or(&[][..], |(_, keys)| *keys);
                !header.contains(']')
            }
            // A backslash would join the next line to this one, and `::` names a program that fetches.
            None => line.trim().split_once(" = ").is_some_and(|(key, value)| {
                allowed.contains(&key.to_lowercase().as_str())
                    && !value.contains('\\')
                    && !value.contains("::")
            }),
        };
        is_sample_hook(&self.path)
            || self.kind == Kind::File
                && self.path.ends_with(".git/config")
                && String::from_utf8_lossy(&self.bytes).lines().all(is_inert)
    }

    /// Tells its content from any other.
    pub fn hash(&self) -> Hash {
        blake3::hash(&self.bytes).into()
    }
}

impl Journal {
    /// What is at a real path now.
    pub fn stamp(&self, real: &Path) -> Option<Stamp> {
        let root = self.index().root();
        Disk::open(root).ok()?.stamp(real.strip_prefix(root).unwrap_or(real)).ok()?
    }

    /// Notes that a person has allowed this content, so that the review after the command does not ask again.
    pub fn approve(&self, draft: &Draft) {
        self.0.approved.lock().insert(draft.path.clone(), draft.hash());
    }

    /// Keeps drafts that were denied as a turn of their own, which never expires. Redoing it writes them. They are
    /// added to the turn that an `earlier` call of this returned.
    pub fn set_drafts_aside(
        &self,
        chat: &str,
        earlier: Option<TurnId>,
        drafts: &[Draft],
        rules: &Rules,
    ) -> Result<Turn> {
        let (mut tx, started) = (self.store().begin()?, now());
        let sql = "INSERT INTO turns (chat, started, audited) VALUES (?, ?, ?)";
        let turn = earlier
            .map_or_else(|| tx.insert(sql, (chat, started, now_in_nanoseconds())), |turn| Ok(turn.0))?;
        let mut survey = Survey::new(self, rules, Attribution::Calls(None))?;
        for Draft { path, kind, mode, bytes } in drafts {
            let before = survey.look_now(&mut tx, path, LookOptions::ABOUT_TO_REPLACE)?;
            let after = State {
                kind: *kind,
                mode: *mode,
                size: bytes.len() as u64,
                generated: false,
                modified: now_in_nanoseconds(),
                inode: 0,
                content: Some(tx.store_bytes(bytes)?),
                is_linked: false,
            };
            let sql = "INSERT OR REPLACE INTO turn_changes VALUES (?, ?, ?, ?, TRUE, FALSE, ?, FALSE)";
            tx.run(sql, (turn, bytes_of(path), before, after, UndoStatus::Undone))?;
        }
        tx.commit()?;
        Ok(Turn { id: TurnId(turn), chat: chat.to_owned(), key: None, started })
    }
}
