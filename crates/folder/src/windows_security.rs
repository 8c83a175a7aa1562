//! What protects a file on Windows, carried over to the file that takes its place.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::AsRawHandle;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{ERROR_SUCCESS, LocalFree};
use windows_sys::Win32::Security::Authorization::{GetSecurityInfo, SE_FILE_OBJECT, SetNamedSecurityInfoW};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetSecurityDescriptorControl, PROTECTED_DACL_SECURITY_INFORMATION,
    SE_DACL_PROTECTED, UNPROTECTED_DACL_SECURITY_INFORMATION,
};
use winx::file::get_file_path;

/// A new file has its directory's access list, which may let more people in than the original's.
pub(crate) fn copy_access_list(original: &File, draft: &File) -> io::Result<()> {
    // By path, since the draft was not opened with the right to change its list.
    let path = Vec::from_iter(get_file_path(draft)?.as_os_str().encode_wide().chain([0]));
    let (mut list, mut descriptor, mut control, mut revision) = (null_mut(), null_mut(), 0, 0);
    let (handle, kind, part) = (original.as_raw_handle(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION);
    // SAFETY: `list` points into `descriptor`, which is freed last. `path` ends in a NUL.
    let status = unsafe {
        let mut status = GetSecurityInfo(
            handle,
            kind,
            part,
            null_mut(),
            null_mut(),
            &mut list,
            null_mut(),
            &mut descriptor,
        );
        if status == ERROR_SUCCESS {
            GetSecurityDescriptorControl(descriptor, &mut control, &mut revision);
            let inheritance = if control & SE_DACL_PROTECTED == 0 {
                UNPROTECTED_DACL_SECURITY_INFORMATION
            } else {
                PROTECTED_DACL_SECURITY_INFORMATION
            };
            status = SetNamedSecurityInfoW(
                path.as_ptr(),
                kind,
                part | inheritance,
                null_mut(),
                null_mut(),
                list,
                null(),
            );
            LocalFree(descriptor);
        }
        status
    };
    if status == ERROR_SUCCESS { Ok(()) } else { Err(io::Error::from_raw_os_error(status as i32)) }
}

/// The stream that says that a file was downloaded. Without it, Office would open the file outside Protected View.
pub(crate) fn copy_mark_of_the_web(original: &File, draft: &File) -> io::Result<()> {
    let stream_of = |file| {
        let mut path = get_file_path(file)?.into_os_string();
        path.push(":Zone.Identifier");
        io::Result::Ok(path)
    };
    let mark = fs::read(stream_of(original)?)?;
    fs::write(stream_of(draft)?, mark)
}
