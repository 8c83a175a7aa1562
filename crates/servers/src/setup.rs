//! A server as the profile has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use catalogue::t;
use policy::{Effect, Endpoint, Outcome, Plan, Server, Transport};
use profile::Profile;
use protocol::Problem;

use crate::{Context, Secrets};

/// A server as it is set up at one moment.
pub(super) struct Setup {
    pub profile: Arc<Profile>,
    pub name: String,
    pub server: Server,
    pub secrets: BTreeMap<String, String>,
}

impl Setup {
    pub fn load(profile: &Arc<Profile>, name: &str) -> Result<Self, Problem> {
        let server = profile.permissions().current().servers.get(name).cloned();
        let server = server.ok_or_else(|| t!("mcp-unknown", name = name))?;
        let stored = Secrets { profile, name };
        let secrets = stored.load(&server)?;
        stored.check(&server, &secrets)?;
        Ok(Self { profile: profile.clone(), name: name.to_owned(), server, secrets })
    }
}

/// Where a call's data goes. A local server has no endpoint.
pub(super) fn endpoint(server: &Server) -> Option<Endpoint> {
    let Transport::Remote { url, .. } = &server.transport else { return None };
    Endpoint::of(&url.parse().ok()?)
}

/// Whether the rules refuse every call to this server, so that it must not even be greeted.
pub(super) fn is_blocked(name: &str, server: &Server, context: &Context) -> bool {
    let plan = Plan { tool: mcp::alias(name, ""), effects: vec![Effect::Send(endpoint(server))] };
    context.gate.judge(&plan).outcome == Outcome::Refuse
}
