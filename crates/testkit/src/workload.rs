//! One turn that uses every tool, for the benchmarks of the interfaces.
//!
//! A step lasts from the model's answer to the next request, so it includes drawing, the gate and the journal.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::*;

/// The model's last words.
pub const LAST_WORDS: &str = "That was all.";

const REPEATS: usize = 9;
const LINE: &str = "a line of text\n";
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../documents/tests/samples");

/// A name, the call for the nth time, and a part of its result.
type Feature = (&'static str, fn(usize) -> Step, &'static str);

/// Every request carries the chat so far, so those with long results come last.
const FEATURES: [Feature; 20] = [
    ("Write", |n| write(format!("bench/{n}.txt"), &LINE.repeat(200)), "bench/"),
    ("Read", |n| read(format!("bench/{n}.txt")), "a line of text"),
    ("Edit", |n| edit(format!("bench/{n}.txt"), &LINE.repeat(200), "one line\n"), "bench/"),
    ("List", |_| call("list", json!({})), "bench/"),
    ("Search", |n| call("search", json!({ "pattern": format!("fn nowhere_{n}\\b") })), "No matches"),
    ("Command", |n| shell(format!("echo more | tee -a bench/{n}.txt")), "more"),
    ("Python", |n| call("python", json!({ "code": format!("print('number', {n})") })), "number"),
    (
        "Move",
        |n| call("move_file", json!({ "from": format!("bench/{n}.txt"), "to": format!("bench/{n}.md") })),
        "Moved",
    ),
    ("Delete", |n| call("delete_file", json!({ "path": format!("bench/{n}.md") })), "to the trash"),
    ("Command, 100 new files", |n| shell(format!("echo made | tee bench/{n}-{{1..100}}")), "made"),
    ("Skill", |_| call("load_skill", json!({ "name": "tidy" })), "Sort by year"),
    ("MCP", |_| call("mcp__local__count", json!({})), "call "),
    ("Web search", |n| call("web_search", json!({ "query": format!("tides {n}") })), "At noon"),
    (
        "Picture",
        |n| call("generate_image", json!({ "prompt": "A dot", "path": format!("bench/{n}.png") })),
        "Saved",
    ),
    ("Page, 2 kB", |_| call("fetch_url", json!({ "url": "http://docs.example/10" })), "ferry"),
    ("PDF", |_| read("libreoffice.pdf"), "Page 1"),
    ("DOCX", |_| read("libreoffice.docx"), "# "),
    ("XLSX", |_| read("libreoffice.xlsx"), "Sheet"),
    ("PPTX", |_| read("libreoffice.pptx"), "Slide 1"),
    ("Page, 500 kB", |_| call("fetch_url", json!({ "url": "http://docs.example/2500" })), "ferry"),
];

/// What an interface took for each feature.
pub type Times = Vec<(&'static str, Duration)>;

/// A world in which every tool is set up, with the server that plays the web.
pub struct Workload {
    _web: Server,
}

/// No sources, and real ones: `SNOTRA_BENCH_FOLDER`, or else the crates that cargo has unpacked.
pub fn folders() -> [Option<PathBuf>; 2] {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let cargo_home = variable("CARGO_HOME").unwrap_or_else(|| std::env::home_dir().unwrap().join(".cargo"));
    [None, Some(variable("SNOTRA_BENCH_FOLDER").unwrap_or(cargo_home.join("registry/src")))]
}

impl Workload {
    /// Sets a world up through its binary, which must be `snotra`, with a copy of `sources` in its folder.
    pub fn prepare(w: &mut World, sources: Option<&Path>) -> Self {
        let web = Server::start(play_the_web);
        w.set_env("HTTP_PROXY", web.url(""));
        w.set_env("no_proxy", "127.0.0.1");
        sources.inspect(|sources| copy_into(w, &sources.join(".")));
        for kind in ["pdf", "docx", "xlsx", "pptx"] {
            copy_into(w, &Path::new(SAMPLES).join("libreoffice").with_extension(kind));
        }
        let settings = format!(
            "model = 'compat/scripted'\nstep_limit = 0\nproviders.compat.base_url = '{}'\n\
             models.'compat/scripted'.context_size = 10_000_000\n",
            w.model.base_url()
        );
        w.put(w.profile.join("settings.toml"), settings);
        w.put(".agents/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidy up\n---\nSort by year.\n");
        let script = w.put(w.home.join("servers/server.py"), MCP_SERVER);
        w.confirmed(&["permissions", "mode", "auto"]);
        w.confirmed(&["skill", "enable", "tidy"]);
        w.confirmed(&["mcp", "add", "local", "--", "python3", script.to_str().unwrap(), "."]);
        w.confirmed(&["service", "search", "searxng", "--url", "http://search.example"]);
        w.confirmed(&["service", "images", "compat", "--url", "http://images.example", "--model", "dots"]);

        let started = Instant::now();
        w.turn([shell("true")]).play();
        let (took, files, size) =
            (started.elapsed(), w.sh("find . -type f | wc -l"), w.sh("du -sh | cut -f1"));
        println!("\nA folder of {files} files, {size}. The first command waits for the journal: {took:.0?}");
        Self { _web: web }
    }

    /// Times the turn. `play` sends a message through an interface, waits for [`LAST_WORDS`], undoes the turn
    /// and returns how long the undo took.
    pub fn time(&self, w: &World, play: impl FnOnce() -> Duration) -> Times {
        let times = Arc::new(Mutex::new(Vec::new()));
        let calls = FEATURES.iter().flat_map(|(_, call, _)| (0..REPEATS).map(call));
        w.model.play(calls.chain([say(LAST_WORDS)]).map(|step| {
            let times = times.clone();
            Step::raw(move |http| {
                let came = http.arrived;
                step.answer(http);
                times.lock().push((came, Instant::now()));
            })
        }));
        let started = Instant::now();
        let undo = play();
        check_results(w);

        let times = times.lock();
        let mut steps = Vec::from_iter(times.windows(2).map(|pair| pair[1].0 - pair[0].1));
        let medians = steps.chunks_mut(REPEATS).map(|steps| *steps.select_nth_unstable(REPEATS / 2).1);
        let features = FEATURES.iter().map(|(name, ..)| *name).zip(medians);
        [("First request", times[0].0 - started)]
            .into_iter()
            .chain(features)
            .chain([("Undo it all", undo)])
            .collect()
    }
}

/// Waits until the model has been asked for its last words. Unlike a look at a screen, this slows nothing down.
pub fn wait_for_last_step(w: &World) {
    wait_until("the turn ends", || w.model.asked() > FEATURES.len() * REPEATS);
}

/// Prints a column of milliseconds for each interface.
pub fn print(columns: &[(&str, Times)]) {
    println!("{:24}{}", "", String::from_iter(columns.iter().map(|(name, _)| format!("{name:>10}"))));
    for (row, (feature, _)) in columns[0].1.iter().enumerate() {
        let cells = columns.iter().map(|(_, times)| format!("{:10.1}", times[row].1.as_secs_f64() * 1000.0));
        println!("{feature:24}{}", String::from_iter(cells));
    }
}

fn check_results(w: &World) {
    let last = w.model.server.requests().pop().unwrap().json();
    let results = last["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "tool");
    let results = Vec::from_iter(results.map(text_of));
    assert_eq!(results.len(), FEATURES.len() * REPEATS);
    for ((name, _, expected), results) in FEATURES.iter().zip(results.chunks(REPEATS)) {
        assert!(results.iter().all(|result| result.contains(expected)), "{name} failed: {results:#?}");
    }
    assert!(!w.folder.join("bench").exists(), "the undo failed");
}

/// Copies a file into the open folder, or with a last `/.` what is in a directory.
pub fn copy_into(w: &World, source: &Path) {
    let script = r#"cp -r "$0" "$1" && chown -R "$2" "$1" && sync"#;
    let mut copy = Command::new("sh");
    copy.args(["-c", script]).args([source, &w.folder]).arg(w.sh("echo $(id -u):$(id -g)"));
    assert!(as_starter(|| copy.status().unwrap().success()));
}

/// Answers as a proxy that reaches a search service, an image service and a site with pages of any length.
fn play_the_web(http: &mut Exchange) {
    let address = http.request.path.clone();
    if let Some(paragraphs) = address.strip_prefix("http://docs.example/") {
        let paragraph = |n| {
            let text = "High water is at noon, and the ferry waits for it. ".repeat(3);
            format!("<div><p>{text}<a href='/day/{n}'>Day <b>{n}</b></a></p></div>")
        };
        let article = String::from_iter((0..paragraphs.parse().unwrap()).map(paragraph));
        http.reply(200, &[("Content-Type", "text/html")], format!("<title>Tides</title><article>{article}"));
    } else if address.starts_with("http://search.example/") {
        let hit = json!({ "title": "Tides", "url": "https://example.com/tides", "content": "At noon." });
        http.json(200, &json!({ "results": vec![hit; 10] }));
    } else {
        http.json(200, &json!({ "data": [{ "b64_json": PIXEL }] }));
    }
}
