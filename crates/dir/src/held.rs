//! Waits for a file that Windows keeps in its place because somebody has it open.

use std::time::Duration;
use std::{io, thread};

/// Windows' `ERROR_ACCESS_DENIED`, which is also its answer to replacing an open file.
const DENIED: i32 = 5;
/// Windows' `ERROR_SHARING_VIOLATION`.
pub const NOT_SHARED: i32 = 32;

/// On Windows, tries again for about a second: virus scanners and the search index open every new file for a
/// moment, in which it can be neither moved nor replaced.
pub fn retry_while_held<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in [10, 30, 100, 300, 600] {
        match attempt() {
            Err(error) if cfg!(windows) && matches!(error.raw_os_error(), Some(DENIED | NOT_SHARED)) => {
                thread::sleep(Duration::from_millis(pause));
            }
            done => return done,
        }
    }
    attempt().map_err(|error| match error.raw_os_error() {
        Some(DENIED | NOT_SHARED) if cfg!(windows) => {
            io::Error::new(error.kind(), format!("another program has it open, or it is protected ({error})"))
        }
        _ => error,
    })
}
