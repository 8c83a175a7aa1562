//! Changing, splitting, joining and removing paragraphs.

use std::ops::Range;

use ooxml::{Element, Splices};

use super::properties::{end_tag, format_of, inner};
use super::runs::Cuts;
use super::{Rewriter, Stretch, lines};
use crate::edit::view::{OBJECT, Paragraph, PieceKind, Shape};
use crate::edit::words::{Change, changes, markup, tokens};
use crate::{Error, Node};

/// What a paragraph may hold that its line does not show. Removing the line leaves those.
const UNSEEN: [&str; 9] = [
    "drawing",
    "pict",
    "object",
    "AlternateContent",
    "oMath",
    "vanish",
    "footnoteRef",
    "endnoteRef",
    "sectPr",
];

impl<'a> Rewriter<'_, '_, 'a> {
    /// Makes one paragraph show several lines, or several paragraphs one.
    pub(super) fn rewrite_paragraphs(
        &mut self,
        stretch: &Stretch<'_, 'a>,
        own: &[&Paragraph<'a>],
        lines: &[&str],
    ) -> Result<(), Error> {
        let first = own[0];
        let is_in_control = first.pieces.iter().any(|piece| {
            piece
                .run
                .ancestors()
                .take_while(|outer| *outer != first.node)
                .any(|outer| matches!(outer.name(), "sdt" | "fldSimple"))
        });
        let uses_breaks =
            first.text.contains('\n') || is_in_control || !self.is_word && first.shape.heading.is_some();
        let mut texts = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let (shape, text) = lines::parse(line, stretch.paragraphs, self.is_word);
            let keeps_start = |rest: &&str| {
                !first.shape.prefix().is_empty() && self.is_word || shape.is_like(&first.shape) || {
                    let old = lines::parse(&first.text, stretch.paragraphs, self.is_word).0;
                    old.is_like(&lines::parse(rest, stretch.paragraphs, self.is_word).0)
                }
            };
            texts.push(match lines::after_prefix(line, &first.shape).filter(keeps_start) {
                _ if index > 0 && first.text.contains('\n') => line,
                Some(rest) if self.is_word || first.text.starts_with(' ') || !shape.is_like(&first.shape) => {
                    rest
                }
                Some(_) => text,
                None if index > 0 => text,
                None => {
                    self.restyle(stretch, first, &shape, text)?;
                    text
                }
            });
        }
        // The spaces at the end of a paragraph count only if another is joined to it.
        let mut olds: Vec<String> = own.iter().map(|own| own.whole_text()).collect();
        olds[own.len() - 1].truncate(own[own.len() - 1].text.len());
        let (old, new) = (olds.join("\n"), texts.join("\n"));

        let mut splits = Vec::new();
        if lines.len() > 1 && !uses_breaks {
            splits = self.split_properties(first.node, lines.len() - 1);
        }
        let (mut splits, all, mut start) = (splits.into_iter(), changes(&old, &new), 0);
        for (paragraph, old) in own.iter().zip(&olds) {
            let end = start + old.len();
            let clip = |change: &Change| {
                let text = if change.range.start >= start { change.text.clone() } else { String::new() };
                let range =
                    change.range.start.max(start) - start..change.range.end.min(end).checked_sub(start)?;
                (change.range.start <= end && !(range.is_empty() && text.is_empty()))
                    .then_some(Change { range, text })
            };
            self.change(paragraph, all.iter().filter_map(clip).collect(), &mut splits)?;
            start = end + 1;
        }
        for pair in own.windows(2) {
            self.join(pair[0].node, pair[1].node);
        }
        Ok(())
    }

    fn change(
        &mut self,
        paragraph: &Paragraph<'a>,
        changes: Vec<Change>,
        splits: &mut dyn Iterator<Item = String>,
    ) -> Result<(), Error> {
        let (placed, text) = (Vec::from_iter(paragraph.placed()), paragraph.whole_text());
        let is_uniform = |range: Range<usize>| {
            let first = placed.partition_point(|(own, _)| own.end <= range.start);
            let mut pieces =
                placed[first..].iter().take_while(|(own, _)| own.start < range.end).map(|(_, piece)| piece);
            let Some(model) = pieces.clone().next() else { return true };
            pieces.all(|piece| piece.kind == PieceKind::Text && format_of(piece.run) == format_of(model.run))
        };
        // A reviewer reads a replaced phrase better than each of its words replaced by itself.
        let mut phrases: Vec<Change> = Vec::new();
        for change in self.choose(paragraph, changes)? {
            match phrases.last_mut() {
                Some(last)
                    if &text[last.range.end..change.range.start] == " "
                        && is_uniform(last.range.start..change.range.end) =>
                {
                    last.range.end = change.range.end;
                    last.text += &format!(" {}", change.text);
                }
                _ => phrases.push(change),
            }
        }
        self.follow_addresses(paragraph, &phrases)?;
        let mut cuts = Cuts::new();
        for change in phrases {
            let has_markup = tokens(&change.text).iter().any(|token| markup(token).is_some());
            let stays_whole = has_markup || is_uniform(change.range.clone());
            let change = if stays_whole { change } else { change.trimmed(&text) };
            self.plan_cuts(paragraph, &placed, &change, splits, &mut cuts)?;
        }
        self.cut(paragraph, cuts)
    }

    /// The properties of the paragraphs that splitting `node` makes. The last has the mark that was there before.
    fn split_properties(&mut self, node: Node<'a>, count: usize) -> Vec<String> {
        if !self.is_word {
            return vec![node.at(&["pPr"]).map_or("", |format| format.source()).into(); count];
        }
        let was_inserted = node.at(&["pPr", "rPr", "ins"]).is_some();
        self.mark(node, "ins");
        let like = node.at(&["pPr"]);
        (1..=count)
            .map(|number| {
                self.word_properties(&inner(like, &["rPr"]), like, number < count || was_inserted, None)
            })
            .collect()
    }

    /// Word's properties of a new paragraph, whose mark is formatted as in `like`. If it takes over the mark of the
    /// paragraph `heir_of`, rejecting the change gives it that one's properties.
    pub(super) fn word_properties(
        &mut self,
        own: &str,
        like: Option<Node>,
        is_inserted: bool,
        heir_of: Option<Node>,
    ) -> String {
        let inserted = if is_inserted && self.is_tracked() {
            format!("<w:ins{}/>", self.session.revision())
        } else {
            String::new()
        };
        let mark = inserted + &inner(like.and_then(|like| like.at(&["rPr"])), &[]);
        let mark = if mark.is_empty() { mark } else { format!("<w:rPr>{mark}</w:rPr>") };
        let before =
            heir_of.map(|paragraph| inner(paragraph.at(&["pPr"]), &["rPr"])).filter(|before| before != own);
        let change = before.map(|before| {
            format!("<w:pPrChange{}><w:pPr>{before}</w:pPr></w:pPrChange>", self.session.revision())
        });
        match format!("{own}{mark}{}", change.unwrap_or_default()) {
            all if all.is_empty() => all,
            all => format!("<w:pPr>{all}</w:pPr>"),
        }
    }

    /// Tracks the mark at the end of a paragraph as `ins` or `del`. Returns whether it did.
    pub(super) fn mark(&mut self, node: Node<'a>, kind: &str) -> bool {
        if !self.is_tracked()
            || node.at(&["pPr", "rPr", kind]).is_some()
            || !self.settled.insert(node.range().start)
        {
            return false;
        }
        let mark = format!("<w:{kind}{}/>", self.session.revision());
        match (node.at(&["pPr"]), node.at(&["pPr", "rPr"]), node.at(&["pPr", "rPr", "ins"])) {
            (_, _, Some(inserted)) => self.splices.after(inserted, mark),
            (_, Some(format), _) => self.splices.prepend(format, mark),
            (Some(own), ..) => {
                self.splices.insert_ahead_of(own, &["sectPr", "pPrChange"], format!("<w:rPr>{mark}</w:rPr>"))
            }
            _ => self.splices.prepend(node, format!("<w:pPr><w:rPr>{mark}</w:rPr></w:pPr>")),
        }
        true
    }

    fn join(&mut self, first: Node<'a>, second: Node<'a>) {
        if self.is_tracked() {
            self.mark(first, "del");
            return;
        }
        let end = first
            .at(&["endParaRPr"])
            .map_or(first.range().end - end_tag(first).len(), |mark| mark.range().start);
        let start = second
            .at(&["pPr"])
            .map_or(second.range().start + second.start_tag().len(), |format| format.range().end);
        self.splices.replace(end..start, "");
    }

    /// Makes a paragraph a heading, an item of a list or plain text.
    fn restyle(
        &mut self,
        stretch: &Stretch<'_, 'a>,
        paragraph: &Paragraph<'a>,
        shape: &Shape,
        text: &str,
    ) -> Result<(), Error> {
        let (node, old) = (paragraph.node, paragraph.node.at(&["pPr"]));
        if !self.is_word && shape.heading != paragraph.shape.heading {
            return crate::refuse(
                "a slide's title cannot become other text, nor other text its title; keep the ### as it is",
            );
        }
        self.settled.insert(node.range().start);
        let xml = if self.is_word {
            let (own, _) = self.model_for(stretch, paragraph, shape, text)?;
            let kept: String = old
                .iter()
                .flat_map(Node::children)
                .filter(|child| matches!(child.name(), "rPr" | "sectPr"))
                .map(|child| child.source())
                .collect();
            let before = inner(node.at(&["pPr", "pPrChange", "pPr"]).or(old), &["rPr"]);
            let change = self.is_tracked().then(|| {
                format!("<w:pPrChange{}><w:pPr>{before}</w:pPr></w:pPrChange>", self.session.revision())
            });
            format!("<w:pPr>{own}{kept}{}</w:pPr>", change.unwrap_or_default())
        } else {
            super::insert::slide_model(stretch, paragraph, shape).0
        };
        match old {
            Some(old) => self.splices.replace(old.range(), xml),
            None => self.splices.prepend(node, xml),
        }
        Ok(())
    }

    pub(super) fn remove_paragraph(&mut self, paragraph: &Paragraph<'a>) -> Result<(), Error> {
        let node = paragraph.node;
        let is_shown = |inner: &Node| {
            paragraph
                .pieces
                .iter()
                .any(|piece| piece.text == OBJECT && piece.node.range().contains(&inner.range().start))
        };
        let count = |kind: &str| {
            node.descendants().filter(|inner| inner.attribute("fldCharType") == Some(kind)).count()
        };
        let holds_more = node.descendants().any(|inner| UNSEEN.contains(&inner.name()) && !is_shown(&inner))
            || node.all("br").iter().any(|own| own.attribute("type") == Some("page"))
            || count("begin") != count("end")
            || !self.is_tracked() && !node.all("delText").is_empty();
        if holds_more || !self.is_tracked() && self.is_needed(node) {
            let all = Change { range: 0..paragraph.text.len(), text: String::new() };
            return self.change(paragraph, vec![all], &mut std::iter::empty());
        }
        if self.is_tracked() {
            self.track_removal(node)
        } else {
            self.remove(node);
            Ok(())
        }
    }

    /// A cell or a shape ends with a paragraph, and one stands between two tables.
    fn is_needed(&self, node: Node<'a>) -> bool {
        let stays = |other: &Node| {
            matches!(other.name(), "p" | "tbl" | "sdt")
                && !self.session.removed.contains(&(self.part.into(), other.range().start))
        };
        let before = || node.prev_siblings().skip(1).find(stays).map(|other| other.name());
        match node.next_siblings().skip(1).find(stays).map(|other| other.name()) {
            None => matches!(before(), None | Some("tbl")),
            Some("tbl") => before() == Some("tbl"),
            _ => false,
        }
    }

    /// Removes a paragraph or a row. The end of a bookmark or a comment that starts elsewhere stays, and the other way round.
    pub(super) fn remove(&mut self, node: Node<'a>) {
        let is_edge = |inner: &Node| {
            ["bookmark", "commentRange", "perm"].iter().any(|kind| inner.name().starts_with(kind))
        };
        let edges: Vec<Node> = node.descendants().filter(is_edge).collect();
        let is_pair = |one: &Node, other: &Node| {
            one != other
                && one.attribute("id") == other.attribute("id")
                && one.name()[..4] == other.name()[..4]
        };
        let lone = edges.iter().filter(|edge| !edges.iter().any(|other| is_pair(edge, other)));
        self.splices.replace(node.range(), lone.map(|edge| edge.source()).collect::<String>());
        self.session.removed.insert((self.part.into(), node.range().start));
    }

    /// Marks all that is in a paragraph as deleted.
    pub(super) fn track_removal(&mut self, node: Node<'a>) -> Result<(), Error> {
        self.mark(node, "del");
        for run in node
            .all("r")
            .into_iter()
            .filter(|run| !run.ancestors().any(|outer| matches!(outer.name(), "del" | "moveFrom")))
        {
            let (start, mut own) = (run.range().start, Splices::new(run.source()));
            for child in run.children() {
                let name = match child.name() {
                    "t" => "delText",
                    "instrText" => "delInstrText",
                    _ => continue,
                };
                let text = ooxml::escape(child.text().unwrap_or_default());
                own.replace(
                    child.range().start - start..child.range().end - start,
                    format!(r#"<w:{name} xml:space="preserve">{text}</w:{name}>"#),
                );
            }
            self.splices
                .replace(run.range(), format!("<w:del{}>{}</w:del>", self.session.revision(), own.apply()?));
        }
        Ok(())
    }
}
