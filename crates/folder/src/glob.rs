//! Choosing files by a pattern for their name or path.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};

use crate::resolve::looks;

/// A pattern such as `*.{rs,toml}`, `src/**/*.rs` or `!*.lock`. Without a slash it is about the
/// name alone. It ignores letter case, and the differences between names that nobody sees.
#[derive(Clone, Debug)]
pub struct Glob {
    matcher: GlobMatcher,
    name_only: bool,
    negated: bool,
}

impl Glob {
    /// Compiles `pattern`, or says what is wrong with it.
    pub fn new(pattern: &str) -> Result<Self, String> {
        let body = pattern.strip_prefix('!').unwrap_or(pattern).trim_end_matches('/');
        let plain = looks(body.trim_start_matches("./").trim_start_matches('/').as_ref()).to_lowercase();
        let glob =
            GlobBuilder::new(&plain).literal_separator(true).build().map_err(|error| error.to_string())?;
        Ok(Self {
            matcher: glob.compile_matcher(),
            name_only: !body.contains('/'),
            negated: pattern.starts_with('!'),
        })
    }

    /// Whether the pattern chooses `path`, when it is read from either of the two `bases`.
    pub fn chooses(&self, path: &Path, bases: [&Path; 2]) -> bool {
        let matches = |part: &std::ffi::OsStr| self.matcher.is_match(looks(part).to_lowercase());
        let matched = match self.name_only {
            true => path.file_name().is_some_and(matches),
            false => bases
                .iter()
                .filter_map(|base| path.strip_prefix(base).ok())
                .any(|way| matches(way.as_os_str())),
        };
        matched != self.negated
    }
}
