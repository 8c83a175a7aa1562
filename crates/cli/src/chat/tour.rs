//! `snotra demo`: the tour, in the real chat. Without a terminal it plays through by itself.

use app::Asker;
use app::tour::{Action, Stop, Tour};
use catalogue::t;
use policy::{Choice, Class};
use protocol::chats::{SendMessage, StartChat};
use protocol::{Event, Level, words};

use super::slash::{self, Slash};
use super::transcript::Transcript;
use super::{Chat, Pause};
use crate::command_line::{self, Command};
use crate::draw::{self, ACCENT, Line, markdown};
use crate::failure::Result;
use crate::output::Stream;
use crate::session::Session;
use crate::terminal::Terminal;
use crate::{commands, desk};

/// Runs the tour, in an app and a folder of its own.
pub async fn run() -> Result {
    let (tour, events) = Tour::start(Asker::Terminal)?;
    let mut session = Session::around(tour.app().clone(), events);
    let is_watched = Terminal::is_available() && Stream::Out.is_terminal();
    let outcome = if is_watched { guide(&tour, &mut session).await } else { play(&tour, &mut session).await };
    tour.app().shut_down().await;
    outcome
}

/// Puts each stop's line into the composer, and goes on once the user has sent it.
async fn guide(tour: &Tour, session: &mut Session) -> Result {
    let view = session.app.request(StartChat { model: None }).await?;
    let mut chat = Chat::open(session, &view)?;
    // What they set up would be lost with the scratch profile.
    chat.commands.retain(|command| !matches!(command, Slash::Model | Slash::Task("key" | "mcp" | "import")));
    chat.touring = true;
    chat.transcript.block(narration(&t!("demo-title"), &tour.welcome(), chat.transcript.width));
    for position in 0.. {
        let Some(stop) = tour.stop(position).await else { break };
        chat.transcript.block(narration(&stop.title, &stop.text, chat.transcript.width));
        let Some(line) = line_for(&stop) else { continue };
        while chat.entered != line {
            chat.composer.fill(&line);
            if chat.converse().await? == Pause::Left {
                return chat.close();
            }
        }
    }
    chat.transcript.block(farewell(tour, chat.transcript.width));
    chat.close()
}

/// Plays the user's part too: it denies what is sensitive, and allows the rest once.
async fn play(tour: &Tour, session: &mut Session) -> Result {
    let chat = session.app.request(StartChat { model: None }).await?.info.chat;
    let width = Stream::Out.width().min(100);
    let mut transcript = Transcript::new(width);
    transcript.block(narration(
        &t!("demo-title"),
        &format!("{}\n\n{}", tour.welcome(), t!("demo-by-itself")),
        width,
    ));
    for position in 0.. {
        let Some(stop) = tour.stop(position).await else { break };
        transcript.block(narration(&stop.title, &stop.text, width));
        let Some(line) = line_for(&stop) else { continue };
        if slash::split(&line).is_some() {
            transcript.message(&line);
            Stream::Out.print(&transcript.take_finished())?;
            let words = std::iter::once("snotra").chain(line[1..].split(' '));
            if let Some(Command::Task(task)) = command_line::parse(words.map(Into::into))?.command {
                commands::perform(session, task).await?;
            }
        } else {
            session
                .app
                .request(SendMessage { chat: chat.clone(), text: line, images: Vec::new(), replace: None })
                .await?;
            play_turn(session, &mut transcript).await?;
        }
    }
    transcript.block(farewell(tour, width));
    Stream::Out.print(&transcript.take_finished())
}

async fn play_turn(session: &mut Session, transcript: &mut Transcript) -> Result {
    transcript.begin_turn();
    while transcript.is_busy() {
        match session.next_event().await {
            Event::Card(card) => {
                let choice =
                    if card.classes.contains(&Class::Sensitive) { Choice::Deny } else { Choice::Once };
                transcript.block(draw::card::card(&card, transcript.width));
                transcript.notice(Level::Info, &t!("demo-answers", choice = words::choice(choice)));
                session.app.request(desk::answer(card.card, choice)).await?;
            }
            other => transcript.take(other),
        }
        Stream::Out.print(&transcript.take_finished())?;
    }
    Ok(())
}

/// What the user types at a stop.
fn line_for(stop: &Stop) -> Option<String> {
    match &stop.action {
        Action::Say(message) => Some(message.clone()),
        Action::Block(path) => Some(format!("/block add --path {path}")),
        Action::Undo => Some("/undo".to_owned()),
        Action::Nothing => None,
    }
}

fn farewell(tour: &Tour, width: usize) -> Vec<Line> {
    narration(&t!("demo-end"), &format!("{}\n\n{}", tour.farewell(), t!("demo-next")), width)
}

/// The guide's words, set apart from the model's.
fn narration(title: &str, text: &str, width: usize) -> Vec<Line> {
    let width = width.saturating_sub(2);
    let lines = [draw::paragraph(ACCENT.bold(), title, width), markdown::render(text, width)].concat();
    lines.iter().map(|line| Line::new(ACCENT, "┃ ").join(line)).collect()
}
