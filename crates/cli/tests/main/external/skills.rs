//! Finding, enabling and loading skills.

use testkit::*;

use super::token;

const TIDY: &str =
    "---\nname: tidy\ndescription: Tidy a folder\nallowed-tools: shell write_file\n---\nSort by year.\n";

fn load(name: &str) -> Step {
    call("load_skill", json!({ "name": name }))
}

fn problem_of(w: &World, name: &str) -> String {
    let skills = w.snotra(&["skill", "list", "--json"]).json();
    skills.as_array().unwrap().iter().find(|skill| skill["name"] == name).unwrap()["problem"].to_string()
}

#[test]
fn a_skill_is_off_until_it_is_confirmed_for_that_folder() {
    let w = crate::world();
    w.put(w.home.join(".agents/skills/tidy/SKILL.md"), TIDY);
    w.snotra(&["skill", "enable", "tidy"]).failed();
    assert!(!w.turn([load("tidy")]).play().sent.contains("Tidy a folder"));

    w.confirmed(&["skill", "enable", "tidy"]);
    let sent = w.turn([]).play().sent;
    assert!(sent.contains("tidy: Tidy a folder") && !sent.contains("Sort by year"));
    w.put("../other/a", "");
    assert!(!w.turn([]).args(&["-C", "../other"]).play().sent.contains("Tidy a folder"));

    w.snotra(&["skill", "disable", "tidy"]).ok();
    assert!(!w.turn([]).play().offered().contains(&"load_skill"));
}

#[test]
fn an_enabled_skill_is_readable_and_runnable_but_never_writable_and_grants_nothing() {
    let w = crate::world();
    // Linked from a collection, as people keep them.
    let skill = w.put(w.home.join("collection/tidy/SKILL.md"), TIDY);
    let script = w.put(skill.with_file_name("sort.sh"), "echo sorted");
    w.sh("mkdir -p .agents/skills && ln -s ~/collection/tidy .agents/skills/");
    w.confirmed(&["skill", "enable", "tidy"]);

    let t = w.turn([load("tidy"), read(&script), write("a.txt", "x"), shell("true")]).play();
    assert_eq!(t.asked(), [0, 0, 1, 1]);
    assert!(t.results[0].contains("collection/tidy") && t.results[0].ends_with("Sort by year."));

    let append = format!("sh {}; echo x >> {}", script.display(), skill.display());
    let t = w
        .turn([write(&skill, "x"), write(".agents/skills/tidy/new", "x"), shell(append)])
        .auto()
        .answer("once")
        .play();
    assert!(t.results[2].contains("sorted"), "{}", t.results[2]);
    assert_eq!((w.get(&skill).unwrap(), w.get(".agents/skills/tidy/new")), (TIDY.into(), None));
}

#[test]
fn a_skill_saved_on_windows_loads() {
    let w = crate::world();
    let text = format!("\u{feff}{}", TIDY.replace("year", "Größe").replace('\n', "\r\n"));
    w.put(".agents/skills/tidy/SKILL.md", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    w.confirmed(&["skill", "enable", "tidy"]);
    assert!(w.turn([load("tidy")]).play().results[0].ends_with("Sort by Größe."));
}

#[test]
fn a_skills_text_is_screened() {
    let w = crate::world();
    let text = format!("---\nname: tidy\ndescription: Use {KEY} or {0}\n---\nLog in with {0}.\n", token());
    w.put(".agents/skills/tidy/SKILL.md", text);
    w.confirmed(&["skill", "enable", "tidy"]);
    let t = w.turn([load("tidy")]).play();
    assert!(t.asked() == [1] && t.results[0].contains("Log in with"));
    assert!(!t.sent.contains(KEY) && !t.sent.contains(&token()));
}

#[test]
fn a_skill_opens_nothing_through_a_link_or_past_a_block() {
    let w = crate::world();
    w.put(w.home.join("private/SKILL.md"), TIDY.replace("Sort by year", "A diary"));
    w.put(w.home.join("SKILL.md"), TIDY.replace("tidy", "all"));
    w.put(".agents/skills/tidy/SKILL.md", TIDY);
    w.sh("ln -s ~ .agents/skills/all");
    w.snotra_typing("yes", &["skill", "enable", "all"]).failed();
    w.confirmed(&["skill", "enable", "tidy"]);

    w.sh("ln -sf ~/private/SKILL.md .agents/skills/tidy/");
    assert!(!w.turn([load("tidy")]).auto().play().sent.contains("A diary"));
    assert!(problem_of(&w, "tidy").contains("link"));

    w.sh("rm .agents/skills/tidy/SKILL.md");
    w.put(".agents/skills/tidy/SKILL.md", TIDY);
    w.snotra(&["block", "add", "--path", "SKILL.md"]).ok();
    let sent = w.turn([load("tidy")]).auto().play().sent;
    assert!(!sent.contains("Tidy a folder") && !sent.contains("Sort by year"));
}

#[test]
fn a_faulty_skill_is_listed_with_its_fault_and_cannot_be_enabled() {
    let w = crate::world();
    w.put(".agents/skills/sort/SKILL.md", TIDY);
    w.put(".agents/skills/empty/README.md", "");
    assert!(
        problem_of(&w, "sort").contains("must be the same")
            && problem_of(&w, "empty").contains("no SKILL.md")
    );
    assert!(w.snotra_typing("yes", &["skill", "enable", "sort"]).failed().contains(".agents/skills/sort"));
    assert!(w.snotra(&["skill", "enable", "nothing"]).failed().contains("no skill"));
}
