//! What `read_file` reads from.

use std::borrow::Cow;
use std::io;

use folder::Target;
use folder::text::Charset;

use crate::files::content::{self, Scan};
use crate::files::member::{self, Inside};
use crate::files::planner::Planner;

/// A file on disk, or a member of one.
pub(super) struct Source {
    pub target: Target,
    member: Option<Vec<u8>>,
    /// Whether it was taken out of a file that a password guards.
    pub is_unlocked: bool,
}

impl Source {
    /// The members on the way, which count as read even where it ends at none, and the source or why
    /// there is none.
    pub fn open(
        target: &Target,
        inside: Option<&Inside>,
        planner: &Planner,
    ) -> (Vec<String>, io::Result<Self>) {
        let source = |member: Option<Vec<u8>>, is_unlocked: bool| {
            Ok(Self { target: target.clone(), member, is_unlocked })
        };
        match inside.map(|inside| inside.open(planner)) {
            None => (Vec::new(), source(None, false)),
            Some(Ok(opened)) if opened.rest.is_empty() => {
                (opened.members, source(Some(opened.bytes), opened.is_unlocked))
            }
            Some(Ok(opened)) => (opened.members, Err(member::not_found())),
            Some(Err(error)) => (Vec::new(), Err(error)),
        }
    }

    pub fn head(&self) -> io::Result<Vec<u8>> {
        self.member.as_ref().map_or_else(|| self.target.head(), |bytes| Ok(member::head(bytes).to_vec()))
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.member {
            Some(bytes) => Ok(bytes.into()),
            None => self.target.read(documents::LARGEST_FILE).map(Cow::from),
        }
    }

    /// Hands its plain text to `take` in blocks.
    pub fn read_text(
        &self,
        charset: Charset,
        planner: &Planner,
        take: impl FnMut(&str, bool),
    ) -> io::Result<Scan> {
        let (scan, is_disguised) = match self.member.as_deref() {
            Some(bytes) => (
                content::read_from(bytes, self.target.path(), charset, take)?,
                charset != Charset::Guess && content::bytes_hold_secret(bytes, &planner.gate)?,
            ),
            None => (
                content::read(&self.target, charset, take)?,
                content::disguises_secret(&self.target, charset, &planner.gate)?,
            ),
        };
        Ok(Scan { holds_secret: scan.holds_secret || is_disguised, ..scan })
    }
}
