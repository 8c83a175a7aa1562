//! The one description of a view from which every back end is made.
//!
//! A [`Share`] lets a path in, and a [`Mask`] takes part of a share back. Both lists are sorted so that a
//! folder comes before what is in it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A path that a command sees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Share {
    #[serde(with = "any_bytes")]
    pub path: PathBuf,
    pub kind: Kind,
}

/// What is at a shared path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// The real thing, to change.
    Writable,
    /// The real thing, to read.
    ReadOnly,
    /// The real folder, with changes going to this one of Snotra's instead.
    Overlay(#[serde(with = "any_bytes")] PathBuf),
    /// This folder of Snotra's, to change.
    Private(#[serde(with = "any_bytes")] PathBuf),
    /// This folder of Snotra's, to read.
    Given(#[serde(with = "any_bytes")] PathBuf),
    /// An empty, read-only folder on the way to other shares.
    EmptyParent,
    /// A link to this path.
    Link(#[serde(with = "any_bytes")] PathBuf),
}

impl Share {
    pub fn new(path: impl Into<PathBuf>, kind: Kind) -> Self {
        Self { path: path.into(), kind }
    }

    /// Whether the command sees there what the user sees.
    pub fn is_real(&self) -> bool {
        matches!(self.kind, Kind::Writable | Kind::ReadOnly | Kind::Overlay(_))
    }

    /// Whether `inner`, which lies in this share, adds nothing to it.
    fn includes(&self, inner: &Share) -> bool {
        match (&self.kind, &inner.kind) {
            (Kind::Link(_), _) | (Kind::EmptyParent, Kind::EmptyParent) => true,
            (Kind::ReadOnly | Kind::Overlay(_), Kind::Writable) => false,
            (_, Kind::Private(_) | Kind::Given(_)) => self.path == inner.path,
            _ => self.is_real(),
        }
    }
}

/// A path in a share that is unreadable or, if not `hidden`, read-only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mask {
    #[serde(with = "any_bytes")]
    pub path: PathBuf,
    pub hidden: bool,
}

/// Shares and masks, with nothing in them twice and no mask over what is out of sight anyway.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub shares: Vec<Share>,
    pub masks: Vec<Mask>,
}

impl Layout {
    pub fn new(mut shares: Vec<Share>, hidden: Vec<PathBuf>, read_only: Vec<PathBuf>) -> Self {
        // A mask wins over every share in it.
        let is_under = |masks: &[PathBuf], path: &Path| masks.iter().any(|mask| begins(path, mask));
        shares.retain(|share| !(share.is_real() && is_under(&hidden, &share.path)));
        for share in &mut shares {
            if share.kind == Kind::Writable && is_under(&read_only, &share.path) {
                share.kind = Kind::ReadOnly;
            }
        }

        let mut layout = Self::default();
        shares.sort_by_key(|share| (share.kind != Kind::Writable, !share.is_real()));
        shares.sort_by(|a, b| a.path.cmp(&b.path));
        for share in shares {
            if !layout.share_of(&share.path).is_some_and(|outer| outer.includes(&share)) {
                layout.shares.push(share);
            }
        }

        let hidden = hidden.into_iter().map(|path| Mask { path, hidden: true });
        let read_only = read_only.into_iter().map(|path| Mask { path, hidden: false });
        let mut masks: Vec<_> = hidden.chain(read_only).filter(|mask| layout.is_open_to(mask)).collect();
        masks.sort_by(|a, b| a.path.cmp(&b.path));
        let (mut in_hidden, mut in_read_only) = (None::<PathBuf>, None::<PathBuf>);
        for mask in masks {
            let within =
                |outer: &Option<PathBuf>| outer.as_ref().is_some_and(|outer| begins(&mask.path, outer));
            if within(&in_hidden) || (!mask.hidden && within(&in_read_only)) {
                continue;
            }
            *(if mask.hidden { &mut in_hidden } else { &mut in_read_only }) = Some(mask.path.clone());
            layout.masks.push(mask);
        }
        layout
    }

    /// The innermost share that holds `path`.
    pub fn share_of(&self, path: &Path) -> Option<&Share> {
        self.shares.iter().rev().find(|share| begins(path, &share.path))
    }

    /// Whether the shares alone let a command change `path`.
    pub fn is_writable(&self, path: &Path) -> bool {
        self.share_of(path).is_some_and(|share| share.kind == Kind::Writable)
    }

    /// Whether the shares allow what `mask` is meant to stop.
    fn is_open_to(&self, mask: &Mask) -> bool {
        if mask.hidden {
            self.share_of(&mask.path).is_some_and(Share::is_real)
        } else {
            self.is_writable(&mask.path)
        }
    }
}

/// Whether a real path is a file or folder that holds none of the desktop's or the system's sockets.
/// Reading a socket's folder is enough to talk to it, and so to answer the system's dialogs.
pub fn is_shareable(path: &Path) -> bool {
    const LIVE: &[&str] = &[
        "/proc",
        "/sys",
        "/dev",
        "/run",
        "/var/run",
        "/private/var/run",
        "/tmp/.X11-unix",
        "/tmp/.ICE-unix",
    ];
    let is_live = LIVE.iter().any(|live| path.starts_with(live) || Path::new(live).starts_with(path));
    let is_drive_or_program =
        ["/run/media", "/run/current-system"].iter().any(|plain| path.starts_with(plain));
    (!is_live || is_drive_or_program) && path.metadata().is_ok_and(|kind| kind.is_file() || kind.is_dir())
}

/// [`Path::starts_with`], behind a comparison of bytes that settles most of the thousands of cases.
fn begins(path: &Path, folder: &Path) -> bool {
    let folder_bytes = folder.as_os_str().as_encoded_bytes();
    let folder_bytes = folder_bytes.strip_suffix(b"/").unwrap_or(folder_bytes);
    path.as_os_str().as_encoded_bytes().starts_with(folder_bytes) && path.starts_with(folder)
}

/// Writes a path as text with one character a byte, since a name that is not UTF-8 must be hidden too.
pub(crate) mod any_bytes {
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
        match path.to_str() {
            Some(text) if text.is_ascii() => to.serialize_str(text),
            _ => to.serialize_str(
                &path.as_os_str().as_encoded_bytes().iter().map(|&b| char::from(b)).collect::<String>(),
            ),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
        let text = String::deserialize(from)?;
        Ok(if text.is_ascii() {
            text.into()
        } else {
            super::path_from(text.chars().map(|c| c as u8).collect())
        })
    }
}

/// The path that these bytes spell in a file or a message.
pub(crate) fn path_from(bytes: Vec<u8>) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(&bytes).into_owned().into();
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn paths(list: &[&str]) -> Vec<PathBuf> {
        list.iter().map(PathBuf::from).collect()
    }

    #[test]
    fn a_mask_wins_over_the_shares_in_it_and_needless_entries_go() {
        let shares = vec![
            Share::new("/home/a/work/bin", Kind::ReadOnly),
            Share::new("/home/a/work", Kind::ReadOnly),
            Share::new("/home/a/work", Kind::Writable),
            Share::new("/home/a", Kind::Private("/profile/home".into())),
            Share::new("/home/a/blocked/bin", Kind::ReadOnly),
            Share::new("/home/a/skills/tidy", Kind::Writable),
        ];
        let hidden = paths(&[
            "/home/a/blocked",
            "/home/a/work/.aws/config",
            "/home/a/work/.aws",
            "/home/a/work/doc/.env",
        ]);
        let read_only = paths(&[
            "/home/a/skills",
            "/home/a/work/doc",
            "/home/a/work/doc/a",
            "/home/a/work/.aws",
            "/home/a/work-2",
        ]);
        let layout = Layout::new(shares, hidden, read_only);
        assert_eq!(
            layout.shares,
            [
                Share::new("/home/a", Kind::Private("/profile/home".into())),
                Share::new("/home/a/skills/tidy", Kind::ReadOnly),
                Share::new("/home/a/work", Kind::Writable),
            ]
        );
        let masks: Vec<_> =
            layout.masks.iter().map(|mask| (mask.path.to_str().unwrap(), mask.hidden)).collect();
        assert_eq!(
            masks,
            [("/home/a/work/.aws", true), ("/home/a/work/doc", false), ("/home/a/work/doc/.env", true)]
        );
    }

    #[test]
    fn every_name_reaches_the_helper_unchanged() {
        for name in [&b"/a/\xff\xfe/.env"[..], "/Grüße 修/.env".as_bytes(), b"/plain"] {
            let mask = Mask { path: path_from(name.to_vec()), hidden: true };
            assert_eq!(serde_json::from_slice::<Mask>(&serde_json::to_vec(&mask).unwrap()).unwrap(), mask);
        }
    }
}
