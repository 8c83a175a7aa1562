//! OpenDocument spreadsheets. They store each cell's text as it is shown, beside its value.

use ooxml::{Element, Node};

use super::styles::Look;
use super::text::{Reader, count, creator};
use crate::sheets::{Area, COLUMNS, Cell, Item, Row, Sheet, Take, Value, Workbook};
use crate::{Error, markup};

pub(super) struct Ods<'a> {
    pub reader: Reader<'a>,
    pub body: Node<'a, 'a>,
}

impl<'a> Ods<'a> {
    fn tables(&self) -> impl Iterator<Item = Node<'a, 'a>> + use<'a> {
        self.body.children().filter(|node| node.name() == "table")
    }

    /// `style` is that of its row or column, for a cell without its own.
    fn cell(
        &mut self,
        node: Node<'a, 'a>,
        style: Option<&str>,
        place: Area,
        take: Take,
    ) -> Result<Cell, Error> {
        let (look, mut shown) = (
            self.reader.styles.look(node.attribute("style-name").or(style), &Look::default()),
            String::new(),
        );
        for child in node.children().filter(Node::is_element) {
            match child.name() {
                "p" => shown += &self.reader.block(child, &look, None),
                "annotation" => {
                    take(Item::comment(
                        "note",
                        place,
                        creator(child),
                        &self.reader.blocks(child, &Look::default()),
                    ))?;
                }
                _ => {
                    let text = self.reader.block(child, &Look::default(), None);
                    take(Item::Note(None, markup::note(&format!("Drawn at {place}"), &text)))?;
                }
            }
        }
        let [rows, columns] =
            ["number-rows-spanned", "number-columns-spanned"].map(|name| count(node, name).max(1) as u32 - 1);
        if rows > 0 || columns > 0 {
            let (bottom, right) = (place.top.saturating_add(rows), place.left.saturating_add(columns));
            take(Item::Merged(Area { bottom, right, ..place }))?;
        }
        let shown = Some(shown.trim_end().to_owned()).filter(|shown| !shown.is_empty());
        let number = node.attribute("value").and_then(|number| number.parse().ok());
        let value = match (number, node.attribute("date-value"), &shown) {
            (_, _, Some(error)) if error.starts_with('#') && node.has_attribute("formula") => {
                Value::Text(error.as_str().into())
            }
            (Some(number), ..) => Value::Number(number),
            (_, Some(date), _) => Value::Text(date.replace('T', " ").into()),
            (_, _, Some(text)) => Value::Text(text.as_str().into()),
            _ if node.has_attribute("value-type") || node.at(&["p"]).is_some() => Value::Text("".into()),
            _ => Value::Missing,
        };
        Ok(Cell {
            column: place.left,
            value,
            shown,
            formula: node.attribute("formula").map(as_in_excel),
            ..Cell::default()
        })
    }
}

impl Workbook for Ods<'_> {
    fn sheets(&self) -> Vec<Sheet> {
        let sheet = |table: Node| Sheet {
            name: table.attribute("name").unwrap_or_default().into(),
            is_hidden: self.reader.styles.hides(table),
        };
        self.tables().map(sheet).collect()
    }

    fn is_exact(&self) -> bool {
        self.body.at(&["calculation-settings"]).is_none_or(|settings| {
            let iterates =
                settings.at(&["iteration"]).is_some_and(|node| node.attribute("status") == Some("enable"));
            settings.attribute("precision-as-shown") != Some("true") && !iterates
        })
    }

    fn read(&mut self, sheet: usize, take: Take) -> Result<(), Error> {
        let table = self.tables().nth(sheet).ok_or(Error::Damaged)?;
        let is_hidden = |node: Node| matches!(node.attribute("visibility"), Some("collapse" | "filter"));
        let past = |start: u32, node: Node| {
            (start as usize).saturating_add(count(node, "number-columns-repeated")).min(COLUMNS as usize)
                as u32
        };
        let (mut left, mut styles) = (0, Vec::new());
        for column in table.all("table-column") {
            let end = past(left, column);
            styles.resize(end as usize, column.attribute("default-cell-style-name"));
            if is_hidden(column) && end > left {
                take(Item::HiddenColumns(Area { left, right: end - 1, ..Area::ALL }))?;
            }
            left = end;
        }
        let mut top: u32 = 1;
        for row in table.all("table-row") {
            let (mut cells, mut left) = (Vec::new(), 0);
            for node in row.children().filter(Node::is_element) {
                let style =
                    row.attribute("default-cell-style-name").or(styles.get(left as usize).copied().flatten());
                let (cell, end) = (self.cell(node, style, Area::cell(top, left), take)?, past(left, node));
                if cell.formula.is_some() || !matches!(cell.value, Value::Missing) {
                    cells.extend((left..end).map(|column| Cell { column, ..cell.clone() }));
                }
                left = end;
            }
            let end = top.saturating_add(count(row, "number-rows-repeated").try_into().unwrap_or(u32::MAX));
            for number in (top..end).take_while(|_| !cells.is_empty()) {
                take(Item::Row(Row { number, is_hidden: is_hidden(row), cells: cells.clone() }))?;
            }
            top = end;
        }
        for shape in table.at(&["shapes"]).iter().flat_map(Node::children) {
            take(Item::Note(None, markup::note("Drawn", &self.reader.block(shape, &Look::default(), None))))?;
        }
        Ok(())
    }
}

/// `SUM(A1:B2,Costs!C3)` for `of:=SUM([.A1:.B2];[$Costs.C3])`.
fn as_in_excel(formula: &str) -> String {
    let formula = formula.split_once('=').map_or(formula, |(_, formula)| formula);
    let code = |code: &str| {
        let mut pieces = code.split(['[', ']']).enumerate().map(|(place, piece)| match place % 2 {
            0 => piece.replace(';', ","),
            _ => match piece.replace(":.", ":").rsplit_once('.') {
                Some(("", cells)) => cells.into(),
                Some((sheet, cells)) => format!("{}!{cells}", sheet.trim_start_matches('$')),
                None => piece.into(),
            },
        });
        String::from_iter(&mut pieces)
    };
    let pieces = formula
        .split('"')
        .enumerate()
        .map(|(place, piece)| if place % 2 == 0 { code(piece) } else { piece.into() });
    pieces.collect::<Vec<_>>().join("\"")
}
