//! A command that was granted only to look asks before each change.

use testkit::*;

use super::grants::{LOOKING, granting};
use super::{assert_holds, shell_with};

fn world() -> World {
    let w = crate::world();
    for name in ["a", "b", "docs/c"] {
        w.put(name, name);
    }
    w
}

fn state(w: &World) -> String {
    w.sh("find . -path ./.git -prune -o -printf '%p %y %m %n\\n' -type f -exec cat {} \\; | sort")
}

/// Plays `command` under the grant to look, and gives its cards this answer.
fn looking(w: &World, answer: &'static str, command: &str) -> (Vec<String>, String) {
    let mut t = granting(w, LOOKING, answer, vec![shell("ls"), shell(command)]);
    let titles =
        t.events_of("card").into_iter().skip(1).map(|card| card["title"].as_str().unwrap().to_owned());
    (titles.collect(), t.results.remove(1))
}

#[test]
fn each_kind_of_change_is_named_and_a_denial_leaves_all_as_it_was() {
    let w = world();
    let before = state(&w);
    let mkstemp = r#"python3 -c 'import os; os.open("sedabcdef", os.O_CREAT | os.O_EXCL, 0o600)'"#;
    let prepared = format!("{mkstemp}; sed 1p a > sedabcdef; mv sedabcdef new");
    let changes = [
        ("rm a b", "Delete a"),
        ("echo x >> a", "Change a"),
        ("echo x > new", "Create new"),
        ("sed -i s/a/x/ a b", "Change a"),
        (prepared.as_str(), "Move sedabcdef to new"),
        ("sed 1p a > sediments", "Create sediments"),
        ("mkdir new", "Create the folder new, and files in it"),
        ("mv a new", "Move a to new"),
        ("mv a b", "Replace b with a"),
        ("chmod +x a", "Change the access rights or attributes of a"),
        ("ln a new", "Give a the further name new"),
    ];
    for (command, title) in changes {
        let (titles, result) = looking(&w, "deny", command);
        assert_eq!((titles, state(&w)), (vec![title.to_owned()], before.clone()), "{command}");
        assert_holds(result, &["It could not change", "The user denied this"]);
    }
}

#[test]
fn its_card_shows_the_command_and_has_the_usual_scopes() {
    let w = world();
    let remove = shell_with("rm docs/c", json!({ "description": "Tidies up" }));
    let t = granting(&w, LOOKING, "once", vec![shell("ls"), remove]);
    assert_holds(&t.card(1)["preview"], &["Tidies up", "rm docs/c", "is paused"]);
    assert_eq!(
        (&t.card(1)["classes"], t.card(1)["scopes"].as_array().unwrap().len()),
        (&json!(["change"]), 3)
    );
    w.snotra(&["undo"]).ok();
    assert_eq!(w.get("docs/c").unwrap(), "docs/c");
}

#[test]
fn an_answer_for_once_holds_for_its_path_and_no_other() {
    let cases: [(&str, &[&str]); 5] = [
        ("sed -i s/a/x/ a; sed -i s/x/y/ a; rm a", &["Change a", "Delete a"]),
        ("echo 1 >> a; echo 2 >> a; echo 3 >> b; rm a", &["Change a", "Change b", "Delete a"]),
        (
            "mkdir -p new/x; cp a b new/x; mv new/x new/y; rm -r new",
            &["Create the folder new, and files in it"],
        ),
        ("touch new; mv a new; rm new", &["Create new", "Move a to new", "Delete new"]),
        (
            "mkdir new; mv a new; rm -r new",
            &["Create the folder new, and files in it", "Move a to new/a", "Delete new/a"],
        ),
    ];
    for (command, expected) in cases {
        let (titles, result) = looking(&world(), "once", command);
        assert_eq!(
            (titles, &*result),
            (expected.iter().map(|title| title.to_string()).collect(), "[No output.]")
        );
    }
}

#[test]
fn a_grant_for_some_paths_binds_it_as_it_does_a_file_tool() {
    let w = world();
    w.confirmed(&["allow", "add", "--class", "change", "--path", "docs/**"]);
    let (titles, _) =
        looking(&w, "deny", "mkdir docs/x; cp a docs/x; sed -i s/c/d/g docs/c; ln a docs/a; mv b docs");
    assert_eq!(titles, ["Give a the further name docs/a"]);
    assert_eq!(w.sh("cat docs/x/a docs/c b; ls docs"), "adods/dbc\nx");
    assert_holds(w.snotra(&["log"]).ok(), &["Create the folder docs/x"]);
}

#[test]
fn git_and_python_look_without_a_card_and_a_commit_takes_one() {
    let w = world();
    w.put("own.py", "");
    w.sh("git init -q && git add . && git commit -qm one && touch -d yesterday b && echo x >> a");
    assert_eq!(looking(&w, "deny", "git status -s; git log -p; python3 -c 'import own'").0, [""; 0]);
    let (titles, _) = looking(&w, "once", "git add -A && git commit -qm two");
    assert_eq!(titles, ["Change git's records in .git, such as commits and branches"]);
    assert_eq!(w.sh("git log -1 --format=%s"), "two");
}

#[test]
fn where_it_cannot_be_paused_the_folder_is_read_only_and_the_model_learns_how_to_ask() {
    let mut w = world();
    w.set_env("SNOTRA_COPY_AHEAD", "1");
    let before = state(&w);
    for command in ["rm a", "echo x > new; true", "sed -i s/a/b/ a", "python3 -c 'open(\"docs/c\", \"w\")'"] {
        let (titles, result) = looking(&w, "once", command);
        assert_eq!((titles.len(), state(&w)), (0, before.clone()));
        assert_holds(result, &["may only look", "name them in write"]);
    }
    let t = granting(
        &w,
        LOOKING,
        "once",
        vec![shell("ls"), shell_with("rm docs/c", json!({ "write": ["docs"] }))],
    );
    assert_eq!((t.asked(), w.get("docs/c")), (vec![1, 1], None));
}
