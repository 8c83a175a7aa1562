//! From a plan to a permit: cards, grants and screening.
//!
//! Each chat has one [`Gate`], which holds what the user has entrusted to it: its mode, its grants and its
//! sensitive mark. A tool plans with a [`ReadOnlyGate`]. Its [`Proposal`] goes in by [`Admissions::admit`] and
//! comes out as a [`Permit`], which alone releases the work, together with the [`Capability`] to do it. What
//! the work returns is [`Ran`], which only [`Gate::screen`] can open, and the model is given nothing but the
//! [`Screened`] result.

mod admit;
mod answer;
mod by_hand;
mod call;
mod capability;
mod cards;
mod denial;
mod helpers;
mod keys;
mod memory;
mod passwords;
mod permit;
mod read_only;
mod record;
mod ruling;
mod screen;
mod show;
mod unattended;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use admit::Admissions;
pub use call::{BadCall, Call, Origin, Output, Proposal};
pub use capability::{Ask, Capability, Keeper, NotPlanned};
use cards::{Cards, Reply, Topic};
use confirm::Asker;
pub use denial::Denial;
use parking_lot::Mutex;
pub use permit::{Permit, Ran};
use policy::{Cause, ChatState, Mode, Outcome, Plan, Provider, Rules, Verdict, decide, loosens};
use profile::Profile;
use protocol::{Card, Event, Events, Level, Problem};
pub use read_only::ReadOnlyGate;
pub use screen::Screened;
pub use unattended::{Kept, new_card_id};

/// What a gate is made from.
pub struct Setup {
    /// The profile, whose permissions are read anew for every call.
    pub profile: Arc<Profile>,
    /// The real path of the open folder.
    pub folder: PathBuf,
    /// The chat's id.
    pub chat: String,
    /// The chat's mode, provider and mark at the start.
    pub state: ChatState,
    /// Where cards and steps go.
    pub events: Events,
    /// Where loosenings are confirmed.
    pub asker: Asker,
}

/// The gate of one chat. Clones are handles on the same gate.
#[derive(Clone)]
pub struct Gate(Arc<Inner>);

struct Inner {
    profile: Arc<Profile>,
    folder: PathBuf,
    chat: String,
    events: Events,
    asker: Asker,
    state: Mutex<ChatState>,
    cards: Cards,
    keys: Mutex<Arc<keys::KeyFinder>>,
    passwords: passwords::Passwords,
    helpers: helpers::Titles,
    log_failed: AtomicBool,
}

impl Gate {
    /// The gate for a chat.
    pub fn new(Setup { profile, folder, chat, state, events, asker }: Setup) -> Self {
        Self(Arc::new(Inner {
            cards: Cards::new(events.clone()),
            state: Mutex::new(state),
            keys: Mutex::default(),
            passwords: Mutex::default(),
            helpers: Mutex::default(),
            log_failed: AtomicBool::new(false),
            profile,
            folder,
            chat,
            events,
            asker,
        }))
    }

    /// The chat's id.
    pub fn chat(&self) -> &str {
        &self.0.chat
    }

    /// The real path of the user's profile.
    pub fn profile_directory(&self) -> &Path {
        self.0.profile.directory()
    }

    /// The rules as they are now.
    pub fn rules(&self) -> Result<Arc<Rules>, Problem> {
        self.0.profile.permissions().rules(&self.0.folder)
    }

    /// The chat's mode, provider, mark and grants as they are now.
    pub fn state(&self) -> ChatState {
        self.0.state.lock().clone()
    }

    /// The cards that wait, the oldest first.
    pub fn cards(&self) -> Vec<Card> {
        self.0.cards.waiting().into_iter().map(|record| record.card).collect()
    }

    /// Sends an event to the front end.
    pub fn send(&self, event: Event) {
        self.0.events.send(event);
    }

    /// Tells the user something in this chat.
    pub fn notice(&self, level: Level, text: String) {
        self.send(Event::Notice { chat: Some(self.0.chat.clone()), level, text });
    }

    /// The verdict on a plan, with nothing asked, run or logged. If the rules cannot be read, it is a refusal.
    pub fn judge(&self, plan: &Plan) -> Verdict {
        match self.rules() {
            Ok(rules) => decide(plan, &rules, &self.0.state.lock()),
            Err(_) => Verdict::refusal(Cause::Fault),
        }
    }

    /// Switches the chat's mode; to a looser one only after a person has agreed.
    pub async fn set_mode(&self, mode: Mode) -> Result<(), Problem> {
        let confirmed = self.0.asker.confirm(loosens(&self.mode(), &mode)).await?;
        {
            let mut state = self.0.state.lock();
            confirmed.spend(&loosens(&state.mode, &mode))?;
            state.mode = mode;
        }
        self.reconsider();
        Ok(())
    }

    /// Whether the chat is planning.
    pub fn is_planning(&self) -> bool {
        self.0.state.lock().planning
    }

    /// Switches planning on or off. Off needs no confirmation: it gives the chat no more than its mode.
    pub fn set_planning(&self, planning: bool) {
        self.0.state.lock().planning = planning;
        self.reconsider();
    }

    /// Marks the chat as holding sensitive data that `provider` has been given, in an earlier or another process.
    pub fn mark(&self, provider: Provider) {
        let mut state = self.0.state.lock();
        (state.marked, state.provider) = (true, provider);
    }

    /// Takes back a grant of this chat, and says whether there was one.
    pub fn revoke(&self, id: &str) -> bool {
        self.0.state.lock().revoke(id)
    }

    /// Withdraws the cards that need no answer any more, because a grant, a block or the mode now decides.
    pub fn reconsider(&self) {
        for record in self.0.cards.waiting() {
            if let Topic::Plan(shown) = &record.topic
                && self.judge(&shown.plan).outcome != Outcome::Ask
            {
                self.0.cards.close(&record.card.card, Reply::Withdrawn);
            }
        }
    }

    fn mode(&self) -> Mode {
        self.0.state.lock().mode
    }

    fn provider(&self) -> Provider {
        self.0.state.lock().provider.clone()
    }
}
