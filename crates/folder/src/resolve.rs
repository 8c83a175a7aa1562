//! From a path as it was spelt to the real place that it names.
//!
//! This looks at the disk by path, which another program can race. That is harmless: the result
//! holds no link, and whoever uses it follows none.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};

use paths::RealPath;
use unicode_normalization::UnicodeNormalization;

/// As many links as Linux follows in one path.
const MOST_LINKS: usize = 40;
/// No system opens a longer path.
const LONGEST_PATH: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LastLink {
    Follow,
    Keep,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Resolved {
    pub path: PathBuf,
    /// The path as it read at each link on the way.
    pub aliases: Vec<PathBuf>,
    /// The candidates, if a name was missing and several looked like it.
    pub look_alikes: Vec<PathBuf>,
}

impl Resolved {
    pub fn exactly(path: &Path) -> io::Result<Self> {
        if path.components().any(|part| part == Component::ParentDir) {
            return Err(invalid("the path must not contain `..`"));
        }
        Ok(Self { path: path.components().collect(), ..Self::default() })
    }
}

/// Resolves `absolute`. `folder` is known to be a real path, which saves looking at its parts.
pub(crate) fn resolve(folder: &Path, absolute: &Path, last: LastLink) -> io::Result<Resolved> {
    let spelling = absolute.as_os_str().as_encoded_bytes();
    if spelling.len() > LONGEST_PATH {
        return Err(invalid("the path is too long"));
    }
    if spelling.contains(&0) {
        return Err(invalid("the path contains a NUL character"));
    }
    let mut rest = paths::plain(absolute.to_path_buf());
    // `C:notes.txt` starts wherever the process last was on that drive.
    if cfg!(windows) && !rest.is_absolute() {
        return Err(invalid("the path has a drive letter, but no backslash after it"));
    }
    if !is_plain(&rest, folder) {
        return Err(invalid(
            "the path names another computer, a device or a stream, or ends in a dot or a space",
        ));
    }
    let mut found = Resolved::default();
    while let Some(after_link) = found.descend(folder, &rest, last) {
        rest = after_link;
    }
    Ok(found)
}

/// Windows takes `AGENTS.md.` and `AGENTS.md::$DATA` for `AGENTS.md`, and merely looking at a share
/// signs in to its server.
fn is_plain(path: &Path, folder: &Path) -> bool {
    let is_plain_part = |part| match part {
        Component::Prefix(drive) => match drive.kind() {
            Prefix::Disk(_) => true,
            Prefix::Verbatim(name) => name.as_encoded_bytes().starts_with(b"Volume{"),
            _ => {
                let share = drive.as_os_str().to_string_lossy().replace('/', r"\");
                folder.iter().next().is_some_and(|own| own.eq_ignore_ascii_case(share))
            }
        },
        Component::Normal(name) => {
            let name = name.to_string_lossy();
            !name.contains(':') && !name.ends_with(['.', ' ']) && !paths::is_windows_device(&name)
        }
        _ => true,
    };
    !cfg!(windows) || path.components().all(is_plain_part)
}

impl Resolved {
    /// Goes down `path` as far as the first link, and returns what is then left to resolve.
    fn descend(&mut self, folder: &Path, path: &Path, last: LastLink) -> Option<PathBuf> {
        let mut parts = path.components();
        while let Some(part) = parts.next() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(self.path.pop()),
                Component::Prefix(_) => self.path.push(part),
                Component::RootDir => {
                    self.path.push(part);
                    // A drive letter may stand for a share or a directory.
                    if cfg!(windows)
                        && !folder.starts_with(&self.path)
                        && let Ok(real) = self.path.real_path()
                    {
                        self.path = real;
                    }
                }
                Component::Normal(name) => {
                    self.path.push(name);
                    let rest = parts.as_path();
                    let keep = last == LastLink::Keep && rest.as_os_str().is_empty();
                    if folder.starts_with(&self.path) || !self.settle_on_link(name) || keep {
                        continue;
                    }
                    // A circle of links stays in the path, where it makes every access fail.
                    if self.aliases.len() < MOST_LINKS
                        && let Ok(destination) = fs::read_link(&self.path).map(paths::plain)
                    {
                        // So does a link to another computer, through which nothing may even be looked at.
                        if !is_plain(&destination, folder) {
                            self.path.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
                            return None;
                        }
                        self.aliases.push(self.path.components().chain(parts.clone()).collect());
                        self.path.pop();
                        return Some(destination.join(rest));
                    }
                }
            }
        }
        None
    }

    /// Gives the last name its spelling on disk, and says whether it is a link.
    fn settle_on_link(&mut self, name: &OsStr) -> bool {
        let mut found = fs::symlink_metadata(&self.path);
        if found.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            match <[PathBuf; 1]>::try_from(look_alikes(&self.path, name)) {
                Ok([only]) => {
                    found = fs::symlink_metadata(&only);
                    self.path = only;
                }
                Err(others) => self.look_alikes.extend(others),
            }
        }
        let Ok(found) = found else { return false };
        // Elsewhere one file answers to several names: other letter case, short names, firmlinks.
        if !cfg!(target_os = "linux")
            && !found.is_symlink()
            && let Ok(real) = self.path.real_path()
        {
            self.path = real;
        }
        found.is_symlink()
    }
}

fn look_alikes(missing: &Path, name: &OsStr) -> Vec<PathBuf> {
    let Some(Ok(siblings)) = missing.parent().map(fs::read_dir) else { return Vec::new() };
    let wanted = looks(name);
    let mut found: Vec<_> = siblings
        .flatten()
        .filter(|sibling| {
            let other = sibling.file_name();
            !(other.is_ascii() && name.is_ascii()) && looks(&other) == wanted
        })
        .map(|sibling| sibling.path())
        .collect();
    found.sort();
    found
}

/// A name or a text without the differences that nobody sees. Not NFKC, which would take `m2` for `m²`.
pub(crate) fn looks(name: &OsStr) -> String {
    let plain = |c| match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' => ' ',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{2010}' | '\u{2011}' => '-',
        other => other,
    };
    name.to_string_lossy().nfc().map(plain).collect()
}

fn invalid(why: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why)
}
