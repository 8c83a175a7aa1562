//! What making and editing presentations have in common: their layouts, and the list of their slides.

mod comments;
mod layouts;
mod order;

pub(crate) use comments::add_comment;
pub(crate) use layouts::{Area, Layout, layouts};
use ooxml::{DECLARATION, Element, Package, RELATIONSHIPS};
pub(crate) use order::{set_slides, slides};

use crate::{Error, Node, relationship_type};

/// PowerPoint's usual table, "Medium Style 2", which takes the theme's colours.
pub(crate) const TABLE_STYLE: &str = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}";
pub(crate) const THEME: &str = include_str!("../../parts/theme.xml");
pub(crate) const THEME_TYPE: &str = "application/vnd.openxmlformats-officedocument.theme+xml";

pub(crate) fn content_type(kind: &str) -> String {
    format!("application/vnd.openxmlformats-officedocument.presentationml.{kind}+xml")
}

pub(crate) fn namespaces() -> String {
    let base = "http://schemas.openxmlformats.org";
    format!(
        r#"xmlns:a="{base}/drawingml/2006/main" xmlns:r="{RELATIONSHIPS}" xmlns:p="{base}/presentationml/2006/main""#
    )
}

/// A slide, or its notes, with these shapes.
pub(crate) fn page(root: &str, shapes: &str) -> String {
    format!(
        r#"{DECLARATION}<p:{root} {}><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{shapes}</p:spTree></p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:{root}>"#,
        namespaces()
    )
}

/// Adds to the speaker's notes of a slide.
pub(crate) fn add_notes(package: &mut Package, main: &str, slide: &str, text: &str) -> Result<(), Error> {
    let paragraph = |line: &str| format!("<a:p><a:r><a:t>{}</a:t></a:r></a:p>", ooxml::escape(line));
    let paragraphs: String = text.split('\n').map(paragraph).collect();
    if let Some(notes) = package.related(slide, "notesSlide")? {
        let added = package.edit(&notes, |root, splices| {
            let is_body = |shape: &Node| {
                shape.at(&["nvSpPr", "nvPr", "ph"]).is_some_and(|own| own.attribute("type") == Some("body"))
            };
            let body = root.all("sp").into_iter().find(is_body)?.at(&["txBody"])?;
            body.all("p")
                .into_iter()
                .filter(|own| own.all("t").is_empty())
                .for_each(|empty| splices.remove(empty));
            splices.append(body, paragraphs);
            Some(())
        })?;
        return added.ok_or_else(|| Error("that slide's page of notes has no box for their text".into()));
    }
    let shapes = format!(
        concat!(
            r#"<p:sp><p:nvSpPr><p:cNvPr id="2" name="Slide"/><p:cNvSpPr/><p:nvPr><p:ph type="sldImg"/></p:nvPr></p:nvSpPr><p:spPr/></p:sp>"#,
            r#"<p:sp><p:nvSpPr><p:cNvPr id="3" name="Notes"/><p:cNvSpPr/><p:nvPr><p:ph type="body" idx="1"/></p:nvPr></p:nvSpPr>"#,
            "<p:spPr/><p:txBody><a:bodyPr/>{}</p:txBody></p:sp>"
        ),
        paragraphs
    );
    let (master, notes) =
        (notes_master(package, main)?, package.unused_name("ppt/notesSlides/notesSlide", ".xml"));
    package.add(&notes, &content_type("notesSlide"), page("notes", &shapes))?;
    package.add_relationship(&notes, &relationship_type("notesMaster"), &master)?;
    package.add_relationship(&notes, &relationship_type("slide"), slide)?;
    package.add_relationship(slide, &relationship_type("notesSlide"), &notes)?;
    Ok(())
}

fn notes_master(package: &mut Package, main: &str) -> Result<String, Error> {
    if let Some(master) = package.related(main, "notesMaster")? {
        return Ok(master);
    }
    let master = package.unused_name("ppt/notesMasters/notesMaster", ".xml");
    let theme = package.unused_name("ppt/theme/theme", ".xml");
    package.add(
        &master,
        &content_type("notesMaster"),
        include_str!("../../parts/notes-master.xml").into(),
    )?;
    package.add(&theme, THEME_TYPE, THEME.into())?;
    package.add_relationship(&master, &relationship_type("theme"), &theme)?;
    let id = package.add_relationship(main, &relationship_type("notesMaster"), &master)?;
    package.edit(main, |root, splices| {
        let p = root.prefix();
        let list = format!(r#"<{p}notesMasterIdLst><{p}notesMasterId xmlns:r="{RELATIONSHIPS}" r:id="{id}"/></{p}notesMasterIdLst>"#);
        splices.insert_ahead_of(root, &["handoutMasterIdLst", "sldIdLst", "sldSz", "notesSz"], list);
    })?;
    Ok(master)
}
