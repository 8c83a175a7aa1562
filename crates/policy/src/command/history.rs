//! Command lines that need git's objects and cannot give away what is in them.

use super::{CommandLine, Part};

/// They print names and messages, and put a file's content only at its own path.
const SUBCOMMANDS: &[&str] = &[
    "add",
    "branch",
    "checkout",
    "commit",
    "describe",
    "log",
    "ls-files",
    "merge",
    "mv",
    "remote",
    "reset",
    "restore",
    "rev-parse",
    "rm",
    "stash",
    "status",
    "switch",
    "tag",
];

/// Those of them that run hooks, but for the few in `HOOKS_OF_ANY`.
const HOOKED: &[&str] = &["checkout", "commit", "merge", "restore", "switch"];
const HOOKS_OF_ANY: &[&str] = &["post-index-change", "reference-transaction"];

/// Many other options of `git log` imply a patch.
const LOG_OPTIONS: &[&str] = &[
    "--",
    "--all",
    "--author",
    "--date",
    "--decorate",
    "--format",
    "--graph",
    "--max-count",
    "--name-only",
    "--name-status",
    "--oneline",
    "--pretty",
    "--reverse",
    "--since",
    "--stat",
    "--until",
    "-n",
];

/// They start no program and, without a redirection, copy no file.
const HARMLESS_PROGRAMS: &[&str] =
    &["cat", "cd", "echo", "grep", "head", "ls", "mkdir", "printf", "pwd", "tail", "touch", "true", "wc"];

impl CommandLine {
    /// Whether the line runs git, and nothing in it could print or copy a file from git's history.
    pub fn only_manages_git(&self) -> bool {
        let is_git = |part: &Part| {
            part.plain_words
                .as_ref()
                .is_some_and(|words| words.first().is_some_and(|program| program == "git"))
        };
        self.parts.iter().any(is_git) && self.parts.iter().all(|part| self.keeps_history_closed(part))
    }

    /// Whether such a line may run the hook of this name. A hook often runs the folder's scripts, which could do anything.
    pub fn may_run_git_hook(&self, hook: &str) -> bool {
        let runs_hooks = |part: &Part| {
            matches!(part.plain_words.as_deref(), Some([git, words @ ..])
                if git == "git" && words.iter().take(2).any(|word| HOOKED.contains(&word.as_str())))
        };
        HOOKS_OF_ANY.contains(&hook) || self.parts.iter().any(runs_hooks)
    }

    fn keeps_history_closed(&self, part: &Part) -> bool {
        let text = self.text.get(part.span.clone()).unwrap_or_default().trim_start();
        match part.plain_words.as_deref() {
            // A word that the shell expands could be any option.
            Some([git, words @ ..]) if git == "git" => part.bare && shows_no_content(words),
            Some([program, ..]) => HARMLESS_PROGRAMS.contains(&program.as_str()),
            _ => text.starts_with("echo ") && !text.contains(['$', '`', '(', '<']),
        }
    }
}

fn shows_no_content(words: &[String]) -> bool {
    let words = Vec::from_iter(words.iter().map(String::as_str).skip_while(|word| *word == "--no-pager"));
    let [subcommand, arguments @ ..] = &words[..] else { return false };
    let is_harmless = |option: &&str| match (*subcommand, option.strip_prefix("--")) {
        ("log", _) => {
            LOG_OPTIONS.contains(&option.split('=').next().unwrap_or_default())
                || option.trim_start_matches(['-', 'n']).parse::<u32>().is_ok()
        }
        ("branch" | "remote", None) => true,
        // Git takes any unambiguous start of `--patch`, `--verbose`, `--edit` and `--interactive`.
        (_, Some(long)) => {
            long.is_empty()
                || !["patch", "verbose", "edit", "interactive"].iter().any(|name| name.starts_with(long))
        }
        (_, None) => !option.contains(['p', 'v', 'e', 'i']),
    };
    let lists_stashes = *subcommand == "stash"
        && (arguments.contains(&"show") || arguments.contains(&"list") && arguments.len() > 1);
    SUBCOMMANDS.contains(subcommand)
        && !lists_stashes
        && arguments.iter().filter(|word| word.starts_with('-')).all(is_harmless)
}
