//! The subcommands, their help, and mistakes on the command line.

use testkit::*;

use super::set_up;

#[test]
fn a_mistake_gets_one_sentence_and_a_pointer() {
    let world = crate::world();
    let mistakes: [(&[&str], &str); 10] = [
        (&["run", "--mod", "auto", "Go."], "no option “--mod” here. Did you mean “--mode”?"),
        (&["run", "--mode", "fast", "Go."], "Choose one of: smart, ask, auto."),
        (&["run", "two", "words"], "Put text with spaces in quotes."),
        (&["run"], "<PROMPT>"),
        (&["--mode", "ask", "run", "Go."], "Put the other options after it."),
        (&["acp", "--mode", "auto"], "no option “--mode”"),
        (&["permisions"], "Did you mean “permissions”?"),
        (&["block", "add", "--class", "write"], "read, sensitive, change"),
        (&["block", "add", "--path", "a", "--host", "b"], "cannot be used with"),
        (&["log", "-n", "many"], "“many” is no value"),
    ];
    for (arguments, sentence) in mistakes {
        let output = world.snotra(arguments);
        assert!(output.status == Some(2) && output.stdout.is_empty(), "{output:?}");
        assert!(output.stderr.lines().count() == 2 && output.stderr.contains(sentence), "{}", output.stderr);
    }
}

#[test]
fn help_and_mistakes_follow_the_language() {
    let mut world = crate::world();
    assert_eq!(world.snotra(&["help", "block", "add"]).ok(), world.snotra(&["block", "add", "--help"]).ok());
    world.set_env("LANG", "de_AT.UTF-8");
    let help = world.snotra(&["block", "add", "--help"]).ok();
    assert!(
        help.contains("Optionen:") && help.contains("Nur diese Klasse") && help.contains("Diese Hilfe"),
        "{help}"
    );
    assert!(world.snotra(&["--nope"]).failed().contains("gibt es hier nicht"));
}

#[test]
fn adding_a_rule_prints_only_its_id() {
    let world = crate::world();
    let added = world.snotra(&["block", "add", "--command", "git push"]);
    let id = added.ok();
    assert!(!id.contains(char::is_whitespace) && added.stderr.contains("git push"), "{added:?}");
    assert!(world.snotra(&["block", "list"]).ok().starts_with(&id));
    assert_eq!(world.snotra(&["permissions"]).ok().matches("git push").count(), 1);
}

#[test]
fn every_list_and_report_has_json() {
    let world = set_up();
    world.turn([write("a.txt", "x")]).auto().play();
    let commands = [
        "permissions",
        "block list",
        "allow list",
        "chats",
        "changes",
        "diff",
        "undo",
        "redo",
        "log",
        "key",
        "model",
    ];
    let more = [
        "mcp list",
        "skill list",
        "service",
        "doctor",
        "explain list {}",
        "permissions mode ask",
        "block add --path b",
    ];
    for command in commands.into_iter().chain(more) {
        let words = Vec::from_iter(command.split(' ').chain(["--json"]));
        let value = world.snotra(&words).json();
        assert!(value.is_object() || value.is_array(), "{command}: {value}");
    }
}

#[cfg(unix)]
#[test]
fn a_key_is_typed_unseen_and_never_listed() {
    let world = crate::world();
    let mut terminal = world.terminal(&["key", "set", "anthropic"]);
    terminal.wait_for("Paste your key");
    terminal.press("sk-ant-typed-on-the-terminal\r");
    assert_eq!(terminal.finish(), Some(0));
    let list = world.snotra(&["key", "list"]).ok();
    assert!(
        list.contains("api.anthropic.com") && world.profile_holds("sk-ant-typed-on-the-terminal"),
        "{list}"
    );
    assert!(!(terminal.raw() + &list).contains("typed-on"));
}

#[cfg(unix)]
#[test]
fn a_chat_is_deleted_only_when_asked_twice() {
    let world = crate::world();
    let chat = world.turn([]).play().chat;
    assert!(world.snotra(&["chats", "delete", &chat]).failed().contains("--yes"));
    for (typed, status) in [("\r", 1), ("y\r", 0)] {
        assert!(world.snotra(&["chats"]).ok().contains(&chat));
        let mut terminal = world.terminal(&["chats", "delete", &chat]);
        terminal.wait_for("[y/N]");
        terminal.press(typed);
        assert_eq!(terminal.finish(), Some(status));
    }
    assert_eq!(world.snotra(&["chats", "--json"]).json(), json!([]));
}

#[test]
fn one_file_of_a_turn_is_undone() {
    let world = crate::world();
    world.turn([write("a.txt", "x"), write("b.txt", "x")]).auto().play();
    world.snotra(&["undo", "--file", "./a.txt"]).ok();
    assert_eq!((world.get("a.txt"), world.get("b.txt").as_deref()), (None, Some("x")));
}

#[test]
fn bash_completes_commands_and_values() {
    let world = crate::world();
    world.put("completions", world.snotra(&["completions", "bash"]).ok());
    let complete = |line: &str| {
        let script =
            format!("source completions; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))");
        let call = "_snotra snotra \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo ${COMPREPLY[@]}";
        Output::of(world.program("bash").args(["-c", &format!("{script}; {call}")])).ok()
    };
    assert_eq!(
        (complete("snotra perm"), complete("snotra block add --class ex")),
        ("permissions".into(), "execute external".into())
    );
}
