use testkit::*;

#[test]
fn a_chain_runs_part_by_part_and_the_card_marks_the_rest() {
    let w = crate::world();
    w.sh("git init -q && touch a");
    for words in ["git status", "git log", "grep"] {
        w.confirmed(&["allow", "add", "--command", words]);
    }
    let t = w.turn(["git status | grep x", "git status && rm a", "git push"].map(shell)).play();
    assert_eq!(t.asked(), [0, 1, 1]);
    let spans =
        json!([{ "text": "git status && ", "uncovered": false }, { "text": "rm a", "uncovered": true }]);
    assert_eq!(t.card(1)["preview"][0]["spans"], spans);
}

#[cfg(unix)]
#[test]
fn always_on_a_card_is_confirmed_and_lasts() {
    let mut w = crate::world();
    w.sh("mkdir 'my tools' && printf '#!/bin/sh\\necho compiled' > 'my tools/cc' && chmod +x 'my tools/cc'");
    let line = r#""./my tools/cc" a.c 2>&1 | tail -5"#;
    w.model.play([shell(line)]);
    // The answer comes through a pipe, and the confirmation from the terminal.
    let answer = r#"{"type":"answer","card":"c1","choice":"always"}"#;
    let script = format!(
        r#"touch events; (until grep -q '"card"' events; do sleep 0.02; done; echo '{answer}') | "$@" > events"#
    );
    w.launcher = ["sh", "-c", &script, "sh"].map(String::from).into();
    let mut terminal = w.terminal(&[
        "run",
        "--json",
        "--model",
        "compat/scripted",
        "--base-url",
        &w.model.base_url(),
        "Go.",
    ]);
    terminal.wait_for("to allow it");
    terminal.press("yes\n");
    w.launcher.clear();
    assert_eq!(terminal.finish(), Some(0));

    let t = w.turn([shell(line), shell(format!("{line}0"))]).play();
    assert_eq!(t.asked(), [0, 1]);
    assert!(t.results[0].contains("compiled"));
}

#[test]
fn a_grant_holds_only_in_its_folder_and_not_in_always_ask() {
    let mut w = crate::world();
    w.confirmed(&["allow", "add", "--class", "change"]);
    assert_eq!(w.turn([write("a", "x")]).play().asked(), [0]);
    assert_eq!(w.turn([write("b", "x")]).mode("ask").play().asked(), [1]);
    w.folder = w.put("sub/file", "").parent().unwrap().into();
    assert_eq!(w.turn([write("a", "x")]).play().asked(), [1]);
}

#[test]
fn every_loosening_needs_a_person_and_no_tightening_does() {
    let w = crate::world();
    w.put(w.home.join("sets/set.csv"), "");
    let block = w.snotra(&["block", "add", "--path", "a"]).ok();
    w.snotra(&["permissions", "sensitive", "add", "*.csv"]).ok();
    w.snotra(&["permissions", "mode", "ask"]).ok();
    let loosenings: [&[&str]; 9] = [
        &["block", "remove", &block],
        &["allow", "add", "--command", "ls"],
        &["permissions", "sensitive", "remove", "*.csv"],
        &["permissions", "mode", "smart"],
        &["permissions", "mode", "auto"],
        &["permissions", "sandbox", "path", "add", "~/sets"],
        &["permissions", "sandbox", "variable", "add", "DATABASE_URL"],
        &["permissions", "sandbox", "off"],
        &["permissions", "reset"],
    ];
    let stored = || w.get(w.profile.join("permissions.json"));
    for arguments in loosenings {
        let before = stored();
        w.snotra_reading("yes\n", arguments).failed();
        w.snotra_typing("y", arguments).failed();
        assert_eq!(stored(), before, "{arguments:?}");
        w.confirmed(arguments);
        assert_ne!(stored(), before, "{arguments:?}");
    }
}

#[test]
fn a_name_cannot_forge_a_line_of_the_confirmation() {
    let w = crate::world();
    let asked =
        w.snotra_typing("no", &["allow", "add", "--command", "rm -r .\n• Nothing else \x1b[2K"]).terminal;
    assert!(asked.contains("rm -r .⟨U+000A⟩• Nothing else ⟨U+001B⟩[2K"), "{asked}");
}
