//! A cell's text, which may change its font from one letter to the next.

use std::rc::Rc;

use super::{Cell, Value};
use crate::markup::{Marks, Runs};
use crate::symbols;

#[derive(Clone, Default)]
pub(crate) struct Font {
    pub name: String,
    pub marks: Marks,
}

/// A text as a workbook stores it, once for all cells that have it.
pub(super) enum StoredText {
    Plain(Rc<str>),
    /// A run without a font has its cell's. Excel saves the first run in that way.
    Runs(Vec<(Option<Font>, String)>),
}

impl StoredText {
    pub fn new(runs: Vec<(Option<Font>, String)>) -> Self {
        match &runs[..] {
            [(None, text)] => Self::Plain(text.as_str().into()),
            _ => Self::Runs(runs),
        }
    }

    /// Makes it the value of `cell`, which has its style already.
    pub fn fill(&self, cell: &mut Cell) {
        let stored = match self {
            Self::Plain(text) => return cell.value = Value::Text(text.clone()),
            Self::Runs(runs) => runs,
        };
        let (mut runs, plain) = (Runs::default(), Font::default());
        for (font, text) in stored {
            let font = font.as_ref().or(cell.style.as_ref().map(|style| &style.font)).unwrap_or(&plain);
            runs.push(&font.marks, &symbols::shown(&font.name, text));
        }
        let text = runs.text();
        (cell.value, cell.shown) = (Value::Text(text.as_str().into()), Some(text));
    }
}
