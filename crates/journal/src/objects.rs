//! Stored content, found by its hash.
//!
//! Small objects are appended to a shared pack, which is three times as fast as a file each. A large
//! one is a pack of its own, so that it can be a reflink and can be deleted without copying others.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use crate::packs::Appending;
use crate::private::private_file;
use crate::state::Hash;
use crate::store::Tx;
use crate::{Error, Result};

/// From this size on, an object has a pack of its own.
pub(crate) const LARGE: u64 = 1 << 20;

/// A shared pack takes no more objects once it has this size.
const FULL_PACK: u64 = 32 << 20;

/// Where an object is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub pack: i64,
    pub offset: u64,
    pub size: u64,
}

impl Tx<'_> {
    pub fn place_of(&self, hash: &Hash) -> Result<Option<Place>> {
        self.one("SELECT pack, offset, size FROM objects WHERE hash = ?", [hash], |row| {
            Ok(Place { pack: row.get(0)?, offset: row.get(1)?, size: row.get(2)? })
        })
    }

    /// Stores bytes unless they are stored already.
    pub fn store_bytes(&mut self, bytes: &[u8]) -> Result<Hash> {
        self.store_hashed(bytes, blake3::hash(bytes).into())
    }

    /// [`store_bytes`](Self::store_bytes) for bytes whose hash is known.
    pub fn store_hashed(&mut self, bytes: &[u8], hash: Hash) -> Result<Hash> {
        if self.place_of(&hash)?.is_none() {
            self.append(&hash, bytes)?;
        }
        Ok(hash)
    }

    /// The hash of an open file of this size, if that content is stored.
    pub fn find_file(&self, file: &File, size: u64) -> Result<Option<Hash>> {
        let Ok(hash) = hash_of(file.take(size)) else { return Ok(None) };
        Ok(self.place_of(&hash)?.map(|_| hash))
    }

    /// Stores an open file of this size. `None` means that it could not be read or did not fit.
    pub fn store_file(&mut self, mut file: File, size: u64) -> Result<Option<Hash>> {
        if size < LARGE {
            let mut bytes = vec![0; size as usize];
            return file.read_exact(&mut bytes).ok().map(|()| self.store_bytes(&bytes)).transpose();
        }
        let Ok(hash) = hash_of((&file).take(size)) else { return Ok(None) };
        if self.place_of(&hash)?.is_some() {
            return Ok(Some(hash));
        }
        let pack = self.insert("INSERT INTO packs (size, shared) VALUES (?, FALSE)", [size])?;
        let path = self.packs.path(pack);
        // The copy is hashed again because the file may have changed meanwhile.
        if clone_file(&mut file, size, &path).and_then(|()| hash_of(File::open(&path)?)).ok() != Some(hash) {
            let _ = fs::remove_file(&path);
            self.run("DELETE FROM packs WHERE id = ?", [pack])?;
            return Ok(None);
        }
        self.note(&hash, Place { pack, offset: 0, size })?;
        Ok(Some(hash))
    }

    /// Adds an object to the newest shared pack, and makes that its place.
    pub fn append(&mut self, hash: &Hash, bytes: &[u8]) -> Result<()> {
        if self.packs.appending.as_ref().is_some_and(|appending| appending.size >= FULL_PACK) {
            self.close_pack()?;
        }
        let appending = self.packs.appending.take().map_or_else(|| self.open_pack(), Ok)?;
        let appending = self.packs.appending.insert(appending);
        let place = Place { pack: appending.pack, offset: appending.size, size: bytes.len() as u64 };
        appending.file.write_all(bytes)?;
        appending.size += place.size;
        self.note(hash, place)
    }

    fn note(&mut self, hash: &Hash, place: Place) -> Result<()> {
        self.totals.stored += place.size;
        if let Some(disk) = &mut self.packs.disk {
            disk.free = disk.free.saturating_sub(place.size);
        }
        let row = (hash, place.pack, place.offset, place.size);
        self.run("INSERT OR REPLACE INTO objects VALUES (?, ?, ?, ?)", row).map(drop)
    }

    fn open_pack(&self) -> Result<Appending> {
        let newest = "SELECT id, size FROM packs WHERE shared ORDER BY id DESC LIMIT 1";
        let (pack, size) = match self.one(newest, (), |row| row.try_into())? {
            Some((pack, size)) if size < FULL_PACK => (pack, size),
            _ => (self.insert("INSERT INTO packs (size, shared) VALUES (0, TRUE)", ())?, 0),
        };
        // Whatever lies past `size` is from a transaction that never ended.
        let mut file = private_file().open(self.packs.path(pack))?;
        file.seek(SeekFrom::Start(size))?;
        Ok(Appending { pack, size, file: BufWriter::with_capacity(256 << 10, file) })
    }

    /// Hands what was appended to the system.
    pub fn close_pack(&mut self) -> Result<()> {
        if let Some(mut appending) = self.packs.appending.take() {
            appending.file.flush()?;
            self.run("UPDATE packs SET size = ? WHERE id = ?", (appending.size, appending.pack))?;
        }
        Ok(())
    }

    /// Waits until these objects are on the disk itself.
    pub fn sync_objects<'h>(&mut self, hashes: impl Iterator<Item = &'h Hash>) -> Result<()> {
        self.close_pack()?;
        let mut packs = std::collections::BTreeSet::new();
        for hash in hashes {
            packs.extend(self.place_of(hash)?.map(|place| place.pack));
        }
        packs.into_iter().try_for_each(|pack| Ok(private_file().open(self.packs.path(pack))?.sync_data()?))
    }

    fn open_object(&mut self, hash: &Hash) -> Result<io::Take<File>> {
        self.close_pack()?;
        let place = self.place_of(hash)?.ok_or(Error::Damaged)?;
        let mut pack = File::open(self.packs.path(place.pack)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::Damaged,
            _ => error.into(),
        })?;
        pack.seek(SeekFrom::Start(place.offset))?;
        Ok(pack.take(place.size))
    }

    /// An object's bytes, checked against its hash.
    pub fn read_object(&mut self, hash: &Hash) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open_object(hash)?.read_to_end(&mut bytes)?;
        if blake3::hash(&bytes) == *hash { Ok(bytes) } else { Err(Error::Damaged) }
    }

    /// Whether the object is there and matches its hash.
    pub fn is_intact(&mut self, hash: &Hash) -> Result<bool> {
        match self.open_object(hash) {
            Err(Error::Damaged) => Ok(false),
            object => Ok(hash_of(object?)? == *hash),
        }
    }

    /// Writes an object, checked against its hash, into an empty file.
    pub fn copy_object(&mut self, hash: &Hash, to: &mut File) -> Result<()> {
        if !self.is_intact(hash)? {
            return Err(Error::Damaged);
        }
        let mut object = self.open_object(hash)?;
        if object.limit() < LARGE || reflink_copy::reflink_file(object.get_ref(), to).is_err() {
            io::copy(&mut object, to)?;
        }
        Ok(())
    }
}

pub(crate) fn hash_of(content: impl Read) -> io::Result<Hash> {
    Ok(blake3::Hasher::new().update_reader(content)?.finalize().into())
}

fn clone_file(from: &mut File, size: u64, to: &std::path::Path) -> io::Result<()> {
    // A transaction that never ended may have left a file of this name.
    let _ = fs::remove_file(to);
    if reflink_copy::reflink_file_to_path(from, to).is_ok() {
        #[cfg(unix)]
        fs::set_permissions(to, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        return Ok(());
    }
    from.rewind()?;
    io::copy(&mut from.take(size), &mut private_file().open(to)?).map(drop)
}
