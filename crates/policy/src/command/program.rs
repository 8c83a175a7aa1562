//! The wider scope of a command's card: the program with its subcommand.

use super::word::quote;
use super::{CommandLine, Part, wrappers};

/// Their first operand is a subcommand, and without it they can do anything.
const HAVE_SUBCOMMANDS: [&str; 33] = [
    "git", "gh", "hg", "jj", "svn", "cargo", "rustup", "go", "npm", "pnpm", "yarn", "bun", "deno", "npx",
    "pnpx", "bunx", "uv", "uvx", "pip", "pipx", "pipenv", "poetry", "conda", "bundle", "docker", "podman",
    "kubectl", "make", "just", "dotnet", "mvn", "brew", "apt",
];

/// They run whatever code they are given.
const INTERPRETERS: [&str; 16] = [
    "python",
    "pypy",
    "node",
    "ruby",
    "perl",
    "php",
    "lua",
    "java",
    "awk",
    "gawk",
    "sed",
    "find",
    "ssh",
    "tclsh",
    "Rscript",
    "osascript",
];

impl Part {
    /// The leading words that a grant for commands like this one would name, as a shell would read them.
    pub(crate) fn program(&self) -> Option<String> {
        let words = self.plain_words.as_deref()?;
        let name = wrappers::name_of(words.first()?)
            .trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
        let is_operand =
            |at: usize| words.get(at).is_some_and(|word| !word.is_empty() && !word.starts_with(['-', '+']));
        let mut count = match name {
            "python" if words.get(1).is_some_and(|option| option == "-m") => 3,
            "awk" | "gawk" | "sed" | "find" | "ssh" => return None,
            _ if HAVE_SUBCOMMANDS.contains(&name)
                || INTERPRETERS.contains(&name)
                || wrappers::is_shell(name) =>
            {
                2
            }
            _ => 1,
        };
        if count == 2 && wrappers::runs_anything(words.get(..2)?) {
            count = 3;
        }
        let leading = words.get(..count).filter(|leading| !wrappers::runs_anything(leading))?;
        let text = leading.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        // A saved rule must match the line that it was made from.
        let reads_back = CommandLine::parse(&text).plain_words().as_deref() == Some(leading);
        ((count == 1 || is_operand(count - 1)) && reads_back).then_some(text)
    }
}
