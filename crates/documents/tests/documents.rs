//! Real files, read through the real helper. This program has its own `main` so that it can be that helper.

mod office;

use std::io::{Cursor, Write};

use documents::Error;
use documents::isolation::Parser;
use libtest_mimic::{Arguments, Trial};

const TABLE: &str =
    "| Artikel | Menge | Preis |\n| --- | --- | --- |\n| Käse | 2 | 7,50 € |\n| Äpfel |  | 1,20 € |\n";

const UNRULY: Parser = Parser { name: "unruly", parse: misbehave };

fn misbehave(how: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    match how {
        b"panic" => panic!("as asked"),
        b"grow" => Ok(out.write_all(&std::hint::black_box(vec![0; 3 << 30])[..1])?),
        b"flood" => loop {
            out.write_all(&[b'x'; 1 << 16])?;
        },
        b"open" => Ok(std::fs::File::open(env!("CARGO_MANIFEST_PATH")).map(drop)?),
        _ => loop {
            std::thread::park();
        },
    }
}

fn main() {
    documents::run_helper_if_asked();
    UNRULY.serve_if_asked();
    macro_rules! trial {
        ($test:ident) => {
            Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })
        };
    }
    let mut trials = vec![
        trial!(word_reads_as_it_is_shown),
        trial!(cells_read_as_they_are_shown),
        trial!(a_formula_without_a_result_is_never_a_zero),
        trial!(slides_come_in_their_order),
        trial!(a_pdf_keeps_lines_columns_and_fields),
        trial!(what_cannot_be_read_says_why),
        trial!(reading_stops_when_there_is_enough),
        trial!(a_picture_is_made_small_and_valid),
        trial!(a_parser_that_misbehaves_costs_one_call),
        // It has to wait out the limit on time.
        trial!(a_parser_that_hangs_is_ended).with_ignored_flag(true),
    ];
    trials.extend(office::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text(bytes: &[u8]) -> Result<String, Error> {
    documents::text(bytes, |_, _| false).map(|found| found.text)
}

#[track_caller]
fn assert_holds(name: &str, parts: &[&str]) {
    let text = text(&sample(name)).unwrap();
    parts.iter().for_each(|part| assert!(text.contains(part), "{name} lacks {part:?}:\n{text}"));
}

fn word_reads_as_it_is_shown() {
    for name in ["python.docx", "libreoffice.docx"] {
        let body = "# Angebot\nGrüße aus Köln[comment 0][hidden:  unseen]\n1. Prüfen\n2. Zahlen\n- Punkt\n";
        let rest =
            ["| Summe | [merged] | 8,70 € |", "[comment 0 by Ada]: Stimmt das?", "[Header]: Müller & Söhne"];
        assert_holds(name, &[&[body, TABLE][..], &rest].concat());
    }
}

fn cells_read_as_they_are_shown() {
    let cells = [
        "## Sheet: Umsätze\n| 1 | Datum | 01.03.2024 |\n",
        "| Zeit | 14:05 |",
        "| Dauer | 36:00 |",
        "| Anteil | 25.6% |",
        "| Preis | -1,234.50 € |",
        "| PLZ | 01067 |",
        "| EAN | 4006381333931 |",
        "| Rest | 0.3 |",
        "| Wahr | TRUE |",
        "| 20 |  |  | a\\|b<br>c |",
        "## Sheet: Intern (hidden)",
    ];
    assert_holds("python.xlsx", &cells);
    assert_holds("libreoffice.xlsx", &cells);
    assert_holds("python.xlsx", &["| Kurz | 2024-03-01 |"]);
}

fn a_formula_without_a_result_is_never_a_zero() {
    assert_holds("libreoffice.xlsx", &["| Formel | 2134 |"]);
    assert_holds("python.xlsx", &["| Formel | =B7*2 [not calculated] |"]);
    assert_holds("xlsxwriter.xlsx", &["| 1 | 0 | 2 | =A1+B1 [not calculated] | 1 Mar 2024 |"]);
}

fn slides_come_in_their_order() {
    for name in ["python.pptx", "libreoffice.pptx"] {
        let first = "## Slide 1 of 2\n### Überblick\nEins\nZwei\nNotes: Langsam sprechen\n";
        assert_holds(name, &[first, "## Slide 2 of 2\n### Zahlen\n", TABLE, "Umsatz: Q1 = 10; Q2 = 12.5"]);
    }
}

fn a_pdf_keeps_lines_columns_and_fields() {
    assert_holds(
        "libreoffice.pdf",
        &["Grüße aus Köln", "| Artikel | Menge | Preis |\n| Käse | 2 | 7,50 € |\n| Äpfel |  | 1,20 € |\n"],
    );
    assert_holds("stamped.pdf", &["Rechnung\nBezahlt\n"]);
    for name in ["python.pdf", "restricted.pdf"] {
        let scanned = "## Page 2 of 2\n[Page 2 is a scan or a picture, so it has no text.]";
        assert_holds(
            name,
            &["## Page 1 of 2\nGrüße aus Köln\nfirst\nsecond\n\nAda\n[Field] Name: Ada\n", scanned],
        );
    }
}

fn what_cannot_be_read_says_why() {
    assert!(documents::is_only_scans(&text(&sample("scanned.pdf")).unwrap()));
    assert_eq!(text(&sample("encrypted.pdf")), Err(Error::Encrypted));
    assert_eq!(text(&sample("encrypted.xlsx")), Err(Error::Encrypted));
    for name in ["python.docx", "python.xlsx", "python.pptx", "libreoffice.pdf"] {
        assert_eq!(text(&sample(name)[..1500]), Err(Error::Damaged), "{name}");
    }
    // The directory of a ZIP file gives each part's unpacked size, 24 bytes into its record.
    let mut bomb = sample("python.docx");
    let record = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[record + 24..record + 28].copy_from_slice(&(2u32 << 30).to_le_bytes());
    assert_eq!(text(&bomb), Err(Error::TooLarge));
}

fn reading_stops_when_there_is_enough() {
    let start = documents::text(&sample("python.docx"), |lines, _| lines >= 1).unwrap();
    assert_eq!((start.text.as_str(), start.complete), ("# Angebot\n", false));
}

fn a_picture_is_made_small_and_valid() {
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::new(4000, 20).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let picture = documents::picture(png.get_ref()).unwrap();
    let drawn = image::load_from_memory(&picture.bytes).unwrap();
    assert_eq!((picture.media_type, drawn.width(), drawn.height()), ("image/png", 2000, 10));
    assert_eq!(documents::picture(&png.get_ref()[..60]).unwrap_err(), Error::Damaged);
}

fn a_parser_that_misbehaves_costs_one_call() {
    assert_eq!(UNRULY.run(b"panic"), Err(Error::Damaged));
    assert_eq!(UNRULY.run(b"flood"), Err(Error::TooLarge));
    if cfg!(target_os = "linux") {
        assert_eq!(UNRULY.run(b"grow"), Err(Error::Crashed));
        assert_eq!(UNRULY.run(b"open"), Err(Error::Damaged));
    }
}

fn a_parser_that_hangs_is_ended() {
    assert_eq!(UNRULY.run(b"hang"), Err(Error::TooSlow));
}
