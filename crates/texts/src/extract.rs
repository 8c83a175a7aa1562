//! From a file to the texts of it and of all that is inside it.

use std::path::Path;
use std::time::Duration;

use documents::{Error, Member, Request, Tesseract, Wanted};
use folder::Target;

use crate::{Gap, Part, Recognition};

/// Up to this many pictures in a directory or an archive may be scans. More are an album, and take too long.
pub const FEW_PICTURES: usize = 20;
/// The most that all members of one file may unpack to, however they are nested.
const LARGEST_UNPACKED: u64 = 256 << 20;
/// A file that was written more recently could be written again without getting another version.
const SETTLED: Duration = Duration::from_secs(3);

/// Extracts the texts of one file.
pub struct Extractor<'a> {
    /// The cache, and what is done about scans and sensitive content.
    pub recognition: Recognition<'a>,
    /// Whether the rules hide the member with this path within the file.
    pub is_hidden: &'a dyn Fn(&str) -> bool,
    /// What the user has typed to open the member with this path, or with the empty one the file.
    pub password_of: &'a dyn Fn(&str) -> Option<String>,
}

impl Extractor<'_> {
    /// The parts of the document or picture at `target`. The first is the file's own.
    pub fn parts(&self, target: &Target) -> Vec<Part> {
        let bytes = match target.read(documents::LARGEST_FILE) {
            Ok(bytes) => bytes,
            Err(error) => return vec![Part::missing("", Gap::Failed(error.to_string()))],
        };
        let name = target.path().file_name().unwrap_or_default().to_string_lossy();
        let without_passwords = Extractor { password_of: &|_| None, ..*self };
        let parts = without_passwords.locked_parts(target, &name, &bytes);
        if !can_be_unlocked(&parts, self.password_of) {
            return parts;
        }
        // What a password guards stays guarded, so this cache is never committed.
        let cache = &self.recognition.cache.held_back();
        Extractor { recognition: Recognition { cache, ..self.recognition }, ..*self }.parts_of(&name, &bytes)
    }

    /// The parts as anyone can have them, which alone are cached.
    fn locked_parts(&self, target: &Target, name: &str, bytes: &[u8]) -> Vec<Part> {
        if self.recognition.returns_sensitive {
            return self.parts_of(name, bytes);
        }
        let cache = self.recognition.cache;
        let extension = target.path().extension().unwrap_or_default().to_ascii_lowercase();
        let key = cache.key(&[b"file", extension.as_encoded_bytes(), bytes]);
        let parts = cache.get(&key).filter(|parts| is_current(parts, self.is_hidden)).unwrap_or_else(|| {
            let parts = self.parts_of(name, bytes);
            if parts.iter().all(|part| part.gap != Some(Gap::Unfinished)) {
                cache.put(&key, &parts);
            }
            parts
        });
        let is_settled = target.modified().is_some_and(|time| time.elapsed().is_ok_and(|age| age > SETTLED));
        if is_settled && target.check_unchanged().is_ok() {
            cache.link(&key, target.path(), target.version());
        }
        parts
    }

    /// The same for the content of a file with this name, which is not looked for in the cache.
    pub fn parts_of(&self, name: &str, bytes: &[u8]) -> Vec<Part> {
        let mut found = Found { parts: Vec::new(), room: LARGEST_UNPACKED };
        self.add("", name, bytes, 0, &mut found);
        found.parts
    }

    fn add(&self, member: &str, name: &str, bytes: &[u8], depth: usize, found: &mut Found) {
        let request = Request { password: (self.password_of)(member), ..Request::named(name) };
        let (text, gap) = self.text_of(&request, bytes).unwrap_or_else(|gap| (String::new(), Some(gap)));
        let is_sensitive = gap == Some(Gap::Sensitive) || (self.recognition.is_sensitive)(&text);
        if is_sensitive && !self.recognition.returns_sensitive {
            return found.parts.push(Part::missing(member, Gap::Sensitive));
        }
        let has_members = is_document(name, bytes)
            && (documents::lists_members(&text) || documents::is_only_pictures(&text));
        let own = found.parts.len();
        found.parts.push(Part { member: member.to_owned(), text, gap });
        if has_members {
            match found.unpack(&request, bytes, depth) {
                Ok(members) => self.add_members(member, members, depth + 1, found),
                Err(gap) => found.parts[own].gap = Some(gap),
            }
        }
    }

    fn add_members(&self, container: &str, members: Vec<Member>, depth: usize, found: &mut Found) {
        let is_picture =
            |member: &Member| member.bytes.as_ref().is_ok_and(|bytes| documents::is_picture(bytes));
        let reads_pictures = members.iter().filter(|member| is_picture(member)).count() <= FEW_PICTURES;
        for member in members {
            let path = if container.is_empty() {
                member.name.clone()
            } else {
                format!("{container}/{}", member.name)
            };
            if (self.is_hidden)(&path) {
                found.parts.push(Part::missing(&path, Gap::Hidden));
            } else if is_picture(&member) && !(reads_pictures && Tesseract::is_installed()) {
                found.parts.push(Part::missing(&path, Gap::Picture));
            } else {
                match member.bytes {
                    Ok(bytes) => self.add(&path, &member.name, &bytes, depth, found),
                    Err(error) => found.parts.push(Part::missing(&path, error.into())),
                }
            }
        }
    }

    fn text_of(&self, request: &Request, bytes: &[u8]) -> Result<(String, Option<Gap>), Gap> {
        let text = if documents::is_picture(bytes) {
            documents::picture_as_document(bytes, request)?
        } else if is_document(&request.name, bytes) {
            documents::read(bytes, request, |_, _| false)?.text
        } else {
            return Ok((folder::text::decode(bytes).ok_or(Gap::Binary)?.into(), None));
        };
        let (recognised, gap) =
            self.recognition.pages(bytes, &documents::scanned_pages(&text), request.password.as_deref());
        Ok((if recognised.is_empty() { text } else { documents::with_recognised(&text, &recognised) }, gap))
    }
}

/// Whether cached `parts` lack no member that the rules allow now.
pub fn is_current(parts: &[Part], is_hidden: &dyn Fn(&str) -> bool) -> bool {
    parts.iter().all(|part| part.gap != Some(Gap::Hidden) || is_hidden(&part.member))
}

/// Whether there is a password for a part that lacks one, or for the archive that it is in.
pub fn can_be_unlocked(parts: &[Part], password_of: &dyn Fn(&str) -> Option<String>) -> bool {
    let mut locked = parts.iter().filter(|part| part.gap == Some(Gap::Encrypted));
    locked.any(|part| {
        Path::new(&part.member).ancestors().any(|path| password_of(&path.to_string_lossy()).is_some())
    })
}

fn is_document(name: &str, bytes: &[u8]) -> bool {
    documents::is_document(Path::new(name), &bytes[..bytes.len().min(1024)])
}

struct Found {
    parts: Vec<Part>,
    /// How many more bytes may be unpacked.
    room: u64,
}

impl Found {
    fn unpack(&mut self, request: &Request, bytes: &[u8], depth: usize) -> Result<Vec<Member>, Gap> {
        let too =
            |what: &str| Gap::from(Error::Explained(format!("the files in it are {what} to be searched")));
        if depth >= documents::DEEPEST_MEMBER {
            return Err(too("nested too deeply"));
        }
        let members =
            |wanted| documents::unlocked_members(bytes, &request.name, wanted, request.password.as_deref());
        let listed = members(Wanted::Names)?;
        let size = listed.iter().fold(0, |size: u64, member| size.saturating_add(member.size));
        self.room = self.room.checked_sub(size).ok_or_else(|| too("too large"))?;
        Ok(members(Wanted::All)?)
    }
}
