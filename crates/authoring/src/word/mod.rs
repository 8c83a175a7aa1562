//! What making and editing Word files have in common: the parts beside the body, and runs.

mod lists;
mod styles;

pub(crate) use lists::add_lists;
use ooxml::{DECLARATION, Element, Package, Splices, escape};
pub(crate) use styles::{DEFAULT_STYLES, StyleIds};

use crate::{Error, Node, relationship_type};

pub(crate) const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

/// The part of this `kind` that the body is tied to. If there is none, an empty one is added.
pub(crate) fn part(package: &mut Package, main: &str, kind: &str) -> Result<String, Error> {
    if let Some(part) = package.related(main, kind)? {
        return Ok(part);
    }
    let usual = format!("word/{kind}.xml");
    let name = if package.has(&usual) { package.unused_name(&format!("word/{kind}"), ".xml") } else { usual };
    let root = if kind == "footer" { "ftr" } else { kind };
    let content_type = format!("application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml");
    package.add(
        &name,
        &content_type,
        format!(r#"{DECLARATION}<w:{root} xmlns:w="{NAMESPACE}"></w:{root}>"#),
    )?;
    package.add_relationship(main, &relationship_type(kind), &name)?;
    Ok(name)
}

/// New elements are written with the prefix `w`. A part that another program wrote may use another.
pub(crate) fn declare_prefix(root: Node, splices: &mut Splices) {
    if root.namespace_of("w").is_none() {
        splices.set_attribute(
            root,
            "xmlns:w",
            root.namespace_of(root.prefix().trim_end_matches(':')).unwrap_or(NAMESPACE),
        );
    }
}

/// The content of a run that shows `text`.
pub(crate) fn run_content(text: &str, element: &str) -> String {
    let mut xml = String::new();
    for part in text.split_inclusive(['\t', '\n']) {
        let words = part.trim_end_matches(['\t', '\n']);
        if !words.is_empty() {
            xml += &format!(r#"<w:{element} xml:space="preserve">{}</w:{element}>"#, escape(words));
        }
        xml += match &part[words.len()..] {
            "\t" => "<w:tab/>",
            "\n" => "<w:br/>",
            _ => "",
        };
    }
    xml
}

/// One more than the highest number that any element in `root` has as this attribute.
pub(crate) fn next_number(root: Node, attribute: &str) -> u64 {
    let numbers = root.descendants().filter_map(|node| node.attribute(attribute)?.parse::<u32>().ok());
    numbers.max().map_or(1, |highest| u64::from(highest) + 1)
}

pub(crate) fn is_on(node: Node, path: &[&str]) -> bool {
    node.at(path).is_some_and(|flag| !matches!(flag.attribute("val"), Some("0" | "false" | "off")))
}
