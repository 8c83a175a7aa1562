//! Page fetches, web search and image generation.
//!
//! [`fetch`] downloads an address and asks its caller before each step that was not foreseen;
//! [`Download::text`] makes the result readable. A [`SearchService`] and an [`ImageService`] each
//! speak to one configured address. Nothing here decides a permission or follows a redirect unasked.

mod error;
mod fetch;
mod format;
mod images;
mod page;
mod search;
mod service;

pub use error::Error;
pub use fetch::{Download, Hop, fetch, parse_url};
pub use format::ImageFormat;
pub use images::{ImageApi, ImageService};
pub use search::{Hit, SearchApi, SearchService};

/// If this process was started to read a page or a picture, does that work and exits.
pub fn run_helper_if_asked() {
    page::PARSER.serve_if_asked();
    format::PARSER.serve_if_asked();
}
