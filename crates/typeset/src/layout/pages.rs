//! Dealing strips out to pages, and giving each page its header, footer and footnotes.

use std::collections::VecDeque;

use super::blocks::offset;
use super::{Mark, SetFloat, Setter, Strip, moved};
use crate::fonts::Fonts;
use crate::model::{Block, ByPage, Document, Origin, Position, Section, Sides};

/// The room for the rule above footnotes.
const NOTE_GAP: f32 = 12.0;

pub(crate) struct Page {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

/// A page that is being filled.
struct Sheet<'d> {
    section: &'d Section,
    number: usize,
    is_first: bool,
    /// Where the text starts, how far it has come, and where it has to end.
    top: f32,
    y: f32,
    bottom: f32,
    behind: Vec<Mark>,
    body: Vec<Mark>,
    in_front: Vec<Mark>,
    footnotes: Vec<Strip>,
    /// The floats that text has to avoid.
    obstacles: Vec<Sides<f32>>,
}

struct Pager<'d, 'a, 'f> {
    document: &'d Document,
    setter: Setter<'a, 'f>,
    sheets: Vec<Sheet<'d>>,
}

pub(crate) fn paginate(document: &Document, fonts: &mut Fonts) -> Vec<Page> {
    let setter =
        Setter { fonts, tab_width: document.tab_width, tallest: f32::MAX, page_number: 1, page_count: 1 };
    let mut pager = Pager { document, setter, sheets: Vec::new() };
    for section in &document.sections {
        pager.section(section);
    }
    pager.setter.page_count = pager.sheets.len();
    std::mem::take(&mut pager.sheets).into_iter().map(|sheet| pager.finish(sheet)).collect()
}

impl<'d> Pager<'d, '_, '_> {
    fn section(&mut self, section: &'d Section) {
        let mut sheet =
            match self.sheets.pop_if(|last| section.is_continuous && last.section.width == section.width) {
                Some(last) => last,
                None => self.open(section, true),
            };
        self.setter.tallest = sheet.bottom - sheet.top;
        let mut waiting: VecDeque<Strip> = self.setter.blocks(&section.blocks, section.text_width()).into();
        let mut must_turn = false;
        while let Some(mut strip) = waiting.pop_front() {
            let is_blank = strip.height == 0.0 && strip.floats.is_empty();
            let is_fresh = sheet.y == sheet.top;
            let top = sheet.clear_of_floats(&strip, sheet.y + strip.gap);
            let (room, whole) = (sheet.bottom - top, sheet.bottom - sheet.top);
            // Only a tall row is cut, and only where a useful part of it fits.
            let may_cut = strip.row.is_some() && strip.height > whole / 4.0 && room > whole / 8.0;
            let needed = if may_cut { 0.0 } else { height_kept_together(&strip, &waiting, whole) };
            if !is_blank && (must_turn || (!is_fresh && (strip.starts_page || needed > room))) {
                self.sheets.push(sheet);
                sheet = self.open(section, false);
                for header in strip.row.iter().flat_map(|row| row.header.iter()) {
                    sheet.place(header.clone(), section, sheet.y);
                    sheet.top = sheet.y;
                }
                strip.gap = if must_turn || strip.starts_page { strip.gap } else { 0.0 };
                must_turn = false;
                waiting.push_front(strip);
                continue;
            }
            must_turn |= strip.ends_page;
            if strip.height > room
                && let Some(rest) = strip.cut_row(room)
            {
                waiting.push_front(rest);
                must_turn = true;
            }
            // Notes that the page has no room for go on as text.
            sheet.place(strip, section, top).into_iter().rev().for_each(|note| waiting.push_front(note));
        }
        self.sheets.push(sheet);
    }

    fn open(&mut self, section: &'d Section, is_first: bool) -> Sheet<'d> {
        let next = self.sheets.last().map_or(1, |last| last.number + 1);
        let number = section.first_number.filter(|_| is_first).unwrap_or(next);
        let [header, footer] = self.header_and_footer(section, number, is_first);
        let top = section.margins.top.max(section.header_distance + header.height).min(section.height * 0.6);
        let bottom = section.height - section.margins.bottom.max(section.footer_distance + footer.height);
        Sheet {
            section,
            number,
            is_first,
            top,
            y: top,
            bottom: bottom.max(top + section.height * 0.2),
            behind: Vec::new(),
            body: Vec::new(),
            in_front: Vec::new(),
            footnotes: Vec::new(),
            obstacles: Vec::new(),
        }
    }

    fn header_and_footer(&mut self, section: &Section, number: usize, is_first: bool) -> [Strip; 2] {
        self.setter.page_number = number;
        [&section.headers, &section.footers].map(|by_page: &ByPage| {
            let blocks: &[Block] = if is_first && section.has_title_page {
                &by_page.first
            } else if self.document.has_even_pages && number.is_multiple_of(2) {
                &by_page.even
            } else {
                &by_page.usual
            };
            Strip::stack(self.setter.blocks(blocks, section.text_width()))
        })
    }

    fn finish(&mut self, mut sheet: Sheet) -> Page {
        let section = sheet.section;
        let [mut header, footer] = self.header_and_footer(section, sheet.number, sheet.is_first);
        let (body, behind) = (std::mem::take(&mut sheet.body), std::mem::take(&mut sheet.behind));
        header.floats.iter_mut().for_each(|float| float.is_behind = true);
        sheet.place_at(header, section.header_distance);
        sheet.behind.extend(behind);
        sheet.body.extend(body);
        if !sheet.footnotes.is_empty() {
            let rule = Mark::filled(section.margins.left, sheet.bottom + NOTE_GAP / 2.0, 144.0, 0.5, [0; 3]);
            sheet.body.push(rule);
            let notes = Strip::stack(std::mem::take(&mut sheet.footnotes));
            sheet.place_at(notes, sheet.bottom + NOTE_GAP);
        }
        let footer_top = section.height - section.footer_distance - footer.height;
        sheet.place_at(footer, footer_top);
        Page {
            width: section.width,
            height: section.height,
            marks: [sheet.behind, sheet.body, sheet.in_front].concat(),
        }
    }
}

/// The room that `first` needs with the strips that it must stay with, unless that is much of a page.
fn height_kept_together(first: &Strip, following: &VecDeque<Strip>, page: f32) -> f32 {
    let with_notes = |strip: &Strip| {
        let notes: f32 = strip.footnotes.iter().map(|note| note.gap + note.height).sum();
        strip.height + if notes > 0.0 { notes + NOTE_GAP } else { 0.0 }
    };
    let (mut height, mut last) = (with_notes(first), first);
    for next in following {
        if !last.keep_with_next || last.ends_page {
            break;
        }
        let is_cut_later = next.row.is_some() && next.height > page / 4.0;
        height += next.gap + if is_cut_later { page / 7.0 } else { with_notes(next) };
        if height > page * 0.9 {
            return with_notes(first);
        }
        last = next;
    }
    height
}

impl Sheet<'_> {
    /// The first place from `top` down where the strip runs into no float. Text does not flow around floats.
    fn clear_of_floats(&self, strip: &Strip, mut top: f32) -> f32 {
        let own =
            strip.floats.iter().filter(|float| float.pushes_text).map(|float| area(float, self.section, top));
        let mut obstacles: Vec<Sides<f32>> = own.chain(self.obstacles.iter().copied()).collect();
        obstacles.sort_by(|a, b| a.top.total_cmp(&b.top));
        let (left, right) = (self.section.margins.left + strip.left, self.section.margins.left + strip.right);
        for area in obstacles {
            if left < right
                && left < area.right
                && right > area.left
                && top < area.bottom
                && top + strip.height > area.top
            {
                top = area.bottom + 4.0;
            }
        }
        top
    }

    fn place_at(&mut self, strip: Strip, top: f32) {
        self.y = top;
        self.place(strip, self.section, top);
    }

    /// Puts a strip on the page, and returns the lines of its footnotes that do not fit.
    fn place(&mut self, strip: Strip, section: &Section, top: f32) -> Vec<Strip> {
        // A strip that gave way to its own float does not take that along.
        let anchor = self.y + strip.gap;
        let mut strip = strip.drawn();
        strip.floats.sort_by_key(|float| float.order);
        for float in strip.floats {
            let area = area(&float, section, anchor);
            if float.pushes_text {
                self.obstacles.push(area);
            }
            let layer = if float.is_behind { &mut self.behind } else { &mut self.in_front };
            layer.extend(moved(float.marks, area.left, area.top));
        }
        self.body.extend(moved(strip.marks, section.margins.left, top));
        self.y = top + strip.height;
        let mut left_over = Vec::new();
        for note in strip.footnotes {
            let height = note.gap + note.height + if self.footnotes.is_empty() { NOTE_GAP } else { 0.0 };
            if left_over.is_empty() && self.bottom - height >= self.y - 0.1 {
                self.bottom -= height;
                self.footnotes.push(note);
            } else {
                left_over.push(note);
            }
        }
        left_over
    }
}

/// Where on the page a float lies whose strip starts at `top`.
fn area(float: &SetFloat, section: &Section, top: f32) -> Sides<f32> {
    let start = |position: Position, size: f32, page: f32, (near, far): (f32, f32), text: (f32, f32)| {
        let (from, to) = match position.origin {
            Origin::Page => (0.0, page),
            Origin::Margin => (near, page - far),
            Origin::FarMargin => (page - far, page),
            Origin::Text | Origin::Cell => text,
        };
        from + offset(position.align, to - from - size) + position.offset
    };
    let (margins, top) = (section.margins, top + float.anchor.1);
    let column = (margins.left + float.anchor.0, section.width - margins.right);
    let left = start(float.x, float.width, section.width, (margins.left, margins.right), column);
    let top = start(float.y, float.height, section.height, (margins.top, margins.bottom), (top, top));
    Sides { left, top, right: left + float.width, bottom: top + float.height }
}
