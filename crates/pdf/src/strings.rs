//! Text strings outside a page's content: names of fields and files, comments, replacement texts.

use hayro::hayro_syntax::object::{Dict, Object};

/// PDFDocEncoding from 0x80 to 0xA0. Everywhere else that matters it is Latin-1.
const FROM_0X80: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

/// The string, name or list of those that `holder` has under `key`.
pub(crate) fn text_at(holder: &Dict, key: &str) -> Option<String> {
    match holder.get::<Object>(key)? {
        Object::Array(items) => Some(Vec::from_iter(items.iter::<Object>().filter_map(text_of)).join(", ")),
        one => text_of(one),
    }
}

fn text_of(object: Object) -> Option<String> {
    match object {
        Object::Name(name) => Some(String::from_utf8_lossy(&name).into_owned()),
        Object::String(string) => Some(decode(&string)),
        _ => None,
    }
}

fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xfe, 0xff, rest @ ..] => {
            let units = Vec::from_iter(rest.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)));
            String::from_utf16_lossy(&units)
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => {
            let special = |byte: u8| FROM_0X80.chars().nth(byte.checked_sub(0x80)?.into());
            bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
        }
    }
}

/// `text` without line breaks and other control characters.
pub(crate) fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split(char::is_control).filter(|part| !part.is_empty())).join(" ")
}
