//! Which slides a presentation has, and in which order.

use std::collections::BTreeSet;

use ooxml::{Element, Package, RELATIONSHIPS, parse};

use crate::{Error, Node, refuse, relationship_type};

/// PowerPoint takes no lower id for a slide.
const FIRST_ID: u64 = 256;

/// The parts of the slides.
pub(crate) fn slides(package: &Package, main: &str) -> Result<Vec<String>, Error> {
    let (ties, xml) = (package.relationships(main)?, package.read(main)?);
    let tree = parse(&xml)?;
    let part = |entry: Node| {
        ties.iter().find(|tie| entry.relationship() == Some(&tie.id)).map(|tie| tie.target.clone())
    };
    let parts: Option<Vec<String>> = entries(tree.root_element()).into_iter().map(part).collect();
    Ok(parts.ok_or(ooxml::Error::Damaged)?)
}

fn entries(presentation: Node) -> Vec<Node> {
    presentation.at(&["sldIdLst"]).map(|list| list.all("sldId")).unwrap_or_default()
}

/// Makes these parts the slides. Any other slide is removed, with all that only it used.
pub(crate) fn set_slides(package: &mut Package, main: &str, wanted: &[String]) -> Result<(), Error> {
    let (before, used_before) = (slides(package, main)?, parts_in_use(package)?);
    for part in wanted.iter().filter(|part| !before.contains(part)) {
        package.add_relationship(main, &relationship_type("slide"), part)?;
    }
    let ties = package.relationships(main)?;
    let gone: Vec<_> =
        ties.iter().filter(|tie| tie.kind == "slide" && !wanted.contains(&tie.target)).collect();
    package.edit(main, |root, splices| {
        let (p, old) = (root.prefix(), entries(root));
        let id_of = |entry: &Node| {
            let id = entry.attributes().find(|own| own.name() == "id" && own.namespace().is_none());
            id.and_then(|id| id.value().parse::<u64>().ok()).unwrap_or(0)
        };
        let mut next_id = old.iter().map(id_of).max().map_or(FIRST_ID, |highest| highest + 1);
        let (mut list, mut ids) = (String::new(), Vec::new());
        for part in wanted {
            if let Some(index) = before.iter().position(|known| known == part) {
                list += old[index].source();
                ids.push(id_of(&old[index]));
            } else if let Some(tie) = ties.iter().find(|tie| tie.target == *part) {
                list += &format!(r#"<{p}sldId xmlns:r="{RELATIONSHIPS}" id="{next_id}" r:id="{}"/>"#, tie.id);
                ids.push(next_id);
                next_id += 1;
            }
        }
        match root.at(&["sldIdLst"]) {
            Some(old) => splices.set_content(old, list),
            None => splices.insert_ahead_of(
                root,
                &["sldSz", "notesSz"],
                format!("<{p}sldIdLst>{list}</{p}sldIdLst>"),
            ),
        }
        // Sections follow each other, so a slide is in its own or in that of the slide before it.
        let sections: Vec<Node> =
            root.all("section").iter().filter_map(|section| section.at(&["sldIdLst"])).collect();
        let (mut members, mut section) = (vec![String::new(); sections.len()], 0);
        for id in ids.into_iter().filter(|_| !sections.is_empty()) {
            let own = sections.iter().position(|list| list.children().any(|entry| id_of(&entry) == id));
            section = own.unwrap_or(0).max(section);
            members[section] += &format!(r#"<{}sldId id="{id}"/>"#, sections[section].prefix());
        }
        sections.iter().zip(members).for_each(|(list, members)| splices.set_content(*list, members));
        for shown in root.all("sld") {
            if gone.iter().any(|tie| shown.relationship() == Some(&tie.id)) {
                splices.remove(shown);
            }
        }
    })?;
    for tie in &gone {
        package.remove_relationship(main, &tie.id)?;
        forget_in_outline_view(package, main, &tie.target)?;
    }
    let used = parts_in_use(package)?;
    if gone.iter().any(|tie| used.contains(&tie.target)) {
        return refuse("another slide links to a slide that would be removed");
    }
    for part in used_before.difference(&used) {
        package.remove(part)?;
    }
    Ok(())
}

/// The outline view remembers which slides are collapsed.
fn forget_in_outline_view(package: &mut Package, main: &str, slide: &str) -> Result<(), Error> {
    let Some(view) = package.related(main, "viewProps")? else { return Ok(()) };
    for tie in package.relationships(&view)?.iter().filter(|tie| tie.target == slide) {
        package.edit(&view, |root, splices| {
            root.all("sld")
                .into_iter()
                .filter(|entry| entry.relationship() == Some(&tie.id))
                .for_each(|entry| splices.remove(entry));
        })?;
        package.remove_relationship(&view, &tie.id)?;
    }
    Ok(())
}

/// The parts that some chain of relationships leads to.
fn parts_in_use(package: &Package) -> Result<BTreeSet<String>, Error> {
    let (mut used, mut waiting) = (BTreeSet::new(), vec![String::new()]);
    while let Some(part) = waiting.pop() {
        for tie in package.relationships(&part)? {
            if !tie.is_external && used.insert(tie.target.clone()) {
                waiting.push(tie.target);
            }
        }
    }
    Ok(used)
}
