use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use folder::text::{Blocks, Charset, EditError, TextFile, decode};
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
    let mut file = TextFile::new(bytes.into(), Charset::Guess).unwrap();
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
fn a_guess_is_marked_and_a_named_encoding_replaces_it() {
    let read = |bytes: &[u8], charset| TextFile::new(bytes.into(), charset).unwrap();
    let named = |label| Charset::named(label).unwrap();
    assert!(!read(PRICES.as_bytes(), Charset::Guess).decoding().guessed);
    assert!(read(b"M\x9fller", Charset::Guess).decoding().guessed);
    for label in ["macintosh", "mac_roman", "Mac-Roman"] {
        let file = read(b"M\x9fller", named(label));
        assert_eq!((file.text(), file.decoding().guessed), ("Müller", false));
    }
    assert_eq!(read(b"h\0i\0", named("utf-16le")).text(), "hi");
    assert_eq!(read(&SAVERS[3]("ü"), named("latin_1")).text(), "ü", "a mark wins");
    assert_eq!(read("ü".as_bytes(), named("macintosh").instead_of_guess().unwrap()).text(), "ü");
    assert_eq!(Charset::named("klingon"), None);

    let with_stray = [PRICES.as_bytes(), b"\xe9\n"].concat();
    assert!(read(&with_stray, Charset::Guess).decoding().guessed);
    let mut file = read(&with_stray, named("utf-8"));
    assert!(file.decoding().lossy && file.text().starts_with(PRICES));
    file.replace(";1", ";ü", false).unwrap();
    assert_eq!(file.into_bytes(), [PRICES.replace(";1", ";ü").as_bytes(), b"\xe9\n"].concat());
}

#[test]
fn an_edit_that_misses_by_quotes_or_spaces_keeps_the_files_own() {
    let text = "Er sagt „ja“ zu 5\u{a0}€ – it’s fine\n";
    let after = |old, new| edited(text, old, new).map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(after("\"ja\" zu", "\"nein\" zu").unwrap(), text.replace("ja", "nein"));
    assert_eq!(after("5 € - it's", "60 € - it's").unwrap(), text.replace('5', "60"));
    // Here the new text might be meant with either kind.
    let Err(EditError::NoMatch(Some(near))) = after("5 €", "6 $") else { panic!("no line was shown") };
    assert_eq!(near.text, text.trim_end());
    assert!(matches!(edited("“a” „a“", "\"a\"", "\"b\""), Err(EditError::NoMatch(Some(_)))));
    assert!(matches!(edited("“a” “a”", "\"a\"", "\"b\""), Err(EditError::Ambiguous { .. })));
}

#[test]
fn a_rewrite_converts_to_a_named_encoding() {
    for (from, label, to) in [(2, "utf-8", 0), (1, "utf-8", 1), (1, "cp1252", 2), (0, "utf-16be", 4)] {
        let mut file = TextFile::new(SAVERS[from](PRICES), Charset::Guess).unwrap();
        file.rewrite(PRICES, Charset::named(label).unwrap()).unwrap();
        assert_eq!(file.into_bytes(), SAVERS[to](PRICES));
    }
}

#[test]
fn blocks_agree_with_the_whole_file_wherever_a_line_end_or_letter_is_cut() {
    for line in ["ab\r\n", "ab\r", "üb\r\n", "ü\r"] {
        for shift in 0..5 {
            let text = "x".repeat(shift) + &line.repeat(200_000);
            let mut read = String::new();
            let decoding = Blocks::default().read(text.as_bytes(), |block, _| {
                assert!(block.ends_with('\n'));
                read += block;
                true
            });
            assert!(!decoding.unwrap().unwrap().guessed);
            assert!(read == if line.ends_with('\n') { text } else { text.replace('\r', "\n") });
        }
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
        ("Herr\u{b}Müller zahlt", r"\u{b}"),
    ] {
        assert!(edited(text, "Herr Müller zahlt", "").unwrap_err().to_string().contains(spelt));
    }
}

#[test]
fn a_rewrite_keeps_encoding_mark_and_line_ends() {
    for save in SAVERS {
        let mut file = TextFile::new(save(PRICES), Charset::Guess).unwrap();
        file.rewrite("Öl\nSüß\n", Charset::Guess).unwrap();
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
        assert!(Blocks::default().read(&save(&text)[..], take).unwrap().is_some());
        assert!(
            blocks.len() > 1 && blocks.iter().all(|block| block.ends_with('\n')) && blocks.concat() == text
        );
    }
    assert!(Blocks::default().read(&b"\x7fELF\0"[..], |_, _| panic!("not text")).unwrap().is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_edit_gives_the_file_that_saving_the_new_text_would(
        [before, old, new, after] in ["[abü \t\n]{0,12}", "[abü \n]{0,8}", "[abß \n]{0,8}", "[abü \t\n]{0,12}"],
        save in 0..SAVERS.len(),
        line_end in prop_oneof![Just("\n"), Just("\r\n"), Just("\r")],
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
        let mut file = TextFile::new(text.into(), Charset::Guess).unwrap();
        prop_assert_eq!(file.replace(&old, &new, true).unwrap_or_default().places, plain.matches(&old).count());
        prop_assert_eq!(file.text().replace("\r\n", "\n"), plain.replace(&old, &new));
    }
}

#[test]
fn a_line_is_whole_up_to_8_mib_and_loses_nothing_beyond() {
    for (length, is_whole) in [(8 << 20, true), (9 << 20, false)] {
        let text = "x".repeat(length) + "\nend\n";
        let mut blocks = Vec::new();
        let take = |block: &str, _| {
            blocks.push(block.to_owned());
            true
        };
        folder::text::Blocks::default().read(text.as_bytes(), take).unwrap();
        assert!(blocks.concat() == text && (blocks[0].len() > length) == is_whole, "{length}");
    }
}
