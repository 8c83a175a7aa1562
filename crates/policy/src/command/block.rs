//! Whether a line runs a blocked command.

use super::word::Word;
use super::{CommandLine, wrappers};
use crate::Cause;

/// A blocked command: `git push --force` is the program `git`, the operand `push` and the option `--force`.
#[derive(Debug)]
pub(crate) struct BlockedCommand {
    program: String,
    operands: Vec<String>,
    options: Vec<String>,
}

impl BlockedCommand {
    pub(crate) fn new(text: &str) -> Option<Self> {
        let mut words = CommandLine::parse(text).plain_words()?.into_iter();
        let program = wrappers::name_of(&words.next()?).to_owned();
        let (options, operands) = words.partition(|word| word.starts_with('-'));
        Some(Self { program, operands, options })
    }

    /// [`Cause::Block`] if the line runs this command, [`Cause::MightHide`] if that cannot be ruled out.
    pub(crate) fn match_line(&self, line: &CommandLine) -> Option<Cause> {
        let met = |doubt: bool| line.invocations.iter().any(|words| self.matches(words, doubt));
        met(true).then(|| if met(false) { Cause::Block } else { Cause::MightHide })
    }

    /// With `doubt`, a word that is not known counts as whatever would match.
    fn matches(&self, words: &[Word], doubt: bool) -> bool {
        let [program, arguments @ ..] = words else { return false };
        match program {
            Word::Anything => return doubt,
            Word::Operand if doubt => {}
            Word::Text(text) if wrappers::name_of(text).eq_ignore_ascii_case(&self.program) => {}
            _ => return false,
        }
        self.has_operands(arguments, doubt)
            && self.options.iter().all(|option| has_option(arguments, option, doubt))
    }

    /// The operands must come first and in order, with only options and their values between them.
    fn has_operands(&self, arguments: &[Word], doubt: bool) -> bool {
        let mut wanted = self.operands.as_slice();
        let mut may_be_value = false;
        for word in arguments {
            let [next, rest @ ..] = wanted else { break };
            let is_option = word.text().is_some_and(|text| text.starts_with(['-', '+']));
            match word {
                Word::Anything if doubt => return true,
                Word::Operand if doubt && !may_be_value => wanted = rest,
                Word::Text(text) if text.eq_ignore_ascii_case(next) => wanted = rest,
                _ if is_option || may_be_value => {}
                _ => return false,
            }
            may_be_value = is_option && !(self.program == "git" && word.text().is_some_and(is_git_switch));
        }
        wanted.is_empty()
    }
}

/// Whether this option of git is known to take no further word.
fn is_git_switch(option: &str) -> bool {
    option.starts_with("--no-") || option.starts_with("--") && option.contains('=')
}

/// Options count anywhere, and short ones in any grouping: `-rf` is also `-f -r`.
fn has_option(arguments: &[Word], option: &str, doubt: bool) -> bool {
    let given = || arguments.iter().filter_map(Word::text);
    let is_short = |text: &str| text.starts_with('-') && !text.starts_with("--");
    let has_letter = |letter: char| {
        given().any(|text| is_short(text) && text.chars().any(|own| own.eq_ignore_ascii_case(&letter)))
    };
    doubt && arguments.contains(&Word::Anything)
        || given().any(|text| text.eq_ignore_ascii_case(option))
        || given().any(|text| text.split_once('=').is_some_and(|(name, _)| name.eq_ignore_ascii_case(option)))
        || is_short(option) && option.chars().skip(1).all(has_letter)
}
