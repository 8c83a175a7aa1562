//! What a caller asks for: a view, and a command to run in it.

use std::ffi::OsString;
use std::path::PathBuf;

/// What a command sees besides the open folder, the system's programs and the user's toolchains.
///
/// Paths are absolute and free of links. A path that does not exist is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Whether the open folder may only be read.
    pub folder_read_only: bool,
    /// Further paths to read. One that is also in `sensitive` is unmasked, read-only.
    pub readable: Vec<PathBuf>,
    /// Further paths to change. One that is also in `sensitive`, or is git's hooks or config, is unmasked.
    pub writable: Vec<PathBuf>,
    /// The repository that encloses the folder: all of it readable, and its git folder writable.
    pub repository: Option<PathBuf>,
    /// Paths that are unreadable, whatever else the view says.
    pub hidden: Vec<PathBuf>,
    /// Paths that are unreadable unless git already holds their bytes.
    pub sensitive: Vec<PathBuf>,
    /// Paths that cannot be changed, whatever else the view says.
    pub read_only: Vec<PathBuf>,
    /// Ports on this computer's loopback that the command reaches directly.
    pub connect: Vec<u16>,
    /// Ports of the command that this computer's loopback reaches.
    pub serve: Vec<u16>,
    /// Variables to add to the clean environment.
    pub variables: Vec<(String, String)>,
    /// Gives the user's files, network and environment. Only `hidden` and `read_only` still hold.
    pub unsandboxed: bool,
}

/// A program to run.
#[derive(Clone, Debug)]
pub struct Command {
    /// A path, or a name to look up on the view's `PATH`.
    pub program: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// Where it starts; by default in the open folder.
    pub directory: Option<PathBuf>,
    /// Where its input and output go.
    pub streams: Streams,
}

/// Where a command's input and output go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Streams {
    /// No input, and both outputs in their order on [`Process::stdout`](crate::Process::stdout).
    Merged,
    /// A pipe each.
    Piped,
    /// Snotra's own.
    Inherited,
}

impl Command {
    /// `program` with `arguments`, started in the open folder.
    pub fn new(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        streams: Streams,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { program: program.into(), arguments, directory: None, streams }
    }
}

/// The loopback ports that a confined command may use.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ports {
    pub proxy: u16,
    pub connect: Vec<u16>,
    pub serve: Vec<u16>,
}
