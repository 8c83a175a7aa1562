//! Snotra's side of a command on Unix: hands it to a supervisor, and serves its network until it ends.

use std::collections::VecDeque;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::{Exit, Process, ProcessControl, StartRequest};
use crate::environment::proxy_variables;
use crate::helper::channel::AsyncChannel;
use crate::helper::messages::{CommandSpec, OWN_PROXY, Report, Request};
use crate::helper::{self, Fork};
use crate::layout::{Kind, Layout};
use crate::proxy::ports::{self, SocketRequest};
use crate::proxy::{self, Proxy};
use crate::scratch::{Scratch, remove_tree};
use crate::stubs::Stubs;
use crate::view::Ports;
use crate::{Error, Limits, Streams, View};

pub(crate) async fn start(job: StartRequest<'_>) -> Result<Process, Error> {
    let StartRequest {
        user,
        scratch,
        stubs,
        backend,
        is_confined,
        layout,
        view,
        forbidden,
        command,
        directory,
        mut variables,
        network_policy,
        listener: changes,
    } = job;
    let has_own_network = is_confined && backend.has_namespaces();
    let mut ports = Ports { proxy: OWN_PROXY, connect: view.connect.clone(), serve: view.serve.clone() };
    let mut listeners = Vec::new();
    let mut served = Vec::new();
    if has_own_network {
        served = view.serve.iter().map(|&port| ports::listen(port)).collect::<Result<_, _>>()?;
    } else if is_confined {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        ports.proxy = listener.local_addr()?.port();
        listeners.push(listener);
    }
    if is_confined {
        variables.extend(proxy_variables((Ipv4Addr::LOCALHOST, ports.proxy).into()));
    }

    let lease = Lease::take(scratch, stubs, layout, view)?;
    let supervisor = helper::fork(Fork::of(backend, is_confined))?;
    let (mut process, mut control) = Process::new(if backend.has_namespaces() { &layout.masks } else { &[] });
    let theirs = connect_streams(command.streams, &mut process)?;
    let spec = CommandSpec {
        backend,
        is_confined,
        layout: layout.clone(),
        work: lease.work.clone(),
        ports,
        program: command.program.clone(),
        arguments: command.arguments,
        directory,
        variables: variables.into_iter().collect(),
        limits: Limits::from_environment(),
    };
    supervisor.give(spec, theirs, changes.clone().map(super::changes::listen).transpose()?);
    let supervisor = supervisor.into_async()?;
    match supervisor.receive().await? {
        (Report::Started, opened) => listeners.extend(opened.into_iter().map(TcpListener::from)),
        (Report::NoProgram, _) => {
            return Err(Error::NoProgram(command.program.to_string_lossy().into_owned()));
        }
        (report, _) => return Err(report.into_error().into()),
    }

    let network = CancellationToken::new();
    let mut listeners = listeners.into_iter();
    if let Some(listener) = listeners.next() {
        proxy::spawn(&network, Proxy::new(network_policy, user, network.clone()).serve(listener));
    }
    for listener in listeners {
        proxy::spawn(&network, ports::forward_to_host(listener));
    }
    let (ask_for_sockets, socket_requests) = mpsc::channel(1);
    for listener in served {
        proxy::spawn(&network, ports::forward_to_command(listener, ask_for_sockets.clone()));
    }

    changes.iter().for_each(|listener| listener.set_running(true));
    tokio::spawn(async move {
        let ended = tokio::select! {
            ended = watch_over(supervisor, &mut control, socket_requests) => ended,
            never = move_aside_when_created(forbidden.as_deref()) => match never {},
        };
        forbidden.as_deref().inspect(|file| move_aside(file));
        network.cancel();
        drop(lease);
        changes.iter().for_each(|listener| listener.set_running(false));
        control.exit.send_replace(Some(ended.unwrap_or(Exit::KILLED)));
    });
    Ok(process)
}

async fn watch_over(
    supervisor: AsyncChannel,
    control: &mut ProcessControl,
    mut socket_requests: mpsc::Receiver<SocketRequest>,
) -> io::Result<Exit> {
    let mut waiting = VecDeque::<SocketRequest>::new();
    let mut is_stopping = false;
    loop {
        // A failed send is ignored: a supervisor that no longer listens has already sent its final report.
        tokio::select! {
            report = supervisor.receive() => match report? {
                (Report::Ended(exit), _) => return Ok(exit),
                (Report::Sockets, sockets) => drop(waiting.pop_front().map(|asker| asker.send(sockets))),
                (report, _) => return Err(report.into_error()),
            },
            Some(mask) = control.renew.recv() => drop(supervisor.send(&Request::Renew(mask))),
            () = control.stop.cancelled(), if !is_stopping => {
                is_stopping = true;
                let _ = supervisor.send(&Request::Stop);
            }
            Some(asker) = socket_requests.recv(), if waiting.len() < 16 => {
                waiting.push_back(asker);
                let _ = supervisor.send(&Request::Sockets);
            }
        }
    }
}

async fn move_aside_when_created(forbidden: Option<&Path>) -> std::convert::Infallible {
    let Some(file) = forbidden else { return std::future::pending().await };
    loop {
        tokio::time::sleep(Duration::from_millis(250)).await;
        move_aside(file);
    }
}

fn move_aside(file: &Path) {
    // A name that no command can have taken beforehand.
    let aside = format!("set-aside-{:016x}", RandomState::new().hash_one(file));
    let _ = std::fs::rename(file, file.with_extension(aside));
}

/// Returns the command's three streams, and gives `process` their other ends.
fn connect_streams(streams: Streams, process: &mut Process) -> io::Result<[OwnedFd; 3]> {
    if streams == Streams::Inherited {
        let [stdin, stdout, stderr] = [io::stdin().as_fd(), io::stdout().as_fd(), io::stderr().as_fd()]
            .map(|fd| fd.try_clone_to_owned());
        return Ok([stdin?, stdout?, stderr?]);
    }
    let (output, stdout) = io::pipe()?;
    process.stdout = Some(ChildStdout::from_std(process::ChildStdout::from(OwnedFd::from(output)))?);
    let theirs = if streams == Streams::Merged {
        [File::open("/dev/null")?.into(), stdout.try_clone()?.into(), stdout.into()]
    } else {
        let ((stdin, input), (errors, stderr)) = (io::pipe()?, io::pipe()?);
        process.stdin = Some(ChildStdin::from_std(process::ChildStdin::from(OwnedFd::from(input)))?);
        process.stderr = Some(ChildStderr::from_std(process::ChildStderr::from(OwnedFd::from(errors)))?);
        [stdin.into(), stdout.into(), stderr.into()]
    };
    Ok(theirs)
}

/// What a command has of its sandbox's folders while it runs.
struct Lease {
    stubs: Arc<Stubs>,
    /// It is removed when its last owner lets go.
    _scratch: Arc<Scratch>,
    /// Overlays need a work folder that no other mount has used.
    work: PathBuf,
}

impl Lease {
    fn take(scratch: &Arc<Scratch>, stubs: &Arc<Stubs>, layout: &Layout, view: &View) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!("work-{}", COUNT.fetch_add(1, Ordering::Relaxed));
        let has_overlays = layout.shares.iter().any(|share| matches!(share.kind, Kind::Overlay(_)));
        let work = if has_overlays { scratch.folder(name)? } else { PathBuf::new() };
        stubs.enter(layout, view.readable.iter().chain(&view.writable).chain(&view.repository));
        Ok(Self { stubs: stubs.clone(), _scratch: scratch.clone(), work })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.stubs.leave();
        if self.work.is_absolute() {
            let work = std::mem::take(&mut self.work);
            std::thread::spawn(move || remove_tree(&work));
        }
    }
}
