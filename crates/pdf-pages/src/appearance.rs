//! Drawing a field's text, since many viewers and printers show only what the file has drawn.

use lopdf::{Object, ObjectId, Stream, dictionary};

use crate::fields::{COMB, Field, MULTILINE, PASSWORD};
use crate::letters::{Letters, font, width};
use crate::objects::{get, inherited_value, items, text};

const MARGIN: f32 = 2.0;
const LINE_HEIGHT: f32 = 1.15;
const AUTOMATIC_SIZE: f32 = 11.0;
const SMALLEST_SIZE: f32 = 5.0;

fn wrap(text: &[u8], room: f32) -> Vec<Vec<u8>> {
    let mut lines: Vec<Vec<u8>> = Vec::new();
    for paragraph in text.split(|byte| matches!(byte, b'\n' | b'\r')) {
        let mut line = Vec::new();
        for word in paragraph.split_inclusive(|byte| *byte == b' ') {
            if !line.is_empty() && width(&line) + width(word.trim_ascii_end()) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.extend(word);
        }
        lines.push(line);
    }
    lines.into_iter().map(|line| line.trim_ascii_end().to_vec()).collect()
}

fn numbers(items: &[Object]) -> Vec<f32> {
    items.iter().filter_map(|item| item.as_float().ok()).collect()
}

/// The operator that fills with a grey, an RGB or a CMYK colour.
fn colour(parts: &[f32]) -> Option<String> {
    let operator = [(1, "g"), (3, "rg"), (4, "k")].into_iter().find(|(count, _)| *count == parts.len())?.1;
    Some(parts.iter().map(|part| format!("{part} ")).collect::<String>() + operator)
}

/// The size and the colour in a style such as `/Helv 10 Tf 0 0 1 rg`.
fn size_and_colour(style: &str) -> (Option<f32>, Option<String>) {
    let (mut operands, mut size, mut ink) = (Vec::<f32>::new(), None, None);
    for word in style.split_whitespace() {
        match (word.parse::<f32>(), word) {
            (Ok(number), _) if number.is_finite() => operands.push(number),
            (_, "Tf") => size = std::mem::take(&mut operands).pop().filter(|size| *size > 0.0),
            (_, "g" | "rg" | "k") => ink = colour(&std::mem::take(&mut operands)),
            _ => operands.clear(),
        }
    }
    (size, ink)
}

/// The look of a field's box with `value` in it, and whether all of that fits. `None` if the font lacks a letter.
pub fn draw(field: &Field, widget: ObjectId, value: &str) -> Option<(Stream, bool)> {
    let document = field.document;
    let dictionary = document.get_dictionary(widget).ok()?;
    let setting = |key: &str| {
        inherited_value(document, widget, key)
            .or_else(|| get(document, document.catalog().ok()?, &["AcroForm", key]))
    };
    let value =
        if field.has_flag(PASSWORD) { "*".repeat(value.chars().count()) } else { value.replace('\t', " ") };
    let letters = Letters::new(&value)?;
    let value = &letters.codes;
    let [left, bottom, right, top] =
        numbers(items(document, dictionary, &["Rect"])).try_into().unwrap_or([0.0; 4]);
    let turns = get(document, dictionary, &["MK", "R"])
        .and_then(|degrees| degrees.as_i64().ok())
        .unwrap_or(0)
        .rem_euclid(360)
        / 90;
    let (across, up) = ((right - left).abs(), (top - bottom).abs());
    let (across, up) = if turns % 2 == 1 { (up, across) } else { (across, up) };

    // The text shrinks until it fits, as a person writes smaller.
    let (size, ink) = size_and_colour(&setting("DA").and_then(text).unwrap_or_default());
    let (is_multiline, room) = (field.has_flag(MULTILINE), across - 2.0 * MARGIN);
    let one_line: Vec<u8> = value.iter().map(|byte| if *byte < b' ' { b' ' } else { *byte }).collect();
    let lines = |size: f32| if is_multiline { wrap(value, room / size) } else { vec![one_line.clone()] };
    let fits = |size: f32| {
        let lines = lines(size);
        lines.len() as f32 * size * LINE_HEIGHT <= up + MARGIN
            && lines.iter().all(|line| width(line) * size <= room)
    };
    let mut size = size.unwrap_or(AUTOMATIC_SIZE).min(200.0);
    while size > SMALLEST_SIZE && !fits(size) {
        size -= 0.5;
    }

    let mut content = String::new();
    if let Some(paper) = colour(&numbers(items(document, dictionary, &["MK", "BG"]))) {
        content += &format!("{paper} 0 0 {across} {up} re f\n");
    }
    let thickness = get(document, dictionary, &["BS", "W"])
        .and_then(|thickness| thickness.as_float().ok())
        .unwrap_or(1.0);
    if let Some(border) =
        colour(&numbers(items(document, dictionary, &["MK", "BC"]))).filter(|_| thickness > 0.0)
    {
        content += &format!("{} {} w 0 0 {across} {up} re S\n", border.to_uppercase(), 2.0 * thickness);
    }
    content += &format!("/Tx BMC q BT /Helv {size} Tf {}\n", ink.as_deref().unwrap_or("0 g"));
    let mut put = |x: f32, y: f32, text: &[u8]| {
        content += &format!("1 0 0 1 {x:.2} {y:.2} Tm {}\n", letters.show(text, size));
    };
    let first_line = if is_multiline { up - size } else { (up - 0.7 * size) / 2.0 };
    if let Some(cells) = field.most_characters().filter(|_| field.has_flag(COMB)) {
        for (place, letter) in one_line.chunks(1).enumerate() {
            put(
                across / cells as f32 * (place as f32 + 0.5) - width(letter) * size / 2.0,
                first_line,
                letter,
            );
        }
    } else {
        // 0 is left, 1 the middle and 2 right.
        let alignment = setting("Q").and_then(|side| side.as_float().ok()).unwrap_or(0.0).clamp(0.0, 2.0);
        for (number, line) in lines(size).iter().enumerate() {
            put(
                MARGIN + (room - width(line) * size).max(0.0) * alignment / 2.0,
                first_line - number as f32 * size * LINE_HEIGHT,
                line,
            );
        }
    }
    content += "ET Q EMC";

    let (cosine, sine) = [(1, 0), (0, 1), (-1, 0), (0, -1)][turns as usize];
    let look = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "BBox" => [0.0, 0.0, across, up].map(Object::from).to_vec(),
        "Matrix" => [cosine, sine, -sine, cosine, 0, 0].map(Object::Integer).to_vec(),
        "Resources" => dictionary! { "Font" => dictionary! { "Helv" => font() } },
    };
    Some((Stream::new(look, content.into_bytes()), fits(size)))
}
