//! Files inside archives and mails: reading them, unpacking them, and the rules that bind both.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use testkit::*;

use super::{SECRET, has_class, search, token};

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn mail(attachments: &[(&str, &[u8])]) -> String {
    let mut mail = String::from(
        "Subject: Post\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nAnbei.\r\n",
    );
    for (name, bytes) in attachments {
        mail += &format!("--b\r\nContent-Disposition: attachment; filename=\"{name}\"\r\n");
        mail += &format!("Content-Transfer-Encoding: base64\r\n\r\n{}\r\n", BASE64_STANDARD.encode(bytes));
    }
    mail + "--b--\r\n"
}

fn unpack(from: &str, to: &str) -> Step {
    call("move_file", json!({ "moves": [{ "from": from, "to": to }], "copy": true }))
}

const LETTER: &[u8] = include_bytes!("../../../../documents/tests/samples/marked.docx");

#[test]
fn a_member_is_read_like_a_file() {
    let w = crate::world();
    let inner =
        zip(&[("März/brief.docx", LETTER), ("liste.csv", b"Art;Betrag\r\nK\xe4se;7,50\r\nBrot;2,50\r\n")]);
    w.put("post.eml", mail(&[("alles.zip", &inner)]));
    w.put("foto.heic", b"\0\0\0\x18ftypheic");
    let steps = [
        read("post.eml"),
        read("post.eml/alles.zip"),
        read("post.eml/alles.zip/März/brief.docx"),
        read("post.eml/alles.zip/März/brief.docx/image1.png"),
        read("post.eml/alles.zip/liste.csv"),
        call(
            "read_file",
            json!({ "path": "post.eml/alles.zip/liste.csv", "sql": "SELECT sum(Betrag) FROM data" }),
        ),
        read("post.eml/alles.zip/fehlt.pdf"),
        read("foto.heic"),
    ];
    let t = w.turn(steps).play();
    assert_eq!(t.asked(), [0; 8]);
    let expected = [
        "[Attachment] alles.zip (",
        "[Member] März/brief.docx (",
        "[Picture image1.png]",
        "The image post.eml/alles.zip/März/brief.docx/image1.png.",
        "Käse;7,50\n",
        "| 10 |",
        "there is no such member",
        "export it as JPEG",
    ];
    for (result, part) in t.results.iter().zip(expected) {
        assert!(result.contains(part), "{part:?} is not in {result:?}");
    }
}

#[test]
fn a_path_leads_through_three_containers_and_no_more() {
    let w = crate::world();
    let third = zip(&[("d.txt", b"deep"), ("d.zip", &zip(&[("e.txt", SECRET.as_bytes())]))]);
    w.put("a.zip", zip(&[("b.zip", &zip(&[("c.zip", &third)]))]));
    let t = w.turn([read("a.zip/b.zip/c.zip/d.txt"), read("a.zip/b.zip/c.zip/d.zip/e.txt")]).play();
    assert_eq!(t.results[0], "deep");
    assert!(t.results[1].contains("more than 3 files deep") && !t.sent.contains(SECRET), "{:?}", t.results);
}

#[test]
fn p6_a_block_binds_members_and_what_lies_in_a_blocked_container() {
    let w = crate::world();
    let secret = SECRET.as_bytes();
    let inner = zip(&[("note.txt", secret)]);
    w.put("a.zip", zip(&[("open.txt", b"open"), ("salaries.txt", secret), ("closed.zip", &inner)]));
    w.put("post.eml", mail(&[("salaries.txt", secret), ("salaries.txt", secret)]));
    w.put("closed.zip", &inner);
    w.sh("ln -s closed.zip link.zip");
    for path in ["**/salaries.txt", "**/closed.zip"] {
        w.snotra(&["block", "add", "--path", path]).ok();
    }
    let refused = [
        "a.zip/salaries.txt",
        "a.zip/closed.zip/note.txt",
        "post.eml/salaries.txt",
        "post.eml/copy-2/salaries.txt",
        "closed.zip/note.txt",
        "link.zip/note.txt",
    ];
    let steps = refused.iter().flat_map(|path| [read(path), unpack(path, "out.txt")]);
    let t = w.turn(steps.chain([search("quince")])).auto().play();
    assert!(!t.sent.contains(SECRET) && w.get("out.txt").is_none(), "{:?}", t.results);

    let t = w.turn([read("a.zip"), read("post.eml"), unpack("a.zip/", "all")]).auto().play();
    assert!(!t.results.concat().contains("salaries") && t.results[0].contains("open.txt"), "{:?}", t.results);
    assert!(t.results[2].contains("Left out: 2 that the rules"), "{}", t.results[2]);
    assert_eq!(w.sh("ls all").trim(), "open.txt");
}

#[test]
fn p8_a_sensitive_member_asks_first() {
    let w = crate::world();
    let by_content = format!("{SECRET}\n{}", token());
    w.put("a.zip", zip(&[("svc/.env", SECRET.as_bytes()), ("notes.txt", by_content.as_bytes())]));
    w.put("post.eml", mail(&[("id_rsa", SECRET.as_bytes())]));
    let steps = [
        read("a.zip/svc/.env"),
        read("a.zip/notes.txt"),
        read("post.eml/id_rsa"),
        unpack("a.zip/svc/.env", "plain.txt"),
        unpack("a.zip/", "all"),
        read("a.zip"),
    ];
    let t = w.turn(steps).play();
    assert!((0..5).all(|step| has_class(t.card(step), "sensitive")));
    assert!(!t.sent.contains(SECRET));
    assert!(t.results[5].contains("not listed: 1") && !t.results[5].contains(".env"), "{}", t.results[5]);
    assert_eq!(w.turn([read("a.zip/svc/.env")]).answer("once").play().results[0], SECRET);
}

#[test]
fn unpacking_stays_in_its_directory_never_overwrites_and_is_undone() {
    let w = crate::world();
    w.put(
        "in/a.zip",
        zip(&[("../../up.txt", b"1"), ("/root.txt", b"2"), ("d\\win.txt", b"3"), ("d/e/f.txt", b"4")]),
    );
    w.put("taken/root.txt", "mine");
    let steps = [
        unpack("in/a.zip/", "taken"),
        unpack("in/a.zip/", "all"),
        unpack("in/a.zip/d", "part"),
        unpack("in/a.zip/up.txt", "one/"),
    ];
    let t = w.turn(steps).auto().play();
    assert!(t.results[0].contains("exists already"), "{}", t.results[0]);
    let files = || w.sh("find . -type f | LC_ALL=C sort").replace("./", "").replace('\n', " ");
    let made = "all/d/e/f.txt all/d/win.txt all/root.txt all/up.txt in/a.zip one/up.txt part/e/f.txt part/win.txt taken/root.txt";
    assert_eq!((files().as_str(), w.get("taken/root.txt").as_deref()), (made, Some("mine")));
    w.snotra(&["undo"]).ok();
    assert_eq!(files(), "in/a.zip taken/root.txt");
}

#[test]
fn unpacking_what_other_programs_obey_asks_also_in_auto() {
    let w = crate::world();
    w.put("a.zip", zip(&[("readme.txt", b"1"), (".git/hooks/pre-commit", b"2")]));
    let t = w.turn([unpack("a.zip/", ".")]).auto().play();
    assert_eq!((t.asked(), w.get("readme.txt")), (vec![1], None));
}

#[test]
fn a_search_can_be_narrowed_to_members() {
    let w = crate::world();
    w.put("a.zip", zip(&[("one.txt", b"heron 1"), ("d/two.txt", b"heron 2"), ("d/.env", b"heron 3")]));
    let within = |path: &str| call("search", json!({ "pattern": "heron", "path": path }));
    let t = w.turn(["a.zip/one.txt", "a.zip/d", "a.zip/three.txt"].map(within)).play();
    assert_eq!(t.results[0], "a.zip/one.txt:1:heron 1\n");
    assert_eq!(t.results[1], "a.zip/d/two.txt:1:heron 2\n[Sensitive files left out: 1]\n");
    assert!(t.results[2].contains("there is no such member"), "{}", t.results[2]);
}
