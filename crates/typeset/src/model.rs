//! A document as the layout needs it: every style worked out, and every length in points.

use std::rc::Rc;

use crate::fonts::Typeface;

pub(crate) type Color = [u8; 3];

#[derive(Default)]
pub(crate) struct Document {
    pub sections: Vec<Section>,
    pub tab_width: f32,
    pub has_even_pages: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Sides<T> {
    pub top: T,
    pub right: T,
    pub bottom: T,
    pub left: T,
}

#[derive(Clone, Default)]
pub(crate) struct Section {
    pub width: f32,
    pub height: f32,
    pub margins: Sides<f32>,
    pub header_distance: f32,
    pub footer_distance: f32,
    pub headers: ByPage,
    pub footers: ByPage,
    pub has_title_page: bool,
    pub is_continuous: bool,
    pub first_number: Option<usize>,
    pub blocks: Vec<Block>,
}

impl Section {
    /// A page on which everything floats.
    pub fn of_shapes(width: f32, height: f32, shapes: Vec<Shape>) -> Self {
        let corner = Position { origin: Origin::Page, ..Position::default() };
        let float =
            Float { drawing: Drawing { width, height, shapes }, x: corner, y: corner, ..Float::default() };
        Self { width, height, blocks: vec![Block::Float(Box::new(float))], ..Self::default() }
    }

    pub fn text_width(&self) -> f32 {
        (self.width - self.margins.left - self.margins.right).max(36.0)
    }
}

/// The headers or the footers of a section.
#[derive(Clone, Default)]
pub(crate) struct ByPage {
    pub usual: Vec<Block>,
    pub first: Vec<Block>,
    pub even: Vec<Block>,
}

#[derive(Clone)]
pub(crate) enum Block {
    Paragraph(Box<Paragraph>),
    Table(Table),
    Float(Box<Float>),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Align {
    #[default]
    Start,
    Center,
    End,
    Justify,
}

impl Default for LineHeight {
    fn default() -> Self {
        Self::Times(1.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum LineHeight {
    Times(f32),
    AtLeast(f32),
    Exactly(f32),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Border {
    pub width: f32,
    pub color: Color,
    /// Its distance from the text.
    pub space: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct TabStop {
    pub position: f32,
    pub align: Align,
    pub leader: Option<char>,
}

#[derive(Clone, Default)]
pub(crate) struct Paragraph {
    pub content: Vec<Inline>,
    /// Gives an empty paragraph its height.
    pub mark: Style,
    pub style_name: String,
    pub align: Align,
    pub is_right_to_left: bool,
    pub start_indent: f32,
    pub end_indent: f32,
    /// Negative for a hanging first line.
    pub first_indent: f32,
    pub space_before: f32,
    pub space_after: f32,
    /// Whether there is no space between it and a paragraph of the same style.
    pub is_tight: bool,
    pub line_height: LineHeight,
    pub tabs: Vec<TabStop>,
    pub borders: Sides<Option<Border>>,
    pub fill: Option<Color>,
    pub keep_with_next: bool,
    pub starts_page: bool,
    pub heading_level: Option<usize>,
}

#[derive(Clone)]
pub(crate) enum Inline {
    /// It may hold tabs and line breaks.
    Text(String, Style),
    PageBreak,
    PageNumber(Style),
    PageCount(Style),
    Drawing(Drawing),
    Footnote(Vec<Block>),
}

#[derive(Clone, Default)]
pub(crate) struct Style {
    pub typeface: Typeface,
    pub size: f32,
    pub color: Color,
    pub fill: Option<Color>,
    pub is_underlined: bool,
    pub is_struck: bool,
    /// How far the baseline is raised.
    pub rise: f32,
    pub letter_spacing: f32,
    pub link: Option<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub columns: Vec<f32>,
    pub indent: f32,
    pub align: Align,
    pub rows: Vec<Row>,
}

#[derive(Clone, Default)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    pub least_height: f32,
    pub is_header: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub column: usize,
    pub span: usize,
    pub blocks: Vec<Block>,
    pub padding: Sides<f32>,
    pub borders: Sides<Option<Border>>,
    pub fill: Option<Color>,
    pub vertical: Align,
}

#[derive(Clone, Copy)]
pub(crate) struct Picture {
    /// Among the pictures that reading has gathered.
    pub index: usize,
    /// The share that is cut off at each side.
    pub crop: Sides<f32>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Line,
    /// Straight lines from corner to corner, each given in shares of the shape's width and height.
    Path(Rc<[[f32; 2]]>),
}

/// A picture, a text box or a plain shape, placed within its drawing.
#[derive(Clone, Default)]
pub(crate) struct Shape {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub outline: Outline,
    pub fill: Option<Color>,
    pub border: Option<Border>,
    /// Whether its text stays on its lines, however wide they are.
    pub is_unwrapped: bool,
    /// Its text is cut off after so many lines.
    pub most_lines: Option<usize>,
    pub picture: Option<Picture>,
    pub blocks: Vec<Block>,
    pub padding: Sides<f32>,
    pub vertical: Align,
}

#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

/// What a float's position is measured from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Origin {
    Page,
    Margin,
    /// The margin to the right of the text, or below it.
    FarMargin,
    /// The corner of the table's cell that it is anchored in.
    Cell,
    #[default]
    Text,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub origin: Origin,
    pub align: Align,
    pub offset: f32,
}

/// A drawing that stands outside the flow of the text. It belongs to the block after it.
#[derive(Clone, Default)]
pub(crate) struct Float {
    pub drawing: Drawing,
    pub x: Position,
    pub y: Position,
    /// Of two floats, the higher covers the other.
    pub order: i64,
    pub is_behind: bool,
    pub pushes_text: bool,
}
