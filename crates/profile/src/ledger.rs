//! What requests to models and services have used: one JSON line for each, in one file for each month.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use jiff::{Timestamp, ZonedDateTime};
use parking_lot::Mutex;
use policy::budget::Spent;
use protocol::Problem;
use serde::{Deserialize, Serialize};

use crate::files;

const VERSION: u64 = 1;

/// The files in `usage/`. They outlast the chats that they tell of.
pub struct Ledger {
    directory: PathBuf,
    month: Mutex<MonthSum>,
}

/// The sum of a month's file up to `offset`, so that a check before each request reads only what is new.
#[derive(Default)]
struct MonthSum {
    path: PathBuf,
    offset: u64,
    spent: Spent,
}

/// What one request has used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Charge {
    /// When it ended.
    pub time: Timestamp,
    /// The real path of its chat's folder.
    pub folder: String,
    /// Its chat.
    pub chat: String,
    /// The id of the task whose run it belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// `PROVIDER/NAME`, or the tool that has used a service.
    pub model: String,
    /// How much.
    pub spent: Spent,
}

#[derive(Serialize, Deserialize)]
struct Line<C> {
    version: u64,
    charge: C,
}

impl Ledger {
    pub(crate) fn new(profile: &Path) -> Self {
        Self { directory: profile.join("usage"), month: Mutex::default() }
    }

    /// Adds a charge to this month.
    pub fn add(&self, charge: &Charge) -> Result<(), Problem> {
        let path = self.path(ZonedDateTime::now().date());
        let write = || -> io::Result<()> {
            // The line end comes first, so that a line which a full disk cut short spoils no other.
            let mut line = vec![b'\n'];
            serde_json::to_writer(&mut line, &Line { version: VERSION, charge })?;
            let open = || files::append(&path);
            open()
                .or_else(|_| files::private_directory(&self.directory).and_then(|_| open()))?
                .write_all(&line)
        };
        write().map_err(files::problem(&path))
    }

    /// All that this calendar month has used, in every process.
    pub fn this_month(&self) -> Result<Spent, Problem> {
        let (path, mut sum) = (self.path(ZonedDateTime::now().date()), self.month.lock());
        if sum.path != path || path.metadata().map_or(0, |file| file.len()) < sum.offset {
            *sum = MonthSum { path: path.clone(), ..MonthSum::default() };
        }
        let MonthSum { offset, spent, .. } = &mut *sum;
        read_from(&path, offset, |charge| *spent += charge.spent).map_err(files::problem(&path))?;
        Ok(*spent)
    }

    /// Shows `visit` the charges from the start of the month of `first` on.
    pub fn read_since(&self, first: Date, mut visit: impl FnMut(Charge)) -> Result<(), Problem> {
        let today = ZonedDateTime::now().date();
        let months = first.first_of_month().series(jiff::Span::new().months(1));
        for path in months.take_while(|month| *month <= today).map(|month| self.path(month)) {
            read_from(&path, &mut 0, &mut visit).map_err(files::problem(&path))?;
        }
        Ok(())
    }

    fn path(&self, day: Date) -> PathBuf {
        self.directory.join(format!("{}.jsonl", day.strftime("%Y-%m")))
    }
}

/// Reads the charges from `offset` on, and moves it past the last whole one.
fn read_from(path: &Path, offset: &mut u64, mut visit: impl FnMut(Charge)) -> io::Result<()> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => BufReader::new(file?),
    };
    let (mut position, mut bytes) = (file.seek(SeekFrom::Start(*offset))?, Vec::new());
    while let length @ 1.. = file.by_ref().read_until(b'\n', &mut bytes)? {
        position += length as u64;
        if let Ok(Line { charge, .. }) = serde_json::from_slice(&bytes) {
            visit(charge);
            *offset = position;
        }
        bytes.clear();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_months_sum_follows_other_writers_and_passes_over_a_cut_line() {
        let profile = tempfile::tempdir().unwrap();
        let (one, other) = (Ledger::new(profile.path()), Ledger::new(profile.path()));
        let charge = Charge {
            time: Timestamp::now(),
            folder: "/shop".into(),
            chat: "c".into(),
            task: None,
            model: "compat/a".into(),
            spent: Spent { cost: 0.5, unpriced: false, tokens: 10, steps: 1 },
        };
        assert_eq!(one.this_month().unwrap().steps, 0);
        one.add(&charge).unwrap();
        assert_eq!(one.this_month().unwrap().steps, 1);
        files::append(&one.path(ZonedDateTime::now().date()))
            .unwrap()
            .write_all(b"\n{\"version\":1,\"cha")
            .unwrap();
        assert_eq!(one.this_month().unwrap().steps, 1);
        other.add(&charge).unwrap();
        let expected = Spent { cost: 1.0, unpriced: false, tokens: 20, steps: 2 };
        assert_eq!((one.this_month().unwrap(), other.this_month().unwrap()), (expected, expected));
    }
}
