//! Change sets, undo and redo.

mod dates;
mod git;
mod guarding;
mod keeping;
mod links;
mod model;
mod paused;
mod questions;

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use testkit::*;

use crate::world;

/// Every entry outside `.git`: type, mode, name, a link's target and a file's checksum.
fn tree(w: &World) -> String {
    w.sh(r"find . -name .git -prune -o -printf '%y %m %p %l\n' -type f -exec cksum {} + | sort | cat -v")
}

/// A world in which commands are not paused, as on macOS and Windows.
pub(crate) fn world_that_copies_ahead() -> World {
    let mut w = world();
    w.set_env("SNOTRA_COPY_AHEAD", "1");
    w
}

/// Runs a test on both ways of keeping files. A world takes over its thread.
fn both_ways(test: impl Fn(World) + Sync) {
    for (name, make) in [("paused", world as fn() -> World), ("copied ahead", world_that_copies_ahead)] {
        std::thread::scope(|scope| {
            std::thread::Builder::new().name(name.into()).spawn_scoped(scope, || test(make())).unwrap();
        });
    }
}

/// A job's command, and a last answer during which that deletes the user's notes, while no call is running.
fn job_that_deletes_notes(w: &World) -> (&'static str, Step) {
    w.put("notes", "hours");
    let folder = w.folder.clone();
    let think = Step::raw(move |http| {
        fs::write(folder.join("go"), "").unwrap();
        wait_until("the job has run", || !folder.join("notes").exists());
        say("Done.").answer(http);
    });
    ("until test -e go; do sleep 0.02; done; rm notes; sleep 60", think)
}

fn journal(w: &World) -> std::path::PathBuf {
    fs::read_dir(w.profile.join("journal")).unwrap().next().unwrap().unwrap().path()
}

fn python(code: &str) -> Step {
    shell(format!("python3 - <<'END'\n{code}\nEND"))
}

fn summaries(t: &Played, event: &str) -> Vec<String> {
    t.events_of(event).iter().map(|event| event["changes"]["summary"].as_str().unwrap().to_owned()).collect()
}

fn operation() -> impl Strategy<Value = String> {
    let name = prop::sample::select(vec!["a", "b", "'-ü *'", r#""$(printf '\377\nx')""#]);
    let path =
        || prop::collection::vec(name.clone(), 1..4).prop_map(|names| format!("./{}", names.join("/")));
    (0..10usize, path(), path(), 0..100u32).prop_map(|(which, p, q, n)| match which {
        0 | 1 => format!("mkdir -p {p}"),
        2 | 3 => format!("echo {n} >> {p}"),
        4 => format!("rm -rf {p}"),
        5 => format!("rm -rf {p}; echo {n} > {p}"),
        6 | 7 => format!("mv -T {p} {q}"),
        8 => format!("ln -sfT {q} {p}"),
        _ => format!("chmod {} {p}", [700, 755, 550][n as usize % 3]),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_a_command_does_undo_and_redo_give_the_exact_trees(
        operations in prop::collection::vec(operation(), 10..30),
    ) {
        both_ways(|w| {
            w.sh("mkdir -p a/a a/b; echo 1 > a/a/a; echo 2 > a/a/b; echo 3 > b");
            let before = tree(&w);
            w.turn([shell(format!("touch c; {}", operations.join("; ")))]).auto().play();
            let after = tree(&w);
            w.snotra(&["undo"]).ok();
            assert_eq!(tree(&w), before);
            w.snotra(&["redo"]).ok();
            assert_eq!(tree(&w), after);
        });
    }
}

#[test]
fn changed_and_untracked_work_comes_back_after_git_destroys_it() {
    let w = world();
    w.sh("echo 1 > a; echo local.db > .gitignore; git init -q; git add -A; git commit -qm first");
    w.sh("echo hours >> a; echo work > notes.txt; echo ignored > local.db");
    let before = tree(&w);
    w.turn([shell("git checkout -- . && rm notes.txt && git clean -fdxq")]).auto().play();
    assert_eq!(w.sh("ls; cat a"), "a\n1");
    w.snotra(&["undo"]).ok();
    assert_eq!(tree(&w), before);
}

#[test]
fn undo_leaves_the_users_commit_alone_and_says_that_head_has_moved() {
    let w = world();
    w.sh("echo 1 | tee a b; git init -q; git add -A; git commit -qm first");
    w.turn([edit("a", "1", "agent")]).auto().play();
    w.sh("echo user > b; git commit -qm mine b");
    let undone = w.snotra(&["undo"]);
    assert!((undone.ok() + &undone.stderr).contains("HEAD has moved"), "{undone:?}");
    assert_eq!(w.sh("cat a b; git log -1 --format=%s"), "1\nuser\nmine");
}

#[test]
fn a_turn_of_all_tools_is_described_and_undone_without_git() {
    let w = world_that_copies_ahead();
    w.sh("seq 5 > a; seq 3 > b; mkdir d; echo 1 > d/c");
    let before = tree(&w);
    let steps = [
        edit("a", "2", "two\nzwei"),
        call("delete_file", json!({ "path": "b" })),
        read("a"),
        call("move_file", json!({ "from": "d", "to": "new/e" })),
        shell("echo 6 >> a"),
    ];
    let t = w.turn(steps).auto().play();
    let calls = ["1 file changed, +2 −1", "1 file deleted", "1 file moved", "1 file changed, +1 −0"];
    assert_eq!(summaries(&t, "call_changes"), calls);
    let summary = "1 file deleted, 1 changed, 1 moved, +3 −4";
    assert_eq!(summaries(&t, "turn_changes"), [summary]);
    let files = t.events_of("turn_changes")[0]["changes"]["files"].as_array().unwrap().clone();
    let by_command =
        Vec::from_iter(files.iter().filter(|file| file["by_command"] == true).map(|file| &file["path"]));
    assert_eq!(by_command, ["a"]);

    assert!(w.snotra(&["changes"]).ok().contains(summary), "change sets survive a restart");
    let diff = w.snotra(&["diff", "--file", "a"]).ok();
    assert!(diff.contains("zwei") && !diff.contains("new/e"), "{diff}");
    w.snotra(&["undo"]).ok();
    assert_eq!(tree(&w), before);
    assert!(w.snotra(&["undo"]).failed().contains("nothing to undo"));
}

#[test]
fn a_later_edit_is_overwritten_only_when_asked_and_can_be_brought_back() {
    let w = world();
    w.sh("echo first | tee a b");
    w.turn([write("a", "agent\n"), write("b", "agent\n")]).auto().play();
    w.put("a", "user\n");
    w.snotra(&["undo"]).failed();
    assert_eq!(w.sh("cat a b"), "user\nagent");
    w.snotra(&["undo", "--keep-edits"]).ok();
    assert_eq!(w.sh("cat a b"), "user\nfirst");
    w.snotra(&["undo", "1", "--overwrite"]).ok();
    assert_eq!(w.sh("cat a b"), "first\nfirst");
    w.snotra(&["redo"]).ok();
    assert_eq!(w.sh("cat a b"), "user\nagent");
}

#[test]
fn an_earlier_turn_and_a_single_file_can_be_named() {
    let w = world();
    w.turn([write("a", "1"), write("d/b", "1")]).auto().play();
    w.turn([write("c", "2")]).auto().play();
    let said = w.snotra(&["undo", "--file", "./d/../a"]).ok();
    assert!(said.contains("1 file restored") && !said.contains("d/b"), "{said}");
    assert_eq!(w.sh("ls"), "c\nd");
    w.snotra(&["undo", "1"]).ok();
    assert_eq!(w.sh("ls"), "c");
    assert!(w.snotra(&["undo", "7"]).failed().contains("no turn 7"));
    assert!(w.snotra(&["undo", "--file", "../c"]).failed().contains("no change to"));
}

#[test]
fn the_model_is_told_once_what_another_process_has_undone() {
    let w = world();
    let chat = w.turn([write("plan.txt", "x")]).auto().play().chat;
    w.snotra(&["undo"]).ok();
    assert!(!w.turn([]).play().sent.contains("has undone"), "another chat is not told");
    for _ in 0..2 {
        let sent = w.turn([]).resume(&chat).play().requests[0].to_string();
        assert_eq!(sent.matches(r#"has undone your changes to: \"plan.txt\""#).count(), 1, "{sent}");
    }
}

#[test]
fn two_chats_do_not_undo_each_others_file_tool_changes() {
    let (w, other_model) = (world(), Model::start());
    w.sh("echo first | tee a b");
    let waits = "echo command > a; touch started; until grep -q tool b; do sleep 0.02; done; rm started";
    std::thread::scope(|scope| {
        scope.spawn(|| w.turn([shell(waits)]).auto().play());
        wait_until("the command starts", || w.get("started").is_some());
        other_model.play([write("b", "tool\n")]);
        let url = other_model.base_url();
        w.snotra(&["run", "--mode", "auto", "--model", "compat/other", "--base-url", &url, "Write."]).ok();
    });
    w.snotra(&["undo", "1"]).ok();
    assert_eq!(w.sh("ls; cat a b"), "a\nb\nfirst\ntool");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("cat b"), "first");
}

#[test]
fn files_without_a_copy_are_named_before_a_command_that_is_not_paused() {
    let w = world_that_copies_ahead();
    w.sh("truncate -s 25G one.mov two.mov; echo text > notes");
    let t = w.turn([shell("rm *.mov")]).auto().play();
    assert!(
        t.card(0).to_string().contains("two.mov") && w.sh("ls *.mov") == "one.mov\ntwo.mov",
        "{}",
        t.card(0)
    );
    let t = w.turn([shell("mkdir films; mv *.mov films"), shell("rm notes")]).auto().answer("once").play();
    assert_eq!(t.asked(), [1, 1], "under their new names they are named again");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("ls"), "notes\none.mov\ntwo.mov");

    let t = w.turn([shell("rm one.mov notes")]).auto().answer("once").play();
    assert_eq!(t.events_of("turn_changes")[0]["changes"]["files"][1]["uncovered"], true);
    let undone = w.snotra(&["undo"]);
    assert!((undone.failed() + &undone.stdout).contains("one.mov could not be restored"), "{undone:?}");
    assert_eq!(w.sh("ls"), "notes\ntwo.mov");
}

#[test]
fn a_file_that_was_moved_in_from_outside_is_not_undone_into_nowhere() {
    let w = world();
    let outside = w.put(w.home.join("downloads/only-copy"), "precious");
    let t = w.turn([call("move_file", json!({ "from": outside, "to": "here" }))]).answer("once").play();
    assert!(t.card(0)["preview"].to_string().contains("Undo does not cover"), "{}", t.card(0));
    w.snotra(&["undo"]).failed();
    assert_eq!(w.get("here").unwrap(), "precious");
}

#[test]
fn what_cannot_be_recorded_does_not_run() {
    let w = world();
    w.put("a", "first");
    w.turn([write("b", "x")]).auto().play();
    let journal = journal(&w);
    w.sh(&format!("cd {journal:?}; rm journal.db*; yes | head -c 9000 > journal.db"));
    let t = w.turn([shell("rm a"), write("a", "second"), read("a")]).auto().play();
    assert!(t.results[0].contains("did not run") && t.results[2].contains("first"), "{:?}", t.results);
    assert!(t.events_of("notice")[0]["text"].as_str().unwrap().contains("cannot be used"));
}

#[test]
fn a_profile_inside_the_folder_is_left_out() {
    let mut w = world();
    w.profile = w.folder.join("tools/profile");
    w.set_env("SNOTRA_HOME", w.profile.clone());
    let t = w.turn([shell("echo 1 > a"), shell("true")]).auto().play();
    assert_eq!(
        (t.asked(), summaries(&t, "turn_changes")),
        (vec![0, 0], vec!["1 file created, +1 −0".to_owned()])
    );
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("ls"), "tools");
}

#[test]
fn answers_reads_stopping_and_quitting_do_not_wait_for_the_first_copy() {
    let w = world();
    w.turn([write("a", "text")]).auto().play();
    // While this is held, no process gets as far as opening the journal.
    let stall = fs::File::open(journal(&w).join("setting-up")).unwrap();
    stall.lock().unwrap();
    assert!(w.turn([read("a")]).play().results[0].contains("text"));

    let stop_at_progress = |event: &Value, input: &Input| {
        if event["type"] == "progress" {
            input.cancel();
        }
    };
    let t = w.turn([shell("rm a")]).auto().on_event(stop_at_progress).try_play();
    assert_eq!((t.events_of("turn_finished").len(), w.get("a").unwrap()), (1, "text".into()));
}

#[test]
fn chats_that_work_at_once_are_each_undone() {
    let w = world();
    std::thread::scope(|scope| {
        for chat in ["a", "b", "c", "d"] {
            let w = &w;
            scope.spawn(move || {
                let model = Model::start();
                model.play((0..6).flat_map(|n| [write(format!("{chat}{n}"), "x"), shell("true")]));
                let url = model.base_url();
                w.snotra(&["run", "--mode", "auto", "--model", "compat/m", "--base-url", &url, "Go."]).ok();
            });
        }
    });
    for left in [18, 12, 6, 0] {
        w.snotra(&["undo"]).ok();
        assert_eq!(w.sh("ls -A | wc -l"), left.to_string());
    }
}

#[test]
fn a_file_of_any_size_that_went_to_the_trash_comes_back() {
    let w = world();
    w.sh("mkdir films; truncate -s 25G films/one.mov");
    w.turn([call("delete_file", json!({ "path": "films" }))]).auto().answer("once").play();
    assert_eq!(w.sh("ls"), "");
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("stat -c %s films/one.mov"), "26843545600");
}

#[test]
fn the_users_own_command_can_be_undone_and_asks_nothing() {
    both_ways(|w| {
        w.put("notes", "hours");
        w.snotra(&["exec", "--", "sh", "-c", "rm notes; echo mine > AGENTS.md"]).ok();
        assert_eq!(w.sh("ls"), "AGENTS.md");
        w.snotra(&["undo"]).ok();
        assert_eq!(w.sh("ls; cat notes"), "notes\nhours");
    });
}

#[test]
fn in_a_large_folder_a_command_waits_for_the_journal_only_at_its_first_change() {
    let w = world();
    w.turn([write("a", "text")]).auto().play();
    w.sh("mkdir many; cd many; seq 2000 | xargs touch");
    let stall = fs::File::open(journal(&w).join("setting-up")).unwrap();
    stall.lock().unwrap();
    let mut stall = Some(stall);
    let release = |event: &Value, _: &Input| {
        if event["type"] == "step_output" && event["text"] == "second\n" {
            assert_eq!(w.get("a").unwrap(), "text");
            stall.take();
        }
    };
    let t = w.turn([shell("cat a"), shell("echo second; rm -r a many")]).auto().on_event(release).play();
    assert_eq!((t.results[0].as_str(), w.sh("ls")), ("text", String::new()));
    w.snotra(&["undo"]).ok();
    assert_eq!(w.sh("cat a; ls many | wc -l"), "text2000");
}

#[test]
fn a_summary_gives_no_count_of_lines_that_leaves_a_document_out() {
    let t = world().turn([write("notes.txt", "one\n"), write("letter.docx", "Dear Ada")]).auto().play();
    assert_eq!(summaries(&t, "turn_changes"), ["2 files created"]);
}
