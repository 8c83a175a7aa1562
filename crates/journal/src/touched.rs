//! The paths that each paused command has touched.
//!
//! A command adds them to its call's lock file before it changes them. That outlasts a kill, other processes can
//! read it, and it costs one write where a transaction would cost many.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::Journal;
use crate::attribution::OpenCall;
use crate::call::{CallKind, CallLock};
use crate::state::split_paths;

/// For each call, how much of its file has been read, and the paths in that.
#[derive(Default)]
pub(crate) struct Touched(HashMap<i64, (u64, HashSet<OsString>)>);

impl Touched {
    fn read_on(&mut self, journal: &Path, call: i64) -> &HashSet<OsString> {
        let (offset, paths) = self.0.entry(call).or_default();
        let mut bytes = Vec::new();
        if let Ok(mut file) = File::open(CallLock::path(journal, call))
            && file.seek(SeekFrom::Start(*offset)).is_ok()
            && file.read_to_end(&mut bytes).is_ok()
            && let Some(last) = bytes.iter().rposition(|byte| *byte == 0)
        {
            *offset += last as u64 + 1;
            paths.extend(split_paths(&bytes[..last]).into_iter().map(PathBuf::into_os_string));
        }
        paths
    }
}

impl Journal {
    /// The latest of the paused commands among `calls` that has touched this path.
    pub(crate) fn last_call_touching<'c>(&self, calls: &'c [OpenCall], path: &Path) -> Option<&'c OpenCall> {
        let mut touched = self.0.touched.lock();
        touched.0.retain(|known, _| calls.iter().any(|call| call.id == *known));
        calls.iter().rev().filter(|call| call.kind == CallKind::Keeping).find(|call| {
            touched.0.get(&call.id).is_some_and(|(_, paths)| paths.contains(path.as_os_str()))
                || touched.read_on(self.directory(), call.id).contains(path.as_os_str())
        })
    }

    /// The paths outside the folder that a call has touched, parents first.
    pub(crate) fn touched_outside(&self, call: i64) -> Vec<PathBuf> {
        let mut touched = self.0.touched.lock();
        let paths = touched.read_on(self.directory(), call).iter().map(Path::new);
        let mut outside = Vec::from_iter(paths.filter(|path| path.is_absolute()).map(Path::to_owned));
        outside.sort();
        outside
    }
}
