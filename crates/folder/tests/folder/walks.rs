use folder::{Kind, Pattern};
use parking_lot::Mutex;

use crate::Scratch;

fn files(s: &Scratch, below: &str) -> Vec<String> {
    let found = Mutex::new(Vec::new());
    let visitor = || {
        |entry: &folder::Entry| {
            if !entry.ignored && entry.kind != Kind::Dir {
                let way = entry.path.strip_prefix(s.folder.path()).unwrap();
                found.lock().push(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
            }
            !entry.ignored
        }
    };
    assert_eq!(s.target(below).walk(visitor).unwrap(), 0);
    let mut found = found.into_inner();
    found.retain(|path| !path.ends_with(".gitignore"));
    found.sort();
    found
}

#[test]
fn ignore_files_hold_at_every_level_without_git() {
    let s = Scratch::new();
    s.put(".gitignore", "\u{feff}*.log\r\n/build/\r\n");
    s.put("src/.gitignore", "!keep.log\ngenerated\n");
    for name in
        ["a.log", "build/b.log", "generated", "src/build/x", "src/c.log", "src/generated/y", "src/keep.log"]
    {
        s.put(name, "");
    }
    assert_eq!(files(&s, ""), ["generated", "src/build/x", "src/keep.log"]);
    assert_eq!(files(&s, "src"), ["src/build/x", "src/keep.log"]);
    assert_eq!(files(&s, "build"), ["build/b.log"], "a directory that is asked for by name is shown");
}

#[test]
fn a_walk_follows_no_link_and_skips_git() {
    let s = Scratch::new();
    s.put("../outside/secret", "");
    s.put(".git/info/exclude", "local\n");
    s.put("local", "");
    s.link("door", "../outside");
    s.pipe(".gitignore");
    assert_eq!(files(&s, ""), ["door"]);
}

#[test]
fn a_wide_and_deep_tree_is_visited_exactly_once() {
    let s = Scratch::new();
    let mut names: Vec<_> = (0..400).map(|n| format!("{}{n}", "d/".repeat(n % 2 * (n % 40)))).collect();
    names.iter().for_each(|name| s.put(name, ""));
    names.sort();
    assert_eq!(files(&s, ""), names);
}

#[test]
fn a_pattern_matches_line_by_line_with_either_line_end() {
    let lines = |regex, text| -> Vec<_> {
        Pattern::new(regex).unwrap().lines(text).map(|found| (found.lines_before, found.line)).collect()
    };
    assert_eq!(lines("a$", "a\r\nab\n\nba"), [(0, "a"), (3, "ba")]);
    assert_eq!(lines("^$", "a\r\n\r\nb\n\n"), [(1, ""), (3, "")]);
    assert_eq!(lines(r"\w+\s+ü", "a\nü\nb ü ü\n"), [(2, "b ü ü")]);
    assert!(Pattern::new("(").is_err());
}

#[test]
fn a_letter_is_found_in_either_unicode_form() {
    let text = "Müller\nMu\u{308}ller\nMuller\n";
    let lines =
        |regex| Vec::from_iter(Pattern::new(regex).unwrap().lines(text).map(|found| found.lines_before));
    assert_eq!([lines("Müller"), lines("Mu\u{308}ller"), lines("(?i)M[ÜÄ]LL")], [[0, 1]; 3]);
    assert_eq!((lines("^M.ller$"), lines(r"\p{M}")), (vec![0, 1, 2], vec![1]));
    assert_eq!(Pattern::new("が").unwrap().lines("か\u{3099}").count(), 1);
}

#[test]
fn brackets_and_braces_in_a_glob_also_stand_for_themselves() {
    let base = std::path::Path::new("/base");
    let chooses = |glob, path| folder::Glob::new(glob).unwrap().chooses(&base.join(path), [base; 2]);
    for (glob, path) in [
        ("Invoices [2026]/*.{pdf,txt}", "Invoices [2026]/a.txt"),
        ("Invoices [2026]/*", "Invoices 2/a.txt"),
        ("*[2026-01]*", "a [2026-01].txt"),
        ("app/[id]/*.[jt]s", "app/[id]/page.ts"),
        #[cfg(unix)]
        ("a\\[1\\]", "a[1]"),
        ("[a, b*", "[a, b.txt"),
        ("{draft} *", "{draft} a"),
        ("/base/docs/*", "docs/a"),
    ] {
        assert!(chooses(glob, path), "{glob}");
    }
    assert!(!chooses("Invoices [2026]/*", "Invoices [2025]/a") && !chooses("*.[!c]", "a.c"));
}

/// A directory's entries go to the threads 64 at a time.
#[test]
fn a_directory_of_any_size_is_visited_whole() {
    let s = Scratch::new();
    for count in [63, 64, 65, 128, 129] {
        (0..count).for_each(|n| s.put(&format!("{count}/{n}"), ""));
        assert_eq!(files(&s, &count.to_string()).len(), count);
    }
}
