//! Files inside files: an archive's members, a mail's attachments and a document's pictures.
//!
//! A container's text only lists them. Each has a path of its own, such as `a.zip/b.pdf`, which the
//! caller judges by the rules for files before it uses the bytes.

use std::collections::HashSet;
use std::io::Write;

use serde::{Deserialize, Serialize};

use crate::isolation::Parser;
use crate::request::{split_header, with_header};
use crate::screen::notation;
use crate::{Error, LARGEST_FILE, LARGEST_UNPACKED, format};

/// How many containers a path may lead through: `a.eml/b.zip/c.docx/image1.png` has three.
pub const DEEPEST_MEMBER: usize = 3;
/// The most members that a container may have.
pub const MOST_MEMBERS: usize = 100_000;

pub(crate) const PARSER: Parser = Parser { name: "members", parse: write_members };

/// The starts of the lines that list a member in its container's text.
pub(crate) const MEMBER: &str = "[Member] ";
pub(crate) const ATTACHMENT: &str = "[Attachment] ";

/// A file inside a file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Member {
    /// A relative path with `/`, which no other member has. It never leads upwards.
    pub name: String,
    /// Its length when unpacked, as the container states it.
    pub size: u64,
    /// Its content, or why that cannot be had. With [`Wanted::Names`] it is empty.
    pub bytes: Result<Vec<u8>, Error>,
}

/// Which members to take out.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    /// All, without their content.
    Names,
    /// All.
    All,
    /// The one that this path names or leads through.
    One(&'a str),
}

/// The members of the file `name` with these `bytes`, in their order.
pub fn members(bytes: &[u8], name: &str, wanted: Wanted) -> Result<Vec<Member>, Error> {
    unlocked_members(bytes, name, wanted, None)
}

/// Like [`members`], with what the user gave to open the file.
pub fn unlocked_members(
    bytes: &[u8],
    name: &str,
    wanted: Wanted,
    password: Option<&str>,
) -> Result<Vec<Member>, Error> {
    let path = if let Wanted::One(path) = wanted { Some(path) } else { None };
    let input = with_header(&(name, path, !matches!(wanted, Wanted::Names), password), bytes);
    let output = PARSER.run_up_to(&input, LARGEST_UNPACKED as u64 + LARGEST_FILE)?;
    let (mut members, mut rest) = (Vec::new(), &output[..]);
    while !rest.is_empty() {
        let ((mut member, length), after): ((Member, usize), _) = split_header(rest)?;
        let (content, after) = after.split_at_checked(length).ok_or(Error::Damaged)?;
        // A helper that a file has subverted must not get to name paths.
        if member.name != safe_name(&member.name) {
            return Err(Error::Damaged);
        }
        member.bytes = member.bytes.map(|_| content.to_vec());
        members.push(member);
        rest = after;
    }
    Ok(members)
}

/// Whether the text of a document lists any member.
pub fn lists_members(text: &str) -> bool {
    [MEMBER, ATTACHMENT].iter().any(|label| memchr::memmem::find(text.as_bytes(), label.as_bytes()).is_some())
}

/// The name of the member that a line of a container's text lists.
pub fn listed_member(line: &str) -> Option<&str> {
    let entry = line.strip_prefix(MEMBER).or(line.strip_prefix(ATTACHMENT))?;
    Some(entry.rsplit_once(" (")?.0)
}

/// A member inside the helper, whose content is unpacked only if it is wanted.
pub(crate) struct Entry<'a> {
    pub name: String,
    pub size: u64,
    pub read: Box<dyn FnOnce() -> Result<Vec<u8>, Error> + 'a>,
}

impl Entry<'_> {
    /// The same with its content unpacked, so that it outlives its container.
    pub fn into_owned<'any>(self) -> Entry<'any> {
        let content = (self.read)();
        Entry { name: self.name, size: self.size, read: Box::new(|| content) }
    }
}

/// Gives each entry a name that is safe and its own. A second file of one name goes into a directory
/// `copy-2`, so that the rules for its name still bind it.
pub(crate) fn named(mut entries: Vec<Entry>) -> Result<Vec<Entry>, Error> {
    if entries.len() > MOST_MEMBERS {
        return Err(Error::Explained(format!("it holds more than {MOST_MEMBERS} files")));
    }
    let (mut taken, mut copies) = (HashSet::new(), std::collections::HashMap::new());
    for entry in &mut entries {
        let name = safe_name(&entry.name);
        entry.name = name.clone();
        while !taken.insert(entry.name.to_lowercase()) {
            let copy: &mut usize = copies.entry(name.to_lowercase()).or_insert(1);
            *copy += 1;
            entry.name = format!("copy-{copy}/{name}");
        }
    }
    Ok(entries)
}

/// Lists entries in their container's text.
pub(crate) fn list(entries: &[Entry], label: &str, out: &mut dyn Write) -> Result<(), Error> {
    for entry in entries {
        if notation::is_on() {
            writeln!(out, "{0}{1}{0}{2}", notation::MEMBER, entry.size, entry.name)?;
        } else {
            writeln!(out, "{label}{} ({} bytes)", entry.name, entry.size)?;
        }
    }
    Ok(())
}

/// `name` as a relative path that means the same on every system. Windows drops dots and spaces at the
/// end of a name, and takes a colon for a drive or a stream.
fn safe_name(name: &str) -> String {
    let parts = name.split(['/', '\\']).map(|part| part.trim_end_matches(['.', ' ']));
    let path = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
    let path = path.replace(|letter: char| letter.is_control() || letter == ':', "_");
    if path.is_empty() { "unnamed".into() } else { path }
}

fn write_members(input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let (header, bytes) = split_header(input)?;
    let (name, path, with_content, password): (String, Option<String>, bool, Option<String>) = header;
    let mut entries = format::entries(bytes, &name, password.as_deref())?;
    if let Some(path) = path {
        let path = composed(&path);
        entries.retain(|entry| {
            path.strip_prefix(&composed(&entry.name))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        });
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.name.len()));
        entries.truncate(1);
    }
    if with_content && entries.iter().map(|entry| u128::from(entry.size)).sum::<u128>() > LARGEST_UNPACKED {
        return Err(Error::TooLarge);
    }
    for Entry { name, size, read } in entries {
        let content = if with_content { read() } else { Ok(Vec::new()) };
        let bytes = content.as_ref().map(|_| Vec::new()).map_err(Error::clone);
        let content = content.unwrap_or_default();
        out.write_all(&with_header(&(Member { name, size, bytes }, content.len()), &[]))?;
        out.write_all(&content)?;
    }
    Ok(())
}

/// Archives from macOS spell `ü` as two characters, and nobody types it so.
fn composed(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}
