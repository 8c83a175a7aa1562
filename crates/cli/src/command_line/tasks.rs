//! The subcommands that do one thing and end. The chat runs them too, after a slash.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, ValueHint};
use policy::{Class, HookEvent, Mode};

use super::{one_of, unattended};

#[derive(Debug, Subcommand)]
pub enum Task {
    Exec {
        #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
        words: Vec<OsString>,
    },
    Undo(Restore),
    Redo(Restore),
    Diff {
        turn: Option<String>,
        #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
        file: Option<String>,
    },
    Changes {
        #[command(subcommand)]
        action: Option<Changes>,
    },
    Permissions {
        #[command(subcommand)]
        action: Option<Permissions>,
    },
    #[command(subcommand)]
    Block(Rules),
    #[command(subcommand)]
    Allow(Rules),
    Explain {
        #[arg(long, value_parser = one_of(Mode::ALL, Mode::id))]
        mode: Option<Mode>,
        tool: String,
        #[arg(value_name = "JSON")]
        arguments: String,
    },
    Log {
        #[arg(long, short = 'n', value_name = "COUNT")]
        limit: Option<usize>,
        #[arg(long)]
        full: bool,
    },
    Chats {
        #[command(subcommand)]
        action: Option<Chats>,
    },
    #[command(name = "task")]
    Unattended {
        #[command(subcommand)]
        action: Option<unattended::Tasks>,
    },
    Inbox {
        #[command(subcommand)]
        action: Option<unattended::Inbox>,
    },
    Usage(unattended::Usage),
    Budget {
        #[command(subcommand)]
        action: Option<unattended::Budgets>,
    },
    Model {
        #[command(subcommand)]
        action: Option<Model>,
    },
    Key {
        #[command(subcommand)]
        action: Option<Key>,
    },
    #[command(subcommand)]
    Mcp(Mcp),
    #[command(subcommand)]
    Skill(Skill),
    Import,
    Hook {
        #[command(subcommand)]
        action: Option<Hook>,
    },
    Memory {
        #[command(subcommand)]
        action: Option<Memory>,
    },
    Service {
        #[command(subcommand)]
        action: Option<Service>,
    },
    Doctor,
}

#[derive(Debug, Args)]
pub struct Restore {
    pub turn: Option<String>,
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub file: Option<String>,
    #[arg(long)]
    pub overwrite: bool,
    #[arg(long, conflicts_with = "overwrite")]
    pub keep_edits: bool,
    #[arg(long)]
    pub with_later: bool,
}

#[derive(Debug, Subcommand)]
pub enum Changes {
    Show {
        turn: Option<String>,
    },
    Discard {
        turn: String,
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Debug, Subcommand)]
pub enum Permissions {
    Mode {
        #[arg(value_parser = one_of(Mode::ALL, Mode::id))]
        mode: Mode,
    },
    #[command(subcommand)]
    Sandbox(Sandbox),
    Sensitive {
        action: Edit,
        #[arg(value_name = "GLOB")]
        pattern: String,
    },
    Ordinary {
        action: Edit,
        #[arg(value_name = "GLOB")]
        pattern: String,
    },
    Names,
    Reset,
}

#[derive(Debug, Subcommand)]
pub enum Sandbox {
    On,
    Off,
    Path {
        action: Edit,
        #[arg(value_hint = ValueHint::AnyPath)]
        path: String,
    },
    Variable {
        action: Edit,
        name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Edit {
    Add,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Debug, Subcommand)]
pub enum Rules {
    Add {
        #[arg(long, conflicts_with = "folder")]
        everywhere: bool,
        #[arg(long, value_parser = one_of(Class::ALL, Class::id), conflicts_with = "tool")]
        class: Option<Class>,
        #[arg(long)]
        tool: Option<String>,
        #[arg(long, value_name = "GLOB", group = "subject")]
        path: Option<String>,
        #[arg(long, value_name = "WORDS", group = "subject")]
        command: Option<String>,
        #[arg(long, group = "subject")]
        host: Option<String>,
    },
    List {
        #[arg(long)]
        all: bool,
    },
    Remove {
        id: String,
    },
}

#[derive(Debug, Subcommand)]
pub enum Chats {
    List {
        #[arg(long, short = 'n', value_name = "COUNT")]
        limit: Option<u32>,
    },
    Search {
        #[arg(required = true)]
        words: Vec<String>,
    },
    Export {
        chat: String,
    },
    Rename {
        chat: String,
        title: String,
    },
    Delete {
        chat: String,
        #[arg(long)]
        yes: bool,
    },
    Repair,
}

#[derive(Debug, Subcommand)]
pub enum Model {
    List,
    Use {
        #[arg(value_name = "PROVIDER/NAME")]
        model: String,
        #[arg(long, value_name = "URL")]
        base_url: Option<String>,
        #[arg(long)]
        yes: bool,
    },
    Remove {
        provider: String,
        #[arg(long)]
        yes: bool,
    },
    Pull {
        name: String,
    },
    Refresh {
        file: Option<PathBuf>,
    },
}

#[derive(Debug, Subcommand)]
pub enum Key {
    Set {
        name: String,
        #[arg(long, alias = "base-url")]
        url: Option<String>,
        #[arg(long)]
        yes: bool,
    },
    List,
    Move {
        name: String,
        url: String,
    },
    Remove {
        name: String,
    },
}

#[derive(Debug, Subcommand)]
pub enum Mcp {
    Add(Box<NewServer>),
    Import {
        #[arg(default_value = "-", hide_default_value = true)]
        file: PathBuf,
    },
    List,
    Test {
        name: String,
    },
    SignIn {
        name: String,
    },
    Tool {
        state: Switch,
        tool: String,
    },
    Remove {
        name: String,
    },
}

#[derive(Debug, Args)]
pub struct NewServer {
    pub name: String,
    #[arg(long, conflicts_with_all = ["words", "env", "read", "write", "host"])]
    pub url: Option<String>,
    #[arg(long, value_name = "NAME", conflicts_with = "words")]
    pub header: Vec<String>,
    #[arg(long, value_name = "ID", conflicts_with = "words")]
    pub client_id: Option<String>,
    #[arg(long, value_name = "PORT", conflicts_with = "words")]
    pub callback_port: Option<u16>,
    #[arg(long, value_name = "NAME=VALUE")]
    pub env: Vec<String>,
    #[arg(long, value_name = "NAME")]
    pub secret: Vec<String>,
    #[arg(long, value_name = "PATH")]
    pub read: Vec<PathBuf>,
    #[arg(long, value_name = "PATH")]
    pub write: Vec<PathBuf>,
    #[arg(long)]
    pub host: Vec<String>,
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<u32>,
    #[arg(value_name = "PROGRAM", last = true, required_unless_present = "url")]
    pub words: Vec<String>,
}

#[derive(Debug, Subcommand)]
pub enum Skill {
    List,
    Enable { name: String },
    Disable { name: String },
}

#[derive(Debug, Subcommand)]
pub enum Hook {
    List,
    Add {
        #[arg(value_parser = one_of(HookEvent::ALL, HookEvent::id))]
        when: HookEvent,
        command: String,
        #[arg(long, value_name = "PATTERN")]
        tool: Option<String>,
        #[arg(long, value_name = "SECONDS")]
        timeout: Option<u32>,
    },
    Confirm {
        id: String,
    },
    Remove {
        id: String,
    },
}

#[derive(Debug, Subcommand)]
pub enum Memory {
    List,
    Add {
        #[arg(long, conflicts_with = "folder")]
        everywhere: bool,
        #[arg(required = true)]
        text: Vec<String>,
    },
    Edit {
        id: u32,
        #[arg(required = true)]
        text: Vec<String>,
    },
    Remove {
        id: u32,
    },
}

#[derive(Debug, Subcommand)]
pub enum Service {
    Search {
        #[arg(value_parser = ["searxng", "brave", "tavily", "off"])]
        service: String,
        #[arg(long)]
        url: Option<String>,
    },
    Images {
        #[arg(value_parser = ["openai", "gemini", "compat", "off"])]
        service: String,
        #[arg(long)]
        url: Option<String>,
        #[arg(long, value_name = "NAME")]
        model: Option<String>,
    },
}
