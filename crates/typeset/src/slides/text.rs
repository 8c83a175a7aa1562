//! The text in a shape or a cell of a slide.

use documents::numbering;
use ooxml::{Element, Relationship};

use super::Reader;
use crate::Node;
use crate::assets::{bullet, theme_font};
use crate::fonts::Typeface;
use crate::model::{Block, Color, Inline, LineHeight, Paragraph, Style};
use crate::shapes::EMU_PER_POINT;
use crate::values::{Layers, align, length};

/// PowerPoint's single line, as a share of the type size.
const LINE: f32 = 1.2;

/// What text looks like unless it says otherwise.
pub(super) struct Usual<'a> {
    /// Lists with the properties of each level, the strongest first.
    pub lists: Vec<Node<'a>>,
    pub color: Option<Color>,
    pub bold: bool,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn text(&mut self, body: Node<'a>, usual: &Usual<'a>, ties: &[Relationship]) -> Vec<Block> {
        let shrunk = |name: &str| {
            body.at(&["bodyPr", "normAutofit"]).and_then(|fit| length(fit.attribute(name)?, 100_000.0))
        };
        let (scale, mut counts, mut blocks) = (shrunk("fontScale").unwrap_or(1.0), [0; 9], Vec::new());
        for node in body.all("p") {
            let depth = node
                .at(&["pPr"])
                .and_then(|own| own.attribute("lvl")?.parse().ok())
                .unwrap_or(0_usize)
                .min(8);
            let levels = usual.lists.iter().filter_map(|list| list.at(&[&format!("lvl{}pPr", depth + 1)]));
            let layers = Layers(node.at(&["pPr"]).into_iter().chain(levels).collect());
            let mut content = Vec::new();
            for run in node.children() {
                let text = match (run.name(), run.attribute("type")) {
                    ("br", _) => "\n".into(),
                    ("fld", Some("slidenum")) => self.number.to_string(),
                    ("r" | "fld", _) => {
                        run.at(&["t"]).and_then(|text| text.text()).unwrap_or_default().into()
                    }
                    _ => continue,
                };
                let (style, is_capitals) = self.style(run.at(&["rPr"]), &layers, usual, scale, ties);
                let text = if is_capitals { text.to_uppercase() } else { text };
                self.assets.uses(&style, &text);
                content.push(Inline::Text(text, style));
            }
            let first = node.at(&["r", "rPr"]).or(node.at(&["endParaRPr"]).filter(|_| content.is_empty()));
            let mark =
                Style { is_underlined: false, link: None, ..self.style(first, &layers, usual, scale, &[]).0 };
            counts[depth + 1..].fill(0);
            if let Some(label) = label(&layers, &mut counts[depth]).filter(|_| !content.is_empty()) {
                let color =
                    layers.find(&["buClr"]).and_then(|own| self.assets.color_in(own)).unwrap_or(mark.color);
                self.assets.uses(&mark, &label);
                content.insert(0, Inline::Text(label, Style { color, ..mark.clone() }));
            }
            self.assets.uses(&mark, " ");
            let indent = |name: &str| {
                layers.attribute(&[], name).and_then(|text| length(text, EMU_PER_POINT)).unwrap_or(0.0)
            };
            let share = |name: &str| {
                layers.find(&[name])?.value(&["spcPct"]).and_then(|text| length(text, 100_000.0))
            };
            let points =
                |name: &str| layers.find(&[name])?.value(&["spcPts"]).and_then(|text| length(text, 100.0));
            let space = |name: &str| {
                points(name).or(share(name).map(|share| share * mark.size * LINE)).unwrap_or(0.0)
            };
            let times = share("lnSpc").unwrap_or(1.0) - shrunk("lnSpcReduction").unwrap_or(0.0);
            blocks.push(Block::Paragraph(Box::new(Paragraph {
                align: align(layers.attribute(&[], "algn")),
                start_indent: indent("marL"),
                first_indent: indent("indent").max(-indent("marL")),
                space_before: if blocks.is_empty() { 0.0 } else { space("spcBef") },
                space_after: space("spcAft"),
                line_height: points("lnSpc").map_or(LineHeight::Times(times), LineHeight::Exactly),
                content,
                mark,
                ..Paragraph::default()
            })));
        }
        blocks
    }

    /// A run's style, and whether it is in capitals.
    fn style(
        &self,
        own: Option<Node<'a>>,
        paragraph: &Layers<'a>,
        usual: &Usual,
        scale: f32,
        ties: &[Relationship],
    ) -> (Style, bool) {
        let layers = Layers(
            own.into_iter().chain(paragraph.0.iter().filter_map(|level| level.at(&["defRPr"]))).collect(),
        );
        let is_on = |name: &str| layers.attribute(&[], name).map(|flag| matches!(flag, "1" | "true"));
        let family = match layers.attribute(&["latin"], "typeface").unwrap_or("+mn") {
            name if name.starts_with('+') => {
                theme_font(self.theme, name.starts_with("+mj")).unwrap_or("Arial")
            }
            name => name,
        };
        let size = layers.attribute(&[], "sz").and_then(|size| length(size, 100.0)).unwrap_or(18.0).max(1.0)
            * scale.max(0.1);
        let rise =
            layers.attribute(&[], "baseline").and_then(|share| length(share, 100_000.0)).unwrap_or(0.0);
        let link = own.and_then(|own| own.at(&["hlinkClick"]));
        let stated = |layer: &Node| self.assets.fill(*layer).flatten();
        let color = own.iter().find_map(stated).or(usual.color).or(layers.0.iter().find_map(stated));
        let named = |name: &str| self.assets.colors.get(name).copied();
        let style = Style {
            typeface: Typeface {
                family: family.into(),
                bold: is_on("b").unwrap_or(usual.bold),
                italic: is_on("i").unwrap_or(false),
            },
            size: if rise == 0.0 { size } else { size * 0.65 },
            color: link.and(named("hlink")).or(color).or(named("tx1")).unwrap_or_default(),
            is_underlined: link.is_some() || layers.attribute(&[], "u").is_some_and(|kind| kind != "none"),
            is_struck: layers.attribute(&[], "strike").is_some_and(|kind| kind != "noStrike"),
            rise: size * rise,
            link: link
                .and_then(|link| {
                    ties.iter().find(|tie| tie.is_external && link.relationship() == Some(&tie.id))
                })
                .map(|tie| tie.target.clone()),
            ..Style::default()
        };
        (style, layers.attribute(&[], "cap").is_some_and(|kind| kind != "none"))
    }
}

/// A paragraph's bullet or number with its tab. `count` is how many numbered ones came just before.
fn label(layers: &Layers, count: &mut u32) -> Option<String> {
    let kinds = ["buNone", "buChar", "buAutoNum", "buBlip"];
    let kind = layers.0.iter().find_map(|layer| layer.children().find(|child| kinds.contains(&child.name())));
    let earlier = std::mem::take(count);
    let label = match kind?.name() {
        "buNone" => return None,
        "buAutoNum" => {
            *count = earlier + 1;
            numbering::slide_label(
                kind?,
                earlier
                    + kind?
                        .attribute("startAt")
                        .and_then(|start| start.parse::<u16>().ok())
                        .map_or(1, u32::from),
            )
        }
        _ => {
            let sign = kind?.attribute("char").and_then(|text| text.chars().next()).unwrap_or('•');
            bullet(layers.attribute(&["buFont"], "typeface").unwrap_or_default(), sign).into()
        }
    };
    Some(format!("{}\t", label.trim_end()))
}
