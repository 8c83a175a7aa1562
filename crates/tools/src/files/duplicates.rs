//! `list` with `duplicates`: the files whose bytes are equal.
//!
//! Reading is what costs, so files are told apart by their size first, then by their first bytes, and only then by
//! a hash of all of them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::hash::Hash;
use std::io::{self, Read};
use std::path::PathBuf;

use catalogue::t;
use folder::{Entry, Kind, Target};
use gate::{BadCall, Output, Proposal};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::broad::{Broad, Results};
use super::list::{details, is_left_out};
use super::planner::on_disk;
use crate::Work;

const PAGE: usize = 500;

/// A file of a group: the size and the first path of that group, and its own line.
type Listed = (Reverse<u64>, PathBuf, usize, String);

pub(super) fn propose(
    broad: Broad,
    depth: Option<usize>,
    offset: Option<usize>,
) -> Result<Proposal<Work>, BadCall> {
    let results = Results::new(offset, PAGE)?;
    let path = broad.planner.show(broad.root.path());
    let title = if path == "." { t!("file-duplicates-folder") } else { t!("file-duplicates", path = path) };
    let effects = broad.planner.reading(&broad.root, false);
    let work = on_disk(move |running| {
        let failed = |error| broad.planner.failed("list", &broad.root, error);
        list(&broad, depth.unwrap_or(usize::MAX), results, &running.stop).unwrap_or_else(failed)
    });
    Ok(Proposal::new(title, effects, Vec::new(), work))
}

fn list(
    broad: &Broad,
    depth: usize,
    results: Results<Listed>,
    stop: &CancellationToken,
) -> io::Result<Output> {
    let by_size = Mutex::new(HashMap::<u64, Vec<PathBuf>>::new());
    let visit = |entry: &Entry| {
        if entry.kind == Kind::File
            && !entry.ignored
            && let Some((size @ 1.., _)) = entry.size_and_time()
        {
            by_size.lock().entry(size).or_default().push(entry.path.to_owned());
        }
    };
    broad.walk(depth, stop, || visit)?;

    let (mut groups, mut spare) = (0, 0);
    for (size, mut paths) in by_size.into_inner().into_iter().filter(|(_, paths)| paths.len() > 1) {
        paths.sort();
        let files = paths.iter().filter_map(|path| broad.planner.folder.at(path).ok()).collect();
        let alike = equal_by(broad, files, Target::head);
        for mut files in alike.into_iter().flat_map(|files| equal_by(broad, files, |file| hash(file, stop))) {
            files.retain(|file| !is_left_out(broad, file));
            // Models keep the first of a group, and a copy's name is longer than its original's: "a (copy).pdf".
            files.sort_by_key(|file| (file.path().file_name().map(OsStr::len), file.modified()));
            let [first, _, ..] = &files[..] else { continue };
            (groups, spare) = (groups + 1, spare + files.len() - 1);
            results.total.add(files.len());
            for (position, file) in files.iter().enumerate() {
                let sign = if position == 0 { "" } else { "  = " };
                let line = format!("{sign}{}{}", broad.planner.show(file.path()), details(file));
                results.add((Reverse(size), first.path().to_owned(), position, line));
            }
        }
        if stop.is_cancelled() {
            return Err(io::Error::other("the user stopped it"));
        }
    }
    let page = results.page("files with equal content", |(.., line)| Some(line));
    let total =
        format!("[Groups: {groups}. Files beyond the first of each: {spare}. Empty files do not count.]\n");
    let ignored = broad.ignored.note("Git-ignored entries, entered only when given as path");
    let text = page + &total + &broad.left_out() + &ignored;
    Ok(Output::done(text).noted(t!("file-duplicates-found", count = spare)))
}

/// The groups of two or more files that have the same key, each in the order given.
fn equal_by<K: Eq + Hash>(
    broad: &Broad,
    files: Vec<Target>,
    key: impl Fn(&Target) -> io::Result<K>,
) -> Vec<Vec<Target>> {
    let mut groups: HashMap<K, Vec<Target>> = HashMap::new();
    for file in files {
        match key(&file) {
            Ok(key) => groups.entry(key).or_default().push(file),
            Err(_) => broad.unreadable.add(1),
        }
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}

fn hash(file: &Target, stop: &CancellationToken) -> io::Result<blake3::Hash> {
    const BETWEEN_STOPS: u64 = 16 << 20;
    let (mut file, mut hasher) = (file.open()?, blake3::Hasher::new());
    while !stop.is_cancelled() && io::copy(&mut file.by_ref().take(BETWEEN_STOPS), &mut hasher)? > 0 {}
    Ok(hasher.finalize())
}
