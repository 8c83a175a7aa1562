//! Styles by their names. A document's own come first, and one that it lacks is added.

use std::collections::HashMap;

use ooxml::{Element, Package, escape, parse};

use super::{declare_prefix, part};
use crate::Error;

/// With `LANGUAGE` to fill in.
pub(crate) const DEFAULT_STYLES: &str = include_str!("../../parts/styles.xml");

pub(crate) struct StyleIds {
    /// Built-in styles have English names in the file, whatever the language of Word. Their ids differ.
    by_name: HashMap<String, String>,
    added: String,
}

impl StyleIds {
    pub fn read(package: &Package, main: &str) -> Result<Self, Error> {
        let mut by_name = HashMap::new();
        if let Some(part) = package.related(main, "styles")? {
            for style in parse(&package.read(&part)?)?.root_element().children() {
                if let (Some(name), Some(id)) = (style.value(&["name"]), style.attribute("styleId")) {
                    by_name.insert(name.to_lowercase(), escape(id).into_owned());
                }
            }
        }
        Ok(Self { by_name, added: String::new() })
    }

    /// The id of one of the default styles, ready for an attribute. `name` is in lower case.
    pub fn id(&mut self, name: &str) -> String {
        if let Some(id) = self.by_name.get(name) {
            return id.clone();
        }
        let defaults = parse(DEFAULT_STYLES).expect("the default styles are well-formed");
        let is_wanted =
            |style: &crate::Node| style.value(&["name"]).is_some_and(|own| own.eq_ignore_ascii_case(name));
        let style = defaults.root_element().children().find(is_wanted).expect("it is a default style");
        let usual = style.attribute("styleId").unwrap_or_default();
        let mut id = usual.to_owned();
        while self.by_name.values().any(|taken| *taken == id) {
            id.push('0');
        }
        let normal = self.by_name.get("normal").map_or("Normal", String::as_str);
        self.added += &style
            .source()
            .replace(&format!(r#"styleId="{usual}""#), &format!(r#"styleId="{id}""#))
            .replace(r#"w:val="Normal""#, &format!(r#"w:val="{normal}""#));
        self.by_name.insert(name.into(), id.clone());
        id
    }

    /// Adds the styles that were asked for and missing.
    pub fn save(self, package: &mut Package, main: &str) -> Result<(), Error> {
        if !self.added.is_empty() {
            let styles = part(package, main, "styles")?;
            package.edit(&styles, |root, splices| {
                declare_prefix(root, splices);
                splices.append(root, self.added);
            })?;
        }
        Ok(())
    }
}
