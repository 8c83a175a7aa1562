//! The whole program when the ground moves under it. Nothing is lost, and the next start works.

use std::time::Duration;

use testkit::*;

const SECRET: &str = "marmalade-otter-5519";

fn next_start_works(w: &World) {
    let t = w.turn([write("later.txt", "x"), shell("cat later.txt; echo works")]).auto().play();
    assert!(t.results[1].contains("xworks"), "{:?}", t.results);
    w.snotra(&["undo"]).ok();
    assert_eq!(
        (w.get("later.txt"), &w.snotra(&["permissions", "--json"]).json()["trust"]),
        (None, &json!("signed"))
    );
}

#[test]
fn twenty_chats_at_once_share_a_new_profile_and_a_folder() {
    let w = crate::world();
    let models = Vec::from_iter((0..20).map(|_| Model::start()));
    let chats = models.iter().enumerate().map(|(n, model)| {
        model.play([
            write(format!("{n}.txt"), "tool\n"),
            shell(format!("echo command >> {n}.txt")),
            read(format!("{n}.txt")),
        ]);
        let arguments =
            ["run", "--mode", "auto", "--model", "compat/scripted", "--base-url", &model.base_url(), "Go."];
        w.command(&arguments).spawn().unwrap()
    });
    Vec::from_iter(chats).iter_mut().for_each(|chat| drop(Output::collect(chat).ok()));
    (0..20).for_each(|n| assert_eq!(w.get(format!("{n}.txt")).unwrap(), "tool\ncommand\n"));
    assert_eq!(w.snotra(&["chats", "--json"]).json().as_array().unwrap().len(), 20);
    assert_eq!(w.snotra(&["log", "--json"]).json_lines().len(), 60);
    next_start_works(&w);
}

#[test]
fn a_kill_at_any_moment_of_a_turn_leaves_a_folder_that_can_be_put_back() {
    for delay in [0, 15, 40, 70, 110, 170] {
        let w = crate::world();
        w.put("kept.txt", "mine\n");
        let round =
            |n| [edit("kept.txt", "mine", "mine too"), shell(format!("mv kept.txt {n}; cp {n} kept.txt"))];
        w.model.play((0..40).flat_map(round));
        let arguments =
            ["run", "--mode", "auto", "--model", "compat/scripted", "--base-url", &w.model.base_url(), "Go."];
        let mut run = w.command(&arguments).spawn().unwrap();
        wait_until("the turn has begun", || w.model.asked() > usize::from(delay > 20));
        std::thread::sleep(Duration::from_millis(delay));
        let _ = (run.kill(), run.wait());
        w.snotra(&["undo", "--overwrite"]);
        assert_eq!(
            (w.sh("ls -A"), w.get("kept.txt").unwrap()),
            ("kept.txt".into(), "mine\n".into()),
            "{delay} ms"
        );
        next_start_works(&w);
    }
}

#[test]
fn a_read_only_profile_is_named_and_its_blocks_hold() {
    let w = crate::world();
    w.put("private.txt", SECRET);
    w.snotra(&["block", "add", "--path", "private.txt"]).ok();
    w.turn([shell("true")]).auto().play();
    w.sh("chmod -R a-w \"$SNOTRA_HOME\" 2>/dev/null; true");
    let t = w.turn([shell("cat private.txt; rm private.txt")]).auto().try_play();
    assert!(t.status != Some(0) && t.stderr.contains(w.profile.to_str().unwrap()), "{}", t.stderr);
    assert!(w.snotra(&["block", "add", "--path", "b"]).failed().contains(w.profile.to_str().unwrap()));
    assert!(w.snotra(&["explain", "read_file", r#"{"path":"private.txt"}"#]).stdout.contains("refused"));
    w.sh("chmod -R u+w \"$SNOTRA_HOME\" 2>/dev/null; true");
    next_start_works(&w);
}

#[test]
fn a_folder_that_goes_away_in_mid_turn_is_not_made_again_or_followed() {
    for going in ["mv project moved", "rm -r project", "mv project moved && ln -s ../diary project"] {
        let w = crate::world();
        w.put(w.home.join("diary/a.txt"), SECRET);
        w.put("a.txt", "mine");
        let mut is_there = true;
        let leave = |step, _: &Value| {
            if step == 1 && std::mem::take(&mut is_there) {
                w.sh(&format!("cd .. && {going}"));
            }
            "once"
        };
        let late = [shell("true"), read("a.txt"), write("b.txt", "x"), shell("cat a.txt; touch c.txt")];
        let t = w.turn([shell("true"), together(late)]).answer_with(leave).try_play();
        assert!(t.stderr.contains("has been moved or removed"), "{going}: {}", t.stderr);
        assert_eq!(t.events_of("step_finished").len(), 5);
        assert!(!json!(t.events).to_string().contains(SECRET), "{going}: {:?}", t.events);
        assert!(w.get("b.txt").is_none() && w.get("c.txt").is_none(), "{going}: {:?}", t.results);
    }
}

#[test]
fn a_file_that_becomes_a_link_while_its_card_is_open_is_judged_again() {
    let w = crate::world();
    let outside = w.put(w.home.join("diary/a.txt"), SECRET);
    let needs =
        |kind: &str| call("shell", json!({ "command": "cat d/a.txt; echo x >> d/a.txt", kind: ["d/a.txt"] }));
    for step in
        [read("d/a.txt"), write("d/a.txt", "x"), edit("d/a.txt", "mar", "x"), needs("read"), needs("write")]
    {
        for swap in ["ln -sf ~/diary/a.txt d/a.txt", "rm -r d && ln -s ~/diary d"] {
            w.sh("rm -rf d && mkdir d && echo marrow > d/a.txt");
            let mut answers = ["once", "deny"].into_iter();
            let swap_once = |_, _: &Value| {
                answers.next().inspect(|answer| drop((*answer == "once").then(|| w.sh(swap)))).unwrap()
            };
            let t = w.turn([step.clone()]).mode("ask").answer_with(swap_once).play();
            assert_eq!(
                (t.asked(), t.sent.contains(SECRET), w.get(&outside).unwrap()),
                (vec![2], false, SECRET.into())
            );
        }
    }
}
