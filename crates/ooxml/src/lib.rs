//! The container that Word, Excel and PowerPoint share, opened for change.
//!
//! A [`Package`] is a ZIP file of parts, tied by [`Relationship`]s. Saving copies every part that was
//! not written without unpacking it. Within a part, [`Splices`] changes text by position, so every
//! other node keeps its bytes too. The crate knows no paths, and belongs in a helper process.

mod content_types;
mod leftovers;
mod package;
mod relationships;
mod splices;
mod tree;
mod usual_cell;
mod xml;

pub use package::Package;
pub use relationships::{Relationship, resolve};
pub use splices::Splices;
pub use tree::{Attribute, Document, Node, Siblings, parse};
pub use usual_cell::{UsualCell, UsualFormula};
pub use xml::{DECLARATION, Element, escape};

/// The namespace of `r:id`, and with `/KIND` the type of most relationships.
pub const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Why a package cannot be opened or saved. Its text is for the model, and never quotes the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// It is no ZIP file, or a part is missing or malformed.
    #[error("it is damaged, or is not the kind of file that its name says")]
    Damaged,
    /// The container of encrypted files, and of those from before 2007.
    #[error("it is encrypted or in a format from before 2007; the user has to save a plain copy in Office")]
    CompoundFile,
    /// It is past the limit on size.
    #[error("it is too large: the limit is 1 GiB unpacked")]
    TooLarge,
    /// Splices overlap, or a changed part is no longer well-formed.
    #[error("the change would have damaged it, so it was not made")]
    BrokenEdit,
}
