//! New paragraphs, in the style of the nearest one of their kind.

use std::collections::HashMap;

use ooxml::Element;

use super::properties::{drawing_properties, inner, usual_format};
use super::{Rewriter, Stretch, lines, paragraph};
use crate::compose::slides::NOTES;
use crate::edit::view::{Paragraph, Shape, Unit};
use crate::{Error, Node, refuse, word};

/// The side of a node on which something is put.
#[derive(Clone, Copy)]
enum Spot<'a> {
    After(Node<'a>),
    Before(Node<'a>),
    /// An empty paragraph that only holds the place.
    Instead(Node<'a>),
}

impl<'a> Rewriter<'_, '_, 'a> {
    /// Adds lines between two units of the stretch, of which either may be missing.
    pub(super) fn insert(
        &mut self,
        stretch: &Stretch<'_, 'a>,
        previous: Option<usize>,
        next: Option<usize>,
        lines: &[&str],
    ) -> Result<(), Error> {
        let mut lines: Vec<&str> = lines.iter().copied().filter(|line| !lines::is_frame(line)).collect();
        if let Some(start) =
            lines.iter().position(|line| line.starts_with(NOTES)).filter(|_| self.part.contains("/slides/"))
        {
            let notes = lines.split_off(start).join("\n");
            self.session.new_notes.push((self.part.into(), notes[NOTES.len()..].trim().into()));
        }
        let is_content = |index: &usize| match &stretch.units[*index] {
            Unit::Paragraph(own) => !own.is_empty(),
            unit => matches!(unit, Unit::Row(_)),
        };
        let earlier = || (0..stretch.changed.start).rev().find(is_content);
        let previous = if next.is_none() { previous.or_else(earlier) } else { previous };
        let row = |index: Option<usize>| {
            index.and_then(|index| if let Unit::Row(row) = &stretch.units[index] { Some(row) } else { None })
        };
        let later = || (stretch.changed.end..stretch.units.len()).find(is_content);
        let rows_around = row(previous.or_else(earlier)).zip(row(next.or_else(later)));
        let is_within_table =
            rows_around.is_some_and(|(above, below)| above.node.parent() == below.node.parent());
        for alike in lines.chunk_by(|a, b| lines::cells(a).is_some() == lines::cells(b).is_some()) {
            match (lines::cells(alike[0]), row(previous), row(next)) {
                (Some(_), Some(row), _) => self.insert_rows(stretch, row, true, alike)?,
                (Some(_), _, Some(row)) => self.insert_rows(stretch, row, false, alike)?,
                (None, ..) if is_within_table => {
                    return refuse("a line between two rows of a table must be a row too: | a | b |");
                }
                (cells, ..) => {
                    let (spot, near) = self.spot(stretch, previous, next, alike[0])?;
                    let is_last = alike.as_ptr_range().end == lines.as_ptr_range().end;
                    let xml = match cells {
                        Some(_) => self.new_table(alike, near)?,
                        None => self.new_paragraphs(
                            stretch,
                            near,
                            spot,
                            alike,
                            is_last && alike.len() == lines.len(),
                        )?,
                    };
                    match spot {
                        Spot::After(node) => self.splices.after(node, xml),
                        Spot::Instead(node) if is_last => self.splices.replace(node.range(), xml),
                        Spot::Before(node) | Spot::Instead(node) => self.splices.before(node, xml),
                    }
                }
            }
        }
        Ok(())
    }

    /// Where new paragraphs go, and the paragraph that is nearest to them.
    fn spot<'v>(
        &self,
        stretch: &Stretch<'v, 'a>,
        previous: Option<usize>,
        next: Option<usize>,
        line: &str,
    ) -> Result<(Spot<'a>, &'v Paragraph<'a>), Error> {
        let no_place = || {
            Error("there is no text box at that place to add text to; put it next to a line of one".into())
        };
        let Some(index) = previous.or(next) else {
            let empty = stretch.paragraphs.first().ok_or_else(no_place)?;
            return Ok((Spot::Instead(empty.node), empty));
        };
        let (before, after) = stretch.units.split_at(index);
        let mut near = after.iter().chain(before.iter().rev()).find_map(paragraph).ok_or_else(no_place)?;
        if !self.is_word {
            // A slide's title is a shape of its own, and so is a table.
            let is_title = line.starts_with('#');
            let fits = |own: &&Paragraph| own.shape.heading.is_some() == is_title;
            if paragraph(&after[0]).filter(fits).is_none() {
                let later = after.iter().filter_map(paragraph).find(fits);
                near = later
                    .or_else(|| before.iter().rev().filter_map(paragraph).find(fits))
                    .ok_or_else(no_place)?;
                let spot = if near.is_empty() {
                    Spot::Instead
                } else if later.is_some() {
                    Spot::Before
                } else {
                    Spot::After
                };
                return Ok((spot(near.node), near));
            }
        }
        let mut node = match &after[0] {
            Unit::Row(row) => row.node.ancestors().find(|outer| outer.name() == "tbl").unwrap_or(row.node),
            _ => near.node,
        };
        // A control that holds one paragraph may not be able to hold two.
        while let Some(content) =
            node.parent().filter(|outer| outer.name() == "sdtContent" && outer.all("p").len() == 1)
        {
            node = content.parent().unwrap_or(content);
        }
        Ok((if previous.is_some() { Spot::After(node) } else { Spot::Before(node) }, near))
    }

    fn new_paragraphs(
        &mut self,
        stretch: &Stretch<'_, 'a>,
        near: &Paragraph<'a>,
        spot: Spot<'a>,
        lines: &[&str],
        is_alone: bool,
    ) -> Result<String, Error> {
        // Word cannot take away the last mark of a body or a cell. So it is the mark before that counts as inserted.
        let heir_of = match spot {
            Spot::Instead(node) if self.is_tracked() => Some(node),
            Spot::After(node) if is_alone && node.name() == "p" && node.at(&["pPr", "sectPr"]).is_none() => {
                let follower =
                    node.next_siblings().skip(1).find(|other| matches!(other.name(), "p" | "tbl" | "sdt"));
                Some(node)
                    .filter(|_| follower.is_none_or(|other| other.name() != "p") && self.mark(node, "ins"))
            }
            _ => None,
        };
        let is_spacer = |other: Option<Node<'a>>| {
            other.is_some_and(|other| other.name() == "p" && other.all("r").is_empty())
        };
        let is_spaced =
            is_spacer(near.node.prev_sibling_element()) && is_spacer(near.node.next_sibling_element());
        let (mut xml, mut models) = (String::new(), HashMap::new());
        for (number, line) in (1..).zip(lines) {
            let (shape, text) = lines::parse(line, stretch.paragraphs, self.is_word);
            if !self.is_word {
                let (properties, like) = slide_model(stretch, near, &shape);
                xml += &format!(
                    "<a:p>{properties}{}</a:p>",
                    self.new_runs(text, usual_format(like.unwrap_or(near)))?
                );
                continue;
            }
            let kind = (shape.prefix(), lines::typed_label(text));
            if !models.contains_key(&kind) {
                models.insert(kind.clone(), self.model_for(stretch, near, &shape, text)?);
            }
            let (own, like) = models[&kind].clone();
            let heir_of = heir_of.filter(|_| number == lines.len());
            let properties = self.word_properties(
                &own,
                like.and_then(|like| like.node.at(&["pPr"])),
                heir_of.is_none(),
                heir_of,
            );
            let new = format!("<w:p>{properties}{}</w:p>", self.new_runs(text, like.and_then(usual_format))?);
            // Some people set their paragraphs apart by empty ones.
            let mut spacer = String::new();
            if let Some(empty) = near
                .node
                .next_sibling_element()
                .filter(|_| is_spaced && shape == Shape::default() && near.shape == shape)
            {
                let like = empty.at(&["pPr"]);
                spacer =
                    format!("<w:p>{}</w:p>", self.word_properties(&inner(like, &["rPr"]), like, true, None));
            }
            xml += &if matches!(spot, Spot::After(_)) { spacer + &new } else { new + &spacer };
        }
        Ok(xml)
    }

    /// Word's properties for a paragraph of this shape, and the paragraph that they are taken from, if there is one.
    pub(super) fn model_for<'v>(
        &mut self,
        stretch: &Stretch<'v, 'a>,
        near: &Paragraph<'a>,
        shape: &Shape,
        text: &str,
    ) -> Result<(String, Option<&'v Paragraph<'a>>), Error> {
        let place = stretch.paragraphs.iter().position(|own| own.node == near.node).unwrap_or(0);
        let typed = lines::typed_label(text);
        let alike =
            stretch.paragraphs.iter().copied().enumerate().filter(|(_, own)| own.shape.is_like(shape));
        let rank = |(index, own): &(usize, &Paragraph)| {
            (own.is_empty(), lines::typed_label(&own.text) != typed, index.abs_diff(place), *index < place)
        };
        if let Some((_, like)) = alike.min_by_key(rank) {
            return Ok((inner(like.node.at(&["pPr"]), &["rPr"]), Some(like)));
        }
        let style = |id: String| format!(r#"<w:pStyle w:val="{id}"/>"#);
        let properties = match (shape.heading, &shape.label) {
            (Some(level), _) => style(self.style_id(&format!("heading {}", level.min(6)))?),
            (_, Some(_)) => {
                let list = match self.session.bullets {
                    Some(list) => list,
                    None => *self.session.bullets.insert(word::add_lists(
                        self.package,
                        &self.session.main,
                        &[None],
                    )?),
                };
                let numbers = format!(
                    r#"<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{list}"/></w:numPr>"#,
                    shape.depth
                );
                style(self.style_id("list paragraph")?) + &numbers
            }
            _ => String::new(),
        };
        Ok((properties, None))
    }
}

/// The properties for a paragraph of this shape on a slide, and the paragraph that they are taken from, if there is
/// one. Only a number is taken from another text box.
pub(super) fn slide_model<'v, 'a>(
    stretch: &Stretch<'v, 'a>,
    near: &'v Paragraph<'a>,
    shape: &Shape,
) -> (String, Option<&'v Paragraph<'a>>) {
    let is_near = |own: &&Paragraph| own.node.parent() == near.node.parent() || shape.label.is_some();
    let mut candidates = std::iter::once(near).chain(stretch.paragraphs.iter().copied().filter(is_near));
    let like = candidates.find(|own| own.shape.is_like(shape));
    let level = shape.depth.to_string();
    (drawing_properties(like.and_then(|like| like.node.at(&["pPr"])), "pPr", Some(("lvl", &level)), ""), like)
}
