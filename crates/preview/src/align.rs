//! Which paragraph or row of an earlier state has become which of a later one.

use std::hash::Hash;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

/// Past this, a diff is still right, only no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(2);
/// A stretch with more possible pairs than this is paired in order.
const MOST_COMPARED: usize = 10_000;

/// Positions in the earlier and the later state. An item that was added or removed has only one.
pub(crate) type Pair = (Option<usize>, Option<usize>);

pub(crate) fn diff<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + PATIENCE))
}

/// Every item of both states once, in order.
///
/// A diff finds the items that are equal. Where a stretch was replaced by one of another length, as when a row is
/// inserted above a total that changes, each item of the shorter goes with the item of the longer that has the
/// greatest `likeness`, among those that leave a partner for the rest.
pub(crate) fn align<T: Eq + Hash>(old: &[T], new: &[T], likeness: impl Fn(usize, usize) -> f32) -> Vec<Pair> {
    let mut pairs = Vec::with_capacity(old.len().max(new.len()));
    for (tag, old, new) in diff(old, new).iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            pairs.extend(old.zip(new).map(|(old, new)| (Some(old), Some(new))));
        } else if old.len() <= new.len() {
            pairs.extend(pair_up(old, new, &likeness).into_iter().map(|(old, new)| (old, Some(new))));
        } else {
            let found = pair_up(new, old, |new, old| likeness(old, new));
            pairs.extend(found.into_iter().map(|(new, old)| (Some(old), new)));
        }
    }
    pairs
}

/// Each item of `more`, with its partner among `fewer`.
fn pair_up(
    fewer: Range<usize>,
    more: Range<usize>,
    likeness: impl Fn(usize, usize) -> f32,
) -> Vec<(Option<usize>, usize)> {
    let compares = fewer.len() * (more.len() - fewer.len()) <= MOST_COMPARED;
    let (mut pairs, mut next) = (Vec::new(), more.start);
    for item in fewer.clone() {
        let (last, mut partner) = (more.end - (fewer.end - item), next);
        if compares && last > next {
            // Of equals, the first wins.
            let scored = (next..=last).rev().map(|other| (likeness(item, other), other));
            partner = scored.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(next, |(_, other)| other);
        }
        pairs.extend((next..partner).map(|alone| (None, alone)));
        pairs.push((Some(item), partner));
        next = partner + 1;
    }
    pairs.extend((next..more.end).map(|alone| (None, alone)));
    pairs
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_item_comes_once_and_in_order(old in vec(0..9u8, 0..12), new in vec(0..9u8, 0..12)) {
            let pairs = super::align(&old, &new, |one, other| -f32::from(old[one].abs_diff(new[other])));
            prop_assert!(pairs.iter().filter_map(|pair| pair.0).eq(0..old.len()));
            prop_assert!(pairs.iter().filter_map(|pair| pair.1).eq(0..new.len()));
        }
    }
}
