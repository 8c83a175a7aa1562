//! `list`.

use std::io;
use std::path::PathBuf;

use catalogue::t;
use folder::{Entry, Kind};
use gate::{BadCall, Output, Proposal};
use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::broad::{Broad, Results};
use super::planner::{Planner, on_disk};
use super::{FileCall, content};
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
}

/// A path, and what follows it on its line.
type Listed = (PathBuf, &'static str);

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
            }),
            &[],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let broad = Broad::new(planner, self.path.as_deref(), self.glob.as_deref())?;
        let results = Results::new(self.offset, PAGE)?;
        let path = planner.show(broad.root.path());
        let (title, usual_depth) = match self.glob.filter(|glob| !glob.is_empty()) {
            Some(glob) => (t!("file-find", glob = glob, path = path), usize::MAX),
            None if path == "." => (t!("file-list-folder"), 1),
            None => (t!("file-list", path = path), 1),
        };
        let (depth, effects) = (self.depth.unwrap_or(usual_depth), planner.reading(&broad.root, false));
        let work = on_disk(move |running| {
            let failed = |error| Output::failed(broad.planner.cannot("list", &broad.root, error));
            list(&broad, depth, results, &running.stop).unwrap_or_else(failed)
        });
        Ok(Proposal::new(title, effects, Vec::new(), work))
    }
}

fn list(
    broad: &Broad,
    depth: usize,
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
        results.total.add(1);
        results.add((entry.path.to_owned(), remark));
    };
    broad.walk(depth, stop, || visit)?;
    let count = results.total.get();
    let page = results.page("entries", |(path, remark)| {
        let file = broad.planner.folder.at(&path);
        let sensitive = file.is_ok_and(|file| file.size() <= LARGEST_CHECKED && content::holds_secret(&file));
        broad.sensitive.add(usize::from(sensitive));
        (!sensitive).then(|| broad.planner.show(&path) + remark)
    });
    let ignored = if depth > 1 {
        broad.ignored.note("Git-ignored entries, entered only when given as path")
    } else {
        String::new()
    };
    Ok(Output::done(page + &broad.left_out() + &ignored).noted(t!("file-entries", count = count)))
}
