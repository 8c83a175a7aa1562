//! Editing a Word file or a presentation as if it were the text that `read_file` shows.
//!
//! The [`view`] is that text, with each character tied to its node. An edit is [`find`]-ed in it, and says what
//! some lines should be. [`rewrite`] then works out the smallest changes to paragraphs, rows and runs that make
//! them so, and splices those into the XML. All else keeps its bytes.

mod apply;
mod difference;
mod find;
mod markers;
mod notes;
mod odt;
mod open;
mod review;
mod rewrite;
mod slides;
mod view;
mod words;

use std::collections::HashSet;
use std::sync::{Arc, mpsc};

use ooxml::{Element, Package, escape};
use serde::{Deserialize, Serialize};

use self::apply::{Action, apply};
pub(crate) use self::difference::Difference;
use crate::{Error, Node, refuse, word};

/// As much as the main thread has, since the readers go one call deeper for each level of XML.
const STACK: usize = 8 << 20;

/// What to do with tracked changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Review {
    Accept,
    Reject,
}

/// What to do at a text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Edit {
    /// As `read_file` shows it. With `review` it may be empty, for all changes.
    pub old: String,
    pub new: Option<String>,
    /// Whether `old` may occur more than once.
    pub all: bool,
    pub comment: Option<String>,
    pub review: Option<Review>,
}

/// Edits that are made in order, all or none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Edits {
    pub edits: Vec<Edit>,
    /// Whether to track them. If it is not given, they are tracked only where the document's protection demands it.
    pub track: Option<bool>,
    /// Who made tracked changes and comments, and when, such as `2030-01-31T12:00:00Z`.
    pub author: String,
    pub date: String,
}

/// Why the user has to agree before a file is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guard {
    Signed,
    Protected,
}

/// What a set of edits did.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub places: usize,
    pub is_tracked: bool,
    /// Whether text changed untracked, although Word is set to track changes in this document.
    pub bypasses_tracking: bool,
    pub guard: Option<Guard>,
    /// What the model should know.
    pub notes: Vec<String>,
    /// The texts of the file before and after, as `read_file` shows them.
    #[serde(skip)]
    pub old_text: String,
    #[serde(skip)]
    pub text: String,
}

/// What lasts from one edit to the next.
#[derive(Default)]
struct Session {
    main: String,
    is_word: bool,
    is_tracked: bool,
    is_reviewing: bool,
    author: String,
    date: String,
    last_id: u64,
    /// The list that new bullets go into, if the document had none.
    bullets: Option<u64>,
    notes: Vec<String>,
    /// Of this edit: the paragraphs and rows that are gone, by their part and start, and slides' new notes.
    removed: HashSet<(String, usize)>,
    new_notes: Vec<(String, String)>,
    may_have_empty_tables: bool,
}

impl Session {
    fn begin(&mut self, roots: &[Node]) {
        self.removed.clear();
        self.may_have_empty_tables = false;
        if self.is_word {
            let attributes = roots.iter().flat_map(|root| root.document().attributes());
            let ids = attributes.filter(|own| own.name() == "id" && own.namespace().is_some());
            self.last_id = ids.filter_map(|id| id.value().parse::<u32>().ok()).max().map_or(0, u64::from);
        }
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// The attributes of one more tracked change.
    fn revision(&mut self) -> String {
        let id = self.next_id();
        format!(r#" w:id="{id}" w:author="{}" w:date="{}""#, escape(&self.author), escape(&self.date))
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    fn edit(&mut self, package: &mut Package, edit: &Edit) -> Result<usize, Error> {
        let (old, new) =
            (edit.old.replace("\r\n", "\n"), edit.new.as_ref().map(|new| new.replace("\r\n", "\n")));
        let comment = edit.comment.as_deref().filter(|comment| !comment.trim().is_empty());
        // Some models fill in every argument, so beside a comment or a review an unchanged text is no edit.
        let new = new.filter(|new| *new != old && (edit.review.is_none() || !new.is_empty()));
        if !self.is_word && edit.review.is_some() {
            return refuse("PowerPoint has no tracked changes");
        }
        let actions = [
            comment.map(Action::Comment),
            edit.review.map(Action::Review),
            new.as_deref().map(Action::Replace),
        ];
        let mut places = None;
        for action in actions.into_iter().flatten() {
            self.is_reviewing = matches!(action, Action::Review(_));
            places = Some(apply(package, self, &old, edit.all, action)?);
        }
        places.ok_or_else(|| {
            Error("there is nothing to do: give a new that differs from old, a comment or a review".into())
        })
    }
}

/// Makes the edits, and reads the result back. A second thread reads the file as it was, and then packs the new one.
pub(crate) fn edit(file: &[u8], request: &Edits) -> Result<(Outcome, Vec<u8>), Error> {
    let (to_packer, edited) = mpsc::channel::<Arc<Package>>();
    let read_and_pack = move || {
        let old_text = documents::text_within_helper(file);
        (old_text, edited.recv().map_or(Err(ooxml::Error::BrokenEdit), |package| package.save_checked()))
    };
    std::thread::scope(move |scope| {
        let packer = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, read_and_pack);
        let packer = packer.map_err(|_| documents::Error::NoHelper)?;
        let mut package = match Package::open(file) {
            Err(ooxml::Error::Damaged) if !file.starts_with(b"PK") => return Err(unsupported()),
            opened => opened?,
        };
        let edit = if odt::is_odt(&package) { odt::edit } else { edit_package };
        let (outcome, package) = (edit(&mut package, request)?, Arc::new(package));
        let _ = to_packer.send(package.clone());
        let text = documents::text_of_package(&package)
            .map_err(|why| Error(format!("the result would not open, as {why}")))?;
        let (old_text, file) = packer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok((Outcome { old_text: old_text?, text, ..outcome }, file?))
    })
}

fn unsupported() -> Error {
    Error("of documents, edit_file changes only DOCX, PPTX and ODT; there are edit_sheet for XLSX and edit_pdf for PDF".into())
}

fn edit_package(package: &mut Package, request: &Edits) -> Result<Outcome, Error> {
    let main = package.main_part().map_err(|_| unsupported())?;
    let kind = package.content_type(&main)?.unwrap_or_default();
    let is_word = kind.contains("word");
    if !is_word && !kind.contains("presentation") && !kind.contains("powerpoint") {
        return Err(unsupported());
    }
    if !is_word && request.track == Some(true) {
        return refuse("PowerPoint has no tracked changes; leave out track");
    }
    let settings = package.read(&if is_word {
        package.related(&main, "settings")?.unwrap_or("_rels/.rels".into())
    } else {
        main.clone()
    })?;
    let settings = ooxml::parse(&settings)?;
    let (is_tracked, is_protected) = tracking_and_protection(settings.root_element(), request);
    let guard = [(package.is_signed(), Guard::Signed), (is_protected, Guard::Protected)]
        .into_iter()
        .find(|(applies, _)| *applies);

    let ties_before = if crate::is_strict(package)? { Some(count_relationships(package)?) } else { None };
    let (author, date) = (request.author.clone(), request.date.clone());
    let (mut session, mut places) =
        (Session { main, is_word, is_tracked, author, date, ..Session::default() }, 0);
    for (number, edit) in (1..).zip(&request.edits) {
        places += session
            .edit(package, edit)
            .map_err(|why| Error(format!("nothing was changed, because in edit {number} {why}")))?;
    }
    if ties_before.is_some_and(|before| count_relationships(package).is_ok_and(|now| now > before)) {
        return refuse(
            "it is in the format Strict Open XML, in which no first comment or list, no link and no slide can be added",
        );
    }
    package.remove_leftovers()?;
    let changes_text = request
        .edits
        .iter()
        .any(|edit| edit.review.is_none() && edit.new.as_ref().is_some_and(|new| *new != edit.old));
    let bypasses_tracking =
        changes_text && !is_tracked && word::is_on(settings.root_element(), &["trackRevisions"]);
    let (guard, notes) = (guard.map(|(_, guard)| guard), session.notes);
    Ok(Outcome { places, is_tracked, bypasses_tracking, guard, notes, ..Outcome::default() })
}

fn count_relationships(package: &Package) -> Result<usize, Error> {
    package.parts().iter().map(|part| Ok(package.relationships(part)?.len())).sum()
}

/// Whether the edits are tracked, and whether they go beyond what the document's protection allows.
fn tracking_and_protection(settings: Node, request: &Edits) -> (bool, bool) {
    let protection = settings
        .at(&["documentProtection"])
        .filter(|own| matches!(own.attribute("enforcement"), Some("1" | "true" | "on")));
    let allowed = protection.and_then(|own| own.attribute("edit")).unwrap_or("none");
    let is_tracked = request.track.unwrap_or(allowed == "trackedChanges");
    let is_allowed = |edit: &Edit| match allowed {
        "none" => true,
        "trackedChanges" => is_tracked && edit.review.is_none(),
        "comments" => edit.review.is_none() && edit.new.as_ref().is_none_or(|new| *new == edit.old),
        _ => false,
    };
    let has_password = settings.at(&["writeProtection"]).or(settings.at(&["modifyVerifier"])).is_some();
    (is_tracked, has_password || !request.edits.iter().all(is_allowed))
}
