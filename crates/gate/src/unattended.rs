//! Cards that wait longer than their process lives.
//!
//! When nobody watches a turn, the first card that it would wait for stops it instead, and is *kept*. Later the card is
//! answered and the turn goes on, in any process: the call is planned again and raises its card again, and if that
//! card has the *subject* of one that was answered, it has its reply at once. The subject is a hash of the call's
//! arguments, its plan, the reasons to ask, and the state of the files that it would change. It leaves out whatever is
//! worded in a language, since the scheduler and the user may not speak the same.
//!
//! A call is noted as *begun* on the disk before it runs, in the same write that uses up its answer. No begun call is
//! ever admitted again. So a card that comes up while a call runs ends that call, and its answer is for the next call
//! with the same arguments. The one exception is a call that starts a helper: it does nothing itself, and when it is
//! admitted again, the helper goes on where it was.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;

use catalogue::t;
use policy::{Change, Choice, Effect, Hook, Trigger};
use protocol::{Answer, Card, Event, Preview, Problem, visible, visible_line};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::answer::Stakes;
use crate::cards::{Reply, Topic};
use crate::{Call, Capability, Gate, ReadOnlyGate};

/// All that a gate must remember of an unattended turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Kept {
    cards: Vec<KeptCard>,
    begun: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KeptCard {
    card: Card,
    subject: String,
    stakes: Stakes,
    /// Whether it came up while its call ran, and so has ended that.
    ended_call: bool,
    answer: Option<Answer>,
    /// Whether the model has been told of the answer. Only an ended call needs that.
    told: bool,
    /// The call that is using the answer for an ended one.
    #[serde(skip)]
    next_try: Option<String>,
}

/// Puts what is kept on the disk.
pub type Save = Arc<dyn Fn(&Kept) -> Result<(), Problem> + Send + Sync>;

/// The state of a gate that nobody watches.
pub(crate) struct Unattended {
    kept: Kept,
    save: Save,
    stop: CancellationToken,
    is_waiting: bool,
    /// The tool and arguments of this turn's calls, by their ids.
    calls: HashMap<String, String>,
    /// This turn's cards that have no answer, as they would be kept, by the ids that they have in this process.
    raised: HashMap<String, KeptCard>,
    /// This turn's calls that have started a helper.
    helpers: BTreeSet<String>,
}

impl Kept {
    /// The cards that have no answer yet.
    pub fn waiting(&self) -> Vec<Card> {
        self.cards.iter().filter(|kept| kept.answer.is_none()).map(|kept| kept.card.clone()).collect()
    }
}

impl Unattended {
    fn has_begun(&self, call: &str) -> bool {
        self.kept.begun.contains(call)
    }

    /// Notes on the disk that a call is about to run, and that its answer is used up.
    pub fn begin(&mut self, Call { id: call, tool, .. }: &Call) -> Result<(), Problem> {
        if tool == "delegate" {
            self.helpers.insert(call.clone());
            return Ok(());
        }
        self.kept.cards.retain(|kept| kept.ended_call || kept.card.call.as_ref() != Some(call));
        self.kept.begun.insert(call.clone());
        (self.save)(&self.kept)
    }

    /// Forgets the answers that a call has used, unless it had to stop for yet another.
    pub fn end(&mut self, call: &str) {
        if !self.is_waiting {
            let is_used = |kept: &KeptCard| match kept.ended_call {
                true => kept.next_try.as_deref() == Some(call),
                false => kept.card.call.as_deref() == Some(call),
            };
            self.kept.cards.retain(|kept| !is_used(kept));
        }
    }

    /// The card on which the user has denied this call. That stands even if its plan has changed since.
    pub fn denial_of(&self, call: &str) -> Option<(Card, Reply)> {
        self.kept.cards.iter().find_map(|kept| {
            let answer = kept.answer.as_ref().filter(|answer| answer.choice == Choice::Deny)?;
            let is_it = !kept.ended_call && kept.card.call.as_deref() == Some(call);
            is_it.then(|| (kept.card.clone(), Reply::from(answer)))
        })
    }

    /// The reply that a card which is raised has been given earlier.
    pub fn reply_to(&mut self, card: &Card, topic: &Topic) -> Option<Reply> {
        let call = card.call.as_deref();
        if let Some((_, denial)) = call.and_then(|call| self.denial_of(call)) {
            return Some(denial);
        }
        let subject = subject(call.and_then(|call| self.calls.get(call)), card, topic);
        let ended_call = call.is_some_and(|call| self.has_begun(call));
        let is_it = |kept: &KeptCard| {
            let is_free = kept.next_try.as_deref().is_none_or(|next| Some(next) == call);
            let is_its_call =
                if kept.ended_call { ended_call && is_free } else { kept.card.call == card.call };
            kept.answer.is_some() && kept.subject == subject && is_its_call
        };
        let Some(position) = self.kept.cards.iter().position(is_it) else {
            let (card, stakes) = (card.clone(), Stakes::of(card, topic));
            let new =
                KeptCard { card, subject, stakes, ended_call, answer: None, told: false, next_try: None };
            self.raised.insert(new.card.card.clone(), new);
            return None;
        };
        self.kept.cards[position].next_try = card.call.clone();
        let reply = self.kept.cards[position].answer.as_ref().map(Reply::from);
        if call.is_none() {
            self.kept.cards.remove(position);
        }
        reply
    }

    /// Stops the turn and keeps the card `id`. If its call has not begun, those that were raised ahead are kept too.
    /// Says whether it has begun, and so is being ended.
    pub fn wait_for(&mut self, id: &str, waiting: &[String]) -> bool {
        let ended_call = self.raised.get(id).is_some_and(|own| own.ended_call);
        if self.stop.is_cancelled() && !self.is_waiting {
            return ended_call;
        }
        let mut earlier = Vec::new();
        if !std::mem::replace(&mut self.is_waiting, true) {
            earlier.extend(self.kept.cards.extract_if(.., |kept| kept.answer.is_none()));
        }
        for id in waiting.iter().filter(|other| !ended_call || *other == id) {
            if let Some(new) = self.raised.remove(id) {
                self.keep(new, &earlier);
            }
        }
        self.stop.cancel();
        ended_call
    }

    /// A card has the id of an `earlier` one only if it asks the very same.
    fn keep(&mut self, mut new: KeptCard, earlier: &[KeptCard]) {
        if let Some(same) =
            earlier.iter().find(|old| old.subject == new.subject && old.card.call == new.card.call)
        {
            return self.kept.cards.push(same.clone());
        }
        // A call's hooks ask anew each time that it is admitted, so their answers last until it begins.
        let is_outdated = |old: &mut KeptCard| {
            let is_of_same_call = old.card.call.is_some() && old.card.call == new.card.call;
            is_of_same_call && !old.ended_call && old.card.tool != Hook::TOOL && new.card.tool != Hook::TOOL
        };
        if self.kept.cards.extract_if(.., is_outdated).count() > 0 {
            new.card.notice = Some(t!("inbox-changed-since"));
        }
        if new.ended_call {
            new.card.preview.push(Preview::Fact { text: t!("inbox-ended-call") });
        }
        new.card.card = new_card_id();
        self.kept.cards.push(new);
    }
}

impl Gate {
    /// Lets cards be kept from now on, in place of being shown. `kept` is from the turn that goes on, if any.
    pub fn leave_unattended(&self, kept: Kept, save: Save) {
        let (stop, calls, raised, helpers) = Default::default();
        *self.0.cards.unattended.lock() =
            Some(Unattended { kept, save, stop, is_waiting: false, calls, raised, helpers });
    }

    /// Ends that, and returns what must be kept.
    pub fn attend(&self) -> Kept {
        self.0.cards.unattended.lock().take().map(|unattended| unattended.kept).unwrap_or_default()
    }

    /// Names the token with which a kept card stops the turn.
    pub fn begin_turn(&self, stop: &CancellationToken) {
        self.if_unattended(|unattended| unattended.stop = stop.clone());
    }

    /// Whether the turn has been stopped for a card.
    pub fn is_waiting(&self) -> bool {
        self.if_unattended(|unattended| unattended.is_waiting).unwrap_or(false)
    }

    /// Whether the turn has been stopped for a card, and this call is to be admitted when it goes on. It then gets no
    /// result now.
    pub fn is_waiting_to_run(&self, call: &Call) -> bool {
        let is_its = |kept: &KeptCard| {
            kept.answer.is_none() && !kept.ended_call && kept.card.call.as_ref() == Some(&call.id)
        };
        let is_open = |unattended: &mut Unattended| {
            unattended.is_waiting
                && (unattended.helpers.contains(&call.id) || unattended.kept.cards.iter().any(is_its))
        };
        self.if_unattended(is_open).unwrap_or(false)
    }

    /// Answers a kept card. Whatever the answer grants is granted now, while its person is there to confirm it.
    pub async fn answer_kept(&self, kept: &mut Kept, answer: Answer) -> Result<(), Problem> {
        let waiting =
            kept.cards.iter_mut().find(|kept| kept.answer.is_none() && kept.card.card == answer.card);
        let waiting = waiting.ok_or_else(|| t!("card-unknown", card = &answer.card))?;
        self.grant(&answer, &waiting.card, &waiting.stakes, false).await?;
        let note = answer.note.as_deref().map(|note| self.without_keys(note).into_owned());
        waiting.answer = Some(Answer { note, ..answer });
        Ok(())
    }

    /// What the model, or the `helper` that works for a call, has yet to learn about its calls that were ended for a card.
    pub fn take_notes_on_ended_calls(&self, helper: Option<&str>) -> Vec<String> {
        let note = |kept: &mut KeptCard| {
            let is_its = kept.card.helper.as_ref().map(|helper| helper.call.as_str()) == helper;
            let answer = kept.answer.as_ref().filter(|_| is_its && kept.ended_call && !kept.told)?;
            let outcome = match (answer.choice, &answer.note) {
                (Choice::Deny, None) => "The user has denied it. Do not try it another way.".to_owned(),
                (Choice::Deny, Some(note)) => format!("The user has denied it, and says: {note}"),
                _ => "The user has allowed it for the next call with exactly the same arguments. What the first \
                      one did stays done, so repeat it only if that is safe."
                    .to_owned(),
            };
            kept.told = true;
            let Card { tool, title, .. } = &kept.card;
            Some(format!(
                "Your call of {tool} was cut short to wait for the user's answer to {title:?}. {outcome}"
            ))
        };
        self.if_unattended(|unattended| unattended.kept.cards.iter_mut().filter_map(note).collect())
            .unwrap_or_default()
    }

    /// Takes note of a call that may raise cards, and says whether it has not begun before.
    pub(crate) fn is_new(&self, call: &Call) -> bool {
        let note = |unattended: &mut Unattended| {
            unattended.calls.insert(call.id.clone(), crate::admit::fingerprint(&call.tool, &call.arguments));
            !unattended.has_begun(&call.id)
        };
        self.if_unattended(note).unwrap_or(true)
    }

    pub(crate) fn if_unattended<T>(&self, work: impl FnOnce(&mut Unattended) -> T) -> Option<T> {
        self.0.cards.unattended.lock().as_mut().map(work)
    }
}

impl ReadOnlyGate {
    /// Whether someone may be watching the turn.
    pub fn is_attended(&self) -> bool {
        self.0.if_unattended(|_| ()).is_none()
    }
}

impl Capability {
    /// Shows the user a task that they could add.
    pub fn propose_task(&self, prompt: &str, mut trigger: Trigger) {
        let gate = self.gate().0;
        if let Trigger::Arrival { directory: text } | Trigger::Every { when: text } = &mut trigger {
            *text = visible_line(text).into_owned();
        }
        let prompt = visible(&gate.blank(prompt)).into_owned();
        gate.send(Event::TaskProposed { chat: gate.chat().to_owned(), prompt, trigger });
    }
}

/// An id for a card in the inbox, short enough to type.
pub fn new_card_id() -> String {
    format!("{:08x}", RandomState::new().hash_one(std::time::SystemTime::now()) >> 32)
}

fn subject(call: Option<&String>, card: &Card, topic: &Topic) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |part: &dyn std::fmt::Debug| _ = hasher.update(format!("{part:?}\n").as_bytes());
    add(&(call, &card.provider));
    match topic {
        Topic::Question(about) => add(about),
        Topic::Plan(judged) => {
            add(&(&judged.plan, &judged.verdict.reasons));
            for effect in &judged.plan.effects {
                if let Effect::Change(target, how) = effect
                    && *how != Change::Open
                {
                    add_state(&target.path, &mut add);
                }
            }
        }
    }
    for part in &card.preview {
        match part {
            Preview::Diff(diff) => add(&(&diff.path, &diff.hunks)),
            Preview::Code { text, .. } | Preview::Data { text, .. } => add(text),
            _ => {}
        }
    }
    hasher.finalize().to_string()
}

/// Adds the size and time of a file, or of everything in a directory.
///
/// A card that is answered at once is bound only to what it shows of a file. One that has waited for days must not
/// delete or move what was written meanwhile.
fn add_state(path: &Path, add: &mut impl FnMut(&dyn std::fmt::Debug)) {
    let mut left = vec![path.to_owned()];
    while let Some(path) = left.pop() {
        let Ok(found) = path.symlink_metadata() else { continue };
        if found.is_dir() {
            let entries = std::fs::read_dir(&path).into_iter().flatten().flatten();
            left.extend(BTreeSet::from_iter(entries.map(|entry| entry.path())));
            add(&path);
        } else {
            add(&(&path, found.len(), found.modified().ok()));
        }
    }
}
