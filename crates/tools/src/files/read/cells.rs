//! Reading a workbook or a CSV file by range, or through SQL.

use std::io;

use documents::Request;
use folder::text::Charset;
use gate::Output;
use policy::secrets;

use super::Reading;
use super::document::{ALWAYS_CHECKED, Reader};
use super::source::Source;
use crate::files::encoding;
use crate::files::page::Page;
use crate::files::password::Locked;

pub(super) fn read_csv(
    reader: &Reader,
    source: &Source,
    charset: Charset,
    page: Page,
) -> io::Result<Reading> {
    if source.target.size() > documents::LARGEST_FILE {
        return Err(io::Error::other(documents::Error::TooLarge));
    }
    let mut text = String::new();
    let scan = source.read_text(charset, reader.planner, |block, _| text += block)?;
    let reading = read(reader, text.as_bytes(), page)?;
    let output = encoding::remark(reading.output, scan.decoding);
    Ok(Reading { output, holds_secret: reading.holds_secret || scan.holds_secret, ..reading })
}

/// A query can spell a cell in any way, in its answer and in its errors, and so past every check on
/// the output. Therefore the whole file is checked first, and is sensitive for any query or for none.
pub(super) fn read(reader: &Reader, bytes: &[u8], page: Page) -> io::Result<Reading> {
    let request = &reader.request;
    let whole = if request.is_csv {
        String::from_utf8_lossy(bytes)
    } else {
        // A range shows cells as they are, so it needs no more than any other part of a document.
        let enough = |_, length: usize| request.sql.is_none() && length >= ALWAYS_CHECKED;
        let all = Request { password: request.password.clone(), ..Request::named(&request.name) };
        let all = documents::read(bytes, &all, enough);
        all.map_err(|error| Locked::or_other(error, reader.path, bytes))?.text.into()
    };
    if request.sql.is_some() && reader.planner.gate.without_keys(&whole) != whole {
        return Err(io::Error::other("it holds one of the user's provider keys; read it without sql"));
    }
    let holds_secret = secrets::found_in(whole.as_bytes());
    drop(whole);
    let failed = |error| Reading::of(Output::failed(format!("Cannot read {}: {error}", request.name)));
    let reading = reader.read(bytes, page).unwrap_or_else(failed);
    Ok(Reading { holds_secret: holds_secret || reading.holds_secret, shows_all: false, ..reading })
}
