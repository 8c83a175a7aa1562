//! A task of Windows' Task Scheduler.

use std::io;
use std::path::{Path, PathBuf};

use super::{Wakeup, run, xml_text};

/// The task's XML, in the UTF-16 that `schtasks` expects. Its options alone give a task that pauses on battery and
/// does not make up for a missed time. `conhost --headless` keeps a console window from opening each time.
pub(super) fn definition(Wakeup { command, minutes, .. }: &Wakeup) -> Vec<u8> {
    let arguments = xml_text(&Vec::from_iter(command.iter().map(|word| quoted(word))).join(" "));
    let xml = format!(
        r#"<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
<Triggers><TimeTrigger>
<Repetition><Interval>PT{minutes}M</Interval></Repetition>
<StartBoundary>2020-01-01T00:00:00</StartBoundary>
</TimeTrigger></Triggers>
<Settings>
<MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
<DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
<StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
<StartWhenAvailable>true</StartWhenAvailable>
</Settings>
<Actions><Exec>
<Command>%SystemRoot%\System32\conhost.exe</Command>
<Arguments>--headless {arguments}</Arguments>
</Exec></Actions>
</Task>
"#
    );
    "\u{feff}".encode_utf16().chain(xml.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

pub(super) fn register(name: &str, file: &Path) -> io::Result<()> {
    run(&schtasks(), &["/Create", "/F", "/TN", name, "/XML", ordinary(&file.to_string_lossy())])
}

pub(super) fn unregister(name: &str) -> io::Result<()> {
    run(&schtasks(), &["/Delete", "/F", "/TN", name])
}

fn schtasks() -> PathBuf {
    let root = std::env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
    Path::new(&root).join(r"System32\schtasks.exe")
}

/// A real path on a drive, without the prefix that older programs do not take.
fn ordinary(path: &str) -> &str {
    path.strip_prefix(r"\\?\").filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(path)
}

/// No path holds a quotation mark, but a backslash at its end would escape the closing one.
fn quoted(word: &str) -> String {
    let word = ordinary(word);
    format!("\"{word}{}\"", &word[word.trim_end_matches('\\').len()..])
}

#[test]
fn paths_stay_one_word_each() {
    assert_eq!([r"\\?\C:\R&D\a b.exe", r"D:\"].map(quoted), [r#""C:\R&D\a b.exe""#, r#""D:\\""#]);
    assert!(definition(&super::odd_wakeup()).starts_with(b"\xff\xfe<\0?\0"));
}
