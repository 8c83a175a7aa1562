//! The page in the window, through WebDriver.

use std::cell::Cell;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use testkit::{PATIENCE, Value, World, json, wait_until};
use tokio::runtime::{Builder, Runtime};

use super::Running;

/// WebDriver's names for keys.
pub mod key {
    pub const TAB: &str = "\u{E004}";
    pub const ENTER: &str = "\u{E007}";
    pub const SHIFT: &str = "\u{E008}";
    pub const CONTROL: &str = "\u{E009}";
    pub const ESCAPE: &str = "\u{E00C}";
    pub const END: &str = "\u{E010}";
    pub const HOME: &str = "\u{E011}";
    pub const UP: &str = "\u{E013}";
    pub const RIGHT: &str = "\u{E014}";
    pub const DOWN: &str = "\u{E015}";
    pub const DELETE: &str = "\u{E017}";
    pub const F2: &str = "\u{E032}";
}

/// Finds the first element on show that fits a selector, and has some text in itself or in its label.
const FIND: &str = "return [...document.querySelectorAll(arguments[0])].find((element) =>
    element.getClientRects().length > 0 &&
    `${element.textContent} ${element.ariaLabel ?? ''}`.replace(/ +/g, ' ').includes(arguments[1])) ?? null";

/// Two clicks on one spot within this time are a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(550);

/// A page, which is looked at and used as a person would: by what is on show.
pub struct Page {
    /// The address of its WebDriver session.
    session: String,
    client: reqwest::Client,
    runtime: Runtime,
    driver: Running,
    last_click: Cell<Instant>,
}

impl Page {
    /// Starts a program with a window, on the world's screen.
    pub fn open(world: &World, program: &Path, arguments: &[&str]) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut driver = world.program("WebKitWebDriver");
        driver.args(["--host=127.0.0.1", &format!("--port={}", address.port())]);
        let driver = Running::quietly(driver.env("TAURI_WEBVIEW_AUTOMATION", "true"));
        wait_until("the driver listens", || TcpStream::connect(address).is_ok());
        let session = format!("http://{address}/session");
        let client = net::builder_for(&session.parse().unwrap()).timeout(PATIENCE * 10).build().unwrap();
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let mut page = Self { session, client, runtime, driver, last_click: Cell::new(Instant::now()) };
        let wanted = json!({
            "webkitgtk:browserOptions": {"binary": program, "args": arguments},
            "timeouts": {"script": 600_000},
        });
        let made = page.post("", json!({"capabilities": {"alwaysMatch": wanted}})).unwrap();
        page.session = format!("{}/{}", page.session, made["sessionId"].as_str().unwrap());
        page
    }

    /// The id of the driver's process, whose child is the program.
    #[allow(dead_code, reason = "the benchmark uses it")]
    pub fn driver_process(&self) -> u32 {
        self.driver.0.id()
    }

    /// Runs the body of a function in the page, and waits for its value.
    #[track_caller]
    pub fn run(&self, script: &str, arguments: Value) -> Value {
        self.post("/execute/sync", json!({"script": script, "args": arguments})).unwrap()
    }

    /// Sends a request straight from the page's script, and does not wait for the reply.
    pub fn begin_request(&self, name: &str, request: Value) {
        let script =
            "window.reply = __TAURI_INTERNALS__.invoke('ask', {name: arguments[0], request: arguments[1]})
            .then((value) => ({value}), (problem) => ({problem}))";
        self.run(script, json!([name, request]));
    }

    /// The reply to the last request, or the text of its problem.
    pub fn reply(&self) -> Result<Value, String> {
        let reply = self.run("return window.reply", json!([]));
        match reply.get("problem") {
            Some(problem) => {
                Err(problem["message"].as_str().map_or_else(|| problem.to_string(), str::to_owned))
            }
            None => Ok(reply["value"].clone()),
        }
    }

    /// Sends a request straight from the page's script.
    pub fn request(&self, name: &str, request: Value) -> Result<Value, String> {
        self.begin_request(name, request);
        self.reply()
    }

    /// Whether such an element is on show now.
    pub fn shows(&self, selector: &str, text: &str) -> bool {
        self.find(selector, text).is_some()
    }

    /// Waits until such an element is on show.
    #[track_caller]
    pub fn see(&self, selector: &str, text: &str) {
        self.until(&format!("see {selector} {text:?}"), || self.shows(selector, text));
    }

    /// Waits until no such element is on show.
    #[track_caller]
    pub fn see_no(&self, selector: &str, text: &str) {
        self.until(&format!("see no {selector} {text:?}"), || !self.shows(selector, text));
    }

    /// Waits for such an element, and clicks on it.
    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) {
        self.see(selector, text);
        if self.shows(&format!(":is({selector}):hover"), text) {
            thread::sleep(DOUBLE_CLICK.saturating_sub(self.last_click.get().elapsed()));
        }
        self.until(&format!("click {selector} {text:?}"), || self.act_on(selector, text, "click", json!({})));
        self.last_click.set(Instant::now());
    }

    /// Clicks on such an element, and once `changed` has returned, again on that spot as the second of a double click.
    /// A real one would be too quick for a busy machine to change anything in between.
    #[track_caller]
    pub fn double_click(&self, selector: &str, text: &str, changed: impl FnOnce()) {
        self.run(
            "addEventListener('click', ({x, y}) => (window.spot = [x, y]), {once: true, capture: true})",
            json!([]),
        );
        self.click(selector, text);
        changed();
        let again = "const button = document.elementFromPoint(...spot).closest('button');
            return !button.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 2}))";
        assert_eq!(self.run(again, json!([])), true, "the second click counted");
    }

    /// Waits until a field holds exactly this.
    #[track_caller]
    pub fn see_value(&self, selector: &str, value: &str) {
        let script = "return document.querySelector(arguments[0])?.value";
        self.until(&format!("see {value:?} in {selector}"), || self.run(script, json!([selector])) == value);
    }

    /// Waits for such a field, and types into it.
    #[track_caller]
    pub fn type_into(&self, selector: &str, text: &str) {
        self.until(&format!("type into {selector}"), || {
            self.act_on(selector, "", "value", json!({"text": text}))
        });
    }

    /// Presses these keys together, wherever the focus is.
    pub fn press(&self, keys: &[&str]) {
        let downs = keys.iter().map(|key| json!({"type": "keyDown", "value": key}));
        let ups = keys.iter().rev().map(|key| json!({"type": "keyUp", "value": key}));
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": Vec::from_iter(downs.chain(ups))});
        self.post("/actions", json!({"actions": [keyboard]})).unwrap();
    }

    /// Presses these keys one after the other, wherever the focus is.
    pub fn type_keys(&self, text: &str) {
        text.chars().for_each(|key| self.press(&[&key.to_string()]));
    }

    /// Waits for such an element, and says where its middle is on the screen.
    #[track_caller]
    pub fn centre_of(&self, selector: &str) -> (i64, i64) {
        self.see(selector, "");
        let script =
            "const {x, y, width, height} = document.querySelector(arguments[0]).getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round)";
        let centre = self.run(script, json!([selector]));
        (centre[0].as_i64().unwrap(), centre[1].as_i64().unwrap())
    }

    fn find(&self, selector: &str, text: &str) -> Option<String> {
        // While the page is still loading, the driver may fail to answer.
        let element = self.post("/execute/sync", json!({"script": FIND, "args": [selector, text]})).ok()?;
        Some(element.as_object()?.values().next()?.as_str()?.to_owned())
    }

    fn act_on(&self, selector: &str, text: &str, action: &str, body: Value) -> bool {
        let element = self.find(selector, text);
        element.is_some_and(|element| self.post(&format!("/element/{element}/{action}"), body).is_ok())
    }

    #[track_caller]
    fn until(&self, what: &str, condition: impl Fn() -> bool) {
        let started = Instant::now();
        while !condition() {
            if started.elapsed() > PATIENCE {
                let shown = self.run("return document.body.innerText", json!([]));
                panic!("could not {what}. The window shows:\n{}", shown.as_str().unwrap_or_default());
            }
            thread::sleep(Duration::from_millis(40));
        }
    }

    fn post(&self, path: &str, body: Value) -> Result<Value, Value> {
        self.runtime.block_on(async {
            let response =
                self.client.post(format!("{}{path}", self.session)).json(&body).send().await.unwrap();
            let succeeded = response.status().is_success();
            let value = response.json::<Value>().await.unwrap()["value"].take();
            if succeeded { Ok(value) } else { Err(value) }
        })
    }
}
