//! Confirms the hosts that a local server connects to during its test.

use catalogue::t;
use confirm::Asker;
use policy::{Effect, Endpoint, HostPattern, Outcome, Plan, RuleKind, Transport, Verdict};
use protocol::Problem;

use crate::Context;

/// Puts each host that a server wants during its test up for confirmation, and stores it with the server.
pub(super) struct TrialApprover {
    context: Context,
    name: String,
    asker: Asker,
    /// Held while a person is asked, so that fifty connections to one host make one question.
    declined: tokio::sync::Mutex<bool>,
}

impl TrialApprover {
    pub fn new(context: Context, name: &str, asker: Asker) -> Self {
        Self { context, name: name.to_owned(), asker, declined: false.into() }
    }

    pub async fn admit(&self, endpoint: Endpoint) -> Result<(), Problem> {
        let mut declined = self.declined.lock().await;
        let plan =
            Plan { tool: mcp::alias(&self.name, ""), effects: vec![Effect::Connect(endpoint.clone())] };
        let verdict = self.context.gate.judge(&plan);
        let is_by_name = !endpoint.is_resolved();
        match verdict.outcome {
            Outcome::Run => Ok(()),
            Outcome::Ask if is_by_name && self.is_confirmed(&endpoint) => Ok(()),
            // After one refusal, a server cannot bury the user in questions.
            Outcome::Ask if !*declined => {
                let answer =
                    if is_by_name { self.add_host(&endpoint).await } else { self.grant(&verdict).await };
                *declined = answer.is_err();
                answer
            }
            Outcome::Ask | Outcome::Refuse => Err(t!("confirm-declined").into()),
        }
    }

    fn is_confirmed(&self, endpoint: &Endpoint) -> bool {
        let permissions = self.context.profile.permissions().current();
        let Some(Transport::Local { hosts, .. }) =
            permissions.servers.get(&self.name).map(|server| &server.transport)
        else {
            return false;
        };
        hosts.iter().filter_map(|host| HostPattern::parse(host)).any(|host| host.grants(endpoint))
    }

    async fn add_host(&self, endpoint: &Endpoint) -> Result<(), Problem> {
        let add = |permissions: &mut policy::Permissions| {
            let transport = permissions.servers.get_mut(&self.name).map(|server| &mut server.transport);
            let Some(Transport::Local { hosts, .. }) = transport else {
                return Err(t!("mcp-unknown", name = &self.name).into());
            };
            hosts.push(endpoint.to_string());
            Ok(())
        };
        self.context.profile.permissions().change(self.asker, add).await
    }

    /// A public name has led to a local address, as a company's own registry does. That takes the grant which
    /// `always` on a card would make.
    async fn grant(&self, verdict: &Verdict) -> Result<(), Problem> {
        let scope = verdict.scopes.first().ok_or_else(|| t!("confirm-declined"))?;
        let add = |permissions: &mut policy::Permissions| {
            scope.grants.iter().for_each(|grant| permissions.add(RuleKind::Grant, grant.clone()));
            Ok(())
        };
        self.context.profile.permissions().change(self.asker, add).await
    }
}
