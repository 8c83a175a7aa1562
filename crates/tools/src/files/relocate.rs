//! `move_file`, which also copies.

use std::collections::HashSet;
use std::io;
use std::path::{Path, is_separator};

use catalogue::t;
use folder::{Kind, Target, TransferError};
use gate::{BadCall, Output, Proposal};
use policy::{Change, Effect};
use protocol::Preview;
use serde::Deserialize;
use serde_json::json;

use super::batch::{self, Faults};
use super::planner::{Planner, on_disk};
use super::tree::Tree;
use super::{FileCall, content, unpack};
use crate::tool::Running;
use crate::{Spec, Work};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveFile {
    from: Option<String>,
    to: Option<String>,
    moves: Option<Vec<Move>>,
    copy: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Move {
    from: String,
    to: String,
}

impl FileCall for MoveFile {
    const TOOL: &'static str = "move_file";

    fn spec() -> Spec {
        let ends = json!({ "from": { "type": "string" }, "to": { "type": "string" } });
        let item = json!({ "type": "object", "properties": ends, "required": ["from", "to"] });
        Spec::new(
            Self::TOOL,
            "Move, rename or copy files or directories: many in one call, all or none. Never overwrites. Copying from a.zip/ unpacks it.",
            json!({ "moves": { "type": "array", "items": item }, "copy": { "type": "boolean" } }),
            &["moves"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let (mut moves, copies) = (self.moves.unwrap_or_default(), self.copy.unwrap_or_default());
        match (self.from, self.to) {
            (Some(from), Some(to)) => moves.insert(0, Move { from, to }),
            (None, None) if !moves.is_empty() => {}
            _ => return Err(BadCall("Give moves: a list of objects, each with from and to.".into())),
        }
        batch::check_count("moves", moves.len())?;
        if copies {
            let inside = moves.iter().map(|one| unpack::Source::new(&one.from, &one.to, planner));
            let members: Vec<_> = inside.filter_map(Result::transpose).collect::<Result<_, _>>()?;
            if !members.is_empty() {
                return Ok(unpack::propose(&members, members.len() < moves.len(), planner));
            }
        }
        let pairs = moves.iter().map(|one| one.resolve(planner, copies)).collect::<Result<_, _>>()?;
        Ok(Transfer { planner: planner.clone(), pairs, copies }.propose())
    }
}

impl Move {
    fn resolve(&self, planner: &Planner, copies: bool) -> Result<(Target, Target), BadCall> {
        let from = if copies { planner.resolve(&self.from)? } else { planner.resolve_entry(&self.from)? };
        if self.to.ends_with(is_separator) && from.kind() != Kind::Dir {
            let name =
                if copies { Path::new(&self.from) } else { from.path() }.file_name().unwrap_or_default();
            let to = planner.resolve_entry(&format!("{}{}", self.to, name.to_string_lossy()))?;
            return Ok((from, to));
        }
        let to = planner.resolve_entry(&self.to)?;
        // Giving a file the plain form of its name: the look-alike that was found is the file itself.
        let respelt = Path::new(&self.to).file_name().filter(|_| to.path() == from.path());
        let respelt = respelt.and_then(|name| planner.folder.at(to.path().with_file_name(name)).ok());
        Ok((from, respelt.unwrap_or(to)))
    }
}

/// The sources and destinations of one call.
struct Transfer {
    planner: Planner,
    pairs: Vec<(Target, Target)>,
    copies: bool,
}

impl Transfer {
    fn propose(self) -> Proposal<Work> {
        let (planner, title) = (&self.planner, self.title());
        let named = self.pairs.iter().flat_map(|(from, to)| self.ends(from, to, false)).collect();
        if let Some(refusal) = planner.refusal(&title, named) {
            return refusal;
        }
        let (mut effects, mut rows, mut faults) = (Vec::new(), Vec::new(), Faults::default());
        let mut order = Order::of(&self);
        for (from, to) in &self.pairs {
            match order.check(from, to).and_then(|()| self.effects(from, to)) {
                Ok((more, files)) => {
                    effects.extend(more);
                    let mut source = planner.show(from.path());
                    if from.kind() == Kind::Dir {
                        source = t!("file-directory", path = source, count = files);
                    }
                    rows.push(vec![source, planner.show(to.path())]);
                }
                Err(error) => {
                    let reads = [planner.reading(from, false), planner.reading(to, false)].concat();
                    faults.add(planner.cannot(self.verb(), from, error), reads);
                }
            }
        }
        if let Some(failure) = faults.proposal(&title, self.pairs.len()) {
            return failure;
        }
        let table = Preview::Table { columns: vec![t!("file-column-from"), t!("file-column-to")], rows };
        let sum = batch::destinations(planner, self.pairs.iter().map(|(_, to)| to.path()));
        Proposal::new(
            title,
            effects,
            [table].into_iter().chain(sum).collect(),
            on_disk(move |running| self.run(running)),
        )
    }

    fn title(&self) -> String {
        let show = |target: &Target| self.planner.show(target.path());
        match (&self.pairs[..], self.copies) {
            ([(from, to)], false) => t!("file-move", from = show(from), to = show(to)),
            ([(from, to)], true) => t!("file-copy", from = show(from), to = show(to)),
            (many, false) => t!("file-move-many", what = batch::what(many.iter().map(|(from, _)| from))),
            (many, true) => t!("file-copy-many", what = batch::what(many.iter().map(|(from, _)| from))),
        }
    }

    fn verb(&self) -> &'static str {
        if self.copies { "copy" } else { "move" }
    }

    /// The effects on the two paths that were named.
    fn ends(&self, from: &Target, to: &Target, holds_secret: bool) -> Vec<Effect> {
        let arrival = super::by_hand::arrival(&self.planner, to, from.kind() == Kind::Dir);
        // A copy may be less guarded than its original, so making it counts as reading that.
        let departure = if self.copies {
            self.planner.reading(from, holds_secret)
        } else {
            self.planner.changing(from, Change::MoveAway, holds_secret)
        };
        [departure, arrival].concat()
    }

    /// All the effects of one pair, and how many files a directory takes along.
    fn effects(&self, from: &Target, to: &Target) -> io::Result<(Vec<Effect>, usize)> {
        let tree = Tree::of(from)?;
        let departure = |target| {
            if self.copies { Effect::Read(target) } else { Effect::Change(target, Change::MoveAway) }
        };
        let mut effects = self.ends(from, to, content::holds_secret(from));
        effects.extend(tree.guarded(&self.planner, from, departure)?);
        effects.extend(tree.guarded(&self.planner, to, |target| Effect::Change(target, Change::Create))?);
        Ok((effects, tree.files().count()))
    }

    fn run(&self, running: &Running) -> Output {
        let show = |target: &Target| self.planner.show(target.path());
        let verb = if self.copies { "Copied" } else { "Moved" };
        match (self.transfer(running), &self.pairs[..]) {
            (Ok(Ok(())), [(from, to)]) => Output::done(format!("{verb} {} to {}.", show(from), show(to))),
            (Ok(Ok(())), many) => Output::done(format!("{verb} all {}.", many.len())),
            (Ok(Err(TransferError { position, error, stranded })), pairs) => {
                let why = self.planner.cannot(self.verb(), &pairs[position].0, error);
                let stranded = Vec::from_iter(stranded.iter().map(|path| self.planner.show(path))).join(", ");
                Output::failed(if stranded.is_empty() {
                    format!("{why}. Nothing has changed.")
                } else {
                    format!("{why}. All was taken back, except what now lies at: {stranded}.")
                })
            }
            (Err(not_planned), _) => Output::failed(format!("Nothing was done: {not_planned}.")),
        }
    }

    fn transfer(&self, running: &Running) -> io::Result<Result<(), TransferError>> {
        let pairs = self.pairs.iter();
        if self.copies {
            let pairs = pairs.map(|(from, to)| Ok((from.clone(), running.writable(to)?)));
            return Ok(folder::copy_all(&pairs.collect::<io::Result<Vec<_>>>()?));
        }
        let pairs = pairs.map(|(from, to)| Ok((running.writable(from)?, running.writable(to)?)));
        let moved = folder::move_all(&pairs.collect::<io::Result<Vec<_>>>()?);
        Ok(moved.inspect(|()| self.planner.seen.moved(&self.pairs)))
    }
}

/// Finds the pairs whose result would depend on the order in which they are carried out.
struct Order<'a> {
    /// The sources of moves, whose places become free.
    leaving: HashSet<&'a Path>,
    /// Those, and all destinations.
    changing: HashSet<&'a Path>,
    sources_so_far: HashSet<&'a Path>,
    destinations_so_far: HashSet<&'a Path>,
}

impl<'a> Order<'a> {
    fn of(transfer: &'a Transfer) -> Self {
        let moves = transfer.pairs.iter().filter(|_| !transfer.copies);
        let leaving: HashSet<_> = moves.map(|(from, _)| from.path()).collect();
        let changing =
            leaving.iter().copied().chain(transfer.pairs.iter().map(|(_, to)| to.path())).collect();
        Self { leaving, changing, sources_so_far: HashSet::new(), destinations_so_far: HashSet::new() }
    }

    fn check(&mut self, from: &'a Target, to: &'a Target) -> io::Result<()> {
        let is_move = self.leaving.contains(from.path());
        if self.leaving.contains(to.path()) && to.path() != from.path() {
            from.check_exists()?;
        } else {
            from.check_movable_to(to)?;
        }
        let why = if is_move && !self.sources_so_far.insert(from.path()) {
            "it is named twice"
        } else if !self.destinations_so_far.insert(to.path()) {
            "another entry has the same destination"
        } else if [from, to].iter().any(|end| batch::enclosing(end.path(), &self.changing).is_some()) {
            "it or its destination lies in a directory that this call moves or makes; use a second call"
        } else {
            return if is_move { from.check_removable() } else { Ok(()) };
        };
        Err(io::Error::other(why))
    }
}
