//! What becomes of the links that keep deleted and replaced files.

use testkit::*;

use super::{journal, summaries, tree};
use crate::world;

const MOST_COPIED_DELETIONS: usize = 2_000;

#[test]
fn many_deleted_files_stay_links_and_are_shown_and_restored_like_few() {
    for (count, links) in [(MOST_COPIED_DELETIONS, 1), (MOST_COPIED_DELETIONS + 1, MOST_COPIED_DELETIONS + 1)]
    {
        let w = world();
        (1..count).for_each(|n| drop(w.put(format!("tree/{}/{n}", n / 100), format!("text {n}\n"))));
        w.sh("echo shared > twin; ln twin tree/twin; chmod 751 tree/0/7; touch -d @1000 tree/0/*");
        let describe = || w.sh("stat -c '%n %Y' tree/0/*");
        let before = (tree(&w), describe());
        w.turn([shell("rm -r tree")]).auto().play();
        assert_eq!(journal(&w).join("links").read_dir().unwrap().count(), links);
        assert!(w.snotra(&["diff", "--file", "tree/0/7"]).ok().contains("text 7"));
        w.sh("echo typed > twin");
        w.snotra(&["undo"]).ok();
        w.sh("echo shared > twin");
        assert!((tree(&w), describe()) == before, "{count} files");
        assert_eq!(w.sh("find tree -type f -links +1"), "");
    }
}

#[test]
fn a_file_that_is_written_anew_as_it_was_is_no_change() {
    let w = world();
    w.sh("echo tea > a; echo coffee > b; echo tee > c");
    let t = w.turn([shell("sed -i s/tea/tee/ *")]).auto().play();
    assert_eq!(summaries(&t, "call_changes"), ["1 file changed, +1 −1"]);
    assert_eq!(summaries(&t, "turn_changes"), ["1 file changed, +1 −1"]);
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("cat *"), "tea\ncoffee\ntee");
}

/// As when two archives with fixed dates are unpacked in turn, and the file system uses an inode again.
#[test]
fn two_files_with_one_inode_size_and_date_each_come_back() {
    let w = world();
    for (text, name) in [("first", "a"), ("other", "b")] {
        w.sh(&format!("echo {text} > ../file; touch -d @1000 ../file; ln ../file {name}"));
        w.turn([shell(format!("rm {name}"))]).auto().play();
    }
    w.snotra(&["undo", "1"]).ok();
    w.sh("echo third > ../file");
    w.snotra(&["undo", "2"]).ok();
    assert_eq!(w.sh("cat a b"), "first\nother");
}
