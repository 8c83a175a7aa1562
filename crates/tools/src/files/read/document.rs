//! Reading a document or a picture: a page of its text, and its scanned pages as pictures and as recognised text.

use std::io;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use catalogue::t;
use documents::{Error, Request, Tesseract, Text};
use gate::Output;
use policy::secrets;
use protocol::chats::Image;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use texts::{Cache, Gap, Recognition};

use super::Reading;
use crate::files::content::is_sensitive;
use crate::files::member;
use crate::files::page::Page;
use crate::files::password::Locked;
use crate::files::planner::Planner;

/// This much of a document's text is checked for sensitive content, however little is asked for.
pub(super) const ALWAYS_CHECKED: usize = 64 << 10;
/// The most pages that one call shows as pictures.
const MOST_PICTURES: usize = 5;

pub(super) const KEY_IN_PICTURE: &str = "a picture of it would show one of the user's provider keys";
const NO_RECOGNITION: &str = "[Their text is not recognised, as tesseract is not installed. If you cannot see \
    pictures, tell the user to install it or to choose a model that sees.]";

/// The argument `pages`, which models also give as a number or a list.
pub(super) fn pages<'de, D: Deserializer<'de>>(given: D) -> Result<Option<String>, D::Error> {
    let pages =
        Option::<Value>::deserialize(given)?.map(|pages| pages.to_string().replace(['"', '[', ']'], ""));
    Ok(pages.filter(|pages| !pages.trim().is_empty() && pages != "all"))
}

/// One call's way to read a document.
pub(super) struct Reader<'a> {
    pub planner: &'a Planner,
    pub cache: &'a Cache,
    /// Where the document lies, on disk or in a container.
    pub path: &'a Path,
    pub request: Request,
    /// Whether pages that have a text are shown as pictures too.
    pub as_picture: bool,
}

impl Reader<'_> {
    /// Reads the `page` of the document or picture in `bytes`.
    pub fn read(&self, bytes: &[u8], mut page: Page) -> io::Result<Reading> {
        let is_picture = documents::is_picture(bytes);
        if self.as_picture && !is_picture && !documents::is_pdf(bytes) {
            return super::laid_out::read(self, bytes, page);
        }
        let (document, start_holds_secret) = std::thread::scope(|scope| {
            let start = scope.spawn(|| self.start_holds_secret(bytes));
            (self.text(bytes, &page), start.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let document = document.map_err(|error| Locked::or_other(error, self.path, bytes))?;
        let mut holds_secret = start_holds_secret || secrets::found_in(&document.text);
        let listed = member::without_hidden(&document.text, self.path, self.planner);
        page.take(&listed, |line| self.planner.gate.without_keys(line));
        let shows_all = document.complete && page.completes_reading() && self.request.pages.is_none();
        let (mut text, lines) = page.finish(document.complete);

        let mut scans = documents::scanned_pages(&text);
        let mut shown = if self.as_picture { documents::page_numbers(&text) } else { scans.clone() };
        let left_out = shown.split_off(shown.len().min(MOST_PICTURES));
        scans.retain(|scan| shown.contains(scan));
        let password = self.request.password.as_deref();
        let recognition = Recognition {
            cache: self.cache,
            is_sensitive: &|text| is_sensitive(&self.planner.gate, text),
            returns_sensitive: true,
            has_time: &|| true,
            threads: texts::cores(),
        };
        let (recognised, gap) = recognition.pages(bytes, &scans, password);
        holds_secret |= recognised.values().any(secrets::found_in);
        // The gate finds a key in a text, but not in a picture of it.
        let mut pictured = recognised.values().chain([&document.text]);
        if !shown.is_empty() && pictured.any(|text| self.planner.gate.without_keys(text) != text.as_str()) {
            return Err(io::Error::other(KEY_IN_PICTURE));
        }
        let draw = |&number: &usize| documents::page_picture(bytes, number, password);
        let (mut images, mut drawn, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for (number, picture) in shown.iter().zip(texts::in_parallel(&shown, texts::cores(), draw)) {
            match picture {
                Ok(picture) => {
                    let data = BASE64_STANDARD.encode(picture.bytes);
                    images.push(Image { media_type: picture.media_type.into(), data });
                    drawn.push(number.to_string());
                }
                Err(error) if is_picture && shown.len() == 1 => return Err(io::Error::other(error)),
                Err(error) => notes.push(format!("[Page {number} cannot be drawn: {error}.]")),
            }
        }

        if is_picture && text.starts_with("## Page 1 of 1\n") {
            text = format!("The image {}.", self.request.name);
            // What is recognised in a photo is a few stray signs.
            if let Some(words) = recognised.get(&1).filter(|words| has_a_word(words)) {
                text += &format!("\n[Text that was recognised in it, and may have errors:]\n{words}");
            }
            return Ok(Reading { output: Output { images, ..Output::done(text) }, holds_secret, shows_all });
        }
        text = documents::with_recognised(&text, &recognised);
        if documents::marks_pictures(&text) {
            notes.push(format!("[To see a picture, read {}/NAME.]", self.request.name));
        }
        if !drawn.is_empty() {
            notes.push(format!("[Pages that come as pictures: {}.]", drawn.join(", ")));
        }
        match gap {
            Some(Gap::Scan) if !Tesseract::is_installed() => notes.push(NO_RECOGNITION.into()),
            Some(Gap::Failed(why)) => notes.push(format!("[Not all of their text was recognised: {why}.]")),
            _ => {}
        }
        if let (Some(first), Some(last)) = (left_out.first(), left_out.last()) {
            let again = if self.as_picture { " with as_picture" } else { "" };
            notes.push(format!(
                "[{MOST_PICTURES} pictures come at a time. For more: pages={first}-{last}{again}]"
            ));
        }
        if !notes.is_empty() {
            text = format!("{}\n{}", text.trim_end(), notes.join("\n"));
        }
        let note = match drawn.len() {
            0 => t!("file-lines", count = lines),
            count if left_out.is_empty() => t!("reading-pictures", count = count),
            count => t!("reading-pictures-of", count = count, all = count + left_out.len()),
        };
        Ok(Reading { output: Output { images, ..Output::done(text) }.noted(note), holds_secret, shows_all })
    }

    /// The text as far as `page` needs it. Whoever reads on in a PDF gets all of it from the cache, since
    /// otherwise each call would lay out all pages before its own again.
    fn text(&self, bytes: &[u8], page: &Page) -> Result<Text, Error> {
        if documents::is_picture(bytes) {
            return Ok(Text { text: documents::picture_as_document(bytes, &self.request)?, complete: true });
        }
        let is_whole = self.request.pages.is_none() && self.request.password.is_none();
        if is_whole && !page.is_first() && documents::is_pdf(bytes) {
            let extract = || documents::read(bytes, &self.request, |_, _| false).map(|all| all.text);
            if let Ok(text) =
                self.cache.text_of(bytes, extract, |text| !is_sensitive(&self.planner.gate, text))
            {
                return Ok(Text { text, complete: true });
            }
        }
        let lines = page.lines_needed();
        // Lines may be whole paragraphs, and a page of them is full long before it has them all.
        let is_full = |length: usize| page.is_first() && length > 4 * ALWAYS_CHECKED;
        documents::read(bytes, &self.request, |have, length| {
            (have >= lines && length >= ALWAYS_CHECKED) || is_full(length)
        })
    }

    /// A document is sensitive as a whole, also for a call that asks for other pages.
    fn start_holds_secret(&self, bytes: &[u8]) -> bool {
        if self.request.pages.is_none() || documents::is_picture(bytes) {
            return false;
        }
        let whole = Request { pages: None, ..self.request.clone() };
        documents::read(bytes, &whole, |_, length| length >= ALWAYS_CHECKED)
            .is_ok_and(|start| secrets::found_in(&start.text))
    }
}

fn has_a_word(text: &str) -> bool {
    text.split(|sign: char| !sign.is_alphanumeric()).any(|word| word.chars().count() >= 4)
}
