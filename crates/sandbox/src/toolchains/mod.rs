//! Finds the system's programs and the user's toolchains, once for each sandbox.

mod table;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::environment::{User, Variables, is_program};
use crate::layout::{Kind, Share, is_shareable, path_from};
use crate::scratch::{Scratch, make_private};
use paths::RealPath;
use table::Toolchain;

/// More links or interpreters in a row than any installer makes.
const MAX_HOPS: usize = 8;

/// What every sandboxed command sees.
#[derive(Debug, Default)]
pub(crate) struct Found {
    pub shares: Vec<Share>,
    pub hidden: Vec<PathBuf>,
    pub variables: Variables,
    /// What lies in the user's own folders on `PATH`.
    pub on_path: Vec<PathBuf>,
    /// The real shares in home that were found by way of `PATH` alone.
    pub guessed: Vec<PathBuf>,
}

/// Where and for whom to look.
pub(crate) struct Search<'a> {
    pub user: &'a User,
    /// The real path of the user's home.
    pub home: &'a Path,
    /// Commands can change what is in the open folder, so nothing in it may widen their view.
    pub folder: &'a Path,
    /// Where overlays and copies go, if the back end can put one folder in another's place.
    pub stand_ins: Option<(&'a Path, &'a Scratch)>,
}

/// The system's own folders.
pub(crate) fn system() -> Found {
    let mut found = Found::default();
    for path in table::SYSTEM.iter().map(Path::new) {
        if let Ok(real) = path.real_path() {
            found.add(path, real, Kind::ReadOnly);
        }
    }
    let readable = table::SYSTEM_SECRETS.iter().filter(|path| File::open(path).is_ok());
    found.hidden = readable.filter_map(|path| fs::canonicalize(path).ok()).collect();
    found
}

impl Found {
    fn add(&mut self, spelt: &Path, real: PathBuf, kind: Kind) {
        if spelt != real {
            self.shares.push(Share::new(spelt, Kind::Link(real.clone())));
        }
        self.shares.push(Share::new(real, kind));
    }

    /// Shares the folders around `home` in place of the system's folder that holds it, as `/usr` may.
    fn leave_out(&mut self, home: &Path) {
        while let Some(at) =
            self.shares.iter().position(|share| share.is_real() && home.starts_with(&share.path))
        {
            let wide = self.shares.swap_remove(at).path;
            let entries = fs::read_dir(wide).into_iter().flatten().flatten();
            let beside = entries.filter(|entry| entry.path() != home && !entry.path().is_symlink());
            self.shares.extend(beside.map(|entry| Share::new(entry.path(), Kind::ReadOnly)));
        }
    }

    fn holds(&self, path: &Path) -> bool {
        self.shares.iter().any(|share| path.starts_with(&share.path))
    }
}

impl Search<'_> {
    pub fn run(&self) -> io::Result<Found> {
        let mut found = system();
        if self.stand_ins.is_none()
            && !table::SYSTEM.iter().any(|system| Path::new(system).starts_with(self.home))
        {
            found.leave_out(self.home);
        }
        let mut roots = Vec::new();
        for toolchain in table::TOOLCHAINS {
            for root in self.roots_of(toolchain) {
                self.add_toolchain(&mut found, toolchain, &root)?;
                roots.push(root);
            }
        }

        // Following `PATH` must not share more of a known toolchain than its row lists, nor treat home as an
        // install prefix.
        roots.push(self.home.to_owned());
        let mut prefixes = Prefixes { search: self, found, seen: roots.into_iter().collect() };
        for name in table::PREFIX_VARIABLES {
            if let Some(prefix) = self.user.variable(name) {
                prefixes.add(&self.under_real_home(prefix.as_ref()));
            }
        }
        let path: BTreeSet<_> = self.user.path().iter().map(|folder| self.under_real_home(folder)).collect();
        let known = prefixes.found.shares.len();
        for folder in path {
            prefixes.add_programs_in(&folder);
        }

        let mut found = prefixes.found;
        let guessed =
            found.shares[known..].iter().filter(|share| share.is_real() && share.path.starts_with(self.home));
        found.guessed = guessed.map(|share| share.path.clone()).collect();
        found.shares.extend(
            (self.user.home != self.home).then(|| Share::new(&self.user.home, Kind::Link(self.home.into()))),
        );
        for path in table::CERTIFICATES.iter().filter_map(|name| self.user.variable(name)) {
            self.add(&mut found, &self.under_real_home(path.as_ref()));
        }
        for name in [table::PREFIX_VARIABLES, table::CHOICES, table::CERTIFICATES].concat() {
            found.variables.extend(self.user.variable(name).map(|value| (name.into(), value.into())));
        }
        Ok(found)
    }

    fn roots_of(&self, toolchain: &Toolchain) -> Vec<PathBuf> {
        let mut roots = match toolchain.variable.and_then(|name| self.user.variable(name)) {
            Some(moved) => vec![self.under_real_home(moved.as_ref())],
            None => toolchain.places.iter().map(|place| self.home.join(place)).collect(),
        };
        roots.retain(|root| root.is_absolute() && root.is_dir());
        roots
    }

    fn add_toolchain(&self, found: &mut Found, toolchain: &Toolchain, root: &Path) -> io::Result<()> {
        let usual = toolchain.places.first().map(|place| self.home.join(place));
        if let Some(name) = toolchain.variable.filter(|_| toolchain.needs_its_place) {
            found.variables.insert(name.into(), root.into());
        }
        for child in toolchain.read {
            self.add(found, &root.join(child));
        }
        let Some((store, scratch)) = self.stand_ins else {
            toolchain.copy.iter().for_each(|child| self.add(found, &root.join(child)));
            return Ok(());
        };
        let label = |child| format!("{}-{child}", toolchain.variable.unwrap_or_default().to_lowercase());
        for child in toolchain.overlay {
            if let (Some(real), Some(usual)) = (self.shareable(&root.join(child)), &usual) {
                let changes = store.join("overlays").join(label(child));
                make_private(&changes)?;
                found.add(&usual.join(child), real, Kind::Overlay(changes));
            }
        }
        for child in toolchain.copy {
            if let Some(real) = self.shareable(&root.join(child)) {
                found.add(
                    &root.join(child),
                    real.clone(),
                    Kind::Private(copy_of(&real, scratch, &label(child))?),
                );
            }
        }
        Ok(())
    }

    /// Shares a path for reading, under its real name and as it was spelt.
    fn add(&self, found: &mut Found, path: &Path) {
        if let Some(real) = self.shareable(path) {
            found.add(path, real, Kind::ReadOnly);
        }
    }

    /// The real path of something that may be shared without a card.
    fn shareable(&self, path: &Path) -> Option<PathBuf> {
        let real = Some(path)
            .filter(|path| path.is_absolute() && !path.starts_with(self.folder))?
            .real_path()
            .ok()?;
        let is_too_wide =
            self.folder.starts_with(&real) || self.home.starts_with(&real) || real == Path::new("/tmp");
        (!is_too_wide && !real.starts_with(self.folder) && is_shareable(&real)).then_some(real)
    }

    /// The path without `..`, and with home spelt as it really is.
    fn under_real_home(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => drop(plain.pop()),
                part => plain.push(part),
            }
        }
        plain
            .strip_prefix(&self.user.home)
            .map_or_else(|_| plain.clone(), |rest| self.home.join(rest))
            .components()
            .collect()
    }
}

/// Copies the files of a small, flat folder.
pub(crate) fn copy_of(folder: &Path, scratch: &Scratch, name: &str) -> io::Result<PathBuf> {
    let copy = scratch.folder(name)?;
    for entry in fs::read_dir(folder)?.flatten() {
        // What the user cannot read is of no use to a command either.
        let _ = fs::copy(entry.path(), copy.join(entry.file_name()));
    }
    Ok(copy)
}

/// Follows the programs on `PATH`, through links and `#!` lines, to where they are installed.
struct Prefixes<'a> {
    search: &'a Search<'a>,
    found: Found,
    seen: BTreeSet<PathBuf>,
}

impl Prefixes<'_> {
    fn add(&mut self, prefix: &Path) {
        if self.seen.insert(prefix.to_owned()) && !self.found.holds(prefix) {
            table::PREFIX.iter().for_each(|child| self.search.add(&mut self.found, &prefix.join(child)));
        }
    }

    fn add_programs_in(&mut self, folder: &Path) {
        let is_system = table::SYSTEM.iter().any(|system| folder.starts_with(system));
        // The system's packages need only each other, and there are thousands of them.
        if is_system && folder != Path::new("/usr/local/bin") {
            return;
        }
        let Some(real) = self.search.shareable(folder) else { return };
        if !self.found.holds(folder) {
            self.add_prefix_of(folder);
            self.search.add(&mut self.found, folder);
        }
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if !is_system && !is_link {
                self.found.on_path.push(real.join(entry.file_name()));
            }
            if !is_system || is_link {
                self.follow(entry.path());
            }
        }
    }

    fn add_prefix_of(&mut self, folder: &Path) {
        if let Some(prefix) = folder.parent().filter(|_| folder.ends_with("bin")) {
            self.add(prefix);
        }
    }

    fn follow(&mut self, mut program: PathBuf) {
        for _ in 0..MAX_HOPS {
            let Some(next) = link_target(&program).or_else(|| interpreter(&program)) else { return };
            program = self.search.under_real_home(&next);
            if program.starts_with(self.search.folder) || !is_program(&program) {
                return;
            }
            if !self.found.holds(&program) {
                program.parent().inspect(|folder| self.add_prefix_of(folder));
                self.search.add(&mut self.found, &program);
            }
        }
    }
}

fn link_target(link: &Path) -> Option<PathBuf> {
    let target = fs::read_link(link).ok()?;
    Some(link.parent()?.real_path().ok()?.join(target))
}

fn interpreter(script: &Path) -> Option<PathBuf> {
    let mut start = [0; 256];
    let length = File::open(Some(script).filter(|script| is_program(script))?).ok()?.read(&mut start).ok()?;
    let line = start[..length].strip_prefix(b"#!")?.trim_ascii_start();
    Some(path_from(line.split(u8::is_ascii_whitespace).next()?.to_vec())).filter(|path| path.is_absolute())
}
