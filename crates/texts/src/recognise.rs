//! The text of scanned pages, each recognised once.

use std::collections::BTreeMap;

use documents::Tesseract;

use crate::{Cache, Gap, Part, in_parallel};

/// How scanned pages get their text.
#[derive(Clone, Copy)]
pub struct Recognition<'a> {
    pub cache: &'a Cache,
    /// Whether a text holds sensitive content, and so must not be kept.
    pub is_sensitive: &'a (dyn Fn(&str) -> bool + Sync),
    /// Whether such a text is returned all the same, in place of [`Gap::Sensitive`].
    pub returns_sensitive: bool,
    /// Whether there is time for another page.
    pub has_time: &'a (dyn Fn() -> bool + Sync),
    /// How many pages are recognised at once.
    pub threads: usize,
}

impl Recognition<'_> {
    /// The text of those `pages` of a PDF or a picture that can be had, and why others are missing.
    pub fn pages(
        &self,
        bytes: &[u8],
        pages: &[usize],
        password: Option<&str>,
    ) -> (BTreeMap<usize, String>, Option<Gap>) {
        let (mut texts, mut gap) = (BTreeMap::new(), None);
        if pages.is_empty() {
            return (texts, gap);
        }
        let content = blake3::hash(bytes);
        let recognised = in_parallel(pages, self.threads, |&page| self.page(bytes, &content, page, password));
        for (&page, part) in pages.iter().zip(recognised) {
            match part.gap {
                None => drop(texts.insert(page, part.text)),
                Some(why @ (Gap::Sensitive | Gap::Unfinished)) if gap != Some(Gap::Sensitive) => {
                    gap = Some(why)
                }
                Some(why) => drop(gap.get_or_insert(why)),
            }
        }
        (texts, gap)
    }

    fn page(&self, bytes: &[u8], content: &blake3::Hash, page: usize, password: Option<&str>) -> Part {
        let key = self.cache.key(&[b"page", content.as_bytes(), page.to_string().as_bytes()]);
        let known = self.cache.get(&key).and_then(|mut parts| parts.pop());
        if let Some(part) = known.filter(|part| !self.returns_sensitive || part.gap != Some(Gap::Sensitive)) {
            return part;
        }
        if Tesseract::is_installed() && !(self.has_time)() {
            return Part::missing("", Gap::Unfinished);
        }
        let Some(tesseract) = Tesseract::find() else { return Part::missing("", Gap::Scan) };
        let part = match tesseract.recognise(bytes, page, password) {
            Ok(text) => Part { text, ..Part::default() },
            Err(error) => return Part::missing("", error.into()),
        };
        let kept =
            if (self.is_sensitive)(&part.text) { Part::missing("", Gap::Sensitive) } else { part.clone() };
        // What a password guards stays guarded.
        if password.is_none() {
            self.cache.put(&key, std::slice::from_ref(&kept));
        }
        if self.returns_sensitive { part } else { kept }
    }
}
