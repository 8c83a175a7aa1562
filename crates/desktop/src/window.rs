//! The one window, and all that its page may not do.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use app::{App, Asker, Options};
use catalogue::t;
use protocol::Problem;
use tauri::webview::{NewWindowResponse, PermissionResponse};
use tauri::{Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder};

use crate::shell::Shell;

/// Shows the window until it is closed, with this folder or else the one that was open last.
pub fn run(folder: Option<PathBuf>) -> Result<ExitCode, Problem> {
    if !has_display() {
        return Err(t!("ui-no-display").into());
    }
    documents::isolation::prefer_terminal_program();
    // Without a terminal, it was started from the menu.
    if cfg!(target_os = "linux") && !io::stdin().is_terminal() && !io::stderr().is_terminal() {
        app::take_path_from_login_shell();
    }
    // Tauri's runtime is the app's too.
    let runtime = tauri::async_runtime::handle();
    let _entered = runtime.inner().enter();
    let (app, events) = App::start(Options { asker: Asker::Dialog, ..Options::default() })?;

    let context = tauri::generate_context!();
    #[cfg(debug_assertions)]
    let context = crate::development::with_page_from_disk(context);
    let program = tauri::Builder::default()
        .invoke_handler(tauri::generate_handler![crate::dispatch::ask])
        .build(context)
        .map_err(|error| error.to_string())?;
    #[cfg(target_os = "linux")]
    keep_caret_still();
    // What the page stores lies in the profile, out of any tool's reach.
    let window =
        open(&program, &app.profile().directory().join("window")).map_err(|error| error.to_string())?;
    program.manage(Shell::new(app, events, window, folder));

    let handle = program.handle().clone();
    let status = program.run_return(|_, _| {});
    runtime.block_on(handle.state::<Shell>().shut_down());
    Ok(if status == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Tells someone who has no terminal why no window opens.
pub fn show_failure(problem: &Problem) {
    if has_display() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title(t!("ui-cannot-start")).set_description(&problem.message).show();
    }
}

/// GTK's own fields stop blinking after ten seconds. WebKit's go on for ever, and redraw the window each time.
/// With blinking switched off, WebKit would wake for every frame, so a blink takes weeks instead.
#[cfg(target_os = "linux")]
fn keep_caret_still() {
    use gtk::prelude::GtkSettingsExt;
    gtk::Settings::default().inspect(|settings| settings.set_gtk_cursor_blink_time(i32::MAX));
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn open(program: &tauri::App, storage: &Path) -> tauri::Result<WebviewWindow> {
    WebviewWindowBuilder::new(program, "main", WebviewUrl::default())
        .title("Snotra")
        .inner_size(1280.0, 800.0)
        .min_inner_size(420.0, 480.0)
        .prevent_overflow()
        .data_directory(storage.to_owned())
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false)
        .on_permission_request(|_, _| PermissionResponse::Deny)
        .build()
}

fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str().unwrap_or_default()) == own
        && url.port().is_none()
        && matches!(url.path(), "" | "/")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_window_navigates_only_to_its_own_page() {
        let allowed = |url: &str| is_own_page(&url.parse().unwrap());
        assert!(allowed("tauri://localhost") && allowed("tauri://localhost/"));
        for url in [
            "https://example.com/",
            "http://tauri.localhost/",
            "tauri://localhost.example.com/",
            "tauri://localhost/assets/icon.svg",
            "file:///etc/passwd",
            "data:text/html,x",
            "about:blank",
        ] {
            assert!(!allowed(url), "{url}");
        }
    }
}
