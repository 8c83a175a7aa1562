//! What a world needs from Windows, or from Wine.

use std::ffi::OsString;
use std::os::windows::fs::{symlink_dir, symlink_file};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::{Output, World, wait_until};

const DETACHED_PROCESS: u32 = 0x8;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Makes a link. Windows wants to know whether it leads to a directory.
pub fn symlink(destination: impl AsRef<Path>, path: impl AsRef<Path>) -> io::Result<()> {
    if path.as_ref().with_file_name(destination.as_ref()).is_dir() {
        symlink_dir(destination, path)
    } else {
        symlink_file(destination, path)
    }
}

/// Where worlds are made.
pub(crate) fn scratch() -> PathBuf {
    env::temp_dir()
}

pub(crate) fn variables(home: &Path) -> Vec<(&'static str, OsString)> {
    let temp = home.with_file_name("temp");
    fs::create_dir(&temp).unwrap();
    let mut variables = vec![
        ("USERPROFILE", home.into()),
        ("APPDATA", home.join(r"AppData\Roaming").into()),
        ("LOCALAPPDATA", home.join(r"AppData\Local").into()),
        ("TEMP", temp.clone().into()),
        ("TMP", temp.into()),
    ];
    for name in ["PATH", "PATHEXT", "SystemRoot", "ComSpec"] {
        variables.extend(env::var_os(name).map(|value| (name, value)));
    }
    variables
}

/// Leaves the program no console.
pub(crate) fn detach(command: &mut Command) {
    command.creation_flags(DETACHED_PROCESS);
}

/// Runs the line in Git's `sh`, or under Wine in that of Linux, which sees the same files.
pub(crate) fn sh(world: &World, line: &str) -> Output {
    let Ok(prefix) = env::var("WINEPREFIX") else {
        return Output::of(world.program("sh").args(["-c", line]).env("MSYS", "winsymlinks:nativestrict"));
    };
    let on_linux = |path: &Path| {
        let path = path.to_str().unwrap().replace('\\', "/");
        match path.strip_prefix("//") {
            Some(share) => format!("{prefix}/dosdevices/unc/{share}"),
            None => format!("{prefix}/dosdevices/{}{}", path[..1].to_lowercase(), &path[1..]),
        }
    };
    let results = tempfile::tempdir().unwrap();
    let script = r#"HOME=$1 SNOTRA_HOME=$2 sh -c "$3" > "$0/out" 2> "$0/err"; echo $? > "$0/rc"; mv "$0/rc" "$0/status""#;
    let mut command = world.program(r"Z:\bin\sh");
    command.args(["-c", script]).args([results.path(), &world.home, &world.profile].map(on_linux)).arg(line);
    #[allow(clippy::zombie_processes, reason = "Wine starts a Linux program, but cannot wait for it")]
    command.spawn().unwrap();
    wait_until("the line has run", || results.path().join("status").exists());
    let read = |name| String::from_utf8_lossy(&fs::read(results.path().join(name)).unwrap()).into_owned();
    let status = read("status").trim().parse().ok();
    Output { status, stdout: read("out"), stderr: read("err"), terminal: String::new() }
}

pub(crate) fn typing(world: &World, line: &str, arguments: &[&str]) -> Output {
    let screen = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut typist = world.program("python");
    typist.args(["-I", "-S", "-c", include_str!("typist.py"), line]).args([&*screen, &world.binary]);
    let output = Output::of(typist.args(arguments).creation_flags(CREATE_NO_WINDOW));
    Output { terminal: fs::read_to_string(screen).unwrap(), ..output }
}

pub(crate) fn kill(process: u32) {
    let ended = Command::new("taskkill").args(["/f", "/pid", &process.to_string()]).output().unwrap();
    assert!(ended.status.success(), "{ended:?}");
}
