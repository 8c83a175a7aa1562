//! The file tools on a bad day.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::time::Duration;

use testkit::*;

use super::{delete, search};

#[test]
fn a_full_disk_loses_nothing() {
    let mut w = crate::world();
    // A drive of 64 kB, with the file on it and full, lasts as long as this one run.
    let script = r#"mount -t tmpfs -o size=64k none disk && echo old > disk/a.txt && { cat /dev/zero > disk/fill; "$@"; cp -r disk after; }"#;
    w.sh("mkdir disk");
    w.launcher = ["unshare", "-rm", "sh", "-c", script, "sh"].map(String::from).into();
    let t = w
        .turn([write("disk/a.txt", "new"), edit("disk/a.txt", "old", "new"), write("disk/b.txt", "x")])
        .auto()
        .play();
    assert!(t.results.iter().all(|result| result.contains("No space left")), "{:?}", t.results);
    assert_eq!(w.sh("ls -A after; cat after/a.txt").trim(), "a.txt\nfill\nold");
}

#[test]
fn a_kill_at_any_moment_leaves_the_old_file_or_the_new() {
    let w = crate::world();
    let version = |word: &str| format!("{word}\n{}", "a line that stays\n".repeat(20_000));
    for delay in [0, 1, 2, 4, 8, 16, 32] {
        w.put("a.txt", version("old"));
        let kill = |event: &Value, input: &Input| {
            if event["type"] == "step_started" {
                std::thread::sleep(Duration::from_millis(delay));
                let process = rustix::process::Pid::from_raw(input.pid as i32).unwrap();
                rustix::process::kill_process(process, rustix::process::Signal::KILL).unwrap();
            }
        };
        w.turn([edit("a.txt", "old", "new"), Step::raw(|http| http.stall())])
            .auto()
            .on_event(kill)
            .try_play();
        assert!([version("old"), version("new")].contains(&w.get("a.txt").unwrap()));
    }
}

#[test]
fn a_folder_that_is_renamed_while_a_card_is_open_is_left_alone() {
    let w = crate::world();
    w.put("a.txt", "old");
    let moved = w.home.join("moved");
    let rename = |_, _: &Value| {
        std::fs::rename(&w.folder, &moved).unwrap();
        "once"
    };
    let t = w.turn([delete("a.txt"), write("b.txt", "x")]).answer_with(rename).try_play();
    assert!(t.status == Some(1) && t.stderr.contains("has been moved or removed"), "{}", t.stderr);
    assert!(moved.join("a.txt").exists() && !moved.join("b.txt").exists() && !w.folder.exists());
}

#[test]
#[ignore = "writes 2 GB, and needs a release build to be quick"]
fn a_file_of_two_gigabytes_costs_bounded_memory() {
    let w = crate::world();
    let mut file = std::fs::File::create(w.folder.join("huge.log")).unwrap();
    // One half has lines, and the other is a single one.
    for block in ["a line in a log\n", "no line end here"].map(|part| part.repeat(1 << 16)) {
        (0..1024).for_each(|_| file.write_all(block.as_bytes()).unwrap());
    }
    file.write_all(b"\nneedle\n").unwrap();
    let mut peak_kib = 0;
    let measure = |event: &Value, input: &Input| {
        if event["type"] == "step_finished" {
            let status = std::fs::read_to_string(format!("/proc/{}/status", input.pid)).unwrap_or_default();
            let peak = status
                .split_once("VmHWM:")
                .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
            peak_kib = peak.unwrap_or(peak_kib);
        }
    };
    let last = call("read_file", json!({ "path": "huge.log", "offset": 67_108_866 }));
    let t = w.turn([last, search("needle"), edit("huge.log", "a", "b")]).on_event(measure).play();
    assert!(
        t.results[0].starts_with("needle\n") && t.results[1] == "huge.log:67108866:needle\n",
        "{:?}",
        t.results
    );
    assert!(t.results[2].contains("larger than") && (1..100 << 10).contains(&peak_kib), "{peak_kib} KiB");
}
