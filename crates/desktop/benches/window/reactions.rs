//! From a key or click to the frame that shows its effect, in a long chat and a large folder, while text streams.

use testkit::{Exchange, Server, delta, json, say, text_of};

use crate::desk::{Desk, frame, fresh_world, key, trickle, use_model};
use crate::rest::median;

const ROUNDS: usize = 15;
const FILES_PER_DIRECTORY: usize = 1000;
/// In words.
const LONG_ANSWER: usize = 600;
const ANSWER: &str = "Some **text** with `code`, of a usual length for an answer.\n\n- one\n- two\n\n\
    | a | b |\n|---|---|\n| 1 | 2 |\n\n```rust\nfn main() { println!(\"{}\", 1 + 1); }\n```\n\n";

/// The model's server holds the requests of so many turns.
const TURNS_AT_ONCE: usize = 100;
/// Sends a text to a chat so many times, each when the turn before it has ended.
const CONVERSE: &str = "const [chat, text, turns] = arguments;
    const ask = (name, request) => __TAURI_INTERNALS__.invoke('ask', {name, request});
    return (async () => {
        for (let turn = 0; turn < turns; turn++) {
            await ask('send_message', {chat, text, images: []});
            while ((await ask('list_chats', {}))[0]?.running ?? true);
        }
    })()";

/// Waits for the next key or click, then for the first frame in which the selector finds something or nothing.
const STOPWATCH: &str = "const [selector, present] = arguments;
    window.took = new Promise((resolve) => {
        const began = ({timeStamp}) => {
            const look = () => (document.querySelector(selector) !== null) === present
                ? setTimeout(() => resolve(performance.now() - timeStamp))
                : requestAnimationFrame(look);
            requestAnimationFrame(look);
        };
        for (const type of ['keydown', 'click']) addEventListener(type, began, {once: true, capture: true});
    })";

/// Prints the figures.
pub fn measure(messages: usize, files: usize) {
    let world = fresh_world();
    let model = Server::start(answer);
    use_model(&world, "scripted", &model.url("/v1"), 10_000_000);
    for number in 0..files {
        world.put(format!("part{}/file{number}.rs", number / FILES_PER_DIRECTORY), "fn main() {}\n");
    }
    for name in ["a.pdf", "b.pdf"] {
        world
            .put(format!("part0/{name}"), include_bytes!("../../../documents/tests/samples/libreoffice.pdf"));
    }
    let desk = Desk::open(world);
    for (title, turns) in [("Stored", messages / 2), ("Streaming", messages / 2)] {
        let chat = desk.request("start_chat", json!({})).unwrap()["info"]["chat"].take();
        for done in (0..turns).step_by(TURNS_AT_ONCE) {
            desk.run(CONVERSE, json!([chat, title, TURNS_AT_ONCE.min(turns - done)]));
            model.forget();
        }
    }
    desk.click("nav button", "Streaming");
    desk.see(".bubble", "Streaming");
    desk.type_into("#composer", &format!("endless{}", key::ENTER));
    desk.see("button", "Stop");

    println!("with {messages} messages, {files} files and an answer streaming:");
    time(&desk, "key press", |_| (".sizer[data-text]".into(), true), |_| desk.press(&["x"]));
    time(
        &desk,
        "tree click",
        |round| ("[aria-level='2']".into(), round % 2 == 0),
        |_| {
            desk.click("[role=treeitem]", "part0");
        },
    );
    time(
        &desk,
        "file preview",
        |round| (format!("aside [aria-label$='file{}.rs'] .cm-line", round % 2), true),
        |round| {
            desk.click("[role=treeitem]", &format!("file{}.rs", round % 2));
        },
    );
    let pdf = |round: usize| ["a.pdf", "b.pdf"][round % 2];
    time(
        &desk,
        "PDF preview",
        |round| (format!("aside [aria-label$='{}'] img", pdf(round)), true),
        |round| desk.click("[role=treeitem]", pdf(round)),
    );
    time(
        &desk,
        "chat switch",
        |round| (".round.stop".into(), round % 2 == 1),
        |round| {
            desk.click("nav button", ["Stored", "Streaming"][round % 2]);
        },
    );
}

/// Milliseconds from the key or click in `act` to the frame in which a selector finds something, or nothing.
pub fn reaction(desk: &Desk, effect: (String, bool), act: impl FnOnce()) -> f64 {
    desk.run(STOPWATCH, json!(effect));
    act();
    desk.run("return window.took", json!([])).as_f64().unwrap()
}

fn time(desk: &Desk, what: &str, effect: impl Fn(usize) -> (String, bool), act: impl Fn(usize)) {
    let times = Vec::from_iter((0..ROUNDS).map(|round| reaction(desk, effect(round), || act(round))));
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("  {what}: {:.0} ms (median), {slowest:.0} ms (slowest of {ROUNDS})", median(times));
}

/// Answers "endless" at 100 words a second, with a call after each long answer, and anything else at once.
fn answer(http: &mut Exchange) {
    let request = http.request.json();
    let last = request["messages"].as_array().and_then(|messages| messages.last());
    if last.is_none_or(|message| message["role"] != "tool" && text_of(message) != "endless") {
        return say(ANSWER).answer(http);
    }
    trickle(http, ANSWER.split_inclusive(' ').cycle().take(LONG_ANSWER));
    let call = delta("read_file", r#"{"path": "part0/file0.rs"}"#, json!({"index": 0, "id": "call"}));
    http.chunk(frame(&call, Some("tool_calls")));
}
