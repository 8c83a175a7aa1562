//! OpenDocument texts, spreadsheets, presentations and drawings.

mod sheets;
mod styles;
mod text;

use std::collections::BTreeSet;
use std::io::Write;

use ooxml::{Element, Node, Package, parse};

use crate::{Error, Request, markup};
use styles::{Look, Styles};
use text::Reader;

pub(crate) fn write(
    package: &Package,
    request: &Request,
    nesting: usize,
    out: &mut dyn Write,
) -> Result<(), Error> {
    if package.read("META-INF/manifest.xml").is_ok_and(|manifest| manifest.contains("encryption-data")) {
        return Err(Error::Encrypted);
    }
    write_from(package, "", request, nesting, out)
}

/// The document whose parts lie in `directory`.
fn write_from(
    package: &Package,
    directory: &str,
    request: &Request,
    nesting: usize,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let content = package.read(&format!("{directory}content.xml"))?;
    let common = package.read(&format!("{directory}styles.xml")).unwrap_or("<none/>".into());
    let (content, common) = (parse(&content)?, parse(&common)?);
    let mut styles = Styles::default();
    styles.add(common.root_element());
    styles.add(content.root_element());
    let body = content
        .root_element()
        .at(&["body"])
        .and_then(|body| body.first_element_child())
        .ok_or(Error::Damaged)?;
    let mut reader = Reader::new(package, styles, body, nesting);
    match body.name() {
        "spreadsheet" => crate::sheets::write(&mut sheets::Ods { reader, body }, request, out),
        "presentation" | "drawing" => {
            request.expect_no_cells()?;
            let pages: Vec<Node> = body.children().filter(|page| page.name() == "page").collect();
            for number in request.wanted_pages(pages.len())? {
                let page = pages[number - 1];
                let heading = markup::slide_heading(number, pages.len(), reader.styles.hides(page));
                writeln!(out, "{heading}{}", slide(&mut reader, page))?;
            }
            Ok(())
        }
        "text" => {
            request.expect_running_text(out)?;
            out.write_all(reader.blocks(body, &Look::default()).as_bytes())?;
            // Headers have styles of their own, under the same names as the body's.
            reader.styles.add(common.root_element());
            let mut margins = BTreeSet::new();
            for margin in common.root_element().all("master-page").iter().flat_map(Node::children) {
                let label = if margin.name().starts_with("header") { "Header" } else { "Footer" };
                if margin.attribute("display") != Some("false") {
                    margins.insert(markup::note(label, &reader.blocks(margin, &Look::default())));
                }
            }
            Ok(write!(out, "{}{}", reader.notes.concat(), String::from_iter(margins.into_iter().rev()))?)
        }
        _ => Err(Error::Unsupported),
    }
}

fn slide<'a>(reader: &mut Reader<'a>, page: Node<'a, 'a>) -> String {
    let mut text = String::new();
    for shape in page.children() {
        let lines = reader.block(shape, &Look::default(), None);
        text += &match shape.attribute("class") {
            Some("title") => markup::paragraph(&lines.replace('\n', " "), Some(3), None, 0),
            Some("page-number") => continue,
            _ => lines,
        };
    }
    let notes = page.at(&["notes"]).map(|notes| slide(reader, notes)).unwrap_or_default();
    let label = if notes.is_empty() { "" } else { "Notes: " };
    format!("{text}{label}{notes}{}", std::mem::take(&mut reader.notes).concat())
}
