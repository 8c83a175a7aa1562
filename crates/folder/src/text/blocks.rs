//! Reading a text file of any size in bounded memory.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::{SAMPLE, decode, guess, is_binary};

/// How many bytes are read at a time: few enough to stay in the processor's cache for every pass over them.
const BLOCK: usize = 256 << 10;
/// A line that grows past this is handed out in pieces.
const LONGEST_LINE: usize = 8 << 20;

/// Reads text files block by block. It keeps its buffers from one file to the next.
#[derive(Default)]
pub struct Blocks {
    bytes: Vec<u8>,
    text: String,
}

impl Blocks {
    /// Hands the text of `file` to `take` until that returns `false`, each block with whether more may
    /// follow. A block ends with a line, unless that is longer than 8 MiB. Returns whether the file is text.
    pub fn read(
        &mut self,
        mut file: impl Read,
        mut take: impl FnMut(&str, bool) -> bool,
    ) -> io::Result<bool> {
        let mut last = self.fill(&mut file, SAMPLE)?;
        if last {
            return Ok(decode(&self.bytes).map(|text| take(&text, false)).is_some());
        }
        if is_binary(&self.bytes) {
            return Ok(false);
        }
        let mut decoder =
            Encoding::for_bom(&self.bytes).map(|(marked, _)| marked.new_decoder_with_bom_removal());
        // Lines of ASCII read the same in every encoding that has no mark, so they are handed out where they lie.
        while decoder.is_none() && self.bytes.is_ascii() {
            let end = if last {
                Some(self.bytes.len())
            } else {
                memchr::memrchr(b'\n', &self.bytes).map(|at| at + 1)
            };
            let Some(end) = end else { break };
            if !take(&UTF_8.decode_without_bom_handling(&self.bytes[..end]).0, !last) || last {
                return Ok(true);
            }
            self.bytes.drain(..end);
            last = self.append(&mut file, BLOCK)?;
        }
        self.text.clear();
        loop {
            if decoder.is_none() && !self.bytes.is_ascii() {
                // Only now does the encoding show. Read on, so that it is judged by a whole sample.
                last = last || self.append(&mut file, BLOCK)?;
                decoder = Some(guess(&self.bytes).new_decoder_without_bom_handling());
            }
            let fresh = self.text.len();
            self.decode(decoder.as_mut(), last);
            let end = match self.text[fresh..].rfind('\n') {
                _ if last => self.text.len(),
                Some(line_end) => fresh + line_end + 1,
                None if self.text.len() > LONGEST_LINE => self.text.len(),
                None => 0,
            };
            if (end > 0 && !take(&self.text[..end], !last)) || last {
                return Ok(true);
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

    fn decode(&mut self, decoder: Option<&mut Decoder>, last: bool) {
        let Some(decoder) = decoder else {
            return self.text.push_str(str::from_utf8(&self.bytes).unwrap_or_default());
        };
        self.text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(0));
        // With that much room, the decoder takes all of its input.
        let _ = decoder.decode_to_string(&self.bytes, &mut self.text, last);
    }
}
