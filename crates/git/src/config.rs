//! One file of git's settings.

use std::path::{Path, PathBuf};

use gix_config::file::{Metadata, init};

use crate::file::{Links, path_from, read_small};

/// The settings in one file, without those of the files that it includes.
pub struct Config(gix_config::File);

impl Config {
    /// The settings at `path`, unless there is no such file or git would refuse it too.
    pub fn read(path: &Path, links: Links) -> Option<Self> {
        let (bytes, options) =
            (read_small(path, links)?, init::Options { lossy: true, ..Default::default() });
        gix_config::File::from_bytes_no_includes(&bytes, Metadata::api(), options).ok().map(Self)
    }

    /// Every value of `key` in the sections of this name, whatever their subsection, as a path.
    pub fn paths(&self, section: &str, key: &str) -> Vec<PathBuf> {
        let sections = self.0.sections_by_name(section).into_iter().flatten();
        sections.flat_map(|section| section.values(key)).map(|value| path_from(&value)).collect()
    }

    /// How many bytes the ids of the repository's objects have.
    pub(crate) fn id_length(&self) -> usize {
        if self.0.string("extensions.objectFormat").is_some_and(|format| format == "sha256") {
            32
        } else {
            20
        }
    }
}
