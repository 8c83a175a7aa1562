//! Markdown as a presentation: a plain one, or on the masters of the user's.

use ooxml::{DECLARATION, Package, escape};

use super::markdown::{Block, Markdown, Role, plain};
use super::{Pictures, slides};
use crate::deck::{self, content_type};
use crate::{Error, refuse, relationship_type};

pub(super) const MAIN_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml";

pub(super) fn blank(language: &str) -> Result<Package<'static>, Error> {
    let (main, master, theme) =
        ("ppt/presentation.xml", "ppt/slideMasters/slideMaster1.xml", "ppt/theme/theme1.xml");
    let mut package = Package::empty();
    let presentation = format!(
        r#"{DECLARATION}<p:presentation {}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst><p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/><p:defaultTextStyle><a:defPPr><a:defRPr lang="{}"/></a:defPPr></p:defaultTextStyle></p:presentation>"#,
        deck::namespaces(),
        escape(language)
    );
    package.add(main, MAIN_TYPE, presentation)?;
    package.add(master, &content_type("slideMaster"), include_str!("../../parts/master.xml").into())?;
    package.add_relationship(main, &relationship_type("slideMaster"), master)?;
    package.add(theme, deck::THEME_TYPE, deck::THEME.into())?;
    // LibreOffice draws tables in PowerPoint's usual style only if there is a list of styles.
    let styles =
        format!(r#"{DECLARATION}<a:tblStyleLst {} def="{}"/>"#, deck::namespaces(), deck::TABLE_STYLE);
    for (kind, xml) in [
        ("tableStyles", styles),
        ("presProps", format!("{DECLARATION}<p:presentationPr {}/>", deck::namespaces())),
    ] {
        package.add(&format!("ppt/{kind}.xml"), &content_type(kind), xml)?;
        package.add_relationship(main, &relationship_type(kind), &format!("ppt/{kind}.xml"))?;
    }
    for layout in
        [include_str!("../../parts/title-layout.xml"), include_str!("../../parts/content-layout.xml")]
    {
        let part = package.unused_name("ppt/slideLayouts/slideLayout", ".xml");
        package.add(&part, &content_type("slideLayout"), layout.into())?;
        package.add_relationship(master, &relationship_type("slideLayout"), &part)?;
        package.add_relationship(&part, &relationship_type("slideMaster"), master)?;
    }
    for (from, kind, to) in [("", "officeDocument", main), (main, "theme", theme), (master, "theme", theme)] {
        package.add_relationship(from, &relationship_type(kind), to)?;
    }
    Ok(package)
}

/// Puts the content in the place of the slides that are there.
pub(super) fn fill(
    package: &mut Package,
    main: &str,
    content: &Markdown,
    pictures: &mut Pictures,
) -> Result<Vec<String>, Error> {
    if !content.footnotes.is_empty() {
        return refuse("slides have no footnotes; put their text on the slide, or after \"Notes:\"");
    }
    deck::set_slides(package, main, &[])?;
    // It shows the template.
    for thumbnail in package.relationships("")?.iter().filter(|tie| tie.kind == "thumbnail") {
        package.remove_relationship("", &thumbnail.id)?;
        package.remove(&thumbnail.target)?;
    }
    let layouts = deck::layouts(package, main)?;
    let usual = slides::usual_layout(&layouts)?;
    let (mut parts, mut continued) = (Vec::new(), Vec::new());
    for blocks in split(&content.blocks) {
        let cover = layouts.iter().find(|layout| layout.kind == "title").filter(|_| is_cover(blocks));
        let added = slides::add(package, main, cover.unwrap_or(usual), blocks, pictures)?;
        continued.extend((2..=added.len()).map(|further| (parts.len() + further).to_string()));
        parts.extend(added);
    }
    deck::set_slides(package, main, &parts)?;
    let mut notes = vec![format!("Slides: {}.", parts.len())];
    if !continued.is_empty() {
        notes.push(format!("These hold what did not fit on the slide before: {}.", continued.join(", ")));
    }
    Ok(notes)
}

/// A slide starts at a rule, and at each heading of the first two levels. In text as `read_file` shows it, it
/// starts at each "Slide 2 of 5".
fn split(blocks: &[Block]) -> Vec<&[Block]> {
    let is_divider = |block: &Block| match block {
        Block::Paragraph(Role::Heading(2), spans) => {
            slides::is_slide_heading(&format!("## {}", plain(spans)))
        }
        block => matches!(block, Block::Rule | Block::PageBreak),
    };
    let level = |block: &Block| {
        if let Block::Paragraph(Role::Heading(level), _) = block { *level } else { usize::MAX }
    };
    let deepest = blocks.iter().map(level).min().unwrap_or(0).clamp(2, 6);
    let divided = blocks.split(is_divider);
    divided.flat_map(|blocks| blocks.chunk_by(|_, next| level(next) > deepest)).collect()
}

/// A heading of the first level with a few words below it.
fn is_cover(blocks: &[Block]) -> bool {
    let is_short = |block: &Block| {
        matches!(block, Block::Paragraph(Role::Body(_) | Role::Heading(_), spans)
            if plain(spans).chars().count() <= 100 && spans.iter().all(|span| span.picture.is_none()))
    };
    let (shown, _) = slides::without_notes(blocks);
    matches!(shown, [Block::Paragraph(Role::Heading(1), _), rest @ ..] if rest.len() <= 2 && rest.iter().all(is_short))
}
