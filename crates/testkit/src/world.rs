//! A scratch home in which the real binary runs.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};

use paths::RealPath;
use serde_json::Value;
use tempfile::TempDir;

use crate::{Model, Step, Turn, as_starter, holds_in_time, isolate, system};

/// The provider key in every world's environment.
pub const KEY: &str = "scripted-key-7c1e90b4a3d2f8650e";

/// A home folder with a profile and an empty open folder in it, and a scripted model. Programs get a clean
/// environment, with no display and no D-Bus. Every field may be changed between runs.
pub struct World {
    /// The program under test.
    pub binary: PathBuf,
    /// `HOME`.
    pub home: PathBuf,
    /// The open folder, in which programs start.
    pub folder: PathBuf,
    /// `SNOTRA_HOME`. It does not exist at first.
    pub profile: PathBuf,
    /// The whole environment.
    pub env: BTreeMap<String, OsString>,
    /// A program with arguments that starts the binary, such as `unshare -rm`.
    pub launcher: Vec<String>,
    /// The model of [`Self::turn`].
    pub model: Model,
    /// Whether the network has nothing but loopback. A test that would otherwise reach further must check this.
    pub isolated: bool,
    root: TempDir,
}

impl World {
    /// Like [`new`](Self::new), unless `SNOTRA_BENCH_BINARY` names another program to measure.
    pub fn for_benchmark(binary: &str) -> Self {
        Self::new(std::env::var_os("SNOTRA_BENCH_BINARY").unwrap_or(binary.into()))
    }

    /// Makes a world, after [`isolate`]. From here on the test's thread is the world's user.
    pub fn new(binary: impl AsRef<Path>) -> Self {
        let isolated = isolate();
        let root = tempfile::Builder::new().prefix("snotra-test-").tempdir_in(system::scratch()).unwrap();
        let home = root.path().real_path().unwrap().join("home");
        let (folder, profile) = (home.join("work").join("project"), home.join("data").join("profile"));
        let env = [
            ("HOME", home.as_os_str()),
            ("SNOTRA_HOME", profile.as_os_str()),
            ("SNOTRA_API_KEY", KEY.as_ref()),
            ("LANG", "C.UTF-8".as_ref()),
            ("TERM", "xterm-256color".as_ref()),
        ];
        let mut env = Vec::from(env.map(|(name, value)| (name, value.to_owned())));
        env.extend(system::variables(&home));
        if !cfg!(target_os = "linux") {
            // Elsewhere a clean environment still reaches the real trash, keyring, dialogs and scheduler.
            let trash = home.join(".local/share/Trash/files");
            fs::create_dir_all(&trash).unwrap();
            env.extend([("SNOTRA_KEYS", "files".into()), ("SNOTRA_TEST_TRASH", trash.into())]);
            env.push(("SNOTRA_TEST_NO_SESSION", "1".into()));
        }
        let env = env.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        fs::create_dir_all(&folder).unwrap();
        fs::create_dir_all(home.join("data")).unwrap();
        fs::write(home.join(".gitconfig"), "[user]\n\tname = Ada\n\temail = ada@example.invalid\n").unwrap();
        let binary = within_reach(binary.as_ref(), root.path());
        Self {
            binary,
            home,
            folder,
            profile,
            env,
            launcher: Vec::new(),
            model: Model::start(),
            isolated,
            root,
        }
    }

    /// Does `work` with `snotra`, which has been built `beside` another program, in place of the program under test.
    pub fn in_terminal_program<T>(
        &mut self,
        beside: impl AsRef<Path>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let program = within_reach(&beside.as_ref().with_file_name("snotra"), self.root.path());
        let own = std::mem::replace(&mut self.binary, program);
        let result = work(self);
        self.binary = own;
        result
    }

    /// The same world, for a test that would reach beyond loopback in any other. It fails where no network
    /// namespace can be made.
    #[track_caller]
    pub fn must_be_isolated(self) -> Self {
        assert!(self.isolated, "this test needs a network namespace");
        self
    }

    /// Sets a variable for every later program.
    pub fn set_env(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.env.insert(name.to_owned(), value.as_ref().to_owned());
    }

    /// Writes a file, with its parents. A relative path starts at the open folder.
    pub fn put(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// A file's text, if there is such a file.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<String> {
        self.bytes(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    /// A file's bytes, if there is such a file.
    pub fn bytes(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        fs::read(self.folder.join(path)).ok()
    }

    /// Whether any file in the profile holds this text.
    pub fn profile_holds(&self, text: &str) -> bool {
        fn holds(path: &Path, text: &str) -> bool {
            match fs::read_dir(path) {
                Ok(entries) => {
                    entries.flatten().any(|entry| !entry.path().is_symlink() && holds(&entry.path(), text))
                }
                Err(_) => {
                    path.is_file()
                        && String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).contains(text)
                }
            }
        }
        holds(&self.profile, text)
    }

    /// Any program, set up to run in the open folder with this world's environment and no terminal.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env_clear().envs(&self.env);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        system::detach(&mut command);
        command
    }

    /// The binary with these arguments, set up as in [`Self::program`].
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut words = self.launcher.iter().map(OsStr::new).chain([self.binary.as_os_str()]);
        let mut command = self.program(words.next().unwrap());
        command.args(words).args(arguments);
        command
    }

    /// Runs a shell line as the user, outside Snotra. It must succeed, and gives its trimmed output.
    #[track_caller]
    pub fn sh(&self, line: &str) -> String {
        system::sh(self, line).ok()
    }

    /// Runs the binary with no terminal and no input.
    pub fn snotra(&self, arguments: &[&str]) -> Output {
        Output::of(&mut self.command(arguments))
    }

    /// Runs the binary with no terminal, and this on its standard input.
    pub fn snotra_reading(&self, input: &str, arguments: &[&str]) -> Output {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
        thread::spawn(move || pipe.write_all(input.as_bytes()));
        Output::collect(&mut child)
    }

    /// Runs the binary with a controlling terminal, on which `line` is typed at each prompt. Its standard
    /// output and error stay pipes.
    pub fn snotra_typing(&self, line: &str, arguments: &[&str]) -> Output {
        system::typing(self, line, arguments)
    }

    /// Runs a loosening, and types "yes". It must succeed, and gives its trimmed output.
    #[track_caller]
    pub fn confirmed(&self, arguments: &[&str]) -> String {
        self.snotra_typing("yes", arguments).ok()
    }

    /// Starts the binary on a terminal of 100 columns and 40 rows.
    #[cfg(unix)]
    pub fn terminal(&self, arguments: &[&str]) -> crate::Terminal {
        crate::Terminal::start(self.command(arguments), 100, 40)
    }

    /// Prepares a `snotra run --json` in which the model plays these steps.
    pub fn turn(&self, steps: impl IntoIterator<Item = Step>) -> Turn<'_> {
        Turn::new(self, steps.into_iter().collect())
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if fs::remove_dir_all(self.root.path()).is_err() {
            let _ = Command::new("chmod").args(["-Rf", "u+rwX"]).arg(self.root.path()).status();
        }
    }
}

/// The binary, or a copy of it if the checkout is closed to the world's user.
fn within_reach(binary: &Path, root: &Path) -> PathBuf {
    if fs::File::open(binary).is_ok() {
        return std::path::absolute(binary).unwrap();
    }
    let copy = root.join(binary.file_name().unwrap());
    // Another process copies, since a file that a thread here had open for writing may not be run yet.
    let copied = || Command::new("cp").args([binary, &copy]).status().unwrap().success();
    assert!(as_starter(|| fs::hard_link(binary, &copy).is_ok() || copied()), "no program at {binary:?}");
    copy
}

/// What a finished program left.
#[derive(Clone, Debug)]
pub struct Output {
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// What it wrote to its controlling terminal, if it had one.
    pub terminal: String,
}

impl Output {
    /// Runs a command from [`World::program`] or [`World::command`] to its end.
    pub fn of(command: &mut Command) -> Self {
        Self::collect(&mut command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Waits for a program that has been started, and kills it if it outlasts [`crate::PATIENCE`].
    pub fn collect(child: &mut Child) -> Self {
        let (stdout, stderr) = (child.stdout.take().map(drain), child.stderr.take().map(drain));
        if !holds_in_time(|| child.try_wait().unwrap().is_some()) {
            let _ = child.kill();
        }
        let status = child.wait().unwrap().code();
        let text =
            |reader: Option<JoinHandle<String>>| reader.map(|one| one.join().unwrap()).unwrap_or_default();
        Self { status, stdout: text(stdout), stderr: text(stderr), terminal: String::new() }
    }

    /// The trimmed standard output of a program that must have succeeded.
    #[track_caller]
    pub fn ok(&self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout.trim().to_owned()
    }

    /// The trimmed standard error of a program that must have failed, without a panic.
    #[track_caller]
    pub fn failed(&self) -> String {
        assert!(
            self.status.is_some_and(|status| status != 0) && !self.stderr.contains("panicked at"),
            "{self:#?}"
        );
        self.stderr.trim().to_owned()
    }

    /// As [`Self::ok`], as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.ok()).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// As [`Self::ok`], as one JSON value a line.
    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

fn drain(mut pipe: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    })
}
