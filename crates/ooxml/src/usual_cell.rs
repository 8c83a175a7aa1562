//! A sheet's cell that is spelled as nearly all are: `<c r="A1" s="1" t="n"><f>…</f><v>…</v></c>`, with or without
//! each part but the first, and with nothing to decode. Taking such a one apart here is several times as fast as a
//! parser of XML, which gets all others.

use std::ops::Range;

/// Its places count from its start.
pub struct UsualCell<'a> {
    pub address: &'a str,
    pub style: Option<&'a str>,
    pub kind: Option<&'a str>,
    pub formula: Option<UsualFormula<'a>>,
    pub value: Option<&'a str>,
    /// Where its start tag ends, and where it does.
    pub content: usize,
    pub end: usize,
}

pub struct UsualFormula<'a> {
    /// Its name and attributes.
    pub tag: &'a str,
    /// `None` if it has no end tag.
    pub text: Option<&'a str>,
    /// What follows its start tag.
    pub after_tag: Range<usize>,
}

impl<'a> UsualCell<'a> {
    /// The one that `xml` starts with.
    #[inline(always)]
    pub fn at_start_of(xml: &'a str) -> Option<Self> {
        let (mut rest, position) = (xml, |rest: &str| xml.len() - rest.len());
        let address = plain_text(&mut rest, "<c r=\"", "\"")?;
        let (style, kind) = (plain_text(&mut rest, " s=\"", "\""), plain_text(&mut rest, " t=\"", "\""));
        if let Some(end) = rest.strip_prefix("/>").map(position) {
            return Some(Self { address, style, kind, formula: None, value: None, content: end, end });
        }
        rest = rest.strip_prefix('>')?;
        let (content, mut formula) = (position(rest), None);
        if rest.starts_with("<f>") || rest.starts_with("<f ") {
            // With an odd number of quotes, this bracket would be within an attribute's value.
            let tag = plain_text(&mut rest, "<", ">").filter(|tag| {
                !tag.contains('\'') && tag.bytes().filter(|byte| *byte == b'"').count() % 2 == 0
            })?;
            let tag_end = position(rest);
            let text = if tag.ends_with('/') { None } else { Some(plain_text(&mut rest, "", "</f>")?) };
            let tag = tag.strip_suffix('/').unwrap_or(tag);
            formula = Some(UsualFormula { tag, text, after_tag: tag_end..position(rest) });
        }
        let value = plain_text(&mut rest, "<v>", "</v>");
        Some(Self {
            address,
            style,
            kind,
            formula,
            value,
            content,
            end: position(rest.strip_prefix("</c>")?),
        })
    }
}

/// What follows `start` in `rest` up to `end`, if that needs no decoding. `rest` moves on past `end`.
// Inlined, its comparisons are with constants.
#[inline(always)]
fn plain_text<'t>(rest: &mut &'t str, start: &str, end: &str) -> Option<&'t str> {
    let text = rest.strip_prefix(start)?;
    let stop = end.as_bytes()[0];
    let length = text.bytes().position(|byte| byte == stop || matches!(byte, b'<' | b'&' | b'\r'))?;
    *rest = text[length..].strip_prefix(end)?;
    Some(&text[..length])
}
