//! The user's environment, and the clean one that a command gets.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

/// Variables by name.
pub(crate) type Variables = BTreeMap<OsString, OsString>;

/// Say who and where the user is, and hold no secret.
const PASSED: &[&str] = &["USER", "LOGNAME", "LANG", "LANGUAGE", "TZ"];

/// Nobody is there to page, edit or type a password.
const UNATTENDED: &[(&str, &str)] = &[
    ("TERM", "dumb"),
    ("NO_COLOR", "1"),
    ("PAGER", "cat"),
    ("GIT_PAGER", "cat"),
    ("EDITOR", "false"),
    // Keeps a prepared message, as in `rebase --continue`. An empty one still ends the commit.
    ("GIT_EDITOR", "true"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("PYTHONUNBUFFERED", "1"),
];

/// Whoever runs Snotra.
#[derive(Clone, Debug)]
pub struct User {
    /// The home folder, as `HOME` spells it.
    pub home: PathBuf,
    /// The environment. An unsandboxed command gets all of it, so provider keys must be left out.
    pub variables: BTreeMap<OsString, OsString>,
}

impl User {
    /// The user of this process, without the variables for whose name and value `holds_key` holds.
    pub fn current(holds_key: impl Fn(&str, &str) -> bool) -> io::Result<Self> {
        let home =
            std::env::home_dir().ok_or_else(|| io::Error::other("there is no home folder: set HOME"))?;
        let variables = std::env::vars_os()
            // Windows ignores the case of names, so its `Path` would compete with a `PATH` that is set here.
            .map(|(name, value)| (if cfg!(windows) { name.to_ascii_uppercase() } else { name }, value))
            .chain(crate::login_path::path().map(|path| ("PATH".into(), path)))
            .filter(|(name, value)| !holds_key(&name.to_string_lossy(), &value.to_string_lossy()))
            .collect();
        Ok(Self { home, variables })
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&OsStr> {
        self.variables.get(OsStr::new(name)).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }

    /// The folders on `PATH`.
    pub(crate) fn path(&self) -> Vec<PathBuf> {
        folders_on(self.variable("PATH"))
    }

    /// What an unsandboxed command gets.
    pub(crate) fn whole_environment(&self) -> Variables {
        let mut variables = self.variables.clone();
        variables.extend(named(UNATTENDED));
        if cfg!(windows) {
            // Python would write to a pipe in the system's code page.
            variables.extend(named(&[("PYTHONIOENCODING", "utf-8")]));
        }
        for display in ["DISPLAY", "WAYLAND_DISPLAY"] {
            variables.remove(OsStr::new(display));
        }
        variables
    }

    /// What a sandboxed command starts from.
    pub(crate) fn clean_environment(&self, home: &Path, temp: &Path) -> Variables {
        let is_passed = |name: &str| PASSED.contains(&name) || LOCALE.contains(&name);
        let passed = self.variables.iter().filter(|(name, _)| name.to_str().is_some_and(is_passed));
        let mut variables: Variables = passed.map(|(name, value)| (name.clone(), value.clone())).collect();
        variables.extend(named(UNATTENDED));
        variables.extend([
            ("HOME".into(), home.into()),
            ("TMPDIR".into(), temp.into()),
            ("SHELL".into(), "/bin/sh".into()),
            ("PATH".into(), std::env::join_paths(self.path()).unwrap_or_default()),
        ]);
        variables
    }
}

/// Whether the user has a program of this name.
pub fn is_on_path(program: &str) -> bool {
    let (file, path) = (format!("{program}{}", std::env::consts::EXE_SUFFIX), crate::login_path::path());
    folders_on(path.as_deref())
        .iter()
        .any(|folder| is_program(&folder.join(&file)) && !is_placeholder(folder, program))
}

/// Windows and macOS come with a "Python" that only offers to install it.
fn is_placeholder(folder: &Path, program: &str) -> bool {
    const DEVELOPER_TOOLS: [&str; 3] =
        ["/Library/Developer/CommandLineTools", "/Applications/Xcode.app", "/var/db/xcode_select_link"];
    if !program.starts_with("python") {
        return false;
    }
    if cfg!(windows) {
        // The Store's real one brings pip.
        return folder.ends_with("WindowsApps") && !folder.join("pip.exe").exists();
    }
    cfg!(target_os = "macos")
        && folder == Path::new("/usr/bin")
        && !DEVELOPER_TOOLS.iter().any(|tools| Path::new(tools).exists())
}

/// A relative folder is left out, since it would let the open folder pose as any program.
pub(crate) fn folders_on(path: Option<&OsStr>) -> Vec<PathBuf> {
    let path = path.unwrap_or(OsStr::new("/usr/local/bin:/usr/bin:/bin"));
    std::env::split_paths(path).filter(|folder| folder.is_absolute()).collect()
}

/// Named one by one, because `LC_*` is also a known way to carry anything through ssh.
const LOCALE: &[&str] =
    &["LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME"];

/// Points a command's HTTP clients at the proxy.
pub(crate) fn proxy_variables(proxy: SocketAddr) -> Variables {
    let url = format!("http://{proxy}");
    let own = "localhost,127.0.0.1,::1";
    let list = [
        ("HTTP_PROXY", url.as_str()),
        ("http_proxy", &url),
        ("HTTPS_PROXY", &url),
        ("https_proxy", &url),
        ("NO_PROXY", own),
        ("no_proxy", own),
        ("NODE_USE_ENV_PROXY", "1"),
    ];
    named(&list).collect()
}

fn named<'a>(list: &'a [(&str, &str)]) -> impl Iterator<Item = (OsString, OsString)> + use<'a> {
    list.iter().map(|(name, value)| (name.into(), value.into()))
}

/// Whether this is a file that can be run.
pub(crate) fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| {
        #[cfg(unix)]
        return file.is_file() && std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0;
        #[cfg(not(unix))]
        return file.is_file();
    })
}
