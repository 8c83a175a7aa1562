//! Comments, footnotes and endnotes: each is a mark in the text, and an entry in a part of its own.

use std::collections::BTreeSet;

use ooxml::{Element, Package, escape};

use super::Session;
use crate::word::{self, run_content};
use crate::{Error, Node};

/// A kind such as `footnote`, and an id.
pub(super) type Note = (String, String);

/// The notes that the text in `root` refers to.
pub(super) fn referred_to(root: Node) -> impl Iterator<Item = Note> {
    let marks = root
        .descendants()
        .filter(|node| matches!(node.name(), "commentReference" | "footnoteReference" | "endnoteReference"));
    marks.map(|mark| {
        (mark.name().trim_end_matches("Reference").into(), mark.attribute("id").unwrap_or_default().into())
    })
}

/// Adds a comment, and returns what marks the start and the end of the text that it is about.
pub(super) fn add_comment(
    package: &mut Package,
    session: &Session,
    text: &str,
) -> Result<[String; 2], Error> {
    let part = word::part(package, &session.main, "comments")?;
    let id = package.edit(&part, |root, splices| {
        word::declare_prefix(root, splices);
        let (id, author, date) =
            (word::next_number(root, "id"), escape(&session.author), escape(&session.date));
        let paragraphs: String =
            text.lines().map(|line| format!("<w:p><w:r>{}</w:r></w:p>", run_content(line, "t"))).collect();
        splices.append(
            root,
            format!(r#"<w:comment w:id="{id}" w:author="{author}" w:date="{date}">{paragraphs}</w:comment>"#),
        );
        id
    })?;
    Ok([
        format!(r#"<w:commentRangeStart w:id="{id}"/>"#),
        format!(r#"<w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>"#),
    ])
}

/// Takes these notes out of `parts`: their entries, and all their marks.
pub(super) fn remove(package: &mut Package, parts: &[&str], notes: &BTreeSet<Note>) -> Result<(), Error> {
    for part in parts.iter().filter(|_| !notes.is_empty()) {
        package.edit(part, |root, splices| {
            let mut done = 0;
            for node in root.descendants() {
                let kind = node
                    .name()
                    .trim_end_matches("Reference")
                    .trim_end_matches("RangeStart")
                    .trim_end_matches("RangeEnd");
                if node.range().start >= done
                    && node.attribute("id").is_some_and(|id| notes.contains(&(kind.into(), id.into())))
                {
                    splices.remove(node);
                    done = node.range().end;
                }
            }
        })?;
    }
    Ok(())
}
