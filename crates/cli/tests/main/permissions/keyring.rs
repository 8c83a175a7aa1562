//! Keys in a real Secret Service, on a private D-Bus.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use testkit::*;

const KEY: &str = "stored-key-91b7e04c2fa6d3";

/// A bus with no activatable services, so that no prompt can open.
const BUS: &str = r#"<busconfig><type>session</type><listen>unix:dir=DIRECTORY</listen><policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"#;

struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn start_keyring(w: &mut World) -> [Daemon; 2] {
    let config = w.put(w.home.join("bus.conf"), BUS.replace("DIRECTORY", w.home.to_str().unwrap()));
    let mut bus = w
        .program("dbus-daemon")
        .args(["--nofork", "--print-address", "--config-file"])
        .arg(config)
        .spawn()
        .unwrap();
    let address = BufReader::new(bus.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    w.set_env("DBUS_SESSION_BUS_ADDRESS", address);
    let mut keyring = w.program("gnome-keyring-daemon");
    let mut keyring = keyring
        .args(["--foreground", "--unlock", "--components=secrets"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    keyring.stdin.take().unwrap().write_all(b"password").unwrap();
    let daemons = [Daemon(keyring), Daemon(bus)];
    wait_until("the keyring is up", || {
        ask_service(w, "ReadAlias string:default").contains("/collection/login")
    });
    daemons
}

fn ask_service(w: &World, call: &str) -> String {
    w.sh(&format!(
        "dbus-send --session --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets \
         org.freedesktop.Secret.Service.{call} || true"
    ))
}

#[test]
fn keys_lie_in_the_keyring_and_outlast_its_absence() {
    let mut w = crate::world();
    let keyring = start_keyring(&mut w);
    w.put("dump.txt", KEY);
    w.put("private.txt", "private");
    w.snotra_reading(KEY, &["key", "set", "openai"]).ok();
    w.snotra(&["block", "add", "--path", "private.txt"]).ok();
    w.confirmed(&["allow", "add", "--command", "ls"]);
    assert_eq!(w.snotra(&["key", "list", "--json"]).json()["in_keyring"], true);
    assert!(!w.profile_holds(KEY) && !w.profile_holds("\"value\""));
    let stored = |w: &World| ["permissions.json", "keys.json"].map(|name| w.get(w.profile.join(name)));
    let before = stored(&w);

    let rests = |w: &World| {
        assert_eq!(w.snotra(&["permissions", "--json"]).json()["trust"], "locked");
        assert_eq!(w.turn([shell("ls"), read("private.txt")]).auto().play().asked(), [1, 0]);
        for arguments in
            [&["permissions", "reset"][..], &["block", "add", "--path", "b"], &["key", "remove", "openai"]]
        {
            assert!(w.snotra_typing("yes", arguments).failed().contains("keyring"), "{arguments:?}");
        }
        assert_eq!(stored(w), before);
    };
    ask_service(&w, "Lock array:objpath:/org/freedesktop/secrets/collection/login");
    rests(&w);
    drop(keyring);
    rests(&w);

    let _keyring = start_keyring(&mut w);
    let t = w.turn([shell("ls"), read("dump.txt")]).play();
    assert_eq!(t.asked(), [0, 0]);
    assert!(t.results[1].starts_with("[Withheld"));
}
