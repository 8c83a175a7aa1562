//! `search`.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use catalogue::t;
use folder::text::Blocks;
use folder::{Entry, Kind, Pattern};
use gate::{BadCall, Output, Proposal};
use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::broad::{Broad, Count, Results};
use super::planner::{Planner, answer, on_disk};
use super::{FileCall, content};
use crate::{Spec, Work};

const PAGE: usize = 200;
/// Of a longer line, only this many bytes around the match are shown.
const LONGEST_LINE: usize = 400;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Search {
    pattern: String,
    path: Option<String>,
    glob: Option<String>,
    offset: Option<usize>,
}

/// A file, the number of a line in it, and that line.
type Match = (Arc<Path>, usize, String);

impl FileCall for Search {
    const TOOL: &'static str = "search";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Find lines by regex (ripgrep syntax; (?i) ignores case) in a directory, file or document.",
            json!({
                "pattern": { "type": "string" },
                "path": { "type": "string" },
                "glob": { "type": "string" },
                "offset": { "type": "integer" },
            }),
            &["pattern"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let job = Job {
            pattern: Pattern::new(&self.pattern).map_err(|why| BadCall(format!("Bad pattern: {why}")))?,
            broad: Broad::new(planner, self.path.as_deref(), self.glob.as_deref())?,
            results: Results::new(self.offset, PAGE)?,
            documents: Count::default(),
        };
        let root = job.broad.root.clone();
        let title = t!("file-search", pattern = self.pattern, path = planner.show(root.path()));
        if let Some(refusal) = planner.refusal(&title, planner.reading(&root, false)) {
            return Ok(refusal);
        }
        if root.kind() == Kind::Dir {
            let work = on_disk(|stop| {
                let searched = job.in_directory(stop);
                job.output(searched)
            });
            return Ok(Proposal::new(title, planner.reading(&root, false), Vec::new(), work));
        }
        // Searching one file is reading it: a sensitive one is asked about, not left out.
        let searched = job.in_file();
        let effects = planner.reading(&root, matches!(searched, Ok(true)));
        Ok(Proposal::new(title, effects, Vec::new(), answer(job.output(searched.map(drop)))))
    }
}

struct Job {
    pattern: Pattern,
    broad: Broad,
    results: Results<Match>,
    documents: Count,
}

impl Job {
    /// Searches the one file or document, and says whether it holds sensitive content.
    fn in_file(&self) -> io::Result<bool> {
        let file = &self.broad.root;
        let mut found = InFile::new(self, &self.pattern, file.path());
        let scan = content::read(file, &file.head()?, usize::MAX, |block, more| found.take(block, more))?;
        found.keep();
        Ok(scan.holds_secret)
    }

    fn in_directory(&self, stop: &CancellationToken) -> io::Result<()> {
        self.broad.walk(usize::MAX, stop, || {
            let (pattern, mut blocks) = (self.pattern.clone(), Blocks::default());
            move |entry: &Entry| {
                if entry.kind != Kind::File || entry.ignored {
                    return;
                }
                if documents::has_document_name(entry.path) && is_document(entry) {
                    return self.documents.add(1);
                }
                let mut found = InFile::new(self, &pattern, entry.path);
                let take = |block: &str, more| {
                    found.take(block, more);
                    !stop.is_cancelled()
                };
                // Files without a match are scanned too. Otherwise the number of sensitive files would
                // tell whether a pattern matches in one, and so give away a key letter by letter.
                match entry.open().and_then(|file| content::scan(&mut blocks, file, take)) {
                    Ok(Some(false)) => found.keep(),
                    Ok(Some(true)) => self.broad.sensitive.add(1),
                    Ok(None) => {}
                    Err(_) => self.broad.unreadable.add(1),
                }
            }
        })
    }

    fn output(self, searched: io::Result<()>) -> Output {
        let (broad, count) = (&self.broad, self.results.total.get());
        if let Err(error) = searched {
            return Output::failed(broad.planner.cannot("search", &broad.root, error));
        }
        let line =
            |(path, number, line): Match| Some(format!("{}:{number}:{line}", broad.planner.show(&path)));
        let mut text = self.results.page("matches", line) + &broad.left_out();
        text += &self.documents.note("Documents, searched only when given as path");
        if count == 0 {
            text += &broad.ignored.note("Git-ignored entries, searched only when given as path");
        }
        Output::done(text).noted(t!("file-matches", count = count))
    }
}

fn is_document(entry: &Entry) -> bool {
    let mut head = Vec::new();
    let read = entry.open().and_then(|file| file.take(1024).read_to_end(&mut head));
    read.is_ok() && documents::is_document(entry.path, &head)
}

/// The matches in one file. They count only once all of it is known to be ordinary.
struct InFile<'a> {
    job: &'a Job,
    pattern: &'a Pattern,
    path: &'a Path,
    lines_before: usize,
    count: usize,
    matches: Vec<Match>,
    /// Whether further matches could still be on the page.
    wanted: bool,
}

impl<'a> InFile<'a> {
    fn new(job: &'a Job, pattern: &'a Pattern, path: &'a Path) -> Self {
        Self { job, pattern, path, lines_before: 0, count: 0, matches: Vec::new(), wanted: true }
    }

    fn take(&mut self, block: &str, more: bool) {
        for found in self.pattern.lines(block) {
            self.count += 1;
            if self.wanted {
                let path = self.matches.first().map_or_else(|| self.path.into(), |first| first.0.clone());
                let found = (path, self.lines_before + found.lines_before + 1, self.excerpt(found.line));
                self.wanted = self.count < self.job.results.needed && !self.job.results.ends_before(&found);
                self.matches.push(found);
            }
        }
        if more {
            self.lines_before += memchr::memchr_iter(b'\n', block.as_bytes()).count();
        }
    }

    fn excerpt(&self, line: &str) -> String {
        if line.len() <= LONGEST_LINE {
            return line.into();
        }
        // The gate would not know half of a provider key.
        let line = self.job.broad.planner.gate.without_keys(line);
        let at = self.pattern.start_in(&line).unwrap_or(0);
        let from = line.floor_char_boundary(at.saturating_sub(LONGEST_LINE / 4));
        let to = line.floor_char_boundary(from + LONGEST_LINE);
        format!("{} [columns {}-{to} of {}]", &line[from..to], from + 1, line.len())
    }

    fn keep(self) {
        self.job.results.total.add(self.count);
        self.matches.into_iter().for_each(|found| self.job.results.add(found));
    }
}
