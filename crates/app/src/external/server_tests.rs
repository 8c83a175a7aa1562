//! The connection tests of MCP servers: those under way, and what the latest have found.

use std::collections::HashMap;

use catalogue::t;
use parking_lot::Mutex;
use protocol::Problem;
use protocol::external::{CancelServerTest, ServerTest};
use tokio::sync::watch;

use crate::{App, Serve};

type Finding = Result<ServerTest, Problem>;

#[derive(Default)]
pub(crate) struct ServerTests {
    findings: Mutex<HashMap<String, Finding>>,
    /// A server's tests run for as long as its entry is here.
    under_way: Mutex<HashMap<String, watch::Sender<()>>>,
}

impl ServerTests {
    /// Runs a test of the server `name` unless it is cancelled, and keeps what it finds.
    pub(super) async fn run(&self, name: &str, test: impl Future<Output = Finding>) -> Finding {
        let mut entry = self.under_way.lock().entry(name.to_owned()).or_default().subscribe();
        let finding = tokio::select! {
            finding = test => finding,
            _ = entry.changed() => return Err(t!("mcp-test-cancelled").into()),
        };
        self.findings.lock().insert(name.to_owned(), finding.clone());
        finding
    }

    pub(super) fn finding(&self, name: &str) -> Option<Finding> {
        self.findings.lock().get(name).cloned()
    }

    /// Ends a server's tests, and forgets what was found of it.
    pub(super) fn forget(&self, name: &str) {
        self.under_way.lock().remove(name);
        self.findings.lock().remove(name);
    }
}

impl Serve<CancelServerTest> for App {
    async fn serve(&self, CancelServerTest { name }: CancelServerTest) -> Result<(), Problem> {
        self.shared.server_tests.forget(&name);
        Ok(())
    }
}
