//! Fitting content onto slides. The fonts are the reader's, so sizes are estimates that err on the large side.

use crate::compose::markdown::{Block, Role, Span, Table, plain};
use crate::deck::{Area, Layout};

const EMU_PER_POINT: f64 = 12_700.0;
/// The shares of the layout's type size that are tried before content goes on to a further slide.
const SCALES: [f64; 6] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5];
/// In points: the smallest type that can be read in a room, and that of content that takes several slides anyway.
const SMALLEST: f64 = 16.0;
const CONTINUED: f64 = 20.0;
/// The width of a character and the height of a line, as shares of the type size.
const CHARACTER: f64 = 0.53;
const LINE: f64 = 1.2;
pub(super) const GAP: f64 = 14.0 * EMU_PER_POINT;

pub(super) enum Content {
    /// Each paragraph with its number, if it is in a numbered list.
    Text(Vec<(Role, u64, Vec<Span>)>),
    /// With the widths of its columns and the heights of its rows.
    Table(Table, Vec<f64>, Vec<f64>),
}

#[derive(Default)]
pub(super) struct Slide {
    pub contents: Vec<(Area, Content)>,
    pub pictures: Vec<(Area, Span)>,
    pub scale: f64,
}

/// The type size in tables, in points.
pub(super) fn table_size(layout: &Layout, scale: f64) -> f64 {
    (layout.text_size * scale * 0.8).min(20.0)
}

/// At least one slide.
pub(super) fn slides(blocks: &[Block], layout: &Layout) -> Vec<Slide> {
    let mut pictures = Vec::new();
    let mut take_pictures =
        |spans: &mut Vec<Span>| pictures.extend(spans.extract_if(.., |span| span.picture.is_some()));
    let mut blocks = blocks.to_vec();
    for block in &mut blocks {
        match block {
            Block::Paragraph(_, spans) => take_pictures(spans),
            Block::Table(table) => table.rows.iter_mut().flatten().for_each(&mut take_pictures),
            _ => {}
        }
    }
    blocks.retain(|block| !matches!(block, Block::Paragraph(_, spans) if plain(spans).trim().is_empty()));

    // Pictures stand in a row, or in a column to the right of the text.
    let (whole, mut text) = (layout.body_area, layout.body_area);
    let count = pictures.len() as f64;
    let place = |index: f64| {
        if blocks.is_empty() {
            let step = (whole.width + GAP) / count;
            return Area { x: whole.x + index * step, width: step - GAP, ..whole };
        }
        let step = (whole.height + GAP) / count;
        Area {
            x: whole.x + whole.width / 2.0 + GAP,
            y: whole.y + index * step,
            width: whole.width / 2.0 - GAP,
            height: step - GAP,
        }
    };
    if !pictures.is_empty() {
        text.width /= 2.0;
    }
    let scales = SCALES.into_iter().filter(|scale| *scale == 1.0 || layout.text_size * scale >= SMALLEST);
    let fitting = scales.map(|scale| pack(&blocks, layout, text, scale)).find(|slides| slides.len() == 1);
    let mut slides =
        fitting.unwrap_or_else(|| pack(&blocks, layout, text, (CONTINUED / layout.text_size).min(1.0)));
    slides[0].pictures = (0..).map(f64::from).map(place).zip(pictures).collect();
    slides
}

fn text_height(spans: &[Span], size: f64, width: f64) -> f64 {
    let per_line = (width / (size * CHARACTER * EMU_PER_POINT)).max(1.0);
    // Ideographs are as wide as they are high.
    let length =
        |line: &str| line.chars().map(|sign| if sign >= '\u{2e80}' { 2.0 } else { 1.0 }).sum::<f64>();
    let lines: f64 = plain(spans).split('\n').map(|line| (length(line) / per_line).ceil().max(1.0)).sum();
    lines * size * LINE * EMU_PER_POINT
}

struct Packer {
    slides: Vec<Slide>,
    area: Area,
    scale: f64,
}

impl Packer {
    /// The last content of the slide that has room for `height` more, and where a new one would start.
    fn make_room(&mut self, height: f64) -> (&mut Vec<(Area, Content)>, Area) {
        let end = |slide: &Slide| slide.contents.last().map(|(area, _)| area.y + area.height);
        let is_full =
            |slide: &Slide| end(slide).is_some_and(|end| end + height > self.area.y + self.area.height);
        if self.slides.last().is_none_or(is_full) {
            self.slides.push(Slide { scale: self.scale, ..Slide::default() });
        }
        let last = self.slides.len() - 1;
        let y = end(&self.slides[last]).map_or(self.area.y, |end| end + GAP);
        (&mut self.slides[last].contents, Area { y, height, ..self.area })
    }
}

fn pack(blocks: &[Block], layout: &Layout, area: Area, scale: f64) -> Vec<Slide> {
    let mut packer = Packer { slides: Vec::new(), area, scale };
    packer.make_room(0.0);
    let mut counts = std::collections::HashMap::new();
    for block in blocks {
        match block {
            Block::Paragraph(role, spans) => {
                let (mut number, mut indent) = (0, 0.0);
                if let Role::Item(list) = role {
                    let count = counts.entry(list.id).or_insert(list.first_number.unwrap_or(0));
                    (number, *count, indent) =
                        (*count, *count + 1, (list.depth + 1) as f64 * 30.0 * EMU_PER_POINT);
                }
                let size = layout.text_size * scale * if *role == Role::Code { 0.8 } else { 1.0 };
                let height = text_height(spans, size, area.width - indent) + 10.0 * EMU_PER_POINT;
                let paragraph = (*role, number, spans.clone());
                let (contents, new) = packer.make_room(height);
                if let Some((area, Content::Text(paragraphs))) = contents.last_mut() {
                    area.height += height;
                    paragraphs.push(paragraph);
                } else {
                    contents.push((new, Content::Text(vec![paragraph])));
                }
            }
            Block::Table(table) => pack_table(&mut packer, table, table_size(layout, scale)),
            _ => {}
        }
    }
    packer.slides
}

/// The head is repeated on each slide.
fn pack_table(packer: &mut Packer, table: &Table, size: f64) {
    let widths = table.column_widths(packer.area.width, size * CHARACTER * EMU_PER_POINT);
    let height_of = |row: &Vec<Vec<Span>>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| text_height(cell, size, width - GAP));
        cells.fold(0.0, f64::max) + size * 0.6 * EMU_PER_POINT
    };
    let (head, rows) = table.rows.split_at(usize::from(table.has_header && table.rows.len() > 1));
    let head_height: f64 = head.iter().map(height_of).sum();
    for (number, row) in rows.iter().enumerate() {
        let height = height_of(row);
        let (contents, new) = packer.make_room(height + if number == 0 { head_height + GAP } else { 0.0 });
        if number == 0 || contents.is_empty() {
            let start =
                Table { aligns: table.aligns.clone(), has_header: table.has_header, rows: head.to_vec() };
            let heights = head.iter().map(height_of).collect();
            contents
                .push((Area { height: head_height, ..new }, Content::Table(start, widths.clone(), heights)));
        }
        if let Some((area, Content::Table(part, _, heights))) = contents.last_mut() {
            area.height += height;
            part.rows.push(row.clone());
            heights.push(height);
        }
    }
}
