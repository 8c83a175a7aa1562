//! `search`.

mod documents;

use std::io;
use std::path::Path;

use catalogue::t;
use folder::text::{Blocks, Charset, Decoding};
use folder::{Entry, Kind, Pattern};
use gate::{BadCall, Output, Proposal};
use serde::Deserialize;
use serde_json::json;
use texts::{Cache, Gap};

use self::documents::Documents;
use super::broad::{Broad, Names, Results};
use super::content::Scan;
use super::matches::{Form, InFile, Match, Printer};
use super::member::Inside;
use super::planner::{Planner, answer, on_disk};
use super::{FileCall, content, encoding};
use crate::tool::Running;
use crate::{Spec, Work};

const PAGE: usize = 200;
const MOST_CONTEXT: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Search {
    pattern: String,
    path: Option<String>,
    glob: Option<String>,
    offset: Option<usize>,
    context: Option<usize>,
    files_only: Option<bool>,
    encoding: Option<String>,
}

impl FileCall for Search {
    const TOOL: &'static str = "search";

    fn spec() -> Spec {
        Spec::new(
            Self::TOOL,
            "Find lines by regex (ripgrep syntax; (?i) ignores case) in a directory or file, also in documents and mails.",
            json!({
                "pattern": { "type": "string" },
                "path": { "type": "string" },
                "glob": { "type": "string" },
                "context": { "type": "integer" },
                "files_only": { "type": "boolean" },
                "offset": { "type": "integer" },
                "encoding": { "type": "string" },
            }),
            &["pattern"],
        )
    }

    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall> {
        let form = match self.context.unwrap_or(0) {
            _ if self.files_only == Some(true) => Form::FilesOnly,
            context @ ..=MOST_CONTEXT => Form::Lines(context),
            _ => return Err(BadCall(format!("context is at most {MOST_CONTEXT} lines."))),
        };
        let broad = Broad::new(planner, self.path.as_deref(), self.glob.as_deref())?;
        let root = broad.root.clone();
        // A directory is searched only once that is permitted, but one file already for its plan.
        let cache = if root.kind() == Kind::Dir { Cache::new } else { Cache::holding_back };
        let job = Job {
            form,
            charset: encoding::charset(self.encoding.as_deref())?,
            pattern: Pattern::new(&self.pattern).map_err(|why| BadCall(format!("Bad pattern: {why}")))?,
            broad,
            results: Results::new(self.offset, PAGE)?,
            documents: Documents::new(cache(&planner.rules.places().profile)),
            binary: Names::default(),
            guessed: Names::default(),
        };
        let title = match planner.show(root.path()).as_str() {
            "." => t!("file-search-folder", pattern = self.pattern),
            path => t!("file-search", pattern = self.pattern, path = path),
        };
        let inside = Inside::of(&root, planner);
        let reading = |holds_secret: bool| match &inside {
            Some(inside) => inside.reading(&root, &inside.steps(), holds_secret, planner),
            None => planner.reading(&root, holds_secret),
        };
        if let Some(refusal) = planner.refusal(&title, reading(false)) {
            return Ok(refusal);
        }
        if root.kind() == Kind::Dir {
            let work = on_disk(|running| {
                let searched = job.in_directory(running);
                job.output(searched)
            });
            return Ok(Proposal::new(title, planner.reading(&root, false), Vec::new(), work));
        }
        // Searching one file is reading it: a sensitive one is asked about, not left out.
        let file = inside.as_ref().map_or(&root, |inside| &inside.container).clone();
        let is_document =
            |head: Vec<u8>| ::documents::is_picture(&head) || ::documents::is_document(file.path(), &head);
        if file.head().is_ok_and(is_document) {
            let parts = job.parts_at_hand(&file);
            let holds_secret = parts.iter().any(|part| part.gap == Some(Gap::Sensitive));
            let work = on_disk(move |running| {
                let searched = job.in_document(&file, parts, holds_secret, running);
                job.output(searched)
            });
            return Ok(Proposal::new(title, reading(holds_secret), Vec::new(), work));
        }
        let holds_secret = match job.read_file(|_, _| {}) {
            Ok(scan) => scan.holds_secret,
            Err(error) => {
                return Ok(Proposal::new(title, reading(false), Vec::new(), answer(job.output(Err(error)))));
            }
        };
        let work = on_disk(move |_| {
            let searched = job.in_file(holds_secret);
            job.output(searched)
        });
        Ok(Proposal::new(title, planner.reading(&root, holds_secret), Vec::new(), work))
    }
}

struct Job {
    pattern: Pattern,
    broad: Broad,
    results: Results<Match>,
    form: Form,
    charset: Charset,
    documents: Documents,
    binary: Names,
    guessed: Names,
}

impl Job {
    /// Hands the text of the one plain file to `take`.
    fn read_file(&self, take: impl FnMut(&str, bool)) -> io::Result<Scan> {
        let file = &self.broad.root;
        let disguised = content::disguises_secret(file, self.charset, &self.broad.planner.gate)?;
        let scan = content::read(file, self.charset, take)?;
        Ok(Scan { holds_secret: disguised || scan.holds_secret, ..scan })
    }

    /// Searches the one plain file. It is scanned again, as it may have changed since it was planned.
    fn in_file(&self, may_hold_secret: bool) -> io::Result<()> {
        let path = self.broad.root.path();
        let mut found = self.matches_in(path, &self.pattern);
        let scan = self.read_file(|block, more| found.take(block, more))?;
        if scan.holds_secret && !may_hold_secret {
            return Err(io::Error::other("it changed just now; call again"));
        }
        found.keep();
        self.note_guess(path, scan.decoding);
        Ok(())
    }

    fn in_directory(&self, running: &Running) -> io::Result<()> {
        let stop = &running.stop;
        let one_file_only = || io::Error::other("that encoding needs one file as path");
        let charset = self.charset.instead_of_guess().ok_or_else(one_file_only)?;
        self.broad.walk(usize::MAX, stop, || {
            let (pattern, mut blocks) = (self.pattern.clone(), Blocks::new(charset));
            move |entry: &Entry| {
                if entry.kind != Kind::File || entry.ignored || self.take_document(entry, &pattern) {
                    return;
                }
                let mut found = self.matches_in(entry.path, &pattern);
                let take = |block: &str, more| {
                    found.take(block, more);
                    !stop.is_cancelled()
                };
                // Files without a match are scanned too. Otherwise the number of sensitive files would
                // tell whether a pattern matches in one, and so give away a key letter by letter.
                match entry.open().and_then(|file| content::scan(&mut blocks, file, take)) {
                    Ok(Some(Scan { holds_secret: true, .. })) => self.broad.sensitive.add(1),
                    Ok(Some(scan)) => {
                        found.keep();
                        self.note_guess(entry.path, scan.decoding);
                    }
                    Ok(None) => self.note_gap(entry.path, &Gap::Binary),
                    Err(_) => self.broad.unreadable.add(1),
                }
            }
        })?;
        self.in_waiting_documents(running);
        if stop.is_cancelled() { Err(io::Error::other("the user stopped it")) } else { Ok(()) }
    }

    fn matches_in<'a>(&'a self, path: &'a Path, pattern: &'a Pattern) -> InFile<'a> {
        InFile::new(&self.results, &self.broad.planner.gate, pattern, self.form, path)
    }

    /// Also for a file without a match, which may be the very result of a wrong guess.
    fn note_guess(&self, path: &Path, decoding: Option<Decoding>) {
        if let Some(decoding) = decoding.filter(|decoding| decoding.guessed || decoding.lossy) {
            self.guessed.add(&self.broad.planner, path, &format!(" ({})", decoding.name()));
        }
    }

    fn output(self, searched: io::Result<()>) -> Output {
        let (broad, count) = (&self.broad, self.results.total.get());
        if let Err(error) = searched {
            return broad.planner.failed("search", &broad.root, error);
        }
        let mut printer = Printer::new(self.form);
        let lines = |found: Match| {
            let name = broad.planner.show(&found.path);
            Some(printer.print(found, name))
        };
        let mut text = self.results.page("matches", lines);
        if broad.root.kind() == Kind::Dir && broad.glob_chose_nothing() {
            text += "[No file fits the glob. For all in a directory, end it with /**]\n";
        }
        text += &broad.left_out();
        text += &self.documents.left_out();
        text += &self.binary.note("Taken for binary, searched only when given as path with encoding");
        text += &self.guessed.note("The encoding is a guess; if it is wrong, pass encoding");
        text += &broad.ignored.note("Git-ignored entries, searched only when given as path");
        Output::done(text).noted(self.documents.note(count))
    }
}
