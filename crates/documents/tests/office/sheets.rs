//! Workbooks and CSV files.

use documents::{Error, Places, Request};

use super::{R, assert_has, marked, package, read};
use crate::text;

/// A workbook with one sheet. A cell is a number, a text, or `formula=stored value`.
fn workbook(rows: &[Vec<String>], calculation: &str) -> Vec<u8> {
    let cell = |cell: &String| match cell.split_once('=') {
        Some((formula, value)) => format!("<c><f>{formula}</f><v>{value}</v></c>"),
        None if cell.is_empty() || cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{cell}</t></is></c>"),
    };
    let rows: String =
        rows.iter().map(|row| format!("<row>{}</row>", String::from_iter(row.iter().map(cell)))).collect();
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let main = format!("<workbook {R}><sheet name='Blatt' r:id='s.xml'/><calcPr {calculation}/></workbook>");
    package(
        &[("xl/workbook.xml", main.as_bytes()), ("s.xml", sheet.as_bytes())],
        &[("xl/workbook.xml", "worksheet", "s.xml")],
    )
}

/// Rows end at `\n`, and cells at `|`.
fn rows(table: &str) -> Vec<Vec<String>> {
    table.lines().map(|row| row.split('|').map(String::from).collect()).collect()
}

fn query(bytes: &[u8], sql: &str) -> Result<String, Error> {
    read(bytes, Request { sql: Some(sql.into()), is_csv: !bytes.contains(&0), ..Request::named("konto.csv") })
}

pub fn cells_that_are_spelled_as_usual_read_like_any_other() {
    let cells = [
        r#"<c r="?"/>"#,
        r#"<c r="?" s="7" t="n"><v>0.1</v></c>"#,
        r#"<c r="?" t="b"><v>1</v></c>"#,
        r#"<c r="?" t="str"><f>"ä"</f><v>ä</v></c>"#,
        r#"<c r="?"><f>1&lt;2</f><v>1</v></c>"#,
        r#"<c r="?"><f>1+1</f></c>"#,
        r#"<c r="?"><f t="shared" si="0"/><v>0</v></c>"#,
        r#"<c r="?" t="inlineStr"><is><t>a</t></is></c>"#,
        r#"<c><v>3</v></c>"#,
    ];
    // So many that some rows lie across two buffers.
    let row = |row: usize| {
        let cell = |(column, name): (usize, char)| {
            cells[(row + row / 9 * column) % 9].replace('?', &format!("{name}{row}"))
        };
        format!(r#"<row r="{row}">{}</row>"#, String::from_iter("ACE".chars().enumerate().map(cell)))
    };
    let first = r#"<row r="1"><c r="A1"><f t="shared" si="0">Z1*2</f><v>0</v></c></row>"#;
    let usual = format!(
        "<worksheet><sheetData>{first}{}</sheetData></worksheet>",
        String::from_iter((2..6000).map(row))
    );
    let [usual, unusual] = [usual.clone(), usual.replace("<c r=", "<c  r=")].map(|sheet| {
        let main =
            format!("<workbook {R}><sheet name='A' r:id='s.xml'/><calcPr fullCalcOnLoad='1'/></workbook>");
        let parts = [("xl/workbook.xml", main.as_bytes()), ("s.xml", sheet.as_bytes())];
        let file = package(&parts, &[("xl/workbook.xml", "worksheet", "s.xml")]);
        read(&file, Request { formulas: true, skips_stale_check: true, ..Request::default() }).unwrap()
    });
    assert_has(&usual, &["| 6 | =Z6*2 [not calculated] |", "| 5999 |", "calculate anew"]);
    assert!(usual == unusual);
}

pub fn a_workbook_says_the_same_in_every_format() {
    for (format, chart) in
        [("xlsx", "Betrag: Miete = 850;"), ("ods", "| Miete | 850 |"), ("xls", "[Chart, not read]")]
    {
        let cells = "[Hidden columns]: E:E\n| 1 | Kosten 2024 |\n| 3 | Datum | Art | Betrag | Anteil | Intern |\n\
                     | 4 | 01.03.2024 | Miete | 850.00 | 85% |\n| 5 (hidden) | 02.03.2024 | Strom | 49.50 | 5% |\n\
                     | 6 | 03.03.2024 | ~~Miete~~ | 100.50 | 10% |\n| 7 |  | Summe | 1000.00 |\n[Merged cells]: A1:C1\n";
        let rest = [
            "[note on C4",
            "]: Erhöht im März\n",
            "]: Im Kasten\n",
            "## Sheet: Alte Werte (hidden)\n| 1 | ~~100~~80 |\n",
        ];
        assert_has(&text(&marked(format)).unwrap(), &[&[cells, chart][..], &rest].concat());
        let with_formulas = read(&marked(format), Request { formulas: true, ..Request::default() }).unwrap();
        assert_has(&with_formulas, &["| 1000.00 [=SUM(C4:C6)] |"]);
    }
    let only_there = [
        "[Drop-down in B4:B6]: Miete / Strom",
        "[Link in A2]: https://example.com/",
        "[Header]: Vertraulich & intern",
    ];
    assert_has(&text(&marked("xlsx")).unwrap(), &only_there);
}

pub fn a_binary_workbook_has_formats_and_hidden_rows() {
    let record = |kind: u16, body: &[u8]| {
        let kind = if kind < 128 { vec![kind as u8] } else { vec![kind as u8 | 0x80, (kind >> 7) as u8] };
        [&kind[..], &[body.len() as u8], body].concat()
    };
    let wide = |text: &str| -> Vec<u8> {
        (text.len() as u32)
            .to_le_bytes()
            .into_iter()
            .chain(text.encode_utf16().flat_map(u16::to_le_bytes))
            .collect()
    };
    let part = "xl/worksheets/s.bin";
    let main = [
        record(156, &[&[0; 8][..], &wide("r"), &wide("Blatt")].concat()),
        record(144, &[]),
        record(157, &[]),
    ]
    .concat();
    let percent = [0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let styles = [record(617, &[1, 0, 0, 0]), record(47, &percent), record(618, &[])].concat();
    let hidden_row = [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x10, 0, 0, 0, 0, 0];
    let cell = [&[0; 8][..], &0.25f64.to_le_bytes()].concat();
    let sheet = [
        record(148, &[0; 16]),
        record(145, &[]),
        record(0, &hidden_row),
        record(5, &cell),
        record(146, &[]),
        record(130, &[]),
    ]
    .concat();
    let ties = b"<Relationships><Relationship Id='r' Type='x/worksheet' Target='worksheets/s.bin'/>\
                 <Relationship Id='s' Type='x/styles' Target='styles.bin'/></Relationships>";
    let parts: [(&str, &[u8]); 4] = [
        ("xl/workbook.bin", &main),
        (part, &sheet),
        ("xl/styles.bin", &styles),
        ("xl/_rels/workbook.bin.rels", ties),
    ];
    assert_has(&text(&package(&parts, &[])).unwrap(), &["## Sheet: Blatt\n| 3 (hidden) | 25% |\n"]);
}

pub fn a_range_is_a_sheet_or_cells() {
    let range =
        |range: &str| read(&marked("xlsx"), Request { range: Some(range.into()), ..Request::default() });
    let lines = |name: &str| {
        Vec::from_iter(range(name).unwrap().lines().filter(|line| line.starts_with('|'))).join("\n")
    };
    assert_eq!(lines("c6:$D$7"), "| 6 | 100.50 | 10% |\n| 7 | 1000.00 |");
    assert_eq!(lines("Kosten!7:9"), "| 7 |  | Summe | 1000.00 |");
    assert_eq!([lines("E:E"), lines("'Alte Werte'!A2")], ["| 3 | Intern |", "| 2 | Quelle |"]);
    assert_eq!(lines("alte werte"), "| 1 | ~~100~~80 |\n| 2 | Quelle |");
    assert_has(&range("C4").unwrap(), &["from column C", "[note on C4 by Ada]"]);
    assert!(!range("C5").unwrap().contains("[note"));
    for wrong in ["Kasten", "Kosten!A0", "XFE1", "Kosten!"] {
        assert_has(&range(wrong).unwrap_err().to_string(), &["Its sheets are: Kosten, Alte Werte"]);
    }
    let on_a_letter = read(&marked("docx"), Request { range: Some("A1".into()), ..Request::default() });
    assert_has(&on_a_letter.unwrap_err().to_string(), &["for workbooks"]);
}

pub fn a_value_that_does_not_fit_its_formula_is_stale() {
    let table =
        rows("SUM(A2:A3)=3\n1|A2*2=2\n5|A3*2=4\nSUM(A2:A3)=6|SUM(B2:B3)=6|MAX(B2:B3)=4\nA4/4-(-1)=2.5|A4+1=");
    let expected = [
        "| 2 | 1 | 2 |\n| 3 | 5 | 4 [stale: =A3*2] |\n| 4 | 6 | 6 [stale: =SUM(B2:B3)] | 4 |\n| 5 | 2.5 | =A4+1 [not calculated] |\n",
        "[The value in A1 is stale: =SUM(A2:A3)]",
    ];
    assert_has(&text(&workbook(&table, "")).unwrap(), &expected);
    let long = text(&workbook(&rows(&"TODAY()=1\n".repeat(60)), "")).unwrap();
    assert_has(&long, &["| 50 | 1 |\n[Values that rest on TODAY()"]);
    assert!(!text(&workbook(&table, "fullPrecision='0'")).unwrap().contains("stale"));
    assert_has(&text(&workbook(&table, "calcMode='manual'")).unwrap(), &["calculates only on demand"]);
    assert_has(&text(&workbook(&table, "calcCompleted='0'")).unwrap(), &["| 2 [stale: =A2*2] |"]);
}

pub fn a_value_that_a_script_has_left_behind_is_stale_on_any_sheet() {
    let with_padding = |padding: usize| {
        let sheet = |cells: &str| format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>");
        let (inputs, sums) = (
            sheet("<c><v>5</v></c><c><f>TODAY()</f><v>9</v></c><c><f>A1*2</f><v>2</v></c>"),
            sheet("<c><f>ROUND(In!A1*1.19,2)</f><v>1.19</v></c><c><f>MAX(In!A1,0)</f><v>5</v></c>"),
        );
        let main = format!(
            "<workbook {R}><sheets><sheet name='In' r:id='a.xml'/><sheet name='Sums' r:id='b.xml'/></sheets></workbook>"
        );
        let padding = " ".repeat(padding);
        let parts = [("xl/workbook.xml", &main), ("a.xml", &inputs), ("b.xml", &sums), ("c.xml", &padding)];
        let ties = ["a.xml", "b.xml"].map(|part| ("xl/workbook.xml", "worksheet", part));
        package(&parts.map(|(name, xml)| (name, xml.as_bytes())), &ties)
    };
    let (small, large) = (with_padding((8 << 20) - 1000), with_padding(8 << 20));
    let marked = [
        "when the file was last calculated.]",
        "| 1 | 5 | 9 | 2 [stale",
        "| 1 | 1.19 [stale: =ROUND(In!A1*1.19,2)] | 5 |",
    ];
    assert_has(&text(&small).unwrap(), &marked);
    assert_has(&query(&small, "SELECT * FROM Sums").unwrap(), &["With stale values: row 1."]);
    assert_has(
        &text(&large).unwrap(),
        &["more values may be stale than are marked.]", "| 1 | 5 | 9 | 2 [stale"],
    );
    assert_has(&query(&large, "SELECT * FROM data").unwrap(), &["TODAY()", "more values may be stale"]);
}

pub fn no_right_value_is_called_stale() {
    // Amounts of every size and both signs, with a balance that runs down the column.
    let (mut table, mut balance, mut seed) = (Vec::new(), 0.0, 1u64);
    for row in 1..=3000 {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let amount = ((seed >> 33) as f64 - 1e9) / 10f64.powi((seed >> 20) as i32 % 9);
        let amount = if amount.is_normal() { amount } else { 0.1 };
        balance += amount;
        let (tax, rest) = (amount * 0.19 / 1.19, balance - amount);
        table.push(vec![
            amount.to_string(),
            format!("SUM(A$1:A{row})={balance:.14e}"),
            format!("A{row}*0.19/1.19={tax:.14e}"),
            format!("B{row}-A{row}={rest:.14e}"),
        ]);
    }
    table.extend(rows("text|A3001+1=7|A1^2=7|A1*5%=7|Other!A1=7|SUM(A3001,7)=7|1/Z9=7"));
    let text = text(&workbook(&table, "")).unwrap();
    assert_eq!(text.lines().find(|line| line.contains("stale")), None);

    // The same by the formula engine, which takes only a workbook with a proper list of sheets.
    let file = workbook(&table[..3000], "");
    let mut package = ooxml::Package::open(&file).unwrap();
    let main = package.read("xl/workbook.xml").unwrap();
    let main = main.replace("<sheet ", "<sheets><sheet ").replace("<calcPr", "</sheets><calcPr");
    package.write("xl/workbook.xml", main).unwrap();
    assert_eq!(workbook::View::open(&package.save().unwrap()).unwrap().outdated(), []);
}

pub fn a_query_leaves_out_titles_and_totals() {
    for format in ["xlsx", "ods", "xls"] {
        let answer =
            query(&marked(format), "SELECT Art, sum(Betrag), min(Datum), max(rowid) FROM Kosten GROUP BY 1")
                .unwrap();
        let told = [
            "headings in row 3",
            "above the headings: row 1.",
            "sum other rows: row 7.",
            "hidden: row 5.",
            "struck out: row 6.",
        ];
        assert_has(
            &answer,
            &[&told[..], &["| Miete | 950.5 | 2024-03-01 | 6 |\n| Strom | 49.5 | 2024-03-02 | 5 |\n"]]
                .concat(),
        );
    }
    let bare = query(b"1,x\n2,y\nTotal,z\n", "SELECT sum(A), max(B) FROM konto").unwrap();
    assert_has(&bare, &["no headings", "look like totals: row 3.", "NULL in place of 1 texts", "| 3 | z |"]);
    let twice = query(b"Wert,Wert,,rowid\n1,2,3,4\n", "SELECT * FROM data").unwrap();
    assert_has(&twice, &["| Wert | Wert B | C | rowid D |"]);
}

pub fn a_query_only_reads_and_names_its_mistakes() {
    for (sql, why) in [
        ("SELECT sum(\"Betrg\") FROM data", "\"Betrag\" (number)"),
        ("SELECT * FROM Kasten", "the sheets: Kosten, Alte Werte"),
        ("DELETE FROM data", "changes nothing"),
        ("ATTACH 'other.db' AS other", "changes nothing"),
        ("VACUUM INTO 'other.db'", "changes nothing"),
        ("SELECT 1; SELECT 2", "the query failed"),
    ] {
        assert_has(&query(&marked("xlsx"), sql).unwrap_err().to_string(), &[why]);
    }
}

pub fn columns_are_read_as_their_cells_agree() {
    for (cells, values) in [
        ("1.234\n2,5", "1234 2.5"),
        ("1.234\n2.5", "1.234 2.5"),
        ("1'234.50\n(2.00)\n3.00-\n5%", "1234.5 -2 -3 0.05"),
        ("1 234,50 €\n−2,00 €", "1234.5 -2"),
        ("01067\n10115", "01067 10115"),
        ("12345678901234567\n1", "12345678901234567 1"),
        ("1.3.2024\n02.03.24 14:05", "2024-03-01 2024-03-02 14:05"),
        ("01/02/2024\n13/02/2024", "2024-02-01 2024-02-13"),
        ("01/02/2024\n02/13/2024", "2024-01-02 2024-02-13"),
    ] {
        let table = format!("x;y\n{};a\n", cells.replace('\n', ";a\n"));
        let answer = query(table.as_bytes(), "SELECT x FROM data").unwrap();
        assert_eq!(
            Vec::from_iter(answer.lines().skip(3).map(|line| line.trim_matches(['|', ' ']))).join(" "),
            values
        );
    }
    let describe = |table: &str| query(table.as_bytes(), "SELECT x FROM data").unwrap();
    assert_has(&describe("x;y\n1.234;a\n"), &["nothing tells whether 1.234 has decimals or thousands"]);
    assert_has(&describe("x;y\n1.234;0,5\n"), &["| 1234 |"]);
    assert_has(&describe("x;y\n01/02/2024;a\n"), &["nothing tells whether 01/02/2024 starts with the day"]);
    assert_has(&describe("x\n1,5\n2,25\n"), &["| 1.5 |\n| 2.25 |"]);
}

pub fn a_hundred_thousand_rows_are_summed() {
    let amounts = || (1..=100_000).map(|number| format!("{}.{:02}", number / 100, number % 100));
    let table: Vec<_> = ["Betrag".to_owned()].into_iter().chain(amounts()).map(|cell| vec![cell]).collect();
    let csv = format!(
        "Art;Betrag\n{}",
        String::from_iter(amounts().map(|amount| format!("x;{}\n", amount.replace('.', ","))))
    );
    for file in [workbook(&table, ""), csv.into_bytes()] {
        assert_has(
            &query(&file, "SELECT sum(Betrag), count(*) FROM data").unwrap(),
            &["| 50000500 | 100000 |"],
        );
    }
}

pub fn a_match_has_its_place() {
    let place = |file: &[u8], word: &str| {
        let text = text(file).unwrap();
        Places::new(&text).at(text.find(word).unwrap()).map(|place| place.to_string()).unwrap_or_default()
    };
    let found = ["Strom |", "Summe", "Quelle", "Erhöht"].map(|word| place(&marked("xlsx"), word));
    assert_eq!(found, ["Kosten!B5", "Kosten!B7", "Alte Werte!A2", "sheet Kosten"]);
    assert_eq!([place(&marked("ppt"), "Käse"), place(&marked("docx"), "Frist")], ["slide 2", ""]);
    assert_eq!(place(&workbook(&[vec!["a | b".into(), "hier".into()]], ""), "hier"), "Blatt!B1");
}
