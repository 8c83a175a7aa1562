//! New lists, with bullets or numbers.

use ooxml::Package;

use super::{declare_prefix, next_number, part};
use crate::Error;

/// How far each level is indented, in twentieths of a point.
const STEP: usize = 425;

/// Adds a list for each first number, or with bullets for `None`. Returns the id of the first; the others follow.
pub(crate) fn add_lists(package: &mut Package, main: &str, lists: &[Option<u64>]) -> Result<u64, Error> {
    let numbering = part(package, main, "numbering")?;
    Ok(package.edit(&numbering, |root, splices| {
        declare_prefix(root, splices);
        let (first, first_family) = (next_number(root, "numId"), next_number(root, "abstractNumId"));
        let (mut families, mut instances) = (String::new(), String::new());
        for (offset, first_number) in (0..).zip(lists) {
            let (id, family) = (first + offset, first_family + offset);
            let levels: String = (0..9).map(|depth| level(depth, *first_number)).collect();
            families += &format!(
                r#"<w:abstractNum w:abstractNumId="{family}"><w:multiLevelType w:val="hybridMultilevel"/>{levels}</w:abstractNum>"#
            );
            instances += &format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{family}"/></w:num>"#);
        }
        splices.insert_ahead_of(root, &["num", "numIdMacAtCleanup"], families);
        splices.insert_ahead_of(root, &["numIdMacAtCleanup"], instances);
        first
    })?)
}

fn level(depth: usize, first_number: Option<u64>) -> String {
    let (format, label) = match first_number {
        Some(_) => ("decimal", format!("%{}.", depth + 1)),
        None => ("bullet", ["•", "–"][depth % 2].into()),
    };
    let (start, indent) = (first_number.unwrap_or(1), STEP * (depth + 1));
    format!(
        r#"<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{label}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{indent}" w:hanging="{STEP}"/></w:pPr></w:lvl>"#
    )
}
