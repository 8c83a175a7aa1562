//! Any Word file, presentation or workbook is refused, or laid out as a PDF that opens.
#![no_main]

snotra_fuzz::target!(|case| {
    let pdf = authoring::preview(&case.file()?, None).ok()?;
    documents::text(&pdf.bytes, |_, _| false).expect("the PDF opens");
    Some(())
});
