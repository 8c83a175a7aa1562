//! Edits that add, remove or move whole slides.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use ooxml::Package;

use super::Session;
use super::find::Place;
use super::view::OBJECT;
use super::words::{Change, applied, changes};
use crate::compose::slides::{self, NOTES, is_slide_heading};
use crate::compose::{Pictures, markdown};
use crate::{Error, deck, refuse};

/// A slide after the edit.
pub(super) enum Slide {
    /// By its index.
    Kept(usize),
    New(String),
}

/// Whether an edit changes which slides there are, or their order.
pub(super) fn moves_slides(old: &str, new: &str) -> bool {
    !old.lines().filter(|line| is_slide_heading(line)).eq(new.lines().filter(|line| is_slide_heading(line)))
}

/// Each slide's heading and the range of its lines.
fn split(text: &str) -> Vec<(&str, Range<usize>)> {
    let (mut slides, mut end) = (Vec::<(&str, Range<usize>)>::new(), 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        match slides.last_mut() {
            _ if is_slide_heading(line.trim_end()) => slides.push((line.trim_end(), end..end)),
            Some((_, lines)) if !line.trim().is_empty() => lines.end = end,
            _ => {}
        }
    }
    slides
}

/// The slides after an edit that goes by their headings alone: one that removes slides, or gives one another number.
/// Their pictures and charts then need not be quoted.
pub(super) fn by_headings(text: &str, old: &str, new: &str) -> Option<Vec<Slide>> {
    let (slides, old, new) = (split(text), old.trim(), new.trim());
    let places: HashMap<&str, usize> =
        slides.iter().enumerate().rev().map(|(index, (own, _))| (*own, index)).collect();
    let mut named = Vec::new();
    for (heading, lines) in split(old) {
        let index = *places.get(heading)?;
        let mut titles = old[lines].lines().filter(|line| line.starts_with("### "));
        named.push(titles.all(|title| text[slides[index].1.clone()].contains(title)).then_some(index)?);
    }
    let taken: HashSet<&usize> = named.iter().collect();
    let mut order: Vec<usize> = (0..slides.len()).filter(|index| !taken.contains(index)).collect();
    if is_slide_heading(old) && is_slide_heading(new) {
        let number: usize = new.split(' ').nth(2)?.parse().ok()?;
        order.insert(number.clamp(1, slides.len()) - 1, named[0]);
    } else if !new.is_empty() || !is_slide_heading(old.lines().next()?) {
        return None;
    }
    Some(order.into_iter().map(Slide::Kept).collect())
}

/// What a slide before an edit and one after it have in common.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    HeadingAndText,
    Text,
    Title,
    Heading,
}

impl Likeness {
    fn key<'t>(self, heading: &'t str, text: &'t str) -> Option<(&'t str, &'t str)> {
        match self {
            Self::HeadingAndText => Some((heading, text)),
            Self::Text => (!text.is_empty()).then_some(("", text)),
            Self::Title => Some(("", text.lines().next().filter(|line| line.starts_with("### "))?)),
            Self::Heading => Some((heading, "")),
        }
    }
}

/// The slides that `text` has after the edit at `place`, and the changes to the text of those that stay.
///
/// A slide stays if a new one has its text, or else its title, or else its heading and most of its text.
pub(super) fn plan(text: &str, place: &Place) -> Result<(Vec<Slide>, Vec<Place>), Error> {
    let after = applied(text, 0..text.len(), &place.changes);
    let (olds, news) = (split(text), split(&after));
    if !after.trim().is_empty() && !after.trim_start().lines().next().is_some_and(is_slide_heading) {
        return refuse("all text must stand below a line such as ## Slide 1");
    }
    let (mut heirs, mut stays) = (vec![None; news.len()], vec![false; olds.len()]);
    for test in [Likeness::HeadingAndText, Likeness::Text, Likeness::Title, Likeness::Heading] {
        // The first one comes last, and so is taken first.
        let mut candidates: HashMap<_, Vec<usize>> = HashMap::new();
        for (old, (heading, lines)) in olds.iter().enumerate().rev().filter(|(old, _)| !stays[*old]) {
            candidates.entry(test.key(heading, &text[lines.clone()])).or_default().push(old);
        }
        for ((heading, lines), heir) in news.iter().zip(&mut heirs).filter(|(_, heir)| heir.is_none()) {
            let new = &after[lines.clone()];
            let Some(key) = test.key(heading, new) else { continue };
            let is_close = |old: &mut usize| {
                let old = &text[olds[*old].1.clone()];
                let changed = || changes(old, new).iter().map(|change| change.range.len()).sum::<usize>();
                test != Likeness::Heading || changed() * 2 <= old.len()
            };
            *heir = candidates.get_mut(&Some(key)).and_then(|olds| olds.pop_if(is_close));
            if let Some(old) = *heir {
                stays[old] = true;
            }
        }
    }
    // Dropping only a heading would pour one slide's text into another, and lose its pictures.
    let is_whole = |lines: &Range<usize>| {
        lines.is_empty() || place.range.start < lines.start && place.range.end + 1 >= lines.end
    };
    if (0..olds.len()).any(|old| !stays[old] && !is_whole(&olds[old].1)) {
        return refuse("slides cannot be joined; to remove one, give its heading as old and an empty new");
    }
    let (mut slides, mut places) = (Vec::new(), Vec::new());
    for ((_, lines), heir) in news.into_iter().zip(heirs) {
        let new = &after[lines];
        slides.push(heir.map_or_else(|| Slide::New(new.into()), Slide::Kept));
        if let Some(range) = heir.map(|old| olds[old].1.clone()) {
            let shift = |own: Change| Change {
                range: range.start + own.range.start..range.start + own.range.end,
                ..own
            };
            places.push(Place {
                changes: changes(&text[range.clone()], new).into_iter().map(shift).collect(),
                range,
            });
        }
    }
    places.sort_by_key(|place| place.range.start);
    Ok((slides, places))
}

/// Gives the presentation these slides. A new one takes the layout of the slide before it, if that is for content.
pub(super) fn arrange(package: &mut Package, session: &mut Session, wanted: Vec<Slide>) -> Result<(), Error> {
    let main = &session.main.clone();
    let (old, layouts) = (deck::slides(package, main)?, deck::layouts(package, main)?);
    let mut parts: Vec<String> = Vec::new();
    for slide in wanted {
        match slide {
            Slide::Kept(index) => parts.push(old[index].clone()),
            Slide::New(text) if super::markers::unmarked(&text, "", false).contains(OBJECT) => {
                return refuse("a new slide cannot take another's picture");
            }
            Slide::New(text) => {
                let used = parts
                    .last()
                    .or(old.first())
                    .map(|slide| package.related(slide, "slideLayout"))
                    .transpose()?
                    .flatten();
                let own = layouts
                    .iter()
                    .find(|layout| Some(&layout.part) == used.as_ref() && layout.is_for_content());
                let layout = own.map_or_else(|| slides::usual_layout(&layouts), Ok)?;
                let blocks = markdown::parse(&as_markdown(&text)).blocks;
                parts.extend(slides::add(package, main, layout, &blocks, &mut Pictures::default())?);
            }
        }
    }
    if parts == old {
        return refuse("the slides would stay as they are; whether one is hidden cannot be changed");
    }
    let kept: HashSet<&String> = parts.iter().collect();
    let gone = (1..)
        .zip(&old)
        .filter(|(_, part)| !kept.contains(part))
        .map(|(number, _): (usize, _)| number.to_string());
    let gone = Vec::from_iter(gone).join(", ");
    if !gone.is_empty() {
        session.note(&format!("Slides removed, with all that was on them: {gone}."));
    }
    session.note("The slides are numbered anew.");
    deck::set_slides(package, main, &parts)
}

/// `read_file` shows each paragraph of a slide as a plain line, whether or not it has a bullet.
fn as_markdown(text: &str) -> String {
    let (mut markdown, mut is_notes) = (String::new(), false);
    for line in text.lines() {
        let words = line.trim_start();
        is_notes |= line.starts_with(NOTES);
        let is_marked = words.starts_with("- ")
            || words.split_once(". ").is_some_and(|(number, _)| number.parse::<u16>().is_ok());
        markdown += &match words.chars().next() {
            _ if is_notes => format!("\n{line}\n"),
            Some('|') if markdown.ends_with("|\n") => format!("{line}\n"),
            Some('|' | '#') => format!("\n{line}\n"),
            Some(_) if !is_marked => format!("{}- {words}\n", &line[..line.len() - words.len()]),
            _ => format!("{line}\n"),
        };
    }
    markdown
}
