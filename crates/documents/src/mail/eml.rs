//! Mails as they are sent, in MIME.

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Address, Encoding, MessageParser, MessagePart, MimeHeaders, PartType};

use super::Mail;
use crate::members::Entry;
use crate::{Error, html};

/// Whether `bytes` start with a header, as a mail does.
pub(crate) fn is_mail(bytes: &[u8]) -> bool {
    let bytes = without_lead(bytes);
    let name = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)).count();
    name > 0 && bytes.get(name) == Some(&b':')
}

/// Without a byte-order mark, or the line that starts a mail in a mailbox file.
fn without_lead(bytes: &[u8]) -> &[u8] {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    match memchr::memchr(b'\n', bytes) {
        Some(end) if bytes.starts_with(b"From ") => &bytes[end + 1..],
        _ => bytes,
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<Mail, Error> {
    let bytes = without_lead(bytes);
    let mail = MessageParser::default().parse(bytes).ok_or(Error::Damaged)?;
    let people = |field: Option<&Address>| {
        let people = field.into_iter().flat_map(Address::iter);
        let person = |one: &mail_parser::Addr| {
            super::address(one.name().unwrap_or_default(), one.address().unwrap_or_default())
        };
        people.map(person).collect::<Vec<_>>().join(", ")
    };
    let headers = vec![
        ("From", people(mail.from())),
        ("Reply-To", people(mail.reply_to())),
        ("To", people(mail.to())),
        ("Cc", people(mail.cc())),
        ("Bcc", people(mail.bcc())),
        ("Date", mail.date().map(|date| date.to_rfc822()).unwrap_or_default()),
        ("Subject", mail.subject().unwrap_or_default().into()),
    ];
    // Of two forms of the text, a person sees the one in HTML.
    let mut body = String::new();
    for part in mail.html_bodies().filter(|part| part.attachment_name().is_none()) {
        match &part.body {
            PartType::Html(page) => body += &html::text(page),
            PartType::Text(text) => body.extend([text, "\n"]),
            _ => {}
        }
    }
    if mail.is_content_type("multipart", "encrypted") || mail.is_content_type("application", "pkcs7-mime") {
        body += "[Its text is encrypted or wrapped in a signature; the user has to save it from their mail program as PDF.]";
    }
    // A text with a file's name is an attachment also where it is shown inline: the rules for that name bind it.
    let is_attached = |(id, part): &(u32, &MessagePart)| {
        mail.attachments.contains(id) || (part.attachment_name().is_some() && !part.is_multipart())
    };
    let attachments =
        (0..).zip(&mail.parts).filter(is_attached).map(|(_, part)| attachment(part, bytes)).collect();
    Ok(Mail { headers, body, attachments })
}

fn attachment(part: &MessagePart, mail: &[u8]) -> Entry<'static> {
    let name =
        match (part.attachment_name(), part.message(), part.content_type().and_then(|kind| kind.subtype())) {
            (Some(name), ..) => name.into(),
            (_, Some(inner), _) => super::name_by_subject(inner.subject().unwrap_or_default(), "eml"),
            (.., None | Some("plain")) => "attachment.txt".into(),
            (.., Some(kind)) => format!("attachment.{kind}"),
        };
    // The library turns a text into UTF-8, but a file has to keep its bytes.
    let stored = mail.get(part.offset_body as usize..part.offset_end as usize).unwrap_or_default();
    let content = match part.encoding {
        _ if part.is_encoding_problem => None,
        _ if !part.is_text() => Some(part.contents().to_vec()),
        Encoding::Base64 => base64_decode(stored),
        Encoding::QuotedPrintable => quoted_printable_decode(stored),
        Encoding::None => Some(stored.to_vec()),
    };
    super::attachment(name, content.ok_or(Error::Damaged))
}
