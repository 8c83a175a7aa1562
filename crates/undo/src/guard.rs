//! Checks a paused command's changes to skills, blocked paths and auto-run config before they happen.
//!
//! A blocked name is never made. A skill, a hook or another file that acts by itself is shown on a card before it is
//! written. Whatever gets past this, such as a write through another name of the file, is found by the
//! [review](crate::keep) after the command.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalogue::t;
use gate::{Ask, Denial, Proposal};
use index::{Kind, Stamp};
use journal::{Draft, Journal, TurnId, guards};
use policy::{Arrival, Consent, Effect, Hidden, Intent, ReadOnly, Rules, Target};
use protocol::{FileDiff, Preview};

use crate::{Context, keep, shown, whole};

/// With its last card, a person lets a command write the rest and show it afterwards. A clone may bring hundreds.
const MOST_CARDS: usize = 3;
/// A larger file is not shown as text.
const LARGEST_SHOWN: u64 = 2 << 20;

pub(crate) struct Guard {
    context: Context,
    rules: Arc<Rules>,
    /// The paths that the command's own card has named.
    named: Vec<PathBuf>,
    cards: usize,
    /// The contents that a person has allowed, each with its directory and with its name. A file is often written
    /// under another name first, or in another directory.
    allowed: HashSet<(PathBuf, [u8; 32])>,
    /// After a denial, no further card follows.
    denial: Option<Denial>,
    denied: BTreeSet<PathBuf>,
    set_aside: Option<TurnId>,
    unfinished: BTreeSet<PathBuf>,
    has_met_block: bool,
}

impl Guard {
    pub fn new(context: &Context, rules: Arc<Rules>, named: Vec<PathBuf>) -> Self {
        let (cards, allowed, denial, denied, set_aside, unfinished, has_met_block) = Default::default();
        let context = context.clone();
        Self { context, rules, named, cards, allowed, denial, denied, set_aside, unfinished, has_met_block }
    }

    fn journal(&self) -> &Journal {
        &self.context.folder_journal.journal
    }

    pub fn consent(&mut self, intent: &Intent, arrival: &Arrival, ask: &Ask<'_>) -> Consent {
        // Each path that gets something, whether that is a directory, and where it is now.
        let arrivals: Vec<(PathBuf, bool, PathBuf)> = match intent {
            Intent::Remove(_) | Intent::SetDate(_) => return Consent::Given,
            Intent::SetMode(path) => vec![(path.clone(), path.is_dir(), path.clone())],
            Intent::Create(path) => vec![(path.clone(), *arrival == Arrival::Nothing, path.clone())],
            Intent::Write(path) => vec![(path.clone(), false, path.clone())],
            Intent::Rename(from, to) | Intent::Link(from, to) => moved(from, to),
            Intent::Exchange(one, other) => [moved(one, other), moved(other, one)].concat(),
        };
        let mut drafts = Vec::new();
        for (real, is_directory, source) in arrivals {
            let protection = self.rules.protection(&real, is_directory);
            if protection.hidden == Some(Hidden::Blocked) || protection.read_only == Some(ReadOnly::Blocked) {
                self.has_met_block = true;
                return Consent::Refused;
            }
            let path = real.strip_prefix(self.context.folder_journal.folder()).unwrap_or(&real).to_owned();
            // It would give a repository that a card has opened other hooks and another config.
            if path.is_absolute() && path.ends_with(".git/commondir") {
                return Consent::Refused;
            }
            if is_directory || !guards(protection) || self.named.contains(&path) {
                continue;
            }
            self.unfinished.remove(&path);
            drafts.push(match arrival {
                Arrival::Unwritten { .. } if self.has_asked_enough() => continue,
                Arrival::Unwritten { .. } => {
                    self.unfinished.insert(path);
                    return Consent::AfterDraft;
                }
                Arrival::File { bytes, mode } => {
                    Draft { path, kind: Kind::File, mode: *mode, bytes: bytes.clone() }
                }
                Arrival::Link(target) => Draft { path, kind: Kind::Link, mode: 0o777, bytes: target.clone() },
                Arrival::LostAttribute | Arrival::Proposed(_) => continue,
                // Cutting a file short brings nothing new.
                Arrival::Nothing if matches!(intent, Intent::Write(_)) => continue,
                Arrival::Nothing => match self.read(&source, path) {
                    Some(draft) => draft,
                    None => continue,
                },
            });
        }
        self.decide(drafts, ask)
    }

    fn has_asked_enough(&self) -> bool {
        self.cards >= MOST_CARDS && self.denial.is_none()
    }

    fn decide(&mut self, mut drafts: Vec<Draft>, ask: &Ask<'_>) -> Consent {
        let keys = |draft: &Draft| {
            let name = PathBuf::from(draft.path.file_name().unwrap_or_default());
            [draft.path.with_file_name("."), name].map(|place| (place, draft.hash()))
        };
        let is_new = |draft: &&Draft| !keys(draft).iter().any(|key| self.allowed.contains(key));
        drafts.retain(|draft| !draft.is_inert());
        let new = Vec::from_iter(drafts.iter().filter(is_new).cloned());
        if !new.is_empty() {
            if self.has_asked_enough() {
                return Consent::Given;
            }
            if self.denial.is_none() {
                self.cards += 1;
                self.denial = ask(self.proposal(&new)).err();
            }
            if self.denial.is_some() {
                self.put_aside(&new);
                return Consent::Refused;
            }
        }
        self.allowed.extend(drafts.iter().flat_map(keys));
        drafts.iter().for_each(|draft| self.journal().approve(draft));
        Consent::Given
    }

    fn proposal(&self, drafts: &[Draft]) -> Proposal<()> {
        let folder = self.context.folder_journal.folder();
        let text = |draft: &Draft| {
            let arrow = if draft.kind == Kind::Link { "→ " } else { "" };
            let bytes = Some(&draft.bytes).filter(|bytes| bytes.len() as u64 <= LARGEST_SHOWN)?;
            Some(format!("{arrow}{}", folder::text::decode(bytes)?))
        };
        let mut preview = vec![Preview::Fact { text: t!("undo-guard-explained") }];
        for draft in drafts {
            let earlier = self
                .read(&folder.join(&draft.path), draft.path.clone())
                .filter(|now| now.bytes != draft.bytes);
            let earlier = earlier.as_ref().and_then(text).unwrap_or_default();
            preview.push(match text(draft) {
                Some(new) => Preview::Diff(FileDiff::between(&shown(&draft.path), &earlier, &new)),
                None => Preview::Fact { text: t!("undo-guard-no-diff", path = shown(&draft.path)) },
            });
        }
        preview
            .extend((self.cards == MOST_CARDS).then(|| Preview::Fact { text: t!("undo-guard-last-card") }));
        let effects =
            drafts.iter().map(|draft| Effect::Keep(Target::file(folder.join(&draft.path)))).collect();
        let first = drafts.first().map(|draft| shown(&draft.path)).unwrap_or_default();
        Proposal::new(t!("undo-guard-title", count = drafts.len(), path = first), effects, preview, ())
    }

    /// What is at `real`, as a draft for `path`. What a command cannot read is never shown or set aside for it.
    fn read(&self, real: &Path, path: PathBuf) -> Option<Draft> {
        let Stamp { kind, mode, size, .. } = self.journal().stamp(real)?;
        let bytes = match kind {
            Kind::Link => fs::read_link(real).ok()?.into_os_string().into_encoded_bytes(),
            Kind::File if size <= 16 * LARGEST_SHOWN && self.rules.hidden(real, false).is_none() => {
                fs::read(real).ok()?
            }
            _ => return None,
        };
        Some(Draft { path, kind, mode, bytes })
    }

    fn put_aside(&mut self, drafts: &[Draft]) {
        self.denied.extend(drafts.iter().map(|draft| draft.path.clone()));
        let journal = self.journal().clone();
        let turn = journal.set_drafts_aside(self.context.gate.chat(), self.set_aside, drafts, &self.rules);
        let is_first = self.set_aside.is_none();
        let turn = turn.inspect(|turn| self.set_aside = Some(turn.id));
        match turn.and_then(|turn| whole(&journal, &turn)) {
            Ok(set) => keep::tell_of_set_aside(&self.context, set, is_first),
            Err(error) => keep::warn(&self.context, crate::problem(&error, &journal).message),
        }
    }

    /// What the model should know.
    pub fn notes(&self) -> Vec<String> {
        let names = |paths: &BTreeSet<PathBuf>| {
            Vec::from_iter(paths.iter().take(20).map(|path| format!("{:?}", shown(path)))).join(", ")
        };
        let mut notes = Vec::new();
        if self.has_met_block {
            notes.push("The user has blocked a path that this tried to make or change.".to_owned());
        }
        if let Some(denial) = &self.denial {
            notes.push(keep::not_kept(&names(&self.denied), denial));
        }
        if !self.unfinished.is_empty() {
            notes.push(format!(
                "Not written, as it is still open or over 32 MiB: {}.",
                names(&self.unfinished)
            ));
        }
        notes
    }
}

/// The entries at and below `from`, as they arrive at `to`.
fn moved(from: &Path, to: &Path) -> Vec<(PathBuf, bool, PathBuf)> {
    let mut all =
        vec![(to.to_owned(), from.symlink_metadata().is_ok_and(|found| found.is_dir()), from.to_owned())];
    let mut next = 0;
    while let Some((to, is_directory, from)) = all.get(next).cloned() {
        next += 1;
        for entry in is_directory.then(|| fs::read_dir(from)).into_iter().flatten().flatten().flatten() {
            all.push((
                to.join(entry.file_name()),
                entry.file_type().is_ok_and(|kind| kind.is_dir()),
                entry.path(),
            ));
        }
    }
    all
}
