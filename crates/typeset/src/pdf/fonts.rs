//! Fonts in a PDF: the glyphs that are used, and the text that each stands for.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::{Writer, deflate};
use crate::fonts::{Face, Glyph, Source, Standard};

pub(super) struct UsedFont<'a> {
    face: &'a Face<'a>,
    subset: GlyphRemapper,
    /// The width and the text of each code.
    codes: BTreeMap<u16, (f32, String)>,
}

impl<'a> UsedFont<'a> {
    pub fn new(face: &'a Face<'a>) -> Self {
        Self { face, subset: GlyphRemapper::new(), codes: BTreeMap::new() }
    }

    /// The bytes that show a glyph, and whether a reader will take them for the glyph's text.
    pub fn code(&mut self, glyph: &Glyph) -> (Vec<u8>, bool) {
        let code = match self.face.source {
            Source::File { .. } => self.subset.remap(glyph.id),
            Source::Standard(Standard::Helvetica { .. }) => return (vec![glyph.id as u8], true),
            Source::Standard(_) => glyph.id,
        };
        let text = if glyph.text == "\u{a0}" { " " } else { &glyph.text };
        let (_, known) = self.codes.entry(code).or_insert_with(|| (glyph.width * 1000.0, text.into()));
        (code.to_be_bytes().into(), known == text && !text.is_empty())
    }

    pub fn write(self, out: &mut Writer) -> Result<Ref, String> {
        let (id, descendant, descriptor) = (out.id(), out.id(), out.id());
        let (name, encoding, ordering, supplement) = match self.face.source {
            Source::Standard(Standard::Helvetica { bold }) => {
                let name = Name(if bold { b"Helvetica-Bold" } else { b"Helvetica" });
                out.pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
                return Ok(id);
            }
            Source::Standard(Standard::Chinese) => ("STSong-Light".into(), "UniGB-UCS2-H", "GB1", 2),
            Source::Standard(Standard::Japanese) => ("HeiseiKakuGo-W5".into(), "UniJIS-UCS2-H", "Japan1", 2),
            Source::Standard(Standard::Korean) => ("HYGoThic-Medium".into(), "UniKS-UCS2-H", "Korea1", 1),
            Source::File { .. } => {
                (format!("{}+{}", self.subset_tag(), self.face.name), "Identity-H", "Identity", 0)
            }
        };
        let name = Name(name.as_bytes());
        let system = |ordering: &'static str, supplement| SystemInfo {
            registry: Str(b"Adobe"),
            ordering: Str(ordering.as_bytes()),
            supplement,
        };
        let file = self.embed(out)?;
        let is_true_type = file.is_some_and(|(_, is_true_type)| is_true_type);

        let mut texts = UnicodeCmap::new(Name(b"Text"), system("UCS", 0));
        for (code, (_, text)) in self.codes.iter().filter(|(_, (_, text))| !text.is_empty()) {
            texts.pair_with_multiple(*code, text.chars());
        }
        let texts = out.stream(&texts.finish());
        let mut font = out.pdf.type0_font(id);
        font.base_font(name)
            .encoding_predefined(Name(encoding.as_bytes()))
            .descendant_font(descendant)
            .to_unicode(texts);
        font.finish();

        let mut font = out.pdf.cid_font(descendant);
        font.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        font.base_font(name)
            .system_info(system(ordering, supplement))
            .font_descriptor(descriptor)
            .default_width(1000.0);
        if is_true_type {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        if file.is_some() {
            let width = |code: u16| self.codes.get(&code).map_or(0.0, |(width, _)| *width);
            font.widths().consecutive(0, (0..self.subset.num_gids()).map(width));
        }
        font.finish();

        let (ascent, descent) = (self.face.ascent * 1000.0, self.face.descent * -1000.0);
        let mut font = out.pdf.font_descriptor(descriptor);
        font.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-500.0, descent, 2000.0, ascent));
        font.italic_angle(if self.face.italic { -12.0 } else { 0.0 }).stem_v(if self.face.bold {
            150.0
        } else {
            80.0
        });
        font.ascent(ascent).descent(descent).cap_height(700.0);
        match file {
            Some((file, true)) => font.font_file2(file),
            Some((file, false)) => font.font_file3(file),
            None => &mut font,
        };
        Ok(id)
    }

    /// Writes the glyphs that are used, and says whether they are TrueType outlines.
    fn embed(&self, out: &mut Writer) -> Result<Option<(Ref, bool)>, String> {
        let Source::File { data, index, .. } = self.face.source else { return Ok(None) };
        let subset = subsetter::subset(data, index, &self.subset)
            .map_err(|error| format!("the font {} cannot be embedded: {error}", self.face.name))?;
        let (id, is_true_type, packed) = (out.id(), !subset.starts_with(b"OTTO"), deflate(&subset));
        let mut stream = out.pdf.stream(id, &packed);
        stream.filter(Filter::FlateDecode);
        if is_true_type {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        } else {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        Ok(Some((id, is_true_type)))
    }

    /// Six capitals that tell this subset from others of its font, which matters when PDFs are merged.
    fn subset_tag(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.subset.remapped_gids().for_each(|glyph| glyph.hash(&mut hasher));
        Hasher::finish(&hasher).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
    }
}
