//! Pages of a PDF as text and as pictures, scans, and passwords.

use testkit::*;

use super::maker::{self, Page};
use super::{pdf, sample, token};

fn read_with(path: &str, mut arguments: Value) -> Step {
    arguments["path"] = path.into();
    call("read_file", arguments)
}

fn pictures_sent(played: &Played) -> usize {
    played.requests.last().unwrap().to_string().matches("data:image/").count()
}

#[test]
fn pages_are_chosen_and_shown_as_pictures() {
    let w = crate::world();
    w.put("a.pdf", pdf(&["one", "two", "three"]));
    let t = w
        .turn([read_with("a.pdf", json!({ "pages": 2 })), read_with("a.pdf", json!({ "pages": "4" }))])
        .play();
    assert_eq!((t.results[0].as_str(), pictures_sent(&t)), ("## Page 2 of 3\ntwo\n\n", 0));
    assert!(t.results[1].contains("past its last one, which is 3"), "{}", t.results[1]);
    let t = w.turn([read_with("a.pdf", json!({ "pages": "3", "as_picture": true }))]).play();
    assert_eq!(pictures_sent(&t), 1);
    assert!(t.results[0].contains("three") && t.results[0].contains("pictures: 3."), "{}", t.results[0]);
}

#[test]
fn five_pictures_come_at_a_time() {
    let w = crate::world();
    w.put("a.pdf", maker::document(vec![Page::default().with("/MediaBox [0 0 600 6]"); 6]));
    for (pages, has_more) in [("1-5", false), ("1-6", true)] {
        let t = w.turn([read_with("a.pdf", json!({ "pages": pages, "as_picture": true }))]).play();
        assert_eq!((pictures_sent(&t), t.results[0].contains("For more: pages=6-6")), (5, has_more));
    }
}

#[test]
fn a_scan_comes_as_a_picture_with_its_text_and_can_be_searched() {
    let w = crate::world();
    w.put("letter.pdf", sample("letter-scan.pdf"));
    w.put("fax.tif", sample("fax.tif"));
    let t = w.turn([read("letter.pdf"), read_with("fax.tif", json!({ "pages": "2" }))]).play();
    assert_eq!(pictures_sent(&t), 2);
    assert!(t.results[0].contains("three months"), "is tesseract-ocr installed? {}", t.results[0]);
    assert!(
        t.results[1].starts_with("## Page 2 of 2") && t.results[1].contains("Second sheet"),
        "{}",
        t.results[1]
    );
    // New content, which reading has not put into the cache.
    w.sh("echo >> letter.pdf; echo >> fax.tif");
    let t = w.turn([call("search", json!({ "pattern": "three months|Second sheet" }))]).play();
    let (found, progress) = (&t.results[0], t.events_of("progress"));
    let ended =
        progress.iter().find(|event| event["finished"] == true && event["task"] != "journal").unwrap();
    assert_eq!((&ended["done"], &ended["total"]), (&json!(2.0), &json!(2.0)));
    for place in ["fax.tif:3:[page 1] ", "[page 2] Second sheet", "letter.pdf:3:[page 1] "] {
        assert!(found.contains(place), "{found}");
    }
}

#[test]
fn neither_another_page_nor_a_picture_gets_round_sensitive_content() {
    let w = crate::world();
    w.put("token.pdf", pdf(&["harmless", &token()]));
    w.put("key.pdf", pdf(&[KEY]));
    w.put("scan.tif", sample("key-scan.tif"));
    let picture = |path| read_with(path, json!({ "pages": "1", "as_picture": true }));
    let t = w.turn([picture("token.pdf"), read("scan.tif"), picture("key.pdf")]).play();
    assert_eq!((t.asked(), pictures_sent(&t)), (vec![1, 1, 0], 0));
    assert!(t.results[2].contains("provider keys") && !w.profile_holds("AKIA"), "{}", t.results[2]);
}

#[test]
fn reading_on_gives_the_same_with_and_without_the_cache() {
    let w = crate::world();
    w.put("a.pdf", pdf(&["one", "two", "three"]));
    let rest = || read_with("a.pdf", json!({ "offset": 4 }));
    let t = w.turn([read("a.pdf"), rest(), rest()]).play();
    let expected = t.results[0].split_once("one\n\n").unwrap().1.to_owned() + "[Lines 4-9 of 9.]";
    assert_eq!([&t.results[1], &t.results[2]], [&expected, &expected]);
}

#[test]
fn an_e_invoice_offers_its_data() {
    let w = crate::world();
    let page = Page::default().text(50.0, 100.0, "Invoice");
    w.put("a.pdf", maker::document_with([page], &[("factur-x.xml", "<Total>529.87</Total>")]));
    let t = w.turn([read("a.pdf"), call("search", json!({ "pattern": "529" }))]).play();
    assert!(
        t.results[0].starts_with("[Attachment] factur-x.xml (21 bytes)\n[This is an e-invoice"),
        "{}",
        t.results[0]
    );
    assert_eq!(t.results[1], "a.pdf/factur-x.xml:1:<Total>529.87</Total>\n");
}

#[test]
fn without_a_person_nobody_is_asked_for_a_password() {
    let w = crate::world();
    w.put("a.pdf", sample("encrypted.pdf"));
    let t = w.turn([read("a.pdf"), read_with("a.pdf", json!({ "password": "password" }))]).play();
    assert!(t.results[0].contains("the user has not given its password"), "{}", t.results[0]);
    assert!(t.results[1].contains("unknown field `password`"), "{}", t.results[1]);
}

#[cfg(unix)]
#[test]
fn the_user_types_the_password_and_the_model_gets_only_the_text() {
    let w = crate::terminal::set_up();
    w.put("a.pdf", sample("encrypted.pdf"));
    w.model.play([read("a.pdf"), call("search", json!({ "pattern": "second" }))]);
    let terminal = crate::terminal::chat(&w, &[]);
    terminal.press("Go.\r");
    terminal.wait_for("a.pdf needs a password");
    terminal.press("heron-wrong\r");
    terminal.wait_for("does not open a.pdf");
    terminal.press("password\r");
    terminal.wait_for("Done.");
    assert!(terminal.text().contains("1 match"), "{}", terminal.text());
    let sent = w.model.sent();
    assert!(sent.contains("Grüße aus Köln") && !sent.contains("heron-wrong"));
    assert!(!terminal.raw().contains("heron-wrong") && !w.profile_holds("heron-wrong"));
    assert!(!super::search::is_cached(&w, "Grüße"));
}

#[cfg(unix)]
#[test]
fn a_password_also_opens_office_files_and_archives() {
    let w = crate::terminal::set_up();
    for name in ["encrypted.xlsx", "encrypted.zip"] {
        w.put(name, sample(name));
    }
    let cell = call("read_file", json!({ "path": "encrypted.xlsx", "range": "B5" }));
    w.model.play([
        cell,
        read("encrypted.zip/lease.txt"),
        call("search", json!({ "pattern": "25.6|three months" })),
    ]);
    let terminal = crate::terminal::chat(&w, &[]);
    terminal.press("Go.\r");
    for name in ["encrypted.xlsx", "encrypted.zip"] {
        terminal.wait_for(&format!("{name} needs a password"));
        terminal.press("password\r");
    }
    terminal.wait_for("Done.");
    assert!(terminal.text().contains("2 matches"), "{}", terminal.text());
    assert!(w.model.sent().contains("| 5 | 25.6% |") && w.model.sent().contains("Notice: three months"));
    assert!(!super::search::is_cached(&w, "25.6%") && !super::search::is_cached(&w, "three months"));
}
