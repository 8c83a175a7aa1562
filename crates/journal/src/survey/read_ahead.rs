//! Reads and hashes new files on a second thread while the first stores them.
//!
//! Content that was requested during an earlier transaction may be stale. The survey uses it only if the
//! file's stamp shows that it has not changed.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use index::{Kind, Stamp};

use super::{LookOptions, SMALL};
use crate::disk::Disk;
use crate::state::Hash;

/// Paths travel in batches, so that the threads seldom have to wake each other.
const BATCH: usize = 48;
const BATCHES_UNDER_WAY: usize = 8;

/// A small file as it was a moment ago.
pub(super) struct Content {
    pub stamp: Stamp,
    pub bytes: Vec<u8>,
    pub hash: Hash,
    /// Whether the journal has been locked since before it was read.
    pub is_current: bool,
}

type ReadRequest = (PathBuf, LookOptions);

pub(super) struct ReadAhead {
    ask: Sender<Vec<PathBuf>>,
    answers: Receiver<Vec<Option<Content>>>,
    /// What was asked for and not yet handed out, in order.
    asked: VecDeque<ReadRequest>,
    /// How many of those are from an earlier transaction.
    earlier: usize,
    under_way: usize,
    arrived: std::vec::IntoIter<Option<Content>>,
}

impl ReadAhead {
    /// Starts the thread. It ends when this is dropped.
    pub fn start(root: &Path) -> io::Result<Self> {
        let (mut disk, (ask, questions), (answer, answers)) = (Disk::open(root)?, channel(), channel());
        std::thread::Builder::new().name("journal reader".into()).spawn(move || {
            let mut read_all = |paths: Vec<PathBuf>| {
                let contents = paths.iter().map(|path| read(&mut disk, path)).collect();
                // The folder may change until the next batch, and Windows cannot move a directory that is open.
                disk.forget_handles();
                contents
            };
            questions.iter().try_for_each(|paths| answer.send(read_all(paths)))
        })?;
        Ok(Self {
            ask,
            answers,
            asked: VecDeque::new(),
            earlier: 0,
            under_way: 0,
            arrived: Vec::new().into_iter(),
        })
    }

    /// Notes that a new transaction has begun.
    pub fn resume(&mut self) {
        self.earlier = self.asked.len();
    }

    /// The next path to look at, with its content if that could be read. `more` gives further paths.
    pub fn next(
        &mut self,
        mut more: impl FnMut() -> Option<ReadRequest>,
    ) -> Option<(ReadRequest, Option<Content>)> {
        if self.arrived.len() == 0 {
            while self.under_way < BATCHES_UNDER_WAY {
                let batch = Vec::from_iter(std::iter::from_fn(&mut more).take(BATCH));
                if batch.is_empty() {
                    break;
                }
                // Without the thread, the paths come back without content.
                let _ = self.ask.send(batch.iter().map(|(path, _)| path.clone()).collect());
                self.asked.extend(batch);
                self.under_way += 1;
            }
            if self.under_way > 0 {
                self.under_way -= 1;
                self.arrived = self.answers.recv().unwrap_or_default().into_iter();
            }
        }
        let (asked, is_current) = (self.asked.pop_front()?, self.earlier == 0);
        self.earlier = self.earlier.saturating_sub(1);
        Some((asked, self.arrived.next().flatten().map(|content| Content { is_current, ..content })))
    }
}

fn read(disk: &mut Disk, path: &Path) -> Option<Content> {
    let is_wanted = |stamp: &Stamp| stamp.kind == Kind::File && stamp.size <= SMALL && !stamp.placeholder;
    let stamp = disk.stamp(path).ok()?.filter(is_wanted)?;
    let mut bytes = vec![0; stamp.size as usize];
    disk.open_file(path, &stamp).ok()?.read_exact(&mut bytes).ok()?;
    Some(Content { stamp, hash: blake3::hash(&bytes).into(), bytes, is_current: false })
}
