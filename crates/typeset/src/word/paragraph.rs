//! Paragraphs, with their runs, fields, list labels and notes.

use documents::symbols;
use ooxml::Element;

use super::drawing::Graphic;
use super::{Place, Reader};
use crate::Node;
use crate::assets::bullet;
use crate::model::{Block, Inline, LineHeight, Paragraph, Style, TabStop};
use crate::values::{Layers, align, border, is_on, sides, twips};

/// A field that has begun and not ended.
#[derive(Default)]
pub(super) struct Field {
    instruction: String,
    /// Whether the runs that come now are its result, and that is to be shown.
    shows_runs: bool,
    has_result: bool,
}

/// A paragraph's content so far.
struct Content<'a, 'p> {
    inlines: Vec<Inline>,
    floats: &'p mut Vec<Block>,
    /// The layers below its runs' own.
    below: Vec<Node<'a>>,
    place: &'p Place<'a>,
    link: Option<String>,
}

impl<'a> Reader<'a, '_> {
    /// Adds the paragraph to `blocks`, after its floats.
    pub(super) fn paragraph(&mut self, node: Node<'a>, place: &Place<'a>, blocks: &mut Vec<Block>) {
        let mut below = self.styles.below_paragraph(node, &place.cell);
        let mut layers = Layers([&[node], &below[..]].concat());
        // Its own shading is the ground of its runs.
        below.extend(node.at(&["pPr", "shd"]).map(|_| node));
        let (mark, _) = self.styles.of_run(node.at(&["pPr"]), &below);
        self.assets.uses(&mark, " ");
        let mut content = Content { inlines: Vec::new(), floats: blocks, below, place, link: None };
        self.inlines(node, &mut content);
        if content.inlines.is_empty() && node.at(&["pPr", "rPr", "del"]).is_some() {
            return;
        }
        let mut inlines = content.inlines;
        if let Some(label) = self.label(node, &mut layers, &content.below) {
            inlines.insert(0, label);
        }

        let length = |name: &str, sides: &[&str]| {
            let in_layer =
                |layer: &Node<'a>| sides.iter().find_map(|side| layer.at(&["pPr", name])?.attribute(side));
            layers.0.iter().find_map(in_layer).and_then(twips)
        };
        let space = |side: &str| match layers.attribute(&["pPr", "spacing"], &format!("{side}Autospacing")) {
            Some("1" | "true" | "on") => 14.0,
            _ => length("spacing", &[side]).unwrap_or(0.0).max(0.0),
        };
        let first_indent = layers.0.iter().find_map(|layer| {
            let indent = |name: &str| twips(layer.at(&["pPr", "ind"])?.attribute(name)?);
            indent("hanging").map(|hanging| -hanging).or(indent("firstLine"))
        });
        let line = length("spacing", &["line"]).map_or(12.0, f32::abs);
        let outline = layers.value(&["pPr", "outlineLvl"]).and_then(|level| level.parse::<usize>().ok());
        let is_title = layers.value(&["name"]) == Some("Title");
        blocks.push(Block::Paragraph(Box::new(Paragraph {
            content: inlines,
            mark,
            style_name: node.value(&["pPr", "pStyle"]).unwrap_or_default().into(),
            align: align(layers.value(&["pPr", "jc"])),
            is_right_to_left: layers.is_on(&["pPr", "bidi"]),
            start_indent: length("ind", &["left", "start"]).unwrap_or(0.0),
            end_indent: length("ind", &["right", "end"]).unwrap_or(0.0),
            first_indent: first_indent.unwrap_or(0.0),
            space_before: space("before"),
            space_after: space("after"),
            is_tight: layers.is_on(&["pPr", "contextualSpacing"]),
            line_height: match layers.attribute(&["pPr", "spacing"], "lineRule") {
                Some("exact") => LineHeight::Exactly(line),
                Some("atLeast") => LineHeight::AtLeast(line),
                _ => LineHeight::Times(line / 12.0),
            },
            tabs: tabs(&layers, node, place.width),
            borders: sides(|side, _| layers.find(&["pPr", "pBdr", side]).and_then(border)),
            fill: layers.fill("pPr"),
            keep_with_next: layers.is_on(&["pPr", "keepNext"]),
            starts_page: layers.is_on(&["pPr", "pageBreakBefore"]),
            heading_level: outline
                .filter(|level| *level < 9)
                .or(is_title.then_some(0))
                .filter(|_| !place.is_on_every_page),
        })));
    }

    /// The bullet or number of a paragraph in a list, whose level becomes one of its `layers`.
    fn label(&mut self, node: Node<'a>, layers: &mut Layers<'a>, below: &[Node<'a>]) -> Option<Inline> {
        let list = layers.value(&["pPr", "numPr", "numId"])?;
        let depth = layers.value(&["pPr", "numPr", "ilvl"]).and_then(|depth| depth.parse().ok()).unwrap_or(0);
        let level = self.styles.list_level(list, depth)?;
        let source = layers.0.iter().position(|layer| layer.at(&["pPr", "numPr"]).is_some())?;
        layers.0.insert(source + 1, level);
        let mut label = self.numbering.next(list, depth)?;
        let with_mark: Vec<Node> = node.at(&["pPr"]).into_iter().chain(below.iter().copied()).collect();
        let (mut style, _) = self.styles.of_run(Some(level), &with_mark);
        if level.value(&["numFmt"]) == Some("bullet") {
            let sign = level.value(&["lvlText"]).and_then(|text| text.chars().next()).unwrap_or(' ');
            label = bullet(&style.typeface.family, sign).into();
            style.typeface = self.styles.of_run(None, below).0.typeface;
        }
        label += match level.value(&["suff"]) {
            Some("space") => " ",
            Some("nothing") => "",
            _ => "\t",
        };
        style.is_underlined = false;
        self.assets.uses(&style, &label);
        Some(Inline::Text(label, style))
    }

    fn inlines(&mut self, parent: Node<'a>, content: &mut Content<'a, '_>) {
        for node in parent.children() {
            match node.name() {
                "pPr" | "sdtPr" | "Fallback" => {}
                "r" => self.run(node, content),
                "del" | "moveFrom" | "ins" | "moveTo" => {
                    self.assets.differences.insert("tracked changes are shown as accepted");
                    if matches!(node.name(), "ins" | "moveTo") {
                        self.inlines(node, content);
                    }
                }
                "hyperlink" => {
                    let tie = content.place.ties.iter().find(|tie| node.relationship() == Some(&tie.id));
                    content.link = tie.map(|tie| tie.target.clone());
                    self.inlines(node, content);
                    content.link = None;
                }
                "fldSimple" => {
                    let (style, _) = self.styles.of_run(node.at(&["r"]), &content.below);
                    if !self.computed(node.attribute("instr").unwrap_or_default(), style, content) {
                        self.inlines(node, content);
                    }
                }
                // Set in a line, its characters would say something else: 1/2 would be 12.
                "oMath" => {
                    self.assets.differences.insert("equations are left out");
                    let (style, _) = self.styles.of_run(None, &content.below);
                    self.text("[…]", &style, content);
                }
                _ => self.inlines(node, content),
            }
        }
    }

    fn run(&mut self, run: Node<'a>, content: &mut Content<'a, '_>) {
        let (mut style, layers) = self.styles.of_run(Some(run), &content.below);
        let in_field =
            self.fields.iter().find_map(|field| field.instruction.trim().strip_prefix("HYPERLINK \""));
        style.link =
            content.link.clone().or(in_field.and_then(|rest| rest.split('"').next()).map(String::from));
        let is_capitals = layers.is_on(&["rPr", "caps"]) || layers.is_on(&["rPr", "smallCaps"]);
        for node in run.children() {
            let is_shown =
                !layers.is_on(&["rPr", "vanish"]) && self.fields.iter().all(|field| field.shows_runs);
            match node.name() {
                "fldChar" => self.field_mark(node, &style, content),
                "instrText" => self
                    .fields
                    .last_mut()
                    .into_iter()
                    .for_each(|field| field.instruction += node.text().unwrap_or_default()),
                _ if !is_shown => {}
                "t" if is_capitals => {
                    self.text(&node.text().unwrap_or_default().to_uppercase(), &style, content)
                }
                "t" => {
                    self.text(&node.text().unwrap_or_default().replace(['\n', '\r'], " "), &style, content)
                }
                "tab" | "ptab" => self.text("\t", &style, content),
                "br" if node.attribute("type") == Some("page") => content.inlines.push(Inline::PageBreak),
                "br" | "cr" => self.text("\n", &style, content),
                "noBreakHyphen" => self.text("-\u{2060}", &style, content),
                "sym" => {
                    let code = node.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
                    let mut style = style.clone();
                    style.typeface.family = node.attribute("font").unwrap_or_default().into();
                    self.text(&String::from_iter(code.and_then(char::from_u32)), &style, content);
                }
                "footnoteRef" | "endnoteRef" => {
                    self.text(content.place.note.as_deref().unwrap_or_default(), &style, content)
                }
                "footnoteReference" | "endnoteReference" => self.note(node, &style, content),
                "commentReference" => drop(self.assets.differences.insert("comments are left out")),
                "drawing" | "AlternateContent" | "pict" | "object" => match self.graphic(node, content.place)
                {
                    Some(Graphic::InLine(drawing)) => content.inlines.push(Inline::Drawing(drawing)),
                    Some(Graphic::Floating(float)) => content.floats.push(Block::Float(float)),
                    None => {}
                },
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &str, style: &Style, content: &mut Content<'a, '_>) {
        let mut style = style.clone();
        let family = style.typeface.family.clone();
        let shown: String =
            text.chars().map(|sign| symbols::to_unicode(&family, sign).unwrap_or(sign)).collect();
        if shown != text {
            style.typeface.family = "Times New Roman".into();
        }
        self.assets.uses(&style, &shown);
        content.inlines.push(Inline::Text(shown, style));
    }

    fn field_mark(&mut self, mark: Node<'a>, style: &Style, content: &mut Content<'a, '_>) {
        let kind = mark.attribute("fldCharType");
        if kind == Some("begin") {
            if let Some(checkbox) = mark.at(&["ffData", "checkBox"]) {
                let is_ticked = checkbox.at(&["checked"]).or(checkbox.at(&["default"])).is_some_and(is_on);
                self.text(if is_ticked { "☒" } else { "☐" }, style, content);
            }
            if let Some(list) = mark.at(&["ffData", "ddList"]) {
                let chosen = list.value(&["result"]).and_then(|index| index.parse().ok()).unwrap_or(0);
                let entry = list.all("listEntry").get(chosen).and_then(|entry| entry.attribute("val"));
                self.text(entry.unwrap_or_default(), style, content);
            }
            return self.fields.push(Field::default());
        }
        let Some(mut field) = self.fields.pop() else { return };
        if !field.has_result {
            field.has_result = true;
            let is_shown = self.fields.iter().all(|outer| outer.shows_runs);
            field.shows_runs = is_shown && !self.computed(&field.instruction, style.clone(), content);
        }
        if kind == Some("separate") {
            self.fields.push(field);
        }
    }

    /// Adds the value of a field that the layout works out itself. All others keep their stored result.
    fn computed(&mut self, instruction: &str, style: Style, content: &mut Content<'a, '_>) -> bool {
        let name = instruction.split_whitespace().next().unwrap_or_default().to_uppercase();
        match name.as_str() {
            "PAGE" | "NUMPAGES" if content.place.is_on_every_page => {
                self.assets.uses(&style, "0123456789");
                content.inlines.push(if name == "PAGE" {
                    Inline::PageNumber(style)
                } else {
                    Inline::PageCount(style)
                });
                return true;
            }
            "PAGE" | "NUMPAGES" | "PAGEREF" | "SECTIONPAGES" => {
                self.assets
                    .differences
                    .insert("page numbers in the text and its table of contents are Word's, and may be off");
            }
            _ => {}
        }
        false
    }

    fn note(&mut self, reference: Node<'a>, style: &Style, content: &mut Content<'a, '_>) {
        let kind = reference.name().trim_end_matches("Reference");
        // Taking it out ends a note that refers to itself.
        let Some((note, ties)) = self.notes.remove(&(kind, reference.attribute("id").unwrap_or_default()))
        else {
            return;
        };
        let mut number = String::new();
        if reference.attribute("customMarkFollows").is_none() {
            let count = if kind == "footnote" { &mut self.footnote_count } else { &mut self.endnote_count };
            *count += 1;
            number = if kind == "footnote" { count.to_string() } else { format!("[{count}]") };
        }
        self.text(&number, style, content);
        let place = Place { ties, cell: Vec::new(), note: Some(number), ..*content.place };
        let blocks = self.blocks(note, &place);
        if kind == "footnote" {
            content.inlines.push(Inline::Footnote(blocks));
        } else {
            self.endnotes.extend(blocks);
        }
    }
}

fn tabs<'a>(layers: &Layers<'a>, paragraph: Node<'a>, width: f32) -> Vec<TabStop> {
    // Tabs that are aligned to the margins need no stops, and pass over those that there are.
    let aligned = paragraph.children().flat_map(|run| run.children()).filter(|node| node.name() == "ptab");
    let aligned = aligned.map(|tab| {
        let position = if tab.attribute("alignment") == Some("center") { width / 2.0 } else { width };
        TabStop { position, align: align(tab.attribute("alignment")), leader: None }
    });
    let mut stops: Vec<TabStop> = aligned.collect();
    if !stops.is_empty() {
        return stops;
    }
    for tab in
        layers.0.iter().rev().filter_map(|layer| layer.at(&["pPr", "tabs"])).flat_map(|tabs| tabs.children())
    {
        let Some(position) = tab.attribute("pos").and_then(twips) else { continue };
        stops.retain(|stop| stop.position != position);
        let leader = match tab.attribute("leader") {
            Some("dot" | "middleDot") => Some('.'),
            Some("underscore" | "heavy") => Some('_'),
            Some("hyphen") => Some('-'),
            _ => None,
        };
        if !matches!(tab.attribute("val"), Some("clear" | "bar")) {
            stops.push(TabStop { position, align: align(tab.attribute("val")), leader });
        }
    }
    stops
}
