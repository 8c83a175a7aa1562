//! File systems that behave otherwise than the usual ones. Mounting an image needs root.

use std::path::PathBuf;
use std::process::Command;

use journal::Limits;

use crate::scratch::{Scratch, undo};

/// A mounted image that holds the folder and the profile, or the folder alone.
struct Mounted {
    scratch: Option<Scratch>,
    place: PathBuf,
    _directory: tempfile::TempDir,
}

impl Mounted {
    /// Runs `script`, which mounts the file `image` on `base` or `base/folder`, whichever is `place`.
    fn new(place: &str, script: &str) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let script =
            format!("mkdir -p {place} && truncate -s 400M image && {script} && mkdir -p base/folder");
        let output = Command::new("sh").args(["-c", &script]).current_dir(&directory).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let scratch = Some(Scratch::at(&directory.path().join("base"), Limits::default()));
        Self { scratch, place: directory.path().join(place), _directory: directory }
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.scratch = None;
        let _ = Command::new("umount").arg("--lazy").arg(&self.place).status();
    }
}

#[test]
#[ignore = "needs root, a loop device and xfsprogs"]
fn copies_are_reflinks_where_the_file_system_has_them() {
    let mounted = Mounted::new("base", "mkfs.xfs -q image && mount -o loop image base");
    let scratch = mounted.scratch.as_ref().unwrap();
    let used = || scratch.sh("sync -f .; df --output=used -m . | tail -1").trim().parse::<u64>().unwrap();
    scratch.sh("head -c 60M /dev/urandom > large");
    let before = used();
    scratch.assert_round_trip("1", "printf changed 1<>large");
    assert!(used() < before + 10, "{before} MiB before, {} after", used());
}

#[test]
#[ignore = "needs root, a loop device, xfsprogs and btrfs-progs"]
fn a_file_that_is_too_large_to_copy_is_cloned() {
    for kind in ["xfs", "btrfs"] {
        let mounted = Mounted::new("base", &format!("mkfs.{kind} -q image && mount -o loop image base"));
        let scratch = mounted.scratch.as_ref().unwrap();
        // The drive has no room for a second one.
        let before = scratch.sh("head -c 210M /dev/urandom > large; cksum large");
        for (turn, script) in
            [("1", "printf changed 1<>large"), ("2", "echo more >> large"), ("3", "rm large")]
        {
            scratch.command(turn, script);
            scratch.reverted(undo());
            assert_eq!(scratch.sh("cksum large"), before, "{kind}: {script}");
        }
    }
}

#[test]
#[ignore = "needs root, a loop device, exfatprogs and exfat-fuse"]
fn a_drive_without_events_case_or_modes_is_covered() {
    let mount = "mkfs.exfat image && loop=$(losetup -f --show image) && mount.exfat-fuse $loop base/folder; losetup -d $loop";
    let mounted = Mounted::new("base/folder", mount);
    let scratch = mounted.scratch.as_ref().unwrap();
    scratch.sh("mkdir dir; echo 1 > dir/a; echo 2 > name");
    assert_eq!(scratch.read("NAME").unwrap(), "2\n");
    scratch.assert_round_trip("1", "mv name x; mv x Name; mv dir x; mv x DIR");
    scratch.assert_round_trip("2", "echo 3 > DIR/a; rm Name; mkdir new");
    scratch.reverted(undo());
    scratch.reverted(undo());
    assert_eq!(scratch.sh("ls; cat dir/a name"), "dir\nname\n1\n2");
}
