//! The index against real directories.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use policy::{Hidden, Permissions, Places, ReadOnly, Rule, RuleKind, Subject, Trust};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

struct Scratch {
    _directory: tempfile::TempDir,
    index: Index,
    feed: Feed,
}

impl Scratch {
    fn new(script: &str) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap().join("folder");
        fs::create_dir(&root).unwrap();
        let index = Index::new(&root, &[&root.join("profile")]);
        let scratch = Self { _directory: directory, feed: index.follow(|| ()), index };
        scratch.sh(script);
        // Lets the stamps settle, so that only real changes are reported.
        thread::sleep(Duration::from_millis(30));
        scratch.index.refresh().unwrap();
        assert_eq!(scratch.feed.take(), Changed::Everything);
        scratch
    }

    /// Runs a script while the background thread cannot look.
    fn sh(&self, script: &str) {
        let _paused = self.index.0.updater.lock();
        Command::new("sh").args(["-c", script]).current_dir(self.index.root()).output().unwrap();
    }

    fn changes(&self, script: &str) -> Vec<String> {
        self.sh(script);
        self.index.refresh_thoroughly(1000).unwrap();
        let Changed::Paths(paths) = self.feed.take() else { panic!("everything changed") };
        paths.iter().map(|path| path.display().to_string()).collect()
    }

    fn limit_watches(&self, limit: usize) {
        self.index.0.updater.lock().as_mut().unwrap().watches.limit = limit;
    }

    fn assert_matches_disk(&self) {
        fn walk(root: &Path, directory: &Path, found: &mut BTreeMap<PathBuf, (u64, u64)>) {
            for entry in fs::read_dir(root.join(directory)).unwrap().map(Result::unwrap) {
                let (path, metadata) = (directory.join(entry.file_name()), entry.metadata().unwrap());
                found.insert(
                    path.clone(),
                    (metadata.ino(), if metadata.is_dir() { 0 } else { metadata.len() }),
                );
                if metadata.is_dir() {
                    walk(root, &path, found);
                }
            }
        }
        self.index.refresh().unwrap();
        let (mut on_disk, mut indexed) = (BTreeMap::new(), BTreeMap::new());
        walk(self.index.root(), Path::new(""), &mut on_disk);
        self.index.0.tree.read().visit(Path::new(""), |path, stamp| {
            indexed.insert(path.to_owned(), (stamp.inode, stamp.size)).is_none()
        });
        assert_eq!(indexed, on_disk);
        assert_eq!(self.index.progress(), Progress { entries: on_disk.len(), complete: true });
    }

    fn rules(&self, blocks: &[&str]) -> Rules {
        let mut permissions = Permissions::default();
        for block in blocks {
            let rule = Rule { subject: Some(Subject::Path((*block).into())), ..Rule::default() };
            permissions.add(RuleKind::Block, rule);
        }
        let root = self.index.root();
        let places =
            Places { folder: root.into(), home: "/home/nobody".into(), profile: root.join("profile") };
        Rules::new(&permissions, places, Trust::Signed).unwrap()
    }

    fn protected(&self, rules: &Rules) -> Vec<(String, Option<Hidden>, Option<ReadOnly>)> {
        let shown = |path: &Path| path.strip_prefix(self.index.root()).unwrap().display().to_string();
        let all = self.index.protected(rules).unwrap();
        all.iter().map(|one| (shown(&one.path), one.protection.hidden, one.protection.read_only)).collect()
    }
}

#[test]
fn only_what_changed_is_reported() {
    let scratch = Scratch::new("mkdir -p a/b; echo 1 > a/b/c; echo 2 > d; echo 3 > e");
    assert_eq!(scratch.changes("cat d a/b/c"), [""; 0]);
    assert_eq!(scratch.changes("mv a z; rm d"), ["a", "a/b", "a/b/c", "d", "z", "z/b", "z/b/c"]);
    assert_eq!(scratch.changes("echo 4 > z/b/c"), ["z/b/c"]);
}

#[test]
fn a_rewrite_that_keeps_size_and_time_is_seen_with_and_without_events() {
    let rewrite = "cp -p a/f ../was; printf X 1<>a/f; touch -r ../was a/f";
    let scratch = Scratch::new("mkdir a; echo abc > a/f");
    assert_eq!(scratch.changes(rewrite), ["a/f"]);
    scratch.limit_watches(0);
    scratch.index.update(Effort::Walk).unwrap();
    scratch.feed.take();
    assert_eq!(scratch.changes(rewrite), ["a/f"]);
}

#[test]
fn a_write_through_any_hard_link_is_seen() {
    let scratch = Scratch::new("echo 1 > a; echo 2 > b; echo 3 > c; ln c ../outside");
    assert_eq!(scratch.changes("echo more >> ../outside"), ["c"]);
    assert!(scratch.changes("ln a twin; echo more >> twin").contains(&"a".into()));
    assert!(scratch.changes("ln b passing; echo more >> passing; rm passing").contains(&"b".into()));
}

#[test]
fn a_write_through_a_memory_map_is_seen() {
    let scratch = Scratch::new("echo abc > f");
    let script = r#"python3 -c 'import mmap, os; mmap.mmap(os.open("f", os.O_RDWR), 0)[0] = 88'"#;
    assert_eq!(scratch.changes(script), ["f"]);
    assert_eq!(fs::read(scratch.index.root().join("f")).unwrap(), b"Xbc\n");
}

#[test]
fn an_overflowing_queue_leads_to_a_walk() {
    let scratch = Scratch::new("mkdir a; touch x y");
    let most: usize =
        fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    {
        let _paused = scratch.index.0.updater.lock();
        let files = ["x", "y"].map(|name| fs::File::open(scratch.index.root().join(name)).unwrap());
        files
            .iter()
            .cycle()
            .take(most + 10)
            .for_each(|file| file.set_modified(std::time::UNIX_EPOCH).unwrap());
        fs::write(scratch.index.root().join("a/late"), "unheard").unwrap();
    }
    scratch.assert_matches_disk();
}

#[test]
fn protected_paths_are_listed_at_any_depth_and_follow_changes() {
    let scratch = Scratch::new(
        "mkdir -p .git/hooks node_modules/x .ssh profile; touch .git/config .git/hooks/a .ssh/k profile/p \
         node_modules/x/.env notes",
    );
    let rules = scratch.rules(&[]);
    let (git, sensitive) = (Some(ReadOnly::Git), Some(Hidden::Sensitive));
    let mut expected = vec![
        (".git/config".to_owned(), None, git),
        (".git/hooks".to_owned(), None, git),
        (".ssh".to_owned(), sensitive, None),
        ("node_modules/x/.env".to_owned(), sensitive, None),
        ("profile".to_owned(), Some(Hidden::Profile), None),
    ];
    assert_eq!(scratch.protected(&rules), expected);
    assert!(Arc::ptr_eq(
        &scratch.index.protected(&rules).unwrap(),
        &scratch.index.protected(&rules).unwrap()
    ));

    scratch.sh("mv node_modules/x node_modules/y; ln .ssh/k twin");
    expected[3].0 = "node_modules/y/.env".into();
    expected.push(("twin".into(), sensitive, None));
    assert_eq!(scratch.protected(&rules), expected);

    let stricter = scratch.protected(&scratch.rules(&["notes"]));
    assert!(stricter.iter().any(|(path, hidden, _)| path == "notes" && *hidden == Some(Hidden::Blocked)));
}

#[test]
fn finding_prefers_names_and_leaves_out_generated_and_unwanted_paths() {
    let scratch = Scratch::new(
        "mkdir -p src/re/ad/me node_modules private; touch README.md src/re/ad/me/x node_modules/readme private/readme",
    );
    let found = scratch.index.find("readme", 2, |path, _| path != Path::new("private"));
    let found: Vec<_> = found.iter().map(|found| found.path.to_str().unwrap()).collect();
    assert_eq!(found, ["README.md", "src/re/ad/me"]);
}

#[test]
fn a_feed_is_woken_without_a_refresh() {
    let scratch = Scratch::new("");
    let (wake, woken) = std::sync::mpsc::channel();
    let _feed = scratch.index.follow(move || wake.send(()).unwrap());
    scratch.sh("touch new");
    woken.recv_timeout(Duration::from_secs(20)).unwrap();
    assert_eq!(scratch.index.children(Path::new("")).unwrap()[0].name, "new");
}

fn operation() -> impl Strategy<Value = String> {
    let path = || "[ab](/[ab]){0,2}";
    (0..7usize, path(), path()).prop_map(|(which, p, q)| match which {
        0 | 1 => format!("mkdir -p {p}"),
        2 => format!("echo x >> {p}"),
        3 => format!("rm -rf {p}"),
        4 | 5 => format!("mv -T {p} {q}"),
        _ => format!("ln -sT {p} {q}"),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_index_matches_the_disk_however_many_watches_there_are(
        rounds in prop::collection::vec(prop::collection::vec(operation(), 1..7), 1..6),
        watches in prop::sample::select(vec![0, 2, usize::MAX, usize::MAX]),
    ) {
        let scratch = Scratch::new("");
        scratch.limit_watches(watches);
        for round in rounds {
            scratch.sh(&round.join("; "));
            scratch.assert_matches_disk();
        }
    }
}
