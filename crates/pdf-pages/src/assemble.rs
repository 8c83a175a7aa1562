//! Making a new file of chosen pages, with just the objects that these lead to.

use std::collections::{HashMap, HashSet};

use lopdf::xref::XrefType;
use lopdf::{Dictionary, Document, Object, ObjectId, dictionary, text_string};

use crate::bookmarks::{self, Bookmark, Places};
use crate::objects::{get, inherited, inherited_value, items, map_references, references, text};
use crate::selection::{self, Page};
use crate::{LeftOut, Result, damaged, trim};

const INHERITED: [&str; 4] = ["Resources", "MediaBox", "CropBox", "Rotate"];
/// The entries of a catalog that hold for any pages of its file.
const FOR_ANY_PAGES: [&str; 5] = ["Lang", "ViewerPreferences", "PageLayout", "OutputIntents", "Version"];

/// Copies objects of one file into the new one, each once.
struct Copier<'a> {
    source: &'a Document,
    catalog: &'a Dictionary,
    places: Places<'a>,
    kept: HashSet<ObjectId>,
    gone: HashSet<ObjectId>,
    ids: HashMap<ObjectId, ObjectId>,
}

impl<'a> Copier<'a> {
    fn new(source: &'a Document, kept: HashSet<ObjectId>, out: &mut Document) -> Result<Self> {
        let catalog = source.catalog()?;
        let mut pages: Vec<ObjectId> = kept.iter().copied().collect();
        pages.sort_unstable();
        let ids = pages.into_iter().map(|page| (page, out.new_object_id())).collect();
        Ok(Self {
            source,
            catalog,
            places: Places::new(source, catalog),
            gone: trim::left_behind(source, &kept),
            kept,
            ids,
        })
    }

    fn copy(&mut self, mut object: Object, out: &mut Document) -> Object {
        let mut waiting = Vec::new();
        self.renumber(&mut object, &mut waiting, out);
        while let Some((id, new_id)) = waiting.pop() {
            let mut next = self.source.objects[&id].clone();
            self.renumber(&mut next, &mut waiting, out);
            out.set_object(new_id, next);
        }
        object
    }

    fn renumber(&mut self, object: &mut Object, waiting: &mut Vec<(ObjectId, ObjectId)>, out: &mut Document) {
        if let Object::Dictionary(dictionary) = object {
            if dictionary.get(b"Subtype").and_then(Object::as_name).is_ok_and(|name| name == b"Link") {
                self.places.spell_out(dictionary, &self.kept);
            }
            if dictionary.has(b"Kids") {
                let kids = items(self.source, dictionary, &["Kids"]).iter();
                let kids: Vec<Object> = kids
                    .filter(|kid| !kid.as_reference().is_ok_and(|id| self.gone.contains(&id)))
                    .cloned()
                    .collect();
                dictionary.set("Kids", kids);
            }
        }
        map_references(object, &mut |id| {
            if let Some(new_id) = self.ids.get(&id) {
                return Some(*new_id);
            }
            // Through these, every page of the old file would come along.
            let is_of_whole_file =
                matches!(self.source.objects.get(&id)?.type_name(), Ok(b"Page" | b"Pages" | b"Catalog"));
            if is_of_whole_file || self.gone.contains(&id) {
                return None;
            }
            let new_id = out.new_object_id();
            self.ids.insert(id, new_id);
            waiting.push((id, new_id));
            Some(new_id)
        });
    }

    /// The items of an array of the catalog that come along.
    fn copy_items(&mut self, path: &[&str], out: &mut Document) -> Vec<Object> {
        let items = items(self.source, self.catalog, path).iter();
        items.map(|item| self.copy(item.clone(), out)).filter(|item| !item.is_null()).collect()
    }

    fn copy_page(&mut self, page: &Page, out: &mut Document) -> Result<Dictionary> {
        let mut dictionary = self.source.get_dictionary(page.id)?.clone();
        for key in INHERITED {
            if let Some(value) = inherited(self.source, page.id, key) {
                dictionary.set(key, value.clone());
            }
        }
        if page.rotate != 0 {
            let rotation = inherited_value(self.source, page.id, "Rotate")
                .and_then(|degrees| degrees.as_i64().ok())
                .unwrap_or(0);
            dictionary.set("Rotate", (rotation.rem_euclid(360) + page.rotate) % 360);
        }
        // These lead to the old tree of pages, and along an article to other pages.
        dictionary.remove(b"Parent");
        dictionary.remove(b"B");
        Ok(self.copy(dictionary.into(), out).as_dict()?.clone())
    }

    fn copy_bookmarks(&mut self, bookmarks: &mut [Bookmark], out: &mut Document) {
        for bookmark in bookmarks {
            bookmark.entries = self.copy(bookmark.entries.clone(), out);
            self.copy_bookmarks(&mut bookmark.children, out);
        }
    }

    fn has(&self, path: &[&str]) -> bool {
        get(self.source, self.catalog, path).is_some()
    }
}

pub fn assemble(documents: &[Document], pages: &[Page], left_out: &mut Vec<LeftOut>) -> Result<Vec<u8>> {
    let mut out = Document::with_version(
        documents.iter().map(|document| document.version.as_str()).max().unwrap_or("1.4"),
    );
    out.reference_table.cross_reference_type = XrefType::CrossReferenceTable;
    let mut copiers = Vec::new();
    for (file, document) in documents.iter().enumerate() {
        copiers.push(Copier::new(document, selection::used(pages, file), &mut out)?);
    }
    let (tree, mut kids) = (out.new_object_id(), Vec::new());
    for page in pages {
        let mut dictionary = copiers[page.file].copy_page(page, &mut out)?;
        dictionary.set("Parent", tree);
        // A page that comes twice needs a second object.
        let id = Some(copiers[page.file].ids[&page.id])
            .filter(|id| !out.has_object(*id))
            .unwrap_or_else(|| out.new_object_id());
        out.set_object(id, dictionary);
        kids.push(Object::Reference(id));
    }
    out.set_object(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });

    copiers.retain(|copier| !copier.kept.is_empty());
    let is_in_order = selection::is_whole(&documents[0], pages);
    let mut catalog = catalog(&mut copiers, is_in_order, left_out, &mut out)?;
    catalog.set("Type", "Catalog");
    catalog.set("Pages", tree);
    let root = out.add_object(catalog);
    out.trailer.set("Root", root);
    if let [only] = copiers.as_mut_slice()
        && let Ok(info) = only.source.trailer.get(b"Info")
        && let info @ Object::Reference(_) = only.copy(info.clone(), &mut out)
    {
        out.trailer.set("Info", info);
    }
    let mut file = Vec::new();
    out.save_to(&mut file).map_err(|_| damaged())?;
    Ok(file)
}

fn catalog(
    copiers: &mut [Copier],
    is_in_order: bool,
    left_out: &mut Vec<LeftOut>,
    out: &mut Document,
) -> Result<Dictionary> {
    // A file that keeps all its pages keeps all else too.
    let is_complete = copiers.len() == 1 && copiers[0].kept.len() == copiers[0].source.page_iter().count();
    for copier in copiers.iter() {
        let losses = [
            (LeftOut::Attachments, !is_complete && copier.has(&["Names", "EmbeddedFiles"])),
            (LeftOut::Tags, !is_complete && copier.has(&["StructTreeRoot"])),
            (LeftOut::PageLabels, !is_in_order && copier.has(&["PageLabels"])),
        ];
        left_out.extend(losses.into_iter().filter(|(_, is_lost)| *is_lost).map(|(what, _)| what));
    }
    let mut catalog = copiers[0].catalog.clone();
    catalog.as_hashmap_mut().retain(|key, _| match key.as_slice() {
        b"Perms" => false,
        b"PageLabels" => is_in_order,
        key => is_complete || FOR_ANY_PAGES.iter().any(|kept| kept.as_bytes() == key),
    });
    let mut catalog = copiers[0].copy(catalog.into(), out).as_dict()?.clone();
    if is_complete {
        return Ok(catalog);
    }
    let mut all = Vec::new();
    for copier in copiers.iter_mut() {
        if let Some(Object::Dictionary(root)) = get(copier.source, copier.catalog, &["Outlines"]) {
            let mut found = copier.places.bookmarks(root, &copier.kept, &mut HashSet::new(), 0);
            copier.copy_bookmarks(&mut found, out);
            all.extend(found);
        }
    }
    if !all.is_empty() {
        let root = out.new_object_id();
        let entries = bookmarks::write(out, root, all, true);
        out.set_object(root, entries);
        catalog.set("Outlines", root);
    }
    for (key, value) in [("AcroForm", form(copiers, out)), ("OCProperties", layers(copiers, out))] {
        if let Some(value) = value {
            catalog.set(key, value);
        }
    }
    Ok(catalog)
}

/// One form with the fields of all files. Fields of one name would share their value, so later ones get a number.
fn form(copiers: &mut [Copier], out: &mut Document) -> Option<Dictionary> {
    let (mut form, mut fonts, mut fields, mut names) =
        (Dictionary::new(), Dictionary::new(), Vec::new(), HashSet::new());
    for copier in copiers {
        let own = copier.copy_items(&["AcroForm", "Fields"], out);
        if own.is_empty() {
            continue;
        }
        let mut own_names = Vec::new();
        for id in references(&own) {
            let Some(name) = out.get_dictionary(id).ok().and_then(|field| text(get(out, field, &["T"])?))
            else {
                continue;
            };
            let mut free = name.clone();
            for number in 2.. {
                if !names.contains(&free) {
                    break;
                }
                free = format!("{name}_{number}");
            }
            if free != name {
                out.get_dictionary_mut(id).ok()?.set("T", text_string(&free));
            }
            own_names.push(free);
        }
        names.extend(own_names);
        fields.extend(own);
        for key in ["DA", "Q", "NeedAppearances"] {
            if let Some(value) =
                get(copier.source, copier.catalog, &["AcroForm", key]).filter(|_| !form.has(key.as_bytes()))
            {
                form.set(key, value.clone());
            }
        }
        let own_fonts = get(copier.source, copier.catalog, &["AcroForm", "DR", "Font"])
            .and_then(|list| list.as_dict().ok());
        for (name, font) in own_fonts.into_iter().flatten() {
            if !fonts.has(name) {
                fonts.set(name.clone(), copier.copy(font.clone(), out));
            }
        }
    }
    form.set("DR", dictionary! { "Font" => fonts });
    let has_fields = !fields.is_empty();
    form.set("Fields", fields);
    has_fields.then_some(form)
}

/// Without their list, layers that are switched off would show.
fn layers(copiers: &mut [Copier], out: &mut Document) -> Option<Dictionary> {
    let (mut all, mut off, mut order, mut automatic) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for copier in copiers {
        let own = copier.copy_items(&["OCProperties", "OCGs"], out);
        let base = get(copier.source, copier.catalog, &["OCProperties", "D", "BaseState"]).and_then(text);
        if base.as_deref() == Some("OFF") {
            let on = copier.copy_items(&["OCProperties", "D", "ON"], out);
            off.extend(own.iter().filter(|layer| !on.contains(layer)).cloned());
        }
        off.extend(copier.copy_items(&["OCProperties", "D", "OFF"], out));
        order.extend(copier.copy_items(&["OCProperties", "D", "Order"], out));
        automatic.extend(copier.copy_items(&["OCProperties", "D", "AS"], out));
        all.extend(own);
    }
    (!all.is_empty()).then(|| dictionary! { "OCGs" => all, "D" => dictionary! { "OFF" => off, "Order" => order, "AS" => automatic } })
}
