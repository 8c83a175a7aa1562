//! Tries a back end on a few files before any command is trusted to it.

use std::fs::{self, File};
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use policy::{Arrival, ChangeListener, Consent, Intent};

use super::Exit;
use crate::helper::messages::{CommandSpec, OWN_PROXY, Report};
use crate::helper::{self, Fork};
use crate::layout::{Kind, Layout, Share};
use crate::scratch::Scratch;
use crate::view::Ports;
use crate::{Backend, Limits};

/// Exits with the number of the first line that does not hold. It starts no further program.
const SCRIPT: &str = "
    read line < ../shown/open && echo > made || exit 1
    read line < ../shown/hidden && exit 2
    read line < ../outside && exit 3
    echo > ../shown/made && exit 4
    exit 0";

/// On Linux the rest follows from the kind of back end. Seatbelt's language has no documentation and may change with
/// each macOS, so there every further promise is tried: masks in a writable folder, other programs and the network.
/// The arguments are Snotra's process, a port on which it listens, and the program and flag of the probe.
const SEATBELT_SCRIPT: &str = "
    read line < masked/hidden && exit 5
    read line < masked/read-only || exit 6
    echo >> masked/read-only && exit 7
    /bin/ln masked/hidden linked && exit 8
    /bin/ln ../outside linked && exit 8
    /bin/mv masked moved && exit 9
    kill -0 $1 && exit 10
    /bin/bash -c \"echo > /dev/tcp/127.0.0.1/$2\" && exit 11
    \"$3\" $4 $1 || exit 12";

/// Counts the changes that it hears of.
#[derive(Default)]
struct Counter(AtomicUsize);

impl ChangeListener for Counter {
    fn consent(&self, _: &Intent, _: &Arrival) -> Consent {
        self.0.fetch_add(1, Ordering::SeqCst);
        Consent::Given
    }

    fn set_running(&self, _: bool) {}
}

/// Fails unless the back end confines a command and, if it is to, `pauses` it at its one change.
pub(crate) fn self_test(backend: Backend, pauses: bool, scratch: &Scratch) -> io::Result<()> {
    let (shown, work) = (scratch.folder("test/shown")?, scratch.folder("test/work")?);
    for file in [shown.join("open"), shown.join("hidden"), shown.with_file_name("outside")] {
        fs::write(file, "text\n")?;
    }
    let mut shares = crate::toolchains::system().shares;
    // The profile itself may lie in one of the system's folders.
    shares.retain(|share| !work.starts_with(&share.path));
    shares.extend([Share::new(&shown, Kind::ReadOnly), Share::new(&work, Kind::Writable)]);
    let (mut hidden, mut read_only) = (vec![shown.join("hidden")], Vec::new());
    let mut arguments = vec!["-c".to_owned(), SCRIPT.to_owned()];
    let listener = if backend == Backend::Seatbelt { Some(TcpListener::bind("127.0.0.1:0")?) } else { None };
    if let Some(listener) = &listener {
        let masked = scratch.folder("test/work/masked")?;
        fs::write(masked.join("hidden"), "text\n")?;
        fs::write(masked.join("read-only"), "text\n")?;
        hidden.push(masked.join("hidden"));
        read_only.push(masked.join("read-only"));
        arguments[1].insert_str(0, SEATBELT_SCRIPT);
        let port = listener.local_addr()?.port();
        arguments.extend(["sh".to_owned(), std::process::id().to_string(), port.to_string()]);
        #[cfg(target_os = "macos")]
        {
            let probe = helper::probe::program()?;
            arguments.extend([probe.to_string_lossy().into_owned(), helper::probe::FLAG.to_owned()]);
            shares.push(Share::new(probe, Kind::ReadOnly));
        }
    }
    let spec = CommandSpec {
        backend,
        is_confined: true,
        layout: Layout::new(shares, hidden, read_only),
        work: Default::default(),
        ports: Ports { proxy: OWN_PROXY, connect: Vec::new(), serve: Vec::new() },
        program: "/bin/sh".into(),
        arguments: arguments.into_iter().map(Into::into).collect(),
        directory: work,
        variables: Vec::new(),
        limits: Limits::default(),
    };
    let nothing = || File::options().read(true).write(true).open("/dev/null").map(Into::into);
    let supervisor = helper::fork(Fork::of(backend, true))?;
    let counter = Arc::new(Counter::default());
    let changes = if pauses { Some(super::changes::listen(counter.clone())?) } else { None };
    supervisor.give(spec, [nothing()?, nothing()?, nothing()?], changes);
    supervisor.set_timeout(Duration::from_secs(20))?;
    loop {
        match supervisor.receive()?.0 {
            Report::Started => {}
            Report::Ended(Exit::Code(0)) if counter.0.load(Ordering::SeqCst) == usize::from(pauses) => {
                return Ok(());
            }
            report => return Err(report.into_error()),
        }
    }
}
