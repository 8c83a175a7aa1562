//! A turn's budgets.
//!
//! Everything is counted in two places: the chat's record and the profile's ledger. A [`Limit`] is a budget on one
//! of these sums from some point on. So whoever works in the chat, a helper too, spends from the same budgets.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use policy::budget::{Budget, Spent};
use profile::Profile;
use profile::settings::Prices;
use serde::{Deserialize, Serialize};

/// What a budget is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    /// One `snotra run`, or one run of a task.
    Run,
    /// The whole chat.
    Chat,
    /// All chats in this calendar month.
    Month,
}

/// A budget, and from where it counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    /// What it is for.
    pub period: Period,
    /// How much may be spent.
    pub budget: Budget,
    /// What the chat or the month had spent when the run began, or when the user last said to go on.
    pub from: Spent,
}

/// The budgets of one turn, which its helpers share.
pub struct Meter {
    pub(crate) profile: Arc<Profile>,
    pub(crate) task: Option<String>,
    pub(crate) prices: Prices,
    pub(crate) limits: Mutex<Vec<Limit>>,
    /// Whether the user has said not to go on. Helpers wait here, so that one card asks for all of them.
    pub(crate) refused: tokio::sync::Mutex<bool>,
    pub(crate) warned_of_price: AtomicBool,
    pub(crate) warned_of_ledger: AtomicBool,
}

impl Meter {
    /// A meter for a turn, which belongs to a run of `task` if there is one.
    pub fn new(profile: Arc<Profile>, task: Option<String>, prices: Prices, mut limits: Vec<Limit>) -> Self {
        limits.retain(|limit| !limit.budget.is_unlimited());
        Self {
            profile,
            task,
            prices,
            limits: Mutex::new(limits),
            refused: Default::default(),
            warned_of_price: AtomicBool::new(false),
            warned_of_ledger: AtomicBool::new(false),
        }
    }

    /// The limits as they stand now.
    pub fn limits(&self) -> Vec<Limit> {
        self.limits.lock().clone()
    }
}
