//! Turns against a real llama-server and a real Ollama. They prove the wire formats, not the answers:
//! the model is tiny, and its templates show it by example what to say.
//!
//! `cargo xtask real-models` fetches the servers and the model into a directory, and names it here.

use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use testkit::*;

use super::{error, joined, set};
use crate::world;

fn downloads() -> PathBuf {
    std::env::var_os("SNOTRA_REAL_MODELS").expect("run `cargo xtask real-models`").into()
}

/// A server on its usual port, which only a test with a network of its own can count on.
struct Running(Child);

impl Running {
    fn start(world: &World, command: &mut Command, port: u16) -> Self {
        assert!(world.isolated, "this test needs a network namespace");
        let running =
            Self(as_starter(|| command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()));
        wait_until("the server listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked politely, Ollama also ends the process that holds the model.
        as_starter(|| Command::new("kill").arg(self.0.id().to_string()).status()).unwrap();
        self.0.wait().unwrap();
    }
}

fn ollama(arguments: &[&str]) -> Command {
    let mut command = Command::new(downloads().join("ollama/bin/ollama"));
    command.args(arguments).current_dir(downloads().join("model"));
    command
        .env("HOME", downloads())
        .env("OLLAMA_MODELS", downloads().join("store"))
        .env_remove("OLLAMA_HOST");
    command
}

/// Ollama, with the model as `plain`, which has no tools, and as `taught`.
fn start_ollama(world: &World) -> Running {
    let running = Running::start(world, &mut ollama(&["serve"]), 11434);
    as_starter(|| {
        for (name, file) in [("plain", "FROM ."), ("taught", include_str!("small_model.Modelfile"))] {
            if name == "taught" || !ollama(&["show", name]).output().unwrap().status.success() {
                std::fs::write(downloads().join("model/Modelfile"), file).unwrap();
                let created = ollama(&["create", name]).output().unwrap();
                assert!(created.status.success(), "{}", String::from_utf8_lossy(&created.stderr));
            }
        }
    });
    running
}

/// llama-server, with the weights as Ollama has converted them, and room for 1,024 tokens.
fn start_llama_server(world: &World) -> Running {
    drop(start_ollama(world));
    let weights = as_starter(|| {
        let blobs = downloads().join("store/blobs").read_dir().unwrap().flatten();
        blobs.max_by_key(|blob| blob.metadata().unwrap().len()).unwrap().path()
    });
    let mut command = Command::new(downloads().join("llama/bin/llama-server"));
    command.arg("--model").arg(weights).args([
        "--jinja",
        "--chat-template",
        include_str!("small_model.jinja"),
    ]);
    command.args("--threads 1 --parallel 1 --ctx-size 1024 --predict 60 --temp 0".split(' '));
    Running::start(world, &mut command, 8080)
}

/// The model reads a file and answers, and the chat goes on after a restart.
fn assert_a_turn_works(w: &World, model: &str, url: &str) {
    w.put("plan.txt", "Water the roses");
    let turn = w.turn([]).model(model, url).prompt("Read the file plan.txt").play();
    let step = turn.events_of("step_finished").pop();
    let step = step.unwrap_or_else(|| panic!("{model} made no call: {}", joined(&turn, "text", "text")));
    assert!(
        step["end"] == "done" && step["result"].to_string().contains("Water the roses"),
        "{model}: {step}"
    );
    let answer = joined(&turn, "text", "text");
    assert!(answer.contains("roses"), "{model} has not seen the result: {answer}");
    assert!(turn.events_of("usage").pop().unwrap()["usage"]["output"].as_f64() > Some(0.0), "{model}");

    let next = w.turn([]).model(model, url).resume(&turn.chat).prompt("Read the file plan.txt").play();
    assert!(next.events_of("usage").pop().unwrap()["usage"]["input"].as_f64() > Some(0.0), "{model}");
    println!("{model}: {answer:?}");
}

/// A message that is too long fails aloud, and is summarised away so that the next one works.
fn assert_too_long_is_survived(w: &World, model: &str, url: &str) {
    let turn = w.turn([]).model(model, url).prompt(&"one two three four five ".repeat(400)).try_play();
    assert!(error(&turn).contains("too long for this model"), "{model}: {}", error(&turn));
    let next = w.turn([]).model(model, url).resume(&turn.chat).prompt("Say hello.").play();
    assert!(joined(&next, "notice", "text").contains("sees a summary"), "{model}");
}

#[test]
#[ignore = "needs a model server: cargo xtask real-models"]
fn llama_server_speaks_chat_completions_responses_and_messages() {
    let w = world();
    let _server = start_llama_server(&w);
    for model in ["compat/small", "openai/small", "anthropic/small"] {
        assert_a_turn_works(&w, model, "http://127.0.0.1:8080/v1");
        assert_too_long_is_survived(&w, model, "http://127.0.0.1:8080/v1");
    }
}

#[test]
#[ignore = "needs a model server: cargo xtask real-models"]
fn ollama_runs_a_turn_cuts_nothing_and_names_a_model_without_tools() {
    let (w, url) = (world(), "http://127.0.0.1:11434");
    let _server = start_ollama(&w);
    assert_a_turn_works(&w, "ollama/taught", url);
    assert!(error(&w.turn([]).model("ollama/plain", url).try_play()).contains("cannot call tools"));
    assert!(error(&w.turn([]).model("ollama/absent", url).try_play()).contains("does not know this model"));
    set(&w, "[models.\"ollama/taught\"]\ncontext_size = 1024");
    assert_too_long_is_survived(&w, "ollama/taught", url);
}
