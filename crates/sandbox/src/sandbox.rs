//! One folder's sandbox: turns a view into a layout and an environment.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use paths::RealPath;
use policy::{ChangeListener, Gap};

use crate::environment::{User, Variables};
use crate::git::{self, Repository};
use crate::layout::{Kind, Layout, Share, is_shareable};
use crate::private::{self, HomeEntry, HomeState, TempFolder};
use crate::process::{self, StartRequest};
use crate::scratch::{Scratch, make_private};
use crate::stubs::Stubs;
use crate::toolchains::{self, Found, Search};
use crate::{Backend, Command, Diagnosis, Error, NetworkPolicy, Process, View};

/// Where a command with its own namespaces finds the files that Snotra gives it.
const GIVEN: &str = "/run/snotra";

/// Runs commands for one open folder. It holds what does not change between them; clones share that.
#[derive(Clone, Debug)]
pub struct Sandbox(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    folder: PathBuf,
    user: User,
    diagnosis: &'static Diagnosis,
    /// The system, the toolchains, and the private home and temp folders.
    base_shares: Found,
    git: git::Settings,
    indexes: git::Indexes,
    stubs: Arc<Stubs>,
    scratch: Arc<Scratch>,
    temp: Mutex<TempFolder>,
}

/// A view, worked out for this computer as it is now.
#[derive(Debug)]
pub struct Prepared {
    sandbox: Sandbox,
    view: View,
    layout: Layout,
    held_by_git: Vec<PathBuf>,
    /// The hidden files that git should pass over.
    ignored: Vec<PathBuf>,
    /// A file that must not come to exist, where the journal does not look.
    forbidden: Option<PathBuf>,
}

impl Sandbox {
    /// Finds the back end and the toolchains, which takes some milliseconds: call it when first needed.
    ///
    /// `folder` is a real path. `store` holds the private home, and must be out of every command's reach.
    /// Programs that must not steer each other, such as commands and a server, each need their own.
    pub fn open(folder: &Path, store: &Path, user: User) -> Result<Self, Error> {
        let scratch = Scratch::create(store)?;
        let store = store.real_path()?;
        let (diagnosis, git) = std::thread::scope(|scope| {
            let git = scope.spawn(|| git::Settings::of(&user, folder));
            (Diagnosis::get(&scratch), git.join().unwrap_or_default())
        });
        let base_shares = match diagnosis.backend {
            Backend::None => Found::default(),
            backend => base_shares(backend, folder, &store, &user, &scratch)?,
        };
        let (indexes, stubs) = Default::default();
        Ok(Self(Arc::new(Shared {
            folder: folder.to_owned(),
            user,
            diagnosis,
            base_shares,
            git,
            indexes,
            stubs,
            temp: Mutex::new(TempFolder::new(scratch.folder("tmp")?)),
            scratch: Arc::new(scratch),
        })))
    }

    /// The back end in use, and why no better one is.
    pub fn diagnosis(&self) -> &Diagnosis {
        self.0.diagnosis
    }

    /// The real paths outside the open folder that every command may read: the system and the toolchains.
    pub fn shared_paths(&self) -> impl Iterator<Item = &Path> {
        self.0.base_shares.shares.iter().filter(|share| share.is_real()).map(|share| share.path.as_path())
    }

    /// What lies in the user's own folders on `PATH`, where a secret may have been put beside its script.
    pub fn files_on_path(&self) -> &[PathBuf] {
        &self.0.base_shares.on_path
    }

    /// The shared paths in home that no known toolchain accounts for, so that they may hold the user's own files.
    pub fn guessed_paths(&self) -> &[PathBuf] {
        &self.0.base_shares.guessed
    }

    /// The user's `PATH`, without the places that a sandboxed command can write to.
    pub fn path_outside_folder(&self) -> String {
        let is_outside = |place: &PathBuf| {
            !place.starts_with(&self.0.folder)
                && place.real_path().is_ok_and(|real| !real.starts_with(&self.0.folder))
        };
        let path = std::env::join_paths(self.0.user.path().into_iter().filter(is_outside));
        path.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The value of one of the user's variables, to pass on in a view.
    pub fn inherited(&self, name: &str) -> Option<String> {
        Some(self.0.user.variable(name)?.to_str()?.to_owned())
    }

    /// What its commands have as `/tmp`.
    pub fn temp_folder(&self) -> TempFolder {
        self.0.temp.lock().clone()
    }

    /// Works a view out. The result is for use at once: it is as current as the view's lists.
    pub fn prepare(&self, view: View) -> Result<Prepared, Error> {
        let mut prepared = Prepared {
            sandbox: self.clone(),
            view,
            layout: Layout::default(),
            held_by_git: Vec::new(),
            ignored: Vec::new(),
            forbidden: None,
        };
        if prepared.is_confined() {
            prepared.confine()?;
        } else {
            prepared.open_up();
        }
        Ok(prepared)
    }
}

fn base_shares(
    backend: Backend,
    folder: &Path,
    store: &Path,
    user: &User,
    scratch: &Scratch,
) -> io::Result<Found> {
    // A service account's home may not exist, or be the root.
    let home = user.home.real_path().unwrap_or_else(|_| user.home.clone());
    let stand_ins = backend.has_namespaces().then_some((store, scratch));
    let mut found = Search { user, home: &home, folder, stand_ins }.run()?;

    let (private_home, temp, given) = (store.join("home"), scratch.folder("tmp")?, scratch.given());
    make_private(&private_home)?;
    make_private(&given)?;
    let (home_at, temp_at, given_at) = if backend.has_namespaces() {
        found.shares.push(Share::new("/var/tmp", Kind::Private(scratch.folder("var-tmp")?)));
        (if home.parent().is_some() { home } else { "/home/snotra".into() }, "/tmp".into(), GIVEN.into())
    } else {
        (private_home.clone(), temp.clone(), given.clone())
    };
    found.variables.extend(user.clean_environment(&home_at, &temp_at));
    #[cfg(target_os = "macos")]
    found.variables.insert("PATH".into(), crate::seatbelt::path_with_own_mktemp(user, scratch)?);
    found.shares.extend([
        Share::new(home_at, Kind::Private(private_home)),
        Share::new(temp_at, Kind::Private(temp)),
        Share::new(given_at, Kind::Given(given)),
    ]);
    Ok(found)
}

impl Prepared {
    /// The promises that the back end cannot keep in this view.
    pub fn gaps(&self) -> Vec<Gap> {
        self.sandbox.diagnosis().backend.gaps_in(&self.layout)
    }

    /// The sensitive files that stay readable, because git would print them anyway.
    pub fn held_by_git(&self) -> &[PathBuf] {
        &self.held_by_git
    }

    /// The paths that are unreadable (`true`) or read-only in what the command sees.
    pub fn masks(&self) -> impl Iterator<Item = (&Path, bool)> {
        self.layout.masks.iter().map(|mask| (mask.path.as_path(), mask.hidden))
    }

    /// Whether the command sees at this real path what the user does, unless it is masked.
    pub fn shows(&self, path: &Path) -> bool {
        self.layout.share_of(path).is_some_and(Share::is_real)
    }

    /// Whether the command may change what is at this real path, unless it is masked.
    pub fn lets_change(&self, path: &Path) -> bool {
        self.layout.is_writable(path)
    }

    /// The nearest folder above `path` that the command sees only because it leads to a share.
    pub fn way_to<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        self.layout.share_of(path).filter(|share| share.kind == Kind::EmptyParent)?;
        path.ancestors()
            .skip(1)
            .find(|above| self.layout.shares.iter().any(|share| share.path.starts_with(above)))
    }

    /// How the private home is now, to give to [`Self::home_entries`] later.
    pub fn home_state(&self) -> HomeState {
        HomeState::of(&self.layout, &self.home())
    }

    /// What lies in the private home that a user might look for in their own.
    pub fn home_entries(&self, before: &HomeState) -> Vec<HomeEntry> {
        self.home_state().compared_with(before, self.sandbox.0.folder.parent() == Some(&self.home()))
    }

    fn home(&self) -> PathBuf {
        self.sandbox.0.base_shares.variables.get(OsStr::new("HOME")).map(PathBuf::from).unwrap_or_default()
    }

    /// What was asked for.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Whether a command in this view can be paused at each change.
    pub fn pauses(&self) -> bool {
        self.is_confined() && self.sandbox.diagnosis().pauses
    }

    /// Starts a command. Each of its connections is decided by `network_policy`.
    pub async fn start(
        &self,
        command: Command,
        network_policy: Arc<dyn NetworkPolicy>,
    ) -> Result<Process, Error> {
        self.start_paused(command, network_policy, None).await
    }

    /// Like [`start`](Self::start), and each of its changes is put to `listener`.
    pub async fn start_paused(
        &self,
        command: Command,
        network_policy: Arc<dyn NetworkPolicy>,
        listener: Option<Arc<dyn ChangeListener>>,
    ) -> Result<Process, Error> {
        if listener.is_some() && !self.pauses() {
            return Err(io::Error::other("its changes cannot be paused").into());
        }
        let shared = &self.sandbox.0;
        let is_confined = self.is_confined();
        shared.temp.lock().note(&self.layout);
        let mut variables =
            if is_confined { self.clean_variables()? } else { shared.user.whole_environment() };
        variables.extend(self.view.variables.iter().map(|(name, value)| (name.into(), value.into())));
        let backend = match shared.diagnosis.backend {
            // Landlock's rules only allow, so it cannot hide anything from a command that sees the whole
            // disk.
            Backend::Landlock if !is_confined => Backend::None,
            backend => backend,
        };
        process::start(StartRequest {
            user: &shared.user,
            scratch: &shared.scratch,
            stubs: &shared.stubs,
            backend,
            is_confined,
            layout: &self.layout,
            view: &self.view,
            forbidden: self.forbidden.clone(),
            directory: command.directory.clone().unwrap_or_else(|| shared.folder.clone()),
            command,
            variables,
            network_policy,
            listener,
        })
        .await
    }

    fn is_confined(&self) -> bool {
        !self.view.unsandboxed && self.sandbox.diagnosis().backend != Backend::None
    }

    fn clean_variables(&self) -> io::Result<Variables> {
        let Shared { folder, diagnosis, base_shares, git, scratch, .. } = &*self.sandbox.0;
        let given = if diagnosis.backend.has_namespaces() { GIVEN.into() } else { scratch.given() };
        let config = git.give(&self.ignored, folder, scratch, &given)?;
        let mut variables = base_shares.variables.clone();
        variables.insert("GIT_CONFIG_SYSTEM".into(), given.join(config).into());
        Ok(variables)
    }

    fn confine(&mut self) -> Result<(), Error> {
        let (Shared { folder, base_shares, indexes, .. }, view) = (&*self.sandbox.0, &self.view);
        let inside = if view.folder_read_only { Kind::ReadOnly } else { Kind::Writable };
        let mut shares = base_shares.shares.clone();
        shares.push(Share::new(folder, inside.clone()));
        let readable = view.readable.iter().chain(&view.repository).map(|path| (path, Kind::ReadOnly));
        for (path, kind) in readable.chain(view.writable.iter().map(|path| (path, Kind::Writable))) {
            match (path.exists(), path.starts_with(folder) || is_shareable(path)) {
                (false, _) => {}
                (true, true) => shares.push(Share::new(path, kind)),
                (true, false) => return Err(Error::NotShareable(path.clone())),
            }
        }

        let mut read_only = view.read_only.clone();
        if let Some(repository) = Repository::at(view.repository.as_ref().unwrap_or(folder)) {
            repository.share(inside, &mut shares);
            self.forbidden =
                repository.redirection().filter(|path| !path.starts_with(folder) && !view.folder_read_only);
            read_only.extend(repository.protected().into_iter().filter(|path| !view.writable.contains(path)));
        }

        let users = shares[base_shares.shares.len()..].iter();
        let empty_parents =
            Vec::from_iter(users.filter_map(|share| private::way_to(&share.path, &base_shares.shares)));
        if self.sandbox.diagnosis().backend.has_namespaces() {
            shares.extend(empty_parents);
        }

        let held = indexes.held(&view.sensitive);
        let mut hidden = [&view.hidden[..], &base_shares.hidden].concat();
        let asked: HashSet<_> = view.readable.iter().chain(&view.writable).collect();
        let mut ignored = view.hidden.clone();
        for path in view.sensitive.iter().filter(|&path| !held.contains(path)) {
            // Also one that was asked for: `git add -A` is no wish to commit it.
            ignored.push(path.clone());
            if !asked.contains(path) {
                hidden.push(path.clone());
            } else if !view.writable.contains(path) {
                read_only.push(path.clone());
            }
        }
        self.layout = Layout::new(shares, hidden, read_only);
        ignored.retain(|path| self.shows(path));
        (self.held_by_git, self.ignored) = (held.into_iter().collect(), ignored);
        Ok(())
    }

    fn open_up(&mut self) {
        // Windows has a root for each drive.
        let guarded = self.view.hidden.iter().chain(&self.view.read_only);
        let roots = guarded.chain([&self.sandbox.0.folder]).filter_map(|path| path.ancestors().last());
        let roots = HashSet::<&Path>::from_iter(roots);
        let mut shares = Vec::from_iter(roots.into_iter().map(|root| Share::new(root, Kind::Writable)));
        // In a user namespace, root's files belong to nobody, and ssh then refuses to include them.
        let includes = Path::new("/etc/ssh/ssh_config.d");
        if self.sandbox.diagnosis().backend.has_namespaces()
            && includes.real_path().is_ok_and(|real| real == includes)
        {
            let copy = toolchains::copy_of(includes, &self.sandbox.0.scratch, "ssh_config.d");
            shares.extend(copy.map(|copy| Share::new(includes, Kind::Given(copy))));
        }
        self.layout = Layout::new(shares, self.view.hidden.clone(), self.view.read_only.clone());
    }
}
