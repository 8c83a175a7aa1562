//! The chat in the terminal.
//!
//! One loop waits for a key, an event or the clock, and then draws. The [`transcript`] scrolls away above a frame
//! that holds the [`cards`] that wait and the [`composer`].

mod cards;
mod composer;
mod details;
mod editor;
mod jobs;
mod keys;
mod setup;
pub mod slash;
pub mod tour;
mod transcript;
mod view;

use std::time::Duration;

use app::PasswordQuestion;
use cards::{Cards, Reply};
use catalogue::t;
use composer::Composer;
use details::Details;
use policy::{Choice, Class};
use protocol::chats::{ChatInfo, ChatView, EditMessage, Item, RunCommand, SendMessage, Usage};
use protocol::undo::Restored;
use protocol::{Answer, Card, Event, Level, StepEnd, TurnEnd};
pub use slash::split as split_command;
use slash::{Replacing, Slash};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until};
use transcript::Transcript;

use crate::command_line::ChatArguments;
use crate::draw;
use crate::failure::{Failure, Result};
use crate::session::Session;
use crate::terminal::{self, Input, Terminal};

/// However fast events come, they are drawn no more often than this.
const FRAME: Duration = Duration::from_millis(25);
/// The spinner's pace.
const TICK: Duration = Duration::from_millis(100);

/// `snotra`: chats until the user leaves, beginning with `message` if there is one.
pub async fn run(session: &mut Session, arguments: &ChatArguments, message: Option<String>) -> Result {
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
    let mut pause = Pause::Idle;
    if let Some(message) = message {
        chat.composer.remember(&message);
        let outcome = chat.submit(message).await;
        pause = chat.report(outcome)?.unwrap_or(Pause::Idle);
    }
    while pause != Pause::Left {
        pause = chat.converse().await?;
    }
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
    passwords: UnboundedReceiver<PasswordQuestion>,
    composer: Composer,
    commands: Vec<Slash>,
    /// What is suggested behind a slash. It is made anew whenever one is typed.
    menu: Vec<terminal::Item>,
    details: Details,
    /// Whether the running turn is a `!command` of the user's own.
    runs_own_command: bool,
    /// The user's messages in this chat, with their numbers.
    sent: Vec<(u32, String)>,
    /// The earlier message that the next one replaces.
    replacing: Option<Replacing>,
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
            passwords: app::password_questions(),
            composer: Composer::default(),
            commands: Slash::ALL.to_vec(),
            menu: Vec::new(),
            details: Details::default(),
            runs_own_command: false,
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
        self.details = Details::default();
        for item in view.items {
            match item {
                Item::User { message, text, .. } => {
                    self.composer.remember(&text);
                    self.sent.push((message, text));
                }
                Item::Step { step, result, .. } => self.details.keep(&step, &result),
                _ => {}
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
                event = self.session.next_event() => (self.on_event(event).await, FRAME),
                Some(question) = self.passwords.recv() => (self.ask_password(question).await.map(|()| None)?, Duration::ZERO),
                () = wait_for(next_drawing) => continue,
            };
            if let Some(pause) = pause {
                return Ok(pause);
            }
            let soon = Instant::now() + delay;
            next_drawing = Some(next_drawing.map_or(soon, |due| due.min(soon)));
        }
    }

    async fn on_event(&mut self, event: Event) -> Option<Pause> {
        let diff = self.details.note(&event);
        match &event {
            // Typing the command was the answer. Whatever more it needs, such as a connection, asks as usual.
            Event::Card(card) if self.runs_own_command && asks_only_to_run(card) => {
                // If that fails, the card has been withdrawn.
                let _ = self.session.app.request(crate::desk::answer(card.card.clone(), Choice::Once)).await;
            }
            Event::StepFinished { step, end, note, .. } if std::mem::take(&mut self.runs_own_command) => {
                let has_run = matches!(end, StepEnd::Done | StepEnd::Failed);
                if has_run {
                    self.expand();
                } else {
                    self.transcript.under_step(draw::step::finished(
                        step,
                        *end,
                        note.as_deref(),
                        self.transcript.width,
                    ));
                }
                return None;
            }
            Event::Card(card) if self.cards.raise(card) => self.print_card(card),
            Event::CardClosed { card, .. } => self.cards.close(card, false),
            Event::Usage { chat, usage } if *chat == self.info.chat => self.usage = usage.clone(),
            Event::ChatChanged { chat, info } if *chat == self.info.chat => self.info = info.clone(),
            Event::Message { message, text, .. } => self.sent.push((*message, text.clone())),
            &Event::TurnFinished { end, .. } => {
                self.transcript.take(event);
                (self.stopping, self.interrupted, self.runs_own_command) = (false, false, false);
                return (!self.transcript.is_busy()).then_some(Pause::Finished(end));
            }
            _ => {}
        }
        self.transcript.take(event);
        if let Some(diff) = diff {
            self.show_diff(diff).await;
        }
        None
    }

    /// Asks for a document's password. Escape declines.
    async fn ask_password(&mut self, question: PasswordQuestion) -> Result {
        self.draw()?;
        if let Some(password) = self.terminal.ask_secret(&question.text).await? {
            // If nobody takes it, the turn has ended meanwhile.
            let _ = question.reply.send(password);
        }
        Ok(())
    }

    fn print_card(&mut self, card: &Card) {
        let lines = draw::card::card(card, self.transcript.width);
        self.cards.printed(card, lines.len() + 1);
        self.transcript.block(lines);
    }

    async fn on_input(&mut self, input: Input) -> Result<Option<Pause>> {
        let outcome = self.act_on(input).await;
        self.report(outcome)
    }

    /// A problem is shown, and the chat goes on.
    fn report(&mut self, outcome: Result<Option<Pause>>) -> Result<Option<Pause>> {
        let Err(Failure::Problem(problem)) = outcome else { return outcome };
        self.transcript.block(draw::problem(&problem.message, self.transcript.width));
        Ok((!self.transcript.is_busy()).then_some(Pause::Idle))
    }

    async fn submit(&mut self, line: String) -> Result<Option<Pause>> {
        self.entered = line.clone();
        self.cards.start_over();
        if let Some(message) = self.message_for(&line).await? {
            self.send(&message).await.inspect_err(|_| self.composer.fill(&line))?;
        } else if let Some(command) = own_command(&line).filter(|_| self.replacing.is_none()) {
            let request = RunCommand { chat: self.info.chat.clone(), command: command.to_owned() };
            self.session.app.request(request).await.inspect_err(|_| self.composer.fill(&line))?;
            self.runs_own_command = true;
            self.transcript.begin_turn();
        } else if let Some((name, rest)) = slash::split(&line) {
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
        let (chat, text) = (self.info.chat.clone(), text.to_owned());
        if let Some(Replacing { message, restore_files }) = self.replacing {
            let outcomes = self
                .session
                .app
                .request(EditMessage { chat, message, text, images: None, restore_files })
                .await?;
            self.replacing = None;
            self.sent.retain(|(earlier, _)| *earlier < message);
            for outcome in outcomes {
                if let Restored::Done { summary, notes, .. } = outcome {
                    self.transcript.notice(Level::Info, &summary);
                    notes.iter().for_each(|note| self.transcript.notice(Level::Warning, note));
                }
            }
            self.transcript.notice(Level::Info, &t!("talk-replaced"));
        } else {
            self.session.app.request(SendMessage { chat, text, images: Vec::new(), replace: None }).await?;
        }
        self.transcript.begin_turn();
        Ok(())
    }

    async fn answer(&mut self, reply: Reply) -> Result {
        let (choice, scope, cards, note) = match reply {
            Reply::Choose(choice, scope, cards) => (choice, scope, cards, None),
            Reply::Yes(card) => {
                let answered = self.terminal.aside(self.session.app.allow_by_typed_yes(card.clone())).await?;
                answered.inspect_err(|_| self.cards.start_over())?;
                self.cards.close(&card, true);
                return Ok(());
            }
            Reply::Say(card, text) => {
                let Answer { card, choice, note, .. } = crate::desk::answer_in_words(card, text);
                (choice, None, vec![card], note)
            }
            Reply::EditPlan(card, plan) => match self.terminal.aside_for_long(editor::edit(&plan)).await?? {
                // Emptying the file is how one backs out of an editor.
                edited if edited.trim().is_empty() => return Ok(()),
                edited => (Choice::Once, None, vec![card], Some(edited)),
            },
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

/// The command in a line that begins with `!`. Words of alarm and Markdown's pictures begin so too.
fn own_command(line: &str) -> Option<&str> {
    line.strip_prefix('!')
        .map(str::trim)
        .filter(|command| !command.is_empty() && !command.starts_with(['!', '[']))
}

fn asks_only_to_run(card: &Card) -> bool {
    card.classes == [Class::Execute]
        && card.reasons.iter().all(|reason| reason.cause.step() != policy::Step::EveryMode)
}

async fn wait_for(time: Option<Instant>) {
    match time {
        Some(time) => sleep_until(time).await,
        None => std::future::pending().await,
    }
}
