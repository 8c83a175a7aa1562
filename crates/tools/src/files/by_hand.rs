//! The effects of what the user does to files by hand: those that the file tools would have.

use std::io;
use std::sync::Arc;

use folder::{Folder, Kind, Target, Trash};
use gate::ReadOnlyGate;
use policy::{Change, Effect, Plan};
use runner::Sandboxes;

use super::Planner;
use super::tree::Tree;
use crate::Context;

/// Plans for the user. Each plan names the tool that does the same, so that its blocks hold.
pub struct HandPlanner(Context);

impl HandPlanner {
    /// A planner for `folder`.
    pub fn new(folder: Folder, sandboxes: Arc<Sandboxes>, gate: ReadOnlyGate) -> Self {
        Self(Context { folder, sandboxes, gate })
    }

    /// Opening `target` in another program.
    pub fn read(&self, target: &Target) -> io::Result<Plan> {
        self.plan("read_file", |planner| Ok(planner.reading(target, false)))
    }

    /// Making a file or a directory at the free place `target`.
    pub fn create(&self, target: &Target, is_dir: bool) -> io::Result<Plan> {
        self.plan("write_file", |planner| Ok(arrival(planner, target, is_dir)))
    }

    /// Saving the edited file `target`.
    pub fn edit(&self, target: &Target) -> io::Result<Plan> {
        self.plan("edit_file", |planner| Ok(planner.changing(target, Change::Edit, false)))
    }

    /// Moving or copying each first to its second.
    pub fn transfer(&self, pairs: &[(Target, Target)], copies: bool) -> io::Result<Plan> {
        let departure =
            |target| if copies { Effect::Read(target) } else { Effect::Change(target, Change::MoveAway) };
        self.plan("move_file", |planner| {
            let mut effects = Vec::new();
            for (from, to) in pairs {
                if copies {
                    effects.extend(planner.reading(from, false));
                } else {
                    effects.extend(planner.changing(from, Change::MoveAway, false));
                }
                effects.extend(arrival(planner, to, from.kind() == Kind::Dir));
                if planner.refuses(&effects) {
                    break;
                }
                let tree = Tree::of(from)?;
                effects.extend(tree.guarded(planner, from, departure)?);
                effects.extend(tree.guarded(planner, to, |target| Effect::Change(target, Change::Create))?);
            }
            Ok(effects)
        })
    }

    /// Deleting `target`, with the trash if it can go there.
    pub fn discard(&self, target: &Target) -> io::Result<(Plan, Option<Trash>)> {
        let (tree, trash) = (Tree::of(target)?, Trash::of_user(self.0.folder.home()));
        let has_trash = trash.can_discard(target, target.size() + tree.bytes);
        let change = Change::Discard { trash: has_trash };
        let plan = self.plan("delete_file", |planner| {
            let below = tree.guarded(planner, target, |target| Effect::Change(target, change))?;
            Ok([planner.changing(target, change, false), below].concat())
        })?;
        Ok((plan, has_trash.then_some(trash)))
    }

    fn plan(
        &self,
        tool: &'static str,
        effects: impl FnOnce(&Planner) -> io::Result<Vec<Effect>>,
    ) -> io::Result<Plan> {
        let planner = Planner::new(tool, &self.0).map_err(|bad| io::Error::other(bad.0))?;
        Ok(Plan { tool: tool.into(), effects: effects(&planner)? })
    }
}

/// The effects of something new at `place`.
pub(super) fn arrival(planner: &Planner, place: &Target, is_dir: bool) -> Vec<Effect> {
    let mut effects = planner.changing(place, Change::Create, false);
    for effect in &mut effects {
        if let Effect::Change(target, _) = effect {
            target.is_dir = is_dir;
        }
    }
    effects
}
