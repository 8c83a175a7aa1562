//! The numbers and bullets that Word puts before paragraphs. The file holds only their rules.

use std::collections::HashMap;

use ooxml::{Element, Node};

pub(crate) const LEVELS: usize = 9;

#[derive(Clone, Default)]
pub(crate) struct Level {
    pub start: u32,
    /// As Word names it, such as `lowerRoman`.
    pub format: String,
    /// Such as `%1.%2)`.
    pub pattern: String,
}

#[derive(Default)]
struct List {
    /// Lists of one family count on from each other.
    family: String,
    levels: [Level; LEVELS],
    /// The levels that start anew at this list's first paragraph.
    restarts: Vec<usize>,
}

#[derive(Default)]
pub struct Numbering {
    lists: HashMap<String, List>,
    counts: HashMap<String, [Option<u32>; LEVELS]>,
}

impl Numbering {
    pub fn new<'a>(root: Node<'a, 'a>) -> Self {
        let families: HashMap<_, _> =
            root.all("abstractNum").into_iter().map(|node| (node.attribute("abstractNumId"), node)).collect();
        let index = |node: Node| node.attribute("ilvl")?.parse().ok().filter(|&index: &usize| index < LEVELS);
        let list = |node: Node<'a, 'a>| {
            let family = node.value(&["abstractNumId"])?;
            let mut list = List { family: family.into(), ..List::default() };
            for level in families.get(&Some(family))?.all("lvl").into_iter().chain(node.all("lvl")) {
                list.levels[index(level)?] = Level {
                    start: level.value(&["start"]).and_then(|start| start.parse().ok()).unwrap_or(0),
                    format: level.value(&["numFmt"]).unwrap_or_default().into(),
                    pattern: level.value(&["lvlText"]).unwrap_or_default().into(),
                };
            }
            for change in node.all("lvlOverride") {
                if let Some(start) = change.value(&["startOverride"]).and_then(|start| start.parse().ok()) {
                    list.levels[index(change)?].start = start;
                    list.restarts.push(index(change)?);
                }
            }
            Some((node.attribute("numId")?.to_owned(), list))
        };
        Self { lists: root.all("num").into_iter().filter_map(list).collect(), counts: HashMap::new() }
    }

    /// Adds a list from a file of another format.
    pub(crate) fn define(&mut self, id: &str, family: &str, levels: [Level; LEVELS], restarts: Vec<usize>) {
        self.lists.insert(id.into(), List { family: family.into(), levels, restarts });
    }

    /// Makes `start` the next number at this level of this list.
    pub(crate) fn restart(&mut self, list: &str, depth: usize, start: u32) {
        if let Some(list) = self.lists.get(list).filter(|_| depth < LEVELS) {
            self.counts.entry(list.family.clone()).or_default()[depth] = start.checked_sub(1);
        }
    }

    /// Counts one more paragraph at this level of this list, and gives its label.
    pub fn next(&mut self, list: &str, depth: usize) -> Option<String> {
        let list = self.lists.get_mut(list)?;
        let level = list.levels.get(depth)?;
        let counts = self.counts.entry(list.family.clone()).or_default();
        list.restarts.drain(..).for_each(|restarted| counts[restarted] = None);
        counts[depth] = Some(counts[depth].map_or(level.start, |count| count.saturating_add(1)));
        counts[depth + 1..].fill(None);
        if level.format == "bullet" {
            return Some("-".into());
        }
        let mut label = level.pattern.clone();
        for (n, (level, count)) in list.levels.iter().zip(counts).enumerate().take(depth + 1) {
            label = label
                .replace(&format!("%{}", n + 1), &spell(*count.get_or_insert(level.start), &level.format));
        }
        Some(label).filter(|label| !label.is_empty())
    }
}

/// The number before a paragraph on a slide, by a scheme such as `alphaLcParenR`.
pub fn slide_label<'a>(scheme: Node<'a, 'a>, count: u32) -> String {
    let scheme = scheme.attribute("type").unwrap_or_default();
    let format = match scheme.get(..7) {
        Some("alphaLc") => "lowerLetter",
        Some("alphaUc") => "upperLetter",
        Some("romanLc") => "lowerRoman",
        Some("romanUc") => "upperRoman",
        _ => "decimal",
    };
    let number = spell(count, format);
    if scheme.ends_with("ParenBoth") {
        format!("({number}) ")
    } else {
        format!("{number}{} ", if scheme.ends_with("ParenR") { ')' } else { '.' })
    }
}

fn spell(count: u32, format: &str) -> String {
    match (format, count) {
        ("none", _) => String::new(),
        ("decimalZero", _) => format!("{count:02}"),
        // After z, Word goes on with aa, bb, cc.
        ("lowerLetter", 1..=780) => {
            char::from(b'a' + ((count - 1) % 26) as u8).to_string().repeat(count.div_ceil(26) as usize)
        }
        ("lowerRoman", 1..=3999) => roman(count),
        ("decimalEnclosedCircle", 1..=20) => char::from_u32(0x245f + count).into_iter().collect(),
        ("upperLetter", _) => spell(count, "lowerLetter").to_uppercase(),
        ("upperRoman", _) => spell(count, "lowerRoman").to_uppercase(),
        _ => count.to_string(),
    }
}

fn roman(mut count: u32) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let signs = ["m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"];
    let mut spelt = String::new();
    for (value, sign) in values.into_iter().zip(signs) {
        spelt += &sign.repeat((count / value) as usize);
        count %= value;
    }
    spelt
}
