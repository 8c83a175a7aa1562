//! Reads here-documents, and knows those that are nothing but text and so leave no doubt about their command.

use std::mem;

use super::expansions::Reading;
use super::reader::{Reader, hides_script};

/// What bash acts on in a here-document with an unquoted tag.
const ACTIVE: [char; 3] = ['$', '`', '\\'];

/// A here-document whose text is yet to come.
pub(super) struct HereDocument<'t> {
    tag: &'t str,
    is_quoted: bool,
    strips_tabs: bool,
    /// Where its tag stands.
    at: usize,
}

impl<'t> Reader<'t, '_> {
    /// Reads the tag after `<<`.
    pub fn open_here_document(&mut self, strips_tabs: bool) -> Option<()> {
        let (at, written) = (self.at, self.word()?.written);
        let quoted =
            ['\'', '"'].into_iter().find_map(|quote| written.strip_prefix(quote)?.strip_suffix(quote));
        let quoted = quoted.or(written.strip_prefix('\\'));
        let tag = Some(quoted.unwrap_or(written)).filter(|tag| is_name(tag))?;
        self.here_documents.push(HereDocument { tag, is_quoted: quoted.is_some(), strips_tabs, at });
        Some(())
    }

    /// Reads the texts that begin at this line.
    pub fn read_here_documents(&mut self) -> Option<()> {
        for document in mem::take(&mut self.here_documents) {
            let text = self.text_of(&document)?;
            if document.is_quoted || !text.contains(ACTIVE) {
                continue;
            }
            let mut earlier =
                self.found.parts.iter_mut().rev().take_while(|part| part.span.end > document.at);
            if let Some(part) = earlier.find(|part| part.span.contains(&document.at)) {
                part.plain_words = None;
            }
            if hides_script(text) {
                self.found.read(text, |reader| reader.quoted_text(&mut Reading::default(), None));
            }
        }
        Some(())
    }

    fn text_of(&mut self, document: &HereDocument<'_>) -> Option<&'t str> {
        let (start, mut is_continued) = (self.at, false);
        loop {
            let (text, line) = (self.since(start), self.rest().split_inclusive('\n').next()?);
            self.at += line.len();
            let line = line.strip_suffix('\n').unwrap_or(line);
            let bare = if document.strips_tabs { line.trim_start_matches('\t') } else { line };
            if bare == document.tag && !is_continued {
                return Some(text);
            }
            // Bash joins continued lines before it looks for the tag. In a substitution, `TAG)` ends the text too.
            is_continued = !document.is_quoted && line.ends_with('\\');
            let may_end_substitution =
                self.substitutions > 0 && bare.starts_with(document.tag) && bare.contains(')');
            if (is_continued && !line.ends_with(" \\")) || may_end_substitution {
                return None;
            }
        }
    }
}

/// Whether a word is `"$(cat <<'TAG' … TAG)"`, the usual way to write a commit message of several lines.
///
/// Versions of bash disagree about where such a substitution ends. So the text must be harmless between double
/// quotes too, which is where the rest of it stands if the substitution ends early.
pub(super) fn is_quoted_text(word: &str) -> bool {
    let inner = word.strip_prefix("\"$(cat <<'").and_then(|rest| rest.strip_suffix(")\""));
    let Some((tag, document)) = inner.and_then(|inner| inner.split_once("'\n")) else { return false };
    let Some((text, last)) = document.trim_end_matches([' ', '\t', '\n']).rsplit_once('\n') else {
        return false;
    };
    is_name(tag)
        && last == tag
        && !text.lines().any(|line| line.starts_with(tag))
        && !text.contains(ACTIVE)
        && !text.contains('"')
}

fn is_name(tag: &str) -> bool {
    !tag.is_empty() && tag.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-.".contains(letter))
}
