//! The HTML of mails and e-books, in the notation of the other documents.

use dom_query::{Document, NodeRef};

use crate::markup::{self, MERGED, Marks, Position, Runs};
use crate::symbols;

const BLOCKS: &str = "p div section article header footer aside nav main address figure figcaption dl dt dd center \
                      hr pre form fieldset table caption tr td th ul ol li blockquote h1 h2 h3 h4 h5 h6";

pub(crate) fn text(html: &str) -> String {
    lines(&Document::from(html).root(), &Look::default())
}

#[derive(Clone, Default)]
struct Look {
    marks: Marks,
    font: String,
    keeps_spaces: bool,
}

/// The lines so far, and the one that has not ended.
#[derive(Default)]
struct Page {
    text: String,
    runs: Runs,
}

fn lines(parent: &NodeRef, look: &Look) -> String {
    let mut page = Page::default();
    parent.children_it(false).for_each(|child| page.add(&child, look));
    page.end_line(look);
    page.text
}

impl Page {
    fn end_line(&mut self, look: &Look) {
        let line = std::mem::take(&mut self.runs).text();
        self.text += &markup::paragraph(if look.keeps_spaces { &line } else { line.trim() }, None, None, 0);
    }

    fn add(&mut self, node: &NodeRef, around: &Look) {
        if node.is_text() {
            let text =
                if around.keeps_spaces { node.text().to_string() } else { markup::collapsed(&node.text()) };
            return self.runs.push(&around.marks, &symbols::shown(&around.font, &text));
        }
        let Some(name) = node.node_name() else { return };
        let look = look(node, &name, around);
        let attribute = |name: &str| node.attr(name).unwrap_or_default();
        match &*name {
            "head" | "script" | "style" | "template" => {}
            "br" => self.end_line(around),
            "img" | "svg" => self.runs.push_marker(&look.marks, &markup::picture(None, &attribute("alt"))),
            "input" if matches!(&*attribute("type"), "checkbox" | "radio") => {
                self.runs.push_marker(&look.marks, markup::check_box(node.has_attr("checked")));
            }
            "a" if attribute("href").contains(':') => {
                let mut inner = Runs::default();
                inner.push(&Marks::default(), lines(node, &look).trim_end());
                self.runs.push_link(&Marks::default(), inner, &attribute("href"));
            }
            _ if BLOCKS.split(' ').any(|block| block == &*name) => {
                self.end_line(around);
                self.text += &block(node, &name, &look);
            }
            _ => node.children_it(false).for_each(|child| self.add(&child, &look)),
        }
    }
}

fn look(node: &NodeRef, name: &str, around: &Look) -> Look {
    let style = node.attr("style").unwrap_or_default().to_lowercase().replace([' ', '"', '\''], "");
    let mut look = around.clone();
    look.marks.is_struck |= matches!(name, "s" | "strike" | "del") || style.contains("line-through");
    look.marks.is_hidden |=
        node.has_attr("hidden") || style.contains("display:none") || style.contains("visibility:hidden");
    look.keeps_spaces |= name == "pre";
    match name {
        "sup" => look.marks.position = Position::Raised,
        "sub" => look.marks.position = Position::Lowered,
        _ => {}
    }
    if let Some((_, family)) = style.split_once("font-family:") {
        let family = family.split([';', ',']).next().unwrap_or_default();
        look.font = ["Symbol", "Wingdings"]
            .into_iter()
            .find(|font| font.eq_ignore_ascii_case(family))
            .unwrap_or_default()
            .into();
    }
    look
}

fn block(node: &NodeRef, name: &str, look: &Look) -> String {
    match name.as_bytes() {
        [b'h', level @ b'1'..=b'6'] => {
            markup::paragraph(&lines(node, look).replace('\n', " "), Some((level - b'0').into()), None, 0)
        }
        b"blockquote" => lines(node, look).lines().map(|line| format!("> {line}\n")).collect(),
        b"ul" | b"ol" => {
            let start = node.attr("start").and_then(|start| start.parse::<u32>().ok()).unwrap_or(1);
            let (mut text, mut numbers) = (String::new(), u64::from(start)..);
            for child in node.children_it(false) {
                let mut page = Page::default();
                page.add(&child, look);
                page.end_line(look);
                let label = match name {
                    _ if !child.has_name("li") => " ".into(),
                    "ol" => format!("{}.", numbers.next().unwrap_or_default()),
                    _ => "-".into(),
                };
                text += &markup::paragraph(&page.text.trim_end().replace('\n', "\n  "), None, Some(label), 0);
            }
            text
        }
        // Mails lay out their pages with tables inside tables. Only the innermost hold data.
        b"table" if !node.descendants_it().any(|inner| inner.has_name("table")) => table(node, look),
        _ => lines(node, look),
    }
}

fn table(node: &NodeRef, around: &Look) -> String {
    // For each column, how many more rows a cell from above covers.
    let (mut rows, mut covered) = (Vec::new(), Vec::<usize>::new());
    for row in node.descendants_it().filter(|row| row.has_name("tr")) {
        let (mut cells, around) = (Vec::new(), look(&row, "tr", around));
        for cell in row.element_children() {
            while covered.get(cells.len()).is_some_and(|rows| *rows > 0) {
                cells.push(MERGED.into());
            }
            let span = |name: &str| {
                cell.attr(name).and_then(|span| span.parse::<u8>().ok()).unwrap_or(1).max(1).into()
            };
            let start = cells.len();
            cells.push(lines(&cell, &look(&cell, "td", &around)));
            cells.resize(start + span("colspan"), MERGED.into());
            covered.resize(covered.len().max(cells.len()), 0);
            covered[start..cells.len()].fill(span("rowspan"));
        }
        covered.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        rows.push(cells);
    }
    let captions = node.children_it(false).filter(|caption| caption.has_name("caption"));
    let caption: String = captions.map(|caption| lines(&caption, around)).collect();
    if rows.iter().all(|row| row.len() <= 1) {
        return caption + &rows.concat().concat();
    }
    format!("{caption}\n{}\n", markup::table(&rows))
}
