//! Edits workbooks that are made here, and reads the results with another library.

mod calculation;
mod cells;
mod rows;

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use ooxml::{Package, RELATIONSHIPS};
use serde_json::Value;
use workbook::{FileKind, Report, Setting};

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const SHEET: &str = "xl/worksheets/sheet1.xml";

/// A workbook's bytes, which are none before its first edit.
#[derive(Clone, Default)]
struct File(Vec<u8>);

impl File {
    fn new(request: Value) -> Self {
        let mut file = Self::default();
        file.edit(request);
        file
    }

    /// A workbook whose one sheet has these rows, and `rest` after them.
    fn with_xml(rows: &str, rest: &str) -> Self {
        let mut file = Self::new(serde_json::json!({}));
        let xml = format!("<worksheet xmlns=\"{MAIN}\"><sheetData>{rows}</sheetData>{rest}</worksheet>");
        file.change(|package| package.write(SHEET, xml).unwrap());
        file
    }

    fn change(&mut self, change: impl FnOnce(&mut Package)) {
        let mut package = Package::open(&self.0).unwrap();
        change(&mut package);
        self.0 = package.save().unwrap();
    }

    fn attach(&mut self, owner: &str, kind: &str, part: &str, xml: &str) {
        self.change(|package| {
            package.add(part, "application/xml", xml.into()).unwrap();
            package.add_relationship(owner, &format!("{RELATIONSHIPS}/{kind}"), part).unwrap();
        });
    }

    fn add_to_workbook(&mut self, xml: &str) {
        self.change(|package| {
            package.edit("xl/workbook.xml", |root, splices| splices.append(root, xml)).unwrap()
        });
    }

    fn try_edit(&mut self, request: Value) -> Result<Report, String> {
        let setting = Setting {
            create: self.0.is_empty().then_some(FileKind::Workbook),
            today: jiff::civil::date(2026, 3, 31),
        };
        let edited = workbook::edit(&self.0, &serde_json::from_value(request).unwrap(), &setting);
        let (bytes, report) = edited.map_err(|error| error.to_string())?;
        self.0 = bytes;
        for part in Package::open(&self.0).unwrap().parts().iter().filter(|part| part.ends_with(".xml")) {
            ooxml::parse(&self.part(part)).unwrap();
        }
        Ok(report)
    }

    #[track_caller]
    fn edit(&mut self, request: Value) -> Report {
        self.try_edit(request).unwrap()
    }

    #[track_caller]
    fn refuses(&self, request: Value, reason: &str) {
        let error = self.clone().try_edit(request).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }

    fn part(&self, name: &str) -> String {
        Package::open(&self.0).unwrap().read(name).unwrap()
    }

    #[track_caller]
    fn has(&self, part: &str, pieces: &[&str]) {
        let xml = self.part(part);
        for piece in pieces {
            assert!(xml.contains(piece), "{piece} is not in {xml}");
        }
    }

    /// The values of cells such as `B2` or `Other!B2`, with spaces between.
    fn values(&self, cells: &str) -> String {
        self.read(cells, |book, sheet, place| {
            book.worksheet_range(sheet).unwrap().get_value(place).map(ToString::to_string)
        })
    }

    fn formulas(&self, cells: &str) -> String {
        self.read(cells, |book, sheet, place| {
            book.worksheet_formula(sheet).unwrap().get_value(place).cloned()
        })
    }

    fn read(
        &self,
        cells: &str,
        get: impl Fn(&mut Xlsx<Cursor<&[u8]>>, &str, (u32, u32)) -> Option<String>,
    ) -> String {
        let mut book = Xlsx::new(Cursor::new(self.0.as_slice())).unwrap();
        let cell = |cell: &str| {
            let (sheet, cell) = cell.split_once('!').unwrap_or(("Sheet1", cell));
            let place = (cell[1..].parse::<u32>().unwrap() - 1, u32::from(cell.as_bytes()[0] - b'A'));
            get(&mut book, sheet, place).filter(|text| !text.is_empty()).unwrap_or("_".into())
        };
        cells.split(' ').map(cell).collect::<Vec<String>>().join(" ")
    }
}

fn formula(text: &str) -> Value {
    serde_json::json!({ "formula": text })
}
