//! The walk over the parser's tree.

use std::ops::Range;
use std::panic::catch_unwind;

use brush_parser::ast::{
    self, CommandPrefixOrSuffixItem as Item, CompoundCommand as Compound, SourceLocation,
};
use brush_parser::{ParserOptions, word};

use super::Part;
use super::word::{Reading, Word, hides_script};
use super::wrappers;

/// Lines within lines (`sh -c`, `$(…)`) are followed this deep.
const MAX_DEPTH: usize = 6;
/// The parser backtracks, so its time doubles or worse with each open bracket.
const MAX_NESTING: usize = 5;
/// A line gets this many words' worth of attention; past it, the line might run anything.
const BUDGET: usize = 50_000;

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

/// What a line holds.
#[derive(Default)]
pub(super) struct Found {
    pub parts: Vec<Part>,
    pub invocations: Vec<Vec<Word>>,
}

pub(super) fn read(text: &str) -> Found {
    let mut walk = Walk { text, found: Found::default(), depth: 0, spent: 0, offsets: Vec::new() };
    walk.offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    walk.script(text);
    walk.found
}

struct Walk<'a> {
    text: &'a str,
    /// The parser counts characters; this holds the byte at which each starts.
    offsets: Vec<usize>,
    found: Found,
    /// How many scripts deep the walk is. Only the line itself has parts.
    depth: usize,
    spent: usize,
}

/// A simple command while it is being read.
#[derive(Default)]
struct Simple {
    words: Vec<Word>,
    doubtful: bool,
    decorated: bool,
}

impl Walk<'_> {
    fn script(&mut self, script: &str) {
        self.spent += script.len() / 8 + 1;
        let program = (self.depth < MAX_DEPTH && self.spent < BUDGET && is_tame(script))
            .then(|| {
                parse(|options| brush_parser::Parser::new(script.as_bytes(), options).parse_program().ok())
            })
            .flatten();
        let Some(program) = program else { return self.might_run_anything() };
        self.depth += 1;
        program.complete_commands.iter().for_each(|list| self.list(list));
        self.depth -= 1;
    }

    fn might_run_anything(&mut self) {
        self.found.invocations.push(vec![Word::Anything]);
    }

    fn list(&mut self, list: &ast::CompoundList) {
        for ast::CompoundListItem(chain, _) in &list.0 {
            chain.iter().flat_map(|(_, pipeline)| &pipeline.seq).for_each(|command| self.command(command));
        }
    }

    fn command(&mut self, command: &ast::Command) {
        let mut simple = Simple::default();
        let first_part = self.found.parts.len();
        match command {
            ast::Command::Simple(command) => self.simple(command, &mut simple),
            ast::Command::Compound(Compound::Subshell(group), None) => return self.list(&group.list),
            ast::Command::Compound(Compound::BraceGroup(group), None) => return self.list(&group.list),
            ast::Command::Compound(compound, redirects)
            | ast::Command::Function(ast::FunctionDefinition {
                body: ast::FunctionBody(compound, redirects),
                ..
            }) => {
                self.compound(compound);
                self.redirects(redirects.as_ref(), &mut simple);
            }
            ast::Command::ExtendedTest(test, redirects) => {
                self.unparsed(&test.expr.to_string());
                self.redirects(redirects.as_ref(), &mut simple);
            }
        }
        if self.depth == 1 {
            // Loops set variables and functions shadow programs, so what is in them is no part of its own.
            self.found.parts.truncate(first_part);
            let literal: Vec<String> = simple.words.iter().map_while(Word::text).map(str::to_owned).collect();
            self.found.parts.push(Part {
                span: self.span(command),
                bare: !simple.decorated && literal.len() == simple.words.len(),
                plain_words: (!simple.doubtful && !literal.is_empty()).then_some(literal),
            });
        }
        self.invoke(simple.words);
    }

    fn span(&self, command: &ast::Command) -> Range<usize> {
        let bytes = command
            .location()
            .and_then(|span| Some(*self.offsets.get(span.start.index)?..*self.offsets.get(span.end.index)?));
        bytes.filter(|bytes| !bytes.is_empty()).unwrap_or(0..self.text.len())
    }

    fn invoke(&mut self, words: Vec<Word>) {
        let mut pending = vec![words];
        while let Some(words) = pending.pop().filter(|words| !words.is_empty()) {
            self.spent += words.len();
            if self.spent > BUDGET {
                return self.might_run_anything();
            }
            let wrapped = wrappers::unwrap(&words);
            pending.extend(wrapped.commands);
            wrapped.scripts.iter().for_each(|script| self.script(script));
            self.found.invocations.push(words);
        }
    }

    fn compound(&mut self, compound: &Compound) {
        match compound {
            Compound::Arithmetic(command) => self.unparsed(&command.expr.value),
            Compound::ArithmeticForClause(clause) => {
                let heads = [&clause.initializer, &clause.condition, &clause.updater];
                heads.into_iter().flatten().for_each(|head| self.unparsed(&head.value));
                self.list(&clause.body.list);
            }
            Compound::BraceGroup(group) => self.list(&group.list),
            Compound::Subshell(group) => self.list(&group.list),
            Compound::ForClause(clause) => {
                self.words(clause.values.iter().flatten());
                self.list(&clause.body.list);
            }
            Compound::CaseClause(clause) => {
                self.words(
                    [&clause.value].into_iter().chain(clause.cases.iter().flat_map(|case| &case.patterns)),
                );
                clause.cases.iter().filter_map(|case| case.cmd.as_ref()).for_each(|list| self.list(list));
            }
            Compound::IfClause(clause) => {
                let others = clause
                    .elses
                    .iter()
                    .flatten()
                    .flat_map(|other| other.condition.iter().chain([&other.body]));
                [&clause.condition, &clause.then].into_iter().chain(others).for_each(|list| self.list(list));
            }
            Compound::WhileClause(clause) | Compound::UntilClause(clause) => {
                self.list(&clause.0);
                self.list(&clause.1.list);
            }
            Compound::Coprocess(coprocess) => {
                // The parser may have taken the program for the coprocess's name.
                if coprocess.name.is_some() {
                    self.might_run_anything();
                }
                self.command(&coprocess.body);
            }
        }
    }

    fn simple(&mut self, command: &ast::SimpleCommand, simple: &mut Simple) {
        for item in command.prefix.iter().flat_map(|prefix| &prefix.0) {
            match item {
                Item::AssignmentWord(assignment, written) => {
                    let harmless = !assignment.append
                        && matches!(assignment.value, ast::AssignmentValue::Scalar(_))
                        && matches!(&assignment.name, ast::AssignmentName::VariableName(name) if HARMLESS.contains(&name.as_str()));
                    self.word(written, simple);
                    simple.doubtful |= !harmless;
                    simple.decorated = true;
                }
                other => self.item(other, simple),
            }
        }
        if let Some(name) = &command.word_or_name {
            let word = self.word(name, simple);
            simple.words.push(word);
        }
        command.suffix.iter().flat_map(|suffix| &suffix.0).for_each(|item| self.item(item, simple));
    }

    fn item(&mut self, item: &Item, simple: &mut Simple) {
        match item {
            Item::Word(written) | Item::AssignmentWord(_, written) => {
                let word = self.word(written, simple);
                simple.words.push(word);
            }
            Item::IoRedirect(redirect) => self.redirect(redirect, simple),
            Item::ProcessSubstitution(_, group) => {
                self.list(&group.list);
                simple.doubtful = true;
                simple.words.push(Word::Operand);
            }
        }
    }

    fn redirects(&mut self, redirects: Option<&ast::RedirectList>, simple: &mut Simple) {
        redirects.into_iter().flat_map(|list| &list.0).for_each(|redirect| self.redirect(redirect, simple));
    }

    fn redirect(&mut self, redirect: &ast::IoRedirect, simple: &mut Simple) {
        use ast::{IoFileRedirectTarget as To, IoRedirect};
        let harmless = match redirect {
            IoRedirect::File(_, _, To::Fd(_)) => true,
            IoRedirect::File(_, _, To::Duplicate(target)) => {
                matches!(self.word(target, simple).text(), Some("0" | "1" | "2" | "-"))
            }
            IoRedirect::File(_, _, To::Filename(file)) | IoRedirect::OutputAndError(file, _) => {
                self.word(file, simple).text() == Some("/dev/null")
            }
            IoRedirect::File(_, _, To::ProcessSubstitution(_, group)) => {
                self.list(&group.list);
                false
            }
            IoRedirect::HereString(_, text) => {
                self.word(text, simple);
                false
            }
            IoRedirect::HereDocument(_, here) => {
                if here.requires_expansion {
                    self.expansions(&here.doc.value, |text, options| word::parse_heredoc(text, options).ok());
                }
                false
            }
        };
        simple.doubtful |= !harmless;
        simple.decorated = true;
    }

    fn words<'w>(&mut self, words: impl IntoIterator<Item = &'w ast::Word>) {
        for written in words {
            self.word(written, &mut Simple::default());
        }
    }

    fn word(&mut self, written: &ast::Word, simple: &mut Simple) -> Word {
        let reading = self.expansions(&written.value, |text, options| word::parse(text, options).ok());
        simple.doubtful |= reading.as_ref().is_none_or(|reading| reading.expands);
        reading.map_or(Word::Anything, Reading::word)
    }

    /// Reads a word or here-document, and follows the substitutions in it.
    fn expansions(
        &mut self,
        text: &str,
        pieces: fn(&str, &ParserOptions) -> Option<Vec<word::WordPieceWithSource>>,
    ) -> Option<Reading> {
        let reading = parse(|options| pieces(text, options)).map(|pieces| Reading::of(text, &pieces));
        if reading.as_ref().is_none_or(|reading| reading.opaque) {
            self.might_run_anything();
        }
        reading.inspect(|reading| reading.scripts.iter().for_each(|script| self.script(script)))
    }

    fn unparsed(&mut self, text: &str) {
        if hides_script(text) {
            self.might_run_anything();
        }
    }
}

/// Runs the parser as `bash -c` is set up, and takes a panic in it for a line that cannot be parsed.
fn parse<T>(with: impl FnOnce(&ParserOptions) -> Option<T> + std::panic::UnwindSafe) -> Option<T> {
    let options = ParserOptions { enable_extended_globbing: false, ..ParserOptions::default() };
    catch_unwind(|| with(&options)).ok().flatten()
}

/// Whether the parser can be trusted to finish soon, and to split words as bash does.
fn is_tame(script: &str) -> bool {
    let mut open = 0_usize;
    script.chars().all(|letter| {
        match letter {
            '(' | '{' | '[' => open += 1,
            ')' | '}' | ']' => open = open.saturating_sub(1),
            _ => {}
        }
        open <= MAX_NESTING && letter != '\0'
    })
}
