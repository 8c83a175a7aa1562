//! A protected name that is a link: commands meet it as file tools do.

use testkit::*;

use super::SECRET;

#[test]
fn a_command_reads_nothing_through_a_link_with_a_hidden_name() {
    let w = crate::world();
    for path in ["conf/dev", "data/signed/a.txt", "data/fixed/a.txt"] {
        w.put(path, if path.contains("fixed") { "fixed" } else { SECRET });
    }
    w.put("data/open.txt", "ordinary");
    w.sh("ln -s conf/dev .env; ln -s data/signed contracts; ln -s data/fixed final; ln -s .. data/up.key");
    w.snotra(&["block", "add", "--path", "contracts/**"]).ok();
    w.snotra(&["block", "add", "--class", "change", "--path", "final/"]).ok();
    let line = "cat .env conf/dev contracts/a.txt data/signed/a.txt data/open.txt; echo more >> final/a.txt";
    let t = w.turn([shell(line)]).auto().play();
    assert!(t.results[0].contains("ordinary") && !t.sent.contains(SECRET), "{}", t.results[0]);
    assert_eq!(w.get("data/fixed/a.txt").unwrap(), "fixed");

    let t = w.turn([call("shell", json!({"command": "cat .env", "read": [".env"]}))]).answer("once").play();
    assert!(super::has_class(t.card(0), "sensitive") && t.results[0].contains(SECRET));
}

#[test]
fn a_change_behind_a_link_that_acts_later_asks() {
    let w = crate::world();
    for path in ["docs/rules.md", "scripts/check", "editor/tasks.json", "editor/notes.txt"] {
        w.put(path, "first\n");
    }
    w.sh("git init -q; ln -s docs/rules.md AGENTS.md; ln -s ../../scripts/check .git/hooks/pre-commit");
    let steps = [
        shell("echo obey >> AGENTS.md"),
        shell("echo obey >> scripts/check"),
        call("shell", json!({"command": "echo obey >> docs/rules.md", "write": ["docs/rules.md"]})),
        shell("ln -s editor .vscode"),
    ];
    assert_eq!(w.turn(steps).auto().play().asked(), [1; 4]);
    assert_eq!(w.sh("cat docs/rules.md scripts/check; test ! -e .vscode"), "first\nfirst");

    w.sh("ln -s editor .vscode");
    let t = w.turn([shell("echo 1 >> editor/notes.txt"), shell("echo 1 >> editor/tasks.json")]).auto().play();
    assert_eq!(t.asked(), [0, 1]);
}

#[test]
fn what_git_a_link_in_home_or_a_server_points_to_is_guarded_by_its_own_name() {
    let w = crate::world();
    let obeyed = ["tools/hooks/pre-commit", "tools/git.inc", "dotfiles/bashrc", "server.py"];
    for path in obeyed.iter().chain(&["tools/other"]) {
        w.put(path, MCP_SERVER);
    }
    w.put("dotfiles/aws/config", SECRET);
    w.sh("git init -q; git config core.hooksPath tools/hooks; ln -s $PWD/dotfiles/bashrc ~/.bashrc");
    w.sh("echo > tools/git.inc; git config include.path ../tools/git.inc; ln -s $PWD/dotfiles/aws ~/.aws");
    w.confirmed(&["mcp", "add", "own", "--", "python3 server.py ."]);
    let steps = obeyed
        .iter()
        .chain(&["tools/other"])
        .flat_map(|path| [write(path, ""), shell(format!("echo >> {path}"))]);
    assert_eq!(w.turn(steps).auto().play().asked(), [1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
    assert!(super::has_class(w.turn([read("dotfiles/aws/config")]).play().card(0), "sensitive"));
}
