//! An X server of the test's own, and the system's windows on it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Pid, Signal, kill_process_group};
use testkit::{Output, World, as_starter, wait_until};

use super::drag_source;

/// The title of the dialog that confirms a loosening.
const DIALOG: &str = "^Snotra: ";

/// A program from [`World::program`], which ends with all its children when this is dropped.
pub struct Running(pub Child);

impl Running {
    /// Starts a program that need not be listened to.
    pub fn quietly(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Starts a server, and waits for the line with which it says that it is ready.
    pub fn until_ready(command: &mut Command) -> (Self, String) {
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "{command:?} did not start");
        (Self(child), line.trim().to_owned())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

/// A screen without a window manager, on which windows lie where they ask to.
pub struct Screen {
    env: BTreeMap<String, OsString>,
    _server: Running,
}

impl Screen {
    /// Starts a screen, and makes it the world's.
    pub fn start(world: &mut World) -> Self {
        // Its one socket is abstract, and so belongs to the test's network namespace.
        let options = "-displayfd 1 -screen 0 1400x1000x24 -nolisten unix -noreset";
        // Servers with the same number would still share the file in /tmp that their keymap is compiled to.
        static STARTED: AtomicU32 = AtomicU32::new(0);
        let display =
            format!(":{}", 100 + (process::id() * 101 + STARTED.fetch_add(1, Ordering::Relaxed)) % 50_000);
        let (server, number) =
            Running::until_ready(world.program("Xvfb").arg(display).args(options.split(' ')));
        world.set_env("DISPLAY", format!(":{number}"));
        Self { env: world.env.clone(), _server: server }
    }

    /// Runs `xdotool` with these words.
    pub fn xdotool(&self, words: &[&str]) -> Output {
        Output::of(self.program("xdotool").args(words))
    }

    /// Waits for the window with this title, and gives it the keyboard.
    #[track_caller]
    pub fn focus(&self, title: &str) -> String {
        let mut found = None;
        wait_until(&format!("a window is called {title}"), || {
            found = self.find(title);
            found.is_some()
        });
        let window = found.unwrap();
        self.xdotool(&["windowfocus", "--sync", &window]).ok();
        window
    }

    /// Whether the system's dialog is open.
    pub fn shows_dialog(&self) -> bool {
        self.find(DIALOG).is_some()
    }

    /// Waits for the system's dialog, and presses this key in it.
    #[track_caller]
    pub fn press_in_dialog(&self, key: &str) {
        self.close_with(DIALOG, |_| self.xdotool(&["key", key]));
    }

    /// Waits for the system's dialog, and clicks on "Allow".
    #[track_caller]
    pub fn allow_in_dialog(&self) {
        self.accept(DIALOG);
    }

    /// Waits for the system's picker with this title, and chooses a path in it.
    #[track_caller]
    pub fn pick(&self, title: &str, path: &Path) {
        self.focus(title);
        self.xdotool(&["key", "ctrl+l", "ctrl+a", "type", "--delay", "2", path.to_str().unwrap()]).ok();
        self.accept(title);
    }

    /// Drags with the pointer, in steps.
    pub fn drag(&self, from: (i64, i64), to: (i64, i64)) {
        for step in 0..=9 {
            // The last step stays, which gives whoever takes the drop time to agree.
            let [x, y] =
                [(from.0, to.0), (from.1, to.1)].map(|(a, b)| (a + (b - a) * step.min(8) / 8).to_string());
            self.xdotool(&["mousemove", &x, &y, "sleep", "0.15"]).ok();
            if step == 0 {
                self.xdotool(&["mousedown", "1"]).ok();
            }
        }
        self.xdotool(&["mouseup", "1"]).ok();
    }

    /// Drags a file from another program to this point.
    pub fn drop_file(&self, file: &Path, at: (i64, i64)) {
        let mut source = self.program("/proc/self/exe");
        source.args(["--ignored", "drag_source::run"]).env(drag_source::VARIABLE, file).process_group(0);
        let mut source = Running::quietly(&mut source);
        self.focus("^Drag source$");
        self.drag(drag_source::CENTRE, at);
        wait_until("the drag has ended", || source.0.try_wait().unwrap().is_some());
        self.focus("^Snotra$");
    }

    /// Gives Snotra's window this size.
    pub fn resize(&self, width: u32, height: u32) {
        let window = self.focus("^Snotra$");
        self.xdotool(&["windowsize", "--sync", &window, &width.to_string(), &height.to_string()]).ok();
    }

    /// Clicks on the button at the bottom right of a system window, which is the one that goes ahead.
    fn accept(&self, title: &str) {
        self.close_with(title, |window| {
            let geometry = self.xdotool(&["getwindowgeometry", "--shell", window]).stdout;
            let inside = |name: &str, by: i32| {
                let size = geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<i32>().ok());
                (size.unwrap_or(by) - by).to_string()
            };
            let (x, y) = (inside("WIDTH=", 45), inside("HEIGHT=", 22));
            self.xdotool(&["mousemove", "--window", window, &x, &y, "click", "1"])
        });
    }

    /// A window that has just appeared may not listen yet, so `act` is repeated until it has closed.
    fn close_with(&self, title: &str, act: impl Fn(&str) -> Output) {
        let window = self.focus(title);
        wait_until(&format!("{title} has closed"), || {
            act(&window);
            self.xdotool(&["sleep", "0.2"]);
            self.find(title).as_ref() != Some(&window)
        });
        self.focus("^Snotra$");
    }

    fn find(&self, title: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", "--name", title]).stdout.lines().next().map(str::to_owned)
    }

    /// Saves a picture of Snotra's window, as whoever started the tests.
    pub fn photograph(&self, file: &Path) {
        let window = self.focus("^Snotra$");
        // Away from anything that would show a tooltip, and long enough for the last frame.
        self.xdotool(&["mousemove", "1399", "999", "sleep", "0.6"]).ok();
        let picture = self.program("import").args(["-window", &window, "-strip", "png:-"]).output().unwrap();
        assert!(picture.status.success(), "{picture:?}");
        as_starter(|| fs::write(file, picture.stdout)).unwrap();
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env_clear().envs(&self.env).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}
