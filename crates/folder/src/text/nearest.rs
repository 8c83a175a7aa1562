//! Finding what an edit that does not match was probably aimed at.

use std::collections::HashMap;
use std::fmt;

use crate::resolve::looks;

/// How much of the file an answer quotes.
const LONGEST_QUOTE: usize = 4000;

/// The lines of a file that are most like a text that is not in it.
#[derive(Debug, PartialEq)]
pub struct Nearest {
    /// The number of the first line, from 1.
    pub line: usize,
    /// Those lines, exactly.
    pub text: String,
}

impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The nearest text starts at line {}:\n{}", self.line, self.text)?;
        // Otherwise the quote would look just like the text that did not match.
        let is_odd = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        if looks(self.text.as_ref()) != self.text || self.text.contains(is_odd) {
            write!(f, "\nIt has characters that are easy to miss: \"{}\"", self.text.escape_default())?;
        }
        Ok(())
    }
}

/// Slides a window as long as `wanted` over `text`, both without white space, and counts the runs
/// of three bytes that they share. That takes time in proportion to the file, and is not misled by
/// indentation or by lines that were wrapped differently.
pub(super) fn nearest(text: &str, wanted: &str) -> Option<Nearest> {
    // For each run, how many more of it the window would need.
    let mut lacking: HashMap<u32, isize> = HashMap::new();
    runs(wanted).for_each(|(_, run)| *lacking.entry(run).or_default() += 1);
    let length = runs(wanted).count();

    let mut leaving = runs(text).peekable();
    let (mut shared, mut best) = (0, (0, 0..0));
    for (seen, (end, run)) in runs(text).enumerate() {
        if seen >= length
            && let Some(count) = leaving.next().and_then(|(_, run)| lacking.get_mut(&run))
        {
            *count += 1;
            shared -= usize::from(*count > 0);
        }
        if let Some(count) = lacking.get_mut(&run) {
            shared += usize::from(*count > 0);
            *count -= 1;
        }
        if shared > best.0 {
            best = (shared, leaving.peek().map_or(0, |&(start, _)| start)..end);
        }
    }
    (best.0 > 0 && best.0 * 5 >= length * 2).then(|| quote(text, best.1))
}

/// Each run of three bytes that are not white space, with the offset of its last one.
fn runs(text: &str) -> impl Iterator<Item = (usize, u32)> {
    let visible = text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace());
    let runs = visible.scan(0u32, |run, (at, byte)| {
        *run = (*run << 8 | u32::from(byte)) & 0xff_ffff;
        Some((at, *run))
    });
    runs.skip(2)
}

/// The whole lines around `found`, or of a very long line, the part around it.
fn quote(text: &str, found: std::ops::Range<usize>) -> Nearest {
    let (from, to) = (text.floor_char_boundary(found.start), text.floor_char_boundary(found.end));
    let line_start = text[..from].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[to..].find('\n').map_or(text.len(), |at| to + at);
    let start = line_start.max(text.floor_char_boundary(from.saturating_sub(LONGEST_QUOTE / 8)));
    let end = line_end.min(text.floor_char_boundary(start + LONGEST_QUOTE));
    Nearest { line: text[..start].matches('\n').count() + 1, text: text[start..end].to_owned() }
}
