//! Pictures, redrawn for a model.
//!
//! A provider that refuses a damaged or oversized picture refuses the whole chat from then on. So
//! none is passed on as it is. Redrawing also leaves out where and when a photo was taken.

use std::io::{Cursor, Write};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::Error;
use crate::isolation::Parser;

/// The longest side that is sent, in pixels.
const LONGEST_SIDE: u32 = 2000;
/// A PNG that is larger than this is a photo, and is sent as a JPEG.
const LARGEST_PNG: usize = 1 << 20;

pub(crate) const PARSER: Parser = Parser { name: "picture", parse: redraw };

/// A picture that is upright, at most 2,000 pixels a side, and known to be valid.
#[derive(Debug)]
pub struct Picture {
    /// `image/png` or `image/jpeg`.
    pub media_type: &'static str,
    /// The encoded picture.
    pub bytes: Vec<u8>,
}

/// Whether a file that starts with `head` is a PNG, JPEG, GIF or WebP picture.
pub fn is_picture(head: &[u8]) -> bool {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    // A text may well start with "GIF89a".
    matches!(image::guess_format(head), Ok(Png | Jpeg | Gif | WebP)) && head.contains(&0)
}

/// The picture in `bytes`; of an animation, its first frame.
pub fn picture(bytes: &[u8]) -> Result<Picture, Error> {
    let bytes = PARSER.run(bytes)?;
    Ok(Picture { media_type: image::guess_format(&bytes)?.to_mime_type(), bytes })
}

fn redraw(bytes: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    if u128::from(decoder.total_bytes()) > crate::LARGEST_UNPACKED {
        return Err(Error::TooLarge);
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.width().max(picture.height()) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    picture.apply_orientation(orientation);

    if image::guess_format(bytes)? != ImageFormat::Jpeg {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        if png.get_ref().len() <= LARGEST_PNG {
            return Ok(out.write_all(png.get_ref())?);
        }
    }
    Ok(JpegEncoder::new_with_quality(out, 85).encode_image(&on_white(picture))?)
}

/// JPEG has no transparency, and what lies under a transparent pixel is usually black.
fn on_white(picture: DynamicImage) -> image::RgbaImage {
    let mut paper = image::RgbaImage::from_pixel(picture.width(), picture.height(), [u8::MAX; 4].into());
    image::imageops::overlay(&mut paper, &picture.into_rgba8(), 0, 0);
    paper
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        if matches!(error, ImageError::Limits(_)) { Self::TooLarge } else { Self::Damaged }
    }
}
