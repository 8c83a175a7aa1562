//! Words that share a baseline as rows, and the stretches of a row between wide gaps as its cells.

use super::words::{SPACE, Word, ends_with_digit};
use super::{Rules, has_rule_between, prose, scripts};

/// Baselines that are closer than this are one row. Lines of text are at least 1 em apart.
const SAME_ROW: f64 = 0.6;
/// A wider gap separates cells. The space of a typewriter font is 0.6 em.
const CELL_GAP: f64 = 0.68;
/// The same, where the file has drawn one space and then gone on with the next word.
const CELL_GAP_AT_SPACE: f64 = 1.0;
/// The same between two numbers.
const NUMBER_GAP: f64 = 0.4;
/// The same in the row of a table, where a file that draws its spaces has drawn none.
const PADDING: f64 = 0.35;
/// The space after a sentence of justified text is no wider than this.
const WIDEST_SENTENCE_SPACE: f64 = 1.6;
/// Justifying a line never makes a space wider than this.
const WIDEST_SPACE: f64 = 2.5;

/// Words in a row with no wide gap between them: a line of text, or a line of a table's cell.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Its position in the order of drawing.
    pub order: usize,
    /// Where each space of its text is.
    pub spaces: Vec<f64>,
}

/// Cells side by side, from left to right. There is at least one.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn baseline(&self) -> f64 {
        self.cells[0].baseline
    }

    /// The distance from the baseline `above`, in em of the smaller text.
    pub fn distance(&self, above: &Row) -> f64 {
        (self.baseline() - above.baseline()) / self.cells[0].size.min(above.cells[0].size)
    }
}

impl Cell {
    /// Whether it is an amount, a date or the like.
    pub fn is_numeric(&self) -> bool {
        let digits = self.text.bytes().filter(u8::is_ascii_digit).count();
        digits > 0 && digits >= self.text.chars().filter(|character| character.is_alphabetic()).count()
    }

    /// Cuts off and returns what follows the space with this index.
    pub fn split_off(&mut self, space: usize) -> Option<Self> {
        let (at, (offset, _)) = (*self.spaces.get(space)?, self.text.match_indices(' ').nth(space)?);
        let (text, spaces) = (self.text[offset + 1..].to_owned(), self.spaces.split_off(space + 1));
        let rest = Self { text, spaces, left: at + 0.1, ..*self };
        self.text.truncate(offset);
        self.spaces.pop();
        self.right = at - 0.1;
        Some(rest)
    }

    fn append(&mut self, text: &str, left: f64, right: f64) {
        self.spaces.push((self.right + left) / 2.0);
        self.text.push(' ');
        self.text.push_str(text);
        self.right = self.right.max(right);
    }
}

/// The rows of a page, from top to bottom.
pub(super) fn of(mut words: Vec<Word>, rules: &Rules) -> Vec<Row> {
    words.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut lines: Vec<Vec<Word>> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if belongs_to(line, &word) => line.push(word),
            _ => lines.push(vec![word]),
        }
    }
    for line in &mut lines {
        line.sort_by(|a, b| a.left.total_cmp(&b.left));
        *line = join_spaced_letters(join_pieces(untangle(std::mem::take(line)), rules));
    }
    let draws_spaces = draws_spaces(&lines);
    lines.into_iter().map(|line| Row { cells: cells(line, draws_spaces, rules) }).collect()
}

/// Whether the file draws a character for nearly every space, unlike TeX, which only moves on.
fn draws_spaces(lines: &[Vec<Word>]) -> bool {
    let pairs = lines.iter().flat_map(|line| line.windows(2));
    let spaces = pairs.filter(|pair| (SPACE..CELL_GAP).contains(&gap(&pair[0], &pair[1])));
    let (drawn, all) =
        spaces.fold((0, 0), |(drawn, all), pair| (drawn + pair[0].spaces_after.min(1), all + 1));
    drawn * 4 >= all * 3
}

fn belongs_to(line: &[Word], word: &Word) -> bool {
    let drop = |other: &Word| (word.baseline - other.baseline) / word.size.min(other.size);
    let lies_below = |other: &Word| {
        drop(other) > 0.4 && other.right.min(word.right) - other.left.max(word.left) > 0.3 * word.size
    };
    drop(&line[0]) < 0.2 || (drop(&line[0]) < SAME_ROW && !line.iter().any(lies_below))
}

fn gap(before: &Word, after: &Word) -> f64 {
    (after.left - before.right) / before.size.min(after.size)
}

/// Keeps each of two texts together where one runs into the other, as a long name does into the next column.
fn untangle(line: Vec<Word>) -> Vec<Word> {
    if line.windows(2).all(|pair| gap(&pair[0], &pair[1]) > -0.3) {
        return line;
    }
    let mut drawn = line;
    drawn.sort_by_key(|word| word.order);
    let mut phrases: Vec<Vec<Word>> = Vec::new();
    for word in drawn {
        let continues = |last: &Word| (-0.1..CELL_GAP).contains(&gap(last, &word));
        match phrases.last_mut() {
            Some(phrase) if phrase.last().is_some_and(continues) => phrase.push(word),
            _ => phrases.push(vec![word]),
        }
    }
    phrases.sort_by(|a, b| a[0].left.total_cmp(&b[0].left));
    phrases.into_iter().flatten().collect()
}

/// Joins the pieces of words that were not drawn in one go.
fn join_pieces(line: Vec<Word>, rules: &Rules) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::with_capacity(line.len());
    for piece in line {
        match words.last_mut() {
            Some(word) if piece.text.chars().all(scripts::is_mark) && piece.left < word.right => {
                let is_reversed = word.text.starts_with(scripts::is_right_to_left);
                word.text.insert_str(if is_reversed { 0 } else { word.text.len() }, &piece.text);
            }
            Some(word) if is_same_word(word, &piece) && !is_ruled_off(word, &piece, rules) => {
                join(word, piece)
            }
            _ => words.push(piece),
        }
    }
    words
}

fn is_same_word(word: &Word, piece: &Word) -> bool {
    // Numbers of neighbouring cells may come as close as letters do, so digits must fit exactly.
    let are_digits =
        ends_with_digit(&word.text) && piece.text.starts_with(|first: char| first.is_ascii_digit());
    // A space that was drawn counts, unless the next piece leaves no room for it.
    let is_spaced = word.spaces_after > 0 && !word.text.ends_with(scripts::is_right_to_left);
    let tolerance = if are_digits || is_spaced { 0.03 } else { SPACE };
    let is_level = !are_digits || (word.baseline - piece.baseline).abs() < 0.1 * word.size;
    is_level && gap(word, piece).abs() < tolerance
}

fn join(word: &mut Word, piece: Word) {
    word.text.push_str(&piece.text);
    (word.right, word.spaces_after, word.order) = (piece.right, piece.spaces_after, piece.order);
}

fn is_ruled_off(before: &Word, after: &Word, rules: &Rules) -> bool {
    has_rule_between(&rules.vertical, before.right - 0.5, after.left + 0.5, after.baseline - 0.3 * after.size)
}

/// Joins `I N V O I C E`: three or more single characters at even, small distances with no space drawn.
fn join_spaced_letters(line: Vec<Word>) -> Vec<Word> {
    let is_single = |word: &Word| word.text.chars().nth(1).is_none();
    let mut joins_previous = vec![false; line.len()];
    let mut start = 0;
    while start + 2 < line.len() {
        let spacing = gap(&line[start], &line[start + 1]);
        let is_even = |pair: &&[Word]| {
            pair.iter().all(is_single)
                && pair[0].spaces_after == 0
                && (gap(&pair[0], &pair[1]) - spacing).abs() < 0.1
        };
        let length = 1 + line[start..].windows(2).take_while(is_even).count();
        // Digits that are as far apart as words are separate numbers.
        let is_word =
            line[start..start + length].iter().all(|word| word.text.starts_with(char::is_alphabetic));
        if length >= 3 && spacing < if is_word { 0.55 } else { 0.21 } {
            joins_previous[start + 1..start + length].fill(true);
        }
        start += (length - 1).max(1);
    }
    let mut words: Vec<Word> = Vec::with_capacity(line.len());
    for (letter, joins) in line.into_iter().zip(joins_previous) {
        match words.last_mut() {
            Some(word) if joins => join(word, letter),
            _ => words.push(letter),
        }
    }
    words
}

fn cells(line: Vec<Word>, draws_spaces: bool, rules: &Rules) -> Vec<Cell> {
    let stretched_space = stretched_space(&line);
    let starts =
        Vec::from_iter(line.windows(2).map(|pair| starts_cell(&pair[0], &pair[1], stretched_space, rules)));
    // In a table, a gap that no space was drawn for is the padding between two cells that are full.
    let is_tabular = draws_spaces && starts.iter().filter(|starts| **starts).count() >= 2;
    let is_padding = |before: &Word, word: &Word| {
        is_tabular
            && before.spaces_after == 0
            && gap(before, word) > PADDING
            && (before.size - word.size).abs() < 0.1 * word.size
            && !word.text.contains(scripts::is_right_to_left)
    };
    let mut cells: Vec<Cell> = Vec::new();
    for (index, word) in line.iter().enumerate() {
        match cells.last_mut() {
            Some(cell) if !starts[index - 1] && !is_padding(&line[index - 1], word) => {
                cell.append(&word.text, word.left, word.right);
            }
            _ => {
                let Word { left, right, baseline, size, order, .. } = *word;
                cells.push(Cell {
                    text: word.text.clone(),
                    left,
                    right,
                    baseline,
                    size,
                    order,
                    spaces: Vec::new(),
                });
            }
        }
    }
    // The mark of an item in a list is no column.
    let is_item = cells.len() == 2 && !cells[1].is_numeric() && prose::is_list_mark(&cells[0].text);
    let mut joined: Vec<Cell> = Vec::with_capacity(cells.len());
    for mut cell in cells {
        cell.text = scripts::as_typed(cell.text);
        match joined.last_mut() {
            Some(mark)
                if (is_item || prose::is_bullet(&mark.text)) && cell.left - mark.right < 4.0 * cell.size =>
            {
                mark.append(&cell.text, cell.left, cell.right);
                mark.spaces.extend(cell.spaces);
                (mark.baseline, mark.size) = (cell.baseline, cell.size);
            }
            _ => joined.push(cell),
        }
    }
    // Text that runs into the next cell ends there, as far as columns go.
    for index in 1..joined.len() {
        let (next_left, cell) = (joined[index].left, &mut joined[index - 1]);
        cell.right = cell.right.min(next_left).max(cell.left + 0.1);
    }
    joined
}

fn starts_cell(before: &Word, word: &Word, stretched_space: f64, rules: &Rules) -> bool {
    let gap = gap(before, word);
    let follows = word.order.abs_diff(before.order) == 1;
    let ends_clause =
        before.text.ends_with(['.', '?', '!', ':', ';']) && word.text.starts_with(char::is_alphabetic);
    let widest = match before.spaces_after {
        0 if are_two_numbers(before, word) => NUMBER_GAP.max(stretched_space),
        _ if !follows => CELL_GAP,
        // Typesetters stretch the space after a sentence further than the others.
        0 | 1 if ends_clause && stretched_space > 0.0 => stretched_space.max(WIDEST_SENTENCE_SPACE),
        0 => CELL_GAP.max(stretched_space),
        1 => CELL_GAP_AT_SPACE.max(stretched_space),
        // Two spaces after a sentence are a typist's habit.
        2 if before.text.ends_with(['.', '?', '!', ':']) && !word.text.starts_with(char::is_numeric) => {
            1.3_f64.max(2.0 * stretched_space)
        }
        _ => CELL_GAP.max(stretched_space),
    };
    gap > widest || gap < -0.3 || is_ruled_off(before, word, rules)
}

/// Whether a number starts after one that has its decimals already, and so is no further group of digits.
fn are_two_numbers(before: &Word, word: &Word) -> bool {
    ends_with_digit(&before.text)
        && before.text.contains(['.', ','])
        && word.text.starts_with(char::is_numeric)
}

/// If the line is prose, the widest gap that justifying it explains, and else 0.
fn stretched_space(line: &[Word]) -> f64 {
    let lower_case = line.iter().filter(|word| word.text.starts_with(char::is_lowercase)).count();
    if line.len() < 4 || lower_case * 5 < line.len() * 2 {
        return 0.0;
    }
    let mut gaps = Vec::from_iter(line.windows(2).map(|pair| gap(&pair[0], &pair[1])));
    gaps.sort_by(f64::total_cmp);
    let usual = gaps[gaps.len() / 4];
    if usual > WIDEST_SPACE { 0.0 } else { 1.7 * usual }
}
