//! A workbook that is open for change: reading it, and saving it with a check.

use std::sync::Arc;

use ooxml::{Element, Node, Package, Splices, parse};

use crate::address::Area;
use crate::grid::{Grid, emptied_strings, shared_strings};
use crate::styles::Styles;
use crate::tables::Table;
use crate::value::{Epoch, decode_text};
use crate::{DAMAGED, Error, Result};

pub struct Book<'a> {
    pub package: Package<'a>,
    /// The part that lists the sheets.
    pub main: String,
    pub content: Content,
    pub styles: Styles,
    strings: Vec<Arc<str>>,
    /// Which of the shared texts a cell had when the workbook was opened.
    used_strings: Vec<bool>,
}

/// All that the values of formulas follow from.
#[derive(Clone)]
pub struct Content {
    pub sheets: Vec<Sheet>,
    pub names: Vec<Name>,
    pub tables: Vec<Table>,
    pub epoch: Epoch,
    /// Libraries that cannot calculate store 0 for each formula, and ask Excel to calculate all on opening.
    pub may_have_placeholders: bool,
    /// Whether Excel rounds each value to the digits that its cell shows.
    pub rounds_as_shown: bool,
}

#[derive(Clone)]
pub struct Sheet {
    pub name: String,
    pub part: String,
    pub is_hidden: bool,
    pub grid: Grid,
    /// Its XML without the rows. It is empty for a sheet without cells, such as one that is a chart.
    pub frame: String,
    /// Whether it has changes that its rows do not show.
    pub is_changed: bool,
}

/// A defined name.
#[derive(Clone)]
pub struct Name {
    pub name: String,
    /// The sheet that it holds for, if not for all.
    pub sheet: Option<usize>,
    pub formula: String,
}

pub fn is_set(element: Option<Node>, attribute: &str) -> bool {
    matches!(element.and_then(|element| element.attribute(attribute)), Some("1" | "true"))
}

pub fn is_same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

impl Content {
    pub fn sheet_named(&self, name: &str) -> Option<usize> {
        self.sheets.iter().position(|sheet| is_same_name(&sheet.name, name))
    }

    /// Which of `count` shared texts some cell refers to.
    fn used_strings(&self, count: usize) -> Vec<bool> {
        let mut used = vec![false; count];
        for (_, cell) in self.sheets.iter().flat_map(|sheet| sheet.grid.cells(Area::ALL)) {
            if let Some(number) = cell.shared_text() {
                used[number] = true;
            }
        }
        used
    }
}

impl Sheet {
    pub fn has_cells(&self) -> bool {
        !self.frame.is_empty()
    }

    /// Like [`Package::edit`], for all but the rows.
    pub fn edit_frame<T>(
        &mut self,
        change: impl for<'a> FnOnce(Node<'a, 'a>, &mut Splices<'a>) -> T,
    ) -> Result<T> {
        let document = parse(&self.frame)?;
        let mut splices = Splices::new(&self.frame);
        let outcome = change(document.root_element(), &mut splices);
        if !splices.is_empty() {
            (self.frame, self.is_changed) = (splices.apply()?, true);
        }
        Ok(outcome)
    }

    fn xml(&mut self) -> Result<String> {
        let used = self.grid.used_area();
        self.edit_frame(|root, splices| {
            if let (Some(dimension), Some(used)) = (root.at(&["dimension"]), used) {
                let stated = dimension.attribute("ref").and_then(Area::parse);
                let area = stated.map_or(used, |stated| stated.union(used));
                if stated != Some(area) {
                    splices.set_attribute(dimension, "ref", &area.to_string());
                }
            }
        })?;
        let document = parse(&self.frame)?;
        let mut splices = Splices::new(&self.frame);
        // No XML has this character, so it marks the place of the rows.
        splices.set_content(document.root_element().at(&["sheetData"]).ok_or(DAMAGED)?, "\0");
        let frame = splices.apply()?;
        let (head, tail) = frame.split_once('\0').ok_or(DAMAGED)?;
        Ok(self.grid.write(head, tail))
    }
}

impl<'a> Book<'a> {
    pub fn open(package: Package<'a>) -> Result<Self> {
        let main = package.main_part()?;
        if main.ends_with(".bin") {
            return Err(Error::new("it is a binary workbook; the user has to save it as XLSX"));
        }
        let xml = package.read(&main)?;
        let document = parse(&xml)?;
        let root = document.root_element();
        let epoch =
            if is_set(root.at(&["workbookPr"]), "date1904") { Epoch::Year1904 } else { Epoch::Year1900 };
        let strings = match package.related(&main, "sharedStrings")? {
            Some(part) => shared_strings(&package.read(&part)?).ok_or(DAMAGED)?,
            None => Vec::new(),
        };
        let (ties, mut sheets, mut tables) = (package.relationships(&main)?, Vec::new(), Vec::new());
        for entry in root.at(&["sheets"]).ok_or(DAMAGED)?.all("sheet") {
            let tie = ties.iter().find(|tie| Some(tie.id.as_str()) == entry.relationship());
            let part = tie.map(|tie| tie.target.clone()).unwrap_or_default();
            let (mut grid, mut frame) = Default::default();
            if tie.is_some_and(|tie| tie.kind == "worksheet") {
                (grid, frame) = Grid::read(package.read(&part)?, &strings, epoch).ok_or(DAMAGED)?;
                for tie in package.relationships(&part)?.into_iter().filter(|tie| tie.kind == "table") {
                    tables.push(Table::read(&package, tie.target, sheets.len())?);
                }
            }
            let name = decode_text(entry.attribute("name").ok_or(DAMAGED)?);
            let is_hidden = entry.attribute("state").is_some_and(|state| state != "visible");
            sheets.push(Sheet { name, part, is_hidden, grid, frame, is_changed: false });
        }
        let name = |node: Node| Name {
            name: node.attribute("name").unwrap_or_default().into(),
            sheet: node.attribute("localSheetId").and_then(|sheet| sheet.parse().ok()),
            formula: node.text().unwrap_or_default().into(),
        };
        let settings = root.at(&["calcPr"]);
        let content = Content {
            sheets,
            names: root.all("definedName").into_iter().map(name).collect(),
            tables,
            epoch,
            may_have_placeholders: is_set(settings, "fullCalcOnLoad"),
            rounds_as_shown: matches!(
                settings.and_then(|node| node.attribute("fullPrecision")),
                Some("0" | "false")
            ),
        };
        let styles = Styles::read(&package, &main)?;
        let used_strings = content.used_strings(strings.len());
        Ok(Self { package, main, content, styles, strings, used_strings })
    }

    /// Excel keeps a list of the cells with formulas. It repairs a file whose list is wrong, and rebuilds a missing one.
    pub fn drop_calculation_chain(&mut self) -> Result<()> {
        for tie in self.package.relationships(&self.main)?.iter().filter(|tie| tie.kind == "calcChain") {
            self.package.remove(&tie.target)?;
            self.package.remove_relationship(&self.main, &tie.id)?;
        }
        Ok(())
    }

    pub fn ask_excel_to_calculate(&mut self) -> Result<()> {
        const AFTER_SETTINGS: [&str; 9] = [
            "oleSize",
            "customWorkbookViews",
            "pivotCaches",
            "smartTagPr",
            "smartTagTypes",
            "webPublishing",
            "fileRecoveryPr",
            "webPublishObjects",
            "extLst",
        ];
        Ok(self.package.edit(&self.main, |root, splices| match root.at(&["calcPr"]) {
            settings if is_set(settings, "fullCalcOnLoad") => {}
            Some(settings) => splices.set_attribute(settings, "fullCalcOnLoad", "1"),
            None => splices.insert_ahead_of(
                root,
                &AFTER_SETTINGS,
                format!("<{}calcPr fullCalcOnLoad=\"1\"/>", root.prefix()),
            ),
        })?)
    }

    /// A text that the edit has taken out of its last cell must not stay in the file, where anyone could find it.
    fn forget_unused_strings(&mut self) -> Result<()> {
        let used = self.content.used_strings(self.strings.len());
        let mut unused = Vec::from_iter(
            self.used_strings.iter().zip(used).map(|(was_used, is_used)| *was_used && !is_used),
        );
        if !unused.contains(&true) {
            return Ok(());
        }
        // A sheet of old macros has cells too, which an edit leaves alone.
        for sheet in self.content.sheets.iter().filter(|sheet| !sheet.has_cells()) {
            let xml = self.package.read(&sheet.part).unwrap_or_default();
            let (grid, _) = Grid::read(xml, &self.strings, self.content.epoch).unwrap_or_default();
            grid.cells(Area::ALL)
                .filter_map(|(_, cell)| cell.shared_text())
                .for_each(|number| unused[number] = false);
        }
        let part = self.package.related(&self.main, "sharedStrings")?.ok_or(DAMAGED)?;
        let xml = emptied_strings(&self.package.text(&part)?, &unused).ok_or(DAMAGED)?;
        self.strings = shared_strings(&xml).ok_or(ooxml::Error::BrokenEdit)?;
        self.package.write_unchecked(&part, xml);
        Ok(())
    }

    /// The file. While it is packed, each changed sheet is read back, and each cell must be what it is meant to be.
    pub fn save(mut self) -> Result<Vec<u8>> {
        self.forget_unused_strings()?;
        let Self { mut package, content: Content { mut sheets, epoch, .. }, strings, .. } = self;
        for sheet in &mut sheets {
            sheet.is_changed |= sheet.grid.is_changed();
            if sheet.is_changed {
                let xml = sheet.xml()?;
                package.write_unchecked(&sheet.part, xml);
            }
        }
        let is_intact = |sheet: &Sheet| {
            !sheet.is_changed
                || package
                    .text(&sheet.part)
                    .is_ok_and(|xml| sheet.grid.is_stored_in(&xml, &strings, epoch) == Some(true))
        };
        let (are_intact, bytes) = std::thread::scope(|scope| {
            let bytes = scope.spawn(|| package.save());
            (sheets.iter().all(is_intact), bytes.join())
        });
        // Nobody has to wait until a million cells are freed.
        let _ = std::thread::Builder::new().spawn(move || drop(sheets));
        let bytes = bytes.ok().filter(|_| are_intact).ok_or(ooxml::Error::BrokenEdit)??;
        Package::open(&bytes)?;
        Ok(bytes)
    }
}
