//! Any edit of any document gives the text that it would give in a text file.

use authoring::Review::{Accept, Reject};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::fixtures::*;

crate::tests![an_edit_gives_its_text_and_rejecting_it_gives_the_original];

fn words(most: usize) -> impl Strategy<Value = String> {
    let word = prop::sample::select(vec![
        "rent",
        "is",
        "due",
        "Größe",
        "1.250,00",
        "a&b",
        "日本",
        "**bold**",
        "*two words*",
    ]);
    prop::collection::vec(word, 1..most).prop_map(|words| words.join(" "))
}

fn block() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => words(30),
        1 => words(4).prop_map(|text| format!("## {text}")),
        1 => (words(4), words(4)).prop_map(|(a, b)| format!("- {a}\n- {b}")),
        1 => (words(3), words(3)).prop_map(|(a, b)| format!("{a}\\\n{b}")),
    ]
}

fn an_edit_gives_its_text_and_rejecting_it_gives_the_original() {
    let usual = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { usual.cases } else { 40 };
    let rng_seed = if matches!(usual.rng_seed, RngSeed::Random) { RngSeed::Fixed(1) } else { usual.rng_seed };
    let mut runner = TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..usual });
    let lines = prop::collection::vec(words(5), 0..3);
    let inputs = (prop::collection::vec(block(), 1..12), any::<[prop::sample::Index; 2]>(), lines);
    let outcome = runner.run(&inputs, |(blocks, [start, length], lines)| {
        let file = docx(&blocks.join("\n\n"));
        let before = text(&file);
        let borders =
            before.char_indices().filter(|(at, _)| *at == 0 || before[..*at].ends_with([' ', '\n']));
        let borders: Vec<usize> = borders
            .map(|(at, _)| at)
            .filter(|at| !before[..*at].ends_with("# ") && !before[..*at].ends_with("- "))
            .collect();
        let first = start.index(borders.len());
        let end = borders.get(first + 1 + length.index(40)).map_or(before.len(), |next| next - 1);
        let middle = lines.join("\n").replace('*', "");
        let after = [&before[..borders[first]], &middle, &before[end..]].concat();
        let tidy = |text: &str| {
            Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join("\n")
        };
        if tidy(&after) == before {
            return Ok(());
        }
        prop_assert_eq!(tidy(&text(&edited(&file, &before, &after))), tidy(&after));
        let with_changes = tracked(&file, &before, &after);
        prop_assert_eq!(tidy(&text(&apply(&with_changes, review("", Accept)))), tidy(&after));
        prop_assert_eq!(formats(&apply(&with_changes, review("", Reject))), formats(&file));
        Ok(())
    });
    outcome.unwrap();
}
