//! The pictures of a new document.

use std::collections::HashMap;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use ooxml::Package;

use crate::{Error, relationship_type};

/// At 96 pixels to the inch.
const EMU_PER_PIXEL: f64 = 9525.0;

/// The files behind the addresses in the Markdown, and the parts that they have become.
#[derive(Default)]
pub(crate) struct Pictures<'a> {
    files: HashMap<String, &'a [u8]>,
    added: HashMap<String, (String, u32, u32)>,
}

/// A picture that a part is tied to.
pub(super) struct Placed {
    pub relationship: String,
    /// In EMU.
    pub width: i64,
    pub height: i64,
}

impl<'a> Pictures<'a> {
    pub(super) fn new(files: HashMap<String, &'a [u8]>) -> Self {
        Self { files, added: HashMap::new() }
    }

    /// Ties `part` to a picture, which is made to fit into `room`, and at most `most` times its own size.
    pub(super) fn place(
        &mut self,
        package: &mut Package,
        part: &str,
        address: &str,
        room: (f64, f64),
        most: f64,
    ) -> Result<Placed, Error> {
        if !self.added.contains_key(address) {
            let file = self.files.get(address).ok_or_else(|| Error("an edit cannot add a picture".into()))?;
            let (bytes, format, width, height) = upright(file).map_err(|_| {
                Error(format!("{address} is damaged, or is no PNG, JPEG, GIF or WebP picture"))
            })?;
            let folder = if part.starts_with("ppt") { "ppt" } else { "word" };
            let name = package
                .unused_name(&format!("{folder}/media/image"), &format!(".{}", format.extensions_str()[0]));
            package.add_bytes(&name, format.to_mime_type(), bytes)?;
            self.added.insert(address.into(), (name, width, height));
        }
        let (name, width, height) = &self.added[address];
        let (width, height) = (f64::from(*width) * EMU_PER_PIXEL, f64::from(*height) * EMU_PER_PIXEL);
        let scale = (room.0 / width).min(room.1 / height).min(most);
        let relationship = package.add_relationship(part, &relationship_type("image"), name)?;
        Ok(Placed { relationship, width: (width * scale) as i64, height: (height * scale) as i64 })
    }
}

/// The picture in a form that every Office shows the right way up. A photo is always encoded anew, which
/// leaves out where and when it was taken.
fn upright(file: &[u8]) -> Result<(Vec<u8>, ImageFormat, u32, u32), ImageError> {
    let format = image::guess_format(file)?;
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let (orientation, has_details) = (decoder.orientation()?, decoder.exif_metadata()?.is_some());
    let mut picture = DynamicImage::from_decoder(decoder)?;
    let is_known = matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif);
    if is_known && !has_details && orientation == Orientation::NoTransforms {
        return Ok((file.to_vec(), format, picture.width(), picture.height()));
    }
    picture.apply_orientation(orientation);
    let mut bytes = Cursor::new(Vec::new());
    let format = if format == ImageFormat::Jpeg {
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 90)
            .encode_image(&picture.to_rgb8())?;
        format
    } else {
        picture.write_to(&mut bytes, ImageFormat::Png)?;
        ImageFormat::Png
    };
    Ok((bytes.into_inner(), format, picture.width(), picture.height()))
}
