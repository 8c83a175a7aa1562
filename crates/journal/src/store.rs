//! The journal's directory and database.
//!
//! All work happens in a [`Tx`], which holds the database's write lock and so also keeps other
//! processes away from the packs. A process that dies in one leaves only bytes that nothing names.

use std::fs::File;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use crate::packs::Packs;
use crate::private::{create_private_directory, private_file};
use crate::{Error, Result};

/// The format of the database and the packs.
pub(crate) const VERSION: i64 = 2;

pub(crate) const DATABASE: &str = "journal.db";
/// A file that every process with this journal open holds a shared lock on.
pub(crate) const IN_USE: &str = "in-use";

/// One folder's journal on disk, opened on first use.
pub(crate) struct Store {
    pub directory: PathBuf,
    open: Mutex<Option<(Connection, File)>>,
    /// How many threads wait for a transaction.
    waiting: AtomicUsize,
    /// Whether the database is known to have today's format.
    is_migrated: AtomicBool,
    /// Whether a file has gone without a copy because the disk is nearly full.
    pub was_short_of_disk: AtomicBool,
}

/// Figures that would take a scan to find.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Totals {
    /// Bytes in all packs.
    pub stored: u64,
    /// `stored` after the last clean-up.
    pub stored_when_tidied: u64,
    /// Bytes of the baseline's files that have a copy.
    pub copied: u64,
    /// How many tracked files have none.
    pub uncopied: u64,
}

/// Sole access to the journal. Dropping it takes back what it did.
pub(crate) struct Tx<'a> {
    db: MappedMutexGuard<'a, Connection>,
    pub packs: Packs,
    pub totals: Totals,
    totals_at_start: Totals,
    pub was_short_of_disk: &'a AtomicBool,
}

impl Store {
    pub fn new(directory: PathBuf) -> Self {
        let (open, waiting, is_migrated, was_short_of_disk) = Default::default();
        Self { directory, open, waiting, is_migrated, was_short_of_disk }
    }

    pub fn exists(&self) -> bool {
        self.directory.join(DATABASE).exists()
    }

    /// Whether another thread waits for the transaction that is open.
    pub fn is_wanted(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) > 0
    }

    pub fn begin(&self) -> Result<Tx<'_>> {
        if !self.is_migrated.load(Ordering::Acquire) {
            let mut tx = self.begin_in_any_format()?;
            tx.migrate()?;
            tx.commit()?;
            self.is_migrated.store(true, Ordering::Release);
        }
        self.begin_in_any_format()
    }

    fn begin_in_any_format(&self) -> Result<Tx<'_>> {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let mut open = self.open.lock();
        self.waiting.fetch_sub(1, Ordering::Relaxed);
        let opened = open.take().map_or_else(|| self.connect(), Ok)?;
        let db = MutexGuard::map(open, |open| &mut open.insert(opened).0);
        let (totals, totals_at_start) = Default::default();
        let mut tx = Tx {
            db,
            packs: Packs::new(self.directory.join("packs")),
            totals,
            totals_at_start,
            was_short_of_disk: &self.was_short_of_disk,
        };
        tx.run("BEGIN IMMEDIATE", ())?;
        let totals =
            tx.one("SELECT stored, stored_when_tidied, copied, uncopied FROM totals", (), |row| {
                let (stored, stored_when_tidied, copied, uncopied) = row.try_into()?;
                Ok(Totals { stored, stored_when_tidied, copied, uncopied })
            })?;
        tx.totals = totals.ok_or(Error::Damaged)?;
        tx.totals_at_start = tx.totals;
        Ok(tx)
    }

    fn connect(&self) -> Result<(Connection, File)> {
        for part in ["packs", "calls"] {
            create_private_directory(&self.directory.join(part))?;
        }
        let in_use = private_file().open(self.directory.join(IN_USE))?;
        in_use.lock_shared()?;
        // SQLite does not wait for its lock while it switches to write-ahead logging, so processes take a
        // lock file for that.
        let setting_up = private_file().open(self.directory.join("setting-up"))?;
        setting_up.lock()?;
        let path = self.directory.join(DATABASE);
        if !path.exists() {
            // SQLite gives its other files the mode of this one.
            private_file().open(&path)?;
        }
        let mut db = Connection::open(path)?;
        // SQLite's own handler sleeps for up to 100 ms, and would miss the gaps in another's snapshot.
        db.busy_handler(Some(|tries| {
            std::thread::sleep(Duration::from_micros(500));
            tries < 200_000
        }))?;
        db.set_prepared_statement_cache_capacity(48);
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        match db.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => db.execute_batch(&format!(
                "PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;
                 BEGIN IMMEDIATE; {} PRAGMA user_version = {VERSION}; COMMIT;",
                include_str!("schema.sql")
            ))?,
            1..=VERSION => {}
            newer => return Err(Error::Newer(newer)),
        }
        db.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -8192;
             PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16777216; PRAGMA wal_autocheckpoint = 4000;",
        )?;
        Ok((db, in_use))
    }
}

impl Tx<'_> {
    /// Runs a statement and says how many rows it changed.
    pub fn run(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(parameters)?)
    }

    /// Runs an `INSERT` and gives the new row's id.
    pub fn insert(&self, sql: &str, parameters: impl Params) -> Result<i64> {
        Ok(self.db.prepare_cached(sql)?.insert(parameters)?)
    }

    pub fn one<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.db.prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    pub fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(parameters, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Makes the work outlast this process.
    pub fn commit(mut self) -> Result<()> {
        self.finish()
    }

    /// Makes the work outlast a power cut too, as far as it is in the database.
    pub fn commit_to_disk(mut self) -> Result<()> {
        self.finish()?;
        self.one("PRAGMA wal_checkpoint(PASSIVE)", (), |_| Ok(())).map(drop)
    }

    fn finish(&mut self) -> Result<()> {
        self.close_pack()?;
        if self.totals != self.totals_at_start {
            let Totals { stored, stored_when_tidied, copied, uncopied } = self.totals;
            self.run(
                "UPDATE totals SET stored = ?, stored_when_tidied = ?, copied = ?, uncopied = ?",
                (stored, stored_when_tidied, copied, uncopied),
            )?;
        }
        self.run("COMMIT", ()).map(drop)
    }
}

impl Drop for Tx<'_> {
    fn drop(&mut self) {
        if !self.db.is_autocommit() {
            // If even this fails, SQLite takes the work back when the database is next opened.
            let _ = self.run("ROLLBACK", ());
        }
    }
}
