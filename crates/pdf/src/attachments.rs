//! Files that are embedded in a PDF.

use std::collections::HashSet;

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Array, Dict, Stream};

use crate::annotations;
use crate::strings::{on_one_line, text_at};

/// The nodes of the tree of names that are visited. A damaged file may have a circle of them.
const MOST_NODES: usize = 10_000;

/// An embedded file.
pub struct Attachment<'a> {
    /// Its name, without a directory.
    pub name: String,
    stream: Stream<'a>,
}

impl Attachment<'_> {
    /// Its length as the file states it, or else as it is stored.
    pub fn size(&self) -> u64 {
        let stated = self.stream.dict().get::<Dict>("Params").and_then(|facts| facts.get::<usize>("Size"));
        stated.unwrap_or_else(|| self.stream.raw_data().len()) as u64
    }

    /// Its content, unless that is damaged.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        Some(self.stream.decoded().ok()?.into_owned())
    }
}

/// A file may be listed in the document's tree of names, among its associated files, or on a page.
pub(crate) fn of(pdf: &Pdf) -> Vec<Attachment<'_>> {
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let mut nodes = Vec::from_iter(catalog.get::<Dict>("Names").and_then(|all| all.get("EmbeddedFiles")));
    let mut files = Vec::new();
    for _ in 0..MOST_NODES {
        let Some(node) = nodes.pop() else { break };
        files.extend(dictionaries(&node, "Names"));
        nodes.extend(dictionaries(&node, "Kids").into_iter().rev());
    }
    files.extend(dictionaries(&catalog, "AF"));
    for page in pdf.pages().iter() {
        files.extend(annotations::of(page.raw()).iter().filter_map(|note| note.get::<Dict>("FS")));
    }
    let mut seen = HashSet::new();
    files.iter().filter_map(attachment).filter(|file| seen.insert(file.stream.obj_id())).collect()
}

fn dictionaries<'a>(holder: &Dict<'a>, key: &str) -> Vec<Dict<'a>> {
    holder.get::<Array>(key).map(|items| items.filter_iter::<Dict>().collect()).unwrap_or_default()
}

fn attachment<'a>(file: &Dict<'a>) -> Option<Attachment<'a>> {
    let embedded = file.get::<Dict>("EF")?;
    let stream = embedded.get::<Stream>("F").or_else(|| embedded.get("UF"))?;
    let path = text_at(file, "UF").or_else(|| text_at(file, "F")).unwrap_or_default();
    let name = path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()).unwrap_or("attachment");
    Some(Attachment { name: on_one_line(name), stream })
}
