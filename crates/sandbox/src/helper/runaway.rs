//! Notices a command that is taking the computer's processes, memory or disk.
//!
//! An ordinary user can make no cgroup, and a limit on address space would break the runtimes that reserve
//! terabytes. So the supervisor, whose `/proc` holds only the command's processes, looks at them a few times
//! a second. Between two checks the kernel steps in: it refuses processes well beyond the limit, and if
//! memory runs out it kills the command's first.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use rustix::process::{Resource, Rlimit};

use crate::layout::{Kind, Layout};
use crate::{Limit, Limits};

/// A large Gradle or Bazel build has a few thousand threads.
const PROCESSES: u64 = 8192;

pub(super) struct LimitMonitor {
    processes: u64,
    /// In mebibytes, as the next two are.
    memory: u64,
    temp: u64,
    free_at_start: u64,
    /// The private `/tmp` and home.
    private: Vec<PathBuf>,
}

impl LimitMonitor {
    /// To be called in the command's view, before it starts.
    pub fn new(limits: Limits, layout: &Layout) -> Self {
        let private = layout.shares.iter().filter(|share| matches!(share.kind, Kind::Private(_)));
        let private = Vec::from_iter(private.map(|share| share.path.clone()));
        let installed = field(&fs::read_to_string("/proc/meminfo").unwrap_or_default(), "MemTotal:");
        let free_at_start = free_room(&private);
        let [processes, memory, temp] = with_defaults(limits, installed, free_at_start);

        // In a user namespace this counts the command's processes alone.
        let Rlimit { current, .. } = rustix::process::getrlimit(Resource::Nproc);
        let most = Some(current.unwrap_or(u64::MAX).min(processes.saturating_mul(2).saturating_add(64)));
        let _ = rustix::process::setrlimit(Resource::Nproc, Rlimit { current: most, maximum: most });
        Self { processes, memory, temp, free_at_start, private }
    }

    /// Makes a process, and those that it will start, the first that the kernel kills for memory.
    pub fn mark(process: u32) {
        let _ = fs::write(format!("/proc/{process}/oom_score_adj"), "1000");
    }

    /// The limit that the command is over, if any.
    pub fn check(&self) -> Option<Limit> {
        let statuses = of_each_process("status");
        if sum(&statuses, &["Threads:"]) > self.processes {
            return Some(Limit::Processes(self.processes));
        }
        // The resident sizes count a shared page once for each process, so they are only a quick upper bound.
        // The exact figure is slow, and is read only when that bound is over the limit.
        if sum(&statuses, &["RssAnon:", "RssShmem:", "VmSwap:"]) >> 10 > self.memory
            && sum(&of_each_process("smaps_rollup"), &["Pss_Anon:", "Pss_Shmem:", "SwapPss:"]) >> 10
                > self.memory
        {
            return Some(Limit::Memory(self.memory));
        }
        let has_disk_shrunk = self.free_at_start.saturating_sub(free_room(&self.private)) > self.temp;
        (has_disk_shrunk && self.private_size() > self.temp).then_some(Limit::Temp(self.temp))
    }

    /// The open folder may be mounted in one of them, and does not count.
    fn private_size(&self) -> u64 {
        let (mut bytes, mut unread) = (0, self.private.clone());
        while let Some(directory) = unread.pop() {
            for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
                let Ok(found) = entry.metadata() else { continue };
                bytes += found.blocks() * 512;
                if found.is_dir() && !is_mount(&entry.path()) {
                    unread.push(entry.path());
                }
            }
        }
        bytes >> 20
    }
}

/// The limits on processes, memory and temporary files, on a computer with so many kibibytes of memory and so many
/// mebibytes free on its disk.
fn with_defaults(limits: Limits, installed: Option<u64>, free: u64) -> [u64; 3] {
    let memory = limits.memory.or(installed.map(|kibibytes| (kibibytes >> 10) / 4 * 3));
    [limits.processes.unwrap_or(PROCESSES), memory.unwrap_or(u64::MAX), limits.temp.unwrap_or(free / 2)]
}

fn is_mount(path: &std::path::Path) -> bool {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags};
    let found = rustix::fs::statx(CWD, path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::empty());
    found.is_ok_and(|found| found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

fn free_room(private: &[PathBuf]) -> u64 {
    let disk = private.first().and_then(|path| rustix::fs::statvfs(path).ok());
    disk.map_or(0, |disk| disk.f_bavail.saturating_mul(disk.f_frsize) >> 20)
}

/// This file of each process but the supervisor.
fn of_each_process(file: &str) -> Vec<String> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes =
        entries.filter(|entry| entry.file_name().to_str().and_then(|id| id.parse::<u32>().ok()) > Some(1));
    let texts = processes.filter_map(|process| fs::read(process.path().join(file)).ok());
    texts.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect()
}

fn sum(texts: &[String], names: &[&str]) -> u64 {
    texts.iter().flat_map(|text| names.iter().filter_map(|name| field(text, name))).sum()
}

fn field(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_follow_from_the_computer_unless_the_user_has_set_others() {
        let installed = field("MemTotal:       16777216 kB\nMemFree: 1 kB", "MemTotal:");
        assert_eq!(with_defaults(Limits::default(), installed, 100_000), [8192, 12_288, 50_000]);
        assert_eq!(with_defaults(Limits::default(), None, 0)[1], u64::MAX);
        let set = Limits { processes: Some(9000), memory: Some(20_000), temp: Some(1) };
        assert_eq!(with_defaults(set, installed, 100_000), [9000, 20_000, 1]);
    }
}
