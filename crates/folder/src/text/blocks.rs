//! Reading a text file of any size in bounded memory.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};

use super::encoding::SAMPLE;
use super::{Charset, Decoding, without_lone_cr};

/// How many bytes are read at a time: few enough to stay in the processor's cache for every pass over them.
const BLOCK: usize = 256 << 10;
/// A line that grows past this is handed out in pieces.
const LONGEST_LINE: usize = 8 << 20;

/// Reads text files block by block. It keeps its buffers from one file to the next.
#[derive(Default)]
pub struct Blocks {
    charset: Charset,
    bytes: Vec<u8>,
    text: String,
}

impl Blocks {
    /// A reader for files in `charset`.
    pub fn new(charset: Charset) -> Self {
        Self { charset, ..Self::default() }
    }

    /// Hands the text of `file` to `take` until that returns `false`, each block with whether more may
    /// follow. A block ends with a line, unless that is longer than 8 MiB, and a line ends with LF or CRLF.
    /// Returns how the file was read, or `None` if it is not text.
    pub fn read(
        &mut self,
        mut file: impl Read,
        mut take: impl FnMut(&str, bool) -> bool,
    ) -> io::Result<Option<Decoding>> {
        let mut take = |block: &str, more: bool| take(&without_lone_cr(block), more);
        let mut last = self.fill(&mut file, SAMPLE)?;
        let Some(first) = self.charset.choose(&self.bytes, last) else { return Ok(None) };
        if last {
            let (text, lossy) = first.encoding.decode_with_bom_removal(&self.bytes);
            take(&text, false);
            return Ok(Some(Decoding { lossy, ..first }));
        }
        let is_settled =
            matches!(self.charset, Charset::Named(_)) || Encoding::for_bom(&self.bytes).is_some();
        let mut chosen = is_settled.then(|| (first, first.encoding.new_decoder_with_bom_removal()));
        // Lines of ASCII read the same in every encoding that can be guessed, so they are handed out where they lie.
        while chosen.is_none() && self.bytes.is_ascii() {
            let Some(end) = (if last { Some(self.bytes.len()) } else { end_of_lines(&self.bytes) }) else {
                break;
            };
            if !take(&UTF_8.decode_without_bom_handling(&self.bytes[..end]).0, !last) || last {
                return Ok(Some(Decoding::known(UTF_8)));
            }
            self.bytes.drain(..end);
            last = self.append(&mut file, BLOCK)?;
        }
        self.text.clear();
        loop {
            if chosen.is_none() && !self.bytes.is_ascii() {
                // Only now does the encoding show. Read on, so that it is judged by a whole sample.
                last = last || self.append(&mut file, BLOCK)?;
                let decoding = self.charset.of_unmarked(&self.bytes, last);
                chosen = Some((decoding, decoding.encoding.new_decoder_without_bom_handling()));
            }
            let fresh = self.text.len().saturating_sub(1);
            if let Some((decoding, decoder)) = &mut chosen {
                self.text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(0));
                // With that much room, the decoder takes all of its input.
                decoding.lossy |= decoder.decode_to_string(&self.bytes, &mut self.text, last).2;
            } else {
                self.text.push_str(str::from_utf8(&self.bytes).unwrap_or_default());
            }
            let end = match end_of_lines(&self.text.as_bytes()[fresh..]) {
                _ if last => self.text.len(),
                Some(end) => fresh + end,
                None if self.text.len() > LONGEST_LINE => self.text.trim_end_matches('\r').len(),
                None => 0,
            };
            if (end > 0 && !take(&self.text[..end], !last)) || last {
                return Ok(Some(chosen.map_or(Decoding::known(UTF_8), |(decoding, _)| decoding)));
            }
            self.text.drain(..end);
            last = self.fill(&mut file, BLOCK)?;
        }
    }

    /// Reads the next block, and says whether the file has ended.
    fn fill(&mut self, file: &mut impl Read, length: usize) -> io::Result<bool> {
        self.bytes.clear();
        self.append(file, length)
    }

    fn append(&mut self, file: &mut impl Read, length: usize) -> io::Result<bool> {
        self.bytes.reserve(length);
        Ok(file.take(length as u64).read_to_end(&mut self.bytes)? < length)
    }
}

/// Where the last whole line ends. A CR at the very end may be the first half of a CRLF.
fn end_of_lines(bytes: &[u8]) -> Option<usize> {
    memchr::memrchr2(b'\n', b'\r', bytes.strip_suffix(b"\r").unwrap_or(bytes)).map(|at| at + 1)
}
