//! What `list` and `search` share: a walk that leaves guarded files out, and a page of its results.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use folder::{Entry, Glob, Kind, Target};
use gate::BadCall;
use parking_lot::Mutex;
use policy::Hidden;
use tokio_util::sync::CancellationToken;

use super::page::MOST_BYTES;
use super::planner::Planner;

/// Everything before an offset is kept in memory while the walk lasts.
const LARGEST_OFFSET: usize = 100_000;

/// A walk through a directory.
pub(super) struct Broad {
    pub planner: Planner,
    pub root: Target,
    glob: Option<Glob>,
    pub sensitive: Count,
    pub ignored: Count,
    pub unreadable: Count,
    links: Names,
    /// How many files the glob has chosen.
    chosen: Count,
}

impl Broad {
    pub fn new(planner: &Planner, path: Option<&str>, glob: Option<&str>) -> Result<Self, BadCall> {
        let glob = glob.filter(|glob| !glob.is_empty()).map(Glob::new).transpose();
        Ok(Self {
            planner: planner.clone(),
            glob: glob.map_err(|why| BadCall(format!("Bad glob: {why}.")))?,
            root: planner.resolve(path.unwrap_or_default())?,
            sensitive: Count::default(),
            ignored: Count::default(),
            unreadable: Count::default(),
            links: Names::default(),
            chosen: Count::default(),
        })
    }

    /// Visits what is not hidden and what the glob chooses, down to `depth`. An ignored entry is
    /// visited, but not entered.
    pub fn walk<V: FnMut(&Entry)>(
        &self,
        depth: usize,
        stop: &CancellationToken,
        visitor: impl Fn() -> V + Sync,
    ) -> std::io::Result<()> {
        let bases = [self.root.path(), self.planner.folder.path()];
        let unreadable = self.root.walk(|| {
            let mut visit = visitor();
            move |entry: &Entry| {
                match self.planner.hidden(entry.path, entry.kind) {
                    _ if stop.is_cancelled() => return false,
                    Some(Hidden::Profile | Hidden::Blocked) => return false,
                    // Whatever the glob, or it could be used to spell out their names.
                    Some(Hidden::Sensitive) => self.sensitive.add(usize::from(entry.kind != Kind::Dir)),
                    None => {
                        let is_chosen = self.glob.as_ref().is_none_or(|glob| glob.chooses(entry.path, bases));
                        if entry.depth < depth {
                            self.note_passed_over(entry, is_chosen);
                        }
                        if is_chosen {
                            self.chosen.add(usize::from(self.glob.is_some() && entry.kind != Kind::Dir));
                            visit(entry);
                        }
                    }
                }
                !entry.ignored && entry.depth < depth
            }
        })?;
        self.unreadable.add(unreadable);
        if stop.is_cancelled() { Err(std::io::Error::other("the user stopped it")) } else { Ok(()) }
    }

    fn note_passed_over(&self, entry: &Entry, is_chosen: bool) {
        if entry.ignored {
            let counts = (is_chosen || entry.kind == Kind::Dir) && !entry.path.ends_with(".git");
            self.ignored.add(usize::from(counts));
        } else if entry.kind == Kind::Link {
            // Whatever it leads to: looking would tell the model about a place that no rule has been asked about.
            self.links.add(&self.planner, entry.path, "");
        }
    }

    pub fn has_glob(&self) -> bool {
        self.glob.is_some()
    }

    /// Whether there is a glob, and no file fits it.
    pub fn glob_chose_nothing(&self) -> bool {
        self.glob.is_some() && self.chosen.get() == 0
    }

    /// Notes on what the walk left out.
    pub fn left_out(&self) -> String {
        self.sensitive.note("Sensitive files left out")
            + &self.unreadable.note("Could not be opened")
            + &self.links.note("Links, followed only when given as path")
    }
}

/// Paths that a note is about. It names the first few.
#[derive(Default)]
pub(super) struct Names {
    first: Mutex<BTreeSet<String>>,
    total: Count,
}

impl Names {
    const SHOWN: usize = 8;

    pub fn add(&self, planner: &Planner, path: &Path, remark: &str) {
        self.total.add(1);
        let name = planner.show(path) + remark;
        let mut first = self.first.lock();
        first.insert(name);
        if first.len() > Self::SHOWN {
            first.pop_last();
        }
    }

    pub fn count(&self) -> usize {
        self.total.get()
    }

    /// The first names, up to `most`.
    pub fn first(&self, most: usize) -> Vec<String> {
        self.first.lock().iter().take(most).cloned().collect()
    }

    /// A line with the names, unless there are none.
    pub fn note(&self, what: &str) -> String {
        let names = self.first(Self::SHOWN);
        match self.total.get() - names.len() {
            _ if names.is_empty() => String::new(),
            0 => format!("[{what}: {}]\n", names.join(", ")),
            more => format!("[{what}: {} and {more} more]\n", names.join(", ")),
        }
    }
}

/// A number that threads add to.
#[derive(Default)]
pub(super) struct Count(AtomicUsize);

impl Count {
    pub fn add(&self, more: usize) {
        if more > 0 {
            self.0.fetch_add(more, Relaxed);
        }
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// A line with the number, unless it is 0.
    pub fn note(&self, what: &str) -> String {
        if self.get() == 0 { String::new() } else { format!("[{what}: {}]\n", self.get()) }
    }
}

/// Takes results in any order, and keeps just those that sort up to the end of one page.
pub(super) struct Results<T> {
    skipped: usize,
    /// How many results there are up to the end of the page.
    pub needed: usize,
    pub total: Count,
    first: Mutex<BTreeSet<T>>,
}

impl<T: Ord> Results<T> {
    /// A page of `length` results that starts with number `offset`, from 1.
    pub fn new(offset: Option<usize>, length: usize) -> Result<Self, BadCall> {
        let skipped = offset.unwrap_or(1).saturating_sub(1);
        if skipped >= LARGEST_OFFSET {
            return Err(BadCall(format!("offset is at most {LARGEST_OFFSET}. Narrow the path or the glob.")));
        }
        Ok(Self { skipped, needed: skipped + length, total: Count::default(), first: Mutex::default() })
    }

    /// Whether the page is full of results that come before this one.
    pub fn ends_before(&self, result: &T) -> bool {
        let first = self.first.lock();
        first.len() == self.needed && first.last().is_some_and(|last| last < result)
    }

    pub fn add(&self, result: T) {
        let mut first = self.first.lock();
        first.insert(result);
        if first.len() > self.needed {
            first.pop_last();
        }
    }

    /// The page, with a line for each result that has one, and a note if there are more `things`.
    pub fn page(self, things: &str, mut line: impl FnMut(T) -> Option<String>) -> String {
        let (mut text, mut last, total) = (String::new(), self.skipped, self.total.get());
        for result in self.first.into_inner().into_iter().skip(self.skipped) {
            if text.len() > MOST_BYTES {
                break;
            }
            text.extend(line(result).map(|line| line + "\n"));
            last += 1;
        }
        let first = self.skipped + 1;
        text + &match total {
            0 => format!("[No {things}.]\n"),
            _ if total < first => format!("[There are only {total} {things}.]\n"),
            _ if last < total => {
                format!("[{first}-{last} of {total} {things}. For more: offset={}]\n", last + 1)
            }
            _ => String::new(),
        }
    }
}
