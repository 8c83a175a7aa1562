//! Any Markdown, with or without a template, is refused or becomes a file that opens.
#![no_main]

use authoring::{Format, Region, Sources};

snotra_fuzz::target!(|mut case| {
    let (file, format) = (case.file()?, case.choices.one_of(&[Format::Docx, Format::Pptx]));
    let template = Some(file.as_slice()).filter(|file| !file.is_empty());
    let picture = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    let pictures = [("a.gif".to_owned(), picture.to_vec())];
    let sources =
        Sources { markdown: &case.text, template, pictures: &pictures, region: Region::of("de_DE") };
    let made = authoring::compose(format, sources).ok()?;
    snotra_fuzz::assert_as_sound_as(&made.bytes, &file);
    if template.is_none() {
        documents::text(&made.bytes, |_, _| false).expect("the file opens");
    }
    Some(())
});
