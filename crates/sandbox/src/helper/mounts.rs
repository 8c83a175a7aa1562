//! Builds a layout as the only file tree of a mount namespace.
//!
//! A running job can rearrange the open folder and the private home meanwhile, so every path is opened
//! without following links, and mounted by its handle.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::path::Path;

use rustix::fs::{self, AtFlags, CWD, FileType, Mode, OFlags, ResolveFlags};
use rustix::io::Errno;
use rustix::mount::{self, FsMountFlags, FsOpenFlags, MountAttrFlags as Attributes, MountPropagationFlags};
use rustix::mount::{MoveMountFlags, OpenTreeFlags, UnmountFlags};

use super::messages::Order;
use crate::Doing;
use crate::layout::{Cover, Kind, Layout, Share};

const PLAIN: Attributes = Attributes::MOUNT_ATTR_NOSUID.union(Attributes::MOUNT_ATTR_NODEV);
const READ_ONLY: Attributes = PLAIN.union(Attributes::MOUNT_ATTR_RDONLY);

/// Makes the order's layout this process's root.
pub(super) fn build(order: &Order) -> io::Result<()> {
    let layout = &order.layout;
    mount::mount_change("/", MountPropagationFlags::REC | MountPropagationFlags::PRIVATE)
        .doing(|| "mounting")?;
    let root =
        if order.is_confined { new("tmpfs", &[("mode", "755")], PLAIN)? } else { copy(host("/".as_ref())?)? };
    // The pins' views of the host are taken before anything is mounted on it.
    let pins = pins(layout)?;
    // Paths from `/` still lead through the host's tree, which now lies beneath this one.
    attach(&root, host("/".as_ref())?)?;
    let tree = Tree { root, layout };

    if order.is_confined {
        tree.add_devices().doing(|| "mounting /dev")?;
    }
    for (number, share) in layout.shares.iter().enumerate().filter(|(_, share)| share.path.parent().is_some())
    {
        tree.add_share(share, &order.work.join(number.to_string())).doing(|| share.path.display())?;
    }
    tree.add_covers_and_proc(pins, order.is_confined)?;

    if order.is_confined {
        set(&tree.root, READ_ONLY, 0)?;
    }
    rustix::process::fchdir(&tree.root)?;
    rustix::process::pivot_root(".", ".").doing(|| "changing the root")?;
    Ok(mount::unmount(".", UnmountFlags::DETACH)?)
}

/// Mounts a read-only cover once more, in the tree that has been built.
pub(super) fn renew(cover: &Cover) -> rustix::io::Result<()> {
    reachable(host(&cover.path))?.map_or(Ok(()), |point| freeze(&point, &point))
}

/// A second view of a writable share, and the folders in it that lie above a cover, innermost first.
///
/// Renaming one of them would take a file out from under the rule that names it. The kernel refuses to
/// rename a folder that has a mount on it anywhere in the namespace. That mount is put in a view which
/// the command never sees, so moving files between these folders still works.
struct Pins<'a> {
    view: OwnedFd,
    folders: BTreeSet<&'a Path>,
}

fn pins(layout: &Layout) -> io::Result<Vec<Pins<'_>>> {
    let mut all = Vec::new();
    for share in layout.shares.iter().filter(|share| share.kind == Kind::Writable) {
        let covered = layout.covers.iter().filter_map(|cover| cover.path.strip_prefix(&share.path).ok());
        let above =
            covered.flat_map(|path| path.ancestors().skip(1)).filter(|path| !path.as_os_str().is_empty());
        let folders: BTreeSet<_> = above.collect();
        if !folders.is_empty() {
            all.push(Pins { view: copy(host(&share.path)?)?, folders });
        }
    }
    Ok(all)
}

struct Tree<'a> {
    root: OwnedFd,
    layout: &'a Layout,
}

impl Tree<'_> {
    fn add_devices(&self) -> io::Result<()> {
        let dev = folder_in(&self.root, "dev".as_ref())?;
        for name in ["null", "zero", "full", "random", "urandom"] {
            let device = copy(host(&Path::new("/dev").join(name))?)?;
            set(&device, Attributes::MOUNT_ATTR_RDONLY, 0)?;
            attach(&device, file_in(&dev, name.as_ref())?)?;
        }
        let links = [
            ("fd", "/proc/self/fd"),
            ("stdin", "fd/0"),
            ("stdout", "fd/1"),
            ("stderr", "fd/2"),
            ("ptmx", "pts/ptmx"),
        ];
        links.iter().try_for_each(|(name, target)| fs::symlinkat(*target, &dev, *name))?;
        let terminals =
            new("devpts", &[("ptmxmode", "666"), ("mode", "620")], Attributes::MOUNT_ATTR_NOSUID)?;
        attach(terminals, folder_in(&dev, "pts".as_ref())?)?;
        Ok(attach(new("tmpfs", &[], PLAIN)?, folder_in(&dev, "shm".as_ref())?)?)
    }

    fn add_share(&self, share: &Share, work: &Path) -> io::Result<()> {
        let (source, attributes) = match &share.kind {
            Kind::Link(target) => return self.add_link(&share.path, target),
            Kind::Writable => (&share.path, PLAIN),
            Kind::ReadOnly | Kind::Overlay(_) => (&share.path, READ_ONLY),
            Kind::Private(source) => (source, PLAIN),
            Kind::Given(source) => (source, READ_ONLY),
        };
        let source = match host(source) {
            Err(Errno::NOENT) if share.kind != Kind::Writable && share.is_real() => return Ok(()),
            opened => opened?,
        };
        let point = self.mount_point(&share.path, kind_of(&source)? == FileType::Directory)?;
        if let Kind::Overlay(changes) = &share.kind {
            // Where the file system cannot do it, the cache starts empty in the private home.
            return Ok(overlay(&source, changes, work).map_or(Ok(()), |overlay| attach(overlay, point))?);
        }
        let mounted = copy(source)?;
        set(&mounted, attributes, libc::AT_RECURSIVE)?;
        Ok(attach(mounted, point)?)
    }

    fn add_link(&self, path: &Path, target: &Path) -> io::Result<()> {
        let (folder, name) = self.way_to(path)?;
        if fs::readlinkat(&folder, name, [])
            .is_ok_and(|found| found.as_bytes() == target.as_os_str().as_encoded_bytes())
        {
            return Ok(());
        }
        clear(&folder, name)?;
        Ok(tolerating(Errno::EXIST, fs::symlinkat(target, &folder, name))?)
    }

    fn mount_point(&self, path: &Path, is_folder: bool) -> io::Result<OwnedFd> {
        if path.parent().and_then(|parent| self.layout.share_of(parent)).is_some_and(Share::is_real) {
            return Ok(beneath(&self.root, path)?);
        }
        let (folder, name) = self.way_to(path)?;
        Ok(if is_folder { folder_in(&folder, name) } else { file_in(&folder, name) }?)
    }

    /// Makes the folders above a path that lies in none of the user's own, and opens the last.
    fn way_to<'p>(&self, path: &'p Path) -> io::Result<(OwnedFd, &'p OsStr)> {
        let mut names = path.strip_prefix("/").unwrap_or(path).iter();
        let last = names.next_back().ok_or(io::ErrorKind::InvalidInput)?;
        let (mut folder, mut way) = (self.root.try_clone()?, Path::new("/").to_owned());
        for name in names {
            // The private home may itself be mounted in one of the user's folders: nothing is mended there.
            let is_users = self.layout.share_of(&way).is_some_and(Share::is_real);
            way.push(name);
            folder = if is_users { beneath(&folder, name.as_ref()) } else { folder_in(&folder, name) }?;
        }
        Ok((folder, last))
    }

    /// What covers are made of is mounted where `/proc` then goes, so that nothing can reach it.
    fn add_covers_and_proc(&self, pins: Vec<Pins>, is_confined: bool) -> io::Result<()> {
        let proc = new("proc", &[], PLAIN | Attributes::MOUNT_ATTR_NOEXEC).doing(|| "mounting /proc")?;
        let mut point = if is_confined {
            folder_in(&self.root, "proc".as_ref())
        } else {
            beneath(&self.root, "proc".as_ref())
        }?;
        if !self.layout.covers.is_empty() {
            let store = new("tmpfs", &[], PLAIN)?;
            attach(&store, point)?;
            // Unreadable, never empty: git would commit an empty stand-in as the file's new content.
            fs::mknodat(&store, "file", FileType::RegularFile, Mode::empty(), 0)?;
            fs::mkdirat(&store, "folder", Mode::empty())?;
            for (number, pins) in pins.iter().enumerate() {
                attach(&pins.view, folder_in(&store, number.to_string().as_ref())?)?;
            }
            set(&store, READ_ONLY, 0)?;
            let masks = Masks {
                file: beneath(&store, "file".as_ref())?,
                folder: beneath(&store, "folder".as_ref())?,
            };
            for Pins { view, folders } in &pins {
                for folder in folders.iter().rev() {
                    masks.put_on(view, folder).doing(|| format!("holding {} in place", folder.display()))?;
                }
            }
            for cover in &self.layout.covers {
                self.add_cover(cover, &masks).doing(|| format!("covering {}", cover.path.display()))?;
            }
            point = store;
        }
        attach(&proc, point)?;

        // These ask only whether the writer is root, not for a capability.
        if rustix::process::geteuid().is_root() {
            for part in ["sys", "sysrq-trigger", "irq", "bus", "fs", "acpi"]
                .map(|name| beneath(&proc, name.as_ref()))
                .iter()
                .flatten()
            {
                freeze(part, part)?;
            }
        }
        Ok(())
    }

    fn add_cover(&self, cover: &Cover, masks: &Masks) -> rustix::io::Result<()> {
        if cover.hidden {
            return masks.put_on(&self.root, &cover.path);
        }
        // The copy comes from the host's tree: taking it from this one would visit every mount made so far.
        reachable(beneath(&self.root, &cover.path))?.map_or(Ok(()), |point| freeze(host(&cover.path)?, point))
    }
}

/// A file and a folder that nobody may read, on a read-only mount so that nobody can change that.
struct Masks {
    file: OwnedFd,
    folder: OwnedFd,
}

impl Masks {
    fn put_on(&self, tree: &OwnedFd, path: &Path) -> rustix::io::Result<()> {
        let Some(point) = reachable(beneath(tree, path))? else { return Ok(()) };
        match kind_of(&point)? {
            FileType::Directory => attach(copy(&self.folder)?, point),
            // What a link leads to is judged by its own name.
            FileType::Symlink => freeze(&point, &point),
            _ => attach(copy(&self.file)?, point),
        }
    }
}

/// What has gone, or lies in another user's closed folder, needs no cover.
fn reachable(opened: rustix::io::Result<OwnedFd>) -> rustix::io::Result<Option<OwnedFd>> {
    match opened {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => Ok(None),
        opened => opened.map(Some),
    }
}

fn overlay(lower: &OwnedFd, changes: &Path, work: &Path) -> io::Result<OwnedFd> {
    fs::mkdir(work, Mode::RWXU)?;
    // Named by their handles, which hold none of the characters that these options split at.
    let (changes, work) = (host(changes)?, host(work)?);
    let [lower, changes, work] =
        [lower, &changes, &work].map(|folder| format!("/proc/self/fd/{}", folder.as_raw_fd()));
    // Without `volatile`, the end of every command would sync the whole disk.
    let folders = [("lowerdir", lower.as_str()), ("upperdir", &changes), ("workdir", &work)];
    new("overlay", &[folders, [("userxattr", ""), ("volatile", ""), ("index", "off")]].concat(), PLAIN)
}

/// The folder `name` in one of Snotra's own, in place of whatever else a command left there.
fn folder_in(parent: &OwnedFd, name: &OsStr) -> rustix::io::Result<OwnedFd> {
    let open =
        || fs::openat(parent, name, OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty());
    let folder = match open() {
        Err(error @ (Errno::NOENT | Errno::NOTDIR | Errno::LOOP)) => {
            if error != Errno::NOENT {
                clear(parent, name)?;
            }
            tolerating(Errno::EXIST, fs::mkdirat(parent, name, Mode::from_raw_mode(0o755)))?;
            open()?
        }
        opened => opened?,
    };
    let mode = Mode::from_raw_mode(fs::fstat(&folder)?.st_mode);
    if !mode.contains(Mode::XUSR) {
        fs::fchmod(&folder, mode | Mode::RWXU)?;
    }
    Ok(folder)
}

/// The file `name` in one of Snotra's own folders, in place of whatever else a command left there.
fn file_in(parent: &OwnedFd, name: &OsStr) -> rustix::io::Result<OwnedFd> {
    match beneath(parent, name.as_ref()) {
        Ok(file) if kind_of(&file)? == FileType::RegularFile => return Ok(file),
        Ok(_) => clear(parent, name)?,
        Err(_) => {}
    }
    tolerating(Errno::EXIST, fs::mknodat(parent, name, FileType::RegularFile, Mode::RUSR | Mode::WUSR, 0))?;
    beneath(parent, name.as_ref())
}

/// Frees a name. A folder is moved aside, since a command may have put its work there.
fn clear(parent: &OwnedFd, name: &OsStr) -> rustix::io::Result<()> {
    match fs::unlinkat(parent, name, AtFlags::empty()) {
        Err(Errno::ISDIR) => {
            let mut aside = name.to_owned();
            aside.push(format!(".moved-{}", fs::statat(parent, name, AtFlags::SYMLINK_NOFOLLOW)?.st_ino));
            fs::renameat(parent, name, parent, aside)
        }
        removed => tolerating(Errno::NOENT, removed),
    }
}

fn tolerating(harmless: Errno, result: rustix::io::Result<()>) -> rustix::io::Result<()> {
    result.or_else(|error| if error == harmless { Ok(()) } else { Err(error) })
}

fn host(path: &Path) -> rustix::io::Result<OwnedFd> {
    open(CWD, path)
}

fn beneath(folder: &OwnedFd, path: &Path) -> rustix::io::Result<OwnedFd> {
    open(folder, path.strip_prefix("/").unwrap_or(path))
}

fn open(from: impl AsFd, path: &Path) -> rustix::io::Result<OwnedFd> {
    fs::openat2(
        from,
        path,
        OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC,
        Mode::empty(),
        ResolveFlags::NO_SYMLINKS,
    )
}

fn kind_of(file: &OwnedFd) -> rustix::io::Result<FileType> {
    Ok(FileType::from_raw_mode(fs::fstat(file)?.st_mode))
}

/// A new file system, not yet attached. An option without a value is a flag.
fn new(kind: &str, options: &[(&str, &str)], attributes: Attributes) -> io::Result<OwnedFd> {
    let context = mount::fsopen(kind, FsOpenFlags::FSOPEN_CLOEXEC)?;
    for &(name, value) in options {
        match value {
            "" => mount::fsconfig_set_flag(&context, name),
            _ => mount::fsconfig_set_string(&context, name, value),
        }?;
    }
    mount::fsconfig_create(&context)?;
    Ok(mount::fsmount(context, FsMountFlags::FSMOUNT_CLOEXEC, attributes)?)
}

/// A second mount of a file or folder and all that is mounted in it, not yet attached.
fn copy(source: impl AsFd) -> rustix::io::Result<OwnedFd> {
    let whole = OpenTreeFlags::OPEN_TREE_CLONE | OpenTreeFlags::AT_RECURSIVE;
    mount::open_tree(source, "", whole | OpenTreeFlags::AT_EMPTY_PATH | OpenTreeFlags::OPEN_TREE_CLOEXEC)
}

fn attach(mounted: impl AsFd, point: impl AsFd) -> rustix::io::Result<()> {
    let by_handle = MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH | MoveMountFlags::MOVE_MOUNT_T_EMPTY_PATH;
    mount::move_mount(mounted, "", point, "", by_handle)
}

/// Mounts `source` on `point`, read-only.
fn freeze(source: impl AsFd, point: impl AsFd) -> rustix::io::Result<()> {
    let mounted = copy(source)?;
    set(&mounted, READ_ONLY, libc::AT_RECURSIVE)?;
    attach(mounted, point)
}

fn set(mounted: &OwnedFd, attributes: Attributes, flags: libc::c_int) -> rustix::io::Result<()> {
    let change =
        libc::mount_attr { attr_set: attributes.bits().into(), attr_clr: 0, propagation: 0, userns_fd: 0 };
    let (file, flags) = (mounted.as_raw_fd(), libc::AT_EMPTY_PATH | flags);
    // SAFETY: the path and the structure outlive the call, which is told the structure's size.
    match unsafe {
        libc::syscall(libc::SYS_mount_setattr, file, c"".as_ptr(), flags, &change, size_of_val(&change))
    } {
        0 => Ok(()),
        _ => Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL)),
    }
}
