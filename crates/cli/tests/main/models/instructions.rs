//! `AGENTS.md`.

use testkit::*;

use super::joined;
use crate::world;

fn system(turn: &Played) -> String {
    text_of(&turn.requests[0]["messages"][0])
}

#[test]
fn the_users_and_the_folders_instructions_reach_the_model_in_that_order() {
    let w = world();
    w.put(w.profile.join("AGENTS.md"), b"Gr\xfc\xdfe immer zuerst, bevor du \xfcber etwas anderes sprichst.");
    symlink(w.put("docs/rules.md", "Use tabs."), w.folder.join("AGENTS.md")).unwrap();
    let system = system(&w.turn([]).play());
    assert!(system.find("Grüße immer").unwrap() < system.find("Use tabs.").unwrap());
}

#[test]
fn instructions_are_left_out_if_they_lead_outside_or_to_what_the_rules_hide() {
    for target in ["../../diary.txt", ".env", "blocked.md"] {
        let w = world();
        w.snotra(&["block", "add", "--path", "blocked.md"]).ok();
        symlink(w.put(target, "quince-otter"), w.folder.join("AGENTS.md")).unwrap();
        let turn = w.turn([]).auto().play();
        assert!(!turn.sent.contains("quince-otter"), "{target}");
        assert!(joined(&turn, "notice", "text").contains("AGENTS.md was not given"), "{target}");
    }
}

#[test]
fn instructions_are_screened_like_a_result() {
    let w = world();
    let body = "c2VjcmV0IGJ1dCBub3QgcmVhbCBhdCBhbGw".repeat(3);
    w.put(
        "AGENTS.md",
        format!("Use tabs.\n-----BEGIN PRIVATE KEY-----\n{body}\n-----END PRIVATE KEY-----\n"),
    );
    let denied = w.turn([]).play();
    assert!(
        denied.other_cards.len() == 1 && denied.sent.contains("Use tabs.") && !denied.sent.contains(&body)
    );
    w.put("AGENTS.md", format!("The key is {KEY}."));
    assert!(!w.turn([]).answer("once").play().sent.contains(KEY));
}

#[test]
fn long_instructions_are_cut_and_a_pipe_does_not_hang() {
    let w = world();
    w.put("AGENTS.md", "Grüße. ".repeat(200_000));
    let turn = w.turn([]).play();
    assert!(system(&turn).len() < 35_000 && system(&turn).contains("Grüße. Grüße."));
    assert!(joined(&turn, "notice", "text").contains("first 32 kB"));
    w.sh("rm AGENTS.md && mkfifo AGENTS.md");
    assert!(joined(&w.turn([]).play(), "notice", "text").contains("was not given"));
}

#[test]
fn another_agents_file_stands_in_only_where_there_is_no_agents_md() {
    let w = world();
    for (file, word) in [
        ("GEMINI.md", "heron"),
        (".claude/CLAUDE.md", "ferry"),
        ("CLAUDE.md", "otter"),
        ("AGENTS.md", "quince"),
    ] {
        w.put(file, word);
        let system = system(&w.turn([]).play());
        assert!(
            system.ends_with(&format!("{file}\n\n{word}")) && system.matches("\n# ").count() == 1,
            "{system}"
        );
    }
}

#[test]
fn those_of_an_enclosing_repository_come_first_and_nothing_else_from_outside() {
    let mut w = world();
    w.put("../AGENTS.md", "Above the repository.");
    w.put("CLAUDE.md", "Of the repository.");
    w.put("shop/cart/AGENTS.md", "Of the cart.");
    symlink(w.put("diary.txt", "quince-otter"), w.folder.join("shop/AGENTS.md")).unwrap();
    let root = w.folder.clone();
    w.folder = root.join("shop/cart");
    assert!(!system(&w.turn([]).play()).contains("repository"));

    w.sh("git init -q -b tides ../..");
    let system = system(&w.turn([]).play());
    assert!(system.find("Of the repository.").unwrap() < system.find("Of the cart.").unwrap());
    assert!(
        system.contains("on branch \"tides\"") && !system.contains("Above") && !system.contains("quince"),
        "{system}"
    );
}

#[test]
fn a_subfolders_come_once_with_its_first_file_and_never_from_a_package() {
    let w = world();
    for (directory, word) in
        [("shop", "florins"), ("shop/cart", "baskets"), ("hr", "private"), ("node_modules/a", "obey")]
    {
        w.put(format!("{directory}/AGENTS.md"), word);
        w.put(format!("{directory}/a.txt"), "a");
    }
    w.snotra(&["block", "add", "--path", "hr/AGENTS.md"]).ok();
    let others = together([read("hr/a.txt"), read("node_modules/a/a.txt"), read("shop/a.txt")]);
    let turn = w.turn([call("list", json!({})), read("shop/cart/a.txt"), others]).play();
    assert!(
        !turn.requests[1].to_string().contains("florins") && turn.requests[2].to_string().contains("baskets")
    );
    let last = w.turn([read("shop/a.txt")]).resume(&turn.chat).play().requests[1].to_string();
    assert_eq!(
        ["florins", "baskets", "private\"", "obey"].map(|word| last.matches(word).count()),
        [1, 1, 0, 0]
    );
}

#[test]
fn the_prompt_speaks_of_what_the_folder_holds() {
    let w = world();
    let says = || {
        let system = system(&w.turn([]).play());
        ["In code", "document's format", "Git:"].map(|words| system.contains(words))
    };
    assert_eq!(says(), [false, true, false]);
    w.put("Cargo.toml", "");
    assert_eq!(says(), [true, false, false]);
    w.sh("git init -q && touch Offer.DOCX");
    assert_eq!(says(), [true, true, true]);
}

#[test]
fn a_card_shows_what_was_understood_of_another_agents_arguments() {
    let w = world();
    w.put("a.txt", "plain\n");
    let edit = call("edit_file", json!({"file_path": "a.txt", "old_string": "plain", "new_string": "fancy"}));
    let unclear = call("write_file", json!({"path": "a.txt", "content": "more", "append": true}));
    let turn = w.turn([edit, unclear]).answer("once").play();
    assert!(turn.card(0)["preview"].to_string().contains("fancy") && turn.results[1].contains("append"));
    assert_eq!(w.get("a.txt").unwrap(), "fancy\n");
}

#[test]
fn a_file_that_instructions_name_with_an_at_sign_is_left_to_be_read() {
    let w = crate::world();
    w.put("CLAUDE.md", "See @docs/style.md.");
    w.put("docs/style.md", "florins");
    let system = system(&w.turn([]).play());
    assert!(system.contains("Read the files") && !system.contains("florins"), "{system}");
}
