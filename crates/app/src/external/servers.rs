//! Adding, testing and removing MCP servers.

use std::collections::BTreeMap;

use catalogue::t;
use mcp::{Definition, Lists, Tool};
use policy::{Loosening, Permissions, Replaced, Rule, RuleKind, Server};
use protocol::external::{
    AddServer, ImportServers, ImportedServers, ListServers, RemoveServer, ServerInfo, ServerTest, ServerTool,
    SetServerTool, SignIn, TestServer,
};
use protocol::{Event, Level, Problem, visible, visible_line};
use servers::{Secrets, Tested};

use crate::{App, Serve};

impl Serve<ListServers> for App {
    async fn serve(&self, _: ListServers) -> Result<Vec<ServerInfo>, Problem> {
        let info = |(name, server): (&String, &Server)| {
            let tools = self.lists(name).load(server, self.folder()).map(|tools| self.switches(name, tools));
            let (tested, problem) = match self.shared.server_tests.finding(name).transpose() {
                Ok(tested) => (tested, None),
                Err(problem) => (None, Some(problem.message)),
            };
            ServerInfo { name: name.clone(), server: server.clone(), tools, tested, problem }
        };
        Ok(self.profile().permissions().current().servers.iter().map(info).collect())
    }
}

impl Serve<AddServer> for App {
    async fn serve(
        &self,
        AddServer { name, transport, secrets, timeout_s }: AddServer,
    ) -> Result<(), Problem> {
        let server = Server { transport, secrets: secrets.keys().cloned().collect(), timeout_s };
        let definition = self.settled(Definition { name, server, secrets })?;
        self.add_servers(&mcp::Imported { servers: vec![definition], ..Default::default() }, |_| ()).await
    }
}

impl Serve<ImportServers> for App {
    async fn serve(&self, ImportServers { json, values }: ImportServers) -> Result<ImportedServers, Problem> {
        let shown = |text: &String| visible_line(text).into_owned();
        let mut block = read_block(&json, &values.unwrap_or_default()).map_err(|cause| shown(&cause))?;
        let permissions = self.profile().permissions().current();
        let settle = |definition: Definition| {
            let name = definition.name.clone();
            // Replacing it would drop the paths and hosts that it was given here.
            let settled = match permissions.servers.contains_key(&name) {
                true => Err(t!("mcp-import-exists").into()),
                false => self.settled(definition),
            };
            settled.map_err(|cause| shown(&t!("mcp-import-entry", name = name, cause = cause.message)))
        };
        block.servers = block.servers.into_iter().map(settle).collect::<Result<_, _>>()?;
        self.add_servers(&block, |_| ()).await?;
        Ok(report(block))
    }
}

impl Serve<RemoveServer> for App {
    async fn serve(&self, RemoveServer { name }: RemoveServer) -> Result<(), Problem> {
        let remove =
            |permissions: &mut Permissions| permissions.servers.remove(&name).ok_or_else(|| unknown(&name));
        let old = self.change_permissions(remove).await?;
        self.secrets(&name).replace(Some(&old), None)?;
        self.forget_tools(&name)
    }
}

impl Serve<TestServer> for App {
    async fn serve(&self, TestServer { name, brief }: TestServer) -> Result<ServerTest, Problem> {
        self.shared.server_tests.run(&name, self.test_server(&name, brief == Some(true))).await
    }
}

impl App {
    async fn test_server(&self, name: &str, is_brief: bool) -> Result<ServerTest, Problem> {
        let toolbox =
            self.open.as_ref().map(|_| self.new_toolbox("", policy::ChatState::default())).transpose()?;
        let context = self.open.as_ref().zip(toolbox.as_ref()).map(|(open, toolbox)| servers::Context {
            folder: open.folder.clone(),
            sandboxes: open.sandboxes.clone(),
            profile: open.profile.clone(),
            gate: toolbox.gate().clone(),
        });
        Ok(
            match servers::test(
                &self.shared.profile,
                name,
                context.as_ref(),
                self.shared.options.asker,
                is_brief,
            )
            .await?
            {
                Tested::Works(revision, tools) => ServerTest::Connected {
                    revision: visible_line(&revision).into(),
                    tools: self.switches(name, tools),
                },
                Tested::NeedsSignIn => ServerTest::NeedsSignIn,
            },
        )
    }
}

impl Serve<SignIn> for App {
    async fn serve(&self, SignIn { name }: SignIn) -> Result<(), Problem> {
        let server = self.profile().permissions().current().servers.get(&name).cloned();
        let (server, secrets) = (server.ok_or_else(|| unknown(&name))?, self.secrets(&name));
        let remote = secrets.remote(&server, secrets.load(&server)?)?;
        let failed = |error: mcp::Error| Problem::from(visible_line(&error.for_the_user()).into_owned());
        let sign_in = mcp::SignIn::begin(&remote).await.map_err(failed)?;

        let text = t!("mcp-sign-in-page", name = &name, page = sign_in.page().as_str());
        self.shared.events.send(Event::Notice { chat: None, level: Level::Warning, text });
        // Where there is no browser, the notice has the address.
        open::that_detached(sign_in.page().as_str()).ok();
        sign_in.finish().await.map_err(failed)?;

        // Listing the tools now brings them to the chats that are open.
        match self.serve(TestServer { name: name.clone(), brief: None }).await? {
            ServerTest::Connected { .. } => Ok(()),
            ServerTest::NeedsSignIn => Err(t!("mcp-token-refused", name = name).into()),
        }
    }
}

impl Serve<SetServerTool> for App {
    async fn serve(&self, SetServerTool { name, enabled }: SetServerTool) -> Result<(), Problem> {
        let server = mcp::server_of(&name).ok_or_else(|| t!("mcp-unknown-tool", name = &name))?;
        let info = self.serve(ListServers {}).await?.into_iter().find(|info| info.name == server);
        let listed = info.ok_or_else(|| unknown(server))?.tools;
        if !enabled && listed.is_some_and(|tools| tools.iter().all(|tool| tool.name != name)) {
            return Err(t!("mcp-unknown-tool", name = name).into());
        }
        self.change_permissions(|permissions| {
            match enabled {
                true => permissions.blocks.retain(|block| !self.is_switch(block, &name)),
                false => {
                    permissions.add(RuleKind::Block, Rule { tool: Some(name.clone()), ..Rule::default() })
                }
            }
            Ok(())
        })
        .await
    }
}

impl App {
    /// The definition as it would be stored, or why it cannot be.
    pub(super) fn settled(&self, mut definition: Definition) -> Result<Definition, Problem> {
        definition.check()?;
        self.settle_paths(&mut definition.server.transport)?;
        let stored = self.secrets(&definition.name);
        for (secret, value) in definition.secrets.iter_mut().filter(|(_, value)| value.is_empty()) {
            *value = stored.get(secret)?;
        }
        stored.check(&definition.server, &definition.secrets)?;
        Ok(definition)
    }

    /// One confirmation covers them all, and whatever is changed `besides`. No secret is touched before it.
    pub(super) async fn add_servers(
        &self,
        mcp::Imported { servers, variables, .. }: &mcp::Imported,
        besides: impl Fn(&mut Permissions),
    ) -> Result<(), Problem> {
        let add = |permissions: &mut Permissions| {
            besides(permissions);
            let insert = |new: &Definition| permissions.servers.insert(new.name.clone(), new.server.clone());
            Ok(Vec::from_iter(servers.iter().map(insert)))
        };
        let before = self.profile().permissions().current();
        let is_replaced = |new: &&Definition| {
            let keeps_all = |old: &Server| {
                *old == new.server
                    && self.secrets(&new.name).load(old).is_ok_and(|values| values == new.secrets)
            };
            before.servers.get(&new.name).is_some_and(|old| !keeps_all(old))
        };
        let replaced = servers.iter().filter(is_replaced).map(|new| Replaced::McpServer(new.name.clone()));
        let mut further = Vec::from_iter(replaced.map(Loosening::Replace));
        further.extend(
            variables.iter().cloned().map(|(name, variable)| Loosening::ServerVariable(name, variable)),
        );
        for (new, old) in servers.iter().zip(self.change_permissions_with(further, add).await?) {
            self.secrets(&new.name).replace(old.as_ref(), Some(new))?;
            self.forget_tools(&new.name)?;
        }
        Ok(())
    }

    fn switches(&self, server: &str, tools: Vec<Tool>) -> Vec<ServerTool> {
        let permissions = self.profile().permissions().current();
        let switch = |tool: Tool| {
            let name = mcp::alias(server, &tool.name);
            let block = permissions.blocks.iter().find(|block| self.is_switch(block, &name));
            let block = block.map(|block| block.id(RuleKind::Block));
            ServerTool { name, description: visible(&tool.description).into_owned(), block }
        };
        tools.into_iter().map(switch).collect()
    }

    /// Whether a block takes this one tool away in the open folder.
    fn is_switch(&self, block: &Rule, alias: &str) -> bool {
        block.subject.is_none()
            && block.tool.as_deref().is_some_and(|tool| tool.eq_ignore_ascii_case(alias))
            && self.folder().map_or(block.folder.is_none(), |open| block.holds_in(open))
    }

    fn secrets<'a>(&'a self, name: &'a str) -> Secrets<'a> {
        Secrets { profile: &self.shared.profile, name }
    }

    fn lists(&self, name: &str) -> Lists {
        Lists::new(self.profile().directory(), name)
    }

    fn forget_tools(&self, name: &str) -> Result<(), Problem> {
        self.shared.server_tests.forget(name);
        let path = self.profile().directory().display().to_string();
        Ok(self
            .lists(name)
            .forget()
            .map_err(|error| t!("profile-io", path = path, cause = error.to_string()))?)
    }
}

/// The value of one of the user's variables, for a block that names it.
pub(super) fn environment(variable: &str) -> Option<String> {
    std::env::var(variable).ok().filter(|value| !value.is_empty())
}

/// A block's servers, with its variables filled in from the `values` that the user has typed, or else from the
/// environment. Only the latter need to be confirmed.
pub(super) fn read_block(json: &str, values: &BTreeMap<String, String>) -> Result<mcp::Imported, String> {
    let typed = |variable: &str| values.get(variable).filter(|value| !value.is_empty()).cloned();
    let mut block = mcp::import(json, &|variable| typed(variable).or_else(|| environment(variable)))?;
    block.variables.retain(|(_, variable)| typed(variable).is_none());
    Ok(block)
}

/// What has come of a block, safe to print.
pub(super) fn report(block: mcp::Imported) -> ImportedServers {
    let names = block.servers.into_iter().map(|definition| definition.name).collect();
    ImportedServers { names, notes: block.notes.iter().map(|note| visible_line(note).into_owned()).collect() }
}

fn unknown(name: &str) -> Problem {
    t!("mcp-unknown", name = name).into()
}
