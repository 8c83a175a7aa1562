//! A formula with its names and tables spelled out as addresses, and the cells that it reads.

use crate::address::{Address, Area, LAST_COLUMN, LAST_ROW, column_name, sheet_prefix};
use crate::book::{Content, is_same_name};
use crate::calculation::engine::stored_function_name;
use crate::references::{Kind, Reference, Token, copied, rewrite, tokens};
use crate::value::Epoch;

/// Their results follow from something other than the values of cells.
const UNREPEATABLE: [&str; 11] = [
    "NOW",
    "RAND",
    "RANDBETWEEN",
    "RANDARRAY",
    "CELL",
    "INFO",
    "FORMULATEXT",
    "ISFORMULA",
    "SHEET",
    "SHEETS",
    "ANCHORARRAY",
];
/// The engine counts days from 1900 only.
const CALENDAR: [&str; 12] =
    ["DATE", "DAY", "MONTH", "YEAR", "WEEK", "TEXT", "VALUE", "COUP", "ACCRINT", "PRICE", "YIELD", "DISC"];
const DEEPEST_NAME: usize = 16;
const LONGEST_EXPANSION: usize = 1 << 16;
/// What stands for `TODAY()` until the date is put in.
pub const TODAY: &str = "_xltoday";

#[derive(Default)]
pub struct Expanded {
    pub text: String,
    /// They may be more than it really reads, but never less.
    pub reads: Vec<Read>,
    /// Down to this row, a copy of the formula expands in the same way but for the reads that slide.
    pub last_copy: u32,
    /// Why it cannot be calculated here.
    pub obstacle: Option<String>,
    /// The first sheet, name or column that it uses and that does not exist.
    pub unknown: Option<String>,
    /// Whether its value can change when rows merely move.
    pub is_positional: bool,
    /// Whether it leaves out hidden rows and other subtotals.
    pub is_subtotal: bool,
}

#[derive(Clone, Copy)]
pub struct Read {
    pub sheet: usize,
    pub area: Area,
    /// Whether it moves down with a copy of the formula.
    pub slides: bool,
}

impl Read {
    pub fn whole(sheet: usize) -> Self {
        Self { sheet, area: Area::ALL, slides: false }
    }
}

struct Expander<'a> {
    content: &'a Content,
    sheet: usize,
    address: Address,
    found: Expanded,
    length: usize,
    reads_its_sheets: bool,
    reads_all_sheets: bool,
    /// `SUMIF` reads as many cells from its last range as its first has, however that is written.
    stretches: bool,
}

impl Expanded {
    pub fn new(content: &Content, sheet: usize, address: Address, formula: &str) -> Self {
        let mut expander = Expander {
            content,
            sheet,
            address,
            found: Self { last_copy: LAST_ROW, ..Self::default() },
            length: 0,
            reads_its_sheets: false,
            reads_all_sheets: false,
            stretches: false,
        };
        let text = expander.expand(formula, 0);
        let Expander { mut found, reads_its_sheets, reads_all_sheets, stretches, .. } = expander;
        if stretches {
            stretch_last_arguments(&text, &mut found.reads);
        }
        if reads_all_sheets {
            found.reads = (0..content.sheets.len()).map(Read::whole).collect();
        } else if reads_its_sheets {
            found.reads.iter_mut().for_each(|read| *read = Read::whole(read.sheet));
        }
        for read in found.reads.iter().filter(|read| read.slides) {
            found.last_copy = found.last_copy.min(address.row + (LAST_ROW - read.area.bottom));
        }
        if reads_all_sheets || reads_its_sheets || found.is_subtotal || found.unknown.is_some() {
            found.last_copy = 0;
        }
        let has_hidden_row =
            |read: &Read| content.sheets[read.sheet].grid.rows_in(read.area).iter().any(|row| row.is_hidden);
        if found.is_subtotal && found.reads.iter().any(has_hidden_row) {
            found.obstacle = Some("it is a subtotal over hidden rows".into());
        }
        if let Some(unknown) = &found.unknown {
            found.obstacle = Some(format!("the workbook has no {unknown}"));
        }
        Self { text, ..found }
    }
}

/// `reads` has one entry for each reference in `text`.
fn stretch_last_arguments(text: &str, reads: &mut [Read]) {
    let (height, width) = reads.iter().fold((1, 1), |(height, width), Read { area, .. }| {
        (area.height().max(height), area.width().max(width))
    });
    let references = tokens(text).into_iter().filter(|token| matches!(token.kind, Kind::Reference(_)));
    for (token, Read { area, .. }) in references.zip(reads) {
        if text[token.range.end..].trim_start().starts_with(')') {
            (area.bottom, area.right) =
                ((area.top + height - 1).min(LAST_ROW), (area.left + width - 1).min(LAST_COLUMN));
        }
    }
}

impl Expander<'_> {
    fn expand(&mut self, formula: &str, depth: usize) -> String {
        self.length += formula.len();
        if depth > DEEPEST_NAME || self.length > LONGEST_EXPANSION {
            self.reads_all_sheets = true;
            self.found.obstacle = Some("its names are nested too deeply".into());
            return String::new();
        }
        rewrite(formula, |token| match token.kind {
            Kind::Reference(reference) => self.reference(token, reference, depth),
            Kind::Name(name) if name.starts_with("_xlpm.") => None,
            Kind::Name(name) => self.name(token, name, depth),
            Kind::Table { name, selector } => self.table(token, name, selector),
            Kind::Function(name) => self.function(name),
            Kind::RangeOperator => {
                self.reads_its_sheets = true;
                None
            }
        })
    }

    fn lacks(&mut self, what: &str, name: &str) -> Option<String> {
        self.found.unknown.get_or_insert_with(|| format!("{what} {name}"));
        None
    }

    fn reference(&mut self, token: &Token, reference: Reference, depth: usize) -> Option<String> {
        let (area, slides) = (reference.area(), reference.slides() != Some(false));
        // In a name, a relative row wraps around the sheet's edge.
        if slides && (depth > 0 || reference.slides().is_none()) {
            self.found.last_copy = 0;
        }
        let Some(name) = token.sheet() else {
            self.found.reads.push(Read { sheet: self.sheet, area, slides });
            return None;
        };
        if name == "#REF" {
            return Some("#REF!".into());
        }
        // `Jan:Dec!B2` is that cell on each sheet from the one to the other.
        let (first, last) = name.split_once(':').unwrap_or((&name, &name));
        let Some((first, last)) = self.content.sheet_named(first).zip(self.content.sheet_named(last)) else {
            return self.lacks(if name.contains('[') { "copy of the other file's" } else { "sheet" }, &name);
        };
        self.found.is_positional |= first != last;
        let sheets = first.min(last)..=first.max(last);
        self.found.reads.extend(sheets.clone().map(|sheet| Read { sheet, area, slides }));
        Some(
            sheets
                .map(|sheet| format!("{}{reference}", sheet_prefix(&self.content.sheets[sheet].name)))
                .collect::<Vec<String>>()
                .join(","),
        )
    }

    fn name(&mut self, token: &Token, name: &str, depth: usize) -> Option<String> {
        let content = self.content;
        let Some(scope) = token.sheet().map_or(Some(self.sheet), |sheet| content.sheet_named(&sheet)) else {
            return self.lacks("sheet", token.prefix);
        };
        let defined = |scope: Option<usize>| {
            content.names.iter().find(|known| known.sheet == scope && is_same_name(&known.name, name))
        };
        let Some(defined) = defined(Some(scope)).or_else(|| defined(None)) else {
            return self.table(token, name, "");
        };
        // A name's relative references read as they would in A1.
        let text = self.expand(&copied(&defined.formula, Area::ALL.first(), self.address), depth + 1);
        let is_reference = matches!(tokens(&text).as_slice(), [only] if only.range.len() == text.len());
        Some(if is_reference { text } else { format!("({text})") })
    }

    fn table(&mut self, token: &Token, name: &str, selector: &str) -> Option<String> {
        let table = self.content.tables.iter().find(|table| match name {
            "" => table.sheet == self.sheet && table.area.contains(self.address),
            _ => is_same_name(&table.name, name),
        });
        let Some(table) = table.filter(|_| !token.prefix.contains('[')) else {
            return self.lacks("name or table", name);
        };
        let Some(area) = table.select(selector, self.address.row) else {
            self.found.reads.push(Read { sheet: table.sheet, area: table.area, slides: false });
            return self.lacks("cells", &format!("{name}[{selector}]"));
        };
        let (sheet, row) = (&self.content.sheets[table.sheet].name, self.address.row);
        // No table has a row 0, so only a selector with `#This Row` fails there.
        let is_by_row = table.select(selector, 0).is_none();
        let slides = is_by_row && area.height() == 1 && selector.matches('#').count() == 1;
        if is_by_row || name.is_empty() {
            let last = if is_by_row && !slides { 0 } else { table.data().bottom };
            self.found.last_copy = self.found.last_copy.min(last);
        }
        self.found.reads.push(Read { sheet: table.sheet, area, slides });
        if !slides {
            return Some(area.on_sheet(sheet));
        }
        let [first, last] = [area.left, area.right].map(|column| format!("${}{row}", column_name(column)));
        Some(sheet_prefix(sheet) + &if area.width() == 1 { first } else { format!("{first}:{last}") })
    }

    fn function(&mut self, written: &str) -> Option<String> {
        let name = written.trim_start_matches("_xlfn.").trim_start_matches("_xlws.").to_uppercase();
        match name.as_str() {
            "INDIRECT" => self.reads_all_sheets = true,
            "OFFSET" => self.reads_its_sheets = true,
            "SUMIF" | "AVERAGEIF" | "LOOKUP" => self.stretches = true,
            "SUBTOTAL" | "AGGREGATE" => self.found.is_subtotal = true,
            "ROW" | "CELL" | "FORMULATEXT" => self.found.is_positional = true,
            "TODAY" if self.content.epoch == Epoch::Year1900 => return Some(TODAY.into()),
            _ => {}
        }
        if UNREPEATABLE.contains(&name.as_str()) {
            self.found.obstacle = Some(format!("only Excel knows the result of {name}"));
        } else if self.content.epoch == Epoch::Year1904 && CALENDAR.iter().any(|word| name.contains(word)) {
            self.found.obstacle = Some("the workbook counts its dates from 1904".into());
        } else if stored_function_name(&name).is_none() && !written.starts_with("_xlpm.") {
            // It may be a macro or a named formula, which can read any cell.
            self.reads_all_sheets |=
                self.content.names.iter().any(|known| is_same_name(&known.name, written));
            self.found.obstacle =
                Some(format!("the function {name} is unknown here (files use the English names)"));
        }
        None
    }
}
