//! What the chat's screen shows.

use std::path::Path;

use catalogue::t;
use policy::Mode;
use protocol::words;

use super::Chat;
use crate::draw::{self, BOLD, CAREFUL, Line, PLAIN, QUIET};
use crate::failure::Result;
use crate::terminal::Frame;

impl Chat<'_> {
    pub(super) fn greet(&mut self) {
        let folder = self.session.app.folder().unwrap_or(Path::new(""));
        let folder = match folder.strip_prefix(self.session.app.profile().home()) {
            Ok(inside) => Path::new("~").join(inside),
            Err(_) => folder.to_owned(),
        };
        let title = Line::new(BOLD, "Snotra").and(QUIET, concat!(" ", env!("CARGO_PKG_VERSION"), "  "));
        self.transcript.block(title.and(PLAIN, &folder.to_string_lossy()).wrap(self.transcript.width));
    }

    /// Says how to come back, if there is anything to come back to.
    pub(super) fn part(&mut self) {
        if !self.sent.is_empty() {
            // It is a command to copy, so only the terminal breaks it.
            self.transcript.block(vec![Line::new(QUIET, &t!("talk-parting", chat = &self.info.chat))]);
        }
    }

    /// Prints what is final, and takes the frame away.
    pub(super) fn flush(&mut self) -> Result {
        self.terminal.screen.print(self.transcript.take_finished());
        self.terminal.screen.draw(Frame::default())
    }

    /// Leaves the transcript on the screen, and gives the terminal back.
    pub(super) fn close(mut self) -> Result {
        self.flush()
    }

    pub(super) fn draw(&mut self) -> Result {
        let width = self.terminal.screen.width();
        self.transcript.width = width;
        if let Some(card) = self.cards.out_of_sight(self.terminal.screen.height()) {
            self.print_card(&card);
        }
        self.terminal.screen.print(self.transcript.take_finished());

        let mut frame = Frame::default();
        let hint = if self.stopping { t!("talk-stopping") } else { t!("talk-stop-hint") };
        frame.extend(self.transcript.changing(self.cards.any(), &hint));
        if self.cards.any() {
            frame.push(Line::default());
            frame.extend(self.cards.draw(self.composer.text(), width));
        }
        if !self.cards.any() || !self.composer.is_empty() {
            let placeholder =
                if self.transcript.is_busy() { t!("talk-placeholder-busy") } else { t!("talk-placeholder") };
            frame.extend([Line::default(), Line::new(QUIET, &"─".repeat(width))]);
            self.composer.draw(&mut frame, &placeholder, self.footer(width), width);
        }
        self.terminal.screen.draw(frame)?;
        self.cards.seen();
        Ok(())
    }

    fn footer(&self, width: usize) -> Vec<Line> {
        let hint = if self.interrupted {
            Some(t!("talk-again-to-leave"))
        } else if self.cards.any() && !self.cards.are_offered() {
            Some(t!("talk-card-behind-typing"))
        } else if self.replacing.is_some() {
            Some(t!("talk-replacing"))
        } else {
            (self.touring && !self.transcript.is_busy()).then(|| t!("demo-hint"))
        };
        if let Some(hint) = hint {
            return draw::marked(Line::spaces(2), CAREFUL, &hint, width);
        }
        let style = if self.info.mode == Mode::Auto { CAREFUL.bold() } else { QUIET };
        let jobs = Some(self.session.app.jobs())
            .filter(|jobs| *jobs > 0)
            .map(|count| t!("talk-jobs", count = count));
        let facts = jobs
            .into_iter()
            .chain([self.info.model.clone()])
            .chain(draw::status::usage_in_brief(&self.usage));
        let mut mode = Line::spaces(2).and(style, &words::mode(self.info.mode));
        if self.info.planning {
            mode = mode.and(QUIET, " · ").and(draw::ACCENT.bold(), &t!("planning"));
        }
        vec![facts.fold(mode, |line, fact| line.and(QUIET, " · ").and(QUIET, &fact)).cut(width)]
    }
}
