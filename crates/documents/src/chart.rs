//! Charts: their titles, and a line for each series with the values that were last drawn.

use std::collections::{BTreeMap, HashMap};

use ooxml::{Element, Node};

use crate::numbers::Format;

/// A series' labels or values, by their index.
type Points = BTreeMap<usize, String>;

pub(crate) fn text<'a>(root: Node<'a, 'a>) -> String {
    let from_1904 =
        root.at(&["date1904"]).is_some_and(|flag| !matches!(flag.attribute("val"), Some("0" | "false")));
    let mut text = crate::markup::sign("Chart") + "\n";
    for title in root.all("title").into_iter().map(words).filter(|title| !title.is_empty()) {
        text += &format!("{title}\n");
    }
    for series in root.all("ser") {
        let data = |names: &[&str]| names.iter().find_map(|name| series.at(&[name]));
        let labels = data(&["cat", "xVal"]);
        text += &line(series, labels, data(&["val", "yVal"]), from_1904);
        if let Some(sizes) = data(&["bubbleSize"]) {
            text += &format!("Sizes of {}", line(series, labels, Some(sizes), from_1904));
        }
    }
    // The kinds that came with Office 2016, such as waterfalls, keep their data apart from their series.
    let sets: HashMap<_, _> = root.all("data").into_iter().map(|set| (set.attribute("id"), set)).collect();
    for series in root.all("series") {
        if let Some(set) = sets.get(&series.value(&["dataId"])) {
            text += &line(series, set.at(&["strDim"]), set.at(&["numDim"]), from_1904);
        }
    }
    text
}

/// A title or a name, whether it was typed or comes from a cell.
fn words<'a>(node: Node<'a, 'a>) -> String {
    let of =
        |node: Node<'a, 'a>, name: &str| node.all(name).iter().filter_map(Node::text).collect::<String>();
    let typed: Vec<String> = node.all("p").into_iter().map(|line| of(line, "t")).collect();
    let typed = typed.join(" ");
    if typed.trim().is_empty() { of(node, "v") } else { typed }
}

fn line<'a>(
    series: Node<'a, 'a>,
    labels: Option<Node<'a, 'a>>,
    values: Option<Node<'a, 'a>>,
    from_1904: bool,
) -> String {
    let name = series.at(&["tx"]).map(words).filter(|name| !name.is_empty()).unwrap_or("Series".into());
    let read = |data: Option<Node<'a, 'a>>| data.map(|data| points(data, from_1904)).unwrap_or_default();
    let (labels, points) = (read(labels), read(values));
    if points.is_empty()
        && let Some(cells) = values.and_then(|values| values.all("f").first()?.text())
    {
        return format!("{name}: the cells {cells}\n");
    }
    let labelled = |(index, value): (usize, String)| match labels.get(&index) {
        Some(label) => format!("{label} = {value}"),
        None => value,
    };
    format!("{name}: {}\n", Vec::from_iter(points.into_iter().map(labelled)).join("; "))
}

/// Labels may have levels, such as quarters within years. The first is the innermost, and each
/// label of an outer one reaches up to the next.
fn points<'a>(data: Node<'a, 'a>, from_1904: bool) -> Points {
    let code = data.all("formatCode").first().and_then(Node::text);
    let level = |level: Node<'a, 'a>| -> Points {
        let format = code.or(level.attribute("formatCode")).map(|code| Format::new(code, from_1904));
        let point = |point: Node<'a, 'a>| {
            let value = point.at(&["v"]).unwrap_or(point).text()?;
            let shown = match (&format, value.parse()) {
                (Some(format), Ok(number)) => format.show(number),
                _ => value.to_owned(),
            };
            Some((point.attribute("idx")?.parse().ok()?, shown))
        };
        level.all("pt").into_iter().filter_map(point).collect()
    };
    let mut levels = data.all("lvl").into_iter().map(level);
    let mut points = levels.next().unwrap_or_else(|| level(data));
    for outer in levels {
        for (index, label) in &mut points {
            if let Some((_, group)) = outer.range(..=index).next_back() {
                *label = format!("{group} {label}");
            }
        }
    }
    points
}
