//! New workbooks, and new sheets and other parts in the standard that a workbook follows.

use ooxml::{DECLARATION, Element, Package, RELATIONSHIPS, escape};

use crate::book::{Book, Sheet};
use crate::grid::Grid;
use crate::value::encode_text;
use crate::{DAMAGED, Error, FileKind, Result};

const SPREADSHEET_TYPES: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const LONGEST_SHEET_NAME: usize = 31;

/// The namespaces, in which the strict standard differs from the usual one.
pub struct Namespaces {
    pub relationships: &'static str,
    spreadsheet: &'static str,
    /// What those of drawings start with.
    pub drawing: &'static str,
}

const USUAL: Namespaces = Namespaces {
    relationships: RELATIONSHIPS,
    spreadsheet: "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    drawing: "http://schemas.openxmlformats.org/drawingml/2006",
};
const STRICT: Namespaces = Namespaces {
    relationships: "http://purl.oclc.org/ooxml/officeDocument/relationships",
    spreadsheet: "http://purl.oclc.org/ooxml/spreadsheetml/main",
    drawing: "http://purl.oclc.org/ooxml/drawingml",
};

pub fn namespaces(package: &Package) -> Result<Namespaces> {
    let is_strict =
        package.relationships("")?.iter().any(|tie| tie.type_uri.starts_with(STRICT.relationships));
    Ok(if is_strict { STRICT } else { USUAL })
}

/// A workbook without sheets.
pub fn empty_workbook(kind: FileKind) -> Result<Package<'static>> {
    let content_type = match kind {
        FileKind::Workbook => format!("{SPREADSHEET_TYPES}.sheet.main+xml"),
        FileKind::Template => format!("{SPREADSHEET_TYPES}.template.main+xml"),
        FileKind::WithMacros => "application/vnd.ms-excel.sheet.macroEnabled.main+xml".into(),
    };
    let (mut package, main) = (Package::empty(), "xl/workbook.xml");
    let xml = format!(
        "{DECLARATION}<workbook xmlns=\"{}\"><bookViews><workbookView/></bookViews><sheets/></workbook>",
        USUAL.spreadsheet
    );
    package.add(main, &content_type, xml)?;
    package.add_relationship("", &format!("{RELATIONSHIPS}/officeDocument"), main)?;
    add_styles(&mut package, main)?;
    Ok(package)
}

/// Adds the least list of styles that Excel takes, and returns its part.
pub fn add_styles(package: &mut Package, main: &str) -> Result<String> {
    let Namespaces { relationships, spreadsheet, .. } = namespaces(package)?;
    let xml = format!(
        r#"{DECLARATION}<styleSheet xmlns="{spreadsheet}"><fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"#
    );
    let part = if package.has("xl/styles.xml") {
        package.unused_name("xl/styles", ".xml")
    } else {
        "xl/styles.xml".into()
    };
    package.add(&part, &format!("{SPREADSHEET_TYPES}.styles+xml"), xml)?;
    package.add_relationship(main, &format!("{relationships}/styles"), &part)?;
    Ok(part)
}

impl Book<'_> {
    /// Adds an empty sheet as the last, and returns its number.
    pub fn add_sheet(&mut self, name: &str) -> Result<usize> {
        if !(1..=LONGEST_SHEET_NAME).contains(&name.encode_utf16().count())
            || name.contains(|letter: char| letter.is_control() || "[]:*?/\\".contains(letter))
            || name.trim_matches('\'') != name
            || name.eq_ignore_ascii_case("History")
        {
            return Err(Error::new(
                "a sheet's name has 1 to 31 characters, none of []:*?/\\, no ' at an end, and is not \"History\"",
            ));
        }
        let Namespaces { relationships, spreadsheet, .. } = namespaces(&self.package)?;
        let part = self.package.unused_name("xl/worksheets/sheet", ".xml");
        // It prints one page wide, so that a chart is not cut in two.
        let xml = format!(
            r#"{DECLARATION}<worksheet xmlns="{spreadsheet}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="A1"/><sheetData/><pageSetup fitToHeight="0"/></worksheet>"#
        );
        self.package.add(&part, &format!("{SPREADSHEET_TYPES}.worksheet+xml"), xml.clone())?;
        let tie = self.package.add_relationship(&self.main, &format!("{relationships}/worksheet"), &part)?;
        let added = self.package.edit(&self.main, |root, splices| {
            let list = root.at(&["sheets"])?;
            let ids = list.children().filter_map(|sheet| sheet.attribute("sheetId")?.parse::<u32>().ok());
            let (x, id, name) = (list.prefix(), ids.max().unwrap_or(0).checked_add(1)?, encode_text(name));
            let name = escape(&name);
            splices.append(
                list,
                format!(r#"<{x}sheet xmlns:r="{relationships}" name="{name}" sheetId="{id}" r:id="{tie}"/>"#),
            );
            Some(())
        })?;
        added.ok_or(DAMAGED)?;
        let (grid, frame) = Grid::read(xml, &[], self.content.epoch).ok_or(DAMAGED)?;
        self.content.sheets.push(Sheet {
            name: name.into(),
            part,
            is_hidden: false,
            grid,
            frame,
            is_changed: true,
        });
        Ok(self.content.sheets.len() - 1)
    }
}
