//! One program in the sandbox, and the check of this computer.

use crate::Visitor;

pub(crate) fn each_request(_: &mut impl Visitor) {}
