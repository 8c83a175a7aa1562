use std::io::{Cursor, Read, Write};

use ooxml::{Element, Error, Package, RELATIONSHIPS, Splices, escape, parse};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut out = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        out.start_file(name, SimpleFileOptions::default().compression_level(Some(9))).unwrap();
        out.write_all(bytes).unwrap();
    }
    out.finish().unwrap().into_inner()
}

fn packed(file: &[u8], place: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ZipArchive::new(Cursor::new(file)).unwrap().by_index_raw(place).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn other_parts_keep_their_packed_bytes_and_a_changed_one_its_encoding() {
    let utf16 = |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let numbers: String = (0..9000).map(|number| (number * number).to_string()).collect();
    let file = zip(&[
        ("a.bin", numbers.as_bytes()),
        ("Dir/My Part.xml", "\u{feff}<a  b='1' />".as_bytes()),
        ("wide.xml", &utf16("\u{feff}<a/>")),
    ]);
    let mut package = Package::open(&file).unwrap();
    for part in ["dir/my%20part.xml", "wide.xml"] {
        package.edit(part, |root, splices| splices.append(root, "ä")).unwrap();
    }
    let saved = package.save().unwrap();
    let package = Package::open(&saved).unwrap();
    assert_eq!(package.parts(), ["a.bin", "Dir/My Part.xml", "wide.xml"]);
    assert_eq!(packed(&saved, 0), packed(&file, 0));
    assert_eq!(package.read_bytes("Dir/My Part.xml").unwrap(), "\u{feff}<a  b='1' >ä</a>".as_bytes());
    assert_eq!(package.read_bytes("wide.xml").unwrap(), utf16("\u{feff}<a>ä</a>"));
}

#[test]
fn parts_come_and_go_with_their_types_and_ties() {
    let mut package = Package::empty();
    package.add("xl/sheets/one.xml", "x/sheet", "<a/>".into()).unwrap();
    package.add_bytes("xl/media/image1.png", "image/png", vec![1]).unwrap();
    package.add_relationship("", &format!("{RELATIONSHIPS}/officeDocument"), "xl/sheets/one.xml").unwrap();
    let id = package.add_relationship("xl/sheets/one.xml", "x/image", "xl/media/image1.png").unwrap();
    assert_eq!(
        package.add_external("xl/sheets/one.xml", "x/hyperlink", "https://example.org/?a&b").unwrap(),
        "rId2"
    );
    let saved = package.save().unwrap();

    let mut package = Package::open(&saved).unwrap();
    let main = package.main_part().unwrap();
    assert!(package.read("xl/sheets/_rels/one.xml.rels").unwrap().contains("\"../media/image1.png\""));
    assert_eq!(package.related(&main, "image").unwrap().unwrap(), "xl/media/image1.png");
    assert_eq!(package.content_type(&main).unwrap().unwrap(), "x/sheet");
    assert_eq!(package.unused_name("xl/media/image", ".png"), "xl/media/image2.png");
    package.remove_relationship(&main, &id).unwrap();
    assert_eq!(package.relationships(&main).unwrap()[0].target, "https://example.org/?a&b");
    package.remove(&main).unwrap();
    assert_eq!(package.parts(), ["[Content_Types].xml", "_rels/.rels", "xl/media/image1.png"]);
    assert!(!package.read("[Content_Types].xml").unwrap().contains("one.xml"));
}

#[test]
fn a_new_name_is_the_next_one_and_never_a_used_one() {
    let mut package = Package::empty();
    for number in 1..40 {
        assert_eq!(package.unused_name("a", ".xml"), format!("a{number}.xml"));
        package.add(&format!("a{number}.xml"), "x/a", "<a/>".into()).unwrap();
    }
    for number in [32, 7, 2] {
        package.remove(&format!("a{number}.xml")).unwrap();
        assert!(!package.has(&package.unused_name("a", ".xml")));
    }
    assert_eq!(package.read("[Content_Types].xml").unwrap().matches("<Override").count(), 36);
}

#[test]
fn splices_meet_in_one_element_in_any_order() {
    let xml = "<w:a xmlns:w='w'><w:b x='>' y='1'/><!-- c --><w:d>e</w:d></w:a>";
    let document = parse(xml).unwrap();
    let root = document.root_element();
    let (b, d) = (root.at(&["b"]).unwrap(), root.at(&["d"]).unwrap());
    let mut splices = Splices::new(xml);
    splices.after(b, "3");
    splices.append(b, "1");
    splices.set_attribute(b, "w:z", "\"");
    splices.append(b, "2");
    splices.remove_attribute(b, "y");
    splices.set_content(d, escape("<\u{1}"));
    splices.insert_ahead_of(root, &["d"], "4");
    assert_eq!(
        splices.apply().unwrap(),
        "<w:a xmlns:w='w'><w:b x='>' w:z=\"&quot;\">12</w:b>3<!-- c -->4<w:d>&lt;\u{fffd}</w:d></w:a>"
    );

    let mut splices = Splices::new(xml);
    splices.remove(d);
    splices.append(d, "lost");
    assert_eq!(splices.apply(), Err(Error::BrokenEdit));
}

#[test]
fn what_is_unsafe_to_change_is_noticed() {
    assert_eq!(Package::empty().write("a.xml", "<a>".into()), Err(Error::BrokenEdit));
    assert_eq!(Package::open(&zip(&[("a.xml", b""), ("A.xml", b"")])).err(), Some(Error::Damaged));
    assert_eq!(Package::open(b"\xd0\xcf\x11\xe0 ").err(), Some(Error::CompoundFile));
    assert_eq!(Package::open(&zip(&[("a.xml", b"<a>\xe4</a>")])).unwrap().read("a.xml"), Err(Error::Damaged));
    assert!(Package::open(&zip(&[("_xmlsignatures/sig1.xml", b"")])).unwrap().is_signed());
    assert!(!Package::open(&zip(&[("word/signatures.xml", b"")])).unwrap().is_signed());
}
