use std::fs;
use std::path::Path;

use folder::{Folder, Kind, OpenError};

use crate::Scratch;

#[test]
fn home_and_what_is_above_it_cannot_be_opened() {
    let s = Scratch::new();
    s.put("file", "");
    s.link("to-home", &s.home);
    let open = |path: &Path| Folder::open_with_home(path, Some(&s.home)).unwrap_err();
    assert!(matches!(open(&s.home), OpenError::Home(_)));
    assert!(matches!(open(s.home.parent().unwrap()), OpenError::Home(_)));
    assert!(matches!(open(&s.path("to-home")), OpenError::Home(_)));
    assert!(matches!(open(Path::new("/")), OpenError::Root(_)));
    assert!(matches!(open(&s.path("file")), OpenError::NotAFolder(_)));
    assert!(open(&s.path("nowhere")).to_string().contains("nowhere"));
}

#[test]
fn every_spelling_comes_to_the_real_target() {
    let s = Scratch::new();
    s.put("server/keys.txt", "k");
    s.put("server/deep/x", "");
    s.link("door", "server");
    s.link("down", s.path("server/deep"));
    let absolute = s.path("server/keys.txt");
    for spelling in [
        "./server/../server/keys.txt",
        absolute.to_str().unwrap(),
        "~/project/server//keys.txt",
        "door/keys.txt",
        "down/../keys.txt",
        "nowhere/../door/keys.txt",
        "../project/server/keys.txt",
    ] {
        let target = s.target(spelling);
        assert_eq!(target.relative(), Some(Path::new("server/keys.txt")), "{spelling}");
        assert_eq!(target.read(10).unwrap(), b"k");
    }
    assert_eq!(s.target("door/keys.txt").aliases(), [s.path("door/keys.txt")]);
    assert_eq!((s.target("").kind(), s.target("/").kind()), (Kind::Dir, Kind::Dir));
}

#[test]
fn a_dangling_link_leads_to_where_it_would_write() {
    let s = Scratch::new();
    s.link("link", "../outside/new.txt");
    let target = s.target("link");
    assert_eq!((target.path(), target.relative()), (&*s.home.join("outside/new.txt"), None));
    assert_eq!(target.kind(), Kind::Missing);
    assert_eq!(s.folder.resolve_entry("link").unwrap().kind(), Kind::Link);
}

#[test]
fn a_circle_of_links_fails_only_when_it_is_used() {
    let s = Scratch::new();
    s.link("a", "b");
    s.link("b", "a");
    assert!(s.target("a").open().is_err());
    assert!(s.writable("a/x").write(b"").is_err());
}

#[test]
fn the_one_look_alike_is_found_and_several_are_named() {
    let s = Scratch::new();
    for name in ["Mu\u{308}ller/a\u{a0}b.txt", "x\u{a0}y", "x\u{202f}y", "m²"] {
        s.put(name, "");
    }
    assert_eq!(s.target("Müller/a b.txt").path(), s.path("Mu\u{308}ller/a\u{a0}b.txt"));
    assert_eq!((s.target("x y").kind(), s.target("x y").look_alikes().len()), (Kind::Missing, 2));
    assert_eq!(s.target("m2").kind(), Kind::Missing);
}

#[test]
fn a_link_swapped_in_after_resolving_is_not_followed() {
    let s = Scratch::new();
    s.put("dir/file", "mine");
    s.put("file", "mine");
    s.put("private/file", "private");
    let targets = ["dir/file", "dir/new", "file"].map(|path| s.writable(path));
    fs::remove_dir_all(s.path("dir")).unwrap();
    fs::remove_file(s.path("file")).unwrap();
    s.link("dir", "private");
    s.link("file", "private/file");
    for target in targets {
        assert!(target.read(100).is_err() && target.write(b"x").is_err() && target.remove_all().is_err());
    }
    assert_eq!(s.target("private").entries().unwrap(), [("file".into(), Kind::File)]);
    assert_eq!(s.get("private/file"), "private");
    assert_eq!(s.folder.at("dir/file").unwrap().kind(), Kind::Missing);
}

#[test]
fn a_pipe_is_refused_at_once() {
    let s = Scratch::new();
    s.pipe("pipe");
    assert!(s.target("pipe").read(1).unwrap_err().to_string().contains("pipe"));
    assert!(s.writable("pipe").write(b"x").is_err());
}

#[test]
fn a_folder_that_was_replaced_resolves_nothing() {
    let s = Scratch::new();
    fs::rename(s.folder.path(), s.home.join("renamed")).unwrap();
    fs::create_dir(s.folder.path()).unwrap();
    assert!(s.folder.resolve("a").unwrap_err().to_string().contains("moved or removed"));
}

#[test]
fn as_many_links_are_followed_as_the_kernel_follows() {
    let s = Scratch::new();
    s.put("0", "end");
    (1..=41).for_each(|n| s.link(&n.to_string(), (n - 1).to_string()));
    let read = |name: &str| s.folder.resolve(name).ok().and_then(|target| target.read(9).ok());
    assert_eq!((read("40"), read("41")), (Some(b"end".to_vec()), None));
}
