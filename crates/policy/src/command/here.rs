//! Here-documents that are nothing but text, and so leave no doubt about the command that gets them.

use brush_parser::ast::IoHereDocument;

/// What bash acts on in a here-document with an unquoted tag.
const ACTIVE: [char; 3] = ['$', '`', '\\'];

/// Whether bash passes the document on as it stands, and ends it where the parser did.
pub(super) fn is_text(here: &IoHereDocument) -> bool {
    let tag = here.here_end.value.as_str();
    let quoted = ['\'', '"'].into_iter().find_map(|quote| tag.strip_prefix(quote)?.strip_suffix(quote));
    is_name(quoted.unwrap_or(tag)) && (quoted.is_some() || !here.doc.value.contains(ACTIVE))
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
    !tag.is_empty() && tag.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
