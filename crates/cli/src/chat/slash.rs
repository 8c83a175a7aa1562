//! The commands of the chat. Most are the program's own subcommands, run for this chat.

use std::ffi::OsString;

use catalogue::t;
use policy::Mode;
use protocol::chats::{
    ChatView, CompactChat, LeaveChat, ListChats, OpenChat, RenameChat, SetChatModel, SetMode, StartChat,
};
use protocol::external::{ExpandPrompt, ListPrompts};
use protocol::planning::SetPlanning;
use protocol::{Level, words};

use super::{Chat, setup};
use crate::command_line::{self, Command};
use crate::draw::{self, ACCENT, BOLD, Line, PLAIN};
use crate::failure::{Failure, Result};
use crate::terminal::Item;

/// The edit of an earlier message, while its new text is being written.
#[derive(Clone, Copy)]
pub struct Replacing {
    pub message: u32,
    pub restore_files: bool,
}

/// A command of the chat.
#[derive(Clone, Copy, PartialEq)]
pub enum Slash {
    Help,
    Mode,
    Plan,
    Model,
    New,
    Clear,
    Compact,
    Resume,
    Edit,
    Rename,
    Usage,
    Jobs,
    Quit,
    /// The subcommand of this name.
    Task(&'static str),
}

/// What follows a command.
#[derive(PartialEq)]
pub enum Then {
    GoOn,
    Leave,
}

impl Slash {
    /// Every command, in the order of `/help`.
    pub const ALL: &[Self] = &[
        Self::Help,
        Self::Mode,
        Self::Plan,
        Self::Model,
        Self::Task("diff"),
        Self::Task("undo"),
        Self::Task("redo"),
        Self::Task("changes"),
        Self::New,
        Self::Clear,
        Self::Compact,
        Self::Resume,
        Self::Edit,
        Self::Rename,
        Self::Usage,
        Self::Jobs,
        Self::Task("permissions"),
        Self::Task("block"),
        Self::Task("allow"),
        Self::Task("explain"),
        Self::Task("log"),
        Self::Task("skill"),
        Self::Task("memory"),
        Self::Task("hook"),
        Self::Task("mcp"),
        Self::Task("import"),
        Self::Task("key"),
        Self::Task("doctor"),
        Self::Quit,
    ];

    /// What is typed after the slash.
    pub fn name(self) -> &'static str {
        match self {
            Self::Help => "help",
            Self::Mode => "mode",
            Self::Plan => "plan",
            Self::Model => "model",
            Self::New => "new",
            Self::Clear => "clear",
            Self::Compact => "compact",
            Self::Resume => "resume",
            Self::Edit => "edit",
            Self::Rename => "rename",
            Self::Usage => "usage",
            Self::Jobs => "jobs",
            Self::Quit => "quit",
            Self::Task(name) => name,
        }
    }

    /// Its name, and what it does.
    pub fn item(self) -> Item {
        let about = match self {
            Self::Help => t!("slash-help"),
            Self::Mode => t!("slash-mode"),
            Self::Plan => t!("slash-plan"),
            Self::Model => t!("slash-model"),
            Self::New => t!("slash-new"),
            Self::Clear => t!("slash-clear"),
            Self::Compact => t!("slash-compact"),
            Self::Resume => t!("slash-resume"),
            Self::Edit => t!("slash-edit"),
            Self::Rename => t!("slash-rename"),
            Self::Usage => t!("slash-usage"),
            Self::Jobs => t!("slash-jobs"),
            Self::Quit => t!("slash-quit"),
            Self::Task(name) => catalogue::format(&format!("help-{name}"), None),
        };
        Item::new(format!("/{}", self.name()), about)
    }
}

/// A command's name and the rest of its line. A line that starts with a path, such as `/etc/hosts`, is a message.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.strip_prefix('/')?;
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_name = !name.starts_with(char::is_numeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_:".contains(letter));
    is_name.then_some((if name == "exit" { "quit" } else { name }, rest.trim()))
}

impl Chat<'_> {
    /// The commands as they are offered: the chat's own, and then those that stand for a message.
    pub(super) async fn command_items(&self) -> Vec<Item> {
        let mut prompts = self.session.app.request(ListPrompts {}).await.unwrap_or_default();
        prompts.retain(|prompt| !self.touring && Slash::ALL.iter().all(|own| own.name() != prompt.name));
        let prompts =
            prompts.into_iter().map(|prompt| Item::new(format!("/{}", prompt.name), prompt.description));
        self.commands.iter().map(|command| command.item()).chain(prompts).collect()
    }

    /// The message that a command stands for, if it is of that kind. No file takes the place of one of the chat's own.
    pub(super) async fn message_for(&self, line: &str) -> Result<Option<String>> {
        match split(line).filter(|(name, _)| Slash::ALL.iter().all(|own| own.name() != *name)) {
            Some((name, rest)) => Ok(self
                .session
                .app
                .request(ExpandPrompt { name: name.into(), arguments: rest.into() })
                .await?),
            None => Ok(None),
        }
    }

    pub(super) async fn command(&mut self, name: &str, rest: &str) -> Result<Then> {
        let command = self.commands.iter().find(|command| command.name() == name);
        let command = *command.ok_or_else(|| t!("slash-unknown", name = name))?;
        if self.transcript.is_busy()
            && matches!(command, Slash::New | Slash::Clear | Slash::Resume | Slash::Edit)
        {
            return Err(t!("slash-busy").into());
        }
        self.transcript.leave_room();
        self.flush()?;
        let (app, chat) = (self.session.app.clone(), self.info.chat.clone());
        match command {
            Slash::Help => self.help(self.command_items().await),
            Slash::Mode => self.choose_mode(rest).await?,
            Slash::Plan => self.plan(rest).await?,
            Slash::Model => self.choose_model(rest).await?,
            Slash::New | Slash::Clear => {
                let view = app.request(StartChat { model: Some(self.info.model.clone()) }).await?;
                if command == Slash::Clear {
                    self.terminal.screen.clear()?;
                }
                self.switch(view).await?;
            }
            Slash::Compact => {
                app.request(CompactChat { chat, focus: rest.to_owned() }).await?;
                self.transcript.begin_turn();
            }
            Slash::Resume => self.resume(rest).await?,
            Slash::Edit => self.edit().await?,
            Slash::Rename => {
                app.request(RenameChat { chat, title: rest.to_owned() }).await?;
                self.transcript.notice(Level::Info, &t!("cli-chat-renamed"));
            }
            Slash::Usage => self.transcript.notice(Level::Info, &draw::status::usage_in_full(&self.usage)),
            Slash::Jobs => self.jobs(rest).await?,
            Slash::Quit => return Ok(Then::Leave),
            Slash::Task(name) => self.task(name, rest).await?,
        }
        Ok(Then::GoOn)
    }

    fn help(&mut self, commands: Vec<Item>) {
        let row = |name: &str, about: &str| vec![Line::spaces(2).and(ACCENT, name), Line::plain(about)];
        let commands = Vec::from_iter(commands.iter().map(|item| row(&item.label, &item.detail)));
        let keys = t!("slash-help-keys");
        let keys = Vec::from_iter(
            keys.lines().filter_map(|line| line.split_once(": ")).map(|(key, about)| row(key, about)),
        );
        for (heading, rows) in [(t!("help-commands"), commands), (t!("slash-keys"), keys)] {
            self.transcript
                .block([vec![Line::new(BOLD, &heading)], draw::table(&rows, self.transcript.width)].concat());
        }
    }

    pub(super) async fn choose_mode(&mut self, typed: &str) -> Result {
        let mode = if typed.is_empty() {
            let items = Mode::ALL.map(|mode| (Item::new(words::mode(mode), words::mode_means(mode)), mode));
            let current = Mode::ALL.iter().position(|mode| *mode == self.info.mode).unwrap_or(0);
            self.terminal.pick(&t!("slash-mode"), items.into(), current).await?
        } else {
            let named = |mode: &Mode| mode.id() == typed || words::mode(*mode).eq_ignore_ascii_case(typed);
            Some(Mode::ALL.into_iter().find(named).ok_or_else(|| t!("slash-no-such-mode", mode = typed))?)
        };
        if let Some(mode) = mode {
            self.terminal
                .aside(self.session.app.request(SetMode { chat: self.info.chat.clone(), mode }))
                .await??;
            self.transcript
                .notice(Level::Info, &format!("{}: {}", words::mode(mode), words::mode_means(mode)));
        }
        Ok(())
    }

    /// Switches planning on or off. With a task, it switches it on and sends the task.
    async fn plan(&mut self, task: &str) -> Result {
        let planning = task != "off" && (!task.is_empty() || !self.info.planning);
        self.session.app.request(SetPlanning { chat: self.info.chat.clone(), planning }).await?;
        self.info.planning = planning;
        self.transcript.notice(Level::Info, &if planning { t!("planning-on") } else { t!("planning-off") });
        if matches!(task, "" | "on" | "off") { Ok(()) } else { self.send(task).await }
    }

    async fn choose_model(&mut self, typed: &str) -> Result {
        let model = match typed {
            "" => setup::choose_model(self.session, &mut self.terminal).await?,
            typed => Some(typed.to_owned()),
        };
        if let Some(model) = model {
            self.session
                .app
                .request(SetChatModel { chat: self.info.chat.clone(), model: model.clone() })
                .await?;
            self.transcript.notice(Level::Info, &t!("slash-model-set", model = model));
        }
        Ok(())
    }

    async fn resume(&mut self, words: &str) -> Result {
        let search = (!words.is_empty()).then(|| words.to_owned());
        let mut chats = self.session.app.request(ListChats { search, limit: None }).await?;
        chats.retain(|found| found.chat != self.info.chat);
        if chats.is_empty() {
            return Err(t!("slash-no-other-chat").into());
        }
        let title_width = self.transcript.width.saturating_sub(22).max(16);
        let items = chats.into_iter().map(|found| {
            let title = Line::plain(&found.title).cut(title_width).render(false);
            (Item::new(title, draw::local_time(&found.updated, "%Y-%m-%d %H:%M")), found.chat)
        });
        if let Some(chat) = self.terminal.pick(&t!("slash-resume"), items.collect(), 0).await? {
            self.switch(self.session.app.request(OpenChat { chat }).await?).await?;
        }
        Ok(())
    }

    async fn switch(&mut self, view: ChatView) -> Result {
        self.session.app.request(LeaveChat { chat: self.info.chat.clone() }).await?;
        let title = if view.items.is_empty() { t!("slash-new-chat") } else { view.info.title.clone() };
        self.transcript.block(
            Line::new(ACCENT, "── ")
                .and(BOLD, &title)
                .and(PLAIN, " ")
                .and(ACCENT, "──")
                .wrap(self.transcript.width),
        );
        self.enter(view);
        Ok(())
    }

    async fn edit(&mut self) -> Result {
        if self.sent.is_empty() {
            return Err(t!("slash-nothing-to-edit").into());
        }
        let items = self
            .sent
            .iter()
            .rev()
            .map(|sent| (Item::new(sent.1.lines().next().unwrap_or_default(), ""), sent.clone()));
        let Some((message, text)) = self.terminal.pick(&t!("slash-edit"), items.collect(), 0).await? else {
            return Ok(());
        };
        if let Some(restore_files) = self.ask_about_files_from(message).await? {
            self.composer.fill(&text);
            self.replacing = Some(Replacing { message, restore_files });
        }
        Ok(())
    }

    /// Whether to put back the files that were changed from `message` on. `None` if the user backs out.
    async fn ask_about_files_from(&mut self, message: u32) -> Result<Option<bool>> {
        use protocol::chats::Item::{Changes, User};
        let view = self.session.app.request(OpenChat { chat: self.info.chat.clone() }).await?;
        let mut count = 0;
        for item in
            view.items.iter().skip_while(|item| !matches!(item, User { message: own, .. } if *own == message))
        {
            if let Changes { changes } = item
                && !changes.undone
            {
                count += changes.count;
            }
        }
        if count == 0 {
            return Ok(Some(false));
        }
        let choices = vec![
            (Item::new(t!("edit-files-keep"), t!("edit-files-keep-means")), false),
            (Item::new(t!("edit-files-restore"), t!("edit-files-restore-means")), true),
        ];
        self.terminal.pick(&t!("edit-files-question", count = count), choices, 0).await
    }

    /// Runs a subcommand, with the terminal as the shell would give it.
    async fn task(&mut self, name: &str, rest: &str) -> Result {
        let rest = if rest.is_empty() && matches!(name, "block" | "allow" | "skill" | "mcp") {
            "list"
        } else {
            rest
        };
        let arguments = shlex::split(rest).ok_or_else(|| t!("slash-open-quote"))?;
        let words = ["snotra", name].map(String::from).into_iter().chain(arguments).map(OsString::from);
        let work = async {
            let line = command_line::parse(words)?;
            match line.command {
                Some(Command::Task(task)) if line.folder.is_none() && !line.json => {
                    Box::pin(crate::commands::perform(self.session, task)).await
                }
                _ => Err(t!("slash-only-here").into()),
            }
        };
        let outcome = if name == "mcp" || name == "import" {
            self.terminal.aside_for_long(work).await?
        } else {
            self.terminal.aside(work).await?
        };
        if !matches!(outcome, Err(Failure::Problem(_))) {
            self.transcript.room_was_used();
        }
        match outcome {
            // It has said why, and the chat goes on.
            Err(Failure::Status(_)) => Ok(()),
            other => other,
        }
    }
}
