//! Word documents: headings, numbered lists, tables, links, forms, notes, comments and tracked changes.

mod pruning;
mod styles;

use std::collections::{BTreeSet, HashSet};
use std::io::Write;

use ooxml::{Element, Node, parse};

use crate::drawing::Part;
use crate::markup::{self, MERGED, Marks, Runs};
use crate::numbering::Numbering;
use crate::{Error, equation, symbols};
pub use pruning::text_styles;
pub(crate) use styles::flag;
use styles::{Properties, Styles};

/// Parts that follow the body, by the kind of their relationship.
const APPENDICES: [&str; 5] = ["footnotes", "endnotes", "comments", "header", "footer"];

pub(crate) fn write(main: &Part, body: &str, out: &mut dyn Write) -> Result<(), Error> {
    let (mut styles, mut numbering) = (Styles::default(), Numbering::default());
    for part in main.related("styles") {
        styles = Styles::new(parse(&text_styles(main.package.read(part)?))?.root_element());
    }
    for part in main.related("numbering") {
        numbering = main.read(part, Numbering::new)?;
    }
    let (mut written, mut restylers) = (HashSet::new(), BTreeSet::new());
    for name in std::iter::once(body).chain(APPENDICES.into_iter().flat_map(|kind| main.related(kind))) {
        let part = main.open(name)?;
        let mut reader = Reader { part: &part, styles: &styles, numbering: &mut numbering };
        let text = part.read(name, |root| {
            let changes = root.descendants().filter(|node| node.name().ends_with("PrChange"));
            restylers.extend(changes.filter_map(|change| change.attribute("author")).map(String::from));
            reader.part(root)
        })?;
        // Sections often repeat one header.
        if name == body || written.insert(text.clone()) {
            out.write_all(text.as_bytes())?;
        }
    }
    let restylers = Vec::from_iter(restylers).join(", ");
    Ok(write!(out, "{}", markup::note("Tracked changes of formatting, not shown, by", &restylers))?)
}

struct Reader<'r> {
    part: &'r Part<'r>,
    styles: &'r Styles,
    numbering: &'r mut Numbering,
}

impl Reader<'_> {
    fn part<'a>(&mut self, root: Node<'a, 'a>) -> String {
        let plain = Marks::default();
        match root.name() {
            "document" => self.blocks(root, &plain),
            "hdr" => markup::note("Header", &self.blocks(root, &plain)),
            "ftr" => markup::note("Footer", &self.blocks(root, &plain)),
            _ => root
                .children()
                .map(|note| markup::note(&note_label(note), &self.blocks(note, &plain)))
                .collect(),
        }
    }

    fn blocks<'a>(&mut self, parent: Node<'a, 'a>, marks: &Marks) -> String {
        let mut text = String::new();
        self.add_blocks(parent, marks, &mut text);
        text
    }

    fn add_blocks<'a>(&mut self, parent: Node<'a, 'a>, marks: &Marks, text: &mut String) {
        for node in parent.children() {
            let block = match node.name() {
                "p" => self.paragraph(node, marks),
                "tbl" => self.table(node, marks),
                "sdt" => match choices(node) {
                    Some(choices) => format!("{}{choices}\n", self.blocks(node, marks).trim_end()),
                    None => self.blocks(node, marks),
                },
                "altChunk" => self.part.object(node).unwrap_or_default() + "\n",
                "Fallback" | "sdtPr" => continue,
                _ => {
                    self.add_blocks(node, marks, text);
                    continue;
                }
            };
            text.push_str(&block);
        }
    }

    fn paragraph<'a>(&mut self, node: Node<'a, 'a>, marks: &Marks) -> String {
        let properties = self.styles.resolve(node, &["pPr", "pStyle"]);
        let mut runs = Runs::default();
        self.inline(node, marks, &properties, &mut runs);
        let end = tracked(marks, node.at(&["pPr", "rPr"]).into_iter().flat_map(|end| end.children()));
        if end != *marks {
            runs.push(&end, "¶");
        }
        let depth = properties.depth.unwrap_or(0);
        let list = properties.list.filter(|_| end.deleted_by.is_none());
        let label = list.and_then(|list| self.numbering.next(&list, depth));
        markup::paragraph(&runs.text(), properties.heading, label, depth)
    }

    fn inline<'a>(&mut self, parent: Node<'a, 'a>, marks: &Marks, style: &Properties, runs: &mut Runs) {
        for node in parent.children() {
            let text = node.text().unwrap_or_default();
            match node.name() {
                // A shape is there a second time, for older programs.
                "pPr" | "rPr" | "sdtPr" | "sdtEndPr" | "Fallback" => {}
                "r" => {
                    let style = self.styles.resolve(node, &["rPr", "rStyle"]).or(style);
                    let marks = Marks {
                        is_struck: style.is_struck == Some(true),
                        is_hidden: style.is_hidden == Some(true),
                        position: style.position.unwrap_or_default(),
                        ..marks.clone()
                    };
                    self.inline(node, &marks, &style, runs);
                }
                "ins" | "del" | "moveFrom" | "moveTo" => {
                    self.inline(node, &tracked(marks, [node]), style, runs)
                }
                "t" | "delText" => {
                    runs.push(marks, &symbols::shown(style.font.as_deref().unwrap_or_default(), text))
                }
                "tab" | "ptab" => runs.push(marks, "\t"),
                "br" | "cr" => runs.push(marks, "\n"),
                "noBreakHyphen" => runs.push(marks, "-"),
                "sym" => runs.push(marks, &symbol(node)),
                "oMath" => runs.push(marks, &equation::text(node)),
                "hyperlink" if let Some(tie) = self.part.tied(node) => {
                    let mut inner = Runs::default();
                    self.inline(node, marks, style, &mut inner);
                    runs.push_link(marks, inner, &tie.target);
                }
                "sdt" => {
                    self.inline(node, marks, style, runs);
                    runs.push_marker(marks, &choices(node).unwrap_or_default());
                }
                "rt" => {
                    runs.push_marker(marks, "(");
                    self.inline(node, marks, style, runs);
                    runs.push_marker(marks, ")");
                }
                _ => match self.marker(node) {
                    Some(marker) => runs.push_marker(marks, &marker),
                    None => self.inline(node, marks, style, runs),
                },
            }
        }
    }

    /// What stands for `node`, if that is more than a wrapper around text.
    fn marker<'a>(&mut self, node: Node<'a, 'a>) -> Option<String> {
        Some(match node.name() {
            "footnoteReference" | "endnoteReference" | "commentReference" => markup::sign(&note_label(node)),
            "txbxContent" => {
                let is_watermark = node.ancestors().any(is_watermark);
                let text = self.blocks(node, &Marks::default());
                markup::marker(if is_watermark { "Watermark" } else { "Text box" }, &text)
            }
            "textpath" => {
                let is_in_header = node.document().root_element().name() == "hdr";
                markup::marker(if is_in_header { "Watermark" } else { "Text box" }, node.attribute("string")?)
            }
            "checkBox" => {
                markup::check_box(flag(node, &["checked"]).or(flag(node, &["default"])) == Some(true)).into()
            }
            "ddList" => {
                let entries: Vec<_> =
                    node.all("listEntry").iter().filter_map(|entry| entry.attribute("val")).collect();
                let chosen =
                    node.value(&["result"]).or(node.value(&["default"])).and_then(|n| n.parse().ok());
                format!("{}{}", entries.get::<usize>(chosen.unwrap_or(0))?, markup::drop_down(&entries))
            }
            "instrText" => markup::field_link(node.text()?)?,
            "control" => "[Form control, not read]".into(),
            _ => self.part.object(node)?,
        })
    }

    fn table<'a>(&mut self, node: Node<'a, 'a>, marks: &Marks) -> String {
        let columns = |node: Node<'a, 'a>, path: &[&str]| node.value(path).and_then(|n| n.parse::<u8>().ok());
        let mut rows = Vec::new();
        for row in node.all("tr") {
            let marks = tracked(marks, row.at(&["trPr"]).into_iter().flat_map(|row| row.children()));
            let mut cells = vec![String::new(); columns(row, &["trPr", "gridBefore"]).unwrap_or(0).into()];
            for cell in row.all("tc") {
                let marks = tracked(&marks, cell.at(&["tcPr"]).into_iter().flat_map(|cell| cell.children()));
                let goes_on = |merge: &str| {
                    cell.at(&["tcPr", merge]).is_some_and(|merge| merge.attribute("val") != Some("restart"))
                };
                let mut text = self.blocks(cell, &marks);
                if text.is_empty() && (goes_on("vMerge") || goes_on("hMerge")) {
                    text = MERGED.into();
                }
                if let Some(choices) = cell.parent().and_then(|content| choices(content.parent()?)) {
                    text = format!("{}{choices}", text.trim_end());
                }
                cells.push(text);
                cells.extend((1..columns(cell, &["tcPr", "gridSpan"]).unwrap_or(1)).map(|_| MERGED.into()));
            }
            rows.push(cells);
        }
        format!("\n{}\n", markup::table(&rows))
    }
}

/// `marks`, with those of `nodes` that are tracked changes. A move is a deletion and an insertion.
fn tracked<'a>(marks: &Marks, nodes: impl IntoIterator<Item = Node<'a, 'a>>) -> Marks {
    let mut marks = marks.clone();
    for node in nodes {
        let author = || Some(node.attribute("author").unwrap_or_default().into());
        match node.name() {
            "ins" | "moveTo" | "cellIns" => marks.inserted_by = author(),
            "del" | "moveFrom" | "cellDel" => marks.deleted_by = author(),
            _ => {}
        }
    }
    marks
}

/// The marker for a content control that is a drop-down.
fn choices<'a>(control: Node<'a, 'a>) -> Option<String> {
    let list = control.at(&["sdtPr", "dropDownList"]).or(control.at(&["sdtPr", "comboBox"]))?;
    let shown = |item: Node<'a, 'a>| item.attribute("displayText").or(item.attribute("value"));
    Some(markup::drop_down(&list.children().filter_map(shown).collect::<Vec<_>>()))
}

fn is_watermark<'a>(frame: Node<'a, 'a>) -> bool {
    let name = frame.at(&["docPr"]).and_then(|about| about.attribute("name"));
    name.is_some_and(|name| name.contains("WaterMark"))
}

fn symbol<'a>(node: Node<'a, 'a>) -> String {
    let code = node.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
    symbols::sign(node.attribute("font").unwrap_or_default(), code.unwrap_or(0))
}

fn note_label<'a>(node: Node<'a, 'a>) -> String {
    let label =
        format!("{} {}", node.name().trim_end_matches("Reference"), node.attribute("id").unwrap_or_default());
    markup::by(&label, node.attribute("author").unwrap_or_default())
}
