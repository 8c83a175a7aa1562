//! One `snotra run --json`, with scripted answers to its cards.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::{Output, Step, World, text_of};

type Answerer<'a> = Box<dyn FnMut(usize, &Value) -> &'static str + 'a>;
type Watcher<'a> = Box<dyn FnMut(&Value, &Input) + 'a>;

/// A turn that is yet to be played. Unless told otherwise, it runs in the folder's mode and denies every card.
#[must_use]
pub struct Turn<'a> {
    world: &'a World,
    steps: Vec<Step>,
    arguments: Vec<String>,
    model: String,
    base_url: String,
    prompt: String,
    answerer: Option<Answerer<'a>>,
    watcher: Watcher<'a>,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(world: &'a World, steps: Vec<Step>) -> Self {
        Self {
            world,
            steps,
            arguments: Vec::new(),
            model: "compat/scripted".to_owned(),
            base_url: world.model.base_url(),
            prompt: "Please do it.".to_owned(),
            answerer: Some(Box::new(|_, _| "deny")),
            watcher: Box::new(|_, _| ()),
        }
    }

    /// Adds arguments.
    pub fn args(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(ToString::to_string));
        self
    }

    /// Runs in this mode.
    pub fn mode(self, mode: &str) -> Self {
        self.args(&["--mode", mode])
    }

    /// Runs in Auto.
    pub fn auto(self) -> Self {
        self.mode("auto")
    }

    /// Goes on with a stored chat.
    pub fn resume(self, chat: &str) -> Self {
        self.args(&["--resume", chat])
    }

    /// Names another model and address.
    pub fn model(self, model: &str, base_url: &str) -> Self {
        Self { model: model.to_owned(), base_url: base_url.to_owned(), ..self }
    }

    /// Sends another message.
    pub fn prompt(self, prompt: &str) -> Self {
        Self { prompt: prompt.to_owned(), ..self }
    }

    /// Answers every card with this choice. An empty one leaves the cards to [`Self::on_event`].
    pub fn answer(self, choice: &'static str) -> Self {
        self.answer_with(move |_, _| choice)
    }

    /// Answers each card with what `choose` makes of its step's number and the card.
    pub fn answer_with(self, choose: impl FnMut(usize, &Value) -> &'static str + 'a) -> Self {
        Self { answerer: Some(Box::new(choose)), ..self }
    }

    /// Runs with standard input closed.
    pub fn closed_input(self) -> Self {
        Self { answerer: None, ..self }
    }

    /// Calls `watch` with each event, before a card is answered.
    pub fn on_event(self, watch: impl FnMut(&Value, &Input) + 'a) -> Self {
        Self { watcher: Box::new(watch), ..self }
    }

    /// Plays the turn, which must succeed and get through all its steps.
    #[track_caller]
    pub fn play(self) -> Played {
        let played = self.try_play();
        assert!(
            played.status == Some(0)
                && played.requests.len() >= played.results.len()
                && !played.chat.is_empty(),
            "status {:?} after {} requests\n{}\n{:#?}",
            played.status,
            played.requests.len(),
            played.stderr,
            played.events.iter().rev().take(5).map(Value::to_string).collect::<Vec<_>>(),
        );
        played
    }

    /// Plays the turn, however it ends.
    pub fn try_play(mut self) -> Played {
        let (model, count) = (&self.world.model, self.steps.len());
        model.play(self.steps);
        let mut command =
            self.world.command(&["run", "--json", "--model", &self.model, "--base-url", &self.base_url]);
        if self.answerer.is_some() {
            command.stdin(Stdio::piped());
        }
        let mut child = command.args(&self.arguments).arg(&self.prompt).spawn().unwrap();
        let input = Input { pid: child.id(), pipe: Arc::new(Mutex::new(child.stdin.take())) };
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let ending = thread::spawn(move || Output::collect(&mut child));

        let mut played = Played { cards: vec![Vec::new(); count], ..Played::default() };
        loop {
            let mut line = String::new();
            // A kill may cut the last line short.
            if stdout.read_line(&mut line).is_err() || !line.ends_with('\n') {
                break;
            }
            let event: Value = serde_json::from_str(&line).expect(&line);
            (self.watcher)(&event, &input);
            let title = event["title"].as_str().unwrap_or_default();
            if cfg!(windows) && event["type"] == "card" && title.starts_with("Start the MCP server") {
                // With no sandbox each start asks, which says nothing about what a test of servers looks at.
                input.send(&json!({"type": "answer", "card": event["card"], "choice": "once"}));
            } else if event["type"] == "card" {
                let step = model.asked().checked_sub(1);
                step.and_then(|step| played.cards.get_mut(step))
                    .unwrap_or(&mut played.other_cards)
                    .push(event.clone());
                let choice = self.answerer.as_mut().map_or("", |choose| choose(step.unwrap_or(0), &event));
                if !choice.is_empty() {
                    input.send(&json!({"type": "answer", "card": event["card"], "choice": choice}));
                }
            } else if event["type"] == "turn_finished" {
                played.chat = event["chat"].as_str().unwrap().to_owned();
            }
            played.events.push(event);
        }
        let (output, requests) = (ending.join().unwrap(), model.requests());
        let results =
            (1..=count).map(|next| requests.get(next).map(last_results).unwrap_or_default()).collect();
        Played {
            status: output.status,
            stderr: output.stderr,
            results,
            requests,
            sent: model.sent(),
            ..played
        }
    }
}

/// The results of the last answer in a Chat Completions request.
fn last_results(request: &Value) -> String {
    let messages = request["messages"].as_array().map(Vec::as_slice).unwrap_or_default();
    let latest = messages.rsplit(|message| message["role"] == "assistant").next().unwrap_or_default();
    Vec::from_iter(latest.iter().filter(|message| message["role"] == "tool").map(text_of)).join("\n")
}

/// The standard input of a running turn.
#[derive(Clone)]
pub struct Input {
    /// The id of the process.
    pub pid: u32,
    pipe: Arc<Mutex<Option<ChildStdin>>>,
}

impl Input {
    /// Sends a request.
    pub fn send(&self, request: &Value) {
        self.send_bytes(format!("{request}\n").as_bytes());
    }

    /// Sends anything at all.
    pub fn send_bytes(&self, bytes: &[u8]) {
        if let Some(pipe) = self.pipe.lock().as_mut() {
            let _ = pipe.write_all(bytes);
        }
    }

    /// Stops the turn.
    pub fn cancel(&self) {
        self.send(&json!({"type": "cancel"}));
    }

    /// Ends the program at once, as a crash would.
    pub fn kill(&self) {
        crate::system::kill(self.pid);
    }

    /// Closes the input.
    pub fn close(&self) {
        self.pipe.lock().take();
    }
}

/// What a turn did.
#[derive(Debug, Default)]
pub struct Played {
    /// The exit status, unless a signal ended the program.
    pub status: Option<i32>,
    /// Its standard error.
    pub stderr: String,
    /// The chat's id.
    pub chat: String,
    /// Every event.
    pub events: Vec<Value>,
    /// For each step: its cards.
    pub cards: Vec<Vec<Value>>,
    /// The cards that came before the first request, or after the last step.
    pub other_cards: Vec<Value>,
    /// For each step: what the model got back. Empty if no request followed.
    pub results: Vec<String>,
    /// The body of each request that offered tools.
    pub requests: Vec<Value>,
    /// All that the model was sent, as one JSON text to search in.
    pub sent: String,
}

impl Played {
    /// For each step: how many cards it raised.
    pub fn asked(&self) -> Vec<usize> {
        self.cards.iter().map(Vec::len).collect()
    }

    /// The first card of a step.
    #[track_caller]
    pub fn card(&self, step: usize) -> &Value {
        let Some(card) = self.cards[step].first() else {
            panic!("step {step} did not ask: {}", self.results[step])
        };
        card
    }

    /// The events of one type.
    pub fn events_of(&self, kind: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["type"] == kind).collect()
    }

    /// The names of the tools in the first request.
    pub fn offered(&self) -> Vec<&str> {
        let tools = self.requests[0]["tools"].as_array().unwrap();
        tools.iter().filter_map(|tool| tool["function"]["name"].as_str()).collect()
    }
}
