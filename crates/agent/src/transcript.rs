//! What the user sees of a chat: all its entries, as items to draw.

use std::collections::HashMap;
use std::ops::ControlFlow;

use catalogue::t;
use models::Answer;
use protocol::chats::Item;
use protocol::undo::ChangeSet;
use protocol::{Card, Problem, Step, StepEnd};

use crate::context::clip;
use crate::entry::{Entry, call_id};
use crate::history::History;

/// How much of a result an item holds. A long chat has thousands, and they are shown folded.
const RESULT_BYTES: usize = 4096;

/// The chat's items. `running` is what has arrived of an answer, if a turn is running.
pub(crate) fn items(
    history: &History,
    changes: Vec<ChangeSet>,
    running: Option<Answer>,
    cards: &[Card],
) -> Result<Vec<Item>, Problem> {
    let mut pieces = Vec::new();
    history.read_back(u64::MAX, |position, entry| {
        pieces.extend(piece(position, entry));
        ControlFlow::Continue(())
    })?;
    let mut transcript = Transcript { changes, ..Transcript::default() };
    pieces.into_iter().rev().for_each(|piece| transcript.add(piece));
    match running {
        Some(arriving) => {
            let waits = |step: &Step| cards.iter().any(|card| card.call.as_ref() == Some(&step.call));
            for (index, step) in std::mem::take(&mut transcript.open_calls).into_iter().rev().enumerate() {
                // Helpers work side by side.
                if (index == 0 || transcript.helpers.contains_key(&step.call)) && !waits(&step) {
                    transcript.add_step(Item::Step { step, end: None, note: None, result: String::new() });
                }
            }
            transcript.items.extend(said(arriving.reasoning, arriving.text));
        }
        None => transcript.end_turn(),
    }
    // Files that were set aside belong to no turn, and still wait for the user.
    let set_aside = transcript.changes.into_iter().rev().filter(|changes| changes.set_aside);
    Ok(transcript.items.into_iter().chain(set_aside.map(|changes| Item::Changes { changes })).collect())
}

/// What the user is told of an entry that changes what the model sees.
pub(crate) fn notice_of(entry: &Entry) -> Option<String> {
    match entry {
        Entry::Trimmed { .. } => Some(t!("context-trimmed")),
        Entry::Summary { .. } => Some(t!("context-summarised")),
        _ => None,
    }
}

/// An entry without what only the model needs.
enum Piece {
    Message {
        turn: String,
        item: Item,
    },
    Answer {
        position: u64,
        items: Vec<Item>,
        tools: Vec<String>,
    },
    Result(Item),
    /// The helper that works for a call has begun, or has made a step.
    Helper {
        call: String,
        step: Option<Item>,
    },
    Notice(String),
    Edited(Vec<String>),
}

fn piece(position: u64, entry: Entry) -> Option<Piece> {
    Some(match entry {
        Entry::User { turn, text, images } => Piece::Message {
            turn,
            item: Item::User { message: position as u32, text, images: images.len() as u32 },
        },
        Entry::Answer(answer) => {
            let tools = answer.calls.into_iter().map(|call| call.tool).collect();
            Piece::Answer { position, items: said(answer.reasoning, answer.text).collect(), tools }
        }
        Entry::Result(outcome) => {
            let (step, end, note, text) = outcome.for_user();
            let result =
                if text.len() > RESULT_BYTES { format!("{}…", clip(&text, RESULT_BYTES)) } else { text };
            Piece::Result(Item::Step { step, end: Some(end), note, result })
        }
        Entry::Helper { call, entry } => match piece(position, *entry)? {
            Piece::Message { .. } => Piece::Helper { call, step: None },
            Piece::Result(step) => Piece::Helper { call, step: Some(step) },
            _ => return None,
        },
        Entry::Notice { text } => Piece::Notice(text),
        Entry::Edited { turns } => Piece::Edited(turns),
        other => Piece::Notice(notice_of(&other)?),
    })
}

fn said(reasoning: String, text: String) -> impl Iterator<Item = Item> {
    let reasoning = (!reasoning.trim().is_empty()).then_some(Item::Reasoning { text: reasoning });
    reasoning.into_iter().chain((!text.trim().is_empty()).then_some(Item::Answer { text }))
}

#[derive(Default)]
struct Transcript {
    items: Vec<Item>,
    changes: Vec<ChangeSet>,
    turn: String,
    /// The calls of the latest answer that have no result, the next one last.
    open_calls: Vec<Step>,
    /// The steps of the helpers that work for those calls. They follow their call.
    helpers: HashMap<String, Vec<Item>>,
}

impl Transcript {
    fn add(&mut self, piece: Piece) {
        match piece {
            Piece::Message { turn, item } => {
                if turn != self.turn {
                    self.end_turn();
                    self.turn = turn;
                }
                self.items.push(item);
            }
            Piece::Answer { position, items, tools } => {
                self.items.extend(items);
                let step = |(index, tool): (usize, String)| Step {
                    call: call_id(&self.turn, position, index),
                    title: protocol::visible_line(&tool).into_owned(),
                    tool,
                    ..Step::default()
                };
                self.open_calls = tools.into_iter().enumerate().rev().map(step).collect();
            }
            Piece::Result(item) => {
                self.open_calls.pop();
                self.add_step(item);
            }
            Piece::Helper { call, step } => self.helpers.entry(call).or_default().extend(step),
            Piece::Notice(text) => self.items.push(Item::Notice { text }),
            Piece::Edited(turns) => {
                self.end_turn();
                let kept =
                    Vec::from_iter(self.changes.extract_if(.., |changes| turns.contains(&changes.turn)));
                if !kept.is_empty() {
                    self.items.push(Item::Notice { text: t!("chat-edited") });
                }
                self.items.extend(kept.into_iter().rev().map(|changes| Item::Changes { changes }));
            }
        }
    }

    fn add_step(&mut self, mut item: Item) {
        let Item::Step { step, .. } = &mut item else { return };
        let inner = self.helpers.remove(&step.call).unwrap_or_default();
        // A call without a result has no stored title, but its helper's steps have it.
        if let Some(Item::Step { step: Step { helper: Some(helper), .. }, .. }) = inner.first() {
            step.title.clone_from(&helper.title);
        }
        self.items.push(item);
        self.items.extend(inner);
    }

    /// Shows the calls that a crash left without a result, and what the turn changed.
    fn end_turn(&mut self) {
        while let Some(step) = self.open_calls.pop() {
            let note = Some(t!("chat-step-interrupted"));
            self.add_step(Item::Step { step, end: Some(StepEnd::Stopped), note, result: String::new() });
        }
        let changes = self.changes.extract_if(.., |changes| changes.turn == self.turn);
        self.items.extend(changes.map(|changes| Item::Changes { changes }));
    }
}
