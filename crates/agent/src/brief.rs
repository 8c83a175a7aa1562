//! What a turn is given to work with.

use std::sync::Arc;

use models::Model;
use policy::Provider;

use crate::Meter;

/// What a turn works with. It is made anew for each message, so changed settings bind the next turn.
#[derive(Clone)]
pub struct Brief {
    /// The model that answers.
    pub model: Arc<dyn Model>,
    /// Its `PROVIDER/NAME`.
    pub model_name: String,
    /// The budgets.
    pub meter: Arc<Meter>,
    /// Who gets what the model is given.
    pub provider: Provider,
    /// After how many steps the turn asks whether to go on.
    pub step_limit: Option<u32>,
    /// Finds the model that a helper's definition asks for.
    pub other_model: OtherModel,
    /// What the turn does in place of answering.
    pub errand: Option<Errand>,
}

/// Gives the `PROVIDER/NAME` and the model for a name, if that is a model of the chat's own server. No other may be
/// given the chat's data by a file.
pub type OtherModel = Arc<dyn Fn(&str) -> Option<(String, Arc<dyn Model>)> + Send + Sync>;

/// Work for a turn in which the model is not asked for an answer.
#[derive(Clone)]
pub enum Errand {
    /// Sum the chat up now, with an eye on whatever this says.
    Compact(String),
    /// Run the user's own command line as a call of `shell`, so that it can be undone and the model learns of it.
    Command(String),
    /// Go on with a turn that has paused for a card or was interrupted, and then answer as usual.
    Resume,
}
