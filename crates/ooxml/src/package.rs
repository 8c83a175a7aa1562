//! The ZIP file: reading parts, and saving with all others copied as they are.

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use percent_encoding::percent_decode_str;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{Error, content_types, parse, relationships};

const LARGEST_UNPACKED: u128 = 1 << 30;
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// An Office file with its changes so far. Parts are named without a leading slash: `xl/workbook.xml`.
pub struct Package<'a> {
    archive: Option<ZipArchive<Cursor<&'a [u8]>>>,
    /// The archive's names, in its order.
    names: Vec<String>,
    /// Places in the archive, by [`key`].
    places: HashMap<String, usize>,
    changes: BTreeMap<String, Change>,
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
    /// A package that holds nothing but its list of content types.
    pub fn empty() -> Self {
        let mut package =
            Self { archive: None, names: Vec::new(), places: HashMap::new(), changes: BTreeMap::new() };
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
        let places: HashMap<String, usize> =
            names.iter().enumerate().map(|(place, name)| (key(name), place)).collect();
        // Of two parts with one name, another program might read the one that was not changed.
        if archive.has_duplicate_names() || places.len() != names.len() {
            return Err(Error::Damaged);
        }
        Ok(Self { archive: Some(archive), names, places, changes: BTreeMap::new() })
    }

    pub fn has(&self, part: &str) -> bool {
        match self.changes.get(&key(part)) {
            Some(change) => matches!(change, Change::Written { .. }),
            None => self.places.contains_key(&key(part)),
        }
    }

    /// The names of all parts.
    pub fn parts(&self) -> Vec<String> {
        let kept = self.names.iter().filter(|name| !name.ends_with('/') && self.has(name));
        kept.cloned().chain(self.added().map(|(name, _)| name.to_owned())).collect()
    }

    /// The first of `{stem}1{ending}`, `{stem}2{ending}` and so on that no part has.
    pub fn unused_name(&self, stem: &str, ending: &str) -> String {
        let mut number = 1;
        while self.has(&format!("{stem}{number}{ending}")) {
            number += 1;
        }
        format!("{stem}{number}{ending}")
    }

    pub fn read_bytes(&self, part: &str) -> Result<Vec<u8>, Error> {
        self.read_up_to(part, u64::MAX)
    }

    /// An XML part's text, without its byte order mark.
    pub fn read(&self, part: &str) -> Result<String, Error> {
        let bytes = self.read_bytes(part)?;
        let Some((encoding, mark)) = Encoding::for_bom(&bytes) else {
            return String::from_utf8(bytes).map_err(|_| Error::Damaged);
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        Ok(text.ok_or(Error::Damaged)?.into_owned())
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

    fn read_up_to(&self, part: &str, most: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.read_with(part, |content| content.take(most).read_to_end(&mut bytes))?
            .map_err(|_| Error::Damaged)?;
        Ok(bytes)
    }

    /// Replaces an XML part, in the encoding that it had. Fails if `xml` is not well-formed.
    pub fn write(&mut self, part: &str, xml: String) -> Result<(), Error> {
        parse(&xml).map_err(|_| Error::BrokenEdit)?;
        self.write_unchecked(part, xml);
        Ok(())
    }

    /// Like [`write`](Self::write), for a part that is too large for a tree and is checked in another way.
    pub fn write_unchecked(&mut self, part: &str, xml: String) {
        let start = self.read_up_to(part, 3).unwrap_or_default();
        let units = || "\u{feff}".encode_utf16().chain(xml.encode_utf16());
        let bytes = match Encoding::for_bom(&start).map(|(encoding, _)| encoding) {
            Some(encoding) if encoding == UTF_8 => [&start[..], xml.as_bytes()].concat(),
            Some(encoding) if encoding == UTF_16LE => units().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units().flat_map(u16::to_be_bytes).collect(),
            _ => xml.into_bytes(),
        };
        self.write_bytes(part, bytes);
    }

    pub fn write_bytes(&mut self, part: &str, bytes: Vec<u8>) {
        self.changes.insert(key(part), Change::Written { name: part.to_owned(), bytes });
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
        self.changes.insert(key(part), Change::Removed);
        self.changes.insert(key(&relationships::list_of(part)), Change::Removed);
        self.remove_content_type(part)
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
        self.write_archive().map_err(|_| Error::Damaged)
    }

    fn write_archive(&self) -> zip::result::ZipResult<Vec<u8>> {
        // Higher levels take twice the time for a few percent.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(3));
        let mut out = ZipWriter::new(Cursor::new(Vec::new()));
        if let Some(mut archive) = self.archive.clone() {
            out.set_raw_comment(archive.comment().into())?;
            for (place, name) in self.names.iter().enumerate() {
                match self.changes.get(&key(name)) {
                    None => out.raw_copy_file(archive.by_index_raw(place)?)?,
                    Some(Change::Written { bytes, .. }) => {
                        out.start_file(name, options)?;
                        out.write_all(bytes)?;
                    }
                    Some(Change::Removed) => {}
                }
            }
        }
        for (name, bytes) in self.added() {
            out.start_file(name, options)?;
            out.write_all(bytes)?;
        }
        Ok(out.finish()?.into_inner())
    }
}
