//! Any edit of a workbook is refused, or leaves a file that opens.
#![no_main]

use serde_json::{Value, json};
use snotra_fuzz::Choices;

fn request(text: &str, choices: &mut Choices) -> Value {
    let row = |choices: &mut Choices| choices.one_of(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 1_048_575]);
    let mut request = json!({ "sheet": choices.one_in(8).then_some("Other") });
    for _ in 0..=choices.below(3) {
        let (top, column) = (row(choices), choices.one_of(&["A", "B", "C", "D", "E", "XFD"]));
        let bottom = top + choices.below(3);
        let entries = [
            json!({ "formula": text }),
            json!(7.5),
            json!(text),
            json!(null),
            json!({ "value": 1, "format": text }),
            json!({ "date": "2026-03-31", "bold": true }),
        ];
        let entry = choices.one_of(&entries);
        match choices.below(8) {
            1 => request["delete_rows"] = json!(format!("{top}:{bottom}")),
            2 => request["insert_rows"] = json!(format!("{top}:{bottom}")),
            3 => request["append"] = json!([["a", entry, 3]]),
            4 => request["widths"] = json!({ column: 20 }),
            5 => request["chart"] = json!({ "data": format!("A{top}:{column}{bottom}"), "title": text }),
            _ => request["cells"][format!("{column}{top}:{column}{bottom}")] = entry,
        }
    }
    request
}

snotra_fuzz::target!(|mut case| {
    let file = case.file()?;
    let request = serde_json::from_value(request(&case.text, &mut case.choices)).expect("it is a request");
    let setting = serde_json::from_value(json!({ "today": "2026-03-31" })).expect("it is a setting");
    let (edited, _) = workbook::edit(&file, &request, &setting).ok()?;
    snotra_fuzz::assert_as_sound_as(&edited, &file);
    workbook::View::open(&edited).expect("the result opens");
    if let Err(error) = documents::text(&edited, |_, _| false) {
        assert!(documents::text(&file, |_, _| false).is_err(), "the result cannot be read: {error}");
    }
    Some(())
});
