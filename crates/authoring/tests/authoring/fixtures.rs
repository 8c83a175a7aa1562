//! Files for the tests, and ways to look at them.

use authoring::{Edit, Edits, Error, Format, Region, Review, Sources};
use ooxml::{Element, Package};

pub const BODY: &str = "word/document.xml";
pub const WORD: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#;

pub fn made_on(format: Format, markdown: &str, template: Option<&[u8]>) -> Result<authoring::Made, Error> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(40, 20, [200, 0, 0, 128].into())
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let pictures =
        [("logo.png".to_owned(), png.into_inner()), ("broken.png".to_owned(), b"no picture".to_vec())];
    authoring::compose(
        format,
        Sources { markdown, template, pictures: &pictures, region: Region::of("de_DE.UTF-8") },
    )
}

pub fn docx(markdown: &str) -> Vec<u8> {
    made_on(Format::Docx, markdown, None).unwrap().bytes
}

pub fn pptx(markdown: &str) -> Vec<u8> {
    made_on(Format::Pptx, markdown, None).unwrap().bytes
}

/// `file` with `xml` at the start of the root, or of the body, of a part.
pub fn with_xml(file: &[u8], part: &str, xml: &str) -> Vec<u8> {
    let mut package = Package::open(file).unwrap();
    package.edit(part, |root, splices| splices.prepend(root.at(&["body"]).unwrap_or(root), xml)).unwrap();
    package.save().unwrap()
}

/// A Word file with these blocks, as another program wrote them.
pub fn body(blocks: &str) -> Vec<u8> {
    let blank = docx("");
    let mut package = Package::open(&blank).unwrap();
    package.edit(BODY, |root, splices| splices.replace(root.all("p")[0].range(), blocks)).unwrap();
    package.save().unwrap()
}

pub fn run(format: &str, text: &str) -> String {
    format!(r#"<w:r><w:rPr>{format}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run("", text))
}

pub fn replace(old: &str, new: &str) -> Edit {
    Edit { old: old.into(), new: Some(new.into()), ..Edit::default() }
}

pub fn review(old: &str, review: Review) -> Edit {
    Edit { old: old.into(), review: Some(review), ..Edit::default() }
}

pub fn edits(edits: &[Edit], track: Option<bool>) -> Edits {
    Edits { edits: edits.into(), track, author: "Snotra".into(), date: "2030-01-31T12:00:00Z".into() }
}

pub fn apply(file: &[u8], edit: Edit) -> Vec<u8> {
    checked(file, edits(&[edit], None))
}

/// The editor reads its result before that is saved, and sends only what differs. Both give what plain reading does.
fn checked(file: &[u8], edits: Edits) -> Vec<u8> {
    let (outcome, edited) = authoring::edit(file, edits).unwrap();
    let texts = [file, &edited].map(|file| documents::text(file, |_, _| false).unwrap().text);
    assert_eq!([outcome.old_text, outcome.text], texts);
    edited
}

pub fn edited(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    apply(file, replace(old, new))
}

pub fn tracked(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    checked(file, edits(&[replace(old, new)], Some(true)))
}

pub fn refusal(file: &[u8], edit: Edit) -> String {
    authoring::edit(file, edits(&[edit], None)).map(|(outcome, _)| outcome).unwrap_err().to_string()
}

/// What `read_file` shows, without blank lines and the page number of a new document.
pub fn text(file: &[u8]) -> String {
    let text = documents::text(file, |_, _| false).unwrap().text;
    Vec::from_iter(text.lines().filter(|line| !line.is_empty() && *line != "[Footer]: 1")).join("\n")
}

pub fn part(file: &[u8], name: &str) -> String {
    Package::open(file).unwrap().read(name).unwrap()
}

pub fn parts(file: &[u8]) -> Vec<String> {
    Package::open(file).unwrap().parts()
}

/// The parts that differ, or are only in one of the files.
pub fn changed_parts(before: &[u8], after: &[u8]) -> Vec<String> {
    let (old, new) = (Package::open(before).unwrap(), Package::open(after).unwrap());
    let names: std::collections::BTreeSet<String> = old.parts().into_iter().chain(new.parts()).collect();
    names.into_iter().filter(|name| old.read_bytes(name) != new.read_bytes(name)).collect()
}

/// A line for each paragraph of the body: its style, and its text with `*` around what is bold and `_` around
/// what is italic. It does not depend on how the text is cut into runs.
pub fn formats(file: &[u8]) -> String {
    let xml = part(file, BODY);
    let tree = ooxml::parse(&xml).unwrap();
    let line = |paragraph: ooxml::Node| {
        let mut line =
            paragraph.value(&["pPr", "pStyle"]).map(|style| format!("{style}: ")).unwrap_or_default();
        for run in paragraph.all("r") {
            let sign =
                [("b", "*"), ("i", "_")].into_iter().find(|(name, _)| run.at(&["rPr", name]).is_some());
            let (sign, text) = (
                sign.map_or("", |(_, sign)| sign),
                String::from_iter(run.all("t").iter().filter_map(|t| t.text())),
            );
            line += &format!("{sign}{text}{sign}");
        }
        line.replace("**", "").replace("__", "")
    };
    Vec::from_iter(tree.root_element().all("p").into_iter().map(line)).join("\n")
}
