//! The ties from one part to others. Those of the package itself belong to the part `""`.

use std::collections::HashSet;
use std::sync::Arc;

use crate::content_types::RELATIONSHIPS_TYPE;
use crate::{DECLARATION, Element, Error, Node, Package, escape, parse};

/// One part's tie to another part, or to an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relationship {
    pub id: String,
    /// The last word of its type, such as `styles` or `notesSlide`.
    pub kind: String,
    /// Its whole type.
    pub type_uri: String,
    /// The full name of a part, or an address.
    pub target: String,
    pub is_external: bool,
}

fn split(part: &str) -> (&str, &str) {
    part.split_at(part.rfind('/').map_or(0, |slash| slash + 1))
}

/// The part that lists the relationships of `part`.
pub(crate) fn list_of(part: &str) -> String {
    let (dir, name) = split(part);
    format!("{dir}_rels/{name}.rels")
}

/// The full name of the part that `target` names from the directory `dir`.
pub fn resolve(dir: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { dir };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}

fn relative(dir: &str, target: &str) -> String {
    let (mut dir, mut up) = (dir, String::new());
    while !target.starts_with(dir) {
        dir = split(dir.trim_end_matches('/')).0;
        up.push_str("../");
    }
    up + &target[dir.len()..]
}

impl Package<'_> {
    /// Such as `word/document.xml`.
    pub fn main_part(&self) -> Result<String, Error> {
        self.related("", "officeDocument")?.ok_or(Error::Damaged)
    }

    pub fn relationships(&self, part: &str) -> Result<Vec<Relationship>, Error> {
        Ok(self.ties(part)?.to_vec())
    }

    pub(crate) fn ties(&self, part: &str) -> Result<Arc<[Relationship]>, Error> {
        let list = list_of(part);
        if !self.has(&list) {
            return Ok(Arc::default());
        }
        let relationship = |node: Node| {
            let (target, type_uri) = (node.attribute("Target")?, node.attribute("Type")?);
            let is_external = node.attribute("TargetMode") == Some("External");
            Some(Relationship {
                id: node.attribute("Id")?.into(),
                kind: type_uri.rsplit('/').next()?.into(),
                type_uri: type_uri.into(),
                target: if is_external { target.into() } else { resolve(split(part).0, target) },
                is_external,
            })
        };
        self.remembered_ties(&list, || {
            Ok(parse(&self.text(&list)?)?.descendants().filter_map(relationship).collect())
        })
    }

    /// The first part that `part` is tied to as its `kind`, if it exists.
    pub fn related(&self, part: &str, kind: &str) -> Result<Option<String>, Error> {
        let ties = self.ties(part)?;
        let tie = ties.iter().find(|tie| tie.kind == kind && !tie.is_external && self.has(&tie.target));
        Ok(tie.map(|tie| tie.target.clone()))
    }

    /// Ties `part` to the part with the full name `target`, and returns the new id.
    pub fn add_relationship(&mut self, part: &str, type_uri: &str, target: &str) -> Result<String, Error> {
        Ok(self.add_relationships(part, type_uri, &[target])?.remove(0))
    }

    /// Like [`add_relationship`](Self::add_relationship) for each target, in one pass over the list.
    pub fn add_relationships(
        &mut self,
        part: &str,
        type_uri: &str,
        targets: &[&str],
    ) -> Result<Vec<String>, Error> {
        let targets = Vec::from_iter(targets.iter().map(|target| relative(split(part).0, target)));
        self.add_ties(part, type_uri, &Vec::from_iter(targets.iter().map(String::as_str)), "")
    }

    /// Ties `part` to an address, and returns the new id.
    pub fn add_external(&mut self, part: &str, type_uri: &str, address: &str) -> Result<String, Error> {
        Ok(self.add_externals(part, type_uri, &[address])?.remove(0))
    }

    /// Like [`add_external`](Self::add_external) for each address, in one pass over the list.
    pub fn add_externals(
        &mut self,
        part: &str,
        type_uri: &str,
        addresses: &[&str],
    ) -> Result<Vec<String>, Error> {
        self.add_ties(part, type_uri, addresses, " TargetMode=\"External\"")
    }

    fn add_ties(
        &mut self,
        part: &str,
        type_uri: &str,
        targets: &[&str],
        mode: &str,
    ) -> Result<Vec<String>, Error> {
        let list = list_of(part);
        if !self.has(&list) {
            let namespace = "http://schemas.openxmlformats.org/package/2006/relationships";
            self.add(
                &list,
                RELATIONSHIPS_TYPE,
                format!("{DECLARATION}<Relationships xmlns=\"{namespace}\"/>"),
            )?;
        }
        let ties = self.ties(part)?;
        let numbers = ties.iter().filter_map(|tie| tie.id.strip_prefix("rId")?.parse::<u32>().ok());
        let first = u64::from(numbers.max().unwrap_or(0)) + 1;
        let ids: Vec<String> = (first..).take(targets.len()).map(|number| format!("rId{number}")).collect();
        self.edit(&list, |root, splices| {
            let (prefix, type_uri) = (root.prefix(), escape(type_uri));
            for (id, target) in ids.iter().zip(targets.iter().map(|target| escape(target))) {
                splices.append(
                    root,
                    format!(
                        "<{prefix}Relationship Id=\"{id}\" Type=\"{type_uri}\" Target=\"{target}\"{mode}/>"
                    ),
                );
            }
        })?;
        Ok(ids)
    }

    pub fn remove_relationship(&mut self, part: &str, id: &str) -> Result<(), Error> {
        self.remove_relationships(part, &HashSet::from([id]))
    }

    pub fn remove_relationships(&mut self, part: &str, ids: &HashSet<&str>) -> Result<(), Error> {
        self.edit(&list_of(part), |root, splices| {
            for tie in root.children().filter(|tie| tie.attribute("Id").is_some_and(|id| ids.contains(id))) {
                splices.remove(tie);
            }
        })
    }
}
