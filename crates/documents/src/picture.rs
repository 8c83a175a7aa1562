//! Pictures and pages, redrawn for a model or for text recognition.
//!
//! A provider that refuses a damaged or oversized picture refuses the whole chat from then on. So
//! none is passed on as it is. Redrawing also leaves out where and when a photo was taken.

use std::borrow::Cow;
use std::io::{Cursor, Write};
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};
use serde::{Deserialize, Serialize};

use crate::isolation::Parser;
use crate::request::{split_header, with_header};
use crate::{Error, tiff};

/// The longest side that is sent, in pixels.
const LONGEST_SIDE: u16 = 2000;
/// The longest side for text recognition: about 300 dots per inch on A4.
const LONGEST_RECOGNISED_SIDE: u16 = 3500;
/// A PNG that is larger than this is a photo, and is sent as a JPEG.
const LARGEST_PNG: usize = 1 << 20;

pub(crate) const PARSER: Parser = Parser { name: "picture", parse: serve };

/// A picture that is upright, at most 2,000 pixels a side, and known to be valid.
#[derive(Debug)]
pub struct Picture {
    /// `image/png` or `image/jpeg`.
    pub media_type: &'static str,
    /// The encoded picture.
    pub bytes: Vec<u8>,
}

/// What the helper is to make of a file. Pages count from 1.
#[derive(Serialize, Deserialize)]
enum Job {
    Redraw { page: usize, password: Option<String> },
    Grey { page: usize, password: Option<String> },
    CountPages,
}

/// Whether a file that starts with `head` is a PNG, JPEG, GIF, WebP, TIFF or BMP picture.
pub fn is_picture(head: &[u8]) -> bool {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    match image::guess_format(head) {
        // A text may well start with "BMW", also in UTF-16. A bitmap states the size of its header.
        Ok(Bmp) => matches!(head.get(14..18), Some([12 | 16 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0])),
        // Or with "GIF89a".
        Ok(Png | Jpeg | Gif | WebP | Tiff) => head.contains(&0),
        _ => false,
    }
}

/// Whether the name of `path` is that of a picture which could be a scan.
pub fn has_picture_name(path: &Path) -> bool {
    const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "tif", "tiff", "bmp"];
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The picture in `bytes`; of an animation or of several pages, the first.
pub fn picture(bytes: &[u8]) -> Result<Picture, Error> {
    if is_picture(bytes) { page_picture(bytes, 1, None) } else { Err(Error::Damaged) }
}

/// The page with this number, from 1, of a PDF or a picture file.
pub fn page_picture(bytes: &[u8], page: usize, password: Option<&str>) -> Result<Picture, Error> {
    let bytes = PARSER.run(&with_header(&Job::Redraw { page, password: password.map(Into::into) }, bytes))?;
    Ok(Picture { media_type: image::guess_format(&bytes)?.to_mime_type(), bytes })
}

/// The width and the height of a page, and a byte for each pixel.
pub(crate) fn grey_page(
    bytes: &[u8],
    page: usize,
    password: Option<&str>,
) -> Result<(u32, u32, Vec<u8>), Error> {
    let output = PARSER.run(&with_header(&Job::Grey { page, password: password.map(Into::into) }, bytes))?;
    let ((width, height), pixels): ((u32, u32), _) = split_header(&output)?;
    let is_whole = u64::from(width) * u64::from(height) == pixels.len() as u64;
    if is_whole { Ok((width, height, pixels.to_vec())) } else { Err(Error::Damaged) }
}

pub(crate) fn page_count(bytes: &[u8]) -> Result<usize, Error> {
    if image::guess_format(bytes)? != ImageFormat::Tiff {
        return Ok(1);
    }
    let (count, _): (usize, _) = split_header(&PARSER.run(&with_header(&Job::CountPages, bytes))?)?;
    Ok(count.min(tiff::MOST_PAGES))
}

fn serve(input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let (job, bytes) = split_header(input)?;
    match job {
        Job::CountPages => Ok(out.write_all(&with_header(&tiff::page_count(bytes)?, &[]))?),
        Job::Grey { page, password } => {
            let picture = draw(bytes, page, password.as_deref(), LONGEST_RECOGNISED_SIDE)?;
            let grey = on_white(picture).into_luma8();
            Ok(out.write_all(&with_header(&grey.dimensions(), &grey))?)
        }
        Job::Redraw { page, password } => write_drawn(bytes, page, password.as_deref(), LONGEST_SIDE, out),
    }
}

/// Writes a page as PNG, or if it is a photo, as JPEG.
pub(crate) fn write_drawn(
    bytes: &[u8],
    page: usize,
    password: Option<&str>,
    longest_side: u16,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let picture = draw(bytes, page, password, longest_side)?;
    if !matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg)) {
        let mut png = Cursor::new(Vec::new());
        if picture.write_to(&mut png, ImageFormat::Png).is_ok() && png.get_ref().len() <= LARGEST_PNG {
            return Ok(out.write_all(png.get_ref())?);
        }
    }
    Ok(JpegEncoder::new_with_quality(out, 85).encode_image(&on_white(picture).into_rgb8())?)
}

pub(crate) fn draw(
    bytes: &[u8],
    page: usize,
    password: Option<&str>,
    longest_side: u16,
) -> Result<DynamicImage, Error> {
    if !is_picture(bytes) {
        let drawn = crate::pdf::open(bytes, password)?.render(page, longest_side).ok_or(Error::Damaged)?;
        return Ok(RgbImage::from_raw(drawn.width, drawn.height, drawn.rgb).ok_or(Error::Damaged)?.into());
    }
    let bytes = if page > 1 { Cow::Owned(tiff::starting_at(bytes, page)?) } else { bytes.into() };
    let mut decoder = ImageReader::new(Cursor::new(&*bytes)).with_guessed_format()?.into_decoder()?;
    if u128::from(decoder.total_bytes()) > crate::LARGEST_UNPACKED {
        return Err(Error::TooLarge);
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.width().max(picture.height()) > longest_side.into() {
        picture = picture.thumbnail(longest_side.into(), longest_side.into());
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// JPEG has no transparency, and what lies under a transparent pixel is usually black.
fn on_white(picture: DynamicImage) -> DynamicImage {
    if !picture.has_alpha() {
        return picture;
    }
    let mut paper = image::RgbaImage::from_pixel(picture.width(), picture.height(), [u8::MAX; 4].into());
    image::imageops::overlay(&mut paper, &picture.into_rgba8(), 0, 0);
    paper.into()
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            ImageError::Unsupported(_) => {
                Self::Explained("this kind of picture is not supported; save it as PNG, JPEG or PDF".into())
            }
            _ => Self::Damaged,
        }
    }
}
