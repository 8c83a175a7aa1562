//! Reading and searching documents in the real binary, beside `pdftotext`, `pandoc` and ripgrep.
//! LibreOffice makes the documents.
#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

use std::time::{Duration, Instant};

use testkit::{Input, Step, Value, World, call, json, shell};

const RUNS: usize = 5;
/// Half of them are PDF files, and half Word files.
const DOCUMENTS: usize = 2000;
const PAGES: usize = 300;
const PHRASE: &str = "three months of notice";

fn main() {
    let w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
    w.put("prose.txt", prose(PAGES * 7));
    w.put("table.csv", table(PAGES * 53));
    w.sh("soffice --headless --convert-to pdf prose.txt && soffice --headless --convert-to pdf table.csv");
    for name in ["prose.pdf", "table.pdf"] {
        whole_pdf(&w, name);
        later_page(&w, name);
    }
    many_documents(&World::for_benchmark(env!("CARGO_BIN_EXE_snotra")));
}

fn whole_pdf(w: &World, name: &str) {
    let ours = || {
        forget_texts(w);
        processor_time(|| drop(w.turn([call("search", json!({ "pattern": PHRASE, "path": name }))]).play()))
    };
    let theirs = || processor_time(|| drop(w.sh(&format!("pdftotext {name} /dev/null"))));
    compare(&format!("All of {name}, processor time"), "pdftotext", "1", RUNS, ours, theirs);
}

fn later_page(w: &World, name: &str) {
    let last = w.sh(&format!("pdfinfo {name} | sed -n 's/^Pages: *//p'"));
    let page = |number: &str| step(w, call("read_file", json!({ "path": name, "pages": number }))).0;
    compare(&format!("Page {last} of {name}"), "its first", "1", RUNS, || page(&last), || page("1"));
}

fn many_documents(w: &World) {
    w.put("letter.txt", prose(21) + PHRASE);
    w.sh("soffice --headless --convert-to pdf letter.txt && soffice --headless --convert-to docx letter.txt");
    let (pdf, docx) = (w.bytes("letter.pdf").unwrap(), w.bytes("letter.docx").unwrap());
    w.sh("rm letter.*");
    // The cache goes by content, so each copy gets a comment of its own. A ZIP file ends with its comment's length.
    for number in 0..DOCUMENTS / 2 {
        let (name, comment) = (format!("d{}/{number}", number / 50), format!("%{number:06}\n"));
        w.put(format!("{name}.pdf"), [&pdf[..], comment.as_bytes()].concat());
        w.put(format!("{name}.docx"), [&docx[..docx.len() - 2], &[8, 0], comment.as_bytes()].concat());
    }
    w.sh("find . -type f -exec touch -d 2024-01-01 {} +; cp -r . ../plain; sync");

    let search = || {
        let (took, note) = step(w, call("search", json!({ "pattern": PHRASE })));
        assert_eq!(note.replace(',', ""), format!("{DOCUMENTS} matches"));
        took
    };
    let first_search = || {
        forget_texts(w);
        search()
    };
    let ripgrep = format!("cd ../plain && rg --line-number --glob '*.txt' '{PHRASE}' . | cat");
    let convert = format!(
        "cd ../plain && find . -name '*.pdf' | xargs -P $(nproc) -n 1 pdftotext && \
         find . -name '*.docx' | xargs -P $(nproc) -I @ pandoc @ --to plain --wrap none -o @.txt && {ripgrep}"
    );
    let what = format!("First search in {DOCUMENTS} documents");
    compare(&what, "pdftotext, pandoc and rg", "0.5", 1, first_search, || wall_time(w, &convert));
    w.sh("cd ../plain && find . -type f ! -name '*.txt' -delete; sync");
    compare("The next search, after a restart", "rg", "3", RUNS, search, || wall_time(w, &ripgrep));
}

/// Prints the least time that each side took.
fn compare(
    what: &str,
    other: &str,
    target: &str,
    runs: usize,
    ours: impl Fn() -> Duration,
    theirs: impl Fn() -> Duration,
) {
    let times = (0..runs).map(|_| (ours(), theirs()));
    let (ours, theirs) = times.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    let ratio = ours.div_duration_f64(theirs);
    println!("{what}: {ours:.1?}; {other}: {theirs:.1?}; ratio {ratio:.2}, target {target}");
}

/// The time of one call in a new process, and its note. The command before it waits until the index and the
/// journal no longer compete for the processor.
fn step(w: &World, step: Step) -> (Duration, String) {
    let (mut start, mut took) = (Instant::now(), Duration::MAX);
    let clock = |event: &Value, _: &Input| {
        if event["type"] == "step_finished" {
            took = std::mem::replace(&mut start, Instant::now()).elapsed();
        }
    };
    let turn = w.turn([shell("true"), step]).auto().on_event(clock).play();
    let finished = turn.events_of("step_finished")[1];
    assert_eq!(finished["end"], "done", "{finished}");
    (took, finished["note"].as_str().unwrap_or_default().to_owned())
}

fn forget_texts(w: &World) {
    w.sh("rm -rf \"$SNOTRA_HOME/texts\"");
}

fn wall_time(w: &World, line: &str) -> Duration {
    let start = Instant::now();
    assert!(w.program("sh").args(["-c", line]).output().unwrap().status.success(), "{line}");
    start.elapsed()
}

/// What the programs that `work` starts have used, with their own children.
fn processor_time(work: impl FnOnce()) -> Duration {
    let ticks = || -> u64 {
        let facts = std::fs::read_to_string("/proc/self/stat").unwrap();
        let fields = facts.rsplit_once(") ").unwrap().1.split(' ');
        fields.skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let before = ticks();
    work();
    Duration::from_millis(10 * (ticks() - before))
}

/// About seven paragraphs fill a page.
fn prose(paragraphs: usize) -> String {
    let sentence = |number: usize| {
        format!(
            "Under clause {number} the tenant pays {} euros before the third working day of a month. ",
            number * 7
        )
    };
    (0..paragraphs)
        .map(|at| (0..7).map(|line| sentence(at * 7 + line)).collect::<String>() + "\n\n")
        .collect()
}

fn table(rows: usize) -> String {
    let row = |n: usize| {
        format!("2024-03-{:02},Customer number {n},Invoice {},{}.25,{}.75\n", n % 28 + 1, n * 3, n % 900, n)
    };
    (0..rows).map(row).collect()
}
