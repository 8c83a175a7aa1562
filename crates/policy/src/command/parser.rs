//! The shell parser, kept on a leash.
//!
//! It recurses and backtracks, so a few dozen open brackets would exhaust the stack or take years. Input that
//! is nested deeper than people write is never given to it, and counts as a line that cannot be parsed.

use std::panic::{UnwindSafe, catch_unwind};
use std::sync::LazyLock;

use regex::Regex;
use brush_parser::word::{self, WordPieceWithSource};
use brush_parser::{ParserOptions, Token, ast};

/// Brackets that are open at once, in a line or in a word.
const MAX_NESTING: usize = 6;
/// Constructs in a line that could be nested in one another.
const MAX_CONSTRUCTS: usize = 150;

/// A zero byte; a number too large for a descriptor or a directory stack, on which the parser panics; and a
/// here-document whose tag is empty or an expansion, whose end it seeks for ever.
static TRIPS_THE_PARSER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"\x00|[0-9]{10}[<>]|~[-+]?[0-9]{10}|(^|[^<])<<-?[ \t]*(\$?(''|"")|\$[({\[]|\\\n)"#;
    Regex::new(pattern).expect("the pattern is a constant")
});

/// A line's tokens and its tree.
pub(super) fn line(text: &str) -> Option<(Vec<Token>, ast::Program)> {
    let expansions: usize = ["$(", "${", "$["].iter().map(|opener| text.matches(opener).count()).sum();
    if expansions > MAX_CONSTRUCTS || TRIPS_THE_PARSER.is_match(text) {
        return None;
    }
    let tokens = guarded(|options| brush_parser::uncached_tokenize_str(text, &options.tokenizer_options()).ok())?;
    let program = guarded(|options| are_tame(&tokens).then(|| brush_parser::parse_tokens(&tokens, options).ok())?)?;
    Some((tokens, program))
}

/// The pieces of a word.
pub(super) fn word(text: &str) -> Option<Vec<WordPieceWithSource>> {
    guarded(|options| is_tame(text).then(|| word::parse(text, options).ok())?)
}

/// The pieces of a here-document.
pub(super) fn here_document(text: &str) -> Option<Vec<WordPieceWithSource>> {
    guarded(|options| is_tame(text).then(|| word::parse_heredoc(text, options).ok())?)
}

/// Runs the parser as `bash -c` is set up, and takes a panic in it for a failure.
fn guarded<T>(parse: impl FnOnce(&ParserOptions) -> Option<T> + UnwindSafe) -> Option<T> {
    let options = ParserOptions { enable_extended_globbing: false, ..ParserOptions::default() };
    catch_unwind(|| parse(&options)).ok().flatten()
}

fn are_tame(tokens: &[Token]) -> bool {
    let (mut open, mut constructs) = (0_usize, 0);
    tokens.iter().all(|token| {
        match token {
            Token::Operator(operator, _) if operator == "(" => open += 1,
            Token::Operator(operator, _) if operator == ")" => open = open.saturating_sub(1),
            _ => {}
        }
        let nests = ["(", "{", "[[", "!", "if", "while", "until", "for", "case", "coproc", "function"];
        constructs += usize::from(nests.contains(&token.to_str()));
        open <= MAX_NESTING && constructs <= MAX_CONSTRUCTS
    })
}

/// A bracket counts as closed only if no quote stands in between, which could have made text of the closing one.
fn is_tame(word: &str) -> bool {
    let Some(start) = word.find('$') else { return true };
    let (mut open, mut doubtful) = (Vec::new(), 0);
    word[start..].chars().all(|letter| {
        match letter {
            '(' => open.push(')'),
            '{' => open.push('}'),
            '[' => open.push(']'),
            '\'' | '"' | '\\' | '`' => doubtful += open.drain(..).count(),
            _ => drop(open.pop_if(|closer| *closer == letter)),
        }
        open.len() + doubtful <= MAX_NESTING
    })
}
