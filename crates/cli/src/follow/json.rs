//! A turn for a program: one event a line out, one request a line in.

use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal, Read};

use catalogue::t;
use futures::stream::{FuturesUnordered, StreamExt};
use policy::Choice;
use protocol::chats::Cancel;
use protocol::jobs::{ReadJob, StopJob};
use protocol::{Answer, Event, Problem, TurnEnd};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::{mpsc, oneshot};

use crate::desk;
use crate::failure::Result;
use crate::output::print_json;
use crate::session::Session;
use crate::signals::Interrupts;

/// The bytes that a request line may have.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Answer(Answer),
    Cancel {},
    ReadJob { id: u32 },
    StopJob { id: u32 },
}

/// It is dropped when its request has been served.
type Unserved = oneshot::Sender<()>;

/// Prints the running turn's events and serves requests until it ends.
pub async fn follow(session: &mut Session, chat: &str) -> Result<TurnEnd> {
    let app = session.app.clone();
    let answer = async |answer: Answer, _: Option<Unserved>| (answer.card.clone(), app.request(answer).await);
    let cancel = || app.request(Cancel { chat: chat.to_owned() });
    let (mut requests, mut input_is_open) = (read_requests(), true);
    let mut interrupts = Interrupts::catch();
    // An answer may wait for the system dialog, and a cancel must get past it.
    let mut answers = FuturesUnordered::new();
    let mut unanswered = BTreeSet::new();
    loop {
        tokio::select! {
            biased;
            Some((card, result)) = answers.next() => if let Err(Problem { message }) = result && input_is_open {
                print_json(&json!({"type": "error", "card": card, "message": message}))?;
            },
            interrupt = interrupts.next() => {
                interrupt?;
                cancel().await?;
            }
            received = requests.recv(), if input_is_open => match received {
                Some((Ok(Request::Answer(given)), unserved)) => answers.push(answer(given, Some(unserved))),
                Some((Ok(Request::Cancel {}), _)) => cancel().await?,
                Some((Ok(Request::ReadJob { id }), _)) => match app.request(ReadJob { chat: chat.to_owned(), id }).await {
                    Ok(text) => print_json(&json!({"type": "job_output", "id": id, "text": text}))?,
                    Err(Problem { message }) => print_json(&json!({"type": "error", "message": message}))?,
                },
                Some((Ok(Request::StopJob { id }), _)) => {
                    if let Err(Problem { message }) = app.request(StopJob { chat: chat.to_owned(), id }).await {
                        print_json(&json!({"type": "error", "message": message}))?;
                    }
                }
                Some((Err(message), _)) => print_json(&json!({"type": "error", "message": message}))?,
                None => input_is_open = false,
            },
            event = session.next_event() => {
                print_json(&event)?;
                match event {
                    Event::Card(card) => _ = unanswered.insert(card.card),
                    Event::CardClosed { card, .. } => _ = unanswered.remove(&card),
                    Event::TurnFinished { end, error, .. } => return super::ending(end, error),
                    _ => {}
                }
            }
        }
        // The last answers before the input closed still count.
        if !input_is_open && answers.is_empty() {
            answers.extend(
                std::mem::take(&mut unanswered)
                    .into_iter()
                    .map(|card| answer(desk::answer(card, Choice::Deny), None)),
            );
        }
    }
}

/// Reads standard input on a thread, which unlike a task of the runtime does not hold up the exit.
fn read_requests() -> mpsc::Receiver<(std::result::Result<Request, String>, Unserved)> {
    let (sender, receiver) = mpsc::channel(16);
    std::thread::spawn(move || -> io::Result<()> {
        let mut input = io::stdin().lock();
        for number in 1_u64.. {
            let mut line = Vec::new();
            let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let request = if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Err(t!("cli-request-too-long", line = number))
            } else if length > 0 && line.trim_ascii().is_empty() {
                continue;
            } else {
                let malformed = |error: serde_json::Error| {
                    t!("cli-request-malformed", line = number, cause = error.to_string())
                };
                serde_json::from_slice(line.trim_ascii()).map_err(malformed)
            };
            let (unserved, served) = oneshot::channel();
            if length == 0 || sender.blocking_send((request, unserved)).is_err() {
                break;
            }
            // On a terminal, the next line may be the "yes" that this request asks for.
            if input.is_terminal() {
                let _ = served.blocking_recv();
            }
        }
        Ok(())
    });
    receiver
}
