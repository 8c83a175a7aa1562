//! A PDF as text: its attachments, and then its pages under their headings.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ::pdf::{Document, OpenError, Page, PageKind};

use crate::members::{self, ATTACHMENT, Entry};
use crate::{Error, Request, scans, symbols};

/// What ZUGFeRD, Factur-X, XRechnung and Order-X call their data.
const E_INVOICES: [&str; 4] = ["factur-x.xml", "zugferd-invoice.xml", "xrechnung.xml", "order-x.xml"];

/// Whether `bytes` are those of a PDF. Some programs write a few lines ahead of its header.
pub fn is_pdf(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(1024)];
    !head.starts_with(b"PK") && memchr::memmem::find(head, b"%PDF-").is_some()
}

pub(crate) fn open(bytes: &[u8], password: Option<&str>) -> Result<Document, Error> {
    Document::open(bytes, password.unwrap_or_default()).map_err(|error| match error {
        OpenError::Locked => Error::Encrypted,
        OpenError::UnknownEncryption => Error::Explained(
            "it is encrypted in a way that only its own viewer opens; the user has to print it to a new PDF"
                .into(),
        ),
        OpenError::Damaged => Error::Damaged,
    })
}

pub(crate) fn write(bytes: &[u8], request: &Request, out: &mut dyn Write) -> Result<(), Error> {
    let document = open(bytes, request.password.as_deref())?;
    let count = document.page_count();
    let wanted = request.wanted_pages(count)?;
    write_attachments(&document, out)?;
    let reader = document.reader(symbol);
    for number in wanted {
        // A page that defeats the parser costs that page alone.
        let page = catch_unwind(AssertUnwindSafe(|| reader.page(number))).ok().flatten();
        let page = page.unwrap_or(Page { text: String::new(), kind: PageKind::Unreadable, pictures: 0 });
        writeln!(out, "## Page {number} of {count}\n{}{}", page.text, remark(&page, number))?;
    }
    Ok(())
}

/// The text of the one page that text recognition has made.
pub(crate) fn recognised_text(bytes: &[u8]) -> Result<String, Error> {
    Ok(open(bytes, None)?.reader(symbol).page(1).ok_or(Error::Damaged)?.text)
}

/// The embedded files.
pub(crate) fn entries(bytes: &[u8], password: Option<&str>) -> Result<Vec<Entry<'static>>, Error> {
    // An attachment borrows from its document, so each entry looks for its own again.
    let document = std::rc::Rc::new(open(bytes, password)?);
    let mut entries = Vec::new();
    for (index, attachment) in document.attachments().iter().enumerate() {
        let document = document.clone();
        let read = Box::new(move || document.attachments()[index].bytes().ok_or(Error::Damaged));
        entries.push(Entry { name: attachment.name.clone(), size: attachment.size(), read });
    }
    Ok(entries)
}

fn write_attachments(document: &Document, out: &mut dyn Write) -> Result<(), Error> {
    let listed = |file: &::pdf::Attachment| Entry {
        name: file.name.clone(),
        size: file.size(),
        read: Box::new(|| Ok(Vec::new())),
    };
    let entries = members::named(document.attachments().iter().map(listed).collect())?;
    members::list(&entries, ATTACHMENT, out)?;
    if entries.iter().any(|entry| E_INVOICES.contains(&entry.name.to_lowercase().as_str())) {
        writeln!(out, "[This is an e-invoice: the XML has its exact data. Read it as THIS.pdf/ATTACHMENT.]")?;
    }
    Ok(())
}

/// A line on what the page's text leaves out, if anything.
fn remark(page: &Page, number: usize) -> String {
    match (page.kind, page.pictures) {
        (PageKind::Blank, _) => "[This page is blank.]\n".into(),
        (PageKind::Scan, _) => scans::marker(number, "is a scan or a picture"),
        (PageKind::Unreadable, _) => scans::marker(number, "is damaged, or its font does not say which letters it draws"),
        (PageKind::Recognised, _) => "[This page is a scan. Its text was recognised, and may have errors.]\n".into(),
        (PageKind::Gaps, _) => {
            "[Some characters of this page cannot be read, and are \u{fffd} or missing. as_picture shows them.]\n".into()
        }
        (PageKind::Text, 0) => String::new(),
        (PageKind::Text, pictures) => format!("[Pictures on this page: {pictures}. as_picture shows them.]\n"),
    }
}

/// A PDF knows a font by its PostScript name, such as `SymbolMT` or `Wingdings-Regular`.
pub(crate) fn symbol(font: &str, character: char) -> Option<char> {
    symbols::to_unicode(font.trim_end_matches("MT").trim_end_matches("-Regular"), character)
}
