//! Mutating a case. Most changes to the bytes of XML make it malformed, so its elements are mutated too.

use std::hash::{DefaultHasher, Hash, Hasher};

use libfuzzer_sys::fuzzer_mutate;
use ooxml::{Element, Node, Splices};

use crate::Case;

const VALUES: [&str; 20] = [
    "",
    "0",
    "1",
    "-1",
    "2",
    "9",
    "255",
    "0.5",
    "NaN",
    "1e308",
    "16384",
    "1048576",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "A1:XFD1",
    "XFD1048576",
    "ä|€😀",
    "rId1",
];

/// The fuzzer wants the same mutation for the same seed.
struct Dice(DefaultHasher);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        count.hash(&mut self.0);
        self.0.finish() as usize % count.max(1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

pub fn mutate(input: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let Some(mut case) = Case::parse(&input[..size]) else { return fuzzer_mutate(input, size, most) };
    let mut dice = Dice(DefaultHasher::new());
    seed.hash(&mut dice.0);
    // The larger a part, the likelier it is picked.
    let mut place = dice.below(case.parts.iter().map(|(_, bytes)| bytes.len().isqrt() + 1).sum());
    let is_picked = |(_, bytes): &&mut (String, Vec<u8>)| {
        place.checked_sub(bytes.len().isqrt() + 1).map(|rest| place = rest).is_none()
    };
    let Some((_, part)) = case.parts.iter_mut().find(is_picked) else { return size };
    match dice.below(10) {
        0 => case.choices.0.fill_with(|| dice.below(256) as u8),
        1 => case.choices.0[dice.below(case.choices.0.len())] = dice.below(256) as u8,
        2 => case.text = String::from_utf8_lossy(&mutated(case.text.into(), 64)).into(),
        _ if part.is_empty() => case.text = String::from_utf8_lossy(&mutated(case.text.into(), 64)).into(),
        3..=8 if let Some(xml) = mutated_xml(part, &mut dice) => *part = xml.into(),
        // Binary formats go by offsets, which a change of length would all break.
        kind => *part = mutated(std::mem::take(part), if kind % 2 == 0 { 0 } else { 64 }),
    }
    let mutated = case.to_input();
    if mutated.len() > most.min(input.len()) {
        return size;
    }
    input[..mutated.len()].copy_from_slice(&mutated);
    mutated.len()
}

fn mutated(mut bytes: Vec<u8>, growth: usize) -> Vec<u8> {
    let size = bytes.len();
    bytes.resize(size + growth, 0);
    let new_size = fuzzer_mutate(&mut bytes, size, size + growth);
    bytes.truncate(if growth == 0 { size } else { new_size });
    bytes
}

fn mutated_xml(part: &[u8], dice: &mut Dice) -> Option<String> {
    let xml = str::from_utf8(part).ok()?;
    let (tree, mut splices) = (ooxml::parse(xml).ok()?, Splices::new(xml));
    let elements: Vec<Node> = tree.root_element().descendants().filter(Node::is_element).skip(1).collect();
    let (node, other) = (dice.pick(&elements)?, dice.pick(&elements)?);
    let new_value = |old: &str, dice: &mut Dice| match dice.below(4) {
        0 => String::from_utf8_lossy(&mutated(old.into(), 16)).into_owned(),
        1 if let Some(attribute) = other.attributes().last() => attribute.value().into(),
        _ => VALUES[dice.below(VALUES.len())].into(),
    };
    match dice.below(10) {
        0 => splices.remove(node),
        1 => splices.after(node, node.source()),
        2 => splices.before(node, other.source()),
        3 => splices.append(node, other.source()),
        4 => splices.replace(node.range(), String::from_iter(node.children().map(|child| child.source()))),
        5 => {
            let text = dice.pick(&Vec::from_iter(tree.descendants().filter(Node::is_text)))?;
            splices.set_content(text.parent()?, ooxml::escape(&new_value(text.text()?, dice)));
        }
        kind => {
            let attribute = dice.pick(&Vec::from_iter(node.attributes()))?;
            let name = &xml[attribute.range_qname()];
            match kind {
                6 => splices.remove_attribute(node, name),
                _ => splices.set_attribute(node, name, &new_value(attribute.value(), dice)),
            }
        }
    }
    splices.apply().ok()
}
