//! Lays a Word document, a presentation or a workbook out on pages, and writes them as PDF, with no other
//! program installed.
//!
//! It takes three steps, because a document is only ever parsed in a helper process, which cannot open
//! a font: [`font_needs`] in a helper, [`choose_fonts`] outside it, and [`to_pdf`] in a helper again.
//! Whatever the layout cannot show as Office does is named in the result.

mod assets;
mod chart;
mod fonts;
mod layout;
mod model;
mod pdf;
mod shapes;
mod sheets;
mod slides;
mod values;
mod word;

use assets::Assets;
pub use fonts::{FontChoice, FontNeeds, choose_fonts};
use model::Document;
use ooxml::Package;

type Node<'a> = ooxml::Node<'a, 'a>;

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
    /// What is left out, or looks different in Office.
    pub differences: Vec<String>,
}

/// A Word file, a presentation or a workbook.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: &'a [u8],
    pub extent: &'a Extent,
}

/// What is shown of a file.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Extent {
    pub with_hidden_slides: bool,
    /// Of a workbook: a sheet, the cells to start with, or both.
    pub range: Option<String>,
}

struct Reading {
    document: Document,
    needs: FontNeeds,
    pictures: Vec<Vec<u8>>,
    differences: Vec<String>,
}

fn read(source: Source) -> Result<Reading, Error> {
    let unsupported = |_| Error::Refused("only DOCX, PPTX and XLSX files can be laid out as pages".into());
    let package = &Package::open(source.file).map_err(unsupported)?;
    let (main, mut assets) = (package.main_part().map_err(unsupported)?, Assets::new(package));
    let document = if package.related(&main, "slideMaster")?.is_some() {
        slides::read(&main, source.extent.with_hidden_slides, &mut assets)?
    } else if package.related(&main, "worksheet")?.is_some() {
        sheets::read(source.file, &main, source.extent.range.as_deref(), &mut assets)?
    } else {
        word::read(&main, &mut assets)?
    };
    let differences = assets.differences.into_iter().map(String::from).collect();
    Ok(Reading { document, needs: FontNeeds::new(assets.characters), pictures: assets.pictures, differences })
}

/// The fonts and characters that `source` uses.
pub fn font_needs(source: Source) -> Result<FontNeeds, Error> {
    Ok(read(source)?.needs)
}

/// `source` as PDF, in the fonts and font `files` that [`choose_fonts`] gave.
pub fn to_pdf(source: Source, choice: &FontChoice, files: &[&[u8]]) -> Result<Typeset, Error> {
    let Reading { document, needs, pictures, mut differences } = read(source)?;
    let mut fonts = fonts::Fonts::new(&needs, choice, files)
        .ok_or_else(|| Error::Refused("a font of this computer is damaged".into()))?;
    let pages = layout::paginate(&document, &mut fonts);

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
    let pdf = pdf::write(&pages, &fonts, &pictures).map_err(Error::Refused)?;
    Ok(Typeset { pdf, pages: pages.len(), differences })
}
