//! Any edit of a PDF is refused, or leaves files that open in another parser than the editor's.
#![no_main]

use pdf_pages::{FieldValue, Part, Request};

snotra_fuzz::target!(|mut case| {
    let (file, choices) = (case.file()?, &mut case.choices);
    let mut request = Request { split: choices.one_in(6).then_some(1), ..Request::default() };
    for _ in 0..=choices.below(2) {
        let pages = Some(choices.one_of(&["1-", "1", "2", "2-1", "1,1"]).into());
        request.parts.push(Part { file: request.parts.len(), pages, rotate: choices.one_of(&[0, 0, 90]) });
    }
    for _ in 0..choices.below(3) {
        let values =
            [FieldValue::Text(case.text.clone()), FieldValue::Checked(true), FieldValue::Text("b".into())];
        request
            .fields
            .insert(choices.one_of(&["text", "comb", "group.box", "list"]).into(), choices.one_of(&values));
    }
    let (made, _) = pdf_pages::edit(&vec![file.as_slice(); request.parts.len()], &request).ok()?;
    for result in made {
        if let Err(error) = documents::text(&result, |_, _| false) {
            assert!(documents::text(&file, |_, _| false).is_err(), "the result cannot be read: {error}");
        }
    }
    Some(())
});
