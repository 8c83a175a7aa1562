//! What is read here, against what git itself says.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use git::{Config, Dirs, Links};

fn sh(directory: &Path, line: &str) -> String {
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(directory).env("HOME", directory).env_remove("XDG_CONFIG_HOME");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}

#[test]
fn a_path_in_the_config_is_read_as_git_reads_it() {
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("config");
    for text in [
        "[core]\n\thooksPath = tools/hooks # ours\n",
        "[CORE] HOOKSPATH = \"C# tools/hooks; old\"\r\n",
        "\u{feff}[core]\nhookspath = tools/\\\nhooks\n[other]\nhooksPath = not-this\n",
        "[core]\nhooksPath = \"say \\\"hi\\\"\"",
    ] {
        std::fs::write(&file, text).unwrap();
        let expected = PathBuf::from(sh(scratch.path(), "git config --file config core.hooksPath"));
        assert_eq!(
            Config::read(&file, Links::Refuse).unwrap().paths("core", "hooksPath"),
            [expected],
            "{text}"
        );
    }
}

#[test]
fn the_git_folders_are_those_that_git_uses() {
    let scratch = tempfile::tempdir().unwrap();
    let top = scratch.path().canonicalize().unwrap();
    sh(
        &top,
        "git config --global user.name A && git config --global user.email a@example.invalid \
         && for name in main part; do git init -q $name && git -C $name commit -q --allow-empty -m first; done \
         && cd main && git worktree add -q ../linked && git -c protocol.file.allow=always submodule -q add ../part",
    );
    for root in ["main", "linked", "main/part"].map(|name| top.join(name)) {
        let ask =
            |option| PathBuf::from(sh(&root, &format!("git rev-parse --path-format=absolute {option}")));
        assert_eq!(Dirs::of(&root), Some(Dirs { own: ask("--git-dir"), common: ask("--git-common-dir") }));
    }
}

#[test]
fn a_pipe_or_a_refused_link_reads_as_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    sh(scratch.path(), "mkfifo pipe && echo '[core]' > config && ln -s config link");
    let is_read = |name, links| Config::read(&scratch.path().join(name), links).is_some();
    assert!(
        is_read("link", Links::Follow) && !is_read("link", Links::Refuse) && !is_read("pipe", Links::Follow)
    );
}
