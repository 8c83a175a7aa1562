//! Slash commands that stand for a message: Markdown files, as other agents keep them, and two of Snotra's own.
//!
//! A command is only text. Its header grants nothing, and a `!` in it runs nothing.

use std::path::{Path, PathBuf};

use catalogue::t;
use folder::{Folder, Kind};
use protocol::external::{ExpandPrompt, ListPrompts, PromptInfo};
use protocol::{Problem, visible_line};

use crate::{App, Serve};

/// Where commands lie, in the open folder and in home.
const DIRECTORIES: [&str; 4] = [".agents/commands", ".claude/commands", ".cursor/commands", ".codex/prompts"];
/// `git/commit.md` is the command `git:commit`. Directories go this deep.
const DEEPEST: usize = 2;
const FILE_BYTES: u64 = 128 << 10;

/// A command's name and its file.
type Found = (String, PathBuf);

impl Serve<ListPrompts> for App {
    async fn serve(&self, _: ListPrompts) -> Result<Vec<PromptInfo>, Problem> {
        let written = self.prompt_files()?.into_iter().map(|(name, path)| {
            let text = self.prompt_text(&path).unwrap_or_else(|problem| problem.message);
            (name, description(&text).to_owned())
        });
        let own = [("init", t!("prompt-init-about")), ("review", t!("prompt-review-about"))];
        let mut prompts = Vec::<PromptInfo>::new();
        for (name, description) in written.chain(own.map(|(name, about)| (name.to_owned(), about))) {
            if prompts.iter().all(|earlier| earlier.name != name) {
                prompts.push(PromptInfo { name, description: visible_line(&description).into_owned() });
            }
        }
        Ok(prompts)
    }
}

impl Serve<ExpandPrompt> for App {
    async fn serve(&self, ExpandPrompt { name, arguments }: ExpandPrompt) -> Result<Option<String>, Problem> {
        let text = match (self.prompt_files()?.into_iter().find(|(own, _)| *own == name), name.as_str()) {
            (Some((_, path)), _) => self.prompt_text(&path)?,
            (None, "init") => t!("prompt-init"),
            (None, "review") => t!("prompt-review"),
            (None, _) => return Ok(None),
        };
        Ok(Some(fill(split_header(&text).1.trim(), arguments.trim())))
    }
}

impl App {
    /// The names of the commands that the open folder brings.
    pub(super) fn prompts_of_folder(&self) -> Vec<String> {
        let found = self.open().map(|open| files_under(&open.folder, open.folder.path())).unwrap_or_default();
        found.into_iter().map(|(name, _)| name).collect()
    }

    /// The open folder's come first, and so win over home's.
    fn prompt_files(&self) -> Result<Vec<Found>, Problem> {
        let folder = &self.open()?.folder;
        Ok([files_under(folder, folder.path()), files_under(folder, self.profile().home())].concat())
    }

    fn prompt_text(&self, path: &Path) -> Result<String, Problem> {
        let open = self.open()?;
        let rules = open.rules()?;
        let left_out = |why: String| {
            t!(
                "instructions-left-out",
                path = visible_line(&rules.places().show(path)).into_owned(),
                why = why
            )
        };
        Ok(tools::text_for_model(&open.folder, &rules, path, FILE_BYTES).map_err(left_out)?)
    }
}

fn files_under(folder: &Folder, root: &Path) -> Vec<Found> {
    DIRECTORIES.into_iter().flat_map(|directory| files_in(folder, &root.join(directory), DEEPEST)).collect()
}

fn files_in(folder: &Folder, directory: &Path, depth: usize) -> Vec<Found> {
    let mut found = Vec::new();
    for (name, kind) in
        folder.resolve(directory).and_then(|directory| directory.entries()).unwrap_or_default()
    {
        let (path, name) = (directory.join(&name), name.to_string_lossy());
        match name.strip_suffix(".md") {
            Some(stem) => found.push((stem.to_owned(), path)),
            None if kind == Kind::Dir && depth > 0 => {
                let inner = files_in(folder, &path, depth - 1).into_iter();
                found.extend(inner.map(|(inner, path)| (format!("{name}:{inner}"), path)));
            }
            None => {}
        }
    }
    found.retain(|(name, _)| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "-_:".contains(letter))
    });
    found
}

/// The header between two `---` lines, if there is one, and the rest.
fn split_header(text: &str) -> (&str, &str) {
    text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).unwrap_or(("", text))
}

/// The header's `description`, or else the first line. Headers are often not valid YAML, so only that line is read.
fn description(text: &str) -> &str {
    let (header, body) = split_header(text);
    let stated = header.lines().find_map(|line| line.strip_prefix("description:"));
    stated.or(body.trim().lines().next()).unwrap_or_default().trim_matches([' ', '"', '\'', '#'])
}

/// Puts the arguments in place of `$ARGUMENTS`, and single ones in place of `$1` to `$9`. Without a place for them,
/// they follow the text. A `$5` for which no argument was given is a price, and stays.
fn fill(text: &str, arguments: &str) -> String {
    let words =
        shlex::split(arguments).unwrap_or_else(|| arguments.split_whitespace().map(Into::into).collect());
    let mut pieces = text.split('$');
    let (mut filled, mut has_place) = (pieces.next().unwrap_or_default().to_owned(), false);
    for piece in pieces {
        let digits = piece.len() - piece.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
        let word = piece[..digits].parse::<usize>().ok().and_then(|number| words.get(number.checked_sub(1)?));
        let (value, rest) = match (piece.strip_prefix("ARGUMENTS"), word.filter(|_| digits == 1)) {
            (Some(rest), _) => (arguments, rest),
            (None, Some(word)) => (word.as_str(), &piece[digits..]),
            (None, None) => ("$", piece),
        };
        has_place |= rest.len() < piece.len();
        filled += value;
        filled += rest;
    }
    if has_place || arguments.is_empty() { filled } else { format!("{filled}\n\n{arguments}") }
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn arguments_go_to_their_places_or_else_to_the_end() {
        assert_eq!(fill("Fix $1 in $2: $ARGUMENTS.", "'a $2' b"), "Fix a $2 in b: 'a $2' b.");
        assert_eq!(fill("It costs $5 or $10, in $HOME.", "don't"), "It costs $5 or $10, in $HOME.\n\ndon't");
        assert_eq!(fill("Do $ARGUMENTS$", ""), "Do $");
    }
}
