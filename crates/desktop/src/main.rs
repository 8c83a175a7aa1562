//! `snotra-desktop`: the window.
//!
//! The page in `ui/` draws and is not trusted. It has no Tauri capability, only the command in [`dispatch`],
//! which carries the protocol's requests to the app and a few more to the [`shell`].

#![windows_subsystem = "windows"]

#[cfg(debug_assertions)]
mod development;
mod dispatch;
mod inbox;
mod shell;
mod window;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use catalogue::t;

fn main() -> ExitCode {
    app::run_helper_if_asked();
    if !cfg!(any(debug_assertions, feature = "automation")) {
        forbid_remote_control();
    }
    paint_directly_without_a_graphics_card();
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let folder = match arguments.as_slice() {
        [] => None,
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => Some(PathBuf::from(folder)),
        [flag] if flag == "--version" => return print(concat!("snotra-desktop ", env!("CARGO_PKG_VERSION"))),
        [flag] if flag == "--help" => return print(&t!("ui-usage-line")),
        #[cfg(debug_assertions)]
        [flag] if flag == "--bindings" => return print(&development::bindings()),
        _ => return fail(&t!("ui-usage-line")),
    };
    window::run(folder).unwrap_or_else(|problem| {
        let status = fail(&problem.message);
        window::show_failure(&problem);
        status
    })
}

/// Each of these variables would let another program steer the page, and so answer its cards.
#[allow(unsafe_code)]
fn forbid_remote_control() {
    for name in [
        "TAURI_WEBVIEW_AUTOMATION",
        "WEBKIT_INSPECTOR_SERVER",
        "WEBKIT_INSPECTOR_HTTP_SERVER",
        "WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS",
    ] {
        // SAFETY: no other thread has been started yet.
        unsafe { env::remove_var(name) };
    }
}

/// Otherwise WebKitGTK simulates one, which is slower and takes more memory. With NVIDIA's own driver it leaves the
/// window blank, so that counts as none.
#[allow(unsafe_code)]
fn paint_directly_without_a_graphics_card() {
    const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    let has_card = Path::new("/dev/dri").exists() && !Path::new("/sys/module/nvidia").exists();
    if cfg!(target_os = "linux") && !has_card && env::var_os(SWITCH).is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { env::set_var(SWITCH, "1") };
    }
}

fn print(text: &str) -> ExitCode {
    println!("{text}");
    ExitCode::SUCCESS
}

fn fail(text: &str) -> ExitCode {
    eprintln!("{text}");
    ExitCode::FAILURE
}
