//! The connection test, which is also where a local server's hosts are confirmed.

use std::sync::Arc;

use catalogue::t;
use confirm::Asker;
use mcp::Tool;
use profile::Profile;
use protocol::Problem;
use tokio_util::task::TaskTracker;

use super::local::{Approver, Host};
use super::session::{Failure, Session};
use super::setup::{Setup, is_blocked};
use crate::Context;

/// For a test that nobody has asked for, as of a server that has just been added.
const BRIEF_TIMEOUT_S: u32 = 15;

/// How a server answered a test.
pub enum Tested {
    /// It speaks this revision of the protocol and has these tools.
    Works(String, Vec<Tool>),
    /// It wants the user to sign in.
    NeedsSignIn,
}

/// Connects to a server, lists its tools and ends it again. Only a local one needs a `context`.
pub async fn test(
    profile: &Arc<Profile>,
    name: &str,
    context: Option<&Context>,
    asker: Asker,
    is_brief: bool,
) -> Result<Tested, Problem> {
    let mut setup = Setup::load(profile, name)?;
    if is_brief {
        setup.server.timeout_s.get_or_insert(BRIEF_TIMEOUT_S);
    }
    if context.is_some_and(|context| is_blocked(name, &setup.server, context)) {
        return Err(t!("mcp-blocked", name = name).into());
    }
    let processes = TaskTracker::new();
    let host =
        context.map(|context| Host { context, approver: Approver::Tester(asker), processes: &processes });
    let attempt = async {
        let session = Session::open(setup, host).await?;
        let works = Tested::Works(session.revision(), session.list(context).await?);
        session.close().await;
        Ok(works)
    };
    let outcome = attempt.await;
    processes.close();
    processes.wait().await;
    match outcome {
        Ok(works) => Ok(works),
        Err(Failure { needs_sign_in: true, .. }) => Ok(Tested::NeedsSignIn),
        Err(failure) => Err(t!("mcp-test-failed", name = name, cause = failure.for_the_user).into()),
    }
}
