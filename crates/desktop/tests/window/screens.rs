//! A walk through every screen, for accessibility.

use std::fs;
use std::sync::LazyLock;

use testkit::{Model, World, as_starter, edit, json, read, say, shell, together};

use crate::desk::{Desk, fresh_world, key, use_model};

const ANSWER: &str =
    "The hotel's receipt says **€612.00**, but the budget had €540.00. I corrected `budget.csv`.

| Item | Before | Now |
|---|--:|--:|
| Hotel | 540.00 | 612.00 |
| Total | 1,086.90 | 1,158.90 |

That leaves **€41.10** of the €1,200 in [your plan](plan.md).";

static AXE: LazyLock<String> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/node_modules/axe-core/axe.min.js");
    as_starter(|| fs::read_to_string(path)).expect("run `cargo xtask ui` first")
});

/// Someone who has been to Lisbon, and has LM Studio running.
fn traveller() -> World {
    let mut world = fresh_world();
    assert!(world.isolated, "without a network namespace, this would ask the computer's real servers");
    world.model = Model::start_on(1234);
    use_model(&world, "scripted", &world.model.base_url(), 32_768);
    world.folder = world.home.join("Lisbon trip");
    world.put(
        "budget.csv",
        "Item,Day,Amount\nFlights,Thu,412.00\nHotel,Thu,540.00\nTram,Fri,38.40\nDinner,Fri,96.50\n",
    );
    world.put(
        "plan.md",
        "# Lisbon, 14–17 May\n\nFour days with the design team, for **€1,200** at most.\n\n\
         ## Thursday\n\n- Arrive at 11:20\n- Check in at Casa Amora\n\n\
         ## To do\n\n- [x] Book the flights\n- [ ] Hand in [the budget](budget.csv)\n",
    );
    world.put("receipts/flights.txt", "Two flights: 412.00\n");
    world.put("receipts/hotel.txt", "Casa Amora, three nights: 612.00\n");
    world.put("total.py", "import csv\n\nrows = csv.DictReader(open('budget.csv'))\nprint(sum(float(row['Amount']) for row in rows))\n");
    world.put(".env", "BOOKING_PIN=2718\n");
    world.put(
        ".agents/skills/expenses/SKILL.md",
        "---\nname: expenses\ndescription: Fills in the expense form.\n---\nAsk.\n",
    );
    world
}

#[test]
fn every_screen_meets_wcag_aa_in_both_themes() {
    let desk = Desk::start(traveller(), &[]);
    audit(&desk, "welcome");
    desk.click("button", "Choose a folder");
    desk.screen.pick("^Choose a folder", &desk.world.folder);
    desk.click("[role=treeitem]", "receipts");
    audit(&desk, "new-chat");

    let reading = together([say("I'll compare the two."), read("budget.csv"), read("receipts/hotel.txt")]);
    let steps = [reading, edit("budget.csv", "540.00", "612.00"), shell("python3 total.py"), say(ANSWER)];
    desk.send("Check the budget against the receipts", steps);
    desk.see("[data-ready=true] ins", "612.00");
    audit(&desk, "card");
    desk.answer("budget.csv", "once");
    desk.click("[role=treeitem]", "total.py");
    desk.see("aside .tok-keyword", "import");
    desk.see("[data-ready=true]", "total.py");
    audit(&desk, "command");
    desk.answer("total.py", "once");
    desk.see_answer("That leaves");
    desk.click("button", "Show the changes in budget.csv");
    desk.see("[role=gridcell] ins", "612.00");
    audit(&desk, "review");
    desk.click("[role=link]", "your plan");
    desk.see("aside h1", "Lisbon");
    audit(&desk, "answer");
    desk.click(".composer [popovertarget]", "");
    audit(&desk, "mode");
    desk.press(&[key::ESCAPE]);

    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Shell commands");
    desk.type_into("input.subject", &format!("git push{}", key::ENTER));
    desk.see(".rule", "git push");
    audit(&desk, "security");
    for page in ["general", "models", "memory", "servers", "skills", "hooks", "services", "usage"] {
        desk.open_settings(page);
        desk.see_no("[aria-busy=true]", "");
        audit(&desk, page);
    }

    desk.click("button", "Back");
    desk.click("[data-entrance=tasks]", "");
    desk.type_into("[name=prompt]", "Add new receipts to the budget.");
    desk.click("summary", "Grants");
    desk.type_into("[name=when]", &format!("Friday 17:00{}", key::ENTER));
    desk.screen.allow_in_dialog();
    desk.see("[data-task]", "Friday");
    audit(&desk, "tasks");
    desk.world.model.play([edit("budget.csv", "38.40", "41.60")]);
    desk.click("button", "Run now");
    desk.see("[data-ready=true] ins", "41.60");
    audit(&desk, "inbox");

    desk.click("button", "Back");
    desk.click("button", "Close the preview");
    desk.click("[role=switch]", "Plan first");
    let steps = [
        testkit::call("todo", json!({"steps": ["[x] Read the budget", "[>] Plan the savings"]})),
        testkit::call("ask_user", json!({"question": "Where may I save?", "options": ["Food", "Trips"]})),
        testkit::call("propose_plan", json!({"plan": "1. Take the **train** to Sintra"})),
        say("Then it stays as it is."),
    ];
    desk.send("Save 50 euros", steps);
    desk.see("[data-ready=true]", "Where may I save?");
    audit(&desk, "question");
    desk.click("[data-card] button", "Trips");
    desk.see("[data-ready=true]", "Sintra");
    audit(&desk, "plan");
    desk.answer("Sintra", "deny");
    desk.see_answer("Then it stays");
    desk.screen.resize(420, 700);
    desk.send("And the PIN?", [read(".env")]);
    desk.see("[data-ready=true]", ".env");
    audit(&desk, "narrow");
}

pub fn set_theme(desk: &Desk, theme: &str) {
    desk.run("document.documentElement.dataset.theme = arguments[0]", json!([theme]));
}

/// Checks what is on show against WCAG 2.1 AA, in both themes.
pub fn audit(desk: &Desk, screen: &str) {
    // The dark theme differs in its colours only.
    let checks =
        [("light", json!(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])), ("dark", json!(["color-contrast"]))];
    let audit = "for (const animation of document.getAnimations()) animation.cancel();
        return axe.run({runOnly: arguments[0], resultTypes: ['violations']}).then(({violations}) =>
            violations.flatMap(({nodes}) => nodes.map((node) => `${node.html}: ${node.failureSummary}`)))";
    if desk.run("return 'axe' in window", json!([])) == false {
        desk.run(&AXE, json!([]));
    }
    for (theme, rules) in &checks {
        set_theme(desk, theme);
        assert_eq!(desk.run(audit, json!([rules])), json!([]), "{screen}, {theme}");
    }
    let bare_ids = desk.run(r"return document.body.innerText.match(/\bui-[\w-]+/g)", json!([]));
    assert!(bare_ids.is_null(), "{screen} lacks the messages {bare_ids}");
}
