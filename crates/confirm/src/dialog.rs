//! The system dialog. It is a child process, or on Windows the system's message box, so the terminal program links no
//! GUI library and the window's page has no hold on it. Return, Escape and closing it all refuse. Text travels as an
//! argument or a variable, never as part of a script.

use std::path::{Path, PathBuf};

use catalogue::t;
use protocol::Problem;

/// A dialog does not scroll, and nobody may confirm what they could not see.
const MAX_LINES: usize = 30;
/// A dialog grows with its longest line, if need be past the edge of the screen.
pub(crate) const COLUMNS: usize = 80;

/// Whether a system dialog can be shown.
pub fn is_available() -> bool {
    program().is_some()
}

pub(crate) fn ask(text: &str) -> Result<bool, Problem> {
    let program = program().ok_or_else(|| t!("confirm-nobody"))?;
    // Indented, the rest of a point cannot pose as another one.
    let text = &crate::wording::wrapped(text, COLUMNS);
    if text.lines().count() > MAX_LINES {
        return Err(t!("confirm-too-long").into());
    }
    show(&program, text)
}

/// Not through PowerShell, which may show no dialog where a company has locked it down.
#[cfg(windows)]
#[allow(unsafe_code)]
fn show(_: &Path, text: &str) -> Result<bool, Problem> {
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: usize, text: *const u16, title: *const u16, style: u32) -> i32;
    }
    /// `MB_YESNOCANCEL`, `MB_ICONWARNING`, `MB_DEFBUTTON2` and `MB_DEFAULT_DESKTOP_ONLY`.
    const STYLE: u32 = 0x3 | 0x30 | 0x100 | 0x2_0000;
    const IDYES: i32 = 6;
    let wide = |text: &str| Vec::from_iter(text.replace('\0', " ").encode_utf16().chain([0]));
    let (text, title) = (wide(text), wide(&t!("confirm-title")));
    // SAFETY: both texts end in a NUL, and outlive the call.
    match unsafe { MessageBoxW(0, text.as_ptr(), title.as_ptr(), STYLE) } {
        0 => Err(t!("confirm-nobody").into()),
        button => Ok(button == IDYES),
    }
}

#[cfg(not(windows))]
fn show(program: &Path, text: &str) -> Result<bool, Problem> {
    use std::process::{Command, Stdio};
    let mut dialog = Command::new(program);
    let (title, allow, deny) = (t!("confirm-title"), t!("confirm-allow"), t!("confirm-deny"));
    if cfg!(target_os = "macos") {
        const SCRIPT: &str = "on run argv\n\
            display dialog (item 2 of argv) with title (item 1 of argv) with icon caution \
            buttons {item 3 of argv, item 4 of argv} default button 1 cancel button 1\n\
            end run";
        dialog.args(["-e", SCRIPT, &title, text, &deny, &allow]);
    } else {
        dialog.args(["--question", "--no-markup", "--default-cancel", "--width=560"]);
        dialog.args(
            [("title", &*title), ("text", text), ("ok-label", &allow), ("cancel-label", &deny)]
                .map(|(option, value)| format!("--{option}={value}")),
        );
        // zenity rejects arguments that its locale cannot spell, and lets variables redefine its exit codes.
        dialog.env("LC_ALL", "C.UTF-8");
        for outcome in ["OK", "CANCEL", "ESC", "ERROR", "EXTRA", "TIMEOUT"] {
            dialog.env_remove(format!("ZENITY_{outcome}")).env_remove(format!("DIALOG_{outcome}"));
        }
    }
    let status = dialog.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    Ok(status.map_err(|_| t!("confirm-nobody"))?.success())
}

/// `PATH` is not searched: it may lead into the open folder, where a command can leave a program that says yes.
pub(crate) fn program() -> Option<PathBuf> {
    let has = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let places: Vec<PathBuf> = if cfg!(debug_assertions) && has("SNOTRA_TEST_NO_SESSION") {
        Vec::new()
    } else if cfg!(windows) {
        vec![
            Path::new(&std::env::var_os("SystemRoot")?)
                .join(r"System32\WindowsPowerShell\v1.0\powershell.exe"),
        ]
    } else if cfg!(target_os = "macos") {
        vec!["/usr/bin/osascript".into()]
    } else if has("DISPLAY") || has("WAYLAND_DISPLAY") {
        vec!["/usr/bin/zenity".into(), "/run/current-system/sw/bin/zenity".into()]
    } else {
        Vec::new()
    };
    places.into_iter().find(|place| place.is_file())
}
