//! PDF files, page by page, with columns kept apart and the values of filled-in forms.

mod prepare;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pdf_extract::{Dictionary, Document, MediaBox, Object, ObjectId, OutputDev, OutputError, Transform};
use unicode_normalization::UnicodeNormalization;

use crate::Error;

pub(crate) fn write(bytes: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let locked =
        || if crate::format::contains(bytes, b"/Encrypt") { Error::Encrypted } else { Error::Damaged };
    // The parser looks for the end only in the last bytes, and some programs pad a file.
    let bytes = &bytes[..memchr::memmem::rfind(bytes, b"%%EOF").map_or(bytes.len(), |end| end + 5)];
    // Loading tries the empty password, which opens files that only restrict printing or copying.
    let mut document = Document::load_mem(bytes).map_err(|_| locked())?;
    if document.is_encrypted() {
        return Err(Error::Encrypted);
    }
    prepare::document(&mut document);
    let pages = document.get_pages();
    if pages.is_empty() {
        return Err(Error::Damaged);
    }
    // Pages without text are held back until one has some: if none does, that is the answer.
    let (mut held, mut any_text, mut any_damage) = (String::new(), false, false);
    for (&number, &page) in &pages {
        let text = catch_unwind(AssertUnwindSafe(|| page_text(&mut document, number, page))).ok().flatten();
        any_damage |= text.is_none();
        any_text |= text.as_ref().is_some_and(|text| !text.is_empty());
        let text = match text.as_deref() {
            None => "[This page is damaged, or uses a kind of font that is not supported.]",
            Some("") => "[This page has no text. It is blank or scanned.]",
            Some(text) => text,
        };
        held += &format!("## Page {number} of {}\n{text}\n\n", pages.len());
        if any_text {
            out.write_all(std::mem::take(&mut held).as_bytes())?;
        }
    }
    match (any_text, any_damage) {
        (true, _) => Ok(()),
        (false, true) => Err(Error::Unreadable),
        (false, false) => Err(Error::Scanned),
    }
}

fn page_text(document: &mut Document, number: u32, page: ObjectId) -> Option<String> {
    prepare::page(document, page)?;
    let mut lines = Lines::default();
    pdf_extract::output_doc_page(document, &mut lines, number).ok()?;
    for annotation in document.get_page_annotations(page).unwrap_or_default() {
        lines.text.extend(form_field(document, annotation).or_else(|| comment(document, annotation)));
    }
    Some(lines.text.trim().to_owned())
}

fn form_field(document: &Document, widget: &Dictionary) -> Option<String> {
    let field =
        if widget.has(b"T") { widget } else { widget.get_deref(b"Parent", document).ok()?.as_dict().ok()? };
    Some(format!("\n[Field] {}: {}", text_at(document, field, b"T")?, text_at(document, field, b"V")?))
}

fn comment(document: &Document, annotation: &Dictionary) -> Option<String> {
    let is_comment =
        !matches!(text_at(document, annotation, b"Subtype")?.as_str(), "Link" | "Widget" | "Popup");
    Some(format!("\n[Comment] {}", text_at(document, annotation, b"Contents").filter(|_| is_comment)?))
}

fn text_at(document: &Document, holder: &Dictionary, key: &[u8]) -> Option<String> {
    let text = |object: &Object| match object {
        Object::Name(name) => Some(String::from_utf8_lossy(name).into_owned()),
        other => pdf_extract::decode_text_string(other).ok(),
    };
    let text = match holder.get_deref(key, document).ok()? {
        Object::Array(chosen) => Vec::from_iter(chosen.iter().filter_map(text)).join(", "),
        one => text(one)?,
    };
    Some(text).filter(|text| !text.is_empty())
}

/// Turns placed characters into lines. A gap as wide as between a table's cells becomes a tab.
#[derive(Default)]
struct Lines {
    text: String,
    /// Where the last character ended.
    pen: Option<(f64, f64)>,
}

impl OutputDev for Lines {
    fn output_character(
        &mut self,
        at: &Transform,
        width: f64,
        spacing: f64,
        size: f64,
        text: &str,
    ) -> Result<(), OutputError> {
        let scale = at.m11.hypot(at.m12);
        if let Some((x, y)) = self.pen {
            // Measured along and across the direction of writing, in widths of an "m".
            let (dx, dy, em) = (at.m31 - x, at.m32 - y, scale * scale * size.abs());
            let (along, across) =
                ((dx * at.m11 + dy * at.m12) / em, ((dy * at.m11 - dx * at.m12) / em).abs());
            let gap = match (along, across) {
                (_, 2.0..) => "\n\n",
                (_, 0.7..) => "\n",
                (0.9.. | ..-2.0, _) => "\t",
                (0.15.., _) => " ",
                _ => "",
            };
            if !gap.is_empty() {
                self.text.truncate(self.text.trim_end_matches(' ').len());
                self.text.push_str(gap);
            }
        }
        for character in text.chars() {
            match character {
                // Ligatures, which no search for the word would find.
                '\u{fb00}'..='\u{fb06}' => self.text.extend(character.nfkc()),
                '\0' => {}
                _ => self.text.push(character),
            }
        }
        let advance = width * size + spacing.min(0.3 * size.abs());
        self.pen = Some((at.m31 + advance * at.m11, at.m32 + advance * at.m12));
        Ok(())
    }

    fn begin_page(
        &mut self,
        _: u32,
        _: &MediaBox,
        _: Option<(f64, f64, f64, f64)>,
    ) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_page(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn begin_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}
