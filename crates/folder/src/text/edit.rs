//! Changing a text file without touching any other byte of it.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::nearest::{Nearest, nearest, retyped};
use super::{Charset, Decoding, with_lf};

/// Replacing every match must not make a file larger than this.
const LARGEST_RESULT: usize = 256 << 20;

/// A text file in memory: its bytes, and the text that they stand for.
#[derive(Clone, Debug)]
pub struct TextFile {
    bytes: Vec<u8>,
    decoding: Decoding,
    text: String,
}

/// What an edit did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Replaced {
    /// At how many places.
    pub places: usize,
    /// Whether the file has other quotes, dashes or spaces there than were given. They were kept.
    pub loosely: bool,
}

/// Why an edit cannot be made. Its text is for the model.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    /// `old` is empty.
    #[error("`old` is empty; give the text to replace, or use write_file")]
    Empty,
    /// `old` is not in the file.
    #[error("`old` is not in the file{}", .0.as_ref().map(|near| format!(". {near}")).unwrap_or_default())]
    NoMatch(Option<Nearest>),
    /// `old` is in the file more than once.
    #[error("`old` matches {count} times (lines {lines:?}); add surrounding text, or set `all`")]
    Ambiguous {
        /// How often.
        count: usize,
        /// The lines of the first matches.
        lines: Vec<usize>,
    },
    /// The file's encoding lacks a character of the new text.
    #[error(
        "the file is in {encoding}, which cannot hold {character:?}; write_file with encoding utf-8 converts it"
    )]
    Unencodable {
        /// The encoding's name.
        encoding: &'static str,
        /// The first such character.
        character: char,
    },
    /// The new bytes would not read as the new text.
    #[error("the file is not valid {0} at this place, so the edit would damage it")]
    Damaged(&'static str),
    /// The result would be absurdly large.
    #[error("the file would grow past {} MiB", LARGEST_RESULT >> 20)]
    TooLarge,
}

/// A stretch of the text, and what takes its place.
type Splice = (Range<usize>, String);

impl TextFile {
    /// Decodes `bytes`; `None` if they are not text.
    pub fn new(bytes: Vec<u8>, charset: Charset) -> Option<Self> {
        let decoding = charset.choose(&bytes, true)?;
        let (text, lossy) = decoding.encoding.decode_with_bom_removal(&bytes);
        Some(Self { text: text.into_owned(), decoding: Decoding { lossy, ..decoding }, bytes })
    }

    /// A file with nothing in it, in UTF-8.
    pub fn empty() -> Self {
        Self { bytes: Vec::new(), decoding: Decoding::known(encoding_rs::UTF_8), text: String::new() }
    }

    /// How it was read.
    pub fn decoding(&self) -> Decoding {
        self.decoding
    }

    /// The text, with its own line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes to save.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Replaces `old` with `new`, at its only place or at `all` of them, and says at how many.
    /// All line ends match each other, and new lines end like their neighbours.
    pub fn replace(&mut self, old: &str, new: &str, all: bool) -> Result<Replaced, EditError> {
        let (plain, old, new) = (with_lf(&self.text), with_lf(old), with_lf(new));
        let as_in_file = if plain.contains(&old) { None } else { retyped(&plain, &old, &new) };
        let loosely = as_in_file.is_some();
        let (old, new) = as_in_file.unwrap_or((old, new));
        let places = find(&plain, &old, all)?;
        if plain.len().saturating_add(places.len().saturating_mul(new.len())) > LARGEST_RESULT {
            return Err(EditError::TooLarge);
        }
        // What both texts start and end with is not rewritten, so it keeps even its oddest bytes.
        let head = shared(old.chars(), new.chars());
        let tail = shared(old[head..].chars().rev(), new[head..].chars().rev());
        let inserted = &new[head..new.len() - tail];
        self.apply(&plain, places.iter().map(|place| (place + head..place + old.len() - tail, inserted)))?;
        Ok(Replaced { places: places.len(), loosely })
    }

    /// The text with LF for every line end, as an editor holds it.
    pub fn with_lf(&self) -> String {
        with_lf(&self.text)
    }

    /// Replaces rising stretches of the text [`with_lf`](Self::with_lf). New lines end like their neighbours.
    pub fn replace_ranges(&mut self, edits: &[(Range<usize>, &str)]) -> Result<(), EditError> {
        let plain = self.with_lf();
        let narrowed = edits.iter().map(|(range, new)| {
            let old = &plain[range.clone()];
            let head = shared(old.chars(), new.chars());
            let tail = shared(old[head..].chars().rev(), new[head..].chars().rev());
            (range.start + head..range.end - tail, &new[head..new.len() - tail])
        });
        self.apply(&plain, narrowed)
    }

    fn apply<'e>(
        &mut self,
        plain: &str,
        edits: impl Iterator<Item = (Range<usize>, &'e str)>,
    ) -> Result<(), EditError> {
        let crlf: Vec<usize> = self.text.match_indices("\r\n").zip(0..).map(|((at, _), n)| at - n).collect();
        let in_text = |at: usize| at + crlf.partition_point(|&line_end| line_end < at);
        let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', plain.as_bytes()).collect();
        let splices = edits.map(|(Range { start, end }, inserted)| {
            // New lines take over the ends of those that they replace, then go on like the last one.
            let (first, after) =
                (line_ends.partition_point(|&at| at < start), line_ends.partition_point(|&at| at < end));
            let last = after.saturating_sub(1).max(first).min(line_ends.len().saturating_sub(1));
            let line_end = |n: usize| match line_ends.get((first + n).min(last)) {
                Some(at) if crlf.binary_search(at).is_ok() => "\r\n",
                Some(&at) if self.text.as_bytes()[in_text(at)] == b'\r' => "\r",
                _ => "\n",
            };
            (in_text(start)..in_text(end), with_line_ends(inserted, line_end))
        });
        self.splice(&splices.collect::<Vec<_>>())
    }

    /// Replaces the whole text. The file keeps its usual line end and, unless `charset` names another,
    /// its encoding and byte-order mark.
    pub fn rewrite(&mut self, content: &str, charset: Charset) -> Result<(), EditError> {
        let mut has_mark = self.mark() > 0;
        let mut next = Self { decoding: Decoding { lossy: false, ..self.decoding }, ..Self::empty() };
        if let Charset::Named(encoding) = charset {
            // Few programs can read UTF-16 without a mark.
            has_mark = has_mark && encoding == self.decoding.encoding || is_utf16(encoding);
            next.decoding = Decoding::known(encoding);
        }
        let unmarked = content.strip_prefix('\u{feff}');
        has_mark |=
            unmarked.is_some() && self.bytes.is_empty() && next.decoding.encoding == encoding_rs::UTF_8;
        let content = unmarked.unwrap_or(content);

        let crlf = self.text.matches("\r\n").count();
        let (cr, lf) = (self.text.matches('\r').count() - crlf, self.text.matches('\n').count() - crlf);
        next.text = if crlf > lf && crlf >= cr {
            content.replace("\r\n", "\n").replace('\n', "\r\n")
        } else if cr > 0 && lf + crlf == 0 {
            with_lf(content).replace('\n', "\r")
        } else {
            content.to_owned()
        };
        next.bytes =
            [next.encode(if has_mark { "\u{feff}" } else { "" })?, next.encode(&next.text)?].concat();
        *self = next;
        Ok(())
    }

    fn splice(&mut self, splices: &[Splice]) -> Result<(), EditError> {
        let bounds = self.in_bytes(splices.iter().flat_map(|(range, _)| [range.start, range.end]));
        let (mut bytes, mut text) = (Vec::with_capacity(self.bytes.len()), String::new());
        let (mut bytes_done, mut text_done) = (0, 0);
        for ((range, new), bounds) in splices.iter().zip(bounds.chunks_exact(2)) {
            bytes.extend_from_slice(&self.bytes[bytes_done..bounds[0]]);
            bytes.extend(self.encode(new)?);
            text.extend([&self.text[text_done..range.start], new]);
            (bytes_done, text_done) = (bounds[1], range.end);
        }
        bytes.extend_from_slice(&self.bytes[bytes_done..]);
        text.push_str(&self.text[text_done..]);
        if self.decoding.encoding.decode_without_bom_handling(&bytes[self.mark()..]).0 != text {
            return Err(EditError::Damaged(self.decoding.encoding.name()));
        }
        (self.bytes, self.text) = (bytes, text);
        Ok(())
    }

    /// The length of the byte-order mark.
    fn mark(&self) -> usize {
        Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length)
    }

    /// Where rising offsets into the text lie in the bytes. Encoding the text again would not tell:
    /// some characters have two spellings, and damaged bytes have none.
    fn in_bytes(&self, offsets: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut fed = self.mark();
        if self.bytes[fed..] == *self.text.as_bytes() {
            return offsets.map(|offset| fed + offset).collect();
        }
        let mut decoder = self.decoding.encoding.new_decoder_without_bom_handling();
        let mut decoded = 0;
        let mut find = |offset| {
            while decoded < offset && fed < self.bytes.len() {
                decoded += decoder.decode_to_utf8(&self.bytes[fed..=fed], &mut [0; 16], false).2;
                fed += 1;
            }
            // A broken sequence comes out only with the byte after it.
            fed - usize::from(decoded > offset)
        };
        offsets.map(&mut find).collect()
    }

    fn encode(&self, text: &str) -> Result<Vec<u8>, EditError> {
        let encoding = self.decoding.encoding;
        if is_utf16(encoding) {
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(order).collect());
        }
        let (bytes, _, lacking) = encoding.encode(text);
        if lacking {
            let character = text.chars().find(|c| encoding.encode(c.encode_utf8(&mut [0; 4])).2);
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Err(EditError::Unencodable { encoding: encoding.name(), character });
        }
        Ok(bytes.into_owned())
    }
}

fn find(text: &str, old: &str, all: bool) -> Result<Vec<usize>, EditError> {
    let first_character = old.chars().next().ok_or(EditError::Empty)?;
    let mut places: Vec<usize> = text.match_indices(old).map(|(at, _)| at).collect();
    let &first = places.first().ok_or_else(|| EditError::NoMatch(nearest(text, old)))?;
    if all {
        return Ok(places);
    }
    if places.len() == 1 {
        // Two matches that overlap leave it just as open which one is meant.
        let next = first + first_character.len_utf8();
        places.extend(text[next..].find(old).map(|at| next + at));
    }
    if places.len() > 1 {
        let lines = places.iter().take(10).map(|&at| text[..at].matches('\n').count() + 1).collect();
        return Err(EditError::Ambiguous { count: places.len(), lines });
    }
    Ok(places)
}

/// The length in bytes of what `a` and `b` start with alike.
pub(super) fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

fn with_line_ends(plain: &str, line_end: impl Fn(usize) -> &'static str) -> String {
    let mut text = String::with_capacity(plain.len());
    for (n, line) in plain.split_inclusive('\n').enumerate() {
        match line.strip_suffix('\n') {
            Some(content) => text.extend([content, line_end(n)]),
            None => text.push_str(line),
        }
    }
    text
}
