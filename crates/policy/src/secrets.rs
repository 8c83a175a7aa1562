//! Sensitive content: private-key blocks and well-known token formats.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

/// No token is longer, so a reader that scans in pieces finds every one if its pieces overlap by this much.
pub const OVERLAP: usize = 4096;

/// A key block counts from its header to its footer, or as far as the text goes on like a key. It needs a
/// body, so that code which only names the header is ordinary. Line breaks may be escaped, as in JSON.
const PRIVATE_KEY: &str = concat!(
    r"-BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY( BLOCK)?-----",
    r#"(\\[nr]|[\s"',+>#*|-]|[0-9]{1,7}[:\t-]|[A-Za-z-]{4,12}: [^\n\\]{0,80})*"#,
    r"[A-Za-z0-9+/]{32}((?s:.)*?-----END [A-Z0-9 ]{0,20}PRIVATE KEY( BLOCK)?-----|(\\[nr]|[A-Za-z0-9+/=\s])*)",
);

/// A footer on its own counts if a body stands before it: the cap on an output may have cut the header off.
const FOOTER: &str = r"-END [A-Z0-9 ]{0,20}PRIVATE KEY( BLOCK)?-----";

const TOKENS: [&str; 15] = [
    r"(AKIA|ASIA)[A-Z2-7]{16}\b",
    r"gh[pousr]_[A-Za-z0-9]{36,}",
    r"github_pat_[A-Za-z0-9_]{60,}",
    r"glpat-[A-Za-z0-9_-]{20,}",
    r"xox[abprs]-[0-9]{8,}-[A-Za-z0-9-]{16,}",
    r"sk-(ant|proj|svcacct|admin|or)-[A-Za-z0-9_-]{40,}",
    r"sk-[A-Za-z0-9]{48}\b",
    r"[sr]k_live_[A-Za-z0-9]{24,}",
    r"AIza[A-Za-z0-9_-]{35}\b",
    r"npm_[A-Za-z0-9]{36}\b",
    r"pypi-AgE[A-Za-z0-9_-]{50,}",
    r"hf_[A-Za-z]{34}\b",
    r"SG\.[A-Za-z0-9_-]{22}\.[A-Za-z0-9_-]{43}",
    r"AGE-SECRET-KEY-1[A-Z0-9]{58}",
    r"PuTTY-User-Key-File-[0-9]: [^\x00]*Private-MAC: [0-9a-f]+",
];

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"{PRIVATE_KEY}|{FOOTER}|\b({})", TOKENS.join("|"));
    RegexBuilder::new(&pattern).unicode(false).build().expect("the pattern is a constant")
});

/// The spans of sensitive content in a text, in order. They fall on character boundaries.
pub fn find<T: AsRef<[u8]> + ?Sized>(text: &T) -> impl Iterator<Item = Range<usize>> {
    let (text, mut last_end) = (text.as_ref(), 0);
    PATTERN.find_iter(text).filter_map(move |hit| {
        let before = &text[std::mem::replace(&mut last_end, hit.end())..hit.start()];
        // The patterns start at a marker's last dash, or every ruled line would slow the scan.
        let dashes = if hit.as_bytes().starts_with(b"-") && before.ends_with(b"----") { 4 } else { 0 };
        let (before, start) = (&before[..before.len() - dashes], hit.start() - dashes);
        match hit.as_bytes().starts_with(b"-END") {
            true => Some(start - body_at_end(before)?..hit.end()),
            false => (!is_placeholder(hit.as_bytes())).then(|| start..hit.end()),
        }
    })
}

/// Whether a text holds sensitive content.
pub fn found_in<T: AsRef<[u8]> + ?Sized>(text: &T) -> bool {
    find(text).next().is_some()
}

/// Documentation is full of `AKIA…EXAMPLE` and `ghp_xxxx…`, and false alarms teach people to click.
fn is_placeholder(hit: &[u8]) -> bool {
    let tail = &hit[hit.len().saturating_sub(12)..];
    hit.ends_with(b"EXAMPLE") || !hit.starts_with(b"-") && tail.iter().all(|byte| *byte == tail[0])
}

/// The length of the lines of base64 in which a text ends, if one of them is as long as those of a key.
fn body_at_end(text: &[u8]) -> Option<usize> {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let length = text.iter().rev().take_while(|byte| is_base64(byte) || b"\r\n\\".contains(byte)).count();
    text[text.len() - length..].split(|byte| !is_base64(byte)).any(|line| line.len() >= 32).then_some(length)
}
