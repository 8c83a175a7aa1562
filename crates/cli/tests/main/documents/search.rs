//! Search inside documents, and its cache.

use testkit::*;

use super::maker::{self, Page};
use super::{pdf, sample, token};

fn search(w: &World, pattern: &str) -> String {
    w.turn([call("search", json!({ "pattern": pattern }))]).play().results.remove(0)
}

pub(super) fn is_cached(w: &World, text: &str) -> bool {
    let mut entries = w.profile.join("texts/1").read_dir().into_iter().flatten().flatten();
    entries.any(|entry| std::fs::read_to_string(entry.path()).unwrap().contains(text))
}

/// A PDF that stands for any file with files in it.
fn container(attachments: &[(&str, &str)]) -> Vec<u8> {
    maker::document_with([Page::default()], attachments)
}

#[test]
fn a_match_names_its_page_slide_or_cell() {
    let w = crate::world();
    w.put("lease.pdf", pdf(&["Rent", "Notice: three months"]));
    for name in ["python.xlsx", "python.pptx", "python.docx"] {
        w.put(name, sample(name));
    }
    let found = search(&w, "three months|25.6%|Langsam|Angebot");
    for line in
        ["lease.pdf:5:[page 2] Notice", "[Umsätze!B5] | 5 |", "[slide 1] Notes", "python.docx:1:# Angebot"]
    {
        assert!(found.contains(line), "{found}");
    }
}

#[test]
fn what_cannot_be_searched_is_named_to_the_model_and_the_user() {
    let w = crate::world();
    w.put("locked.pdf", sample("encrypted.pdf"));
    w.put("torn.docx", &sample("python.docx")[..1500]);
    w.put("~$torn.docx", [0; 162]);
    w.put("._locked.pdf", b"\0\x05\x16\x07\0\x02");
    for _first_and_cached in 0..2 {
        let t = w.turn([call("search", json!({ "pattern": "Köln" }))]).play();
        assert!(
            t.results[0].contains("password: locked.pdf]")
                && t.results[0].contains("torn.docx (it is damaged")
        );
        assert_eq!(t.events_of("step_finished")[0]["note"], "0 matches; not searched: locked.pdf, torn.docx");
    }
}

#[cfg(unix)]
#[test]
fn the_cache_follows_every_change_and_survives_damage() {
    use std::os::unix::fs::PermissionsExt;
    let w = crate::world();
    // With the same size and the same time, only the time of the last change tells the versions apart.
    let save = |text: &str| {
        w.put("a.pdf", pdf(&[text]));
        w.sh("touch -d 2020-01-01 a.pdf");
    };
    for text in ["Rent: 850", "Rent: 900", "Rent: 850"] {
        save(text);
        let expected = format!("a.pdf:2:[page 1] {text}\n");
        assert_eq!([search(&w, "Rent"), search(&w, "Rent")], [expected.clone(), expected]);
    }
    let directory = w.profile.join("texts/1");
    assert_eq!(directory.metadata().unwrap().permissions().mode() & 0o077, 0);
    for entry in directory.read_dir().unwrap().flatten() {
        assert_eq!(entry.metadata().unwrap().permissions().mode() & 0o077, 0);
        let text = std::fs::read_to_string(entry.path()).unwrap();
        std::fs::write(entry.path(), text.replace("Rent", "Tent")).unwrap();
    }
    assert!(search(&w, "Tent").contains("Tent: 850"), "the cache was not used");
    for entry in directory.read_dir().unwrap().flatten() {
        std::fs::write(entry.path(), "[[").unwrap();
    }
    assert_eq!(search(&w, "Rent"), "a.pdf:2:[page 1] Rent: 850\n");
}

#[test]
fn the_rules_bind_cached_texts_and_attachments() {
    let w = crate::world();
    w.put("a.pdf", pdf(&["heron one"]));
    w.put(
        "b.pdf",
        container(&[("plain.txt", "heron two"), ("staff.txt", "heron three"), (".env", "heron four")]),
    );
    w.put("c.pdf", pdf(&["heron five", &token()]));
    w.sh("touch -d 2020-01-01 *.pdf");
    let found = search(&w, "heron|env");
    assert_eq!(found.lines().filter(|line| line.contains("heron")).count(), 3, "{found}");
    assert!(found.ends_with("[Sensitive files left out: 2]\n") && !found.contains(".env"), "{found}");
    assert_eq!(
        ["two", "four", "five"].map(|number| is_cached(&w, &format!("heron {number}"))),
        [true, false, false]
    );

    w.snotra(&["block", "add", "--path", "a.pdf"]).ok();
    w.snotra(&["block", "add", "--path", "**/staff.txt"]).ok();
    assert_eq!(search(&w, "heron|staff"), "b.pdf/plain.txt:1:heron two\n[Sensitive files left out: 2]\n");
}

#[test]
fn a_sensitive_document_is_searched_after_a_card_and_never_cached() {
    let w = crate::world();
    w.put("c.pdf", pdf(&["heron five", &token()]));
    let in_file = || call("search", json!({ "pattern": "five$", "path": "c.pdf", "files_only": true }));
    assert_eq!(w.turn([in_file()]).play().asked(), [1]);
    assert_eq!(w.turn([in_file()]).answer("once").play().results[0], "c.pdf\n");
    assert!(!w.profile_holds("heron five"));
}

#[test]
fn a_few_pictures_may_be_scans_and_many_are_an_album() {
    let w = crate::world();
    let dot = b"BM\x1e\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\x01\0\x01\0\x01\0\x18\0\xff\xff\xff\0";
    for number in 1..=21 {
        w.put(format!("{number}.bmp"), dot);
    }
    assert!(search(&w, "heron").contains("[Pictures, searched only when chosen by path or glob: 1.bmp"));
    w.sh("rm 21.bmp");
    assert_eq!(search(&w, "heron"), "[No matches.]\n");
}

#[test]
fn a_format_that_cannot_be_read_is_named_with_its_remedy() {
    let w = crate::world();
    w.put("receipt.heic", b"\0\0\0\x18ftypheic");
    let t = w.turn([call("search", json!({ "pattern": "total" }))]).play();
    assert!(t.results[0].contains("receipt.heic (it is a HEIC"), "{}", t.results[0]);
    assert_eq!(t.events_of("step_finished")[0]["note"], "0 matches; not searched: receipt.heic");
}

#[test]
fn a_scan_that_was_pasted_into_word_is_searched() {
    let w = crate::world();
    w.put("fax.tif", sample("fax.tif"));
    w.turn([write("letter.docx", "![](fax.tif)")]).auto().play();
    let found = search(&w, "three months");
    assert!(found.contains("letter.docx/image"), "{found}");
    assert!(w.turn([read("letter.docx")]).play().results[0].ends_with("read letter.docx/NAME.]"));
}
