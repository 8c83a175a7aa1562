//! Systems without user namespaces, and without any sandbox: what cannot be enforced is asked.

use testkit::*;

use super::{SECRET, assert_holds, launch_with, put_on_path, put_program, run, shell_with};
use crate::world;

fn without_namespaces() -> World {
    let mut w = world();
    launch_with(&mut w, &["--unshare-user", "--disable-userns"]);
    w
}

/// Every self-test runs `/bin/sh`, so none passes where that is not a program.
fn without_a_sandbox() -> World {
    let mut w = world();
    let (broken, sh) = (w.put(w.home.join("broken"), ""), std::fs::canonicalize("/bin/sh").unwrap());
    launch_with(&mut w, &["--ro-bind", broken.to_str().unwrap(), sh.to_str().unwrap()]);
    w
}

fn gaps(card: &Value) -> Vec<&str> {
    card["reasons"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|reason| reason["cause"]["unenforced"].as_str())
        .collect()
}

#[test]
fn landlock_keeps_a_command_in_the_folder_and_asks_about_the_rest() {
    let (w, site) = (without_namespaces(), Server::site());
    w.put("notes.txt", "plain notes\n");
    w.put(w.home.join("diary.txt"), SECRET);
    w.put(w.profile.join("probe.txt"), SECRET);
    let (home, profile) = (w.home.display(), w.profile.display());
    let line = format!(
        "cat notes.txt {home}/diary.txt {profile}/probe.txt /proc/$PPID/environ; touch {home}/escaped ~/cached $TMPDIR/t made; \
         ls ~ $TMPDIR; curl -s --noproxy '*' {}",
        site.url("/")
    );
    let t = w.turn([shell(&line)]).auto().answer("once").play();
    assert!(gaps(t.card(0)).contains(&"network") && !gaps(t.card(0)).contains(&"hidden"), "{}", t.card(0));
    assert_holds(&t.results[0], &["plain notes", "\ncached\n", "\nt\n"]);
    assert!(
        !t.sent.contains(SECRET)
            && w.get("made").is_some()
            && !w.home.join("escaped").exists()
            && site.paths().is_empty()
    );

    w.put(".env", SECRET);
    w.sh("git init -q");
    let t = w.turn([shell("cat .env")]).auto().play();
    assert!(
        ["hidden", "read_only"].iter().all(|gap| gaps(t.card(0)).contains(gap)) && !t.sent.contains(SECRET)
    );
}

#[test]
fn landlock_has_git_the_proxy_and_outside_folders_without_their_secrets() {
    let (w, site) = (without_namespaces(), Server::start(|http| http.reply(200, &[], "the page\n")));
    w.put("../lib/deep/code.txt", "library code\n");
    w.put("../lib/deep/.env", SECRET);
    let line = format!(
        "git init -q && git commit -q --allow-empty -m one; curl -s --noproxy '' {}; cat ../lib/deep/{{code.txt,.env}}",
        site.url("/")
    );
    let t = w.turn([shell_with(&line, json!({"read": ["../lib"]}))]).auto().answer("once").play();
    assert!(
        t.results[0].starts_with("the page\nlibrary code\n") && !t.sent.contains(SECRET),
        "{}",
        t.results[0]
    );
    assert_eq!(w.sh("git log --format=%an"), "Ada");
}

#[test]
fn a_grant_from_such_a_card_lifts_it_and_an_ordinary_one_does_not() {
    let w = without_namespaces();
    w.confirmed(&["allow", "add", "--command", "ls"]);
    assert_eq!(w.turn([shell("ls"), shell("ls")]).auto().answer("chat").play().asked(), [1, 0]);
}

#[test]
fn without_any_sandbox_file_tools_work_and_no_command_runs_unasked() {
    let w = without_a_sandbox();
    let t = w.turn([write("a.txt", "x"), shell("touch ran")]).auto().play();
    assert_eq!(gaps(t.card(1)), ["outside", "hidden", "read_only", "network", "processes"]);
    assert_eq!((w.get("a.txt").is_some(), w.get("ran")), (true, None));
    assert_holds(w.snotra(&["exec", "--", "touch", "ran"]).failed(), &["No sandbox works", "doctor"]);
    assert_holds(w.snotra(&["doctor"]).stdout, &["None works here", "self-test of Landlock"]);

    let t = w.turn([shell("echo ran; env")]).auto().answer("once").play();
    assert!(t.results[0].starts_with("ran\n") && !t.results[0].contains("SNOTRA_API_KEY"));
    w.confirmed(&["permissions", "sandbox", "off"]);
    assert_eq!(run(&w, "echo unasked"), "unasked\n");
}

#[test]
fn a_broken_bubblewrap_changes_nothing() {
    let mut w = world();
    let broken = put_program(&w, w.home.join("bin/bwrap"), "#!/bin/sh\nexit 1\n");
    put_on_path(&mut w, broken.parent().unwrap());
    w.put(".env", SECRET);
    assert_holds(run(&w, "cat .env"), &["Permission denied"]);
}

#[test]
fn doctor_names_the_back_end_and_the_remedy() {
    assert_holds(world().snotra(&["doctor"]).stdout, &["Linux namespaces and seccomp", "only you can read"]);
    let report = without_namespaces().snotra(&["doctor"]).stdout;
    assert_holds(report, &["Landlock and seccomp", "past the proxy", "making a user namespace"]);
}
