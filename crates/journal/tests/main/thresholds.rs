//! Both sides of each size at which the journal or the index works in another way.

use std::time::Duration;

use journal::{Limits, Obstacle};

use crate::scratch::{Scratch, undo};

#[track_caller]
fn assert_exact(scratch: &Scratch, turn: &str, script: &str) {
    scratch.assert_round_trip(turn, script);
    assert_eq!(scratch.journal.repairs(), 0, "{script}");
}

/// The second thread starts at 50 entries, and takes up to 8 batches of 48.
#[test]
fn a_directory_of_any_size_comes_back_when_first_seen_and_when_added_later() {
    for count in [1, 47, 48, 49, 50, 96, 97, 384, 385, 430] {
        let scratch = Scratch::new("");
        scratch.fill("letters", count);
        assert_exact(&scratch, "1", "sed -i s/Dear/Hello/ letters/*");
        scratch.fill("added", count);
        assert_exact(&scratch, "2", "rm -r added");
    }
}

/// The index lists on several threads from 32 directories on, and 256 at a time.
#[test]
fn any_number_of_directories_comes_back() {
    for count in [31, 32, 256, 257] {
        let scratch = Scratch::new("");
        for number in 0..count {
            scratch.fill(&format!("top/{number}"), 1);
        }
        assert_exact(&scratch, "1", "rm -r top");
    }
}

/// Up to 64 KiB a file is read ahead, and from 1 MiB on it has a pack of its own.
#[test]
fn a_file_of_any_size_comes_back() {
    let scratch = Scratch::new("");
    scratch.fill("d", 60);
    scratch
        .sh("for n in 0 65535 65536 65537 1048575 1048576 1048577; do head -c $n /dev/urandom > d/s$n; done");
    assert_exact(&scratch, "1", "for f in d/s*; do echo more >> $f; done");
    assert_exact(&scratch, "2", "rm -r d");
}

/// A shared pack is full at 32 MiB.
#[test]
fn copies_in_a_full_pack_and_in_the_next_come_back() {
    let scratch = Scratch::new("for n in $(seq 35); do head -c 1000000 /dev/urandom > $n; done");
    assert_exact(&scratch, "1", "rm *");
    assert_eq!(scratch.sh("ls ../profile/*/packs | wc -l"), "2");
}

#[test]
fn the_largest_file_is_copied_and_a_larger_one_is_named() {
    let limits = Limits { largest_file: 1000, ..Limits::default() };
    let scratch =
        Scratch::with("head -c 1000 /dev/urandom > fits; head -c 1001 /dev/urandom > larger", limits);
    scratch.command("1", "rm fits larger");
    let left = scratch.reverted(undo()).left;
    assert!(matches!(&left[..], [(path, Obstacle::NoCopy)] if path.ends_with("larger")), "{left:?}");
    assert_eq!(scratch.sh("wc -c *"), "1000 fits");
}

#[test]
fn a_survey_that_commits_after_every_entry_finds_the_same() {
    let scratch = Scratch::with("", Limits { longest_transaction: Duration::ZERO, ..Limits::default() });
    scratch.fill("a/b", 60);
    scratch.fill("a/c", 60);
    assert_exact(&scratch, "1", "mv a/b b; sed -i s/Dear/Hello/ a/c/*");
    assert_exact(&scratch, "2", "rm -r a b");
}

/// The system takes paths of up to 4,096 bytes.
#[test]
fn a_tree_with_longer_paths_than_the_system_takes_comes_back() {
    let nest = "python3 -c 'import os\nfor n in range(30): os.mkdir(\"d\" * 200); os.chdir(\"d\" * 200); open(\"f\", \"w\").write(str(n))'";
    let list = "find . -type f -execdir cat {} ';' | wc -c";
    let scratch = Scratch::new(nest);
    scratch.command("1", "find . -name f -execdir sh -c 'echo > f' ';'");
    assert_eq!(scratch.sh(list), "30");
    scratch.command("2", "rm -r d*");
    scratch.reverted(undo());
    assert_eq!(scratch.sh(list), "30");
    scratch.reverted(undo());
    assert_eq!(scratch.sh(list), "50");
}
