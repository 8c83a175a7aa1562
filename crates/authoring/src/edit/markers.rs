//! Taking out of an edit the markers that `read_file` adds to a document's text.

use super::view::OBJECT;

/// Markers for what is no text of a paragraph, or cannot be edited as such.
const OBJECTS: [&str; 14] = [
    "Picture",
    "Chart",
    "SmartArt",
    "Embedded",
    "Watermark",
    "Video",
    "Sound",
    "Handwriting",
    "3D model",
    "Symbol",
    "Linked file, not read",
    "Form control, not read",
    "hidden",
    "Equation",
];

/// `text` without its markers. Links and struck-out text count as markers only if `old` has them too: otherwise
/// they are new, and stay for the edit to make.
pub(super) fn unmarked(text: &str, old: &str, keeps_deleted: bool) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let (inner, length) = match first {
            '[' => bracketed(rest, old, keeps_deleted),
            ' ' if rest.starts_with(" [Drop-down: ") => Some(("", 1)),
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
    let (label, content) =
        inner.split_once(':').map_or((inner, None), |(label, content)| (label, Some(content)));
    let content = content.map(|content| content.strip_prefix(' ').unwrap_or(content).trim_end_matches('¶'));
    let is_note = |kind: &str| {
        let is_label =
            rest[length..].starts_with(": ") && old.lines().any(|line| line.starts_with(&rest[..length]));
        !is_label && inner.strip_prefix(kind).is_some_and(|id| id.parse::<u32>().is_ok())
    };
    let is_picture = label.strip_prefix("Picture ").is_some_and(|name| name.contains('.'));
    match (label.split(" by ").next().unwrap_or(label), content) {
        ("inserted" | "Text box", Some(content)) => Some((content, length)),
        ("deleted", Some(content)) => Some((if keeps_deleted { content } else { "" }, length)),
        ("Drop-down", Some(_)) | ("merged", None) => Some(("", length)),
        _ if is_note("comment ") => Some(("", length)),
        _ if (OBJECTS.contains(&label) || is_picture || is_note("footnote ") || is_note("endnote "))
            && !rest[length..].starts_with('(') =>
        {
            // One that is new or altered counts twice, so that it cannot pass for one that stays.
            Some((if old.contains(&rest[..length]) { OBJECT } else { "\u{fffc}\u{fffc}" }, length))
        }
        _ => {
            let address = rest.get(length - 1..length + rest[length..].strip_prefix('(')?.find(')')? + 2)?;
            old.contains(address).then_some((inner, length - 1 + address.len()))
        }
    }
}
