//! Comments on slides, in the form that every PowerPoint since 2007 reads.

use ooxml::{DECLARATION, Element, Package, escape};

use super::{content_type, namespaces};
use crate::word::next_number;
use crate::{Error, Node, refuse, relationship_type};

/// `date` is such as `2030-01-31T12:00:00Z`.
pub(crate) fn add_comment(
    package: &mut Package,
    main: &str,
    slide: &str,
    (author, date): (&str, &str),
    text: &str,
) -> Result<(), Error> {
    if package.related(main, "authors")?.is_some() {
        return refuse(
            "its comments are of the newer kind, to which none can be added; add a line that starts with Notes:",
        );
    }
    let authors = list(package, main, "commentAuthors", "cmAuthorLst")?;
    let (id, number) = package.edit(&authors, |root, splices| {
        let number = |entry: Node, name: &str| {
            entry.attribute(name).and_then(|own| own.parse::<u32>().ok()).map_or(0, u64::from)
        };
        if let Some(entry) = root.children().find(|entry| entry.attribute("name") == Some(author)) {
            splices.set_attribute(entry, "lastIdx", &(number(entry, "lastIdx") + 1).to_string());
            return (number(entry, "id"), number(entry, "lastIdx") + 1);
        }
        let (p, id, name) = (root.prefix(), next_number(root, "id"), escape(author));
        splices.append(
            root,
            format!(r#"<{p}cmAuthor id="{id}" name="{name}" initials="" lastIdx="1" clrIdx="{id}"/>"#),
        );
        (id, 1)
    })?;
    let comments = list(package, slide, "comments", "cmLst")?;
    Ok(package.edit(&comments, |root, splices| {
        // Each one's pin stands a little below the last.
        let (p, top, date) =
            (root.prefix(), 10 + 150 * root.all("cm").len(), escape(date.trim_end_matches('Z')));
        let content = format!(r#"<{p}pos x="10" y="{top}"/><{p}text>{}</{p}text>"#, escape(text));
        splices
            .append(root, format!(r#"<{p}cm authorId="{id}" dt="{date}" idx="{number}">{content}</{p}cm>"#));
    })?)
}

/// The part of this `kind` that `owner` is tied to. If there is none, an empty one is added.
fn list(package: &mut Package, owner: &str, kind: &str, root: &str) -> Result<String, Error> {
    if let Some(part) = package.related(owner, kind)? {
        return Ok(part);
    }
    let part = package.unused_name(&format!("ppt/comments/{kind}"), ".xml");
    package.add(
        &part,
        &content_type(kind),
        format!("{DECLARATION}<p:{root} {}></p:{root}>", namespaces()),
    )?;
    package.add_relationship(owner, &relationship_type(kind), &part)?;
    Ok(part)
}
