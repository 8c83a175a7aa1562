//! Chats: their history, their pictures, and how they go on in the background.

use std::fs::{self, File};

use testkit::{Step, json, say, wait_until, write};

use crate::desk::{Desk, Running, frame, key, trickle, world};

#[test]
fn a_chat_is_edited_renamed_exported_found_again_and_deleted() {
    let desk = Desk::open(world());
    desk.send("Name a bird", [say("A heron.")]);
    desk.see_answer("A heron.");
    desk.world.model.play([say("A trout.")]);
    desk.run("document.querySelector('[aria-label=\"Edit and send again\"]').focus()", json!([]));
    desk.press(&[key::ENTER]);
    desk.see("form textarea:focus", "");
    desk.press(&[key::CONTROL, "a"]);
    desk.type_into("form textarea", &format!("Name a fish{}", key::ENTER));
    desk.see_answer("A trout.");
    desk.see_no(".answer", "A heron.");
    assert!(!desk.world.model.requests()[0].to_string().contains("heron"));

    desk.click("button", "More for this chat");
    desk.click("button", "Rename");
    desk.type_into("header input:focus", &format!("Rivers{}", key::ENTER));
    desk.see("nav button", "Rivers");

    desk.click("button", "More for this chat");
    desk.click("button", "Export");
    let export = desk.world.home.join("export.md");
    desk.screen.pick("^Export chat$", &export);
    wait_until("the chat is exported", || {
        fs::read_to_string(&export).is_ok_and(|text| text.contains("A trout."))
    });

    let desk = desk.restart();
    desk.type_into("#search-chats", "heron");
    desk.see_no("nav button", "trout");
    desk.click("nav button", "heron");
    desk.see_answer("A heron.");
    desk.click("button", "More for this chat");
    desk.click("button", "Delete chat");
    desk.click("dialog button", "Delete chat");
    desk.see("nav", "No chat has these words.");
    assert_eq!(desk.request("list_chats", json!({})).unwrap().as_array().unwrap().len(), 1);
}

#[test]
fn a_card_in_the_background_raises_a_notification_and_waits() {
    let mut world = world();
    let bus = "<busconfig><listen>unix:tmpdir=/tmp</listen><policy context='default'>\
        <allow send_destination='*' eavesdrop='true'/><allow eavesdrop='true'/><allow own='*'/></policy></busconfig>";
    let bus = world.put(world.home.join("bus.xml"), bus.replace("/tmp", world.home.to_str().unwrap()));
    let mut daemon = world.program("dbus-daemon");
    let (_bus, address) = Running::until_ready(daemon.arg("--print-address").arg("--config-file").arg(bus));
    world.set_env("DBUS_SESSION_BUS_ADDRESS", address);
    let heard = world.home.join("heard");
    let _monitor =
        Running(world.program("dbus-monitor").stdout(File::create(&heard).unwrap()).spawn().unwrap());
    let go = world.home.join("go");
    let desk = Desk::open(world);

    let signal = go.clone();
    let late = Step::raw(move |http| {
        wait_until("the test goes on", || signal.exists());
        write("late.txt", "late").answer(http);
    });
    desk.send("Take your time", [late, say("There.")]);
    desk.see("nav button", "Take your time");
    desk.click("nav button", "New chat");
    desk.see("h2", "What shall we do");
    desk.screen
        .xdotool(&["search", "--maxdepth", "0", "--name", "", "mousemove", "1399", "999", "windowfocus"])
        .ok();
    wait_until("the window has lost the focus", || {
        desk.run("return document.hasFocus()", json!([])) == false
    });
    desk.world.put(go, "");
    wait_until("a notification names the file", || {
        fs::read_to_string(&heard)
            .unwrap()
            .split("member=Notify")
            .skip(1)
            .any(|call| call.contains("late.txt"))
    });

    desk.screen.focus("^Snotra$");
    desk.click("button", "Another chat asks you");
    desk.answer("late.txt", "once");
    desk.see_answer("There.");
}

#[test]
fn a_pasted_picture_reaches_the_model_also_when_tried_again_and_in_an_edited_message() {
    let world = world();
    let picture = world.put(world.home.join("icon.png"), include_bytes!("../../icons/128x128.png"));
    let desk = Desk::open(world);
    let mut clipboard = desk.world.program("xclip");
    let _clipboard = Running::quietly(
        clipboard.args(["-quiet", "-selection", "clipboard", "-t", "image/png"]).arg(picture),
    );
    desk.world.sh("until xclip -o -selection clipboard -t TARGETS | grep png; do sleep 0.05; done");
    desk.screen.xdotool(&["key", "ctrl+v"]).ok();
    desk.see(".composer img", "");

    let refusal = Step::raw(|http| http.json(401, &json!({"error": {"message": "No such key"}})));
    desk.send("What is this?", [refusal, say("An icon.")]);
    desk.see(".bubble img", "");
    desk.see("[role=alert]", "No such key");
    desk.click("button", "Try again");
    desk.see_answer("An icon.");
    assert!(desk.world.model.requests()[1].to_string().contains("data:image/png;base64,"));

    for (keeps_it, answer) in [(true, "Still an icon."), (false, "Nothing.")] {
        desk.world.model.play([say(answer)]);
        desk.run("document.querySelector('[aria-label=\"Edit and send again\"]').click()", json!([]));
        desk.see("[aria-label=Chat] form img", "");
        if !keeps_it {
            desk.click("[aria-label=Chat] form button", "Remove this picture");
        }
        desk.type_into("[aria-label=Chat] form textarea", &format!(" Look again.{}", key::ENTER));
        desk.see_answer(answer);
        assert_eq!(desk.world.model.sent().contains("data:image/png;base64,"), keeps_it);
        if keeps_it {
            desk.see(".bubble img", "");
        } else {
            desk.see_no(".bubble img", "");
        }
    }
}

#[test]
fn streamed_markdown_ends_as_it_is_stored_and_a_long_chat_is_drawn_from_its_end() {
    const TEXT: &str = "Title\n===\n\n1. one\n\n2. two\n   - inner\n\n3. three\n\n```sh\na\n\nb\n```\n\n\
        | a | b |\n|---|---|\n| 1 | 2 |\n\n> quoted\nlazily\n\n    indented\n\n    code\n\nThe end.";
    let desk = Desk::open(world());
    let slowly = Step::raw(|http| {
        trickle(http, TEXT.split_inclusive(|_| true));
        http.chunk(frame(&json!({}), Some("stop")));
    });
    let shape = || {
        let script = "const answer = document.querySelector('.answer');
            return [answer.textContent, ...[...answer.querySelectorAll(':not(pre *)')].map(({tagName}) => tagName)]";
        desk.run(script, json!([]))
    };
    let reopen = || {
        desk.click("nav button", "New chat");
        desk.see_no(".answer", "");
        desk.click("nav button", "First");
    };
    desk.send("First", [slowly]);
    desk.see_answer("The end.");
    let streamed = shape();
    reopen();
    desk.see_answer("The end.");
    assert_eq!(streamed, shape());

    for number in 0..4 {
        desk.send(
            "More",
            [say(&format!("{}Answer {number}.", "A paragraph of some length.\n\n".repeat(50)))],
        );
        desk.see_answer(&format!("Answer {number}."));
    }
    reopen();
    desk.see_answer("Answer 3.");
    wait_until("all of the last answer is drawn, with its end in sight", || {
        let script = "const view = document.querySelector('[aria-label=Chat]');
            return [[...view.querySelectorAll('.answer')].at(-1).querySelectorAll('p').length,
                view.scrollHeight - view.scrollTop - view.clientHeight < 2]";
        desk.run(script, json!([])) == json!([51, true])
    });
    assert!(!desk.shows(".bubble", "First"));
    wait_until("the beginning is drawn", || {
        desk.run("document.querySelector('[aria-label=Chat]').scrollTop = 0", json!([]));
        desk.shows(".bubble", "First")
    });
}
