//! Copying and moving between open directories, so that all arrives or nothing.

use std::ffi::OsStr;
use std::io;

use crate::atomic::unused_name;
use crate::handle::Handle;
use crate::kind::Kind;

impl Handle {
    /// Moves to a name that is free, also to another drive. The source goes only once all has arrived.
    pub fn move_new(&self, name: &OsStr, to: &Self, new_name: &OsStr) -> io::Result<()> {
        match self.rename_new(name, to, new_name) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                self.copy_new(name, to, new_name)?;
                self.remove_all(name)
            }
            moved => moved,
        }
    }

    /// Copies a file, a link or a tree to a name that is free. It arrives whole or not at all.
    pub fn copy_new(&self, name: &OsStr, to: &Self, new_name: &OsStr) -> io::Result<()> {
        let unfinished = unused_name();
        let copied = self.copy(name, to, &unfinished).and_then(|()| to.rename_new(&unfinished, to, new_name));
        if copied.is_err() {
            let _ = to.remove_all(&unfinished);
        }
        copied
    }

    fn copy(&self, name: &OsStr, to: &Self, new_name: &OsStr) -> io::Result<()> {
        let metadata = self.0.symlink_metadata(name)?;
        match Kind::of(metadata.file_type()) {
            Kind::Link => to.create_link(new_name, &self.read_link(name)?),
            Kind::Dir => {
                to.0.create_dir(new_name)?;
                let (source, copy) = (self.dir(name)?, to.dir(new_name)?);
                source.entries()?.iter().try_for_each(|(child, _)| source.copy(child, &copy, child))?;
                copy.0.set_permissions(".", metadata.permissions())
            }
            kind => {
                kind.expect_file()?;
                let (mut source, _) = self.file(name)?;
                let mut copy = to.create(new_name, 0o600)?;
                io::copy(&mut source, &mut copy)?;
                let original = source.metadata()?;
                #[cfg(windows)]
                let _ = crate::windows_security::copy_mark_of_the_web(&source, &copy);
                // FAT and some network drives keep neither.
                let _ = copy.set_permissions(original.permissions());
                let _ = original.modified().and_then(|time| copy.set_modified(time));
                copy.sync_data()
            }
        }
    }
}
