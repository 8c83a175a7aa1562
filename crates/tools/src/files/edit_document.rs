//! `edit_file` on a Word file or a presentation.

use std::io;

use authoring::{Edit, Edits, Guard, Outcome};
use catalogue::t;
use folder::Target;
use gate::{Output, Proposal};
use policy::{Change, secrets};
use protocol::{FileDiff, Preview};

use super::planner::{Planner, failure, hard_links, on_disk};
use crate::Work;

/// The name on tracked changes and comments.
const AUTHOR: &str = "Snotra";

/// A document's whole text, as `read_file` shows it.
pub(super) fn text_of(document: &[u8]) -> io::Result<String> {
    Ok(documents::text(document, |_, _| false).map_err(io::Error::other)?.text)
}

pub(super) fn plan(
    planner: &Planner,
    target: Target,
    title: String,
    edits: Vec<Edit>,
    track: Option<bool>,
) -> Proposal<Work> {
    let fail = |title, holds_secret, why| {
        failure(title, planner.reading(&target, holds_secret), planner.cannot("edit", &target, why))
    };
    let file = match target.check_writable().and_then(|()| target.read(documents::LARGEST_FILE)) {
        Ok(file) => file,
        Err(error) => return fail(title, false, error),
    };
    let (outcome, bytes) = match edit(&file, edits.clone(), track) {
        Ok(edited) => edited,
        Err(error) => {
            return match text_of(&file) {
                Ok(old) => fail(title, secrets::found_in(&old), error),
                Err(unreadable) => fail(title, false, unreadable),
            };
        }
    };
    let holds_secret = secrets::found_in(&outcome.old_text);

    let path = planner.show(target.path());
    let diff = FileDiff::between(&path, &outcome.old_text, &outcome.text);
    let done = Output::done(report(&path, &outcome, &edits)).noted(t!(
        "file-changed",
        added = diff.added,
        removed = diff.removed
    ));
    let mut facts = Vec::new();
    if outcome.is_tracked {
        facts.push(t!("document-tracked"));
    }
    if outcome.bypasses_tracking {
        facts.push(t!("document-untracked"));
    }
    match outcome.guard {
        Some(Guard::Signed) => facts.push(t!("document-signed")),
        Some(Guard::Protected) => facts.push(t!("document-protected")),
        None => {}
    }
    let facts = facts.into_iter().map(|text| Preview::Fact { text });
    let preview = [Preview::Diff(diff)].into_iter().chain(facts).chain(hard_links(&target)).collect();
    let change = if outcome.guard.is_some() { Change::Unseal } else { Change::Edit };
    let (effects, planner) = (planner.changing(&target, change, holds_secret), planner.clone());
    let work = on_disk(move |running| match running.writable(&target).and_then(|file| file.write(&bytes)) {
        Ok(()) => done,
        Err(error) => Output::failed(planner.cannot("edit", &target, error)),
    });
    Proposal::new(title, effects, preview, work)
}

/// What the edits did, and the new file.
fn edit(file: &[u8], edits: Vec<Edit>, track: Option<bool>) -> io::Result<(Outcome, Vec<u8>)> {
    // Word takes the time of a change for local, whatever its Z says.
    let date = jiff::ZonedDateTime::now().strftime("%Y-%m-%dT%H:%M:00Z").to_string();
    let edits = Edits { edits, track, author: AUTHOR.into(), date };
    authoring::edit(file, edits).map_err(io::Error::other)
}

fn report(path: &str, outcome: &Outcome, edits: &[Edit]) -> String {
    let tracked = if outcome.is_tracked { ", with changes tracked" } else { "" };
    let mut sentences = vec![format!("Edited {path}{tracked}. Places: {}.", outcome.places)];
    if outcome.bypasses_tracking {
        sentences.push(
            "Track Changes is on in this file, but these edits are not tracked: that takes track.".into(),
        );
    }
    sentences.extend(outcome.notes.iter().cloned());
    for (number, edit) in (1..).zip(edits).filter(|(_, edit)| edit.all && !outcome.is_tracked) {
        if edit.new.as_ref().is_some_and(|new| !new.contains(&edit.old)) && outcome.text.contains(&edit.old) {
            sentences.push(format!(
                "The old of edit {number} still shows in read_file, such as in a chart's data or a link's address, which cannot be edited."
            ));
        }
    }
    sentences.join(" ")
}
