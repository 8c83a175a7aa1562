//! An agent of the user's launchd.

use std::io;
use std::path::Path;

use super::{Wakeup, run, xml_text};

const LAUNCHCTL: &str = "/bin/launchctl";

/// The property list. launchd makes up for a time that the computer slept through, and `RunAtLoad` for a shutdown.
pub(super) fn definition(name: &str, Wakeup { command, environment, minutes }: &Wakeup) -> String {
    let string = |text: &String| format!("<string>{}</string>", xml_text(text));
    let command = String::from_iter(command.iter().map(string));
    let variables = environment.iter().map(|(name, value)| format!("<key>{name}</key>{}", string(value)));
    let variables = String::from_iter(variables);
    let times = (0..60).step_by(usize::from(*minutes));
    let times =
        String::from_iter(times.map(|at| format!("<dict><key>Minute</key><integer>{at}</integer></dict>")));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>{name}</string>
<key>ProgramArguments</key><array>{command}</array>
<key>EnvironmentVariables</key><dict>{variables}</dict>
<key>StartCalendarInterval</key><array>{times}</array>
<key>RunAtLoad</key><true/>
</dict></plist>
"#
    )
}

pub(super) fn register(name: &str, file: &Path, home: &Path) -> io::Result<()> {
    // There may be no earlier one.
    let _ = unregister(name, home);
    run(Path::new(LAUNCHCTL), &["bootstrap", &domain(home)?, &file.to_string_lossy()])
}

pub(super) fn unregister(name: &str, home: &Path) -> io::Result<()> {
    run(Path::new(LAUNCHCTL), &["bootout", &format!("{}/{name}", domain(home)?)])
}

/// The session of the user who owns `home`.
#[cfg(unix)]
fn domain(home: &Path) -> io::Result<String> {
    Ok(format!("gui/{}", std::os::unix::fs::MetadataExt::uid(&home.metadata()?)))
}

#[cfg(not(unix))]
fn domain(_: &Path) -> io::Result<String> {
    Err(io::ErrorKind::Unsupported.into())
}

#[test]
fn odd_paths_stay_text() {
    let list = definition("snotra-tasks-0", &super::odd_wakeup());
    assert!(
        list.contains("<string>/opt/R&amp;D 100%/snotra</string>") && list.contains("/$x:/&lt;50%&gt;"),
        "{list}"
    );
    assert_eq!(list.matches("<key>Minute</key>").count(), 4);
}
