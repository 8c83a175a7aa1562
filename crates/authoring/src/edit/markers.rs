//! Taking out of an edit the markers that `read_file` adds to a document's text.

use super::view::OBJECT;

/// Markers whose content is text of the document.
const AROUND_TEXT: [&str; 3] = ["inserted by ", "moved here by ", "Text box: "];
const AROUND_DELETED: [&str; 2] = ["deleted by ", "moved away by "];
/// Markers for what the view shows as an object. They go on with a number.
const OBJECTS: [&str; 3] = ["footnote ", "endnote ", "Picture "];
const UNSEEN: [&str; 8] =
    ["hidden: ", "Drop-down: ", "SmartArt: ", "Watermark: ", "Embedded: ", "Chart]", "merged]", "Equation: "];

/// `text` without its markers. Links and struck-out text count as markers only if `old` has them too: otherwise
/// they are new, and stay for the edit to make.
pub(super) fn unmarked(text: &str, old: &str, keeps_deleted: bool) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let (inner, length) = match first {
            '[' => bracketed(rest, old, keeps_deleted),
            '~' if rest.starts_with("~~") && old.contains("~~") => Some(("", 2)),
            '^' | '_' if rest[1..].starts_with('(') && old.contains(&rest[..2]) => {
                rest.find(')').map(|end| (&rest[2..end], end + 1))
            }
            '<' if rest.starts_with("<http") || rest.starts_with("<mailto:") => {
                rest.find("> ").map(|end| ("", end + 2)).filter(|(_, length)| old.contains(&rest[..*length]))
            }
            _ => None,
        }
        .map_or((first.to_string(), first.len_utf8()), |(inner, length)| {
            (unmarked(inner, old, keeps_deleted), length)
        });
        plain += &inner;
        rest = &rest[length..];
    }
    plain
}

/// The text that the marker at the start of `rest` stands for, and the marker's length.
fn bracketed<'t>(rest: &'t str, old: &str, keeps_deleted: bool) -> Option<(&'t str, usize)> {
    let mut depth = 0;
    let close = rest.find(|sign| {
        depth += i32::from(sign == '[') - i32::from(sign == ']');
        depth == 0
    });
    // An edit may end inside a marker.
    let (inner, length) = close.map_or((&rest[1..], rest.len()), |close| (&rest[1..close], close + 1));
    let is = |starts: &[&str]| starts.iter().any(|start| rest[1..].starts_with(start));
    let is_numbered = |start: &&str| {
        inner.strip_prefix(start).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_label = rest[length..].starts_with(':') && !inner.starts_with("Picture");
    let content = inner.split_once(": ").map(|(_, content)| content.trim_end_matches('¶'));
    if is(&AROUND_TEXT) || is(&AROUND_DELETED) && keeps_deleted {
        Some((content?, length))
    } else if OBJECTS.iter().any(is_numbered) && !is_label || inner == "Picture" {
        Some((OBJECT, length))
    } else if is(&AROUND_DELETED) || is(&UNSEEN) || is_numbered(&"comment ") && !is_label {
        Some(("", length))
    } else {
        let address = &rest[length - 1..length + rest[length..].strip_prefix('(')?.find(')')? + 2];
        old.contains(address).then_some((inner, length - 1 + address.len()))
    }
}
