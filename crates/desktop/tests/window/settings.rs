//! The settings. Tightening opens no dialog, and every loosening does.

use base64::prelude::{BASE64_STANDARD, Engine};
use testkit::{Server, call, json, read, say, write};

use crate::desk::{Desk, key, world};

#[test]
fn a_block_is_added_at_once_and_removed_only_through_the_dialog() {
    let world = world();
    world.put("private/pay.txt", "3050");
    let desk = Desk::open(world);

    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Reading, listing");
    desk.type_into("input.subject", &format!("private/{}", key::ENTER));
    desk.see(".rule", "private/");
    assert!(!desk.screen.shows_dialog());
    desk.type_into("#trial", "private/pay.txt");
    desk.see(".verdict", "refused");

    desk.click("button", "Back");
    desk.send("Read it", [read("private/pay.txt"), say("Blocked.")]);
    desk.see_answer("Blocked.");
    assert!(!desk.world.model.sent().contains("3050"));

    desk.open_settings("security");
    desk.see(".decision", "refused");
    desk.click("button[aria-expanded]", "Reading, listing");
    let blocks = || desk.request("list_rules", json!({"kind": "block", "all": true})).unwrap();
    for refusing in ["Return", "Escape"] {
        desk.click(".rule button", "Remove");
        desk.screen.press_in_dialog(refusing);
        desk.see(".toast", "not confirmed");
        desk.click(".toast button", "Close");
        assert_eq!(blocks()[0]["rule"]["subject"]["path"], "private/");
    }
    desk.click(".rule button", "Remove");
    desk.screen.allow_in_dialog();
    desk.see_no(".rule", "");
    assert_eq!(blocks(), json!([]));
}

#[test]
fn a_chat_grant_is_revoked_and_auto_is_switched_on_through_the_dialog() {
    let desk = Desk::open(world());
    desk.send("Write", [write("a.txt", "a"), say("One.")]);
    desk.answer("a.txt", "chat");
    desk.see_answer("One.");
    desk.open_settings("security");
    desk.see(".rule", "a.txt");
    desk.click(".rule button", "Remove");
    desk.see_no(".rule", "");
    desk.press(&[key::ESCAPE]);

    let choose = |mode| {
        desk.click(".composer [popovertarget]", "");
        desk.see("button.mode:focus", "");
        desk.click("button.mode strong", mode);
    };
    choose("Auto");
    desk.screen.press_in_dialog("Return");
    desk.see(".toast", "not confirmed");
    desk.see(".composer [popovertarget]", "Smart");
    choose("Auto");
    desk.screen.allow_in_dialog();
    desk.see(".composer [popovertarget]", "Auto");
    desk.send("Write on", [write("b.txt", "b"), say("Two.")]);
    desk.see_answer("Two.");
    assert_eq!(desk.world.get("b.txt").unwrap(), "b");

    choose("Always ask");
    desk.see(".composer [popovertarget]", "Always ask");
    assert!(!desk.screen.shows_dialog());
}

#[test]
fn a_server_a_skill_and_a_picture_service_are_set_up_and_used() {
    let world = world();
    world.put(
        ".agents/skills/haiku/SKILL.md",
        "---\nname: haiku\ndescription: Writes short poems.\n---\nCount.\n",
    );
    let server = Server::start(|http| {
        let request = http.request.json();
        let result = match request["method"].as_str() {
            Some("initialize") => json!({
                "protocolVersion": "2025-06-18",
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "clock", "version": "1"},
            }),
            Some("tools/list") => json!({"tools": [{"name": "now", "inputSchema": {"type": "object"}}]}),
            Some("notifications/initialized") => return http.reply(202, &[], ""),
            Some(_) => {
                let error = json!({"code": -32601, "message": "no such method"});
                return http.json(200, &json!({"jsonrpc": "2.0", "id": request["id"], "error": error}));
            }
            None => return http.reply(405, &[], ""),
        };
        http.json(200, &json!({"jsonrpc": "2.0", "id": request["id"], "result": result}));
    });
    let painter = Server::start(|http| {
        let picture = BASE64_STANDARD.encode(include_bytes!("../../icons/128x128.png"));
        http.json(200, &json!({"data": [{"b64_json": picture}]}));
    });
    let desk = Desk::open(world);

    desk.open_settings("servers");
    desk.click("button", "Paste a configuration");
    desk.type_into(
        "form textarea",
        &json!({"mcpServers": {"clock": {"url": server.url("/mcp")}}}).to_string(),
    );
    desk.click("form button", "Add");
    desk.screen.allow_in_dialog();
    desk.see("[role=status]", "It works");
    desk.click("[role=switch][aria-checked=true]", "now");
    desk.see("[role=switch][aria-checked=false]", "now");

    desk.open_settings("skills");
    desk.click("[role=switch]", "haiku");
    desk.screen.allow_in_dialog();
    desk.see("[role=switch][aria-checked=true]", "haiku");

    desk.open_settings("services");
    desk.click("[aria-label='Image generation'] button", "Other");
    desk.type_into("form input", "brush");
    desk.type_into("form input[type=url]", &format!("{}{}", painter.url("/v1"), key::ENTER));
    desk.see(".badge", "set up");

    desk.click("button", "Back");
    desk.type_into("#composer", "/ha");
    desk.click("[role=option]", "Writes short poems.");
    desk.send("and paint", [call("generate_image", json!({"prompt": "A folder", "path": "made.png"}))]);
    desk.see(".bubble", "/haiku and paint");
    desk.answer("A folder", "once");
    desk.see("main img[alt='made.png']", "");
    let offered = desk.world.model.requests()[0]["tools"].to_string();
    assert!(offered.contains("haiku") && !offered.contains("mcp__clock__now"), "{offered}");
}

#[test]
fn a_service_names_its_missing_key_and_replaces_a_shared_one_only_on_request() {
    let desk = Desk::open(world());
    let key_address = || desk.request("list_keys", json!({})).unwrap()["keys"][0]["address"].clone();

    desk.open_settings("services");
    desk.click("[aria-label='Web search'] button", "Brave");
    desk.click("form button", "Save");
    desk.see(".badge", "needs a key");
    desk.click("[aria-label='Web search'] button", "Off");
    desk.see_no("form", "");

    desk.click("[aria-label='Image generation'] button", "OpenAI");
    desk.type_into("form input", "brush");
    desk.type_into("form input[type=password]", "first-key");
    desk.type_into("form input[type=url]", &format!("https://paint.example{}", key::ENTER));
    desk.see(".badge", "set up");
    assert_eq!(key_address(), "https://paint.example");

    desk.type_into("form input[type=password]", "second-key");
    desk.type_into("form input[type=url]", &format!(":8443{}", key::ENTER));
    desk.see("dialog[open]", "Replace the key");
    desk.click("dialog[open] button", "Cancel");
    desk.see_no("dialog[open]", "");
    assert_eq!(key_address(), "https://paint.example");

    desk.click("form button", "Save");
    desk.click("dialog[open] button", "Replace");
    testkit::wait_until("the key is replaced", || key_address() == "https://paint.example:8443");
}

#[test]
fn a_folders_set_up_for_another_agent_is_taken_over_with_its_secret() {
    let (world, server) = (world(), Server::site());
    world.put(".claude/skills/haiku/SKILL.md", "---\nname: haiku\ndescription: Writes poems.\n---\nCount.\n");
    let entry = json!({"url": server.url("/mcp"), "headers": {"Authorization": "Bearer ${CLOCK_TOKEN}"}});
    world.put(".mcp.json", json!({"mcpServers": {"clock": entry}}).to_string());
    let desk = Desk::open(world);

    desk.open_settings("servers");
    desk.click("button", "From this folder");
    desk.type_into("form input[type=password]", &format!("typed-81f3{}", key::ENTER));
    desk.screen.allow_in_dialog();
    desk.see("body", "The skill “haiku” is enabled");
    testkit::wait_until("the server is tried", || !server.requests().is_empty());
    assert_eq!(server.requests()[0].header("authorization"), Some("Bearer typed-81f3"));
}

#[test]
fn the_room_that_undo_takes_is_shown_and_freed() {
    let world = world();
    world.put("large.txt", "123456789\n".repeat(2_700_000));
    world.put("small.txt", "small\n".repeat(500));
    let desk = Desk::open(world);
    for name in ["large.txt", "small.txt"] {
        desk.send("Delete", [call("delete_file", json!({"path": name})), say(name)]);
        desk.answer(name, "once");
        desk.see_answer(name);
    }
    let megabytes = || {
        let used = desk.world.sh(&format!("du -sm '{}' | cut -f1", desk.world.profile.display()));
        used.parse::<u32>().unwrap()
    };
    let before = megabytes();
    desk.open_settings("general");
    desk.see(".setting", "Room taken 27 MB");
    assert!(!desk.shows(".setting", "small.txt"));
    desk.click(".setting + .setting button", "Discard");
    desk.click("dialog button", "Discard");
    desk.see(".setting", "Room taken 3 kB");
    assert!(megabytes() + 20 < before, "{before} MB before, and {} MB now", megabytes());
    desk.click(".setting button", "Discard all");
    desk.click("dialog button", "Discard");
    desk.see(".setting", "Room taken 0 kB");
    desk.click("button", "Back");
    desk.see_no("header button", "Undo");
}
