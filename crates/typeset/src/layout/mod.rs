//! Layout: from a [`Document`](crate::model::Document) to pages of [`Mark`]s.
//!
//! Blocks are first set to their width as [`Strip`]s, such as a line of text, which no page break can cut.
//! The strips are then dealt out to pages. `y` grows downwards.

mod blocks;
mod lines;
mod pages;
mod table;
mod words;

use std::rc::Rc;

pub(crate) use pages::{Page, paginate};

use crate::fonts::{Fonts, Shaped};
use crate::model::{Border, Color, Outline, Picture, Position, Sides};

/// Something that is drawn, and where.
#[derive(Clone)]
pub(crate) struct Mark {
    pub x: f32,
    pub y: f32,
    pub kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// Its `y` is the baseline.
    Text(Text),
    Shape {
        outline: Outline,
        width: f32,
        height: f32,
        fill: Option<Color>,
        border: Option<Border>,
    },
    Picture {
        picture: Picture,
        width: f32,
        height: f32,
    },
    Link {
        address: String,
        width: f32,
        height: f32,
    },
    Bookmark {
        level: usize,
        title: String,
    },
}

#[derive(Clone)]
pub(crate) struct Text {
    pub shaped: Rc<Shaped>,
    pub size: f32,
    pub color: Color,
    pub letter_spacing: f32,
    /// Whether the style is wanted and the face lacks it.
    pub fakes_bold: bool,
    pub fakes_italic: bool,
}

impl Mark {
    fn filled(x: f32, y: f32, width: f32, height: f32, color: Color) -> Self {
        let kind =
            Kind::Shape { outline: Outline::Rectangle, width, height, fill: Some(color), border: None };
        Self { x, y, kind }
    }

    /// The borders of a box, each centred on its edge.
    fn borders(x: f32, y: f32, width: f32, height: f32, borders: Sides<Option<Border>>) -> Vec<Self> {
        let edges = [
            (borders.top, x, y, width, 0.0),
            (borders.bottom, x, y + height, width, 0.0),
            (borders.left, x, y, 0.0, height),
            (borders.right, x + width, y, 0.0, height),
        ];
        let edge = |(border, x, y, width, height): (Option<Border>, f32, f32, f32, f32)| {
            let Border { width: thick, color, .. } = border?;
            Some(Self::filled(x - thick / 2.0, y - thick / 2.0, width + thick, height + thick, color))
        };
        edges.into_iter().filter_map(edge).collect()
    }
}

fn moved(marks: Vec<Mark>, x: f32, y: f32) -> impl Iterator<Item = Mark> {
    marks.into_iter().map(move |mark| Mark { x: mark.x + x, y: mark.y + y, kind: mark.kind })
}

/// A slice of a column that stays whole.
#[derive(Clone, Default)]
struct Strip {
    /// The space above it, which a page break swallows.
    gap: f32,
    height: f32,
    /// How far its content reaches, for finding out whether it runs into a float.
    left: f32,
    right: f32,
    marks: Vec<Mark>,
    floats: Vec<SetFloat>,
    footnotes: Vec<Strip>,
    keep_with_next: bool,
    starts_page: bool,
    ends_page: bool,
    /// A table's row. It is drawn once it is known how much of it fits on the page.
    row: Option<Box<table::SetRow>>,
}

impl Strip {
    /// Takes in `other`, with its top left corner at this place.
    fn absorb(&mut self, other: Strip, x: f32, y: f32) {
        let other = other.drawn();
        self.marks.extend(moved(other.marks, x, y));
        self.footnotes.extend(other.footnotes);
        self.floats.extend(
            other
                .floats
                .into_iter()
                .map(|float| SetFloat { anchor: (float.anchor.0 + x, float.anchor.1 + y), ..float }),
        );
    }

    /// These strips, one below the other, as one.
    fn stack(strips: impl IntoIterator<Item = Strip>) -> Self {
        let mut all = Self::default();
        for strip in strips {
            let top = all.height + strip.gap;
            all.height = top + strip.height;
            all.absorb(strip, 0.0, top);
        }
        all
    }
}

/// A float that is drawn, and waits for its page.
#[derive(Clone)]
struct SetFloat {
    marks: Vec<Mark>,
    width: f32,
    height: f32,
    x: Position,
    y: Position,
    /// The corner of its paragraph, within the strip.
    anchor: (f32, f32),
    order: i64,
    is_behind: bool,
    pushes_text: bool,
}

/// What setting a block needs to know besides its width.
struct Setter<'a, 'f> {
    fonts: &'a mut Fonts<'f>,
    tab_width: f32,
    /// No picture is set taller than this.
    tallest: f32,
    page_number: usize,
    page_count: usize,
}
