//! What the styles of an OpenDocument file say about the meaning of its text.

use std::collections::HashMap;

use ooxml::{Element, Node};

use crate::markup::{Marks, Position};
use crate::numbering::{LEVELS, Level};

/// `None` leaves a property as it is around.
#[derive(Default)]
struct Style {
    parent: Option<String>,
    is_struck: Option<bool>,
    is_hidden: Option<bool>,
    position: Option<Position>,
    font: Option<String>,
    /// It hides a sheet or a slide.
    hides_page: bool,
}

/// How text looks at some place.
#[derive(Clone, Default)]
pub(super) struct Look {
    pub marks: Marks,
    pub font: String,
}

#[derive(Default)]
pub(super) struct Styles {
    styles: HashMap<String, Style>,
    pub lists: HashMap<String, [Level; LEVELS]>,
    /// The numbers of headings.
    pub outline: [Level; LEVELS],
}

impl Styles {
    /// Adds the styles of one part, in place of others with their names.
    pub fn add<'a>(&mut self, root: Node<'a, 'a>) {
        let groups = root.children().filter(|group| matches!(group.name(), "styles" | "automatic-styles"));
        for node in groups.flat_map(|group| group.children()) {
            let name = node.attribute("name").unwrap_or_default().to_owned();
            match node.name() {
                "style" => drop(self.styles.insert(name, style(node))),
                "list-style" => drop(self.lists.insert(name, levels(node))),
                "outline-style" => self.outline = levels(node),
                _ => {}
            }
        }
    }

    /// How text looks in the style with this name, within text that looks like `around`.
    pub fn look(&self, name: Option<&str>, around: &Look) -> Look {
        let first = name.and_then(|name| self.styles.get(name));
        let chain = || std::iter::successors(first, |style| self.styles.get(style.parent.as_ref()?)).take(20);
        let marks = Marks {
            is_struck: chain().find_map(|style| style.is_struck).unwrap_or(around.marks.is_struck),
            is_hidden: chain().find_map(|style| style.is_hidden).unwrap_or(around.marks.is_hidden),
            position: chain().find_map(|style| style.position).unwrap_or(around.marks.position),
            ..around.marks.clone()
        };
        Look { marks, font: chain().find_map(|style| style.font.as_ref()).unwrap_or(&around.font).clone() }
    }

    pub fn hides(&self, page: Node) -> bool {
        page.attribute("style-name")
            .and_then(|name| self.styles.get(name))
            .is_some_and(|style| style.hides_page)
    }
}

fn style<'a>(node: Node<'a, 'a>) -> Style {
    let of = |group: &str, name: &str| node.at(&[group])?.attribute(name);
    let text = |name: &str| of("text-properties", name);
    let position = |shift: &str| match shift.split([' ', '%']).next() {
        Some("0") => Position::Normal,
        _ if shift.starts_with("sub") || shift.starts_with('-') => Position::Lowered,
        _ => Position::Raised,
    };
    Style {
        parent: node.attribute("parent-style-name").map(String::from),
        is_struck: text("text-line-through-style")
            .or(text("text-line-through-type"))
            .map(|line| line != "none"),
        is_hidden: text("display").map(|display| display == "none"),
        position: text("text-position").map(position),
        // A font that is declared twice gets a number, as in `Symbol1`.
        font: text("font-name")
            .or(text("font-family"))
            .map(|font| font.strip_suffix('1').unwrap_or(font).into()),
        hides_page: of("table-properties", "display") == Some("false")
            || of("drawing-page-properties", "visibility") == Some("hidden"),
    }
}

fn levels<'a>(list: Node<'a, 'a>) -> [Level; LEVELS] {
    let mut levels: [Level; LEVELS] = Default::default();
    for node in list.children() {
        let number = |name: &str| node.attribute(name).and_then(|number| number.parse::<usize>().ok());
        let Some(level) = number("level").filter(|level| (1..=LEVELS).contains(level)) else { continue };
        let format = match node.attribute("num-format") {
            None if node.attribute("bullet-char").is_some_and(|bullet| bullet.trim().is_empty()) => "none",
            None => "bullet",
            Some("") => "none",
            Some("a") => "lowerLetter",
            Some("A") => "upperLetter",
            Some("i") => "lowerRoman",
            Some("I") => "upperRoman",
            Some(_) => "decimal",
        };
        let first = level + 1 - number("display-levels").unwrap_or(1).clamp(1, level);
        let numbers: Vec<String> = (first..=level).map(|shown| format!("%{shown}")).collect();
        let [before, after] =
            ["num-prefix", "num-suffix"].map(|name| node.attribute(name).unwrap_or_default());
        let pattern =
            if format == "none" { String::new() } else { format!("{before}{}{after}", numbers.join(".")) };
        levels[level - 1] =
            Level { start: number("start-value").unwrap_or(1) as u32, format: format.into(), pattern };
    }
    levels
}
