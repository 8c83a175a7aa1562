//! PowerPoint presentations: the slides in their order, with speaker's notes and comments.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;

use ooxml::{Element, Node, parse};

use crate::drawing::Part;
use crate::{Error, Request, markup};

pub(crate) fn write(main: &Part, name: &str, request: &Request, out: &mut dyn Write) -> Result<(), Error> {
    let presentation = main.package.read(name)?;
    let presentation = parse(&presentation)?;
    let slides =
        presentation.root_element().at(&["sldIdLst"]).map(|list| list.all("sldId")).unwrap_or_default();
    let authors = authors(main)?;
    let mut layouts = BTreeSet::new();
    for number in request.wanted_pages(slides.len())? {
        let name = &main.tied(slides[number - 1]).ok_or(Error::Damaged)?.target;
        let slide = main.open(name)?;
        let text = slide.read(name, |root| {
            let is_hidden = matches!(root.attribute("show"), Some("0" | "false"));
            markup::slide_heading(number, slides.len(), is_hidden) + &slide.shapes(root)
        })?;
        write!(out, "{text}")?;
        for name in slide.related("notesSlide") {
            let notes = main.open(name)?;
            let text = notes.read(name, |root| notes.shapes(root))?;
            if !text.is_empty() {
                write!(out, "Notes: {text}")?;
            }
        }
        for name in slide.related("comments") {
            write!(out, "{}", slide.read(name, |root| comments(root, &slide, &authors))?)?;
        }
        writeln!(out)?;
        layouts.extend(slide.related("slideLayout").map(String::from));
    }
    for text in master_texts(main, layouts)? {
        write!(out, "{}", markup::note("On the slide master", &text))?;
    }
    Ok(())
}

/// Names by their ids, from the lists for both kinds of comments: those before and those since 2021.
fn authors(main: &Part) -> Result<HashMap<String, String>, Error> {
    let mut authors = HashMap::new();
    for list in main.related("commentAuthors").chain(main.related("authors")) {
        let author = |node: Node| Some((node.attribute("id")?.into(), node.attribute("name")?.into()));
        main.read(list, |root| authors.extend(root.children().filter_map(author)))?;
    }
    Ok(authors)
}

fn comments<'a>(root: Node<'a, 'a>, slide: &Part, authors: &HashMap<String, String>) -> String {
    let mut lines = String::new();
    for comment in root.all("cm") {
        let replies = comment.all("reply").into_iter().map(|reply| ("reply", reply));
        for (label, node) in std::iter::once(("comment", comment)).chain(replies) {
            let author = node.attribute("authorId").and_then(|id| authors.get(id));
            let text = match node.at(&["txBody"]) {
                Some(body) => slide.paragraphs(body),
                None => node.at(&["text"]).and_then(|text| text.text()).unwrap_or_default().into(),
            };
            lines += &markup::note(&markup::by(label, author.map_or("", String::as_str)), &text);
        }
    }
    lines
}

/// What the layouts and their masters print on the slides, such as "Confidential".
fn master_texts(main: &Part, mut parts: BTreeSet<String>) -> Result<BTreeSet<String>, Error> {
    for layout in parts.clone() {
        parts.extend(main.package.related(&layout, "slideMaster")?);
    }
    let mut texts = BTreeSet::new();
    for name in parts {
        let part = main.open(&name)?;
        part.read(&name, |root| {
            let fixed =
                root.all("sp").into_iter().filter(|shape| shape.at(&["nvSpPr", "nvPr", "ph"]).is_none());
            texts.extend(fixed.map(|shape| part.paragraphs(shape)));
        })?;
    }
    Ok(texts)
}
