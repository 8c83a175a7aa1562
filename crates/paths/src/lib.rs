//! Real paths, spelt as people and other programs spell them.
//!
//! On Windows, `canonicalize` answers with `\\?\C:\…`, which users do not know and Node cannot open. Here that prefix
//! is always taken off, also from long paths, for which the standard library puts it back by itself. If only short
//! paths lost it, a long one would not start with its own folder, and no rule would match it.

use std::io;
use std::path::{Path, PathBuf};

/// Takes the place of `canonicalize` in all code that runs on Windows.
pub trait RealPath {
    /// The absolute path with every link followed. It must exist.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        self.canonicalize().map(plain)
    }
}

/// On Windows, the path without `\\?\` before its drive or share. Elsewhere, the path as it is.
pub fn plain(path: PathBuf) -> PathBuf {
    if cfg!(windows)
        && let Some(plain) = path.to_str().and_then(without_verbatim_prefix)
    {
        return plain.into();
    }
    path
}

fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

/// Whether Windows takes this name for a device, in whichever folder it stands.
pub fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let number = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_port = number.is_some_and(|number| number.chars().count() == 1 && "123456789¹²³".contains(number));
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drives_and_shares_lose_their_prefix() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\Users\Ada").unwrap(), r"C:\Users\Ada");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\office\files\a").unwrap(), r"\\office\files\a");
        assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\a"), None);
        assert_eq!(without_verbatim_prefix(r"C:\Users"), None);
    }

    #[test]
    fn devices_are_told_from_names_that_start_like_them() {
        assert!(["nul", "CON.txt", "aux .tar.gz", "Com1", "lpt².doc"].into_iter().all(is_windows_device));
        assert!(!["null", "contract.txt", "com", "com12", "a.nul"].into_iter().any(is_windows_device));
    }
}
