//! Markdown in a Word file: a blank one, or the user's letterhead.

mod body;

use std::collections::HashMap;

use ooxml::{DECLARATION, Element, Package, RELATIONSHIPS, parse};

use self::body::Writer;
use super::markdown::{Block, Markdown, Role};
use super::{Pictures, Region};
use crate::word::{self, NAMESPACE, StyleIds};
use crate::{Error, Node, relationship_type};

pub(super) const MAIN_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
/// A template's paragraph with this text is where the content goes.
const PLACEHOLDER: &str = "{{content}}";
const PAGE_NUMBER: &str = r#"<w:p><w:pPr><w:pStyle w:val="Footer"/><w:jc w:val="right"/></w:pPr><w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>PAGE</w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r><w:r><w:t>1</w:t></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r></w:p>"#;
/// Without it, Word opens a file in the mode of Word 2007.
const SETTINGS: &str = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;

/// The lines above a page's footnotes.
const NOTE_RULES: &str = r#"<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote><w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>"#;

pub(super) fn blank(region: &Region) -> Result<Package<'static>, Error> {
    let (mut package, main) = (Package::empty(), "word/document.xml");
    package.add_relationship("", &relationship_type("officeDocument"), main)?;
    for (kind, content) in [("footer", PAGE_NUMBER), ("settings", SETTINGS)] {
        let part = word::part(&mut package, main, kind)?;
        package.edit(&part, |root, splices| splices.append(root, content))?;
    }
    let styles = word::part(&mut package, main, "styles")?;
    package.write(&styles, word::DEFAULT_STYLES.replace("LANGUAGE", &ooxml::escape(&region.language)))?;
    let (width, height, margin) =
        if region.uses_letter { (12_240, 15_840, 1440) } else { (11_906, 16_838, 1418) };
    let document = format!(
        r#"{DECLARATION}<w:document xmlns:w="{NAMESPACE}" xmlns:r="{RELATIONSHIPS}"><w:body><w:p/><w:sectPr><w:footerReference w:type="default" r:id="rId1"/><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{margin}" w:right="{margin}" w:bottom="{margin}" w:left="{margin}" w:header="709" w:footer="709" w:gutter="0"/></w:sectPr></w:body></w:document>"#
    );
    package.add(main, MAIN_TYPE, document)?;
    Ok(package)
}

/// Puts the content in the place of the placeholder, or else after whatever the body holds.
pub(super) fn fill(
    package: &mut Package,
    main: &str,
    content: &Markdown,
    pictures: &mut Pictures,
) -> Result<Vec<String>, Error> {
    let xml = package.read(main)?;
    let tree = parse(&xml)?;
    let root = tree.root_element();
    let body = root.at(&["body"]).ok_or(ooxml::Error::Damaged)?;
    let text_of = |node: Node| node.all("t").iter().filter_map(Node::text).collect::<String>();
    let placeholder = body.all("p").into_iter().find(|paragraph| text_of(*paragraph).trim() == PLACEHOLDER);

    let mut writer = Writer {
        lists: lists(package, main, content)?,
        styles: StyleIds::read(package, main)?,
        part: main.into(),
        room: room(body),
        next_drawing: word::next_number(root, "id"),
        footnotes: Vec::new(),
        links: HashMap::new(),
        package,
        pictures,
    };
    let first_note = first_footnote(writer.package, main)?;
    let blocks = writer.blocks(&content.blocks, first_note)?;
    footnotes(&mut writer, main, content, first_note)?;
    writer.styles.save(package, main)?;

    let mut splices = ooxml::Splices::new(&xml);
    word::declare_prefix(root, &mut splices);
    let last = body.children().rfind(|node| matches!(node.name(), "p" | "tbl" | "sdt"));
    let is_bare = |paragraph: &Node| {
        paragraph.name() == "p"
            && !paragraph.descendants().any(|node| matches!(node.name(), "drawing" | "pict" | "sectPr"))
    };
    match (placeholder, last) {
        (Some(paragraph), _) if is_bare(&paragraph) => splices.replace(paragraph.range(), blocks),
        (Some(paragraph), _) => {
            paragraph.all("t").into_iter().for_each(|text| splices.remove(text));
            splices.before(paragraph, blocks);
        }
        (None, Some(last)) if is_bare(&last) && last.all("r").is_empty() => {
            splices.replace(last.range(), blocks)
        }
        _ => splices.insert_ahead_of(body, &["sectPr"], blocks),
    }
    package.write(main, splices.apply()?)?;
    let keeps_text = placeholder.is_none() && !text_of(body).trim().is_empty();
    let note = format!(
        "The template's own text stays, above the new one. A paragraph {PLACEHOLDER} in it would mark the place."
    );
    Ok(Vec::from_iter(keeps_text.then_some(note)))
}

/// Blocks without lists, pictures or footnotes, for a `part` of a document that is being edited.
pub(crate) fn blocks(
    package: &mut Package,
    main: &str,
    part: &str,
    body: Node,
    blocks: &[Block],
) -> Result<String, Error> {
    let mut writer = Writer {
        lists: HashMap::new(),
        styles: StyleIds::read(package, main)?,
        part: part.into(),
        room: room(body),
        next_drawing: 0,
        footnotes: Vec::new(),
        links: HashMap::new(),
        package,
        pictures: &mut Pictures::default(),
    };
    let xml = writer.blocks(blocks, 0)?;
    writer.styles.save(package, main)?;
    Ok(xml)
}

/// The width and the height of the page within its margins, in twentieths of a point.
fn room(body: Node) -> (f64, f64) {
    let length = |name: &str, side: &str, usual: f64| {
        body.at(&["sectPr", name]).and_then(|node| node.attribute(side)?.parse().ok()).unwrap_or(usual)
    };
    let margins = |one: &str, other: &str| length("pgMar", one, 1440.0) + length("pgMar", other, 1440.0);
    let (width, height) = (length("pgSz", "w", 12_240.0), length("pgSz", "h", 15_840.0));
    ((width - margins("left", "right")).max(1440.0), (height - margins("top", "bottom")).max(1440.0))
}

/// Word's id for each list in the content. Numbered ones count apart; all bullets are one list.
fn lists(package: &mut Package, main: &str, content: &Markdown) -> Result<HashMap<usize, u64>, Error> {
    let (mut kinds, mut offsets) = (vec![None], HashMap::new());
    for block in &content.blocks {
        if let Block::Paragraph(Role::Item(list), _) = block {
            offsets.entry(list.id).or_insert_with(|| {
                kinds.extend(list.first_number.map(Some));
                if list.first_number.is_some() { kinds.len() as u64 - 1 } else { 0 }
            });
        }
    }
    let first = if offsets.is_empty() { 0 } else { word::add_lists(package, main, &kinds)? };
    Ok(offsets.into_iter().map(|(list, offset)| (list, first + offset)).collect())
}

fn first_footnote(package: &Package, main: &str) -> Result<u64, Error> {
    let Some(part) = package.related(main, "footnotes")? else { return Ok(1) };
    Ok(word::next_number(parse(&package.read(&part)?)?.root_element(), "id"))
}

fn footnotes(writer: &mut Writer, main: &str, content: &Markdown, first: u64) -> Result<(), Error> {
    if writer.footnotes.is_empty() {
        return Ok(());
    }
    writer.part = word::part(writer.package, main, "footnotes")?;
    writer.tie_links(content.footnotes.values().flatten())?;
    let mut notes = String::new();
    for (id, label) in (first..).zip(writer.footnotes.clone()) {
        notes += &writer.footnote(id, content.footnotes.get(&label).map_or(&[], Vec::as_slice))?;
    }
    Ok(writer.package.edit(&writer.part, |root, splices| {
        word::declare_prefix(root, splices);
        splices.append(root, if root.has_children() { notes } else { NOTE_RULES.to_owned() + &notes });
    })?)
}
