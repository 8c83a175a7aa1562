//! The part of the user's git settings that a command gets.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use paths::RealPath;

use super::by_work_tree;
use crate::environment::{User, is_program};
use crate::scratch::Scratch;

/// Settings that shape a commit, and neither run a program nor hold a secret.
const KEYS: &str =
    r"^(user\.(name|email)|init\.defaultbranch|core\.(excludesfile|autocrlf|eol)|pull\.(rebase|ff))$";

/// The user's name, e-mail and global ignores.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    config: String,
    ignores: Vec<u8>,
}

impl Settings {
    /// Asks the user's git, which knows its includes. Without one there is nothing to pass on.
    pub fn of(user: &User, folder: &Path) -> Self {
        let config_home =
            user.variable("XDG_CONFIG_HOME").map_or_else(|| user.home.join(".config"), PathBuf::from);
        let mut ignores = config_home.join("git/ignore");
        let mut config = String::new();
        let listed = list(user, folder).unwrap_or_default();
        let mut fields = listed.split('\0');
        while let (Some(scope), Some(setting)) = (fields.next(), fields.next()) {
            // The repository's own config could name any file as the one to copy.
            let Some((key, value)) = setting.split_once('\n').filter(|_| scope == "global") else { continue };
            if key == "core.excludesfile" {
                ignores = user.home.join(value.strip_prefix("~/").unwrap_or(value));
            } else if let Some((section, name)) = key.split_once('.') {
                config += &format!("[{section}]\n{name} = {}\n", quoted(value));
            }
        }
        let is_own = ignores.real_path().is_ok_and(|real| real.is_file() && !real.starts_with(folder));
        Self { config, ignores: is_own.then(|| std::fs::read(ignores).ok()).flatten().unwrap_or_default() }
    }

    /// Writes the file that stands in for git's system config, and returns its name among the given
    /// files, which a command sees at `given`.
    ///
    /// It ignores the hidden paths: `git add -A` would stop at the first of them.
    pub fn give(
        &self,
        hidden: &[PathBuf],
        folder: &Path,
        scratch: &Scratch,
        given: &Path,
    ) -> io::Result<String> {
        let mut ignores = self.ignores.clone();
        for (root, paths) in by_work_tree(hidden, folder) {
            for path in paths.iter().filter_map(|path| path.strip_prefix(root).ok()) {
                ignores.extend(b"\n/");
                for &byte in path.as_os_str().as_encoded_bytes() {
                    match byte {
                        b'\n' | b'\r' => ignores.push(b'?'),
                        b'*' | b'?' | b'[' | b'\\' | b' ' => ignores.extend([b'\\', byte]),
                        _ => ignores.push(byte),
                    }
                }
            }
        }
        let ignores = quoted(&given.join(scratch.give("gitignore", &ignores)?).to_string_lossy());
        // Upkeep that detaches would be killed with the command, and leave its locks behind.
        let config = format!(
            "[include]\npath = /etc/gitconfig\n{}[core]\nexcludesFile = {ignores}\nfsmonitor = false\n\
             [gc]\nautoDetach = false\n[maintenance]\nautoDetach = false\n",
            self.config
        );
        scratch.give("gitconfig", config.as_bytes())
    }
}

fn list(user: &User, folder: &Path) -> Option<String> {
    let programs = user.path().into_iter().filter_map(|place| place.join("git").real_path().ok());
    let git = programs.into_iter().find(|git| is_program(git) && !git.starts_with(folder))?;
    let mut command = std::process::Command::new(git);
    command.args(["config", "--null", "--show-scope", "--get-regexp", KEYS]).current_dir(folder);
    let mut git = command
        .env_clear()
        .envs(&user.variables)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    // A repository's config can include a pipe, at which git would wait for ever.
    let (done, listed) = std::sync::mpsc::channel();
    let output = git.stdout.take()?;
    std::thread::spawn(move || done.send(io::read_to_string(output)));
    let listed = listed.recv_timeout(std::time::Duration::from_secs(3));
    let _ = git.kill();
    let _ = git.wait();
    listed.ok()?.ok()
}

fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
