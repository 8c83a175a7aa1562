//! Changes to a paragraph's text as changes to its runs. Only a run that is touched is written anew.

use std::collections::BTreeMap;
use std::ops::Range;

use ooxml::{Element, RELATIONSHIPS, escape};

use super::Rewriter;
use super::properties::{self, drawing_properties, end_tag, format_of, open_tag, word_format_with};
use crate::edit::view::{Paragraph, Piece, PieceKind};
use crate::edit::words::{Change, Markup, markup, tokens};
use crate::word::{StyleIds, run_content};
use crate::{Error, Node, relationship_type};

/// XML to put between two characters of a paragraph, such as the start of a comment.
pub(in crate::edit) struct Anchor {
    pub offset: usize,
    pub xml: String,
    /// Whether it clings to the character before it, and not to the one after.
    pub is_end: bool,
}

/// What happens at one place of a piece.
pub(super) enum Cut<'a> {
    Delete(usize),
    /// With the properties that it is to have.
    Insert(String, Option<Node<'a>>),
    Xml(String),
    /// The paragraph ends here, and one with these properties starts.
    Split(String),
}

/// The cuts in each piece of a paragraph, by their offset in it.
pub(super) type Cuts<'a> = BTreeMap<usize, Vec<(usize, Cut<'a>)>>;

/// A run's content that is not yet written, so that neighbouring text becomes one element.
#[derive(Default)]
struct Pending {
    xml: String,
    text: String,
}

impl<'a> Rewriter<'_, '_, 'a> {
    pub(in crate::edit) fn anchor(
        &mut self,
        paragraph: &Paragraph<'a>,
        anchors: Vec<Anchor>,
    ) -> Result<(), Error> {
        let mut cuts = Cuts::new();
        for Anchor { offset, xml, is_end } in anchors {
            let holds = |range: &Range<usize>| range.end > offset || is_end && range.end == offset;
            if let Some((index, (range, _))) =
                paragraph.placed().enumerate().find(|(_, (range, _))| holds(range))
            {
                cuts.entry(index).or_default().push((offset - range.start, Cut::Xml(xml)));
            }
        }
        self.cut(paragraph, cuts)
    }

    /// Adds the cuts for one change. `splits` gives the properties of each paragraph that a line end starts.
    pub(super) fn plan_cuts(
        &mut self,
        paragraph: &Paragraph<'a>,
        placed: &[(Range<usize>, &Piece<'a>)],
        change: &Change,
        splits: &mut dyn Iterator<Item = String>,
        cuts: &mut Cuts<'a>,
    ) -> Result<(), Error> {
        self.check_new_text(&change.text)?;
        let Range { start, end } = change.range;
        let first = placed.partition_point(|(range, _)| range.end <= start);
        let deleted =
            if start < end { first..placed.partition_point(|(range, _)| range.start < end) } else { 0..0 };
        if deleted.len() == 1 && self.tick(placed[first].1, &change.text)? {
            return Ok(());
        }
        for index in deleted.clone() {
            let (range, piece) = &placed[index];
            if piece.node.name() == "fldChar" {
                return crate::refuse(
                    "a check box or a drop-down must be changed by itself, and goes only with its whole paragraph",
                );
            }
            self.prepare(piece)?;
            let delete = Cut::Delete(end.min(range.end) - range.start);
            cuts.entry(index).or_default().push((start.max(range.start) - range.start, delete));
        }
        if change.text.is_empty() {
            return Ok(());
        }
        let model = deleted.clone().find(|index| placed[*index].1.kind == PieceKind::Text);
        let model =
            model.unwrap_or_else(|| if start < end { first } else { neighbour(paragraph, placed, change) });
        // A tracked insertion follows all that it replaces.
        let host = if self.is_tracked() && start < end { deleted.end - 1 } else { model };
        let (range, piece) = &placed[host];
        if piece.node.name() == "fldChar" {
            return self.beside_field(paragraph, piece.run, start > range.start, &change.text);
        }
        self.prepare(piece)?;
        let (offset, run) = (end.clamp(range.start, range.end) - range.start, placed[model].1.run);
        let is_apart = piece.kind != PieceKind::Text && piece.text.len() > 1
            || start == end && is_special(run) && {
                let joins = |sign: Option<char>| sign.is_some_and(char::is_alphanumeric);
                let is_inside = offset > 0 && offset < range.len();
                !is_inside
                    && !joins(if offset == 0 {
                        change.text.chars().last()
                    } else {
                        change.text.chars().next()
                    })
            };
        let format = if is_apart { properties::usual_format(paragraph) } else { run.at(&["rPr"]) };
        let link = piece.run.parent().filter(|parent| parent.name() == "hyperlink");
        let is_new_link = matches!(markup(&change.text), Some((Markup::Link { .. }, _)));
        if let Some(link) = link.filter(|_| (is_apart || is_new_link) && !change.text.contains('\n')) {
            let xml = self.new_runs(&change.text, properties::usual_format(paragraph))?;
            self.splices.insert(if offset == 0 { link.range().start } else { link.range().end }, xml);
            return Ok(());
        }
        let own = cuts.entry(host).or_default();
        for line in change.text.split_inclusive('\n') {
            match line.strip_suffix('\n').and_then(|text| Some((text, splits.next()?))) {
                Some((text, next)) => {
                    own.extend([(offset, Cut::Insert(text.into(), format)), (offset, Cut::Split(next))])
                }
                None => own.push((offset, Cut::Insert(line.into(), format))),
            }
        }
        Ok(())
    }

    /// Puts text before or after the whole field that begins in `run`.
    fn beside_field(
        &mut self,
        paragraph: &Paragraph<'a>,
        run: Node<'a>,
        is_after: bool,
        text: &str,
    ) -> Result<(), Error> {
        let is_end = |next: &Node| next.children().any(|mark| mark.attribute("fldCharType") == Some("end"));
        let place = if is_after {
            run.next_siblings().find(is_end).unwrap_or(run).range().end
        } else {
            run.range().start
        };
        let xml = self.new_runs(text, properties::usual_format(paragraph))?;
        self.splices.insert(place, xml);
        Ok(())
    }

    /// Writes anew each run that has cuts.
    pub(super) fn cut(&mut self, paragraph: &Paragraph<'a>, mut cuts: Cuts<'a>) -> Result<(), Error> {
        let mut first = 0;
        for pieces in paragraph.pieces.chunk_by(|a, b| a.run == b.run) {
            let own: Vec<_> = (first..)
                .zip(pieces)
                .map(|(index, piece)| (piece, cuts.remove(&index).unwrap_or_default()))
                .collect();
            first += pieces.len();
            if own.iter().any(|(_, cuts)| !cuts.is_empty()) {
                let xml = self.rebuilt(pieces[0].run, own)?;
                self.splices.replace(pieces[0].run.range(), xml);
            }
        }
        Ok(())
    }

    fn rebuilt(
        &mut self,
        run: Node<'a>,
        pieces: Vec<(&Piece<'a>, Vec<(usize, Cut<'a>)>)>,
    ) -> Result<String, Error> {
        let (mut xml, mut kept, mut pieces) =
            (String::new(), Pending::default(), pieces.into_iter().peekable());
        let children: Vec<Node> = if run.name() == "br" { vec![run] } else { run.children().collect() };
        for child in children.into_iter().filter(|child| child.is_element() && child.name() != "rPr") {
            let Some((piece, cuts)) = pieces.next_if(|(piece, _)| piece.node == child) else {
                kept.push_xml(if self.is_word { child.source() } else { "" }, "t");
                continue;
            };
            let mut done = 0;
            for (offset, cut) in cuts {
                kept.push(piece, done..offset.max(done), "t");
                done = offset.max(done);
                match cut {
                    Cut::Delete(end) if self.is_tracked() => {
                        let mut deleted = Pending::default();
                        deleted.push(piece, done..end, "delText");
                        xml += &self.flush(run, &mut kept, "t");
                        xml += &format!(
                            "<w:del{}>{}</w:del>",
                            self.session.revision(),
                            self.flush(run, &mut deleted, "delText")
                        );
                        done = end;
                    }
                    Cut::Delete(end) => done = end,
                    Cut::Insert(text, format) if self.can_join(run, &text, format) => kept.text += &text,
                    Cut::Insert(text, format) => {
                        let (before, new) = (self.flush(run, &mut kept, "t"), self.new_runs(&text, format)?);
                        let is_in_revision =
                            |outer: &Node| self.is_tracked() && matches!(outer.name(), "ins" | "moveTo");
                        xml += &(before
                            + &self.outside(Vec::from_iter(run.parent().filter(is_in_revision)), &new));
                    }
                    Cut::Xml(own) => xml += &(self.flush(run, &mut kept, "t") + &own),
                    Cut::Split(next) => {
                        let outers: Vec<Node> =
                            run.ancestors().skip(1).take_while(|outer| outer.name() != "p").collect();
                        let prefix = run.prefix();
                        xml += &(self.flush(run, &mut kept, "t")
                            + &self.outside(outers, &format!("</{prefix}p><{prefix}p>{next}")));
                    }
                }
            }
            kept.push(piece, done..piece.text.len(), "t");
        }
        Ok(xml + &self.flush(run, &mut kept, "t"))
    }

    /// Whether new text can become part of the run that it lands in.
    fn can_join(&self, run: Node<'a>, text: &str, format: Option<Node<'a>>) -> bool {
        let is_plain = tokens(text).iter().all(|token| markup(token).is_none())
            && (self.is_word || !text.contains('\n'));
        is_plain
            && !self.is_tracked()
            && run.name() != "br"
            && format == run.at(&["rPr"])
            && !super::controls::is_prompt(run)
    }

    /// `xml`, with the elements around it closed before it and opened again after it.
    fn outside(&mut self, outers: Vec<Node<'a>>, xml: &str) -> String {
        let mut all = outers.iter().map(|outer| end_tag(*outer)).collect::<String>() + xml;
        for outer in outers.into_iter().rev() {
            let id = outer.attributes().find(|own| own.name() == "id" && outer.name() != "hyperlink");
            all += &match id.map(|id| &outer.document().input_text()[id.range()]) {
                Some(id) => open_tag(outer).replace(id, &format!(r#"w:id="{}""#, self.session.next_id())),
                None => open_tag(outer),
            };
        }
        all
    }

    /// What is pending, as a run like `run`.
    fn flush(&self, run: Node<'a>, pending: &mut Pending, element: &str) -> String {
        let Pending { xml, text } = std::mem::take(pending);
        match (xml.is_empty() && text.is_empty(), self.is_word) {
            (true, _) => String::new(),
            (_, true) => open_tag(run) + format_of(run) + &xml + &run_content(&text, element) + &end_tag(run),
            _ if run.name() == "br" => xml,
            _ => format!("<a:r>{}<a:t>{}</a:t></a:r>", format_of(run), escape(&text).replace("&#9;", "\t")),
        }
    }

    /// Runs for new text with these properties, marked as inserted if changes are tracked.
    pub(super) fn new_runs(&mut self, text: &str, format: Option<Node<'a>>) -> Result<String, Error> {
        self.check_new_text(text)?;
        let mut xml = String::new();
        for alike in tokens(text).chunk_by(|a, b| markup(a).or(markup(b)).is_none()) {
            let whole = alike.concat();
            let markup = markup(alike[0]).map(|(markup, _)| markup);
            xml += &if self.is_word {
                self.word_run(&whole, markup, format)?
            } else {
                self.drawing_runs(&whole, markup, format)?
            };
        }
        Ok(if self.is_tracked() && !xml.is_empty() {
            format!("<w:ins{}>{xml}</w:ins>", self.session.revision())
        } else {
            xml
        })
    }

    fn word_run(
        &mut self,
        text: &str,
        markup: Option<Markup>,
        format: Option<Node<'a>>,
    ) -> Result<String, Error> {
        let run = |format: &str, text: &str| format!("<w:r>{format}{}</w:r>", run_content(text, "t"));
        Ok(match markup {
            None => {
                let left_out: &[&str] =
                    if format.is_some_and(super::controls::is_prompt) { &["rStyle"] } else { &[] };
                run(&format.map(|format| properties::copy(format, left_out)).unwrap_or_default(), text)
            }
            Some(Markup::Bold(text)) => run(&word_format_with(format, "b", "<w:b/>"), text),
            Some(Markup::Struck(text)) => run(&word_format_with(format, "strike", "<w:strike/>"), text),
            // Unlike the element for links, a field can be tracked.
            Some(Markup::Link { text, address }) => {
                let style = self.style_id("hyperlink")?;
                let mark = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
                let instruction =
                    format!(r#"<w:r><w:instrText>HYPERLINK "{}"</w:instrText></w:r>"#, escape(address));
                let shown = run(
                    &word_format_with(format, "rStyle", &format!(r#"<w:rStyle w:val="{style}"/>"#)),
                    text,
                );
                mark("begin") + &instruction + &mark("separate") + &shown + &mark("end")
            }
        })
    }

    fn drawing_runs(
        &mut self,
        text: &str,
        markup: Option<Markup>,
        format: Option<Node<'a>>,
    ) -> Result<String, Error> {
        let (text, attribute, link) = match markup {
            None => (text, None, String::new()),
            Some(Markup::Bold(text)) => (text, Some(("b", "1")), String::new()),
            Some(Markup::Struck(text)) => (text, Some(("strike", "sngStrike")), String::new()),
            Some(Markup::Link { text, address }) => {
                let id = self.package.add_external(self.part, &relationship_type("hyperlink"), address)?;
                (text, None, format!(r#"<a:hlinkClick xmlns:r="{RELATIONSHIPS}" r:id="{id}"/>"#))
            }
        };
        let format = drawing_properties(format, "rPr", attribute, &link);
        let run = |line: &str| {
            if line.is_empty() {
                String::new()
            } else {
                format!("<a:r>{format}<a:t>{}</a:t></a:r>", escape(line))
            }
        };
        Ok(Vec::from_iter(text.split('\n').map(run)).join(&format!("<a:br>{format}</a:br>")))
    }

    /// The id of a style, which is added if the document lacks it.
    pub(super) fn style_id(&mut self, name: &str) -> Result<String, Error> {
        let mut styles = StyleIds::read(self.package, &self.session.main)?;
        let id = styles.id(name);
        styles.save(self.package, &self.session.main)?;
        Ok(id)
    }

    pub(super) fn is_tracked(&self) -> bool {
        self.session.is_tracked
    }
}

impl Pending {
    fn push(&mut self, piece: &Piece, range: Range<usize>, element: &str) {
        if piece.kind == PieceKind::Text {
            self.text += &piece.text[range];
        } else if !range.is_empty() {
            self.push_xml(piece.node.source(), element);
        }
    }

    fn push_xml(&mut self, xml: &str, element: &str) {
        if !xml.is_empty() {
            self.xml += &(run_content(&std::mem::take(&mut self.text), element) + xml);
        }
    }
}

/// A link, or raised or lowered text. Only a word's own letters are added to those.
fn is_special(run: Node) -> bool {
    let is_link = run.parent().is_some_and(|parent| parent.name() == "hyperlink");
    is_link || run.at(&["rPr", "vertAlign"]).or(run.at(&["rPr", "hlinkClick"])).is_some()
}

/// The piece whose format an insertion takes: that of the word that it joins, or else the plainer one.
fn neighbour(paragraph: &Paragraph, placed: &[(Range<usize>, &Piece)], change: &Change) -> usize {
    let at = change.range.start;
    let after = placed.partition_point(|(range, _)| range.end <= at).min(placed.len() - 1);
    let before = placed.partition_point(|(range, _)| range.end < at).min(after);
    let joins = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric())
    };
    if joins(placed[before].1.text[..at - placed[before].0.start].chars().last(), change.text.chars().next())
    {
        return before;
    }
    if joins(change.text.chars().last(), placed[after].1.text[at - placed[after].0.start..].chars().next()) {
        return after;
    }
    let fanciness = |index: &usize| {
        let piece = placed[*index].1;
        (
            piece.kind != PieceKind::Text,
            piece.run.parent() != Some(paragraph.node),
            piece.is_computed,
            format_of(piece.run).len(),
        )
    };
    [before, after].into_iter().min_by_key(fanciness).unwrap_or(before)
}
