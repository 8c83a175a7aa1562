//! What a paragraph or a run is, by its own properties and by the styles that it is based on.

use std::collections::HashMap;

use ooxml::{Element, Node};

use crate::markup::Position;

/// `None` leaves a property to the style.
#[derive(Clone, Default)]
pub(super) struct Properties {
    pub heading: Option<usize>,
    pub list: Option<String>,
    pub depth: Option<usize>,
    pub is_struck: Option<bool>,
    pub is_hidden: Option<bool>,
    pub position: Option<Position>,
    pub font: Option<String>,
}

impl Properties {
    /// Those that a paragraph, a run or a style states itself.
    pub fn of<'a>(node: Node<'a, 'a>) -> Self {
        let settings = |name: &str| node.at(&[name]).filter(Node::has_children);
        let mut own = Self::default();
        if let Some(paragraph) = settings("pPr") {
            let number = |path: &[&str]| paragraph.value(path)?.parse::<usize>().ok();
            own.heading = number(&["outlineLvl"]).map(|level| level.saturating_add(1));
            own.list = paragraph.value(&["numPr", "numId"]).map(String::from);
            own.depth = number(&["numPr", "ilvl"]);
        }
        if let Some(run) = settings("rPr") {
            own.is_struck = flag(run, &["strike"]).max(flag(run, &["dstrike"]));
            own.is_hidden = flag(run, &["vanish"]);
            own.position = run.value(&["vertAlign"]).map(Position::named);
            own.font = run.at(&["rFonts"]).and_then(|fonts| fonts.attribute("ascii")).map(String::from);
        }
        if node.has_tag_name("style") {
            // Built-in styles have English names in the file, whatever the language of Word.
            let name = node.value(&["name"]).unwrap_or_default().to_lowercase();
            let level = if name == "title" { Some("1") } else { name.strip_prefix("heading ") };
            own.heading = level.and_then(|level| level.parse().ok()).or(own.heading);
        }
        own
    }

    /// These, with the gaps filled from `base`.
    pub fn or(self, base: &Self) -> Self {
        Self {
            heading: self.heading.or(base.heading),
            list: self.list.or_else(|| base.list.clone()),
            depth: self.depth.or(base.depth),
            is_struck: self.is_struck.or(base.is_struck),
            is_hidden: self.is_hidden.or(base.is_hidden),
            position: self.position.or(base.position),
            font: self.font.or_else(|| base.font.clone()),
        }
    }
}

/// Each style with all that it inherits, by its id.
#[derive(Default)]
pub(super) struct Styles(HashMap<String, Properties>);

impl Styles {
    pub fn new<'a>(root: Node<'a, 'a>) -> Self {
        let by_id = |style: Node<'a, 'a>| Some((style.attribute("styleId")?, style));
        let nodes: HashMap<&str, Node> = root.all("style").into_iter().filter_map(by_id).collect();
        let inherited = |style: Node<'a, 'a>| {
            // Styles may be based on each other in a circle.
            let chain =
                std::iter::successors(Some(style), |style| nodes.get(style.value(&["basedOn"])?).copied());
            chain.take(20).fold(Properties::default(), |own, base| own.or(&Properties::of(base)))
        };
        Self(nodes.iter().map(|(id, style)| (id.to_string(), inherited(*style))).collect())
    }

    /// The properties of a paragraph or a run, which names its style at `path`.
    pub fn resolve<'a>(&self, node: Node<'a, 'a>, path: &[&str]) -> Properties {
        match node.value(path).and_then(|id| self.0.get(id)) {
            Some(style) => Properties::of(node).or(style),
            None => Properties::of(node),
        }
    }
}

/// Whether the switch at `path` is on; `None` if it is not there.
pub(crate) fn flag<'a>(node: Node<'a, 'a>, path: &[&str]) -> Option<bool> {
    node.at(path).map(|flag| !matches!(flag.attribute("val"), Some("0" | "false" | "off")))
}
