//! Finding what belongs only to pages that are left out. None of it may stay hidden in the result.

use std::collections::HashSet;

use lopdf::{Document, Object, ObjectId};

use crate::objects::{DEEPEST, get, inherited_value, items, names_in, references};

pub fn left_behind(document: &Document, kept: &HashSet<ObjectId>) -> HashSet<ObjectId> {
    let annotations = |page: &ObjectId| {
        let page = document.get_dictionary(*page).ok();
        page.into_iter().flat_map(|page| references(items(document, page, &["Annots"])))
    };
    let mut gone: HashSet<ObjectId> = document.page_iter().filter(|page| !kept.contains(page)).collect();
    if gone.is_empty() {
        return gone;
    }
    let shown: HashSet<ObjectId> = kept.iter().flat_map(annotations).collect();
    let hidden: Vec<ObjectId> = gone.iter().flat_map(annotations).filter(|id| !shown.contains(id)).collect();
    gone.extend(hidden);
    gone.extend(unused_pictures(document, kept));
    if let Ok(catalog) = document.catalog() {
        for field in references(items(document, catalog, &["AcroForm", "Fields"])) {
            is_field_shown(document, field, &shown, &mut gone, 0);
        }
    }
    gone
}

/// Adds to `gone` each field that has no box on a page that stays.
fn is_field_shown(
    document: &Document,
    field: ObjectId,
    shown: &HashSet<ObjectId>,
    gone: &mut HashSet<ObjectId>,
    depth: usize,
) -> bool {
    let mut is_shown = shown.contains(&field);
    if let Some(dictionary) = document.get_dictionary(field).ok().filter(|_| depth < DEEPEST) {
        for kid in references(items(document, dictionary, &["Kids"])) {
            is_shown |= is_field_shown(document, kid, shown, gone, depth + 1);
        }
    }
    if !is_shown {
        gone.insert(field);
    }
    is_shown
}

/// Many programs give all pages one list of pictures. These are on the lists of the `kept` pages, but nothing there draws them.
fn unused_pictures(document: &Document, kept: &HashSet<ObjectId>) -> Vec<ObjectId> {
    let (mut listed, mut drawn, mut waiting) = (Vec::new(), HashSet::new(), Vec::<&Object>::new());
    for page in kept {
        drawn.extend(names_in(&document.get_page_content(*page)));
        let Some(Object::Dictionary(resources)) = inherited_value(document, *page, "Resources") else {
            continue;
        };
        let entries = |kind: &str| {
            get(document, resources, &[kind]).and_then(|list| list.as_dict().ok()).into_iter().flatten()
        };
        listed.extend(entries("XObject").chain(entries("Pattern")));
        // Masks and the looks of annotations are drawn without being named.
        waiting.extend(entries("ExtGState").filter_map(|(_, state)| {
            get(document, document.dereference(state).ok()?.1.as_dict().ok()?, &["SMask", "G"])
        }));
        waiting.extend(
            document
                .get_page_annotations(*page)
                .unwrap_or_default()
                .into_iter()
                .filter_map(|note| get(document, note, &["AP", "N"])),
        );
        let glyphs = entries("Font").filter_map(|(_, font)| {
            get(document, document.dereference(font).ok()?.1.as_dict().ok()?, &["CharProcs"])?.as_dict().ok()
        });
        waiting.extend(glyphs.flatten().map(|(_, glyph)| glyph));
    }
    let mut used = HashSet::new();
    loop {
        // A name with other characters may be spelled in several ways.
        let is_drawn = |name: &Vec<u8>| {
            drawn.contains(name)
                || !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(byte))
        };
        for (_, object) in listed.extract_if(.., |(name, _)| is_drawn(name)) {
            if object.as_reference().is_ok_and(|id| used.insert(id)) {
                waiting.push(object);
            }
        }
        if waiting.is_empty() {
            return listed
                .into_iter()
                .filter_map(|(_, object)| object.as_reference().ok())
                .filter(|id| !used.contains(id))
                .collect();
        }
        for object in waiting.drain(..) {
            if let Ok((_, Object::Stream(stream))) = document.dereference(object)
                && stream.dict.get(b"Subtype").and_then(Object::as_name).ok() != Some(b"Image")
            {
                drawn.extend(names_in(&stream.get_plain_content().unwrap_or_default()));
            }
        }
    }
}
