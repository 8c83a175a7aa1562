//! The part of a search that looks inside documents, mails, archives and scans.
//!
//! The walk through a directory takes what the cache has, and puts all other documents aside. They are
//! extracted afterwards on all cores, when their number is known and progress can be shown.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use catalogue::t;
use documents::Tesseract;
use folder::{Entry, Kind, Pattern, Target};
use parking_lot::Mutex;
use policy::Hidden;
use texts::{Cache, Extractor, FEW_PICTURES, Gap, Part, Recognition};

use super::Job;
use crate::files::broad::{Count, Names};
use crate::files::content::is_sensitive;
use crate::files::member;
use crate::tool::Running;

/// After this long a search recognises no further page. What it has is kept, so the next one goes on.
const RECOGNITION_TIME: Duration = Duration::from_secs(120);
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

/// What a search knows of the documents that it meets.
pub(super) struct Documents {
    cache: Cache,
    /// Those that the cache does not have, with their sizes.
    waiting: Mutex<Vec<(u64, PathBuf)>>,
    waiting_pictures: Mutex<Vec<(u64, PathBuf)>>,
    encrypted: Names,
    scans: Names,
    unfinished: Names,
    failed: Names,
    pictures: Names,
    /// All but the pictures once more, for the user.
    not_searched: Names,
}

impl Documents {
    pub fn new(cache: Cache) -> Self {
        Self {
            cache,
            waiting: Mutex::default(),
            waiting_pictures: Mutex::default(),
            encrypted: Names::default(),
            scans: Names::default(),
            unfinished: Names::default(),
            failed: Names::default(),
            pictures: Names::default(),
            not_searched: Names::default(),
        }
    }

    /// Lines for the model on what was not searched.
    pub fn left_out(&self) -> String {
        let pictures = if Tesseract::is_installed() {
            "Pictures, searched only when chosen by path or glob"
        } else {
            "Pictures, not searched without tesseract"
        };
        self.encrypted.note("Encrypted, not searched; read_file asks the user for the password")
            + &self.scans.note("Scanned pages, not searched without tesseract; read_file shows them")
            + &self.unfinished.note("Scans that are not recognised yet; search again to go on")
            + &self.failed.note("Could not be searched")
            + &self.pictures.note(pictures)
    }

    /// The step's note for the user: the number of matches, and what was not searched.
    pub fn note(&self, matches: usize) -> String {
        let mut note = t!("file-matches", count = matches);
        let names = self.not_searched.first(3);
        if !names.is_empty() {
            let more = self.not_searched.count() - names.len();
            note = t!("reading-not-searched", matches = note, names = names.join(", "), more = more);
        }
        match self.pictures.count() {
            0 => note,
            count => t!("reading-pictures-not-searched", matches = note, count = count),
        }
    }
}

impl Job {
    /// Searches `entry` or puts it aside if it is a document or a picture, and says whether it is one.
    pub(super) fn take_document(&self, entry: &Entry, pattern: &Pattern) -> bool {
        let is_picture = documents::has_picture_name(entry.path);
        if !is_picture && !documents::has_document_name(entry.path) {
            return false;
        }
        let (size, version) = entry.state();
        let is_current = |parts: &Vec<Part>| {
            texts::is_current(parts, &|member| self.hides(entry.path, member))
                && !texts::can_be_unlocked(parts, &|member| self.password_of(entry.path, member))
        };
        if let Some(parts) = self.documents.cache.of_version(entry.path, version).filter(is_current) {
            self.in_parts(entry.path, &parts, pattern);
            return true;
        }
        let mut head = Vec::new();
        let _ = entry.open().and_then(|file| file.take(1024).read_to_end(&mut head));
        if documents::is_companion(entry.path, &head) {
            return true;
        }
        let waiting = if documents::is_picture(&head) {
            &self.documents.waiting_pictures
        } else if documents::is_document(entry.path, &head) {
            &self.documents.waiting
        } else {
            return false;
        };
        waiting.lock().push((size, entry.path.to_owned()));
        true
    }

    /// Searches what the walk has put aside.
    pub(super) fn in_waiting_documents(&self, running: &Running) {
        let mut waiting = std::mem::take(&mut *self.documents.waiting.lock());
        let pictures = std::mem::take(&mut *self.documents.waiting_pictures.lock());
        if Tesseract::is_installed() && (self.broad.has_glob() || pictures.len() <= FEW_PICTURES) {
            waiting.extend(pictures);
        } else {
            for (_, path) in pictures {
                self.note_gap(&path, &Gap::Picture);
            }
        }
        // The largest first, so that the cores finish together.
        waiting.sort_unstable_by(|a, b| b.cmp(a));
        let threads = (texts::cores() / waiting.len().max(1)).max(1);
        with_progress(running, waiting.len(), |has_time, done| {
            texts::in_parallel(&waiting, texts::cores(), |(_, path)| {
                if running.stop.is_cancelled() {
                    return;
                }
                match self.broad.planner.folder.at(path) {
                    Ok(file) => self.in_parts(
                        path,
                        &self.extract(&file, false, has_time, threads),
                        &self.pattern.clone(),
                    ),
                    Err(error) => self.note_gap(path, &Gap::Failed(error.to_string())),
                }
                done.add(1);
            });
        });
        self.documents.cache.make_room();
    }

    /// The parts of the one document that is searched, as far as that needs no text recognition.
    pub(super) fn parts_at_hand(&self, file: &Target) -> Vec<Part> {
        self.chosen(file, self.extract(file, false, &|| false, 1))
    }

    /// The parts that the search's path names, which may lead into `file`. A part on the way there
    /// stays if it is the reason that there are none.
    fn chosen(&self, file: &Target, mut parts: Vec<Part>) -> Vec<Part> {
        let wanted = self.broad.root.path().strip_prefix(file.path()).unwrap_or(Path::new(""));
        let is_wanted = |part: &Part| Path::new(&part.member).starts_with(wanted);
        if parts.iter().any(is_wanted) {
            parts.retain(is_wanted);
        } else {
            parts.retain(|part| part.gap.is_some() && wanted.starts_with(&part.member));
            parts.iter_mut().for_each(|part| part.text.clear());
        }
        parts
    }

    /// Searches the one document. What planning has left out of its `parts` is extracted now.
    pub(super) fn in_document(
        &self,
        file: &Target,
        mut parts: Vec<Part>,
        may_hold_secret: bool,
        running: &Running,
    ) -> io::Result<()> {
        if parts.iter().any(|part| matches!(part.gap, Some(Gap::Sensitive | Gap::Unfinished))) {
            with_progress(running, 1, |has_time, _| {
                parts = self.chosen(file, self.extract(file, may_hold_secret, has_time, texts::cores()));
            });
        }
        if self.broad.planner.hidden(file.path(), Kind::File).is_none() {
            self.documents.cache.commit();
        }
        if parts.is_empty() {
            return Err(member::not_found());
        }
        if let [Part { text, gap: Some(Gap::Failed(why)), .. }] = parts.as_slice()
            && text.is_empty()
        {
            return Err(io::Error::other(why.clone()));
        }
        self.in_parts(file.path(), &parts, &self.pattern);
        Ok(())
    }

    fn extract(
        &self,
        file: &Target,
        returns_sensitive: bool,
        has_time: &(dyn Fn() -> bool + Sync),
        threads: usize,
    ) -> Vec<Part> {
        let is_sensitive = &|text: &str| is_sensitive(&self.broad.planner.gate, text);
        let cache = &self.documents.cache;
        let recognition = Recognition { cache, is_sensitive, returns_sensitive, has_time, threads };
        let password_of = &|member: &str| self.password_of(file.path(), member);
        Extractor { recognition, is_hidden: &|member| self.hides(file.path(), member), password_of }
            .parts(file)
    }

    fn password_of(&self, file: &Path, member: &str) -> Option<String> {
        self.broad.planner.gate.password_of(&file.join(member))
    }

    fn hides(&self, file: &Path, member: &str) -> bool {
        self.broad.planner.hidden(&file.join(member), Kind::File).is_some()
    }

    /// Searches the parts that the rules allow now, whatever they were when the parts were cached.
    fn in_parts(&self, file: &Path, parts: &[Part], pattern: &Pattern) {
        // The members of a member come right after it, and are hidden with it.
        let mut hidden: Option<PathBuf> = None;
        for part in parts {
            let path = if part.member.is_empty() { Cow::from(file) } else { file.join(&part.member).into() };
            if hidden.as_ref().is_some_and(|hidden| path.starts_with(hidden)) {
                continue;
            }
            if !part.member.is_empty()
                && let Some(why) = self.broad.planner.hidden(&path, Kind::File)
            {
                self.broad.sensitive.add(usize::from(why == Hidden::Sensitive));
                hidden = Some(path.into_owned());
                continue;
            }
            let mut found = self.matches_in(&path, pattern);
            found.take_document(&self.without_hidden_members(&path, &part.text));
            found.keep();
            if let Some(gap) = &part.gap {
                self.note_gap(&path, gap);
            }
        }
    }

    /// A match in the list of a container's members would spell out the name of a hidden one.
    fn without_hidden_members<'t>(&self, container: &Path, text: &'t str) -> Cow<'t, str> {
        if !documents::lists_members(text) {
            return text.into();
        }
        let is_hidden = |line: &str| {
            documents::listed_member(line.trim_end()).is_some_and(|name| self.hides(container, name))
        };
        text.split_inclusive('\n').map(|line| if is_hidden(line) { "\n" } else { line }).collect()
    }

    pub(super) fn note_gap(&self, path: &Path, gap: &Gap) {
        let (planner, documents) = (&self.broad.planner, &self.documents);
        match gap {
            Gap::Hidden | Gap::Sensitive => return self.broad.sensitive.add(1),
            Gap::Binary => match documents::remedy(path) {
                Some(remedy) => documents.failed.add(planner, path, &format!(" ({remedy})")),
                None => return self.binary.add(planner, path, ""),
            },
            Gap::Picture => return documents.pictures.add(planner, path, ""),
            Gap::Encrypted => documents.encrypted.add(planner, path, ""),
            Gap::Scan => documents.scans.add(planner, path, ""),
            Gap::Unfinished => documents.unfinished.add(planner, path, ""),
            Gap::Failed(why) => documents.failed.add(planner, path, &format!(" ({why})")),
        }
        documents.not_searched.add(planner, path, "");
    }
}

/// Does `work` on `total` documents, and shows how many it has counted as done once it takes a while. It is
/// told whether there is still time for text recognition.
fn with_progress(running: &Running, total: usize, work: impl FnOnce(&(dyn Fn() -> bool + Sync), &Count)) {
    if total == 0 {
        return;
    }
    let (start, done) = (Instant::now(), &Count::default());
    let show =
        |finished| running.capability.show_progress(t!("reading-progress"), done.get(), total, finished);
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut has_shown = false;
            while ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                show(false);
                has_shown = true;
            }
            if has_shown {
                show(true);
            }
        });
        work(&|| start.elapsed() < RECOGNITION_TIME && !running.stop.is_cancelled(), done);
    });
}
