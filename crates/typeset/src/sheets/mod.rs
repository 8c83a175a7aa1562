//! A workbook as a [`Document`]: a page for each sheet, which shows its start as a window in Excel does.

mod cells;
mod grid;
mod styles;

use ooxml::{Element, Relationship, parse};
use workbook::{Address, Area, CellView, SheetView, View};

use self::grid::Grid;
use self::styles::Look;
use crate::assets::Assets;
use crate::model::{Document, Section, Shape};
use crate::shapes::Transform;
use crate::values::Layers;
use crate::{Error, Node};

const FIRST_CELL: Address = Address { row: 1, column: 1 };
/// In points: the smallest page, and that of a sheet which is a chart.
const LEAST_SIZE: [f32; 2] = [400.0, 150.0];
const CHART_SHEET: [f32; 4] = [0.0, 0.0, 720.0, 480.0];

struct Reader<'a, 'p> {
    assets: &'a mut Assets<'p>,
    book: &'a View<'a>,
    looks: &'a [Look],
}

/// `range` names one sheet, or the cell that a page starts with, or both.
pub(crate) fn read(
    file: &[u8],
    main: &str,
    range: Option<&str>,
    assets: &mut Assets,
) -> Result<Document, Error> {
    let book = View::open(file).map_err(|why| Error::Refused(why.to_string()))?;
    let package = assets.package;
    let text_of =
        |kind: &str| package.related(main, kind)?.map_or(Ok("<none/>".into()), |part| package.read(&part));
    let (theme, styles) = (text_of("theme")?, text_of("styles")?);
    assets.use_theme(Some(parse(&theme)?.root_element()), None);
    let mut looks = styles::read(parse(&styles)?.root_element(), assets, book.counts_from_1904());
    looks.push(Look::default());
    if !book.outdated().is_empty() {
        assets.differences.insert("some formulas show stale values, which the workbook's text marks");
    }

    let mut reader = Reader { assets, book: &book, looks: &looks };
    let sections: Vec<Section> = match range {
        Some(range) => {
            let (sheet, corner) = select(&book, range).ok_or_else(|| {
                Error::Refused(
                    "for a picture, range is a sheet, cells such as A90:H120, or both as Sheet!A90".into(),
                )
            })?;
            vec![reader.sheet(&sheet, corner)?]
        }
        None => {
            let visible = book.sheets().filter(|sheet| !sheet.is_hidden);
            visible.map(|sheet| reader.sheet(&sheet, FIRST_CELL)).collect::<Result<_, _>>()?
        }
    };
    if sections.is_empty() {
        return Err(Error::Refused("it has no sheet to show".into()));
    }
    Ok(Document { sections, tab_width: 36.0, has_even_pages: false })
}

fn select<'v>(book: &'v View, range: &str) -> Option<(SheetView<'v>, Address)> {
    let named = |name: &str| {
        let name = name.trim().trim_matches('\'').replace("''", "'").to_lowercase();
        book.sheets().find(|sheet| sheet.name.trim().to_lowercase() == name)
    };
    let corner = |cells: &str| Some(Area::parse(cells)?.first());
    match (named(range), range.rsplit_once('!')) {
        (Some(sheet), _) => Some((sheet, FIRST_CELL)),
        (None, Some((name, cells))) => named(name).zip(corner(cells)),
        (None, None) => book.sheets().find(|sheet| !sheet.is_hidden).zip(corner(range)),
    }
}

impl Reader<'_, '_> {
    fn sheet(&mut self, sheet: &SheetView, corner: Address) -> Result<Section, Error> {
        let package = self.assets.package;
        let drawing = package.related(sheet.part, "drawing")?.filter(|part| package.has(part));
        let (xml, ties) = match drawing {
            Some(part) => (package.read(&part)?, package.relationships(&part)?),
            None => ("<none/>".into(), Vec::new()),
        };
        let drawing = parse(&xml)?;
        let anchors = drawing.root_element().children().filter(Node::is_element);
        if sheet.frame.is_empty() {
            let shapes = anchors.flat_map(|anchor| self.drawn(anchor, CHART_SHEET, &ties)).collect();
            return Ok(Section::of_shapes(CHART_SHEET[2], CHART_SHEET[3], shapes));
        }
        let frame = parse(sheet.frame)?;
        let (frame, looks) = (frame.root_element(), self.looks);
        let look = |cell: &CellView| &looks[(cell.style as usize).min(looks.len() - 1)];
        let mut grid = Grid::new(sheet, frame, corner, look);
        let used = sheet.used_area().unwrap_or(corner.into());
        let mut is_cut = used.union(grid.area) != grid.area;
        let (mut places, mut floating) = (vec![grid.place(used)], Vec::new());
        for anchor in anchors {
            let place = grid.anchored(anchor);
            is_cut |= place.is_none();
            floating.extend(place.into_iter().flat_map(|place| self.drawn(anchor, place, &ties)));
            places.extend(place);
        }
        let end = |axis: usize| {
            places.iter().map(|place| place[axis] + place[axis + 2]).fold(LEAST_SIZE[axis], f32::max)
        };
        grid.end_at([end(0), end(1)]);

        if is_cut {
            self.assets
                .differences
                .insert("a page shows at most 80 rows and 26 columns, and range chooses others");
        }
        if frame.at(&["conditionalFormatting"]).or(frame.at(&["tableParts"])).is_some() {
            self.assets.differences.insert("conditional formats and the styles of tables are left out");
        }
        let mut shapes = cells::headings(&grid, frame, self.assets);
        shapes.extend(cells::cells(sheet, &grid, frame, look, self.assets));
        shapes.extend(floating);
        let [x, y, width, height] = grid.place(grid.area);
        Ok(Section::of_shapes(end(0).max(x + width), end(1).max(y + height), shapes))
    }

    /// The chart or the picture that an anchor holds.
    fn drawn(&mut self, anchor: Node, place: [f32; 4], ties: &[Relationship]) -> Vec<Shape> {
        let (mut shape, book) = (Transform::NONE.shape(place), self.book);
        if let Some(chart) = anchor.at(&["graphicFrame", "graphic", "graphicData", "chart"]) {
            return self.assets.chart(chart, ties, &shape, &|formula| book.values(formula));
        }
        match anchor.at(&["pic"]) {
            Some(picture) => self.assets.paint(&Layers(vec![picture]), ties, &mut shape),
            None => drop(self.assets.differences.insert("text boxes, shapes and controls are left out")),
        }
        vec![shape]
    }
}
