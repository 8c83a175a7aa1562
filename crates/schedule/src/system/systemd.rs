//! A timer of the user's systemd.

use std::io;
use std::path::{Path, PathBuf};

use super::{Wakeup, run};

/// Where the service and the timer go.
pub(super) fn files(name: &str, home: &Path) -> [PathBuf; 2] {
    let configured = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let units = configured.unwrap_or_else(|| home.join(".config")).join("systemd/user");
    ["service", "timer"].map(|kind| units.join(format!("{name}.{kind}")))
}

/// The service and the timer. `Persistent` fires it at the start of a session if the computer was off.
pub(super) fn units(Wakeup { command, environment, minutes }: &Wakeup) -> [String; 2] {
    let command = Vec::from_iter(command.iter().map(|word| quoted(word))).join(" ");
    let variables = environment.iter().map(|(name, value)| quoted(&format!("{name}={value}")));
    let variables = Vec::from_iter(variables).join(" ");
    let unit = "[Unit]\nDescription=Snotra's tasks\n";
    [
        // The colon keeps a dollar sign in the command from being read as a variable.
        format!("{unit}\n[Service]\nType=oneshot\nExecStart=:{command}\nEnvironment={variables}\n"),
        format!(
            "{unit}\n[Timer]\nOnCalendar=*:0/{minutes}\nAccuracySec=1s\nPersistent=true\n\n\
             [Install]\nWantedBy=timers.target\n"
        ),
    ]
}

pub(super) fn register(name: &str) -> io::Result<()> {
    let timer = format!("{name}.timer");
    systemctl("enable", &timer).and_then(|()| systemctl("restart", &timer))
}

pub(super) fn unregister(name: &str) -> io::Result<()> {
    let timer = format!("{name}.timer");
    systemctl("stop", &timer).and(systemctl("disable", &timer))
}

fn systemctl(verb: &str, unit: &str) -> io::Result<()> {
    let places =
        ["/usr/bin/systemctl", "/bin/systemctl", "/run/current-system/sw/bin/systemctl"].map(Path::new);
    run(places.into_iter().find(|place| place.is_file()).unwrap_or(places[0]), &["--user", verb, unit])
}

fn quoted(word: &str) -> String {
    let escaped = word.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r");
    format!("\"{}\"", escaped.replace('%', "%%"))
}

#[test]
fn odd_paths_stay_one_word_each() {
    let [service, timer] = units(&super::odd_wakeup());
    assert!(
        service.contains(r#"ExecStart=:"/opt/R&D 100%%/snotra" "--profile" "/a \"b\"\n$HOME\\""#),
        "{service}"
    );
    assert!(service.contains(r#"Environment="PATH=/$x:/<50%%>""#) && timer.contains("OnCalendar=*:0/15\n"));
}
