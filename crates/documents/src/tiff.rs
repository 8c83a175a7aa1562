//! The further pages of a TIFF file, as scanners and fax machines write them. `image` decodes only the first.

use std::io::Cursor;

use ::tiff::decoder::Decoder;

use crate::Error;

/// The most pages that a file may have.
pub(crate) const MOST_PAGES: usize = 10_000;

pub(crate) fn page_count(bytes: &[u8]) -> Result<usize, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
    for count in 1..=MOST_PAGES {
        if !decoder.more_images() {
            return Ok(count);
        }
        // A page that cannot be decoded still counts, so that it is named when it is asked for.
        if decoder.next_image().is_err() {
            return Ok(count + 1);
        }
    }
    Err(Error::Explained(format!("it has more than {MOST_PAGES} pages")))
}

/// The same file, with a header that names `page` as the first.
pub(crate) fn starting_at(bytes: &[u8], page: usize) -> Result<Vec<u8>, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
    decoder.seek_to_image(page - 1).map_err(|_| Error::Damaged)?;
    let offset = decoder.ifd_pointer().ok_or(Error::Damaged)?.0;
    // The offset takes 4 bytes after the first 4, or in BigTIFF 8 after the first 8.
    let width = if bytes[2..4].contains(&b'+') { 8 } else { 4 };
    let mut file = bytes.to_vec();
    let field = &mut file[width..2 * width];
    field.copy_from_slice(&offset.to_le_bytes()[..width]);
    if bytes.starts_with(b"MM") {
        field.reverse();
    }
    Ok(file)
}
