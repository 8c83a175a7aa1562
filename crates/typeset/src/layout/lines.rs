//! Breaking a paragraph into lines, each filled as far as it goes, as Word does.

use std::collections::VecDeque;

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::words::{Piece, Role};
use super::{Kind, Mark, Setter, Strip};
use crate::model::{Align, LineHeight, Paragraph, TabStop};

/// Rounding must not push a word that just fits to the next line.
const SLACK: f32 = 0.05;

impl Setter<'_, '_> {
    pub(super) fn lines(&mut self, paragraph: &Paragraph, width: f32) -> Vec<Strip> {
        let mut words: VecDeque<Vec<Piece>> = self.words(paragraph, width).into();
        let mut lines = Vec::new();
        loop {
            let start = paragraph.start_indent + if lines.is_empty() { paragraph.first_indent } else { 0.0 };
            let line = self.fill(&mut words, paragraph, start, width - paragraph.end_indent);
            let last = line.last().map(|piece| piece.role);
            let is_full = !words.is_empty() && !matches!(last, Some(Role::LineBreak | Role::PageBreak));
            let strip = self.draw(line, paragraph, start, width, is_full);
            lines.push(Strip { ends_page: last == Some(Role::PageBreak), ..strip });
            if words.is_empty() && last != Some(Role::LineBreak) {
                return lines;
            }
        }
    }

    /// Takes the words that fit between `start` and `end`, and gives their tabs a width.
    fn fill<'p>(
        &mut self,
        words: &mut VecDeque<Vec<Piece<'p>>>,
        paragraph: &Paragraph,
        start: f32,
        mut end: f32,
    ) -> Vec<Piece<'p>> {
        let (mut line, mut x) = (Vec::<Piece>::new(), start);
        while let Some(mut word) = words.pop_front() {
            let ink: f32 = word.iter().filter(|piece| piece.role == Role::Ink).map(|piece| piece.width).sum();
            if ink > 0.0 && x + ink > end + SLACK {
                if !line.is_empty() {
                    words.push_front(word);
                    break;
                }
                let mut letters = self.letters(word).into_iter();
                word = letters.next().into_iter().collect();
                letters.rev().for_each(|letter| words.push_front(vec![letter]));
            }
            for mut piece in word {
                if piece.role == Role::Tab {
                    let stop = self.next_stop(paragraph, x, end);
                    let after = words
                        .iter()
                        .flatten()
                        .take_while(|piece| matches!(piece.role, Role::Ink | Role::Space));
                    piece.width = match stop.align {
                        Align::End => stop.position - x - after.map(|piece| piece.width).sum::<f32>(),
                        Align::Center => {
                            stop.position - x - after.map(|piece| piece.width).sum::<f32>() / 2.0
                        }
                        _ => stop.position - x,
                    }
                    .max(0.0);
                    if stop.align == Align::End {
                        end = end.max(stop.position);
                    }
                    self.lead(&mut piece, stop.leader);
                }
                x += piece.width;
                line.push(piece);
            }
            if line.last().is_some_and(|piece| matches!(piece.role, Role::LineBreak | Role::PageBreak)) {
                break;
            }
        }
        line
    }

    fn next_stop(&self, paragraph: &Paragraph, x: f32, end: f32) -> TabStop {
        let plain = |position: f32| TabStop { position, align: Align::Start, leader: None };
        let hanging = (paragraph.first_indent < 0.0).then(|| plain(paragraph.start_indent));
        let stops = paragraph.tabs.iter().copied().chain(hanging).filter(|stop| stop.position > x + SLACK);
        let regular = (((x + SLACK) / self.tab_width).floor() + 1.0) * self.tab_width;
        stops.min_by(|a, b| a.position.total_cmp(&b.position)).unwrap_or(plain(regular.min(end)))
    }

    /// Fills a tab with its dots or its line.
    fn lead(&mut self, tab: &mut Piece, leader: Option<char>) {
        let Some(leader) = leader else { return };
        let face = self.fonts.face_for(&tab.style.typeface, leader, None);
        let one = self.piece(&leader.to_string(), tab.style, face, tab.level).width.max(1.0);
        let all =
            self.piece(&leader.to_string().repeat((tab.width / one) as usize), tab.style, face, tab.level);
        tab.content.absorb(all.content, tab.width - all.width, 0.0);
    }

    fn draw(
        &mut self,
        mut line: Vec<Piece>,
        paragraph: &Paragraph,
        start: f32,
        width: f32,
        is_full: bool,
    ) -> Strip {
        let empty =
            self.piece("", &paragraph.mark, self.fonts.main_face(&paragraph.mark.typeface), Level::ltr());
        let most = |of: fn(&Piece) -> f32| line.iter().map(of).reduce(f32::max).unwrap_or(of(&empty));
        let (ascent, descent) = (most(|piece| piece.ascent), most(|piece| piece.descent));
        let text_height = most(|piece| (piece.ascent + piece.descent).min(piece.style.size * 1.5));
        let (height, baseline) = match paragraph.line_height {
            LineHeight::Times(times) => {
                let extra = text_height * (times - 1.0);
                (ascent + descent + extra, ascent + extra.min(0.0))
            }
            LineHeight::AtLeast(least) => (least.max(ascent + descent), (least - descent).max(ascent)),
            LineHeight::Exactly(height) => (height, height * 0.8),
        };

        while line.last().is_some_and(|piece| !matches!(piece.role, Role::Ink | Role::Tab)) {
            line.pop();
        }
        let mut spare =
            width - paragraph.end_indent - start - line.iter().map(|piece| piece.width).sum::<f32>();
        if paragraph.align == Align::Justify && is_full && spare > 0.0 {
            let after_tabs = line.iter_mut().rev().take_while(|piece| piece.role != Role::Tab);
            let mut spaces: Vec<_> = after_tabs.filter(|piece| piece.role == Role::Space).collect();
            let count = spaces.len() as f32;
            spaces.iter_mut().for_each(|space| space.width += spare / count);
            spare = if count > 0.0 { 0.0 } else { spare };
        }
        let lead = match paragraph.align {
            Align::Center => spare.max(0.0) / 2.0,
            Align::End => spare.max(0.0),
            _ => 0.0,
        };
        let mut x =
            if paragraph.is_right_to_left { paragraph.end_indent + spare - lead } else { start + lead };

        let mut strip = Strip { height: height.max(0.0), left: x, ..Strip::default() };
        let levels: Vec<Level> = line.iter().map(|piece| piece.level).collect();
        for index in ParagraphBidiInfo::reorder_visual(&levels) {
            let piece = &mut line[index];
            decorate(&mut strip.marks, piece, x, baseline);
            strip.absorb(std::mem::take(&mut piece.content), x, baseline);
            x += piece.width;
        }
        Strip { right: x, ..strip }
    }
}

fn decorate(marks: &mut Vec<Mark>, piece: &Piece, x: f32, baseline: f32) {
    let (style, width) = (piece.style, piece.width);
    let (top, height) = (baseline - piece.ascent, piece.ascent + piece.descent);
    if let Some(fill) = style.fill {
        marks.push(Mark::filled(x, top, width, height, fill));
    }
    let line = |above: f32| {
        Mark::filled(x, baseline - style.rise - style.size * above, width, style.size * 0.055, style.color)
    };
    if style.is_underlined {
        marks.push(line(-0.11));
    }
    if style.is_struck {
        marks.push(line(0.3));
    }
    if let Some(address) = style.link.clone() {
        marks.push(Mark { x, y: top, kind: Kind::Link { address, width, height } });
    }
}
