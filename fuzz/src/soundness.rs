//! What Office needs of a file to open it without a repair, as far as that can be told without Office.

use std::collections::BTreeSet;

use ooxml::{Element, Package};

/// Each flaw with the part that has it.
fn flaws(file: &[u8]) -> Option<BTreeSet<(String, &'static str)>> {
    let (package, mut flaws) = (Package::open(file).ok()?, BTreeSet::new());
    for part in package.parts() {
        let mut note = |is_flawed: bool, flaw| is_flawed && flaws.insert((part.clone(), flaw));
        note(!matches!(package.content_type(&part), Ok(Some(_))), "no content type");
        let ties = package.relationships(&part).unwrap_or_default();
        note(ties.iter().any(|tie| !tie.is_external && !package.has(&tie.target)), "a tie to no part");
        let xml = package.read(&part).unwrap_or_default();
        let Ok(tree) = ooxml::parse(&xml) else {
            note(part.ends_with(".xml") || part.ends_with(".rels"), "malformed");
            continue;
        };
        for node in tree.descendants() {
            let id = node.relationship().filter(|id| !id.is_empty());
            note(id.is_some_and(|id| ties.iter().all(|tie| tie.id != id)), "an id without a tie");
            let lacks = |child: &str| node.all(child).is_empty();
            note(matches!(node.name(), "tc" | "txBody") && lacks("p"), "a cell or shape without a paragraph");
            note(node.name() == "tbl" && lacks("tr"), "a table without a row");
        }
    }
    Some(flaws)
}

/// Fails if `after` has a flaw although `before` had none of its kind, or a part that was well-formed is so no more.
/// A new file is compared with an empty one.
pub fn assert_as_sound_as(after: &[u8], before: &[u8]) {
    let (old, new) = (flaws(before).unwrap_or_default(), flaws(after).expect("the result is a package"));
    for (part, flaw) in new.difference(&old) {
        assert!(*flaw != "malformed" && old.iter().any(|(_, known)| known == flaw), "{part}: {flaw}");
    }
}
