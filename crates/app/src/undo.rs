//! Undo and redo.

use crate::Visitor;

pub(crate) fn each_request(_: &mut impl Visitor) {}
