//! Running a parser of untrusted bytes in a helper process.
//!
//! The helper is this same program. It reads its input from standard input, writes its result to
//! standard output, and tells of a failure by one line of JSON on standard error. On Unix it has
//! limits on memory and processor time, and can open no file and no socket.
#![allow(unexpected_cfgs, reason = "`cargo fuzz` sets `fuzzing`")]

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use parking_lot::Mutex;

use crate::{Error, LARGEST_FILE, helper_program};

/// How long a parser may take.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);
const LARGEST_OUTPUT: u64 = 64 << 20;
const FLAG: &str = "--snotra-parser";

/// A helper spends much of its short life on the first touch of each page of memory. This has glibc take memory in
/// large steps, and in pages of 2 MiB where Linux has them.
const LARGE_PAGES: &str = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000";

/// Room in the input for what comes before the file, such as a request.
const LARGEST_HEADER: u64 = 1 << 20;
/// The status of a helper that has written an [`Error`] to standard error.
const FAILED: i32 = 3;
/// The status of a panic, which counts as a damaged file.
const PANICKED: i32 = 101;
/// An explanation is cut here, so that it fits into the pipe, which is read only after the helper's end.
const LONGEST_EXPLANATION: usize = 2000;

/// For each parser that has been used, a helper that waits for the next input. It ends with this process.
static WAITING: OnceLock<Mutex<HashMap<&str, Child>>> = OnceLock::new();

/// For a program that is slow to start, as one with a window is: unless the terminal program can be its helper,
/// keeps a helper waiting from now on.
pub fn start_helpers_ahead() {
    if !helper_program::prefer_terminal_program() {
        WAITING.get_or_init(Mutex::default);
    }
}

/// A function that is only ever run in a helper.
pub struct Parser {
    /// Tells this parser from the program's other ones.
    pub name: &'static str,
    /// Turns the input into the output.
    pub parse: fn(&[u8], &mut dyn Write) -> Result<(), Error>,
}

/// What a parser wrote.
pub(crate) struct Output {
    pub bytes: Vec<u8>,
    pub complete: bool,
}

impl Parser {
    /// Runs the parser on `input` in a helper, and waits for its output.
    pub fn run(&self, input: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(self.run_until(input, |_, _| false)?.bytes)
    }

    /// Like [`run`](Self::run), for an output of up to `largest` bytes.
    pub fn run_up_to(&self, input: &[u8], largest: u64) -> Result<Vec<u8>, Error> {
        Ok(self.run_within(input, largest, |_, _| false)?.bytes)
    }

    /// Like [`run`](Self::run), but ends the helper once `enough(lines, bytes)` holds for its output.
    pub(crate) fn run_until(
        &self,
        input: &[u8],
        enough: impl Fn(usize, usize) -> bool + Sync,
    ) -> Result<Output, Error> {
        self.run_within(input, LARGEST_OUTPUT, enough)
    }

    fn run_within(
        &self,
        input: &[u8],
        largest: u64,
        enough: impl Fn(usize, usize) -> bool + Sync,
    ) -> Result<Output, Error> {
        if input.len() as u64 > LARGEST_FILE + LARGEST_HEADER {
            return Err(Error::TooLarge);
        }
        // A fuzzer sees only what runs in its own process.
        if cfg!(fuzzing) {
            let mut bytes = Vec::new();
            return (self.parse)(input, &mut bytes).map(|()| Output { bytes, complete: true });
        }
        let mut helper = self.helper().map_err(|_| Error::NoHelper)?;
        let pipes = helper.stdin.take().zip(helper.stdout.take()).ok_or(Error::NoHelper)?;
        let output = std::thread::scope(|scope| {
            let (send, receive) = mpsc::channel();
            let enough = &enough;
            scope.spawn(move || send.send(exchange(pipes, input, largest, enough)));
            let output = receive.recv_timeout(PATIENCE).unwrap_or(Err(Error::TooSlow));
            if !output.as_ref().is_ok_and(|output| output.complete) {
                let _ = helper.kill();
            }
            output
        });
        let status = helper.wait().map_err(|_| Error::Crashed)?;
        match output? {
            output if !output.complete || status.success() => Ok(output),
            _ => Err(failure(status, helper.stderr.take())),
        }
    }

    fn helper(&self) -> io::Result<Child> {
        let Some(waiting) = WAITING.get() else { return self.start() };
        let mut helper = waiting.lock().insert(self.name, self.start()?);
        helper.take_if(|helper| matches!(helper.try_wait(), Ok(None))).map_or_else(|| self.start(), Ok)
    }

    fn start(&self) -> io::Result<Child> {
        let program = helper_program::path()?;
        let needed = ["LD_LIBRARY_PATH", "SystemRoot"].map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = Command::new(program);
        command.args([FLAG, self.name]).env_clear().envs(needed.into_iter().flatten());
        command.env("GLIBC_TUNABLES", LARGE_PAGES);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    }

    /// If this process was started as this parser's helper, does that work and exits.
    pub fn serve_if_asked(&self) {
        if !std::env::args_os().skip(1).eq([FLAG, self.name]) {
            return;
        }
        let status = match self.serve() {
            Ok(()) => 0,
            Err(mut error) => {
                if let Error::Explained(why) = &mut error {
                    why.truncate(why.floor_char_boundary(LONGEST_EXPLANATION));
                }
                eprintln!("\n{}", serde_json::json!(error));
                FAILED
            }
        };
        std::process::exit(status);
    }

    fn serve(&self) -> Result<(), Error> {
        #[cfg(unix)]
        limit_self();
        // Parsers that catch their panics could fill the pipe with the messages.
        std::panic::set_hook(Box::new(|_| {}));
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        let mut out = BufWriter::new(io::stdout().lock());
        (self.parse)(&input, &mut out)?;
        Ok(out.flush()?)
    }
}

fn exchange(
    (mut to_helper, from_helper): (ChildStdin, ChildStdout),
    input: &[u8],
    largest: u64,
    enough: impl Fn(usize, usize) -> bool,
) -> Result<Output, Error> {
    to_helper.write_all(input).map_err(|_| Error::NoHelper)?;
    drop(to_helper);
    let mut from_helper = BufReader::new(from_helper.take(largest + 1));
    let (mut bytes, mut lines) = (Vec::new(), 0);
    while !enough(lines, bytes.len()) && from_helper.read_until(b'\n', &mut bytes)? > 0 {
        lines += 1;
    }
    if bytes.len() as u64 > largest {
        return Err(Error::TooLarge);
    }
    Ok(Output { complete: from_helper.fill_buf()?.is_empty(), bytes })
}

fn failure(status: ExitStatus, stderr: Option<ChildStderr>) -> Error {
    let told = || serde_json::from_str(io::read_to_string(stderr?).ok()?.lines().last()?).ok();
    match status.code() {
        Some(FAILED) => told().unwrap_or(Error::Damaged),
        Some(PANICKED) => Error::Damaged,
        _ => Error::Crashed,
    }
}

#[cfg(unix)]
fn limit_self() {
    use rustix::process::{Resource, Rlimit, setrlimit};
    // The limit on processor time ends a helper whose parent was killed.
    let limits = [
        (Resource::Data, 2 << 30),
        (Resource::Cpu, PATIENCE.as_secs() + 5),
        (Resource::Core, 0),
        (Resource::Nofile, 0),
    ];
    for (resource, limit) in limits {
        // This fails only where the limit is lower already.
        let _ = setrlimit(resource, Rlimit { current: Some(limit), maximum: Some(limit) });
    }
}
