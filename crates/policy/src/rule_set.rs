//! Blocks and grants, compiled for matching.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::command::BlockedCommand;
use crate::glob::{Globs, fold, is_whole_path, native, relative, text_of, with_plain_brackets, with_slashes};
use crate::names::{Tags, within};
use crate::{Cause, CommandLine, Endpoint, HostPattern, Rule, RuleKind, Subject};

/// A path in the spellings that patterns are matched on.
pub(crate) struct NormalizedPath {
    /// Absolute and folded.
    pub absolute: String,
    /// From the open folder, folded.
    pub relative: String,
    pub is_dir: bool,
    /// What the built-in names say about it.
    pub tags: Tags,
}

/// Patterns that forbid. They ignore case, and reach outside the folder too.
#[derive(Debug, Default)]
pub(crate) struct CaseInsensitiveGlobs {
    relative: Globs,
    absolute: Globs,
}

impl CaseInsensitiveGlobs {
    /// Compiles `(owner, pattern)` pairs. `home` is folded.
    pub(crate) fn new(patterns: &[(usize, &str)], home: &str) -> Result<Self, globset::Error> {
        // `app/[id]/page.tsx` and `hr\pay.txt` are more likely paths than patterns, so they count as both.
        let readings = |&(owner, pattern): &(usize, &str)| {
            let folded = fold(&native(pattern));
            let mut all = vec![with_plain_brackets(&folded), folded.clone()];
            all.dedup();
            all.extend(with_slashes(&folded).map(|path| with_plain_brackets(&path)));
            all.into_iter().map(move |one| (owner, one))
        };
        let folded = || patterns.iter().flat_map(readings);
        let absolute = folded().filter_map(|(owner, pattern)| match pattern.strip_prefix("~/") {
            Some(rest) => Some((owner, format!("{}/{rest}", globset::escape(home)))),
            None => is_whole_path(&pattern).then_some((owner, pattern)),
        });
        Ok(Self { relative: Globs::new(folded())?, absolute: Globs::new(absolute)? })
    }

    pub(crate) fn owners(&self, path: &NormalizedPath) -> Vec<usize> {
        self.owners_at(&path.relative, path)
    }

    fn owners_at(&self, relative: &str, path: &NormalizedPath) -> Vec<usize> {
        let mut owners = self.relative.owners(relative, path.is_dir);
        owners.extend(self.absolute.owners(path.absolute.trim_start_matches('/'), path.is_dir));
        owners
    }
}

/// The blocks in force in a folder.
#[derive(Debug, Default)]
pub(crate) struct Blocks {
    rules: Vec<Rule>,
    whole: Vec<usize>,
    paths: CaseInsensitiveGlobs,
    of_others: Vec<OtherFolder>,
    commands: Vec<(usize, BlockedCommand)>,
    hosts: Vec<(usize, HostPattern)>,
}

/// The path blocks of a folder that is not the open one.
#[derive(Debug)]
struct OtherFolder {
    /// Folded.
    path: String,
    /// If the open folder lies in it, they reach as far as they would there. Otherwise they guard its own files.
    is_above: bool,
    paths: CaseInsensitiveGlobs,
}

impl Blocks {
    /// Compiles what all the user's blocks mean in the `open` folder. `home` is folded.
    pub(crate) fn new(rules: &[Rule], open: &Path, home: &str) -> Result<Self, globset::Error> {
        let (mut blocks, mut patterns) = (Self::default(), BTreeMap::<&Path, Vec<_>>::new());
        for (index, rule) in rules.iter().enumerate() {
            let mut add_pattern = |pattern| {
                patterns.entry(rule.folder.as_deref().unwrap_or(open)).or_default().push((index, pattern))
            };
            match &rule.subject {
                Some(Subject::Path(pattern)) => add_pattern(pattern.as_str()),
                _ if !rule.holds_in(open) && rule.guards_files() => add_pattern("."),
                _ if !rule.holds_in(open) => {}
                Some(Subject::Command(text)) if let Some(command) = BlockedCommand::new(text) => {
                    blocks.commands.push((index, command));
                }
                Some(Subject::Host(text)) if let Some(host) = HostPattern::parse(text) => {
                    blocks.hosts.push((index, host));
                }
                // A block whose subject cannot be parsed is applied to its whole class or tool, to be safe.
                _ => blocks.whole.push(index),
            }
        }
        blocks.paths = CaseInsensitiveGlobs::new(&patterns.remove(open).unwrap_or_default(), home)?;
        for (folder, patterns) in patterns {
            let (path, is_above) = (fold(&text_of(folder)), open.starts_with(folder));
            blocks.of_others.push(OtherFolder {
                path,
                is_above,
                paths: CaseInsensitiveGlobs::new(&patterns, home)?,
            });
        }
        Ok(Self { rules: rules.to_vec(), ..blocks })
    }

    /// The blocks on whole classes and tools.
    pub(crate) fn whole(&self) -> impl Iterator<Item = &Rule> {
        self.whole.iter().map(|index| &self.rules[*index])
    }

    pub(crate) fn on_path(&self, path: &NormalizedPath) -> impl Iterator<Item = &Rule> + use<'_> {
        let mut owners = self.paths.owners(path);
        for other in
            self.of_others.iter().filter(|other| other.is_above || within(&path.absolute, &other.path))
        {
            owners.extend(other.paths.owners_at(&relative(&path.absolute, &other.path), path));
        }
        owners.into_iter().map(|index| &self.rules[index])
    }

    /// The blocks that a line meets, each with whether it surely does or only might.
    pub(crate) fn on_line(&self, line: &CommandLine) -> impl Iterator<Item = (&Rule, Cause)> {
        self.commands
            .iter()
            .filter_map(|(index, command)| Some((&self.rules[*index], command.match_line(line)?)))
    }

    pub(crate) fn on_host(&self, endpoint: &Endpoint) -> impl Iterator<Item = &Rule> {
        self.hosts.iter().filter(|(_, host)| host.blocks(endpoint)).map(|(index, _)| &self.rules[*index])
    }
}

/// The grants of a folder or a chat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grants {
    rules: Vec<Rule>,
    whole: Vec<usize>,
    globs: Globs,
    files: Vec<(usize, PathBuf)>,
    trees: Vec<(usize, PathBuf)>,
    words: Vec<(usize, Vec<String>)>,
    lines: Vec<(usize, String)>,
    hosts: Vec<(usize, HostPattern)>,
}

impl Grants {
    pub(crate) fn new(rules: Vec<Rule>) -> Result<Self, globset::Error> {
        let patterns = rules.iter().enumerate().filter_map(|(index, rule)| match &rule.subject {
            Some(Subject::Path(pattern)) => Some((index, native(pattern))),
            _ => None,
        });
        let mut grants = Self { globs: Globs::new(patterns)?, ..Self::default() };
        rules.into_iter().for_each(|rule| grants.add(rule));
        Ok(grants)
    }

    /// Adds a grant from a card, which has no pattern.
    pub(crate) fn add(&mut self, rule: Rule) {
        let index = self.rules.len();
        match &rule.subject {
            None => self.whole.push(index),
            Some(Subject::File(path)) => self.files.push((index, path.clone())),
            Some(Subject::Tree(path)) => self.trees.push((index, path.clone())),
            Some(Subject::Command(text)) if let Some(words) = CommandLine::parse(text).plain_words() => {
                self.words.push((index, words));
            }
            Some(Subject::Command(line) | Subject::Line(line)) => self.lines.push((index, line.clone())),
            Some(Subject::Host(text)) => {
                self.hosts.extend(HostPattern::parse(text).map(|host| (index, host)))
            }
            Some(Subject::Path(_) | Subject::Disclosure { .. } | Subject::Looking | Subject::Sandboxed) => {}
        }
        self.rules.push(rule);
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub(crate) fn whole(&self) -> impl Iterator<Item = &Rule> {
        self.whole.iter().map(|index| &self.rules[*index])
    }

    /// The grants on a path. Patterns count only for a path that is `inside` the folder.
    pub(crate) fn on_path(&self, path: &Path, inside: Option<&str>, is_dir: bool) -> Vec<&Rule> {
        let patterns = inside.map(|relative| self.globs.owners(relative, is_dir)).unwrap_or_default();
        let mut found: Vec<&Rule> = patterns.into_iter().map(|index| &self.rules[index]).collect();
        found.extend(self.matching(&self.files, |file| file.as_os_str() == path.as_os_str()));
        found.extend(self.matching(&self.trees, |tree| path.starts_with(tree)));
        found
    }

    /// The grants with exactly this subject.
    pub(crate) fn on(&self, subject: Subject) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |grant| grant.subject.as_ref() == Some(&subject))
    }

    /// Takes back the grant with this id, and says whether there was one.
    pub(crate) fn remove(&mut self, id: &str) -> bool {
        let kept = Vec::from_iter(self.rules.iter().filter(|rule| rule.id(RuleKind::Grant) != id).cloned());
        let was_there = kept.len() < self.rules.len();
        // These patterns have compiled before.
        *self = Self::new(kept).unwrap_or_default();
        was_there
    }

    pub(crate) fn on_line(&self, line: &str) -> impl Iterator<Item = &Rule> {
        self.matching(&self.lines, move |granted| granted == line)
    }

    pub(crate) fn on_words(&self, words: &[String]) -> impl Iterator<Item = &Rule> {
        self.matching(&self.words, |leading| words.starts_with(leading))
    }

    pub(crate) fn on_host(&self, endpoint: &Endpoint) -> impl Iterator<Item = &Rule> {
        self.matching(&self.hosts, |host| host.grants(endpoint))
    }

    fn matching<'a, T>(
        &'a self,
        entries: &'a [(usize, T)],
        matches: impl Fn(&T) -> bool,
    ) -> impl Iterator<Item = &'a Rule> {
        entries.iter().filter(move |(_, entry)| matches(entry)).map(|(index, _)| &self.rules[*index])
    }
}
