//! Any edit of a Word file, a presentation or an ODT file is refused, or leaves a file that opens.
#![no_main]

use authoring::{Edit, Edits, Review};
use snotra_fuzz::Choices;

/// An edit of some letters or lines that `text` has.
fn edit(text: &str, other: &str, choices: &mut Choices) -> Edit {
    let pieces = if choices.one_in(2) {
        Vec::from_iter(text.split_inclusive('\n'))
    } else {
        text.split_inclusive(' ').collect()
    };
    let mut stretch = || {
        let start = choices.below(257 + pieces.len()) % pieces.len().max(1);
        pieces[start..pieces.len().min(start + 1 + choices.below(6))].concat()
    };
    let (old, second) = (stretch(), stretch());
    let (head, tail) = old.split_at(old.floor_char_boundary(choices.below(old.len())));
    let mut edit = Edit { old: old.clone(), all: true, ..Edit::default() };
    match choices.below(10) {
        0 => edit.new = Some(format!("{head}{other}{tail}")),
        1 => edit.new = Some(format!("{head}\n{tail}")),
        2 => edit.new = Some(format!("{old}{second}")),
        3 => edit.new = Some(choices.one_of(&["", head, tail]).into()),
        4 => edit.new = Some(second),
        5 => edit.new = Some(other.into()),
        6 => edit.new = Some(old.replacen('\n', " ", 1)),
        7 => edit.comment = Some(other.into()),
        _ => {
            edit.review = Some(choices.one_of(&[Review::Accept, Review::Reject]));
            edit.old = choices.one_of(&[String::new(), old]);
        }
    }
    edit
}

snotra_fuzz::target!(|mut case| {
    let mut file = case.file()?;
    let mut text = documents::text(&file, |_, _| false).ok()?.text;
    for _ in 0..2 {
        let (edits, track) =
            (vec![edit(&text, &case.text, &mut case.choices)], case.choices.one_in(3).then_some(true));
        let edits = Edits { edits, track, author: "A".into(), date: "2030-01-31T12:00:00Z".into() };
        let (outcome, edited) = authoring::edit(&file, edits).ok()?;
        snotra_fuzz::assert_as_sound_as(&edited, &file);
        (text, file) = (outcome.text, edited);
    }
    Some(())
});
