//! The app, as one run of the program uses it.

use std::collections::VecDeque;
use std::path::Path;

use app::{App, Asker, Options, Serve};
use catalogue::t;
use protocol::chats::{ChatView, ListChats, OpenChat, StartChat};
use protocol::planning::SetPlanning;
use protocol::{Event, Problem, Request};
use serde::Serialize;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::command_line::tasks::Task;
use crate::command_line::unattended::Tasks;
use crate::command_line::{ChatArguments, Command, CommandLine};
use crate::draw::{self, Line};
use crate::failure::Result;
use crate::output::{Stream, print_json};

/// The app and its events.
pub struct Session {
    /// The app, seen from the folder.
    pub app: App,
    /// Whether output is for a program.
    pub json: bool,
    /// The chat from which a command was given, if any.
    pub chat: Option<String>,
    events: UnboundedReceiver<Event>,
    /// Events that came during [`Self::request`], and are for whoever follows the chat.
    backlog: VecDeque<Event>,
    /// Why the current folder cannot be opened. Many commands do without one.
    no_folder: Option<Problem>,
}

impl Session {
    /// Starts the app with what the command line says.
    pub fn start(line: &CommandLine) -> Result<Self> {
        // An editor starts `acp`, so the terminal that it inherits is not the user's, and it has no say in the mode.
        let (asker, mode, source) = match &line.command {
            Some(Command::Acp(source)) => (Asker::Dialog, None, source),
            Some(Command::Run { chat, .. }) => (Asker::Terminal, chat.mode, &chat.source),
            _ => (Asker::Terminal, line.chat.mode, &line.chat.source),
        };
        let (model, base_url) = (source.model.clone(), source.base_url.clone());
        let mut options = Options { asker, mode, model, base_url, ..Options::default() };
        if let Some(Command::Run { grants, env, limits, .. }) = &line.command {
            options.budget = limits.budget();
            (options.grants, options.variables) = (grants.subjects(), env.clone());
        }
        if let Some(Command::Task(Task::Unattended { action: Some(Tasks::Due { profile }) })) = &line.command
        {
            options.profile.clone_from(profile);
        }
        let (app, events) = App::start(options)?;
        let (app, no_folder) =
            match (app.in_folder(line.folder.as_deref().unwrap_or(Path::new("."))), &line.folder) {
                (Ok(app), _) => (app, None),
                (Err(problem), Some(_)) => return Err(problem.into()),
                (Err(problem), None) => (app, Some(problem)),
            };
        Ok(Self { json: line.json, no_folder, ..Self::around(app, events) })
    }

    /// A session for a person, around an app that has been started.
    pub fn around(app: App, events: UnboundedReceiver<Event>) -> Self {
        Self { app, json: false, chat: None, events, backlog: VecDeque::new(), no_folder: None }
    }

    /// Fails, with the reason, unless a folder is open.
    pub fn need_folder(&self) -> Result {
        self.no_folder.clone().map_or(Ok(()), |problem| Err(problem.into()))
    }

    /// Starts the chat that the command line asks for, or goes on with a stored one.
    pub async fn open_chat(&self, arguments: &ChatArguments) -> Result<ChatView> {
        self.need_folder()?;
        let chat = if arguments.latest {
            let latest = self.app.request(ListChats { search: None, limit: Some(1) }).await?.pop();
            Some(latest.ok_or_else(|| t!("cli-no-chats"))?.chat)
        } else {
            arguments.resume.clone()
        };
        let mut view = match chat {
            Some(chat) => self.app.request(OpenChat { chat }).await?,
            None => self.app.request(StartChat { model: None }).await?,
        };
        if arguments.plan {
            self.app.request(SetPlanning { chat: view.info.chat.clone(), planning: true }).await?;
            view.info.planning = true;
        }
        Ok(view)
    }

    /// Waits for the next event.
    pub async fn next_event(&mut self) -> Event {
        match self.backlog.pop_front() {
            Some(event) => event,
            None => next(&mut self.events).await,
        }
    }

    /// The next event, if it has come already.
    pub fn waiting_event(&mut self) -> Option<Event> {
        self.backlog.pop_front().or_else(|| self.events.try_recv().ok())
    }

    /// Sends a request, and meanwhile prints notices and progress on standard error.
    pub async fn request<R: Request>(&mut self, request: R) -> Result<R::Reply>
    where
        App: Serve<R>,
    {
        let mut reply = std::pin::pin!(self.app.request(request));
        let mut bar = ProgressBar::default();
        let reply = loop {
            tokio::select! {
                biased;
                event = next(&mut self.events) => self.backlog.extend(bar.show(event)?),
                reply = &mut reply => break reply,
            }
        };
        while let Ok(event) = self.events.try_recv() {
            self.backlog.extend(bar.show(event)?);
        }
        bar.clear()?;
        reply.map_err(|problem| match &self.no_folder {
            Some(reason) if problem.message == t!("folder-none") => reason.clone().into(),
            _ => problem.into(),
        })
    }

    /// Prints a reply: as JSON for a program, and else as `draw` puts it for a width.
    pub fn show<T: Serialize>(&self, reply: &T, draw: impl FnOnce(usize) -> Vec<Line>) -> Result {
        if self.json { print_json(reply) } else { Stream::Out.print(&draw(Stream::Out.width())) }
    }

    /// Prints a list as a table, or else `empty`.
    pub fn show_list<T: Serialize>(&self, list: &[T], empty: &str, row: impl Fn(&T) -> Vec<Line>) -> Result {
        if list.is_empty() && !self.json {
            return self.remark(empty);
        }
        self.show(&list, |width| draw::table(&Vec::from_iter(list.iter().map(row)), width))
    }

    /// Says that something has been done.
    pub fn done(&self, message: &str) -> Result {
        self.show(&serde_json::json!({"message": message}), |width| {
            draw::paragraph(draw::PLAIN, message, width)
        })
    }

    /// Says something beside the result, where it does not get into a pipe.
    pub fn remark(&self, text: &str) -> Result {
        Stream::Err.print(&draw::paragraph(draw::PLAIN, text, Stream::Err.width()))
    }
}

async fn next(events: &mut UnboundedReceiver<Event>) -> Event {
    match events.recv().await {
        Some(event) => event,
        // The session's own app keeps the channel open.
        None => std::future::pending().await,
    }
}

/// The last line of standard error, while a request makes progress.
#[derive(Default)]
struct ProgressBar {
    drawn: usize,
}

impl ProgressBar {
    /// Shows a notice or progress, and gives back what a chat has to know.
    fn show(&mut self, event: Event) -> Result<Option<Event>> {
        let width = Stream::Err.width();
        match &event {
            Event::Notice { level, text, .. } => {
                self.clear()?;
                Stream::Err.print(&draw::notice(*level, text, width))?;
                return Ok(None);
            }
            Event::Progress { finished: true, .. } => self.clear()?,
            Event::Progress { label, done, total, .. } => {
                if Stream::Err.is_terminal() {
                    let line = draw::status::progress(label, *done, *total, width.saturating_sub(1))
                        .padded(self.drawn);
                    self.drawn = line.width();
                    Stream::Err.write(&format!("\r{}", line.render(Stream::Err.is_styled())))?;
                }
                return Ok(None);
            }
            _ => {}
        }
        Ok(Some(event))
    }

    fn clear(&mut self) -> Result {
        match std::mem::take(&mut self.drawn) {
            0 => Ok(()),
            drawn => Stream::Err.write(&format!("\r{:drawn$}\r", "")),
        }
    }
}
