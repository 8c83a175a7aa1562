//! Bookmarks and links, which must lead to the same pages in the new file.

use std::collections::{HashMap, HashSet};

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};

use crate::objects::{DEEPEST, get, items};

/// A file's named places. Names clash between files, so links are given the places themselves.
pub struct Places<'a> {
    document: &'a Document,
    by_name: HashMap<&'a [u8], &'a Object>,
}

pub struct Bookmark {
    /// Its title, its looks and where it leads.
    pub entries: Object,
    pub children: Vec<Bookmark>,
    is_open: bool,
}

impl<'a> Places<'a> {
    pub fn new(document: &'a Document, catalog: &'a Dictionary) -> Self {
        let old = get(document, catalog, &["Dests"]).and_then(|list| list.as_dict().ok());
        let mut by_name: HashMap<&[u8], &Object> =
            old.into_iter().flatten().map(|(name, place)| (name.as_slice(), place)).collect();
        let (mut waiting, mut seen) =
            (Vec::from_iter(get(document, catalog, &["Names", "Dests"])), HashSet::new());
        while let Some(node) = waiting.pop() {
            let Ok((id, Object::Dictionary(node))) = document.dereference(node) else { continue };
            if id.is_none_or(|id| seen.insert(id)) {
                waiting.extend(items(document, node, &["Kids"]));
                let pairs = items(document, node, &["Names"]).chunks_exact(2);
                by_name.extend(pairs.filter_map(|pair| {
                    Some((document.dereference(&pair[0]).ok()?.1.as_str().ok()?, &pair[1]))
                }));
            }
        }
        Self { document, by_name }
    }

    /// Gives a link or a bookmark its place in full. Returns false if that is on none of the `kept` pages.
    pub fn spell_out(&self, link: &mut Dictionary, kept: &HashSet<ObjectId>) -> bool {
        let document = self.document;
        let is_jump = get(document, link, &["A", "S"])
            .is_some_and(|action| action.as_name().is_ok_and(|name| name == b"GoTo"));
        let Some(place) = get(document, link, if is_jump { &["A", "D"] } else { &["Dest"] }) else {
            return true;
        };
        let place = match place {
            Object::Name(name) | Object::String(name, _) => self
                .by_name
                .get(name.as_slice())
                .and_then(|place| document.dereference(place).ok())
                .map(|(_, place)| place),
            place => Some(place),
        };
        let place =
            place.and_then(|place| place.as_dict().map_or(Some(place), |place| get(document, place, &["D"])));
        let is_kept = |place: &&Object| {
            place.as_array().is_ok_and(|items| {
                items.first().is_some_and(|page| page.as_reference().is_ok_and(|page| kept.contains(&page)))
            })
        };
        let place = place.filter(is_kept).cloned();
        link.remove(b"A");
        link.remove(b"Dest");
        place.map(|place| link.set("Dest", place)).is_some()
    }

    /// The bookmarks under `parent` that lead to a `kept` page, or that have such a child.
    pub fn bookmarks(
        &self,
        parent: &Dictionary,
        kept: &HashSet<ObjectId>,
        seen: &mut HashSet<ObjectId>,
        depth: usize,
    ) -> Vec<Bookmark> {
        let (mut found, mut next) = (Vec::new(), parent.get(b"First"));
        while let Some(id) =
            next.and_then(Object::as_reference).ok().filter(|id| depth < DEEPEST && seen.insert(*id))
            && let Ok(item) = self.document.get_dictionary(id)
        {
            let mut entries = Dictionary::new();
            for key in ["Title", "Dest", "A", "C", "F"] {
                if let Ok(value) = item.get(key.as_bytes()) {
                    entries.set(key, value.clone());
                }
            }
            let children = self.bookmarks(item, kept, seen, depth + 1);
            let leads_somewhere =
                self.spell_out(&mut entries, kept) && (entries.has(b"Dest") || entries.has(b"A"));
            if leads_somewhere || !children.is_empty() {
                let is_open = item.get(b"Count").and_then(Object::as_i64).is_ok_and(|count| count > 0);
                found.push(Bookmark { entries: entries.into(), children, is_open });
            }
            next = item.get(b"Next");
        }
        found
    }
}

/// Adds `bookmarks` as the children of `parent`, and returns the entries by which it holds them.
pub fn write(out: &mut Document, parent: ObjectId, bookmarks: Vec<Bookmark>, is_open: bool) -> Dictionary {
    let ids: Vec<ObjectId> = bookmarks.iter().map(|_| out.new_object_id()).collect();
    let mut visible = ids.len() as i64;
    for (place, bookmark) in bookmarks.into_iter().enumerate() {
        let mut item = write(out, ids[place], bookmark.children, bookmark.is_open);
        visible += item.get(b"Count").and_then(Object::as_i64).unwrap_or(0).max(0);
        for (key, value) in bookmark.entries.as_dict().into_iter().flatten() {
            item.set(key.clone(), value.clone());
        }
        item.set("Parent", parent);
        for (key, neighbour) in [("Prev", place.wrapping_sub(1)), ("Next", place + 1)] {
            if let Some(neighbour) = ids.get(neighbour) {
                item.set(key, *neighbour);
            }
        }
        out.set_object(ids[place], item);
    }
    match (ids.first(), ids.last()) {
        (Some(first), Some(last)) => {
            dictionary! { "First" => *first, "Last" => *last, "Count" => if is_open { visible } else { -visible } }
        }
        _ => Dictionary::new(),
    }
}
