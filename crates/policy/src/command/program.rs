//! The wider scope of a command's card: the program with its subcommand.

use super::word::quote;
use super::{CommandLine, Part, wrappers};

/// Their first operand is a subcommand, and without it they can do anything.
const HAVE_SUBCOMMANDS: &[&str] = &[
    "git", "gh", "hg", "jj", "svn", "cargo", "rustup", "go", "npm", "pnpm", "yarn", "bun", "deno", "uv",
    "pip", "pipx", "pipenv", "poetry", "conda", "bundle", "docker", "podman", "kubectl", "make", "just",
    "dotnet", "mvn", "brew", "apt",
];

/// They run the script that their first operand names, and without one any code.
const INTERPRETERS: &[&str] =
    &["python", "pypy", "node", "ruby", "perl", "php", "lua", "java", "tclsh", "Rscript"];

/// They take code or a command anywhere among their arguments.
const ALL_IN_THE_ARGUMENTS: &[&str] =
    &["", "source", "eval", "awk", "gawk", "sed", "find", "ssh", "osascript"];

/// No scope names more words than this.
const MOST_WORDS: usize = 6;

impl Part {
    /// The leading words that a grant for commands like this one would name, as a shell would read them.
    pub(crate) fn program(&self) -> Option<String> {
        let words = self.plain_words.as_deref()?;
        let leading = words.get(..telling_words(words)?)?;
        let text = leading.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        // A saved rule must match the line that it was made from.
        (CommandLine::parse(&text).plain_words().as_deref() == Some(leading)).then_some(text)
    }
}

/// How many leading words it takes to say what a command does, or `None` if no number does.
fn telling_words(words: &[String]) -> Option<usize> {
    let name = wrappers::name_of(words.first()?);
    let family = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
    let operand = |at: usize| {
        words.get(at).map(String::as_str).filter(|word| !word.is_empty() && !word.starts_with(['-', '+']))
    };
    let then_from = |at: usize| {
        operand(at).and(telling_words(words.get(at..words.len().min(MOST_WORDS))?)).map(|more| at + more)
    };
    match family {
        "npx" | "pnpx" | "bunx" | "uvx" => then_from(1),
        "python" if words.get(1).is_some_and(|option| option == "-m") => then_from(2),
        _ if wrappers::is_wrapper(name) || ALL_IN_THE_ARGUMENTS.contains(&family) => None,
        _ if wrappers::is_runner(family, operand(1)) => then_from(2),
        _ if HAVE_SUBCOMMANDS.contains(&family)
            || INTERPRETERS.contains(&family)
            || wrappers::is_shell(family) =>
        {
            operand(1).map(|_| 2)
        }
        _ => Some(1),
    }
}
