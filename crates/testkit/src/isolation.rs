//! Gives a test's thread a network with nothing but loopback, and an ordinary user.
//!
//! On Linux both belong to a thread and pass to the threads and processes that it starts, so tests that run
//! side by side share no ports.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
pub use linux::{as_starter, isolate};

/// Only Linux has network namespaces.
#[cfg(not(target_os = "linux"))]
pub fn isolate() -> bool {
    false
}

/// Runs `work`: only on Linux does a test change its user.
#[cfg(not(target_os = "linux"))]
pub fn as_starter<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_os = "linux")]
mod linux {
    use std::cell::{Cell, OnceCell};
    use std::fs;
    use std::os::fd::AsRawFd;
    use std::os::unix::net::UnixDatagram;
    use std::process::{Command, Stdio};

    use rustix::process::{Gid, Uid, getgid, getuid};
    use rustix::thread::{
        CapabilitySet, CapabilitySets, UnshareFlags, set_capabilities, set_thread_groups, set_thread_res_gid,
        set_thread_res_uid, unshare_unsafe,
    };

    const NOBODY: u32 = 65534;

    thread_local! {
        static ISOLATED: OnceCell<bool> = const { OnceCell::new() };
        static WAS_ROOT: Cell<bool> = const { Cell::new(false) };
    }

    /// An ordinary user needs a user namespace to make network namespaces, and only a process with a single
    /// thread can enter one. So this runs before the test harness starts any.
    #[used]
    #[unsafe(link_section = ".init_array")]
    static BEFORE_MAIN: extern "C" fn() = enter_user_namespace;

    extern "C" fn enter_user_namespace() {
        let (user, group) = (getuid().as_raw(), getgid().as_raw());
        // There is no way back out, so try first: some systems give the namespace but no rights in it.
        let works = || {
            let trial = Command::new("unshare").args(["-rn", "true"]).stderr(Stdio::null()).status();
            trial.is_ok_and(|status| status.success())
        };
        // SAFETY: the table of file descriptors stays shared.
        if user == 0 || !works() || unsafe { unshare_unsafe(UnshareFlags::NEWUSER) }.is_err() {
            return;
        }
        fs::write("/proc/self/setgroups", "deny").unwrap();
        fs::write("/proc/self/uid_map", format!("{user} {user} 1")).unwrap();
        fs::write("/proc/self/gid_map", format!("{group} {group} 1")).unwrap();
        let kept = CapabilitySet::SYS_ADMIN | CapabilitySet::NET_ADMIN;
        let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
        set_capabilities(None, sets).unwrap();
    }

    /// Leaves this thread nothing but loopback and, if it is root, makes it an ordinary user. Says whether a
    /// network namespace could be made. Servers must start after this call, and downloads before it.
    pub fn isolate() -> bool {
        ISOLATED.with(|isolated| {
            *isolated.get_or_init(|| {
                // SAFETY: the table of file descriptors stays shared.
                let alone = unsafe { unshare_unsafe(UnshareFlags::NEWNET) }.is_ok();
                if alone {
                    raise_loopback();
                }
                if getuid().is_root() {
                    let group = Gid::from_raw(NOBODY);
                    set_thread_groups(&[]).unwrap();
                    set_thread_res_gid(group, group, group).unwrap();
                    act_as(NOBODY);
                    WAS_ROOT.set(true);
                }
                alone
            })
        })
    }

    /// Runs `work` as the user who started the tests, who can reach the checkout and the toolchains.
    pub fn as_starter<T>(work: impl FnOnce() -> T) -> T {
        if !WAS_ROOT.replace(false) {
            return work();
        }
        act_as(0);
        let result = work();
        act_as(NOBODY);
        WAS_ROOT.set(true);
        result
    }

    /// Root stays the saved user, which a started program does not inherit.
    fn act_as(user: u32) {
        set_thread_res_uid(Uid::from_raw(user), Uid::from_raw(user), Uid::ROOT).unwrap();
    }

    fn raise_loopback() {
        let socket = UnixDatagram::unbound().unwrap();
        let mut request = libc::ifreq {
            ifr_name: [0; libc::IFNAMSIZ],
            ifr_ifru: libc::__c_anonymous_ifr_ifru { ifru_flags: (libc::IFF_UP | libc::IFF_RUNNING) as _ },
        };
        request.ifr_name[..2].copy_from_slice(&[b'l' as _, b'o' as _]);
        // SAFETY: this request reads one `ifreq`, which lives past the call.
        let status = unsafe { libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request) };
        assert_eq!(status, 0, "cannot raise loopback: {}", std::io::Error::last_os_error());
    }
}
