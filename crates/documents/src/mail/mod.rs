//! Mails: who wrote to whom, the text, and a list of the attachments.

pub(crate) mod eml;
pub(crate) mod msg;

use std::io::Write;

use crate::Error;
use crate::members::{self, Entry};
use crate::screen::notation;

pub(crate) struct Mail {
    /// Names and values. Those without a value are not shown.
    headers: Vec<(&'static str, String)>,
    body: String,
    pub attachments: Vec<Entry<'static>>,
}

impl Mail {
    pub fn write(self, out: &mut dyn Write) -> Result<(), Error> {
        for (name, value) in self.headers.iter().filter(|(_, value)| !value.is_empty()) {
            let value = value.replace(['\r', '\n'], " ");
            if notation::is_on() {
                writeln!(out, "{0}{name}{0}{value}", notation::FIELD)?;
            } else {
                writeln!(out, "{name}: {value}")?;
            }
        }
        // Before the text, so that they are on the first page of a long thread.
        members::list(&members::named(self.attachments)?, members::ATTACHMENT, out)?;
        Ok(writeln!(out, "\n{}", self.body.replace("\r\n", "\n").trim_end())?)
    }
}

fn address(name: &str, address: &str) -> String {
    match (name, address) {
        (only, "") | ("", only) => only.into(),
        _ if name == address => name.into(),
        _ => format!("{name} <{address}>"),
    }
}

fn attachment(name: String, content: Result<Vec<u8>, Error>) -> Entry<'static> {
    Entry { name, size: content.as_ref().map_or(0, Vec::len) as u64, read: Box::new(|| content) }
}

/// The name for an attached mail.
fn name_by_subject(subject: &str, extension: &str) -> String {
    let subject = subject[..subject.floor_char_boundary(100)].replace(['/', '\\'], "_");
    format!("{}.{extension}", if subject.is_empty() { "mail" } else { &subject })
}
