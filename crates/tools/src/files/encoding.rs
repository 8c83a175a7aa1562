//! The `encoding` argument, and what a result says of how a file was read.

use catalogue::t;
use folder::text::{Charset, Decoding};
use gate::{BadCall, Output};

/// What the model's `encoding` argument stands for.
pub(super) fn charset(label: Option<&str>) -> Result<Charset, BadCall> {
    let Some(label) = label.filter(|label| !label.is_empty()) else { return Ok(Charset::Guess) };
    Charset::named(label).ok_or_else(|| {
        BadCall("Unknown encoding. Give a WHATWG label such as utf-8, utf-16le, windows-1250, macintosh or shift_jis.".into())
    })
}

/// Tells the model and the user if the encoding is a guess, or does not fit all bytes.
pub(super) fn remark(mut output: Output, decoding: Option<Decoding>) -> Output {
    let Some(decoding) = decoding.filter(|decoding| decoding.guessed || decoding.lossy) else {
        return output;
    };
    let name = decoding.name();
    if !output.text.ends_with('\n') {
        output.text.push('\n');
    }
    let note = if decoding.guessed {
        output.text += &format!(
            "[Not UTF-8; the encoding is guessed to be {name}. If letters are wrong, pass encoding.]"
        );
        t!("file-encoding-guessed", encoding = name)
    } else {
        output.text +=
            &format!("[Some bytes are not valid {name}, and read as U+FFFD. To read them, pass encoding.]");
        t!("file-encoding-lossy", encoding = name)
    };
    let note = output.note.iter().fold(note, |note, first| format!("{first}, {note}"));
    output.noted(note)
}
