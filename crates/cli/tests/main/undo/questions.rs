//! What undo and the file tools ask before they put a file at risk, and folders that move.

use testkit::*;

fn with_notes() -> World {
    let w = crate::world();
    w.put("notes.txt", "plain notes\n");
    w
}

#[test]
fn undoing_an_older_turn_names_the_later_one_and_can_take_back_both() {
    let w = with_notes();
    w.turn([edit("notes.txt", "plain", "fancy")]).auto().play();
    w.turn([edit("notes.txt", "notes", "words"), write("new.txt", "new")]).auto().play();
    let asked = w.snotra(&["undo", "1"]).failed();
    assert!(
        asked.contains("Turn 2 has since changed notes.txt") && asked.contains("--with-later"),
        "{asked}"
    );
    assert!(w.snotra(&["undo", "1", "--with-later"]).ok().contains("turn 2"));
    assert_eq!((w.get("notes.txt").unwrap().as_str(), w.get("new.txt")), ("plain notes\n", None));
    assert!(w.snotra(&["undo"]).failed().contains("nothing to undo"));
}

#[test]
fn a_file_that_is_open_elsewhere_is_asked_about_in_auto_and_by_undo() {
    let w = with_notes();
    w.put(".~lock.notes.txt#", "somebody");
    let t = w.turn([edit("notes.txt", "plain", "fancy")]).auto().play();
    assert!(t.card(0).to_string().contains("notes.txt is open in another program"), "{}", t.card(0));
    assert_eq!(w.get("notes.txt").unwrap(), "plain notes\n");

    let steps = [edit("notes.txt", "plain", "fancy"), edit("notes.txt", "notes", "words")];
    assert_eq!(w.turn(steps).auto().answer("once").play().asked(), [1, 0]);
    assert!(w.snotra(&["undo"]).failed().contains("notes.txt is open in another program"));
    w.sh("rm .~lock*");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get("notes.txt").unwrap(), "plain notes\n");
}

#[test]
fn what_a_command_without_the_sandbox_moved_in_is_not_removed_unasked() {
    let w = with_notes();
    w.confirmed(&["permissions", "sandbox", "off"]);
    // Between drives, `mv` is this.
    let only = w.put(w.home.join("a.pdf"), "the only copy");
    w.turn([shell(format!("cp {0} . && rm {0}", only.display()))]).auto().play();
    assert!(w.snotra(&["undo"]).failed().contains("a.pdf may be the only copy"));
    assert_eq!(w.get("a.pdf").unwrap(), "the only copy");
}

#[test]
fn chats_and_undo_follow_a_folder_that_is_moved_and_stay_with_one_that_is_replaced() {
    let mut w = with_notes();
    w.turn([edit("notes.txt", "plain", "fancy")]).auto().prompt("Make it fancy").play();
    let earlier = w.folder.clone();
    w.folder = w.home.join("archive/project 2027");
    std::fs::create_dir(w.home.join("archive")).unwrap();
    std::fs::rename(&earlier, &w.folder).unwrap();
    assert!(w.snotra(&["chats", "list"]).ok().contains("Make it fancy"));

    w.sh("cp -a . ../restored; cd ..; mv 'project 2027' old; mv restored 'project 2027'");
    assert!(w.snotra(&["chats", "list"]).ok().contains("Make it fancy"));
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get("notes.txt").unwrap(), "plain notes\n");

    w.folder = earlier;
    std::fs::create_dir(&w.folder).unwrap();
    assert!(!w.snotra(&["chats", "list"]).ok().contains("Make it fancy"));
}

#[test]
fn commands_go_on_beside_a_path_that_is_longer_than_the_system_takes() {
    let w = with_notes();
    let nest = "python3 -c 'import os\nfor n in range(30): os.mkdir(\"d\" * 200); os.chdir(\"d\" * 200)\nopen(\"f\", \"w\").write(\"deep\")'";
    w.sh(nest);
    let show = "find . -name f -execdir cat {} ';'";
    let t = w.turn([shell(show), shell("rm -r dd*"), shell("echo after")]).auto().play();
    assert_eq!([t.results[0].trim(), t.results[2].trim()], ["deep", "after"]);
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh(show).trim(), "deep");
}

#[test]
fn a_hidden_file_at_such_a_path_stays_hidden_and_stops_nothing() {
    let w = with_notes();
    w.sh("python3 -c 'import os\nfor n in range(30): os.mkdir(\"d\" * 200); os.chdir(\"d\" * 200)\nopen(\".env\", \"w\").write(\"heron\")'");
    let t = w.turn([shell("find . -name .env -execdir cat {} ';'; echo after")]).auto().play();
    assert!(t.results[0].contains("after") && !t.results[0].contains("heron"), "{}", t.results[0]);
}
