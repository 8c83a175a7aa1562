//! Cell styles. A cell that gets a format or turns bold gets a copy of its style, so no other cell changes.

use std::collections::HashMap;

use ooxml::{Element, Node, Package, Splices, escape, parse};

use crate::book::Book;
use crate::new_parts::add_styles;
use crate::{DAMAGED, Error, Result};

/// The format that shows a date as the reader's region does.
pub const DATE: &str = "mm-dd-yy";
pub const DATE_AND_TIME: &str = "m/d/yy h:mm";
pub const TIME: &str = "h:mm";

/// Formats that have a number in every workbook.
const BUILT_IN: [(u32, &str); 18] = [
    (0, "General"),
    (1, "0"),
    (2, "0.00"),
    (3, "#,##0"),
    (4, "#,##0.00"),
    (9, "0%"),
    (10, "0.00%"),
    (14, DATE),
    (15, "d-mmm-yy"),
    (16, "d-mmm"),
    (17, "mmm-yy"),
    (18, "h:mm AM/PM"),
    (19, "h:mm:ss AM/PM"),
    (20, TIME),
    (21, "h:mm:ss"),
    (22, DATE_AND_TIME),
    (44, "#,##0.00 $"),
    (49, "@"),
];
const FIRST_CUSTOM_FORMAT: u32 = 164;

#[derive(Default)]
pub struct Styles {
    list: Vec<Style>,
    derived: HashMap<(u32, Option<String>, Option<bool>), u32>,
}

#[derive(Clone, Default)]
pub struct Style {
    /// The code of its number format, or nothing for the general one.
    pub format: String,
    pub is_bold: bool,
    /// Whether its cells may be filled in although their sheet is protected.
    pub is_unlocked: bool,
}

impl Style {
    pub fn shows_date(&self) -> bool {
        let (mut closer, mut letters) = (None, self.format.chars());
        while let Some(letter) = letters.next() {
            match (closer, letter.to_ascii_lowercase()) {
                (Some(end), _) if end == letter => closer = None,
                (None, '"') => closer = Some('"'),
                (None, '[') => closer = Some(']'),
                (None, '\\' | '_' | '*') => _ = letters.next(),
                (None, 'y' | 'd' | 'h' | 'm') => return !self.format.contains("[h"),
                _ => {}
            }
        }
        false
    }
}

fn items<'a>(root: Node<'a, 'a>, list: &str, item: &str) -> Vec<Node<'a, 'a>> {
    root.at(&[list]).map(|list| list.all(item)).unwrap_or_default()
}

fn number(node: Node, attribute: &str) -> u32 {
    node.attribute(attribute).and_then(|text| text.parse().ok()).unwrap_or(0)
}

fn is_bold(font: Node) -> bool {
    font.children()
        .any(|child| child.has_tag_name("b") && !matches!(child.attribute("val"), Some("0" | "false")))
}

impl Styles {
    pub fn read(package: &Package, main: &str) -> Result<Self> {
        let Some(part) = package.related(main, "styles")? else { return Ok(Self::default()) };
        let xml = package.read(&part)?;
        let document = parse(&xml)?;
        let root = document.root_element();
        let mut formats: HashMap<u32, &str> = BUILT_IN[1..].iter().copied().collect();
        for format in items(root, "numFmts", "numFmt") {
            formats.insert(number(format, "numFmtId"), format.attribute("formatCode").unwrap_or_default());
        }
        formats.retain(|_, code| !code.eq_ignore_ascii_case("General"));
        let fonts = items(root, "fonts", "font");
        let style = |style: Node| Style {
            format: formats.get(&number(style, "numFmtId")).copied().unwrap_or_default().into(),
            is_bold: fonts.get(number(style, "fontId") as usize).is_some_and(|font| is_bold(*font)),
            is_unlocked: style
                .children()
                .any(|child| matches!(child.attribute("locked"), Some("0" | "false"))),
        };
        Ok(Self {
            list: items(root, "cellXfs", "xf").into_iter().map(style).collect(),
            derived: HashMap::new(),
        })
    }

    pub fn get(&self, style: u32) -> Style {
        self.list.get(style as usize).cloned().unwrap_or_default()
    }
}

impl Book<'_> {
    /// The style that is like `base` but for these changes.
    pub fn derive_style(&mut self, base: u32, format: Option<&str>, bold: Option<bool>) -> Result<u32> {
        let old = self.styles.get(base);
        let key = (
            base,
            format.filter(|code| *code != old.format).map(str::to_owned),
            bold.filter(|bold| *bold != old.is_bold),
        );
        if key.1.is_none() && key.2.is_none() {
            return Ok(base);
        }
        if let Some(style) = self.styles.derived.get(&key) {
            return Ok(*style);
        }
        key.1.as_deref().map_or(Ok(()), check_format)?;
        let part = match self.package.related(&self.main, "styles")? {
            Some(part) => part,
            None => add_styles(&mut self.package, &self.main)?,
        };
        let style =
            self.package.edit(&part, |root, splices| derive(root, splices, base, key.1.as_deref(), key.2))?;
        let style = style.ok_or(DAMAGED)?;
        self.styles.list = Styles::read(&self.package, &self.main)?.list;
        self.styles.derived.insert(key, style);
        Ok(style)
    }
}

/// Excel repairs a file with a format that it cannot parse.
fn check_format(code: &str) -> Result<()> {
    let bare: String = code.split('"').step_by(2).collect();
    let outside_brackets: String = bare.split(['[', ']']).step_by(2).collect::<String>().to_lowercase();
    let letters =
        outside_brackets.replace("general", "").replace("am/pm", "").replace("e+", "").replace("e-", "");
    let has_stray_letter = letters.char_indices().any(|(place, letter)| {
        letter.is_ascii_alphabetic()
            && !"ymdhs".contains(letter)
            && !letters[..place].ends_with(['\\', '_', '*'])
    });
    if !(1..=255).contains(&code.chars().count())
        || code.matches('"').count() % 2 == 1
        || bare.matches('[').count() != bare.matches(']').count()
        || bare.matches(';').count() > 3
        || has_stray_letter
    {
        return Err(Error::new(format!(
            "{code:?} is no number format. Use Excel's English codes, with words in quotes: #,##0.00 \"EUR\", 0%, dd.mm.yyyy"
        )));
    }
    Ok(())
}

fn derive<'a>(
    root: Node<'a, 'a>,
    splices: &mut Splices,
    base: u32,
    format: Option<&str>,
    bold: Option<bool>,
) -> Option<u32> {
    let styles = items(root, "cellXfs", "xf");
    let style = *styles.get(base as usize).or(styles.first())?;
    let mut attributes = Vec::new();
    if let Some(code) = format {
        attributes.extend([("numFmtId", format_number(root, splices, code)), ("applyNumberFormat", 1)]);
    }
    if let Some(bold) = bold {
        let font = *items(root, "fonts", "font").get(number(style, "fontId") as usize)?;
        let others: String =
            font.children().filter(|child| child.name() != "b").map(|child| child.source()).collect();
        let x = font.prefix();
        let mark = if bold { format!("<{x}b/>") } else { String::new() };
        let font =
            find_or_add(root.at(&["fonts"])?, "font", format!("<{x}font>{mark}{others}</{x}font>"), splices);
        attributes.extend([("fontId", font), ("applyFont", 1)]);
    }
    let mut copy = Splices::new(root.document().input_text());
    copy.replace(0..style.range().start, "");
    copy.replace(style.range().end..root.document().input_text().len(), "");
    for (name, value) in attributes {
        copy.set_attribute(style, name, &value.to_string());
    }
    Some(find_or_add(root.at(&["cellXfs"])?, "xf", copy.apply().ok()?, splices))
}

fn format_number<'a>(root: Node<'a, 'a>, splices: &mut Splices, code: &str) -> u32 {
    let formats = items(root, "numFmts", "numFmt");
    if let Some(format) = formats.iter().find(|format| format.attribute("formatCode") == Some(code)) {
        return number(*format, "numFmtId");
    }
    // The currency format follows the region, so its code here only tells how wide it is.
    let is_redefined = |id: u32| formats.iter().any(|format| number(*format, "numFmtId") == id);
    if let Some((id, _)) = BUILT_IN
        .iter()
        .find(|(id, known)| known.eq_ignore_ascii_case(code) && *id != 44 && !is_redefined(*id))
    {
        return *id;
    }
    let ids = root.all("numFmt").into_iter().map(|format| number(format, "numFmtId").saturating_add(1));
    let (x, id) = (root.prefix(), ids.fold(FIRST_CUSTOM_FORMAT, u32::max));
    let format = format!("<{x}numFmt numFmtId=\"{id}\" formatCode=\"{}\"/>", escape(code));
    match root.at(&["numFmts"]) {
        Some(list) => _ = find_or_add(list, "numFmt", format, splices),
        None => splices.prepend(root, format!("<{x}numFmts count=\"1\">{format}</{x}numFmts>")),
    }
    id
}

/// The place in `list` of the item that is written as `xml`.
fn find_or_add<'a>(list: Node<'a, 'a>, item: &str, xml: String, splices: &mut Splices) -> u32 {
    let items = list.all(item);
    items.iter().position(|item| item.source() == xml).unwrap_or_else(|| {
        splices.set_attribute(list, "count", &(items.len() + 1).to_string());
        splices.append(list, xml);
        items.len()
    }) as u32
}
