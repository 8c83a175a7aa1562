//! A device for `hayro` that draws nothing, and notes where glyphs, straight lines and pictures land.
//!
//! Positions are in points from the top left corner of the page as it is shown.

use hayro::hayro_interpret::font::{Glyph as FontGlyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
};
use hayro::hayro_syntax::object::Dict;
use hayro::kurbo::{Affine, BezPath, Line, PathSeg, Point, Rect, Shape, Vec2};

use crate::SymbolLookup;
use crate::invisible::is_pale;
use crate::layout::{Glyph, is_right_to_left};
use crate::strings::text_at;

/// `hayro` measures glyphs in thousandths of the font size.
const UNITS_PER_EM: f64 = 1000.0;
/// A filled shape that is no thicker than this is a line.
const THICKEST_RULE: f64 = 2.5;
const SHORTEST_RULE: f64 = 5.0;
/// A page with more lines than this is a drawing, and the rest say nothing about its tables.
const MOST_RULES: usize = 5000;
/// Further ones count as one, which bounds the time that a drawing takes.
const MOST_BACKGROUNDS: usize = 1000;
/// A picture on less of the page than this is a logo or an icon.
const SMALLEST_PICTURE: f64 = 0.03;

pub(crate) struct Canvas {
    pub area: Rect,
    symbols: SymbolLookup,
    /// For each open piece of marked content: the text that stands for it, and its first glyph.
    marks: Vec<Option<(String, usize)>>,
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    /// How many of them are not painted.
    pub invisible: usize,
    pub rules: Vec<Line>,
    /// The bounds of what is drawn in another colour than the paper's.
    pub backgrounds: Vec<Rect>,
    pub pictures: usize,
    /// The area of all pictures, as a share of the page's.
    pub picture_share: f64,
    /// Whether it has a picture or a shape that could mean something, unlike a background or a line.
    pub has_drawing: bool,
}

impl Canvas {
    pub fn new(area: Rect, symbols: SymbolLookup) -> Self {
        Self {
            area,
            symbols,
            marks: Vec::new(),
            glyphs: Vec::new(),
            invisible: 0,
            rules: Vec::new(),
            backgrounds: Vec::new(),
            pictures: 0,
            picture_share: 0.0,
            has_drawing: false,
        }
    }

    /// Adds the characters of one glyph, such as a ligature, which share its width.
    fn push_text(&mut self, text: &str, whole: Glyph) {
        let mut characters = Vec::from_iter(text.chars());
        // Glyphs stand from left to right, and `layout` turns right-to-left words around as a whole.
        if characters.iter().copied().any(is_right_to_left) {
            characters.reverse();
        }
        let width = whole.width / characters.len() as f64;
        for (index, character) in characters.into_iter().enumerate() {
            let origin = whole.origin + whole.direction * width * index as f64;
            self.push(Glyph { character, origin, width, ..whole });
        }
    }

    fn push(&mut self, mut glyph: Glyph) {
        glyph.character = match glyph.character {
            '\u{200b}' | '\u{feff}' => return,
            '\u{ad}' => '-',
            space if space.is_whitespace() => ' ',
            control if control.is_control() => char::REPLACEMENT_CHARACTER,
            other => other,
        };
        self.glyphs.push(glyph);
    }

    fn character_of(&self, glyph: &FontGlyph, character: char) -> char {
        let ('\u{f020}'..='\u{f0ff}', FontGlyph::Outline(outline)) = (character, glyph) else {
            return character;
        };
        let font = outline.font_data().and_then(|font| font.postscript_name);
        font.and_then(|font| (self.symbols)(&font, character)).unwrap_or(character)
    }

    fn push_background(&mut self, bounds: Rect) {
        let is_full = self.backgrounds.len() >= MOST_BACKGROUNDS;
        match self.backgrounds.last_mut() {
            _ if bounds.width().min(bounds.height()) <= THICKEST_RULE => {}
            Some(last) if is_full => *last = last.union(bounds),
            _ => self.backgrounds.push(bounds),
        }
    }

    fn push_rule(&mut self, rule: Line) {
        if rule.length() >= SHORTEST_RULE && self.rules.len() < MOST_RULES {
            self.rules.push(rule);
        }
    }
}

fn advance(glyph: &FontGlyph) -> f64 {
    let advance = match glyph {
        FontGlyph::Outline(glyph) => glyph.advance_width(),
        FontGlyph::Type3(glyph) => glyph.advance_width(),
    };
    advance.map_or(UNITS_PER_EM / 2.0, f64::from)
}

/// Whether the font has this glyph, and it shows nothing.
fn is_blank(glyph: &FontGlyph) -> bool {
    matches!(glyph, FontGlyph::Outline(glyph) if glyph.glyph_id().to_u32() != 0 && glyph.outline().is_empty())
}

/// Where the horizontal axis of a glyph points, and how long its unit is.
fn x_axis(transform: Affine) -> Vec2 {
    let [x, y, ..] = transform.as_coeffs();
    Vec2::new(x, y)
}

impl<'a> Device<'a> for Canvas {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        let transform = props.transform * first.transform();
        let mut unit = x_axis(transform).length();
        let mut size = transform.determinant().abs() / unit * UNITS_PER_EM;
        if !size.is_normal() {
            return;
        }
        let mut direction = x_axis(transform) / unit;
        // Glyphs of a font that stands in for a missing one are stretched, each by its own factor.
        if run.glyphs().iter().any(|glyph| x_axis(glyph.transform()) != x_axis(first.transform())) {
            unit = size / UNITS_PER_EM;
        }
        // A Type 3 font may have any scale, so only the width of its glyphs tells its size.
        if matches!(**first, FontGlyph::Type3(_)) {
            let mean =
                run.glyphs().iter().map(|glyph| advance(glyph)).sum::<f64>() / run.glyphs().len() as f64;
            if mean > 0.0 && !(150.0..1500.0).contains(&mean) {
                size *= mean / (UNITS_PER_EM / 2.0);
            }
        }
        // A glyph's own axis points up, and the page's down.
        let is_mirrored = transform.determinant() > 0.0;
        let is_vertical = run.writing_mode() == WritingMode::Vertical;
        if is_vertical {
            direction = direction.turn_90();
        }
        let is_pale = matches!(mode, DrawMode::Invisible)
            || (matches!(mode, DrawMode::Fill(_)) && is_pale(&props.paint));
        let (visible_area, before) = (self.area.inflate(size, size), self.glyphs.len());
        for glyph in run.glyphs() {
            let origin = props.transform * (glyph.transform() * Point::ZERO);
            if !visible_area.contains(origin) {
                continue;
            }
            let width = if is_vertical { size } else { advance(glyph).abs() * unit };
            let placed = Glyph {
                character: char::REPLACEMENT_CHARACTER,
                origin,
                direction,
                width,
                size,
                is_mirrored,
                is_pale,
                rules_before: self.rules.len(),
            };
            match glyph.as_unicode() {
                Some(BfString::Char(one)) if one.is_control() && is_blank(glyph) => {
                    self.push(Glyph { character: ' ', ..placed })
                }
                Some(BfString::Char(one)) => {
                    self.push(Glyph { character: self.character_of(glyph, one), ..placed })
                }
                Some(BfString::String(text)) => self.push_text(&text, placed),
                None if is_blank(glyph) => self.push(Glyph { character: ' ', ..placed }),
                None => self.push(placed),
            }
        }
        if matches!(mode, DrawMode::Invisible) {
            self.invisible += self.glyphs.len() - before;
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        // A rectangle has five elements.
        self.has_drawing |= path.elements().len() > 6;
        let bounds = props.transform.transform_rect_bbox(path.control_box());
        if !is_pale(&props.paint) {
            match mode {
                DrawMode::Stroke(stroke) => {
                    // A bar behind a heading may be one broad line.
                    let reach = f64::from(stroke.line_width) * x_axis(props.transform).length() / 2.0;
                    if 2.0 * reach > THICKEST_RULE {
                        self.push_background(bounds.inflate(reach, reach));
                    }
                }
                _ => self.push_background(bounds),
            }
        }
        if self.rules.len() >= MOST_RULES {
            return;
        }
        if matches!(mode, DrawMode::Fill(_)) {
            let centre = bounds.center();
            if bounds.width() <= THICKEST_RULE {
                self.push_rule(Line::new((centre.x, bounds.y0), (centre.x, bounds.y1)));
            } else if bounds.height() <= THICKEST_RULE {
                self.push_rule(Line::new((bounds.x0, centre.y), (bounds.x1, centre.y)));
            }
            return;
        }
        for segment in path.segments() {
            if let PathSeg::Line(line) = segment {
                self.push_rule(props.transform * line);
            }
        }
    }

    fn draw_rect(&mut self, rect: &Rect, props: DrawProps<'a>, mode: &DrawMode) {
        self.draw_path(&rect.to_path(1.0), props, mode);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let bounds = props.transform.transform_rect_bbox(pixels);
        let share = bounds.intersect(self.area).area() / self.area.area();
        self.push_background(bounds);
        self.has_drawing = true;
        self.picture_share += share;
        self.pictures += usize::from(share >= SMALLEST_PICTURE);
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let text = properties.and_then(|properties| text_at(properties, "ActualText"));
        self.marks.push(text.map(|text| (text, self.glyphs.len())));
    }

    /// A file can say what some glyphs stand for, as it does for ligatures and emoji.
    fn end_marked_content(&mut self) {
        let Some((text, start)) = self.marks.pop().flatten() else { return };
        let (Some(&first), Some(&last)) = (self.glyphs.get(start), self.glyphs.last()) else { return };
        let span = last.origin - first.origin;
        let is_on_one_line = span.cross(first.direction).abs() < first.size / 2.0;
        if is_on_one_line && !text.is_empty() {
            self.glyphs.truncate(start);
            let width = (span.dot(first.direction) + last.width).max(first.width);
            self.push_text(&text, Glyph { width, ..first });
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn push_clip_rect(&mut self, _: &Rect) {}

    fn pop_clip(&mut self) {}

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}

    fn pop_transparency_group(&mut self) {}
}
