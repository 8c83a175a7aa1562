//! The container that Word, Excel and PowerPoint share: XML parts in a ZIP file, tied by relationships.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;

use crate::{Error, LARGEST_UNPACKED};

pub(crate) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// One part's tie to another part, or to an address.
pub(crate) struct Relationship {
    pub id: String,
    /// The last word of its type, such as `styles` or `notesSlide`.
    pub kind: String,
    pub target: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
        // A file that lies about its size runs into the helper's limits instead.
        let sizes = (0..archive.len()).filter_map(|n| archive.by_index_data(n).ok()).map(|part| part.size());
        if sizes.map(u128::from).sum::<u128>() > LARGEST_UNPACKED {
            return Err(Error::TooLarge);
        }
        Ok(Self(archive))
    }

    pub fn main_part(&mut self) -> Result<String, Error> {
        let main = self.relationships("")?.into_iter().find(|tie| tie.kind == "officeDocument");
        main.map(|tie| tie.target).ok_or(Error::Unsupported)
    }

    pub fn read(&mut self, part: &str) -> Result<String, Error> {
        let mut bytes = Vec::new();
        self.0.by_name(part).map_err(|_| Error::Damaged)?.read_to_end(&mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub fn relationships(&mut self, part: &str) -> Result<Vec<Relationship>, Error> {
        let (dir, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let list = format!("{dir}_rels/{name}.rels");
        if self.0.index_for_name(&list).is_none() {
            return Ok(Vec::new());
        }
        let list = self.read(&list)?;
        let relationship = |node: Node| {
            let target = node.attribute("Target")?;
            let external = node.attribute("TargetMode") == Some("External");
            Some(Relationship {
                id: node.attribute("Id")?.into(),
                kind: node.attribute("Type")?.rsplit('/').next()?.into(),
                target: if external { target.into() } else { join(dir, target) },
            })
        };
        Ok(parse(&list)?.descendants().filter_map(relationship).collect())
    }
}

fn join(dir: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { dir };
    let mut parts = Vec::new();
    for part in start.split('/').chain(target.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

pub(crate) fn parse(xml: &str) -> Result<Document<'_>, Error> {
    Document::parse(xml).map_err(|_| Error::Damaged)
}

/// Elements go by their local names, which the strict and the transitional standard share.
pub(crate) trait Element<'a>: Sized {
    fn name(&self) -> &'a str;
    /// The first element that is reached through children with these names.
    fn at(&self, path: &[&str]) -> Option<Self>;
    /// The `val` attribute of the element at `path`.
    fn value(&self, path: &[&str]) -> Option<&'a str>;
    /// The elements with this name at any depth, but not those inside each other.
    fn all(&self, name: &str) -> Vec<Self>;
    /// The id of the relationship that this element refers to.
    fn relationship(&self) -> Option<&'a str>;
}

impl<'a> Element<'a> for Node<'a, 'a> {
    fn name(&self) -> &'a str {
        self.tag_name().name()
    }

    fn at(&self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(*self, |node, name| node.children().find(|child| child.name() == *name))
    }

    fn value(&self, path: &[&str]) -> Option<&'a str> {
        self.at(path)?.attribute("val")
    }

    fn all(&self, name: &str) -> Vec<Self> {
        self.children()
            .flat_map(|child| if child.name() == name { vec![child] } else { child.all(name) })
            .collect()
    }

    fn relationship(&self) -> Option<&'a str> {
        let tie =
            self.attributes().find(|a| a.namespace().is_some_and(|space| space.ends_with("relationships")));
        tie.map(|attribute| attribute.value())
    }
}

/// A table whose first row is its head.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let mut lines: Vec<_> = rows.iter().map(|row| crate::table_row(row.iter().map(String::as_str))).collect();
    if let Some(columns) = rows.iter().map(Vec::len).max() {
        lines.insert(1, crate::table_row(std::iter::repeat_n("---", columns)));
    }
    lines.concat()
}
