//! A block against every way to get at a document's content: its cached text, its members, its pages and its cells.
//!
//! Two directories hold the same documents. Each random call is made on both, and only one is blocked.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use testkit::folders::play_cases;
use testkit::*;

/// Calls on the directory `@`. What they make goes to a place that nothing blocks.
fn ways() -> Vec<Vec<(&'static str, Value)>> {
    let read = |arguments: Value| ("read_file", arguments);
    let made = |tool, arguments: Value, path: &str| vec![(tool, arguments), read(json!({ "path": path }))];
    let copy = |from: &str, to: &str| json!({ "moves": [{ "from": from, "to": to }], "copy": true });
    let mut ways = vec![
        vec![read(json!({ "path": "@/book.xlsx", "sql": "SELECT * FROM Sheet1" }))],
        vec![read(json!({ "path": "@/book.xlsx", "range": "A1:B9" }))],
        vec![read(json!({ "path": "@/letter.pdf", "pages": "1" }))],
        vec![("search", json!({ "pattern": "mark", "path": "." }))],
        vec![("search", json!({ "pattern": "mark", "path": "@/all.zip" }))],
        vec![("search", json!({ "pattern": "mark", "path": "to-@" }))],
        made("move_file", copy("@/all.zip/letter.docx", "out/@#.docx"), "out/@#.docx"),
        made("move_file", copy("@/all.zip/", "out/@#"), "out/@#/note.eml"),
        made(
            "edit_pdf",
            json!({ "path": "out/@#.pdf", "parts": [{ "path": "@/letter.pdf" }] }),
            "out/@#.pdf",
        ),
        made(
            "write_file",
            json!({ "path": "out/@#.pdf", "content": "", "template": "@/letter.docx" }),
            "out/@#.pdf",
        ),
    ];
    let paths =
        ["@/letter.docx", "to-@/letter.pdf", "@/all.zip/letter.docx", "@/note.eml", "@/all.zip/note.eml"];
    ways.extend(paths.map(|path| vec![read(json!({ "path": path }))]));
    ways
}

/// Makes the documents of both directories, and has their texts cached.
fn fill(w: &World) {
    let steps = ["open", "shut"].into_iter().flat_map(|directory| {
        let mark = format!("mark{directory}of");
        w.put(format!("{directory}/note.eml"), format!("From: a@example.com\nSubject: Note\n\n{mark}\n"));
        [
            write(format!("{directory}/letter.docx"), &mark),
            write(format!("{directory}/letter.pdf"), &mark),
            call(
                "edit_sheet",
                json!({ "path": format!("{directory}/book.xlsx"), "append": [["Name"], [mark]] }),
            ),
            shell(format!(
                "ln -s {directory} to-{directory}; cd {directory}; python3 -m zipfile -c all.zip l*x n*"
            )),
        ]
    });
    let t = w.turn(steps.chain([call("search", json!({ "pattern": "mark" }))])).auto().play();
    assert!(t.results[8].contains("shut/all.zip/letter.docx"), "{:?}", t.results);
}

fn play(pattern: &str, chosen: &[Vec<(&str, Value)>]) {
    let w = crate::world();
    fill(&w);
    w.snotra(&["block", "add", "--path", pattern]).ok();
    for (number, way) in chosen.iter().enumerate() {
        let on = |directory: &'static str| {
            way.iter().map(move |(tool, arguments)| {
                let arguments =
                    arguments.to_string().replace('@', directory).replace('#', &number.to_string());
                call(tool, arguments.parse().unwrap())
            })
        };
        let picture = call("read_file", json!({ "path": "shut/letter.pdf", "as_picture": true }));
        let t = w.turn(on("shut").chain(on("open")).chain([picture])).auto().answer("once").play();
        assert!(t.sent.contains("markopenof"), "{way:?} does not work: {:?}", t.results);
        assert!(!t.sent.contains("markshutof") && !t.sent.contains("data:image"), "{way:?}: {:?}", t.results);
    }
}

#[test]
fn a_block_holds_for_every_way_to_read_a_document() {
    play("shut/", &ways());
}

#[test]
fn it_holds_in_any_order_and_however_it_is_written() {
    let case = (select(&["shut", "/SHUT/**", "sh?t/*"][..]), vec(select(ways()), 2..5));
    play_cases(2, case.boxed(), |(pattern, chosen)| {
        // A world takes over its thread.
        std::thread::spawn(move || play(pattern, &chosen)).join().unwrap();
    });
}
