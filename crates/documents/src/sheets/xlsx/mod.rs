//! Excel workbooks since 2007.

mod cells;
mod extras;
mod strings;

use std::collections::HashMap;
use std::io::BufReader;
use std::panic::catch_unwind;
use std::rc::Rc;

use ooxml::{Element, Node};

use super::text::{Font, StoredText};
use super::{Sheet, StaleCells, Style, Take, Workbook};
use crate::Error;
use crate::docx::flag;
use crate::drawing::{Part, is_set};
use crate::markup::{Marks, Position};
use crate::numbers::Format;
pub(super) use extras::drawings;

/// The formula engine needs the whole workbook before the first row can be shown. These are some 20,000 rows.
const LARGEST_RECALCULATED: u64 = 8 << 20;

pub(crate) struct Xlsx<'p> {
    file: &'p [u8],
    /// By the part of their sheet, once they have been looked for.
    stale: Option<HashMap<String, StaleCells>>,
    main: &'p Part<'p>,
    /// Each with the name of its part.
    sheets: Vec<(Sheet, String)>,
    strings: Vec<StoredText>,
    styles: Vec<Rc<Style>>,
    settings: Settings,
    /// Defined names, each as `name = cells`.
    names: Vec<String>,
}

#[derive(Default)]
struct Settings {
    from_1904: bool,
    /// Libraries that write formulas cannot work them out. They store 0 or nothing, and ask for this.
    calculates_on_load: bool,
    is_manual: bool,
    /// It was saved with a calculation still to do.
    is_unfinished: bool,
    /// Values are rounded as they are shown, or found by iteration.
    is_approximate: bool,
}

impl<'p> Xlsx<'p> {
    pub fn open(file: &'p [u8], main: &'p Part<'p>, name: &str) -> Result<Self, Error> {
        let mut book = main.read(name, |root| Self {
            file,
            stale: None,
            main,
            sheets: root.all("sheet").into_iter().filter_map(|node| sheet(node, main)).collect(),
            strings: Vec::new(),
            styles: Vec::new(),
            settings: settings(root),
            names: root.all("definedName").into_iter().filter_map(defined_name).collect(),
        })?;
        for part in main.related("styles") {
            book.styles = main.read(part, |root| styles(root, book.settings.from_1904))?;
        }
        for part in main.related("sharedStrings") {
            book.strings = main.package.read_with(part, |xml| strings::shared(BufReader::new(xml)))??;
        }
        Ok(book)
    }
}

impl Workbook for Xlsx<'_> {
    fn sheets(&self) -> Vec<Sheet> {
        self.sheets.iter().map(|(sheet, _)| sheet.clone()).collect()
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.settings.is_manual {
            remarks.push("It calculates only on demand, so the values of formulas may be stale.".into());
        }
        if !self.names.is_empty() {
            const MOST_NAMES: usize = 50;
            let more = if self.names.len() > MOST_NAMES { "; and more" } else { "" };
            remarks
                .push(format!("Names: {}{more}", self.names[..self.names.len().min(MOST_NAMES)].join("; ")));
        }
        remarks
    }

    fn is_exact(&self) -> bool {
        !self.settings.is_approximate
    }

    fn stale_cells(&mut self, sheet: usize) -> StaleCells {
        let is_small = self.main.package.unpacked_size(|part| part.ends_with(".xml")) <= LARGEST_RECALCULATED;
        let file = self.file;
        // A workbook that the engine cannot take is still read.
        let find = || is_small.then(|| catch_unwind(|| find_stale(file)).ok()?).flatten().unwrap_or_default();
        self.stale.get_or_insert_with(find).get(&self.sheets[sheet].1).cloned().unwrap_or_default()
    }

    fn read(&mut self, sheet: usize, take: Take) -> Result<(), Error> {
        let name = &self.sheets[sheet].1;
        let rest = self
            .main
            .package
            .read_with(name, |xml| cells::read(self, BufReader::with_capacity(256 << 10, xml), take))??;
        extras::read(self.main, &self.main.open(name)?, &rest, take)
    }
}

fn find_stale(file: &[u8]) -> Option<HashMap<String, StaleCells>> {
    let mut stale: HashMap<String, StaleCells> = HashMap::new();
    for (part, area) in workbook::View::open(file).ok()?.outdated() {
        stale.entry(part.into()).or_default().insert((area.top, area.left - 1));
    }
    Some(stale)
}

fn sheet<'a>(node: Node<'a, 'a>, main: &Part) -> Option<(Sheet, String)> {
    let is_hidden = matches!(node.attribute("state"), Some("hidden" | "veryHidden"));
    Some((
        Sheet { name: strings::unescape(node.attribute("name")?), is_hidden },
        main.tied(node)?.target.clone(),
    ))
}

fn defined_name<'a>(node: Node<'a, 'a>) -> Option<String> {
    let name = node.attribute("name").filter(|name| !name.starts_with("_xl") && !is_set(node, "hidden"))?;
    Some(format!("{name} = {}", node.text()?))
}

fn settings<'a>(root: Node<'a, 'a>) -> Settings {
    let from_1904 = root.at(&["workbookPr"]).is_some_and(|node| is_set(node, "date1904"));
    let Some(node) = root.at(&["calcPr"]) else { return Settings { from_1904, ..Settings::default() } };
    let is_off = |flag: &str| matches!(node.attribute(flag), Some("0" | "false"));
    Settings {
        from_1904,
        calculates_on_load: is_set(node, "fullCalcOnLoad"),
        is_manual: node.attribute("calcMode") == Some("manual"),
        is_unfinished: is_off("calcCompleted"),
        is_approximate: is_off("fullPrecision") || is_set(node, "iterate"),
    }
}

fn font<'a>(node: Node<'a, 'a>) -> Font {
    let position = Position::named(node.value(&["vertAlign"]).unwrap_or_default());
    let marks = Marks { is_struck: flag(node, &["strike"]) == Some(true), position, ..Marks::default() };
    Font { name: node.value(&["name"]).unwrap_or_default().into(), marks }
}

fn styles<'a>(root: Node<'a, 'a>, from_1904: bool) -> Vec<Rc<Style>> {
    let list = |name: &str, item: &str| root.at(&[name]).map(|list| list.all(item)).unwrap_or_default();
    let number =
        |node: Node, name: &str| node.attribute(name).and_then(|id| id.parse::<u32>().ok()).unwrap_or(0);
    let codes: HashMap<u32, Option<&str>> = list("numFmts", "numFmt")
        .into_iter()
        .map(|node| (number(node, "numFmtId"), node.attribute("formatCode")))
        .collect();
    let fonts = list("fonts", "font");
    let style = |node: Node<'a, 'a>| {
        let (id, font) = (number(node, "numFmtId"), fonts.get(number(node, "fontId") as usize));
        Rc::new(Style {
            format: Format::numbered(id, codes.get(&id).copied().flatten(), from_1904),
            font: font.map(|font| self::font(*font)).unwrap_or_default(),
        })
    };
    list("cellXfs", "xf").into_iter().map(style).collect()
}
