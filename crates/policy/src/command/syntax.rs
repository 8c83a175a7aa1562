//! Reads lists, compound commands, simple commands and redirections.

use super::Part;
use super::expansions::{Reading, name_at_start};
use super::reader::Reader;
use super::word::Word;

/// Variables that change how a program prints, and not what it runs.
const HARMLESS: [&str; 13] = [
    "NO_COLOR",
    "FORCE_COLOR",
    "CLICOLOR",
    "CARGO_TERM_COLOR",
    "CI",
    "TERM",
    "COLUMNS",
    "LANG",
    "LC_ALL",
    "TZ",
    "RUST_BACKTRACE",
    "RUST_LOG",
    "PYTHONUNBUFFERED",
];

const OPENERS: &[&str] = &["((", "(", "{", "[[", "if", "while", "until", "for", "select", "case", "function"];
/// Reserved words with which no command that is read here begins.
const UNEXPECTED: &[&str] = &["}", "]]", "then", "elif", "else", "fi", "do", "done", "in", "esac", "coproc"];
const REDIRECTIONS: [&str; 12] = ["<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>"];

/// A command while it is being read.
#[derive(Default)]
struct Command {
    words: Vec<Word>,
    /// Whether it does more than its words say.
    is_doubtful: bool,
    /// Whether it has a redirection or a variable in front.
    is_decorated: bool,
    end: usize,
}

impl<'t> Reader<'t, '_> {
    /// Reads commands up to one of `ends`, and says which. Without any, it reads to the end of the text.
    pub fn list(&mut self, ends: &[&'static str]) -> Option<&'static str> {
        let mut is_in_pipeline = false;
        loop {
            self.skip_lines()?;
            if self.rest().is_empty() {
                return ends.is_empty().then_some("");
            }
            if let Some(end) = self.token(ends) {
                return Some(end);
            }
            // Later in a pipeline, `time` is a program.
            while !is_in_pipeline && let Some(word) = self.token(&["!", "time"]) {
                if word == "time" {
                    self.token(&["-p"]);
                    self.token(&["--"]);
                }
            }
            self.nested(Self::command)?;
            self.skip_blanks();
            let ends_case = self.rest().starts_with(";;") || self.rest().starts_with(";&");
            let separator = if ends_case { None } else { self.token(&["&&", "||", "|&", "|", "&", ";"]) };
            is_in_pipeline = matches!(separator, Some("|" | "|&"));
        }
    }

    fn command(&mut self) -> Option<()> {
        self.skip_blanks();
        let (start, first_part, mut command) = (self.at, self.found.parts.len(), Command::default());
        if let Some(opener) = self.token(OPENERS) {
            self.compound(opener)?;
            command.end = self.at;
            while self.redirection(&mut command)? {}
            if matches!(opener, "(" | "{") && !command.is_decorated {
                return Some(());
            }
        } else if self.token(UNEXPECTED).is_some() {
            return None;
        } else {
            self.simple(&mut command)?;
        }
        // Loops set variables and functions shadow programs, so what is in them is no part of its own.
        self.found.parts.truncate(first_part);
        let literal: Vec<String> = command.words.iter().map_while(Word::text).map(str::to_owned).collect();
        self.found.parts.push(Part {
            span: start..command.end,
            bare: !command.is_decorated && literal.len() == command.words.len(),
            plain_words: (!command.is_doubtful && !literal.is_empty()).then_some(literal),
        });
        self.found.invoke(command.words);
        (command.end > start).then_some(())
    }

    fn compound(&mut self, opener: &str) -> Option<()> {
        match opener {
            "((" => self.arithmetic(),
            "(" => self.list(&[")"]).map(drop),
            "{" => self.list(&["}"]).map(drop),
            "[[" => self.condition(),
            "if" => {
                while self.list(&["then", "elif", "else", "fi"])? != "fi" {}
                Some(())
            }
            "while" | "until" => self.list(&["do"]).and_then(|_| self.list(&["done"])).map(drop),
            "for" | "select" => self.for_loop(),
            "case" => self.case(),
            _ => {
                self.word()?;
                self.token(&["()", "( )"]);
                self.function_body()
            }
        }
    }

    fn function_body(&mut self) -> Option<()> {
        self.skip_lines()?;
        self.nested(Self::command)
    }

    fn for_loop(&mut self) -> Option<()> {
        if self.token(&["(("]).is_some() {
            self.arithmetic()?;
        } else {
            self.word()?;
            self.skip_lines()?;
            if self.token(&["in"]).is_some() {
                while self.is_at_word() {
                    self.word()?;
                }
            }
        }
        self.token(&[";"]);
        self.skip_lines()?;
        self.token(&["do"])?;
        self.list(&["done"]).map(drop)
    }

    fn case(&mut self) -> Option<()> {
        self.word()?;
        self.skip_lines()?;
        self.token(&["in"])?;
        loop {
            self.skip_lines()?;
            if self.token(&["esac", "("]) == Some("esac") {
                return Some(());
            }
            self.word()?;
            while self.token(&["|", ")"])? == "|" {
                self.word()?;
            }
            if self.list(&[";;&", ";;", ";&", "esac"])? == "esac" {
                return Some(());
            }
        }
    }

    /// What stands between `[[` and `]]`. In a pattern's brackets, neither `#` nor `]]` means what it does outside.
    fn condition(&mut self) -> Option<()> {
        let (start, mut open) = (self.at, 0_usize);
        loop {
            if self.rest().trim_start_matches([' ', '\t', '\\', '\n']).starts_with('#') {
                return None;
            }
            match self.token(&["]]", "(", ")", "&&", "|", "<", ">", "\n"]) {
                Some("]]") => break,
                Some("(") => open += 1,
                Some(")") => open = open.checked_sub(1)?,
                Some("\n") if !self.here_documents.is_empty() => return None,
                Some(_) => {}
                None => drop(self.word()?),
            }
        }
        self.found.evaluated(self.since(start));
        (open == 0).then_some(())
    }

    fn simple(&mut self, command: &mut Command) -> Option<()> {
        loop {
            if self.redirection(command)? {
                continue;
            }
            if !self.is_at_word() {
                break;
            }
            let reading = self.operand(command)?;
            let (name, rest) = name_at_start(reading.written);
            let may_assign = command.words.is_empty() && !name.is_empty();
            // `{name}>file` sets a variable, and bash reads `name[…]=` as one word whatever is in the brackets.
            if (reading.written.starts_with('{') && self.rest().starts_with(['<', '>']))
                || (may_assign && rest.starts_with('['))
            {
                return None;
            }
            if may_assign && (rest.starts_with('=') || rest.starts_with("+=")) {
                command.is_doubtful |= !(HARMLESS.contains(&name) && rest.starts_with('='));
                command.is_decorated = true;
            } else {
                command.words.push(reading.word());
            }
        }
        if self.token(&["("]).is_some() {
            self.token(&[")"]).filter(|_| command.words.len() == 1)?;
            self.function_body()?;
            (command.words, command.end) = (Vec::new(), self.at);
        }
        Some(())
    }

    /// Reads a redirection, and says whether there was one.
    fn redirection(&mut self, command: &mut Command) -> Option<bool> {
        self.skip_blanks();
        let rest = self.rest().trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = self.rest().len() - rest.len();
        let operator = REDIRECTIONS.into_iter().find(|operator| rest.starts_with(operator));
        let Some(operator) = operator.filter(|operator| digits == 0 || !operator.starts_with('&')) else {
            return Some(false);
        };
        if rest.starts_with("<(") || rest.starts_with(">(") {
            return Some(false);
        }
        // Bash takes a number that is too large for a descriptor as a word.
        self.at += Some(digits).filter(|digits| *digits < 10)? + operator.len();
        self.skip_blanks();
        let is_harmless = match operator {
            "<<" | "<<-" => self.open_here_document(operator == "<<-").map(|()| true)?,
            "<<<" => self.operand(command).map(|_| true)?,
            "<&" | ">&" if self.take("-") => true,
            "<&" | ">&" => {
                let target = self.operand(command)?;
                self.found.evaluated(target.written);
                matches!(target.word().text(), Some("0" | "1" | "2"))
            }
            _ => self.operand(command)?.word().text() == Some("/dev/null"),
        };
        command.is_doubtful |= !is_harmless;
        (command.is_decorated, command.end) = (true, self.at);
        Some(true)
    }

    /// Reads one of a command's words.
    fn operand(&mut self, command: &mut Command) -> Option<Reading<'t>> {
        let reading = self.word()?;
        command.is_doubtful |= reading.expands && !super::here::is_quoted_text(reading.written);
        command.end = self.at;
        Some(reading)
    }
}
