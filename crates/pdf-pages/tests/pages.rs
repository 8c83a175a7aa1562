use lopdf::{
    Dictionary, Document, EncryptionVersion, IncrementalDocument, Object, ObjectId, Permissions, Stream,
    dictionary,
};
use pdf_pages::{FieldValue, LeftOut, Part, Report, Request, edit};
use proptest::prelude::*;

/// Pages that draw `{name}1`, `{name}2` … from one list of pictures, each with a bookmark and a text field. The
/// first has a link to the last by name, a check box, radio buttons and a drop-down list.
fn pdf(name: &str, count: usize) -> Vec<u8> {
    let mut document = Document::with_version("1.7");
    let (tree, outline) = (document.new_object_id(), document.new_object_id());
    let marks: Vec<_> = (0..count).map(|_| document.new_object_id()).collect();
    let (mut pictures, mut pages, mut fields) =
        (Dictionary::new(), Vec::<Object>::new(), Vec::<Object>::new());
    let rect = || [0, 0, 100, 20].map(Object::Integer).to_vec();
    let looks = |on: &str| dictionary! { "N" => dictionary! { on => 0, "Off" => 0 } };
    for number in 1..=count {
        let own = |what: &str| Object::string_literal(format!("{what}-of-{name}{number}."));
        let picture = Stream::new(
            dictionary! { "Subtype" => "Image" },
            format!("picture-of-{name}{number}.").into_bytes(),
        );
        pictures.set(format!("Im{number}"), document.add_object(picture));
        let field = dictionary! { "FT" => "Tx", "T" => Object::string_literal(format!("text{number}")), "V" => own("value"), "Rect" => rect(), "MaxLen" => 60 };
        let mut notes: Vec<Object> = vec![document.add_object(field).into()];
        fields.extend(notes.clone());
        if number == 1 {
            let group = document.new_object_id();
            let buttons: Vec<Object> = ["Cash", "Card"]
                .map(|on| document.add_object(dictionary! { "Parent" => group, "AP" => looks(on) }).into())
                .into();
            document.set_object(group, dictionary! { "FT" => "Btn", "T" => Object::string_literal("pay"), "Kids" => buttons.clone() });
            let options: Vec<Object> =
                vec![vec![Object::string_literal("de"), Object::string_literal("Germany")].into()];
            let others: [Object; 2] = [
                dictionary! { "FT" => "Btn", "T" => Object::string_literal("agree"), "AP" => looks("Ja") },
                dictionary! { "FT" => "Ch", "T" => Object::string_literal("land"), "Opt" => options, "Rect" => rect() },
            ]
            .map(|field| document.add_object(field).into());
            fields.extend(others.iter().cloned().chain([group.into()]));
            let link = document.add_object(dictionary! { "Subtype" => "Link", "Dest" => "end" });
            notes.extend(buttons.into_iter().chain(others).chain([link.into()]));
        }
        let content = document.add_object(Stream::new(
            Dictionary::new(),
            format!("% {name}{number}\n/Im{number} Do").into_bytes(),
        ));
        let page = document.add_object(
            dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content, "Annots" => notes },
        );
        let mut mark = dictionary! { "Title" => own("title"), "Parent" => outline, "Dest" => vec![page.into(), "Fit".into()] };
        if let Some(next) = marks.get(number) {
            mark.set("Next", *next);
        }
        document.set_object(marks[number - 1], mark);
        pages.push(page.into());
    }
    let end = vec![pages[count - 1].clone(), "Fit".into()];
    let resources = document.add_object(dictionary! { "XObject" => pictures });
    document.set_object(outline, dictionary! { "First" => marks[0] });
    document.set_object(tree, dictionary! { "Type" => "Pages", "Count" => count as i64, "Kids" => pages, "Rotate" => 90, "MediaBox" => rect(), "Resources" => resources });
    let catalog = document.add_object(dictionary! {
        "Type" => "Catalog", "Pages" => tree, "Outlines" => outline, "Dests" => dictionary! { "end" => end },
        "AcroForm" => dictionary! { "Fields" => fields }, "Names" => dictionary! { "EmbeddedFiles" => Dictionary::new() },
    });
    document.trailer.set("Root", catalog);
    let mut file = Vec::new();
    document.save_to(&mut file).unwrap();
    file
}

fn parts(parts: &[(usize, &str, i64)]) -> Request {
    let part = |(file, pages, rotate): &(usize, &str, i64)| Part {
        file: *file,
        pages: Some(pages.to_string()),
        rotate: *rotate,
    };
    Request { parts: parts.iter().map(part).collect(), ..Request::default() }
}

/// Each page's name and rotation.
fn pages(file: &[u8]) -> String {
    let document = Document::load_mem(file).unwrap();
    let page = |id| {
        let content = String::from_utf8(document.get_page_content(id)).unwrap();
        let rotation = document.get_dictionary(id).unwrap().get(b"Rotate").unwrap().as_i64().unwrap();
        format!("{}@{rotation}", &content.lines().next().unwrap()[2..])
    };
    document.page_iter().map(page).collect::<Vec<String>>().join(" ")
}

fn holds(file: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(file).contains(text)
}

fn fill(file: &[u8], values: &[(&str, FieldValue)]) -> Result<(Vec<u8>, Report), String> {
    let fields = values.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    let (mut files, report) =
        edit(&[file], &Request { fields, ..parts(&[(0, "1-", 0)]) }).map_err(|error| error.to_string())?;
    Ok((files.remove(0), report))
}

fn text(text: &str) -> FieldValue {
    FieldValue::Text(text.into())
}

#[test]
fn merged_pages_keep_their_links_bookmarks_and_fields() {
    let (files, report) =
        edit(&[&pdf("a", 3), &pdf("b", 2)], &parts(&[(0, "3-1", 0), (1, "1-", 270), (0, "1", 90)])).unwrap();
    assert_eq!(pages(&files[0]), "a3@90 a2@90 a1@90 b1@0 b2@0 a1@180");
    assert_eq!(report.left_out, [LeftOut::Attachments]);
    let document = Document::load_mem(&files[0]).unwrap();
    let ids: Vec<_> = document.page_iter().collect();
    let linked = |page: usize| {
        document
            .get_page_annotations(ids[page])
            .unwrap()
            .last()
            .unwrap()
            .get(b"Dest")
            .unwrap()
            .as_array()
            .unwrap()[0]
            .clone()
    };
    assert_eq!([linked(2), linked(3)], [ids[0].into(), ids[4].into()]);
    assert_eq!(
        document.get_toc().unwrap().toc.iter().map(|mark| mark.page).skip(1).collect::<Vec<_>>(),
        [2, 1, 4, 5]
    );
    let (_, report) = fill(&files[0], &[("text1_2", text("new"))]).unwrap();
    assert_eq!(report.fields, [["text1_2", "value-of-b1.", "new"].map(String::from)]);
}

#[test]
fn a_file_that_keeps_its_pages_keeps_the_rest() {
    let (files, report) = edit(&[&pdf("a", 2)], &parts(&[(0, "2,1", -90)])).unwrap();
    assert_eq!(pages(&files[0]), "a2@0 a1@0");
    assert!(report.left_out.is_empty() && holds(&files[0], "EmbeddedFiles"));
}

#[test]
fn a_split_cuts_into_files_up_to_the_limit() {
    let split =
        |count, size| edit(&[&pdf("a", count)], &Request { split: Some(size), ..parts(&[(0, "1-", 0)]) });
    assert_eq!(
        split(3, 2).unwrap().0.iter().map(|file| pages(file)).collect::<Vec<_>>(),
        ["a1@90 a2@90", "a3@90"]
    );
    let copies =
        |count| edit(&[&pdf("a", 1)], &Request { split: Some(1), ..parts(&vec![(0, "1", 0); count]) });
    assert!(copies(pdf_pages::MOST_FILES).is_ok() && copies(pdf_pages::MOST_FILES + 1).is_err());
}

#[test]
fn bad_requests_and_files_are_refused_with_the_cause() {
    let file = pdf("a", 2);
    for (pages, rotate, cause) in
        [("3", 0, "none of the 2 pages"), ("0", 0, "none of"), ("1,x", 0, "\"x\""), ("1", 45, "90, 180")]
    {
        assert!(edit(&[&file], &parts(&[(0, pages, rotate)])).unwrap_err().to_string().contains(cause));
    }
    assert!(edit(&[&file[..200]], &parts(&[(0, "1", 0)])).unwrap_err().to_string().contains("damaged"));
    let miscounted = changed(&file, |document, _| {
        document.get_dictionary_mut((1, 0)).unwrap().set("Count", 1);
    });
    assert!(edit(&[&miscounted], &parts(&[(0, "1", 0)])).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_form_is_filled_and_drawn() {
    let file = pdf("a", 1);
    let values = [
        ("text1", text("Jörg €")),
        ("agree", FieldValue::Checked(true)),
        ("pay", text("card")),
        ("land", text("de")),
    ];
    let (filled, report) = fill(&file, &values).unwrap();
    assert!(report.notes.is_empty());
    assert_eq!(
        report.fields.iter().map(|[.., after]| after.as_str()).collect::<Vec<_>>(),
        ["Ja", "Germany", "Card", "Jörg €"]
    );
    assert!(holds(&filled, "<4af672672080> Tj"));
    let document = Document::load_mem(&filled).unwrap();
    let notes = document.get_page_annotations(document.page_iter().next().unwrap()).unwrap();
    let states: Vec<&[u8]> = notes.iter().filter_map(|note| note.get(b"AS").ok()?.as_name().ok()).collect();
    assert_eq!(states, [&b"Off"[..], b"Card", b"Ja"]);

    let (polish, report) = fill(&file, &[("text1", text("Łukasz Wałęsa"))]).unwrap();
    // Ł is a glyph of its own, and ę an e with an ogonek below it.
    assert!(holds(&polish, "<02756b") && holds(&polish, " <0d> ") && report.notes.is_empty());
    assert!(fill(&file, &[("text1", text("Олена"))]).is_ok_and(|(file, report)| holds(
        &file,
        "NeedAppearances"
    ) && report.notes.len()
        == 1));
    assert!(fill(&file, &[("text1", text(&"W".repeat(60)))]).unwrap().1.notes[0].contains("cut off"));
    for (name, value, cause) in [
        ("text1", "W".repeat(61), "at most 60"),
        ("pay", "Cheque".into(), "\"Cash\", \"Card\""),
        ("x", "".into(), "\"agree\": true or false"),
    ] {
        let error = fill(&file, &[(name, text(&value))]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// `file` after `change`, which is given the field `text1`.
fn changed(file: &[u8], change: impl FnOnce(&mut Document, ObjectId)) -> Vec<u8> {
    let mut document = Document::load_mem(file).unwrap();
    let form = document.catalog().unwrap().get(b"AcroForm").unwrap().as_dict().unwrap();
    let field = form.get(b"Fields").unwrap().as_array().unwrap()[0].as_reference().unwrap();
    change(&mut document, field);
    let mut file = Vec::new();
    document.save_to(&mut file).unwrap();
    file
}

#[test]
fn a_replaced_value_is_nowhere_in_the_file() {
    let file = changed(&pdf("a", 2), |document, field| {
        let data = document.add_object(Stream::new(Dictionary::new(), b"<text1>value-of-a1.</text1>".into()));
        let form = document.catalog_mut().unwrap().get_mut(b"AcroForm").unwrap();
        form.as_dict_mut().unwrap().set("XFA", data);
        document.get_dictionary_mut(field).unwrap().set("DV", Object::string_literal("value-of-a1."));
    });
    let (first, _) = fill(&file, &[("text1", text("Anna"))]).unwrap();
    assert!(!holds(&first, "value-of-a1.") && holds(&first, "<416e6e61> Tj"));
    for value in ["Bert", "Олена", ""] {
        let (second, _) = fill(&first, &[("text1", text(value))]).unwrap();
        assert!(!holds(&second, "Anna") && !holds(&second, "416e6e61"), "{value}");
        assert!(holds(&second, "value-of-a2.") && holds(&second, "picture-of-a1."));
        assert_eq!(Document::load_mem(&second).unwrap().get_toc().unwrap().toc.len(), 2);
    }
}

#[test]
fn an_empty_field_is_filled_after_the_old_bytes_unless_those_hold_a_history() {
    let emptied = |file: &[u8]| {
        let mut update = IncrementalDocument::create_from(file.into(), Document::load_mem(file).unwrap());
        changed(file, |_, field| {
            update.opt_clone_object_to_new_document(field).unwrap();
            update.new_document.get_dictionary_mut(field).unwrap().remove(b"V");
        });
        let mut file = Vec::new();
        update.save_to(&mut file).unwrap();
        file
    };
    let file = pdf("a", 1);
    assert!(fill(&file, &[("land", text("de"))]).unwrap().0.starts_with(&file));
    assert!(!holds(&fill(&emptied(&file), &[("text1", text("new"))]).unwrap().0, "value-of-a1."));

    let signed =
        changed(&file, |document, _| document.catalog_mut().unwrap().set("Perms", Dictionary::new()));
    assert!(fill(&emptied(&signed), &[("text1", text("new"))]).unwrap().0.starts_with(&signed));
    let (replaced, _) = fill(&signed, &[("text1", text("new"))]).unwrap();
    assert!(!holds(&replaced, "value-of-a1.") && !holds(&replaced, "Perms"));
}

#[test]
fn a_form_whose_list_of_objects_is_broken_is_filled_and_needs_no_repair() {
    let file = pdf("a", 2);
    let list = Document::load_mem(&file).unwrap().xref_start;
    let (filled, _) = fill(&file[..list], &[("land", text("de"))]).unwrap();
    let strict = lopdf::LoadOptions { strict: true, ..Default::default() };
    assert_eq!(Document::load_mem_with_options(&filled, strict).unwrap().get_pages().len(), 2);
    assert!(holds(&filled, "picture-of-a2.") && holds(&filled, "value-of-a1."));
}

#[test]
fn a_form_that_is_written_anew_keeps_its_restrictions_and_loses_no_object() {
    let allowed = Permissions::FILLABLE | Permissions::PRINTABLE;
    let file = changed(&pdf("a", 1), |document, _| {
        document.trailer.set("ID", vec![Object::string_literal("id"); 2]);
        let version = EncryptionVersion::V2 {
            document,
            owner_password: "owner",
            user_password: "",
            key_length: 128,
            permissions: allowed,
        };
        let state = version.try_into().unwrap();
        document.encrypt(&state).unwrap();
    });
    let (filled, report) = fill(&file, &[("text1", text("Anna"))]).unwrap();
    let permissions = Document::load_mem(&filled).unwrap().encryption_state.unwrap().permissions();
    assert!(permissions.contains(allowed) && !permissions.contains(Permissions::COPYABLE));
    assert!(!report.sources[0].is_protected && !filled.starts_with(&file) && !holds(&filled, "Anna"));

    let mut broken = pdf("a", 1);
    let picture = broken.windows(14).position(|bytes| bytes == b"/Subtype/Image").unwrap();
    broken[picture] = b')';
    assert!(fill(&broken, &[("text1", text("Anna"))]).unwrap_err().contains("damaged"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn the_result_holds_all_of_the_chosen_pages_and_nothing_of_the_others(chosen in prop::collection::vec(1..=30_usize, 1..40)) {
        let list = chosen.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let (files, _) = edit(&[&pdf("a", 30)], &parts(&[(0, &list, 0)])).unwrap();
        prop_assert_eq!(pages(&files[0]), chosen.iter().map(|number| format!("a{number}@90")).collect::<Vec<_>>().join(" "));
        for number in 1..=30 {
            for what in ["picture", "title", "value"] {
                prop_assert_eq!(holds(&files[0], &format!("{what}-of-a{number}.")), chosen.contains(&number), "{} of {}", what, number);
            }
        }
    }
}
