//! Stored chats after a kill, with a damaged file and on a full disk.

use testkit::*;

/// The check with this id in `snotra doctor`.
fn check(w: &World, id: &str) -> Value {
    let checks: Value = w.snotra(&["doctor", "--json"]).stdout.parse().unwrap();
    checks.as_array().unwrap().iter().find(|check| check["id"] == id).unwrap().clone()
}

#[test]
fn a_damaged_chat_store_is_seen_by_doctor_and_mended_on_request_or_on_use() {
    for on_request in [true, false] {
        let w = crate::world();
        w.turn([say("One.")]).play();
        assert_eq!(check(&w, "chats")["ok"], true);
        w.sh("cd $SNOTRA_HOME/chats && rm -f chats.db-* && yes damage | head -c 9000 > chats.db");
        assert!(check(&w, "chats")["remedy"].as_str().unwrap().contains("snotra chats repair"));
        let said = match on_request {
            true => format!("{:?}", w.snotra(&["chats", "repair"])),
            false => format!("{:?}", w.turn([say("Two.")]).try_play()),
        };
        assert!(said.contains("chats-damaged-"), "{said}");
        w.turn([say("Three.")]).play();
        assert_eq!(check(&w, "chats")["ok"], true);
    }
}

#[test]
fn doctor_sees_a_damaged_journal() {
    let w = crate::world();
    w.turn([write("a.txt", "a")]).auto().play();
    assert_eq!(check(&w, "journal")["ok"], true);
    w.sh("for f in $(find $SNOTRA_HOME/journal -name '*.db'); do rm -f $f-*; yes damage | head -c 9000 > $f; done");
    assert!(check(&w, "journal")["remedy"].as_str().unwrap().contains("move that directory"));
}

#[test]
fn a_full_disk_is_called_one() {
    for room in [0, 8, 40, 100] {
        let mut w = crate::world();
        let script = format!(
            r#"d=$SNOTRA_HOME/chats; mkdir -p $d && mount -t tmpfs -o size=256k none $d && head -c {}k /dev/zero > $d/fill; "$@""#,
            256 - room
        );
        w.launcher = ["unshare", "-rm", "sh", "-c", &script, "sh"].map(String::from).into();
        let t = w.turn([say(&"long ".repeat(40_000))]).try_play();
        let said = format!("{}{:?}", t.stderr, t.events_of("turn_finished"));
        assert!(said.contains("is full") && !said.contains("I/O"), "{room}: {said}");
    }
}
