//! The open folder, as the user looks at it.

use crate::Visitor;

pub(crate) fn each_request(_: &mut impl Visitor) {}
