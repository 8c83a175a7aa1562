//! Editing, arranging, dropping and attaching files, and what of that needs the system's dialog.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use testkit::{World, json, read, say, shell, wait_until};

use crate::desk::{Desk, key, world};
use crate::previews::put_sample;
use crate::screens::audit;

fn put_program(world: &World, path: impl AsRef<Path>, script: &str) {
    let path = world.put(path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[track_caller]
fn wait_for(desk: &Desk, path: &str, content: Option<&[u8]>) {
    wait_until(&format!("{path} holds {content:?}"), || desk.world.bytes(path).as_deref() == content);
}

/// Types at the end of the editor.
fn append(desk: &Desk, text: &str) {
    desk.click(".cm-content", "");
    desk.press(&[key::CONTROL, key::END]);
    desk.type_keys(text);
}

#[test]
fn an_edit_keeps_encoding_and_line_ends_and_can_be_undone() {
    let world = world();
    world.put("list.txt", b"Gr\xfc\xdfe\r\nK\xe4se\r\n");
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "list.txt");
    desk.see(".cm-line", "Grüße");
    append(&desk, &format!("Tee{}", key::ENTER));
    desk.see("[role=treeitem] [role=img]", "Not saved");
    audit(&desk, "editor");
    desk.press(&[key::CONTROL, "s"]);
    wait_for(&desk, "list.txt", Some(b"Gr\xfc\xdfe\r\nK\xe4se\r\nTee\r\n"));
    desk.click("nav button", "Undo");
    wait_for(&desk, "list.txt", Some(b"Gr\xfc\xdfe\r\nK\xe4se\r\n"));
    desk.see_no(".cm-line", "Tee");

    desk.click(".cm-content", "");
    desk.press(&[key::CONTROL, key::END]);
    desk.run("document.execCommand('insertText', false, '東京')", json!([]));
    desk.click("aside button", "Save");
    desk.click("aside button", "Save as UTF-8");
    wait_for(&desk, "list.txt", Some("Grüße\r\nKäse\r\n東京".as_bytes()));
}

#[test]
fn an_edit_outlasts_a_restart_and_never_overwrites_a_change_on_the_disk() {
    let world = world();
    world.put("plan.md", "# Plan\n");
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "plan.md");
    desk.click("aside button", "Edit");
    append(&desk, "mine");
    let version = desk.request("show_file", json!({"path": "plan.md"})).unwrap()["version"].clone();
    // The web view writes its storage a moment later.
    wait_until("the edit is stored", || desk.world.profile_holds("edits-1"));
    desk.screen.xdotool(&["sleep", "1.5"]);
    let desk = desk.restart();

    desk.world.put("plan.md", "# Theirs\n");
    desk.click("[role=treeitem]", "plan.md");
    desk.see(".cm-line", "mine");
    desk.see("aside [role=status]", "has changed on the disk");
    let saved = desk.request("save_file", json!({"path": "plan.md", "text": "x", "version": version}));
    assert_eq!(saved.unwrap()["type"], "conflict");
    desk.click("aside button", "Save mine as a copy");
    desk.see("aside h2", "plan (2).md");
    assert_eq!(desk.world.get("plan (2).md").unwrap(), "# Plan\nmine");
    assert_eq!(desk.world.get("plan.md").unwrap(), "# Theirs\n");
}

#[test]
fn files_are_made_renamed_moved_and_trashed_by_keyboard_and_by_dragging() {
    let world = world();
    world.put("archive/old.txt", "old");
    world.put("letter.txt", "Dear Ada");
    let desk = Desk::open(world);

    desk.click("nav button", "File actions");
    audit(&desk, "menu of the tree");
    desk.click("button.option", "New file");
    desk.see("[role=tree] input:focus", "");
    desk.type_keys(&format!("letter.txt{}", key::ENTER));
    desk.see(".toast", "letter.txt already exists");
    desk.press(&[key::CONTROL, "a"]);
    desk.type_keys(&format!("ideas.txt{}", key::ENTER));
    desk.see("aside h2", "ideas.txt");
    assert_eq!(desk.world.get("ideas.txt").unwrap(), "");

    desk.click("[role=treeitem]", "letter.txt");
    desk.press(&[key::F2]);
    desk.see("[role=tree] input:focus", "");
    desk.type_keys(&format!("offer{}", key::ENTER));
    desk.see("aside h2", "offer.txt");
    desk.see("[role=tree]:focus .atCursor", "offer.txt");
    desk.press(&[key::CONTROL, "x"]);
    desk.press(&[key::HOME]);
    desk.press(&[key::CONTROL, "v"]);
    desk.see(".atCursor[aria-level='2']", "offer.txt");
    desk.press(&[key::DELETE]);
    desk.see("nav [role=status]", "to the trash");
    assert_eq!(
        desk.world.get(desk.world.home.join(".local/share/Trash/files/offer.txt")).unwrap(),
        "Dear Ada"
    );

    for path in ["archive/offer.txt", "offer.txt", "letter.txt"] {
        desk.press(&[key::CONTROL, "z"]);
        desk.see(&format!("[data-path='{path}']"), "");
    }
    assert_eq!(desk.world.get("letter.txt").unwrap(), "Dear Ada");

    desk.screen.drag(desk.centre_of("[data-path='letter.txt']"), desk.centre_of("[data-path=archive]"));
    wait_for(&desk, "archive/letter.txt", Some(b"Dear Ada"));
    assert_eq!(desk.world.get("letter.txt"), None);
}

#[test]
fn dropped_and_picked_documents_are_copied_in_and_attached() {
    let world = world();
    world.put("inbox/terms.txt", "earlier");
    let outside = world.put(world.home.join("Downloads/terms.txt"), "Thirty days");
    put_sample(&world, "marked.docx");
    let letter = world.home.join("Downloads/My letter.docx");
    fs::rename(world.folder.join("marked.docx"), &letter).unwrap();
    let desk = Desk::open(world);

    desk.screen.drop_file(&outside, desk.centre_of("[data-path=inbox]"));
    desk.see("[data-path='inbox/terms (2).txt']", "");
    assert_eq!(desk.world.get("inbox/terms (2).txt").unwrap(), "Thirty days");
    assert_eq!(desk.world.get("inbox/terms.txt").unwrap(), "earlier");
    // A drop serves once.
    assert!(desk.request("copy_dropped", json!({"directory": ""})).is_err());

    desk.screen.drop_file(&outside, desk.centre_of("#composer"));
    desk.see(".toast", "Attachments/terms.txt");
    desk.click("button", "Attach files");
    desk.screen.pick("^Attach files", &letter);
    desk.see(".toast", "Attachments/My letter.docx");
    desk.send("Compare", [read("Attachments/My letter.docx"), say("Read.")]);
    desk.see_answer("Read.");
    desk.see(".bubble", "@Attachments/terms.txt @\"Attachments/My letter.docx\" Compare");
    assert!(desk.world.model.sent().contains("Vertrag"));
}

#[test]
fn what_the_rules_refuse_is_refused_by_hand_too() {
    let world = world();
    world.put("contracts/a.txt", "signed");
    world.put(".agents/skills/x/SKILL.md", "---\nname: x\ndescription: X.\n---\n");
    world.put("free.txt", "free");
    world.put(world.home.join("diary.txt"), "dear diary");
    let desk = Desk::open(world);
    desk.request("add_rule", json!({"kind": "block", "everywhere": false, "path": "contracts/a.txt"}))
        .unwrap();

    for (name, request) in [
        ("trash_file", json!({"path": "contracts"})),
        ("trash_file", json!({"path": ""})),
        ("trash_file", json!({"path": "../../diary.txt"})),
        ("rename_file", json!({"path": "contracts", "name": "open"})),
        ("rename_file", json!({"path": "free.txt", "name": "../free.txt"})),
        ("move_file", json!({"path": "contracts/a.txt", "directory": ""})),
        ("move_file", json!({"path": "free.txt", "directory": ".."})),
        ("move_file", json!({"path": "free.txt", "directory": ".agents/skills/x"})),
        ("create_file", json!({"directory": ".agents/skills/x", "name": "run.sh", "is_dir": false})),
        ("save_file", json!({"path": "contracts/a.txt", "text": "", "version": "", "as_copy": true})),
        ("open_file", json!({"path": "contracts/a.txt"})),
    ] {
        assert!(desk.request(name, request.clone()).is_err(), "{name} {request}");
    }
    assert_eq!(
        desk.world.sh("find . -type f | sort").trim(),
        "./.agents/skills/x/SKILL.md\n./contracts/a.txt\n./free.txt"
    );
    assert!(desk.world.home.join("diary.txt").exists());
}

#[test]
fn what_runs_or_is_sensitive_needs_the_systems_dialog() {
    let mut world = world();
    put_program(&world, world.home.join("bin/xdg-open"), "echo \"${1##*/}\" >> ~/opened");
    world.set_env("PATH", format!("{}/bin:/usr/bin:/bin", world.home.display()));
    put_program(&world, "run.txt", "true");
    ["notes.txt", "page.html", ".env"].iter().for_each(|name| drop(world.put(name, "text")));
    let desk = Desk::open(world);

    let version = desk.request("show_file", json!({"path": "run.txt"})).unwrap()["version"].clone();
    let save = json!({"path": "run.txt", "text": "false", "version": version});
    for (name, request) in [
        ("save_file", save.clone()),
        ("open_file", json!({"path": "run.txt"})),
        ("open_file", json!({"path": "page.html"})),
        ("rename_file", json!({"path": "notes.txt", "name": "AGENTS.md"})),
        ("rename_file", json!({"path": ".env", "name": "plain.txt"})),
    ] {
        desk.begin_request(name, request);
        desk.screen.press_in_dialog("Return");
        assert!(desk.reply().unwrap_err().contains("not confirmed"), "{name}");
    }
    assert_eq!(desk.world.sh("ls -A").trim(), ".env\nnotes.txt\npage.html\nrun.txt");
    desk.begin_request("save_file", save);
    desk.screen.allow_in_dialog();
    desk.reply().unwrap();
    assert_eq!(desk.world.get("run.txt").unwrap(), "false");

    let opened = desk.world.home.join("opened");
    desk.click("[role=treeitem]", "notes.txt");
    for (option, all) in
        [("Open in its program", "notes.txt\n"), ("Show in the file manager", "notes.txt\nproject\n")]
    {
        desk.click("aside button", "File actions");
        desk.click("button.option", option);
        wait_until(option, || desk.world.get(&opened).as_deref() == Some(all));
    }
}

#[test]
fn started_from_the_menu_it_has_the_login_shells_path() {
    let mut world = world();
    put_program(&world, world.home.join(".local/bin/greet"), "echo hello from the profile");
    world.put(world.home.join(".profile"), "echo Welcome\nPATH=\"$HOME/.local/bin:$PATH\"\n");
    world.set_env("SHELL", "/bin/bash");
    let desk = Desk::open(world);

    desk.send("Greet", [shell("greet"), say("Greeted.")]);
    desk.answer("greet", "once");
    desk.see_answer("Greeted.");
    assert!(desk.world.model.sent().contains("hello from the profile"));
}
