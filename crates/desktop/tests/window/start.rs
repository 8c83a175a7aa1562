//! From the first start to the first answer.

use std::path::PathBuf;

use testkit::{Model, json, say, wait_until};

use crate::desk::{Desk, fresh_world, key, world};

#[test]
fn a_folder_is_picked_and_a_local_model_is_found() {
    let mut world = fresh_world();
    if !world.isolated {
        return eprintln!("skipped: without a network namespace, this would ask the computer's real servers");
    }
    // Where LM Studio listens.
    world.model = Model::start_on(1234);
    world.put("hello.txt", "");
    let desk = Desk::start(world, &[]);

    desk.click("button", "Choose a folder");
    desk.screen.pick("^Choose a folder", &desk.world.folder);
    desk.see("[role=treeitem]", "hello.txt");
    desk.see("button", "LM Studio");
    desk.click("button.option", "scripted");
    desk.send("Hello", [say("Hello to you.")]);
    desk.see_answer("Hello to you.");

    let desk = desk.restart();
    desk.see_answer("Hello to you.");
    desk.open_settings("general");
    let width = || desk.run("return innerWidth", json!([]));
    desk.click("button", "200");
    wait_until("everything is twice as large", || width() == 640);
    desk.press(&[key::CONTROL, "0"]);
    wait_until("it is as before", || width() == 1280);
    desk.click("button", "Deutsch");
    desk.see("html[lang=de] h1", "Allgemein");
    desk.press(&[key::ESCAPE]);
    desk.see("nav button", "Neuer Chat");
}

#[test]
fn the_tour_asks_no_model_and_leaves_nothing() {
    let desk = Desk::start(world(), &[]);
    desk.click("button", "Take the tour");
    let take = |stop: &str| {
        desk.see(".guide h2", stop);
        desk.click(".guide .primary", "");
    };
    take("1/7");
    let folder =
        PathBuf::from(desk.request("show_start", json!({})).unwrap()["folder"]["path"].as_str().unwrap());
    desk.see(".guide h2", "2/7");
    desk.press(&[key::CONTROL, "n"]);
    desk.see("h2", "A short tour");
    take("2/7");
    desk.click("[data-ready=true] button", "Allow all once");
    take("3/7");
    desk.see("[data-card]", "sent to the tour's practice model.");
    desk.answer(".env", "deny");
    take("4/7");
    take("5/7");
    desk.see_answer("does not let me read");
    take("6/7");
    desk.answer("orders.csv", "once");
    desk.see(".guide h2", "7/7");
    assert!(!folder.join("orders.csv").exists());
    take("7/7");
    desk.see("strong", "undone");
    assert!(folder.join("orders.csv").exists());

    take("That was the tour");
    desk.screen.pick("^Choose a folder", &desk.world.folder);
    wait_until("the tour's folder is gone", || !folder.exists());
    let recent = desk.request("show_settings", json!({})).unwrap()["recent_folders"].take();
    assert_eq!(recent, json!([desk.world.folder]));
    assert_eq!(desk.world.model.server.paths(), [""; 0]);
}

#[test]
fn a_recent_folder_that_is_gone_is_taken_off_the_list() {
    let world = world();
    let gone = world.home.join("gone");
    world.put(gone.join("a.txt"), "");
    let desk = Desk::start(world, &[gone.to_str().unwrap()]);
    std::fs::remove_dir_all(gone).unwrap();
    let desk = desk.restart();
    desk.click("button", "Remove gone from this list");
    desk.see_no(".recent button", "");
    assert_eq!(desk.request("show_settings", json!({})).unwrap()["recent_folders"], json!([]));
}
