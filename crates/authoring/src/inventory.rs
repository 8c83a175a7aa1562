//! Counting what an Office file holds, to notice what a program has dropped in saving it.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use ooxml::{Element, Package, parse};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::helper::{self, Job};

/// A larger part is not checked for being well-formed, as its tree would not fit into the helper.
const LARGEST_CHECKED: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    Sheet,
    Slide,
    Chart,
    Picture,
    Comment,
    PivotTable,
    Macros,
}

/// How many there are of each item. A file that does not open has no inventory.
pub type Inventory = Option<BTreeMap<Item, usize>>;

/// The inventories of Word, Excel or PowerPoint files.
pub fn inventories(files: &[&[u8]]) -> Result<Vec<Inventory>, Error> {
    Ok(helper::run(&Job::Inventories, files)?.0)
}

/// Follows the relationships from the main part, as Office does on opening.
pub(crate) fn take(file: &[u8]) -> Inventory {
    let package = Package::open(file).ok()?;
    let main = package.main_part().ok()?;
    package.content_type(&main).ok()??;
    let (mut counts, mut pictures) = (BTreeMap::new(), HashSet::new());
    let (mut waiting, mut seen) = (vec![(main.clone(), "officeDocument".to_owned())], HashSet::from([main]));
    while let Some((part, kind)) = waiting.pop() {
        let xml = if part.ends_with(".xml") { package.read(&part).ok()? } else { String::new() };
        let tree = if (1..=LARGEST_CHECKED).contains(&xml.len()) { Some(parse(&xml).ok()?) } else { None };
        let nodes = || tree.iter().flat_map(|tree| tree.descendants());
        if kind.to_lowercase().contains("comment") {
            // The first comment of a thread in a workbook is stored a second time, in the old way.
            let is_comment = |node: &crate::Node| {
                matches!(node.name(), "comment" | "cm" | "reply")
                    || (node.name() == "threadedComment" && node.has_attribute("parentId"))
            };
            *counts.entry(Item::Comment).or_default() += nodes().filter(is_comment).count();
        }
        for tie in package.relationships(&part).ok()?.into_iter().filter(|tie| !tie.is_external) {
            // Libraries leave the relationship behind when they remove what used it.
            let is_used =
                || ["\"", "'"].iter().any(|quote| xml.contains(&format!("={quote}{}{quote}", tie.id)));
            let item = match tie.kind.as_str() {
                "worksheet" | "chartsheet" | "slide" | "chart" | "chartEx" | "image" | "drawing"
                    if !is_used() =>
                {
                    continue;
                }
                "worksheet" | "chartsheet" => Some(Item::Sheet),
                "slide" => Some(Item::Slide),
                "chart" | "chartEx" => Some(Item::Chart),
                "pivotTable" => Some(Item::PivotTable),
                "vbaProject" => Some(Item::Macros),
                _ => None,
            };
            if !package.has(&tie.target) {
                // Office opens a file that lacks a picture or its printer's settings, but none that lacks one of these.
                if item.is_some() {
                    return None;
                }
            } else if tie.kind == "image" && kind != "theme" {
                // Some programs store a picture once, and others once for each use.
                let mut hasher = DefaultHasher::new();
                package.read_bytes(&tie.target).ok()?.hash(&mut hasher);
                pictures.insert(hasher.finish());
            } else if seen.insert(tie.target.clone()) {
                if let Some(item) = item {
                    *counts.entry(item).or_default() += 1;
                }
                waiting.push((tie.target, tie.kind));
            }
        }
    }
    counts.insert(Item::Picture, pictures.len());
    Some(counts)
}
