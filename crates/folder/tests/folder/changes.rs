use std::fs;
use std::io::{self, Read};

use folder::Kind;

use crate::Scratch;

#[cfg(unix)]
#[test]
fn a_write_makes_parents_and_keeps_the_mode() {
    let s = Scratch::new();
    s.writable("a/b/run.sh").write(b"one").unwrap();
    fs::set_permissions(s.path("a/b/run.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o750)).unwrap();
    s.writable("a/b/run.sh").write(b"two").unwrap();
    assert_eq!((s.get("a/b/run.sh").as_str(), s.writable("a/b/run.sh").mode()), ("two", Some(0o750)));
    assert_eq!(s.writable("a/b").entries().unwrap().len(), 1);
}

#[test]
fn a_write_that_breaks_off_leaves_the_old_file_and_nothing_else() {
    struct FullDisk;
    impl Read for FullDisk {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }
    let s = Scratch::new();
    s.put("file", "old");
    assert!(s.writable("file").write_from(&mut b"half".chain(FullDisk), None).is_err());
    assert_eq!((s.get("file").as_str(), s.writable("").entries().unwrap().len()), ("old", 1));
}

#[test]
fn a_file_that_changed_or_appeared_meanwhile_is_left_alone() {
    let s = Scratch::new();
    s.put("old", "1");
    let targets = [s.writable("old"), s.writable("new")];
    s.put("old", "the user's");
    s.put("new", "the user's");
    for target in targets {
        assert!(target.write(b"x").is_err() && target.remove().is_err());
        assert_eq!(target.read(100).unwrap(), b"the user's");
    }
    assert_eq!(s.writable("").entries().unwrap().len(), 2);
}

#[test]
fn a_write_reaches_every_hard_link() {
    let s = Scratch::new();
    s.put("a", "the first text");
    fs::hard_link(s.path("a"), s.path("b")).unwrap();
    for text in ["short", "longer than it ever was", ""] {
        s.writable("a").write(text.as_bytes()).unwrap();
        assert_eq!((s.get("a"), s.get("b"), s.writable("a").other_names()), (text.into(), text.into(), 1));
    }
    let outdated = s.writable("a");
    s.put("b", "the user's");
    assert!(outdated.write(b"x").is_err() && s.get("a") == "the user's");
}

#[test]
fn a_write_protected_file_is_not_replaced() {
    let s = Scratch::new();
    s.put("file", "old");
    let mut permissions = s.path("file").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(s.path("file"), permissions).unwrap();
    assert!(s.writable("file").write(b"new").unwrap_err().to_string().contains("write-protected"));
}

#[test]
fn a_move_never_replaces() {
    let s = Scratch::new();
    s.put("a", "a");
    let free_a_moment_ago = s.writable("b");
    s.put("b", "b");
    assert_eq!(s.writable("a").move_to(&free_a_moment_ago).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
    s.writable("a").move_to(&s.writable("dir/c")).unwrap();
    assert_eq!((s.get("b"), s.get("dir/c"), s.writable("a").kind()), ("b".into(), "a".into(), Kind::Missing));
    assert!(s.writable("dir").move_to(&s.writable("dir/in/side")).is_err());
}

#[cfg(target_os = "linux")]
mod trash {
    use folder::Trash;

    use super::*;

    #[test]
    fn copies_and_deleted_files_can_be_restored_from_the_trash() {
        let s = Scratch::new();
        let trash = Trash::at(s.home.join("data/Trash"));
        s.put("a ü.txt", "one");
        assert!(trash.can_copy(&s.writable("a ü.txt")) && !s.home.join("data").exists());
        trash.keep_copy(&s.writable("a ü.txt")).unwrap();
        s.writable("a ü.txt").write(b"two").unwrap();
        trash.discard(&s.writable("a ü.txt")).unwrap();

        assert_eq!(s.writable("a ü.txt").kind(), Kind::Missing);
        assert_eq!(s.get("../data/Trash/files/a ü.txt"), "one");
        assert_eq!(s.get("../data/Trash/files/a ü.txt.2"), "two");
        let record = s.get("../data/Trash/info/a ü.txt.2.trashinfo");
        let start =
            format!("[Trash Info]\nPath={}/a%20%C3%BC.txt\nDeletionDate=2", s.folder.path().display());
        assert!(record.starts_with(&start), "{record}");
    }

    #[test]
    fn a_tree_reaches_a_trash_on_another_drive() {
        let (s, drive) = (Scratch::new(), tempfile::tempdir_in("/dev/shm").unwrap());
        s.put("dir/deep/file", "content");
        s.link("dir/link", "/nowhere");
        Trash::at(drive.path().into()).discard(&s.writable("dir")).unwrap();
        assert_eq!(s.writable("dir").kind(), Kind::Missing);
        assert_eq!(fs::read(drive.path().join("files/dir/deep/file")).unwrap(), b"content");
        assert_eq!(fs::read_link(drive.path().join("files/dir/link")).unwrap().as_os_str(), "/nowhere");
    }

    #[test]
    fn without_a_trash_nothing_is_deleted() {
        let s = Scratch::new();
        s.put("../Trash", "not a folder");
        s.put("file", "kept");
        let (trash, file) = (Trash::at(s.home.join("Trash")), s.writable("file"));
        assert!(!trash.can_copy(&file) && !trash.can_discard(&file, 4) && trash.discard(&file).is_err());
        assert_eq!(s.get("file"), "kept");
    }
}
