//! The cells of a sheet as shapes: headings, grid lines, fills, borders and text.

use std::collections::HashSet;

use ooxml::Element;
use workbook::{Address, Area, CellView, SheetView, Value, column_name};

use super::grid::{CHARACTER, Grid, HEADINGS, LINE};
use super::styles::Look;
use crate::Node;
use crate::assets::Assets;
use crate::model::{Align, Border, Outline, Shape, Sides};
use crate::shapes::Transform;

const GRID_LINE: Border = Border { width: 0.5, color: [217; 3], space: 0.0 };
const PADDING: f32 = 2.0;

fn line(area: [f32; 4], border: Border) -> Shape {
    Shape { outline: Outline::Line, border: Some(border), ..Transform::NONE.shape(area) }
}

/// The letters of the columns, the numbers of the rows, and the lines between them.
pub(super) fn headings(grid: &Grid, frame: Node, assets: &mut Assets) -> Vec<Shape> {
    let (area, [_, _, width, height]) = (grid.area, grid.place(grid.area));
    let view = frame.at(&["sheetViews", "sheetView"]);
    let has_lines = !matches!(view.and_then(|view| view.attribute("showGridLines")), Some("0" | "false"));
    let columns = (area.left..=area.right).map(|column| {
        let [x, y, own, _] = grid.place(Area { left: column, right: column, ..area });
        (column_name(column), [x, 0.0, own, HEADINGS[1]], [x + own, y, 0.0, height])
    });
    let rows = (area.top..=area.bottom).map(|row| {
        let [x, y, _, own] = grid.place(Area { top: row, bottom: row, ..area });
        (row.to_string(), [0.0, y, HEADINGS[0], own], [x, y + own, width, 0.0])
    });
    let (mut shapes, mut style) = (Vec::new(), Look::default().text);
    (style.size, style.color) = (8.0, [96; 3]);
    for (name, place, rule) in columns.chain(rows).filter(|(_, place, _)| place[2] > 0.0 && place[3] > 0.0) {
        shapes.push(Shape {
            fill: Some([240; 3]),
            border: Some(GRID_LINE),
            blocks: vec![assets.line(&name, &style, Align::Center)],
            vertical: Align::Center,
            most_lines: Some(1),
            ..Transform::NONE.shape(place)
        });
        if has_lines {
            shapes.push(line(rule, GRID_LINE));
        }
    }
    shapes
}

pub(super) fn cells<'l>(
    sheet: &SheetView,
    grid: &Grid,
    frame: Node,
    look: impl Fn(&CellView) -> &'l Look,
    assets: &mut Assets,
) -> Vec<Shape> {
    let merged = frame.all("mergeCell").into_iter().filter_map(|cells| Area::parse(cells.attribute("ref")?));
    let merged: Vec<Area> = merged.filter(|cells| cells.overlaps(grid.area)).collect();
    let cells: Vec<CellView> = sheet.cells(grid.area).collect();
    let taken: HashSet<Address> =
        cells.iter().filter(|cell| cell.value != Value::Empty).map(|cell| cell.address).collect();
    let (mut fills, mut borders, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for cell in &cells {
        let (look, [x, y, width, height]) = (look(cell), grid.place(cell.address.into()));
        if width <= 0.0 || height <= 0.0 {
            continue;
        }
        let Sides { top, right, bottom, left } = look.borders;
        let edges = [
            (top, [x, y, width, 0.0]),
            (right, [x + width, y, 0.0, height]),
            (bottom, [x, y + height, width, 0.0]),
            (left, [x, y, 0.0, height]),
        ];
        borders.extend(edges.into_iter().filter_map(|(border, place)| Some(line(place, border?))));
        let merged = merged.iter().copied().find(|cells| cells.contains(cell.address));
        if merged.is_some_and(|cells| cells.first() != cell.address) {
            continue;
        }
        let mut area = merged.unwrap_or(cell.address.into());
        let fill = look.fill.or(merged.map(|_| [255; 3]));
        fills.push(Shape { fill, ..Transform::NONE.shape(grid.place(area)) });

        let usual = if matches!(cell.value, Value::Number(_)) { Align::End } else { Align::Start };
        let align = look.align.unwrap_or(usual);
        if matches!(cell.value, Value::Text(_)) && merged.is_none() && !look.wraps {
            let is_free = |column: u32| {
                let address = Address { column, ..cell.address };
                grid.area.contains(address) && !taken.contains(&address)
            };
            area = run_on(area, align, is_free);
        }
        if cell.is_stale {
            assets.differences.insert("formulas without a value are empty");
        }
        texts.extend(text(cell, look, align, grid.place(area), assets));
    }
    [fills, borders, texts].into_iter().flatten().collect()
}

/// Text runs on into the empty cells beside it.
fn run_on(mut area: Area, align: Align, is_free: impl Fn(u32) -> bool) -> Area {
    let (to_left, to_right) =
        (u32::from(matches!(align, Align::Center | Align::End)), u32::from(align != Align::End));
    while (to_left == 0 || is_free(area.left - 1)) && (to_right == 0 || is_free(area.right + 1)) {
        (area.left, area.right) = (area.left - to_left, area.right + to_right);
    }
    area
}

fn text(cell: &CellView, look: &Look, align: Align, place: [f32; 4], assets: &mut Assets) -> Option<Shape> {
    let room = (place[2] / CHARACTER * 11.0 / look.text.size).round() as usize;
    let text = match &cell.value {
        Value::Empty => return None,
        Value::Number(number) => fitted(look, *number, room),
        Value::Text(text) if look.wraps => text.to_string(),
        // Without a place to break at, the line ends at the last letter that fits.
        value => value.to_string().replace(char::is_whitespace, "\u{a0}").replace('-', "-\u{2060}"),
    };
    let lines = if look.wraps { (place[3] / look.text.size / LINE).round().max(1.0) } else { 1.0 };
    let mut padding = Sides { left: PADDING, right: PADDING, ..Sides::default() };
    *(if align == Align::End { &mut padding.right } else { &mut padding.left }) += look.indent;
    Some(Shape {
        blocks: vec![assets.line(&text, &look.text, align)],
        is_unwrapped: matches!(cell.value, Value::Number(_)),
        most_lines: Some(lines as usize),
        vertical: look.vertical,
        padding,
        ..Transform::NONE.shape(place)
    })
}

/// A number in a cell with `room` for so many digits. One without a format gives up decimals, and any other is `###`.
fn fitted(look: &Look, number: f64, room: usize) -> String {
    let mut text = look.format.show(number).trim().to_owned();
    if let Some((whole, _)) =
        text.split_once('.').filter(|_| look.format.is_general() && text.len() > room.min(11))
    {
        text = format!("{number:.*}", room.min(11).saturating_sub(whole.len() + 1));
    }
    let width: f32 = text.chars().map(|sign| if sign.is_alphanumeric() { 1.0 } else { 0.5 }).sum();
    // A date is shorter in most regions than it is here.
    if width > room as f32 + 1.0 { "#".repeat(room.saturating_sub(1).clamp(1, 50)) } else { text }
}
