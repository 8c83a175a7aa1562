//! Finding what an edit that does not match was probably aimed at.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use super::edit::shared;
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
        let is_odd = |c: char| c.is_control() && !matches!(c, '\n' | '\t') || as_typed(c) != c;
        if looks(self.text.as_ref()) != self.text || self.text.contains(is_odd) {
            write!(f, "\nIt has characters that are easy to miss: \"{}\"", self.text.escape_default())?;
        }
        Ok(())
    }
}

/// The key that one presses for a character which a word processor has made prettier.
fn as_typed(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    }
}

/// The places where `text` has `wanted` but for the kind of its quotes, dashes and spaces.
fn look_alikes(text: &str, wanted: &str) -> Vec<Range<usize>> {
    let [typed, wanted]: [String; 2] = [text, wanted].map(|text| text.chars().map(as_typed).collect());
    // Both texts have the same number of characters, so one pass turns offsets in one into those in the other.
    let mut offsets = typed.char_indices().zip(text.char_indices()).map(|(a, b)| (a.0, b.0)).peekable();
    let mut in_text = |at: usize| {
        while offsets.next_if(|(in_typed, _)| *in_typed < at).is_some() {}
        offsets.peek().map_or(text.len(), |(_, in_text)| *in_text)
    };
    typed.match_indices(&wanted).map(|(at, _)| in_text(at)..in_text(at + wanted.len())).collect()
}

/// The same edit with the file's own quotes, dashes and spaces, if it misses only by those.
///
/// They must all lie in what `old` and `new` start and end with alike. In between, it would be a
/// guess which of them the new text is meant to have.
pub(super) fn retyped(text: &str, old: &str, new: &str) -> Option<(String, String)> {
    let places = look_alikes(text, old);
    let real = &text[places.first()?.clone()];
    let head = shared(old.chars(), new.chars());
    let tail = shared(old[head..].chars().rev(), new[head..].chars().rev());
    let (removed, inserted) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let start: usize = real.chars().take(old[..head].chars().count()).map(char::len_utf8).sum();
    let end = real[start..].strip_prefix(removed)?;
    let is_alike_everywhere = places.into_iter().all(|place| text[place] == *real);
    is_alike_everywhere.then(|| (real.to_owned(), [&real[..start], inserted, end].concat()))
}

/// Slides a window as long as `wanted` over `text`, both without white space, and counts the runs
/// of three bytes that they share. That takes time in proportion to the file, and is not misled by
/// indentation or by lines that were wrapped differently.
pub(super) fn nearest(text: &str, wanted: &str) -> Option<Nearest> {
    if let Some(place) = look_alikes(text, wanted).into_iter().next() {
        return Some(quote(text, place.start..place.end - 1));
    }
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
fn quote(text: &str, found: Range<usize>) -> Nearest {
    let (from, to) = (text.floor_char_boundary(found.start), text.floor_char_boundary(found.end));
    let line_start = text[..from].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[to..].find('\n').map_or(text.len(), |at| to + at);
    let start = line_start.max(text.floor_char_boundary(from.saturating_sub(LONGEST_QUOTE / 8)));
    let end = line_end.min(text.floor_char_boundary(start + LONGEST_QUOTE));
    Nearest { line: text[..start].matches('\n').count() + 1, text: text[start..end].to_owned() }
}
