//! Moving along with rows all that is attached to them: names, formats, links, pictures and comments.

use ooxml::{Element, Node, Splices, escape};

use crate::address::{Address, Area, LAST_ROW};
use crate::editor::Editor;
use crate::references::copied;
use crate::shift::{Shift, ShiftKind};
use crate::{Error, Result};

/// The elements whose text is a formula, in sheets, tables, charts, controls and the list of names.
const FORMULA_ELEMENTS: [&str; 9] = [
    "f",
    "formula",
    "formula1",
    "formula2",
    "definedName",
    "calculatedColumnFormula",
    "totalsRowFormula",
    "FmlaLink",
    "FmlaRange",
];
const FORMULA_ATTRIBUTES: [&str; 5] = ["fmlaLink", "fmlaRange", "linkedCell", "listFillRange", "location"];
/// These describe the window, and not the cells.
const VIEWS: [&str; 2] = ["sheetViews", "customSheetViews"];
/// Lists that may not be empty, and may carry a count.
const LISTS: [&str; 10] = [
    "mergeCells",
    "hyperlinks",
    "dataValidations",
    "conditionalFormattings",
    "protectedRanges",
    "ignoredErrors",
    "sparklines",
    "sparklineGroups",
    "rowBreaks",
    "cellWatches",
];

impl Editor<'_> {
    /// `copies_above` tells whether new rows look like the row above, and so take on its rules.
    pub fn move_attachments(&mut self, shift: &Shift, copies_above: bool) -> Result<()> {
        let home = Some(Area::ALL.first());
        for number in 0..self.book.content.sheets.len() {
            let (sheet, is_own) = (&mut self.book.content.sheets[number], number == self.sheet);
            if sheet.has_cells() {
                if is_own {
                    sheet.edit_frame(|root, splices| reanchor_rules(root, splices, shift))?;
                }
                sheet.edit_frame(|root, splices| {
                    move_formula_texts(root, splices, shift, home.filter(|_| is_own))
                })?;
            }
            for tie in
                self.book.package.relationships(&sheet.part)?.iter().filter(|tie| tie.kind == "ctrlProp")
            {
                self.book.package.edit(&tie.target, |root, splices| {
                    move_formula_texts(root, splices, shift, home.filter(|_| is_own))
                })?;
            }
        }
        self.sheet_mut().edit_frame(|root, splices| move_ranges(root, splices, shift, copies_above))?;
        self.sheet_mut().edit_frame(|root, splices| move_anchors(root, splices, shift))?;

        for name in &mut self.book.content.names {
            name.formula = shift.formula(&name.formula, None);
        }
        let charts =
            [self.parts_of_kind("chart")?, self.parts_of_kind("chartEx")?, vec![self.book.main.clone()]];
        for part in charts.concat() {
            self.book.package.edit(&part, |root, splices| move_formula_texts(root, splices, shift, None))?;
        }
        for part in self.parts_of_kind("pivotCacheDefinition")? {
            self.book.package.edit(&part, |root, splices| {
                let source = root.at(&["cacheSource", "worksheetSource"]);
                if let Some(source) = source.filter(|source| {
                    source.attribute("sheet") == Some(&shift.sheet) && source.relationship().is_none()
                }) && let Some(area) = source.attribute("ref").and_then(Area::parse)
                    && let Some(moved) = shift.range(area).filter(|moved| *moved != area)
                {
                    splices.set_attribute(source, "ref", &moved.to_string());
                }
            })?;
        }
        if shift.kind == ShiftKind::Fill { Ok(()) } else { self.move_parts_of_sheet(shift) }
    }

    fn move_parts_of_sheet(&mut self, shift: &Shift) -> Result<()> {
        for tie in self.book.package.relationships(&self.sheet().part)? {
            let (package, part) = (&mut self.book.package, &tie.target);
            match tie.kind.as_str() {
                _ if tie.is_external || !package.has(part) => {}
                "drawing" => package.edit(part, |root, splices| move_anchors(root, splices, shift))?,
                "comments" => {
                    self.report.deleted_comments +=
                        package.edit(part, |root, splices| move_ranges(root, splices, shift, false))?;
                }
                "threadedComment" => {
                    package.edit(part, |root, splices| move_ranges(root, splices, shift, false))?;
                }
                "vmlDrawing" => package
                    .edit(part, |root, splices| move_old_shapes(root, splices, shift))
                    .map_err(|_| {
                        Error::new("the sheet has controls in an old format, so only Excel can move its rows")
                    })?,
                "pivotTable" => {
                    package.edit(part, |root, splices| move_pivot_table(root, splices, shift))??
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn move_pivot_table<'a>(root: Node<'a, 'a>, splices: &mut Splices, shift: &Shift) -> Result<()> {
    let Some(location) = root.at(&["location"]) else { return Ok(()) };
    let Some(area) = location.attribute("ref").and_then(Area::parse) else { return Ok(()) };
    match shift.area(area) {
        Some(moved) if moved == area => {}
        Some(moved) if moved.height() == area.height() => {
            splices.set_attribute(location, "ref", &moved.to_string())
        }
        _ => return Err(Error::new(format!("that would cut through the pivot table in {area}"))),
    }
    Ok(())
}

fn formula_texts<'a>(element: Node<'a, 'a>) -> impl Iterator<Item = (Node<'a, 'a>, &'a str)> {
    let formulas = element
        .descendants()
        .filter(|node| FORMULA_ELEMENTS.contains(&node.name()) && node.first_element_child().is_none());
    formulas.filter_map(|node| Some((node, node.text()?)))
}

pub fn move_formula_texts<'a>(
    root: Node<'a, 'a>,
    splices: &mut Splices,
    shift: &Shift,
    home: Option<Address>,
) {
    let moved = |formula: &str| Some(shift.formula(formula, home)).filter(|moved| moved != formula);
    for (node, formula) in formula_texts(root) {
        if let Some(moved) = moved(formula) {
            splices.set_content(node, escape(&moved));
        }
    }
    for node in root.descendants() {
        // A link with a relationship leads into another file.
        let is_formula = |name: &str| {
            (FORMULA_ATTRIBUTES.contains(&name) && !(name == "location" && node.relationship().is_some()))
                || (name == "val" && node.name() == "cfvo")
        };
        for attribute in node.attributes().filter(|attribute| is_formula(attribute.name())) {
            if let Some(moved) = moved(attribute.value()) {
                splices.set_attribute(node, attribute.name(), &moved);
            }
        }
    }
}

/// The text that lists an element's cells: an attribute, or a child in the newer kinds of rules.
fn cells_of<'a>(element: Node<'a, 'a>) -> Option<&'a str> {
    element.attribute("ref").or(element.attribute("sqref")).or_else(|| element.at(&["sqref"])?.text())
}

fn is_rule(element: Node) -> bool {
    matches!(element.name(), "conditionalFormatting" | "dataValidation")
}

/// A rule's formulas read as they would in its first cell. If that is deleted, they must read as in the next.
fn reanchor_rules<'a>(root: Node<'a, 'a>, splices: &mut Splices, shift: &Shift) {
    for rule in root.descendants().filter(|node| is_rule(*node) && shift.kind == ShiftKind::Delete) {
        let areas: Vec<Area> =
            cells_of(rule).unwrap_or_default().split_whitespace().filter_map(Area::parse).collect();
        let kept = areas.iter().filter(|area| shift.area(**area).is_some());
        let kept = kept.map(|area| Area {
            top: if shift.row(area.top).is_some() { area.top } else { shift.last() + 1 },
            ..*area
        });
        if let (Some(old), Some(new)) = (areas.iter().copied().reduce(Area::union), kept.reduce(Area::union))
        {
            for (node, formula) in formula_texts(rule) {
                let anchored = copied(formula, old.first(), new.first());
                if anchored != formula {
                    splices.set_content(node, escape(&anchored));
                }
            }
        }
    }
}

/// The cells of `element` after the shift, which are none if all are gone.
fn moved_cells<'a>(element: Node<'a, 'a>, shift: &Shift, copies_above: bool) -> Option<String> {
    let is_block =
        matches!(element.name(), "mergeCell" | "hyperlink" | "comment" | "threadedComment" | "sparkline");
    let moved = |text: &str| {
        let Some(area) = Area::parse(text) else { return Some(text.to_owned()) };
        let mut moved = if is_block { shift.area(area) } else { shift.range(area) }?;
        if copies_above && is_rule(element) && area.bottom + 1 == shift.first {
            moved.bottom = shift.last();
        }
        let is_unmerged = element.name() == "mergeCell" && moved.size() == 1;
        if moved == area { Some(text.to_owned()) } else { (!is_unmerged).then(|| moved.to_string()) }
    };
    Some(cells_of(element)?.split_whitespace().filter_map(moved).collect::<Vec<String>>().join(" "))
}

/// Moves every range in `element`, and removes what has lost all its cells. Returns how many things went.
pub fn move_ranges<'a>(
    element: Node<'a, 'a>,
    splices: &mut Splices,
    shift: &Shift,
    copies_above: bool,
) -> usize {
    if let Some(moved) =
        moved_cells(element, shift, copies_above).filter(|moved| Some(moved.as_str()) != cells_of(element))
    {
        match ["ref", "sqref"].into_iter().find(|name| element.has_attribute(name)) {
            Some(name) => splices.set_attribute(element, name, if moved.is_empty() { "A1" } else { &moved }),
            None => {
                element.at(&["sqref"]).into_iter().for_each(|child| splices.set_content(child, moved.clone()))
            }
        }
    }
    if let Some(row) = break_row(element)
        && let Some(moved) = shift.row(row).filter(|moved| *moved != row)
    {
        splices.set_attribute(element, "id", &(moved - 1).to_string());
    }
    let children = element.children().filter(|child| child.is_element() && !VIEWS.contains(&child.name()));
    let (gone, kept): (Vec<Node>, Vec<Node>) = children.partition(|child| is_gone(*child, shift));
    for child in &gone {
        splices.remove(*child);
    }
    for count in ["count", "manualBreakCount"] {
        if !gone.is_empty() && element.has_attribute(count) {
            splices.set_attribute(element, count, &kept.len().to_string());
        }
    }
    gone.len() + kept.into_iter().map(|child| move_ranges(child, splices, shift, copies_above)).sum::<usize>()
}

/// The row that a page break stands above.
fn break_row(element: Node) -> Option<u32> {
    let is_break = element.parent().is_some_and(|parent| parent.has_tag_name("rowBreaks"));
    element.attribute("id").filter(|_| is_break)?.parse::<u32>().ok()?.checked_add(1)
}

fn is_gone<'a>(element: Node<'a, 'a>, shift: &Shift) -> bool {
    let mut children = element.children().filter(Node::is_element).peekable();
    match element.name() {
        "dimension" => false,
        "sparklineGroup" => element.at(&["sparklines"]).is_some_and(|list| is_gone(list, shift)),
        name if LISTS.contains(&name) || matches!(name, "ext" | "extLst") => {
            children.peek().is_some() && children.all(|child| is_gone(child, shift))
        }
        _ => {
            break_row(element).is_some_and(|row| shift.row(row).is_none())
                || moved_cells(element, shift, false).is_some_and(|cells| cells.is_empty())
        }
    }
}

/// Where the edge of a picture goes. Its rows count from 0.
fn moved_edge(row: u32, shift: &Shift) -> u32 {
    let gone = if shift.kind == ShiftKind::Delete { shift.first } else { LAST_ROW };
    shift.row(row.min(LAST_ROW - 1) + 1).unwrap_or(gone) - 1
}

/// Pictures, charts and controls move with their upper edge. They keep their size, so none is squeezed out of sight.
fn move_anchors<'a>(root: Node<'a, 'a>, splices: &mut Splices, shift: &Shift) {
    for anchor in root.descendants().filter(|anchor| anchor.attribute("editAs") != Some("absolute")) {
        let edge = |name: &str| {
            let node = anchor.at(&[name, "row"])?;
            Some((node, node.text()?.trim().parse::<u32>().ok()?))
        };
        let Some((_, top)) = edge("from") else { continue };
        let moved = moved_edge(top, shift);
        for (node, row) in [edge("from"), edge("to")].into_iter().flatten().filter(|_| moved != top) {
            splices.set_content(
                node,
                row.saturating_add(moved).saturating_sub(top).min(LAST_ROW - 1).to_string(),
            );
        }
    }
}

/// The boxes of comments, and form controls.
fn move_old_shapes<'a>(root: Node<'a, 'a>, splices: &mut Splices, shift: &Shift) {
    for data in root.all("ClientData") {
        let cell = data.at(&["Row"]).and_then(|node| Some((node, node.text()?.trim().parse::<u32>().ok()?)));
        if let Some(shape) =
            data.parent().filter(|_| cell.is_some_and(|(_, row)| shift.row(row.saturating_add(1)).is_none()))
        {
            splices.remove(shape);
            continue;
        }
        move_formula_texts(data, splices, shift, Some(Area::ALL.first()));
        // Left, top, right and bottom, each as a column or row and an offset.
        let anchor = data.at(&["Anchor"]);
        let text = anchor.and_then(|anchor| anchor.text()).unwrap_or_default();
        let mut numbers: Vec<u32> = text.split(',').filter_map(|number| number.trim().parse().ok()).collect();
        let Some(row) = cell.map(|(_, row)| row).or(numbers.get(2).copied()) else { continue };
        let moved = moved_edge(row, shift);
        if let Some((node, _)) = cell.filter(|_| moved != row) {
            splices.set_content(node, moved.to_string());
        }
        if let Some(anchor) = anchor.filter(|_| numbers.len() == 8 && moved != row) {
            for edge in [2, 6] {
                numbers[edge] = numbers[edge].saturating_add(moved).saturating_sub(row);
            }
            splices
                .set_content(anchor, numbers.iter().map(u32::to_string).collect::<Vec<String>>().join(", "));
        }
    }
}
