//! A layout as Landlock rules, for systems that allow no user namespaces.

use std::io;
use std::path::Path;

use landlock::{ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, NetPort, PathBeneath};
use landlock::{
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
};
use policy::Gap;
use rustix::fs::{CWD, FileType, Mode, OFlags, ResolveFlags};

use super::messages::CommandSpec;
use crate::layout::Kind;

/// The newest version whose rights were considered here. An older kernel enforces its part of them.
const KNOWN: ABI = ABI::V9;

const DEVICES: &[&str] = &["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// What this kernel's Landlock is too old for.
pub(crate) fn gaps_of_this_kernel() -> impl Iterator<Item = Gap> {
    let outside = strict().handle_access(AccessFs::Truncate).is_err().then_some(Gap::Outside);
    outside.into_iter().chain(strict().scope(Scope::Signal).is_err().then_some(Gap::Processes))
}

/// Whether this kernel's Landlock can keep a command from the host's Unix sockets.
pub(super) fn rules_unix_sockets() -> bool {
    strict().handle_access(AccessFs::ResolveUnix).is_ok()
}

/// Closes the host's sockets that lie in a shared folder, which no mount can, if the kernel is new enough.
pub(super) fn socket_ruleset() -> Option<RulesetCreated> {
    let ruleset = strict().handle_access(AccessFs::ResolveUnix | AccessFs::Refer).ok()?.create().ok()?;
    // Any ruleset forbids moving files between folders unless it says otherwise.
    ruleset.add_rule(PathBeneath::new(landlock::PathFd::new("/").ok()?, AccessFs::Refer)).ok()
}

pub(super) fn for_view(spec: &CommandSpec) -> io::Result<RulesetCreated> {
    rules(spec).map_err(io::Error::other)
}

pub(super) fn enforce(ruleset: RulesetCreated) -> io::Result<()> {
    match ruleset.restrict_self().map_err(io::Error::other)?.ruleset {
        RulesetStatus::NotEnforced => Err(rustix::io::Errno::NOSYS.into()),
        _ => Ok(()),
    }
}

fn rules(spec: &CommandSpec) -> Result<RulesetCreated, RulesetError> {
    let (read, all) = (AccessFs::from_read(KNOWN), AccessFs::from_all(KNOWN));
    let write = all & !(AccessFs::ResolveUnix | AccessFs::MakeChar | AccessFs::MakeBlock);
    let ruleset =
        strict().handle_access(read)?.set_compatibility(CompatLevel::BestEffort).handle_access(all)?;
    let mut ruleset =
        ruleset.handle_access(AccessNet::from_all(KNOWN))?.scope(Scope::from_all(KNOWN))?.create()?;

    let hidden: Vec<_> =
        spec.layout.masks.iter().filter(|mask| mask.hidden).map(|mask| mask.path.as_path()).collect();
    for share in &spec.layout.shares {
        match &share.kind {
            Kind::Writable => allow(&mut ruleset, &share.path, write)?,
            Kind::ReadOnly | Kind::Overlay(_) => allow_reading_around(&mut ruleset, &share.path, &hidden)?,
            Kind::Private(folder) => allow(&mut ruleset, folder, write)?,
            Kind::Given(folder) => allow(&mut ruleset, folder, read)?,
            Kind::Link(_) | Kind::EmptyParent => {}
        }
    }
    // Landlock itself keeps the memory and environment of processes outside closed.
    allow(&mut ruleset, "/proc".as_ref(), read)?;
    DEVICES.iter().try_for_each(|device| allow(&mut ruleset, device.as_ref(), write))?;

    let ports = &spec.ports;
    for &port in [ports.proxy].iter().chain(&ports.connect).chain(&ports.serve) {
        (&mut ruleset).add_rule(NetPort::new(port, AccessNet::ConnectTcp))?;
    }
    for &port in &ports.serve {
        (&mut ruleset).add_rule(NetPort::new(port, AccessNet::BindTcp))?;
    }
    Ok(ruleset)
}

/// Rules only add, so a folder with hidden files in it is allowed entry by entry.
fn allow_reading_around(
    ruleset: &mut RulesetCreated,
    path: &Path,
    hidden: &[&Path],
) -> Result<(), RulesetError> {
    // The list is sorted, so what lies in `path` comes first among what does not come before it.
    match hidden.get(hidden.partition_point(|&other| other < path)).filter(|next| next.starts_with(path)) {
        None => allow(ruleset, path, AccessFs::from_read(KNOWN)),
        Some(&next) if next == path => Ok(()),
        Some(_) => {
            allow(ruleset, path, AccessFs::ReadDir.into())?;
            let mut entries = std::fs::read_dir(path).into_iter().flatten().flatten();
            entries.try_for_each(|entry| allow_reading_around(ruleset, &entry.path(), hidden))
        }
    }
}

/// What is missing, or is reached through a link, gets no rule.
fn allow(ruleset: &mut RulesetCreated, path: &Path, access: BitFlags<AccessFs>) -> Result<(), RulesetError> {
    let opened = rustix::fs::openat2(
        CWD,
        path,
        OFlags::PATH | OFlags::CLOEXEC,
        Mode::empty(),
        ResolveFlags::NO_SYMLINKS,
    );
    let Ok(file) = opened else { return Ok(()) };
    let is_folder = rustix::fs::fstat(&file).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_dir());
    let access = if is_folder { access } else { access & AccessFs::from_file(KNOWN) };
    if !access.is_empty() {
        ruleset.add_rule(PathBeneath::new(file, access))?;
    }
    Ok(())
}
