//! A picture in the format that its file's name promises.

use std::io::{Cursor, Write};
use std::path::Path;

use documents::isolation::Parser;
use image::DynamicImage;

use crate::Error;

pub(crate) const PARSER: Parser = Parser { name: "convert", parse: convert };

/// The file formats in which generated pictures are saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    /// `.png`
    Png,
    /// `.jpg` or `.jpeg`
    Jpeg,
    /// `.webp`
    Webp,
}

impl ImageFormat {
    const ALL: [Self; 3] = [Self::Png, Self::Jpeg, Self::Webp];

    /// The format that a file's name promises.
    pub fn of_name(path: &Path) -> Option<Self> {
        let named = image::ImageFormat::from_path(path).ok()?;
        Self::ALL.into_iter().find(|format| format.codec() == named)
    }

    /// The picture in this format. One that is in it already keeps its bytes. This blocks.
    pub fn convert(self, picture: &[u8]) -> Result<Vec<u8>, Error> {
        PARSER.run(&[&[self as u8], picture].concat()).map_err(|why| Error::Unusable(why.to_string()))
    }

    /// Its name in OpenAI's API.
    pub(crate) fn name(self) -> &'static str {
        self.codec().to_mime_type().trim_start_matches("image/")
    }

    fn codec(self) -> image::ImageFormat {
        match self {
            Self::Png => image::ImageFormat::Png,
            Self::Jpeg => image::ImageFormat::Jpeg,
            Self::Webp => image::ImageFormat::WebP,
        }
    }
}

/// The input is the format's position in [`ImageFormat::ALL`], and then the picture.
fn convert(input: &[u8], out: &mut dyn Write) -> Result<(), documents::Error> {
    let (position, bytes) = input.split_first().ok_or(documents::Error::Damaged)?;
    let format = *ImageFormat::ALL.get(usize::from(*position)).ok_or(documents::Error::Damaged)?;
    let picture = image::load_from_memory(bytes)?;
    if image::guess_format(bytes)? == format.codec() {
        return Ok(out.write_all(bytes)?);
    }
    let picture = if format == ImageFormat::Jpeg { DynamicImage::from(picture.into_rgb8()) } else { picture };
    let mut converted = Cursor::new(Vec::new());
    picture.write_to(&mut converted, format.codec())?;
    Ok(out.write_all(converted.get_ref())?)
}
