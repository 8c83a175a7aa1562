//! Noticing what a command has dropped from an Office file. Libraries save only what they understand.

use std::collections::HashMap;
use std::sync::LazyLock;

use authoring::{Inventory, Item};
use catalogue::t;
use journal::{Change, Journal, State};
use parking_lot::Mutex;
use policy::Rules;

use crate::describe::shown;

const EXTENSIONS: [&str; 9] = ["docx", "docm", "dotx", "xlsx", "xlsm", "xltx", "pptx", "pptm", "ppsx"];
/// So much is compared at once, in both versions together.
const MOST_BYTES: u64 = 128 << 20;
const MOST_FILES: usize = 500;
/// A summary is one line.
const NAMED_IN_SUMMARY: usize = 3;

/// By the hash of a file's content. Summaries are drawn again and again, and each count costs a helper process.
static KNOWN: LazyLock<Mutex<HashMap<[u8; 32], Inventory>>> = LazyLock::new(Mutex::default);

/// How many of each kind of item are gone.
type Lost = Vec<(Item, usize)>;

#[derive(Default)]
pub(crate) struct Losses<'a> {
    /// What each file has lost, which is `None` if it no longer opens.
    files: Vec<(&'a Change, Option<Lost>)>,
    unchecked: usize,
}

impl<'a> Losses<'a> {
    pub fn among(journal: &Journal, changes: impl Iterator<Item = &'a Change>) -> Self {
        let is_office = |change: &&Change| {
            let is_lock_file =
                change.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
            !is_lock_file
                && change
                    .path
                    .extension()
                    .is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
        };
        let rewritten =
            changes.filter(is_office).filter_map(|change| Some((change, [change.before?, change.after?])));
        let rewritten: Vec<(&Change, [State; 2])> =
            rewritten.filter(|(_, [before, after])| !after.has_content_of(before)).collect();
        learn(journal, rewritten.iter().take(MOST_FILES).flat_map(|(_, states)| states));

        let (known, mut losses) = (KNOWN.lock(), Self::default());
        for (change, states) in rewritten {
            match states.map(|state| known.get(&state.content_hash()?)) {
                [Some(None), _] => {}
                [Some(Some(_)), Some(None)] => losses.files.push((change, None)),
                [Some(Some(before)), Some(Some(after))] => {
                    let missing = |(item, count): (&Item, &usize)| {
                        (*item, count.saturating_sub(after.get(item).copied().unwrap_or(0)))
                    };
                    let lost: Vec<(Item, usize)> =
                        before.iter().map(missing).filter(|(_, count)| *count > 0).collect();
                    if !lost.is_empty() {
                        losses.files.push((change, Some(lost)));
                    }
                }
                _ => losses.unchecked += 1,
            }
        }
        losses
    }

    /// What is added to the summary of a change set.
    pub fn for_summary(&self) -> String {
        let mut text = String::new();
        for (change, lost) in self.files.iter().take(NAMED_IN_SUMMARY) {
            let path = shown(&change.path);
            text += "; ";
            text += &match lost {
                Some(lost) => t!(
                    "lost-items",
                    path = path,
                    items = Vec::from_iter(lost.iter().map(|(item, count)| words(*item, *count))).join(", ")
                ),
                None => t!("lost-opening", path = path),
            };
        }
        if self.files.len() > NAMED_IN_SUMMARY {
            text += &format!("; {}", t!("lost-in-more-files", count = self.files.len() - NAMED_IN_SUMMARY));
        }
        text
    }

    /// What is added to a command's result. It says nothing of a file that the model may not read freely.
    pub fn for_model(&self, rules: &Rules) -> String {
        let mut text = String::new();
        for (change, lost) in self
            .files
            .iter()
            .filter(|(change, _)| rules.hidden(&rules.places().folder.join(&change.path), false).is_none())
        {
            let what = match lost {
                Some(lost) => format!(
                    "lost {}",
                    Vec::from_iter(lost.iter().map(|(item, count)| format!("{count} × {item:?}"))).join(", ")
                ),
                None => "no longer opens".into(),
            };
            text += &format!("\n{:?} {what}.", shown(&change.path));
        }
        if !text.is_empty() {
            text = format!(
                "\n{text}\nUnless that was meant, tell the user, who can undo it. edit_sheet and edit_file keep all that they do not change."
            );
        }
        if self.unchecked > 0 {
            text += &format!(
                "\n\nOffice files that were rewritten and could not be checked for losses: {}.",
                self.unchecked
            );
        }
        text
    }
}

/// Takes the inventory of those contents that are not known yet, as far as the limit allows.
fn learn<'a>(journal: &Journal, states: impl Iterator<Item = &'a State>) {
    let (mut keys, mut files, mut room) = (Vec::new(), Vec::new(), MOST_BYTES);
    for state in states {
        if let Some(key) =
            state.content_hash().filter(|key| state.size <= room && !KNOWN.lock().contains_key(key))
            && let Ok(Some(content)) = journal.content(state)
        {
            room -= state.size;
            keys.push(key);
            files.push(content);
        }
    }
    if !files.is_empty()
        && let Ok(inventories) = authoring::inventories(&Vec::from_iter(files.iter().map(Vec::as_slice)))
    {
        KNOWN.lock().extend(keys.into_iter().zip(inventories));
    }
}

fn words(item: Item, count: usize) -> String {
    match item {
        Item::Sheet => t!("lost-sheets", count = count),
        Item::Slide => t!("lost-slides", count = count),
        Item::Chart => t!("lost-charts", count = count),
        Item::Picture => t!("lost-pictures", count = count),
        Item::Comment => t!("lost-comments", count = count),
        Item::PivotTable => t!("lost-pivot-tables", count = count),
        Item::Macros => t!("lost-macros"),
    }
}
