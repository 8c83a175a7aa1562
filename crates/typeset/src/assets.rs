//! What reading a file gathers besides its pages: pictures, the characters of each font, and what is left out.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ooxml::{Element, Package, Relationship};

use crate::Node;
use crate::fonts::Typeface;
use crate::model::{Align, Block, Color, Inline, Paragraph, Style};
use crate::values::color;

pub(crate) struct Assets<'a> {
    pub package: &'a Package<'a>,
    /// The theme's, by their names and by what they are used for.
    pub colors: HashMap<String, Color>,
    pub pictures: Vec<Vec<u8>>,
    picture_parts: Vec<String>,
    pub characters: BTreeMap<Typeface, BTreeSet<char>>,
    pub differences: BTreeSet<&'static str>,
}

impl<'a> Assets<'a> {
    pub fn new(package: &'a Package<'a>) -> Self {
        let (colors, pictures, picture_parts, characters, differences) = Default::default();
        Self { package, colors, pictures, picture_parts, characters, differences }
    }

    /// `map` says which colour of the theme is used for text, which for the background, and so on.
    pub fn use_theme(&mut self, theme: Option<Node>, map: Option<Node>) {
        let entry = |slot: Node| {
            let value = slot.first_element_child()?;
            Some((slot.name().to_owned(), color(value.attribute("lastClr").or(value.attribute("val"))?)?))
        };
        let slots = theme.and_then(|theme| theme.at(&["themeElements", "clrScheme"]));
        let own: HashMap<String, Color> = slots.iter().flat_map(Node::children).filter_map(entry).collect();
        let usual = [("tx1", "dk1"), ("tx2", "dk2"), ("bg1", "lt1"), ("bg2", "lt2")];
        let mapped = map.iter().flat_map(Node::attributes).map(|pair| (pair.name(), pair.value()));
        self.colors = own.clone();
        self.colors.extend(
            usual.into_iter().chain(mapped).filter_map(|(name, slot)| Some((name.into(), *own.get(slot)?))),
        );
    }

    pub fn uses(&mut self, style: &Style, text: &str) {
        let leaders = if text.contains('\t') { " ._-" } else { " " };
        self.characters
            .entry(style.typeface.clone())
            .or_default()
            .extend(text.chars().chain(leaders.chars()));
    }

    /// A paragraph in one style.
    pub fn line(&mut self, text: &str, style: &Style, align: Align) -> Block {
        self.uses(style, text);
        let content = vec![Inline::Text(text.into(), style.clone())];
        Block::Paragraph(Box::new(Paragraph { content, mark: style.clone(), align, ..Paragraph::default() }))
    }

    /// The index of the picture that `reference` is tied to.
    pub fn picture(&mut self, reference: Node, ties: &[Relationship]) -> Option<usize> {
        let part = &ties.iter().find(|tie| reference.relationship() == Some(&tie.id))?.target;
        if let Some(index) = self.picture_parts.iter().position(|known| known == part) {
            return Some(index);
        }
        let is_drawable =
            |file: &Vec<u8>| image::guess_format(file).is_ok_and(|format| format.reading_enabled());
        let Some(file) = self.package.read_bytes(part).ok().filter(is_drawable) else {
            self.differences.insert("linked pictures and those in formats such as EMF are left out");
            return None;
        };
        self.picture_parts.push(part.clone());
        self.pictures.push(file);
        Some(self.pictures.len() - 1)
    }
}

/// The family that a theme gives headings, or else other text.
pub(crate) fn theme_font<'a>(theme: Option<Node<'a>>, is_heading: bool) -> Option<&'a str> {
    let kind = if is_heading { "majorFont" } else { "minorFont" };
    theme?.at(&["themeElements", "fontScheme", kind, "latin"])?.attribute("typeface")
}

/// The character that a bullet in this font stands for.
pub(crate) fn bullet(family: &str, sign: char) -> char {
    let is_private = ('\u{e000}'..='\u{f8ff}').contains(&sign) || documents::symbols::is_symbol_font(family);
    documents::symbols::to_unicode(family, sign).unwrap_or(if is_private { '•' } else { sign })
}
