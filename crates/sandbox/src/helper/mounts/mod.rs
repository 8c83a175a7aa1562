//! Builds a layout as the only file tree of a mount namespace.
//!
//! A running job can rearrange the open folder and the private home meanwhile, so every path is opened
//! without following links, and mounted by its handle.

mod calls;
mod masks;
mod points;

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use calls::{PLAIN, READ_ONLY, attach, beneath, copy, host, kind_of, mount_read_only, new, set, tolerating};
use masks::Pins;
pub(super) use masks::Shares;
use points::{clear, file_in, folder_in};
use rustix::fs::{self, FileType, Mode};
use rustix::io::Errno;
use rustix::mount::{self, MountAttrFlags as Attributes, MountPropagationFlags, UnmountFlags};

use super::messages::CommandSpec;
use crate::ErrorContext;
use crate::layout::{Kind, Layout, Share};

/// Makes the command spec's layout this process's root.
pub(super) fn build(spec: &CommandSpec) -> io::Result<Shares> {
    let layout = &spec.layout;
    mount::mount_change("/", MountPropagationFlags::REC | MountPropagationFlags::PRIVATE)
        .with_step(|| "mounting")?;
    let root =
        if spec.is_confined { new("tmpfs", &[("mode", "755")], PLAIN)? } else { copy(host("/".as_ref())?)? };
    // The pins' views of the host are taken before anything is mounted on it.
    let pins = masks::pins(layout)?;
    // Paths from `/` still lead through the host's tree, which now lies beneath this one.
    attach(&root, host("/".as_ref())?)?;
    let mut tree = MountTree { root, layout, shares: Shares::default(), empty_parents: Vec::new() };

    if spec.is_confined {
        tree.add_devices().with_step(|| "mounting /dev")?;
    } else {
        tree.shares.0.push(("/".into(), tree.root.try_clone()?));
    }
    for (number, share) in layout.shares.iter().enumerate().filter(|(_, share)| share.path.parent().is_some())
    {
        tree.add_share(share, &spec.work.join(number.to_string())).with_step(|| share.path.display())?;
    }
    for way in &tree.empty_parents {
        set(way, READ_ONLY, 0)?;
    }
    tree.add_masks_and_proc(&pins, spec.is_confined)?;

    if spec.is_confined {
        set(&tree.root, READ_ONLY, 0)?;
    }
    rustix::process::fchdir(&tree.root)?;
    rustix::process::pivot_root(".", ".").with_step(|| "changing the root")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    Ok(tree.shares)
}

struct MountTree<'a> {
    root: OwnedFd,
    layout: &'a Layout,
    shares: Shares,
    /// They become read-only once the mount points in them have been made.
    empty_parents: Vec<OwnedFd>,
}

impl MountTree<'_> {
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

    fn add_share(&mut self, share: &Share, work: &Path) -> io::Result<()> {
        let (source, attributes) = match &share.kind {
            Kind::Link(target) => return self.add_link(&share.path, target),
            Kind::EmptyParent => return self.add_empty_parent(&share.path),
            Kind::Writable | Kind::Overlay(_) => (&share.path, PLAIN),
            Kind::ReadOnly => (&share.path, READ_ONLY),
            Kind::Private(source) => (source, PLAIN),
            Kind::Given(source) => (source, READ_ONLY),
        };
        let source = match host(source) {
            Err(Errno::NOENT) if share.kind != Kind::Writable && share.is_real() => return Ok(()),
            opened => opened?,
        };
        let point = self.mount_point(&share.path, kind_of(&source)? == FileType::Directory)?;
        let mounted = match &share.kind {
            Kind::Overlay(changes) => match overlay(&source, changes, work) {
                Ok(overlay) => overlay,
                // Where the file system cannot do it, the cache starts empty in the private home.
                Err(_) => return Ok(()),
            },
            _ => copy(source)?,
        };
        set(&mounted, attributes, libc::AT_RECURSIVE)?;
        attach(&mounted, point)?;
        if share.is_real() {
            self.shares.0.push((share.path.clone(), mounted));
        }
        Ok(())
    }

    fn add_empty_parent(&mut self, path: &Path) -> io::Result<()> {
        let way = new("tmpfs", &[("mode", "755")], PLAIN)?;
        attach(&way, self.mount_point(path, true)?)?;
        self.empty_parents.push(way);
        Ok(())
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
            let is_user_folder = self.layout.share_of(&way).is_some_and(Share::is_real);
            way.push(name);
            folder = if is_user_folder { beneath(&folder, name.as_ref()) } else { folder_in(&folder, name) }?;
        }
        Ok((folder, last))
    }

    fn add_masks_and_proc(&self, pins: &[Pins], is_confined: bool) -> io::Result<()> {
        let proc = new("proc", &[], PLAIN | Attributes::MOUNT_ATTR_NOEXEC).with_step(|| "mounting /proc")?;
        let mut point = if is_confined {
            folder_in(&self.root, "proc".as_ref())
        } else {
            beneath(&self.root, "proc".as_ref())
        }?;
        if !self.layout.masks.is_empty() {
            // The file system with the masks' placeholders is mounted where `/proc` then goes, so that
            // nothing can reach it.
            point = masks::put_on(&self.shares, &self.layout.masks, pins, point)?;
        }
        attach(&proc, point)?;

        // The kernel lets root write to these parts of `/proc` without any capability, so they are made
        // read-only.
        if rustix::process::geteuid().is_root() {
            let parts = ["sys", "sysrq-trigger", "irq", "bus", "fs", "acpi"]
                .map(|name| beneath(&proc, name.as_ref()));
            parts.iter().flatten().try_for_each(|part| mount_read_only(part, part))?;
        }
        Ok(())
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
