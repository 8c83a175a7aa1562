//! Calls the shell parser, but only on input that it handles quickly and as bash does.
//!
//! It recurses and backtracks, so a few dozen open brackets would exhaust the stack or take years. Input that
//! is nested deeper than people write is never given to it, and counts as a line that cannot be parsed.

use std::panic::{UnwindSafe, catch_unwind};

use brush_parser::word::{self, WordPieceWithSource};
use brush_parser::{ParserOptions, Token, ast};

/// Brackets that are open at once, in a line or in a word.
const MAX_NESTING: usize = 5;
/// Constructs in a line that could be nested in one another.
const MAX_CONSTRUCTS: usize = 150;

/// What may follow a here-document's tag on its line, in bytes.
const LONGEST_LINE: usize = 1000;

const EXPANSIONS: [&str; 3] = ["$(", "${", "$["];

/// A line's tokens and its tree.
pub(super) fn line(text: &str) -> Option<(Vec<Token>, ast::Program)> {
    let expansions: usize = EXPANSIONS.iter().map(|opener| text.matches(opener).count()).sum();
    let is_odd = has_huge_descriptor(text) || has_odd_here_tag(text) || is_split_unlike_bash(text);
    if expansions > MAX_CONSTRUCTS || is_odd {
        return None;
    }
    let tokens =
        guarded(|options| brush_parser::uncached_tokenize_str(text, &options.tokenizer_options()).ok())?;
    let program = guarded(|options| {
        are_safe_to_parse(&tokens).then(|| brush_parser::parse_tokens(&tokens, options).ok())?
    })?;
    Some((tokens, program))
}

/// The pieces of a word.
pub(super) fn word(text: &str) -> Option<Vec<WordPieceWithSource>> {
    guarded(|options| is_safe_to_parse(text).then(|| word::parse(text, options).ok())?)
}

/// The pieces of a here-document.
pub(super) fn here_document(text: &str) -> Option<Vec<WordPieceWithSource>> {
    guarded(|options| is_safe_to_parse(text).then(|| word::parse_heredoc(text, options).ok())?)
}

/// Runs the parser as `bash -c` is set up, and takes a panic in it for a failure.
fn guarded<T>(parse: impl FnOnce(&ParserOptions) -> Option<T> + UnwindSafe) -> Option<T> {
    let options = ParserOptions { enable_extended_globbing: false, ..ParserOptions::default() };
    catch_unwind(|| parse(&options)).ok().flatten()
}

/// Bash joins continued lines before it looks for operators, and reads `$$` before what follows. The parser does
/// neither, so only a continuation between words is let through.
fn is_split_unlike_bash(text: &str) -> bool {
    text.contains('\0')
        || text.match_indices("\\\n").any(|(at, _)| !text[..at].ends_with([' ', '\t']))
        || text.split("$$").skip(1).any(|rest| rest.starts_with(['(', '{', '[', '\'']))
}

/// The parser panics on a number before `>` or after `~` that does not fit its type.
fn has_huge_descriptor(text: &str) -> bool {
    let is_huge =
        |digits: &mut dyn Iterator<Item = char>| digits.take_while(char::is_ascii_digit).nth(9).is_some();
    text.match_indices(['<', '>']).any(|(at, _)| is_huge(&mut text[..at].chars().rev()))
        || text.split('~').skip(1).any(|rest| is_huge(&mut rest.trim_start_matches(['+', '-']).chars()))
}

/// The tokenizer seeks the end of a here-document for ever if its tag comes out empty, and muddles the
/// expansions that follow the tag on its line. Within one, it panics on a second tag or the closing bracket there.
fn has_odd_here_tag(text: &str) -> bool {
    let may_be_nested = has_expansion(text);
    text.match_indices("<<").any(|(at, _)| {
        let (before, rest) = (&text[..at], &text[at + 2..]);
        let is_here_string =
            rest.starts_with('<') && !rest.starts_with("<<") && !before.ends_with(['\\', '<']);
        let tag = rest.strip_prefix('-').unwrap_or(rest).trim_start_matches([' ', '\t']);
        let name = tag.strip_prefix(['\'', '"', '\\']).unwrap_or(tag);
        let line = name[..name.floor_char_boundary(LONGEST_LINE)].split('\n').next().unwrap_or_default();
        !is_here_string
            && (!line.starts_with(|first: char| first.is_alphanumeric() || first == '_')
                || line.len() + 4 > LONGEST_LINE
                || line.ends_with('\\')
                || has_expansion(line)
                || may_be_nested && (line.contains(['<', ')', '}', ']']) || may_leave_quote_open(tag, line)))
    })
}

/// Whether the line of a here-document's tag may go on past its line feed. `line` starts at the tag's name.
fn may_leave_quote_open(tag: &str, line: &str) -> bool {
    let mut open = tag.chars().next().filter(|first| matches!(first, '\'' | '"'));
    for letter in line.chars().filter(|letter| matches!(letter, '\'' | '"')) {
        open = match open {
            None => Some(letter),
            Some(quote) => (quote != letter).then_some(quote),
        };
    }
    open.is_some() || line.contains(['\\', '`'])
}

fn has_expansion(text: &str) -> bool {
    EXPANSIONS.iter().any(|opener| text.contains(opener))
}

fn are_safe_to_parse(tokens: &[Token]) -> bool {
    let (mut open, mut constructs) = (0_usize, 0);
    tokens.iter().all(|token| {
        match token {
            Token::Operator(operator, _) if operator == "(" => open += 1,
            Token::Operator(operator, _) if operator == ")" => open = open.saturating_sub(1),
            // It may be an assignment, whose subscript the parser reads before it knows.
            Token::Word(word, _)
                if starts_with_subscript(word) && word.matches(['[', '(', '{']).nth(2).is_some() =>
            {
                return false;
            }
            _ => {}
        }
        let nests = ["(", "{", "[[", "!", "if", "while", "until", "for", "case", "coproc", "function"];
        constructs += usize::from(nests.contains(&token.to_str()));
        open <= MAX_NESTING && constructs <= MAX_CONSTRUCTS
    })
}

/// A bracket counts as closed only if no quote stands in between, which could have made text of the closing one.
fn is_safe_to_parse(word: &str) -> bool {
    let Some(start) = word.find('$') else { return true };
    let (mut open, mut doubtful) = (Vec::new(), 0);
    let is_shallow = word[start..].chars().all(|letter| {
        match letter {
            '(' => open.push(')'),
            '{' => open.push('}'),
            '[' => open.push(']'),
            '\'' | '"' | '\\' | '`' => doubtful += open.drain(..).count(),
            _ => drop(open.pop_if(|closer| *closer == letter)),
        }
        open.len() + doubtful <= MAX_NESTING
    });
    is_shallow
        && word.split("${").skip(1).all(has_plain_subscript)
        && word.split("$((").skip(1).all(is_plain_sum)
        && !word.contains("$[")
}

/// `$((` may also open a substitution with a subshell in it, so the parser tries both, at every depth.
fn is_plain_sum(rest: &str) -> bool {
    let mut open = 2;
    let end = rest.find(|letter| {
        open += i32::from(letter == '(') - i32::from(letter == ')');
        open == 0
    });
    end.is_some_and(|end| {
        rest[..end].ends_with(')')
            && !has_expansion(&rest[..end])
            && !rest[..end].contains(['\'', '"', '\\', '`'])
    })
}

/// The parser reads a subscript again for each kind of expansion that it knows, and so all that is nested in it.
fn has_plain_subscript(expansion: &str) -> bool {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || "_!#".contains(letter);
    let subscript = expansion.trim_start_matches(is_name).strip_prefix('[');
    subscript.is_none_or(|text| {
        text.trim_start_matches(|letter| is_name(letter) || "@*$+-".contains(letter)).starts_with(']')
    })
}

/// Whether a word starts like `name[`.
pub(super) fn starts_with_subscript(word: &str) -> bool {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    rest.len() < word.len() && rest.starts_with('[')
}
