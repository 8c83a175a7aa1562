//! Text files, as an editor shows and saves them.

use std::path::Path;

use documents::Error;
use folder::text::{Charset, EditError, TextFile};
use protocol::preview::{Block, BlockKind, FileView, TextKind};
use protocol::visible;
use similar::{DiffOp, DiffTag};

use crate::align::diff;
use crate::flow::plain;

/// Of a file with more bytes, only the start is shown, and it cannot be edited.
pub const LONGEST: usize = 8 << 20;

pub(crate) struct Text {
    text: String,
    kind: TextKind,
    encoding: &'static str,
    cut: bool,
}

impl Text {
    pub fn open(name: &Path, mut bytes: Vec<u8>) -> Result<Self, Error> {
        let cut = bytes.len() > LONGEST;
        if cut {
            bytes.truncate(bytes[..LONGEST].iter().rposition(|byte| *byte == b'\n').unwrap_or(LONGEST));
        }
        let file = TextFile::new(bytes, Charset::Guess).ok_or(Error::Unsupported)?;
        let kind = match crate::extension(name).as_str() {
            "md" | "markdown" => TextKind::Markdown,
            "svg" if !cut => TextKind::Svg,
            _ => TextKind::Plain,
        };
        Ok(Self { text: file.with_lf(), kind, encoding: file.decoding().name(), cut })
    }

    pub fn view(&self, version: String) -> FileView {
        FileView::Text {
            text: self.text.clone(),
            kind: self.kind,
            encoding: self.encoding.into(),
            cut: self.cut,
            version,
        }
    }

    /// Its lines for a review, with invisible characters spelt out. A part of a file would pass for all of it.
    pub fn lines(&self) -> Result<Vec<Block>, Error> {
        let block = |(number, line): (u32, &str)| Block {
            kind: BlockKind::Line { number: Some(number) },
            cells: vec![plain(&visible(line))],
            changed: false,
        };
        if self.cut { Err(Error::TooLarge) } else { Ok((1..).zip(self.text.lines()).map(block).collect()) }
    }
}

/// The bytes of `file` once it holds the `edited` text, which has LF for every line end.
///
/// Only what differs is written anew, so the rest keeps its very bytes, even in a file with mixed line ends.
pub fn revised(mut file: TextFile, edited: &str, as_utf8: bool) -> Result<Vec<u8>, EditError> {
    if as_utf8 {
        let text = file.text().to_owned();
        file.rewrite(&text, Charset::named("utf-8").unwrap_or_default())?;
    }
    let earlier = file.with_lf();
    let [old, new] = [earlier.as_str(), edited].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let (old_starts, new_starts) = (starts(&old), starts(&new));
    let changes = diff(&old, &new);
    let differing = changes.iter().map(DiffOp::as_tag_tuple).filter(|(tag, ..)| *tag != DiffTag::Equal);
    let edits = differing.map(|(_, old, new)| {
        (old_starts[old.start]..old_starts[old.end], &edited[new_starts[new.start]..new_starts[new.end]])
    });
    file.replace_ranges(&Vec::from_iter(edits))?;
    // A lone CR and an LF that an edit has brought together would read as one line end.
    if file.with_lf() != edited {
        file.rewrite(edited, Charset::Guess)?;
    }
    Ok(file.into_bytes())
}

/// Where each line starts, and where the last one ends.
fn starts(lines: &[&str]) -> Vec<usize> {
    let mut starts = vec![0];
    for line in lines {
        starts.push(starts[starts.len() - 1] + line.len());
    }
    starts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn saved(bytes: &[u8], edited: &str) -> Result<Vec<u8>, EditError> {
        revised(TextFile::new(bytes.to_vec(), Charset::Guess).unwrap(), edited, false)
    }

    #[test]
    fn each_line_keeps_its_end_and_the_file_its_encoding() {
        assert_eq!(saved(b"a\r\nb\nc\r\nd", "A\nb\nc\nnew\nd").unwrap(), b"A\r\nb\nc\r\nnew\r\nd");
        assert_eq!(saved(b"Gr\xfc\xdfe\r\n", "Grüße\nKäse\n").unwrap(), b"Gr\xfc\xdfe\r\nK\xe4se\r\n");
        assert_eq!(saved(b"\xff\xfea\0", "ab").unwrap(), b"\xff\xfea\0b\0");
        assert!(matches!(saved(b"Gr\xfc\xdfe", "Grüße 文"), Err(EditError::Unencodable { .. })));
    }

    #[test]
    fn a_text_is_cut_only_past_the_limit() {
        let is_cut = |length: usize| Text::open(Path::new("a"), vec![b'\n'; length]).unwrap().cut;
        assert_eq!([is_cut(LONGEST), is_cut(LONGEST + 1)], [false, true]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_file_reads_as_it_was_edited(old in "([aü]|\r\n|\n|\r){0,12}", edited in "[aü\n]{0,12}") {
            let file = TextFile::new(saved(old.as_bytes(), &edited).unwrap(), Charset::Guess).unwrap();
            prop_assert_eq!(file.with_lf(), edited);
        }

        #[test]
        fn a_file_with_crlf_gets_no_other_line_end(old in "([ab]{0,2}\r\n){1,6}", edited in "[ab\n]{0,12}") {
            prop_assert_eq!(saved(old.as_bytes(), &edited).unwrap(), edited.replace('\n', "\r\n").into_bytes());
        }
    }
}
