//! Outlook's mails: properties in a compound file, as the specification [MS-OXMSG] has them.

use std::io::{Cursor, Write};
use std::path::Path;

use super::Mail;
use crate::legacy::{Compound, Fields, code_page};
use crate::members::Entry;
use crate::{Error, html, rtf};

/// The stream that has all properties of fixed size.
pub(crate) const PROPERTIES: &str = "__properties_version1.0";
const ATTACHED_MAIL: &str = "__substg1.0_3701000D";

/// Properties, by their numbers.
const SUBJECT: usize = 0x0037;
const SENT_AT: usize = 0x0039;
const RECIPIENT_KIND: usize = 0x0c15;
const SENDER_NAME: usize = 0x0c1a;
const SENDER_ADDRESS: [usize; 2] = [0x5d01, 0x0c1f];
const SHOWN_RECIPIENTS: [usize; 3] = [0x0e04, 0x0e03, 0x0e02];
const DELIVERED_AT: usize = 0x0e06;
const PLAIN_BODY: usize = 0x1000;
const RTF_BODY: usize = 0x1009;
const HTML_BODY: usize = 0x1013;
const NAME: usize = 0x3001;
const ADDRESS: [usize; 2] = [0x39fe, 0x3003];
const CONTENT: usize = 0x3701;
const FILE_NAME: [usize; 3] = [0x3707, 0x3704, NAME];
const HTML_CODE_PAGE: usize = 0x3fde;
const CODE_PAGE: usize = 0x3ffd;

struct Reader<'r, 'a> {
    file: &'r mut Compound<'a>,
    encoding: &'static encoding_rs::Encoding,
}

pub(crate) fn read(file: &mut Compound) -> Result<Mail, Error> {
    let mut reader = Reader { file, encoding: encoding_rs::WINDOWS_1252 };
    let html_page = reader.number("", HTML_CODE_PAGE).map(|page| page as u32 as usize);
    reader.encoding =
        code_page(reader.number("", CODE_PAGE).map(|page| page as u32 as usize).or(html_page).unwrap_or(0));
    let mut headers =
        vec![("From", super::address(&reader.text("", &[SENDER_NAME]), &reader.text("", &SENDER_ADDRESS)))];
    let mut recipients: [Vec<String>; 3] = Default::default();
    for storage in reader.storages("__recip") {
        let kind = reader.number(&storage, RECIPIENT_KIND).map_or(1, |kind| kind as usize & 3).max(1);
        recipients[kind - 1]
            .push(super::address(&reader.text(&storage, &[NAME]), &reader.text(&storage, &ADDRESS)));
    }
    for ((name, people), shown) in ["To", "Cc", "Bcc"].into_iter().zip(recipients).zip(SHOWN_RECIPIENTS) {
        headers.push((name, if people.is_empty() { reader.text("", &[shown]) } else { people.join(", ") }));
    }
    // Windows counts tenths of microseconds since 1601.
    let time = reader.number("", SENT_AT).or_else(|| reader.number("", DELIVERED_AT));
    let date =
        time.map(|time| mail_parser::DateTime::from_timestamp((time / 10_000_000) as i64 - 11_644_473_600));
    headers.push(("Date", date.map(|date| date.to_rfc822()).unwrap_or_default()));
    headers.push(("Subject", reader.text("", &[SUBJECT])));
    let body = reader.body(html_page.unwrap_or(65_001));
    let attachments = reader.storages("__attach").iter().map(|storage| reader.attachment(storage)).collect();
    Ok(Mail { headers, body, attachments })
}

impl Reader<'_, '_> {
    fn storages(&self, prefix: &str) -> Vec<String> {
        let names = self.file.0.read_root_storage().map(|entry| entry.name().to_owned());
        names.filter(|name| name.starts_with(prefix)).collect()
    }

    fn stream(&mut self, storage: &str, property: usize, kind: usize) -> Option<Vec<u8>> {
        self.file.read(format!("{storage}/__substg1.0_{property:04X}{kind:04X}")).ok()
    }

    fn bytes(&mut self, storage: &str, property: usize) -> Option<Vec<u8>> {
        self.stream(storage, property, 0x102)
    }

    /// The first of these properties that has a text.
    fn text(&mut self, storage: &str, properties: &[usize]) -> String {
        let mut texts =
            properties.iter().filter_map(|&property| match self.stream(storage, property, 0x1f) {
                Some(wide) => Some(wide.wide_text(0, usize::MAX)),
                None => Some(
                    self.encoding
                        .decode(&self.stream(storage, property, 0x1e)?)
                        .0
                        .trim_end_matches('\0')
                        .into(),
                ),
            });
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }

    fn number(&mut self, storage: &str, property: usize) -> Option<u64> {
        let table = self.file.read(format!("{storage}/{PROPERTIES}")).ok()?;
        let mut entries = table.after(if storage.is_empty() { 32 } else { 8 }).chunks_exact(16);
        Some(u64::from_le_bytes(entries.find(|entry| entry.short(2) == property)?[8..].try_into().ok()?))
    }

    fn body(&mut self, html_page: usize) -> String {
        let page = match self.bytes("", HTML_BODY) {
            Some(bytes) => code_page(html_page).decode(&bytes).0.into(),
            None => self.text("", &[HTML_BODY]),
        };
        if !page.is_empty() {
            return html::text(&page);
        }
        let plain = self.text("", &[PLAIN_BODY]);
        let Some(packed) = self.bytes("", RTF_BODY).filter(|_| plain.trim().is_empty()) else { return plain };
        // The library gives each byte as the character with its number.
        let unpacked = compressed_rtf::decompress_rtf(&packed).ok();
        let text =
            unpacked.and_then(|rtf| rtf::text(&rtf.chars().map(|byte| byte as u8).collect::<Vec<_>>()).ok());
        text.unwrap_or("[Its text is damaged.]".into())
    }

    fn attachment(&mut self, storage: &str) -> Entry<'static> {
        let inner = format!("/{storage}/{ATTACHED_MAIL}");
        if self.file.has(&format!("{inner}/{PROPERTIES}")) {
            let name = super::name_by_subject(&self.text(&inner, &[SUBJECT]), "msg");
            return super::attachment(name, self.as_file(Path::new(&inner)));
        }
        let missing = || {
            Error::Explained(
                "it is a link or an embedded object, which the user has to save from Outlook".into(),
            )
        };
        super::attachment(self.text(storage, &FILE_NAME), self.bytes(storage, CONTENT).ok_or_else(missing))
    }

    /// An attached mail is a storage within its outer one. This copies it into a file of its own.
    fn as_file(&mut self, storage: &Path) -> Result<Vec<u8>, Error> {
        let mut copy = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
        let names = self.file.0.walk_storage("/__nameid_version1.0").into_iter().flatten();
        let entries: Vec<cfb::Entry> = self.file.0.walk_storage(storage)?.skip(1).chain(names).collect();
        for entry in entries {
            let path = entry.path().strip_prefix(storage).unwrap_or(entry.path());
            if entry.is_storage() {
                copy.create_storage_all(path)?;
                continue;
            }
            let mut bytes = self.file.read(entry.path())?;
            // The properties of a mail that stands alone have 8 more bytes before them.
            if path == Path::new(PROPERTIES) && bytes.len() >= 24 {
                bytes.splice(24..24, [0; 8]);
            }
            copy.create_stream(path)?.write_all(&bytes)?;
        }
        copy.flush()?;
        Ok(copy.into_inner().into_inner())
    }
}
