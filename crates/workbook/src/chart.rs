//! Adding a simple chart, and renewing the figures that charts keep a copy of.

use std::fmt::Write;

use ooxml::{DECLARATION, Element, Node, Splices, escape, parse};

use crate::address::{Address, Area, LAST_COLUMN};
use crate::book::{Book, Content};
use crate::editor::Editor;
use crate::new_parts::{Namespaces, namespaces};
use crate::references::{Kind, tokens};
use crate::value::{Value, encode_text};
use crate::{Chart, ChartKind, DAMAGED, Error, Result, styles};

const TYPES: &str = "application/vnd.openxmlformats-officedocument";
const COLOURS: [&str; 12] = [
    "4472C4", "ED7D31", "70AD47", "FFC000", "5B9BD5", "A5A5A5", "264478", "9E480E", "43682B", "997300",
    "7C5BA6", "636363",
];
const MOST_SERIES: usize = 255;
const MOST_POINTS: u32 = 32_000;
/// 16 by 8 centimetres, and the rows of the usual height that this covers.
const SIZE: &str = r#"cx="5760000" cy="2880000""#;
const ROWS_COVERED: u32 = 18;
/// What follows a drawing in a sheet.
const AFTER_DRAWING: [&str; 10] = [
    "legacyDrawing",
    "legacyDrawingHF",
    "drawingHF",
    "picture",
    "oleObjects",
    "controls",
    "AlternateContent",
    "webPublishItems",
    "tableParts",
    "extLst",
];

/// The sheet and the cells of a formula that is one reference.
pub fn source(content: &Content, formula: &str, default: Option<usize>) -> Option<(usize, Area)> {
    let tokens = tokens(formula.trim());
    let [token] = tokens.as_slice() else { return None };
    let Kind::Reference(reference) = token.kind else { return None };
    Some((token.sheet().map_or(default, |name| content.sheet_named(&name))?, reference.area()))
}

impl Book<'_> {
    /// The count and the points of a chart's copy of `area`.
    fn points(&self, c: &str, sheet: usize, area: Area, are_numbers: bool) -> String {
        let mut xml = format!("<{c}ptCount val=\"{}\"/>", area.size());
        for (address, cell) in self.content.sheets[sheet].grid.cells(area) {
            let text = match &cell.value {
                Value::Number(number) if are_numbers => number.to_string(),
                Value::Empty => continue,
                _ if are_numbers => continue,
                Value::Text(text) => encode_text(text),
                value => self.describe_value(value, cell.style),
            };
            let index = address.row - area.top + address.column - area.left;
            let _ = write!(xml, "<{c}pt idx=\"{index}\"><{c}v>{}</{c}v></{c}pt>", escape(&text));
        }
        xml
    }

    fn data_reference(&self, sheet: usize, area: Area) -> String {
        let grid = &self.content.sheets[sheet].grid;
        let formula = format!("<c:f>{}</c:f>", escape(&area.on_sheet(&self.content.sheets[sheet].name)));
        if grid.cells(area).any(|(_, cell)| matches!(cell.value, Value::Text(_))) {
            return format!(
                "<c:strRef>{formula}<c:strCache>{}</c:strCache></c:strRef>",
                self.points("c:", sheet, area, false)
            );
        }
        self.number_reference(sheet, area)
    }

    fn number_reference(&self, sheet: usize, area: Area) -> String {
        let formula = area.on_sheet(&self.content.sheets[sheet].name);
        format!(
            "<c:numRef><c:f>{}</c:f><c:numCache><c:formatCode>{}</c:formatCode>{}</c:numCache></c:numRef>",
            escape(&formula),
            self.format_of(sheet, area),
            self.points("c:", sheet, area, true)
        )
    }

    fn format_of(&self, sheet: usize, area: Area) -> String {
        let style = self.content.sheets[sheet].grid.cell(area.first()).map_or(0, |cell| cell.style);
        match self.styles.get(style).format.as_str() {
            "" => "General".into(),
            styles::DATE => "m/d/yyyy".into(),
            code => escape(code).into(),
        }
    }
}

impl Editor<'_> {
    /// Excel draws a chart from its cells, but previews and other readers take its copy of them.
    pub fn refresh_charts(&mut self, changed: &[(usize, Address)]) -> Result<()> {
        let report = &self.report;
        let has_shifted = report.deleted_rows.or(report.inserted_rows).or(report.appended_rows).is_some();
        for part in self.parts_of_kind("chart")? {
            let xml = self.book.package.read(&part)?;
            let document = parse(&xml)?;
            let mut splices = Splices::new(&xml);
            for cache in document.descendants().filter(|node| matches!(node.name(), "numCache" | "strCache"))
            {
                let formula = cache.parent().and_then(|parent| parent.at(&["f"])?.text()).unwrap_or_default();
                let Some((sheet, area)) = source(&self.book.content, formula, None) else { continue };
                let is_resized = cache.value(&["ptCount"]) != Some(&area.size().to_string());
                let is_changed = changed.iter().any(|cell| cell.0 == sheet && area.contains(cell.1));
                if (is_changed || (has_shifted && sheet == self.sheet && is_resized))
                    && area.height().min(area.width()) == 1
                {
                    let points = self.book.points(cache.prefix(), sheet, area, cache.name() == "numCache");
                    let kept = |name: &str| cache.at(&[name]).map(|node| node.source()).unwrap_or_default();
                    splices.set_content(cache, [kept("formatCode"), &points, kept("extLst")].concat());
                }
            }
            if !splices.is_empty() {
                self.book.package.write(&part, splices.apply()?)?;
            }
        }
        Ok(())
    }

    pub fn add_chart(&mut self, chart: &Chart) -> Result<()> {
        let columns = self.chart_columns(chart)?;
        let spaces = namespaces(&self.book.package)?;
        let part = self.book.package.unused_name("xl/charts/chart", ".xml");
        let xml = self.chart_xml(chart, &columns, &spaces);
        self.book.package.add(&part, &format!("{TYPES}.drawingml.chart+xml"), xml)?;

        let drawing = self.drawing(&spaces)?;
        let Namespaces { relationships: r, drawing: d, .. } = spaces;
        let tie = self.book.package.add_relationship(&drawing, &format!("{r}/chart"), &part)?;
        let asked = chart
            .at
            .as_ref()
            .map(|at| Address::parse(at).ok_or_else(|| Error::new(format!("{at:?} is no cell such as F2"))))
            .transpose()?;
        let free_column = self.sheet().grid.used_area().map_or(1, |used| used.right + 2).min(LAST_COLUMN);
        let name = escape(chart.title.as_deref().unwrap_or("Chart"));
        self.book.package.edit(&drawing, |root, splices| {
            let numbers = |text: Option<&str>| text.and_then(|text| text.parse::<u32>().ok());
            let id = root.all("cNvPr").into_iter().filter_map(|node| numbers(node.attribute("id"))).max().unwrap_or(1).saturating_add(1);
            let lower_edge = |anchor: Node| {
                let row = |edge: &str| numbers(anchor.at(&[edge, "row"])?.text());
                row("to").or(row("from").map(|row| row.saturating_add(ROWS_COVERED)))
            };
            let free_row = root.children().filter_map(lower_edge).max().map_or(1, |row| row.saturating_add(2));
            let at = asked.unwrap_or(Address { row: free_row, column: free_column });
            let (column, row) = (at.column - 1, at.row - 1);
            splices.append(root, format!(
                r#"<xdr:oneCellAnchor xmlns:xdr="{d}/spreadsheetDrawing" xmlns:a="{d}/main"><xdr:from><xdr:col>{column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>{row}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from><xdr:ext {SIZE}/><xdr:graphicFrame macro=""><xdr:nvGraphicFramePr><xdr:cNvPr id="{id}" name="{name}"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr><xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm><a:graphic><a:graphicData uri="{d}/chart"><c:chart xmlns:c="{d}/chart" xmlns:r="{r}" r:id="{tie}"/></a:graphicData></a:graphic></xdr:graphicFrame><xdr:clientData/></xdr:oneCellAnchor>"#
            ));
        })?;
        (self.report.chart, self.changes_locked) = (Some(chart.data.clone()), true);
        Ok(())
    }

    /// The column of labels, and one for each series.
    fn chart_columns(&self, chart: &Chart) -> Result<Vec<(usize, Area)>> {
        let wrong = || {
            Error::new(
                "a chart's data is a column of labels and columns of numbers, of the same rows: A1:C13, or A1:A13,D1:D13",
            )
        };
        let mut columns: Vec<(usize, Area)> = Vec::new();
        for token in tokens(&chart.data) {
            let (sheet, area) = source(
                &self.book.content,
                &chart.data[token.range],
                columns.first().map(|first| first.0).or(Some(self.sheet)),
            )
            .ok_or_else(wrong)?;
            columns.extend(
                (area.left..=area.right).map(|column| (sheet, Area { left: column, right: column, ..area })),
            );
        }
        let height = columns.first().ok_or_else(wrong)?.1.height();
        if !(2..=MOST_SERIES).contains(&columns.len())
            || height > MOST_POINTS
            || columns.iter().any(|(_, area)| area.height() != height)
        {
            return Err(wrong());
        }
        if chart.kind == ChartKind::Pie && columns.len() > 2 {
            return Err(Error::new("a pie chart shows one column of numbers"));
        }
        for (sheet, area) in &columns[1..] {
            let mut cells = self.book.content.sheets[*sheet].grid.cells(*area);
            if !cells.any(|(_, cell)| {
                matches!(cell.value, Value::Number(_))
                    || (cell.value == Value::Empty && cell.formula.is_some())
            }) {
                return Err(Error::new(format!(
                    "{area} holds no numbers to chart; list the columns, as in A1:A13,D1:D13"
                )));
            }
        }
        Ok(columns)
    }

    /// The part with the sheet's pictures and charts, which is made if it has none.
    fn drawing(&mut self, spaces: &Namespaces) -> Result<String> {
        let (sheet, Namespaces { relationships: r, drawing: d, .. }) = (self.sheet().part.clone(), spaces);
        let tie = parse(&self.sheet().frame)?
            .root_element()
            .at(&["drawing"])
            .and_then(|node| node.relationship())
            .map(str::to_owned);
        let package = &mut self.book.package;
        if let Some(id) = tie {
            return Ok(package
                .relationships(&sheet)?
                .into_iter()
                .find(|tie| tie.id == id)
                .ok_or(DAMAGED)?
                .target);
        }
        let part = package.unused_name("xl/drawings/drawing", ".xml");
        package.add(
            &part,
            &format!("{TYPES}.drawing+xml"),
            format!("{DECLARATION}<xdr:wsDr xmlns:xdr=\"{d}/spreadsheetDrawing\"/>"),
        )?;
        let id = package.add_relationship(&sheet, &format!("{r}/drawing"), &part)?;
        self.sheet_mut().edit_frame(|root, splices| {
            splices.insert_ahead_of(
                root,
                &AFTER_DRAWING,
                format!("<{}drawing xmlns:r=\"{r}\" r:id=\"{id}\"/>", root.prefix()),
            );
        })?;
        Ok(part)
    }

    fn chart_xml(&self, chart: &Chart, columns: &[(usize, Area)], spaces: &Namespaces) -> String {
        let (book, kind) = (&self.book, chart.kind);
        let is_text = |(sheet, area): &(usize, Area)| {
            matches!(book.content.sheets[*sheet].grid.value(area.first()), Value::Text(_))
        };
        let has_heading = columns[0].1.height() > 1 && columns[1..].iter().any(is_text);
        let body = |area: Area| Area { top: area.top + u32::from(has_heading), ..area };
        let fill = |number: usize| {
            format!("<a:solidFill><a:srgbClr val=\"{}\"/></a:solidFill>", COLOURS[number % COLOURS.len()])
        };
        let labels = book.data_reference(columns[0].0, body(columns[0].1));

        let mut series = String::new();
        for (number, (sheet, area)) in columns[1..].iter().copied().enumerate() {
            let _ = write!(series, r#"<c:ser><c:idx val="{number}"/><c:order val="{number}"/>"#);
            if has_heading && is_text(&(sheet, area)) {
                let _ = write!(series, "<c:tx>{}</c:tx>", book.data_reference(sheet, area.first().into()));
            }
            series += &match kind {
                ChartKind::Line => format!(r#"<c:spPr><a:ln w="28575">{}</a:ln></c:spPr><c:marker><c:symbol val="none"/></c:marker>"#, fill(number)),
                ChartKind::Pie => (0..body(area).height() as usize)
                    .map(|slice| format!(r#"<c:dPt><c:idx val="{slice}"/><c:bubble3D val="0"/><c:spPr>{}</c:spPr></c:dPt>"#, fill(slice)))
                    .collect(),
                _ => format!(r#"<c:spPr>{}</c:spPr><c:invertIfNegative val="0"/>"#, fill(number)),
            };
            let smooth = if kind == ChartKind::Line { r#"<c:smooth val="0"/>"# } else { "" };
            let _ = write!(
                series,
                "<c:cat>{labels}</c:cat><c:val>{}</c:val>{smooth}</c:ser>",
                book.number_reference(sheet, body(area))
            );
        }

        let ids = r#"<c:axId val="1"/><c:axId val="2"/>"#;
        let formats = [0, 1].map(|column| book.format_of(columns[column].0, body(columns[column].1)));
        let (axes, direction) = (axes(kind, &formats), if kind == ChartKind::Bar { "bar" } else { "col" });
        let plot = match kind {
            ChartKind::Pie => format!(
                r#"<c:pieChart><c:varyColors val="1"/>{series}<c:firstSliceAng val="0"/></c:pieChart>"#
            ),
            ChartKind::Line => format!(
                r#"<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>{series}<c:marker val="1"/>{ids}</c:lineChart>{axes}"#
            ),
            _ => format!(
                r#"<c:barChart><c:barDir val="{direction}"/><c:grouping val="clustered"/><c:varyColors val="0"/>{series}<c:gapWidth val="80"/>{ids}</c:barChart>{axes}"#
            ),
        };
        let title = match &chart.title {
            Some(title) => format!(
                r#"<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="1400" b="0"/><a:t>{}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title><c:autoTitleDeleted val="0"/>"#,
                escape(title)
            ),
            None => r#"<c:autoTitleDeleted val="1"/>"#.into(),
        };
        let has_legend = kind == ChartKind::Pie || columns.len() > 2;
        let legend = if has_legend {
            r#"<c:legend><c:legendPos val="b"/><c:overlay val="0"/></c:legend>"#
        } else {
            ""
        };
        let d = spaces.drawing;
        format!(
            r#"{DECLARATION}<c:chartSpace xmlns:c="{d}/chart" xmlns:a="{d}/main"><c:roundedCorners val="0"/><c:chart>{title}<c:plotArea><c:layout/>{plot}</c:plotArea>{legend}<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr><a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill>{GREY_LINE}</c:spPr></c:chartSpace>"#
        )
    }
}

const GREY_LINE: &str = r#"<a:ln w="9525"><a:solidFill><a:srgbClr val="D9D9D9"/></a:solidFill></a:ln>"#;

/// The axis of labels and that of numbers. Bars run from the top down, as their rows do.
fn axes(kind: ChartKind, [labels, numbers]: &[String; 2]) -> String {
    let (label_side, number_side, order, crosses) =
        if kind == ChartKind::Bar { ("l", "b", "maxMin", "max") } else { ("b", "l", "minMax", "autoZero") };
    let ticks = r#"<c:majorTickMark val="none"/><c:minorTickMark val="none"/>"#;
    format!(
        r#"<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="{order}"/></c:scaling><c:delete val="0"/><c:axPos val="{label_side}"/><c:numFmt formatCode="{labels}" sourceLinked="1"/>{ticks}<c:tickLblPos val="low"/><c:spPr>{GREY_LINE}</c:spPr><c:crossAx val="2"/><c:crosses val="autoZero"/><c:auto val="0"/></c:catAx><c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="0"/><c:axPos val="{number_side}"/><c:majorGridlines><c:spPr>{GREY_LINE}</c:spPr></c:majorGridlines><c:numFmt formatCode="{numbers}" sourceLinked="1"/>{ticks}<c:tickLblPos val="nextTo"/><c:spPr><a:ln><a:noFill/></a:ln></c:spPr><c:crossAx val="1"/><c:crosses val="{crosses}"/><c:crossBetween val="between"/></c:valAx>"#
    )
}
