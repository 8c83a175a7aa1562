//! Blocks, grants, keys and the log.

mod changes;
mod explain;
mod keys;
mod matches;
mod names;
mod overview;

use std::sync::Arc;

use catalogue::t;
use policy::{ChatState, Loosening, Mode, Permissions, Provider, Rule, RuleKind, Subject};
use protocol::permissions::*;
use protocol::{Problem, words};
use tools::Toolbox;

use crate::{App, Visitor};

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ShowPermissions>().visit::<ListRules>().visit::<Explain>().visit::<ShowLog>();
    visitor.visit::<AddRule>().visit::<RemoveRule>().visit::<RevokeChatGrant>().visit::<SetSensitive>();
    visitor.visit::<SetDefaultMode>().visit::<ResetPermissions>();
    visitor.visit::<SetOrdinary>().visit::<ListNames>().visit::<TryRules>().visit::<MatchBlocks>();
    visitor.visit::<SetSandbox>().visit::<SetSandboxPath>().visit::<SetSandboxVariable>();
    visitor.visit::<ListKeys>().visit::<SetKey>().visit::<MoveKey>().visit::<RemoveKey>();
}

impl App {
    /// Changes the stored permissions, and lets the waiting cards know.
    pub(crate) async fn change_permissions<T>(
        &self,
        edit: impl Fn(&mut Permissions) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.change_permissions_with(Vec::new(), edit).await
    }

    /// The same, where the question also names `further` things that go with the change.
    pub(crate) async fn change_permissions_with<T>(
        &self,
        further: Vec<Loosening>,
        edit: impl Fn(&mut Permissions) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let result =
            self.profile().permissions().change_with(self.shared.options.asker, further, edit).await?;
        self.toolboxes().iter().for_each(|toolbox| toolbox.gate().reconsider());
        self.folder().map(|folder| self.profile().permissions().recognise(folder)).transpose()?;
        Ok(result)
    }

    /// The tools and gate of an open chat, or else of a new one that never runs.
    fn toolbox_for(&self, chat: Option<&str>, mode: Option<Mode>) -> Result<Arc<Toolbox>, Problem> {
        match chat {
            Some(chat) => (self.toolboxes().into_iter().find(|toolbox| toolbox.gate().chat() == chat))
                .ok_or_else(|| t!("chat-not-open", chat = chat).into()),
            None => self
                .new_toolbox("", ChatState::new(mode.unwrap_or(self.starting_mode()?), Provider::default())),
        }
    }
}

fn listed(kind: RuleKind, rule: &Rule) -> ListedRule {
    let note = match (kind, &rule.subject) {
        (RuleKind::Block, Some(Subject::Command(_))) => Some(t!("row-note-scripts")),
        (RuleKind::Grant, Some(Subject::Host(_))) => Some(t!("row-note-host")),
        _ => None,
    };
    ListedRule { id: rule.id(kind), text: words::rule(rule), rule: rule.clone(), note }
}
