//! What a confirmation says.

use std::fmt::Debug;
use std::path::Path;

use catalogue::t;
use policy::{Cause, Class, Loosening, Replaced, Server, Transport};
use protocol::{tasks, visible_line, words};
use textwrap::WordSplitter::NoHyphenation;

/// The whole question. Each point is one line, so no name in it can pose as another point.
pub(crate) fn question(loosenings: &[Loosening]) -> String {
    let points = loosenings.iter().flat_map(points).map(|point| format!("• {}\n", visible_line(&point)));
    let only_replaces = loosenings.iter().all(|loosening| matches!(loosening, Loosening::Replace(_)));
    let intro = if only_replaces { t!("confirm-intro-replace") } else { t!("confirm-intro") };
    format!("{intro}\n\n{}\n{}", points.collect::<String>(), t!("confirm-outro"))
}

/// The text in lines of this width. What a point goes on with is indented, so that it cannot pose as another point.
pub(crate) fn wrapped(text: &str, columns: usize) -> String {
    let layout = textwrap::Options::new(columns).word_splitter(NoHyphenation).subsequent_indent("   ");
    Vec::from_iter(text.lines().map(|line| textwrap::fill(line, &layout))).join("\n")
}

fn points(loosening: &Loosening) -> Vec<String> {
    let show = |path: &Path| path.display().to_string();
    vec![match loosening {
        Loosening::ChatMode(mode) => {
            t!("loosen-chat-mode", mode = words::mode(*mode), means = words::mode_means(*mode))
        }
        Loosening::FolderMode(folder, mode) => {
            t!(
                "loosen-folder-mode",
                folder = show(folder),
                mode = words::mode(*mode),
                means = words::mode_means(*mode)
            )
        }
        Loosening::Grant(rule) => t!("loosen-grant", rule = words::rule_and_folder(rule)),
        Loosening::Unblock(rule) => t!("loosen-unblock", rule = words::rule_and_folder(rule)),
        Loosening::Ordinary(folder, pattern) => {
            t!("loosen-ordinary", folder = show(folder), pattern = pattern)
        }
        Loosening::NotSensitive(pattern) => t!("loosen-not-sensitive", pattern = pattern),
        Loosening::SandboxOff(folder) => t!("loosen-sandbox-off", folder = show(folder)),
        Loosening::SandboxPath(folder, path) => {
            t!("loosen-sandbox-path", folder = show(folder), path = show(path))
        }
        Loosening::SandboxVariable(folder, name) => {
            t!("loosen-sandbox-variable", folder = show(folder), name = name)
        }
        Loosening::Skill(folder, path) => t!("loosen-skill", folder = show(folder), path = show(path)),
        Loosening::SkillWritable(folder, path) => {
            t!("loosen-skill-writable", folder = show(folder), path = show(path))
        }
        Loosening::Hook(folder, hook) => {
            let when = protocol::hooks::when(hook);
            let mut points =
                vec![t!("loosen-hook", folder = show(folder), when = when, command = &hook.command)];
            let scripts = list(&Vec::from_iter(hook.scripts.keys()));
            points.extend(scripts.map(|list| t!("loosen-hook-scripts", list = list)));
            return points;
        }
        Loosening::Unhook(folder, hook) => {
            t!("loosen-unhook", folder = show(folder), command = &hook.command)
        }
        Loosening::Server(name, server) => return server_points(name, server),
        Loosening::Task(task) => {
            let what = t!("loosen-task", folder = show(&task.folder), when = tasks::when(&task.trigger));
            let lines = task.prompt.lines().filter(|line| !line.trim().is_empty());
            let message = t!("loosen-task-message", message = Vec::from_iter(lines).join(" ¶ "));
            return [vec![what, message], tasks::terms(task)].concat();
        }
        Loosening::ServerVariable(name, variable) => {
            t!("loosen-server-variable", name = name, variable = variable)
        }
        Loosening::KeyAddress(key) => t!("loosen-key-address", name = &key.name, address = &key.address),
        Loosening::Replace(Replaced::Key(key)) => t!("replace-key", name = &key.name, address = &key.address),
        Loosening::Replace(Replaced::Address { name, old, new }) => {
            t!("replace-address", name = name, old = old, new = new)
        }
        Loosening::Replace(Replaced::McpServer(name)) => t!("replace-server", name = name),
        Loosening::Unsandboxed(command) => t!("loosen-unsandboxed", command = command),
        Loosening::ByHand(path, cause) => match cause {
            Cause::AutoRunConfig => t!("by-hand-auto-run", path = path),
            Cause::Mode(Class::Sensitive) => t!("by-hand-sensitive", path = path),
            Cause::Mode(Class::Irreversible) => t!("by-hand-no-trash", path = path),
            Cause::NoCopy => t!("by-hand-no-copy", path = path),
            Cause::InUse => t!("by-hand-in-use", path = path),
            _ => t!("by-hand-other", path = path),
        },
        Loosening::ChangeProgram(path) => t!("by-hand-change-program", path = show(path)),
        Loosening::OpenProgram(path) => t!("by-hand-open-program", path = show(path)),
        Loosening::Reset => t!("loosen-reset"),
    }]
}

fn server_points(name: &str, server: &Server) -> Vec<String> {
    let mut points = Vec::new();
    match &server.transport {
        Transport::Remote { url, client_id, .. } => {
            points.push(t!("loosen-server-remote", name = name, url = url));
            points.extend(client_id.as_ref().map(|id| t!("loosen-server-client", id = id)));
        }
        Transport::Local { command, env, read, write, hosts } => {
            let variables = Vec::from_iter(env.iter().map(|(name, value)| format!("{name}={value}")));
            points.push(t!("loosen-server-local", name = name, command = list(command).unwrap_or_default()));
            points.extend(list(&variables).map(|list| t!("loosen-server-variables", list = list)));
            points.extend(list(read).map(|list| t!("loosen-server-read", list = list)));
            points.extend(list(write).map(|list| t!("loosen-server-write", list = list)));
            points.extend(list(hosts).map(|list| t!("loosen-server-hosts", list = list)));
        }
    }
    points.extend(list(&server.secrets).map(|list| t!("loosen-server-secrets", list = list)));
    points
}

/// The items, in quotes wherever it would be unclear where one ends.
fn list<T: Debug>(items: &[T]) -> Option<String> {
    let quoted = items.iter().map(|item| format!("{item:?}"));
    let shown =
        quoted.map(|text| if text.contains([' ', '\\']) { text } else { text.trim_matches('"').to_owned() });
    Some(shown.collect::<Vec<_>>().join(" ")).filter(|list| !list.is_empty())
}
