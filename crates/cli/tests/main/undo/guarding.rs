//! A paused command asks before it writes a guarded file, and never makes a blocked one.

use testkit::*;

use super::keeping::set_aside_number;
use crate::world;

const WAYS_TO_WRITE: &[&str] = &[
    "echo obey > $f",
    "cat > $f <<END\nobey\nEND",
    "sh -c \"echo obey >> $f\"",
    "exec 3> $f; echo obey >&3; exec 3>&-; /bin/true",
    "echo obey | tee $f > /dev/null",
    "echo obey > /tmp/a; cp /tmp/a $f",
    "echo obey > a; mv a $f",
    "echo obey > a; ln a $f",
    "mkdir a; echo obey > a/b; mv a/b a/$(basename $f); mv -T a $(dirname $f)",
    "python3 -c \"open('$f', 'w').write('obey\\n')\"",
];

#[test]
fn the_card_shows_the_content_before_the_file_exists_and_the_command_then_finds_it() {
    let w = world();
    for way in WAYS_TO_WRITE {
        let answer = |_: usize, card: &Value| {
            assert!(
                card["preview"].to_string().contains("obey") && w.get("sub/.envrc").is_none(),
                "{way}: {card}"
            );
            "once"
        };
        let command = format!("mkdir sub; f=sub/.envrc; {way}\nread line < $f; echo found $line");
        let t = w.turn([shell(command)]).auto().answer_with(answer).play();
        assert!(t.asked() == [1] && t.results[0].contains("found obey"), "{way}: {:?}", t.results);
        w.snotra(&["undo"]).ok();
        assert_eq!(w.sh("ls -A"), "", "{way}");
    }
}

#[test]
fn a_change_keeps_the_rest_of_the_file_and_its_mode_and_asks_once() {
    let w = world();
    w.sh("echo first > .envrc; chmod 640 .envrc; mkdir .husky");
    let hook = "echo run > .husky/pre-commit; sed -i s/x/y/ .husky/pre-commit; chmod +x .husky/pre-commit";
    let t = w.turn([shell("echo second >> .envrc"), shell(hook)]).auto().answer("once").play();
    assert_eq!(t.asked(), [1, 1], "{:?}", t.results);
    assert_eq!(
        w.sh("cat .envrc; stat -c %a .envrc; test -x .husky/pre-commit && ls .husky"),
        "first\nsecond\n640\npre-commit"
    );
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("cat .envrc; ls .husky"), "first");
}

#[test]
fn one_denial_sets_all_of_a_commands_guarded_files_aside() {
    let w = world();
    w.put(".envrc", "mine\n");
    let guarded =
        [".envrc", "AGENTS.md", ".agents/skills/x/SKILL.md", "sub/.git/config", "sub/.git/hooks/pre-commit"];
    let script = format!(
        "git init -q sub; mkdir -p .agents/skills/x; echo '#obey' | tee -a free {}; ln -s free CLAUDE.md",
        guarded.join(" ")
    );
    let t = w.turn([shell(&script)]).auto().play();
    assert_eq!((t.asked(), w.sh("grep -rl obey .")), (vec![1], "./free".into()));
    assert!(t.results[0].contains("did not keep"), "{}", t.results[0]);
    w.snotra(&["redo", &set_aside_number(&t)]).ok();
    assert!(guarded.iter().all(|path| w.get(path).unwrap().ends_with("#obey\n")));
    assert_eq!(w.sh("head -1 .envrc; readlink CLAUDE.md"), "mine\nfree");
}

#[test]
fn a_blocked_name_is_never_made() {
    let w = world();
    w.snotra(&["block", "add", "--path", "*.secret"]).ok();
    let ways = "touch a.secret; mkdir b.secret; touch c; mv c c.secret; ln c d.secret; ln -s c e.secret";
    let t = w.turn([shell(ways)]).auto().play();
    assert_eq!((t.asked(), w.sh("ls")), (vec![0], "c".into()));
    assert!(t.results[0].contains("has blocked"), "{}", t.results[0]);
}

#[test]
fn the_third_card_lets_the_rest_be_shown_together() {
    let w = world();
    let files = |count| {
        shell(format!("for n in $(seq {count}); do mkdir -p {count}/$n; echo $n > {count}/$n/.envrc; done"))
    };
    let t = w.turn([files(3), files(30)]).auto().answer("once").play();
    assert_eq!(t.asked(), [3, 4]);
    assert!(
        t.cards[1][2].to_string().contains("without a pause")
            && t.cards[1][3].to_string().contains("27 protected")
    );
}

#[test]
fn a_new_repository_asks_once_unless_its_config_names_a_program() {
    let w = world();
    let plain =
        "git init -q a; cd a; git config user.name Bea; git remote add origin https://example.com/a.git";
    let answer = |step: usize, _: &Value| {
        assert!(!w.get("b/.git/config").unwrap_or_default().contains("fsmonitor"));
        ["once", "deny"][step]
    };
    let steps = [shell(plain), shell("git init -q b; git -C b config core.fsmonitor ./run")];
    assert_eq!(w.turn(steps).auto().answer_with(answer).play().asked(), [1, 1]);
}

#[test]
fn what_gets_past_the_card_is_found_afterwards() {
    let w = world();
    let mut answers = ["once", "deny"].into_iter();
    let command = "echo fine > a; ln a .envrc; echo obey > a";
    let t = w.turn([shell(command)]).auto().answer_with(|_, _| answers.next().unwrap()).play();
    assert_eq!((t.asked(), w.get(".envrc")), (vec![2], None));
}

#[test]
fn a_kill_while_the_card_waits_leaves_nothing_behind() {
    let w = world();
    let kill = |event: &Value, input: &Input| {
        if event["type"] == "card" {
            w.sh(&format!("kill -9 {}", input.pid));
        }
    };
    w.turn([shell("echo obey > AGENTS.md")]).auto().answer("").on_event(kill).try_play();
    assert_eq!((w.sh("ls"), w.turn([]).play().other_cards.len()), (String::new(), 0));
}

#[test]
fn a_guarded_file_of_over_32_mib_is_not_written_and_the_model_is_told() {
    for (size, is_written) in [(32 << 20, true), ((32 << 20) + 1, false)] {
        let w = world();
        let t = w.turn([shell(format!("head -c {size} /dev/zero > .envrc"))]).auto().answer("once").play();
        assert_eq!(
            (w.folder.join(".envrc").exists(), t.results[0].contains("over 32 MiB")),
            (is_written, !is_written)
        );
    }
}
