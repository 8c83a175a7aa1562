//! The list that gives each part its content type. It is read once and written once, however many parts change.

use std::collections::{BTreeMap, HashMap};

use crate::package::{decode, key};
use crate::{DECLARATION, Element, Error, Package, Splices, escape, parse};

pub(crate) const PART: &str = "[Content_Types].xml";
pub(crate) const RELATIONSHIPS_TYPE: &str = "application/vnd.openxmlformats-package.relationships+xml";

pub(crate) fn empty() -> String {
    format!(
        "{DECLARATION}<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\
         <Default Extension=\"rels\" ContentType=\"{RELATIONSHIPS_TYPE}\"/>\
         <Default Extension=\"xml\" ContentType=\"application/xml\"/></Types>"
    )
}

pub(crate) struct ContentTypes {
    xml: String,
    by_extension: HashMap<String, String>,
    /// By [`key`], as are the changes.
    by_part: HashMap<String, String>,
    /// Each part's name and its new type, or none if it has gone.
    changes: BTreeMap<String, Option<(String, String)>>,
}

impl ContentTypes {
    fn new(xml: String) -> Result<Self, Error> {
        let (mut by_extension, mut by_part) = (HashMap::new(), HashMap::new());
        // Of two entries for one name, the first counts.
        for entry in parse(&xml)?.root_element().children().rev() {
            let Some(content_type) = entry.attribute("ContentType").map(String::from) else { continue };
            if let Some(part) = entry.attribute("PartName") {
                by_part.insert(key(part), content_type);
            } else if let Some(extension) = entry.attribute("Extension") {
                by_extension.insert(extension.to_ascii_lowercase(), content_type);
            }
        }
        Ok(Self { xml, by_extension, by_part, changes: BTreeMap::new() })
    }

    fn get(&self, part: &str) -> Option<&String> {
        let own = match self.changes.get(&key(part)) {
            Some(change) => change.as_ref().map(|(_, content_type)| content_type),
            None => self.by_part.get(&key(part)),
        };
        own.or_else(|| self.by_extension.get(&part.rsplit('.').next()?.to_ascii_lowercase()))
    }

    fn changed_xml(&self) -> Result<String, Error> {
        let document = parse(&self.xml)?;
        let (root, mut splices) = (document.root_element(), Splices::new(&self.xml));
        for entry in root.children() {
            match entry.attribute("PartName").and_then(|part| self.changes.get(&key(part))) {
                Some(Some((_, content_type))) => splices.set_attribute(entry, "ContentType", content_type),
                Some(None) => splices.remove(entry),
                None => {}
            }
        }
        let added = self.changes.iter().filter(|(key, _)| !self.by_part.contains_key(*key));
        for (part, content_type) in added.filter_map(|(_, change)| change.as_ref()) {
            let (prefix, part, content_type) = (root.prefix(), escape(part), escape(content_type));
            splices.append(
                root,
                format!("<{prefix}Override PartName=\"/{part}\" ContentType=\"{content_type}\"/>"),
            );
        }
        splices.apply()
    }
}

impl Package<'_> {
    fn types(&self) -> Result<&ContentTypes, Error> {
        let types =
            self.types.get_or_init(|| ContentTypes::new(decode(self.stored_bytes(PART)?)?.into_owned()));
        types.as_ref().map_err(|error| *error)
    }

    fn types_mut(&mut self) -> Result<&mut ContentTypes, Error> {
        self.types()?;
        self.types.get_mut().and_then(|types| types.as_mut().ok()).ok_or(Error::Damaged)
    }

    /// The list as it is to be written, if it has changed.
    pub(crate) fn changed_types(&self) -> Result<Option<String>, Error> {
        match self.types.get() {
            Some(Ok(types)) if !types.changes.is_empty() => types.changed_xml().map(Some),
            _ => Ok(None),
        }
    }

    pub fn content_type(&self, part: &str) -> Result<Option<String>, Error> {
        Ok(self.types()?.get(part).cloned())
    }

    pub fn set_content_type(&mut self, part: &str, content_type: &str) -> Result<(), Error> {
        let types = self.types_mut()?;
        if types.get(part).is_none_or(|known| known != content_type) {
            types.changes.insert(key(part), Some((part.into(), content_type.into())));
        }
        Ok(())
    }

    pub(crate) fn remove_content_type(&mut self, part: &str) -> Result<(), Error> {
        let (types, key) = (self.types_mut()?, key(part));
        if types.by_part.contains_key(&key) {
            types.changes.insert(key, None);
        } else {
            types.changes.remove(&key);
        }
        Ok(())
    }
}
