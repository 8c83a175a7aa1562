//! The parts of a file that hold text, and the one text that they show.

use std::ops::Range;

use ooxml::{Document, Element, Package};

use super::view::{Shown, Story, WordReader, drawing_units};
use crate::compose::slides::NOTES;
use crate::{Error, Node, deck};

const WORD_PARTS: [&str; 5] = ["footnotes", "endnotes", "comments", "header", "footer"];
const MASTER_PARTS: [&str; 2] = ["slideLayout", "slideMaster"];
const GRAPHIC_PARTS: [&str; 3] = ["chart", "diagramData", "diagramDrawing"];

pub(super) struct Part {
    pub name: String,
    /// The kind of the relationship that leads to it.
    pub kind: String,
    pub xml: String,
}

impl Part {
    pub fn is_word_text(&self) -> bool {
        self.kind == "document" || WORD_PARTS.contains(&self.kind.as_str())
    }
}

/// In the order in which `read_file` shows them.
pub(super) fn parts(package: &Package, main: &str, is_word: bool) -> Result<Vec<Part>, Error> {
    let mut parts: Vec<Part> = Vec::new();
    let mut seen = std::collections::HashSet::new();
    let owners = if is_word { vec![main.to_owned()] } else { deck::slides(package, main)? };
    for owner in owners {
        let (own, further): (_, &[&str]) =
            if is_word { ("document", &["styles", "numbering"]) } else { ("slide", &["notesSlide"]) };
        parts.push(Part { xml: package.read(&owner)?, kind: own.into(), name: owner.clone() });
        let ties = package.relationships(&owner)?;
        for kind in WORD_PARTS.iter().filter(|_| is_word).chain(further).chain(&GRAPHIC_PARTS) {
            for tie in ties.iter().filter(|tie| {
                tie.kind == *kind && package.has(&tie.target) && seen.insert(tie.target.clone())
            }) {
                parts.push(Part {
                    name: tie.target.clone(),
                    kind: tie.kind.clone(),
                    xml: package.read(&tie.target)?,
                });
            }
        }
    }
    let mut owners = 0..if is_word { 0 } else { parts.len() };
    for kind in MASTER_PARTS {
        for owner in owners.clone() {
            if let Some(name) =
                package.related(&parts[owner].name, kind)?.filter(|name| seen.insert(name.clone()))
            {
                parts.push(Part { kind: kind.into(), xml: package.read(&name)?, name });
            }
        }
        owners = owners.end..if is_word { 0 } else { parts.len() };
    }
    Ok(parts)
}

pub(super) fn stories<'a>(parts: &[Part], trees: &'a [Document<'a>], shows_deleted: bool) -> Vec<Story<'a>> {
    let root = |kind: &str| Some(trees[parts.iter().position(|part| part.kind == kind)?].root_element());
    let mut word = WordReader::new(root("styles"), root("numbering"), shows_deleted);
    let (mut stories, mut number, count) =
        (Vec::new(), 0, parts.iter().filter(|part| part.kind == "slide").count());
    for (index, (part, tree)) in parts.iter().zip(trees).enumerate() {
        let root = tree.root_element();
        let label = match part.kind.as_str() {
            "styles" | "numbering" => continue,
            _ if part.is_word_text() => {
                stories.extend(word.stories(index, root));
                continue;
            }
            "slide" => {
                number += 1;
                let hidden =
                    if matches!(root.attribute("show"), Some("0" | "false")) { " (hidden)" } else { "" };
                format!("{}## Slide {number} of {count}{hidden}\n", if number > 1 { "\n" } else { "" })
            }
            kind if MASTER_PARTS.contains(&kind) => {
                let fixed =
                    root.all("sp").into_iter().filter(|shape| shape.at(&["nvSpPr", "nvPr", "ph"]).is_none());
                let label = || "[On the slide master]: ".into();
                stories.extend(fixed.map(|node| Story {
                    part: index,
                    node,
                    label: label(),
                    units: drawing_units(node),
                    is_copy: false,
                }));
                continue;
            }
            "notesSlide" => format!("{NOTES} "),
            _ => "[Graphic]: ".into(),
        };
        let story = |node: Node<'a>, label: String, is_copy: bool| Story {
            part: index,
            node,
            label,
            units: drawing_units(node),
            is_copy,
        };
        stories.push(story(root, label, part.kind == "diagramDrawing"));
        stories.extend(root.all("Fallback").into_iter().map(|copy| story(copy, "[Graphic]: ".into(), true)));
    }
    stories
}

/// A story's place in the whole text.
pub(super) struct Section<'v, 'a> {
    pub story: &'v Story<'a>,
    pub label_start: usize,
    pub lines: Range<usize>,
    /// Where each of its units starts.
    pub starts: Vec<usize>,
}

/// The text of some stories. An empty header or note is left out.
pub(super) fn show<'v, 'a>(
    stories: impl Iterator<Item = &'v Story<'a>>,
) -> (Shown<'v, 'a>, Vec<Section<'v, 'a>>) {
    let (mut shown, mut sections) = (Shown::default(), Vec::new());
    for story in stories {
        let label_start = shown.text.len();
        shown.text += &story.label;
        let (start, starts) = (shown.text.len(), shown.push_units(&story.units));
        if shown.text.len() == start && story.label.ends_with(": ") {
            shown.text.truncate(label_start);
        } else {
            sections.push(Section { story, label_start, lines: start..shown.text.len(), starts });
        }
    }
    (shown, sections)
}
