//! What the user does to files by hand.
//!
//! Each change takes the way of a tool's call: it is planned, the gate allows it and hands out the means, and the
//! journal records it. Only the cards are left out, for which the system's dialog stands in.

mod arrange;
mod bring;
mod hand_on;
mod save;

use std::io;
use std::path::{Component, Path};

use catalogue::t;
use folder::{Kind, Target};
use gate::{Capability, Gate};
use policy::{ChatState, Loosening, Mode, Plan, Provider};
use protocol::files::{
    CreateFile, FileChange, MoveFile, OpenFile, RenameFile, RevealFile, SaveFile, TrashFile,
};
use protocol::{Problem, visible_line};
use tools::HandPlanner;
use undo::HandTurn;

use crate::browse::{inside, with_slashes};
use crate::{App, OpenFolder, Visitor};

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<CreateFile>().visit::<RenameFile>().visit::<MoveFile>().visit::<TrashFile>();
    visitor.visit::<SaveFile>().visit::<OpenFile>().visit::<RevealFile>();
}

type Work = Box<dyn FnOnce(&Capability) -> io::Result<()> + Send>;

/// A change that has been planned.
struct Intent {
    plan: Plan,
    /// What needs the system's dialog, although the rules would not ask a tool about it.
    cautions: Vec<Loosening>,
    /// What it does, for the log.
    title: String,
    /// The reply once it is done.
    summary: String,
    paths: Vec<String>,
    work: Work,
}

impl App {
    /// The gate for the user's own doings. It belongs to no chat, and no chat's mode or grants count in it.
    fn gate_by_hand(&self) -> Result<Gate, Problem> {
        let open = self.open()?;
        Ok(Gate::new(gate::Setup {
            profile: open.profile.clone(),
            folder: open.folder.path().to_owned(),
            chat: String::new(),
            state: ChatState::new(Mode::Smart, Provider::default()),
            events: open.events.clone(),
            asker: self.shared.options.asker,
        }))
    }

    /// Runs `plan` on a thread that may wait for the disk.
    async fn plan_by_hand<T: Send + 'static>(
        &self,
        plan: impl FnOnce(&OpenFolder, &HandPlanner) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let open = self.open()?;
        let planner =
            HandPlanner::new(open.folder.clone(), open.sandboxes.clone(), self.gate_by_hand()?.read_only());
        self.look(move |open, _| plan(open, &planner)).await
    }

    async fn carry_out(&self, intent: Intent) -> Result<FileChange, Problem> {
        let Intent { mut plan, cautions, title, summary, paths, work } = intent;
        let (turn, gate) = (HandTurn::new(&self.open()?.folder_journal, &plan), self.gate_by_hand()?);
        // What is refused is not copied into the journal first.
        if gate.judge(&plan).outcome != policy::Outcome::Refuse {
            let risks = turn.risks().await?;
            plan.effects.extend(risks);
        }
        let capability = gate.allow_by_hand(&title, plan, cautions).await?;
        let turn = turn.record(move || work(&capability)).await?.map_err(failed)?;
        Ok(FileChange { turn, paths, summary })
    }
}

fn failed(error: io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => t!("by-hand-write-protected"),
        io::ErrorKind::StorageFull => t!("by-hand-disk-full"),
        _ => t!("by-hand-failed", cause = error.to_string()),
    }
    .into()
}

/// What is at `path`, even if that is a link. It is never the folder itself.
fn existing(open: &OpenFolder, path: &str) -> Result<Target, Problem> {
    let target = open.folder.resolve_entry(open.folder.path().join(path)).map_err(failed)?;
    if target.relative().is_none_or(|relative| relative.as_os_str().is_empty()) {
        return Err(t!("browse-outside", path = visible_line(path)).into());
    }
    if target.kind() == Kind::Missing {
        return Err(t!("browse-missing", path = visible_line(path)).into());
    }
    Ok(target)
}

fn directory_at(open: &OpenFolder, path: &str) -> Result<Target, Problem> {
    let target = inside(open, path)?;
    if target.kind() == Kind::Dir {
        Ok(target)
    } else {
        Err(t!("browse-missing", path = visible_line(path)).into())
    }
}

/// The place for something called `name` in the real `directory`.
fn place_in(open: &OpenFolder, directory: &Path, name: &str) -> Result<Target, Problem> {
    let is_one_name = Path::new(name).components().eq([Component::Normal(name.as_ref())]);
    let is_reserved = |sign: char| sign.is_control() || (cfg!(windows) && "<>:\"|?*".contains(sign));
    if !is_one_name || name.contains(is_reserved) {
        return Err(t!("by-hand-bad-name", name = visible_line(name)).into());
    }
    open.folder.at(directory.join(name)).map_err(failed)
}

fn expect_free(place: &Target) -> Result<(), Problem> {
    if place.kind() == Kind::Missing { Ok(()) } else { Err(t!("by-hand-taken", path = shown(place)).into()) }
}

/// The places for a copy of `original` in `directory`: `a.txt`, `a (2).txt` and so on.
fn numbered_places(
    open: &OpenFolder,
    directory: &Path,
    original: &Path,
) -> impl Iterator<Item = io::Result<Target>> {
    (1..).map(move |number: u32| {
        let mut name = original.file_name().unwrap_or_default().to_owned();
        if number > 1 {
            name = original.file_stem().unwrap_or_default().to_owned();
            name.push(format!(" ({number})"));
            original.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
        }
        open.folder.at(directory.join(name))
    })
}

fn is_executable(target: &Target) -> bool {
    target.kind() == Kind::File && target.mode().is_some_and(|mode| mode & 0o111 != 0)
}

/// A target's path from the folder, as requests name it.
fn path_of(target: &Target) -> String {
    with_slashes(target.relative().unwrap_or(target.path()))
}

fn shown(target: &Target) -> String {
    visible_line(&path_of(target)).into_owned()
}
