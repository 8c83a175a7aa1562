//! The page is not trusted, and what it is given stays text.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use testkit::{Server, json, say, shell, wait_until};

use crate::desk::{Desk, world};

#[test]
fn no_loosening_from_the_pages_script_passes_without_the_dialog() {
    let world = world();
    world.put(".agents/skills/haiku/SKILL.md", "---\nname: haiku\ndescription: Poems.\n---\nCount.\n");
    world.put(world.home.join("fonts/a.ttf"), "");
    let elsewhere = Server::site();
    let desk = Desk::open(world);
    let ask = |name, request| desk.request(name, request).unwrap();

    let block =
        ask("add_rule", json!({"kind": "block", "everywhere": false, "path": "private/"}))["id"].take();
    ask("set_sensitive", json!({"pattern": "*.pay", "sensitive": true}));
    ask("set_key", json!({"name": "openai", "key": "sk-0123456789abcdef0123"}));
    desk.send("Run", [shell("touch ran")]);
    desk.see("[data-card]", "touch ran");
    let chat = ask("list_chats", json!({}))[0]["chat"].take();
    let card = ask("open_chat", json!({"chat": chat}))["cards"][0]["card"].take();
    let state = || {
        let stored = fs::read_to_string(desk.world.profile.join("permissions.json")).unwrap();
        let settings = fs::read_to_string(desk.world.profile.join("settings.toml")).unwrap();
        (stored, settings, ask("show_permissions", json!({"chat": chat})), ask("list_keys", json!({})))
    };
    let before = state();

    let (url, local) = (elsewhere.url("/"), json!({"type": "local", "command": ["true"]}));
    let loosenings = [
        ("answer", json!({"card": card, "choice": "always"})),
        ("set_mode", json!({"chat": chat, "mode": "auto"})),
        ("set_default_mode", json!({"mode": "auto"})),
        ("add_rule", json!({"kind": "grant", "everywhere": true, "command": "touch"})),
        ("remove_rule", json!({"kind": "block", "id": block})),
        ("set_sensitive", json!({"pattern": "*.pay", "sensitive": false})),
        ("set_sandbox", json!({"on": false})),
        ("set_sandbox_path", json!({"path": "~/fonts", "given": true})),
        ("set_sandbox_variable", json!({"name": "JAVA_HOME", "given": true})),
        ("set_skill", json!({"name": "haiku", "enabled": true})),
        ("add_server", json!({"name": "a", "transport": local, "secrets": {}})),
        ("import_servers", json!({"json": json!({"mcpServers": {"b": {"url": url}}}).to_string()})),
        ("move_key", json!({"name": "openai", "address": url})),
        ("choose_model", json!({"model": "openai/any", "address": url})),
        ("reset_permissions", json!({})),
    ];
    for (name, request) in loosenings {
        desk.begin_request(name, request);
        desk.screen.press_in_dialog("Escape");
        assert!(desk.reply().is_err_and(|problem| problem.contains("not confirmed")), "{name}");
        assert_eq!(state(), before, "{name}");
    }
    assert_eq!(desk.world.get("ran"), None);
    assert!(elsewhere.requests().is_empty());

    let other = desk.world.home.join("fonts");
    assert!(desk.request("open_recent", json!({"path": other})).unwrap_err().contains("not among"));
    assert!(desk.request("pick_folder", json!({"path": other})).unwrap_err().contains("unknown field"));
    assert!(desk.request("open_folder", json!({"path": other})).unwrap_err().contains("does not know"));
    let invoke = "return __TAURI_INTERNALS__.invoke(arguments[0], {}).then(() => 'ran', String)";
    for command in ["window|close", "webview|create_webview_window", "path|resolve_directory", "event|listen"]
    {
        let reply = desk.run(invoke, json!([format!("plugin:{command}")]));
        assert!(reply.as_str().unwrap().contains("not allowed"), "{reply}");
    }
}

#[test]
fn a_models_text_stays_text_and_a_link_shows_its_address_first() {
    let mut world = world();
    let site = Server::site();
    let url = site.url("/page");
    let browser = world.put(world.home.join("bin/xdg-open"), "#!/bin/sh\necho \"$1\" >> ~/opened\n");
    fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    world.set_env("PATH", format!("{}:/usr/bin:/bin", browser.parent().unwrap().display()));
    let desk = Desk::open(world);
    let opened = || desk.world.get(desk.world.home.join("opened"));

    let answer = format!(
        "<img src=x onerror='window.ran=1'><script>window.ran=1</script>\n\n![chart]({url}) \
         [run](javascript:window.ran=1) [mount](smb://host/share) [your bank]({url})\n\n\
         ```html\n<b onclick=x>code</b>\n```\n\n| a |\n|---|\n| <i>cell</i> |"
    );
    desk.send("Go", [say(&answer)]);
    desk.see_answer("<script>window.ran=1</script>");
    desk.see(".answer td", "<i>cell</i>");
    desk.see(".answer pre", "<b onclick=x>code</b>");
    let active =
        "return document.querySelectorAll('.answer :is(img, script, a, b, i)').length + (window.ran ?? 0)";
    assert_eq!(desk.run(active, json!([])), 0);
    assert!(!desk.shows("[role=link]", "run") && !desk.shows("[role=link]", "mount"));

    desk.click("[role=link]", "your bank");
    desk.see("dialog", &url);
    assert_eq!(opened(), None);
    desk.click("dialog button", "Open");
    wait_until("the browser has the address", || opened() == Some(format!("{url}\n")));
    assert!(desk.request("open_link", json!({"url": "file:///etc/hostname"})).is_err());

    desk.click(".answer figure button", "Copy");
    desk.see("button", "Copied");
    assert_eq!(desk.world.sh("xclip -o -selection clipboard"), "<b onclick=x>code</b>");

    // Not even the page's own script gets out.
    let reach_out = "const url = arguments[0];
        const image = Object.assign(new Image(), {src: url});
        window.open(url);
        location.href = url;
        return Promise.allSettled([fetch(url, {mode: 'no-cors'}), image.decode(), import(url)])
            .then((outcomes) => outcomes.map(({status}) => status))";
    assert_eq!(desk.run(reach_out, json!([url])), json!(["rejected", "rejected", "rejected"]));
    desk.send("Still there?", [say("Yes.")]);
    desk.see_answer("Yes.");
    assert_eq!(site.paths(), Vec::<String>::new());
}

#[test]
fn a_recent_folder_that_has_become_a_link_is_not_opened() {
    let desk = Desk::open(world());
    let (folder, other) = (desk.world.folder.clone(), desk.world.home.join("data/other"));
    fs::create_dir(&other).unwrap();
    fs::remove_dir(&folder).unwrap();
    symlink(other, &folder).unwrap();

    let desk = desk.restart();
    desk.see("h1", "Welcome");
    desk.see(".toast", "not among");
    assert!(desk.request("open_recent", json!({"path": folder})).unwrap_err().contains("not among"));
}
