//! The `shell` and `python` tools.

use std::ffi::OsString;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use catalogue::t;
use gate::{BadCall, Proposal};
use policy::{CommandLine, Effect, Gap, Plan};
use protocol::Preview;
use runner::{Backend, Command, Confined, Jobs, RegistrySetting, Start, Streams, headline, runs_git};
use serde::Deserialize;
use serde_json::{Value, json};

use super::extra_access::{RequestedAccess, ResolvedAccess};
use crate::tool::Tool;
use crate::{Context, Spec, Work};

const DEFAULT_TIMEOUT_S: u32 = 120;
/// The characters of a description that a card shows.
const LONGEST_CLAIM: usize = 300;
/// The text is one argument of the program, and systems limit those.
const MAX_TEXT: usize = if cfg!(windows) { 30_000 } else { 120_000 };

pub(super) struct Shell(pub Arc<Jobs>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShellArguments {
    command: String,
    description: Option<String>,
    cwd: Option<String>,
    timeout_s: Option<u32>,
    background: Option<bool>,
    read: Option<Vec<String>>,
    write: Option<Vec<String>>,
    connect: Option<Vec<u16>>,
    serve: Option<Vec<u16>>,
    unsandboxed: Option<bool>,
}

impl Tool for Shell {
    type Arguments = ShellArguments;

    fn spec(&self) -> Spec {
        let description = if cfg!(windows) {
            "Run a PowerShell command in the folder. It gets no input."
        } else {
            "Run a bash command in a sandbox: the folder, installed toolchains, a private ~ and /tmp, HTTP(S) \
             by proxy, no input. Its processes end with it. Ask for more only when needed."
        };
        let properties = json!({
            "command": { "type": "string" },
            "description": { "type": "string", "description": "What it does, in plain words of the user's language" },
            "cwd": { "type": "string" },
            "timeout_s": { "type": "integer", "description": "Default 120" },
            "background": { "type": "boolean", "description": "Keep running as a job" },
            "read": list("string", "Outside or sensitive paths to read"),
            "write": list("string", "Outside or protected paths to change"),
            "connect": list("integer", "The user's localhost ports to reach"),
            "serve": list("integer", "Ports to open to the user's browser"),
            "unsandboxed": { "type": "boolean", "description": "For the user's logins: git push, gh, docker" },
        });
        Spec::new("shell", description, properties, &["command"])
    }

    async fn plan(&self, arguments: ShellArguments, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let ShellArguments {
            command,
            description,
            cwd,
            timeout_s,
            background,
            read,
            write,
            connect,
            serve,
            unsandboxed,
        } = arguments;
        check(&command, "command")?;
        let requested = RequestedAccess {
            cwd,
            read: read.unwrap_or_default(),
            write: write.unwrap_or_default(),
            connect: connect.unwrap_or_default(),
            serve: serve.unwrap_or_default(),
            unsandboxed: unsandboxed.unwrap_or_default(),
            runs_git: runs_git(&command),
        };
        let (language, program) = shell_for(&command);
        let script = Script {
            tool: "shell",
            title: t!("command-run", command = headline(&command)),
            line: Some(CommandLine::parse(&command)),
            code: Preview::code(language, &command),
            jobs: background.unwrap_or_default().then(|| self.0.clone()),
            description,
            program,
            timeout_s,
        };
        script.propose(requested, context).await
    }
}

fn shell_for(line: &str) -> (&'static str, Command) {
    static SHELL: LazyLock<&str> = LazyLock::new(|| match cfg!(windows) {
        true => first_installed(&["pwsh"]).unwrap_or("powershell"),
        false => first_installed(&["bash"]).unwrap_or("sh"),
    });
    if cfg!(windows) {
        const IN_UTF_8: &str =
            "$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)";
        // PowerShell's own status for every failure is 1.
        const PASS_STATUS_ON: &str = "if (!$?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }";
        let line = format!("{IN_UTF_8}\n{line}\n\n; {PASS_STATUS_ON}");
        // By default Windows PowerShell runs no script, not even `npm`'s. An administrator's policy still wins.
        let arguments =
            ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "RemoteSigned", "-Command", &line];
        return ("powershell", Command::new(*SHELL, arguments, Streams::Merged));
    }
    ("bash", Command::new(*SHELL, ["-c", "--", line], Streams::Merged))
}

/// The name of the system's Python.
pub(super) struct Python(&'static str);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PythonArguments {
    code: String,
    description: Option<String>,
    timeout_s: Option<u32>,
    read: Option<Vec<String>>,
    write: Option<Vec<String>>,
}

impl Python {
    pub fn installed() -> Option<Self> {
        static PROGRAM: LazyLock<Option<&str>> =
            LazyLock::new(|| first_installed(if cfg!(windows) { &["py", "python"] } else { &["python3"] }));
        PROGRAM.map(Self)
    }

    /// The folder's own environment has the packages that its code needs.
    fn program(&self, context: &Context) -> OsString {
        let folder = &context.folder;
        let own = if cfg!(windows) { ".venv/Scripts/python.exe" } else { ".venv/bin/python" };
        match folder.resolve(own).is_ok_and(|python| python.kind() == folder::Kind::File) {
            true => folder.path().join(own).into(),
            false => self.0.into(),
        }
    }
}

impl Tool for Python {
    type Arguments = PythonArguments;

    fn spec(&self) -> Spec {
        let paths = json!({ "type": "array", "items": { "type": "string" } });
        let properties = json!({
            "code": { "type": "string" },
            "description": { "type": "string" },
            "timeout_s": { "type": "integer" },
            "read": paths,
            "write": paths,
        });
        Spec::new(
            "python",
            "Run Python code as shell runs a command, in .venv if there is one. Print results.",
            properties,
            &["code"],
        )
    }

    async fn plan(&self, arguments: PythonArguments, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let PythonArguments { code, description, timeout_s, read, write } = arguments;
        check(&code, "code")?;
        let requested = RequestedAccess {
            read: read.unwrap_or_default(),
            write: write.unwrap_or_default(),
            ..RequestedAccess::default()
        };
        let script = Script {
            tool: "python",
            title: t!("command-run-python", code = headline(&code)),
            line: None,
            code: Preview::code("python", &code),
            jobs: None,
            description,
            program: Command::new(self.program(context), ["-X", "utf8", "-c", &code], Streams::Merged),
            timeout_s,
        };
        script.propose(requested, context).await
    }
}

/// A command that has been planned, before it is known how it will be run.
pub(crate) struct Planned {
    pub start: Start,
    pub effects: Vec<Effect>,
    pub preview: Vec<Preview>,
}

/// Plans a line that asks for nothing beyond the default view, as `shell` would, for another `tool`.
pub(crate) async fn plan_line(
    tool: &'static str,
    title: String,
    command: &str,
    timeout_s: u32,
    context: &Context,
) -> Result<Planned, BadCall> {
    let (language, program) = shell_for(command);
    let script = Script {
        tool,
        title,
        line: Some(CommandLine::parse(command)),
        code: Preview::code(language, command),
        description: None,
        jobs: None,
        program,
        timeout_s: Some(timeout_s),
    };
    script.plan(RequestedAccess::default(), context).await
}

/// What both tools come down to.
struct Script {
    tool: &'static str,
    title: String,
    line: Option<CommandLine>,
    code: Preview,
    /// What the model says that it does.
    description: Option<String>,
    /// Where it goes on, if it runs in the background.
    jobs: Option<Arc<Jobs>>,
    program: Command,
    timeout_s: Option<u32>,
}

impl Script {
    async fn propose(self, requested: RequestedAccess, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let jobs = self.jobs.clone();
        let Planned { start, effects, preview } = self.plan(requested, context).await?;
        let title = start.title.clone();
        let work = Work::new(|running| async move {
            match jobs {
                Some(jobs) => jobs.start(start, running.capability, &running.stop).await,
                None => start.run_to_its_end(running.capability, &running.stop).await,
            }
        });
        Ok(Proposal::new(title, effects, preview, work))
    }

    async fn plan(self, requested: RequestedAccess, context: &Context) -> Result<Planned, BadCall> {
        let Self { tool, title, line, code, description, jobs, mut program, timeout_s } = self;
        if timeout_s == Some(0) {
            return Err(BadCall("timeout_s must be at least 1.".into()));
        }
        let ResolvedAccess { mut extra_access, directory, mut effects, mut facts } =
            requested.resolve(tool, context)?;
        let unsandboxed = extra_access.unsandboxed;
        let run = |gaps, pauses| Effect::Run(policy::Run { line: line.clone(), gaps, unsandboxed, pauses });
        // A line that could print a blocked file from git's history asks first.
        let manages_git = line.as_ref().is_some_and(CommandLine::only_manages_git);
        extra_access.opens_history = manages_git || line.as_ref().is_some_and(|line| line.runs("git"));
        let plan =
            Plan { tool: tool.to_owned(), effects: [&effects[..], &[run(Vec::new(), false)]].concat() };
        // Nothing is looked into for a call that the rules refuse.
        let (mut gaps, mut pauses) = (Vec::new(), false);
        if effects.is_empty() || context.gate.judge(&plan).outcome != policy::Outcome::Refuse {
            let confined = Confined::prepare(&context.sandboxes, extra_access.clone()).await;
            let confined = confined.map_err(|cause| BadCall(format!("The command cannot run: {cause}.")))?;
            (gaps, pauses) = (confined.gaps(), confined.pauses());
            let may_run = |hook: &String| line.as_ref().is_some_and(|line| line.may_run_git_hook(hook));
            if extra_access.opens_history
                && (!manages_git || confined.hooks_beside_blocked_history().iter().any(may_run))
            {
                // Should a blocked file appear before it starts, nobody would have been asked.
                extra_access.opens_history = confined.has_blocked_history();
                gaps.extend(extra_access.opens_history.then_some(Gap::History));
            }
            facts.splice(0..0, about_the_sandbox(&confined));
            facts.extend(confined.unseen_registries(line.as_ref(), &[]).into_iter().map(|setting| {
                match setting {
                    RegistrySetting::File(path) => t!("command-registry-file", path = path),
                    RegistrySetting::Variable(name) => t!("command-registry-variable", name = name),
                }
            }));
        }
        effects.insert(0, run(gaps, pauses));
        facts.extend(context.gate.is_planning().then(|| t!("command-while-planning")));
        facts.extend(jobs.is_some().then(|| t!("command-in-background")));

        let limit = timeout_s
            .or(jobs.is_none().then_some(DEFAULT_TIMEOUT_S))
            .map(|seconds| Duration::from_secs(seconds.into()));
        program.directory = directory;
        let shown = Vec::from_iter(description.as_deref().and_then(claim).into_iter().chain([code]));
        let start = Start {
            sandboxes: context.sandboxes.clone(),
            extra_access,
            program,
            limit,
            title,
            shown: shown.clone(),
        };
        let preview = shown.into_iter().chain(facts.into_iter().map(|text| Preview::Fact { text }));
        Ok(Planned { start, effects, preview: preview.collect() })
    }
}

/// The description on one line, and too short to push the command out of sight.
fn claim(description: &str) -> Option<Preview> {
    let mut text = Vec::from_iter(description.split_whitespace()).join(" ");
    if let Some((end, _)) = text.char_indices().nth(LONGEST_CLAIM) {
        text.replace_range(end.., " …");
    }
    (!text.is_empty()).then(|| Preview::Claim { label: t!("command-claim"), text })
}

fn about_the_sandbox(confined: &Confined) -> impl Iterator<Item = String> {
    let state = match (confined.backend(), confined.is_unsandboxed()) {
        (Backend::None, _) => t!("command-no-sandbox"),
        (Backend::Landlock, true) => t!("command-unsandboxed-wholly"),
        (_, true) => t!("command-unsandboxed"),
        (_, false) if confined.gaps().is_empty() => t!("command-sandboxed"),
        (_, false) => t!("command-sandboxed-partly"),
    };
    let held = confined.held_by_git();
    [state].into_iter().chain((held > 0).then(|| t!("command-held-by-git", count = held)))
}

fn check(text: &str, name: &str) -> Result<(), BadCall> {
    Err(BadCall(match text {
        _ if text.trim().is_empty() => format!("{name} is empty."),
        _ if text.contains('\0') => format!("{name} holds a NUL character. Write it as an escape."),
        _ if text.len() > MAX_TEXT => {
            format!("{name} is over {MAX_TEXT} bytes. Write it to a file and run that.")
        }
        _ => return Ok(()),
    }))
}

fn list(items: &str, description: &str) -> Value {
    json!({ "type": "array", "items": { "type": items }, "description": description })
}

fn first_installed(programs: &[&'static str]) -> Option<&'static str> {
    programs.iter().copied().find(|program| runner::is_on_path(program))
}
