//! E-books: their chapters in the order of reading.

use std::collections::HashMap;
use std::io::Write;
use std::sync::LazyLock;

use ooxml::{Element, Node, Package, parse};
use regex::Regex;

use crate::{Error, html, markup};

pub(crate) const CONTAINER: &str = "META-INF/container.xml";

/// `<title/>` is empty in XHTML, but in HTML it would take in the rest of the chapter.
static EMPTY_ELEMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("<(title|script|style|a)( [^<>]*)?/>").expect("the pattern is valid"));

pub(crate) fn write(package: &Package, out: &mut dyn Write) -> Result<(), Error> {
    let container = package.read(CONTAINER)?;
    let container = parse(&container)?;
    let name = container.descendants().find_map(|node| node.attribute("full-path")).ok_or(Error::Damaged)?;
    let book = package.read(name)?;
    let book = parse(&book)?;
    let root = book.root_element();
    for (label, field) in [("Title", "title"), ("Author", "creator")] {
        let values: Vec<&str> = root.all(field).iter().filter_map(Node::text).collect();
        write!(out, "{}", markup::note(label, &values.join(", ")))?;
    }
    let directory = &name[..name.len() - markup::file_name(name).len()];
    let files: HashMap<_, _> =
        root.all("item").iter().map(|item| (item.attribute("id"), item.attribute("href"))).collect();
    // Fonts may be listed here too, in a book that is free to read.
    let encrypted = package.read("META-INF/encryption.xml").unwrap_or_default();
    for chapter in root.all("itemref") {
        let file = files.get(&chapter.attribute("idref")).copied().flatten().unwrap_or_default();
        if !file.is_empty() && encrypted.contains(file) {
            return Err(Error::Explained(
                "it is copy-protected (DRM), and only its seller's app can read it".into(),
            ));
        }
        match package.read(&ooxml::resolve(directory, file)) {
            Ok(chapter) => writeln!(out, "{}", html::text(&EMPTY_ELEMENT.replace_all(&chapter, "")))?,
            Err(_) => writeln!(out, "[A chapter is missing or damaged.]")?,
        }
    }
    Ok(())
}
