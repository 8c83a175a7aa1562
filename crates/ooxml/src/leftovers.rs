//! What an edit has taken out of sight must not stay in the file, where anyone who gets it could find it.

use std::collections::{BTreeSet, HashSet};

use crate::{Error, Package};

/// The kinds of relationships that serve only the element which names their id.
const NAMED_KINDS: [&str; 15] = [
    "image",
    "hdphoto",
    "hyperlink",
    "chart",
    "chartEx",
    "oleObject",
    "package",
    "control",
    "video",
    "audio",
    "media",
    "diagramData",
    "diagramLayout",
    "diagramQuickStyle",
    "diagramColors",
];

/// Those of `ids` that stand in `xml` as the value of an attribute.
fn mentioned<'i>(xml: &str, ids: &HashSet<&'i str>) -> HashSet<&'i str> {
    let value = |(place, _)| {
        let rest: &str = xml.get(place + 1..)?;
        let rest = rest.trim_start();
        let quote = rest.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        ids.get(rest[1..].split(quote).next()?).copied()
    };
    xml.match_indices('=').filter_map(value).collect()
}

impl Package<'_> {
    /// The parts that some chain of relationships leads to.
    pub fn parts_in_use(&self) -> Result<BTreeSet<String>, Error> {
        let (mut used, mut waiting) = (BTreeSet::new(), vec![String::new()]);
        while let Some(part) = waiting.pop() {
            for tie in self.ties(&part)?.iter() {
                if !tie.is_external && used.insert(tie.target.clone()) {
                    waiting.push(tie.target.clone());
                }
            }
        }
        Ok(used)
    }

    /// Removes those of the parts that were `used_before` which nothing leads to any more.
    pub fn remove_unused(&mut self, used_before: &BTreeSet<String>) -> Result<(), Error> {
        let used = self.parts_in_use()?;
        // Relationships may spell one part's name in several ways.
        let keys: HashSet<String> = used.iter().map(|part| crate::package::key(part)).collect();
        for part in used_before.difference(&used).filter(|part| !keys.contains(&crate::package::key(part))) {
            self.remove(part)?;
        }
        Ok(())
    }

    /// Removes the links, pictures, charts and embedded files whose last mention the changes have taken out of a part.
    pub fn remove_leftovers(&mut self) -> Result<(), Error> {
        let (original, mut used_before) = (self.original(), None);
        for part in Vec::from_iter(self.rewritten().map(String::from)) {
            let ties = self.ties(&part)?;
            let named = ties.iter().filter(|tie| NAMED_KINDS.contains(&tie.kind.as_str()));
            let ids: HashSet<&str> = named.map(|tie| tie.id.as_str()).collect();
            if ids.is_empty() {
                continue;
            }
            let unmentioned = &ids - &mentioned(&self.text(&part)?, &ids);
            if unmentioned.is_empty() {
                continue;
            }
            let abandoned = mentioned(&original.text(&part)?, &unmentioned);
            if !abandoned.is_empty() {
                if used_before.is_none() {
                    used_before = Some(self.parts_in_use()?);
                }
                self.remove_relationships(&part, &abandoned)?;
            }
        }
        used_before.map_or(Ok(()), |used_before| self.remove_unused(&used_before))
    }
}
