//! The walk over the parser's tree.

use std::ops::Range;

use brush_parser::ast::{
    self, CommandPrefixOrSuffixItem as Item, CompoundCommand as Compound, SourceLocation,
};
use brush_parser::word::WordPieceWithSource;
use brush_parser::{SourceSpan, Token};

use super::Part;
use super::word::{Reading, Word, hides_script};
use super::{here, parser, wrappers};

/// Lines within lines (`sh -c`, `$(…)`) are followed this deep.
const MAX_DEPTH: usize = 6;
/// The most words that are examined for one line. A line that needs more is treated as if it might run
/// anything.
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
    let mut walk = Walk { text, stretches: Vec::new(), found: Found::default(), depth: 0, spent: 0 };
    walk.script(text);
    walk.found
}

/// Every command that these words might run: themselves, and what stands behind a wrapper.
pub(super) fn invocations_of(words: Vec<Word>) -> Vec<Vec<Word>> {
    let mut walk = Walk { text: "", stretches: Vec::new(), found: Found::default(), depth: 1, spent: 0 };
    walk.invoke(words);
    walk.found.invocations
}

struct Walk<'a> {
    text: &'a str,
    stretches: Vec<Stretch>,
    found: Found,
    /// How many scripts deep the walk is. Only the line itself has parts.
    depth: usize,
    spent: usize,
}

/// The text between two separators. The tree's own spans leave out redirections, and count characters.
struct Stretch {
    characters: Range<usize>,
    bytes: Range<usize>,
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
        let parsed = (self.depth < MAX_DEPTH && self.spent < BUDGET).then(|| parser::line(script));
        let Some((tokens, program)) = parsed.flatten() else { return self.might_run_anything() };
        if self.depth == 0 {
            self.stretches = stretches(self.text, &tokens);
        }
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
            ast::Command::Compound(Compound::Subshell(group), None) if !could_be_arithmetic(group) => {
                return self.list(&group.list);
            }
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
        let bytes = |SourceSpan { start, end }: SourceSpan| {
            let first = self.stretches.partition_point(|stretch| stretch.characters.end <= start.index);
            let after = self.stretches.partition_point(|stretch| stretch.characters.start < end.index);
            let touched = self.stretches.get(first..after)?;
            Some(touched.first()?.bytes.start..touched.last()?.bytes.end)
        };
        command.location().and_then(bytes).unwrap_or(0..self.text.len())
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
            // The parser also takes `( (a) )` for arithmetic.
            Compound::Arithmetic(command) => {
                self.unparsed(&command.expr.value);
                self.script(&command.expr.value);
            }
            Compound::ArithmeticForClause(clause) => {
                let heads = [&clause.initializer, &clause.condition, &clause.updater];
                heads.into_iter().flatten().for_each(|head| self.unparsed(&head.value));
                self.list(&clause.body.list);
            }
            Compound::BraceGroup(group) => self.list(&group.list),
            Compound::Subshell(group) => {
                if could_be_arithmetic(group) {
                    self.unparsed(&group.to_string());
                }
                self.list(&group.list);
            }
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
        // Bash reads `a[…]=` as one word whatever is in the brackets, and evaluates that.
        let assignments = command.prefix.iter().flat_map(|prefix| &prefix.0).filter_map(|item| match item {
            Item::AssignmentWord(_, written) => Some(written),
            _ => None,
        });
        if assignments
            .chain(&command.word_or_name)
            .any(|written| parser::starts_with_subscript(&written.value))
        {
            simple.doubtful = true;
            self.might_run_anything();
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
                true
            }
            IoRedirect::HereDocument(_, document) => {
                if document.requires_expansion && hides_script(&document.doc.value) {
                    self.expansions(&document.doc.value, parser::here_document(&document.doc.value));
                }
                here::is_text(document)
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
        let reading = self.expansions(&written.value, parser::word(&written.value));
        // `{PATH}>file` sets a variable, though the parser takes it for an argument.
        simple.doubtful |= written.value.starts_with('{') && written.value != "{}";
        simple.doubtful |=
            reading.as_ref().is_none_or(|reading| reading.expands) && !here::is_quoted_text(&written.value);
        reading.map_or(Word::Anything, Reading::word)
    }

    /// Reads a word or here-document, and follows the substitutions in it.
    fn expansions(&mut self, text: &str, pieces: Option<Vec<WordPieceWithSource>>) -> Option<Reading> {
        let reading = pieces.map(|pieces| Reading::of(text, &pieces));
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

fn stretches(text: &str, tokens: &[Token]) -> Vec<Stretch> {
    let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let separates = |token: &Token| matches!(token, Token::Operator(operator, _) if ["|", "|&", "||", "&&", "&", ";", "\n", "(", ")"].contains(&&**operator));
    let stretch = |tokens: &[Token]| {
        let characters = tokens.first()?.location().start.index..tokens.last()?.location().end.index;
        let bytes = *offsets.get(characters.start)?..*offsets.get(characters.end)?;
        (!bytes.is_empty()).then_some(Stretch { characters, bytes })
    };
    tokens.split(separates).filter_map(stretch).collect()
}

/// Bash may take `((` for arithmetic where the parser saw two subshells.
fn could_be_arithmetic(group: &ast::SubshellCommand) -> bool {
    let first = group.list.0.first().and_then(|item| item.0.first.seq.first());
    matches!(first, Some(ast::Command::Compound(Compound::Subshell(_) | Compound::Arithmetic(_), _)))
}
