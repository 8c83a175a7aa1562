//! Runs an installed program, such as LibreOffice, as a filter from bytes to bytes.
//!
//! Its sandbox has an empty folder of its own and no network, and is thrown away afterwards. So a document cannot
//! make it fetch a picture or include another file, and it has no effect that a card would have to show.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use gate::Capability;
use paths::RealPath;
use policy::{Class, Endpoint};
use sandbox::{Backend, Command, Exit, NetworkPolicy, Prepared, Sandbox, Streams, User, View};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

const TIMEOUT: Duration = Duration::from_secs(90);
const LARGEST_OUTPUT: u64 = 256 << 20;

struct NoNetwork;

impl NetworkPolicy for NoNetwork {
    fn admit(&self, _: Endpoint) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async { Err("a converter has no network".into()) })
    }
}

/// What the shell's `line` prints when it is given `input`, as part of the call that `capability` allows.
pub async fn convert(
    capability: &Capability,
    line: &str,
    input: &[u8],
    stop: &CancellationToken,
) -> io::Result<Vec<u8>> {
    let rules = capability.gate().rules().map_err(|_| io::Error::other("the permissions cannot be read"))?;
    if rules.block_on("shell", Class::Execute).is_some() {
        return Err(io::Error::other("the user has blocked running programs"));
    }
    let scratch = tempfile::tempdir()?;
    let root = scratch.path().real_path()?;
    let prepare = move || -> Result<Prepared, sandbox::Error> {
        let folder = root.join("folder");
        std::fs::create_dir(&folder)?;
        let user = User::current(|name, _| name != "PATH" && name != "LANG")?;
        let sandbox = Sandbox::open(&folder, &root.join("store"), user)?;
        if sandbox.diagnosis().backend == Backend::None {
            return Err(io::Error::other("there is no sandbox for it").into());
        }
        sandbox.prepare(View { hidden: sandbox.guessed_paths().to_vec(), ..View::default() })
    };
    let prepared = tokio::task::spawn_blocking(prepare).await?.map_err(io::Error::other)?;
    if !prepared.gaps().is_empty() {
        return Err(io::Error::other("the sandbox cannot confine it fully"));
    }
    let command = Command::new("sh", ["-c", &format!("exec 2>/dev/null; {line}")], Streams::Piped);
    let mut process = prepared.start(command, Arc::new(NoNetwork)).await.map_err(io::Error::other)?;
    let (mut stdin, stdout) =
        process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let exchange = async {
        let (mut output, mut stdout) = (Vec::new(), stdout.take(LARGEST_OUTPUT));
        tokio::try_join!(async move { stdin.write_all(input).await }, stdout.read_to_end(&mut output))?;
        let is_whole = (output.len() as u64) < LARGEST_OUTPUT && process.wait().await == Exit::Code(0);
        if is_whole { Ok(output) } else { Err(io::Error::other("it failed")) }
    };
    let output = tokio::select! {
        output = exchange => output,
        () = tokio::time::sleep(TIMEOUT) => Err(io::Error::other(format!("it took more than {} seconds", TIMEOUT.as_secs()))),
        () = stop.cancelled() => Err(io::ErrorKind::Interrupted.into()),
    };
    process.stop();
    process.wait().await;
    output
}
