//! Office's files from before 2007: streams of binary records in a compound file.

pub(crate) mod doc;
pub(crate) mod ppt;

use std::io::{Cursor, Read};
use std::path::Path;

use crate::Error;

/// A small file system in one file. Outlook's mails and encrypted Office files use it too.
pub(crate) struct Compound<'a>(pub cfb::CompoundFile<Cursor<&'a [u8]>>);

impl<'a> Compound<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        Ok(Self(cfb::CompoundFile::open(Cursor::new(bytes))?))
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.exists(path)
    }

    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.0.open_stream(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The fields of a binary record, in little-endian order. Past its end, all is empty or zero.
pub(crate) trait Fields {
    fn span(&self, start: usize, length: usize) -> &[u8];
    fn after(&self, start: usize) -> &[u8] {
        self.span(start, usize::MAX)
    }
    fn number(&self, start: usize, length: usize) -> usize {
        self.span(start, length).iter().rfold(0, |number, byte| number << 8 | usize::from(*byte))
    }
    fn byte(&self, start: usize) -> usize {
        self.number(start, 1)
    }
    fn short(&self, start: usize) -> usize {
        self.number(start, 2)
    }
    fn long(&self, start: usize) -> usize {
        self.number(start, 4)
    }
    /// The UTF-16 text of `length` units, up to any NUL.
    fn wide_text(&self, start: usize, length: usize) -> String {
        let text =
            encoding_rs::UTF_16LE.decode_without_bom_handling(self.span(start, length.saturating_mul(2))).0;
        text.split('\0').next().unwrap_or_default().into()
    }
}

impl Fields for [u8] {
    fn span(&self, start: usize, length: usize) -> &[u8] {
        let rest = self.get(start..).unwrap_or_default();
        &rest[..rest.len().min(length)]
    }
}

/// The encoding with this number in Windows, or else the Western one.
pub(crate) fn code_page(number: usize) -> &'static encoding_rs::Encoding {
    u16::try_from(number)
        .ok()
        .and_then(codepage::to_encoding_no_replacement)
        .unwrap_or(encoding_rs::WINDOWS_1252)
}
