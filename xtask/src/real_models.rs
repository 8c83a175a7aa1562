//! Turns against a real llama-server and a real Ollama, with a very small model.

use std::fs;

use crate::shell::{Outcome, Run, cargo, command, target};
use crate::system;

const MODEL: &str = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main";
const FILES: [&str; 6] = [
    "config.json",
    "generation_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "model.safetensors",
];
/// Each gets a prefix of its own: in a shared one Ollama loads llama.cpp's libraries, and crashes.
const SERVERS: [(&str, &str, &str); 2] =
    [("ollama", "ollama", "ollama=*=cpu*"), ("llama", "llama-server", "llama.cpp=*=cpu*")];

/// Fetches what is missing, and runs the tests.
pub fn run(_: &[String]) -> Outcome {
    system::need(&["curl"])?;
    let directory = target().join("real-models");
    for (prefix, program, package) in SERVERS {
        let prefix = directory.join(prefix);
        if !prefix.join("bin").join(program).exists() {
            if !system::has("micromamba") {
                return Err("the model servers come from conda-forge: install micromamba first".into());
            }
            let mut create = command("micromamba");
            create.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
            create.arg("--prefix").arg(prefix).arg(package).run()?;
        }
    }

    let (model, partial) = (directory.join("model"), directory.join("download"));
    fs::create_dir_all(&model)?;
    for file in FILES.into_iter().filter(|file| !model.join(file).exists()) {
        let mut curl = command("curl");
        curl.args(["--fail", "--location", "--silent", "--show-error", "--output"]).arg(&partial);
        curl.arg(format!("{MODEL}/{file}")).run()?;
        fs::rename(&partial, model.join(file))?;
    }

    cargo("test --package snotra --test main models::real -- --ignored --nocapture --test-threads 1")
        .env("SNOTRA_REAL_MODELS", directory)
        .run()
}
