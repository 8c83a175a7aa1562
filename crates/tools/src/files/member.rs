//! Paths that lead into a file, such as `post.eml/invoices.zip/march.pdf`.
//!
//! The rules judge such a path as if each container were a directory, and each container as the
//! file that it is.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use documents::{DEEPEST_MEMBER, Error, LARGEST_FILE, Wanted};
use folder::{Kind, Target};
use policy::Effect;

use super::password::Locked;
use super::planner::Planner;

/// A file on disk, and a path within it.
#[derive(Clone)]
pub(super) struct Inside {
    pub container: Target,
    /// With `/`. It is empty for all that the container holds.
    pub path: String,
}

/// How far a path within a container leads.
pub(super) struct Opened {
    /// The content of the last member on the way, or of the container if there is none.
    pub bytes: Vec<u8>,
    /// The path of each member on the way, from the container and as that spells it.
    pub members: Vec<String>,
    /// What is left of the path, which names no member.
    pub rest: String,
    /// Whether a password was known for a file on the way.
    pub is_unlocked: bool,
}

impl Inside {
    /// Where `target` lies, if one of the directories in its path is a file.
    pub fn of(target: &Target, planner: &Planner) -> Option<Self> {
        if target.kind() != Kind::Missing {
            return None;
        }
        let mut above = target.path().ancestors().skip(1).filter_map(|path| planner.folder.at(path).ok());
        let container =
            above.find(|above| above.kind() != Kind::Missing).filter(|found| found.kind() == Kind::File)?;
        let names: Vec<_> = target
            .path()
            .strip_prefix(container.path())
            .ok()?
            .iter()
            .map(|name| name.to_string_lossy())
            .collect();
        Some(Self { path: names.join("/"), container })
    }

    /// Each path on the way to this one, since any of them may be a member.
    pub fn steps(&self) -> Vec<String> {
        Vec::from_iter(self.path.match_indices('/').map(|(end, _)| self.path[..end].to_owned()))
    }

    /// Follows the path through as many members as it names.
    pub fn open(&self, planner: &Planner) -> io::Result<Opened> {
        let mut opened = Opened {
            bytes: self.container.read(LARGEST_FILE)?,
            members: Vec::new(),
            rest: self.path.clone(),
            is_unlocked: false,
        };
        while !opened.rest.is_empty() {
            let Some(member) = self.members(&opened, Wanted::One(&opened.rest), planner)?.pop() else {
                break;
            };
            opened.is_unlocked |= planner.gate.password_of(&self.path_to(&opened)).is_some();
            let depth = member.name.split('/').count();
            opened.rest = opened.rest.split('/').skip(depth).collect::<Vec<_>>().join("/");
            opened.bytes = member.bytes.map_err(|error| self.failure(&opened, error))?;
            opened.members.push(opened.path_of(&member.name));
        }
        Ok(opened)
    }

    /// The members of what has been opened.
    pub fn members(
        &self,
        opened: &Opened,
        wanted: Wanted,
        planner: &Planner,
    ) -> io::Result<Vec<documents::Member>> {
        if opened.members.len() >= DEEPEST_MEMBER {
            return Err(io::Error::other(format!(
                "it lies more than {DEEPEST_MEMBER} files deep; unpack the outer ones"
            )));
        }
        let path = self.path_to(opened);
        if !documents::is_document(&path, head(&opened.bytes)) {
            return Err(io::Error::other("it lies in a file that is no ZIP archive, mail or document"));
        }
        let password = planner.gate.password_of(&path);
        documents::unlocked_members(&opened.bytes, &path.to_string_lossy(), wanted, password.as_deref())
            .map_err(|error| self.failure(opened, error))
    }

    /// The error for members that cannot be taken out of what has been opened.
    pub fn failure(&self, opened: &Opened, error: Error) -> io::Error {
        Locked::or_other(error, &self.path_to(opened), &opened.bytes)
    }

    fn path_to(&self, opened: &Opened) -> PathBuf {
        let container = self.container.path();
        opened.members.last().map_or_else(|| container.to_owned(), |member| container.join(member))
    }

    /// The effects of reading the container and these `members`. `spelt` is the path as it was given,
    /// with the links on its way. An answer counts for the container as it is now.
    pub fn reading(
        &self,
        spelt: &Target,
        members: &[String],
        holds_secret: bool,
        planner: &Planner,
    ) -> Vec<Effect> {
        let mut effects = planner.reading(spelt, holds_secret);
        for member in members {
            if self.container.path().join(member) != spelt.path() {
                effects.push(self.reading_member(member, false, planner));
            }
        }
        if spelt.path() != self.container.path() {
            effects.extend(planner.reading(&self.container, false));
        }
        for effect in &mut effects {
            if let Effect::Read(target) = effect {
                target.version = self.container.version().to_string();
            }
        }
        effects
    }

    /// The effect of reading one member, by its path from the container.
    pub fn reading_member(&self, member: &str, holds_secret: bool, planner: &Planner) -> Effect {
        let (path, version) = (self.container.path().join(member), self.container.version().to_string());
        let in_temp = planner.in_temp(&path);
        Effect::Read(policy::Target { path, alias: None, is_dir: false, holds_secret, in_temp, version })
    }

    /// Why the rules hide this member, if they do.
    pub fn hidden(&self, member: &str, planner: &Planner) -> Option<policy::Hidden> {
        planner.hidden(&self.container.path().join(member), Kind::File)
    }
}

impl Opened {
    /// The path from the container to a member of this file.
    pub fn path_of(&self, member: &str) -> String {
        self.members.last().map_or(member.into(), |outer| format!("{outer}/{member}"))
    }
}

/// The start of a member, which tells its kind.
pub(super) fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(1024)]
}

pub(super) fn not_found() -> io::Error {
    io::Error::other("there is no such member; read the file that it should be in for their names")
}

/// The text of the container at `path` without the names of members that are blocked or sensitive. As in
/// a listing, the sensitive ones are counted.
pub(super) fn without_hidden<'t>(text: &'t str, path: &Path, planner: &Planner) -> Cow<'t, str> {
    let hidden =
        |line: &str| planner.hidden(&path.join(documents::listed_member(line.trim_end())?), Kind::File);
    if !text.lines().any(|line| hidden(line).is_some()) {
        return text.into();
    }
    let (mut kept, mut sensitive) = (String::new(), 0);
    for line in text.split_inclusive('\n') {
        match hidden(line) {
            None => kept += line,
            Some(why) => sensitive += usize::from(why == policy::Hidden::Sensitive),
        }
    }
    if sensitive > 0 { format!("[Sensitive members that are not listed: {sensitive}]\n{kept}") } else { kept }
        .into()
}
