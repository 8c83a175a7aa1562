//! Making units of a story show other lines, with as few changes to their XML as possible.

mod align;
mod controls;
mod insert;
mod lines;
mod paragraphs;
mod properties;
mod rows;
mod runs;

use std::collections::HashSet;
use std::ops::Range;

use ooxml::{Element, Package, Splices};
pub(super) use runs::Anchor;

use super::Session;
use super::view::{OBJECT, Paragraph, Unit, text_of};
use crate::{Error, Node, refuse};

/// Collects the changes to one part.
pub(super) struct Rewriter<'r, 'p, 'a> {
    pub splices: &'r mut Splices<'a>,
    pub session: &'r mut Session,
    pub package: &'r mut Package<'p>,
    pub part: &'r str,
    /// Whether the part is Word's own text. All others, even a chart in a Word file, hold text as slides do.
    pub is_word: bool,
    /// Where the nodes start that are gone, or whose properties are rewritten. Neither can happen twice.
    pub settled: &'r mut HashSet<usize>,
}

/// The units that are being rewritten, with their neighbours.
#[derive(Clone)]
struct Stretch<'v, 'a> {
    units: &'v [Unit<'a>],
    changed: Range<usize>,
    paragraphs: &'v [&'v Paragraph<'a>],
}

/// One step of a rewrite: these units now show these lines.
struct Step {
    units: Vec<usize>,
    lines: Range<usize>,
}

impl<'a> Rewriter<'_, '_, 'a> {
    /// Makes each range of `units` show its text.
    pub fn rewrite(&mut self, units: &[Unit<'a>], hunks: &[(Range<usize>, String)]) -> Result<(), Error> {
        let paragraphs: Vec<&Paragraph> = units.iter().filter_map(paragraph).collect();
        for (changed, text) in hunks {
            self.stretch(&Stretch { units, changed: changed.clone(), paragraphs: &paragraphs }, text)?;
        }
        Ok(())
    }

    fn stretch(&mut self, stretch: &Stretch<'_, 'a>, text: &str) -> Result<(), Error> {
        let texts: Vec<String> =
            stretch.changed.clone().map(|unit| text_of(&stretch.units[unit..=unit])).collect();
        let (mut owners, mut old) = (Vec::new(), Vec::new());
        for (unit, text) in stretch.changed.clone().zip(&texts) {
            let own = text
                .lines()
                .filter(|line| !lines::is_frame(line) || !matches!(stretch.units[unit], Unit::Frame(_)));
            old.extend(own.inspect(|_| owners.push(unit)));
        }
        // A blank line means something only between two line breaks of a paragraph.
        let has_blank = old.iter().any(|line| lines::is_frame(line));
        let new: Vec<&str> = text.lines().filter(|line| has_blank || !lines::is_frame(line)).collect();

        let mut previous = None;
        let steps = self.steps(stretch, &old, &owners, &new);
        for (index, step) in steps.iter().enumerate() {
            let lines = &new[step.lines.clone()];
            match &step.units.iter().map(|unit| &stretch.units[*unit]).collect::<Vec<_>>()[..] {
                [] => {
                    let next = steps[index..].iter().find_map(|step| step.units.first().copied());
                    self.insert(stretch, previous, next, lines)?;
                }
                [Unit::Row(row)] if lines.is_empty() => self.remove_row(row)?,
                [Unit::Row(row)] => self.rewrite_row(row, &lines.join("\n"))?,
                [Unit::Paragraph(own)] if lines.is_empty() => self.remove_paragraph(own)?,
                units => {
                    let own: Vec<&Paragraph> = units.iter().copied().filter_map(paragraph).collect();
                    self.rewrite_paragraphs(stretch, &own, lines)?;
                }
            }
            previous = step.units.last().copied().or(previous);
        }
        Ok(())
    }

    fn steps(&self, stretch: &Stretch<'_, 'a>, old: &[&str], owners: &[usize], new: &[&str]) -> Vec<Step> {
        let unit = |line: usize| &stretch.units[owners[line]];
        let shape = |line: usize| lines::parse(new[line], stretch.paragraphs, self.is_word).0;
        let is_same_kind = |one: usize, other: usize| match unit(one) {
            Unit::Row(_) => lines::cells(new[other]).is_some(),
            _ => lines::cells(new[other]).is_none() || old[one].starts_with('|'),
        };
        if old.len() == new.len() && !old.is_empty() && owners.first() == owners.last() {
            return vec![Step { units: vec![owners[0]], lines: 0..new.len() }];
        }
        let is_alike = |one: usize, other: usize| {
            let is_like = |own: &Paragraph| {
                lines::after_prefix(new[other], &own.shape).is_some() && own.shape.is_like(&shape(other))
            };
            is_same_kind(one, other)
                && paragraph(unit(one)).is_none_or(|own| is_like(own) || own.text.contains('\n'))
        };
        let mut steps: Vec<Step> = Vec::new();
        for (olds, news) in align::groups(old, new, &is_alike) {
            let is_whole = match (olds.len(), news.len()) {
                (0, _) | (_, 0) => true,
                (1, 1) => is_same_kind(olds.start, news.start),
                (1, _) => {
                    news.clone().all(|line| is_alike(olds.start, line)) && can_reflow(&[unit(olds.start)])
                }
                (_, 1) => {
                    is_alike(olds.start, news.start) && can_reflow(&Vec::from_iter(olds.clone().map(unit)))
                }
                _ => false,
            };
            for (olds, news) in
                if is_whole { vec![(olds, news)] } else { align::in_order(old, new, (olds, news), &is_alike) }
            {
                // All lines of a paragraph with line breaks are one step, with whatever is put between them.
                let is_inside = olds.start > 0 && owners.get(olds.start) == Some(&owners[olds.start - 1]);
                let is_added = |last: &Step| olds.is_empty() && last.units.is_empty();
                match steps.last_mut().filter(|last| is_inside || is_added(last)) {
                    Some(last) => {
                        last.units.extend(&owners[olds]);
                        last.lines.end = news.end;
                    }
                    None => steps.push(Step { units: owners[olds].to_vec(), lines: news }),
                }
            }
        }
        steps.iter_mut().for_each(|step| step.units.dedup());
        steps
    }

    /// Refuses what would take more than the text of a node, or bring in what is no text.
    fn check_new_text(&self, text: &str) -> Result<(), Error> {
        if text.contains(OBJECT) {
            return refuse("a picture or a footnote cannot be added or moved; leave its marker where it is");
        }
        if text.contains(|sign: char| sign.is_control() && !matches!(sign, '\t' | '\n')) {
            return refuse("new holds a control character, which a document cannot");
        }
        Ok(())
    }
}

fn paragraph<'v, 'a>(unit: &'v Unit<'a>) -> Option<&'v Paragraph<'a>> {
    if let Unit::Paragraph(paragraph) = unit { Some(paragraph) } else { None }
}

/// Whether text can flow from one of these units into the next, or into a new one.
fn can_reflow(units: &[&Unit]) -> bool {
    let is_plain = |own: &Paragraph| own.node.at(&["pPr", "sectPr"]).is_none() && !own.text.contains('\n');
    // Joined paragraphs have only one set of properties.
    let properties = |node: Node| properties::inner(node.at(&["pPr"]), &["rPr"]);
    let nodes: Vec<Node> = units
        .iter()
        .filter_map(|unit| paragraph(unit))
        .filter(|own| is_plain(own))
        .map(|own| own.node)
        .collect();
    nodes.len() == units.len()
        && nodes.windows(2).all(|pair| {
            pair[0].next_sibling_element() == Some(pair[1]) && properties(pair[0]) == properties(pair[1])
        })
}
