//! How long the first page of a long document takes, through the helper.
//!
//! Without arguments it makes a 500-page PDF and a 100,000-row sheet. Files that are named are timed too.

#[path = "../../pdf/tests/layout/maker.rs"]
mod maker;

use std::io::{Cursor, Write};
use std::time::Instant;

use maker::Page;

/// The lines of a first page in `read_file`.
const FIRST_PAGE: usize = 2000;

fn main() {
    documents::run_helper_if_asked();
    time("500-page PDF", &book(500));
    time("100,000-row sheet", &sheet(100_000));
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        time(&path, &std::fs::read(&path).unwrap());
    }
}

fn time(name: &str, bytes: &[u8]) {
    for (part, enough) in [("first page", FIRST_PAGE), ("all", usize::MAX)] {
        let start = Instant::now();
        let text = documents::text(bytes, |lines, _| lines > enough).map(|found| found.text.len());
        println!("{name}, {part}: {} ms, bytes of text: {text:?}", start.elapsed().as_millis());
    }
}

fn book(pages: usize) -> Vec<u8> {
    let page = |number| {
        let line = |n| format!("Line {n} of page {number} has about as many words as a line in a book has.");
        (0..50).fold(Page::default(), |page, n| page.text(50.0, 60.0 + 13.0 * f64::from(n), &line(n)))
    };
    maker::document((0..pages).map(page))
}

/// LibreOffice's sample workbook, with ten cells and two texts of its own in each row.
fn sheet(rows: usize) -> Vec<u8> {
    let row = |n: usize| {
        let texts = (0..2).map(|column| format!(r#"<c t="s"><v>{}</v></c>"#, n * 2 + column));
        let numbers =
            (0..8).map(|column| format!(r#"<c s="{column}"><v>{}.25</v></c>"#, n % 50_000 + column));
        format!("<row>{}</row>", texts.chain(numbers).collect::<String>())
    };
    let texts: String = (0..rows * 2).map(|n| format!("<si><t>Customer number {n}</t></si>")).collect();
    let cells: String = (0..rows).map(row).collect();
    let mut sample =
        zip::ZipArchive::new(Cursor::new(include_bytes!("../tests/samples/libreoffice.xlsx"))).unwrap();
    let mut book = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..sample.len() {
        let name = sample.name_for_index(index).unwrap().unwrap().into_owned();
        let xml = match name.as_str() {
            "xl/sharedStrings.xml" => format!("<sst>{texts}</sst>"),
            "xl/worksheets/sheet1.xml" => format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"),
            _ => std::io::read_to_string(sample.by_index(index).unwrap()).unwrap(),
        };
        book.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        book.write_all(xml.as_bytes()).unwrap();
    }
    book.finish().unwrap().into_inner()
}
