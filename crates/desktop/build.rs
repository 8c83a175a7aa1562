//! Prepares Tauri's context, which puts the built page into the program.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=ui/dist");
    // The Rust side can be checked without Node.
    if !Path::new("ui/dist/index.html").exists() {
        println!("cargo::warning=the window will have no page: run `cargo xtask ui` first");
        fs::create_dir_all("ui/dist")?;
    }
    tauri_build::build();
    Ok(())
}
