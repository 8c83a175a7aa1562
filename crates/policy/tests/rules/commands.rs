use policy::Outcome::{Ask, Refuse, Run as Runs};

use crate::*;

fn granted() -> Case {
    Case::new(Mode::Smart).grant(command("git status")).grant(command("git log")).grant(command("grep"))
}

#[test]
fn a_line_runs_when_every_part_is_granted() {
    let lines = [
        "git status -s",
        "git status | grep x",
        "NO_COLOR=1 git status 2>&1",
        "'git' \"status\" 2>/dev/null",
        "git log && (grep a *.rs; git status) # rm a",
        "git \\\n status\ngrep 'a; rm b' ~/x",
        "grep '$(rm a)' \"a|b\" 'x\\{2\\}$'",
        "cd /home/ada/work/project && git status",
        "cd ~/work/project/src; grep a b; cd 'my docs/' && git log",
        "grep x <<'E'\n$(rm a)\nE",
        "grep x <<-E | grep y\n\tplain text\n\tE\ngit log",
        "grep x <<< 'a b'",
        "git log --grep \"$(cat <<'EOF'\nIt's one (1)\n\nand two\nEOF\n)\"",
    ];
    lines.into_iter().for_each(|line| assert_eq!(granted().outcome(run(line)), Runs, "{line}"));
}

#[test]
fn anything_in_doubt_asks() {
    let lines = [
        "git push",
        "git statusx",
        "git -c core.pager=x status",
        "./git status",
        "git status & rm a",
        "git status\nrm a",
        "git status $(rm a)",
        "git status \"`rm a`\"",
        "git status ${x:-$(rm a)}",
        "git status $((x))",
        "git status <(rm a)",
        "git status > a",
        "git status >&a",
        "git status &>a",
        "grep x < .env",
        "grep x <<E\n$(rm a)\nE",
        "grep x <<E\n$HOME\nE",
        "grep x <<E\na \\\nE\ngrep '$(rm a)'\nE",
        "grep x <<'E' > a\nb\nE",
        "grep x <<'E'\nE\nrm a",
        "grep x <<< $(rm a)",
        "git log \"$(cat <<'E'\nE\nrm a\nE\n)\"",
        "git log \"$(cat <<E\n$(rm a)\nE\n)\"",
        "cd /tmp && git status",
        "cd /home/ada/work/project-2 && git status",
        "cd src/../.. && git status",
        "cd ~ && git status",
        "cd - && git status",
        "cd $X && git status",
        "cd && git status",
        "cd src > a && git status",
        "cd src",
        "{ git status; } > a",
        "git status {PATH}>/dev/null; git status",
        "PATH=. git status",
        "CI=$(rm a) git status",
        "PATH=.; git status",
        "for PATH in .; do git status; done",
        "grep() { git status; }; grep",
        "git status a#; rm a",
        "git status \\\\\nrm a",
        "git status # \\\nrm a",
        "git status $'\\''; rm a #'",
        "git status\r",
        "git\u{a0}status",
        "git status $\\\n[ $'$(rm a)' ]",
        "((git status '$(rm a)';))",
        "git status 'open",
        "git {status,push}",
        "",
    ];
    lines.into_iter().for_each(|line| assert_eq!(granted().outcome(run(line)), Ask, "{line:?}"));
}

#[test]
fn the_card_points_at_the_uncovered_part() {
    let cases = [
        ("git status && rm a", vec!["rm a"]),
        ("grep ü | X=1 cat > b; git log; rm 'ä'", vec!["X=1 cat > b", "rm 'ä'"]),
        ("git log > out", vec!["git log > out"]),
    ];
    for (line, expected) in cases {
        let uncovered = granted().verdict(run(line)).uncovered;
        assert_eq!(Vec::from_iter(uncovered.into_iter().map(|range| &line[range])), expected);
    }
}

#[test]
fn the_wider_scope_is_never_a_bare_git_shell_or_interpreter() {
    let wider = |line| {
        let scope = Case::new(Mode::Smart).verdict(run(line)).scopes.get(1).cloned();
        let words = scope.into_iter().flat_map(|scope| scope.grants).map(|grant| match grant.subject {
            Some(Subject::Command(words)) => words,
            Some(Subject::Looking) => String::new(),
            other => panic!("{other:?}"),
        });
        Vec::from_iter(words).join(", ")
    };
    assert_eq!(wider("cargo test -p a | tail -5"), "cargo test, tail");
    assert_eq!(wider("\"./my tools/cc\" a.c"), "'./my tools/cc'");
    assert_eq!(wider("python3.12 -m pytest -q"), "python3.12 -m pytest");
    assert_eq!(wider("npm run build -- x"), "npm run build");
    assert_eq!(wider("bash build.sh all"), "bash build.sh");
    let none = [
        "git",
        "git -C a status",
        "sh -c ls",
        "python3 -c 1",
        "node -e 1",
        "env ls",
        "xargs rm",
        "sudo ls",
        "eval ls",
    ];
    for line in none.into_iter().chain([
        "uv run",
        "uv run python -c 1",
        "npx -y a",
        "find . -delete",
        "ls > a",
        "$X a",
    ]) {
        assert_eq!(wider(line), "", "{line}");
    }
}

#[test]
fn a_block_sees_through_wrappers() {
    let lines = [
        "git -C sub push",
        "cd sub && git push",
        "CI=1 git push",
        "/usr/bin/GIT --no-pager -c a=b PUSH origin",
        "g\\it 'pu'\"sh\"",
        "env -i -u X A=1 git push",
        "env -S 'git push'",
        "sudo -u ada nice -n 5 timeout 10s git push",
        "echo a | xargs -n 1 git push",
        "sh -c 'cd a; git push'",
        "bash -o pipefail -lc \"sh -c 'git push'\"",
        "eval git push",
        "( (git push))",
        "trap 'git push' EXIT",
        "echo $(git push)",
        "X=`git push` true",
        "cat <(git push)",
        "cat <<E\n$(git push)\nE",
        "if true; then for a in b; do git push; done; fi",
        "f() { git push; }",
        "case a in a) time git push;; esac",
        "find . -name a -exec git push \\;",
        "uv run git push",
        "echo ${a:-$(git push)}",
        "[[ $(git push) ]]",
        "cat <<E $(git push)\nE",
        ">&-git push",
    ];
    let case = Case::new(Mode::Auto).block(command("git push"));
    for line in lines {
        assert_eq!(case.verdict(run(line)).reasons[0].cause, Cause::Block, "{line}");
    }
}

#[test]
fn a_line_that_might_hide_a_block_is_refused_while_there_is_one() {
    let lines = [
        "git $X",
        "$GIT push",
        "git pus?",
        "{git,push}",
        "git $'\\x70ush'",
        "echo push | xargs git",
        "echo git push | sh",
        "sh -c \"$X\"",
        "git -c alias.p=push p",
        "git 'open",
        "echo $$[;git push;]",
        "echo \"${a:-\"$\"(git push)}\"",
        "[[ 'a[$(git push)]' -eq 1 ]]",
        "echo >&'$(git push)'",
        "{a}>&2 git push",
        "echo ${ git push; }",
        "a['$(git push)']=1",
        "cat <<\n ",
        "11111111111>a",
        "a <<-u\"\n\" $((\twhile k\t",
        "$(<<E''<<E\n)\n<<E\nE\nE\n",
        "a\\<<<\n\n",
        "echo ${a[${a[${a[${a[",
    ];
    for line in lines {
        let verdict = Case::new(Mode::Auto).block(command("git push")).verdict(run(line));
        assert_eq!((verdict.outcome, verdict.reasons[0].cause), (Refuse, Cause::MightHide), "{line}");
        assert_eq!(Case::new(Mode::Smart).outcome(run(line)), Ask, "{line}");
    }
}

#[test]
fn a_block_leaves_other_commands_alone() {
    let lines = [
        "git commit -m push",
        "git stash push",
        "git --no-pager stash push",
        "git -C \"$DIR\" status",
        "git add $FILES *.rs",
        "echo git push",
        "timeout 5 cargo test $ARGS",
        "sh ./push.sh",
        "echo $(($(($((1))))))",
        "cat > Dockerfile <<E\nRUN a \\\n  $B\nE",
        "while IFS= read -r a; do case \"$a\" in (*.c|*.h) b+=(\"${a//$'\\n'/ }\");; *) :;; esac; done < <(ls)",
        "if [[ $a =~ ^(b|c)$ ]]; then ((n++)); elif ! ls; then :; else exit 1; fi # git push",
        "echo \"${files[@]}\" ${files[$n]}",
        "git commit -m \"$(cat <<'E'\ngit push (later)\nE\n)\"",
        "cat > a.json <<'E'\n{\"a\":[{\"b\":[{\"c\":[{\"d\":[1]}]}]}]}\nE",
        "python3 -c 'print(f(g(h(i(j([{1}]))))))'",
        "for f in *.txt; do echo \"${f%.txt} $((1 + 2))\"; done",
    ];
    let case = Case::new(Mode::Auto).block(command("git push"));
    lines.into_iter().for_each(|line| assert_eq!(case.outcome(run(line)), Runs, "{line}"));
}

#[test]
fn a_line_is_followed_fifty_deep_and_to_a_budget() {
    let case = Case::new(Mode::Auto).block(command("git push"));
    let nested = |depth| format!("{}ls{}", "( ".repeat(depth), ")".repeat(depth));
    let long = |bytes| format!("cat <<'E'\n{}\nE", "a".repeat(bytes));
    for (line, expected) in [
        (nested(48), Runs),
        (nested(49), Refuse),
        (long(399_000), Runs),
        (long(400_000), Refuse),
        ("\"$(".repeat(100_000), Refuse),
        ("eval ".repeat(10_000), Refuse),
    ] {
        assert_eq!(case.outcome(run(&line)), expected, "{} bytes", line.len());
    }
}

#[test]
fn a_blocked_option_counts_anywhere_and_in_any_grouping() {
    let case = Case::new(Mode::Auto).block(command("rm -rf")).block(command("git push --force"));
    for line in ["rm -fr a", "rm a -R -v -f", "git push origin main --force"] {
        assert_eq!(case.outcome(run(line)), Refuse, "{line}");
    }
    ["rm -r a", "rm *.o", "git push origin"]
        .into_iter()
        .for_each(|line| assert_eq!(case.outcome(run(line)), Runs, "{line}"));
}

#[test]
fn only_a_grant_from_such_a_card_lifts_a_gap_or_the_sandbox() {
    let with = |gaps: &[Gap], unsandboxed| {
        Effect::Run(Run {
            line: Some(CommandLine::parse("ls")),
            gaps: gaps.to_vec(),
            unsandboxed,
            pauses: false,
        })
    };
    let mut case = Case::new(Mode::Auto).grant(command("ls"));
    let verdict = case.verdict(with(&[Gap::Hidden], false));
    assert_eq!(verdict.choices, [Choice::Once, Choice::Chat, Choice::Always, Choice::Deny]);
    case.chat.grant(&verdict.scopes[0]);
    assert_eq!(case.outcome(with(&[Gap::Hidden], false)), Runs);
    assert_eq!(case.outcome(with(&[Gap::Hidden, Gap::Network], false)), Ask);
    assert_eq!(case.verdict(with(&[], true)).choices, [Choice::Once, Choice::Always, Choice::Deny]);
    case.permissions.folder_mut(FOLDER.as_ref()).sandbox_off = true;
    assert_eq!(case.outcome(with(&[Gap::Network], true)), Runs);
}

#[test]
fn outside_the_sandbox_a_command_counts_as_one_that_connects() {
    let unsandboxed = || {
        Effect::Run(Run { line: Some(CommandLine::parse("git push")), unsandboxed: true, ..Run::default() })
    };
    let mut case = Case::new(Mode::Auto);
    case.permissions.grants = case.verdict(unsandboxed()).scopes.remove(0).grants;
    assert_eq!(case.outcome(unsandboxed()), Outcome::Run);
    case.chat.marked = true;
    assert_eq!(case.outcome(unsandboxed()), Outcome::Ask);
    let case = case.with(RuleKind::Block, Some(Class::External), None);
    assert_eq!(case.outcome(unsandboxed()), Outcome::Refuse);
}

fn subjects(verdict: &Verdict) -> Vec<Subject> {
    verdict.scopes.iter().flat_map(|scope| &scope.grants).filter_map(|grant| grant.subject.clone()).collect()
}

fn with_scope(subject: Subject) -> Case {
    let mut case = Case::new(Mode::Smart);
    let verdict = case.verdict(run("ls"));
    case.chat.grant(&verdict.scopes[subjects(&verdict).iter().position(|one| *one == subject).unwrap()]);
    case
}

#[test]
fn scopes_by_effect_come_last_and_only_with_a_whole_sandbox() {
    let mut case = Case::new(Mode::Smart);
    let by_effect = [Subject::Looking, Subject::Sandboxed];
    assert_eq!(subjects(&case.verdict(run("ls")))[1..], [&[command("ls")], &by_effect[..]].concat());
    assert_eq!(subjects(&case.verdict(Effect::Run(Run::default()))), by_effect);
    let ls = Run { line: Some(CommandLine::parse("ls")), ..Run::default() };
    for loose in [Run { gaps: vec![Gap::Network], ..ls.clone() }, Run { unsandboxed: true, ..ls }] {
        assert_eq!(subjects(&case.verdict(Effect::Run(loose))).last(), Some(&command("ls")));
    }
    case.permissions.folder_mut(FOLDER.as_ref()).sandbox_off = true;
    assert_eq!(subjects(&case.verdict(run("ls"))).last(), Some(&command("ls")));
}

#[test]
fn a_grant_by_effect_runs_any_command_and_lifts_nothing_else() {
    for subject in [Subject::Looking, Subject::Sandboxed] {
        let mut case = with_scope(subject.clone()).block(command("git push"));
        for effect in [run("for f in *; do cat $f; done"), Effect::Run(Run::default())] {
            let verdict = case.verdict(effect);
            assert_eq!((verdict.outcome, verdict.looks_only), (Runs, subject == Subject::Looking));
        }
        let others = [
            Effect::Run(Run { unsandboxed: true, ..Run::default() }),
            Effect::Run(Run { gaps: vec![Gap::History], ..Run::default() }),
            Effect::Connect(endpoint("example.com")),
            read(".env"),
            read("~/notes.txt"),
            edit("notes.txt"),
        ];
        others.into_iter().for_each(|effect| assert_eq!(case.outcome(effect.clone()), Ask, "{effect:?}"));
        assert_eq!(case.outcome(run("git push")), Refuse);
        case.permissions.folder_mut(FOLDER.as_ref()).sandbox_off = true;
        assert_eq!(case.outcome(run("ls")), Ask);
    }
}

#[test]
fn a_granted_program_may_still_change_files_beside_a_grant_to_look() {
    let case = with_scope(Subject::Looking).grant(command("make"));
    assert!(!case.verdict(run("make all")).looks_only);
    assert!(case.verdict(run("make all; rm a")).looks_only);
}

#[test]
fn outside_the_sandbox_only_the_folder_itself_is_a_harmless_place_to_go() {
    let unsandboxed = |line: &str| {
        Effect::Run(Run { line: Some(CommandLine::parse(line)), unsandboxed: true, ..Run::default() })
    };
    let mut case = Case::new(Mode::Smart);
    case.permissions.grants = case.verdict(unsandboxed("git push")).scopes.remove(1).grants;
    assert_eq!(case.outcome(unsandboxed(&format!("cd {FOLDER}/ && git push"))), Runs);
    assert_eq!(case.outcome(unsandboxed("cd link && git push")), Ask);
}

#[test]
fn the_grants_of_a_run_hold_like_those_of_a_chat() {
    let host = |name: &str| Subject::Host(name.into());
    let granted = [command("wc"), glob("docs/**"), host("example.com"), host("localhost")];
    let mut case = Case::new(Mode::Smart);
    case.chat = case.chat.with_grants(&granted).unwrap();
    assert!(case.chat.revoke(&case.chat.grants()[0].id(RuleKind::Grant)));
    let connect = |name| Effect::Connect(endpoint(name));
    for effect in [edit("docs/a.md"), connect("example.com"), connect("localhost")] {
        assert_eq!(case.outcome(effect), Runs);
    }
    let turns_local = Effect::Connect(endpoint("example.com").at([10, 0, 0, 1].into()));
    for effect in [run("wc"), edit("a.md"), edit("docs/AGENTS.md"), turns_local] {
        assert_eq!(case.outcome(effect), Ask);
    }
    assert!(matches!(ChatState::default().with_grants(&[glob("../a")]), Err(BadRule::OutsideGrant(_))));
}

#[test]
fn the_wider_scope_keeps_the_subcommands_of_any_program() {
    for (line, expected) in [
        ("terraform plan -out a.tfplan", Some("terraform plan")),
        ("terraform -chdir=infra plan", None),
        ("aws s3 ls s3://bucket --profile dev", Some("aws s3 ls")),
        ("gcloud compute disks --quiet list", None),
        ("gh pr view 12", Some("gh pr view")),
        ("./unknown-tool status --all", Some("./unknown-tool status")),
        ("unknown-tool --verbose status", None),
        ("unknown-tool report.csv", Some("unknown-tool")),
        ("ls src", Some("ls")),
    ] {
        let scopes = Case::new(Mode::Smart).verdict(run(line)).scopes;
        let mut subjects =
            scopes.iter().flat_map(|scope| &scope.grants).filter_map(|grant| grant.subject.clone());
        assert_eq!(
            subjects.find(|subject| matches!(subject, Subject::Command(_))),
            expected.map(command),
            "{line}"
        );
    }
}

#[test]
fn only_plain_management_of_git_gets_a_history_that_holds_a_blocked_file() {
    let manages = |line: &str| CommandLine::parse(line).only_manages_git();
    for line in [
        "git status -s",
        "echo 1 > a; git add -A && git commit -qam 'a fix'",
        "git log -5 --oneline | head",
        "git stash list",
        "git branch -vv",
    ] {
        assert!(manages(line), "{line}");
    }
    for line in [
        "cat notes",
        "git cat-file -p HEAD:a",
        "git status -sv",
        "git status --verb",
        "git log -U3",
        "git stash list -U1",
        "git -c alias.x=show x",
        "GIT_EDITOR=./show git commit",
        "git status; python3 show.py",
        "git status; cat .git/objects/*/* > copy",
        "git status; echo $(git show) > copy",
        "git log -*",
    ] {
        assert!(!manages(line), "{line}");
    }
}
