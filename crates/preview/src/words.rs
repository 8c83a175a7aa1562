//! Marks the words in which two states of a text differ.

use std::mem::discriminant;

use protocol::preview::{Block, BlockKind, Look, Run};
use similar::{DiffOp, DiffTag};

use crate::align::{align, diff};
use crate::flow::{push, text_of};

/// Two paragraphs that share fewer of their words read better one after the other than mixed.
const LEAST_LIKENESS: f32 = 0.3;

/// The blocks of `new`, with what is gone from `old` in its place among them.
pub(crate) fn mark_changes(old: &[Block], new: &[Block]) -> Vec<Block> {
    let key = |block: &Block| {
        (discriminant(&block.kind), Vec::from_iter(block.cells.iter().map(|cell| text_of(cell))))
    };
    let (old_keys, new_keys) = (Vec::from_iter(old.iter().map(key)), Vec::from_iter(new.iter().map(key)));
    let likeness =
        |one: usize, other: usize| likeness(&old_keys[one].1.join(" "), &new_keys[other].1.join(" "));
    let mut blocks = Vec::new();
    for pair in align(&old_keys, &new_keys, likeness) {
        match pair {
            (Some(one), Some(other)) if old_keys[one] == new_keys[other] => {
                // A word that has become a tracked deletion, or is struck out, reads the same.
                blocks.push(Block { changed: old[one].cells != new[other].cells, ..new[other].clone() });
            }
            (Some(one), Some(other))
                if old_keys[one].0 == new_keys[other].0 && likeness(one, other) >= LEAST_LIKENESS =>
            {
                blocks.push(merged(&old[one], &new[other]));
            }
            (one, other) => {
                blocks.extend(one.map(|one| whole(&old[one], Look::Removed)));
                blocks.extend(other.map(|other| whole(&new[other], Look::Added)));
            }
        }
    }
    blocks
}

/// The same runs with one more look.
pub(crate) fn with_look(runs: &[Run], look: Look) -> Vec<Run> {
    runs.iter().map(|run| Run { text: run.text.clone(), looks: [&run.looks[..], &[look]].concat() }).collect()
}

/// The runs of `new`, with the words that were removed before those that took their place.
pub(crate) fn mark_words(old: &[Run], new: &[Run]) -> Vec<Run> {
    let (old, new) = (styled_words(old), styled_words(new));
    let (old_texts, new_texts): (Vec<&str>, Vec<&str>) =
        (old.iter().map(|word| word.0).collect(), new.iter().map(|word| word.0).collect());
    let changes = diff(&old_texts, &new_texts);
    let (mut runs, mut removed, mut added) = (Vec::new(), Vec::new(), Vec::new());
    let take = |runs: &mut Vec<Run>, words: &[(&str, &[Look])]| {
        words.iter().for_each(|(text, looks)| push(runs, text, looks));
    };
    let marked = |removed: &mut Vec<Run>, added: &mut Vec<Run>| {
        [with_look(&std::mem::take(removed), Look::Removed), with_look(&std::mem::take(added), Look::Added)]
            .concat()
    };
    for (position, (tag, from, to)) in changes.iter().map(DiffOp::as_tag_tuple).enumerate() {
        // A lone space between two changes would cut one new phrase into pieces.
        let is_within_change = new_texts[to.clone()] == [" "] && position > 0 && position + 1 < changes.len();
        if tag == DiffTag::Equal && !is_within_change {
            runs.extend(marked(&mut removed, &mut added));
            take(&mut runs, &new[to]);
        } else {
            take(&mut removed, &old[from]);
            take(&mut added, &new[to]);
        }
    }
    runs.extend(marked(&mut removed, &mut added));
    runs
}

fn whole(block: &Block, look: Look) -> Block {
    let kind = match &block.kind {
        BlockKind::Line { .. } if look == Look::Removed => BlockKind::Line { number: None },
        other => other.clone(),
    };
    let mut cells = Vec::from_iter(block.cells.iter().map(|cell| with_look(cell, look)));
    // An empty line has to show that it came or went.
    if let [cell] = &mut cells[..]
        && cell.is_empty()
    {
        push(cell, " ", &[look]);
    }
    Block { kind, cells, changed: true }
}

fn merged(old: &Block, new: &Block) -> Block {
    let texts = |block: &Block| Vec::from_iter(block.cells.iter().map(|cell| text_of(cell)));
    let (old_texts, new_texts) = (texts(old), texts(new));
    let pairs = if old_texts.len() == new_texts.len() {
        (0..new_texts.len()).map(|at| (Some(at), Some(at))).collect()
    } else {
        align(&old_texts, &new_texts, |one, other| likeness(&old_texts[one], &new_texts[other]))
    };
    let cells = pairs.into_iter().map(|(one, other)| {
        mark_words(one.map_or(&[], |at| &old.cells[at]), other.map_or(&[], |at| &new.cells[at]))
    });
    Block { kind: new.kind.clone(), cells: cells.collect(), changed: true }
}

/// The share of their words that two texts have in common.
fn likeness(old: &str, new: &str) -> f32 {
    let [mut old, mut new] =
        [old, new].map(|text| Vec::from_iter(words(text).filter(|word| !word.trim().is_empty())));
    old.sort_unstable();
    new.sort_unstable();
    let found =
        |some: &[&str], among: &[&str]| some.iter().filter(|word| among.binary_search(word).is_ok()).count();
    (found(&old, &new) + found(&new, &old)) as f32 / (old.len() + new.len()).max(1) as f32
}

fn styled_words(runs: &[Run]) -> Vec<(&str, &[Look])> {
    runs.iter().flat_map(|run| words(&run.text).map(|word| (word, &run.looks[..]))).collect()
}

/// Words, numbers such as `1.250,00` as a whole, and each other character by itself.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let goes_on = |(at, character): &(usize, char)| {
            let is_in_number = matches!(character, '.' | ',') && is_digit_at(at - 1) && is_digit_at(at + 1);
            is_letter(first) && (is_letter(*character) || is_in_number)
        };
        let end = text.char_indices().skip(1).find(|next| !goes_on(next)).map_or(text.len(), |(at, _)| at);
        let (word, rest) = text.split_at(end);
        text = rest;
        Some(word)
    })
}

/// Chinese and Japanese have no spaces, so each of their characters counts as a word.
fn is_letter(character: char) -> bool {
    let is_part = character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character);
    is_part && !('\u{3040}'..='\u{9fff}').contains(&character)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::flow::plain;

    fn without(runs: &[Run], look: Look) -> String {
        runs.iter().filter(|run| !run.looks.contains(&look)).map(|run| run.text.as_str()).collect()
    }

    #[test]
    fn a_phrase_and_an_amount_are_marked_whole() {
        let runs = mark_words(&plain("Pay 1.250,00 by next week."), &plain("Pay 1.350,00 by 15 March."));
        let texts = Vec::from_iter(runs.iter().map(|run| run.text.as_str()));
        assert_eq!(texts, ["Pay ", "1.250,00", "1.350,00", " by ", "next week", "15 March", "."]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_marks_give_back_both_texts(old in "[aü1,. 文]{0,24}", new in "[aü1,. 文]{0,24}") {
            let runs = mark_words(&plain(&old), &plain(&new));
            prop_assert_eq!((without(&runs, Look::Added), without(&runs, Look::Removed)), (old, new));
        }
    }
}
