//! Rewrites what the text extractor would misread, or waste its time on.

use std::collections::HashSet;

use pdf_extract::content::{Content, Operation};
use pdf_extract::{Dictionary, Document, Object, ObjectId};

/// Marks a form that has been rewritten. Many pages may share one.
const PREPARED: &str = "SnotraPrepared";

/// Empties pictures, whose pixels the extractor would take for drawing commands, and the font
/// programs that it would unpack anew for every page without needing them.
pub(super) fn document(document: &mut Document) {
    for stream in document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
        if subtype(&stream.dict) == Some(b"Image") {
            stream.set_plain_content(Vec::new());
        }
    }
    // A font's program tells what its codes mean only if the font itself does not.
    let fonts = document.objects.values().filter_map(|object| object.as_dict().ok());
    let needed: HashSet<_> = fonts
        .filter(|font| !font.has(b"ToUnicode") && font.get(b"Encoding").and_then(Object::as_name).is_err())
        .filter_map(|font| font.get(b"FontDescriptor").and_then(Object::as_reference).ok())
        .collect();
    for (id, object) in &mut document.objects {
        let Ok(descriptor) = object.as_dict_mut() else { continue };
        descriptor.remove(b"FontFile2");
        if descriptor.has(b"FontName") && !needed.contains(id) {
            descriptor.remove(b"FontFile");
            descriptor.remove(b"FontFile3");
        }
    }
}

/// Prepares a page, and the forms that it draws.
pub(super) fn page(document: &mut Document, page: ObjectId) -> Option<()> {
    let content = document.get_page_content(page).ok()?;
    if memchr::memchr2(b'\'', b'"', &content).is_some() {
        // Not in place: other pages may share the streams.
        let content = pdf_extract::Stream::new(Dictionary::new(), rewrite(&content, "")?);
        let content = document.add_object(content);
        document.get_dictionary_mut(page).ok()?.set("Contents", content);
    }
    let (own, inherited) = document.get_page_resources(page).ok()?;
    let resources = inherited.iter().filter_map(|id| document.get_dictionary(*id).ok()).chain(own);
    let mut forms: Vec<_> = resources.flat_map(|resources| drawn(document, resources)).collect();
    while let Some(id) = forms.pop() {
        forms.extend(form(document, id).unwrap_or_default());
    }
    Some(())
}

/// The extractor remembers fonts by name, but a form's `F1` is not the page's. So this gives the
/// form's fonts names of their own. It returns what the form draws in turn.
fn form(document: &mut Document, id: ObjectId) -> Option<Vec<ObjectId>> {
    let form = document.get_object(id).ok()?.as_stream().ok()?;
    if subtype(&form.dict) != Some(b"Form") || form.dict.has(PREPARED.as_bytes()) {
        return None;
    }
    let mut resources = within(document, &form.dict, b"Resources")?.clone();
    let (inner, suffix) = (drawn(document, &resources), format!("-{}", id.0));
    let mut content = None;
    if let Some(fonts) = within(document, &resources, b"Font") {
        let mut renamed = fonts.clone();
        fonts.iter().for_each(|(name, font)| renamed.set([name, suffix.as_bytes()].concat(), font.clone()));
        resources.set("Font", renamed);
        content = Some(rewrite(&form.get_plain_content().ok()?, &suffix)?);
    }
    let form = document.get_object_mut(id).ok()?.as_stream_mut().ok()?;
    form.dict.set(PREPARED, true);
    form.dict.set("Resources", resources);
    content.into_iter().for_each(|content| form.set_plain_content(content));
    Some(inner)
}

/// Adds `suffix` to the names of fonts, and spells out the operators `'` and `"`, which show text on
/// the next line and which the extractor passes over.
fn rewrite(content: &[u8], suffix: &str) -> Option<Vec<u8>> {
    let mut operations = Vec::new();
    for mut operation in Content::decode(content).ok()?.operations {
        match (operation.operator.as_str(), operation.operands.as_mut_slice()) {
            ("'" | "\"", [.., text]) => {
                operations.push(Operation::new("T*", Vec::new()));
                operation = Operation::new("Tj", vec![text.clone()]);
            }
            ("Tf", [Object::Name(name), ..]) => name.extend(suffix.as_bytes()),
            // A picture within the content would not survive being written again.
            ("BI", _) => continue,
            _ => {}
        }
        operations.push(operation);
    }
    Content { operations }.encode().ok()
}

/// The forms and pictures among these resources.
fn drawn(document: &Document, resources: &Dictionary) -> Vec<ObjectId> {
    let objects = within(document, resources, b"XObject").into_iter().flat_map(Dictionary::iter);
    objects.filter_map(|(_, object)| object.as_reference().ok()).collect()
}

fn within<'a>(document: &'a Document, dict: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    dict.get_deref(key, document).and_then(Object::as_dict).ok()
}

fn subtype(dict: &Dictionary) -> Option<&[u8]> {
    dict.get(b"Subtype").and_then(Object::as_name).ok()
}
