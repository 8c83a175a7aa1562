//! `snotra mcp`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use catalogue::t;
use policy::Transport;
use protocol::Level;
use protocol::external::{
    AddServer, ImportServers, ImportSetup, ListServers, ListUnsetVariables, RemoveServer, ServerInfo,
    ServerTest, ServerTool, SetServerTool, SignIn, TestServer,
};

use crate::command_line::tasks::{Mcp, NewServer, Switch};
use crate::draw::{self, ACCENT, BOLD, CAREFUL, Line, PLAIN, QUIET, paragraph, table};
use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::prompt;
use crate::session::Session;
use crate::terminal::is_attended;

pub async fn perform(session: &mut Session, action: Mcp) -> Result {
    match action {
        Mcp::Add(server) => {
            let name = server.name.clone();
            let request = describe(*server).await?;
            session.request(request).await?;
            session.done(&t!("cli-server-added", name = &name))?;
            try_out(session, &name).await
        }
        Mcp::Import { file } => {
            if file.as_os_str() == "-" && is_attended() {
                session.remark(&t!("cli-server-paste"))?;
            }
            let json = prompt::text_of(&file).await?;
            let values = Some(ask_for_unset_variables(session, Some(json.clone())).await?);
            let imported = session.request(ImportServers { json, values }).await?;
            let added = imported.names.iter().map(|name| t!("cli-server-added", name = name));
            let text = Vec::from_iter(added.chain(imported.notes.clone())).join("\n");
            session.show(&imported, |width| paragraph(PLAIN, &text, width))?;
            for name in &imported.names {
                try_out(session, name).await?;
            }
            Ok(())
        }
        Mcp::List => {
            let servers = session.request(ListServers {}).await?;
            session.show_list(&servers, &t!("cli-no-servers"), row)
        }
        Mcp::Test { name } => {
            let test = test(session, &name, false).await?;
            session.show(&test, |width| report(&name, &test, width))?;
            if test == ServerTest::NeedsSignIn { Err(Failure::FAILED) } else { Ok(()) }
        }
        Mcp::SignIn { name } => {
            session.request(SignIn { name: name.clone() }).await?;
            session.done(&t!("cli-server-signed-in", name = name))
        }
        Mcp::Tool { state, tool } => {
            session.request(SetServerTool { name: tool.clone(), enabled: state == Switch::On }).await?;
            session.done(&if state == Switch::On {
                t!("cli-tool-on", tool = tool)
            } else {
                t!("cli-tool-off", tool = tool)
            })
        }
        Mcp::Remove { name } => {
            session.request(RemoveServer { name: name.clone() }).await?;
            session.done(&t!("cli-server-removed", name = name))
        }
    }
}

/// `snotra import`.
pub async fn import_setup(session: &mut Session) -> Result {
    session.need_folder()?;
    let values = ask_for_unset_variables(session, None).await?;
    let imported = session.request(ImportSetup { values }).await?;
    session.show(&imported, |width| paragraph(PLAIN, &imported.summary, width))?;
    for name in &imported.servers.names {
        try_out(session, name).await?;
    }
    Ok(())
}

/// Asks a person for the values that an import needs and the environment lacks.
async fn ask_for_unset_variables(
    session: &mut Session,
    json: Option<String>,
) -> Result<BTreeMap<String, String>> {
    let mut values = BTreeMap::new();
    if is_attended() {
        for name in session.request(ListUnsetVariables { json }).await? {
            let value = prompt::secret(&t!("cli-server-variable-prompt", name = &name)).await?;
            values.insert(name, value);
        }
    }
    Ok(values)
}

/// The request for a new server. Its secrets are asked for, since arguments are no place for them.
async fn describe(server: NewServer) -> Result<AddServer> {
    let variable = |setting: &String| match setting.split_once('=') {
        Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
        None => Err(t!("cli-server-bad-variable", setting = setting)),
    };
    let absolute =
        |paths: Vec<PathBuf>| paths.iter().map(std::path::absolute).collect::<std::io::Result<_>>();
    let transport = match server.url {
        Some(url) => {
            Transport::Remote { url, client_id: server.client_id, callback_port: server.callback_port }
        }
        None => Transport::Local {
            command: server.words,
            env: server.env.iter().map(variable).collect::<std::result::Result<_, _>>()?,
            read: absolute(server.read)?,
            write: absolute(server.write)?,
            hosts: server.host,
        },
    };
    let names = [server.secret, server.header].concat();
    if names.iter().any(|name| name.contains(['=', ':'])) {
        return Err(t!("cli-server-secret-in-argument").into());
    }
    let mut secrets = BTreeMap::new();
    for name in names {
        let value = prompt::secret(&t!("cli-server-secret-prompt", name = &name)).await?;
        secrets.insert(name, value);
    }
    Ok(AddServer { name: server.name, transport, secrets, timeout_s: server.timeout })
}

/// Tests a server that has just been added. It stays added however that goes.
async fn try_out(session: &mut Session, name: &str) -> Result {
    let width = Stream::Err.width();
    Stream::Err.print(&match test(session, name, true).await {
        Ok(test) => report(name, &test, width),
        Err(Failure::Problem(problem)) => draw::notice(
            Level::Warning,
            &t!("cli-server-untested", name = name, cause = problem.message),
            width,
        ),
        Err(failure) => return Err(failure),
    })
}

async fn test(session: &mut Session, name: &str, is_brief: bool) -> Result<ServerTest> {
    let request = TestServer { name: name.to_owned(), brief: Some(is_brief) };
    let test = session.request(request.clone()).await?;
    if test != ServerTest::NeedsSignIn || !prompt::agrees(&t!("cli-server-sign-in-now", name = name)).await? {
        return Ok(test);
    }
    session.request(SignIn { name: name.to_owned() }).await?;
    session.request(request).await
}

fn report(name: &str, test: &ServerTest, width: usize) -> Vec<Line> {
    let ServerTest::Connected { revision, tools } = test else {
        return draw::notice(Level::Warning, &t!("cli-server-needs-sign-in", name = name), width);
    };
    let tool = |tool: &ServerTool| {
        let about = match tool.block {
            Some(_) => Line::new(CAREFUL, &t!("cli-off")),
            None => Line::new(QUIET, tool.description.trim().lines().next().unwrap_or_default()).cut(100),
        };
        vec![Line::spaces(2).and(ACCENT, &tool.name), about]
    };
    let summary = t!("cli-server-works", name = name, count = tools.len(), revision = revision);
    [paragraph(PLAIN, &summary, width), table(&Vec::from_iter(tools.iter().map(tool)), width)].concat()
}

fn row(info: &ServerInfo) -> Vec<Line> {
    let reached = match &info.server.transport {
        Transport::Local { command, .. } => {
            shlex::try_join(command.iter().map(String::as_str)).unwrap_or_default()
        }
        Transport::Remote { url, .. } => url.clone(),
    };
    let tools =
        info.tools.as_ref().map(|tools| t!("cli-server-tools", count = tools.len())).unwrap_or_default();
    vec![Line::new(BOLD, &info.name), Line::plain(&reached), Line::new(QUIET, &tools)]
}
