//! The view of a Word file.

use std::borrow::Cow;
use std::collections::HashMap;

use documents::numbering::Numbering;
use documents::symbols;
use ooxml::Element;

use super::{Cell, OBJECT, Paragraph, Piece, PieceKind, Row, Shape, Story, Unit, table_units};
use crate::Node;
use crate::word::is_on;

#[derive(Default)]
pub(in crate::edit) struct WordReader<'a> {
    styles: HashMap<&'a str, Node<'a>>,
    numbering: Numbering,
    shows_deleted: bool,
    /// The instructions of the fields that have begun and not ended.
    fields: Vec<String>,
}

impl<'a> WordReader<'a> {
    pub fn new(styles: Option<Node<'a>>, numbering: Option<Node<'a>>, shows_deleted: bool) -> Self {
        let styles = styles
            .iter()
            .flat_map(Node::children)
            .filter_map(|style| Some((style.attribute("styleId")?, style)));
        let numbering = numbering.map(Numbering::new).unwrap_or_default();
        Self { styles: styles.collect(), numbering, shows_deleted, fields: Vec::new() }
    }

    pub fn stories(&mut self, part: usize, root: Node<'a>) -> Vec<Story<'a>> {
        let note = |note: Node<'a>| {
            let author = note
                .attribute("author")
                .filter(|name| !name.is_empty())
                .map(|name| format!(" by {name}"))
                .unwrap_or_default();
            (note, format!("[{} {}{author}]: ", note.name(), note.attribute("id").unwrap_or_default()))
        };
        let mut holders: Vec<(Node, String)> = match root.name() {
            "document" => vec![(root, String::new())],
            "hdr" => vec![(root, "[Header]: ".into())],
            "ftr" => vec![(root, "[Footer]: ".into())],
            _ => root.children().filter(Node::is_element).map(note).collect(),
        };
        if memchr::memmem::find(root.source().as_bytes(), b"txbxContent").is_some() {
            let boxes = root.descendants().filter(|node| node.name() == "txbxContent");
            let is_seen =
                |node: &Node| self.shows_deleted || !node.ancestors().any(|outer| is_deleted(outer));
            holders.extend(boxes.filter(is_seen).map(|node| (node, "[Text box]: ".into())));
        }
        let story = |(node, label): (Node<'a>, String)| {
            self.fields.clear();
            let is_copy = node.ancestors().any(|outer| outer.name() == "Fallback");
            Story { part, node, label, units: self.trimmed_units(node), is_copy }
        };
        holders.into_iter().map(story).collect()
    }

    /// Without the blank lines around a table at the very start or end.
    fn trimmed_units(&mut self, parent: Node<'a>) -> Vec<Unit<'a>> {
        let mut units = self.units(parent);
        let has_text = |unit: &Unit| {
            matches!(unit, Unit::Row(_)) || matches!(unit, Unit::Paragraph(own) if !own.is_empty())
        };
        let (first, last) =
            (units.iter().position(has_text).unwrap_or(0), units.iter().rposition(has_text).unwrap_or(0));
        let mut places = 0..;
        units.retain(|unit| {
            places.next().is_some_and(|place| (first..=last).contains(&place))
                || !matches!(unit, Unit::Frame(line) if line.is_empty())
        });
        units
    }

    fn units(&mut self, parent: Node<'a>) -> Vec<Unit<'a>> {
        let mut units = Vec::new();
        for node in parent.children() {
            match node.name() {
                "p" => units.extend(self.paragraph(node).map(Unit::Paragraph)),
                "tbl" => {
                    let mut rows = node.all("tr");
                    rows.retain(|row| self.shows_deleted || row.at(&["trPr", "del"]).is_none());
                    let rows = rows.into_iter().map(|row| self.row(row)).collect();
                    units.push(Unit::Frame(String::new()));
                    units.extend(table_units(rows));
                    units.push(Unit::Frame(String::new()));
                }
                "Fallback" | "sdtPr" => {}
                _ if is_deleted(node) && !self.shows_deleted => {}
                _ => units.extend(self.units(node)),
            }
        }
        units
    }

    fn row(&mut self, node: Node<'a>) -> Row<'a> {
        let count =
            |node: Node<'a>, path: &[&str]| node.value(path).and_then(|count| count.parse::<u8>().ok());
        let mut cells: Vec<_> =
            (0..count(node, &["trPr", "gridBefore"]).unwrap_or(0)).map(|_| None).collect();
        for cell in node.all("tc") {
            cells.push(Some(Cell { node: cell, units: self.trimmed_units(cell) }));
            cells.extend((1..count(cell, &["tcPr", "gridSpan"]).unwrap_or(1)).map(|_| None));
        }
        Row { node, cells }
    }

    fn paragraph(&mut self, node: Node<'a>) -> Option<Paragraph<'a>> {
        let mut pieces = Vec::new();
        self.pieces(node, &mut pieces);
        if pieces.is_empty() && node.at(&["pPr", "rPr", "del"]).is_some() {
            return None;
        }
        let shape = if node.at(&["pPr"]).is_some() { self.shape(node) } else { Shape::default() };
        Some(Paragraph::new(node, shape, pieces))
    }

    fn shape(&mut self, node: Node<'a>) -> Shape {
        // Styles may be based on each other in a circle.
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        let styles = std::iter::successors(style(node.value(&["pPr", "pStyle"])), |own| {
            style(own.value(&["basedOn"]))
        });
        let layers: Vec<Node> = std::iter::once(node).chain(styles.take(20)).collect();
        let value = |path: &[&str]| layers.iter().find_map(|layer| layer.value(path));
        let heading = layers.iter().find_map(|layer| {
            let name =
                layer.value(&["name"]).unwrap_or_default().to_lowercase().replace("title", "heading 1");
            let outline = || layer.value(&["pPr", "outlineLvl"])?.parse::<usize>().ok()?.checked_add(1);
            name.strip_prefix("heading ").and_then(|level| level.parse().ok()).or_else(outline)
        });
        let heading = heading.filter(|level| (1..=9).contains(level));
        let depth = value(&["pPr", "numPr", "ilvl"]).and_then(|depth| depth.parse().ok()).unwrap_or(0);
        let list = value(&["pPr", "numPr", "numId"]).filter(|_| node.at(&["pPr", "rPr", "del"]).is_none());
        let label = list.and_then(|list| self.numbering.next(list, depth));
        let depth = if label.is_some() && heading.is_none() { depth } else { 0 };
        Shape { heading, label, depth }
    }

    fn pieces(&mut self, parent: Node<'a>, pieces: &mut Vec<Piece<'a>>) {
        for node in parent.children() {
            match node.name() {
                "r" if is_on(node, &["rPr", "vanish"]) => {}
                "r" => self.run(node, pieces),
                "pPr" | "sdtPr" | "Fallback" | "oMath" | "oMathPara" => {}
                _ if is_deleted(node) && !self.shows_deleted => {}
                _ => self.pieces(node, pieces),
            }
        }
    }

    fn run(&mut self, run: Node<'a>, pieces: &mut Vec<Piece<'a>>) {
        let tick = |is_ticked: bool| (if is_ticked { "☑" } else { "☐" }.into(), PieceKind::Checkbox);
        let content = run.parent().filter(|parent| parent.name() == "sdtContent");
        let control = content.and_then(|content| content.parent()?.at(&["sdtPr", "checkbox"]));
        for node in run.children() {
            let (text, kind): (Cow<str>, _) = match node.name() {
                "t" if control.is_some() => tick(control.is_some_and(|control| is_on(control, &["checked"]))),
                "t" if let Some(sign) = in_symbol_font(run, node) => {
                    (sign.to_string().into(), PieceKind::Sign)
                }
                "t" | "delText" => (on_one_line(node.text().unwrap_or_default()), PieceKind::Text),
                "tab" | "ptab" => ("\t".into(), PieceKind::Sign),
                "br" if pieces.is_empty() && matches!(node.attribute("type"), Some("page" | "column")) => {
                    continue;
                }
                "br" | "cr" => ("\n".into(), PieceKind::Sign),
                "noBreakHyphen" => ("-".into(), PieceKind::Sign),
                "sym" => {
                    (symbol(node).map_or(OBJECT.into(), |sign| sign.to_string().into()), PieceKind::Sign)
                }
                "footnoteReference" | "endnoteReference" => (OBJECT.into(), PieceKind::Sign),
                "drawing" | "pict" if is_picture(node) => (OBJECT.into(), PieceKind::Sign),
                "instrText" => {
                    self.fields
                        .last_mut()
                        .into_iter()
                        .for_each(|field| *field += node.text().unwrap_or_default());
                    continue;
                }
                "fldChar" => {
                    match node.attribute("fldCharType") {
                        Some("begin") => self.fields.push(String::new()),
                        Some("end") => drop(self.fields.pop()),
                        _ => {}
                    }
                    match (node.at(&["ffData", "checkBox"]), node.at(&["ffData", "ddList"])) {
                        (Some(field), _) => tick(is_on(
                            field,
                            &[if field.at(&["checked"]).is_some() { "checked" } else { "default" }],
                        )),
                        (_, Some(list)) => (chosen(list).unwrap_or_default().into(), PieceKind::Choice),
                        _ => continue,
                    }
                }
                _ => continue,
            };
            let simple = run.parent().and_then(|parent| parent.attribute("instr"));
            let mut instructions = self.fields.iter().map(String::as_str).chain(simple);
            let is_computed = instructions
                .any(|field| !["HYPERLINK", "FORM"].iter().any(|own| field.trim().starts_with(own)));
            if !text.is_empty() {
                pieces.push(Piece { text, kind, node, run, is_computed });
            }
        }
    }
}

fn on_one_line(text: &str) -> Cow<'_, str> {
    // Looking is far quicker than replacing.
    let has_line_end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
    if has_line_end { text.replace(['\n', '\r'], " ").into() } else { text.into() }
}

fn chosen<'a>(list: Node<'a>) -> Option<&'a str> {
    let index = list.value(&["result"]).or(list.value(&["default"])).and_then(|index| index.parse().ok());
    list.all("listEntry").get::<usize>(index.unwrap_or(0))?.attribute("val")
}

fn is_deleted(node: Node) -> bool {
    matches!(node.name(), "del" | "moveFrom")
}

fn is_picture(drawing: Node) -> bool {
    let has = |names: &[&str]| drawing.descendants().any(|node| names.contains(&node.name()));
    has(&["pic", "imagedata"]) && !has(&["txbxContent", "wgp", "wpc", "group"])
}

/// The sign that a single letter stands for in a font such as Symbol.
fn in_symbol_font(run: Node, text: Node) -> Option<char> {
    let letter = text.text()?.parse().ok()?;
    symbols::to_unicode(run.at(&["rPr", "rFonts"])?.attribute("ascii")?, letter)
}

fn symbol(node: Node) -> Option<char> {
    let sign = char::from_u32(u32::from_str_radix(node.attribute("char")?, 16).ok()?)?;
    symbols::to_unicode(node.attribute("font")?, sign)
}
