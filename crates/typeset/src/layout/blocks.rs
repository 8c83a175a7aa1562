//! Paragraphs, tables and drawings as strips.

use super::{Kind, Mark, SetFloat, Setter, Strip};
use crate::model::{Align, Block, Border, Drawing, Float, Inline, Paragraph, Sides};

/// In points: wider than any page.
const WIDEST_LINE: f32 = 10_000.0;

impl Setter<'_, '_> {
    pub(super) fn blocks(&mut self, blocks: &[Block], width: f32) -> Vec<Strip> {
        let (mut strips, mut floats, mut space_after) = (Vec::new(), Vec::new(), 0.0_f32);
        let paragraph_at = |index: usize| match blocks.get(index) {
            Some(Block::Paragraph(paragraph)) => Some(&**paragraph),
            _ => None,
        };
        for (index, block) in blocks.iter().enumerate() {
            let (mut own, before, after) = match block {
                Block::Float(float) => {
                    floats.push(self.float(float));
                    continue;
                }
                Block::Table(table) => (self.table(table, width), 0.0, 0.0),
                Block::Paragraph(paragraph) => {
                    let (above, below) = (paragraph_at(index.wrapping_sub(1)), paragraph_at(index + 1));
                    let space = |space: f32, other: Option<&Paragraph>| {
                        let is_alike = other.is_some_and(|other| other.style_name == paragraph.style_name);
                        if paragraph.is_tight && is_alike { 0.0 } else { space }
                    };
                    let lines = self.paragraph(paragraph, above, below, width);
                    (lines, space(paragraph.space_before, above), space(paragraph.space_after, below))
                }
            };
            if let Some(first) = own.first_mut() {
                first.gap = space_after.max(before);
                first.floats.append(&mut floats);
            }
            strips.append(&mut own);
            space_after = after;
        }
        if space_after > 0.0 || !floats.is_empty() {
            strips.push(Strip { gap: space_after, floats, ..Strip::default() });
        }
        strips
    }

    fn paragraph(
        &mut self,
        paragraph: &Paragraph,
        above: Option<&Paragraph>,
        below: Option<&Paragraph>,
        width: f32,
    ) -> Vec<Strip> {
        // Neighbours with the same borders share one box.
        let own = paragraph.borders;
        let shares_box = |other: Option<&Paragraph>| {
            other.is_some_and(|other| other.borders.top == own.top && other.borders.bottom == own.bottom)
        };
        let room = |border: Option<Border>| border.map_or(0.0, |border| border.space + border.width / 2.0);
        let (start, end) = (paragraph.start_indent + paragraph.first_indent.min(0.0), paragraph.end_indent);
        let (left, right) = if paragraph.is_right_to_left { (end, start) } else { (start, end) };
        let (left, right) = (left - room(own.left), width - right + room(own.right));

        let lines = self.lines(paragraph, width);
        let count = lines.len();
        let mut strips = Vec::new();
        for (number, line) in (1..).zip(lines) {
            let top = own.top.filter(|_| number == 1 && !shares_box(above));
            let bottom = own.bottom.filter(|_| number == count && !shares_box(below));
            let height = room(top) + line.height + room(bottom);
            let mut strip = Strip {
                height,
                left: line.left,
                right: line.right,
                // Neither the first nor the last line stands alone on a page.
                keep_with_next: paragraph.keep_with_next
                    || (number < count && (number == 1 || number + 1 == count)),
                starts_page: paragraph.starts_page && number == 1,
                ends_page: line.ends_page,
                ..Strip::default()
            };
            let continued = above.filter(|other| {
                number == 1
                    && !paragraph.is_tight
                    && shares_box(above)
                    && other.fill == paragraph.fill
                    && other.borders.left == own.left
            });
            let gap = continued.map_or(0.0, |other| other.space_after.max(paragraph.space_before));
            if let Some(fill) = paragraph.fill {
                strip.marks.push(Mark::filled(left, -gap, right - left, gap + height + 0.2, fill));
            }
            strip.marks.extend(Mark::borders(
                left,
                -gap,
                right - left,
                gap + height,
                Sides { top, bottom, ..own },
            ));
            strip.absorb(line, 0.0, room(top));
            strips.push(strip);
        }
        if let Some(level) = paragraph.heading_level {
            let texts = paragraph.content.iter().filter_map(|inline| match inline {
                Inline::Text(text, _) => Some(text.replace(['\t', '\n'], " ")),
                _ => None,
            });
            strips[0].marks.push(Mark {
                x: 0.0,
                y: 0.0,
                kind: Kind::Bookmark { level, title: texts.collect() },
            });
        }
        strips
    }

    fn float(&mut self, float: &Float) -> SetFloat {
        let drawing = self.drawing(&float.drawing, 1.0);
        SetFloat {
            marks: drawing.marks,
            width: drawing.right,
            height: drawing.height,
            x: float.x,
            y: float.y,
            anchor: (0.0, 0.0),
            order: float.order,
            is_behind: float.is_behind,
            pushes_text: float.pushes_text,
        }
    }

    /// A drawing grows with its text, so that none is cut off.
    pub(super) fn drawing(&mut self, drawing: &Drawing, scale: f32) -> Strip {
        let mut strip =
            Strip { right: drawing.width * scale, height: drawing.height * scale, ..Strip::default() };
        for shape in &drawing.shapes {
            let [x, y, width, height] =
                [shape.x, shape.y, shape.width, shape.height].map(|length| length * scale);
            if shape.fill.is_some() || shape.border.is_some() {
                let kind = Kind::Shape {
                    outline: shape.outline.clone(),
                    width,
                    height,
                    fill: shape.fill,
                    border: shape.border,
                };
                strip.marks.push(Mark { x, y, kind });
            }
            if let Some(picture) = shape.picture {
                strip.marks.push(Mark { x, y, kind: Kind::Picture { picture, width, height } });
            }
            let padding = shape.padding;
            let mut room = width - padding.left - padding.right;
            if shape.is_unwrapped {
                let lines = self.blocks(&shape.blocks, WIDEST_LINE);
                room = lines.iter().map(|line| line.right - line.left + 1.0).fold(room, f32::max);
            }
            let lines = self.blocks(&shape.blocks, room).into_iter();
            let text = Strip::stack(lines.take(shape.most_lines.unwrap_or(usize::MAX)));
            let top =
                y + padding.top + offset(shape.vertical, height - padding.top - padding.bottom - text.height);
            if !shape.blocks.is_empty() {
                strip.height = strip.height.max(top + text.height);
            }
            strip.absorb(text, x + padding.left, top);
        }
        for float in std::mem::take(&mut strip.floats) {
            let (x, y) = (float.anchor.0 + float.x.offset, float.anchor.1 + float.y.offset);
            strip.marks.extend(super::moved(float.marks, x, y));
        }
        strip
    }
}

/// Where something starts that has `spare` room to be aligned in.
pub(super) fn offset(align: Align, spare: f32) -> f32 {
    match align {
        Align::Center => spare.max(0.0) / 2.0,
        Align::End => spare.max(0.0),
        _ => 0.0,
    }
}
