//! What a folder has been set up with for other agents: telling the user of it, and taking it over.
//!
//! Instructions and slash commands are only text, and work at once. Skills, MCP servers and hooks loosen, so they
//! wait for the user's confirmation.

use catalogue::t;
use protocol::chats::ListChats;
use protocol::external::{ImportSetup, ImportedSetup, ListUnsetVariables};
use protocol::{Event, Level, Problem, visible_line};
use serde_json::{Map, Value, json};
use tools::skills::Skill;

use super::servers::{environment, read_block, report};
use crate::{App, Serve};

/// The files that may name MCP servers. Of two servers with one name, the first counts.
const SERVER_FILES: [&str; 4] =
    [".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json", ".gemini/settings.json"];

impl Serve<ImportSetup> for App {
    async fn serve(&self, ImportSetup { values }: ImportSetup) -> Result<ImportedSetup, Problem> {
        let (skills, mut all) = (self.skills_to_enable()?, mcp::Imported::default());
        // One server that cannot be set up must not keep the others out.
        for (name, entry) in self.servers_to_add() {
            let block = read_block(&json!({"mcpServers": {&name: entry}}).to_string(), &values);
            let settle = |mut block: mcp::Imported| {
                let settled = block.servers.into_iter().map(|definition| self.settled(definition));
                block.servers = settled
                    .collect::<Result<_, _>>()
                    .map_err(|cause| t!("mcp-import-entry", name = name.as_str(), cause = cause.message))?;
                Ok(block)
            };
            match block.and_then(settle) {
                Ok(block) if block.servers.iter().any(|new| self.is_taken(&new.name, &all)) => {}
                Ok(block) => {
                    all.servers.extend(block.servers);
                    all.notes.extend(block.notes);
                    all.variables.extend(block.variables);
                }
                Err(cause) => all.notes.push(cause),
            }
        }
        let (folder, hooks) = (self.open()?.folder.path(), self.hooks_of_other_agents()?);
        let enable = |permissions: &mut policy::Permissions| {
            for hook in &hooks.new {
                crate::hooks::set_up(&mut permissions.folder_mut(folder).hooks, hook);
            }
            for skill in &skills {
                permissions.folder_mut(folder).skills.insert(skill.name.clone(), skill.path.clone());
            }
        };
        if !skills.is_empty() || !all.servers.is_empty() || !hooks.new.is_empty() {
            self.add_servers(&all, enable).await?;
        }
        all.notes.extend(hooks.notes);
        let skills = Vec::from_iter(skills.iter().map(|skill| visible_line(&skill.name).into_owned()));
        let servers = report(all);
        let mut lines = Vec::from_iter(skills.iter().map(|name| t!("cli-skill-enabled", name = name)));
        lines.extend(servers.names.iter().map(|name| t!("cli-server-added", name = name)));
        lines.extend(hooks.new.iter().map(|hook| t!("hook-added", command = visible_line(&hook.command))));
        if lines.is_empty() {
            lines.push(t!("cli-nothing-imported"));
        }
        lines.extend(servers.notes.clone());
        Ok(ImportedSetup { skills, servers, summary: lines.join("\n") })
    }
}

impl Serve<ListUnsetVariables> for App {
    async fn serve(&self, ListUnsetVariables { json }: ListUnsetVariables) -> Result<Vec<String>, Problem> {
        let block = json.unwrap_or_else(|| Value::from(self.servers_to_add()).to_string());
        Ok(mcp::required_variables(&block)
            .into_iter()
            .filter(|variable| environment(variable).is_none())
            .collect())
    }
}

impl App {
    /// In a folder that has no chat yet, says what it holds for other agents.
    pub(crate) async fn announce_setup(&self) {
        let Ok(open) = self.open() else { return };
        let is_new = self
            .request(ListChats { search: None, limit: Some(1) })
            .await
            .is_ok_and(|chats| chats.is_empty());
        if !is_new {
            return;
        }
        let listed = |names: Vec<String>| {
            Some(visible_line(&names.join(", ")).into_owned()).filter(|list| !list.is_empty())
        };
        let instructions = agent::instructions_file(&open.folder, open.folder.path());
        let instructions = instructions.filter(|path| !path.ends_with("AGENTS.md"));
        let instructions = instructions.as_ref().and_then(|path| path.strip_prefix(open.folder.path()).ok());
        let commands = listed(self.prompts_of_folder().into_iter().map(|name| format!("/{name}")).collect());
        let skills =
            listed(self.skills_to_enable().unwrap_or_default().into_iter().map(|skill| skill.name).collect());
        let servers = listed(self.servers_to_add().into_iter().map(|(name, _)| name).collect());

        let mut lines = Vec::from_iter(
            instructions.map(|path| t!("found-instructions", file = path.display().to_string())),
        );
        lines.extend(commands.map(|names| t!("found-commands", names = names)));
        let hooks = self.hooks_of_other_agents().unwrap_or_default();
        lines.extend(hooks.notes);
        let has_offer = skills.is_some() || servers.is_some() || !hooks.new.is_empty();
        lines.extend((!hooks.new.is_empty()).then(|| t!("found-hooks", count = hooks.new.len())));
        lines.extend(skills.map(|names| t!("found-skills", names = names)));
        lines.extend(servers.map(|names| t!("found-servers", names = names)));
        if has_offer {
            lines.push(t!("found-offer"));
        }
        if !lines.is_empty() {
            let text = format!("{}\n{}", t!("found-intro"), lines.join("\n"));
            self.shared.events.send(Event::Notice { chat: None, level: Level::Info, text });
        }
    }

    /// The folder's own skills that can be used and are not enabled.
    fn skills_to_enable(&self) -> Result<Vec<Skill>, Problem> {
        let open = self.open()?;
        let (rules, mut skills) = (open.rules()?, Vec::<Skill>::new());
        for skill in Skill::all(&open.folder, &rules) {
            let is_new = !rules.settings().skills.contains_key(&skill.name)
                && skills.iter().all(|earlier| earlier.name != skill.name);
            if is_new
                && skill.path.starts_with(open.folder.path())
                && skill.description(&open.folder, &rules).is_ok()
            {
                skills.push(skill);
            }
        }
        Ok(skills)
    }

    /// The entries of the folder's MCP servers whose names are not set up.
    fn servers_to_add(&self) -> Map<String, Value> {
        let (set_up, mut found) = (self.profile().permissions().current(), Map::new());
        for settings in SERVER_FILES.into_iter().filter_map(|file| self.json_in_folder(file)) {
            let block = settings["mcpServers"].as_object().or(settings["servers"].as_object());
            for (name, entry) in
                block.into_iter().flatten().filter(|(name, _)| !set_up.servers.contains_key(*name))
            {
                found.entry(name).or_insert_with(|| entry.clone());
            }
        }
        found
    }

    fn is_taken(&self, name: &str, so_far: &mcp::Imported) -> bool {
        self.profile().permissions().current().servers.contains_key(name)
            || so_far.servers.iter().any(|other| other.name == name)
    }

    /// None of this reaches the model, so it may also come from a file that is hidden from it.
    pub(crate) fn json_in_folder(&self, file: &str) -> Option<Value> {
        let target =
            self.open().ok()?.folder.resolve(file).ok().filter(|target| target.relative().is_some())?;
        serde_json::from_str(&folder::text::decode(&target.read(1 << 20).ok()?)?).ok()
    }
}
