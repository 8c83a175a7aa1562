//! A query over sheets, which become tables of an SQLite database in memory.
//!
//! A sheet is not a clean table, and a wrong sum looks like a right one. So every answer ends with
//! how each table was read: its headings, what its columns hold, and what was left out.

use std::collections::{BTreeSet, HashSet};
use std::io::Write;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::types::{Value as Sql, ValueRef};

use super::columns::{self, Column};
use super::{Area, Cell, Item, Row, Selection, Value, Workbook};
use crate::places::column_name;
use crate::{Error, markup, numbers};

/// The table of the range, or else of the first sheet.
const DEFAULT_TABLE: &str = "data";
/// How many rows are looked at to find the headings.
const TOP_ROWS: usize = 30;
/// How a row of totals is labelled.
const TOTALS: [&str; 8] =
    ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "gesamtsumme"];

pub(super) fn write(
    book: &mut dyn Workbook,
    selection: Option<Selection>,
    query: &str,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let database = Connection::open_in_memory()?;
    // Otherwise a misspelt "column" is a string, and its sum is 0.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    database.execute_batch("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; BEGIN")?;
    let sheets = book.sheets();
    let mut notes: String = book.remarks().iter().map(|remark| format!("[{remark}]\n")).collect();
    let mut loaded = HashSet::new();
    // SQLite names each table that it lacks, so only the sheets in the query are read.
    let mut statement = loop {
        let why = match database.prepare(query) {
            Ok(statement) => break statement,
            Err(error) => message(error),
        };
        let name = why.strip_prefix("no such table: ").unwrap_or_default();
        let sheet = sheets.iter().position(|sheet| sheet.name.to_lowercase() == name.to_lowercase());
        let default = selection.as_ref().map(|selection| selection.sheet).or(super::first_visible(&sheets));
        let sheet = sheet.or(default.filter(|_| name.eq_ignore_ascii_case(DEFAULT_TABLE)));
        let Some(sheet) = sheet.filter(|_| loaded.insert(name.to_owned())) else {
            let tables = format!("The tables are {DEFAULT_TABLE} and the sheets: {}", super::names(&sheets));
            return Err(Error::Explained(format!("the query failed: {why}. {tables}\n{notes}")));
        };
        let area =
            selection.as_ref().filter(|selection| selection.sheet == sheet).map(|selection| selection.area);
        let description = Table::read(book, sheet, area.unwrap_or(Area::ALL))?.store(name, &database)?;
        notes += &format!("[Table {name}, from sheet {}: {description}]\n", sheets[sheet].name);
    };
    // ATTACH counts as reading, but has no columns.
    if !statement.readonly() || statement.column_count() == 0 {
        return Err(Error::Explained("sql takes one SELECT, and changes nothing".into()));
    }
    // The notes come first, so that they are on the first page of a long answer.
    let width = statement.column_count();
    write!(out, "{notes}{}", markup::table(&[statement.column_names().map(String::from).collect()]))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let cells: Vec<String> = (0..width).map(|column| shown(row.get_ref_unwrap(column))).collect();
        out.write_all(markup::table_row(cells.iter().map(String::as_str)).as_bytes())?;
    }
    Ok(())
}

fn shown(value: ValueRef) -> String {
    match value {
        ValueRef::Null => "NULL".into(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => numbers::general(number),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}

#[derive(Default)]
struct Table {
    /// The number of each row in the sheet.
    rows: Vec<u32>,
    /// By their place in the sheet. Those that are empty there have no values.
    columns: Vec<Column>,
    /// The first rows, until the headings are found among them.
    top: Option<Vec<Row>>,
    headings: Option<u32>,
    above_headings: BTreeSet<u32>,
    formula_totals: BTreeSet<u32>,
    labelled_totals: BTreeSet<u32>,
    hidden: BTreeSet<u32>,
    struck: BTreeSet<u32>,
    stale: BTreeSet<u32>,
    not_calculated: BTreeSet<u32>,
    merged: BTreeSet<u32>,
    warnings: Vec<&'static str>,
}

impl Table {
    fn read(book: &mut dyn Workbook, sheet: usize, area: Area) -> Result<Self, Error> {
        let mut table = Self { top: Some(Vec::new()), ..Self::default() };
        super::read_checked(book, sheet, &mut |item| {
            match item {
                Item::Row(mut row) => {
                    row.cells.retain(|cell| area.meets(&Area::cell(row.number, cell.column)));
                    table.take(row);
                }
                Item::Merged(cells) if cells.meets(&area) && cells.top < cells.bottom => {
                    table.merged.insert(cells.top);
                }
                Item::Warning(warning) => table.warnings.push(warning),
                _ => {}
            }
            Ok(())
        })?;
        table.find_headings();
        Ok(table)
    }

    fn take(&mut self, row: Row) {
        match &mut self.top {
            _ if row.cells.is_empty() => {}
            None => self.add(&row),
            Some(top) => {
                top.push(row);
                if top.len() == TOP_ROWS {
                    self.find_headings();
                }
            }
        }
    }

    /// The headings are the first row that is more than half as wide as the widest, if it starts with
    /// words and has no amounts. Narrower rows above it are titles.
    fn find_headings(&mut self) {
        let Some(top) = self.top.take() else { return };
        let widest = top.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_word = |cell: &Cell| matches!(&cell.value, Value::Text(text) if !columns::is_value(text));
        let is_year =
            |cell: &Cell| cell.text(false).parse().is_ok_and(|year: u16| (1900..2200).contains(&year));
        let is_headings =
            |row: &Row| is_word(&row.cells[0]) && row.cells.iter().all(|cell| is_word(cell) || is_year(cell));
        let wide = top.iter().enumerate().filter(|(_, row)| row.cells.len() * 2 > widest);
        // A line such as "Account;Giro" may stand above the headings of a narrow table.
        let candidates = wide.take_while(|(_, row)| is_headings(row) || row.cells.len() < widest);
        let mut found: Option<usize> = None;
        for (place, row) in candidates {
            if is_headings(row)
                && found.is_none_or(|best| top[best].cells.len() < row.cells.len() && place <= best + 3)
            {
                found = Some(place);
            } else if found.is_some() && !is_headings(row) {
                break;
            }
        }
        if let Some(place) = found {
            self.headings = Some(top[place].number);
            self.above_headings.extend(top[..place].iter().map(|row| row.number));
            for cell in &top[place].cells {
                self.column(cell.column).name =
                    cell.text(false).split_whitespace().collect::<Vec<_>>().join(" ");
            }
        }
        for row in &top[found.map_or(0, |place| place + 1)..] {
            self.add(row);
        }
    }

    fn column(&mut self, place: u32) -> &mut Column {
        while self.columns.len() <= place as usize {
            self.columns.push(Column { name: String::new(), values: Vec::new() });
        }
        &mut self.columns[place as usize]
    }

    fn add(&mut self, row: &Row) {
        if row.cells.iter().any(sums_own_column) {
            self.formula_totals.insert(row.number);
            return;
        }
        let is_total =
            |text: &str| TOTALS.iter().any(|word| text.trim_end_matches(':').eq_ignore_ascii_case(word));
        for cell in &row.cells {
            let value = match &cell.value {
                Value::Missing => Sql::Null,
                Value::Number(number) => {
                    let date = cell.style.as_ref().and_then(|style| style.format.iso(*number));
                    date.map_or(Sql::Real(*number), Sql::Text)
                }
                Value::Text(text) if text.trim().is_empty() => Sql::Null,
                Value::Text(text) if cell.shown.is_some() => Sql::Text(unstruck(text.trim()).into()),
                Value::Text(text) => Sql::Text(text.trim().into()),
            };
            for (rows, applies) in [
                (&mut self.labelled_totals, matches!(&value, Sql::Text(text) if is_total(text))),
                (&mut self.hidden, row.is_hidden),
                (
                    &mut self.struck,
                    cell.is_struck() || cell.shown.as_ref().is_some_and(|text| text.contains("~~")),
                ),
                (&mut self.stale, cell.is_stale),
                (&mut self.not_calculated, matches!(cell.value, Value::Missing)),
            ] {
                if applies {
                    rows.insert(row.number);
                }
            }
            let above = self.rows.len();
            let values = &mut self.column(cell.column).values;
            values.resize(above, Sql::Null);
            values.push(value);
        }
        self.rows.push(row.number);
    }

    /// Creates the table, and says how it was read.
    fn store(mut self, name: &str, database: &Connection) -> Result<String, Error> {
        let (mut columns, mut names) = (Vec::new(), HashSet::from(["rowid".to_owned()]));
        for (place, mut column) in (0..).zip(std::mem::take(&mut self.columns)) {
            if column.name.is_empty() && column.values.is_empty() {
                continue;
            }
            while column.name.is_empty() || !names.insert(column.name.to_lowercase()) {
                column.name = format!("{} {}", column.name, column_name(place)).trim_start().into();
            }
            columns.push(column);
        }
        if columns.is_empty() {
            return Err(Error::Explained(format!("the table {name} is empty")));
        }
        let kinds = columns::convert(&mut columns);
        let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
        let list = |each: &dyn Fn(&Column, &columns::Kind) -> String| {
            columns.iter().zip(&kinds).map(|(column, kind)| each(column, kind)).collect::<Vec<_>>().join(", ")
        };
        let declared = list(&|column, kind| {
            format!("{} {}", quoted(&column.name), if kind.is_numeric { "REAL" } else { "TEXT" })
        });
        database.execute(&format!("CREATE TABLE {} ({declared})", quoted(name)), [])?;
        let (names, places) = (list(&|column, _| quoted(&column.name)), list(&|_, _| "?".into()));
        let mut insert = database
            .prepare(&format!("INSERT INTO {} (rowid, {names}) VALUES (?, {places})", quoted(name)))?;
        for (index, number) in self.rows.iter().enumerate() {
            let number = Sql::Integer((*number).into());
            let values = columns.iter().map(|column| column.values.get(index).unwrap_or(&Sql::Null));
            insert.execute(rusqlite::params_from_iter(std::iter::once(&number).chain(values)))?;
        }
        let described = list(&|column, kind| format!("{} ({})", quoted(&column.name), kind.description));
        Ok(format!("{} Columns: {described}; rowid is the row's number.", self.describe_rows()))
    }

    fn describe_rows(&self) -> String {
        let headings = self.headings.map_or("no headings".into(), |row| format!("headings in row {row}"));
        let mut text = format!("{} rows, {headings}.", self.rows.len());
        text.extend(self.warnings.iter().flat_map(|warning| [" ", warning]));
        for (rows, what) in [
            (&self.above_headings, "Left out, above the headings"),
            (&self.formula_totals, "Left out, as they sum other rows"),
            (&self.labelled_totals, "Included, though they look like totals"),
            (&self.hidden, "Included, though hidden"),
            (&self.struck, "Included, though struck out"),
            (&self.stale, "With stale values"),
            (&self.not_calculated, "With NULL for formulas that were never calculated"),
            (&self.merged, "Merged with rows below, which have NULL"),
        ] {
            const MOST_NAMED: usize = 10;
            let named: Vec<String> = rows.iter().take(MOST_NAMED).map(u32::to_string).collect();
            match rows.len() {
                0 => {}
                1..=MOST_NAMED => text += &format!(" {what}: row {}.", named.join(", ")),
                count => {
                    text += &format!(" {what}: row {} and {} more.", named.join(", "), count - MOST_NAMED)
                }
            }
        }
        text
    }
}

/// A text that is struck out as a whole is the same value, whether its cell's style or its own font does that.
fn unstruck(text: &str) -> &str {
    let inner = text.strip_prefix("~~").and_then(|rest| rest.strip_suffix("~~"));
    inner.filter(|inner| !inner.contains("~~")).unwrap_or(text)
}

/// Whether the cell is a total of the column that it stands in.
fn sums_own_column(cell: &Cell) -> bool {
    let Some((function, arguments)) = cell.formula.as_ref().and_then(|formula| formula.split_once('('))
    else {
        return false;
    };
    let is_own = |area: Area| area.left == cell.column && area.right == cell.column && area.top < area.bottom;
    let mut arguments = arguments.trim_end_matches(')').split([',', ';']);
    match function {
        "SUM" => arguments.any(|argument| Area::parse(argument).is_some_and(is_own)),
        // The totals of an Excel table name their column, as in `SUBTOTAL(109,Costs[Amount])`.
        "SUBTOTAL" => arguments.any(|argument| {
            Area::parse(argument).is_some_and(is_own)
                || (argument.ends_with(']') && !argument.contains(['@', '#']))
        }),
        _ => false,
    }
}

fn message(error: rusqlite::Error) -> String {
    match error {
        rusqlite::Error::SqlInputError { msg, .. } => msg,
        error => error.to_string(),
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Explained(format!("the query failed: {}", message(error)))
    }
}
