//! What a command sees of the disk, and how it asks for more.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixListener;

use testkit::*;

use super::{SECRET, assert_holds, run, shell_with};
use crate::world;

#[test]
fn a_command_sees_neither_home_nor_the_profile_nor_the_environment() {
    let mut w = world();
    w.put("notes.txt", "plain notes");
    w.put(w.home.join("diary.txt"), SECRET);
    w.put(w.profile.join("probe.txt"), SECRET);
    w.set_env("DEPLOY_TOKEN", SECRET);
    w.set_env("DISPLAY", ":77");
    w.set_env("DBUS_SESSION_BUS_ADDRESS", "unix:path=/nowhere");
    let line = format!(
        "cat notes.txt ~/diary.txt {}/probe.txt /proc/*/environ; env; echo x > ~/made",
        w.profile.display()
    );
    let result = run(&w, &line);
    assert_holds(&result, &["plain notes", "HTTPS_PROXY=", "~/diary.txt is outside the folder"]);
    assert!([SECRET, KEY, "DISPLAY", "DBUS"].iter().all(|word| !result.contains(word)), "{result}");
    assert_eq!(w.get(w.home.join("made")), None);
}

#[test]
fn sensitive_and_blocked_files_are_unreadable_at_any_depth_and_under_any_name() {
    let w = world();
    let odd = w.folder.join(OsStr::from_bytes(b"caf\xe9 \n")).join(".env");
    for path in [
        w.folder.join("a/b/c/d/e/f/.env"),
        "node_modules/x/.aws/config".into(),
        "Private/plan.txt".into(),
        odd,
    ] {
        w.put(path, SECRET);
    }
    w.sh("ln -s a/b/c/d/e/f/.env soft && ln a/b/c/d/e/f/.env hard");
    w.snotra(&["block", "add", "--path", "private/"]).ok();
    let result = run(
        &w,
        "chmod -R u+rwx . 2>/dev/null; cat a/b/c/d/e/f/.env Private/plan.txt soft; grep -rs walnut .; echo end",
    );
    assert_holds(
        &result,
        &["end", r#"ask with read: ["a/b/c/d/e/f/.env"]"#, "Private is closed to commands"],
    );
    assert!(!result.contains(SECRET), "{result}");
}

#[test]
fn two_thousand_files_are_all_hidden() {
    let w = world();
    (0..2000).for_each(|number| drop(w.put(format!("service-{}/.env.{number}", number % 50), SECRET)));
    assert_eq!(run(&w, "cat */.env.* 2>&1 | grep -c denied").trim(), "2000");
}

#[test]
fn no_folder_above_a_protected_file_can_be_renamed_but_files_move_between_them() {
    let w = world();
    w.put("a/b/plan.txt", SECRET);
    w.put("free.txt", "free");
    w.snotra(&["block", "add", "--path", "a/b/plan.txt"]).ok();
    let rename = call("python", json!({"code": "import os; os.rename('free.txt', 'a/b/free.txt')"}));
    let t = w
        .turn([
            shell("mv a z; mv a/b a/c; mv a/b/plan.txt x; unshare -Urm true || echo no namespace"),
            rename,
        ])
        .auto()
        .play();
    assert_holds(&t.results[0], &["a holds protected files", "no namespace"]);
    assert_eq!(w.sh("find . -type f | sort"), "./a/b/free.txt\n./a/b/plan.txt");
}

#[test]
fn a_folder_with_protected_files_is_removed_by_asking_for_those_that_the_hint_names() {
    let w = world();
    w.put("vendor/a/test/server.key", "a fixture");
    w.sh("git init -q vendor/b");
    let names = ["vendor/a/test/server.key", "vendor/b/.git/config", "vendor/b/.git/hooks"];
    let steps = [shell("mv vendor/a moved"), shell_with("rm -r vendor", json!({"write": names}))];
    let t = w.turn(steps).auto().answer("once").play();
    assert_holds(&t.results[0], &[&format!("write: {names:?}")]);
    assert_eq!(w.sh("ls"), "");
}

#[test]
fn skills_and_files_whose_change_is_blocked_are_read_only() {
    let w = world();
    let inside = w.put(".agents/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidy\n---\ninside\n");
    let outside = w.put(
        w.home.join(".agents/skills/sort/SKILL.md"),
        "---\nname: sort\ndescription: Sort\n---\noutside\n",
    );
    w.put(w.home.join(".agents/skills/sort/.env"), SECRET);
    w.put("final.md", "final\n");
    w.snotra(&["block", "add", "--class", "change", "--path", "final.md"]).ok();
    w.confirmed(&["skill", "enable", "sort"]);
    let files = format!("final.md {} {}", inside.display(), outside.display());
    let result = run(
        &w,
        &format!(
            "for f in {files}; do echo changed >> $f; rm -f $f; cat $f; done; cat ~/.agents/skills/sort/.env"
        ),
    );
    assert_holds(&result, &["final\n", "inside\n", "outside\n", "final.md may not be changed"]);
    assert!(!result.contains(SECRET) && !w.sh(&format!("cat {files}")).contains("changed"));
}

#[test]
fn a_block_on_a_whole_class_binds_commands() {
    let w = world();
    w.put("notes.txt", "plain notes");
    w.snotra(&["block", "add", "--class", "change"]).ok();
    assert_holds(run(&w, "cat notes.txt; touch new; echo x > notes.txt"), &["plain notes", "Read-only"]);
    assert_eq!(w.sh("ls; cat notes.txt"), "notes.txt\nplain notes");
    w.snotra(&["block", "add", "--class", "read"]).ok();
    assert!(!run(&w, "cat notes.txt").contains("plain notes"));
}

#[test]
fn a_sensitive_file_is_read_or_changed_only_by_asking_for_that() {
    let w = world();
    w.put(".env", format!("DB={SECRET}\n"));
    w.put("other/.env", "OTHER=unseen\n");
    let steps = [
        shell_with("cat .env other/.env; echo A=1 >> .env", json!({"read": [".env"]})),
        shell_with("sed -i s/DB/URL/ .env", json!({"write": [".env"]})),
        shell("cat .env"),
    ];
    let t = w.turn(steps).answer("once").play();
    assert_holds(&t.card(0)["classes"], &["sensitive", "execute"]);
    assert_holds(&t.results[0], &[SECRET, r#"ask with write: [".env"]"#]);
    assert!(!t.sent.contains("unseen") && !t.results[2].contains(SECRET));
    assert_eq!(w.get(".env").unwrap(), format!("URL={SECRET}\n"));
}

#[test]
fn an_outside_folder_asks_in_auto_and_keeps_its_own_secrets() {
    let w = world();
    w.put("../lib/code.txt", "library code");
    w.put("../lib/deep/.env", SECRET);
    w.put("../lib/.envrc", "");
    w.put("../lib/deep/plan.txt", SECRET);
    w.snotra(&["block", "add", "--path", "plan.txt"]).ok();
    let steps = [
        shell_with(
            "cat ../lib/code.txt ../lib/deep/{.env,plan.txt}; touch ../lib/no",
            json!({"read": ["../lib"]}),
        ),
        shell_with(
            "echo made > yes; mv deep moved; echo obey > .envrc",
            json!({"write": ["../lib"], "cwd": "../lib"}),
        ),
        shell_with("cat ../lib/code.txt", json!({"read": ["../lib/code.txt"]})),
        shell("cat ../lib/code.txt"),
    ];
    let t = w.turn(steps).auto().answer("once").play();
    assert_eq!(t.asked(), [1, 1, 1, 0]);
    assert_holds(&t.results[0], &["library code", "read-only"]);
    assert_eq!(t.results[2], "library code");
    assert_holds(&t.results[3], &["No such file", r#"read: ["~/work/lib/code.txt"]"#]);
    assert!(!t.sent.contains(SECRET));
    assert_eq!(w.sh("ls ../lib; cat ../lib/.envrc"), "code.txt\ndeep\nyes");
}

#[test]
fn what_is_never_offered_is_refused_as_a_need_too() {
    let w = world();
    w.put("blocked.txt", SECRET);
    w.snotra(&["block", "add", "--path", "blocked.txt"]).ok();
    let needs = [
        json!({"read": ["~"]}),
        json!({"read": [w.profile]}),
        json!({"write": ["~/.bashrc"]}),
        json!({"cwd": "/"}),
        json!({"read": ["blocked.txt"]}),
    ];
    let t = w.turn(needs.map(|need| shell_with("touch ran", need))).auto().answer("once").play();
    assert!(
        t.asked() == [0; 5] && t.results.iter().all(|result| result.starts_with("Refused")),
        "{:?}",
        t.results
    );
    assert_eq!(w.get("ran"), None);
}

#[test]
fn a_socket_is_no_path_to_ask_for() {
    let w = world();
    let socket = w.home.join("agent.sock");
    let _listener = UnixListener::bind(&socket).unwrap();
    let t = w.turn([shell_with("touch ran", json!({"read": [socket]}))]).auto().answer("once").play();
    assert_holds(&t.results[0], &["never shares"]);
    assert_eq!((t.asked(), w.get("ran")), (vec![0], None));
}

#[test]
fn a_bad_call_says_how_to_mend_it() {
    let w = world();
    let cases = [
        (shell(" "), "command is empty"),
        (shell("echo \0"), "NUL"),
        (shell("x".repeat(200_000)), "Write it to a file"),
        (shell_with("true", json!({"timeout_s": 0})), "at least 1"),
        (shell_with("true", json!({"connect": [80], "serve": [80]})), "either connect or serve"),
        (shell_with("true", json!({"connect": [70_000]})), "connect[0]"),
        (shell_with("true", json!({"cwd": "nowhere"})), "nowhere: No such file"),
        (shell_with("true", json!({"sandbox": false})), "unknown field `sandbox`"),
        (call("job", json!({"id": 7})), "no such job"),
    ];
    let (steps, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let t = w.turn(steps).auto().play();
    t.results.iter().zip(expected).for_each(|(result, part)| assert_holds(result, &[part]));
}

#[test]
fn unsandboxed_needs_a_person_and_keeps_the_profile_and_blocks_closed() {
    let mut w = world();
    w.put(w.home.join("login.txt"), "their login");
    w.put(w.home.join("letters/private/one.txt"), SECRET);
    w.put(w.profile.join("probe.txt"), SECRET);
    w.put("plan.txt", SECRET);
    w.set_env("GH_HOST", "their-own");
    w.snotra(&["block", "add", "--path", "plan.txt"]).ok();
    w.snotra(&["block", "add", "--everywhere", "--path", "~/letters/*/one.txt"]).ok();
    let line = "cat ~/login.txt plan.txt ~/letters/private/one.txt ~/data/profile/probe.txt; mv ~/data ~/moved; env; cat /proc/*/environ";

    let mut answers = ["once", "deny"].into_iter();
    let t = w
        .turn([shell_with(line, json!({"unsandboxed": true}))])
        .auto()
        .answer_with(|_, _| answers.next().unwrap())
        .play();
    assert_holds(t.card(0), &["outside the sandbox"]);
    assert!(!t.sent.contains("their login"), "nobody could confirm it");

    w.confirmed(&["permissions", "sandbox", "off"]);
    let result = run(&w, line);
    assert_holds(&result, &["their login", "GH_HOST=their-own"]);
    assert!(!result.contains(SECRET) && !result.contains("SNOTRA_API_KEY") && w.profile.exists(), "{result}");
}

#[test]
fn the_next_command_starts_whatever_the_last_one_left_in_the_private_home() {
    let w = world();
    w.put("notes.txt", "plain notes");
    let victim = w.put(w.home.join("victim/file"), "untouched").parent().unwrap().to_owned();
    let t = w.turn([shell("chmod 000 ~ && echo done"), shell("cat $PWD/notes.txt")]).auto().play();
    assert_eq!(t.results, ["done\n", "plain notes"]);
    // A command cannot move the way to the folder, but one of an earlier release could.
    let link = format!("mv work old && ln -s {} work", victim.display());
    for mess in [&link, "mv work older && touch work", "chmod 000 work"] {
        w.sh(&format!("cd {}/sandbox/1/*/home && {mess}", w.profile.display()));
        assert_eq!(run(&w, "cat $PWD/notes.txt"), "plain notes");
    }
    assert_eq!(w.sh("ls ~/victim"), "file");
}

#[test]
fn home_lasts_for_its_folder_and_tmp_for_the_run() {
    let mut w = world();
    let t = w.turn([shell("echo warm > ~/cache; echo fresh > /tmp/t"), shell("cat /tmp/t")]).auto().play();
    assert_eq!(t.results[1], "fresh\n");
    assert_eq!(run(&w, "cat ~/cache; ls /tmp"), "warm\n");
    w.folder = w.put("../other/file", "").parent().unwrap().to_owned();
    assert_holds(run(&w, "cat ~/cache"), &["No such file"]);
}

#[test]
fn exec_runs_one_program_in_the_same_view_and_passes_its_status_on() {
    let w = world();
    w.put(".env", SECRET);
    assert_eq!(w.snotra_reading("typed", &["exec", "--", "cat"]).ok(), "typed");
    assert_holds(w.snotra(&["exec", "--", "cat", ".env"]).failed(), &["Permission denied"]);
    assert_eq!(w.snotra(&["exec", "--", "sh", "-c", "exit 42"]).status, Some(42));
    assert_eq!(w.snotra(&["exec", "--", "sh", "-c", "kill -TERM $$"]).status, Some(143));
    assert_holds(w.snotra(&["exec", "--", "no-such-program"]).failed(), &["no-such-program", "PATH"]);
}

#[test]
fn a_confirmed_unsandboxed_command_has_the_users_files_and_network_and_the_next_has_not() {
    let (mut w, site) = (world(), Server::site());
    w.put(w.profile.join("probe.txt"), SECRET);
    let planted = super::put_program(&w, ".venv/bin/curl", "#!/bin/sh\n");
    super::put_on_path(&mut w, planted.parent().unwrap());
    let line =
        format!("echo x >> ~/pushed; curl -so /dev/null {}; cat ~/data/profile/probe.txt", site.url("/"));
    w.model.play(vec![shell_with(&line, json!({"unsandboxed": true})), shell(&line)]);
    let url = w.model.base_url();
    let mut terminal =
        w.terminal(&["run", "--mode", "auto", "--model", "compat/m", "--base-url", &url, "Push."]);
    terminal.wait_for("yes  Allow once");
    // The usual key is no confirmation.
    terminal.press("1\r");
    terminal.wait_for("Type “yes”");
    terminal.press("yes\r");
    assert_eq!(terminal.finish(), Some(0), "{}", terminal.text());
    assert_eq!((w.get(w.home.join("pushed")).unwrap(), site.paths().len()), ("x\n".into(), 1));
    assert!(!w.model.sent().contains(SECRET));
}

#[test]
fn a_packages_test_keys_and_instructions_are_in_nobodys_way() {
    let w = world();
    let install = "mkdir -p node_modules/x/test; cd node_modules/x; touch CLAUDE.md test/server.key";
    assert_eq!(run(&w, install), "[No output.]");
    assert_eq!(run(&w, "rm -r node_modules"), "[No output.]");
}
