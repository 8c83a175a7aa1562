//! Asking the user for a document's password, which so passes neither the model nor the window's page.

use std::process::{Command, Stdio};
use std::sync::Mutex;

use catalogue::t;
use tokio::sync::{mpsc, oneshot};

use crate::{Asker, dialog};

/// The chat on this process's terminal. It owns the keyboard, so it has to do the asking.
static SCREEN: Mutex<Option<mpsc::UnboundedSender<PasswordQuestion>>> = Mutex::new(None);

/// A question for the terminal's screen. Dropping it declines.
pub struct PasswordQuestion {
    /// What to ask.
    pub text: String,
    /// Takes the password.
    pub reply: oneshot::Sender<String>,
}

/// The questions of [`Asker::Terminal`] from now on. While nobody takes them, they are declined, so a run
/// without a person never waits for one.
pub fn password_questions() -> mpsc::UnboundedReceiver<PasswordQuestion> {
    let (sender, questions) = mpsc::unbounded_channel();
    *SCREEN.lock().unwrap_or_else(std::sync::PoisonError::into_inner) = Some(sender);
    questions
}

impl Asker {
    /// Asks for a password with this `text`. `None` if the user declines, or there is nobody to ask.
    pub async fn password(self, text: String) -> Option<String> {
        let (reply, answer) = oneshot::channel();
        if self == Self::Terminal {
            SCREEN.lock().ok()?.as_ref()?.send(PasswordQuestion { text, reply }).ok()?;
            return answer.await.ok();
        }
        // The dialog closes with the turn that has asked.
        let mut dialog = tokio::process::Command::from(in_dialog(&text)?);
        dialog.kill_on_drop(true).stdin(Stdio::null()).stderr(Stdio::null());
        let output = dialog.output().await.ok().filter(|output| output.status.success())?;
        Some(String::from_utf8(output.stdout).ok()?.trim_end_matches(['\r', '\n']).to_owned())
    }
}

/// A dialog that prints what is typed into it. As in [`dialog`], text is never part of a script.
fn in_dialog(text: &str) -> Option<Command> {
    let (mut dialog, title) = (Command::new(dialog::program()?), t!("reading-password-title"));
    // `CREATE_NO_WINDOW`, or a console would open over the app.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut dialog, 0x0800_0000);
    if cfg!(windows) {
        const SCRIPT: &str = "[Console]::OutputEncoding = New-Object Text.UTF8Encoding $false; \
            $given = $Host.UI.PromptForCredential($env:SNOTRA_TITLE, $env:SNOTRA_TEXT, 'Snotra', '', 'Generic', \
            'ReadOnlyUserName'); if (-not $given) { exit 1 }; \
            [Console]::Write($given.GetNetworkCredential().Password)";
        dialog.args(["-NoProfile", "-Command", SCRIPT]).env("SNOTRA_TEXT", text).env("SNOTRA_TITLE", title);
    } else if cfg!(target_os = "macos") {
        const SCRIPT: &str = "on run argv\n\
            text returned of (display dialog (item 2 of argv) with title (item 1 of argv) \
            default answer \"\" with hidden answer)\n\
            end run";
        dialog.args(["-e", SCRIPT, &title, text]);
    } else {
        // The label is no markup, but takes a backslash for an escape and an underscore for a shortcut.
        let text = crate::wording::wrapped(text, dialog::COLUMNS).replace('\\', "\\\\").replace('_', "__");
        dialog.args(["--entry", "--hide-text", &format!("--title={title}"), &format!("--text={text}")]);
        dialog.env("LC_ALL", "C.UTF-8");
    }
    Some(dialog)
}
