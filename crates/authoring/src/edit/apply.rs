//! One pass over the document: find a text, and replace it, comment on it, or decide the changes in it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use memchr::memmem;
use ooxml::{Element, Package, Splices};

use super::find::{self, Place};
use super::open::{self, Part, Section};
use super::review::Reviewer;
use super::rewrite::{Anchor, Rewriter};
use super::view::{Shown, Span, Story};
use super::words::{Change, applied};
use super::{Review, Session, notes, slides};
use crate::{Error, Node, deck, refuse, word};

const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006/main";

#[derive(Clone, Copy)]
pub(super) enum Action<'e> {
    Replace(&'e str),
    Comment(&'e str),
    Review(Review),
}

struct Pass<'s, 'p, 'a> {
    package: &'s mut Package<'p>,
    session: &'s mut Session,
    parts: &'a [Part],
    roots: Vec<Node<'a>>,
    splices: Vec<Splices<'a>>,
    settled: Vec<HashSet<usize>>,
    /// The notes and comments whose own text is removed.
    emptied: BTreeSet<notes::Note>,
}

/// Returns at how many places it acted.
pub(super) fn apply(
    package: &mut Package,
    session: &mut Session,
    old: &str,
    all: bool,
    action: Action,
) -> Result<usize, Error> {
    let mut parts = open::parts(package, &session.main, session.is_word)?;
    let is_review = matches!(action, Action::Review(_));
    // Only a review changes the styles.
    for styles in parts.iter_mut().filter(|part| part.kind == "styles" && !is_review) {
        styles.xml = documents::text_styles(std::mem::take(&mut styles.xml));
    }
    let trees = parts.iter().map(|part| ooxml::parse(&part.xml)).collect::<Result<Vec<_>, _>>()?;
    let stories = open::stories(&parts, &trees, is_review);
    let new = if let Action::Replace(new) = action { new } else { old };
    let moves_slides = !session.is_word && slides::moves_slides(old, new);
    let is_shown = |story: &&Story| {
        !story.is_copy && (!moves_slides || matches!(&*parts[story.part].kind, "slide" | "notesSlide"))
    };
    let (shown, sections) = open::show(stories.iter().filter(is_shown));
    if moves_slides && let Some(order) = slides::by_headings(&shown.text, old, new) {
        return slides::arrange(package, session, order).map(|()| 1);
    }
    let mut places = find::places(&shown, old, new, is_review)?;
    match places.len() {
        _ if is_review && old.is_empty() => {}
        0 => {
            return refuse(
                "old was not found. Copy a short piece from read_file, from within one paragraph, cell or text box. \
                 A chart's data, an equation and a picture's description cannot be edited",
            );
        }
        count if count > 1 && !all => {
            return refuse(format!("old occurs {count} times. Add some text around it, or set all"));
        }
        _ => {}
    }
    let roots: Vec<Node> = trees.iter().map(|tree| tree.root_element()).collect();
    session.begin(&roots);
    let splices = parts.iter().map(|part| Splices::new(&part.xml)).collect();
    let settled = vec![HashSet::new(); parts.len()];
    let mut pass =
        Pass { package, session, parts: &parts, roots, splices, settled, emptied: BTreeSet::new() };
    let (mut count, mut order) = (places.len(), None);
    match action {
        Action::Review(review) => count = pass.review(&shown, &places, review)?,
        Action::Comment(text) => pass.comment(&shown, &sections, &places, text)?,
        Action::Replace(new) => {
            if moves_slides {
                let [place] = &places[..] else {
                    return refuse("slides are added and removed at one place at a time");
                };
                let (slides, changed) = slides::plan(&shown.text, place)?;
                (order, places) = (Some(slides), changed);
            }
            pass.replace(&shown, &sections, &places)?;
            let (copies, sections) = open::show(stories.iter().filter(|story| story.is_copy));
            pass.replace(&copies, &sections, &find::places(&copies, old, new, false).unwrap_or_default())?;
        }
    }
    let is_idle = pass.splices.iter().all(Splices::is_empty)
        && pass.emptied.is_empty()
        && pass.session.new_notes.is_empty();
    if is_idle && order.is_none() && matches!(action, Action::Replace(_)) {
        return refuse(
            "old and new differ only in markers, numbering or blank lines, which are no text of the document",
        );
    }
    pass.save()?;
    for (slide, text) in std::mem::take(&mut session.new_notes) {
        deck::add_notes(package, &session.main, &slide, &text)?;
    }
    if let Some(order) = order {
        slides::arrange(package, session, order)?;
    }
    Ok(count)
}

impl<'p, 'a> Pass<'_, 'p, 'a> {
    fn rewriter(&mut self, index: usize) -> Result<Rewriter<'_, 'p, 'a>, Error> {
        let part = &self.parts[index];
        if self.session.is_tracked && !part.is_word_text() {
            return refuse(
                "Word cannot track a change to a chart or to SmartArt; make it with track set to false",
            );
        }
        Ok(Rewriter {
            splices: &mut self.splices[index],
            session: self.session,
            package: self.package,
            part: &part.name,
            is_word: part.is_word_text(),
            settled: &mut self.settled[index],
        })
    }

    /// Widens each place to whole units, and has those rewritten.
    fn replace(
        &mut self,
        shown: &Shown,
        sections: &[Section<'_, 'a>],
        places: &[Place],
    ) -> Result<(), Error> {
        type Hunk = (Range<usize>, Vec<Change>);
        let mut hunks: BTreeMap<usize, Vec<Hunk>> = BTreeMap::new();
        for place in places {
            let mut last_section = None;
            for change in &place.changes {
                let (index, change) = within_story(&shown.text, sections, change)?;
                let section = &sections[index];
                let unit_at = |at: usize| {
                    section
                        .starts
                        .partition_point(|start| *start <= at.min(section.lines.end.max(1) - 1))
                        .max(1)
                        - 1
                };
                let units =
                    unit_at(change.range.start)..(unit_at(change.range.end) + 1).min(section.starts.len());
                let own = hunks.entry(index).or_default();
                match own.last_mut().filter(|(last, _)| last.end > units.start || last_section == Some(index))
                {
                    Some((last, changes)) => {
                        last.end = units.end;
                        changes.push(change);
                    }
                    None => own.push((units, vec![change])),
                }
                last_section = Some(index);
            }
        }
        for (index, hunks) in hunks {
            let Section { story, lines, starts, .. } = &sections[index];
            let start = |unit: usize| starts.get(unit).copied().unwrap_or(lines.end);
            let with_text = |(units, changes): (Range<usize>, Vec<Change>)| {
                let text = applied(&shown.text, start(units.start)..start(units.end), &changes);
                (units, text)
            };
            let hunks: Vec<_> = hunks.into_iter().map(with_text).collect();
            let is_emptied = matches!(&hunks[..], [(units, text)] if text.trim().is_empty() && start(units.start) == lines.start && start(units.end) == lines.end);
            let is_comment = story.node.name() == "comment";
            match story.node.attribute("id") {
                Some(id) if is_emptied && (is_comment || !self.session.is_tracked) => {
                    self.emptied.insert((story.node.name().into(), id.into()));
                }
                _ => self.rewriter(story.part)?.rewrite(&story.units, &hunks)?,
            }
        }
        Ok(())
    }

    fn comment(
        &mut self,
        shown: &Shown<'_, 'a>,
        sections: &[Section<'_, 'a>],
        places: &[Place],
        text: &str,
    ) -> Result<(), Error> {
        let mut anchors = BTreeMap::new();
        for place in places {
            let section =
                &sections[sections.partition_point(|section| section.label_start <= place.range.start) - 1];
            let part = &self.parts[section.story.part];
            if part.kind == "slide" {
                let session = &self.session;
                deck::add_comment(
                    self.package,
                    &session.main,
                    &part.name,
                    (&session.author, &session.date),
                    text,
                )?;
                continue;
            }
            let may_have_comments = matches!(section.story.node.name(), "document" | "footnote" | "endnote");
            let spans = shown.spans_in(&place.range);
            let (Some(first), Some(last), true) =
                (spans.first(), spans.last(), may_have_comments && place.range.end <= section.lines.end)
            else {
                return refuse(
                    "a comment can only be about text on a slide, or in a Word file's body or footnotes",
                );
            };
            let [start, end] = notes::add_comment(self.package, self.session, text)?;
            for (span, at, xml, is_end) in
                [(first, place.range.start, start, false), (last, place.range.end, end, true)]
            {
                let key = (section.story.part, span.paragraph.node.range().start);
                let (_, own) = anchors.entry(key).or_insert((span.paragraph, Vec::new()));
                own.push(Anchor { offset: offset_in(span, at), xml, is_end });
            }
        }
        anchors
            .into_iter()
            .try_for_each(|((part, _), (paragraph, anchors))| self.rewriter(part)?.anchor(paragraph, anchors))
    }

    fn review(&mut self, shown: &Shown<'_, 'a>, places: &[Place], review: Review) -> Result<usize, Error> {
        let mut count = 0;
        for (index, root) in self.roots.iter().enumerate() {
            let in_part = |place: &Place| {
                let mut ranges = shown
                    .spans_in(&place.range)
                    .iter()
                    .filter(|span| std::ptr::eq(span.paragraph.node.document(), root.document()));
                let first = nodes_in(ranges.next()?, &place.range);
                Some(
                    first.start
                        ..ranges.next_back().map_or(first.end, |last| nodes_in(last, &place.range).end),
                )
            };
            let within: Vec<Range<usize>> = places.iter().filter_map(in_part).collect();
            let mut reviewer = Reviewer { review, within: (!places.is_empty()).then_some(&within), count: 0 };
            let xml = reviewer.decided(*root)?;
            if reviewer.count > 0 {
                self.splices[index].replace(root.range(), xml);
                count += reviewer.count;
            }
        }
        self.session.may_have_empty_tables = true;
        if count == 0 { refuse("there is no tracked change to accept or reject") } else { Ok(count) }
    }

    /// Writes the parts that have changed, and takes away what has lost its purpose: notes that nothing refers to
    /// any more, and tables without rows.
    fn save(mut self) -> Result<(), Error> {
        for ((part, root), mut splices) in self.parts.iter().zip(self.roots).zip(self.splices) {
            if splices.is_empty() {
                continue;
            }
            if part.is_word_text() && !self.session.is_reviewing {
                word::declare_prefix(root, &mut splices);
            } else if !self.session.is_reviewing && root.namespace_of("a").is_none() {
                splices.set_attribute(root, "xmlns:a", DRAWING);
            }
            let xml = splices.apply()?;
            let holds = |mark: &&str| memmem::find(part.xml.as_bytes(), mark.as_bytes()).is_some();
            let has_notes = ["noteReference", "commentReference"].iter().any(holds);
            // The body is the one large part, and reading the result back shows that it is well-formed.
            if part.kind == "document" && !has_notes && !self.session.may_have_empty_tables {
                self.package.write_unchecked(&part.name, xml);
                continue;
            }
            let tree = ooxml::parse(&xml).map_err(|_| ooxml::Error::BrokenEdit)?;
            if has_notes {
                let kept: BTreeSet<_> = notes::referred_to(tree.root_element()).collect();
                self.emptied.extend(notes::referred_to(root).filter(|note| !kept.contains(note)));
            }
            let mut tidy = Splices::new(&xml);
            let nodes = tree.descendants().filter(|_| self.session.may_have_empty_tables);
            for table in nodes.filter(|node| node.name() == "tbl" && node.all("tr").is_empty()) {
                tidy.remove(table.ancestors().find(|outer| outer.name() == "graphicFrame").unwrap_or(table));
            }
            self.package.write_unchecked(&part.name, tidy.apply()?);
        }
        let parts: Vec<&str> =
            self.parts.iter().filter(|part| part.is_word_text()).map(|part| part.name.as_str()).collect();
        notes::remove(self.package, &parts, &self.emptied)
    }
}

/// The story that a change is in, and the change without what it says of the story's label.
fn within_story(text: &str, sections: &[Section], change: &Change) -> Result<(usize, Change), Error> {
    let holds = |change: &Change| {
        let index =
            sections.partition_point(|section| section.lines.start <= change.range.start).checked_sub(1)?;
        (change.range.end <= sections[index].lines.end).then_some(index)
    };
    let mut whole = change.clone();
    // Adding a line after "A\n" is adding it after A, not before whatever follows.
    if text[whole.range.clone()].ends_with('\n') && whole.text.ends_with('\n') {
        whole.range.end -= 1;
        whole.text.pop();
    }
    let mut unlabelled = change.clone();
    if let Some(section) = sections
        .iter()
        .find(|section| section.label_start == change.range.start)
        .filter(|_| change.text.trim().is_empty())
    {
        unlabelled.range.start = section.lines.start.min(change.range.end);
    }
    let found = [whole, unlabelled, change.clone().trimmed(text)]
        .into_iter()
        .find_map(|change| Some((holds(&change)?, change)));
    found.ok_or_else(|| {
        Error("a label such as [Header]: is no text of the document, and text cannot move across one".into())
    })
}

/// The offset in a span's paragraph of this place in the shown text.
fn offset_in(span: &Span, at: usize) -> usize {
    let text = &span.paragraph.text;
    text.floor_char_boundary(span.offset + at.clamp(span.range.start, span.range.end) - span.range.start)
}

/// The XML that shows `range` in a span's paragraph. All of a paragraph's text means its mark too, and any text of
/// an inserted or deleted row means the row.
fn nodes_in(span: &Span, range: &Range<usize>) -> Range<usize> {
    let (paragraph, start, end) = (span.paragraph, offset_in(span, range.start), offset_in(span, range.end));
    let is_tracked_row = |outer: &Node| outer.at(&["trPr", "ins"]).or(outer.at(&["trPr", "del"])).is_some();
    if let Some(row) = paragraph.node.ancestors().find(is_tracked_row) {
        return row.range();
    }
    if start == 0 && end >= paragraph.text.len() {
        return paragraph.node.range();
    }
    let nodes = paragraph
        .placed()
        .filter(|(own, _)| own.start < end && own.end > start)
        .map(|(_, piece)| piece.node.range());
    nodes.reduce(|first, last| first.start..last.end).unwrap_or_default()
}
