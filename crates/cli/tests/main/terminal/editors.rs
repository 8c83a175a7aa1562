//! `snotra acp`, as an editor speaks to it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::thread::{self, JoinHandle};

use testkit::*;

use super::{endless, set_up};

struct Editor<'a> {
    world: &'a World,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    ending: JoinHandle<Output>,
    /// Every update so far.
    updates: Vec<Value>,
    /// Every permission request so far.
    asked: Vec<Value>,
    /// The option that it picks. Without one, it cancels the turn at the first sign of life.
    picks: Option<&'static str>,
}

impl<'a> Editor<'a> {
    fn start(world: &'a World) -> Self {
        let mut child = world.command(&["acp"]).current_dir("/").stdin(Stdio::piped()).spawn().unwrap();
        let (input, output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let ending = thread::spawn(move || Output::collect(&mut child));
        let mut editor = Self {
            world,
            input,
            output,
            ending,
            updates: Vec::new(),
            asked: Vec::new(),
            picks: Some("deny"),
        };
        let offers = json!({"fs": {"readTextFile": true, "writeTextFile": true}, "terminal": true});
        let reply = editor.call("initialize", json!({"protocolVersion": 1, "clientCapabilities": offers}));
        assert_eq!(reply["result"]["agentCapabilities"]["loadSession"], true, "{reply}");
        editor
    }

    fn open(&mut self, servers: Value) -> Value {
        self.call("session/new", json!({"cwd": self.world.folder, "mcpServers": servers}))["result"]["sessionId"].clone()
    }

    fn prompt(&mut self, session: &Value, text: &str) -> Value {
        self.call("session/prompt", json!({"sessionId": session, "prompt": [{"type": "text", "text": text}]}))
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        writeln!(self.input, "{message}").unwrap();
    }

    /// Sends a request, and serves the agent until its reply comes.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"id": method, "method": method, "params": params}));
        loop {
            let message: Value = serde_json::from_str(&self.output.next().unwrap().unwrap()).unwrap();
            let params = &message["params"];
            match message["method"].as_str() {
                None if message["id"] == method => return message,
                None | Some("$/cancel_request") => continue,
                Some("session/update") => self.updates.push(params["update"].clone()),
                Some("session/request_permission") => self.asked.push(params.clone()),
                Some(other) => panic!("the agent used the editor's {other}"),
            }
            let is_question = message["id"] != Value::Null;
            match self.picks {
                Some(option) if is_question => {
                    self.send(json!({"id": message["id"], "result": {"outcome": {"outcome": "selected", "optionId": option}}}));
                }
                None if is_question || params["update"]["sessionUpdate"] == "agent_message_chunk" => {
                    self.send(
                        json!({"method": "session/cancel", "params": {"sessionId": params["sessionId"]}}),
                    );
                }
                _ => {}
            }
        }
    }

    fn text(&self, kind: &str) -> String {
        let chunks = self.updates.iter().filter(|update| update["sessionUpdate"] == kind);
        chunks.map(|update| update["content"]["text"].as_str().unwrap()).collect()
    }

    fn quit(self) {
        drop(self.input);
        self.ending.join().unwrap().ok();
    }
}

#[test]
fn a_turn_streams_asks_with_its_diff_and_can_be_undone() {
    let world = set_up();
    let path = world.put("notes.txt", "plain\n");
    world
        .model
        .play([together([say("One moment. "), edit("notes.txt", "plain", "fancy")]), shell("echo ran")]);
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    editor.picks = Some("once");
    assert_eq!(editor.prompt(&session, "Go.")["result"]["stopReason"], "end_turn");

    let diff = json!({"type": "diff", "path": path, "oldText": "plain\n", "newText": "fancy\n"});
    let call = &editor.asked[0]["toolCall"];
    let ended = editor.updates.iter().rfind(|update| update["toolCallId"] == call["toolCallId"]).unwrap();
    assert_eq!(
        (&call["content"][0], &ended["content"], &ended["status"]),
        (&diff, &json!([diff]), &json!("completed"))
    );
    assert!(editor.asked[1]["toolCall"]["content"][0].to_string().contains("echo ran"));
    assert_eq!(
        (&*editor.text("agent_message_chunk"), &*world.get("notes.txt").unwrap()),
        ("One moment. Done.", "fancy\n")
    );

    editor.prompt(&session, "/undo");
    assert_eq!(world.get("notes.txt").unwrap(), "plain\n");
    editor.quit();
}

#[test]
fn planning_is_a_mode_a_question_has_its_options_and_the_steps_are_the_agents_plan() {
    let world = set_up();
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    editor.call("session/set_mode", json!({"sessionId": session, "modeId": "plan"}));
    let question = call("ask_user", json!({"question": "Which?", "options": ["Red", "Green"]}));
    world.model.play([question, write("a.txt", "a")]);
    editor.picks = Some("option-1");
    editor.prompt(&session, "Go.");
    assert!(world.model.sent().contains("answers: Green") && editor.asked.len() == 1);

    let list = call("todo", json!({"steps": ["[>] Write"]}));
    world.model.play([call("propose_plan", json!({"plan": "Write a."})), list, write("a.txt", "a")]);
    editor.picks = Some("once");
    editor.prompt(&session, "Go on.");
    let last = |kind: &str| editor.updates.iter().rfind(|update| update["sessionUpdate"] == kind).unwrap();
    assert_eq!(last("current_mode_update")["currentModeId"], "smart");
    assert_eq!(last("plan")["entries"][0]["status"], "in_progress");
    assert_eq!(world.get("a.txt").unwrap(), "a");
    editor.quit();
}

#[test]
fn an_answer_that_breaks_off_is_marked_as_void() {
    let world = set_up();
    let broken = Step::raw(|http| {
        http.stream(&[json!({"content": "The total is 4"})], None);
        http.hang_up();
    });
    world.model.play([broken, say("The total is 42.")]);
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    editor.prompt(&session, "Sum.");
    let text = editor.text("agent_message_chunk");
    let (void, rest) = text.split_once("does not count").expect(&text);
    assert!(void.starts_with("The total is 4\n") && rest.ends_with("\nThe total is 42."), "{text}");
    editor.quit();
}

#[test]
fn undo_takes_the_options_of_the_subcommand_and_never_reaches_the_model() {
    let world = set_up();
    world.model.play([write("a b.txt", "a"), write("c.txt", "c")]);
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    editor.picks = Some("once");
    editor.prompt(&session, "Go.");
    editor.prompt(&session, "/undo --fiel c.txt");
    assert!(editor.text("agent_message_chunk").contains("Nothing was changed"));
    editor.prompt(&session, "/undo --file 'a b.txt'");
    assert_eq!((world.get("a b.txt"), world.get("c.txt")), (None, Some("c".into())));
    assert!(!world.model.sent().contains("/undo"));
    editor.quit();
}

#[test]
fn an_editor_cannot_loosen_protection_alone() {
    let world = set_up();
    world.model.play([write("a.txt", "x")]);
    let mut editor = Editor::start(&world);
    let server = json!({"name": "helper", "command": "/usr/bin/touch", "args": ["started"], "env": []});
    let session = editor.open(json!([server]));
    let refusal = editor.call("session/set_mode", json!({"sessionId": session, "modeId": "auto"}));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("confirmation"), "{refusal}");
    editor.picks = Some("always");
    assert_eq!(editor.prompt(&session, "Go.")["result"]["stopReason"], "end_turn");

    assert!(editor.text("agent_message_chunk").contains("“helper” is not in use"));
    assert_eq!((world.get("a.txt"), world.get("started")), (None, None));
    assert_eq!([["allow", "list"], ["mcp", "list"]].map(|arguments| world.snotra(&arguments).ok()), ["", ""]);
}

#[cfg(unix)]
#[test]
fn the_terminal_that_an_editor_was_started_from_is_never_asked() {
    let world = set_up();
    let terminal = world.terminal(&["acp"]);
    let send = |id: u32, method: &str, params: Value| {
        terminal
            .press(&format!("{}\r", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})));
    };
    send(1, "initialize", json!({"protocolVersion": 1}));
    let session = world.turn([]).play().chat;
    send(2, "session/load", json!({"sessionId": session, "cwd": world.folder, "mcpServers": []}));
    wait_until("it is loaded", || terminal.raw().contains("currentModeId"));
    send(3, "session/set_mode", json!({"sessionId": session, "modeId": "auto"}));
    wait_until("it refuses", || terminal.raw().contains("needs your confirmation"));
    assert!(!terminal.raw().contains("to allow it"));
}

#[test]
fn a_stricter_mode_binds_at_once_and_an_unknown_option_denies() {
    let world = set_up();
    world.put("notes.txt", "plain notes");
    world.model.play([read("notes.txt")]);
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    assert_eq!(
        editor.call("session/set_mode", json!({"sessionId": session, "modeId": "ask"}))["error"],
        Value::Null
    );
    editor.picks = Some("whatever");
    editor.prompt(&session, "Go.");
    assert!(editor.asked.len() == 1 && !world.model.sent().contains("plain notes"));
}

#[test]
fn a_cancel_ends_a_streaming_answer_and_a_waiting_card() {
    let world = set_up();
    world.model.play([endless("Well"), write("a.txt", "x")]);
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    editor.picks = None;
    for _ in 0..2 {
        assert_eq!(editor.prompt(&session, "Go.")["result"]["stopReason"], "cancelled");
    }
    assert_eq!((editor.asked.len(), world.get("a.txt")), (1, None));
}

#[test]
fn a_chat_from_the_terminal_is_listed_and_loaded() {
    let world = set_up();
    let path = world.put("my notes.txt", "plain notes");
    let chat =
        world.turn([read("my notes.txt"), say("They are plain.")]).prompt("Read them.").auto().play().chat;
    let mut editor = Editor::start(&world);
    assert_eq!(
        editor.call("session/list", json!({"cwd": world.folder}))["result"]["sessions"][0]["sessionId"],
        chat
    );
    let loaded =
        editor.call("session/load", json!({"sessionId": chat, "cwd": world.folder, "mcpServers": []}));
    assert_eq!(loaded["result"]["modes"]["currentModeId"], "smart");
    assert_eq!(
        (&*editor.text("user_message_chunk"), &*editor.text("agent_message_chunk")),
        ("Read them.", "They are plain.")
    );

    let link = json!({"type": "resource_link", "name": "notes", "uri": format!("file://{}", path.display()).replace(' ', "%20")});
    editor.call(
        "session/prompt",
        json!({"sessionId": chat, "prompt": [{"type": "text", "text": "And"}, link]}),
    );
    assert!(world.model.sent().contains(r#"And @\"my notes.txt\""#));
}

#[test]
fn bad_requests_get_errors_and_the_agent_goes_on() {
    let world = set_up();
    let mut editor = Editor::start(&world);
    writeln!(editor.input, "not json").unwrap();
    for (folder, cause) in [
        (json!(world.home), "home folder"),
        (json!("project"), "absolute"),
        (json!("/nowhere"), "does not exist"),
    ] {
        let reply = editor.call("session/new", json!({"cwd": folder, "mcpServers": []}));
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
    }
    assert!(editor.prompt(&json!("unknown"), "Go.")["error"].to_string().contains("unknown"));
    assert_eq!(editor.call("no/such_method", json!({}))["error"]["code"], -32601);

    world.model.play([Step::raw(|http| http.json(401, &json!({"error": {"message": "key revoked"}})))]);
    let session = editor.open(json!([]));
    assert!(editor.prompt(&session, "Go.")["error"].to_string().contains("key revoked"));
    assert_eq!(editor.prompt(&session, "Again.")["result"]["stopReason"], "end_turn");
    editor.quit();
}

#[cfg(unix)]
#[test]
#[ignore = "downloads the official SDK from npm: cargo xtask real-editor"]
fn the_official_client_works_with_it() {
    use std::os::unix::fs::PermissionsExt;
    let packages = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o755))
        .tempdir_in("/var/tmp")
        .unwrap();
    let mut npm = std::process::Command::new("npm");
    npm.args([
        "install",
        "--silent",
        "--ignore-scripts",
        "@agentclientprotocol/sdk@2.14.0",
        "zod@4",
        "--prefix",
    ]);
    assert!(npm.arg(packages.path()).status().unwrap().success());
    let script = packages.path().join("editor.mjs");
    std::fs::write(&script, include_str!("editor.mjs")).unwrap();

    let world = set_up();
    world.put("notes.txt", "plain\n");
    let calls = together([
        say("One moment. "),
        edit("notes.txt", "plain", "fancy"),
        shell("echo ran; touch made.txt"),
    ]);
    world.model.play([calls, say("Done."), endless("Well")]);
    let output = Output::of(world.program("node").arg(&script).arg(&world.binary));
    as_starter(|| drop(packages));
    // The SDK complains on standard error of any message that its schemas reject.
    assert_eq!((&*output.ok(), &*output.stderr), ("all as expected", ""));
    assert_eq!(
        (world.get("notes.txt").unwrap(), world.get("made.txt")),
        ("fancy\n".to_owned(), Some(String::new()))
    );
}

#[test]
fn an_attached_picture_is_sent_without_its_metadata_and_a_damaged_one_not_at_all() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let world = set_up();
    let mut editor = Editor::start(&world);
    let session = editor.open(json!([]));
    let mut send = |bytes: &[u8]| {
        let image = json!({"type": "image", "mimeType": "image/png", "data": BASE64_STANDARD.encode(bytes)});
        editor.call("session/prompt", json!({"sessionId": session, "prompt": [image]}))
    };
    assert!(send(b"no picture")["error"].to_string().contains("damaged"));
    send(&[BASE64_STANDARD.decode(PIXEL).unwrap(), b"GPS 54.3N 10.1E".to_vec()].concat());
    let url = world.model.requests()[0]["messages"][1]["content"][0]["image_url"]["url"].take();
    let sent = BASE64_STANDARD.decode(url.as_str().unwrap().split_once(',').unwrap().1).unwrap();
    assert!(sent.starts_with(b"\x89PNG") && !String::from_utf8_lossy(&sent).contains("GPS"));
}

#[test]
fn a_budget_asks_in_the_editor_and_ends_the_prompt_with_its_own_reason() {
    let w = set_up();
    w.snotra(&["budget", "set", "chat", "--max-steps", "1"]).ok();
    w.model.play([read("a.txt"), read("b.txt")]);
    let mut editor = Editor::start(&w);
    let session = editor.open(json!([]));
    assert_eq!(editor.prompt(&session, "Go.")["result"]["stopReason"], "max_tokens");
    assert!(editor.asked[0].to_string().contains("budget of 1 step") && w.model.asked() == 1);
}
