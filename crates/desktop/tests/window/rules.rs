//! Tools & Security shows what really holds.

use crate::desk::{Desk, key, world};

#[test]
fn switches_show_only_what_they_decide() {
    let desk = Desk::open(world());
    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Read sensitive data");
    desk.see("p", "which go on working otherwise: Read files");
    desk.click("[role=switch][aria-checked=true]", "Available to the model");
    desk.see("[role=switch][aria-checked=false]:enabled", "Available to the model");
    assert!(!desk.shows("[role=switch]", "Read files"));
    desk.click("button[aria-expanded]", "Read sensitive data");
    desk.click("button[aria-expanded]", "Reading, listing");
    desk.see("[role=switch][aria-checked=true]", "Read files");

    desk.click("button[aria-expanded]", "Creating, editing");
    desk.click("[role=switch][aria-checked=true]", "Delete files");
    desk.see("[role=switch][aria-checked=false]:enabled", "Delete files");
    desk.see("[role=switch][aria-checked=true]", "Write files");
}

#[test]
fn a_rule_shows_its_matches_and_its_reach_and_a_trial_means_what_it_says() {
    let world = world();
    world.put("letters/a.txt", "");
    world.put("plans/a.txt", "");
    let desk = Desk::open(world);
    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Reading, listing");
    for (pattern, matches) in [("leters", "nothing"), ("\"letters\"", "nothing"), ("letters", "letters/")] {
        desk.see_value("input.subject", "");
        desk.type_into("input.subject", &format!("{pattern}{}", key::ENTER));
        desk.see(".rule", &format!("matching {pattern}"));
        let line = "return [...document.querySelectorAll('.rule')].find((rule) =>
            rule.textContent.includes(`matching ${arguments[0]}`)).textContent.includes(`Matches ${arguments[1]}`)";
        testkit::wait_until(pattern, || desk.run(line, testkit::json!([pattern, matches])) == true);
    }
    desk.see(".rule .badge", "in this folder");
    desk.click("button[aria-expanded]", "Reading, listing");

    desk.click("button[aria-expanded]", "Web search, pages");
    desk.type_into("[aria-label='Block or allow']", key::DOWN);
    desk.see("select", "Allow for commands");
    desk.type_into("[aria-label='Where it holds']", key::DOWN);
    desk.type_into("input.subject", &format!("example.com{}", key::ENTER));
    desk.screen.allow_in_dialog();
    desk.see(".rule", "For commands only.");
    desk.see(".rule .badge", "in every folder");

    desk.type_into("[aria-label='What to try']", key::DOWN);
    desk.type_into("#trial", "plans");
    desk.see(".verdict", "asks Create plans/new file.txt");
    desk.type_into("#trial", "/sums.xls");
    desk.see(".verdict", "asks Create plans/sums.xls");
}

#[test]
fn the_built_in_names_are_listed_and_lifted_through_the_dialog() {
    let desk = Desk::open(world());
    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Built-in names");
    desk.see(".patterns code", "*.env");
    desk.type_into("#trial", "tests/a.env");
    desk.see(".verdict", "asks");
    desk.type_into("input[placeholder*='tests/*.env']", &format!("tests/*.env{}", key::ENTER));
    desk.screen.allow_in_dialog();
    desk.see(".verdict", "runs");
}
