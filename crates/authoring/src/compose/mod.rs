//! New documents from Markdown.

pub(crate) mod docx;
pub(crate) mod markdown;
mod pictures;
mod pptx;
pub(crate) mod slides;

use ooxml::Package;
pub(crate) use pictures::Pictures;
use serde::{Deserialize, Serialize};

use crate::{Error, Made, refuse};

/// The regions that use US Letter. All others use A4.
const LETTER_REGIONS: &str = "US CA MX PH CL CO VE CR GT PA DO SV NI PR BZ";

/// The kinds of file that are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Docx,
    Pptx,
    Pdf,
}

impl Format {
    /// The format that a file's extension stands for.
    pub fn of(extension: &str) -> Option<Self> {
        let known = [("docx", Self::Docx), ("pptx", Self::Pptx), ("pdf", Self::Pdf)];
        known.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(extension)).map(|(_, format)| format)
    }
}

/// The user's language and paper, which a document without a template takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Region {
    language: String,
    uses_letter: bool,
}

impl Region {
    /// As this computer is set up.
    pub fn of_user() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        let paper = std::env::var("LC_PAPER").ok().filter(|name| !name.is_empty());
        Self { uses_letter: Self::of(paper.as_deref().unwrap_or(&locale)).uses_letter, ..Self::of(&locale) }
    }

    /// From a name such as `de-AT` or `en_US.UTF-8`.
    pub fn of(locale: &str) -> Self {
        let tag = locale.split(['.', '@']).next().unwrap_or_default().replace('_', "-");
        let uses_letter =
            tag.split('-').skip(1).any(|part| LETTER_REGIONS.split(' ').any(|region| region == part));
        let is_language = tag.split('-').next().is_some_and(|first| (2..=3).contains(&first.len()));
        Self { language: if is_language { tag } else { "en".into() }, uses_letter }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub format: Format,
    pub markdown: String,
    pub region: Region,
    pub pictures: Vec<String>,
}

/// The DOCX or PPTX file; for a PDF, the one to typeset.
pub(crate) fn compose(request: &Request, template: Option<&[u8]>, pictures: &[&[u8]]) -> Result<Made, Error> {
    let content = markdown::parse(&request.markdown);
    let mut pictures =
        Pictures::new(request.pictures.iter().cloned().zip(pictures.iter().copied()).collect());
    let is_deck = request.format == Format::Pptx;
    let mut package = match template {
        Some(template) => {
            Package::open(template).map_err(|why| Error(format!("as to the template, {why}")))?
        }
        None if is_deck => pptx::blank(&request.region.language)?,
        None => docx::blank(&request.region)?,
    };
    let main = package.main_part()?;
    let kind = package.content_type(&main)?.unwrap_or_default();
    let is_deck = is_deck || request.format == Format::Pdf && kind.contains("presentationml");
    let (family, wanted) =
        if is_deck { ("presentationml", pptx::MAIN_TYPE) } else { ("wordprocessingml", docx::MAIN_TYPE) };
    if !kind.contains(family) {
        return refuse(format!(
            "the template must be a {} file",
            if is_deck { "PPTX or POTX" } else { "DOCX or DOTX" }
        ));
    }
    if package.is_signed() && request.format != Format::Pdf {
        return refuse("the template is signed, and its signature would be invalid in the new file");
    }
    if crate::is_strict(&package)? && !content.blocks.is_empty() {
        return refuse(
            "the template is in the format Strict Open XML; the user has to save it in the usual one",
        );
    }
    package.set_content_type(&main, wanted)?;
    // Without content, the template is only converted.
    let notes = if content.blocks.is_empty() {
        Vec::new()
    } else if is_deck {
        pptx::fill(&mut package, &main, &content, &mut pictures)?
    } else {
        docx::fill(&mut package, &main, &content, &mut pictures)?
    };
    Ok(Made { bytes: package.save()?, notes })
}
