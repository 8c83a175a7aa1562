//! The list that gives each part its content type.

use crate::package::key;
use crate::{DECLARATION, Element, Error, Node, Package, Splices, escape, parse};

pub(crate) const PART: &str = "[Content_Types].xml";
pub(crate) const RELATIONSHIPS_TYPE: &str = "application/vnd.openxmlformats-package.relationships+xml";

pub(crate) fn empty() -> String {
    format!(
        "{DECLARATION}<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\
         <Default Extension=\"rels\" ContentType=\"{RELATIONSHIPS_TYPE}\"/>\
         <Default Extension=\"xml\" ContentType=\"application/xml\"/></Types>"
    )
}

fn entry_of<'a>(types: Node<'a, 'a>, part: &str) -> Option<Node<'a, 'a>> {
    let part = key(part);
    types.children().find(|entry| entry.attribute("PartName").is_some_and(|name| key(name) == part))
}

impl Package<'_> {
    pub fn content_type(&self, part: &str) -> Result<Option<String>, Error> {
        let xml = self.read(PART)?;
        let document = parse(&xml)?;
        let types = document.root_element();
        let extension = part.rsplit('.').next().unwrap_or_default();
        let by_extension = |entry: &Node| {
            entry.attribute("Extension").is_some_and(|known| known.eq_ignore_ascii_case(extension))
        };
        let entry = entry_of(types, part).or_else(|| types.children().find(by_extension));
        Ok(entry.and_then(|entry| entry.attribute("ContentType")).map(str::to_owned))
    }

    pub fn set_content_type(&mut self, part: &str, content_type: &str) -> Result<(), Error> {
        if self.content_type(part)?.as_deref() == Some(content_type) {
            return Ok(());
        }
        self.edit(PART, |types, splices| match entry_of(types, part) {
            Some(entry) => splices.set_attribute(entry, "ContentType", content_type),
            None => {
                let (prefix, part, content_type) = (types.prefix(), escape(part), escape(content_type));
                splices.append(
                    types,
                    format!("<{prefix}Override PartName=\"/{part}\" ContentType=\"{content_type}\"/>"),
                );
            }
        })
    }

    pub(crate) fn remove_content_type(&mut self, part: &str) -> Result<(), Error> {
        self.edit(PART, |types: Node, splices: &mut Splices| {
            for name in [part, &crate::relationships::list_of(part)] {
                if let Some(entry) = entry_of(types, name) {
                    splices.remove(entry);
                }
            }
        })
    }
}
