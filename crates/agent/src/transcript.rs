//! What the user sees of a chat: all its entries, as items to draw.

use std::collections::HashMap;
use std::ops::ControlFlow;

use catalogue::{t, translate};
use gate::{Call, Gate};
use models::Answer;
use protocol::chats::Item;
use protocol::undo::ChangeSet;
use protocol::{Card, Problem, Step, StepEnd};

use crate::entry::{Begun, Entry, call_id};
use crate::history::History;
use crate::shorten::clip;

/// How much of a result an item holds. A long chat has thousands, and they are shown folded.
const RESULT_BYTES: usize = 4096;

/// The chat's items. `running` is what has arrived of an answer, if a turn is running.
pub(crate) fn items(
    history: &History,
    gate: &Gate,
    changes: Vec<ChangeSet>,
    running: Option<Answer>,
    cards: &[Card],
) -> Result<Vec<Item>, Problem> {
    let mut pieces = Vec::new();
    let mut goes_on = false;
    history.read_back(u64::MAX, |position, entry| {
        pieces.extend(match entry {
            // Its calls get their results after all.
            Entry::Interrupted { .. } if goes_on => Some(Piece::Notice(t!("chat-interrupted"))),
            entry => {
                goes_on = matches!(entry, Entry::Resumed { .. });
                piece(position, entry)
            }
        });
        ControlFlow::Continue(())
    })?;
    let mut transcript = Transcript { changes, ..Transcript::default() };
    pieces.into_iter().rev().for_each(|piece| transcript.add(piece, gate));
    match running {
        Some(arriving) => {
            let waits = |step: &Step| cards.iter().any(|card| card.call.as_ref() == Some(&step.call));
            for (index, call) in std::mem::take(&mut transcript.open_calls).iter().rev().enumerate() {
                let step = open_step(call, history.begun(), gate);
                // Helpers work side by side.
                if (index == 0 || transcript.helpers.contains_key(&step.call)) && !waits(&step) {
                    transcript.add_step(Item::Step { step, end: None, note: None, result: String::new() });
                }
            }
            transcript.items.extend(said(arriving.reasoning, arriving.text));
        }
        None => transcript.end_turn(gate),
    }
    // Files that were set aside belong to no turn, and still wait for the user.
    let set_aside = transcript.changes.into_iter().rev().filter(|changes| changes.set_aside);
    Ok(transcript.items.into_iter().chain(set_aside.map(|changes| Item::Changes { changes })).collect())
}

/// The whole result of a call, if it has one.
pub(crate) fn result_of(history: &History, call: &str) -> Result<Option<String>, Problem> {
    let mut result = None;
    history.read_back(u64::MAX, |_, entry| {
        let entry = if let Entry::Helper { entry, .. } = entry { *entry } else { entry };
        if let Entry::Result(outcome) = entry
            && let (step, _, _, text) = outcome.for_user()
            && step.call == call
        {
            result = Some(text);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    Ok(result)
}

/// The beginning and the end of a long result. The end is where a command says how it went.
fn shortened(text: String) -> String {
    if text.len() <= RESULT_BYTES {
        return text;
    }
    let end = text.ceil_char_boundary(text.len() - RESULT_BYTES / 2);
    format!("{}\n…\n{}", clip(&text, RESULT_BYTES / 2), &text[end..])
}

/// The step of a call that has no result.
fn open_step(call: &Call, begun: &[Begun], gate: &Gate) -> Step {
    let step = gate.unplanned_step(call);
    match begun.iter().find(|begun| begun.call == call.id) {
        Some(begun) => Step { title: translate(&begun.title), ..step },
        None => step,
    }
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
        calls: Vec<models::Call>,
    },
    Result(Item),
    /// The helper that works for a call has begun, or has made a step.
    Helper {
        call: String,
        step: Option<Item>,
    },
    Notice(String),
    Edited(Vec<String>),
    Interrupted(Vec<Begun>),
    Waiting,
    Resumed(String),
}

fn piece(position: u64, entry: Entry) -> Option<Piece> {
    Some(match entry {
        Entry::User { turn, text, images } => Piece::Message {
            turn,
            item: Item::User { message: position as u32, text, images: images.len() as u32 },
        },
        Entry::Answer(answer) => {
            let calls = answer.calls.into_iter().map(without_content).collect();
            Piece::Answer { position, items: said(answer.reasoning, answer.text).collect(), calls }
        }
        Entry::Result(outcome) => {
            let (step, end, note, text) = outcome.for_user();
            let (step, note) =
                (Step { title: translate(&step.title), ..step }, note.as_deref().map(translate));
            Piece::Result(Item::Step { step, end: Some(end), note, result: shortened(text) })
        }
        Entry::Helper { call, entry } => match piece(position, *entry)? {
            Piece::Message { .. } => Piece::Helper { call, step: None },
            Piece::Result(step) => Piece::Helper { call, step: Some(step) },
            _ => return None,
        },
        Entry::Notice { text } => Piece::Notice(translate(&text)),
        Entry::Interrupted { begun } => Piece::Interrupted(begun),
        Entry::Waiting {} => Piece::Waiting,
        Entry::Resumed { turn, .. } => Piece::Resumed(turn),
        Entry::Edited { turns } => Piece::Edited(turns),
        other => Piece::Notice(notice_of(&other)?),
    })
}

/// A call without its long arguments, such as a file's content, which no title shows.
fn without_content(mut call: models::Call) -> models::Call {
    if let Some(arguments) = call.arguments.as_mut().and_then(|arguments| arguments.as_object_mut()) {
        arguments.retain(|_, value| value.as_str().is_some_and(|text| text.len() <= RESULT_BYTES));
    }
    call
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
    open_calls: Vec<Call>,
    /// The steps of the helpers that work for those calls. They follow their call.
    helpers: HashMap<String, Vec<Item>>,
    /// Whether those wait for a card in the inbox.
    waits: bool,
}

impl Transcript {
    fn add(&mut self, piece: Piece, gate: &Gate) {
        match piece {
            Piece::Message { turn, item } => {
                if turn != self.turn {
                    self.end_turn(gate);
                    self.turn = turn;
                }
                self.items.push(item);
            }
            Piece::Answer { position, items, calls } => {
                self.items.extend(items);
                let with_id = |(index, call): (usize, models::Call)| Call {
                    id: call_id(&self.turn, position, index),
                    arguments: call.arguments.as_ref().map(ToString::to_string).unwrap_or_default(),
                    tool: call.tool,
                };
                self.open_calls = calls.into_iter().enumerate().rev().map(with_id).collect();
            }
            Piece::Result(item) => {
                self.open_calls.pop();
                self.add_step(item);
            }
            Piece::Helper { call, step } => self.helpers.entry(call).or_default().extend(step),
            Piece::Notice(text) => self.items.push(Item::Notice { text }),
            Piece::Interrupted(begun) => {
                for call in std::mem::take(&mut self.open_calls).iter().rev() {
                    let has_begun = begun.iter().any(|begun| begun.call == call.id)
                        || self.helpers.contains_key(&call.id);
                    let note = if has_begun { t!("step-cut-short") } else { t!("step-never-ran") };
                    self.add_stopped(open_step(call, &begun, gate), note);
                }
                self.items.push(Item::Notice { text: t!("chat-interrupted") });
            }
            Piece::Waiting => {
                self.waits = true;
                self.items.push(Item::Notice { text: t!("chat-paused-for-inbox") });
            }
            Piece::Resumed(turn) => {
                let changes = self.changes.extract_if(.., |changes| changes.turn == self.turn);
                self.items.extend(changes.map(|changes| Item::Changes { changes }));
                (self.turn, self.waits) = (turn, false);
            }
            Piece::Edited(turns) => {
                self.end_turn(gate);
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

    fn add_stopped(&mut self, step: Step, note: String) {
        self.add_step(Item::Step {
            step,
            end: Some(StepEnd::Stopped),
            note: Some(note),
            result: String::new(),
        });
    }

    /// Shows the calls that were left without a result, and what the turn changed.
    fn end_turn(&mut self, gate: &Gate) {
        if std::mem::take(&mut self.waits) {
            for call in std::mem::take(&mut self.open_calls).iter().rev() {
                self.add_stopped(gate.unplanned_step(call), t!("step-paused"));
            }
        }
        // But for helpers, calls run one after the other, so only the first can have begun.
        for (index, call) in std::mem::take(&mut self.open_calls).iter().rev().enumerate() {
            let note = if index == 0 || self.helpers.contains_key(&call.id) {
                t!("chat-step-interrupted")
            } else {
                t!("step-never-ran")
            };
            self.add_stopped(gate.unplanned_step(call), note);
        }
        let changes = self.changes.extract_if(.., |changes| changes.turn == self.turn);
        self.items.extend(changes.map(|changes| Item::Changes { changes }));
    }
}
