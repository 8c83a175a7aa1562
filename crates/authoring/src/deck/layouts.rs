//! The layouts of a presentation, and the room that they give.

use ooxml::{Element, Package, escape, parse};

use crate::{Error, Node};

/// In EMU, of which 12,700 make a point.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub part: String,
    /// Such as `title` or `obj`.
    pub kind: String,
    /// The attributes by which a slide refers to each placeholder.
    pub title: Option<String>,
    pub body: Option<String>,
    pub number: Option<String>,
    /// Whether the title and the body are all that is to be filled in.
    pub is_simple: bool,
    pub title_area: Area,
    pub body_area: Area,
    /// Of the body's text, in points.
    pub text_size: f64,
}

impl Layout {
    pub fn is_for_content(&self) -> bool {
        self.title.is_some()
            && self.body.is_some()
            && self.is_simple
            && !matches!(&*self.kind, "title" | "secHead")
    }
}

/// A placeholder's type, its element and its shape.
fn placeholders<'a>(root: Node<'a>) -> Vec<(&'a str, Node<'a>, Node<'a>)> {
    let placeholder = |shape: Node<'a>| {
        let mark = shape.at(&["nvSpPr", "nvPr", "ph"])?;
        Some((mark.attribute("type").unwrap_or("obj"), mark, shape))
    };
    root.all("sp").into_iter().filter_map(placeholder).collect()
}

fn area(shape: Node) -> Option<Area> {
    let length =
        |name: &str, attribute: &str| shape.at(&["spPr", "xfrm", name])?.attribute(attribute)?.parse().ok();
    Some(Area {
        x: length("off", "x")?,
        y: length("off", "y")?,
        width: length("ext", "cx")?,
        height: length("ext", "cy")?,
    })
}

/// All layouts, in the order that PowerPoint offers them.
pub(crate) fn layouts(package: &Package, main: &str) -> Result<Vec<Layout>, Error> {
    let presentation = package.read(main)?;
    let presentation = parse(&presentation)?;
    let size = |name: &str| presentation.root_element().at(&["sldSz"])?.attribute(name)?.parse::<f64>().ok();
    let slide = (size("cx").unwrap_or(9_144_000.0), size("cy").unwrap_or(6_858_000.0));
    let mut layouts = Vec::new();
    for master in package.relationships(main)?.iter().filter(|tie| tie.kind == "slideMaster") {
        let (ties, xml) = (package.relationships(&master.target)?, package.read(&master.target)?);
        let master = parse(&xml)?;
        for entry in master.root_element().all("sldLayoutId") {
            if let Some(tie) = ties.iter().find(|tie| entry.relationship() == Some(&tie.id)) {
                let xml = package.read(&tie.target)?;
                layouts.push(layout(&tie.target, parse(&xml)?.root_element(), master.root_element(), slide));
            }
        }
    }
    Ok(layouts)
}

fn layout<'a>(part: &str, root: Node<'a>, master: Node<'a>, (width, height): (f64, f64)) -> Layout {
    const TITLES: [&str; 2] = ["title", "ctrTitle"];
    const BODIES: [&str; 3] = ["obj", "body", "subTitle"];
    let (own, inherited) = (placeholders(root), placeholders(master));
    let find = |kinds: &[&str]| own.iter().find(|(kind, ..)| kinds.contains(kind));
    let reference = |kinds: &[&str]| {
        let attributes =
            find(kinds)?.1.attributes().filter(|attribute| matches!(attribute.name(), "type" | "idx"));
        Some(
            attributes
                .map(|attribute| format!(r#" {}="{}""#, attribute.name(), escape(attribute.value())))
                .collect(),
        )
    };
    let area_of = |kinds: &[&str], top: f64, share: f64| {
        let mut shapes =
            find(kinds).into_iter().chain(inherited.iter().filter(|(kind, ..)| kinds.contains(kind)));
        let usual = Area { x: width * 0.06, y: height * top, width: width * 0.88, height: height * share };
        shapes.find_map(|(_, _, shape)| area(*shape)).unwrap_or(usual)
    };
    let size_in = |list: Option<Node>| list?.at(&["lvl1pPr", "defRPr"])?.attribute("sz")?.parse::<f64>().ok();
    let text_size = size_in(find(&BODIES).and_then(|(_, _, shape)| shape.at(&["txBody", "lstStyle"])));
    Layout {
        part: part.into(),
        kind: root.attribute("type").unwrap_or_default().into(),
        title: reference(&TITLES),
        body: reference(&BODIES),
        number: reference(&["sldNum"]),
        is_simple: own.iter().filter(|(kind, ..)| !matches!(*kind, "dt" | "ftr" | "sldNum")).count() <= 2,
        title_area: area_of(&TITLES, 0.05, 0.15),
        body_area: area_of(&BODIES, 0.24, 0.66),
        text_size: text_size.or(size_in(master.at(&["txStyles", "bodyStyle"]))).unwrap_or(1800.0).max(600.0)
            / 100.0,
    }
}
