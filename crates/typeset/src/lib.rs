//! Lays a Word document out on pages, and writes them as PDF, with no other program installed.
//!
//! It takes three steps, because a document is only ever parsed in a helper process, which cannot open
//! a font: [`font_needs`] in a helper, [`choose_fonts`] outside it, and [`to_pdf`] in a helper again.
//! Whatever the layout cannot show as Word does is named in the result.

mod fonts;
mod layout;
mod model;
mod pdf;
mod word;

pub use fonts::{FontChoice, FontNeeds, choose_fonts};

/// Why a document cannot be typeset. Its text is for the model.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Package(#[from] ooxml::Error),
    #[error("{0}")]
    Refused(String),
}

/// A document as PDF.
pub struct Typeset {
    pub pdf: Vec<u8>,
    pub pages: usize,
    /// What is left out, or looks different in Word.
    pub differences: Vec<String>,
}

/// The fonts and characters that the Word file in `docx` uses.
pub fn font_needs(docx: &[u8]) -> Result<FontNeeds, Error> {
    Ok(word::read(docx)?.needs)
}

/// The Word file in `docx` as PDF, in the fonts and font `files` that [`choose_fonts`] gave.
pub fn to_pdf(docx: &[u8], choice: &FontChoice, files: &[&[u8]]) -> Result<Typeset, Error> {
    let word::Reading { document, needs, differences } = word::read(docx)?;
    let mut fonts = fonts::Fonts::new(&needs, choice, files)
        .ok_or_else(|| Error::Refused("a font of this computer is damaged".into()))?;
    let pages = layout::paginate(&document, &mut fonts);

    let mut differences: Vec<String> = differences.into_iter().map(String::from).collect();
    let missing: String = fonts.missing.iter().take(20).collect();
    if fonts.missing.iter().any(|character| character.is_alphanumeric()) {
        return Err(Error::Refused(format!(
            "no font on this computer has these characters: {missing}. The user has to install one, or take a DOCX file"
        )));
    }
    if !missing.is_empty() {
        differences.push(format!("no font has {missing}, so boxes stand in their place"));
    }
    if fonts.relies_on_reader() {
        differences.push("no font for Chinese, Japanese or Korean is installed, so that text shows only where the reader has one".into());
    }
    if !choice.replaced.is_empty() {
        let families = Vec::from_iter(choice.replaced.iter().map(String::as_str)).join(", ");
        differences.push(format!("similar fonts stand in for {families}"));
    }
    let pdf = pdf::write(&pages, &fonts, &document.pictures).map_err(Error::Refused)?;
    Ok(Typeset { pdf, pages: pages.len(), differences })
}
