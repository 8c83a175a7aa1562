//! MCP servers and model servers that do not work at first.

use testkit::{Server, json, say};

use crate::desk::{Desk, key, world};

fn add_remote(desk: &Desk, name: &str, url: &str, header: &str) {
    desk.type_into("form input", name);
    desk.type_into("form textarea", header);
    desk.type_into("form input[type=url]", &format!("{url}{}", key::ENTER));
}

#[test]
fn an_mcp_server_is_marked_edited_cancelled_and_removed_but_never_replaced_by_mistake() {
    let world = world();
    let server = Server::start(|http| match http.request.path.as_str() {
        "/locked" => http.reply(401, &[], "no"),
        "/broken" => http.reply(500, &[], "<html><title>Out of order</title></html>"),
        _ => http.stall(),
    });
    let desk = Desk::open(world);
    desk.open_settings("servers");
    desk.click("button", "A server on the network");
    add_remote(&desk, "clock", &server.url("/locked"), "X-Token: rye-bread");
    desk.screen.allow_in_dialog();
    desk.see(".badge", "needs a sign-in");
    desk.see(".note", "does not accept your header");
    add_remote(&desk, "clock", &server.url("/other"), "X-Other: 1");
    desk.see("[role=alert]", "There is a server called “clock” already.");
    desk.click("button", "A server on the network");

    let move_to = |path: &str| {
        desk.click("button", "Edit");
        desk.see_value("form textarea", "X-Token:");
        desk.click("form input[type=url]", "");
        desk.press(&[key::CONTROL, "a"]);
        desk.type_into("form input[type=url]", &format!("{}{}", server.url(path), key::ENTER));
        desk.screen.allow_in_dialog();
    };
    move_to("/broken");
    desk.see("[role=alert]", "HTTP 500");
    assert!(!desk.shows("[role=alert]", "<title>"));
    assert_eq!(server.requests().last().unwrap().header("x-token"), Some("rye-bread"));
    desk.open_settings("general");
    desk.open_settings("servers");
    desk.click("button[aria-expanded]", "does not work");

    move_to("/silent");
    desk.click("button", "Cancel the test");
    desk.click("button", "Test the connection");
    desk.see("button", "Cancel the test");
    desk.click("button", "Remove");
    desk.click("dialog button", "Remove");
    desk.see("p", "You have not added a server yet.");
}

#[test]
fn a_model_server_is_tested_first_and_a_chats_model_is_its_own() {
    let world = world().must_be_isolated();
    let other = Server::start(|http| http.json(200, &json!({"data": [{"id": "heron"}]})));
    let desk = Desk::open(world);
    let default = || desk.request("show_settings", json!({})).unwrap()["model"].take();
    desk.send("Hello", [say("Hello.")]);
    desk.see_answer("Hello.");

    desk.open_settings("models");
    desk.click("button", "Another server");
    desk.type_into("form input[type=url]", &other.url("/v1"));
    let name = "form .row input:not([type])";
    desk.type_into("form > div > label:last-of-type input", "Our Gateway");
    desk.type_into(name, &format!("hero{}", key::ENTER));
    desk.see("[role=alert]", "has no model “hero”. It offers, among others: heron");
    desk.see("form button", "Use it anyway");
    assert_eq!(default(), "compat/scripted");
    desk.type_into(name, &format!("n{}", key::ENTER));
    desk.see(".lead", "New chats use heron.");
    desk.see("form[data-unsaved=false] input[type=url]", "");
    desk.click("button", "Back");

    let choose = |option: &str| {
        desk.click(".composer [popovertarget]", "Model");
        desk.click(":popover-open button", option);
    };
    choose("heron");
    desk.see(".composer [popovertarget]", "heron");
    choose("scripted");
    desk.see(".composer [popovertarget]", "scripted");
    assert_eq!(default(), "our-gateway/heron");
    choose("Use scripted for new chats too");
    testkit::wait_until("it is the default", || default() == "compat/scripted");
}
