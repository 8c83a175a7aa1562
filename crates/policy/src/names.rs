//! What a path's name says about it. The names are in `names.txt`; only the layouts of a git folder, of
//! installed packages and of `/proc` are code. Every function takes folded paths (see [`crate::glob::fold`]).

use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::glob::Globs;

/// What follows for a path from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NameTag {
    /// Reading it asks. One in home is never offered for writing either.
    Sensitive,
    /// A shell or a login runs it. It is never offered for writing.
    Startup,
    /// It belongs to a skill, and is never changed.
    Skill,
    /// Another program runs or obeys it on its own, so a change asks in every mode.
    AutoRun,
}

/// Built-in patterns that share a tag, a reason and their exceptions.
#[derive(Debug)]
pub struct NameGroup {
    /// What follows from a match.
    pub tag: NameTag,
    /// Why: the catalogue's message `name-REASON`.
    pub reason: &'static str,
    /// The patterns.
    pub patterns: Vec<&'static str>,
    /// If there are any, a path must match one of these as well.
    pub only: Vec<&'static str>,
    /// A path that matches one of these is not meant.
    pub exceptions: Vec<&'static str>,
    options: Vec<&'static str>,
    /// `only` and `exceptions`, which are compiled when a pattern first matches.
    compiled: OnceLock<[Globs; 2]>,
}

static GROUPS: LazyLock<Vec<NameGroup>> = LazyLock::new(|| parse(include_str!("names.txt")));

/// The patterns of all groups, each standing for its group's index.
static PATTERNS: LazyLock<Globs> = LazyLock::new(|| {
    let groups = GROUPS.iter().enumerate();
    Globs::unchecked(groups.flat_map(|(index, group)| {
        group.patterns.iter().map(move |pattern| (index, *pattern, group.has("files")))
    }))
});

/// All the built-in names.
pub fn built_in_names() -> &'static [NameGroup] {
    &GROUPS
}

fn parse(text: &'static str) -> Vec<NameGroup> {
    let mut groups: Vec<NameGroup> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(header) = line.strip_prefix('[') {
            let words = Vec::from_iter(header.trim_end_matches(']').split(' '));
            groups.push(NameGroup {
                tag: serde_json::from_value(words[0].into()).expect("the tags are constants"),
                reason: words[1],
                patterns: Vec::new(),
                only: Vec::new(),
                exceptions: Vec::new(),
                options: words[2..].to_vec(),
                compiled: OnceLock::new(),
            });
            continue;
        }
        let group = groups.last_mut().expect("the file starts with a group");
        match line.split_at_checked(1) {
            Some(("!", pattern)) => group.exceptions.push(pattern),
            Some(("&", pattern)) => group.only.push(pattern),
            _ => group.patterns.push(line),
        }
    }
    groups
}

impl NameGroup {
    fn has(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    /// Whether `only` and the exceptions leave a path in. They see it from the open folder, so that a
    /// folder which itself lies in `docs` is not let off whole.
    fn admits(&self, relative: &str, is_dir: bool) -> bool {
        let [only, exceptions] = self.compiled.get_or_init(|| {
            [&self.only, &self.exceptions].map(|patterns| {
                Globs::unchecked(patterns.iter().map(|pattern| (0, *pattern, self.has("files"))))
            })
        });
        (self.only.is_empty() || !only.owners(relative, is_dir).is_empty())
            && exceptions.owners(relative, is_dir).is_empty()
    }
}

/// What the built-in names say about one path.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tags {
    pub sensitive: bool,
    /// It is sensitive, unless the file turns out to be a ZIP archive.
    pub sensitive_unless_zip: bool,
    /// It is a credential store or a start-up file in home.
    pub never_written: bool,
    pub skill: bool,
    pub auto_run: bool,
}

/// Matches a path against the built-in names. `full` is absolute, or starts with `~/` if it lies in home.
pub(crate) fn tags(full: &str, relative: &str, is_dir: bool) -> Tags {
    let (full, mut tags) = (full.trim_start_matches('/'), Tags::default());
    for index in PATTERNS.owners(full, is_dir) {
        let group = &GROUPS[index];
        // A pattern that matches above the package, as in `.claude/hooks/node_modules/x`, still counts.
        let is_packaged = || {
            let above = in_package(relative).and_then(|inside| full.strip_suffix(inside));
            above.is_some_and(|above| !PATTERNS.owners(above.trim_end_matches('/'), true).contains(&index))
        };
        if group.has("unpackaged") && is_packaged() || !group.admits(relative, is_dir) {
            continue;
        }
        tags.never_written |= group.patterns[0].starts_with("~/");
        match group.tag {
            NameTag::Sensitive if group.has("unzipped") => tags.sensitive_unless_zip = true,
            NameTag::Sensitive => tags.sensitive = true,
            NameTag::Startup => tags.never_written = true,
            NameTag::Skill => tags.skill = true,
            NameTag::AutoRun => tags.auto_run = true,
        }
    }
    tags
}

/// The places in home that have this tag, relative to it.
pub(crate) fn in_home(tag: NameTag) -> impl Iterator<Item = &'static str> {
    let groups = GROUPS.iter().filter(move |group| group.tag == tag);
    groups.flat_map(|group| &group.patterns).filter_map(|pattern| pattern.strip_prefix("~/"))
}

/// Whether an absolute path is, or lies in, a folder of skills.
pub(crate) fn is_skill(path: &str) -> bool {
    tags(path, "", true).skill
}

/// Whether `path` is `base` or lies below it.
pub(crate) fn within(path: &str, base: &str) -> bool {
    path.strip_prefix(base)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || base.ends_with('/'))
}

/// The end of a path that lies in an installed package, from the package's name on. Its test keys are public, and
/// nobody opens it as a project. Asking about those files would make every install ask, and keep it from being removed.
fn in_package(relative: &str) -> Option<&str> {
    let mut starts = [0].into_iter().chain(relative.match_indices('/').map(|(at, _)| at + 1));
    let inside = |start: usize| {
        ["node_modules/", "site-packages/"].iter().find_map(|store| relative[start..].strip_prefix(store))
    };
    starts
        .find_map(inside)
        .filter(|rest| rest.contains('/') && (!rest.starts_with('.') || rest.starts_with(".pnpm/")))
}

/// Whether a path tells git what to run: hooks, config, or a pointer to another git folder.
pub(crate) fn configures_git(path: &str, is_dir: bool) -> bool {
    !is_dir && path.ends_with("/.git")
        || path
            .match_indices('.')
            .filter_map(|(at, _)| path[at..].strip_prefix(".git/"))
            .any(is_config_in_git_folder)
}

fn is_config_in_git_folder(inner: &str) -> bool {
    let steers = |part: &str| matches!(part, "hooks" | "config" | "config.worktree" | "commondir");
    let mut parts = inner.split('/');
    match parts.next() {
        Some("modules" | "worktrees") => {
            // The first part is the name of a submodule or worktree; a branch may be called `config` too.
            parts.skip(1).take_while(|part| !matches!(*part, "refs" | "logs" | "objects")).any(steers)
        }
        first => first.is_some_and(steers),
    }
}

/// Whether a path shows the inside of a running process, and with it Snotra's keys.
pub(crate) fn is_process(path: &str) -> bool {
    path == "/proc"
        || path.strip_prefix("/proc/").is_some_and(|rest| {
            rest.starts_with(|first: char| first.is_ascii_digit())
                || ["self", "thread-self", "kcore"].iter().any(|name| within(rest, name))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_file_is_valid() {
        for group in built_in_names() {
            assert!(group.options.iter().all(|option| ["files", "unpackaged", "unzipped"].contains(option)));
            assert!(!group.patterns.is_empty(), "{}", group.reason);
            for pattern in group.patterns.iter().chain(&group.only).chain(&group.exceptions) {
                assert!(Globs::new([(0, pattern.to_string())]).is_ok(), "{pattern}");
                assert_eq!(crate::glob::fold(pattern), *pattern);
            }
        }
    }
}
