//! Finds paths by a few of their letters.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use unicode_normalization::UnicodeNormalization;

use crate::Kind;
use crate::tree::Tree;

/// A path that matches.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// Its place in the folder.
    pub path: PathBuf,
    /// Whether it is a directory.
    pub is_directory: bool,
}

pub(crate) fn find(
    tree: &Tree,
    query: &str,
    limit: usize,
    offer: impl Fn(&Path, bool) -> bool,
) -> Vec<Found> {
    let pattern = Pattern::new(&composed(query), CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let mut matcher = Matcher::new(Config::DEFAULT.match_paths());
    let mut letters = Vec::new();
    // The heap holds the best matches so far with the weakest on top, so that a better one can replace it.
    let mut best = BinaryHeap::new();
    tree.visit(Path::new(""), |path, stamp| {
        let is_directory = stamp.kind == Kind::Directory;
        if is_directory && (tree.is_generated(path) || !offer(path, true)) {
            return false;
        }
        let mut score =
            |text: &str| pattern.score(Utf32Str::new(&composed(text), &mut letters), &mut matcher);
        if let Some(in_path) = score(&path.to_string_lossy()) {
            let in_name = path.file_name().and_then(|name| score(&name.to_string_lossy())).unwrap_or(0);
            let rank = (Reverse(in_path + in_name), path.as_os_str().len());
            let has_room = best.len() < limit || best.peek().is_some_and(|(worst, _)| rank < *worst);
            if has_room && (is_directory || offer(path, false)) {
                best.push((rank, Found { path: path.to_owned(), is_directory }));
                if best.len() > limit {
                    best.pop();
                }
            }
        }
        true
    });
    best.into_sorted_vec().into_iter().map(|(_, found)| found).collect()
}

/// A name from a Mac spells `ü` as `u` and two dots, and a keyboard as one letter.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.nfc().collect()) }
}
