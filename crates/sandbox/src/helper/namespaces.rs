//! A command's own users, processes and network.

use std::fs;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::net::{AddressFamily, SocketType};
use rustix::process::{DumpableBehavior, Gid, Uid};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::Fork;
use crate::ErrorContext;
use crate::view::Ports;

/// Like `fork`, but the child is the first process of new namespaces.
pub(super) fn fork(kind: Fork) -> libc::pid_t {
    let mut flags = libc::SIGCHLD | libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWPID;
    if kind == Fork::NamespacesAndNetwork {
        flags |= libc::CLONE_NEWNET | libc::CLONE_NEWIPC;
    }
    // SAFETY: with no stack given, the child goes on with a copy of this one. There is no other thread,
    // so it inherits no held lock.
    unsafe {
        libc::syscall(libc::SYS_clone, flags as libc::c_ulong, 0_usize, 0_usize, 0_usize, 0_usize)
            as libc::pid_t
    }
}

/// Maps the user and group ids to themselves, and makes the supervisor undumpable so that the command cannot
/// inspect it.
pub(super) fn map_user_ids((user, group): (Uid, Gid)) -> io::Result<()> {
    let same = |id: u32| format!("{id} {id} 1");
    // The maps are only writable for a process that could be inspected, which Snotra need not be.
    rustix::process::set_dumpable_behavior(DumpableBehavior::Dumpable)?;
    for (file, line) in
        [("uid_map", same(user.as_raw())), ("setgroups", "deny".into()), ("gid_map", same(group.as_raw()))]
    {
        fs::write(format!("/proc/self/{file}"), line)
            .with_step(|| format!("writing the user namespace's {file}"))?;
    }
    Ok(rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

/// Brings the loopback up and listens on it, for the proxy and then for the host's ports.
///
/// Snotra accepts on these sockets from outside, so nothing in here has to copy bytes.
pub(super) fn open_loopback(ports: &Ports) -> io::Result<Vec<OwnedFd>> {
    let socket = rustix::net::socket(AddressFamily::INET, SocketType::DGRAM, None)?;
    // SAFETY: all zeros are a valid `ifreq`, and the call reads no more than one.
    let result = unsafe {
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&b"lo".map(|byte| byte as libc::c_char));
        request.ifr_ifru.ifru_flags = (libc::IFF_UP | libc::IFF_RUNNING) as libc::c_short;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request)
    };
    if result != 0 {
        return Err(io::Error::last_os_error()).with_step(|| "bringing the loopback up");
    }
    let mut listeners = Vec::new();
    for &port in std::iter::once(&ports.proxy).chain(&ports.connect) {
        listeners.push(
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_step(|| format!("port {port}"))?.into(),
        );
    }
    listeners.extend(
        ports.connect.iter().flat_map(|&port| TcpListener::bind((Ipv6Addr::LOCALHOST, port))).map(Into::into),
    );
    Ok(listeners)
}

/// Gives up every capability for good, so that even root cannot lift a mask or read through it.
pub(super) fn drop_privileges() -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    let none = CapabilitySet::empty();
    Ok(rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}
