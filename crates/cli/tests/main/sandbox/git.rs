//! Git works in the sandbox, and loses nothing there.

use testkit::*;

use super::{SECRET, assert_holds, run, shell_with};
use crate::world;

fn repository() -> World {
    let w = world();
    w.put("notes.txt", "first\n");
    w.sh("git init -q -b main && git add -A && git commit -qm first");
    w
}

fn last_commit(w: &World) -> String {
    w.sh("git show --name-status --format='%s by %an'").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn commit_stash_and_switch_work_with_the_users_name_and_ignores() {
    let w = repository();
    w.put(w.home.join(".config/git/ignore"), "*.swp\n");
    w.put(
        w.home.join("work.gitconfig"),
        "[user]\nname = Ada \\\"at\\\" work\n[credential]\nhelper = walnut\n",
    );
    w.sh("git config --global includeIf.gitdir:~/work/.path ~/work.gitconfig");
    let result = run(
        &w,
        "set -e; git switch -qc topic; echo more >> notes.txt; git stash -q; git switch -q main; git stash pop -q; \
         mkdir doc; git mv notes.txt doc/; touch a.swp; git add -A; git commit -qm second; git config -l; echo worked",
    );
    assert!(result.ends_with("worked\n") && !result.contains("walnut"), "{result}");
    assert_eq!(last_commit(&w), "second by Ada \"at\" work R054 notes.txt doc/notes.txt");
}

#[test]
fn a_hidden_untracked_file_is_neither_staged_nor_stashed_nor_cleaned_away() {
    let w = repository();
    for name in [".env", "odd [1] */.env", ".aws/config", "nested/.env"] {
        w.put(name, SECRET);
    }
    w.sh("cd nested && git init -q && git commit -q --allow-empty -m own && echo nested > ../.git/info/exclude");
    let line = "echo more >> notes.txt && git stash -qu && git stash pop -q && git add -A && git -C nested add -A && git commit -qm second && echo worked; git clean -fdxq";
    assert_holds(run(&w, line), &["worked"]);
    assert_eq!(last_commit(&w), "second by Ada M notes.txt");
    assert_eq!(w.sh("cat .env odd*/.env .aws/config; git -C nested ls-files"), SECRET.repeat(3));
}

#[test]
fn a_sensitive_file_that_git_holds_stays_visible_until_it_changes() {
    let w = repository();
    w.put("tests/server.key", "a fixture\n");
    w.sh("git add -A && git commit -qm fixture");
    let line = "cat tests/server.key; echo more >> notes.txt && git stash -q && git stash pop -q && git commit -qam second";
    let t = w.turn([shell(line)]).answer("once").play();
    assert_holds(t.card(0), &["one sensitive file, because git already holds it"]);
    assert_eq!(
        (t.results[0].as_str(), last_commit(&w).as_str()),
        ("a fixture\n", "second by Ada M notes.txt")
    );

    w.put("tests/server.key", SECRET);
    let result = run(
        &w,
        "cat tests/server.key; git diff; git add -A; git commit -qam third; git stash; git checkout -- .",
    );
    assert!(!result.contains(SECRET), "{result}");
    assert_eq!(w.sh("git show :tests/server.key; cat tests/server.key"), format!("a fixture\n{SECRET}"));
}

#[test]
fn blocked_tracked_files_are_hidden_and_never_committed_as_deleted_or_empty() {
    let w = repository();
    w.put("plan.txt", SECRET);
    w.put("private/deep/letter.txt", SECRET);
    w.sh("git add -A && git commit -qm private");
    w.snotra(&["block", "add", "--path", "private/"]).ok();
    let commit =
        "echo more >> notes.txt; git add -A; git commit -qam next; cat plan.txt private/deep/letter.txt";
    run(&w, &commit.replace("plan.txt", ""));
    assert_eq!(last_commit(&w), "next by Ada M notes.txt");
    w.snotra(&["block", "add", "--path", "plan.txt"]).ok();
    assert!(!run(&w, commit).contains(SECRET));
    assert_eq!(w.sh("git show :plan.txt :private/deep/letter.txt HEAD:plan.txt"), SECRET.repeat(3));
    assert_holds(w.snotra(&["doctor"]).stdout, &["plan.txt, private", "history"]);
}

#[test]
fn a_tracked_agents_md_follows_a_switch_and_gets_its_card_afterwards() {
    let w = repository();
    w.sh("echo old > AGENTS.md && git add -A && git commit -qm old && git switch -qc new \
          && echo new > AGENTS.md && git commit -qam new && git switch -q main");
    let t = w.turn([shell("git switch -q new && cat AGENTS.md")]).auto().answer("once").play();
    assert_eq!((t.asked(), w.get("AGENTS.md").unwrap()), (vec![1], "new\n".into()), "{:?}", t.results);
    assert_eq!(w.sh("git status --short"), "");
}

#[test]
fn hooks_and_config_change_only_by_asking() {
    let w = repository();
    w.sh("rm -r .git/hooks");
    let config = w.get(".git/config");
    let result =
        run(&w, "mkdir -p .git/hooks; echo x > .git/hooks/pre-commit; git config core.pager x; mv .git old");
    assert_holds(&result, &[r#"write: [".git/hooks"]"#, r#"write: [".git/config"]"#]);
    assert_eq!((w.get(".git/hooks/pre-commit"), w.get(".git/config")), (None, config));

    let steps = [
        shell_with(
            "git config user.name Bea; echo x > .git/hooks/post-commit",
            json!({"write": [".git/config"]}),
        ),
        shell_with("echo x > .git/hooks/pre-push", json!({"write": [".git/hooks/pre-push"]})),
    ];
    let t = w.turn(steps).auto().answer("once").play();
    assert_holds(t.card(1), &["It may read and change .git/hooks."]);
    assert_eq!(w.sh("git config user.name; ls .git/hooks"), "Bea\npre-push");
}

#[test]
fn what_no_mount_can_cover_is_kept_only_by_asking() {
    let w = repository();
    w.snotra(&["block", "add", "--path", "*.secret"]).ok();
    let made = ["new.secret", ".agents/skills/x/SKILL.md", ".git/commondir"];
    let t = w
        .turn([shell(format!(
            "mkdir -p .agents/skills/x; echo ../elsewhere | tee {} free.txt",
            made.join(" ")
        ))])
        .auto()
        .play();
    assert_eq!(t.asked(), [1]);
    assert_eq!((made.map(|path| w.get(path)), w.get("free.txt").is_some()), ([None, None, None], true));
}

#[test]
fn a_subfolder_gets_its_repository_whole_after_one_card() {
    let mut w = repository();
    w.put("app/main.txt", "app\n");
    w.sh("git add -A && git commit -qm app");
    w.put(".env", SECRET);
    w.folder = w.folder.join("app");
    let steps = [
        shell("sh -c \"$(echo g)it status\"; cat ../notes.txt"),
        shell("echo more >> main.txt && git add -A && git commit -qam second"),
        shell(
            "cat ../notes.txt ../.env; echo x >> ../notes.txt; git config core.pager x; git log -1 --format=%s",
        ),
    ];
    let t = w.turn(steps).auto().answer("chat").play();
    assert_eq!(t.asked(), [0, 1, 0], "{:?}", t.results);
    assert_holds(&t.results[0], &[r#"read: ["~/work/project"]"#]);
    assert_holds(&t.results[2], &["first\n", "second\n", "Read-only"]);
    assert_eq!(last_commit(&w), "second by Ada M app/main.txt");
    assert!(!t.sent.contains(SECRET) && !w.get("../.git/config").unwrap().contains("pager"));
}

#[test]
fn a_linked_worktree_commits_and_no_worktree_is_pruned() {
    let mut w = repository();
    w.sh("git worktree add -q ../side && git worktree add -q ../third");
    w.put("../third/private.txt", SECRET);
    let prune = "git worktree prune && git -c gc.worktreePruneExpire=now gc -q && echo worked; cat ../third/private.txt";
    assert!(run(&w, prune).starts_with("worked\ncat: "));
    w.folder = w.home.join("work/side");
    let line = format!(
        "echo more >> notes.txt && git add -A && git commit -qm second; git config core.pager x; echo x > .git; {prune}; echo ../side > ../project/.git/commondir"
    );
    assert_holds(run(&w, &line), &["worked"]);
    assert_eq!(last_commit(&w), "second by Ada M notes.txt");
    assert_eq!(w.sh("git worktree list | wc -l; git config core.pager || true"), "3");
    assert_eq!(w.get("../project/.git/commondir"), None);
}

#[test]
fn a_submodule_commits_as_the_open_folder() {
    let mut w = repository();
    w.sh("git clone -q . ../origin && git -c protocol.file.allow=always submodule -q add ../origin sub");
    assert_holds(run(&w, "git -C sub config core.pager x"), &[".git/modules/sub/config is protected"]);
    w.folder = w.folder.join("sub");
    run(&w, "echo more >> notes.txt && git commit -qam second; git config core.pager x");
    assert_eq!(
        (last_commit(&w).as_str(), w.sh("git config core.pager || true").as_str()),
        ("second by Ada M notes.txt", "")
    );
}

#[test]
fn a_pointer_that_does_not_point_back_shares_nothing() {
    let mut w = repository();
    let diary = w.put(w.home.join("diary/.git"), SECRET);
    w.put(".git/worktrees/made-up/gitdir", diary.to_str().unwrap());
    w.sh(&format!("git config core.excludesFile {}", diary.display()));
    assert!(!run(&w, "cat ~/diary/.git /run/snotra/*").contains(SECRET));

    w.sh("git worktree add -q ../side && git config user.name walnut");
    w.folder = w.home.join("work/stranger");
    for target in ["../project/.git/worktrees/side", "../project/.git"] {
        w.put(".git", format!("gitdir: {target}\n"));
        assert!(!run(&w, "cat ../project/.git/config").contains("walnut"));
    }
}

#[test]
fn printing_history_asks_while_it_holds_a_blocked_file() {
    let w = repository();
    w.put("contracts/a.txt", SECRET);
    w.sh("git add -A && git commit -qm contracts");
    w.snotra(&["block", "add", "--path", "contracts/**"]).ok();
    let lines = ["git show", "git --no-pager log -p", "git log --oneline | grep show", "git status"];
    let t = w.turn(lines.map(shell)).auto().play();
    assert_eq!(t.asked(), [1, 1, 0, 0]);
    assert!(
        !t.sent.contains(SECRET)
            && t.results[2].contains("Exit status 1")
            && t.results[3].contains("On branch")
    );

    w.put("show.sh", "git cat-file -p HEAD:contracts/a.txt; cp -r .git/objects copied && echo has copied");
    let t = w.turn([shell("sh show.sh"), shell("git status && sh show.sh")]).auto().play();
    assert_eq!(
        (t.asked(), t.sent.contains(SECRET), t.sent.contains("has copied")),
        (vec![0, 1], false, false)
    );
    assert!(t.results[0].contains("closed to scripts"), "{}", t.results[0]);
}

#[test]
fn history_stays_closed_when_the_blocked_file_is_no_longer_tracked_and_to_hooks() {
    let w = repository();
    w.put("pay.txt", SECRET);
    w.put("check.sh", "git show HEAD^:pay.txt");
    w.sh("git add -A && git commit -qm pay && git rm -q --cached pay.txt && echo pay.txt > .gitignore");
    w.sh("git add -A && git commit -qm untrack && git gc -q && echo newer >> pay.txt");
    w.snotra(&["block", "add", "--path", "pay.txt"]).ok();
    let commit = "git commit -q --allow-empty -m more";
    let play = || w.turn(["sh check.sh", "git log -p", "git status", commit].map(shell)).auto().play();
    w.sh("printf '#!/bin/sh\nsh check.sh' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit");
    let t = play();
    assert_eq!((t.asked(), t.sent.contains(SECRET)), (vec![0, 1, 0, 1], false));
    w.sh("rm .git/hooks/pre-commit");
    assert_eq!(play().asked(), [0, 1, 0, 0]);
}

#[test]
fn a_blocked_file_that_was_never_committed_leaves_history_open() {
    let w = repository();
    w.put("pay.txt", SECRET);
    w.snotra(&["block", "add", "--path", "pay.txt"]).ok();
    let t = w.turn([shell("sh -c 'git log -p'")]).auto().play();
    assert!(t.asked() == [0] && t.results[0].contains("+first"), "{}", t.results[0]);
}

#[test]
fn a_password_in_a_file_that_git_holds_is_sensitive_output() {
    let w = repository();
    w.put(".env", format!("NODE_ENV=development\nDB_PASSWORD={SECRET}\n"));
    w.sh("git add -f .env && git commit -qm settings");
    w.confirmed(&["allow", "add", "--command", "grep"]);
    let t = w.turn([shell("grep NODE .env"), shell("grep -r PASSWORD .")]).play();
    assert_eq!((t.asked(), t.sent.contains(SECRET)), (vec![0, 1], false));
}

#[test]
fn a_deleted_history_comes_back_unless_a_person_agrees() {
    let w = repository();
    w.sh("git gc -q; git commit -q --allow-empty -m loose; git init -q sub; git -C sub commit -q --allow-empty -m own");
    let state =
        || w.sh("git fsck && git log --format=%s && git status --short && git -C sub log --format=%s");
    run(&w, "git commit -q --allow-empty -m by-command");
    let before = state();
    for line in [
        "rm -rf .git",
        "find . -type f -delete",
        "rm -rf ./* ./.[!.]*",
        "rm -rf sub/.git/*; git -C sub init",
        "rm -rf .git/objects/*",
        "rm -rf .git/{objects,refs,logs,packed-refs,index}; git init; git commit --allow-empty -m anew",
    ] {
        let t = w.turn([shell(line)]).auto().play();
        assert_holds(t.card(0), &["git's history"]);
        if !t.events_of("turn_changes").is_empty() {
            w.snotra(&["undo"]).ok();
        }
        assert_eq!(state(), before, "{line}");
    }
    w.turn([shell("rm -rf .git")]).auto().answer("once").play();
    assert!(!w.folder.join(".git/objects").exists());
}

#[test]
fn a_deleted_history_waits_for_its_answer_while_another_chat_works() {
    let w = repository();
    let before = w.sh("git log");
    let other_chat = |event: &Value, _: &testkit::Input| {
        if event["type"] == "card" {
            let model = testkit::Model::start();
            model.play([shell("git init -q; echo ran > other")]);
            w.snotra(&[
                "run",
                "--mode",
                "auto",
                "--model",
                "compat/m",
                "--base-url",
                &model.base_url(),
                "Go.",
            ])
            .ok();
        }
    };
    w.turn([shell("rm -rf .git")]).auto().on_event(other_chat).play();
    assert_eq!((w.sh("git log"), w.sh("cat other")), (before, "ran".into()));
}

/// A repository whose remote, beside the folder, has the further branch `topic`.
fn with_remote() -> World {
    let w = repository();
    w.sh("git init -q --bare ../up && git remote add origin ../up && git push -q origin main:topic");
    w
}

#[test]
fn pushing_a_new_branch_is_one_decision() {
    for terminal_kind in ["xterm", "dumb"] {
        let mut w = with_remote();
        w.set_env("TERM", terminal_kind);
        w.model.play(vec![shell_with("git push -u origin main", json!({"unsandboxed": true}))]);
        let url = w.model.base_url();
        let mut terminal = w.terminal(&["run", "--model", "compat/m", "--base-url", &url, "Push."]);
        terminal.wait_for(if terminal_kind == "dumb" { "Your choice:" } else { "yes  Allow once" });
        terminal.press("yes\r");
        assert_eq!(terminal.finish(), Some(0), "{}", terminal.text());
        assert_eq!(w.sh("git rev-parse --abbrev-ref @{upstream}"), "origin/main");
    }
}

#[test]
fn following_renaming_and_deleting_a_branch_need_no_card_and_open_nothing_else() {
    let w = with_remote();
    let start = w.get(".git/config");
    let result = run(
        &w,
        "git switch -q topic && git branch -m renamed && git config core.pager x; cat .git/config.lock",
    );
    assert_eq!(w.sh("git rev-parse --abbrev-ref renamed@{upstream}"), "origin/topic", "{result}");
    assert_holds(result, &[r#"write: [".git/config"]"#]);
    assert!(!w.get(".git/config").unwrap().contains("pager"));
    assert_eq!(run(&w, "git switch -q main && git branch -qD renamed"), "[No output.]");
    assert_eq!(w.get(".git/config"), start);

    w.snotra(&["block", "add", "--class", "change", "--path", ".git/config"]).ok();
    run(&w, "git switch -q topic");
    assert_eq!(w.get(".git/config"), start);
}
