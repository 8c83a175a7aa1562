//! Tells the user of a run that they are not watching, through the system's notifications.
//!
//! A child process shows it, so that this program links no GUI library. As for the system dialog, `PATH` is not
//! searched, and text travels as an argument or a variable, never as part of a script.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use catalogue::t;
use protocol::tasks::RunInfo;
use tokio::process::Command;

/// A desktop that does not answer must not keep the program from ending.
const PATIENCE: Duration = Duration::from_secs(5);

/// Says that a run waits or has ended. If there is no desktop to tell, the inbox has it all the same.
pub async fn announce(run: &RunInfo) {
    // A model may have written some of the summary. It goes into the heading, since a body may be read as markup.
    let (heading, body) = (&run.summary, t!("inbox-notification"));
    let mut command = if cfg!(windows) {
        const SCRIPT: &str = "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; \
            $icon = New-Object Windows.Forms.NotifyIcon; $icon.Icon = [Drawing.SystemIcons]::Information; \
            $icon.Visible = $true; $icon.ShowBalloonTip(4000, $env:SNOTRA_TITLE, $env:SNOTRA_TEXT, 'Info'); \
            Start-Sleep 3; $icon.Dispose()";
        let root = std::env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
        let mut command =
            Command::new(Path::new(&root).join(r"System32\WindowsPowerShell\v1.0\powershell.exe"));
        command
            .args(["-NoProfile", "-Command", SCRIPT])
            .env("SNOTRA_TITLE", heading)
            .env("SNOTRA_TEXT", body);
        command
    } else if cfg!(target_os = "macos") {
        const SCRIPT: &str =
            "on run argv\ndisplay notification (item 1 of argv) with title (item 2 of argv)\nend run";
        let mut command = Command::new("/usr/bin/osascript");
        command.args(["-e", SCRIPT, &body, heading]);
        command
    } else {
        let mut command = Command::new("/usr/bin/notify-send");
        command.args(["--app-name=Snotra", "--icon=snotra", "--", heading, &body]).env("LC_ALL", "C.UTF-8");
        command
    };
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true);
    let _ = tokio::time::timeout(PATIENCE, command.status()).await;
}
