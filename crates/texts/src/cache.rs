//! Texts in the profile, a file for each.
//!
//! An entry is named after the content that it was made from. So that an unchanged document need not be read
//! to find that name, the entry gets a second one, a hard link, for the document's path and version. Any
//! failure here only means that a text is extracted again, so none is reported.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use folder::Version;
use parking_lot::Mutex;

use crate::Part;

/// Below the profile. The number is the version of the format.
const DIRECTORY: &str = "texts/1";
/// The most that all entries may take, with each of an entry's names counted.
const LARGEST: u64 = 1 << 30;
/// The text of a document that is gone does not stay for ever.
const OLDEST: Duration = Duration::from_secs(90 * 24 * 60 * 60);
/// What even the smallest entry takes on the disk.
const BLOCK: u64 = 4096;

/// The cache, as one call to a tool uses it.
pub struct Cache {
    directory: PathBuf,
    /// Another release reads documents in another way, and so does this one once Tesseract is installed.
    reader: String,
    /// Entries that wait for [`commit`](Self::commit). Without this list, they are written at once.
    held_back: Option<Mutex<Vec<(Key, String)>>>,
    /// How many bytes this call has added since it last made room.
    added: AtomicU64,
}

/// The name of an entry.
#[derive(Clone)]
pub(crate) struct Key(String);

impl Cache {
    /// The cache in `profile`, for a call that has been permitted.
    pub fn new(profile: &Path) -> Self {
        let reader = format!("{} {}", env!("CARGO_PKG_VERSION"), documents::Tesseract::is_installed());
        Self { directory: profile.join(DIRECTORY), reader, held_back: None, added: AtomicU64::new(0) }
    }

    /// The same for planning, which may only read: nothing is written before [`commit`](Self::commit).
    pub fn holding_back(profile: &Path) -> Self {
        Self { held_back: Some(Mutex::default()), ..Self::new(profile) }
    }

    /// Another use of this cache, which holds its entries back.
    pub(crate) fn held_back(&self) -> Self {
        let (directory, reader) = (self.directory.clone(), self.reader.clone());
        Self { directory, reader, held_back: Some(Mutex::default()), added: AtomicU64::new(0) }
    }

    /// Writes the entries that have been held back.
    pub fn commit(&self) {
        for (key, entry) in self.held_back.iter().flat_map(|held| std::mem::take(&mut *held.lock())) {
            self.add(&key, &entry);
        }
        self.make_room();
    }

    /// The text of the document in `bytes` alone, from the cache or else from `extract`.
    pub fn text_of<E>(
        &self,
        bytes: &[u8],
        extract: impl FnOnce() -> Result<String, E>,
        may_be_kept: impl FnOnce(&str) -> bool,
    ) -> Result<String, E> {
        let key = self.key(&[b"text", bytes]);
        if let Some(part) = self.get(&key).and_then(|mut parts| parts.pop()) {
            return Ok(part.text);
        }
        let part = Part { text: extract()?, ..Part::default() };
        if may_be_kept(&part.text) {
            self.put(&key, std::slice::from_ref(&part));
        }
        Ok(part.text)
    }

    /// The parts of the file at `path`, if it has been seen in this version.
    pub fn of_version(&self, path: &Path, version: Version) -> Option<Vec<Part>> {
        self.get(&self.version_key(path, version))
    }

    /// Removes the oldest entries until the rest are within the limits, if any were added.
    pub fn make_room(&self) {
        if self.added.swap(0, Relaxed) > 0 {
            let _ = trim(&self.directory, LARGEST, SystemTime::now() - OLDEST);
        }
    }

    pub(crate) fn key(&self, facts: &[&[u8]]) -> Key {
        let mut hasher = blake3::Hasher::new();
        for fact in [self.reader.as_bytes()].iter().chain(facts) {
            hasher.update(&(fact.len() as u64).to_le_bytes()).update(fact);
        }
        Key(hasher.finalize().to_hex()[..40].to_owned())
    }

    fn version_key(&self, path: &Path, version: Version) -> Key {
        self.key(&[b"version", path.as_os_str().as_encoded_bytes(), version.to_string().as_bytes()])
    }

    pub(crate) fn get(&self, key: &Key) -> Option<Vec<Part>> {
        decode(&fs::read_to_string(self.directory.join(&key.0)).ok()?)
    }

    pub(crate) fn put(&self, key: &Key, parts: &[Part]) {
        match &self.held_back {
            Some(held) => held.lock().push((key.clone(), encode(parts))),
            None => self.add(key, &encode(parts)),
        }
    }

    fn add(&self, key: &Key, entry: &str) {
        let _ = self.write(key, entry);
        if self.added.fetch_add(entry.len() as u64 + BLOCK, Relaxed) > LARGEST / 8 {
            self.make_room();
        }
    }

    /// Lets [`of_version`](Self::of_version) find the entry under `key`.
    pub(crate) fn link(&self, key: &Key, path: &Path, version: Version) {
        if self.held_back.is_none() {
            let link = self.directory.join(self.version_key(path, version).0);
            let _ = fs::remove_file(&link);
            let _ = fs::hard_link(self.directory.join(&key.0), link);
            self.added.fetch_add(BLOCK, Relaxed);
        }
    }

    fn write(&self, key: &Key, entry: &str) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.directory)?;
        // A temporary file is made for its owner alone.
        let mut file = tempfile::NamedTempFile::new_in(&self.directory)?;
        file.write_all(entry.as_bytes())?;
        file.persist(self.directory.join(&key.0))?;
        Ok(())
    }
}

/// A line of JSON with each part and the length of its text, and then the texts.
fn encode(parts: &[Part]) -> String {
    let header = Vec::from_iter(parts.iter().map(|part| (part, part.text.len())));
    let mut entry = serde_json::json!(header).to_string() + "\n";
    entry.extend(parts.iter().map(|part| part.text.as_str()));
    entry
}

/// `None` for an entry that a crash has cut short.
fn decode(entry: &str) -> Option<Vec<Part>> {
    let (header, mut rest) = entry.split_once('\n')?;
    let mut parts = Vec::new();
    for (part, length) in serde_json::from_str::<Vec<(Part, usize)>>(header).ok()? {
        let text;
        (text, rest) = rest.split_at_checked(length)?;
        parts.push(Part { text: text.to_owned(), ..part });
    }
    rest.is_empty().then_some(parts)
}

/// Keeps the newest entries that were written `since` then and together take no more than `largest`.
fn trim(directory: &Path, largest: u64, since: SystemTime) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(directory)?.flatten() {
        if let Ok(facts) = entry.metadata() {
            entries.push((facts.modified()?, facts.len().next_multiple_of(BLOCK), entry.path()));
        }
    }
    entries.sort_unstable();
    let mut total = 0;
    for (written, size, path) in entries.into_iter().rev() {
        total += size;
        if total > largest || written < since {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Gap;

    #[test]
    fn an_entry_is_whole_or_missing() {
        let mail = Part { member: String::new(), text: "Grüße\n".into(), gap: None };
        let scan = Part { member: "a\n.pdf".into(), text: "€".into(), gap: Some(Gap::Scan) };
        let parts = vec![mail, Part::missing("b", Gap::Failed("why".into())), scan];
        let entry = encode(&parts);
        assert_eq!(decode(&entry), Some(parts));
        assert!(entry.char_indices().all(|(end, _)| decode(&entry[..end]).is_none()));
    }

    #[test]
    fn the_oldest_entries_go_first() {
        let directory = tempfile::tempdir().unwrap();
        let day = |number: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(number * 86_400);
        for number in 1..=4 {
            let mut file = fs::File::create(directory.path().join(number.to_string())).unwrap();
            file.write_all(b"text").unwrap();
            file.set_modified(day(number)).unwrap();
        }
        let left = |largest, since| {
            trim(directory.path(), largest, day(since)).unwrap();
            Vec::from_iter((1..=4).filter(|number: &u8| directory.path().join(number.to_string()).exists()))
        };
        assert_eq!(left(4 * BLOCK, 1), [1, 2, 3, 4]);
        assert_eq!(left(4 * BLOCK - 1, 1), [2, 3, 4]);
        assert_eq!(left(4 * BLOCK, 3), [3, 4]);
    }
}
