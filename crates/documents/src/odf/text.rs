//! The paragraphs, lists, tables and frames that all OpenDocument files share.

use std::collections::HashMap;

use ooxml::{Element, Node, Package, parse};

use super::styles::{Look, Styles};
use crate::markup::{self, MERGED, Marks, Runs};
use crate::numbering::Numbering;
use crate::{format, symbols};

/// The list that numbers headings. No list in a file has an empty name.
const OUTLINE: &str = "";
/// How often a space, or a row or cell of a text's table, is repeated at most.
const MOST_REPEATS: usize = 1000;

pub(super) struct Reader<'a> {
    package: &'a Package<'a>,
    pub styles: Styles,
    nesting: usize,
    numbering: Numbering,
    /// The list that each list counts on in, by its id; and the last list, by its style.
    continued: HashMap<&'a str, String>,
    /// Tracked changes and form controls, which the text refers to by id.
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// The tracked changes that have started and not ended.
    change: Marks,
    /// The notes and comments that the text has referred to so far, to follow it.
    pub notes: Vec<String>,
}

/// The list that a paragraph is in, with its depth there.
type Listed<'l> = Option<(&'l str, usize)>;

impl<'a> Reader<'a> {
    pub fn new(package: &'a Package<'a>, styles: Styles, body: Node<'a, 'a>, nesting: usize) -> Self {
        let mut numbering = Numbering::default();
        numbering.define(OUTLINE, OUTLINE, styles.outline.clone(), Vec::new());
        let lists = body.children().chain(body.children().flat_map(|page| page.children()));
        let referred = lists.filter(|list| matches!(list.name(), "tracked-changes" | "forms"));
        let by_id = referred
            .flat_map(|list| list.descendants())
            .filter_map(|node| Some((node.attribute("id")?, node)))
            .collect();
        Self {
            package,
            styles,
            nesting,
            numbering,
            continued: HashMap::new(),
            by_id,
            change: Marks::default(),
            notes: Vec::new(),
        }
    }

    pub fn blocks(&mut self, parent: Node<'a, 'a>, look: &Look) -> String {
        parent.children().map(|node| self.block(node, look, None)).collect()
    }

    pub fn block(&mut self, node: Node<'a, 'a>, look: &Look, listed: Listed) -> String {
        match node.name() {
            "p" | "h" => self.paragraph(node, look, listed),
            "list" => self.list(node, look, listed),
            "table" => format!("\n{}\n", markup::table(&self.rows(node, look))),
            "section" if node.attribute("display") == Some("none") => {
                markup::marker("hidden", &self.blocks(node, look)) + "\n"
            }
            "tracked-changes" | "forms" | "notes" | "change-info" => String::new(),
            name if name.ends_with("-source") => String::new(),
            "frame" | "annotation" | "control" | "change" | "change-start" | "change-end" => {
                let mut runs = Runs::default();
                self.inline(node, look, &mut runs);
                markup::paragraph(runs.text().trim_start_matches('\n'), None, None, 0)
            }
            _ => self.blocks(node, look),
        }
    }

    fn paragraph(&mut self, node: Node<'a, 'a>, look: &Look, listed: Listed) -> String {
        let (look, mut runs) = (self.styles.look(node.attribute("style-name"), look), Runs::default());
        for child in node.children() {
            self.inline(child, &look, &mut runs);
        }
        let level = node.attribute("outline-level").and_then(|level| level.parse::<usize>().ok());
        let heading = (node.name() == "h").then_some(level.unwrap_or(1).max(1));
        let outline = heading
            .filter(|_| node.attribute("is-list-header") != Some("true"))
            .map(|level| (OUTLINE, level - 1));
        let (list, depth) = listed.or(outline).unzip();
        let label = list.zip(depth).and_then(|(list, depth)| self.numbering.next(list, depth));
        markup::paragraph(&runs.text(), heading, label, depth.unwrap_or(0))
    }

    fn list(&mut self, node: Node<'a, 'a>, look: &Look, around: Listed) -> String {
        let (list, depth) = match around {
            Some((list, depth)) => (list.to_owned(), depth + 1),
            None => (self.start_list(node), 0),
        };
        let mut text = String::new();
        for item in node.children() {
            if let Some(start) = item.attribute("start-value").and_then(|start| start.parse().ok()) {
                self.numbering.restart(&list, depth, start);
            }
            // Only an item's first paragraph has a number.
            for (place, child) in item
                .children()
                .filter(Node::is_element)
                .filter(|child| child.name() != "soft-page-break")
                .enumerate()
            {
                let is_counted = child.name() == "list" || (place == 0 && item.name() == "list-item");
                text += &self.block(child, look, is_counted.then_some((&list, depth)));
            }
        }
        text
    }

    /// Gives a list a name for counting: its own, or that of the list which it continues.
    fn start_list(&mut self, node: Node<'a, 'a>) -> String {
        let style = node.attribute("style-name").unwrap_or_default();
        let goes_on = (node.attribute("continue-numbering") == Some("true")).then_some(style);
        let earlier = node.attribute("continue-list").or(goes_on).and_then(|key| self.continued.get(key));
        let list = earlier.cloned().unwrap_or_else(|| node.range().start.to_string());
        let levels = self.styles.lists.get(style).cloned().unwrap_or_default();
        self.numbering.define(&list, &list, levels, Vec::new());
        for key in node.attribute("id").into_iter().chain([style]) {
            self.continued.insert(key, list.clone());
        }
        list
    }

    fn rows(&mut self, table: Node<'a, 'a>, look: &Look) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for row in table.all("table-row") {
            let mut cells = Vec::new();
            for cell in row.children().filter(Node::is_element) {
                let text =
                    if cell.name() == "covered-table-cell" { MERGED.into() } else { self.blocks(cell, look) };
                cells.extend(std::iter::repeat_n(
                    text,
                    count(cell, "number-columns-repeated").min(MOST_REPEATS),
                ));
            }
            rows.extend(std::iter::repeat_n(cells, count(row, "number-rows-repeated").min(MOST_REPEATS)));
        }
        rows
    }

    fn inline(&mut self, node: Node<'a, 'a>, look: &Look, runs: &mut Runs) {
        let Marks { inserted_by, deleted_by, .. } = self.change.clone();
        let marks = Marks { inserted_by, deleted_by, ..look.marks.clone() };
        let change = node.attribute("change-id").and_then(|id| self.by_id.get(id)?.first_element_child());
        let author = change.map(|change| creator(change.at(&["change-info"]).unwrap_or(change)).to_owned());
        match (node.name(), change.map(|change| change.name())) {
            _ if node.is_text() => {
                runs.push(
                    &marks,
                    &symbols::shown(&look.font, &markup::collapsed(node.text().unwrap_or_default())),
                );
            }
            ("s", _) => runs.push(&marks, &" ".repeat(count(node, "c").min(MOST_REPEATS))),
            ("tab", _) => runs.push(&marks, "\t"),
            ("line-break", _) => runs.push(&marks, "\n"),
            ("change-start", Some("insertion")) => self.change.inserted_by = author,
            ("change-end", Some("insertion")) => self.change.inserted_by = None,
            ("change-start", Some("deletion")) => self.change.deleted_by = author,
            ("change-end", Some("deletion")) => self.change.deleted_by = None,
            // What is deleted lies in the list of changes. Taking it out of there ends any circle.
            ("change", Some("deletion")) => {
                let region = node.attribute("change-id").and_then(|id| self.by_id.remove(id));
                let around = std::mem::take(&mut self.change);
                let text = region.map(|region| self.blocks(region, look)).unwrap_or_default();
                self.change = around;
                runs.push(&Marks { deleted_by: author, ..Marks::default() }, text.trim_end_matches('\n'));
            }
            ("a", _)
                if let Some(address) = node.attribute("href").filter(|address| !address.starts_with('#')) =>
            {
                let mut inner = Runs::default();
                node.children().for_each(|child| self.inline(child, look, &mut inner));
                runs.push_link(&marks, inner, address);
            }
            _ => match self.marker(node) {
                Some(marker) => runs.push_marker(&marks, &marker),
                None => {
                    let look = self
                        .styles
                        .look(node.attribute("style-name").filter(|_| node.name() == "span"), look);
                    node.children().for_each(|child| self.inline(child, &look, runs));
                }
            },
        }
    }

    /// What stands for `node`, if that is more than a wrapper around text.
    fn marker(&mut self, node: Node<'a, 'a>) -> Option<String> {
        let plain = Look::default();
        Some(match node.name() {
            "note" | "annotation" => {
                let text = self.blocks(node, &plain);
                let label =
                    format!("{} {}", node.attribute("note-class").unwrap_or("comment"), self.notes.len() + 1);
                self.notes.push(markup::note(&markup::by(&label, creator(node)), &text));
                markup::sign(&label)
            }
            "drop-down" => {
                let choices: Vec<&str> =
                    node.children().filter_map(|label| label.attribute("value")).collect();
                let chosen: String =
                    node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
                chosen + &markup::drop_down(&choices)
            }
            "fieldmark" => form_field(node)?,
            "control" => control(*self.by_id.get(node.attribute("control")?)?),
            "frame" => self.frame(node),
            "title" | "desc" if node.prefix() == "svg:" => String::new(),
            // A shape with text.
            _ if node.at(&["p"]).is_some() => markup::marker("Text box", &self.blocks(node, &plain)),
            _ => return None,
        })
    }

    /// A frame may offer its content in several forms, the best first.
    fn frame(&mut self, frame: Node<'a, 'a>) -> String {
        let Some(content) = frame.first_element_child() else { return String::new() };
        let part = content.attribute("href").map(|part| part.trim_start_matches("./").trim_end_matches('/'));
        let is_on_page = frame.ancestors().all(|around| !matches!(around.name(), "p" | "h" | "text"));
        match (content.name(), part) {
            ("text-box", _) if is_on_page => self.blocks(content, &Look::default()),
            ("text-box", _) => markup::marker("Text box", &self.blocks(content, &Look::default())),
            ("image", _) => {
                let description = frame.at(&["desc"]).or(frame.at(&["title"])).and_then(|text| text.text());
                markup::picture(part.filter(|part| self.package.has(part)), description.unwrap_or_default())
            }
            ("object", Some(part)) => self.object(part).unwrap_or("[Embedded: it cannot be read]".into()),
            ("object-ole", Some(part)) => {
                format::embedded(&self.package.read_bytes(part).unwrap_or_default(), part, self.nesting)
            }
            ("plugin", _) => "[Video or sound]".into(),
            _ => self.block(content, &Look::default(), None),
        }
    }

    /// A chart, an equation or a document, which has a directory of its own.
    fn object(&mut self, directory: &str) -> Option<String> {
        let content = self.package.read(&format!("{directory}/content.xml")).ok()?;
        let content = parse(&content).ok()?;
        let root = content.root_element();
        if root.name() == "math" {
            let written = root.all("annotation").first().and_then(Node::text).map(String::from);
            return written.or_else(|| {
                Some(root.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect())
            });
        }
        if let Some(chart) = root.at(&["body", "chart"]) {
            let nesting = format::deeper(self.nesting)?;
            let text =
                Reader::new(self.package, Styles::default(), chart, nesting).blocks(chart, &Look::default());
            return Some(format!("\n{}\n{text}", markup::sign("Chart")));
        }
        Some(format::quoted(directory, self.nesting, |nesting, out| {
            super::write_from(
                self.package,
                &format!("{directory}/"),
                &crate::Request::default(),
                nesting,
                out,
            )
        }))
    }
}

pub(super) fn count(node: Node, name: &str) -> usize {
    node.attribute(name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

pub(super) fn creator<'a>(node: Node<'a, 'a>) -> &'a str {
    node.at(&["creator"]).and_then(|name| name.text()).unwrap_or_default()
}

/// A check box or a drop-down in a document that came from Word.
fn form_field<'a>(field: Node<'a, 'a>) -> Option<String> {
    let values = |name: &str| -> Vec<&str> {
        let settings = field.children().filter(|setting| setting.attribute("name") == Some(name));
        settings.filter_map(|setting| setting.attribute("value")).collect()
    };
    if field.attribute("type")?.ends_with("FORMCHECKBOX") {
        return Some(markup::check_box(values("Checkbox_Checked") == ["true"]).into());
    }
    let (choices, chosen) = (values("Dropdown_ListEntry"), values("Dropdown_Selected").concat());
    Some(format!("{}{}", choices.get(chosen.parse::<usize>().unwrap_or(0))?, markup::drop_down(&choices)))
}

fn control<'a>(control: Node<'a, 'a>) -> String {
    let stated = |names: &[&str]| names.iter().find_map(|name| control.attribute(name)).unwrap_or_default();
    let (label, value) = (stated(&["label"]), stated(&["current-value", "value"]));
    match control.name() {
        "checkbox" | "radio" => {
            let state = stated(&["current-state", "current-selected", "state", "selected"]);
            format!("{} {label}", markup::check_box(matches!(state, "checked" | "true")))
        }
        "listbox" | "combobox" => {
            let choices: Vec<&str> =
                control.children().filter_map(|choice| choice.attribute("label")).collect();
            let chosen =
                control.children().find(|choice| choice.attribute("current-selected") == Some("true"));
            format!(
                "{}{}",
                chosen.and_then(|choice| choice.attribute("label")).unwrap_or(value),
                markup::drop_down(&choices)
            )
        }
        _ => format!("{label}{value}"),
    }
}
