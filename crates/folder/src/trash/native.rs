//! The trash of macOS and the recycle bin of Windows, which only take paths.

use std::io;
use std::path::{Path, PathBuf};

use cap_fs_ext::MetadataExt;
use paths::RealPath;

use crate::Writable;
use crate::handle::Handle;
use crate::target::Target;

/// The user's trash.
#[derive(Clone, Debug)]
pub struct Trash(Option<PathBuf>);

impl Trash {
    /// The trash of the user whose home folder is `home`.
    pub fn of_user(home: Option<&Path>) -> Self {
        Self(home.map(PathBuf::from))
    }

    /// Whether [`keep_copy`](Self::keep_copy) can be expected to work. This changes nothing.
    pub fn can_copy(&self, target: &Target) -> bool {
        target.open().is_ok() && self.is_on_home_drive(&std::env::temp_dir())
    }

    /// Whether [`discard`](Self::discard) can be expected to work. This changes nothing.
    pub fn can_discard(&self, target: &Target, _size: u64) -> bool {
        /// Windows' `MAX_PATH`, beyond which the recycle bin takes nothing.
        const TOO_LONG: usize = 260;
        let is_too_long = cfg!(windows) && target.path().to_string_lossy().encode_utf16().count() >= TOO_LONG;
        !is_too_long && target.path().parent().is_some_and(|dir| self.is_on_home_drive(dir))
    }

    /// Puts a copy of the file into the trash, and leaves the file where it is.
    pub fn keep_copy(&self, target: &Writable) -> io::Result<()> {
        let (dir, name) = target.unchanged()?;
        let stage = std::env::temp_dir().real_path()?.join(crate::atomic::unused_name());
        std::fs::create_dir(&stage)?;
        let copied = Handle::open(&stage).and_then(|to| dir.copy_new(name, &to, name));
        let kept = copied.and_then(|()| hand_over(&stage.join(name)));
        let _ = std::fs::remove_dir_all(&stage);
        kept
    }

    /// Moves the file, link or tree into the trash.
    pub fn discard(&self, target: &Writable) -> io::Result<()> {
        target.check_unchanged()?;
        hand_over(target.path())
    }

    /// Network and removable drives may delete for good, without a word.
    fn is_on_home_drive(&self, dir: &Path) -> bool {
        let drive =
            |dir: &Path| Some(Handle::open(&dir.real_path().ok()?).ok()?.0.dir_metadata().ok()?.dev());
        self.0.as_deref().and_then(drive).is_some_and(|home| Some(home) == drive(dir))
    }
}

fn hand_over(path: &Path) -> io::Result<()> {
    // Tests must not fill the trash of whoever runs them, and Wine has none.
    #[cfg(debug_assertions)]
    if let Some(bin) = std::env::var_os("SNOTRA_TEST_TRASH") {
        let mut name = path.file_name().unwrap_or_default().to_owned();
        name.push(crate::atomic::unused_name());
        return std::fs::rename(path, Path::new(&bin).join(name));
    }
    #[cfg_attr(windows, allow(unused_mut))]
    let mut trash = ::trash::TrashContext::default();
    // The default scripts Finder, for which macOS asks the user, and nobody may be there.
    #[cfg(target_os = "macos")]
    {
        use ::trash::macos::{DeleteMethod, TrashContextExtMacos};
        trash.set_delete_method(DeleteMethod::NsFileManager);
    }
    trash.delete(path).map_err(io::Error::other)
}
