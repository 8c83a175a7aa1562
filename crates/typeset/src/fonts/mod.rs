//! Fonts: which ones a document needs, and text as their glyphs.

mod installed;
mod standard;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
pub use installed::{FontChoice, choose_fonts};
use serde::{Deserialize, Serialize};
use skrifa::MetadataProvider;
use skrifa::prelude::{LocationRef, Size};
pub(crate) use standard::Standard;

/// A font as a document names it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Typeface {
    pub family: String,
    pub bold: bool,
    pub italic: bool,
}

/// The characters that a document uses of each of its fonts.
#[derive(Serialize, Deserialize)]
pub struct FontNeeds(Vec<(Typeface, String)>);

impl FontNeeds {
    pub(crate) fn new(used: BTreeMap<Typeface, BTreeSet<char>>) -> Self {
        let visible =
            |characters: BTreeSet<char>| characters.into_iter().filter(|c| !is_invisible(*c)).collect();
        Self(used.into_iter().map(|(typeface, characters)| (typeface, visible(characters))).collect())
    }
}

/// Characters that steer the layout, and need no glyph.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

pub(crate) enum Source<'a> {
    File { data: &'a [u8], index: u32, font: harfrust::Font },
    Standard(Standard),
}

pub(crate) struct Face<'a> {
    pub name: String,
    pub source: Source<'a>,
    pub bold: bool,
    pub italic: bool,
    /// As shares of the font's size. The ascent includes the gap between lines.
    pub ascent: f32,
    pub descent: f32,
}

impl Face<'_> {
    fn standard(font: Standard) -> Self {
        let bold = font == Standard::Helvetica { bold: true };
        Self {
            name: String::new(),
            source: Source::Standard(font),
            bold,
            italic: false,
            ascent: 0.94,
            descent: 0.21,
        }
    }

    fn has(&self, character: char) -> bool {
        match &self.source {
            Source::File { font, .. } => {
                font.charmap().map_unicode(character).is_some_and(|id| id.to_u32() != 0)
            }
            Source::Standard(font) => font.code(character).is_some(),
        }
    }
}

/// Lengths are shares of the font's size.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub id: u16,
    /// The width that the font gives it, and how far the pen moves after kerning.
    pub width: f32,
    pub advance: f32,
    pub offset: (f32, f32),
    /// What it stands for. Of several glyphs for the same characters, only the first has them.
    pub text: String,
}

/// Text in one face and direction, as glyphs from left to right.
pub(crate) struct Shaped {
    pub face: usize,
    pub text: String,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

pub(crate) struct Fonts<'a> {
    pub faces: Vec<Face<'a>>,
    chains: HashMap<Typeface, Vec<usize>>,
    plans: HashMap<(usize, Option<Script>, bool), ShapePlan>,
    words: HashMap<(usize, bool, String), Rc<Shaped>>,
    /// The characters that no font has.
    pub missing: BTreeSet<char>,
}

impl<'a> Fonts<'a> {
    pub fn new(needs: &FontNeeds, choice: &FontChoice, files: &[&'a [u8]]) -> Option<Self> {
        let mut faces = Vec::new();
        for (face, data) in choice.faces.iter().zip(files) {
            let tables = skrifa::FontRef::from_index(data, face.index).ok()?;
            let metrics = tables.metrics(Size::new(1.0), LocationRef::default());
            let font = harfrust::Font::new(data.to_vec(), face.index)?;
            faces.push(Face {
                name: face.name.clone(),
                source: Source::File { data, index: face.index, font },
                bold: face.bold,
                italic: face.italic,
                ascent: metrics.ascent + metrics.leading,
                descent: -metrics.descent,
            });
        }
        let standard = faces.len();
        let characters: String = needs.0.iter().map(|(_, characters)| characters.as_str()).collect();
        let helvetica = [false, true].map(|bold| Standard::Helvetica { bold });
        faces.extend(helvetica.into_iter().chain([Standard::east_asian(&characters)]).map(Face::standard));
        let mut chains: HashMap<_, _> = choice.chains.iter().cloned().collect();
        for (typeface, chain) in &mut chains {
            chain.extend([standard + usize::from(typeface.bold), standard + 2]);
        }
        Some(Self { faces, chains, plans: HashMap::new(), words: HashMap::new(), missing: BTreeSet::new() })
    }

    /// Whether any text is set in a font that only some readers of PDFs have.
    pub fn relies_on_reader(&self) -> bool {
        self.words.values().any(|word| word.face + 1 == self.faces.len() && !word.glyphs.is_empty())
    }

    /// The face whose measures are those of `typeface`.
    pub fn main_face(&self, typeface: &Typeface) -> usize {
        self.chains.get(typeface).map_or(0, |chain| chain[0])
    }

    /// The face to draw `character` in. Within a word that is the face `before` it if possible, as an accent
    /// must come from its letter's font.
    pub fn face_for(&mut self, typeface: &Typeface, character: char, before: Option<usize>) -> usize {
        if is_invisible(character) {
            return before.unwrap_or_else(|| self.main_face(typeface));
        }
        let chain = self.chains.get(typeface).into_iter().flatten().copied();
        let mut faces = before.filter(|_| !character.is_ascii()).into_iter().chain(chain);
        let found = faces.find(|face| self.faces[*face].has(character));
        if found.is_none() && !character.is_whitespace() {
            self.missing.insert(character);
        }
        found.unwrap_or_else(|| self.main_face(typeface))
    }

    pub fn shape(&mut self, face: usize, text: &str, is_right_to_left: bool) -> Rc<Shaped> {
        let key = (face, is_right_to_left, text.to_owned());
        if let Some(shaped) = self.words.get(&key) {
            return shaped.clone();
        }
        let glyphs: Vec<Glyph> = match &self.faces[face].source {
            Source::File { font, .. } => {
                let mut buffer = Buffer::new();
                buffer.push_str(text);
                let direction =
                    if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
                buffer.set_direction(direction);
                buffer.guess_segment_properties();
                let script = buffer.script();
                // Word joins no "fi" either.
                let plan = || {
                    ShapePlan::new(font, direction, script, None, &[Feature::new(Tag::new(b"liga"), 0, ..)])
                };
                let plan = self.plans.entry((face, script, is_right_to_left)).or_insert_with(plan);
                shape_with(font, plan, buffer, text)
            }
            Source::Standard(font) => {
                let glyph =
                    |character: char| {
                        let (id, width) = font
                            .code(character)
                            .or(font.code(if character.is_whitespace() { ' ' } else { '?' }))?;
                        let width = f32::from(width) / 1000.0;
                        Some(Glyph { id, width, advance: width, offset: (0.0, 0.0), text: character.into() })
                    };
                text.chars().filter(|c| !is_invisible(*c)).filter_map(glyph).collect()
            }
        };
        let width = glyphs.iter().map(|glyph| glyph.advance).sum();
        self.words.entry(key).or_insert(Rc::new(Shaped { face, text: text.into(), glyphs, width })).clone()
    }
}

fn shape_with(font: &harfrust::Font, plan: &ShapePlan, mut buffer: Buffer, text: &str) -> Vec<Glyph> {
    let shaper = ShaperFont::new(font);
    buffer.set_flags(harfrust::BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(Some(plan)))
        .expect("the plan is made for this text");
    let share = |units: i32| units as f32 / f32::from(font.units_per_em());
    let mut starts: Vec<usize> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
    starts.push(text.len());
    starts.sort_unstable();
    let mut last_start = None;
    let glyph = |(info, position): (&harfrust::GlyphInfo, &harfrust::GlyphPosition)| {
        let start = info.cluster as usize;
        let end = starts[starts.partition_point(|other| *other <= start)];
        Glyph {
            id: info.glyph_id as u16,
            width: share(shaper.glyph_h_advance(info.glyph_id.into())),
            advance: share(position.x_advance),
            offset: (share(position.x_offset), share(position.y_offset)),
            text: if last_start.replace(start) == Some(start) {
                String::new()
            } else {
                text[start..end].into()
            },
        }
    };
    buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(glyph).collect()
}
