//! A chart's part as a [`Chart`].

use documents::numbers::Format;
use ooxml::Element;

use super::{Axis, Cells, Chart, Kind, Plot, Series, Stacking};
use crate::Node;
use crate::assets::Assets;
use crate::model::Color;
use crate::values::is_on;

/// For a file without a theme.
const ACCENTS: [Color; 6] =
    [[68, 114, 196], [237, 125, 49], [165, 165, 165], [255, 192, 0], [91, 155, 213], [112, 173, 71]];
/// Excel's own limit.
const MOST_POINTS: usize = 32_000;

struct Reader<'a, 'p> {
    assets: &'a Assets<'p>,
    cells: Cells<'a>,
    from_1904: bool,
}

/// `None` for a chart that would come out wrong.
pub(super) fn chart(root: Node, assets: &Assets, cells: Cells) -> Option<Chart> {
    let reader = Reader { assets, cells, from_1904: root.at(&["date1904"]).is_some_and(is_on) };
    let area = root.at(&["chart", "plotArea"])?;
    let (mut plots, mut axes, mut ids) = (Vec::new(), Vec::new(), Vec::new());
    let (mut across, mut is_sideways) = (None, false);
    for node in area.children().filter(|node| node.name().ends_with("Chart")) {
        let mut plot = reader.plot(node)?;
        let Some(first) = plot.series.first() else { continue };
        let own = node.all("axId");
        let axis = |place: usize| {
            let id = own.get(place)?.attribute("val");
            area.children().find(|axis| axis.name().ends_with("Ax") && axis.value(&["axId"]) == id)
        };
        if !matches!(plot.kind, Kind::Pie | Kind::Ring) {
            let (labels, numbers) = (axis(0)?, axis(1)?);
            let code = match plot.stacking {
                Stacking::Shares => Some("0%"),
                _ => format_code(data(node.at(&["ser"])?, ["val", "yVal"])),
            };
            let of_numbers = reader.axis(numbers, code).filter(|axis| !axis.is_reversed)?;
            plot.axis = ids.iter().position(|known| *known == numbers).unwrap_or(ids.len());
            if plot.axis == ids.len() {
                ids.push(numbers);
                axes.push(of_numbers);
            }
            if across.is_none() {
                across = Some(reader.axis(labels, format_code(node.at(&["ser", "xVal"])))?);
            }
            is_sideways |= node.value(&["barDir"]) == Some("bar");
        } else if first.values.is_empty() {
            continue;
        }
        plots.push(plot);
    }
    let family = |plot: &Plot| (plot.kind == Kind::Points, matches!(plot.kind, Kind::Pie | Kind::Ring));
    let first = plots.first()?;
    let has_rings = first.kind == Kind::Ring && first.series.len() > 1;
    if has_rings || axes.len() > 2 || plots.iter().any(|plot| family(plot) != family(first)) {
        return None;
    }
    let title = match (root.at(&["chart", "title"]).map(|title| reader.words(title)), &first.series[..]) {
        (Some(title), [only]) if title.is_empty() => only.name.clone(),
        (title, _) => title.unwrap_or_default(),
    };
    let has_legend = root.at(&["chart", "legend"]).is_some();
    Some(Chart { title, plots, axes, across: across.unwrap_or_default(), is_sideways, has_legend })
}

fn data<'a>(series: Node<'a>, names: [&str; 2]) -> Option<Node<'a>> {
    names.iter().find_map(|name| series.at(&[name]))
}

fn format_code<'a>(data: Option<Node<'a>>) -> Option<&'a str> {
    data?.all("formatCode").first()?.text()
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Reader<'_, '_> {
    fn plot(&self, node: Node) -> Option<Plot> {
        let kind = match node.name() {
            "barChart" | "bar3DChart" => Kind::Columns,
            "lineChart" | "line3DChart" => Kind::Line,
            "areaChart" | "area3DChart" => Kind::Area,
            "scatterChart" => Kind::Points,
            "pieChart" | "pie3DChart" => Kind::Pie,
            "doughnutChart" => Kind::Ring,
            _ => return None,
        };
        let stacking = match node.value(&["grouping"]) {
            Some("stacked") => Stacking::Sums,
            Some("percentStacked") => Stacking::Shares,
            _ => Stacking::None,
        };
        let series = node.children().filter(|child| child.name() == "ser");
        Some(Plot {
            kind,
            stacking,
            axis: 0,
            series: series.map(|own| self.series(own, node, kind)).collect(),
        })
    }

    fn series(&self, node: Node, plot: Node, kind: Kind) -> Series {
        let index = |node: Node| node.value(&["idx"]).and_then(|index| index.parse::<usize>().ok());
        let order = index(node).unwrap_or(0);
        let (labels, values) = (data(node, ["cat", "xVal"]), data(node, ["val", "yVal"]));
        let numbers = |texts: &[String]| Vec::from_iter(texts.iter().map(|text| number(text)));
        let (texts, figures) = (self.points(labels), numbers(&self.points(values)));
        let label_format = format_code(labels).map(|code| self.format(Some(code)));
        let label = |index: usize| match (texts.get(index), &label_format) {
            (Some(text), Some(format)) if let Some(number) = number(text) => format.show(number),
            (Some(text), _) => text.clone(),
            (None, _) => (index + 1).to_string(),
        };
        let has_places =
            !texts.is_empty() && texts.iter().all(|text| text.is_empty() || number(text).is_some());
        let counted = || (1..=figures.len()).map(|place| Some(place as f64)).collect();

        let stated = |node: Node, path: &[&str]| self.color(node.at(path)?);
        let line = stated(node, &["spPr", "ln"]);
        let color = match kind {
            Kind::Line | Kind::Points => line.flatten().or(stated(node, &["marker", "spPr"]).flatten()),
            _ => stated(node, &["spPr"]).flatten(),
        };
        let is_round = matches!(kind, Kind::Pie | Kind::Ring);
        let usual = |index: usize| color.unwrap_or_else(|| self.accent(if is_round { index } else { order }));
        let mut colors: Vec<Color> = (0..figures.len()).map(usual).collect();
        for point in node.all("dPt") {
            if let Some(color) = index(point).and_then(|index| colors.get_mut(index)) {
                *color = stated(point, &["spPr"]).flatten().unwrap_or(*color);
            }
        }
        let captions = node.at(&["dLbls"]).or(plot.at(&["dLbls"]));
        let shows = |name: &str| captions.and_then(|own| own.at(&[name])).is_some_and(is_on);
        let name = node.at(&["tx"]).map(|name| self.words(name)).filter(|name| !name.is_empty());
        Series {
            name: name.unwrap_or_else(|| format!("Series{}", order.saturating_add(1))),
            labels: (0..figures.len().max(texts.len())).map(label).collect(),
            places: if has_places { numbers(&texts) } else { counted() },
            format: self.format(captions.and_then(own_format).or(format_code(values))),
            color: usual(0),
            colors,
            has_line: line != Some(None),
            has_markers: node.value(&["marker", "symbol"]) != Some("none"),
            shows_values: shows("showVal"),
            shows_shares: shows("showPercent") && is_round,
            shows_labels: shows("showCatName"),
            values: figures,
        }
    }

    fn axis(&self, node: Node, code_of_cells: Option<&str>) -> Option<Axis> {
        let limit = |name: &str| node.value(&["scaling", name]).and_then(number);
        node.at(&["scaling", "logBase"]).is_none().then(|| Axis {
            title: node.at(&["title"]).map(|title| self.words(title)).unwrap_or_default(),
            least: limit("min"),
            most: limit("max"),
            format: self.format(own_format(node).or(code_of_cells)),
            is_hidden: node.at(&["delete"]).is_some_and(is_on),
            is_reversed: node.value(&["scaling", "orientation"]) == Some("maxMin"),
            has_grid: node.at(&["majorGridlines"]).is_some(),
        })
    }

    /// The labels or values, with an empty text for each gap. Of labels in levels, the innermost count.
    fn points(&self, data: Option<Node>) -> Vec<String> {
        let Some(data) = data else { return Vec::new() };
        let mut points = Vec::new();
        for point in data.all("lvl").first().unwrap_or(&data).all("pt") {
            let index = point.attribute("idx").and_then(|index| index.parse().ok());
            let Some(index) = index.filter(|index: &usize| *index < MOST_POINTS) else { continue };
            points.resize(points.len().max(index + 1), String::new());
            points[index] = point.at(&["v"]).and_then(|value| value.text()).unwrap_or_default().into();
        }
        match data.all("f").first().and_then(Node::text) {
            Some(formula) if points.is_empty() => (self.cells)(formula),
            _ => points,
        }
    }

    /// A title or a name, whether it was typed or comes from a cell.
    fn words(&self, node: Node) -> String {
        let line = |line: &Node| line.all("t").iter().filter_map(Node::text).collect::<String>();
        let typed = Vec::from_iter(node.all("p").iter().map(line)).join(" ");
        let plain = node.at(&["v"]).and_then(|value| value.text()).unwrap_or(typed.trim());
        if plain.is_empty() { self.points(Some(node)).join(" ") } else { plain.into() }
    }

    /// Like [`Assets::fill`], but a gradient counts as its darkest colour, as many fade from white.
    fn color(&self, holder: Node) -> Option<Option<Color>> {
        let stops = holder.at(&["gradFill"]).map(|gradient| gradient.all("gs")).unwrap_or_default();
        let colors = stops.into_iter().filter_map(|stop| self.assets.color_in(stop));
        let darkest = colors.min_by_key(|color| color.map(u32::from).iter().sum::<u32>());
        darkest.map(Some).or_else(|| self.assets.fill(holder))
    }

    fn format(&self, code: Option<&str>) -> Format {
        Format::new(code.unwrap_or("General"), self.from_1904)
    }

    /// The theme's six colours, and after those the same ones darker.
    fn accent(&self, index: usize) -> Color {
        let name = format!("accent{}", index % ACCENTS.len() + 1);
        let color = self.assets.colors.get(&name).copied().unwrap_or(ACCENTS[index % ACCENTS.len()]);
        let strength = [1.0, 0.6, 0.8][index / ACCENTS.len() % 3];
        color.map(|part| (f32::from(part) * strength) as u8)
    }
}

/// The format of an axis or of captions, unless they take that of the cells.
fn own_format<'a>(holder: Node<'a>) -> Option<&'a str> {
    let format = holder.at(&["numFmt"])?;
    format.attribute("formatCode").filter(|_| !matches!(format.attribute("sourceLinked"), Some("1" | "true")))
}
