//! The world is what the other tests take it for.
#![cfg(unix)]

use testkit::World;

#[test]
fn programs_run_as_an_ordinary_user_with_nothing_but_loopback() {
    let world = World::new("/bin/sh");
    assert_ne!(world.sh("id -u"), "0");
    world.put("mine.txt", "a");
    assert_eq!(world.sh("printf b >> mine.txt; cat mine.txt"), "ab");
    assert_eq!(world.sh("echo $DISPLAY$DBUS_SESSION_BUS_ADDRESS$XDG_RUNTIME_DIR"), "");
    if world.isolated {
        assert_eq!(world.sh("tail -n +2 /proc/net/route"), "");
    }
}

#[test]
fn a_prompt_on_the_terminal_gets_its_line() {
    let asking = "printf 'Sure? ' > /dev/tty; read line < /dev/tty; echo got $line";
    assert_eq!(World::new("/bin/sh").confirmed(&["-c", asking]), "got yes");
}

#[test]
fn the_screen_keeps_what_scrolled_off() {
    let world = World::new("/bin/sh");
    let mut terminal = world.terminal(&["-c", "seq 100"]);
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(terminal.text(), world.sh("seq 100"));
}
