//! The message that is being written, with its history and the suggestions after `/` and `@`.

use app::App;
use crossterm::event::KeyCode;
use protocol::browse::FindFiles;
use protocol::chats::ListSentMessages;

use crate::draw::{self, ACCENT, Line};
use crate::terminal::{Field, Frame, Input, Item};

/// How many files are suggested.
const FILES_SUGGESTED: u32 = 8;

/// The message that is being written.
#[derive(Default)]
pub struct Composer {
    field: Field,
    /// What was sent, the oldest first. It is stored only as part of the chats, so it goes when they do.
    history: Vec<String>,
    /// Whether that includes the folder's other chats, which are read when they are first wanted.
    has_other_chats: bool,
    /// While an earlier message is shown: its position, and the text that it has displaced.
    recalled: Option<(usize, String)>,
    suggestions: Suggestions,
}

#[derive(Default)]
struct Suggestions {
    /// Where the word starts that they would replace.
    start: usize,
    /// Each, with what it puts there.
    items: Vec<(Item, String)>,
    chosen: usize,
}

impl Composer {
    /// Whether nothing has been typed.
    pub fn is_empty(&self) -> bool {
        self.field.text().is_empty()
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// Puts text in, ready to be changed or sent.
    pub fn fill(&mut self, text: &str) {
        self.field.replace(text);
        self.suggestions = Suggestions::default();
    }

    /// Adds a message to the history.
    pub fn remember(&mut self, text: &str) {
        if !text.is_empty() && self.history.last().is_none_or(|last| last != text) {
            self.history.push(text.to_owned());
        }
    }

    /// All that was sent in the folder's recent chats, the oldest first.
    pub async fn history(&mut self, app: &App) -> &[String] {
        if !std::mem::replace(&mut self.has_other_chats, true) {
            // Without the others, this chat's messages are still there.
            let mut others = app.request(ListSentMessages {}).await.unwrap_or_default();
            others.retain(|text| !self.history.contains(text));
            self.history.splice(..0, others.into_iter().rev());
        }
        &self.history
    }

    /// Whether a list of suggestions is open.
    pub fn suggests(&self) -> bool {
        !self.suggestions.items.is_empty()
    }

    /// Takes the text out. It stays in the history.
    pub fn take(&mut self) -> String {
        let text = self.field.text().trim_end().trim_start_matches('\n').to_owned();
        self.remember(&text);
        self.fill("");
        self.recalled = None;
        text
    }

    /// Closes the suggestions, and says whether there were any.
    pub fn dismiss(&mut self) -> bool {
        !std::mem::take(&mut self.suggestions).items.is_empty()
    }

    /// Acts on a key, and gives the text if the key sends it.
    pub async fn input(&mut self, input: &Input, app: &App, commands: &[Item]) -> Option<String> {
        let Suggestions { start, items, chosen } = &mut self.suggestions;
        match input {
            Input::Key(KeyCode::Up) if !items.is_empty() => {
                *chosen = (*chosen + items.len() - 1) % items.len()
            }
            Input::Key(KeyCode::Down) if !items.is_empty() => *chosen = (*chosen + 1) % items.len(),
            Input::Key(key @ (KeyCode::Tab | KeyCode::Enter)) if !items.is_empty() => {
                self.field.complete(*start, &items[*chosen].1);
                if *key == KeyCode::Enter && items[*chosen].1.starts_with('/') {
                    return Some(self.take());
                }
                self.suggest(app, commands).await;
            }
            Input::Key(KeyCode::Enter) if self.field.before().ends_with('\\') => {
                self.field.complete(self.field.before().len() - 1, "\n");
            }
            Input::Key(KeyCode::Enter) => return Some(self.take()),
            _ if self.field.edit(input) => self.suggest(app, commands).await,
            Input::Key(KeyCode::Up) | Input::Ctrl('p') => {
                self.history(app).await;
                self.recall(-1);
            }
            Input::Key(KeyCode::Down) | Input::Ctrl('n') => self.recall(1),
            _ => {}
        }
        None
    }

    /// Draws the text, and below it the suggestions or else `footer`.
    pub fn draw(&self, frame: &mut Frame, placeholder: &str, footer: Vec<Line>, width: usize) {
        self.field.draw(frame, &Line::new(ACCENT.bold(), "› "), placeholder, width);
        let items = Vec::from_iter(self.suggestions.items.iter().map(|(item, _)| item));
        frame.extend(if items.is_empty() {
            footer
        } else {
            Item::list(&items, self.suggestions.chosen, width)
        });
    }

    fn recall(&mut self, step: isize) {
        let current = self.recalled.as_ref().map_or(self.history.len(), |(position, _)| *position);
        let Some(position) =
            current.checked_add_signed(step).filter(|position| *position <= self.history.len())
        else {
            return;
        };
        let draft = self.recalled.take().map_or_else(|| self.field.text().to_owned(), |(_, draft)| draft);
        match self.history.get(position).cloned() {
            Some(earlier) => {
                self.fill(&earlier);
                self.recalled = Some((position, draft));
            }
            None => self.fill(&draft),
        }
    }

    async fn suggest(&mut self, app: &App, commands: &[Item]) {
        let before = self.field.before();
        let word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let items = if let Some(query) = word.strip_prefix('@') {
            // Without a list of files the name can still be typed out.
            let found = app
                .request(FindFiles { query: query.to_owned(), limit: FILES_SUGGESTED })
                .await
                .unwrap_or_default();
            found.into_iter().map(|entry| file(entry.path, entry.is_dir)).collect()
        } else if word.starts_with('/') && word == self.field.text() {
            let mut matching =
                Vec::from_iter(commands.iter().filter(|command| command.label.starts_with(word)));
            matching.sort_by_key(|command| command.label != word);
            matching.into_iter().map(|command| (command.clone(), format!("{} ", command.label))).collect()
        } else {
            Vec::new()
        };
        self.suggestions = Suggestions { start: before.len() - word.len(), items, chosen: 0 };
    }
}

fn file(path: String, is_dir: bool) -> (Item, String) {
    let path = if is_dir { path + "/" } else { path };
    // After a directory, one may want to go deeper.
    let mention = draw::mention(&path) + if is_dir { "" } else { " " };
    (Item::new(path, ""), mention)
}
