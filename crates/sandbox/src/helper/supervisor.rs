//! Builds one command's view, starts it, and sees to it that nothing of it is left.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::net::{AddressFamily, SocketType};
use rustix::process::{Gid, Pid, Uid};

use super::Fork;
use super::channel::Channel;
use super::messages::{CommandSpec, Report, Request};
use super::tree::{Event, ProcessTree};
use crate::layout::Mask;
use crate::{Backend, ErrorContext, Exit, Limit};

/// What the supervisor still needs once the view is built.
#[derive(Default)]
struct Built {
    /// The listeners in the command's own network.
    listeners: Vec<OwnedFd>,
    renew: Option<Renew>,
    /// Says which limit the command is over, if any.
    check_limits: Option<Box<dyn Fn() -> Option<Limit>>>,
}

/// Mounts a mask again, and says whether that worked.
type Renew = Box<dyn Fn(&Mask) -> bool>;

pub(super) fn run(snotra: &Channel, kind: Fork, owner: (Uid, Gid)) -> io::Result<()> {
    let mut tree = ProcessTree::new()?;
    let mut built = match start(snotra, kind, owner, &mut tree) {
        Ok(Some(built)) => built,
        Ok(None) => return snotra.send(&Report::NoProgram, &[]),
        Err(error) => return snotra.send(&Report::Failed(error.to_string()), &[]),
    };
    let started = send(snotra, &Report::Started, std::mem::take(&mut built.listeners));
    let watched = started.and_then(|()| watch(snotra, &mut tree, built));
    let exit = tree.kill();
    watched.and_then(|limit| snotra.send(&Report::Ended(limit.map_or(exit, Exit::Limit)), &[]))
}

/// Returns when the command has ended, or is over a limit.
fn watch(snotra: &Channel, tree: &mut ProcessTree, built: Built) -> io::Result<Option<Limit>> {
    let Built { renew, check_limits, .. } = built;
    loop {
        match tree.next_event(snotra.as_fd())? {
            Event::Over => return Ok(None),
            Event::Tick => match check_limits.as_ref().and_then(|check| check()) {
                None => continue,
                limit => return Ok(limit),
            },
            Event::Message => {}
        }
        match snotra.receive()?.0 {
            Request::Renew(mask) if renew.as_ref().is_some_and(|renew| renew(&mask)) => {}
            Request::Stop | Request::Renew(_) => tree.ask_to_end(),
            Request::Sockets => {
                let open = |family| rustix::net::socket(family, SocketType::STREAM, None);
                let sockets = [AddressFamily::INET, AddressFamily::INET6].into_iter().flat_map(open);
                send(snotra, &Report::Sockets, sockets.collect())?;
            }
        }
    }
}

fn send(snotra: &Channel, report: &Report, files: Vec<OwnedFd>) -> io::Result<()> {
    snotra.send(report, &files.iter().map(AsFd::as_fd).collect::<Vec<_>>())
}

/// Starts the command, or returns `None` if there is no such program.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn start(
    snotra: &Channel,
    kind: Fork,
    owner: (Uid, Gid),
    tree: &mut ProcessTree,
) -> io::Result<Option<Built>> {
    #[cfg(target_os = "linux")]
    if kind != Fork::Plain {
        super::namespaces::map_user_ids(owner)?;
    }
    let (spec, mut streams) = snotra.receive::<CommandSpec>()?;
    let changes = streams.split_off(streams.len().min(3)).pop().map(Channel::from);
    let [stdin, stdout, stderr] = streams.try_into().map_err(|_| io::Error::other("too many open files"))?;
    let (mut command, built) = confined(&spec)?;
    std::env::set_current_dir(&spec.directory).with_step(|| spec.directory.display())?;
    command.args(&spec.arguments).env_clear().envs(spec.variables).stdin(stdin).stdout(stdout).stderr(stderr);
    // SAFETY: this is one system call.
    // In a session of its own, a command has no terminal to open.
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    #[cfg(target_os = "linux")]
    if let Some(changes) = changes {
        super::pause::prepare(&mut command, changes, spec.layout)
            .with_step(|| "pausing the command's changes")?;
    }
    let child = match command.spawn() {
        Ok(child) => child,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error).with_step(|| spec.program.display()),
    };
    tree.set_first_process(Pid::from_child(&child));
    #[cfg(target_os = "linux")]
    if built.check_limits.is_some() {
        super::runaway::LimitMonitor::mark(child.id());
    }
    Ok(Some(built))
}

/// The command spec's program, set up to run under its back end.
#[cfg(target_os = "linux")]
fn confined(spec: &CommandSpec) -> io::Result<(Command, Built)> {
    use super::{landlock, mounts, namespaces, seccomp};

    let mut command = Command::new(&spec.program);
    let mut built = Built::default();
    if spec.backend == Backend::Namespaces {
        let shares = mounts::build(spec)?;
        built.renew = Some(Box::new(move |mask| shares.renew(mask).is_ok()));
    }
    let (mut ruleset, filter) = match (spec.backend, spec.is_confined) {
        (Backend::Namespaces, true) => {
            let runaway = super::runaway::LimitMonitor::new(spec.limits, &spec.layout);
            built.check_limits = Some(Box::new(move || runaway.check()));
            built.listeners = namespaces::open_loopback(&spec.ports)?;
            (landlock::socket_ruleset(), Some(seccomp::for_namespaces()?))
        }
        (Backend::Namespaces, false) => (None, None),
        (Backend::Landlock, _) => (Some(landlock::for_view(spec)?), Some(seccomp::for_landlock()?)),
        _ => return Ok((command, built)),
    };
    let restrict = move || {
        namespaces::drop_privileges()?;
        ruleset.take().map(landlock::enforce).transpose()?;
        filter.map_or(Ok(()), seccomp::enforce)
    };
    // SAFETY: the supervisor's only other thread waits for this child, and holds no lock that `fork` would
    // leave held.
    unsafe { command.pre_exec(restrict) };
    Ok((command, built))
}

/// The command spec's program, set up to run under its back end.
#[cfg(not(target_os = "linux"))]
fn confined(spec: &CommandSpec) -> io::Result<(Command, Built)> {
    #[cfg(target_os = "macos")]
    if spec.backend == Backend::Seatbelt {
        let mut command = Command::new("/usr/bin/sandbox-exec");
        let profile = crate::seatbelt::profile(&spec.layout, spec.is_confined.then_some(&spec.ports))?;
        command.arg("-p").arg(profile).arg("--").arg(&spec.program);
        return Ok((command, Built::default()));
    }
    if spec.backend != Backend::None {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok((Command::new(&spec.program), Built::default()))
}
