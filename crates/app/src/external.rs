//! MCP servers, skills and web services.

use crate::Visitor;

pub(crate) fn each_request(_: &mut impl Visitor) {}
