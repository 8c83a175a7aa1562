//! One edit from start to end.

use std::collections::BTreeMap;

use ooxml::{Element, Package, parse};

use crate::address::{Address, Area};
use crate::book::{Book, Sheet, is_set};
use crate::calculation::calculate;
use crate::grid::Cell;
use crate::new_parts::empty_workbook;
use crate::{Error, Report, Request, Result, Seal, Setting};

pub struct Editor<'a> {
    pub book: Book<'a>,
    /// The number of the sheet that is edited.
    pub sheet: usize,
    pub report: Report,
    /// The cells that were given a value, a formula or a style, as they were before.
    pub entered: BTreeMap<Address, Cell>,
    /// Whether the edit does more than a protected sheet allows, which is to fill in its unlocked cells.
    pub changes_locked: bool,
    /// Whether a formula has gone from where it stood.
    pub has_moved_formulas: bool,
}

/// The workbook in `file` with `request` carried out, and what that did.
pub fn edit(file: &[u8], request: &Request, setting: &Setting) -> Result<(Vec<u8>, Report)> {
    let package = match setting.create {
        Some(kind) => empty_workbook(kind)?,
        None => Package::open(file)?,
    };
    let mut editor = Editor::new(Book::open(package)?, request.sheet.as_deref())?;
    let content = &editor.book.content;
    let has_formulas = content.sheets.iter().any(|sheet| sheet.grid.formulas().next().is_some());
    let original = has_formulas.then(|| content.clone());

    if let Some(rows) = &request.delete_rows {
        editor.delete_rows(rows)?;
    }
    if let Some(rows) = &request.insert_rows {
        editor.insert_rows(rows)?;
    }
    editor.append(&request.append)?;
    editor.set_cells(&request.cells)?;
    editor.fill_inserted_rows()?;

    let Editor { book, sheet, entered, report, .. } = &mut editor;
    let mut changed: Vec<(usize, Address)> = entered.keys().map(|address| (*sheet, *address)).collect();
    changed.retain(|(sheet, address)| {
        book.content.sheets[*sheet].grid.cell(*address).is_some_and(|cell| cell.is_changed)
    });
    let calculated = calculate(book, original, &changed, setting.today, (*sheet, report))?;
    changed.extend(calculated);

    editor.list_entered();
    editor.set_widths(&request.widths)?;
    editor.refresh_charts(&changed)?;
    editor.note_pivot_tables(&changed)?;
    if let Some(chart) = &request.chart {
        editor.add_chart(chart)?;
    }
    editor.finish()
}

impl<'a> Editor<'a> {
    fn new(mut book: Book<'a>, name: Option<&str>) -> Result<Self> {
        let sheets = &book.content.sheets;
        let found = match name {
            Some(name) => book.content.sheet_named(name),
            None => sheets.iter().position(|sheet| sheet.has_cells() && !sheet.is_hidden),
        };
        let mut report = Report { is_new_sheet: found.is_none(), ..Report::default() };
        if found.is_none() && !sheets.is_empty() {
            let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
            report.notes.push(format!("The other sheets: {}.", names.join(", ")));
        }
        let sheet = match (found, name) {
            (Some(sheet), _) => sheet,
            (None, Some(name)) => book.add_sheet(name)?,
            (None, None) if sheets.is_empty() => book.add_sheet("Sheet1")?,
            (None, None) => return Err(Error::new("no visible sheet has cells; name a sheet")),
        };
        report.sheet = book.content.sheets[sheet].name.clone();
        if !book.content.sheets[sheet].has_cells() {
            return Err(Error::new("that sheet is a chart or a dialog, and has no cells"));
        }
        Ok(Self {
            book,
            sheet,
            report,
            entered: BTreeMap::new(),
            changes_locked: false,
            has_moved_formulas: false,
        })
    }

    pub fn sheet(&self) -> &Sheet {
        &self.book.content.sheets[self.sheet]
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        &mut self.book.content.sheets[self.sheet]
    }

    /// The parts anywhere in the workbook that are tied to another as their `kind`.
    pub fn parts_of_kind(&self, kind: &str) -> Result<Vec<String>> {
        let (package, mut parts) = (&self.book.package, Vec::new());
        let mut owners = vec![self.book.main.clone()];
        for sheet in &self.book.content.sheets {
            owners.extend(package.related(&sheet.part, "drawing")?);
        }
        for owner in owners {
            let ties = package.relationships(&owner)?.into_iter();
            parts.extend(
                ties.filter(|tie| tie.kind == kind && package.has(&tie.target)).map(|tie| tie.target),
            );
        }
        Ok(parts)
    }

    /// A pivot table keeps its own copy of its data, which only Excel renews.
    fn note_pivot_tables(&mut self, changed: &[(usize, Address)]) -> Result<()> {
        let content = &self.book.content;
        for part in self.parts_of_kind("pivotCacheDefinition")? {
            let xml = self.book.package.read(&part)?;
            let document = parse(&xml)?;
            let Some(source) = document.root_element().at(&["cacheSource", "worksheetSource"]) else {
                continue;
            };
            let table =
                content.tables.iter().find(|table| Some(table.name.as_str()) == source.attribute("name"));
            let sheet = source.attribute("sheet").and_then(|name| content.sheet_named(name));
            let sheet = sheet.or(table.map(|table| table.sheet)).unwrap_or(self.sheet);
            let area = source.attribute("ref").and_then(Area::parse).unwrap_or(Area::ALL);
            let loses_rows = sheet == self.sheet && self.report.deleted_rows.is_some();
            if loses_rows || changed.iter().any(|cell| cell.0 == sheet && area.contains(cell.1)) {
                let note = "A pivot table rests on these cells. It shows the old figures until the user refreshes it in Excel.";
                self.report.notes.push(note.into());
                break;
            }
        }
        Ok(())
    }

    fn seal(&self) -> Result<Option<Seal>> {
        if self.book.package.is_signed() {
            return Ok(Some(Seal::Signature));
        }
        let xml = self.book.package.read(&self.book.main)?;
        let (workbook, sheet) = (parse(&xml)?, parse(&self.sheet().frame)?);
        let (workbook, sheet) = (workbook.root_element(), sheet.root_element());
        let sharing = workbook.at(&["fileSharing"]);
        let needs_password = sharing
            .is_some_and(|node| node.has_attribute("reservationPassword") || node.has_attribute("hashValue"));
        let is_protected = needs_password
            || (self.changes_locked && is_set(sheet.at(&["sheetProtection"]), "sheet"))
            || (self.report.is_new_sheet && is_set(workbook.at(&["workbookProtection"]), "lockStructure"));
        Ok(is_protected.then_some(Seal::Protection))
    }

    fn finish(mut self) -> Result<(Vec<u8>, Report)> {
        self.report.seal = self.seal()?;
        if self.has_moved_formulas {
            self.book.drop_calculation_chain()?;
        }
        if !self.report.stale.is_empty() {
            self.book.ask_excel_to_calculate()?;
        }
        Ok((self.book.save()?, self.report))
    }
}
