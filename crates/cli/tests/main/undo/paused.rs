//! Commands that are paused at each change, so that the file is kept first.

use testkit::*;

use super::{both_ways, journal, python, tree};
use crate::world;

fn room_taken(w: &World) -> u64 {
    w.sh(&format!("du -sk {:?} | cut -f1", journal(w))).parse::<u64>().unwrap() << 10
}

#[test]
fn a_command_gets_the_same_results_as_without_snotra() {
    let script = r"
        umask 027; echo 1 > a; mkdir -p d/e; stat -c %a a d; umask 022
        echo out > /dev/stdout; echo gone > /dev/null; exec 7> b; echo seven > /proc/self/fd/7; cat b
        mkfifo p; (echo piped > p) & cat p; wait; rm p
        ln -s d/e l; echo 2 > l/f; ln -s missing m; echo 3 > m; cat d/e/f missing; ln a d/a; stat -c %h a
        printf '#!/bin/sh\necho ran' > s; chmod +x s; ./s
        (cd d/e; echo 4 > ../../up; mv f ../g); cat up d/g
        touch -d @1.5 a d; touch -hd @7 l; touch -a a; cp -p a c; stat -c %.1Y a c d l
        chown $(id -u):$(id -g) a d; chgrp -h $(id -g) l; chmod u+s s; chown $(id -u) s; stat -c %a s
        for wrong in 'chown 7 a' 'chgrp 7 d' 'touch -h none' 'rmdir d' 'rm d' 'mkdir a' 'mv -T a d' 'touch no/x' 'touch a/x' 'ln a b' 'mkdir d/.' 'rmdir l/'
        do $wrong 2>&1; done
        (set -C; echo 5 > a) 2>/dev/null || echo exists; chmod 444 a; (echo 6 > a) 2>/dev/null || echo refused
        true";
    let w = world();
    w.put(w.home.join("script"), script);
    let plain = w.sh("mkdir ../plain; cd ../plain; LC_ALL=C bash ~/script | cat");
    let t = w.turn([shell(format!("export LC_ALL=C\n{script}"))]).auto().play();
    assert!(plain.contains("piped") && t.results[0].contains(&plain), "{plain}\n{}", t.results[0]);
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("ls -A"), "");
}

#[test]
fn every_way_to_write_is_undone() {
    both_ways(|w| {
        w.sh("for n in a b c d e f g h i j; do seq 2000 > $n; echo $n >> $n; done");
        let before = tree(&w);
        let code = r#"
import ctypes, mmap, os
libc = ctypes.CDLL(None)
mmap.mmap(os.open("a", os.O_RDWR), 0)[:3] = b"map"
os.truncate("b", 1)
os.ftruncate(os.open("c", os.O_WRONLY), 1)
libc.fallocate(os.open("d", os.O_WRONLY), 3, ctypes.c_long(0), ctypes.c_long(4096))
open("/proc/self/fd/%d" % os.open("e", os.O_RDONLY), "w").write("again")
os.open("f", os.O_RDONLY | os.O_TRUNC)
os.link("g", "other"); open("other", "w").write("linked"); os.remove("other")
libc.renameat2(-100, b"h", -100, b"i", 2)
os.fchmod(os.open("j", os.O_RDONLY), 0o600)
print("all done")"#;
        let t = w.turn([python(code)]).auto().play();
        assert!(t.results[0].contains("all done"), "{}", t.results[0]);
        assert_eq!(t.events_of("turn_changes")[0]["changes"]["count"], 10);
        w.snotra(&["undo"]).ok();
        assert_eq!(tree(&w), before);
    });
}

#[test]
fn a_second_thread_that_swaps_the_path_destroys_nothing() {
    let w = world();
    w.sh("for n in $(seq 100 399); do echo $n > keep$n; done");
    let before = tree(&w);
    let code = r#"
import ctypes, threading
libc, path, number = ctypes.CDLL(None), ctypes.create_string_buffer(b"nothing"), 100
def swap():
    while number < 400:
        ctypes.memmove(path, b"keep%d" % number, 7)
        ctypes.memmove(path, b"nothing", 7)
threading.Thread(target=swap).start()
while number < 400:
    libc.unlink(path) if number % 2 else libc.truncate(path, 0)
    number += 1"#;
    w.turn([python(code)]).auto().play();
    assert_ne!(tree(&w), before);
    w.snotra(&["undo"]).ok();
    assert_eq!(tree(&w), before);
}

#[test]
fn a_deleted_file_of_any_size_comes_back_as_it_was() {
    let w = world();
    w.sh("truncate -s 25G film.mov; echo end >> film.mov; echo 1 > one; ln one two; touch -d 2020-01-01 *");
    let describe = || w.sh("stat -c '%n %s %Y %h' *; tail -c 4 film.mov");
    let before = describe();
    let t = w.turn([shell("rm *")]).auto().play();
    assert_eq!((t.asked(), w.sh("ls")), (vec![0], String::new()));
    assert!(w.snotra(&["changes"]).ok().contains("MB kept"));
    w.snotra(&["undo"]).ok();
    assert_eq!(describe(), before);
}

#[test]
fn a_file_that_cannot_be_kept_is_named_on_a_card_first_in_auto_too() {
    let w = world();
    w.sh("truncate -s 25G film.mov");
    let t = w.turn([shell("echo 1 > film.mov; echo 2 > other")]).auto().play();
    assert!(t.asked() == [1] && t.card(0).to_string().contains("film.mov"), "{:?}", t.results);
    assert_eq!(
        (t.card(0).to_string().contains("irreversible"), w.sh("stat -c %s film.mov other")),
        (true, "26843545600\n2".into())
    );
    assert!(t.results[0].contains("film.mov could not be kept"), "{}", t.results[0]);

    w.turn([shell("echo 1 > film.mov")]).auto().answer("once").play();
    assert_eq!(w.get("film.mov").unwrap(), "1\n");
    let undone = w.snotra(&["undo"]);
    assert!((undone.failed() + &undone.stdout).contains("film.mov could not be restored"), "{undone:?}");
}

#[test]
fn a_large_file_that_is_moved_and_then_overwritten_comes_back() {
    let w = world();
    w.sh("head -c 3000000 /dev/urandom > large; cp large linked; ln linked twin");
    let before = tree(&w);
    w.turn([shell("mv large moved; rm linked"), shell("echo 1 > moved; echo 2 > twin")]).auto().play();
    w.snotra(&["undo"]).ok();
    assert_eq!(tree(&w), before);
}

#[test]
fn a_command_that_changes_nothing_copies_nothing() {
    let w = world();
    w.sh("for n in $(seq 20); do head -c 500000 /dev/urandom > $n.jpg; done; echo TOKEN=hunter2 > .env");
    w.turn([shell("ls; cat 1.jpg > /tmp/copy")]).auto().play();
    assert!(room_taken(&w) < 1 << 20 && !w.profile_holds("hunter2"));
}

#[test]
fn what_the_user_saves_during_a_command_is_left_alone() {
    let w = world();
    w.sh("echo draft | tee letter notes");
    let save = |event: &Value, _: &Input| {
        if event["type"] == "step_output" {
            w.sh("echo typed > letter; touch saved");
        }
    };
    let command = "echo started; until test -e saved; do sleep 0.02; done; echo agent > notes";
    w.turn([shell(command)]).auto().on_event(save).play();
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("ls; cat letter notes"), "letter\nnotes\nsaved\ntyped\ndraft");
}

#[test]
fn dependency_folders_and_opened_outside_folders_are_covered() {
    let w = world();
    w.put("node_modules/left/index.js", "patched");
    let archive = w.put(w.home.join("archive/2026.txt"), "last year").parent().unwrap().to_owned();
    let command = format!("rm -r node_modules; mv {archive:?}/2026.txt .; echo new > {archive:?}/new");
    w.turn([call("shell", json!({ "command": command, "write": [archive] }))]).auto().answer("once").play();
    assert_eq!(w.sh("ls . ~/archive | grep -v /"), ".:\n2026.txt\n\nnew");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("cat node_modules/left/index.js ~/archive/*; ls"), "patchedlast yearnode_modules");
}

#[test]
fn discarding_a_turn_frees_its_room() {
    let w = world();
    w.sh("head -c 5000000 /dev/urandom > large");
    w.turn([shell("rm large")]).auto().play();
    assert!(room_taken(&w) > 5_000_000);
    w.snotra(&["changes", "discard", "--yes", "1"]).ok();
    assert!(room_taken(&w) < 1 << 20);
}

#[test]
fn a_kill_at_any_moment_loses_nothing() {
    both_ways(|w| {
        w.sh("for d in $(seq 8); do mkdir $d; for n in $(seq 75); do echo $d $n > $d/$n; done; done");
        let before = tree(&w);
        for gone in ["1/1", "3/40", "6/9"] {
            let kill = |event: &Value, input: &Input| {
                if event["type"] == "step_started" {
                    wait_until("the command is under way", || w.get(gone).is_none());
                    w.sh(&format!("kill -9 {}", input.pid));
                }
            };
            w.turn([shell("sed -i s/1/one/ 2/* 7/*; rm -r *; sleep 60")]).auto().on_event(kill).try_play();
            w.snotra(&["undo", "--overwrite"]).ok();
            assert_eq!(tree(&w), before, "killed after {gone}");
        }
    });
}

#[test]
fn what_a_job_changes_is_part_of_its_turn() {
    let w = world();
    let (job, think) = super::job_that_deletes_notes(&w);
    w.turn([call("shell", json!({ "command": job, "background": true })), think]).auto().try_play();
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("ls"), "go\nnotes");
}

#[test]
fn the_mode_that_a_file_loses_with_chown_comes_back() {
    let w = world();
    w.sh("touch tool; chmod 4755 tool");
    let t = w.turn([shell("chown $(id -u) tool; stat -c %a tool")]).auto().play();
    assert!(t.asked() == [0] && t.results[0].starts_with("755"), "{:?}", t.results);
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("stat -c %a tool").trim(), "4755");
}

#[test]
fn an_attribute_is_not_destroyed_without_a_card() {
    let w = world();
    w.sh(r#"touch photo; python3 -c 'import os; os.setxattr("photo", "user.tag", b"holiday")'"#);
    let code = r#"
import os, shutil
shutil.copy2("photo", "copy"); os.setxattr("copy", "user.tag", b"work"); os.setxattr("photo", "user.new", b"1")
try: os.removexattr("photo", "user.tag")
except PermissionError: print(os.getxattr("photo", "user.tag"), os.getxattr("copy", "user.tag"))"#;
    let t = w.turn([python(code)]).auto().play();
    assert!(t.asked() == [1] && t.results[0].contains("b'holiday' b'work'"), "{:?}", t.results);
}
