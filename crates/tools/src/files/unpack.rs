//! Copying out of an archive or a mail: one member, a directory of them, or all.

use std::collections::HashSet;
use std::io;
use std::path::is_separator;

use catalogue::t;
use documents::{Error, Wanted};
use folder::{Kind, Target};
use gate::{BadCall, Output, Proposal};
use policy::{Change, Effect, Hidden, secrets};
use protocol::Preview;

use super::batch::{self, Faults};
use super::member::{self, Inside};
use super::password::{self, Locked};
use super::planner::{Planner, failure, on_disk};
use crate::Work;
use crate::tool::Running;

/// The most files and bytes that one call unpacks. They are held in memory until the call may run.
const MOST_FILES: usize = 10_000;
const MOST_BYTES: usize = 1 << 30;

/// One entry of a call, whose source lies in a file.
#[derive(Clone)]
pub(super) struct Source {
    spelt: Target,
    inside: Inside,
    to: Target,
    /// The destination was given as a directory.
    is_into: bool,
}

struct File {
    /// Its path from its container.
    member: String,
    to: Target,
    bytes: Vec<u8>,
}

impl Source {
    /// `None` if `from` is an ordinary path. A file's path with a slash at its end names all that is in it.
    pub fn new(from: &str, to: &str, planner: &Planner) -> Result<Option<Self>, BadCall> {
        let spelt = planner.resolve(from)?;
        let is_whole = spelt.kind() == Kind::File && from.ends_with(is_separator);
        let whole = is_whole.then(|| Inside { container: spelt.clone(), path: String::new() });
        let Some(inside) = whole.or_else(|| Inside::of(&spelt, planner)) else { return Ok(None) };
        Ok(Some(Self { spelt, inside, to: planner.resolve(to)?, is_into: to.ends_with(is_separator) }))
    }

    /// The files to write, the effects of reading them, and how many members are left out.
    fn files(
        &self,
        planner: &Planner,
        left_out: &mut Vec<String>,
        effects: &mut Vec<Effect>,
    ) -> io::Result<Vec<File>> {
        let (inside, opened) = (&self.inside, self.inside.open(planner)?);
        effects.extend(inside.reading(&self.spelt, &opened.members, false, planner));
        if let Some(member) = opened.members.last().filter(|_| opened.rest.is_empty()) {
            let name = member.rsplit('/').next().unwrap_or_default();
            let to =
                if self.is_into { planner.folder.at(self.to.path().join(name))? } else { self.to.clone() };
            return Ok(vec![File { member: member.clone(), to, bytes: opened.bytes }]);
        }
        let directory = if opened.rest.is_empty() { String::new() } else { format!("{}/", opened.rest) };
        let (mut files, mut blocked) = (Vec::new(), 0);
        for found in inside.members(&opened, Wanted::All, planner)? {
            let Some(name) = found.name.strip_prefix(&directory) else { continue };
            let member = opened.path_of(&found.name);
            match (inside.hidden(&member, planner), found.bytes) {
                (None | Some(Hidden::Sensitive), Ok(bytes)) => {
                    files.push(File { member, to: planner.folder.at(self.to.path().join(name))?, bytes });
                }
                (None, Err(Error::Encrypted)) => return Err(inside.failure(&opened, Error::Encrypted)),
                (None, Err(why)) => left_out.push(format!("{member}, as {why}")),
                _ => blocked += 1,
            }
        }
        if blocked > 0 {
            left_out.push(format!("{blocked} that the rules keep from you"));
        }
        if files.is_empty() {
            return Err(left_out
                .pop()
                .map_or_else(member::not_found, |why| io::Error::other(format!("left out is {why}"))));
        }
        Ok(files)
    }

    /// The work of asking for a password. What is to be written cannot be planned before it is known.
    fn unlocking(&self, locked: &Locked, planner: &Planner) -> Work {
        let (source, locked, planner) = (self.clone(), locked.clone(), planner.clone());
        on_disk(move |running| {
            let open =
                || source.files(&planner, &mut Vec::new(), &mut Vec::new()).map(|_| password::call_again());
            locked.ask(&planner, running, open)
        })
    }
}

/// `has_others` says that the call also names ordinary files. That is an error, which tells that the
/// containers exist, and is therefore judged like the rest.
pub(super) fn propose(sources: &[Source], has_others: bool, planner: &Planner) -> Proposal<Work> {
    let title = match sources {
        [only] => {
            t!("unpack-title", from = planner.show(only.spelt.path()), to = planner.show(only.to.path()))
        }
        many => t!("unpack-title-many", count = many.len()),
    };
    let named = sources.iter().flat_map(|source| source.inside.reading(&source.spelt, &[], false, planner));
    let named: Vec<Effect> = named.collect();
    if let Some(refusal) = planner.refusal(&title, named.clone()) {
        return refusal;
    }
    if has_others {
        return failure(title, named, "Copy members and ordinary files in separate calls.".into());
    }
    let (mut effects, mut faults, mut left_out) = (Vec::new(), Faults::default(), Vec::new());
    let (mut files, mut taken, mut size) = (Vec::new(), HashSet::new(), 0);
    for source in sources {
        let mut reads = source.inside.reading(&source.spelt, &[], false, planner);
        let found = source.files(planner, &mut left_out, &mut reads).and_then(|found| {
            size += found.iter().map(|file| file.bytes.len()).sum::<usize>();
            if files.len() + found.len() > MOST_FILES || size > MOST_BYTES {
                return Err(io::Error::other(format!(
                    "one call takes {MOST_FILES} files and 1 GiB; use unzip"
                )));
            }
            Ok(found)
        });
        if let Some(locked) = found.as_ref().err().and_then(Locked::of) {
            return Proposal::new(
                title,
                [named, reads].concat(),
                Vec::new(),
                source.unlocking(locked, planner),
            );
        }
        let found = found.unwrap_or_else(|error| {
            faults.add(planner.cannot("unpack", &source.spelt, error), reads.clone());
            Vec::new()
        });
        for file in found {
            // A copy may be less guarded than its original, so making it counts as reading that.
            let holds_secret = secrets::found_in(&file.bytes);
            let mut own = Vec::new();
            if holds_secret || source.inside.hidden(&file.member, planner).is_some() {
                own.push(source.inside.reading_member(&file.member, holds_secret, planner));
            }
            if file.to.kind() != Kind::Missing || !taken.insert(file.to.path().to_owned()) {
                let why = planner.cannot("create", &file.to, io::Error::other("it exists already"));
                faults.add(why, [reads.clone(), own, planner.reading(&file.to, false)].concat());
                continue;
            }
            effects.extend(own);
            effects.extend(planner.changing(&file.to, Change::Create, false));
            files.push(file);
        }
        effects.extend(reads);
    }
    if let Some(failure) = faults.proposal(&title, sources.len()) {
        return failure;
    }
    let row = |file: &File| vec![planner.show(file.to.path()), batch::size(file.bytes.len() as u64)];
    let columns = vec![t!("unpack-column-file"), t!("unpack-column-size")];
    let (table, planner) =
        (Preview::Table { columns, rows: files.iter().map(row).collect() }, planner.clone());
    Proposal::new(
        title,
        effects,
        vec![table],
        on_disk(move |running| run(&files, &left_out, &planner, running)),
    )
}

/// Writes all files, or takes back those that it has written.
fn run(files: &[File], left_out: &[String], planner: &Planner, running: &Running) -> Output {
    const MOST_NAMED: usize = 20;
    for (done, file) in files.iter().enumerate() {
        let written = if running.stop.is_cancelled() {
            Err(io::Error::other("the user stopped it"))
        } else {
            running.writable(&file.to).and_then(|to| to.write(&file.bytes))
        };
        if let Err(error) = written {
            let remove = |file: &File| running.writable(&planner.folder.at(file.to.path())?)?.remove();
            let stranded = files[..done].iter().filter(|file| remove(file).is_err()).count();
            let why = planner.cannot("create", &file.to, error);
            return Output::failed(format!("{why}. Of the files before it, {stranded} are still there."));
        }
    }
    let visible = files.iter().filter(|file| planner.hidden(file.to.path(), Kind::File).is_none());
    let names: Vec<String> = visible.take(MOST_NAMED).map(|file| planner.show(file.to.path())).collect();
    let more = if names.len() < files.len() { ", …" } else { "" };
    let mut text = format!("Unpacked {} files: {}{more}", files.len(), names.join(", "));
    if left_out.is_empty() {
        return Output::done(text).noted(t!("undo-files", count = files.len()));
    }
    text += &format!("\nLeft out: {}", left_out[..left_out.len().min(MOST_NAMED)].join("; "));
    if left_out.len() > MOST_NAMED {
        text += &format!("; and {} more", left_out.len() - MOST_NAMED);
    }
    Output::done(text).noted(t!("unpack-some-left-out", count = files.len()))
}
