//! `AGENTS.md`.

use std::os::unix::fs::symlink;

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
