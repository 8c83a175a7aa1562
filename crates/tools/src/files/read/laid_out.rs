//! The pages of a Word file, the slides of a presentation or the sheets of a workbook, as pictures.

use std::io;

use documents::Request;
use policy::secrets;

use super::Reading;
use super::document::{KEY_IN_PICTURE, Reader};
use crate::files::edit_document::text_of;
use crate::files::page::Page;

/// Lays the file out as a PDF, and reads that. The file's own text is what is checked, as the end of a line or of a
/// cell can cut a secret in two.
pub(super) fn read(reader: &Reader, bytes: &[u8], page: Page) -> io::Result<Reading> {
    let text = text_of(bytes)?;
    if reader.planner.gate.without_keys(&text) != text {
        return Err(io::Error::other(KEY_IN_PICTURE));
    }
    let holds_secret = secrets::found_in(&text);
    let request = Request { pages: reader.request.pages.clone(), ..Request::named(&reader.request.name) };
    let pdf = authoring::preview(bytes, reader.request.range.as_deref()).map_err(io::Error::other)?;
    let mut reading = Reader { request, ..*reader }.read(&pdf.bytes, page)?;
    let differences = pdf.differences.iter().map(|difference| format!("; {difference}"));
    reading.output.text += &format!(
        "\n[Snotra has laid this out, and it looks different in Office: lines and pages may end elsewhere{}.]",
        String::from_iter(differences)
    );
    Ok(Reading { holds_secret: holds_secret || reading.holds_secret, shows_all: false, ..reading })
}
