//! Any file is read or refused, without a panic or a hang.
#![no_main]

use documents::{Request, Wanted};

snotra_fuzz::target!(|mut case| {
    let file = case.file()?;
    let mut request = Request { formulas: true, is_csv: case.text == "a.csv", ..Request::named(&case.text) };
    match case.choices.below(8) {
        1 => return documents::members(&file, &case.text, Wanted::Names).ok().map(drop),
        2 => return documents::screen::outline(&file, &case.text, request.is_csv).ok().map(drop),
        3 => request.sql = Some("SELECT * FROM data".into()),
        4 => request.range = Some("B2:D9".into()),
        5 => request.password = Some("secret".into()),
        _ => {}
    }
    documents::read(&file, &request, |_, _| false).ok().map(drop)
});
