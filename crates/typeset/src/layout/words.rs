//! A paragraph's content as words: what lies between two places where a line may break.

use std::ops::Range;

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{Kind, Mark, Setter, Strip, Text};
use crate::model::{Inline, Paragraph, Style};

/// Stands for a drawing in a paragraph's text.
const OBJECT: char = '\u{fffc}';
const PAGE_BREAK: char = '\u{c}';
/// Stands for a footnote's text. It has no width, and no line breaks before it.
const WORD_JOINER: char = '\u{2060}';

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Ink,
    Space,
    Tab,
    LineBreak,
    PageBreak,
}

/// A part of a word that has one style, face and direction.
pub(super) struct Piece<'p> {
    pub role: Role,
    pub style: &'p Style,
    pub level: Level,
    pub width: f32,
    pub ascent: f32,
    pub descent: f32,
    /// What it draws, from the start of its baseline.
    pub content: Strip,
    pub text: String,
}

impl Setter<'_, '_> {
    pub(super) fn words<'p>(&mut self, paragraph: &'p Paragraph, width: f32) -> Vec<Vec<Piece<'p>>> {
        let (mut text, mut ends) = (String::new(), Vec::new());
        for inline in &paragraph.content {
            match inline {
                Inline::Text(own, _) => text += own,
                Inline::PageBreak => text.push(PAGE_BREAK),
                Inline::PageNumber(_) => text += &self.page_number.to_string(),
                Inline::PageCount(_) => text += &self.page_count.to_string(),
                Inline::Drawing(_) => text.push(OBJECT),
                Inline::Footnote(_) => text.push(WORD_JOINER),
            }
            ends.push(text.len());
        }
        let base = if paragraph.is_right_to_left { Level::rtl() } else { Level::ltr() };
        let levels = ParagraphBidiInfo::new(&text, Some(base)).levels;
        let (mut words, mut start) = (Vec::new(), 0);
        for (end, _) in unicode_linebreak::linebreaks(&text) {
            // A soft hyphen is no place to break, as no hyphen would be drawn.
            if text[..end].ends_with('\u{ad}') && end < text.len() {
                continue;
            }
            let mut parts: Vec<(Range<usize>, usize, Role, usize)> = Vec::new();
            for (offset, character) in text[start..end].char_indices() {
                let (at, role) = (start + offset, role_of(character));
                let inline = ends.partition_point(|end| *end <= at);
                let same = parts.last().filter(|last| last.1 == inline && last.2 == role);
                let same = same.filter(|last| levels[last.0.start] == levels[at]).map(|last| last.3);
                let typeface = &style_of(paragraph, inline).typeface;
                let face = if matches!(paragraph.content[inline], Inline::Drawing(_)) {
                    self.fonts.main_face(typeface)
                } else {
                    self.fonts.face_for(typeface, character, same)
                };
                let next = at + character.len_utf8();
                match parts.last_mut() {
                    Some(last) if same == Some(face) && matches!(role, Role::Ink | Role::Space) => {
                        last.0.end = next
                    }
                    _ => parts.push((at..next, inline, role, face)),
                }
            }
            let mut word = Vec::new();
            for (range, inline, role, face) in parts {
                let shown = if matches!(role, Role::Ink | Role::Space) { &text[range.clone()] } else { "" };
                let mut piece = self.piece(shown, style_of(paragraph, inline), face, levels[range.start]);
                piece.role = role;
                self.attach(&mut piece, &paragraph.content[inline], width);
                word.push(piece);
            }
            words.push(word);
            start = end;
        }
        words
    }

    pub(super) fn piece<'p>(&mut self, text: &str, style: &'p Style, face: usize, level: Level) -> Piece<'p> {
        let shaped = self.fonts.shape(face, text, level.is_rtl());
        let face = &self.fonts.faces[face];
        let width = shaped.width * style.size + style.letter_spacing * shaped.glyphs.len() as f32;
        let mut content = Strip::default();
        if !shaped.glyphs.is_empty() {
            let text = Text {
                shaped,
                size: style.size,
                color: style.color,
                letter_spacing: style.letter_spacing,
                fakes_bold: style.typeface.bold && !face.bold,
                fakes_italic: style.typeface.italic && !face.italic,
            };
            content.marks.push(Mark { x: 0.0, y: -style.rise, kind: Kind::Text(text) });
        }
        let (ascent, descent) = (face.ascent * style.size, face.descent * style.size);
        Piece { role: Role::Ink, style, level, width, ascent, descent, content, text: text.into() }
    }

    /// Gives the piece that stands for a drawing or a footnote its content.
    fn attach(&mut self, piece: &mut Piece, inline: &Inline, width: f32) {
        match inline {
            Inline::Drawing(drawing) => {
                let drawing = self.drawing(drawing, (self.tallest / drawing.height).min(1.0));
                (piece.width, piece.ascent, piece.descent) = (drawing.right, drawing.height, 0.0);
                (piece.content, piece.text) = (Strip::default(), String::new());
                piece.content.absorb(drawing, 0.0, -piece.ascent);
            }
            Inline::Footnote(blocks) => piece.content.footnotes = self.blocks(blocks, width),
            _ => {}
        }
    }

    /// A word that is wider than its line, as pieces of one letter each.
    pub(super) fn letters<'p>(&mut self, word: Vec<Piece<'p>>) -> Vec<Piece<'p>> {
        let mut letters = Vec::new();
        for piece in word {
            match piece.content.marks.first().map(|mark| &mark.kind) {
                Some(Kind::Text(text)) if piece.role == Role::Ink && !piece.text.is_empty() => {
                    let mut clusters: Vec<&str> =
                        text.shaped.glyphs.iter().map(|glyph| glyph.text.as_str()).collect();
                    if piece.level.is_rtl() {
                        clusters.reverse();
                    }
                    for cluster in clusters {
                        letters.push(self.piece(cluster, piece.style, text.shaped.face, piece.level));
                    }
                }
                _ => letters.push(piece),
            }
        }
        letters
    }
}

fn role_of(character: char) -> Role {
    match character {
        ' ' => Role::Space,
        '\t' => Role::Tab,
        '\n' | '\u{2028}' => Role::LineBreak,
        PAGE_BREAK => Role::PageBreak,
        _ => Role::Ink,
    }
}

fn style_of(paragraph: &Paragraph, inline: usize) -> &Style {
    match &paragraph.content[inline] {
        Inline::Text(_, style) | Inline::PageNumber(style) | Inline::PageCount(style) => style,
        _ => &paragraph.mark,
    }
}
