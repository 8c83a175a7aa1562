//! Which format a file has, and the reader for it. Its content decides, as names are often wrong.

use std::io::{self, Cursor, Write};
use std::path::Path;

use ooxml::Package;

use crate::drawing::Part;
use crate::legacy::{Compound, doc, ppt};
use crate::mail::{eml, msg};
use crate::members::{self, Entry};
use crate::names::{RTF, has_extension};
use crate::sheets::binary::Binary;
use crate::sheets::csv::Csv;
use crate::sheets::xlsx::Xlsx;
use crate::{Error, Request, archive, docx, encryption, epub, html, markup, odf, pdf, pptx, rtf, sheets};

const ZIP: &[u8] = b"PK";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// How many documents deep one that is embedded in others is still read.
const DEEPEST_EMBEDDED: usize = 2;
/// How much of an embedded document's text stands in that of its host.
const LONGEST_EMBEDDED: usize = 100_000;

enum Format<'a> {
    /// With the name of its main part.
    Office(Package<'a>, String),
    OpenDocument(Package<'a>),
    Epub(Package<'a>),
    Archive,
    Compound(Compound<'a>),
    Rtf,
    Mail,
    Pdf,
}

impl<'a> Format<'a> {
    fn of(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        if !bytes.starts_with(ZIP) {
            return Ok(match bytes {
                _ if bytes.starts_with(COMPOUND_FILE) => Self::Compound(Compound::open(bytes)?),
                _ if bytes.starts_with(RTF) => Self::Rtf,
                _ if eml::is_mail(bytes) && !has_extension(Path::new(name), "pdf") => Self::Mail,
                _ => Self::Pdf,
            });
        }
        let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
        let marks = ["[Content_Types].xml", "mimetype", "META-INF/manifest.xml", epub::CONTAINER];
        if has_extension(Path::new(name), "zip")
            || marks.iter().all(|mark| archive.index_for_name(mark).is_none())
        {
            return Ok(Self::Archive);
        }
        let package = Package::open(bytes)?;
        Ok(match package.main_part() {
            Ok(main) => Self::Office(package, main),
            Err(_) if package.has("content.xml") => Self::OpenDocument(package),
            Err(_) if package.has(epub::CONTAINER) => Self::Epub(package),
            Err(error) if package.has("_rels/.rels") => return Err(error.into()),
            Err(_) => Self::Archive,
        })
    }
}

pub(crate) fn write_text(input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let (request, bytes) = Request::split(input)?;
    write_requested(bytes, &request, out)
}

pub(crate) fn write_requested(bytes: &[u8], request: &Request, out: &mut dyn Write) -> Result<(), Error> {
    if request.is_csv {
        let text = str::from_utf8(bytes).map_err(|_| Error::Damaged)?;
        return sheets::write(&mut Csv { name: markup::file_name(&request.name), text }, request, out);
    }
    write(bytes, request, 0, out)
}

/// `nesting` is the number of documents that this one is embedded in.
fn write(bytes: &[u8], request: &Request, nesting: usize, out: &mut dyn Write) -> Result<(), Error> {
    match Format::of(bytes, &request.name)? {
        Format::Office(package, name) if name.starts_with("xl/") => {
            let main = Part::new(&package, &name, nesting)?;
            if name.ends_with(".bin") {
                sheets::write(&mut Binary::xlsb(bytes, &main, &name)?, request, out)
            } else {
                sheets::write(&mut Xlsx::open(bytes, &main, &name)?, request, out)
            }
        }
        Format::Office(package, name) => write_pages(&package, &name, request, nesting, out),
        Format::OpenDocument(package) => odf::write(&package, request, nesting, out),
        Format::Compound(file) => write_compound(file, bytes, request, nesting, out),
        Format::Pdf => request.expect_no_cells().and_then(|()| pdf::write(bytes, request, out)),
        Format::Epub(package) => request.expect_running_text(out).and_then(|()| epub::write(&package, out)),
        Format::Archive => request.expect_running_text(out).and_then(|()| archive::write(bytes, out)),
        Format::Mail => request.expect_running_text(out).and_then(|()| eml::read(bytes)?.write(out)),
        Format::Rtf => {
            request.expect_running_text(out).and_then(|()| Ok(out.write_all(rtf::text(bytes)?.as_bytes())?))
        }
    }
}

/// A Word file or a presentation, whose main part is called `name`.
pub(crate) fn write_pages(
    package: &Package,
    name: &str,
    request: &Request,
    nesting: usize,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let main = Part::new(package, name, nesting)?;
    match name.split('/').next() {
        Some("word") => request.expect_running_text(out).and_then(|()| docx::write(&main, name, out)),
        Some("ppt") => request.expect_no_cells().and_then(|()| pptx::write(&main, name, request, out)),
        _ => Err(Error::Unsupported),
    }
}

/// The streams of a compound file tell which program it is from.
fn write_compound(
    mut file: Compound,
    bytes: &[u8],
    request: &Request,
    nesting: usize,
    out: &mut dyn Write,
) -> Result<(), Error> {
    // An embedded file of a newer format is wrapped in a compound file.
    let wrapped =
        ["Package", "package_stream", "CONTENTS"].into_iter().find(|stream| nesting > 0 && file.has(stream));
    if file.has(encryption::PACKAGE) {
        write(&encryption::decrypt(&mut file, request.password.as_deref())?, request, nesting, out)
    } else if file.has("WordDocument") {
        request.expect_running_text(out).and_then(|()| doc::write(&mut file, out))
    } else if file.has("PowerPoint Document") {
        request.expect_no_cells().and_then(|()| ppt::write(&mut file, request, out))
    } else if file.has("Workbook") || file.has("Book") {
        sheets::write(&mut Binary::xls(bytes, file.read("Workbook").unwrap_or_default())?, request, out)
    } else if file.has(msg::PROPERTIES) {
        request.expect_running_text(out).and_then(|()| msg::read(&mut file)?.write(out))
    } else if let Some(stream) = wrapped {
        let inner = file.read(stream)?;
        if inner.starts_with(COMPOUND_FILE) {
            Err(Error::Unsupported)
        } else {
            write(&inner, request, nesting, out)
        }
    } else {
        Err(Error::Unsupported)
    }
}

/// The text of a file that is embedded in a document, with `name` as its member there.
pub(crate) fn embedded(bytes: &[u8], name: &str, nesting: usize) -> String {
    quoted(name, nesting, |nesting, out| {
        if has_extension(Path::new(name), "htm html xhtml") {
            return Ok(out.write_all(html::text(&encoding_rs::UTF_8.decode(bytes).0).as_bytes())?);
        }
        write(bytes, &Request::named(name), nesting, out)
    })
}

/// The nesting of what is embedded at `nesting`, unless that is too deep to be read.
pub(crate) fn deeper(nesting: usize) -> Option<usize> {
    (nesting < DEEPEST_EMBEDDED).then_some(nesting + 1)
}

/// What `write` gives for an embedded document, set off as a quotation so that its sheets and slides
/// are not taken for its host's.
pub(crate) fn quoted(
    name: &str,
    nesting: usize,
    write: impl FnOnce(usize, &mut dyn Write) -> Result<(), Error>,
) -> String {
    let Some(nesting) = deeper(nesting) else {
        return format!("[Embedded: {name}, not read, as it lies too deep]");
    };
    let mut buffer = vec![0; LONGEST_EMBEDDED];
    let mut room = io::Cursor::new(&mut buffer[..]);
    let outcome = write(nesting, &mut room);
    let length = room.position() as usize;
    let end = match outcome {
        Ok(()) => "",
        Err(_) if length == LONGEST_EMBEDDED => {
            "\n> [The rest is left out. Read it as a member of this file.]"
        }
        Err(Error::Encrypted) => return format!("[Embedded: {name}, not read, as it is encrypted]"),
        Err(_) => return format!("[Embedded: {name}, not read, as its format is not supported]"),
    };
    let text = String::from_utf8_lossy(&buffer[..length]);
    let lines: String =
        text.lines().filter(|line| !line.is_empty()).map(|line| format!("\n> {line}")).collect();
    format!("[Embedded: {name}{lines}{end}]")
}

pub(crate) fn entries<'a>(
    bytes: &'a [u8],
    name: &str,
    password: Option<&'a str>,
) -> Result<Vec<Entry<'a>>, Error> {
    members::named(match Format::of(bytes, name)? {
        Format::Archive => archive::entries(bytes, password)?,
        Format::Office(..) | Format::OpenDocument(_) => {
            let mut entries = archive::entries(bytes, None)?;
            entries.retain(|entry| {
                entry.name.split('/').any(|part| matches!(part, "media" | "embeddings" | "Pictures"))
            });
            entries.iter_mut().for_each(|entry| entry.name = markup::file_name(&entry.name).into());
            entries
        }
        Format::Compound(mut file) if file.has(msg::PROPERTIES) => msg::read(&mut file)?.attachments,
        Format::Compound(mut file) if file.has(encryption::PACKAGE) => {
            let package = encryption::decrypt(&mut file, password)?;
            entries(&package, name, None)?.into_iter().map(Entry::into_owned).collect()
        }
        Format::Mail => eml::read(bytes)?.attachments,
        Format::Pdf => pdf::entries(bytes, password)?,
        Format::Compound(_) | Format::Epub(_) | Format::Rtf => Vec::new(),
    })
}

impl From<ooxml::Error> for Error {
    fn from(error: ooxml::Error) -> Self {
        if error == ooxml::Error::TooLarge { Self::TooLarge } else { Self::Damaged }
    }
}
