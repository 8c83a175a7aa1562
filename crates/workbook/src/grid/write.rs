//! Writing rows: as they were read wherever nothing has changed.

use std::fmt::Write;

use ooxml::{UsualCell, escape};
use quick_xml::events::attributes::Attributes;

use super::{Cell, Formula, FormulaKind, Grid, Row};
use crate::address::{Address, Area};
use crate::value::{Value, encode_text};

/// An attribute's name with its new value, or with none to remove it.
type Attribute<'a> = (&'a str, Option<&'a str>);

fn number_text(number: f64) -> String {
    let is_ordinary = number == 0.0 || (1e-9..1e21).contains(&number.abs());
    if is_ordinary { (number + 0.0).to_string() } else { format!("{number:E}") }
}

impl Grid {
    pub fn is_changed(&self) -> bool {
        self.rows.iter().any(|row| !self.is_row_as_read(row))
    }

    /// The content of `sheetData`, between `head` and `tail`.
    pub fn write(&self, head: &str, tail: &str) -> String {
        let mut out = String::with_capacity(self.source.len() + self.source.len() / 8 + 1024) + head;
        for row in &self.rows {
            self.write_row(row, &mut out);
        }
        out + &self.source[self.tail.clone()] + tail
    }

    fn source(&self, start: u32, end: u32) -> &str {
        &self.source[start as usize..end as usize]
    }

    fn is_row_as_read(&self, row: &Row) -> bool {
        row.origin.is_some_and(|origin| origin.address.row == row.number)
            && row.cells.iter().all(|cell| self.is_cell_as_read(cell, row.number))
    }

    fn is_cell_as_read(&self, cell: &Cell, row: u32) -> bool {
        cell.origin.is_some_and(|origin| origin.address.row == row && origin.style == cell.style)
            && self.has_content_as_read(cell)
    }

    fn has_content_as_read(&self, cell: &Cell) -> bool {
        !cell.is_changed
            && cell.formula.as_ref().is_none_or(|formula| !formula.is_rewritten && !self.is_split(formula))
    }

    fn is_split(&self, formula: &Formula) -> bool {
        matches!(formula.kind, FormulaKind::Shared { group, .. } if self.split_groups.contains(&group))
    }

    /// Writes a start tag that has the attributes of `tag` with these `changes`, up to but without its `>`.
    fn open_tag(&self, name: &str, tag: &str, changes: &[Attribute], out: &mut String) {
        out.extend(["<", &self.prefix, name]);
        let mut write = |name: &str, value: &str| {
            let quote = if value.contains('"') { "'" } else { "\"" };
            out.extend([" ", name, "=", quote, value, quote]);
        };
        for (name, value) in changes {
            if let Some(value) = value {
                write(name, value);
            }
        }
        let tag = tag.trim_end_matches('>').trim_end_matches('/');
        let mut attributes = Attributes::new(tag, tag.find(char::is_whitespace).unwrap_or(tag.len()));
        for attribute in attributes.with_checks(false).flatten() {
            if changes.iter().all(|(name, _)| *name != attribute.key.0) {
                write(attribute.key.0, &attribute.value);
            }
        }
    }

    fn write_row(&self, row: &Row, out: &mut String) {
        if let Some(origin) = row.origin {
            if self.is_row_as_read(row) {
                return out.push_str(self.source(origin.lead, origin.end));
            }
            out.push_str(self.source(origin.lead, origin.start));
        }
        let (tag, has_new_cell) =
            (&self.source[row.tag.clone()], row.cells.iter().any(|cell| cell.origin.is_none()));
        let is_in_place = row.origin.is_some_and(|origin| origin.address.row == row.number);
        // A tag without a number takes it from the row above, which may have gone.
        if is_in_place && !has_new_cell && tag.starts_with("<row r=") && !tag.ends_with("/>") {
            out.push_str(tag);
        } else {
            let number = row.number.to_string();
            let mut changes = vec![("r", Some(number.as_str()))];
            if has_new_cell {
                changes.push(("spans", None));
            }
            if row.origin.is_none() {
                changes.extend([("hidden", None), ("collapsed", None)]);
            }
            self.open_tag("row", tag, &changes, out);
            out.push('>');
        }
        for cell in row.cells.iter() {
            self.write_cell(cell, Address { row: row.number, column: cell.column }, out);
        }
        match row.origin {
            Some(origin) if !tag.ends_with("/>") => out.push_str(self.source(origin.content, origin.end)),
            _ => out.extend(["</", &self.prefix, "row>"]),
        }
    }

    fn write_cell(&self, cell: &Cell, address: Address, out: &mut String) {
        let mut tag = "";
        if let Some(origin) = cell.origin {
            if self.is_cell_as_read(cell, address.row) {
                return out.push_str(self.source(origin.lead, origin.end));
            }
            out.push_str(self.source(origin.lead, origin.start));
            tag = self.source(origin.start, origin.content);
        }
        if let Some(origin) =
            cell.origin.filter(|origin| origin.address == address && origin.style == cell.style)
            && self.write_new_result(cell, self.source(origin.start, origin.end), out).is_some()
        {
            return;
        }
        let (address, style) = (address.to_string(), cell.style.to_string());
        let mut changes =
            vec![("r", Some(address.as_str())), ("s", (cell.style != 0).then_some(style.as_str()))];
        if let Some(origin) = cell.origin.filter(|_| self.has_content_as_read(cell)) {
            self.open_tag("c", tag, &changes, out);
            return out.extend([
                if tag.ends_with("/>") { "/>" } else { ">" },
                self.source(origin.content, origin.end),
            ]);
        }
        let (kind, text) = match &cell.value {
            Value::Empty => (None, None),
            Value::Number(number) => (None, Some(number_text(*number))),
            Value::Bool(truth) => (Some("b"), Some(u8::from(*truth).to_string())),
            Value::Error(error) => (Some("e"), Some(error.to_string())),
            Value::Text(text) if cell.formula.is_some() => (Some("str"), Some(encode_text(text))),
            // A text of its own leaves the list of shared texts as it is.
            Value::Text(text) => (Some("inlineStr"), Some(encode_text(text))),
        };
        changes.push(("t", kind));
        // These two tie a cell to a picture or another rich value, and a formula to its spilling.
        if cell.is_changed {
            changes.push(("vm", None));
        }
        if cell.formula.as_ref().is_none_or(|formula| formula.is_new) {
            changes.push(("cm", None));
        }
        self.open_tag("c", tag, &changes, out);
        if cell.is_empty() {
            return out.push_str("/>");
        }
        out.push('>');
        if let Some(formula) = &cell.formula {
            self.write_formula(formula, out);
        }
        let x = &self.prefix;
        let _ = match (kind, text.as_deref().map(escape)) {
            (Some("inlineStr"), Some(text)) => {
                write!(out, "<{x}is><{x}t xml:space=\"preserve\">{text}</{x}t></{x}is></{x}c>")
            }
            (_, Some(text)) => write!(out, "<{x}v>{text}</{x}v></{x}c>"),
            (_, None) => write!(out, "</{x}c>"),
        };
    }

    /// Writes a cell that was read as `xml`, if all that is new is the number that its formula gives. A changed
    /// rate can do that to every row.
    fn write_new_result(&self, cell: &Cell, xml: &str, out: &mut String) -> Option<()> {
        let Value::Number(number) = cell.value else { return None };
        let formula = cell.formula.as_ref()?;
        let usual = UsualCell::at_start_of(xml).filter(|usual| matches!(usual.kind, None | Some("n")))?;
        let is_as_read = !formula.is_rewritten && !formula.is_stale && !self.is_split(formula);
        let end = usual.formula.filter(|_| is_as_read)?.after_tag.end;
        out.extend([&xml[..end], "<v>", &number_text(number), "</v></c>"]);
        Some(())
    }

    fn write_formula(&self, formula: &Formula, out: &mut String) {
        let (tag, whole) = formula.source.clone().unwrap_or_default();
        let is_as_read = !formula.is_rewritten && !self.is_split(formula);
        if is_as_read && !formula.is_stale {
            return out.push_str(&self.source[whole]);
        }
        let area = formula.area(Area::ALL.first()).to_string();
        let mut changes = match formula.kind {
            _ if is_as_read => Vec::new(),
            FormulaKind::Array { .. } => vec![("t", Some("array")), ("ref", Some(area.as_str()))],
            FormulaKind::DataTable { .. } => vec![("ref", Some(area.as_str()))],
            _ => vec![("t", None), ("ref", None), ("si", None)],
        };
        if formula.is_stale {
            changes.push(("ca", Some("1")));
        }
        self.open_tag("f", &self.source[tag], &changes, out);
        if is_as_read && matches!(formula.kind, FormulaKind::Shared { is_first: false, .. }) {
            return out.push_str("/>");
        }
        out.extend([">", &escape(&formula.text), "</", &self.prefix, "f>"]);
    }
}
