//! Excel's tables: their extent, their headings and the formulas of their columns.

use ooxml::{Element, Node, Package, parse};

use crate::address::{Address, Area};
use crate::book::is_same_name;
use crate::editor::Editor;
use crate::moves::{move_formula_texts, move_ranges};
use crate::references::{Kind, bracketed_length, tokens};
use crate::shift::Shift;
use crate::value::{Value, decode_text, encode_text};
use crate::{DAMAGED, Error, Result};

#[derive(Clone)]
pub struct Table {
    pub name: String,
    pub sheet: usize,
    /// With its heading and its totals.
    pub area: Area,
    part: String,
    has_heading: bool,
    has_totals: bool,
    columns: Vec<Column>,
}

#[derive(Clone)]
struct Column {
    name: String,
    /// What its cells hold, as it reads in the first row.
    formula: Option<String>,
}

impl Table {
    pub fn read(package: &Package, part: String, sheet: usize) -> Result<Self> {
        let xml = package.read(&part)?;
        let document = parse(&xml)?;
        let root = document.root_element();
        let column = |node: Node| Column {
            name: decode_text(node.attribute("name").unwrap_or_default()),
            formula: node
                .children()
                .find(|child| child.has_tag_name("calculatedColumnFormula"))
                .and_then(|child| child.text())
                .map(str::to_owned),
        };
        Ok(Self {
            name: root.attribute("displayName").or(root.attribute("name")).ok_or(DAMAGED)?.into(),
            sheet,
            area: root.attribute("ref").and_then(Area::parse).ok_or(DAMAGED)?,
            has_heading: root.attribute("headerRowCount") != Some("0"),
            has_totals: root.attribute("totalsRowCount").is_some_and(|count| count != "0"),
            columns: root.all("tableColumn").into_iter().map(column).collect(),
            part,
        })
    }

    fn heading(&self) -> Option<Area> {
        self.has_heading.then_some(Area { bottom: self.area.top, ..self.area })
    }

    pub fn totals(&self) -> Option<Area> {
        self.has_totals.then_some(Area { top: self.area.bottom, ..self.area })
    }

    pub fn data(&self) -> Area {
        let top = self.area.top + u32::from(self.has_heading);
        Area { top, bottom: top.max(self.area.bottom - u32::from(self.has_totals)), ..self.area }
    }

    /// The cells that a selector such as `[#This Row],[Net]:[Tax]` means for a formula in `row`.
    pub fn select(&self, selector: &str, row: u32) -> Option<Area> {
        let (mut rows, mut columns): (Option<Area>, Option<Area>) = (None, None);
        for item in selector_items(selector) {
            let (found, area) = match item.to_lowercase().as_str() {
                "#all" => (&mut rows, self.area),
                "#data" => (&mut rows, self.data()),
                "#headers" => (&mut rows, self.heading()?),
                "#totals" => (&mut rows, self.totals()?),
                "#this row" => {
                    (&mut rows, Some(Area::rows(row, row)).filter(|row| row.overlaps(self.data()))?)
                }
                _ => {
                    let name = unescape(item);
                    let column = self.area.left
                        + self.columns.iter().position(|column| is_same_name(&column.name, &name))? as u32;
                    (&mut columns, Area { left: column, right: column, ..self.area })
                }
            };
            *found = Some(found.map_or(area, |found| found.union(area)));
        }
        let (rows, columns) = (rows.unwrap_or(self.data()), columns.unwrap_or(self.area));
        Some(Area { left: columns.left, right: columns.right, ..rows })
    }
}

fn selector_items(mut selector: &str) -> Vec<&str> {
    if !selector.trim_start().starts_with('[') {
        return if selector.is_empty() { Vec::new() } else { vec![selector] };
    }
    let mut items = Vec::new();
    while let Some(start) = selector.find('[') {
        let (item, rest) = selector[start..].split_at(bracketed_length(&selector[start..]));
        items.push(item[1..].strip_suffix(']').unwrap_or_default());
        selector = rest;
    }
    items
}

fn unescape(name: &str) -> String {
    name.split("''").map(|piece| piece.replace('\'', "")).collect::<Vec<_>>().join("'")
}

impl Editor<'_> {
    fn own_tables(&self) -> Vec<usize> {
        let tables = &self.book.content.tables;
        (0..tables.len()).filter(|table| tables[*table].sheet == self.sheet).collect()
    }

    pub fn move_tables(&mut self, shift: &Shift) -> Result<()> {
        for table in &mut self.book.content.tables {
            let is_own = table.sheet == self.sheet;
            let mut edges = [table.heading(), Some(table.data()), table.totals()].into_iter().flatten();
            if is_own && edges.any(|area| shift.area(area).is_none()) {
                return Err(Error::new(format!(
                    "the table {} in {} must keep its heading, its totals and one row; empty the cells instead",
                    table.name, table.area
                )));
            }
            self.book.package.edit(&table.part, |root, splices| {
                if is_own {
                    move_ranges(root, splices, shift, false);
                }
                move_formula_texts(root, splices, shift, is_own.then(|| table.data().first()));
            })?;
            *table = Table::read(&self.book.package, table.part.clone(), table.sheet)?;
        }
        Ok(())
    }

    /// Gives the empty cells of new rows the formula of their table's column.
    pub fn fill_table_formulas(&mut self, rows: Area) -> Result<()> {
        for table in self.own_tables() {
            let table = self.book.content.tables[table].clone();
            let data = table.data();
            for (column, Column { formula, .. }) in (data.left..=data.right).zip(&table.columns) {
                if let Some(formula) = formula.as_ref().filter(|_| data.overlaps(rows)) {
                    let area = Area {
                        top: rows.top.max(data.top),
                        bottom: rows.bottom.min(data.bottom),
                        left: column,
                        right: column,
                    };
                    self.fill(area, Address { row: data.top, column }, formula)?;
                }
            }
        }
        Ok(())
    }

    /// A table stores its headings a second time, and Excel repairs a file in which the two differ.
    pub fn rename_table_columns(&mut self) -> Result<()> {
        for number in self.own_tables() {
            let table = self.book.content.tables[number].clone();
            let Some(heading) = table.heading() else { continue };
            let mut names: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
            let mut renamed = Vec::new();
            for (place, address) in heading.addresses().enumerate().take(names.len()) {
                let Some(cell) = self.sheet().grid.cell(address).filter(|cell| cell.is_changed) else {
                    continue;
                };
                let refusal = |why: &str| {
                    Error::new(format!("{address} is a heading of the table {}, {why}", table.name))
                };
                let (Value::Text(name), None) = (&cell.value, &cell.formula) else {
                    return Err(refusal("so it must be text"));
                };
                if self.is_column_used(&names[place]) {
                    return Err(refusal("and formulas use that name; the user has to rename it in Excel"));
                }
                names[place] = name.to_string();
                renamed.push(place);
            }
            if renamed
                .iter()
                .any(|place| names.iter().filter(|name| is_same_name(name, &names[*place])).count() > 1)
            {
                return Err(Error::new(format!("the headings of the table {} must differ", table.name)));
            }
            self.book.package.edit(&table.part, |root, splices| {
                let columns = root.all("tableColumn");
                for place in renamed {
                    splices.set_attribute(
                        columns[place],
                        "name",
                        &encode_text(&names[place]).replace('\n', "_x000a_"),
                    );
                }
            })?;
            self.book.content.tables[number] = Table::read(&self.book.package, table.part, table.sheet)?;
        }
        Ok(())
    }

    fn is_column_used(&self, name: &str) -> bool {
        let content = &self.book.content;
        let cells =
            content.sheets.iter().flat_map(|sheet| sheet.grid.formulas()).map(|(_, formula)| &formula.text);
        cells.chain(content.names.iter().map(|name| &name.formula)).flat_map(|formula| tokens(formula)).any(
            |token| {
                matches!(token.kind, Kind::Table { selector, .. }
                if selector_items(selector).into_iter().any(|item| is_same_name(&unescape(item), name)))
            },
        )
    }
}
