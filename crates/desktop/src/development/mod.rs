//! Help for work on the page. A release build has none of it.

mod bindings;
mod page;

pub use bindings::bindings;
pub use page::with_page_from_disk;
