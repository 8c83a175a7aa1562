//! Files as people save and name them, in `search` as in `read_file`.

use testkit::*;

use super::{has_class, list, relocate, search, token};

#[test]
fn every_encoding_is_read_searched_and_edited_in_place() {
    let text = "Größe;Preis\r\n\tKäse für Müller;1\r\n\tÄpfel, süß;Grüße aus Köln\r\n";
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|latin| latin as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let w = crate::world();
    for save in savers {
        w.put("prices.csv", save(text));
        w.sh("chmod 750 prices.csv");
        let steps =
            [read("prices.csv"), search("Müller;1$"), edit("prices.csv", "Müller;1\n\tÄ", "Müller;2\n\tÄ")];
        let t = w.turn(steps).auto().play();
        let expected = [text.replace('\r', ""), "prices.csv:2:\tKäse für Müller;1\n".into()];
        let is_guessed = String::from_utf8(save("ü")).is_err() && save("").is_empty();
        for (result, expected) in t.results.iter().zip(expected) {
            let note = result.strip_prefix(&expected).expect(result);
            assert!(if is_guessed { note.contains("windows-1252") } else { note.is_empty() }, "{result}");
        }
        assert_eq!(w.bytes("prices.csv").unwrap(), save(&text.replace(";1", ";2")));
        assert!(cfg!(windows) || w.sh("ls -l prices.csv").starts_with("-rwxr-x---"));
    }
}

#[test]
fn a_line_that_comes_in_pieces_is_one_line_with_its_true_columns() {
    let w = crate::world();
    // The first piece ends a little beyond 8 MiB, within one of these words.
    let line = String::from_iter((0..60).map(|number| format!("<{number:02}{}>", "x".repeat(200_003))));
    w.put("long.txt", format!("first\n{line}\nlast x>\n"));
    let around_the_border = (41..45).map(|number| search(&format!("<{number}x+>")));
    let t = w.turn(around_the_border.chain([search("x>")])).play();
    for (number, result) in (41..45).zip(&t.results) {
        let columns = format!("[columns {}-", number * 200_007 - 99);
        assert!(result.starts_with("long.txt:2:") && result.contains(&columns), "{number}: {result}");
    }
    let lines = Vec::from_iter(t.results[4].lines().map(|line| &line[..11]));
    assert_eq!(lines, ["long.txt:2:", "long.txt:3:"]);
}

#[test]
fn a_look_alike_name_is_found_and_can_be_given_its_plain_form() {
    let w = crate::world();
    let real = "Mu\u{308}ller\u{a0}2.txt";
    w.put(real, "found");
    w.put("a\u{a0}b", "");
    w.put("a\u{202f}b", "");
    let plain = "Müller 2.txt";
    let steps = [
        read(plain),
        call("search", json!({ "pattern": "found", "path": plain })),
        call("search", json!({ "pattern": "found", "glob": "müller *" })),
        read("a b"),
        relocate(plain, plain),
    ];
    let t = w.turn(steps).auto().play();
    let hit = format!("{real}:1:found\n");
    assert_eq!(t.results[..3], [format!("[This is {real}.]\nfound"), hit.clone(), hit]);
    assert!(t.results[3].ends_with(r#""a\u{a0}b", "a\u{202f}b""#), "{}", t.results[3]);
    assert_eq!((w.get(plain), w.get(real)), (Some("found".into()), None));
}

#[test]
fn a_huge_line_is_cut_on_a_character_with_a_word_on_the_rest() {
    let w = crate::world();
    w.put("big.log", "progress ü ".repeat(400_000) + "done");
    let t = w.turn([read("big.log"), search("done")]).play();
    assert!(t.results[0].len() < 50_000 && t.results[0].contains("For more: offset=1, column=48001]"));
    assert!(
        t.results[1].len() < 500 && t.results[1].ends_with("ü done [columns 4799901-4800004 of 4800004]\n")
    );
    assert!(!t.sent.contains('\u{fffd}'));
}

#[test]
fn long_results_come_in_pages_that_fit_together() {
    let w = crate::world();
    (0..600).for_each(|n| drop(w.put(format!("d{}/f{n:03}", n / 100), "hit\n")));
    let steps = [
        search("hit"),
        call("search", json!({ "pattern": "hit", "offset": 201 })),
        call("list", json!({ "glob": "f*", "offset": 600 })),
    ];
    let t = w.turn(steps).play();
    assert!(t.results[0].ends_with("d1/f199:1:hit\n[1-200 of 600 matches. For more: offset=201]\n"));
    assert!(t.results[1].starts_with("d2/f200:1:hit\n"));
    assert_eq!(t.results[2], "d5/f599\n");
}

#[test]
fn ignored_files_are_searched_only_when_they_are_named() {
    let w = crate::world();
    w.put("app/.gitignore", "build/\n");
    w.put("app/build/out.js", "needle");
    let t = w
        .turn([
            search("needle"),
            list("app"),
            call("search", json!({ "pattern": "needle", "path": "app/build" })),
        ])
        .play();
    assert!(t.results[0].starts_with("[No matches.]\n[Git-ignored"), "{}", t.results[0]);
    assert_eq!(t.results[1..], ["app/.gitignore\napp/build/ (ignored)\n", "app/build/out.js:1:needle\n"]);
}

#[test]
fn a_pipe_hangs_no_tool() {
    let w = crate::world();
    w.sh("mkfifo pipe");
    let in_pipe = call("search", json!({ "pattern": "x", "path": "pipe" }));
    let t = w
        .turn([read("pipe"), write("pipe", "x"), edit("pipe", "a", "b"), in_pipe, search("x")])
        .auto()
        .play();
    assert!(t.results[..4].iter().all(|result| result.contains("is a pipe")), "{:?}", t.results);
    assert_eq!(t.results[4], "[No matches.]\n");
}

#[test]
fn documents_are_read_and_searched_but_never_overwritten_with_text() {
    let w = crate::world();
    let sheet = include_bytes!("../../../../documents/tests/samples/libreoffice.xlsx");
    w.put("sales.xlsx", sheet);
    w.put("scan.pdf", include_bytes!("../../../../documents/tests/samples/scanned.pdf"));
    let in_sheet = call("search", json!({ "pattern": "Datum", "path": "sales.xlsx" }));
    let t =
        w.turn([read("sales.xlsx"), in_sheet, read("scan.pdf"), write("sales.xlsx", "a,b")]).auto().play();
    assert!(t.results[0].contains("| Anteil | 25.6% |"), "{}", t.results[0]);
    assert_eq!(t.results[1], "sales.xlsx:4:[Umsätze!A1] | 1 | Datum | 01.03.2024 |\n");
    assert!(t.results[2].contains("[Pages that come as pictures: 1.]"), "{}", t.results[2]);
    assert_eq!(w.bytes("sales.xlsx").unwrap(), sheet);
}

#[test]
fn a_document_is_sensitive_by_its_text() {
    let w = crate::world();
    w.put("notes.pdf", include_bytes!("../../../../documents/tests/samples/token.pdf"));
    let first_line = || call("read_file", json!({ "path": "notes.pdf", "limit": 1 }));
    assert!(has_class(w.turn([first_line()]).play().card(0), "sensitive"));
    assert!(w.turn([read("notes.pdf")]).answer("once").play().results[0].contains(&token()));
}

#[test]
fn a_picture_reaches_the_model_as_one() {
    let w = crate::world();
    w.put("dot.gif", b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;");
    assert!(w.turn([read("dot.gif")]).play().sent.contains("data:image/png;base64,"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_region_settles_an_encoding_only_where_the_bytes_do_not() {
    let (pounds, polish) = ("Tea;£0.50\n".repeat(200), "Zażółć gęślą jaźń, powiedział Łukasz do żółwia.\n");
    for (language, encoding, text) in [
        ("C.UTF-8", "CP1252", &*pounds),
        ("de_DE.UTF-8", "CP1252", "Hélène\n"),
        ("pl_PL.UTF-8", "CP1250", polish),
        ("en_US.UTF-8", "CP1251", "Съешь же ещё этих мягких французских булок, да выпей чаю.\n"),
        ("pl_PL.UTF-8", "CP1250", "Łukasz Wiśniewski\n"),
    ] {
        let mut w = crate::world();
        w.put("clean.txt", text);
        w.sh(&format!("iconv -f UTF-8 -t {encoding} clean.txt > saved.txt"));
        w.set_env("LANG", language);
        let t = w.turn([read("clean.txt"), read("saved.txt")]).play();
        assert!(t.results[1].starts_with(&format!("{}[Not UTF-8", t.results[0])), "{:?}", t.results);
    }
}

#[test]
fn a_wrong_guess_is_named_and_every_tool_takes_the_right_encoding() {
    let w = crate::world();
    w.put("old.txt", b"Name\rM\x9fller\r");
    w.put("new.txt", "Müller\n");
    let mac = |tool, mut arguments: Value| {
        arguments["encoding"] = "macintosh".into();
        call(tool, arguments)
    };
    let steps = [
        read("old.txt"),
        search("Müller"),
        mac("read_file", json!({ "path": "old.txt" })),
        mac("search", json!({ "pattern": "^Müller$" })),
        mac(
            "edit_file",
            json!({ "path": "old.txt", "edits": [{ "old": "Müller\n", "new": "Müller\nBär\n" }] }),
        ),
        mac("write_file", json!({ "path": "made.txt", "content": "Bär" })),
    ];
    let t = w.turn(steps).auto().play();
    assert!(t.results[0].contains("guessed to be") && t.results[1].contains("pass encoding: old.txt ("));
    assert!(t.events_of("step_finished")[0]["note"].as_str().unwrap().contains("encoding guessed"));
    assert_eq!(t.results[2..4], ["Name\nMüller\n", "new.txt:1:Müller\nold.txt:2:Müller\n"]);
    assert_eq!(w.bytes("old.txt").unwrap(), b"Name\rM\x9fller\rB\x8ar\r");
    assert_eq!(w.bytes("made.txt").unwrap(), b"B\x8ar");
}

#[test]
fn a_named_encoding_disguises_no_secret() {
    let w = crate::world();
    w.put("token.txt", token());
    w.put("key.txt", KEY);
    let as_utf16 = |path| call("read_file", json!({ "path": path, "encoding": "utf-16le" }));
    let t = w.turn([as_utf16("token.txt"), as_utf16("key.txt")]).play();
    assert!(has_class(t.card(0), "sensitive") && t.results[1].contains("provider keys"), "{:?}", t.results);
}
