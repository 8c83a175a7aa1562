//! Walking through a PDF's objects.

use std::collections::HashSet;

use lopdf::{Dictionary, Document, Object, ObjectId, decode_text_string};

/// Trees of pages, fields, names and bookmarks are never deeper unless they are circular.
pub const DEEPEST: usize = 64;

/// The object at the end of `path`, through any references.
pub fn get<'a>(document: &'a Document, start: &'a Dictionary, path: &[&str]) -> Option<&'a Object> {
    let (last, way) = path.split_last()?;
    let dictionary = way.iter().try_fold(start, |dictionary, key| {
        dictionary.get_deref(key.as_bytes(), document).ok()?.as_dict().ok()
    })?;
    dictionary.get_deref(last.as_bytes(), document).ok()
}

/// The items of the array at `path`, which are none if it is missing.
pub fn items<'a>(document: &'a Document, start: &'a Dictionary, path: &[&str]) -> &'a [Object] {
    get(document, start, path).and_then(|array| array.as_array().ok()).map_or(&[], Vec::as_slice)
}

pub fn references(items: &[Object]) -> impl Iterator<Item = ObjectId> {
    items.iter().filter_map(|item| item.as_reference().ok())
}

/// The entry of a page or a field, which it may have from a parent. It is not followed if it is a reference.
pub fn inherited<'a>(document: &'a Document, id: ObjectId, key: &str) -> Option<&'a Object> {
    let parent = |dictionary: &&'a Dictionary| get(document, dictionary, &["Parent"])?.as_dict().ok();
    let mut line = std::iter::successors(document.get_dictionary(id).ok(), parent).take(DEEPEST);
    line.find_map(|dictionary| dictionary.get(key.as_bytes()).ok())
}

/// Like [`inherited`], but followed.
pub fn inherited_value<'a>(document: &'a Document, id: ObjectId, key: &str) -> Option<&'a Object> {
    Some(document.dereference(inherited(document, id, key)?).ok()?.1)
}

/// A string or a name.
pub fn text(object: &Object) -> Option<String> {
    match object {
        Object::Name(name) => Some(
            String::from_utf8(name.clone())
                .unwrap_or_else(|_| encoding_rs::WINDOWS_1252.decode(name).0.into()),
        ),
        Object::String(bytes, _) if bytes.is_ascii() => String::from_utf8(bytes.clone()).ok(),
        _ => decode_text_string(object).ok(),
    }
}

/// Gives each reference in `object` the id that `map` returns. One without is taken out.
pub fn map_references(object: &mut Object, map: &mut impl FnMut(ObjectId) -> Option<ObjectId>) {
    match object {
        Object::Reference(id) => *object = map(*id).map_or(Object::Null, Object::Reference),
        Object::Array(items) => items.iter_mut().for_each(|item| map_references(item, map)),
        Object::Dictionary(dictionary) | Object::Stream(lopdf::Stream { dict: dictionary, .. }) => {
            dictionary.iter_mut().for_each(|(_, value)| map_references(value, map));
            dictionary.as_hashmap_mut().retain(|_, value| !value.is_null());
        }
        _ => {}
    }
}

/// The names in a content stream, such as `Im1` for `/Im1 Do`.
pub fn names_in(content: &[u8]) -> HashSet<Vec<u8>> {
    let name = |rest: &[u8]| {
        rest.iter()
            .copied()
            .take_while(|byte| !byte.is_ascii_whitespace() && !b"()<>[]{}%\0".contains(byte))
            .collect()
    };
    content.split(|byte| *byte == b'/').skip(1).map(name).collect()
}
