//! The rows of tables: their cells' text, and rows that come and go.

use ooxml::Element;

use super::properties::{copy, drawing_properties, end_tag, inner, open_tag, usual_format};
use super::{Rewriter, Stretch, lines, paragraph};
use crate::compose::markdown::{self, Block};
use crate::edit::view::{Cell, Paragraph, Row, Unit, text_of};
use crate::{Error, Node, refuse};

/// Each cell of `row` with its text in `line`.
fn cells_with_text<'v, 'a>(row: &'v Row<'a>, line: &str) -> Result<Vec<(&'v Cell<'a>, String)>, Error> {
    let count = row.cells.len();
    let Some(texts) = lines::cells(line).filter(|texts| texts.len() == count && !line.contains('\n')) else {
        return refuse(format!(
            "a row of that table must be one line of {count} cells, such as | a | b |; columns cannot be added or removed"
        ));
    };
    let mut cells = Vec::new();
    for (cell, text) in row.cells.iter().zip(texts) {
        let text = if text.trim() == "[merged]" { String::new() } else { text };
        match cell {
            Some(cell) if !is_covered(cell.node) || text.trim() == text_of(&cell.units).trim() => {
                cells.push((cell, text))
            }
            None if text.trim().is_empty() => {}
            _ => return refuse("a cell that is merged with another has no text of its own"),
        }
    }
    Ok(cells)
}

fn continues_above(cell: Node) -> bool {
    let in_word = cell.at(&["tcPr", "vMerge"]).is_some_and(|merge| merge.attribute("val") != Some("restart"));
    in_word || cell.attribute("vMerge").is_some()
}

fn is_covered(cell: Node) -> bool {
    continues_above(cell) || cell.attribute("hMerge").is_some()
}

fn is_merged_with_above(row: Option<Node>) -> bool {
    row.is_some_and(|row| row.all("tc").into_iter().any(continues_above))
}

const MERGED: &str = "a cell there is merged across rows, so no row can be added or removed at that place";

impl<'a> Rewriter<'_, '_, 'a> {
    pub(super) fn rewrite_row(&mut self, row: &Row<'a>, line: &str) -> Result<(), Error> {
        for (cell, text) in cells_with_text(row, line)? {
            if text_of(&cell.units).strip_suffix('\n').unwrap_or_default() != text {
                self.rewrite(&cell.units, &[(0..cell.units.len(), text)])?;
            }
        }
        Ok(())
    }

    pub(super) fn remove_row(&mut self, row: &Row<'a>) -> Result<(), Error> {
        let node = row.node;
        if is_merged_with_above(node.next_sibling_element())
            || !self.is_word && is_merged_with_above(Some(node))
        {
            return refuse(MERGED);
        }
        if !self.is_tracked() {
            self.remove(node);
            self.session.may_have_empty_tables = true;
            return Ok(());
        }
        for row in
            node.descendants().filter(|inner| inner.name() == "tr" && inner.at(&["trPr", "del"]).is_none())
        {
            let mark = format!("<w:del{}/>", self.session.revision());
            match row.at(&["trPr"]) {
                Some(own) => self.splices.insert_ahead_of(own, &["trPrChange"], mark),
                None => self.splices.insert_ahead_of(
                    row,
                    &["tc", "sdt", "customXml"],
                    format!("<w:trPr>{mark}</w:trPr>"),
                ),
            }
        }
        node.all("p").into_iter().try_for_each(|paragraph| self.track_removal(paragraph))
    }

    /// Adds rows after or before `near`, like the nearest one that has as many cells and is not the head.
    pub(super) fn insert_rows(
        &mut self,
        stretch: &Stretch<'_, 'a>,
        near: &Row<'a>,
        is_after: bool,
        lines: &[&str],
    ) -> Result<(), Error> {
        if is_merged_with_above(if is_after { near.node.next_sibling_element() } else { Some(near.node) }) {
            return refuse(MERGED);
        }
        let rows =
            stretch.units.iter().filter_map(|unit| if let Unit::Row(row) = unit { Some(row) } else { None });
        let rows: Vec<&Row> = rows.filter(|row| row.node.parent() == near.node.parent()).collect();
        // Before a total, the row above is the model.
        let place = rows
            .iter()
            .position(|row| row.node == near.node)
            .unwrap_or(0)
            .saturating_sub(usize::from(!is_after));
        let mut models: Vec<(usize, &Row)> = rows.into_iter().enumerate().collect();
        models.sort_by_key(|(index, _)| (*index == 0, index.abs_diff(place)));
        let mut xml = String::new();
        for line in lines {
            let like = models.iter().map(|(_, row)| *row).find(|row| cells_with_text(row, line).is_ok());
            xml += &self.new_row(like.unwrap_or(near), line)?;
        }
        self.splices.insert(if is_after { near.node.range().end } else { near.node.range().start }, xml);
        Ok(())
    }

    fn new_row(&mut self, like: &Row<'a>, line: &str) -> Result<String, Error> {
        let mut cells = String::new();
        for (cell, text) in cells_with_text(like, line)? {
            let first: Option<&Paragraph> = cell.units.iter().find_map(paragraph);
            let (own, format) =
                (first.and_then(|first| first.node.at(&["pPr"])), first.and_then(usual_format));
            let mut paragraphs = String::new();
            for line in text.trim().split('\n') {
                let line = first.and_then(|first| lines::after_prefix(line, &first.shape)).unwrap_or(line);
                let runs = self.new_runs(line, format)?;
                paragraphs += &if self.is_word {
                    format!(
                        "<w:p>{}{runs}</w:p>",
                        self.word_properties(&inner(own, &["rPr"]), own, true, None)
                    )
                } else {
                    format!(
                        "<a:p>{}{runs}{}</a:p>",
                        drawing_properties(own, "pPr", None, ""),
                        drawing_properties(format, "endParaRPr", None, "")
                    )
                };
            }
            let properties = cell.node.at(&["tcPr"]).map(|own| copy(own, &[])).unwrap_or_default();
            cells += &if self.is_word {
                format!("<w:tc>{properties}{paragraphs}</w:tc>")
            } else {
                let span: String = ["gridSpan", "hMerge"]
                    .iter()
                    .filter_map(|name| {
                        Some(format!(r#" {name}="{}""#, ooxml::escape(cell.node.attribute(name)?)))
                    })
                    .collect();
                format!("<a:tc{span}><a:txBody><a:bodyPr/>{paragraphs}</a:txBody>{properties}</a:tc>")
            };
        }
        if !self.is_word {
            return Ok(open_tag(like.node) + &cells + &end_tag(like.node));
        }
        let exceptions =
            like.node.at(&["tblPrEx"]).map(|own| copy(own, &["tblPrExChange"])).unwrap_or_default();
        let mark =
            if self.is_tracked() { format!("<w:ins{}/>", self.session.revision()) } else { String::new() };
        Ok(format!(
            "<w:tr>{exceptions}<w:trPr>{}{mark}</w:trPr>{cells}</w:tr>",
            inner(like.node.at(&["trPr"]), &[])
        ))
    }

    /// A table where there is none, as `write_file` would make it.
    pub(super) fn new_table(&mut self, lines: &[&str], near: &Paragraph<'a>) -> Result<String, Error> {
        if !self.is_word {
            return refuse("a new table needs a new slide; one that is there can get rows");
        }
        lines.iter().try_for_each(|line| self.check_new_text(line))?;
        let rule = "|---".repeat(lines::cells(lines[0]).unwrap_or_default().len()) + "|";
        let table = markdown::parse(&[&lines[..1], &[rule.as_str()], &lines[1..]].concat().join("\n")).blocks;
        let columns = lines.iter().map(|line| lines::cells(line).unwrap_or_default().len());
        if !matches!(table[..], [Block::Table(_)]) || columns.clone().min() != columns.max() {
            return refuse("all rows of a new table must have the same number of cells");
        }
        let body = near.node.ancestors().find(|outer| outer.name() == "body").unwrap_or(near.node);
        let xml = crate::compose::docx::blocks(self.package, &self.session.main, self.part, body, &table)?;
        if self.is_tracked() { self.as_inserted(&xml) } else { Ok(xml) }
    }

    /// New blocks, with each row, paragraph and run tracked as inserted.
    fn as_inserted(&mut self, blocks: &str) -> Result<String, Error> {
        let start = format!(r#"<all xmlns:w="{}">"#, crate::word::NAMESPACE);
        let xml = format!("{start}{blocks}</all>");
        let (tree, mut splices) = (ooxml::parse(&xml)?, ooxml::Splices::new(&xml));
        for node in tree.descendants().filter(|node| matches!(node.name(), "tr" | "pPr" | "r")) {
            let mark = self.session.revision();
            match (node.name(), node.at(&["trPr"])) {
                (_, Some(own)) => splices.append(own, format!("<w:ins{mark}/>")),
                ("tr", _) => splices.prepend(node, format!("<w:trPr><w:ins{mark}/></w:trPr>")),
                ("pPr", _) => splices.append(node, format!("<w:rPr><w:ins{mark}/></w:rPr>")),
                _ => splices.replace(node.range(), format!("<w:ins{mark}>{}</w:ins>", node.source())),
            }
        }
        Ok(splices.apply()?[start.len()..].trim_end_matches("</all>").into())
    }
}
