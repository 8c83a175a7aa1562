//! The files that hold the [objects](crate::objects), and the room that is left for them.

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

/// The packs during one transaction.
pub(crate) struct Packs {
    pub directory: PathBuf,
    pub appending: Option<Appending>,
    pub disk: Option<DiskSpace>,
}

/// The shared pack that is open for more objects.
pub(crate) struct Appending {
    pub pack: i64,
    pub size: u64,
    pub file: BufWriter<File>,
}

/// The disk that holds the journal.
#[derive(Clone, Copy)]
pub(crate) struct DiskSpace {
    pub size: u64,
    pub free: u64,
}

impl Packs {
    pub fn new(directory: PathBuf) -> Self {
        Self { directory, appending: None, disk: None }
    }

    pub fn path(&self, pack: i64) -> PathBuf {
        self.directory.join(pack.to_string())
    }

    /// The room on the disk, if the system tells.
    pub fn disk(&mut self) -> Option<DiskSpace> {
        #[cfg(unix)]
        if self.disk.is_none() {
            let told = rustix::fs::statvfs(&self.directory).ok().filter(|disk| disk.f_blocks > 0);
            self.disk =
                told.map(|d| DiskSpace { size: d.f_blocks * d.f_frsize, free: d.f_bavail * d.f_frsize });
        }
        self.disk
    }
}
