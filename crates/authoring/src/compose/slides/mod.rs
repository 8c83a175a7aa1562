//! One slide's worth of Markdown on a layout. What does not fit, even in smaller type, goes on further slides.

mod fit;
mod shapes;

use ooxml::Package;

use self::shapes::Writer;
use super::Pictures;
use super::markdown::{Block, Role, Span, plain};
use crate::deck::{self, Layout};
use crate::{Error, relationship_type};

pub(crate) const NOTES: &str = "Notes:";

/// Whether `line` is one like `## Slide 2 of 5`, with which `read_file` starts a slide.
pub(crate) fn is_slide_heading(line: &str) -> bool {
    let is_filler =
        |word: &str| matches!(word, "of" | "(hidden)") || word.chars().all(|sign| sign.is_ascii_digit());
    let rest = line.strip_prefix("## Slide").filter(|rest| rest.is_empty() || rest.starts_with(' '));
    rest.is_some_and(|rest| rest.split_whitespace().all(is_filler))
}

/// The layout for a title and some content.
pub(crate) fn usual_layout(layouts: &[Layout]) -> Result<&Layout, Error> {
    let fitting = || layouts.iter().filter(|layout| layout.is_for_content());
    let best = fitting().find(|layout| layout.kind == "obj").or(fitting().next());
    best.or(layouts.first()).ok_or_else(|| Error("the presentation has no layout for a new slide".into()))
}

/// The blocks that are shown, and those from "Notes:" on.
pub(super) fn without_notes(blocks: &[Block]) -> (&[Block], &[Block]) {
    let starts_notes =
        |block: &Block| matches!(block, Block::Paragraph(_, spans) if plain(spans).starts_with(NOTES));
    blocks.split_at(blocks.iter().position(starts_notes).unwrap_or(blocks.len()))
}

/// Adds the parts of the slides, which are not yet in the presentation's list, and returns their names.
pub(crate) fn add(
    package: &mut Package,
    main: &str,
    layout: &Layout,
    blocks: &[Block],
    pictures: &mut Pictures,
) -> Result<Vec<String>, Error> {
    let (shown, notes) = without_notes(blocks);
    let (title, content): (&[Span], _) = match shown {
        [Block::Paragraph(Role::Heading(_), title), content @ ..] => (title, content),
        content => (&[], content),
    };
    let mut parts = Vec::new();
    for slide in fit::slides(content, layout) {
        let part = package.unused_name("ppt/slides/slide", ".xml");
        package.add_relationship(&part, &relationship_type("slideLayout"), &layout.part)?;
        let shapes = Writer { package, pictures, part: &part, layout, shapes: 1 }.slide(title, &slide)?;
        package.add(&part, &deck::content_type("slide"), deck::page("sld", &shapes))?;
        parts.push(part);
    }
    let line = |block: &Block| match block {
        Block::Paragraph(_, spans) => plain(spans),
        Block::Table(table) => Vec::from_iter(table.rows.iter().flatten().map(|cell| plain(cell))).join(" "),
        _ => String::new(),
    };
    if let Some(notes) = Vec::from_iter(notes.iter().map(line)).join("\n").strip_prefix(NOTES) {
        deck::add_notes(package, main, &parts[0], notes.trim())?;
    }
    Ok(parts)
}
