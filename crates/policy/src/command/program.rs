//! The wider scope of a command's card: the program with its subcommand.

use super::word::{Word, quote};
use super::{CommandLine, Part, powershell, wrappers};

/// Their first operand is a subcommand, and without it they can do anything.
const HAVE_SUBCOMMANDS: &[&str] = &[
    "git",
    "hg",
    "jj",
    "svn",
    "cargo",
    "rustup",
    "go",
    "npm",
    "pnpm",
    "yarn",
    "bun",
    "deno",
    "uv",
    "pip",
    "pipx",
    "pipenv",
    "poetry",
    "conda",
    "bundle",
    "docker",
    "podman",
    "kubectl",
    "make",
    "just",
    "dotnet",
    "mvn",
    "brew",
    "apt",
    "apt-get",
    "dnf",
    "winget",
    "choco",
    "terraform",
    "tofu",
    "terragrunt",
    "pulumi",
    "helm",
    "systemctl",
    "gradle",
    "gradlew",
    "mvnw",
    "composer",
    "gem",
    "docker-compose",
    "vagrant",
    "heroku",
];

/// Their subcommands have subcommands: a grant for `aws s3 ls` must not cover `aws s3 rm`.
const HAVE_NESTED_SUBCOMMANDS: &[&str] = &["aws", "az", "gcloud", "doctl", "oci", "ibmcloud"];

/// They do one thing, and their operands are files or text. Any program that is not listed may have subcommands.
const HAVE_NO_SUBCOMMANDS: &[&str] = &[
    "cd",
    "echo",
    "printf",
    "test",
    "mkdir",
    "rmdir",
    "touch",
    "cp",
    "mv",
    "rm",
    "ln",
    "chmod",
    "tee",
    "tr",
    "tar",
    "zip",
    "unzip",
    "gzip",
    "which",
    "type",
    "date",
    "sleep",
    "pytest",
    "mypy",
    "black",
    "flake",
    "eslint",
    "prettier",
    "tsc",
    "jest",
    "gcc",
    "cc",
    "clang",
    "rustc",
    "curl",
    "wget",
    "pandoc",
    "pdftotext",
];

/// They print what files hold, so their output says nothing about the command itself.
const READERS: &[&str] = &[
    "cat", "head", "tail", "less", "nl", "grep", "egrep", "zgrep", "rg", "sed", "awk", "jq", "cut", "sort",
    "uniq", "wc", "diff", "cmp", "ls", "find", "fd", "tree", "stat", "file", "du", "strings",
];

/// They run the script that their first operand names, and without one any code.
const INTERPRETERS: &[&str] =
    &["python", "pypy", "node", "ruby", "perl", "php", "lua", "java", "tclsh", "Rscript"];

/// They take code or a command anywhere among their arguments.
const ALL_IN_THE_ARGUMENTS: &[&str] =
    &["", "source", "eval", "awk", "gawk", "sed", "find", "ssh", "osascript"];

/// No scope names more words than this.
const MOST_WORDS: usize = 6;

impl CommandLine {
    /// Whether all that the line runs only prints files or their history, as `grep` and `git log` do.
    pub fn only_prints_files(&self) -> bool {
        self.invocations.iter().all(|words| {
            let word = |at: usize| words.get(at).and_then(Word::text).unwrap_or_default();
            match wrappers::name_of(word(0)) {
                "git" => ["grep", "log", "show", "diff", "blame"].contains(&word(1)),
                name => READERS.contains(&name) || ["cd", "echo", "true", "false"].contains(&name),
            }
        })
    }
}

impl Part {
    /// The leading words that a grant for commands like this one would name, as a shell would read them.
    pub(crate) fn program(&self) -> Option<String> {
        let words = self.plain_words.as_deref()?;
        let leading = words.get(..identifying_word_count(words)?)?;
        let text = leading.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        // A saved rule must match the line that it was made from.
        (CommandLine::parse(&text).plain_words().as_deref() == Some(leading)).then_some(text)
    }
}

/// How many leading words it takes to say what a command does, or `None` if no number does.
fn identifying_word_count(words: &[String]) -> Option<usize> {
    let name = wrappers::name_of(words.first()?);
    let family = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
    let operand = |at: usize| {
        words.get(at).map(String::as_str).filter(|word| !word.is_empty() && !word.starts_with(['-', '+']))
    };
    let then_from = |at: usize| {
        operand(at)
            .and(identifying_word_count(words.get(at..words.len().min(MOST_WORDS))?))
            .map(|more| at + more)
    };
    match family {
        "npx" | "pnpx" | "bunx" | "uvx" => then_from(1),
        "python" if words.get(1).is_some_and(|option| option == "-m") => then_from(2),
        _ if powershell::runs_anything(name) => None,
        _ if wrappers::is_wrapper(name) || ALL_IN_THE_ARGUMENTS.contains(&family) => None,
        _ if wrappers::is_runner(family, operand(1)) => then_from(2),
        "gh" | "glab" => operand(1).map(|_| if operand(2).is_some_and(is_subcommand) { 3 } else { 2 }),
        _ if HAVE_NESTED_SUBCOMMANDS.contains(&family) => {
            let leading = words[1..].iter().take_while(|word| is_subcommand(word)).count();
            // An option may stand between the subcommands, as in `gcloud compute disks --quiet delete`.
            let is_complete = family == "aws" || !words[1 + leading..].iter().any(|word| is_subcommand(word));
            (leading > 1 && leading < MOST_WORDS && is_complete).then_some(1 + leading)
        }
        _ if HAVE_SUBCOMMANDS.contains(&family)
            || INTERPRETERS.contains(&family)
            || wrappers::is_shell(family) =>
        {
            operand(1).map(|_| 2)
        }
        _ if READERS.contains(&family) || HAVE_NO_SUBCOMMANDS.contains(&family) => Some(1),
        // Nothing is known of the program, so whatever reads like a subcommand is taken for one.
        _ => match words[1..].iter().take_while(|word| *word != "--").position(|word| is_subcommand(word)) {
            None => Some(1),
            Some(0) => Some(2),
            Some(_) => None,
        },
    }
}

/// Whether a word reads like `plan`, `s3` or `db:migrate`, and not like an option, a file or a number.
fn is_subcommand(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && word
            .chars()
            .all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_:".contains(letter))
}
