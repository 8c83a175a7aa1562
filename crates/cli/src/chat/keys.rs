//! What each key does in the chat.

use catalogue::t;
use crossterm::event::KeyCode;
use policy::Mode;
use protocol::Level;
use protocol::chats::Cancel;

use super::{Chat, Pause, editor};
use crate::failure::Result;
use crate::terminal::{Input, Item};

impl Chat<'_> {
    pub(super) async fn act_on(&mut self, input: Input) -> Result<Option<Pause>> {
        let (busy, interrupted) = (self.transcript.is_busy(), std::mem::take(&mut self.interrupted));
        // A terminal that cannot mark a paste sends it as keys, whose line ends and tabs must stay text.
        let key_as_text = match input {
            Input::Key(KeyCode::Enter) => Some('\r'),
            Input::Key(KeyCode::Tab) if !self.cards.are_offered() && !self.composer.suggests() => Some('\t'),
            _ => None,
        };
        if let Some(key) = key_as_text {
            let rest = self.terminal.rest_of_paste().await?;
            if !rest.trim().is_empty() {
                return self.paste(format!("{key}{rest}")).await;
            }
        }
        match input {
            Input::Key(KeyCode::Enter) if let Some(reply) = self.cards.reply(self.composer.text()) => {
                self.composer.fill("");
                self.answer(reply).await?;
            }
            Input::Key(key @ (KeyCode::Tab | KeyCode::BackTab)) if self.cards.are_offered() => {
                self.cards.change_scope(key == KeyCode::Tab);
            }
            Input::Key(KeyCode::BackTab) if !self.cards.any() => {
                let next = Mode::ALL.into_iter().cycle().skip_while(|mode| *mode != self.info.mode).nth(1);
                self.flush()?;
                self.choose_mode(next.unwrap_or_default().id()).await?;
            }
            Input::Ctrl('o') => self.expand(),
            Input::Ctrl('r') => self.search_history().await?,
            // Its cards would wait unseen.
            Input::Ctrl('g') if busy => return Err(t!("slash-busy").into()),
            Input::Ctrl('g') => {
                let edited = self.terminal.aside_for_long(editor::edit(self.composer.text())).await??;
                self.composer.fill(&edited);
            }
            Input::Resize => self.transcript.width = self.terminal.screen.width(),
            Input::Ctrl('l') => self.terminal.screen.clear()?,
            // A command would go on, with nobody to hold it to its time limit and to new blocks.
            Input::Ctrl('z') if self.transcript.runs_a_step() || self.session.app.jobs() > 0 => {
                self.transcript.notice(Level::Info, &t!("talk-not-suspended"));
            }
            Input::Ctrl('z') => self.terminal.suspend()?,
            Input::Ctrl('c') if interrupted => return Ok(Some(Pause::Left)),
            Input::Ctrl('d') if self.composer.is_empty() => return Ok(Some(Pause::Left)),
            Input::Key(KeyCode::Esc) if self.composer.dismiss() => {}
            Input::Ctrl('c') | Input::Key(KeyCode::Esc) if busy => {
                (self.stopping, self.interrupted) = (true, input == Input::Ctrl('c'));
                self.session.app.request(Cancel { chat: self.info.chat.clone() }).await?;
            }
            Input::Ctrl('c') | Input::Key(KeyCode::Esc) if self.replacing.take().is_some() => {
                self.composer.fill("")
            }
            Input::Ctrl('c') if self.touring => return Ok(Some(Pause::Left)),
            Input::Ctrl('c') => self.interrupted = self.composer.take().is_empty(),
            // No choice is preselected, so Return alone does nothing to a card.
            Input::Key(KeyCode::Enter) if self.cards.any() && self.composer.is_empty() => {}
            _ => {
                if input == Input::Char('/') && self.composer.is_empty() {
                    self.menu = self.command_items().await;
                }
                let line = self.composer.input(&input, &self.session.app, &self.menu).await;
                let may_answer = matches!(input, Input::Char(_) | Input::Key(KeyCode::Backspace))
                    && self.cards.may_become_reply(self.composer.text());
                if !may_answer {
                    self.cards.typed();
                }
                if let Some(line) = line {
                    return self.submit(line).await;
                }
            }
        }
        Ok(None)
    }

    /// Adds text that came as keys. A Return at its very end cannot be told from a typed one, and sends it.
    async fn paste(&mut self, text: String) -> Result<Option<Pause>> {
        self.cards.typed();
        let sends = text.ends_with('\r');
        self.composer.input(&Input::Paste(text), &self.session.app, &[]).await;
        if sends {
            let line = self.composer.take();
            return self.submit(line).await;
        }
        Ok(None)
    }

    /// Lets the user find something that they have sent in any of the folder's chats.
    async fn search_history(&mut self) -> Result {
        self.flush()?;
        let history = self.composer.history(&self.session.app).await.iter().rev();
        let on_one_line = |text: &str| Vec::from_iter(text.split_whitespace().take(200)).join(" ");
        let items = history.map(|text| (Item::new(on_one_line(text), ""), text.clone())).collect();
        let found = self.terminal.pick(&t!("talk-search-history"), items, 0).await?;
        self.cards.typed();
        if let Some(text) = found {
            self.composer.remember(self.composer.text().to_owned().trim());
            self.composer.fill(&text);
        }
        Ok(())
    }
}
