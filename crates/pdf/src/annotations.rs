//! The values of form fields, and comments.

use std::collections::HashSet;

use hayro::hayro_syntax::object::{Array, Dict};

use crate::strings::{on_one_line, text_at};

/// A field inherits from at most this many ancestors. A damaged file may have a circle of them.
const DEEPEST_FIELD: usize = 16;

/// The annotations of a page.
pub(crate) fn of<'a>(page: &Dict<'a>) -> Vec<Dict<'a>> {
    page.get::<Array>("Annots").map(|all| all.filter_iter::<Dict>().collect()).unwrap_or_default()
}

/// Adds a line to `text` for each filled-in field and each comment of `page`.
pub(crate) fn append(page: &Dict, text: &mut String) {
    // The buttons of one choice all have the same name and value.
    let mut seen = HashSet::new();
    for annotation in of(page) {
        let line = match text_at(&annotation, "Subtype").as_deref() {
            Some("Widget") => field(&annotation).filter(|line| seen.insert(line.clone())),
            Some("Link" | "Popup") => None,
            // Its text is drawn on the page, and has been read there.
            Some("FreeText") if annotation.contains_key("AP") => None,
            _ => comment(&annotation),
        };
        if let Some(line) = line {
            text.push_str(&on_one_line(&line));
            text.push('\n');
        }
    }
}

fn field(widget: &Dict) -> Option<String> {
    let inherited = |key: &str| {
        let family = std::iter::successors(Some(widget.clone()), |field| field.get::<Dict>("Parent"));
        family.take(DEEPEST_FIELD).find_map(|field| text_at(&field, key)).filter(|text| !text.is_empty())
    };
    Some(format!("[Field] {}: {}", inherited("T")?, inherited("V")?))
}

fn comment(annotation: &Dict) -> Option<String> {
    let contents = text_at(annotation, "Contents").filter(|text| !text.is_empty())?;
    Some(match text_at(annotation, "T").filter(|author| !author.is_empty()) {
        Some(author) => format!("[Comment by {author}] {contents}"),
        None => format!("[Comment] {contents}"),
    })
}
