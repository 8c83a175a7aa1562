//! Which old lines have become which new ones.
//!
//! Equal lines are paired first. Between them, the words are compared, and two lines are linked if they share
//! half of the shorter one. Lines that are linked through each other form a group, so a paragraph that was split
//! or joined keeps its runs. What is left is paired in order, so that a rewritten paragraph keeps its style.

use std::collections::BTreeMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// More pairs of lines than this are compared in halves.
const MOST_COMPARED: usize = 2500;

/// Old lines, and the new ones in their place. Either may be none.
pub(super) type Group = (Range<usize>, Range<usize>);

/// Groups that cover all lines, in order. Only lines that `may_pair` are paired in order.
pub(super) fn groups(old: &[&str], new: &[&str], may_pair: &dyn Fn(usize, usize) -> bool) -> Vec<Group> {
    let mut linked: Vec<Group> = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, old, new) {
        let (tag, olds, news) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            linked.extend(olds.zip(news).map(|(old, new)| (old..old + 1, new..new + 1)));
            continue;
        }
        for (one, other) in links(&old[olds.clone()], &new[news.clone()]) {
            let (one, other) = (olds.start + one, news.start + other);
            match linked.last_mut() {
                Some(last) if last.0.contains(&one) || last.1.contains(&other) => {
                    (last.0.end, last.1.end) = (one + 1, other + 1)
                }
                _ => linked.push((one..one + 1, other..other + 1)),
            }
        }
    }
    let (mut groups, mut done) = (Vec::new(), (0, 0));
    for group in linked {
        groups.extend(in_order(old, new, (done.0..group.0.start, done.1..group.1.start), may_pair));
        done = (group.0.end, group.1.end);
        groups.push(group);
    }
    groups.extend(in_order(old, new, (done.0..old.len(), done.1..new.len()), may_pair));
    groups
}

/// Pairs lines without changing their order, so that the pairs are as many and as alike as can be. A total's row
/// thereby stays the total's row, however many rows come before it.
pub(super) fn in_order(
    old: &[&str],
    new: &[&str],
    (olds, news): Group,
    may_pair: &dyn Fn(usize, usize) -> bool,
) -> Vec<Group> {
    if olds.len() * news.len() > MOST_COMPARED {
        let middle = (olds.start + olds.len() / 2, news.start + news.len() / 2);
        let halves = [(olds.start..middle.0, news.start..middle.1), (middle.0..olds.end, middle.1..news.end)];
        return halves.into_iter().flat_map(|half| in_order(old, new, half, may_pair)).collect();
    }
    let words_of = |lines: &[&'_ str]| {
        Vec::from_iter(
            lines.iter().map(|line| Vec::from_iter(words(&[line]).0.into_iter().map(String::from))),
        )
    };
    let (old_words, new_words) = (words_of(&old[olds.clone()]), words_of(&new[news.clone()]));
    // The best score for the lines from these two on, and whether it pairs them.
    let mut best = vec![vec![(0, false); news.len() + 1]; olds.len() + 1];
    for (one, first) in old_words.iter().enumerate().rev() {
        for (other, second) in new_words.iter().enumerate().rev() {
            best[one][other] = (best[one + 1][other].0.max(best[one][other + 1].0), false);
            if may_pair(olds.start + one, news.start + other) {
                let shared = first
                    .iter()
                    .take(20)
                    .filter(|word| second.iter().take(20).any(|own| own == *word))
                    .count();
                let score = 1 + shared + 2 * usize::from(first.first() == second.first());
                best[one][other] = best[one][other].max((best[one + 1][other + 1].0 + score, true));
            }
        }
    }
    let (mut groups, mut one, mut other) = (Vec::<Group>::new(), 0, 0);
    while one < olds.len() || other < news.len() {
        let (at_old, at_new) = (olds.start + one, news.start + other);
        if best[one][other].1 {
            groups.push((at_old..at_old + 1, at_new..at_new + 1));
            (one, other) = (one + 1, other + 1);
        } else if one < olds.len() && best[one + 1][other].0 == best[one][other].0 {
            groups.push((at_old..at_old + 1, at_new..at_new));
            one += 1;
        } else {
            groups.push((at_old..at_old, at_new..at_new + 1));
            other += 1;
        }
    }
    groups
}

fn links(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let ((old_words, old_lines), (new_words, new_lines)) = (words(old), words(new));
    let mut shared: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, olds, news) = operation.as_tag_tuple();
        for (one, other) in olds.zip(news).filter(|_| tag == DiffTag::Equal) {
            *shared.entry((old_lines[one], new_lines[other])).or_default() += old_words[one].len();
        }
    }
    let length = |line: &str| words(&[line]).0.iter().map(|word| word.len()).sum::<usize>();
    shared.retain(|(one, other), shared| *shared * 2 >= length(old[*one]).min(length(new[*other])));
    shared.into_keys().collect()
}

/// The words of all lines, and the line of each.
fn words<'t>(lines: &[&'t str]) -> (Vec<&'t str>, Vec<usize>) {
    let of_line = |(number, line): (usize, &&'t str)| {
        let words = crate::edit::words::tokens(line)
            .into_iter()
            .filter(|token| token.contains(char::is_alphanumeric));
        words.map(move |word| (word, number))
    };
    lines.iter().enumerate().flat_map(of_line).unzip()
}
