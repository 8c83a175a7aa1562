//! PowerPoint presentations: the slides in their order, with tables, chart data and speaker's notes.

use std::collections::HashMap;
use std::io::Write;

use roxmltree::Node;
use ssfmt::{DateSystem, FormatOptions};

use crate::package::{Element, Package, Relationship, parse, table};
use crate::{Error, numbers};

pub(crate) fn write(package: &mut Package, main: &str, out: &mut dyn Write) -> Result<(), Error> {
    let (ties, presentation) = (package.relationships(main)?, package.read(main)?);
    let presentation = parse(&presentation)?;
    let slides =
        presentation.root_element().at(&["sldIdLst"]).map(|list| list.all("sldId")).unwrap_or_default();
    for (number, slide) in (1..).zip(&slides) {
        let part = &tied(&ties, *slide).ok_or(Error::Damaged)?.target;
        let (ties, slide) = (package.relationships(part)?, package.read(part)?);
        let slide = parse(&slide)?;
        let hidden = matches!(slide.root_element().attribute("show"), Some("0" | "false"));
        writeln!(out, "## Slide {number} of {}{}", slides.len(), if hidden { " (hidden)" } else { "" })?;
        write!(out, "{}", shapes(slide.root_element(), package, &ties)?)?;
        for notes in ties.iter().filter(|tie| tie.kind == "notesSlide") {
            let notes = package.read(&notes.target)?;
            let notes = shapes(parse(&notes)?.root_element(), package, &[])?;
            if !notes.is_empty() {
                write!(out, "Notes: {notes}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn tied<'a, 't>(ties: &'t [Relationship], node: Node<'a, 'a>) -> Option<&'t Relationship> {
    let id = node.attribute("dm").or(node.relationship())?;
    ties.iter().find(|tie| tie.id == id)
}

fn shapes<'a>(parent: Node<'a, 'a>, package: &mut Package, ties: &[Relationship]) -> Result<String, Error> {
    let mut text = String::new();
    for node in parent.children() {
        let placeholder =
            node.at(&["nvSpPr", "nvPr", "ph"]).and_then(|placeholder| placeholder.attribute("type"));
        text += &match (node.name(), placeholder) {
            ("Fallback", _) | (_, Some("sldNum")) => continue,
            (_, Some("title" | "ctrTitle")) => match paragraphs(node).replace('\n', " ").trim() {
                "" => continue,
                title => format!("### {title}\n"),
            },
            ("txBody", _) => paragraphs(node),
            ("pic", _) => "[Picture]\n".into(),
            ("tbl", _) => {
                let cells = |row: Node<'a, 'a>| row.all("tc").into_iter().map(paragraphs).collect();
                table(&node.all("tr").into_iter().map(cells).collect::<Vec<_>>())
            }
            // A chart and a SmartArt graphic keep their content in parts of their own.
            (kind @ ("chart" | "relIds"), _) => {
                let Some(tie) = tied(ties, node) else { continue };
                let part = package.read(&tie.target)?;
                let part = parse(&part)?;
                if kind == "chart" { chart(part.root_element()) } else { paragraphs(part.root_element()) }
            }
            _ => shapes(node, package, ties)?,
        };
    }
    Ok(text)
}

fn paragraphs<'a>(parent: Node<'a, 'a>) -> String {
    let paragraph = |node: Node<'a, 'a>| {
        let piece = |piece: Node<'a, 'a>| match piece.name() {
            "t" => piece.text(),
            "br" => Some("\n"),
            _ => None,
        };
        let text: String = node.descendants().filter_map(piece).collect();
        let depth =
            node.at(&["pPr"]).and_then(|format| format.attribute("lvl")?.parse::<u8>().ok()).unwrap_or(0);
        (!text.trim().is_empty()).then(|| format!("{}{text}\n", "  ".repeat(depth.into())))
    };
    parent.all("p").into_iter().filter_map(paragraph).collect()
}

/// A chart's titles, and a line for each series with the values that were last drawn.
fn chart<'a>(root: Node<'a, 'a>) -> String {
    let from_1904 = matches!(root.value(&["date1904"]), Some("1" | "true"));
    let date_system = if from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    let mut text = format!("[Chart]\n{}", paragraphs(root));
    for series in root.all("ser") {
        let data = |names: &[&str]| {
            let data = names.iter().find_map(|name| series.at(&[name]));
            data.map(|data| points(data, &options)).unwrap_or_default().into_iter()
        };
        let name = data(&["tx"]).next().map_or("Series".into(), |(_, name)| name);
        let labels: HashMap<_, _> = data(&["cat", "xVal"]).rev().collect();
        let labelled = |(index, value)| match labels.get(index) {
            Some(label) => format!("{label} = {value}"),
            None => value,
        };
        text += &format!("{name}: {}\n", Vec::from_iter(data(&["val", "yVal"]).map(labelled)).join("; "));
    }
    text
}

/// The index and the text of each point. Only numbers come with a format.
fn points<'a>(data: Node<'a, 'a>, options: &FormatOptions) -> Vec<(&'a str, String)> {
    let format = data.all("formatCode").first().and_then(Node::text).map(numbers::format);
    let point = |point: Node<'a, 'a>| {
        let value = point.at(&["v"])?.text()?;
        let shown = match (&format, value.parse()) {
            (Some(format), Ok(number)) => numbers::shown(number, format.as_ref(), options),
            _ => value.to_owned(),
        };
        Some((point.attribute("idx")?, shown))
    };
    data.all("pt").into_iter().filter_map(point).collect()
}
