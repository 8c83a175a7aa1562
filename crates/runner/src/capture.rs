//! Keeps the head and the tail of an output of any length.

use std::fmt::Write;
use std::ops::Range;

use policy::secrets;

/// What is shown of each end. Errors and summaries come last, so the tail is the longer.
const HEAD: Limit = Limit { bytes: 8_000, lines: 150 };
const TAIL: Limit = Limit { bytes: 16_000, lines: 350 };
/// Extra bytes that are kept beyond each cut, to see whether the cut splits a secret. Screening would not
/// recognise half of one.
const MARGIN: usize = 2 * secrets::OVERLAP;
/// No key is longer.
const LONGEST_WORD: usize = 1024;

/// Commands print files as people save them. A mark for UTF-16 does not count: it would speak for one of those
/// files alone, and turn all that follows into signs in which no secret is recognised.
fn text_of(bytes: &[u8]) -> String {
    let decoded =
        folder::text::decode(bytes).filter(|_| !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]));
    decoded.unwrap_or_else(|| String::from_utf8_lossy(bytes)).into_owned()
}

struct Limit {
    bytes: usize,
    lines: usize,
}

#[derive(Clone, Default)]
pub(super) struct Capture {
    /// The output, but for a gap after its first `HEAD.bytes + MARGIN`.
    kept: Vec<u8>,
    gap: u64,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        let (head, tail) = (HEAD.bytes + MARGIN, TAIL.bytes + MARGIN);
        if self.kept.len() > head + 8 * tail {
            let middle = head..self.kept.len() - tail;
            self.gap += middle.len() as u64;
            self.kept.drain(middle);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// Takes all of it.
    pub fn take(&mut self) -> String {
        let Self { kept, gap } = std::mem::take(self);
        let line_ends = || kept.iter().enumerate().filter(|(_, byte)| **byte == b'\n').map(|(at, _)| at + 1);
        if kept.len() <= HEAD.bytes + TAIL.bytes && line_ends().count() <= HEAD.lines + TAIL.lines {
            return text_of(&kept);
        }
        let head = line_ends().take_while(|&end| end < HEAD.bytes).nth(HEAD.lines - 1).unwrap_or(HEAD.bytes);
        let earliest = kept.len().saturating_sub(TAIL.bytes);
        let tail = line_ends().rev().take_while(|&end| end > earliest).nth(TAIL.lines).unwrap_or(earliest);
        let (head, tail) = (unbroken(&kept, head.min(tail)).start, unbroken(&kept, tail).end);

        let mut text = text_of(&kept[..head]);
        let (start, missing) = (if text.ends_with('\n') { "" } else { "\n" }, gap + (tail - head) as u64);
        let _ = writeln!(
            text,
            "{start}[{missing} bytes left out. To see them, filter the output or send it to a file.]"
        );
        text + &text_of(&kept[tail..])
    }

    /// Takes what can be read while more is coming: a word or a private key that is still arriving stays.
    pub fn take_settled(&mut self) -> String {
        let end = self.kept.len();
        let mut settled = word_around(&self.kept, end).start;
        let from = end.saturating_sub(MARGIN);
        let last = |mark: &[u8]| self.kept[from..].windows(mark.len()).rposition(|found| found == mark);
        if let Some(begin) =
            last(b"-----BEGIN ").filter(|&begin| last(b"-----END ").is_none_or(|end| end < begin))
        {
            settled = settled.min(from + begin);
        }
        let rest = self.kept.split_off(settled);
        let text = self.take();
        self.kept = rest;
        text
    }
}

/// What a cut at `at` would go through: a secret or a word.
fn unbroken(bytes: &[u8], at: usize) -> Range<usize> {
    let near = at.saturating_sub(MARGIN)..bytes.len().min(at + MARGIN);
    let mut found =
        secrets::find(&bytes[near.clone()]).map(|span| near.start + span.start..near.start + span.end);
    found.find(|span| span.start < at && at < span.end).unwrap_or_else(|| word_around(bytes, at))
}

fn word_around(bytes: &[u8], at: usize) -> Range<usize> {
    let in_word = |byte: &&u8| !byte.is_ascii_whitespace();
    let before = bytes[..at].iter().rev().take(LONGEST_WORD).take_while(in_word).count();
    let after =
        if before == 0 { 0 } else { bytes[at..].iter().take(LONGEST_WORD).take_while(in_word).count() };
    let continues = |at: usize| bytes.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let (start, end) = (at - before, at + after);
    let start = (start.saturating_sub(3)..=start).rfind(|&at| !continues(at)).unwrap_or(start);
    start..(end..=end + 3).find(|&at| !continues(at)).unwrap_or(end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn capped(output: &str) -> String {
        let mut capture = Capture::default();
        output.as_bytes().chunks(4093).for_each(|piece| capture.push(piece));
        capture.take()
    }

    fn private_key() -> String {
        format!(
            "-----BEGIN RSA PRIVATE KEY-----\n{}-----END RSA PRIVATE KEY-----\n",
            format!("{}\n", "Ab3/".repeat(16)).repeat(50)
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..Default::default() })]

        #[test]
        fn both_ends_are_kept_and_the_count_is_exact(unit in "[a 修ü🌍\n]{1,12}", times in 1..40_000_usize) {
            let output = unit.repeat(times);
            let text = capped(&output);
            prop_assert!(text.len() < 24_200 && text.lines().count() < 505 && !text.contains(char::REPLACEMENT_CHARACTER));
            match text.split_once('[') {
                None => prop_assert_eq!(text, output),
                Some((head, rest)) => {
                    let (count, tail) = (rest.split(' ').next().unwrap(), rest.split_once("]\n").unwrap().1);
                    // The note starts on a line of its own, for which a line end may have been added.
                    let shown = output.len() - count.parse::<usize>().unwrap() - tail.len();
                    let start = &output[..shown];
                    prop_assert_eq!(head, if start.ends_with('\n') { start.to_owned() } else { format!("{start}\n") });
                    prop_assert!(output.ends_with(tail));
                }
            }
        }
    }

    #[test]
    fn the_count_is_that_of_the_lines_left_out() {
        let lines = |range: std::ops::Range<u32>| String::from_iter(range.map(|line| format!("{line:09}\n")));
        assert_eq!(capped(&lines(0..500)), lines(0..500));
        for total in [501, 100_000] {
            let note = "bytes left out. To see them, filter the output or send it to a file.";
            let expected =
                format!("{}[{} {note}]\n{}", lines(0..150), (total - 500) * 10, lines(total - 350..total));
            assert_eq!(capped(&lines(0..total)), expected);
        }
    }

    #[test]
    fn no_cut_leaves_half_a_secret_for_screening_to_miss() {
        let filler = |bytes: usize| "filler ".repeat(bytes / 7);
        for shift in (0..3300).step_by(150) {
            let (key, token) = (private_key(), format!("ghp_{} ", "Zz09".repeat(60)));
            for secret in [key, token] {
                let text = capped(
                    &[filler(8000 - shift), secret.clone(), filler(500_000), secret, filler(16_000 - shift)]
                        .concat(),
                );
                let mut rest = text.clone();
                secrets::find(&text).for_each(|span| rest = rest.replace(&text[span], ""));
                assert!(!rest.contains("Ab3/") && !rest.contains("Zz09"), "{shift}");
            }
        }
    }

    #[test]
    fn what_is_still_arriving_waits() {
        let (mut capture, key) = (Capture::default(), private_key());
        capture.push(b"ready\nghp_hal");
        assert_eq!(capture.take_settled(), "ready\n");
        capture.push(format!("f\n{}", &key[..500]).as_bytes());
        assert_eq!(capture.take_settled(), "ghp_half\n");
        capture.push(&key.as_bytes()[500..]);
        assert_eq!(capture.take_settled(), key);
    }
}
