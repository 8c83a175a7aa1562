//! Makes PDF files for tests and benchmarks, with text exactly where they put it.
#![allow(dead_code)]

/// Text is set in Courier at this size, so that each character is [`CHARACTER`] points wide.
pub const SIZE: f64 = 10.0;
pub const CHARACTER: f64 = 6.0;
const HEIGHT: f64 = 842.0;

/// An A4 page. Positions are in points from its top left corner.
#[derive(Clone, Default)]
pub struct Page {
    content: String,
    entries: String,
}

impl Page {
    /// Draws Latin-1 `text`, which starts at `x` on the baseline `y`.
    pub fn text(self, x: f64, y: f64, text: &str) -> Self {
        self.sized(x, y, SIZE, text)
    }

    /// Draws text that ends at `x`.
    pub fn text_to(self, x: f64, y: f64, text: &str) -> Self {
        self.text(x - CHARACTER * text.chars().count() as f64, y, text)
    }

    pub fn sized(self, x: f64, y: f64, size: f64, text: &str) -> Self {
        let codes: String = text.chars().map(|letter| format!("{:02x}", u32::from(letter))).collect();
        self.raw(&format!("BT /F1 {size} Tf {x} {} Td <{codes}> Tj ET", HEIGHT - y))
    }

    /// Adds operators as they are. The font `F2` has glyphs without a meaning, and `F3` Hebrew for `abc`.
    pub fn raw(mut self, operators: &str) -> Self {
        self.content += operators;
        self.content.push('\n');
        self
    }

    /// Adds entries to the page's dictionary.
    pub fn with(mut self, entries: &str) -> Self {
        self.entries += entries;
        self
    }

    /// Covers the page with a grey picture.
    pub fn picture(self) -> Self {
        self.raw("q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID ee> EI Q")
    }
}

pub fn document(pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    document_with(pages, &[])
}

/// A document with these attachments, each a name and a text.
pub fn document_with(pages: impl IntoIterator<Item = Page>, attachments: &[(&str, &str)]) -> Vec<u8> {
    let stream = |text: &str| format!("<< /Length {} >>\nstream\n{text}\nendstream", text.len());
    let font =
        |encoding: &str| format!("<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding {encoding} >>");
    let resources = format!(
        "<< /Font << /F1 {} /F2 {} /F3 {} >> >>",
        font("/WinAnsiEncoding"),
        font("<< /Differences [97 /g1 /g2 /g3] >>"),
        font(
            "<< /Differences [97 /uni05D0 /uni05D1 /uni05D2] >> /FirstChar 97 /LastChar 99 /Widths [600 600 600]"
        ),
    );
    // The catalogue and the tree of pages come first, and are written last.
    let mut objects = vec![String::new(), String::new()];
    let (mut kids, mut names) = (Vec::new(), String::new());
    for Page { content, entries } in pages {
        objects.push(stream(&content));
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R {entries} >>", objects.len()));
        kids.push(format!("{} 0 R", objects.len()));
    }
    for (name, text) in attachments {
        objects.push(stream(text));
        names += &format!("({name}) << /F ({name}) /EF << /F {} 0 R >> >> ", objects.len());
    }
    objects[0] =
        format!("<< /Type /Catalog /Pages 2 0 R /Names << /EmbeddedFiles << /Names [{names}] >> >> >>");
    objects[1] = format!(
        "<< /Type /Pages /Count {} /Kids [{}] /MediaBox [0 0 595 {HEIGHT}] /Resources {resources} >>",
        kids.len(),
        kids.join(" ")
    );
    let (mut file, mut table) = (String::from("%PDF-1.7\n"), String::from("0000000000 65535 f \n"));
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {size}\n{table}trailer << /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
    .into()
}
