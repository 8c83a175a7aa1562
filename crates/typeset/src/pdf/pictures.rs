//! Pictures in a PDF.

use image::{GenericImageView, ImageError, ImageFormat};
use pdf_writer::{Filter, Ref};

use super::{Writer, deflate};

/// A photo is encoded anew, which also leaves out where and when it was taken. All else keeps every pixel.
pub(super) fn write(out: &mut Writer, file: &[u8]) -> Result<Ref, ImageError> {
    let picture = image::load_from_memory(file)?;
    let (width, height) = picture.dimensions();
    let mut mask = None;
    if picture.color().has_alpha() {
        let (id, alpha) =
            (out.id(), deflate(&Vec::from_iter(picture.pixels().map(|(_, _, pixel)| pixel[3]))));
        let mut object = out.pdf.image_xobject(id, &alpha);
        object.width(width as i32).height(height as i32).bits_per_component(8).filter(Filter::FlateDecode);
        object.color_space().device_gray();
        mask = Some(id);
    }
    let (colors, mut bytes) = (picture.into_rgb8(), Vec::new());
    let filter = if image::guess_format(file)? == ImageFormat::Jpeg {
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 90).encode_image(&colors)?;
        Filter::DctDecode
    } else {
        bytes = deflate(&colors);
        Filter::FlateDecode
    };
    let id = out.id();
    let mut object = out.pdf.image_xobject(id, &bytes);
    object.width(width as i32).height(height as i32).bits_per_component(8).filter(filter);
    object.color_space().device_rgb();
    if let Some(mask) = mask {
        object.s_mask(mask);
    }
    Ok(id)
}
