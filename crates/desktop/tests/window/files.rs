//! The tree, the preview, and naming a file in a message.

use std::os::unix::fs::symlink;

use testkit::{json, read, say};

use crate::desk::{Desk, key, world};

#[test]
fn the_tree_is_live_and_its_files_are_previewed_and_named() {
    let world = world();
    world.put("code/main.py", "def main():\n    return 1\n");
    world.put("plan.md", "# Plan\n\nSee [the costs](costs.csv).\n");
    world.put("costs.csv", "Item,Cost\n\"Tea, green\",4\n");
    world.put("icon.png", include_bytes!("../../icons/128x128.png"));
    for number in 0..3000 {
        world.put(format!("many/{number}.txt"), "");
    }
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "plan.md");
    desk.see("aside h1", "Plan");
    desk.world.put("plan.md", "# New plan\n\nSee [the costs](costs.csv).\n");
    desk.see("aside h1", "New plan");
    desk.click("aside [role=link]", "the costs");
    desk.see("aside [role=gridcell]", "Tea, green");
    desk.click("[role=treeitem]", "icon.png");
    desk.see("aside img[src^='data:image/']", "");

    desk.press(&[key::HOME]);
    for pressed in [key::RIGHT, key::DOWN, key::ENTER] {
        desk.see("[role=tree]:focus", if pressed == key::RIGHT { "" } else { "main.py" });
        desk.press(&[pressed]);
    }
    desk.see("aside .tok-keyword", "def");

    desk.world.put("code/new.py", "");
    desk.see("[role=treeitem]", "new.py");
    desk.click("[role=treeitem]", "many");
    desk.see("[role=treeitem]", "0.txt");
    let drawn = desk.run("return document.querySelectorAll('[role=treeitem]').length", json!([]));
    assert!(drawn.as_u64().unwrap() < 50, "{drawn}");
    desk.type_into("#find-file", "mny2999");
    desk.see("[role=treeitem]", "2999.txt");
    desk.press(&[key::ESCAPE]);

    desk.type_into("#composer", "Read @cmain");
    desk.see("[role=option][aria-selected=true]", "main.py");
    desk.see_no("[role=option]", ".txt");
    desk.press(&[key::TAB]);
    desk.send("now", [read("code/main.py"), say("Read.")]);
    desk.see(".bubble", "Read @code/main.py now");
    desk.see("[role=treeitem] [role=img]", "Read in this chat");
}

#[test]
fn the_preview_stays_inside_the_folder() {
    let world = world();
    let outside = world.put(world.home.join("diary.txt"), "dear diary");
    symlink(&outside, world.folder.join("link.txt")).unwrap();
    world.put(".env", "PASSWORD=rye");
    let desk = Desk::open(world);

    for path in ["../../diary.txt", outside.to_str().unwrap(), "~/diary.txt", "link.txt", ".env"] {
        let reply = format!("{:?}", desk.request("show_file", json!({"path": path})));
        assert!(!reply.contains("dear diary") && !reply.contains("rye"), "{reply}");
    }
    assert!(desk.request("list_directory", json!({"path": ".."})).is_err());
    desk.click("[role=treeitem]", "link.txt");
    desk.see("aside [role=alert]", "");
}
