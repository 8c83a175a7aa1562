//! A document as lines of text, like those of `read_file`, of which each character knows its node.
//!
//! The view has the same line starts and table rows as `read_file`, but none of its markers within a line.
//! Those are taken out of an edit before it is looked for.

mod drawing;
mod word;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use drawing::drawing_units;
pub(super) use word::WordReader;

use crate::Node;

/// Stands for a picture, or for the number of a footnote.
pub(super) const OBJECT: &str = "\u{fffc}";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PieceKind {
    /// Can be cut at any character.
    Text,
    /// A tab, a line break, a symbol or an object: it stays or goes whole.
    Sign,
    Checkbox,
    /// The entry that is chosen in the drop-down of an older form.
    Choice,
}

/// What one child of a run shows.
pub(super) struct Piece<'a> {
    pub text: Cow<'a, str>,
    pub kind: PieceKind,
    pub node: Node<'a>,
    pub run: Node<'a>,
    /// Whether Word works it out from a field, such as a date or a cross-reference.
    pub is_computed: bool,
}

/// What the start of a paragraph's line says about it.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Shape {
    pub heading: Option<usize>,
    pub label: Option<String>,
    pub depth: usize,
}

impl Shape {
    pub fn prefix(&self) -> String {
        let start = self.heading.map_or_else(|| "  ".repeat(self.depth), |level| "#".repeat(level) + " ");
        start + &self.label.as_ref().map(|label| format!("{label} ")).unwrap_or_default()
    }
}

pub(super) struct Paragraph<'a> {
    pub node: Node<'a>,
    pub shape: Shape,
    pub pieces: Vec<Piece<'a>>,
    /// That of all its pieces, without the spaces at its end.
    pub text: String,
}

impl<'a> Paragraph<'a> {
    fn new(node: Node<'a>, shape: Shape, pieces: Vec<Piece<'a>>) -> Self {
        let mut paragraph = Self { node, shape, text: String::new(), pieces };
        paragraph.text = paragraph.whole_text();
        paragraph.text.truncate(paragraph.text.trim_end().len());
        paragraph
    }

    pub fn whole_text(&self) -> String {
        let mut text = String::with_capacity(self.pieces.iter().map(|piece| piece.text.len()).sum());
        text.extend(self.pieces.iter().map(|piece| &*piece.text));
        text
    }

    /// An empty paragraph has no line.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Each piece with its place in the text.
    pub fn placed(&self) -> impl Iterator<Item = (Range<usize>, &Piece<'a>)> {
        self.pieces.iter().scan(0, |end, piece| {
            *end += piece.text.len();
            Some((*end - piece.text.len()..*end, piece))
        })
    }
}

pub(super) struct Row<'a> {
    pub node: Node<'a>,
    /// A column that a merged cell covers has none.
    pub cells: Vec<Option<Cell<'a>>>,
}

pub(super) struct Cell<'a> {
    pub node: Node<'a>,
    pub units: Vec<Unit<'a>>,
}

pub(super) enum Unit<'a> {
    Paragraph(Paragraph<'a>),
    Row(Row<'a>),
    /// A line that only frames the text: the blank ones around a table, and the rule below its head.
    Frame(String),
}

/// A table as units, with the rule below its first row.
fn table_units(rows: Vec<Row>) -> Vec<Unit> {
    let columns = rows.iter().map(|row| row.cells.len()).max();
    let mut units: Vec<Unit> = rows.into_iter().map(Unit::Row).collect();
    if let Some(columns) = columns {
        units.insert(1, Unit::Frame(format!("|{}", " --- |".repeat(columns))));
    }
    units
}

/// Text that flows on its own: the body, a header, a note, a text box or a slide.
pub(super) struct Story<'a> {
    /// Its index among the parts that are open.
    pub part: usize,
    pub node: Node<'a>,
    /// Such as `[Header]: `.
    pub label: String,
    pub units: Vec<Unit<'a>>,
    /// A text box or SmartArt is stored a second time for older programs. The copy takes the same edits.
    pub is_copy: bool,
}

/// A stretch of the shown text that is a paragraph's own.
pub(super) struct Span<'v, 'a> {
    pub range: Range<usize>,
    pub paragraph: &'v Paragraph<'a>,
    /// Where in the paragraph's text it starts.
    pub offset: usize,
    pub is_in_cell: bool,
}

/// Units as text.
#[derive(Default)]
pub(super) struct Shown<'v, 'a> {
    pub text: String,
    pub spans: Vec<Span<'v, 'a>>,
}

impl<'v, 'a> Shown<'v, 'a> {
    /// The lines of `units`, each with its line end, and where each unit starts.
    pub fn push_units(&mut self, units: &'v [Unit<'a>]) -> Vec<usize> {
        let mut starts = Vec::with_capacity(units.len());
        for unit in units {
            starts.push(self.text.len());
            if !matches!(unit, Unit::Paragraph(paragraph) if paragraph.is_empty()) {
                self.push_unit(unit, 0);
                self.text.push('\n');
            }
        }
        starts
    }

    /// `depth` counts the cells around it, each of which escapes `|` once more.
    fn push_unit(&mut self, unit: &'v Unit<'a>, depth: usize) {
        let bar = "\\".repeat(depth) + "|";
        match unit {
            Unit::Frame(line) => self.text += &line.replace('|', &bar),
            Unit::Paragraph(paragraph) if depth == 0 => {
                self.text += &paragraph.shape.prefix();
                let range = self.text.len()..self.text.len() + paragraph.text.len();
                self.text += &paragraph.text;
                self.spans.push(Span { range, paragraph, offset: 0, is_in_cell: false });
            }
            Unit::Paragraph(paragraph) => {
                self.text += &paragraph.shape.prefix().replace('|', &bar);
                let mut offset = 0;
                for part in paragraph.text.split_inclusive(['|', '\n']) {
                    let start = self.text.len();
                    self.text += &part.replace('|', &bar).replace('\n', "<br>");
                    self.spans.push(Span {
                        range: start..self.text.len(),
                        paragraph,
                        offset,
                        is_in_cell: true,
                    });
                    offset += part.len();
                }
            }
            Unit::Row(row) => {
                self.text += &bar;
                for cell in &row.cells {
                    self.text.push(' ');
                    let units = cell.iter().flat_map(|cell| &cell.units);
                    let shown = units
                        .filter(|unit| !matches!(unit, Unit::Paragraph(paragraph) if paragraph.is_empty()));
                    for (index, unit) in shown.enumerate() {
                        self.text += if index > 0 { "<br>" } else { "" };
                        self.push_unit(unit, depth + 1);
                    }
                    self.text.extend([" ", &bar]);
                }
            }
        }
    }

    /// The spans that share a character with `range`.
    pub fn spans_in(&self, range: &Range<usize>) -> &[Span<'v, 'a>] {
        let first = self.spans.partition_point(|span| span.range.end <= range.start);
        &self.spans[first..first + self.spans[first..].partition_point(|span| span.range.start < range.end)]
    }
}

/// The lines of `units`.
pub(super) fn text_of(units: &[Unit]) -> String {
    let mut shown = Shown::default();
    shown.push_units(units);
    shown.text
}
