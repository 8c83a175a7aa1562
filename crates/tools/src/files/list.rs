//! `list`.

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use catalogue::t;
use folder::{Entry, Kind, Target};
use gate::{BadCall, Output, Proposal};
use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::broad::{Broad, Results};
use super::planner::{Planner, on_disk};
use super::{FileCall, content, duplicates};
use crate::{Spec, Work};

const PAGE: usize = 500;
/// A listing gives away only a name, which is not worth reading a large file for.
const LARGEST_CHECKED: u64 = 256 << 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    path: Option<String>,
    glob: Option<String>,
    depth: Option<usize>,
    offset: Option<usize>,
    details: Option<bool>,
    sort: Option<Sort>,
    duplicates: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Name,
    Size,
    #[serde(alias = "modified", alias = "time", alias = "mtime")]
    Date,
}

/// What an entry is sorted by before its name, its path, and what follows that on its line.
type Listed = (Reverse<(u64, Option<SystemTime>)>, PathBuf, &'static str);

impl FileCall for List {
    const TOOL: &'static str = "list";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "List a directory (depth 1), or find files by a glob such as *.md (any depth).",
            json!({
                "path": { "type": "string" },
                "glob": { "type": "string" },
                "depth": { "type": "integer" },
                "offset": { "type": "integer" },
                "details": { "type": "boolean", "description": "Sizes and dates" },
                "sort": { "type": "string", "enum": ["size", "date"] },
                "duplicates": { "type": "boolean", "description": "Only files with equal content" },
            }),
            &[],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let broad = Broad::new(planner, self.path.as_deref(), self.glob.as_deref())?;
        let path = planner.show(broad.root.path());
        if self.duplicates.unwrap_or_default() {
            return duplicates::propose(broad, self.depth, self.offset);
        }
        let results = Results::new(self.offset, PAGE)?;
        let sort = self.sort.unwrap_or(Sort::Name);
        let has_details = self.details.unwrap_or(sort != Sort::Name);
        let (title, usual_depth) = match self.glob.filter(|glob| !glob.is_empty()) {
            Some(glob) if path == "." => (t!("file-find-folder", glob = glob), usize::MAX),
            Some(glob) => (t!("file-find", glob = glob, path = path), usize::MAX),
            None if path == "." => (t!("file-list-folder"), 1),
            None => (t!("file-list", path = path), 1),
        };
        let (depth, effects) = (self.depth.unwrap_or(usual_depth), planner.reading(&broad.root, false));
        let work = on_disk(move |running| {
            let failed = |error| broad.planner.failed("list", &broad.root, error);
            list(&broad, depth, sort, has_details, results, &running.stop).unwrap_or_else(failed)
        });
        Ok(Proposal::new(title, effects, Vec::new(), work))
    }
}

fn list(
    broad: &Broad,
    depth: usize,
    sort: Sort,
    has_details: bool,
    results: Results<Listed>,
    stop: &CancellationToken,
) -> io::Result<Output> {
    let visit = |entry: &Entry| {
        let remark = match (entry.kind, entry.ignored) {
            (Kind::Dir, false) => "/",
            (Kind::Dir, true) => "/ (ignored)",
            (_, true) => " (ignored)",
            (Kind::Link, _) => " (link)",
            (Kind::Special, _) => " (pipe, socket or device)",
            _ => "",
        };
        let rank = match (sort, (sort != Sort::Name).then(|| entry.size_and_time()).flatten()) {
            (Sort::Size, Some((size, _))) if entry.kind == Kind::File => (size, None),
            (Sort::Date, Some((_, time))) => (0, Some(time)),
            _ => (0, None),
        };
        results.total.add(1);
        results.add((Reverse(rank), entry.path.to_owned(), remark));
    };
    broad.walk(depth, stop, || visit)?;
    let count = results.total.get();
    let page = results.page("entries", |(_, path, remark)| {
        let file = broad.planner.folder.at(&path).ok();
        if file.as_ref().is_some_and(|file| is_left_out(broad, file)) {
            return None;
        }
        let details = file.filter(|_| has_details).map(|file| details(&file)).unwrap_or_default();
        Some(broad.planner.show(&path) + remark + &details)
    });
    let ignored = if depth > 1 {
        broad.ignored.note("Git-ignored entries, entered only when given as path")
    } else {
        String::new()
    };
    Ok(Output::done(page + &broad.left_out() + &ignored).noted(t!("file-entries", count = count)))
}

/// Whether a file is sensitive by its content, so that a listing only counts it.
pub(super) fn is_left_out(broad: &Broad, file: &Target) -> bool {
    let is_sensitive = file.size() <= LARGEST_CHECKED && content::holds_secret(file);
    broad.sensitive.add(usize::from(is_sensitive));
    is_sensitive
}

/// A file's size and the local time of its last change, each after a tab.
pub(super) fn details(file: &Target) -> String {
    let size = if file.kind() == Kind::File { format!("\t{} bytes", file.size()) } else { String::new() };
    let time = file.modified().and_then(|time| jiff::Timestamp::try_from(time).ok());
    let time = time.map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::system()));
    size + &time.map(|time| time.strftime("\t%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}
