//! The decision log: one JSON line for each decision, and one more when its call has ended.

use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use protocol::permissions::Decision;
use protocol::{Problem, StepEnd};
use serde::{Deserialize, Serialize};

use crate::files;

const VERSION: u64 = 1;
/// At this size the log becomes the older log, which it replaces.
const ROTATE_AT: u64 = 16 << 20;

/// `log.jsonl` and `log.older.jsonl`.
pub struct Log {
    current: PathBuf,
    older: PathBuf,
}

/// A logged decision whose call has not ended yet.
#[derive(Debug)]
pub struct LogEntry(String);

#[derive(Default, Serialize, Deserialize)]
struct Line {
    version: u64,
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<Decision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<StepEnd>,
}

impl Log {
    pub(crate) fn new(directory: &Path) -> Self {
        Self { current: directory.join("log.jsonl"), older: directory.join("log.older.jsonl") }
    }

    /// Logs a decision before its call runs, so that no crash can hide it.
    pub fn record(&self, folder: &Path, decision: Decision) -> Result<LogEntry, Problem> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let id = format!("{:x}-{:x}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = Some(folder.to_string_lossy().into_owned());
        self.append(Line { id: id.clone(), folder, decision: Some(decision), ..Line::default() })?;
        Ok(LogEntry(id))
    }

    /// Logs how a call ended.
    pub fn close(&self, entry: LogEntry, outcome: StepEnd) -> Result<(), Problem> {
        self.append(Line { id: entry.0, outcome: Some(outcome), ..Line::default() })
    }

    /// The latest decisions in a folder, the oldest first.
    pub fn read(&self, folder: &Path, limit: usize) -> Result<Vec<Decision>, Problem> {
        let (folder, mut decisions, mut outcomes) = (folder.to_string_lossy(), Vec::new(), HashMap::new());
        for path in [&self.current, &self.older] {
            if decisions.len() == limit {
                break;
            }
            let bytes = files::read(path).map_err(files::problem(path))?.unwrap_or_default();
            // A line that a full disk cut short is passed over.
            let mut lines = bytes
                .rsplit(|byte| *byte == b'\n')
                .filter_map(|line| serde_json::from_slice::<Line>(line).ok());
            while let Some(line) = lines.next().filter(|_| decisions.len() < limit) {
                let Some(decision) = line.decision else {
                    outcomes.extend(line.outcome.map(|outcome| (line.id, outcome)));
                    continue;
                };
                let outcome = outcomes.remove(&line.id).or(decision.outcome);
                if line.folder.as_deref() == Some(&folder) {
                    decisions.push(Decision { outcome, ..decision });
                }
            }
        }
        decisions.reverse();
        Ok(decisions)
    }

    fn append(&self, line: Line) -> Result<(), Problem> {
        let write = || -> std::io::Result<()> {
            let mut file = files::append(&self.current)?;
            let (size, mut last) = (file.metadata()?.len(), [b'\n']);
            if size > 0 {
                file.seek(SeekFrom::Start(size - 1))?;
                file.read_exact(&mut last)?;
            }
            let mut bytes = Vec::from(if last == [b'\n'] { "" } else { "\n" });
            serde_json::to_writer(&mut bytes, &Line { version: VERSION, ..line })?;
            bytes.push(b'\n');
            // One write, so that lines of several processes do not mix.
            file.write_all(&bytes)?;
            // Under the lock, the size tells whether another process has rotated the log just now.
            if size > ROTATE_AT && file.lock().is_ok() && std::fs::metadata(&self.current)?.len() > ROTATE_AT
            {
                std::fs::rename(&self.current, &self.older)?;
            }
            Ok(())
        };
        write().map_err(files::problem(&self.current))
    }
}
