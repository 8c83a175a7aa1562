//! Small questions that take the frame until they are answered. Escape or Ctrl-C gives no answer.

use catalogue::t;
use crossterm::event::KeyCode;

use super::{Field, Frame, Input, Terminal};
use crate::draw::{self, ACCENT, BOLD, Line, PLAIN, QUIET};
use crate::failure::Result;

/// The most items that are shown at once.
const TALLEST: usize = 10;

/// One thing to pick.
#[derive(Clone)]
pub struct Item {
    /// Its name.
    pub label: String,
    /// A few words about it.
    pub detail: String,
}

impl Item {
    /// An item.
    pub fn new(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into() }
    }

    /// The items around the chosen one, each on a row. The chosen one's detail is shown whole.
    pub fn list(items: &[&Self], chosen: usize, width: usize) -> Vec<Line> {
        let first = (chosen + 1).saturating_sub(TALLEST);
        let shown = || items.iter().enumerate().skip(first).take(TALLEST);
        let widest = shown().map(|(_, item)| Line::plain(&item.label).width()).max().unwrap_or(0);
        let row = |(position, item): (usize, &&Self)| {
            let (mark, style) = if position == chosen { ("▸ ", ACCENT.bold()) } else { ("  ", PLAIN) };
            let label = Line::new(style, mark).and(style, &item.label);
            let (label, detail) = (
                label.padded(if item.detail.is_empty() { 0 } else { widest + 4 }),
                Line::new(QUIET, &item.detail),
            );
            if position == chosen && label.width() < width / 2 {
                label.beside(&detail, width)
            } else {
                vec![label.join(&detail).cut(width)]
            }
        };
        let more = items.len().saturating_sub(first + TALLEST);
        let more = (more > 0).then(|| Line::spaces(2).and(QUIET, &t!("cli-and-more", count = more)));
        shown().flat_map(row).chain(more).collect()
    }

    fn matches(&self, filter: &str) -> bool {
        let text = format!("{} {}", self.label, self.detail).to_lowercase();
        filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

impl Terminal {
    /// Lets the user pick one of `items`, starting at position `first`. Typing narrows the list.
    pub async fn pick<T>(
        &mut self,
        title: &str,
        mut items: Vec<(Item, T)>,
        first: usize,
    ) -> Result<Option<T>> {
        let (mut filter, mut chosen) = (Field::default(), first);
        loop {
            let matching = items
                .iter()
                .map(|(item, _)| item)
                .enumerate()
                .filter(|(_, item)| item.matches(filter.text()));
            let (positions, shown): (Vec<_>, Vec<_>) = matching.unzip();
            let (width, mut frame) = (self.screen.width(), Frame::default());
            frame.extend(draw::paragraph(BOLD, title, width));
            frame.extend(Item::list(&shown, chosen, width));
            filter.draw(&mut frame, &Line::spaces(2), &t!("cli-pick-keys"), width);
            self.screen.draw(frame)?;
            let count = shown.len().max(1);
            match self.input().await? {
                Input::Key(KeyCode::Esc) | Input::Ctrl('c' | 'd') => return Ok(None),
                Input::Key(KeyCode::Enter) if chosen < positions.len() => {
                    return Ok(Some(items.swap_remove(positions[chosen]).1));
                }
                Input::Key(KeyCode::Up | KeyCode::BackTab) | Input::Ctrl('p') => {
                    chosen = (chosen + count - 1) % count
                }
                Input::Key(KeyCode::Down | KeyCode::Tab) | Input::Ctrl('n') => chosen = (chosen + 1) % count,
                other if filter.edit(&other) => chosen = 0,
                _ => {}
            }
        }
    }

    /// Asks for a line of text.
    pub async fn ask(&mut self, question: &str, placeholder: &str) -> Result<Option<String>> {
        self.read(question, |field, frame, width| {
            field.draw(frame, &Line::new(ACCENT, "› "), placeholder, width)
        })
        .await
    }

    /// Asks for a line of text that is never shown.
    pub async fn ask_secret(&mut self, question: &str) -> Result<Option<String>> {
        self.read(question, |field, frame, width| {
            let dots = "•".repeat(field.text().chars().count());
            let line = Line::new(ACCENT, "› ").and(PLAIN, &dots).cut(width.saturating_sub(1));
            frame.push_with_cursor(line.clone(), line.width());
        })
        .await
    }

    async fn read(
        &mut self,
        question: &str,
        draw: impl Fn(&Field, &mut Frame, usize),
    ) -> Result<Option<String>> {
        let mut field = Field::default();
        loop {
            let (width, mut frame) = (self.screen.width(), Frame::default());
            frame.extend(draw::paragraph(BOLD, question, width));
            draw(&field, &mut frame, width);
            self.screen.draw(frame)?;
            match self.input().await? {
                Input::Key(KeyCode::Esc) | Input::Ctrl('c') => return Ok(None),
                Input::Key(KeyCode::Enter) | Input::Ctrl('j') => {
                    return Ok(Some(field.text().trim().to_owned()));
                }
                other => _ = field.edit(&other),
            }
        }
    }
}
