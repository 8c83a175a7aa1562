//! What planning may know of the gate.

use std::borrow::Cow;
use std::sync::Arc;

use policy::{Plan, Rules, Verdict};
use protocol::Problem;

use crate::Gate;

/// A chat's gate, as far as using it changes nothing: it raises no card, logs nothing and allows nothing.
#[derive(Clone)]
pub struct ReadOnlyGate(pub(crate) Gate);

impl Gate {
    /// This gate, for code that may only look.
    pub fn read_only(&self) -> ReadOnlyGate {
        ReadOnlyGate(self.clone())
    }
}

impl ReadOnlyGate {
    /// The chat's id.
    pub fn chat(&self) -> &str {
        self.0.chat()
    }

    /// Whether the chat holds sensitive data.
    pub fn is_marked(&self) -> bool {
        self.0.0.state.lock().marked
    }

    /// See [`Gate::is_planning`].
    pub fn is_planning(&self) -> bool {
        self.0.is_planning()
    }

    /// The names of the variables that the chat's commands inherit, besides those of the folder.
    pub fn variables(&self) -> Vec<String> {
        self.0.0.state.lock().variables.clone()
    }

    /// What the user has typed in this chat to open `file`.
    pub fn password_of(&self, file: &std::path::Path) -> Option<String> {
        self.0.password_of(file)
    }

    /// See [`Gate::rules`].
    pub fn rules(&self) -> Result<Arc<Rules>, Problem> {
        self.0.rules()
    }

    /// See [`Gate::judge`].
    pub fn judge(&self, plan: &Plan) -> Verdict {
        self.0.judge(plan)
    }

    /// See [`Gate::without_keys`].
    pub fn without_keys<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.0.without_keys(text)
    }

    /// See [`Gate::blank`].
    pub fn blank<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.0.blank(text)
    }
}
