//! Sensitive content: private-key blocks, well-known token formats, addresses with a password, and
//! passwords under their label.

mod passwords;

use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::meta::Regex;
use regex_automata::util::{prefilter::Prefilter, syntax};
use regex_automata::{Anchored, Input, MatchKind};

/// No token is longer, so a reader that scans in pieces finds every one if its pieces overlap by this much.
pub const OVERLAP: usize = 4096;

/// A key block counts from its header to its footer, or as far as the text goes on like a key. It needs a body,
/// so that code which only names the header is ordinary. Its lines may be quoted, numbered or a table's cells.
const PRIVATE_KEY: &str = concat!(
    r"[A-Z0-9 ]{0,20}PRIVATE KEY( BLOCK)?-----",
    r#"(\\[nr]|<br ?/?>|&#1[03];|[\s"',;/+>#*|-]|[0-9]{1,7}[ :\t-]|[A-Za-z-]{4,12}: [^\n\\]{0,80})*"#,
    r"[A-Za-z0-9+/]{32}((?s:.)*?-----END [A-Z0-9 ]{0,20}PRIVATE KEY( BLOCK)?-----|(\\[nr]|[A-Za-z0-9+/=\s])*)",
);

/// The texts that a secret may start with, and the pattern for its rest.
///
/// A marker starts at its last dash, or every ruled line would slow the scan. With more than 32 starts, the library
/// takes its wide search, which is twice as fast here.
const FORMATS: [(&[&str], &str); 19] = [
    (&["-BEGIN "], PRIVATE_KEY),
    // A footer on its own counts if a body stands before it: the cap on an output may have cut the header off.
    (&["-END "], r"[A-Z0-9 ]{0,20}PRIVATE KEY( BLOCK)?-----"),
    (&["AKIA", "ASIA"], r"[A-Z2-7]{16}\b"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], r"[A-Za-z0-9]{36,}"),
    (&["github_pat_"], r"[A-Za-z0-9_]{60,}"),
    (&["glpat-"], r"[A-Za-z0-9_-]{20,}"),
    (&["xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-"], r"[0-9]{8,}-[A-Za-z0-9-]{16,}"),
    (&["sk-ant-", "sk-proj-", "sk-svcacct-", "sk-admin-", "sk-or-"], r"[A-Za-z0-9_-]{40,}"),
    (&["sk-"], r"[A-Za-z0-9]{48}\b"),
    (&["sk_live_", "rk_live_"], r"[A-Za-z0-9]{24,}"),
    (&["AIza"], r"[A-Za-z0-9_-]{35}\b"),
    (&["npm_"], r"[A-Za-z0-9]{36}\b"),
    (&[":_authToken="], r"[A-Za-z0-9_.+/=-]{24,}"),
    (&["pypi-AgE"], r"[A-Za-z0-9_-]{50,}"),
    (&["hf_"], r"[A-Za-z]{34}\b"),
    (&["SG."], r"[A-Za-z0-9_-]{22}\.[A-Za-z0-9_-]{43}"),
    (&["AGE-SECRET-KEY-1"], r"[A-Z0-9]{58}"),
    // It never reads on past another such start, so that a text full of them takes no longer than any other.
    (&["PuTTY-User-Key-File-"], r"[0-9]: ([^\x00Y]|Y+[^-Y]|Y+-[^U])*Private-MAC: [0-9a-f]+"),
    (&["://"], r#"[^\s/:@"'<>]*:[^\s/@"'<>{}$*]{8,}@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+"#),
];

static STARTS: LazyLock<Prefilter> = LazyLock::new(|| {
    let starts = Vec::from_iter(FORMATS.iter().flat_map(|(starts, _)| *starts));
    Prefilter::new(MatchKind::LeftmostFirst, &starts).expect("the starts are constants")
});

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let formats = FORMATS.map(|(starts, rest)| format!("({}){rest}", starts.join("|").replace('.', r"\.")));
    let mut builder = Regex::builder();
    builder.syntax(syntax::Config::new().unicode(false).utf8(false));
    builder.configure(Regex::config().auto_prefilter(false).utf8_empty(false));
    builder.build(&formats.join("|")).expect("the pattern is a constant")
});

/// The spans of sensitive content in a text, in order. They fall on character boundaries.
pub fn find<T: AsRef<[u8]> + ?Sized>(text: &T) -> impl Iterator<Item = Range<usize>> {
    let (mut formats, mut labelled) =
        (find_formats(text.as_ref()).peekable(), passwords::find(text.as_ref()).peekable());
    std::iter::from_fn(move || {
        let start = formats.peek().into_iter().chain(labelled.peek()).map(|span| span.start).min()?;
        // A token may also be a labelled password. Spans that overlap become one.
        let mut end = start;
        loop {
            let overlaps = |span: &Range<usize>| span.start == start || span.start < end;
            let Some(span) = formats.next_if(overlaps).or_else(|| labelled.next_if(overlaps)) else {
                return Some(start..end);
            };
            end = end.max(span.end);
        }
    })
}

fn find_formats(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut next, mut last_end) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let start = STARTS.find(text, (next..text.len()).into())?.start;
            next = start + 1;
            if text[start].is_ascii_alphanumeric() && is_inside_word(&text[..start]) {
                continue;
            }
            let input = Input::new(text).range(start..).anchored(Anchored::Yes);
            let Some(end) = PATTERN.search_half(&input).map(|hit| hit.offset()) else { continue };
            let lead = lead_of(&text[start..end], &text[last_end..start]);
            // An address that is no secret by its password may still hold a token.
            if lead.is_some() || text[start] != b':' {
                (next, last_end) = (end, end);
            }
            if let Some(lead) = lead {
                return Some(start - lead..end);
            }
        }
    })
}

/// How much of what stands `before` a hit belongs to it. `None` if it is no secret after all.
fn lead_of(hit: &[u8], before: &[u8]) -> Option<usize> {
    let dashes = if hit.starts_with(b"-") && before.ends_with(b"----") { 4 } else { 0 };
    match hit {
        [b'-', b'E', ..] => Some(dashes + body_at_end(&before[..before.len() - dashes])?),
        [b'-', ..] => Some(dashes),
        [b':', b'/', ..] => is_real_login(&String::from_utf8_lossy(hit).to_lowercase()).then_some(0),
        _ => (!is_placeholder(hit)).then_some(0),
    }
}

/// Whether a text ends in a letter or digit that is not the end of `\n`, `%3D` or a colour's escape sequence.
fn is_inside_word(text: &[u8]) -> bool {
    let is_colour = |code: &[u8]| {
        code.iter().rev().take(24).find(|byte| !byte.is_ascii_digit() && **byte != b';') == Some(&b'[')
    };
    match text {
        [.., b'\\', b'n' | b'r' | b't'] => false,
        [.., b'%', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => false,
        [code @ .., b'm' | b'K'] if is_colour(code) => false,
        _ => text.last().is_some_and(u8::is_ascii_alphanumeric),
    }
}

/// The lines of a file of settings that give a password, token or key a value.
pub fn settings_in(text: &str) -> impl Iterator<Item = &str> {
    let is_secret = |line: &&str| {
        let (name, value) = line.split_once(['=', ':']).unwrap_or_default();
        let name = name.to_ascii_lowercase();
        value.trim().len() >= 8 && ["pass", "secret", "token", "key"].iter().any(|word| name.contains(word))
    };
    text.lines().map(str::trim).filter(is_secret)
}

/// Whether a text holds sensitive content.
pub fn found_in<T: AsRef<[u8]> + ?Sized>(text: &T) -> bool {
    find(text).next().is_some()
}

/// Documentation is full of `AKIA…EXAMPLE` and `ghp_xxxx…`, and false alarms teach people to click.
fn is_placeholder(hit: &[u8]) -> bool {
    let tail = &hit[hit.len().saturating_sub(12)..];
    hit.ends_with(b"EXAMPLE") || tail.iter().all(|byte| *byte == tail[0])
}

/// Whether `://user:password@host` is more than an example, or a login for tests on this computer.
fn is_real_login(login: &str) -> bool {
    let (password, host) = login.rsplit_once('@').unwrap_or_default();
    let password = password[1..].split_once(':').unwrap_or_default().1;
    password.contains(|letter: char| letter.is_ascii_digit())
        && password.contains(|letter: char| letter.is_ascii_alphabetic())
        && !["pass", "secret", "123", "789"].iter().any(|word| password.contains(word))
        && !host.starts_with("127.")
        && !host.split('.').any(|part| matches!(part, "example" | "invalid" | "test" | "localhost"))
}

/// The length of the lines of base64 in which a text ends, if one of them is as long as those of a key.
fn body_at_end(text: &[u8]) -> Option<usize> {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let length = text.iter().rev().take_while(|byte| is_base64(byte) || b"\r\n\\".contains(byte)).count();
    text[text.len() - length..].split(|byte| !is_base64(byte)).any(|line| line.len() >= 32).then_some(length)
}
