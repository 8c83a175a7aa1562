//! Which slides a presentation has, and in which order.

use std::collections::{HashMap, HashSet};

use ooxml::{Element, Package, RELATIONSHIPS, parse};

use crate::{Error, Node, refuse, relationship_type};

/// PowerPoint takes no lower id for a slide.
const FIRST_ID: u64 = 256;

/// The parts of the slides.
pub(crate) fn slides(package: &Package, main: &str) -> Result<Vec<String>, Error> {
    let (ties, xml) = (package.relationships(main)?, package.read(main)?);
    let tree = parse(&xml)?;
    let targets: HashMap<&str, &String> =
        ties.iter().rev().map(|tie| (tie.id.as_str(), &tie.target)).collect();
    let part = |entry: Node| Some((*targets.get(entry.relationship()?)?).clone());
    let parts: Option<Vec<String>> = entries(tree.root_element()).into_iter().map(part).collect();
    Ok(parts.ok_or(ooxml::Error::Damaged)?)
}

fn entries(presentation: Node) -> Vec<Node> {
    presentation.at(&["sldIdLst"]).map(|list| list.all("sldId")).unwrap_or_default()
}

/// Makes these parts the slides. Any other slide is removed, with all that only it used.
pub(crate) fn set_slides(package: &mut Package, main: &str, wanted: &[String]) -> Result<(), Error> {
    let (before, used_before) = (slides(package, main)?, package.parts_in_use()?);
    let places: HashMap<&String, usize> =
        before.iter().enumerate().rev().map(|(place, part)| (part, place)).collect();
    let added = Vec::from_iter(wanted.iter().filter(|part| !places.contains_key(part)).map(String::as_str));
    let mut new_ties = package.add_relationships(main, &relationship_type("slide"), &added)?.into_iter();
    let (mut gone, kept): (_, HashSet<&String>) = (package.relationships(main)?, wanted.iter().collect());
    gone.retain(|tie| tie.kind == "slide" && !kept.contains(&tie.target));
    let gone_ids: HashSet<&str> = gone.iter().map(|tie| tie.id.as_str()).collect();
    package.edit(main, |root, splices| {
        let (p, old) = (root.prefix(), entries(root));
        let id_of = |entry: &Node| {
            let id = entry.attributes().find(|own| own.name() == "id" && own.namespace().is_none());
            id.and_then(|id| id.value().parse::<u64>().ok()).unwrap_or(0)
        };
        let mut next_id = old.iter().map(id_of).max().map_or(FIRST_ID, |highest| highest + 1);
        let (mut list, mut ids) = (String::new(), Vec::new());
        for part in wanted {
            if let Some(&index) = places.get(part) {
                list += old[index].source();
                ids.push(id_of(&old[index]));
            } else if let Some(tie) = new_ties.next() {
                list += &format!(r#"<{p}sldId xmlns:r="{RELATIONSHIPS}" id="{next_id}" r:id="{tie}"/>"#);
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
        let mut homes = HashMap::new();
        for (number, list) in sections.iter().enumerate().rev() {
            homes.extend(list.children().map(|entry| (id_of(&entry), number)));
        }
        for id in ids.into_iter().filter(|_| !sections.is_empty()) {
            section = homes.get(&id).copied().unwrap_or(0).max(section);
            members[section] += &format!(r#"<{}sldId id="{id}"/>"#, sections[section].prefix());
        }
        sections.iter().zip(members).for_each(|(list, members)| splices.set_content(*list, members));
        for shown in root.all("sld") {
            if shown.relationship().is_some_and(|id| gone_ids.contains(id)) {
                splices.remove(shown);
            }
        }
    })?;
    if gone.is_empty() {
        return Ok(());
    }
    let is_named = |node: Node| node.relationship().is_some_and(|id| gone_ids.contains(id));
    if parse(&package.text(main)?)?.descendants().any(is_named) {
        return refuse(
            "a setting of the presentation that is not known here names a slide that would be removed",
        );
    }
    package.remove_relationships(main, &gone_ids)?;
    let gone: HashSet<&String> = gone.iter().map(|tie| &tie.target).collect();
    forget_in_outline_view(package, main, &gone)?;
    forget_in_summary(package, before.first().is_some_and(|first| gone.contains(first)))?;
    if package.parts_in_use()?.iter().any(|part| gone.contains(part)) {
        return refuse("another slide links to a slide that would be removed");
    }
    Ok(package.remove_unused(&used_before)?)
}

/// The outline view remembers which slides are collapsed.
fn forget_in_outline_view(package: &mut Package, main: &str, slides: &HashSet<&String>) -> Result<(), Error> {
    let Some(view) = package.related(main, "viewProps")? else { return Ok(()) };
    let ties = package.relationships(&view)?;
    let ids: HashSet<&str> =
        ties.iter().filter(|tie| slides.contains(&tie.target)).map(|tie| tie.id.as_str()).collect();
    if ids.is_empty() {
        return Ok(());
    }
    package.edit(&view, |root, splices| {
        for entry in root.all("sld") {
            if entry.relationship().is_some_and(|id| ids.contains(id)) {
                splices.remove(entry);
            }
        }
    })?;
    Ok(package.remove_relationships(&view, &ids)?)
}

/// The file's properties list the title of each slide, and its thumbnail shows the first. PowerPoint makes both
/// anew when it saves.
fn forget_in_summary(package: &mut Package, is_first_gone: bool) -> Result<(), Error> {
    for tie in package.relationships("")?.iter().filter(|tie| !tie.is_external) {
        match tie.kind.as_str() {
            "thumbnail" if is_first_gone => package.remove_relationship("", &tie.id)?,
            "extended-properties" | "extendedProperties" if package.has(&tie.target) => {
                package.edit(&tie.target, |root, splices| {
                    for list in
                        root.children().filter(|list| matches!(list.name(), "HeadingPairs" | "TitlesOfParts"))
                    {
                        splices.remove(list);
                    }
                })?;
            }
            _ => {}
        }
    }
    Ok(())
}
