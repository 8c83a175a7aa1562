//! Files that get another date and keep their content.

use testkit::*;

use super::{python, summaries};
use crate::world;

fn dates(w: &World) -> String {
    w.sh("stat -c '%n %a %.9Y' *")
}

#[test]
fn every_way_to_set_a_date_is_undone_and_redone() {
    let w = world();
    w.sh(
        "for n in a b c d e f g; do echo $n > $n; done; touch -d 1965-05-05 a; touch -d @1000.25 b c d e f g",
    );
    let before = dates(&w);
    let code = r#"
import ctypes, os, platform
os.utime("b", (5, 5)); os.utime("b", (6, 6))
os.utime(os.open("c", os.O_RDONLY), (7, 7))
os.chmod("d", 0o600); os.utime("d")
if platform.machine() == "x86_64":
    ctypes.CDLL(None).syscall(235, b"e", (ctypes.c_long * 4)(1, 0, 8, 500000))
    ctypes.CDLL(None).syscall(132, b"f", (ctypes.c_long * 2)(1, 9))
else:
    os.utime("e", (1, 8.5)); os.utime("f", (1, 9))"#;
    let t = w.turn([shell("touch a; touch -a g"), python(code), shell("touch -d @3 a")]).auto().play();
    assert_eq!(w.sh("stat -c %.1Y a b c e f").replace('\n', " "), "3.0 6.0 7.0 8.5 9.0");
    assert_eq!(summaries(&t, "turn_changes"), ["6 files changed"]);
    let after = dates(&w);
    assert!(w.snotra(&["undo"]).ok().contains("6 files restored"));
    assert_eq!(dates(&w), before);
    w.snotra(&["redo"]).ok();
    assert_eq!(dates(&w), after);
}

#[test]
fn a_date_never_makes_undo_ask_or_takes_back_an_edit() {
    let w = world();
    w.sh("echo 1 | tee letter notes; touch -d @1000 letter notes");
    w.turn([shell("touch letter notes; echo 1 > new")]).auto().play();
    w.sh("echo typed > letter");
    w.turn([shell("echo 2 > notes")]).auto().play();
    let edited = w.sh("stat -c '%n %a %.9Y' letter notes");
    w.snotra(&["undo", "1"]).ok();
    assert_eq!((dates(&w), w.sh("cat *")), (edited, "typed\n2".into()));
}
