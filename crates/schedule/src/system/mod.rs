//! Has the system start a program every few minutes, for the user who is signed in.
//!
//! The schedulers' programs are not looked up on `PATH`, which may lead into an open folder.

mod launchd;
mod systemd;
mod windows;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

/// One profile's entry in the system's scheduler.
pub struct Entry {
    name: String,
    home: PathBuf,
    profile: PathBuf,
}

/// What the scheduler starts, and how often.
pub struct Wakeup {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Variables for it. The Task Scheduler takes none, and gives it the user's own.
    pub environment: Vec<(String, String)>,
    /// A divisor of 60.
    pub minutes: u8,
}

impl Entry {
    /// The entry for the profile at this real path, of the user with this `home`.
    pub fn new(home: &Path, profile: &Path) -> Self {
        let hash = blake3::hash(profile.as_os_str().as_encoded_bytes()).to_hex();
        Self {
            name: format!("snotra-tasks-{}", &hash[..8]),
            home: home.to_owned(),
            profile: profile.to_owned(),
        }
    }

    /// Whether it has been set.
    pub fn is_set(&self) -> bool {
        self.files().iter().all(|file| file.exists())
    }

    /// Sets it, unless it is set so already. If that fails, nothing is left of it.
    pub fn set(&self, wakeup: &Wakeup) -> io::Result<()> {
        let contents = match std::env::consts::OS {
            "windows" => vec![windows::definition(wakeup)],
            "macos" => vec![launchd::definition(&self.name, wakeup).into_bytes()],
            _ => systemd::units(wakeup).map(String::into_bytes).into(),
        };
        let files = Vec::from_iter(self.files().into_iter().zip(contents));
        if files.iter().all(|(file, content)| fs::read(file).is_ok_and(|there| there == *content)) {
            return Ok(());
        }
        let register = || {
            for (file, content) in &files {
                fs::create_dir_all(file.parent().unwrap_or(file))?;
                fs::write(file, content)?;
            }
            match std::env::consts::OS {
                "windows" => windows::register(&self.name, &files[0].0),
                "macos" => launchd::register(&self.name, &files[0].0, &self.home),
                _ => systemd::register(&self.name),
            }
        };
        register().inspect_err(|_| self.remove())
    }

    /// Takes it out. A scheduler that cannot be reached finds it gone when it next starts.
    pub fn remove(&self) {
        if !self.files().iter().any(|file| file.exists()) {
            return;
        }
        let _ = match std::env::consts::OS {
            "windows" => windows::unregister(&self.name),
            "macos" => launchd::unregister(&self.name, &self.home),
            _ => systemd::unregister(&self.name),
        };
        self.files().iter().for_each(|file| drop(fs::remove_file(file)));
    }

    fn files(&self) -> Vec<PathBuf> {
        match std::env::consts::OS {
            "windows" => vec![self.profile.join("tasks").join(format!("{}.xml", self.name))],
            "macos" => vec![self.home.join(format!("Library/LaunchAgents/{}.plist", self.name))],
            _ => systemd::files(&self.name, &self.home).into(),
        }
    }
}

/// Runs a scheduler's program. Its error is what it has printed.
fn run(program: &Path, arguments: &[&str]) -> io::Result<()> {
    if cfg!(debug_assertions) && std::env::var_os("SNOTRA_TEST_NO_SESSION").is_some() {
        return Err(io::Error::other("a test has no scheduler"));
    }
    let mut command = Command::new(program);
    // `CREATE_NO_WINDOW`, or a console would open over the app.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let output = command.args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(|error| io::Error::other(format!("{}: {error}", program.display())))?;
    if output.status.success() {
        return Ok(());
    }
    Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}

fn xml_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
fn odd_wakeup() -> Wakeup {
    let command = ["/opt/R&D 100%/snotra", "--profile", "/a \"b\"\n$HOME\\"].map(String::from).into();
    Wakeup { command, environment: vec![("PATH".into(), "/$x:/<50%>".into())], minutes: 15 }
}
