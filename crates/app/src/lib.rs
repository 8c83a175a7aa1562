//! Open folders and chats; turns requests into work.
//!
//! A front end starts one [`App`], sends it requests and draws its events. Each area of the protocol has a module
//! here, which implements [`Serve`] for that area's requests.

mod browse;
mod by_hand;
mod changes;
mod chats;
mod commands;
mod external;
mod hooks;
mod jobs;
mod memory;
mod models;
mod open_folder;
mod permissions;
pub mod tour;
mod unattended;
mod usage;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use catalogue::{Language, t};
pub use confirm::{Asker, PasswordQuestion, password_questions};
use folder::Folder;
use gate::Gate;
use parking_lot::Mutex;
use policy::budget::Budget;
use policy::{ChatState, Mode, Subject};
use profile::{Keys, Profile};
use protocol::tasks::AnswerInbox;
use protocol::{Answer, Event, Events, Problem, Request};
pub use sandbox::take_path_from_login_shell;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tools::Toolbox;

use crate::open_folder::OpenFolder;

/// What the person who starts a program has chosen for that one run. No request can change it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where loosenings are confirmed.
    pub asker: Asker,
    /// The profile's directory, if not the usual one.
    pub profile: Option<PathBuf>,
    /// The mode of this run's chats. It needs no confirmation, and is not stored.
    pub mode: Option<Mode>,
    /// What this run's chats are granted from the start. That, too, is neither confirmed nor stored.
    pub grants: Vec<Subject>,
    /// The names of further variables that this run's commands inherit.
    pub variables: Vec<String>,
    /// `PROVIDER/NAME`, if not the model in the settings.
    pub model: Option<String>,
    /// The provider's address, if not the one in the settings.
    pub base_url: Option<String>,
    /// What each of this run's turns may spend.
    pub budget: Budget,
}

impl Options {
    /// A chat's state with this run's grants and variables.
    fn give(&self, state: ChatState) -> Result<ChatState, Problem> {
        let mut state = if self.grants.is_empty() { state } else { state.with_grants(&self.grants)? };
        for name in &self.variables {
            check_variable(name)?;
            if std::env::var_os(name).is_none() {
                return Err(t!("bad-variable-unset", name = name).into());
            }
            state.variables.push(name.clone());
        }
        Ok(state)
    }
}

/// Fails unless `name` is that of a variable which commands may inherit.
fn check_variable(name: &str) -> Result<(), Problem> {
    if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_') {
        return Err(t!("bad-variable", name = name).into());
    }
    if Keys::is_key_variable(name) {
        return Err(t!("bad-variable-key", name = name).into());
    }
    Ok(())
}

/// Snotra, seen from one folder or from none yet. Clones are cheap.
#[derive(Clone)]
pub struct App {
    shared: Arc<Shared>,
    open: Option<Arc<OpenFolder>>,
}

struct Shared {
    options: Options,
    profile: Arc<Profile>,
    events: Events,
    folders: Mutex<HashMap<PathBuf, Weak<OpenFolder>>>,
    /// The tools and gate of each chat that is open, for as long as the chat holds on to them. Each keeps its
    /// folder open, so that a folder that is opened again has no second index and journal.
    toolboxes: Mutex<Vec<(Weak<Toolbox>, Arc<OpenFolder>)>>,
    chats: chats::Chats,
    followed: browse::Followed,
    server_tests: external::ServerTests,
    following: Arc<unattended::Following>,
    previews: browse::KeptPreviews,
}

/// Something that serves the request `R`.
pub trait Serve<R: Request> {
    /// Does what is asked.
    fn serve(&self, request: R) -> impl Future<Output = Result<R::Reply, Problem>> + Send;
}

/// Is shown every type of request, to make a dispatcher or bindings from them.
pub trait Visitor {
    /// Takes note of one type.
    fn visit<R: Request>(&mut self) -> &mut Self
    where
        App: Serve<R>;
}

/// Shows `visitor` every type of request.
pub fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<Answer>();
    browse::each_request(visitor);
    by_hand::each_request(visitor);
    chats::each_request(visitor);
    commands::each_request(visitor);
    external::each_request(visitor);
    hooks::each_request(visitor);
    jobs::each_request(visitor);
    memory::each_request(visitor);
    models::each_request(visitor);
    permissions::each_request(visitor);
    changes::each_request(visitor);
    unattended::each_request(visitor);
    usage::each_request(visitor);
}

/// Snotra starts itself to set up a sandbox or to parse a document. In such a process, this does not return.
pub fn run_helper_if_asked() {
    sandbox::run_helper_if_asked();
    documents::run_helper_if_asked();
    authoring::run_helper_if_asked();
    web::run_helper_if_asked();
}

impl App {
    /// Opens the profile.
    pub fn start(options: Options) -> Result<(Self, UnboundedReceiver<Event>), Problem> {
        let profile = Arc::new(Profile::open(options.profile.clone())?);
        Language::choose(profile.settings().load().map_err(|error| error.to_string())?.language);
        // A mistake in these is reported before any chat is stored.
        options.give(ChatState::default())?;
        let (sender, receiver) = unbounded_channel();
        let following = Arc::<unattended::Following>::default();
        let shared = Shared {
            following: following.clone(),
            // A front end that has stopped listening is about to quit.
            events: Events::new(move |event| {
                _ = following.divert(event).and_then(|event| sender.send(event).ok())
            }),
            chats: chats::Chats::new(&profile),
            folders: Mutex::default(),
            followed: browse::Followed::default(),
            server_tests: external::ServerTests::default(),
            previews: browse::KeptPreviews::default(),
            toolboxes: Mutex::default(),
            options,
            profile,
        };
        Ok((Self { shared: Arc::new(shared), open: None }, receiver))
    }

    /// The same app, seen from a folder. This is no request, so that the window's page cannot choose the folder.
    pub fn in_folder(&self, path: &Path) -> Result<Self, Problem> {
        let folder = Folder::open(path).map_err(|error| error.to_string())?;
        let Shared { profile, events, folders, .. } = &*self.shared;
        if folder.path().starts_with(profile.directory()) {
            return Err(t!("reason-profile", path = path.display().to_string()).into());
        }
        profile.permissions().recognise(folder.path())?;
        profile.note_opened(folder.path(), |earlier| self.follow_move(earlier, folder.path()))?;
        self.forget_dropped_toolboxes();
        let mut folders = folders.lock();
        let known = folders.entry(folder.path().to_owned()).or_default();
        let open = known
            .upgrade()
            .filter(|open| open.folder.is_in_place())
            .unwrap_or_else(|| Arc::new(OpenFolder::new(folder, profile.clone(), events.clone())));
        *known = Arc::downgrade(&open);
        Ok(Self { shared: self.shared.clone(), open: Some(open) })
    }

    /// Gives a folder that was moved or renamed its chats and its journal.
    fn follow_move(&self, earlier: &Path, now: &Path) -> Result<(), Problem> {
        let chats = self.shared.chats.store.follow_move(&earlier.to_string_lossy(), &now.to_string_lossy());
        chats.map_err(|error| error.to_string())?;
        self.profile().memories(Some(now)).follow_move(earlier)?;
        ::undo::follow_move(self.profile(), earlier, now).map_err(|error| {
            t!(
                "profile-io",
                path = self.profile().directory().display().to_string(),
                cause = error.to_string()
            )
            .into()
        })
    }

    /// The real path of the open folder.
    pub fn folder(&self) -> Option<&Path> {
        self.open.as_ref().map(|open| open.folder.path())
    }

    /// How many background commands run in the open folder.
    pub fn jobs(&self) -> usize {
        let here =
            self.toolboxes().into_iter().filter(|toolbox| Some(toolbox.folder().path()) == self.folder());
        here.map(|toolbox| toolbox.jobs_running()).sum()
    }

    /// The user's profile.
    pub fn profile(&self) -> &Profile {
        &self.shared.profile
    }

    /// Sends a request and waits for its reply.
    pub async fn request<R: Request>(&self, request: R) -> Result<R::Reply, Problem>
    where
        Self: Serve<R>,
    {
        self.serve(request).await
    }

    /// See [`Gate::allow_by_typed_yes`]. This is no request, so that no page, editor or script can send it.
    pub async fn allow_by_typed_yes(&self, card: String) -> Result<(), Problem> {
        self.gate_of_card(&card)?.allow_by_typed_yes(card).await
    }

    fn gate_of_card(&self, card: &str) -> Result<Gate, Problem> {
        let toolbox = self.toolboxes().into_iter().find(|toolbox| toolbox.gate().has_card(card));
        Ok(toolbox.ok_or_else(|| t!("card-unknown", card = card))?.gate().clone())
    }

    /// Stops every turn, job and server.
    pub async fn shut_down(&self) {
        self.shared.following.close(self.shared.chats.stop_all()).await;
        let toolboxes = self.toolboxes();
        futures::future::join_all(toolboxes.iter().map(|toolbox| toolbox.close())).await;
    }

    fn open(&self) -> Result<&Arc<OpenFolder>, Problem> {
        self.open.as_ref().ok_or_else(|| t!("folder-none").into())
    }

    /// The mode in which a chat starts, or comes back.
    fn starting_mode(&self) -> Result<Mode, Problem> {
        Ok(self.shared.options.mode.unwrap_or(self.open()?.rules()?.settings().mode))
    }

    /// The tools and the gate for a chat in the open folder.
    fn new_toolbox(&self, chat: &str, state: ChatState) -> Result<Arc<Toolbox>, Problem> {
        let open = self.open()?.clone();
        let gate = Gate::new(gate::Setup {
            profile: open.profile.clone(),
            folder: open.folder.path().to_owned(),
            chat: chat.to_owned(),
            state: self.shared.options.give(state)?,
            events: open.events.clone(),
            asker: self.shared.options.asker,
        });
        let toolbox = Arc::new(Toolbox::new(tools::Setup {
            folder: open.folder.clone(),
            sandboxes: open.sandboxes.clone(),
            folder_journal: open.folder_journal.clone(),
            profile: open.profile.clone(),
            gate,
        }));
        self.forget_dropped_toolboxes();
        self.shared.toolboxes.lock().push((Arc::downgrade(&toolbox), open));
        Ok(toolbox)
    }

    fn forget_dropped_toolboxes(&self) {
        self.shared.toolboxes.lock().retain(|(toolbox, _)| toolbox.strong_count() > 0);
    }

    fn toolboxes(&self) -> Vec<Arc<Toolbox>> {
        self.shared.toolboxes.lock().iter().filter_map(|(toolbox, _)| toolbox.upgrade()).collect()
    }
}

impl Serve<Answer> for App {
    async fn serve(&self, answer: Answer) -> Result<(), Problem> {
        match self.gate_of_card(&answer.card) {
            Ok(gate) => gate.answer(answer).await,
            Err(_) if self.has_in_inbox(&answer.card) => self.request(AnswerInbox(answer)).await.map(drop),
            Err(problem) => Err(problem),
        }
    }
}
