//! The system calls that lead out of a view. They fail as if the kernel lacked them, so that programs
//! fall back to older ones.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use libc::c_int;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition};
use seccompiler::{SeccompFilter, SeccompRule, sock_filter};

/// A call, and the cases in which it fails. Without any it always does.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

const NEVER: &[libc::c_long] = &[
    // The session's keyring holds the user's secrets, and may hold Snotra's.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // A filter cannot see what these are asked to do.
    libc::SYS_clone3,
    libc::SYS_io_uring_setup,
    libc::SYS_setns,
    // No build needs these, and they open much of the kernel.
    libc::SYS_bpf,
    libc::SYS_open_by_handle_at,
    libc::SYS_perf_event_open,
    libc::SYS_syslog,
    libc::SYS_userfaultfd,
];

/// System V memory and queues are the host's where there is no namespace for them.
const SHARED_WITH_HOST: &[libc::c_long] = &[
    libc::SYS_msgctl,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semctl,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_mq_open,
];

static NAMESPACES: LazyLock<Result<BpfProgram, BackendError>> = LazyLock::new(|| compile(common()?));
static LANDLOCK: LazyLock<Result<BpfProgram, BackendError>> =
    LazyLock::new(|| compile(without_namespaces()?));

/// Compiles the usual filter in the launcher, from which every supervisor inherits it.
pub(super) fn compile_ahead() {
    LazyLock::force(&NAMESPACES);
}

pub(super) fn for_namespaces() -> io::Result<&'static BpfProgram> {
    NAMESPACES.as_ref().map_err(io::Error::other)
}

pub(super) fn for_landlock() -> io::Result<&'static BpfProgram> {
    LANDLOCK.as_ref().map_err(io::Error::other)
}

pub(super) fn enforce(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(io::Error::other)
}

fn common() -> Result<Rules, BackendError> {
    let mut rules: Rules = NEVER.iter().map(|&call| (call, Vec::new())).collect();
    // In a user namespace of its own, a command could rename what is pinned in this one.
    let new_user = || rule(&[(0, MaskedEq(libc::CLONE_NEWUSER as u64), libc::CLONE_NEWUSER)]);
    rules.insert(libc::SYS_clone, vec![new_user()?]);
    rules.insert(libc::SYS_unshare, vec![new_user()?]);
    // `snotra exec` hands its terminal on, and these would type into it.
    let typing = [libc::TIOCSTI, libc::TIOCLINUX].map(|request| rule(&[(1, Eq, request as c_int)]));
    rules.insert(libc::SYS_ioctl, typing.into_iter().collect::<Result<_, _>>()?);
    // Other families, such as a virtual machine's line to its host, ignore network namespaces.
    let families = [libc::AF_UNIX, libc::AF_INET, libc::AF_INET6, libc::AF_NETLINK];
    rules.insert(libc::SYS_socket, vec![rule(&families.map(|family| (0, Ne, family)))?]);
    Ok(rules)
}

fn without_namespaces() -> Result<Rules, BackendError> {
    const TYPE: u64 = 0xf;
    let mut rules = common()?;
    rules.extend(SHARED_WITH_HOST.iter().map(|&call| (call, Vec::new())));
    let sockets = rules.entry(libc::SYS_socket).or_default();
    // Landlock restricts only TCP, so other kinds of network socket are refused here.
    for family in [libc::AF_INET, libc::AF_INET6] {
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW, libc::SOCK_SEQPACKET] {
            sockets.push(rule(&[(0, Eq, family), (1, MaskedEq(TYPE), kind)])?);
        }
        sockets.push(rule(&[(0, Eq, family), (2, Ne, 0), (2, Ne, libc::IPPROTO_TCP)])?);
    }
    if !super::landlock::rules_unix_sockets() {
        sockets.push(rule(&[(0, Eq, libc::AF_UNIX)])?);
        // Either half of such a pair can send to any other socket by name.
        let by_name = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|kind| rule(&[(1, MaskedEq(TYPE), kind)]));
        rules.insert(libc::SYS_socketpair, by_name.into_iter().collect::<Result<_, _>>()?);
    }
    Ok(rules)
}

/// Holds if each of these arguments compares so.
fn rule(conditions: &[(u8, SeccompCmpOp, c_int)]) -> Result<SeccompRule, BackendError> {
    let conditions = conditions.iter().map(|(argument, comparison, value)| {
        SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, comparison.clone(), *value as u64)
    });
    SeccompRule::new(conditions.collect::<Result<_, _>>()?)
}

fn compile(rules: Rules) -> Result<BpfProgram, BackendError> {
    let missing = libc::ENOSYS as u32;
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(missing), architecture)?;
    // x32 has every call once more, under a number with this bit set.
    let step = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, 1, 0x4000_0000),
        step(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_ERRNO | missing),
    ];
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}
