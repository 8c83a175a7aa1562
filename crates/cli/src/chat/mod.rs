//! The chat in the terminal.
//!
//! One loop waits for a key, an event or the clock, and then draws. The [`transcript`] scrolls away above a frame
//! that holds the [`cards`] that wait and the [`composer`].

mod cards;
mod composer;
mod setup;
pub mod slash;
pub mod tour;
mod transcript;
mod view;

use std::time::Duration;

use cards::{Cards, Reply};
use catalogue::t;
use composer::Composer;
use crossterm::event::KeyCode;
use policy::Choice;
use protocol::chats::{Cancel, ChatInfo, ChatView, Item, SendMessage, Usage};
use protocol::{Answer, Card, Event, Level, TurnEnd};
use slash::Slash;
use tokio::time::{Instant, sleep_until};
use transcript::Transcript;

use crate::command_line::ChatArguments;
use crate::draw;
use crate::failure::{Failure, Result};
use crate::session::Session;
use crate::terminal::{Input, Terminal};

/// However fast events come, they are drawn no more often than this.
const FRAME: Duration = Duration::from_millis(25);
/// The spinner's pace.
const TICK: Duration = Duration::from_millis(100);

/// `snotra`: chats until the user leaves.
pub async fn run(session: &mut Session, arguments: &ChatArguments) -> Result {
    if !Terminal::is_available() {
        return Err(t!("talk-no-terminal").into());
    }
    let goes_on = arguments.latest || arguments.resume.is_some();
    if !goes_on && !setup::first_start(session).await? {
        return Ok(());
    }
    let view = session.open_chat(arguments).await?;
    let mut chat = Chat::open(session, &view)?;
    chat.greet();
    chat.enter(view);
    while chat.converse().await? != Pause::Left {}
    chat.part();
    chat.close()
}

/// `snotra run` on a terminal: shows the turn that has been started, and ends with it.
pub async fn follow(session: &mut Session, view: ChatView) -> Result<TurnEnd> {
    let mut chat = Chat::open(session, &view)?;
    chat.transcript.begin_turn();
    let end = if let Pause::Finished(end) = chat.converse().await? { end } else { TurnEnd::Stopped };
    chat.close().map(|()| end)
}

/// Why [`Chat::converse`] has returned.
#[derive(Clone, Copy, PartialEq)]
enum Pause {
    /// The turn has ended, and no message waits.
    Finished(TurnEnd),
    /// A line has been dealt with, and no turn runs.
    Idle,
    /// The user wants to leave.
    Left,
}

struct Chat<'a> {
    session: &'a mut Session,
    terminal: Terminal,
    info: ChatInfo,
    usage: Usage,
    transcript: Transcript,
    cards: Cards,
    composer: Composer,
    commands: Vec<Slash>,
    /// The user's messages in this chat, with their numbers.
    sent: Vec<(u32, String)>,
    /// The earlier message that the next one replaces.
    replacing: Option<u32>,
    /// The last line that was entered.
    entered: String,
    /// Whether this is the tour's chat.
    touring: bool,
    /// Whether the last key was a Ctrl-C, so that another one leaves.
    interrupted: bool,
    /// Whether the running turn has been told to stop.
    stopping: bool,
}

impl<'a> Chat<'a> {
    fn open(session: &'a mut Session, view: &ChatView) -> Result<Self> {
        let terminal = Terminal::open()?;
        session.chat = Some(view.info.chat.clone());
        Ok(Self {
            transcript: Transcript::new(terminal.screen.width()),
            session,
            terminal,
            info: view.info.clone(),
            usage: view.usage.clone(),
            cards: Cards::default(),
            composer: Composer::default(),
            commands: Slash::ALL.to_vec(),
            sent: Vec::new(),
            replacing: None,
            entered: String::new(),
            touring: false,
            interrupted: false,
            stopping: false,
        })
    }

    /// Makes a chat the one that is shown.
    fn enter(&mut self, view: ChatView) {
        self.session.chat = Some(view.info.chat.clone());
        (self.info, self.usage, self.replacing) = (view.info, view.usage, None);
        self.transcript.replay(&view.items);
        self.sent.clear();
        for item in view.items {
            if let Item::User { message, text, .. } = item {
                self.composer.remember(&text);
                self.sent.push((message, text));
            }
        }
    }

    /// Takes keys and events until there is a pause.
    async fn converse(&mut self) -> Result<Pause> {
        let mut next_drawing = Some(Instant::now());
        loop {
            if next_drawing.is_some_and(|due| due <= Instant::now()) {
                self.draw()?;
                next_drawing =
                    (self.transcript.is_busy() && !self.cards.any()).then(|| Instant::now() + TICK);
            }
            // Keys come first: none that was typed before a card's keys are offered may be read after.
            let (pause, delay) = tokio::select! {
                biased;
                input = self.terminal.input() => (self.on_input(input?).await?, Duration::ZERO),
                () = wait_for(self.cards.due()), if self.composer.is_empty() => {
                    if self.terminal.has_unread_keys() { self.cards.typed() } else { self.cards.offer() }
                    (None, Duration::ZERO)
                }
                event = self.session.next_event() => (self.on_event(event), FRAME),
                () = wait_for(next_drawing) => continue,
            };
            if let Some(pause) = pause {
                return Ok(pause);
            }
            let soon = Instant::now() + delay;
            next_drawing = Some(next_drawing.map_or(soon, |due| due.min(soon)));
        }
    }

    fn on_event(&mut self, event: Event) -> Option<Pause> {
        match &event {
            Event::Card(card) if self.cards.raise(card) => self.print_card(card),
            Event::CardClosed { card, .. } => self.cards.close(card, false),
            Event::Usage { chat, usage } if *chat == self.info.chat => self.usage = usage.clone(),
            Event::ChatChanged { chat, info } if *chat == self.info.chat => self.info = info.clone(),
            Event::Message { message, text, .. } => self.sent.push((*message, text.clone())),
            &Event::TurnFinished { end, .. } => {
                self.transcript.take(event);
                (self.stopping, self.interrupted) = (false, false);
                return (!self.transcript.is_busy()).then_some(Pause::Finished(end));
            }
            _ => {}
        }
        self.transcript.take(event);
        None
    }

    fn print_card(&mut self, card: &Card) {
        let lines = draw::card::card(card, self.transcript.width);
        self.cards.printed(card, lines.len() + 1);
        self.transcript.block(lines);
    }

    async fn on_input(&mut self, input: Input) -> Result<Option<Pause>> {
        let outcome = self.act_on(input).await;
        let Err(Failure::Problem(problem)) = outcome else { return outcome };
        self.transcript.block(draw::problem(&problem.message, self.transcript.width));
        Ok((!self.transcript.is_busy()).then_some(Pause::Idle))
    }

    async fn act_on(&mut self, input: Input) -> Result<Option<Pause>> {
        let (busy, interrupted) = (self.transcript.is_busy(), std::mem::take(&mut self.interrupted));
        match input {
            Input::Key(KeyCode::Enter) if let Some(reply) = self.cards.reply(self.composer.text()) => {
                self.composer.fill("");
                self.answer(reply).await?;
            }
            Input::Key(key @ (KeyCode::Tab | KeyCode::BackTab)) if self.cards.are_offered() => {
                self.cards.change_scope(key == KeyCode::Tab);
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
            // No choice is preselected (P7), so Return alone does nothing to a card.
            Input::Key(KeyCode::Enter) if self.cards.any() && self.composer.is_empty() => {}
            _ => {
                let line = self.composer.input(&input, &self.session.app, &self.commands).await;
                let may_answer = matches!(input, Input::Char(_) | Input::Key(KeyCode::Backspace))
                    && self.cards.are_offered()
                    && (self.composer.is_empty() || self.cards.reply(self.composer.text()).is_some());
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

    async fn submit(&mut self, line: String) -> Result<Option<Pause>> {
        self.entered = line.clone();
        self.cards.start_over();
        if let Some((name, rest)) = slash::split(&line) {
            self.transcript.message(&line);
            if Box::pin(self.command(name, rest)).await? == slash::Then::Leave {
                return Ok(Some(Pause::Left));
            }
        } else if !line.is_empty() {
            // A message that could not be sent is not lost.
            self.send(&line).await.inspect_err(|_| self.composer.fill(&line))?;
        }
        Ok((!self.transcript.is_busy()).then_some(Pause::Idle))
    }

    async fn send(&mut self, text: &str) -> Result {
        let (chat, replace) = (self.info.chat.clone(), self.replacing);
        self.session
            .app
            .request(SendMessage { chat, text: text.to_owned(), images: Vec::new(), replace })
            .await?;
        if let Some(replaced) = self.replacing.take() {
            self.sent.retain(|(message, _)| *message < replaced);
            self.transcript.notice(Level::Info, &t!("talk-replaced"));
        }
        self.transcript.begin_turn();
        Ok(())
    }

    async fn answer(&mut self, reply: Reply) -> Result {
        let (choice, scope, cards, note) = match reply {
            Reply::Choose(choice, scope, cards) => (choice, scope, cards, None),
            Reply::Explain(card) => match self.terminal.ask(&t!("talk-card-why"), "").await? {
                Some(note) => (Choice::Deny, None, vec![card], Some(note).filter(|note| !note.is_empty())),
                None => return Ok(()),
            },
        };
        for card in cards {
            let answer = Answer { card: card.clone(), choice, scope, note: note.clone() };
            let granted = self.cards.granted(&answer);
            let answered = self.terminal.aside(self.session.app.request(answer)).await?;
            answered.inspect_err(|_| self.cards.start_over())?;
            self.cards.close(&card, true);
            granted.iter().for_each(|granted| self.transcript.notice(Level::Info, granted));
        }
        Ok(())
    }
}

async fn wait_for(time: Option<Instant>) {
    match time {
        Some(time) => sleep_until(time).await,
        None => std::future::pending().await,
    }
}
