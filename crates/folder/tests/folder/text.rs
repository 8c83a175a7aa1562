use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use folder::text::{Blocks, EditError, TextFile, decode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PRICES: &str = "Größe;Preis\r\nKäse für Müller;1\r\nÄpfel, süß;Grüße aus Köln\r\n";

/// The ways in which people's programs save a text.
const SAVERS: [fn(&str) -> Vec<u8>; 5] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| WINDOWS_1252.encode(text).0.into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
];

fn edited(bytes: impl Into<Vec<u8>>, old: &str, new: &str) -> Result<Vec<u8>, EditError> {
    let mut file = TextFile::new(bytes.into()).unwrap();
    file.replace(old, new, false)?;
    Ok(file.into_bytes())
}

#[test]
fn one_changed_digit_changes_only_its_bytes_in_every_encoding() {
    for save in SAVERS {
        assert_eq!(decode(&save(PRICES)).unwrap(), PRICES);
        let after = edited(save(PRICES), "Müller;1\nÄpfel", "Müller;2\nÄpfel");
        assert_eq!(after, Ok(save(&PRICES.replace(";1", ";2"))));
    }
}

#[test]
fn a_stray_byte_does_not_change_how_the_rest_reads() {
    for stray in [&b"\xe9\n"[..], b"\xc3"] {
        let bytes = [PRICES.as_bytes(), stray].concat();
        assert!(decode(&bytes).unwrap().starts_with(PRICES));
        assert_eq!(
            edited(bytes, ";1", ";ü").unwrap(),
            [PRICES.replace(";1", ";ü").as_bytes(), stray].concat()
        );
    }
}

#[test]
fn line_ends_match_each_other_and_are_kept() {
    assert_eq!(
        edited("\tfoo\r\n\tbar\r\n", "\tfoo\n\tbar", "\tone\n\ttwo\n\tsix").unwrap(),
        b"\tone\r\n\ttwo\r\n\tsix\r\n"
    );
    assert_eq!(edited("a\nb\r\nc\nd", "a\nb\nc\nd", "1\nb\nc\n4").unwrap(), b"1\nb\r\nc\n4");
    assert_eq!(edited("a\r\nb", "b", "b\nc").unwrap(), b"a\r\nb\r\nc");
}

#[test]
fn bytes_with_two_spellings_or_none_survive_an_edit() {
    // 0x8790 reads as U+2252, which would be written as 0x81E0.
    let japanese = |digit: &[u8]| {
        [&SHIFT_JIS.encode("これは日本語の文章です。価格は").0, &b"\x87\x90"[..], digit].concat()
    };
    assert_eq!(edited(japanese(b"1"), "は≒1", "は≒2"), Ok(japanese(b"2")));
    assert_eq!(edited(*b"\xef\xbb\xbfa\xe41\xff", "1", "2").unwrap(), b"\xef\xbb\xbfa\xe42\xff");
}

#[test]
fn a_character_that_the_encoding_lacks_is_named() {
    let refused = edited(SAVERS[2](PRICES), ";1", ";修");
    assert_eq!(refused, Err(EditError::Unencodable { encoding: "windows-1252", character: '修' }));
}

#[test]
fn an_edit_with_two_places_is_refused_even_if_they_overlap() {
    assert_eq!(edited("x\ny\nx\n", "x", "z"), Err(EditError::Ambiguous { count: 2, lines: vec![1, 3] }));
    assert!(matches!(edited("aaa", "aa", "b"), Err(EditError::Ambiguous { .. })));
}

#[test]
fn a_miss_quotes_the_nearest_lines() {
    let code =
        "fn other() {\n\tlet sum = 0;\n}\n\nfn total(items: &[u32]) -> u32 {\n\titems.iter().sum()\n}\n";
    let Err(EditError::NoMatch(Some(near))) =
        edited(code, "fn total(item: &[u32]) -> u32 {\n    items.iter().sum()", "")
    else {
        panic!("nothing was near")
    };
    assert_eq!(
        (near.line, near.text.as_str()),
        (5, "fn total(items: &[u32]) -> u32 {\n\titems.iter().sum()")
    );
    assert_eq!(edited(code, "nothing like it", ""), Err(EditError::NoMatch(None)));
}

#[test]
fn a_miss_spells_out_what_cannot_be_seen() {
    for (text, spelt) in [
        ("Herr Mu\u{308}ller zahlt", r"u\u{308}"),
        ("Herr\u{a0}Müller zahlt", r"\u{a0}"),
        ("Herr\rMüller zahlt", r"\r"),
    ] {
        assert!(edited(text, "Herr Müller zahlt", "").unwrap_err().to_string().contains(spelt));
    }
}

#[test]
fn a_rewrite_keeps_encoding_mark_and_line_ends() {
    for save in SAVERS {
        let mut file = TextFile::new(save(PRICES)).unwrap();
        file.rewrite("Öl\nSüß\n").unwrap();
        assert_eq!(file.into_bytes(), save("Öl\r\nSüß\r\n"));
    }
}

#[test]
fn a_large_file_comes_in_whole_lines_whatever_its_encoding() {
    let text = "plain line\n".repeat(100_000) + &PRICES.repeat(50);
    for save in SAVERS {
        let mut blocks = Vec::new();
        let take = |block: &str, _| {
            blocks.push(block.to_owned());
            true
        };
        assert!(Blocks::default().read(&save(&text)[..], take).unwrap());
        assert!(
            blocks.len() > 1 && blocks.iter().all(|block| block.ends_with('\n')) && blocks.concat() == text
        );
    }
    assert!(!Blocks::default().read(&b"\x7fELF\0"[..], |_, _| panic!("not text")).unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_edit_gives_the_file_that_saving_the_new_text_would(
        [before, old, new, after] in ["[abü \t\n]{0,12}", "[abü \n]{0,8}", "[abß \n]{0,8}", "[abü \t\n]{0,12}"],
        save in 0..SAVERS.len(),
        line_end in prop_oneof![Just("\n"), Just("\r\n")],
    ) {
        let file = |middle: &str| {
            SAVERS[save](&format!("{PRICES}{before}<{middle}>{after}").replace('\r', "").replace('\n', line_end))
        };
        prop_assume!(decode(&file(&old)).unwrap().starts_with("Größe"));
        prop_assert_eq!(edited(file(&old), &format!("<{old}>"), &format!("<{new}>")), Ok(file(&new)));
    }

    #[test]
    fn any_bytes_around_an_edit_stay_as_they_are(
        [before, after] in [prop::collection::vec(1u8.., 0..30), prop::collection::vec(1u8.., 0..30)],
        mark in prop_oneof![Just(&b""[..]), Just(&b"\xef\xbb\xbf"[..])],
    ) {
        let file = |middle: &[u8]| [mark, &before, middle, &after].concat();
        prop_assert_eq!(edited(file(b"  old text  "), "old text", "new"), Ok(file(b"  new  ")));
    }

    #[test]
    fn replacing_all_agrees_with_plain_replacement(text in "([ab\n]|\r\n){0,30}", old in "[ab\n]{1,3}", new in "[ac\n]{0,3}") {
        let plain = text.replace('\r', "");
        let mut file = TextFile::new(text.into()).unwrap();
        prop_assert_eq!(file.replace(&old, &new, true).unwrap_or(0), plain.matches(&old).count());
        prop_assert_eq!(file.text().replace("\r\n", "\n"), plain.replace(&old, &new));
    }
}
