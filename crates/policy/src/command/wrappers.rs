//! Programs that run other programs.

use super::word::Word;

/// They run the command that follows their own options.
const WRAPPERS: &[&str] = &[
    "env",
    "xargs",
    "sudo",
    "doas",
    "su",
    "nice",
    "ionice",
    "chrt",
    "taskset",
    "nohup",
    "setsid",
    "stdbuf",
    "time",
    "timeout",
    "command",
    "builtin",
    "exec",
    "trap",
    "watch",
    "flock",
    "strace",
    "busybox",
    "parallel",
    "unshare",
    "npx",
    "pnpx",
    "bunx",
    "uvx",
    "caffeinate",
    "xvfb-run",
];

/// They run the command that follows `run` or `exec`.
const RUNNERS: &[&str] = &["uv", "poetry", "pipenv", "pipx", "conda", "bundle", "npm", "pnpm", "yarn"];

const SHELLS: &[&str] = &["sh", "bash", "dash", "zsh", "ksh", "ash", "fish", "pwsh"];

/// What a command runs in turn.
#[derive(Default)]
pub(super) struct Wrapped {
    pub commands: Vec<Vec<Word>>,
    pub scripts: Vec<String>,
}

/// A program's name without its directory.
pub(super) fn name_of(program: &str) -> &str {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    let is_program =
        |ending: &str| ["exe", "com", "cmd", "bat"].iter().any(|own| ending.eq_ignore_ascii_case(own));
    name.rsplit_once('.').filter(|(_, ending)| is_program(ending)).map_or(name, |(stem, _)| stem)
}

/// Whether a program runs the command that follows its own options.
pub(super) fn is_wrapper(name: &str) -> bool {
    WRAPPERS.contains(&name)
}

/// Whether a program runs the command that follows this subcommand.
pub(super) fn is_runner(name: &str, subcommand: Option<&str>) -> bool {
    RUNNERS.contains(&name) && matches!(subcommand, Some("run" | "exec" | "dlx"))
}

/// Whether a program is a shell.
pub(super) fn is_shell(name: &str) -> bool {
    SHELLS.contains(&name)
}

/// Everything that `words` might run, erring towards more.
pub(super) fn unwrap(words: &[Word]) -> Wrapped {
    let mut wrapped = Wrapped::default();
    let [Word::Text(program), arguments @ ..] = words else { return wrapped };
    let first = arguments.first().and_then(Word::text);
    match name_of(program).to_lowercase().as_str() {
        "command" if matches!(first, Some("-v" | "-V")) => {}
        "xargs" | "parallel" => wrapped.after_options(&[arguments, &[Word::Anything]].concat()),
        "flock" => {
            (0..arguments.len().min(3)).for_each(|skipped| wrapped.after_options(&arguments[skipped..]))
        }
        name if is_wrapper(name) => wrapped.after_options(arguments),
        name if is_runner(name, first) => {
            wrapped.after_options(&arguments[1..]);
        }
        name if is_shell(name) => wrapped.in_shell(arguments),
        "eval" => wrapped
            .script(arguments.iter().map(Word::text).collect::<Option<Vec<_>>>().map(|all| all.join(" "))),
        "find" => {
            let starts = |word: &Word| matches!(word.text(), Some("-exec" | "-execdir" | "-ok" | "-okdir"));
            wrapped
                .commands
                .extend(arguments.split(starts).skip(1).filter(|rest| !rest.is_empty()).map(Vec::from));
        }
        "git"
            if arguments
                .iter()
                .filter_map(Word::text)
                .any(|word| word.starts_with("alias.") && word.contains('=')) =>
        {
            wrapped.script(None);
        }
        _ => {}
    }
    wrapped
}

impl Wrapped {
    /// A line to parse, or with `None` one that is not known.
    fn script(&mut self, script: Option<String>) {
        match script {
            Some(script) => self.scripts.push(script),
            None => self.commands.push(vec![Word::Anything]),
        }
    }

    /// No table says which options take a value, so each word that might start the command does.
    fn after_options(&mut self, arguments: &[Word]) {
        let mut may_be_value = false;
        for (at, word) in arguments.iter().enumerate() {
            let text = word.text().unwrap_or_default();
            let is_setting = text.starts_with(|first: char| first.is_ascii_digit()) || text.contains('=');
            if text.contains(char::is_whitespace) {
                self.scripts.push(text.strip_prefix("-S").unwrap_or(text).to_owned());
            }
            if !text.starts_with('-') && !is_setting {
                self.commands.push(arguments[at..].to_vec());
                if !may_be_value && word.text().is_some() {
                    break;
                }
            }
            may_be_value = text.starts_with('-');
        }
    }

    fn in_shell(&mut self, arguments: &[Word]) {
        let is_option = |word: &&Word| word.text().is_some_and(|text| text.starts_with(['-', '+']));
        let has = |letter: char| {
            arguments
                .iter()
                .filter(is_option)
                .filter_map(Word::text)
                .any(|text| !text.starts_with("--") && text.contains(letter))
        };
        let mut operands = arguments.iter().filter(|word| !is_option(word)).peekable();
        if has('c') {
            operands.for_each(|word| self.script(word.text().map(str::to_owned)));
        } else if has('s')
            || operands.peek().is_none() && !arguments.contains(&Word::Text("--version".into()))
        {
            // It reads its commands from a pipe.
            self.script(None);
        }
    }
}
