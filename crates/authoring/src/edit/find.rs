//! Where an edit applies. Its text is looked for as it is, then without markers, then whatever the spaces and quotes.

use std::ops::Range;

use super::markers::unmarked;
use super::view::{OBJECT, Shown};
use super::words::{Change, changes};
use crate::{Error, refuse};

/// One occurrence of the old text.
pub(super) struct Place {
    pub range: Range<usize>,
    /// What is to change there, as ranges of the whole text.
    pub changes: Vec<Change>,
}

pub(super) fn places(shown: &Shown, old: &str, new: &str, shows_deleted: bool) -> Result<Vec<Place>, Error> {
    let (plain_old, plain_new) = (unmarked(old, old, shows_deleted), unmarked(new, old, shows_deleted));
    let (objects_before, objects_after) =
        (plain_old.matches(OBJECT).count(), plain_new.matches(OBJECT).count());
    if objects_after > objects_before || crate::pictures_in(new).len() > crate::pictures_in(old).len() {
        return refuse(
            "a picture, chart or footnote cannot be added or altered. Keep its marker as it is; within SmartArt, give only the words",
        );
    }
    let mut found = exact(shown, old, new);
    if found.is_empty() {
        found = exact(shown, &plain_old, &plain_new);
    }
    if found.is_empty() {
        found = loose(shown, &plain_old, &plain_new);
        // The view has no spaces at the end of a line.
        if found.is_empty() && plain_old.ends_with(' ') {
            let [old, new] = [&plain_old, &plain_new].map(|text| format!("{}\n", text.trim_end_matches(' ')));
            found = loose(shown, &old, &new);
        }
        if !found.is_empty() && objects_after < objects_before {
            return refuse("what a marker in old stands for cannot be removed. Keep the marker in new");
        }
    }
    Ok(found)
}

/// "Header" in `[Header]: ` is no text of the document, and neither is a list's number.
fn is_real(shown: &Shown, range: &Range<usize>) -> bool {
    !shown.spans_in(range).is_empty()
        || shown.text[range.clone()].contains(['|', '\n'])
        || shown.text[range.clone()].starts_with("## ")
}

fn exact(shown: &Shown, old: &str, new: &str) -> Vec<Place> {
    if old.is_empty() {
        return Vec::new();
    }
    let ranges = memchr::memmem::find_iter(shown.text.as_bytes(), old).map(|start| start..start + old.len());
    let place = |range: Range<usize>| {
        // Within a cell, a bar or a line end is text, unless it goes on to a further row.
        let is_in_cell = matches!(shown.spans_in(&range), [span] if span.is_in_cell) && !old.contains('|');
        let text = if is_in_cell && !new.contains("|\n") {
            new.replace("\\|", "|").replace('|', "\\|").replace('\n', "<br>")
        } else {
            new.into()
        };
        let change = Change { range: range.clone(), text };
        // Changes in several stories must be told apart.
        let shift = |change: Change| Change {
            range: range.start + change.range.start..range.start + change.range.end,
            ..change
        };
        let changes = if old.contains("\n[") || old.contains("\nNotes: ") || old.contains("\n## Slide ") {
            changes(old, new).into_iter().map(shift).collect()
        } else {
            vec![change]
        };
        Place { range, changes }
    };
    ranges.filter(|range| is_real(shown, range)).map(place).collect()
}

/// `text` with plain quotes, single spaces and line ends, and no objects. For each of its bytes, the second value
/// holds the range that it came from.
fn simplified(text: &str) -> (String, Vec<Range<usize>>) {
    let (mut simple, mut sources) = (String::new(), Vec::<Range<usize>>::new());
    for (start, sign) in text.char_indices().filter(|(_, sign)| !OBJECT.contains(*sign) && *sign != '\u{ad}')
    {
        let mut source = start..start + sign.len_utf8();
        let mut sign = match sign {
            '“' | '”' | '„' => '"',
            '‘' | '’' | '‚' => '\'',
            '\u{2011}' => '-',
            '☒' => '☑',
            _ if sign.is_whitespace() && sign != '\n' => ' ',
            _ => sign,
        };
        if matches!(sign, ' ' | '\n') && simple.ends_with([' ', '\n']) {
            sign = if simple.pop() == Some('\n') { '\n' } else { sign };
            source.start = sources.pop().map_or(start, |last| last.start);
        }
        simple.push(sign);
        sources.resize(simple.len(), source);
    }
    (simple, sources)
}

/// Only the words that differ between `old` and `new` are touched, so the document keeps its own spaces and quotes.
fn loose(shown: &Shown, old: &str, new: &str) -> Vec<Place> {
    let (old, new) = (old.replace(OBJECT, ""), new.replace(OBJECT, ""));
    let ((text, sources), (wanted, own)) = (simplified(&shown.text), simplified(&old));
    if wanted.trim().is_empty() {
        return Vec::new();
    }
    let differences = changes(&old, &new);
    let mut places = Vec::new();
    for (start, _) in text.match_indices(&wanted) {
        let sources = &sources[start..start + wanted.len()];
        let range = sources[0].start..sources[wanted.len() - 1].end;
        // Where in the document the character at this place of `old` starts.
        let find = |at: usize| {
            sources
                .get(own.partition_point(|source| source.start < at))
                .map_or(range.end, |source| source.start)
        };
        let change = |change: &Change| {
            let range = find(change.range.start)..find(change.range.end);
            let objects = OBJECT.repeat(shown.text[range.clone()].matches(OBJECT).count());
            Change { range, text: change.text.clone() + &objects }
        };
        if is_real(shown, &range) {
            places.push(Place { changes: differences.iter().map(change).collect(), range });
        }
    }
    places
}
