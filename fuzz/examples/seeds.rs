//! Writes the first inputs of each target for documents into `fuzz/corpus`, from the project's own samples and from
//! files that it makes here.

use std::path::{Path, PathBuf};

use authoring::{Edit, Edits, Format, Region, Sources};
use serde_json::json;
use snotra_fuzz::Case;

const MARKDOWN: &str = "# Plan\n\nThey owe **1.250,00 €** since *March*, see [this](https://example.com/).\n\n## Goals\n\n\
    - Grow\n  - abroad\n\n1. One\n2. Two\n\n> Quoted `code`\n\nNotes: Speak up.\n\n## Costs\n\n| Item | Sum |\n|---|--:|\n\
    | Rent | 850 |\n| Tea | ~~3~~ |\n\n![Logo](a.gif)\n\n---\n\n```\nlet a = 1;\n```\n\nשלום 你好\n";
const MAIL: &str = "From: a@example.com\r\nDate: Fri, 1 Mar 2024 00:00:00 +0000\r\nSubject: =?utf-8?q?M=C3=A4rz?=\r\nMIME-Version: 1.0\r\n\
    Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\n\r\n<h1>A</h1><ol start=3><li>x<sup>2</sup></ol>\
    <table><tr><td colspan=2>a<td><a href=\"https://example.com\">b</a></table>\r\n--b\r\nContent-Disposition: attachment; filename=a.txt\r\n\r\nA\r\n--b--\r\n";
const CSV: &str = "Datum;Betrag;Art\n01.03.2024;1.250,00 €;\"a;b\"\n02.03.2024;-3,50;c\nSumme;1.246,50;\n";
const FORM: [&str; 12] = [
    "<</Type/Catalog/Pages 2 0 R/Outlines 10 0 R/Dests<</end[4 0 R/Fit]>>/AcroForm<</Fields[6 0 R 7 0 R 8 0 R 9 0 R]/DA(/Helv 0 Tf 0 g)>>>>",
    "<</Type/Pages/Count 2/Kids[3 0 R 4 0 R]/MediaBox[0 0 595 842]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    "<</Type/Page/Parent 2 0 R/Contents 5 0 R/Annots[6 0 R 7 0 R 12 0 R<</Subtype/Link/Dest/end>>]>>",
    "<</Type/Page/Parent 2 0 R/Contents 5 0 R/Annots[9 0 R]/Rotate 90>>",
    "<</Length 117>>stream\nBT/F 12 Tf 72 700 Td(Item)Tj 99 0 Td(Sum)Tj -99 -14 Td(Rent)Tj 99 0 Td(850.00)Tj/F 7 Tf 4 Ts(2)Tj ET 72 690 99 1 re f\nendstream",
    "<</Subtype/Widget/FT/Tx/T(text)/V(old)/Ff 4096/Rect[10 10 200 60]/MK<</R 90/BG[1 1 0]/BC[0]>>/Q 1>>",
    "<</Subtype/Widget/FT/Tx/T(comb)/Ff 16777216/MaxLen 30/Rect[10 70 200 90]>>",
    "<</T(group)/FT/Btn/Kids[12 0 R]>>",
    "<</Subtype/Widget/FT/Ch/T(list)/Opt[(a)[(b)(Bee)]]/Rect[10 99 200 120]>>",
    "<</First 11 0 R>>",
    "<</Title(End)/Parent 10 0 R/A<</S/GoTo/D(end)>>>>",
    "<</Subtype/Widget/T(box)/Parent 8 0 R/Rect[9 9 19 19]/AP<</N<</On 5 0 R/Off 5 0 R>>>>>>",
];

fn form() -> Vec<u8> {
    let (mut file, mut table) = (String::from("%PDF-1.7\n"), String::new());
    for (number, object) in (1..).zip(FORM) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (count, start) = (FORM.len() + 1, file.len());
    format!("{file}xref\n0 {count}\n0000000000 65535 f \n{table}trailer\n<</Root 1 0 R/Size {count}>>\nstartxref\n{start}\n%%EOF\n").into()
}

fn composed(format: Format, markdown: &str) -> Vec<u8> {
    let markdown = &markdown.replace("![Logo](a.gif)", "");
    authoring::compose(
        format,
        Sources { markdown, template: None, pictures: &[], region: Region::of("en_US") },
    )
    .unwrap()
    .bytes
}

fn tracked(file: &[u8]) -> Vec<u8> {
    let edit = |old: &str, new: &str| Edit {
        old: old.into(),
        new: Some(new.into()),
        comment: Some("Why?".into()),
        ..Edit::default()
    };
    let edits =
        vec![edit("March", "April\nand May"), edit("| Rent | 850 |\n", "| Heat | 90 |\n| Light | 9 |\n")];
    authoring::edit(
        file,
        Edits { edits, track: Some(true), author: "B".into(), date: "2030-01-01T00:00:00Z".into() },
    )
    .unwrap()
    .1
}

fn invoices() -> Vec<u8> {
    let cells = json!({
        "A1": [["Item", "Net", "Gross"], ["a", 1], ["b", 2.5], ["c", 4], ["Total"]],
        "C2:C4": { "formula": "ROUND(B2*(1+$E$1),2)" }, "B5:C5": { "formula": "SUM(B2:B4)" }, "E1": 0.19,
        "E2": { "formula": "SUMIF(A:A,\"<>a\",B:B)+SUM(B2:B4*2)" },
    });
    let request = serde_json::from_value(json!({ "cells": cells, "chart": { "data": "A1:C4" } })).unwrap();
    let setting = serde_json::from_value(json!({ "create": "Workbook", "today": "2026-03-31" })).unwrap();
    workbook::edit(&[], &request, &setting).unwrap().0
}

/// Without what would take most of the time and of the mutations.
fn slim(name: &str, bytes: Vec<u8>) -> Option<Vec<u8>> {
    match name {
        "word/styles.xml" => Some(documents::text_styles(String::from_utf8(bytes).ok()?).into()),
        _ if name.contains("WithEffects")
            || name.to_lowercase().contains("thumbnail")
            || name.contains("Summary") =>
        {
            None
        }
        _ => Some(bytes),
    }
}

fn main() {
    documents::run_helper_if_asked();
    authoring::run_helper_if_asked();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let letter = composed(Format::Docx, &format!("{MARKDOWN}\nA note[^1].\n\n[^1]: Its text.\n"));
    let mut files = vec![
        ("tracked.docx".to_owned(), tracked(&letter)),
        ("typeset.pdf".into(), authoring::to_pdf(&letter).unwrap().bytes),
        ("made.docx".into(), letter),
        ("made.pptx".into(), composed(Format::Pptx, MARKDOWN)),
        ("made.xlsx".into(), invoices()),
        ("form.pdf".into(), form()),
        ("a.eml".into(), MAIL.into()),
        ("a.csv".into(), CSV.into()),
    ];
    for sample in std::fs::read_dir(root.join("../crates/documents/tests/samples")).unwrap().flatten() {
        let (name, bytes) =
            (sample.file_name().into_string().unwrap(), std::fs::read(sample.path()).unwrap());
        if let Some(old) = ooxml::Package::open(&bytes).ok().filter(|_| name == "marked.zip") {
            files.extend(old.parts().into_iter().map(|name| (name.clone(), old.read_bytes(&name).unwrap())));
        } else if !name.ends_with(".py") {
            files.push((name, bytes));
        }
    }
    files.push(("empty".into(), Vec::new()));
    for (name, file) in &files {
        for (target, endings, text) in [
            ("read_document", "", name.as_str()),
            ("lay_out", "docx pptx xlsx", ""),
            ("write_document", "empty made.docx made.pptx", MARKDOWN),
            (
                "edit_document",
                "docx pptx odt",
                "**new** [a](https://example.org) | b\n- c\n## Slide 9\n### T",
            ),
            ("edit_workbook", "xlsx", "IF(B2>1,SUM($B$2:B4),'Other'!A1&\"x\")"),
            ("edit_workbook", "xlsx", "VLOOKUP(A2,A:C,3,0)*B3"),
            ("edit_pdf", "pdf", "Łukasz Wałęsa\nsecond line"),
        ] {
            if endings.split(' ').any(|ending| name.ends_with(ending)) {
                let path = PathBuf::from_iter([
                    root,
                    "corpus".as_ref(),
                    target.as_ref(),
                    format!("{}-{name}", text.len()).as_ref(),
                ]);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, Case::new(text, file).map_parts(slim).to_input()).unwrap();
            }
        }
    }
}
