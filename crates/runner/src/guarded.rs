//! Finds what the rules guard in all that a command would see.

use std::io;
use std::path::{Path, PathBuf};

use folder::{Entry, Kind};
use index::Index;
use parking_lot::Mutex;
use policy::{Hidden, Pattern, Protection, ReadOnly, Rules, Subject};
use sandbox::{Sandbox, View};

use crate::{ExtraAccess, Sandboxes};

/// How many outside folders stay indexed between commands.
const KEPT: usize = 16;

/// Live indexes of the outside folders that commands were given, the one used last at the end.
#[derive(Default)]
pub(super) struct OutsideIndexes(Mutex<Vec<Index>>);

impl OutsideIndexes {
    pub fn changes_seen(&self) -> u64 {
        self.0.lock().iter().map(Index::changes_seen).sum()
    }

    fn of(&self, root: &Path, rules: &Rules) -> Index {
        let mut indexes = self.0.lock();
        let index = match indexes.iter().position(|index| index.root() == root) {
            Some(known) => indexes.remove(known),
            // The open folder has an index of its own.
            None => Index::new(root, &[&rules.places().profile, &rules.places().folder]),
        };
        if indexes.len() == KEPT {
            indexes.remove(0);
        }
        indexes.push(index.clone());
        index
    }
}

/// The blocked and sensitive files in the user's folders on `PATH`, cached for one revision of the rules.
#[derive(Default)]
pub(super) struct HiddenToolchainFiles(Mutex<(u64, Vec<(PathBuf, Hidden)>)>);

/// The view that the rules and this extra access give, with its lists proven current.
pub(super) fn view(
    sandboxes: &Sandboxes,
    sandbox: &Sandbox,
    rules: &Rules,
    extra_access: &ExtraAccess,
) -> io::Result<View> {
    let (settings, places) = (rules.settings(), rules.places());
    let is_command = extra_access.server.is_none();
    let mut view = View {
        folder_read_only: !is_command
            || extra_access.looks_only && !extra_access.write.contains(&places.folder),
        readable: extra_access.read.clone(),
        writable: extra_access.write.clone(),
        repository: extra_access.repository.clone(),
        hidden: vec![places.profile.clone()],
        sensitive: Vec::new(),
        read_only: settings.skills.values().cloned().chain([places.home.join(".agents/skills")]).collect(),
        connect: extra_access.connect.clone(),
        serve: extra_access.serve.clone(),
        variables: extra_access.variables.clone(),
        unsandboxed: extra_access.unsandboxed || is_command && settings.sandbox_off,
    };
    if extra_access.unsandboxed && !settings.sandbox_off {
        // A sandboxed command could have left a `git` in an active `.venv`.
        view.variables.push(("PATH".into(), sandbox.path_outside_folder()));
    }
    if is_command {
        view.readable.extend(settings.paths.iter().chain(settings.skills.values()).cloned());
        let names = settings.variables.iter().chain(&extra_access.inherited);
        view.variables.extend(names.filter_map(|name| Some((name.clone(), sandbox.inherited(name)?))));
    }

    let roots = view.readable.iter().chain(&view.writable).chain(&view.repository);
    let outside: Vec<_> = roots.filter(|root| !root.starts_with(&places.folder)).cloned().collect();
    let mut lists = Lists { sandboxes, rules, view, sensitive_asked: Vec::new(), git_asked: Vec::new() };
    lists.note_what_is_asked_for();
    lists.add(&places.folder, rules.protection(&places.folder, true));
    lists.add_all(&sandboxes.index, |_| true)?;
    for root in outside {
        lists.add_outside(&root, |_| true)?;
    }
    lists.add_blocked_outside(sandbox)?;
    lists.add_hidden_toolchain_files(sandbox);
    let mut view = lists.view;
    if !extra_access.opens_history && !view.unsandboxed {
        let blocked = Vec::from_iter(view.hidden.iter().filter(|path| **path != places.profile).cloned());
        view.hidden.extend(sandbox::histories_holding(&blocked));
    }
    Ok(view)
}

struct Lists<'a> {
    sandboxes: &'a Sandboxes,
    rules: &'a Rules,
    view: View,
    /// The sensitive paths that a card has opened.
    sensitive_asked: Vec<PathBuf>,
    /// Git's hooks and config, as far as a card has opened them.
    git_asked: Vec<PathBuf>,
}

impl Lists<'_> {
    fn note_what_is_asked_for(&mut self) {
        for path in self.view.readable.iter().chain(&self.view.writable) {
            let protection = self.rules.protection(path, self.kind_of(path) == Kind::Dir);
            if protection.hidden == Some(Hidden::Sensitive) {
                self.sensitive_asked.push(path.clone());
            }
            if protection.read_only == Some(ReadOnly::Git) && self.view.writable.contains(path) {
                self.git_asked.push(path.clone());
            }
        }
    }

    fn add(&mut self, path: &Path, protection: Protection) {
        let view = &mut self.view;
        let is_inside = |asked: &PathBuf| path.starts_with(asked) && path != asked;
        match protection.hidden {
            // The open folder has been chosen by the user, whatever it is called.
            Some(Hidden::Sensitive) if path == self.rules.places().folder => {}
            Some(Hidden::Sensitive) if self.sensitive_asked.iter().any(is_inside) => {}
            Some(Hidden::Sensitive) => view.sensitive.push(path.to_owned()),
            Some(Hidden::Profile | Hidden::Blocked) => view.hidden.push(path.to_owned()),
            None => {}
        }
        match protection.read_only {
            Some(ReadOnly::Git)
                if view.unsandboxed || self.git_asked.iter().any(|asked| path.starts_with(asked)) => {}
            Some(_) => view.read_only.push(path.to_owned()),
            // Outside the folder, the journal does not review auto-run config, so there it has to be
            // read-only.
            None if protection.is_auto_run_config
                && !view.unsandboxed
                && !path.starts_with(&self.rules.places().folder) =>
            {
                view.read_only
                    .extend((!view.writable.iter().any(|asked| asked == path)).then(|| path.to_owned()));
            }
            None => {}
        }
    }

    fn add_all(&mut self, index: &Index, counts: impl Fn(Protection) -> bool) -> io::Result<()> {
        let (rules, protected) = (self.rules, index.protected(self.rules)?);
        let behind_links = Vec::from_iter(index.links_among(&protected).into_iter().map(|link| {
            let of_name = rules.protection(&link.path, self.kind_of(&link.target) == Kind::Dir);
            // A link's target that is merely auto-run config stays writable, because the journal reviews
            // changes to it.
            let read_only = of_name.read_only.filter(|why| *why == ReadOnly::Blocked);
            (link.target, Protection { hidden: of_name.hidden, read_only, ..Protection::default() })
        }));
        let listed = protected.iter().map(|entry| (&entry.path, entry.protection));
        for (path, protection) in
            listed.chain(behind_links.iter().map(|(path, protection)| (path, *protection)))
        {
            let is_own_matter =
                index.root() != self.sandboxes.index.root() && path.starts_with(self.sandboxes.index.root());
            if counts(protection) && !is_own_matter {
                self.add(path, protection);
            }
        }
        Ok(())
    }

    fn add_outside(&mut self, root: &Path, counts: impl Fn(Protection) -> bool) -> io::Result<()> {
        let is_folder = self.kind_of(root) == Kind::Dir;
        let protection = self.rules.protection(root, is_folder);
        if counts(protection) {
            self.add(root, protection);
        }
        let is_closed = matches!(protection.hidden, Some(Hidden::Profile | Hidden::Blocked));
        if is_folder && !is_closed && sandbox::is_shareable(root) {
            self.add_all(&self.sandboxes.outside.of(root, self.rules), counts)?;
        }
        Ok(())
    }

    /// Blocks that name a place outside the folder also bind the toolchains, and a command that runs
    /// unsandboxed. Only that place is searched, and never home as a whole.
    fn add_blocked_outside(&mut self, sandbox: &Sandbox) -> io::Result<()> {
        let (permissions, places) = (self.sandboxes.profile.permissions().current(), self.rules.places());
        for block in permissions.blocks.iter().filter(|block| block.holds_in(&places.folder)) {
            let Some(Subject::Path(pattern)) = &block.subject else { continue };
            let (pattern, own) = (Pattern::new(pattern), block.folder.as_ref().unwrap_or(&places.folder));
            if !pattern.is_rooted() && !pattern.place.starts_with("..") && *own == places.folder {
                continue;
            }
            let place = if pattern.is_rooted() { pattern.place.into() } else { own.join(pattern.place) };
            let Ok(place) = self.sandboxes.folder.resolve(place) else { continue };
            let place = place.path();
            let is_seen = self.view.unsandboxed
                || sandbox.shared_paths().any(|seen| place.starts_with(seen) || seen.starts_with(place));
            if is_seen && !place.starts_with(&places.folder) && !places.is_too_wide(place) {
                let is_blocked = |guard: Protection| {
                    guard.hidden == Some(Hidden::Blocked) || guard.read_only == Some(ReadOnly::Blocked)
                };
                self.add_outside(place, is_blocked)?;
            }
        }
        Ok(())
    }

    /// People keep a script's `.env` beside it, in a folder on `PATH`, and link to programs in their other projects.
    fn add_hidden_toolchain_files(&mut self, sandbox: &Sandbox) {
        let mut known = self.sandboxes.hidden_toolchain_files.0.lock();
        let (rules, folder) = (self.rules, &self.sandboxes.folder);
        if known.0 != rules.revision() {
            let found = Mutex::new(Vec::new());
            let enters = |path: &Path, kind: Kind| {
                let hidden = rules.hidden(path, kind == Kind::Dir);
                hidden.map(|why| found.lock().push((path.to_owned(), why))).is_none()
            };
            for path in sandbox.shared_paths().chain(sandbox.files_on_path().iter().map(PathBuf::as_path)) {
                if rules.hidden(path, false) == Some(Hidden::Sensitive) {
                    found.lock().push((path.to_owned(), Hidden::Sensitive));
                }
            }
            for root in sandbox.guessed_paths().iter().filter_map(|path| folder.at(path).ok()) {
                if enters(root.path(), root.kind()) {
                    // What cannot be listed here cannot be listed by a command either.
                    let _ = root.walk(|| |entry: &Entry| enters(entry.path, entry.kind));
                }
            }
            *known = (rules.revision(), found.into_inner());
        }
        for (path, why) in &known.1 {
            self.add(path, Protection { hidden: Some(*why), ..Protection::default() });
        }
    }

    fn kind_of(&self, path: &Path) -> Kind {
        self.sandboxes.folder.at(path).map_or(Kind::Missing, |target| target.kind())
    }
}
