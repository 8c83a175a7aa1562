//! The file tree, the filter and previews, on a real folder.

use std::fs;
use std::time::Duration;

use app::{App, Options};
use protocol::Event;
use protocol::browse::{FindFiles, ListDirectory};
use protocol::preview::{FileView, ShowFile, Source};
use tempfile::TempDir;
use tokio::sync::mpsc::UnboundedReceiver;

const PATIENCE: Duration = Duration::from_secs(60);

/// A folder with these files, a link `door` that leads out of it, and the profile in it.
fn open(files: &[(&str, &[u8])]) -> (App, UnboundedReceiver<Event>, TempDir) {
    let dir = tempfile::tempdir().unwrap();
    let folder = dir.path().join("folder");
    for (path, content) in
        [("../outside.txt", &b"private"[..]), ("profile/probe", b"private")].iter().chain(files)
    {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), content).unwrap();
    }
    testkit::symlink("..", folder.join("door")).unwrap();
    let (app, events) =
        App::start(Options { profile: Some(folder.join("profile")), ..Options::default() }).unwrap();
    (app.in_folder(&folder).unwrap(), events, dir)
}

async fn show(app: &App, path: &str) -> Option<FileView> {
    app.request(ShowFile(Source { path: path.into(), ..Source::default() })).await.ok()
}

#[tokio::test]
async fn the_tree_is_in_a_file_managers_order_and_follows_the_disk() {
    let (app, mut events, _dir) =
        open(&[("b10", b""), ("B2", b""), (".env", b""), ("z/a", b""), (".git/HEAD", b"")]);
    let entries = app.request(ListDirectory { path: String::new() }).await.unwrap();
    let shown: Vec<_> = entries.iter().map(|entry| (entry.path.as_str(), entry.guarded)).collect();
    assert_eq!(shown, [("z", false), (".env", true), ("B2", false), ("b10", false), ("door", false)]);

    let mut next = async || tokio::time::timeout(PATIENCE, events.recv()).await.unwrap().unwrap();
    assert_eq!(next().await, Event::FolderChanged { directories: Vec::new() });
    fs::write(app.folder().unwrap().join("z/new"), "").unwrap();
    assert_eq!(next().await, Event::FolderChanged { directories: vec!["z".into()] });
}

#[tokio::test]
async fn nothing_outside_the_folder_or_guarded_is_shown() {
    let (app, _events, _dir) = open(&[(".env", b"private"), ("src/problem.rs", b"")]);
    for path in ["../outside.txt", "door/outside.txt", "/etc/passwd"] {
        assert_eq!(show(&app, path).await, None);
    }
    assert!(app.request(ListDirectory { path: "door".into() }).await.is_err());
    for path in [".env", "profile/probe"] {
        assert!(matches!(show(&app, path).await, Some(FileView::None { .. })));
    }
    let found = async {
        loop {
            match app.request(FindFiles { query: "probe".into(), limit: 10 }).await.unwrap() {
                found if found.is_empty() => continue,
                found => break found,
            }
        }
    };
    let found = tokio::time::timeout(PATIENCE, found).await.unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|entry| entry.path.as_str())), ["src/problem.rs"]);
}

#[tokio::test]
async fn a_long_text_is_cut_after_a_line() {
    let (app, _events, _dir) = open(&[("long.txt", "süß\n".repeat(2_000_000).as_bytes())]);
    let Some(FileView::Text { text, cut: true, .. }) = show(&app, "long.txt").await else {
        panic!("no cut text")
    };
    assert!(text.len() <= 8 << 20 && text.ends_with("\nsüß"));
}
