//! A presentation as a [`Document`]: a page for each slide, on which everything floats.

mod table;
mod text;

use ooxml::{Element, Package, Relationship, parse};

use crate::assets::Assets;
use crate::model::{Document, Section, Shape};
use crate::shapes::{Transform, area, emu};
use crate::values::Layers;
use crate::{Error, Node};

/// A slide, its layout or their master.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    root: Node<'a>,
    ties: &'a [Relationship],
}

struct Reader<'a, 'p> {
    assets: &'a mut Assets<'p>,
    layout: Node<'a>,
    master: Node<'a>,
    theme: Option<Node<'a>>,
    /// The presentation's style for text outside placeholders.
    usual_text: Option<Node<'a>>,
    number: usize,
    shapes: Vec<Shape>,
}

fn is_off(node: Node, flag: &str) -> bool {
    matches!(node.attribute(flag), Some("0" | "false"))
}

fn related(package: &Package, part: &str, kind: &str) -> Result<String, Error> {
    Ok(package.related(part, kind)?.ok_or(ooxml::Error::Damaged)?)
}

pub(crate) fn read(main: &str, with_hidden: bool, assets: &mut Assets) -> Result<Document, Error> {
    let package = assets.package;
    let (ties, presentation) = (package.relationships(main)?, package.read(main)?);
    let presentation = parse(&presentation)?;
    let presentation = presentation.root_element();
    let [width, height] =
        ["cx", "cy"].map(|side| emu(presentation.at(&["sldSz"]), side).unwrap_or(540.0).max(72.0));
    let mut sections = Vec::new();
    for (number, entry) in
        (1..).zip(presentation.at(&["sldIdLst"]).map(|list| list.all("sldId")).unwrap_or_default())
    {
        let slide = ties
            .iter()
            .find(|tie| entry.relationship() == Some(&tie.id))
            .ok_or(ooxml::Error::Damaged)?
            .target
            .clone();
        let layout = related(package, &slide, "slideLayout")?;
        let master = related(package, &layout, "slideMaster")?;
        let names = [related(package, &master, "theme")?, master, layout, slide];
        let texts = names.iter().map(|name| package.read(name)).collect::<Result<Vec<_>, _>>()?;
        let trees = texts.iter().map(|text| parse(text)).collect::<Result<Vec<_>, _>>()?;
        let ties = names.iter().map(|name| package.relationships(name)).collect::<Result<Vec<_>, _>>()?;
        let [theme, master, layout, slide] =
            [0, 1, 2, 3].map(|index| Sheet { root: trees[index].root_element(), ties: &ties[index] });
        if is_off(slide.root, "show") && !with_hidden {
            assets.differences.insert("hidden slides are left out");
            continue;
        }
        let own_map =
            [slide, layout].iter().find_map(|sheet| sheet.root.at(&["clrMapOvr", "overrideClrMapping"]));
        assets.use_theme(Some(theme.root), own_map.or(master.root.at(&["clrMap"])));
        let usual_text = presentation.at(&["defaultTextStyle"]);
        let reader = Reader {
            assets,
            layout: layout.root,
            master: master.root,
            theme: Some(theme.root),
            usual_text,
            number,
            shapes: Vec::new(),
        };
        sections.push(Section::of_shapes(
            width,
            height,
            reader.slide([slide, layout, master], width, height),
        ));
    }
    if sections.is_empty() {
        return Err(Error::Refused("it has no slide to show".into()));
    }
    Ok(Document { sections, tab_width: 72.0, has_even_pages: false })
}

/// The type and the index of the placeholder that a shape is.
fn placeholder<'a>(shape: Node<'a>) -> Option<(&'a str, Option<&'a str>)> {
    let mark = shape.first_element_child()?.at(&["nvPr", "ph"])?;
    let kind = match mark.attribute("type") {
        Some("title" | "ctrTitle") => "title",
        Some(kind @ ("dt" | "ftr" | "sldNum")) => kind,
        _ => "body",
    };
    Some((kind, mark.attribute("idx")))
}

impl<'a> Reader<'a, '_> {
    /// `sheets` are the slide, its layout and its master.
    fn slide(mut self, sheets: [Sheet<'a>; 3], width: f32, height: f32) -> Vec<Shape> {
        let mut ground = Transform::NONE.shape([0.0, 0.0, width, height]);
        let background =
            |sheet: &Sheet<'a>| Some((sheet.root.at(&["cSld", "bg"])?.first_element_child()?, sheet.ties));
        if let Some((fill, ties)) = sheets.iter().find_map(background) {
            ground.fill = self.assets.fill(fill).unwrap_or_else(|| self.assets.color_in(fill));
            ground.picture = self.assets.blip(fill.at(&["blipFill"]), ties);
        }
        self.shapes.push(ground);
        let shown = sheets.iter().position(|sheet| is_off(sheet.root, "showMasterSp")).unwrap_or(2);
        for (index, sheet) in sheets.iter().enumerate().take(shown + 1).rev() {
            let members = sheet.root.at(&["cSld", "spTree"]).into_iter().flat_map(|tree| tree.children());
            for member in members.filter(|member| index == 0 || placeholder(*member).is_none()) {
                self.shape(member, Transform::NONE, sheet.ties);
            }
        }
        self.shapes
    }

    /// A shape, and the placeholders of the layout and the master that it inherits from.
    fn layers(&self, shape: Node<'a>) -> Layers<'a> {
        let Some((kind, index)) = placeholder(shape) else { return Layers(vec![shape]) };
        let of_kind = |root: Node<'a>| {
            root.all("sp").into_iter().find(|other| placeholder(*other).is_some_and(|other| other.0 == kind))
        };
        let by_index =
            self.layout.all("sp").into_iter().find(|other| placeholder(*other) == Some((kind, index)));
        Layers(
            [Some(shape), by_index.or(of_kind(self.layout)), of_kind(self.master)]
                .into_iter()
                .flatten()
                .collect(),
        )
    }

    fn shape(&mut self, node: Node<'a>, within: Transform, ties: &[Relationship]) {
        if node.name() == "AlternateContent" {
            return node
                .all("Fallback")
                .iter()
                .flat_map(Node::children)
                .for_each(|member| self.shape(member, within, ties));
        }
        let about = node.first_element_child().and_then(|properties| properties.at(&["cNvPr"]));
        let layers = self.layers(node);
        let place = node.at(&["xfrm"]).or(node.at(&["grpSpPr", "xfrm"])).or(layers.find(&["spPr", "xfrm"]));
        let Some(place) = place
            .filter(|_| about.is_some_and(|about| !matches!(about.attribute("hidden"), Some("1" | "true"))))
        else {
            return;
        };
        let mut shape = within.shape(area(place, "off", "ext"));
        match (node.name(), node.at(&["graphic", "graphicData", "tbl"])) {
            ("grpSp", _) => {
                let within = Transform::within(&shape, area(place, "chOff", "chExt"));
                return node.children().for_each(|member| self.shape(member, within, ties));
            }
            (_, Some(table)) => shape.blocks = vec![self.table(table, ties)],
            _ if let Some(chart) = node.at(&["graphic", "graphicData", "chart"]) => {
                return self.shapes.extend(self.assets.chart(chart, ties, &shape, &|_| Vec::new()));
            }
            ("graphicFrame", _) => match node.all("pic").first() {
                Some(preview) => shape.picture = self.assets.blip(preview.at(&["blipFill"]), ties),
                None => drop(self.assets.differences.insert("SmartArt is left out")),
            },
            _ => {
                self.assets.paint(&layers, ties, &mut shape);
                let style = match placeholder(node) {
                    Some(("title", _)) => self.master.at(&["txStyles", "titleStyle"]),
                    Some(("body", _)) => self.master.at(&["txStyles", "bodyStyle"]),
                    _ => self.usual_text,
                };
                let lists =
                    layers.0.iter().filter_map(|layer| layer.at(&["txBody", "lstStyle"])).chain(style);
                let color = node.at(&["style", "fontRef"]).and_then(|font| self.assets.color_in(font));
                let usual = text::Usual { lists: lists.collect(), color, bold: false };
                shape.blocks =
                    node.at(&["txBody"]).map(|body| self.text(body, &usual, ties)).unwrap_or_default();
                shape.is_unwrapped =
                    node.at(&["txBody", "bodyPr"]).is_some_and(|body| body.attribute("wrap") == Some("none"));
            }
        }
        self.shapes.push(shape);
    }
}
