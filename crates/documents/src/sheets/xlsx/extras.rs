//! What a sheet shows beside its cells: merges, links, drop-downs, notes, drawings and controls.

use std::collections::{HashMap, HashSet};

use ooxml::{Element, Node, parse};

use super::strings::unescape;
use crate::drawing::Part;
use crate::sheets::{Area, Item, Take};
use crate::{Error, markup};

/// `xml` is what follows the rows in the part `sheet`.
pub(super) fn read(main: &Part, sheet: &Part, xml: &str, take: Take) -> Result<(), Error> {
    let document = parse(xml)?;
    let root = document.root_element();
    let mut items: Vec<Item> =
        root.all("mergeCell").into_iter().filter_map(cells).map(Item::Merged).collect();
    items.extend(root.all("hyperlink").into_iter().filter_map(|link| {
        let (area, tie) = (cells(link)?, sheet.tied(link)?);
        Some(Item::Note(Some(area), markup::note(&format!("Link in {area}"), &tie.target)))
    }));
    items.extend(root.all("dataValidation").into_iter().filter_map(drop_down));
    items.extend(comments(main, sheet)?);
    items.extend(drawings(sheet)?);
    for line in root.at(&["headerFooter"]).iter().flat_map(Node::children) {
        let label = if line.name().ends_with("Header") { "Header" } else { "Footer" };
        items.push(Item::Note(None, markup::note(label, &printed(line.text().unwrap_or_default()))));
    }
    items.into_iter().try_for_each(take)
}

/// What lies over the cells. It is stored in the same way in a binary workbook.
pub(crate) fn drawings(sheet: &Part) -> Result<Vec<Item>, Error> {
    let mut items = Vec::new();
    for name in sheet.related("drawing") {
        let drawing = sheet.open(name)?;
        let anchored = |anchor: Node| Item::Note(None, drawn(&drawing, anchor));
        drawing.read(name, |root| items.extend(root.children().map(anchored)))?;
    }
    for name in sheet.related("vmlDrawing") {
        // Excel leaves line breaks in these parts unclosed, as in HTML.
        let xml = sheet.package.read(name).unwrap_or_default().replace("<br>", "<br/>");
        match parse(&xml) {
            Ok(document) => {
                items.extend(document.root_element().all("shape").into_iter().filter_map(control))
            }
            Err(_) => {
                items.push(Item::Note(None, "[Form controls, if it has any, cannot be read.]\n".into()))
            }
        }
    }
    for name in sheet.related("oleObject").chain(sheet.related("package")) {
        items.push(Item::Note(None, sheet.embedded(name) + "\n"));
    }
    Ok(items)
}

fn cells(node: Node) -> Option<Area> {
    Area::parse(node.attribute("ref")?)
}

fn all_text(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|piece| piece.text()).collect()
}

fn drop_down<'a>(rule: Node<'a, 'a>) -> Option<Item> {
    rule.attribute("type").filter(|kind| *kind == "list")?;
    let place = rule.attribute("sqref").or_else(|| rule.at(&["sqref"])?.text())?;
    let source = all_text(rule.at(&["formula1"])?);
    let choices = match source.trim().strip_prefix('"') {
        Some(listed) => listed.trim_end_matches('"').replace(',', " / "),
        None => format!("from {}", source.trim()),
    };
    Some(Item::Note(Area::parse(place), markup::note(&format!("Drop-down in {place}"), &choices)))
}

/// Threads of comments, and the older notes. Excel repeats each thread as a note, for older programs.
fn comments(main: &Part, sheet: &Part) -> Result<Vec<Item>, Error> {
    let (mut items, mut threads) = (Vec::new(), HashSet::new());
    let mut people: HashMap<String, String> = HashMap::new();
    for name in main.related("person") {
        let person = |node: Node| Some((node.attribute("id")?.into(), node.attribute("displayName")?.into()));
        main.read(name, |root| people.extend(root.children().filter_map(person)))?;
    }
    let note =
        |kind: &str, cell: Area, author: &str, text: &str| Item::comment(kind, cell, author, &unescape(text));
    for name in sheet.related("threadedComment") {
        sheet.read(name, |root| {
            for comment in root.all("threadedComment") {
                let (Some(area), Some(text)) = (cells(comment), comment.at(&["text"])) else { continue };
                let author = comment.attribute("personId").and_then(|id| people.get(id));
                items.push(note("comment", area, author.map_or("", String::as_str), &all_text(text)));
                threads.insert(area.to_string());
            }
        })?;
    }
    for name in sheet.related("comments") {
        sheet.read(name, |root| {
            let authors = root.all("author");
            for comment in root.all("comment") {
                let Some(area) = cells(comment).filter(|area| !threads.contains(&area.to_string())) else {
                    continue;
                };
                let author = comment
                    .attribute("authorId")
                    .and_then(|id| authors.get(id.parse::<usize>().ok()?)?.text());
                let text: String = comment.all("t").iter().filter_map(Node::text).collect();
                items.push(note("note", area, author.unwrap_or_default(), &text));
            }
        })?;
    }
    Ok(items)
}

/// A chart, a picture or a text box, with the cell under its corner.
fn drawn<'a>(drawing: &Part, anchor: Node<'a, 'a>) -> String {
    let number = |name: &str| anchor.at(&["from", name])?.text()?.parse::<u16>().ok().map(u32::from);
    let label = match number("row").zip(number("col")) {
        Some((row, column)) => format!("Drawn at {}", Area::cell(row + 1, column)),
        None => "Drawn".into(),
    };
    // A form control is drawn here as a hidden shape, and is read from its own part.
    if anchor.all("compatExt").is_empty() {
        markup::note(&label, &drawing.shapes(anchor))
    } else {
        String::new()
    }
}

/// A check box or another control that lies over the cells.
fn control<'a>(shape: Node<'a, 'a>) -> Option<Item> {
    let data = shape.at(&["ClientData"])?;
    let setting = |name: &str| Some(data.at(&[name])?.text()?.trim());
    let caption = shape.at(&["textbox"]).map(all_text).unwrap_or_default();
    let caption = caption.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = match data.attribute("ObjectType")? {
        "Checkbox" | "Radio" => format!("{} {caption}", markup::check_box(setting("Checked") == Some("1"))),
        "Drop" | "List" => format!("choice {} from {}", setting("Sel").unwrap_or("0"), setting("FmlaRange")?),
        "Note" | "Pict" => return None,
        _ => caption,
    };
    // The anchor is the left column, an offset, the top row and five more numbers.
    let anchor: Vec<u16> = setting("Anchor")?.split(',').filter_map(|n| n.trim().parse().ok()).collect();
    let area = Area::cell(u32::from(*anchor.get(2)?) + 1, (*anchor.first()?).into());
    Some(Item::Note(Some(area), markup::note(&format!("Control at {area}"), &text)))
}

/// A header or footer without its codes for fonts, places and fields, such as `&"Arial"&12&C` or `&P`.
/// One that has only fields and the word before them, as in "Page 1", says nothing.
fn printed(code: &str) -> String {
    let mut pieces = code.split("&&").flat_map(|part| part.split('&').enumerate());
    let mut text = String::from(pieces.next().map_or("", |(_, first)| first));
    for (place, piece) in pieces {
        let mut letters = piece.chars();
        let (gap, rest) = match letters.next() {
            _ if place == 0 => ("&", piece),
            Some('"') => ("", letters.as_str().split_once('"').map_or("", |(_, rest)| rest)),
            Some('K') => ("", piece.get(7..).unwrap_or_default()),
            Some('0'..='9') => ("", piece.trim_start_matches(|digit: char| digit.is_ascii_digit())),
            Some('L' | 'C' | 'R') => (" ", letters.as_str()),
            _ => ("", letters.as_str()),
        };
        text.extend([gap, rest]);
    }
    if code.contains("&P") && text.split_whitespace().count() <= 1 { String::new() } else { text }
}
