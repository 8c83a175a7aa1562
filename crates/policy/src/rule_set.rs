//! Blocks and grants, compiled for matching.

use std::path::{Path, PathBuf};

use crate::command::BlockedCommand;
use crate::glob::{Globs, fold};
use crate::{Cause, CommandLine, Endpoint, HostPattern, Rule, Subject};

/// A path in the spellings that patterns are matched on.
pub(crate) struct Spelt {
    /// Absolute and folded.
    pub absolute: String,
    /// From the open folder, folded.
    pub relative: String,
    pub is_dir: bool,
}

/// Patterns that forbid. They ignore case, and reach outside the folder too.
#[derive(Debug, Default)]
pub(crate) struct WideGlobs {
    relative: Globs,
    absolute: Globs,
}

impl WideGlobs {
    /// Compiles `(owner, pattern)` pairs. `home` is folded.
    pub(crate) fn new(patterns: &[(usize, &String)], home: &str) -> Result<Self, globset::Error> {
        let folded = || patterns.iter().map(|(owner, pattern)| (*owner, fold(pattern)));
        // A leading slash anchors a pattern in the folder, but people also paste absolute paths.
        let absolute = folded().filter_map(|(owner, pattern)| match pattern.strip_prefix("~/") {
            Some(rest) => Some((owner, format!("{}/{rest}", globset::escape(home)))),
            None => (Path::new(&pattern).is_absolute() && pattern.trim_matches(['/', '*']).contains('/'))
                .then_some((owner, pattern)),
        });
        Ok(Self { relative: Globs::new(folded())?, absolute: Globs::new(absolute)? })
    }

    pub(crate) fn owners(&self, path: &Spelt) -> Vec<usize> {
        let mut owners = self.relative.owners(&path.relative, path.is_dir);
        owners.extend(self.absolute.owners(path.absolute.trim_start_matches('/'), path.is_dir));
        owners
    }
}

/// The blocks in force in a folder.
#[derive(Debug, Default)]
pub(crate) struct Blocks {
    rules: Vec<Rule>,
    whole: Vec<usize>,
    paths: WideGlobs,
    commands: Vec<(usize, BlockedCommand)>,
    hosts: Vec<(usize, HostPattern)>,
}

impl Blocks {
    pub(crate) fn new(rules: Vec<Rule>, home: &str) -> Result<Self, globset::Error> {
        let (mut blocks, mut patterns) = (Self::default(), Vec::new());
        for (index, rule) in rules.iter().enumerate() {
            match &rule.subject {
                Some(Subject::Path(pattern)) => patterns.push((index, pattern)),
                Some(Subject::Command(text)) if let Some(command) = BlockedCommand::new(text) => {
                    blocks.commands.push((index, command));
                }
                Some(Subject::Host(text)) if let Some(host) = HostPattern::parse(text) => {
                    blocks.hosts.push((index, host));
                }
                // A subject that cannot be read blocks more, not less.
                _ => blocks.whole.push(index),
            }
        }
        blocks.paths = WideGlobs::new(&patterns, home)?;
        Ok(Self { rules, ..blocks })
    }

    /// The blocks on whole classes and tools.
    pub(crate) fn whole(&self) -> impl Iterator<Item = &Rule> {
        self.whole.iter().map(|index| &self.rules[*index])
    }

    pub(crate) fn on_path(&self, path: &Spelt) -> impl Iterator<Item = &Rule> + use<'_> {
        self.paths.owners(path).into_iter().map(|index| &self.rules[index])
    }

    /// The blocks that a line meets, each with whether it surely does or only might.
    pub(crate) fn on_line(&self, line: &CommandLine) -> impl Iterator<Item = (&Rule, Cause)> {
        self.commands.iter().filter_map(|(index, command)| Some((&self.rules[*index], command.met_by(line)?)))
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
            Some(Subject::Path(pattern)) => Some((index, pattern.clone())),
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
            Some(Subject::Path(_) | Subject::Disclosure { .. }) => {}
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
