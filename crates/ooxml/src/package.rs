//! The ZIP file: reading parts, and saving with all others copied as they are.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use percent_encoding::percent_decode_str;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::content_types::{self, ContentTypes};
use crate::{Error, Relationship, parse, relationships};

const LARGEST_UNPACKED: u128 = 1 << 30;
/// Up to this size of a part, packing it quickly costs a file at most some 100 kB.
const LARGEST_PACKED_QUICKLY: usize = 2 << 20;
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// An Office file with its changes so far. Parts are named without a leading slash: `xl/workbook.xml`.
pub struct Package<'a> {
    archive: Option<ZipArchive<Cursor<&'a [u8]>>>,
    /// The archive's names, in its order.
    names: Vec<String>,
    /// Places in the archive, by [`key`].
    places: HashMap<String, usize>,
    changes: BTreeMap<String, Change>,
    /// The list of content types once it has been read, with the changes that are not written yet.
    pub(crate) types: OnceLock<Result<ContentTypes, Error>>,
    /// The lists of relationships that have been read, by [`key`].
    ties: Mutex<HashMap<String, Arc<[Relationship]>>>,
}

enum Change {
    Written { name: String, bytes: Vec<u8> },
    Removed,
}

/// Names of parts are equal whatever their case, and producers differ in how they spell them in the ZIP file.
pub(crate) fn key(part: &str) -> String {
    percent_decode_str(part).decode_utf8_lossy().replace('\\', "/").trim_start_matches('/').to_lowercase()
}

impl<'a> Package<'a> {
    fn new(archive: Option<ZipArchive<Cursor<&'a [u8]>>>, names: Vec<String>) -> Self {
        let places = names.iter().enumerate().map(|(place, name)| (key(name), place)).collect();
        Self {
            archive,
            names,
            places,
            changes: BTreeMap::new(),
            types: OnceLock::new(),
            ties: Mutex::default(),
        }
    }

    /// A package that holds nothing but its list of content types.
    pub fn empty() -> Self {
        let mut package = Self::new(None, Vec::new());
        package.write_bytes(content_types::PART, content_types::empty().into_bytes());
        package
    }

    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(Error::CompoundFile);
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
        let (mut names, mut unpacked) = (Vec::new(), 0);
        for place in 0..archive.len() {
            unpacked += u128::from(archive.by_index_data(place).map_err(|_| Error::Damaged)?.size());
            names
                .push(archive.name_for_index(place).and_then(Result::ok).ok_or(Error::Damaged)?.into_owned());
        }
        // A file that lies about its size runs into the helper's limits instead.
        if unpacked > LARGEST_UNPACKED {
            return Err(Error::TooLarge);
        }
        let has_twins = archive.has_duplicate_names();
        let package = Self::new(Some(archive), names);
        // Of two parts with one name, another program might read the one that was not changed.
        if has_twins || package.places.len() != package.names.len() {
            return Err(Error::Damaged);
        }
        Ok(package)
    }

    /// The package as it was opened.
    pub(crate) fn original(&self) -> Self {
        Self::new(self.archive.clone(), self.names.clone())
    }

    /// The parts that it had when it was opened, and that have been written since.
    pub(crate) fn rewritten(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().filter_map(|(key, change)| match change {
            Change::Written { name, .. } if self.places.contains_key(key) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn has(&self, part: &str) -> bool {
        let key = key(part);
        match self.changes.get(&key) {
            Some(change) => matches!(change, Change::Written { .. }),
            None => self.places.contains_key(&key),
        }
    }

    /// How many bytes its parts had when it was opened, by their own word, of those whose name `counts`.
    pub fn unpacked_size(&self, counts: impl Fn(&str) -> bool) -> u64 {
        let places = (0..self.names.len()).filter(|place| counts(&self.names[*place]));
        places.filter_map(|place| self.size_at(place)).sum()
    }

    fn size_at(&self, place: usize) -> Option<u64> {
        Some(self.archive.as_ref()?.by_index_data(place).ok()?.size())
    }

    /// The names of all parts.
    pub fn parts(&self) -> Vec<String> {
        let kept = self.names.iter().filter(|name| !name.ends_with('/') && self.has(name));
        kept.cloned().chain(self.added().map(|(name, _)| name.to_owned())).collect()
    }

    /// One of `{stem}1{ending}`, `{stem}2{ending}` and so on that no part has: the first, unless there are gaps.
    pub fn unused_name(&self, stem: &str, ending: &str) -> String {
        let name = |number: usize| format!("{stem}{number}{ending}");
        let (mut taken, mut free) = (0, 1);
        while self.has(&name(free)) {
            (taken, free) = (free, 2 * free);
        }
        while taken + 1 < free {
            let middle = taken.midpoint(free);
            if self.has(&name(middle)) { taken = middle } else { free = middle }
        }
        name(free)
    }

    pub fn read_bytes(&self, part: &str) -> Result<Vec<u8>, Error> {
        Ok(self.bytes(part)?.into_owned())
    }

    /// An XML part's text, without its byte order mark.
    pub fn read(&self, part: &str) -> Result<String, Error> {
        Ok(self.text(part)?.into_owned())
    }

    /// Like [`read`](Self::read), with no copy of a part that has been written.
    pub fn text(&self, part: &str) -> Result<Cow<'_, str>, Error> {
        decode(self.bytes(part)?)
    }

    fn bytes(&self, part: &str) -> Result<Cow<'_, [u8]>, Error> {
        if key(part) == key(content_types::PART)
            && let Some(xml) = self.changed_types()?
        {
            return Ok(self.encode(part, xml).into());
        }
        self.stored_bytes(part)
    }

    pub(crate) fn stored_bytes(&self, part: &str) -> Result<Cow<'_, [u8]>, Error> {
        let key = key(part);
        if let Some(Change::Written { bytes, .. }) = self.changes.get(&key) {
            return Ok(bytes.into());
        }
        let size = self.places.get(&key).and_then(|place| self.size_at(*place)).unwrap_or(0);
        let mut bytes = Vec::with_capacity(size as usize);
        self.read_with(part, |content| content.read_to_end(&mut bytes))?.map_err(|_| Error::Damaged)?;
        Ok(bytes.into())
    }

    /// The relationships in the part `list`, which `read` is asked for only once while that stays as it is.
    pub(crate) fn remembered_ties(
        &self,
        list: &str,
        read: impl FnOnce() -> Result<Vec<Relationship>, Error>,
    ) -> Result<Arc<[Relationship]>, Error> {
        let (mut known, key) = (self.ties.lock().unwrap_or_else(PoisonError::into_inner), key(list));
        match known.get(&key) {
            Some(ties) => Ok(ties.clone()),
            None => Ok(known.entry(key).or_insert(read()?.into()).clone()),
        }
    }

    /// What `read` makes of a part as a stream, for one that is too large to hold.
    pub fn read_with<T>(&self, part: &str, read: impl FnOnce(&mut dyn Read) -> T) -> Result<T, Error> {
        match self.changes.get(&key(part)) {
            Some(Change::Written { bytes, .. }) => Ok(read(&mut bytes.as_slice())),
            Some(Change::Removed) => Err(Error::Damaged),
            None => {
                let place = *self.places.get(&key(part)).ok_or(Error::Damaged)?;
                let mut archive = self.archive.clone().ok_or(Error::Damaged)?;
                Ok(read(&mut archive.by_index(place).map_err(|_| Error::Damaged)?))
            }
        }
    }

    /// Replaces an XML part, in the encoding that it had. Fails if `xml` is not well-formed.
    pub fn write(&mut self, part: &str, xml: String) -> Result<(), Error> {
        parse(&xml).map_err(|_| Error::BrokenEdit)?;
        self.write_unchecked(part, xml);
        Ok(())
    }

    /// Like [`write`](Self::write), for a part that is too large for a tree and is checked in another way.
    pub fn write_unchecked(&mut self, part: &str, xml: String) {
        self.write_bytes(part, self.encode(part, xml));
    }

    /// `xml` in the encoding that `part` has.
    fn encode(&self, part: &str, xml: String) -> Vec<u8> {
        let mut start = Vec::new();
        let _ = self.read_with(part, |content| content.take(3).read_to_end(&mut start));
        let units = || "\u{feff}".encode_utf16().chain(xml.encode_utf16());
        match Encoding::for_bom(&start).map(|(encoding, _)| encoding) {
            Some(encoding) if encoding == UTF_8 => [&start[..], xml.as_bytes()].concat(),
            Some(encoding) if encoding == UTF_16LE => units().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units().flat_map(u16::to_be_bytes).collect(),
            _ => xml.into_bytes(),
        }
    }

    pub fn write_bytes(&mut self, part: &str, bytes: Vec<u8>) {
        self.change(part, Change::Written { name: part.to_owned(), bytes });
    }

    fn change(&mut self, part: &str, change: Change) {
        let own = key(part);
        if own == key(content_types::PART) {
            self.types.take();
        }
        self.ties.get_mut().unwrap_or_else(PoisonError::into_inner).remove(&own);
        self.changes.insert(own, change);
    }

    /// Adds an XML part with its content type.
    pub fn add(&mut self, part: &str, content_type: &str, xml: String) -> Result<(), Error> {
        self.write(part, xml)?;
        self.set_content_type(part, content_type)
    }

    /// Adds any part, such as a picture, with its content type.
    pub fn add_bytes(&mut self, part: &str, content_type: &str, bytes: Vec<u8>) -> Result<(), Error> {
        self.write_bytes(part, bytes);
        self.set_content_type(part, content_type)
    }

    /// Removes a part with its content type and its own relationships. Those that lead to it stay.
    pub fn remove(&mut self, part: &str) -> Result<(), Error> {
        for name in [part, &relationships::list_of(part)] {
            self.change(name, Change::Removed);
            self.remove_content_type(name)?;
        }
        Ok(())
    }

    /// Whether it has a digital signature, which any change makes invalid.
    pub fn is_signed(&self) -> bool {
        self.places.keys().any(|part| {
            let is_office = part.starts_with("_xmlsignatures/") && part.ends_with(".xml");
            is_office || part.ends_with(".psdsxs") || part == "meta-inf/documentsignatures.xml"
        })
    }

    fn added(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.changes.iter().filter_map(|(key, change)| match change {
            Change::Written { name, bytes } if !self.places.contains_key(key) => {
                Some((name.as_str(), bytes.as_slice()))
            }
            _ => None,
        })
    }

    /// The file, with its parts in their order and new ones last. The same changes give the same bytes.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        let types = self.changed_types()?.map(|xml| self.encode(content_types::PART, xml));
        self.write_archive(types.as_deref()).map_err(|_| Error::Damaged)
    }

    /// Like [`save`](Self::save), and makes sure that the file opens and gives back each part that was written.
    pub fn save_checked(&self) -> Result<Vec<u8>, Error> {
        let file = self.save()?;
        let saved = Package::open(&file).map_err(|_| Error::BrokenEdit)?;
        for change in self.changes.values() {
            if let Change::Written { name, .. } = change
                && saved.stored_bytes(name).ok() != Some(self.bytes(name)?)
            {
                return Err(Error::BrokenEdit);
            }
        }
        Ok(file)
    }

    fn write_archive(&self, types: Option<&[u8]>) -> zip::result::ZipResult<Vec<u8>> {
        let types_for = |name: &str| types.filter(|_| key(name) == key(content_types::PART));
        // Level 1 takes a third of the time of level 2, for a third more bytes. Higher ones gain a few percent.
        let options = |bytes: &[u8]| {
            let level = if bytes.len() <= LARGEST_PACKED_QUICKLY { 1 } else { 2 };
            SimpleFileOptions::DEFAULT
                .compression_method(CompressionMethod::Deflated)
                .compression_level(Some(level))
        };
        let mut out = ZipWriter::new(Cursor::new(Vec::new()));
        if let Some(mut archive) = self.archive.clone() {
            out.set_raw_comment(archive.comment().into())?;
            for (place, name) in self.names.iter().enumerate() {
                let bytes = match (types_for(name), self.changes.get(&key(name))) {
                    (Some(bytes), _) => bytes,
                    (_, Some(Change::Written { bytes, .. })) => bytes,
                    (_, Some(Change::Removed)) => continue,
                    (_, None) => {
                        out.raw_copy_file(archive.by_index_raw(place)?)?;
                        continue;
                    }
                };
                out.start_file(name, options(bytes))?;
                out.write_all(bytes)?;
            }
        }
        for (name, bytes) in self.added() {
            out.start_file(name, options(bytes))?;
            out.write_all(types_for(name).unwrap_or(bytes))?;
        }
        Ok(out.finish()?.into_inner())
    }
}

/// An XML part's text, without its byte order mark.
pub(crate) fn decode(bytes: Cow<[u8]>) -> Result<Cow<str>, Error> {
    let text = match (Encoding::for_bom(&bytes), bytes) {
        (Some((encoding, mark)), bytes) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .map(|text| text.into_owned().into()),
        (None, Cow::Borrowed(bytes)) => str::from_utf8(bytes).ok().map(Cow::from),
        (None, Cow::Owned(bytes)) => String::from_utf8(bytes).ok().map(Cow::from),
    };
    text.ok_or(Error::Damaged)
}
