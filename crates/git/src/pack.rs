//! Reads objects from one pack, as `gitformat-pack(5)` describes it.
//!
//! `gix-pack` maps packs into memory, so a command that cuts one short could end Snotra, and it waits for a pipe that
//! was put in a pack's place.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

use flate2::bufread::ZlibDecoder;

use crate::file::{Links, open};
use crate::index::{bytes, offset};

/// No commit or tree is larger.
pub(crate) const LARGEST_OBJECT: u64 = 32 << 20;
/// Git makes no longer chain of deltas.
const LONGEST_CHAIN: usize = 4095;
/// How much is remembered of the objects that were read last, since the next is usually a delta of one of them.
const CACHE_BYTES: usize = 8 << 20;

/// An index of version 2 begins with eight bytes, and then says for each first byte how many ids begin with it or a
/// lower one.
const INDEX_HEAD: usize = 8 + 256 * 4;

const COMMIT: u8 = 1;
const DELTA_BY_OFFSET: u8 = 6;
const DELTA_BY_ID: u8 = 7;

/// A pack with its index. The index stays on the disk.
pub(crate) struct Pack {
    index: File,
    /// For each first byte, how many ids begin with it or a lower one.
    counts: Vec<u64>,
    id_length: usize,
    data: BufReader<File>,
    cache: HashMap<u64, Rc<[u8]>>,
    cached_bytes: usize,
}

/// What stands before an object's compressed bytes.
enum Header {
    Whole { kind: u8 },
    Delta { base: u64 },
}

impl Pack {
    pub fn open(index_path: &Path, id_length: usize) -> Option<Self> {
        let mut index = open(index_path, Links::Refuse)?;
        let head = bytes::<INDEX_HEAD>(&mut index)?;
        let counts = head[8..].as_chunks().0.iter().map(|count| u32::from_be_bytes(*count).into()).collect();
        let data = BufReader::with_capacity(1024, open(&index_path.with_extension("pack"), Links::Refuse)?);
        Some(Self { index, counts, id_length, data, cache: HashMap::new(), cached_bytes: 0 })
    }

    /// How many objects it has.
    pub fn count(&self) -> u64 {
        self.counts[255]
    }

    fn read_index<const N: usize>(&mut self, at: u64) -> Option<[u8; N]> {
        self.index.seek(SeekFrom::Start(INDEX_HEAD as u64 + at)).ok()?;
        bytes(&mut self.index)
    }

    /// Where the object with this id is. The ids are sorted.
    pub fn find(&mut self, id: &[u8]) -> Option<u64> {
        let first = usize::from(*id.first()?);
        let (mut low, mut high) =
            (first.checked_sub(1).map_or(0, |lower| self.counts[lower]), self.counts[first]);
        while low < high {
            let middle = low.midpoint(high);
            match self.read_index::<32>(middle * self.id_length as u64)?[..self.id_length].cmp(id) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => {
                    let short = self.read_index(self.offsets_start() + middle * 4)?;
                    return self.full_offset(short);
                }
            }
        }
        None
    }

    /// After the ids come a checksum for each object, and then an offset for each.
    fn offsets_start(&self) -> u64 {
        self.count() * (self.id_length as u64 + 4)
    }

    /// With its top bit set, an offset is a position in a last table of longer ones.
    fn full_offset(&mut self, short: [u8; 4]) -> Option<u64> {
        let short = u64::from(u32::from_be_bytes(short));
        match short.checked_sub(1 << 31) {
            None => Some(short),
            Some(at) => {
                self.read_index(self.offsets_start() + self.count() * 4 + at * 8).map(u64::from_be_bytes)
            }
        }
    }

    /// Where its commits are.
    pub fn commits(&mut self) -> Option<Vec<u64>> {
        let mut table = vec![[0; 4]; self.count() as usize];
        self.index.seek(SeekFrom::Start(INDEX_HEAD as u64 + self.offsets_start())).ok()?;
        self.index.read_exact(table.as_flattened_mut()).ok()?;
        let mut offsets: Vec<u64> =
            table.into_iter().map(|short| self.full_offset(short)).collect::<Option<_>>()?;
        offsets.sort_unstable();
        let mut commits = Vec::new();
        for at in offsets {
            let mut header = self.header(at)?;
            // A base nearly always comes before its deltas, and so is known already.
            for _ in 0..LONGEST_CHAIN {
                let Header::Delta { base } = header else { break };
                if base < at {
                    break;
                }
                header = self.header(base)?;
            }
            let is_commit = match header {
                Header::Whole { kind } => kind == COMMIT,
                Header::Delta { base } => commits.binary_search(&base).is_ok(),
            };
            commits.extend(is_commit.then_some(at));
        }
        Some(commits)
    }

    /// Leaves the position at the object's compressed bytes.
    fn header(&mut self, at: u64) -> Option<Header> {
        self.data.seek(SeekFrom::Start(at)).ok()?;
        let [first] = bytes(&mut self.data)?;
        // The rest is its size, which decompressing tells too.
        if first & 0x80 != 0 {
            number(&mut self.data)?;
        }
        Some(match first >> 4 & 7 {
            DELTA_BY_OFFSET => Header::Delta { base: at.checked_sub(offset(&mut self.data)? as u64)? },
            DELTA_BY_ID => {
                let mut id = vec![0; self.id_length];
                self.data.read_exact(&mut id).ok()?;
                Header::Delta { base: self.find(&id)? }
            }
            kind => Header::Whole { kind },
        })
    }

    /// The content of the object at this offset.
    pub fn read(&mut self, mut at: u64) -> Option<Rc<[u8]>> {
        let mut deltas = Vec::new();
        let mut content = loop {
            if let Some(known) = self.cache.get(&at) {
                break known.clone();
            }
            match self.header(at)? {
                Header::Whole { .. } => break self.inflate().map(|whole| self.remember(at, whole))?,
                Header::Delta { base } if deltas.len() < LONGEST_CHAIN => {
                    deltas.push(std::mem::replace(&mut at, base))
                }
                Header::Delta { .. } => return None,
            }
        };
        for at in deltas.into_iter().rev() {
            self.header(at)?;
            let whole = apply(&self.inflate()?, &content)?;
            content = self.remember(at, whole);
        }
        Some(content)
    }

    fn inflate(&mut self) -> Option<Vec<u8>> {
        let mut content = Vec::new();
        ZlibDecoder::new(&mut self.data).take(LARGEST_OBJECT).read_to_end(&mut content).ok().map(|_| content)
    }

    fn remember(&mut self, at: u64, content: Vec<u8>) -> Rc<[u8]> {
        if self.cached_bytes > CACHE_BYTES {
            (self.cache, self.cached_bytes) = Default::default();
        }
        self.cached_bytes += content.len();
        self.cache.entry(at).or_insert(content.into()).clone()
    }
}

/// Passes over a number of seven bits a byte.
fn number(from: &mut impl Read) -> Option<()> {
    while bytes::<1>(from)?[0] & 0x80 != 0 {}
    Some(())
}

/// A delta has two sizes and then instructions. One with its top bit set copies from the base, and its other bits say
/// which bytes of the start and the length follow. Any other inserts that many of the bytes that follow.
fn apply(mut delta: &[u8], base: &[u8]) -> Option<Vec<u8>> {
    number(&mut delta).and_then(|()| number(&mut delta))?;
    let mut content = Vec::new();
    while let Some(&instruction) = delta.split_off_first() {
        if instruction & 0x80 == 0 {
            content.extend(delta.split_off(..usize::from(instruction))?);
            continue;
        }
        let mut fields = [0; 8];
        for at in (0..7).filter(|bit| instruction >> bit & 1 == 1) {
            fields[at] = *delta.split_off_first()?;
        }
        let fields = u64::from_le_bytes(fields);
        let (start, length) = (fields as u32 as usize, (fields >> 32) as usize);
        content.extend(base.get(start..start + if length == 0 { 1 << 16 } else { length })?);
        (content.len() as u64 <= LARGEST_OBJECT).then_some(())?;
    }
    Some(content)
}
