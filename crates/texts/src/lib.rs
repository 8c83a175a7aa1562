//! All the text in a document, its attachments and its scans, and the cache that search keeps of it.
//!
//! An [`Extractor`] turns a file into [`Part`]s: one for the file, and one for each file inside it. The
//! [`Cache`] holds them by the file's content. It knows no rules, so whoever takes parts from it judges the
//! file and each member first, every time. Sensitive text is never written to it.

mod cache;
mod extract;
mod parallel;
mod recognise;

pub use cache::Cache;
pub use extract::{Extractor, FEW_PICTURES, can_be_unlocked, is_current};
pub use parallel::{cores, in_parallel};
pub use recognise::Recognition;
use serde::{Deserialize, Serialize};

/// The text of a file, or of a file inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The path within the file, such as `b.zip/c.pdf`. It is empty for the file itself.
    pub member: String,
    /// As much of its text as could be had.
    #[serde(skip)]
    pub text: String,
    /// Why that is not all of it.
    pub gap: Option<Gap>,
}

/// Why a text, or some of it, is missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gap {
    /// The rules hide the member, so it was not looked at.
    Hidden,
    /// It holds sensitive content.
    Sensitive,
    /// It needs a password.
    Encrypted,
    /// It has scanned pages, and nothing is installed that recognises text.
    Scan,
    /// It is a picture that was passed over.
    Picture,
    /// It is neither text nor a document.
    Binary,
    /// Time ran out before its scanned pages were recognised, or a helper did not start. Another try gets further.
    Unfinished,
    /// Any other cause, in words for the model.
    Failed(String),
}

impl Part {
    /// A part with no text at all.
    pub fn missing(member: &str, gap: Gap) -> Self {
        Self { member: member.to_owned(), text: String::new(), gap: Some(gap) }
    }
}

impl From<documents::Error> for Gap {
    fn from(error: documents::Error) -> Self {
        match error {
            documents::Error::Encrypted => Self::Encrypted,
            documents::Error::NoHelper => Self::Unfinished,
            other => Self::Failed(other.to_string()),
        }
    }
}
