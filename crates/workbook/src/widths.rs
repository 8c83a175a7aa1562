//! The widths of columns: those asked for, and enough for what was entered.

use std::collections::BTreeMap;

use ironcalc_base::number_format::format_number;
use ooxml::{Element, Node, Splices, parse};

use crate::address::{Address, Area, column_name, parse_column};
use crate::editor::Editor;
use crate::value::Value;
use crate::{Error, Result, styles};

const DEFAULT_WIDTH: f64 = 9.14;
const WIDEST: f64 = 255.0;
/// Longer text runs on into the next cell or is cut off, as it does when a person types it.
const WIDEST_FITTED: f64 = 50.0;

fn number(node: Node, attribute: &str) -> Option<f64> {
    node.attribute(attribute)?.parse().ok()
}

fn entry_of<'a>(root: Node<'a, 'a>, column: u32) -> Option<Node<'a, 'a>> {
    let column = Some(f64::from(column));
    root.at(&["cols"])?
        .children()
        .find(|entry| number(*entry, "min") <= column && column <= number(*entry, "max"))
}

impl Editor<'_> {
    pub fn set_widths(&mut self, asked: &BTreeMap<String, f64>) -> Result<()> {
        let mut widths = self.needed_widths()?;
        for (key, width) in asked {
            let (first, last) = key.split_once(':').unwrap_or((key, key));
            let columns =
                parse_column(first).zip(parse_column(last)).filter(|_| (0.0..=WIDEST).contains(width));
            let (first, last) = columns.ok_or_else(|| {
                Error::new("widths go by column, from 0 to 255 characters: {\"A\": 20, \"B:D\": 12}")
            })?;
            widths.extend((first..=last).map(|column| (column, *width)));
            self.changes_locked = true;
        }
        for (column, width) in widths {
            self.sheet_mut().edit_frame(|root, splices| set_width(root, splices, column, width))?;
            self.report.widths.push(column_name(column));
        }
        Ok(())
    }

    /// A number that does not fit shows as `####`. Text is fitted only on a new sheet, whose layout is nobody's yet.
    fn needed_widths(&self) -> Result<BTreeMap<u32, f64>> {
        let document = parse(&self.sheet().frame)?;
        let root = document.root_element();
        let mut needed = BTreeMap::<u32, f64>::new();
        for address in self.entered.keys() {
            let widest = needed.entry(address.column).or_default();
            *widest = widest.max(self.characters(*address).min(WIDEST_FITTED));
        }
        let merged: Vec<_> = root
            .all("mergeCell")
            .into_iter()
            .filter_map(|node| Area::parse(node.attribute("ref")?))
            .collect();
        let default = root
            .at(&["sheetFormatPr"])
            .and_then(|node| number(node, "defaultColWidth"))
            .unwrap_or(DEFAULT_WIDTH);
        needed.retain(|column, characters| {
            let width = entry_of(root, *column).and_then(|entry| number(entry, "width")).unwrap_or(default);
            let is_merged = |address: &Address| {
                address.column == *column && merged.iter().any(|area| area.contains(*address))
            };
            *characters > width && width > 0.0 && !self.entered.keys().any(is_merged)
        });
        Ok(needed.into_iter().map(|(column, characters)| (column, (characters + 2.0).ceil())).collect())
    }

    fn characters(&self, address: Address) -> f64 {
        let grid = &self.sheet().grid;
        let Some(cell) = grid.cell(address) else { return 0.0 };
        let style = self.book.styles.get(cell.style);
        let has_neighbour =
            |column: u32| grid.cell(Address { column, ..address }).is_some_and(|cell| !cell.is_empty());
        let count = match &cell.value {
            // These show the whole year in most regions.
            Value::Number(_) if style.format == styles::DATE => "2026-03-31".len(),
            Value::Number(_) if style.format == styles::DATE_AND_TIME => "2026-03-31 14:30".len(),
            Value::Number(number) if style.format.is_empty() => format!("{number:.0}").len(),
            Value::Number(number) => format_number(*number, &style.format, "en").text.trim().chars().count(),
            // A title has no neighbours, and runs on.
            Value::Text(text)
                if self.report.is_new_sheet
                    && (has_neighbour(address.column + 1) || has_neighbour(address.column - 1)) =>
            {
                text.chars().map(|letter| if letter >= '\u{2e80}' { 2 } else { 1 }).sum()
            }
            _ => 0,
        };
        count as f64 * if style.is_bold { 1.1 } else { 1.0 }
    }
}

fn set_width<'a>(root: Node<'a, 'a>, splices: &mut Splices, column: u32, width: f64) {
    let x = root.prefix();
    let own = format!("width=\"{width}\" customWidth=\"1\"");
    let entry =
        |first: u32, last: u32, rest: &str| format!("<{x}col min=\"{first}\" max=\"{last}\" {rest}/>");
    let Some(list) = root.at(&["cols"]) else {
        return splices.insert_ahead_of(
            root,
            &["sheetData"],
            format!("<{x}cols>{}</{x}cols>", entry(column, column, &own)),
        );
    };
    let Some(old) = entry_of(root, column) else {
        return match list.children().find(|later| number(*later, "min") > Some(column.into())) {
            Some(later) => splices.before(later, entry(column, column, &own)),
            None => splices.append(list, entry(column, column, &own)),
        };
    };
    // An entry can span several columns, of which the others keep what they have.
    let attributes_but = |left_out: &[&str]| {
        let kept = old.attributes().filter(|attribute| !left_out.contains(&attribute.name()));
        kept.map(|attribute| format!("{} ", &root.document().input_text()[attribute.range()]))
            .collect::<String>()
    };
    let [first, last] = ["min", "max"].map(|name| number(old, name).unwrap_or_default() as u32);
    let (others, mut entries) = (attributes_but(&["min", "max"]), String::new());
    if first < column {
        entries += &entry(first, column - 1, &others);
    }
    entries +=
        &entry(column, column, &(attributes_but(&["min", "max", "width", "customWidth", "bestFit"]) + &own));
    if column < last {
        entries += &entry(column + 1, last, &others);
    }
    splices.replace(old.range(), entries);
}
