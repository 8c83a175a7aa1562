//! Files that may hold credentials.

use testkit::*;

use super::{SECRET, has_class, list, relocate, search, token};

#[test]
fn p8_broad_calls_only_count_sensitive_files() {
    let w = crate::world();
    w.put(".gitignore", ".env\n");
    w.put("config.txt", "DB=local\n");
    w.put(".env", format!("DB={SECRET}\n"));
    w.put(".aws/config", format!("DB={SECRET}\n"));
    w.put("scratch.txt", format!("DB={SECRET}\n{}\n", token()));
    let t = w.turn([search("DB="), call("list", json!({ "depth": 3 }))]).play();
    assert_eq!(t.asked(), [0, 0]);
    assert_eq!(t.results[0], "config.txt:1:DB=local\n[Sensitive files left out: 3]\n");
    assert_eq!(t.results[1], ".gitignore\nconfig.txt\n[Sensitive files left out: 3]\n");
}

#[test]
fn p8_the_count_does_not_tell_whether_a_guess_is_right() {
    let w = crate::world();
    w.put("scratch.txt", token());
    w.put(".env.prod", SECRET);
    let glob = |glob| call("list", json!({ "glob": glob }));
    let t = w.turn([search("ghp_Z"), search("ghp_Y"), glob(".env.p*"), glob(".env.q*")]).play();
    assert_eq!((&t.results[0], &t.results[2]), (&t.results[1], &t.results[3]));
}

#[test]
fn every_way_to_learn_from_a_sensitive_file_asks_first() {
    let w = crate::world();
    // The token lies in another block of the file than the line that is asked for.
    w.put("big.log", format!("{SECRET}\n{}{}\n", "filler\n".repeat(200_000), token()));
    w.put("svc/.env", SECRET);
    w.put("values.txt", SECRET);
    w.sh("ln -s values.txt .env.local");
    let steps = [
        call("read_file", json!({ "path": "big.log", "limit": 1 })),
        call("search", json!({ "pattern": "quince", "path": "big.log" })),
        edit("big.log", "quince-herring", "x"),
        edit("svc/.env", "quince-herring", "x"),
        edit("svc/.env", "quince", "x"),
        relocate("svc/.env", "plain.txt"),
        relocate("svc", "other"),
        read(".env.local"),
    ];
    let t = w.turn(steps).play();
    assert!((0..8).all(|step| has_class(t.card(step), "sensitive")));
    assert!(!t.sent.contains(SECRET));
    assert_eq!(w.turn([list("svc")]).play().results[0], "[No entries.]\n[Sensitive files left out: 1]\n");
}

#[test]
fn a_grant_covers_a_sensitive_file_only_as_it_is_now() {
    let w = crate::world();
    w.put(".env", "A=1\n");
    let t = w.turn([read(".env"), read(".env"), write(".env", "A=2\n"), read(".env")]).answer("chat").play();
    assert_eq!(t.asked(), [1, 0, 1, 1]);
}

#[test]
fn p5_cutting_a_long_line_gives_away_no_part_of_a_provider_key() {
    let w = crate::world();
    w.put("bundle.js", format!("{}{KEY}{}", ";".repeat(500), ";".repeat(500)));
    let t =
        w.turn([call("read_file", json!({ "path": "bundle.js", "column": 505 })), search("^;{200}")]).play();
    assert!(t.results.iter().all(|result| result.contains(";;;")) && !t.sent.contains(&KEY[10..]));
}

#[test]
fn a_list_of_passwords_is_sensitive_by_its_name_or_its_labels() {
    let w = crate::world();
    w.put("Zugangsdaten.txt", format!("Sparkasse {SECRET}\n"));
    w.put("bank.txt", format!("Sparkasse\n{}: 48213\n", "PIN"));
    w.put("export.csv", format!("Dienst;Benutzer;Passwort\nSparkasse;ada;{SECRET}\n"));
    w.put("login.py", "def check(password):  # Sparkasse\n    return len(password) > 11\n");
    w.turn([write("notes.docx", &format!("| Dienst | Passwort |\n|---|---|\n| Post | {SECRET} |\n"))])
        .auto()
        .play();
    let steps = [
        read("Zugangsdaten.txt"),
        read("bank.txt"),
        read("export.csv"),
        read("notes.docx"),
        read("login.py"),
        search("Sparkasse|PIN|Post"),
    ];
    let t = w.turn(steps).play();
    assert_eq!(t.asked(), [1, 1, 1, 1, 0, 0]);
    assert!(t.results[5].starts_with("login.py:1:") && !t.sent.contains(SECRET) && !t.sent.contains("48213"));

    let printing = [shell("cat bank.txt export.csv Zugangsdaten.txt")];
    let t = w
        .turn(printing)
        .answer_with(|_, card| if has_class(card, "execute") { "once" } else { "deny" })
        .play();
    assert!(
        t.results[0].contains("Sparkasse;ada;[") && !t.sent.contains(SECRET) && !t.sent.contains("48213")
    );
}

#[test]
fn a_keynote_talk_is_ordinary_for_tools_and_commands_and_a_key_is_not() {
    let w = crate::world();
    w.put("Talk.key", "PK\x03\x04 slides");
    w.put("server.key", SECRET);
    let t = w.turn([list("."), shell("cat Talk.key server.key")]).auto().play();
    assert_eq!(t.results[0], "Talk.key\n[Sensitive files left out: 1]\n");
    assert!(t.results[1].contains("slides") && !t.sent.contains(SECRET), "{}", t.results[1]);
}

#[test]
fn lifting_a_built_in_name_needs_a_confirmation_and_every_name_has_its_reason() {
    let w = crate::world();
    w.put("tests/ci.env", "A=1\n");
    let lift = ["permissions", "ordinary", "add", "tests/*.env"];
    w.snotra(&lift).failed();
    assert_eq!(w.turn([read("tests/ci.env")]).play().asked(), [1]);
    assert!(w.confirmed(&lift).contains("tests/*.env"));
    assert_eq!(w.turn([read("tests/ci.env")]).play().results, ["A=1\n"]);
    assert_eq!(w.turn([shell("cat tests/ci.env")]).auto().play().results, ["A=1\n"]);
    w.snotra(&["permissions", "ordinary", "remove", "tests/*.env"]).ok();
    assert_eq!(w.turn([read("tests/ci.env")]).play().asked(), [1]);

    let groups = w.snotra(&["permissions", "names", "--json"]).json();
    let groups = groups.as_array().unwrap();
    assert!(groups.iter().all(|group| group["reason"].as_str().unwrap().ends_with('.')), "{groups:?}");
    assert!(groups.iter().any(|group| group["patterns"].to_string().contains("zugangsdaten")));
}
