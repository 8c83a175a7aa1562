//! Running a parser of untrusted bytes in a helper process.
//!
//! The helper is this same program, and serves one input. It reads a parser's name and that input from standard
//! input, writes its result to standard output, and tells of a failure by one line of JSON on standard error. On
//! Unix it has limits on memory and processor time, and can open no file and no socket.
#![allow(unexpected_cfgs, reason = "`cargo fuzz` sets `fuzzing`")]

mod frames;
mod process;
mod program;

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use frames::{FrameReader, FrameWriter};
pub use process::keep_helper_ready;
pub use program::prefer_terminal_program;

use crate::{Error, LARGEST_FILE};

/// How long a parser may take.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);
const LARGEST_OUTPUT: u64 = 64 << 20;
const BUFFER: usize = 64 << 10;
/// As large as Linux lets any user make one.
const LARGEST_PIPE: usize = 1 << 20;
/// Room in the input for what comes before the file, such as a request.
const LARGEST_HEADER: u64 = 1 << 20;
/// The status of a helper that has written an [`Error`] to standard error.
const FAILED: i32 = 3;
/// The status of a panic, which counts as a damaged file.
const PANICKED: i32 = 101;
/// An explanation is cut here, so that it fits into the pipe, which is read only after the helper's end.
const LONGEST_EXPLANATION: usize = 2000;

/// In a helper, the name of the parser that it is to run. Reading this waits until the helper is needed.
static ASKED_FOR: LazyLock<Option<String>> = LazyLock::new(|| {
    std::env::args_os().skip(1).eq([process::FLAG]).then(|| {
        #[cfg(unix)]
        limit_self();
        io::stdin().lines().next().and_then(Result::ok).unwrap_or_else(|| std::process::exit(0))
    })
});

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
        self.run_up_to(input, LARGEST_OUTPUT)
    }

    /// Like [`run`](Self::run), for an output of up to `largest` bytes.
    pub fn run_up_to(&self, input: &[u8], largest: u64) -> Result<Vec<u8>, Error> {
        let read_all = |output: &mut dyn Read| {
            let mut bytes = Vec::with_capacity(LARGEST_PIPE);
            output.read_to_end(&mut bytes).map(|_| Output { bytes, complete: true })
        };
        Ok(self.run_within(input, largest, read_all)?.bytes)
    }

    /// Like [`run`](Self::run), but ends the helper once `enough(lines, bytes)` holds for its output.
    pub(crate) fn run_until(
        &self,
        input: &[u8],
        enough: impl Fn(usize, usize) -> bool + Sync,
    ) -> Result<Output, Error> {
        self.run_within(input, LARGEST_OUTPUT, |output| read_until(output, &enough))
    }

    fn run_within(
        &self,
        input: &[u8],
        largest: u64,
        read: impl FnOnce(&mut dyn Read) -> io::Result<Output> + Send,
    ) -> Result<Output, Error> {
        if input.len() as u64 > LARGEST_FILE + LARGEST_HEADER {
            return Err(Error::TooLarge);
        }
        // A fuzzer sees only what runs in its own process.
        if cfg!(fuzzing) {
            let mut bytes = Vec::new();
            return (self.parse)(input, &mut bytes).map(|()| Output { bytes, complete: true });
        }
        let mut helper = process::take().map_err(|_| Error::NoHelper)?;
        let pipes = helper.stdin.take().zip(helper.stdout.take()).ok_or(Error::NoHelper)?;
        let output = std::thread::scope(|scope| {
            let (send, receive) = mpsc::channel();
            scope.spawn(move || send.send(self.exchange(pipes, input, largest, read)));
            receive.recv_timeout(PATIENCE).unwrap_or_else(|_| {
                let _ = helper.kill();
                Err(Error::TooSlow)
            })
        });
        let output = output.and_then(|output| output.ok_or_else(|| failure(&mut helper)));
        process::dismiss(helper);
        output
    }

    /// `None` if the helper's output has broken off.
    fn exchange(
        &self,
        (mut to_helper, from_helper): (ChildStdin, ChildStdout),
        input: &[u8],
        largest: u64,
        read: impl FnOnce(&mut dyn Read) -> io::Result<Output>,
    ) -> Result<Option<Output>, Error> {
        // A large result then needs fewer turns between the two processes.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&from_helper, LARGEST_PIPE);
        for part in [format!("{}\n", self.name).as_bytes(), input] {
            to_helper.write_all(part).map_err(|_| Error::NoHelper)?;
        }
        drop(to_helper);
        match read(&mut FrameReader::new(from_helper).take(largest + 1)) {
            Ok(output) if output.bytes.len() as u64 > largest => Err(Error::TooLarge),
            output => Ok(output.ok()),
        }
    }

    /// If this process was started as this parser's helper, does that work and exits.
    pub fn serve_if_asked(&self) {
        if ASKED_FOR.as_deref() != Some(self.name) {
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
        // Parsers that catch their panics could fill the pipe with the messages.
        std::panic::set_hook(Box::new(|_| {}));
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        let mut out = BufWriter::new(FrameWriter(io::stdout().lock()));
        (self.parse)(&input, &mut out)?;
        out.flush()?;
        Ok(out.get_mut().finish()?)
    }
}

fn read_until(output: impl Read, enough: impl Fn(usize, usize) -> bool) -> io::Result<Output> {
    let (mut output, mut bytes, mut lines) = (BufReader::with_capacity(BUFFER, output), Vec::new(), 0);
    while !enough(lines, bytes.len()) && output.read_until(b'\n', &mut bytes)? > 0 {
        lines += 1;
    }
    Ok(Output { complete: output.fill_buf()?.is_empty(), bytes })
}

/// Why a helper has ended before its output was complete.
fn failure(helper: &mut Child) -> Error {
    let stderr = helper.stderr.take();
    let told = || serde_json::from_str(io::read_to_string(stderr?).ok()?.lines().last()?).ok();
    match helper.wait().ok().and_then(|status| status.code()) {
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
